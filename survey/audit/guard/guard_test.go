package guard_test

import (
	"fmt"
	"strings"
	"testing"

	"canvass/survey/audit/guard"
	"canvass/survey/program"
)

const (
	black = `<row label="r2">Black tea</row>`
	age   = `<number label="Q2" verify="range(18,99)"><title>Your age?</title></number>`
	live  = `<survey state="live"><radio label="Q1"><title>Which tea do you prefer?</title><row label="r1">Under 5 cups</row>` + black +
		`<row label="r3" open="1">Other</row></radio><suspend/><term cond="Q1.val == 2">out</term>` + age + `</survey>`
)

func check(t *testing.T, tip, edited string) guard.Verdict {
	t.Helper()
	before, err := program.Read(tip)
	if err != nil {
		t.Fatal(err)
	}
	after, err := program.Read(edited)
	if err != nil {
		t.Fatal(err)
	}
	return guard.Check(before, after)
}

func TestEditsToALiveSurvey(t *testing.T) {
	for _, c := range []struct{ old, edit, harm, caution string }{
		{age, "", `Q2: It is removed, and its answers with it. Keep it, and hide it with cond="0".`, ""},
		{`"Q2"`, `"age"`, "Q2: It is relabelled age", ""},
		{black, "", `r2 ("Black tea") is removed`, "by position"},
		{`"r2"`, `"r7"`, "is relabelled r7", ""},
		{`"r2"`, `"r2" value="7"`, "recoded from 2 to 7", ""},
		{"Black tea", "Coffee", `now reads "Coffee"`, ""},
		{"Under 5", "Under 6", "change meaning", ""},
		{` open="1"`, "", "loses its text box", ""},
		{"radio", "checkbox", "from single to multi", ""},
		{black, black + `<col label="c1">Hot</col>`, "grouped differently", ""},
		{"Black tea", "Balck tea", "", ""},
		{"prefer", "<b>preffer</b>", "", ""},
		{"<suspend/>", "\n\n<suspend/><!-- page -->", "", ""},
		{`"r3" open="1">Other</row>`, `"r3" open="1">Other</row><row label="r4">White</row>`, "", ""},
		{"prefer", "buy", "", "reworded"},
		{`"Q2"`, `"Q2" cond="0"`, "", "hidden from now on"},
		{`"Q2"`, `"Q2" cond="Q1.r1"`, "", "condition is added"},
		{"== 2", "== 1", "", "after Q1: The terminate changes"},
		{`<term cond="Q1.val == 2">out</term>`, "", "", "terminate is removed"},
		{"18,99", "21,99", "", "accepts change"},
		{age, age + `<text label="Q3"><title>Why?</title></text>`, "", "Q3: It is new"},
		{`"live"`, `"testing"`, "", "no longer live"},
	} {
		edited := strings.ReplaceAll(live, c.old, c.edit)
		verdict := check(t, live, edited)
		for want, got := range map[*string][]guard.Effect{&c.harm: verdict.Harms, &c.caution: verdict.Cautions} {
			if len(got) != min(len(*want), 1) || !strings.Contains(fmt.Sprint(got), *want) {
				t.Errorf("%s to %s: want %q, got %v", c.old, c.edit, *want, got)
			}
		}
		if v := check(t, strings.Replace(live, "live", "testing", 1), edited); len(v.Harms)+len(v.Cautions) > 0 {
			t.Errorf("a survey in testing is guarded: %v", v)
		}
	}
}

func TestEveryFieldedProgramMayBeFielded(t *testing.T) {
	for _, state := range []string{`state="live"`, "state = 'closed'", "alt=\"state of tea\"\r\n\tstate=\" live\""} {
		text := strings.Replace(live, `state="live"`, state, 1)
		if check(t, text, text).State == "" || !guard.MayBeFielded(text) {
			t.Errorf("%s is not taken as fielded", state)
		}
	}
	if guard.MayBeFielded(`<survey state="testing"><title>Where do you live?</title>`) {
		t.Error("a survey in testing may be fielded")
	}
}
