//go:build unix

package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"canvass/survey/sheet"
	"canvass/survey/testenv"
	"canvass/tui/termtest"
)

func roundDesk(t *testing.T) desk {
	t.Helper()
	d := emptyDesk(t)
	for _, name := range []string{programName, "v1.txt", "v2.txt"} {
		d.write(name, string(testenv.Read(t, filepath.Join("testdata", "round", name))))
	}
	return d
}

func fromPalette(term *termtest.Terminal, action string) {
	term.Press(":")
	term.Type(action)
	term.Press("enter")
}

func TestAChangeRoundByKeyboard(t *testing.T) {
	d := roundDesk(t)
	term := d.open(termtest.Options{Width: 110, Height: 44}, programName, "-q", "v1.txt")
	term.WaitFor("questions paired", "An answer is forced")
	term.Press("n")
	term.Type("=1+1 agreed by email")
	term.Press("enter", "d")

	term.Press("6", "s")
	term.WaitFor("v2.txt")
	term.Type("v2.txt")
	term.Press("enter")
	term.WaitFor("as revision 2")
	term.Press("C")
	term.WaitFor("4 changes, 4 not programmed", "UNDER 21", "Rooibos", "Q2 (condition, through black)", "Q3 removed")
	term.Shot("changes")
	term.Press("f")
	term.WaitFor("4 changes, 4 programmed")
	term.Press("t")
	term.WaitFor("Retested")
	term.Shot("retest")
	saveByKeys(term)
	for _, want := range []string{"S1.ival lt 21", "<b>past 3 months</b>", `<row label="r4">Rooibos</row>`, "How many cups", `<textarea label="Q4" optional="0">`} {
		if !strings.Contains(d.read(programName), want) {
			t.Errorf("%s is not in\n%s", want, d.read(programName))
		}
	}

	fromPalette(term, "Report")
	term.WaitFor("sign-off.xlsx")
	term.Press("enter")
	term.WaitFor("Wrote")
	sheets, err := sheet.Read("sign-off.xlsx", []byte(d.read("sign-off.xlsx")))
	if err != nil {
		t.Fatal(err)
	}
	for name, wants := range map[string][]string{
		"Summary":    {"Tea habits", "v2.txt", "1 dismissed", "passed"},
		"Findings":   {"dismissed =1+1 agreed by email reviewer", "Rooibos\" is missing"},
		"Scenarios":  {"passed engine"},
		"Queries":    {"overlap"},
		"Change log": {"option 4 added: Rooibos programmed", "survey.xml 2"},
	} {
		for _, want := range wants {
			if got := fmt.Sprint(sheets[sheet.Index(sheets, name)].Rows); !strings.Contains(got, want) {
				t.Errorf("%q is not in the sheet %s: %s", want, name, got)
			}
		}
	}
}

func TestALiveSurveyNeedsAnOverride(t *testing.T) {
	d := roundDesk(t)
	live := strings.Replace(d.read(programName), "testing", "live", 1)
	cut := strings.Replace(live, "  <row label=\"r3\">Oolong</row>\n", "", 1)
	d.write(programName, live)
	d.write("cut.xml", cut)
	d.run("draft", "load", programName, "cut.xml")
	term := d.open(termtest.Options{}, programName)
	term.Press("ctrl+s")
	term.WaitFor("Not saved: the survey is live", "Oolong", `cond="0"`)
	term.Shot("guard")
	term.Press("enter")
	term.WaitGone("Not saved")
	wantText(t, d.read(programName), live)
	term.Press("ctrl+s", "!")
	term.WaitFor("overriding its guard")
	term.Press("enter")
	term.WaitFor("Saved as revision")
	wantText(t, d.read(programName), cut)
}

func TestUsesAndPairingByKeyboard(t *testing.T) {
	d := roundDesk(t)
	term := d.open(termtest.Options{}, programName, "-q", "v2.txt")
	term.WaitFor("questions paired", "not programmed")
	fromPalette(term, "Pairing")
	term.WaitFor("How many cups", "Do you take milk")
	term.Shot("pairing")
	term.Press("enter")
	term.WaitFor("teapot", "unpaired")
	term.Press("enter")
	term.WaitFor("pairing is remembered")
	if got := d.run("pair", programName); !strings.Contains(got, "teapot (corrected)") {
		t.Errorf("got %s", got)
	}

	term.Press("5", "/")
	term.Type("Oolong")
	term.Press("enter", "*")
	term.WaitFor("Uses of Q1", "read by black", "read by Q2")
	term.Shot("uses")
}
