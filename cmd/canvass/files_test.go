//go:build unix

package main

import (
	"testing"

	"canvass/tui/termtest"
)

func TestFilesAreAddedViewedRestoredAndRemoved(t *testing.T) {
	d, elsewhere := newDesk(t, smallProgram), emptyDesk(t)
	elsewhere.write("prices.csv", "item,code\nTea,007\n")
	term := d.open(termtest.Options{})
	add := func(button string) {
		term.Press("a")
		term.Paste(elsewhere.dir + "/prices.csv")
		term.Press("enter")
		term.WaitFor(button)
	}
	term.Press("6")
	term.WaitFor("No files yet")
	add("p public")
	term.Press("p")
	term.WaitFor("prices.csv", "[our store] [public]")
	term.Press("enter")
	term.WaitFor("Tea  │ 007")
	term.Shot("sheet")
	term.Press("esc")

	elsewhere.write("prices.csv", "item,code\n")
	add("enter replace")
	term.Press("enter")
	term.WaitFor("10 B")
	term.Press("v")
	term.WaitFor("Version 1")
	term.Press("enter")
	term.WaitFor("Restored version 1", "18 B")
	wantText(t, d.read("prices.csv"), "item,code\nTea,007\n")

	term.Press("m")
	term.WaitFor("not linked")
	term.Press("d", "enter")
	term.WaitFor("No files yet")
}

func TestSettingTheQuestionnaireInFilesAuditsAgainstIt(t *testing.T) {
	term := demoDesk(t).open(termtest.Options{})
	term.Type("6squest")
	term.WaitFor(demoQuestionnaire)
	term.Press("enter")
	term.WaitFor("questionnaire, revision 1", "Exercise")
	term.Press("enter")
	term.WaitFor("as it was read", "terminate if S1")
}
