package main

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"canvass/session/store"
	"canvass/tui/termtest"
)

func TestJSONNeverDrivesTheTerminal(t *testing.T) {
	const title = "Town\u009b2J\u202eé?"
	out := newDesk(t, `<survey><text label="Q1"><title>`+title+`</title></text></survey>`).run("outline", ".", "--json")
	var read outlineJSON
	if err := json.Unmarshal([]byte(out), &read); err != nil || strings.ContainsAny(out, "\u009b\u202e") || read.Questions[0].Text != title {
		t.Errorf("got %q, %v", out, err)
	}
}

func TestAResultThatCannotBeWrittenIsAFailure(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip(err)
	}
	defer full.Close()
	cmd := exec.CommandContext(t.Context(), binary(t), "outline", newDesk(t, townSurvey).dir)
	cmd.Stdout = full
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != exitFailed {
		t.Errorf("got %v", err)
	}
}

func TestAnAuditThatComparedNothingIsNoPass(t *testing.T) {
	d := newDesk(t, "")
	d.write("questionnaire.md", chatQuestionnaire)
	term := termtest.Start(t, termtest.Options{Dir: d.dir, Env: d.env}, binary(t), "audit", ".", "-q", "questionnaire.md")
	if term.WaitFor("no pass"); term.Wait() != exitFailed {
		t.Error("the exit status is not that of a job that could not be done")
	}
	d.open(termtest.Options{}, ".", "-q", "questionnaire.md").WaitFor("Nothing could be compared")
}

func TestAJUnitReportReplacesOnlyAReport(t *testing.T) {
	d := newDesk(t, chatProgram)
	d.write("questionnaire.md", chatQuestionnaire)
	d.says("not a JUnit report", "test", ".", "-q", "questionnaire.md", "--junit", programName)
	wantText(t, d.read(programName), chatProgram)
	d.write("results.xml", "<testsuites/>")
	d.run("test", ".", "--junit", "results.xml")
	wantParts(t, d.read("results.xml"), "<testcase")
}

func TestAnInterruptInTheUsersEditorLosesNothing(t *testing.T) {
	d := newDesk(t, smallProgram)
	d.write("edit.sh", `trap '' INT; echo editing; read line; echo "$line" >>"$2"`)
	term := d.open(termtest.Options{Env: []string{"VISUAL=sh edit.sh"}})
	term.Press("e")
	term.WaitFor("editing")
	term.Press("ctrl+c")
	term.WaitFor("^C")
	term.Type("written there\r")
	term.WaitFor("1 unreviewed +1 −0")
}

func TestASecondArgumentIsExplained(t *testing.T) {
	d := newDesk(t, smallProgram)
	d.says("adit is neither a command nor a file", "adit", programName)
	d.says("put -q before it", programName, "questionnaire.docx")
}

func TestSaveDoesNotPassOverARescuedDraft(t *testing.T) {
	d := newDesk(t, townSurvey)
	s, err := store.Open(filepath.Join(d.dir, programName), store.Options{})
	if err != nil {
		t.Fatal(err)
	}
	tip, err := s.Tip()
	s.Close()
	if err = errors.Join(err, s.Drafts().SetAside(store.NewID(), store.Draft{Tip: tip, Base: tip.Text, Buffer: "edited"}, store.Rescued)); err != nil {
		t.Fatal(err)
	}
	d.says("not saved: your draft could not be written", "draft", "save", ".")
	d.says("Restored", "draft", "restore", ".")
	d.says("Saved", "draft", "save", ".")
}
