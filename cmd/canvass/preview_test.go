//go:build unix

package main

import (
	"io"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"canvass/survey/testenv"
	"canvass/tui/termtest"
)

const everyKindOfQuestion = `<survey>
<number label="Age" optional="0" verify="range(18,99)"><title>How old are you?</title></number>
<suspend/>
<checkbox label="Drinks" atleast="1">
  <title>What do you drink?</title>
  <row label="r1">Tea</row>
  <row label="r2" cond="Age.ival ge 21">Wine</row>
  <row label="r3" open="1">Other</row>
</checkbox>
<suspend/>
<radio label="Rate">
  <title>Rate ${Drinks.r3.open}</title>
  <row label="r1">Taste</row><row label="r2">Price</row>
  <col label="c1">Bad</col><col label="c2">Good</col>
</radio>
<select label="Size"><title>Which size?</title><choice label="ch1">Small</choice><choice label="ch2">Large</choice></select>
<suspend/>
<exec>
hGroup.val = 1 if Rate.r1.c2 and Rate.r2.c1 and Size.ch2 else 0
setMarker("sorted")
</exec>
<radio label="hGroup" where="execute"><title>Group</title><row label="r1">Others</row><row label="r2">Connoisseur</row></radio>
<number label="Cups" amount="10" optional="0"><title>Share out ten cups</title><row label="r1">Home</row><row label="r2">Work</row></number>
<suspend/>
<textarea label="Old" cond="Age.ival gt 80"><title>Any advice?</title></textarea>
</survey>
`

func TestPreviewTakesTheSurveyAndFollowsAnEdit(t *testing.T) {
	term := newDesk(t, everyKindOfQuestion).open(termtest.Options{})
	term.Press("4")
	term.WaitFor("Age  How old are you?")
	term.Type(" 7\r")
	term.WaitFor("✗", "18")
	term.Type("\x1519\r")
	term.WaitFor("What do you drink?", "Drinks.r2")
	term.Type("j cocoa\r")
	term.WaitFor("Rate cocoa")
	term.Type("l jh ")
	term.Click("Large")
	term.WaitFor("(●) Good", "(●) Bad", "(●) Large")
	term.Shot("preview-grid")
	term.Press("enter")
	term.WaitFor("Share out ten cups", "Connoisseur", "sorted")
	term.Press("esc", "b", "b")
	term.WaitFor("[x] Other", "cocoa")
	term.Press("enter", "s")
	term.WaitFor(`<radio label="Rate">`, "11:1")

	typeAt(term, "Taste", "First ")
	term.Press("4")
	term.WaitFor("Page 3", "First Taste", "Rate cocoa", "(●) Large")
	term.Type("\r4\r6\r")
	term.WaitFor("Complete", "Old skipped")
}

func TestPreviewWalksToAQuestionAndServesIt(t *testing.T) {
	term := newDesk(t, everyKindOfQuestion).open(termtest.Options{Width: 80, Height: 24})
	term.Type("/advice\rP")
	term.WaitFor("A respondent who gets to Old", "Any advice?")
	term.Press("w")
	term.WaitFor("How the respondent got here", "Old shown")
	term.Press("esc", "o")
	term.WaitFor("http://127.0.0.1:")
	response, err := http.Get(regexp.MustCompile(`http://\S+`).FindString(term.Screen()))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if page, _ := io.ReadAll(response.Body); !strings.Contains(string(page), "How old are you?") {
		t.Errorf("got %s", page)
	}
}

func TestAFindingsExampleIsReplayedAsFarAsItsFault(t *testing.T) {
	term := demoDesk(t).open(termtest.Options{}, "-q", demoQuestionnaire)
	term.WaitFor("questions paired", "S1 = 75", "23:1")
	term.Press("p")
	term.WaitFor("Page 2", "S2  Do you work", "tAge not taken")
	term.Type("2/Asks the wrong\rp")
	term.WaitFor("Q5: ", "Q5  Has an electric bike")
}

func TestPreviewGetsThroughRealProgramsByKeyboard(t *testing.T) {
	programs, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "corpus"), "*", "*", programName))
	if len(programs) == 0 {
		t.Fatal("the corpus has no programs")
	}
	for _, path := range programs {
		t.Run(filepath.Base(filepath.Dir(path)), func(t *testing.T) {
			term := newDesk(t, string(testenv.Read(t, path))).open(termtest.Options{Width: 80, Height: 24})
			ended := func(screen string) bool {
				return strings.Contains(screen, "The end") || strings.Contains(screen, "cannot be run")
			}
			term.Press("4")
			term.WaitUntil("a page", func(screen string) bool { return strings.Contains(screen, "Page 1") || ended(screen) })
			for range 150 {
				term.Press("esc", "a", "enter")
			}
			term.WaitUntil("an end", ended)
		})
	}
}
