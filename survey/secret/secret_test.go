package secret

import (
	"regexp"
	"strings"
	"testing"
)

func TestHide(t *testing.T) {
	// «» marks what must be hidden.
	for _, marked := range []string{
		`<exit cond="qualified" url="https://panel.example/end?st=1&amp;id=${ID}&amp;token=«opensesame»&amp;high=«48213»&amp;j=«qWErtYu»&amp;end=overQuota"/>`,
		`{"text":"url=\"https://panel.example/?a=complete\u0026amp;k=«Zx81-kk_2==»\""}`,
		`url = base + "&secret=«abc»" + suffix`,
		`https://user:«hunter2»@panel.example/done/«3f0c9a52-8e0b-4a47-b6a1-52f7c1d0e9aa»?cc=«ABCDEF»`,
		`signing_key = '«k3J9x0aa71BzQp»'`,
		`<radio label="Q1" cond="a&amp;b==12345" keyring="sys/panel"><img src="https://cdn.example/2026/concept_board_01_large.png"/>`,
	} {
		text := strings.NewReplacer("«", "", "»", "").Replace(marked)
		want := regexp.MustCompile("«.*?»").ReplaceAllString(marked, Mask)
		if got := Hide(text); got != want || Hide(got) != got {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestCheckRefusesTheMask(t *testing.T) {
	if Check("plain") != nil || Check("plain", Hide("?key=abcdef")) == nil {
		t.Error("Check must refuse exactly the texts that hold the mask")
	}
}
