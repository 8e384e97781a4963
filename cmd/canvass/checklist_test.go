package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"canvass/agent/model/modeltest"
	"canvass/session"
	"canvass/session/api"
	"canvass/session/atomicfile"
	"canvass/session/ordered"
	"canvass/session/sessiontest"
	"canvass/survey/testenv"
	"canvass/tui/termtest"
)

const markup = "<img src=x onerror=alert(1)><b>bold</b>\x1b]0;title\a"

// variedQueue has four plain items, then a typed one, a conflict and one full of markup.
func variedQueue(t *testing.T) string {
	t.Helper()
	size := sessiontest.Item("size", "Sample size", "400", "450")
	return sessiontest.Write(t, sessiontest.Queue(t, 4,
		size.With("spec", size.Get("spec").With("valueDescriptor", `{"type":"number"}`)),
		sessiontest.Item("quota", "Quota for the north", "100", "120", "150"),
		sessiontest.Item("constructor", markup, ordered.String(markup), ordered.String("<i>x</i>"))))
}

// outcomes waits until the file's items have these decisions, each with its edit, choice and note.
func outcomes(t *testing.T, term *termtest.Terminal, path, want string) {
	t.Helper()
	term.WaitUntil("the session file to hold "+want, func(string) bool {
		var got []string
		for _, st := range sessiontest.Read(t, path).States {
			got = append(got, strings.Join(strings.Fields(fmt.Sprint(st.Decision, " ", st.Edit, " ", st.Selected, " ", st.Note)), " "))
		}
		return strings.Join(got, "|") == want
	})
}

const everyDecision = "accept-proposed|keep-current|reject-proposed Wrong line.|could-not-confirm No source.|accept-proposed 420|select-proposed quota.proposed2|"

func decideOutside(t *testing.T, path, item string, d session.Decision) {
	t.Helper()
	if _, err := (&session.File{Path: path}).Apply(t.Context(), nil, session.Change{Item: item, Decision: d, Actor: "client"}); err != nil {
		t.Fatal(err)
	}
}

func TestEveryDecisionInTheTerminal(t *testing.T) {
	path := variedQueue(t)
	term := termtest.Start(t, termtest.Options{Width: 80, Height: 24}, binary(t), "--session", path)
	term.WaitFor("0 of 7", "Current", "Proposed", "confidence 90%", "from study.xml", "As agreed")
	term.Shot("queue")
	term.Press("x", "u", "a", "]", "d", "]", "x", "n")
	term.Type("Wrong line.")
	term.Press("enter", "]", "c", "enter")
	term.WaitFor("A reason is needed")
	term.Type("No source.")
	term.Press("enter", "]", "e", "ctrl+u")
	term.Type("420x")
	term.Press("enter")
	term.WaitFor("must be a number")
	term.Shot("queue-edit")
	term.Press("backspace", "enter", "]")
	term.WaitFor("Proposed 2")
	term.Shot("queue-conflict")
	term.Press("a", "down", "enter", "]")
	term.WaitFor("6 of 7", "<b>bold</b>")
	outcomes(t, term, path, everyDecision)
	if bytes.Contains(term.Output(), []byte("\x1b]0;title")) {
		t.Error("an item's escape sequence reached the terminal")
	}

	term.Press("/")
	term.Type("tram 1?")
	term.WaitGone("Sample size")
	term.Press("enter", "h")
	term.WaitFor("Reject proposed", "Undo", "Accept proposed")
	term.Shot("queue-history")
}

func TestTheQueueFollowsOtherWriters(t *testing.T) {
	path := variedQueue(t)
	empty := testenv.Read(t, path)
	term := termtest.Start(t, termtest.Options{}, binary(t), "--session", path)
	term.WaitFor("0 of 7")
	term.Press("j", "n")
	term.Type("half a")
	term.WaitFor("half a")
	decideOutside(t, path, "q1", session.Reject)
	term.WaitFor("1 of 7", "rejected", "half a")
	term.Type(" note")
	term.Press("enter")
	outcomes(t, term, path, "reject-proposed|half a note|||||")
	term.WaitGone("saving")

	// While another writer holds the lock, two decisions queue up on a view that it makes stale.
	lock, err := atomicfile.Acquire(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	term.Press("a", "j", "a")
	term.WaitFor("3 of 7", "saving")
	theirs, _ := sessiontest.Read(t, path).With(session.Change{Item: "q4", Decision: session.Keep})
	overwrite(t, path, theirs.Bytes())
	lock.Release()
	term.WaitFor("Your last 2 changes were not saved", "2 of 7")
	outcomes(t, term, path, "reject-proposed|half a note||keep-current|||")

	overwrite(t, path, empty[:500])
	term.WaitFor("cut short")
	overwrite(t, path, empty)
	term.WaitFor("rewrote the history", "0 of 7")
	term.Shot("queue-rewritten")
	if kept := testenv.Read(t, path+".before-"+theirs.Revision[:8]); !bytes.Equal(kept, theirs.Bytes()) {
		t.Error("the copy is not the old log")
	}
}

func TestImportedQueues(t *testing.T) {
	term := termtest.Start(t, termtest.Options{}, binary(t), "--session", sessiontest.Write(t, sessiontest.Input(t, "import-unverified")))
	term.WaitFor("Unverified queue")
	term = termtest.Start(t, termtest.Options{}, binary(t), "--session", sessiontest.Write(t, sessiontest.Input(t, "import-mismatch")))
	if term.WaitFor("diverges from its extraction import"); term.Wait() != exitFailed {
		t.Error("a diverging queue was not refused")
	}
}

// oneFaultStudy returns a folder whose survey.xml lacks an option that q.md has.
func oneFaultStudy(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	overwrite(t, filepath.Join(dir, "survey.xml"), []byte(`<survey>
<radio label="Q1">
<title>Which drink do you prefer?</title>
<row label="r1">Tea</row>
<row label="r2">Hot cocoa</row>
</radio>
</survey>
`))
	overwrite(t, filepath.Join(dir, "q.md"), []byte("Q1. Which drink do you prefer?\nSINGLE CODE\n\n1. Tea\n2. Hot cocoa\n3. Lemonade\n"))
	return dir
}

func TestAnExportedSessionsFixesApplyToItsSurvey(t *testing.T) {
	dir := oneFaultStudy(t)
	termtest.Start(t, termtest.Options{Dir: dir}, binary(t), "audit", "survey.xml", "-q", "q.md", "--session", "out.json").Wait()
	path := filepath.Join(dir, "out.json")
	decideOutside(t, path, sessiontest.Read(t, path).Items[0].Name, session.Accept)
	term := termtest.Start(t, termtest.Options{Dir: dir}, binary(t), "survey.xml", "-q", "q.md", "--session", path)
	term.WaitFor("approved, not applied")
	term.Shot("queue-of-findings")
	term.Press("F")
	term.WaitFor("1 unreviewed", "accepted", "1 of 1")
}

func TestAFindingApprovedFromOutsideIsAppliedWithOneKey(t *testing.T) {
	dir := oneFaultStudy(t)
	term := termtest.Start(t, termtest.Options{Dir: dir}, binary(t), "survey.xml", "-q", "q.md")
	term.WaitFor("0 of 1", "1 of 1 question paired", "Lemonade")
	term.Press("d")
	term.WaitFor("dismissed")
	term.Press("u", "s")
	term.WaitFor(".session.json")
	term.Press("esc")
	paths, _ := filepath.Glob(filepath.Join(dir, ".canvass", "programs", "*", "audits", "*.session.json"))
	if len(paths) != 1 {
		t.Fatalf("found the sessions %v", paths)
	}
	term.WaitUntil("both decisions to be recorded", func(string) bool { return len(sessiontest.Read(t, paths[0]).Events) == 2 })

	decideOutside(t, paths[0], sessiontest.Read(t, paths[0]).Items[0].Name, session.Accept)
	term.WaitFor("approved, not applied", "Approved by client")
	term.Shot("audit-approved")
	term.Press("f")
	term.WaitFor("1 unreviewed", "resolved")
	term.Click(":2 ")
	term.WaitFor("a accept")
	term.Press("d")
	term.WaitFor("still in buffer")
	term.Press("2", "h")
	term.WaitFor("Keep current", "Undo", "client")
}

func TestAnExampleRespondentStopsWhereTheFaultShows(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(testenv.Studies(t), "concept-test"))); err != nil {
		t.Fatal(err)
	}
	term := termtest.Start(t, termtest.Options{Dir: dir}, binary(t), "faulty.xml", "-q", "questionnaire.docx")
	term.WaitFor("questions paired")
	term.Press("/")
	term.Type("skips qa5")
	term.Press("enter")
	term.WaitFor("Example respondent")
	term.Press("p")
	term.WaitFor("Behind the page", "And which type do you use most often?")
}

func TestTheChecklistShowsClientQueriesAndMarksAModelsFindings(t *testing.T) {
	t.Parallel()
	s := teaSetting(t, "chat", modeltest.Call(api.AuditTool, "{}"), restated("RANDOMIZE ROWS."), modeltest.Say(`{"verdicts":[]}`), modeltest.Say("Audited."))
	s.write("questionnaire.md", strings.Replace(chatQuestionnaire, "2. Black", "2. Black [GO TO Q9]", 1))
	s.says("Audited.", "chat", ".", "Audit it", "-q", "questionnaire.md")
	term := s.open(termtest.Options{Width: 200, Height: 48}, ".")
	term.WaitFor("Queries for the client", "1 for the client", "Q9", "model :11", "found by a model")
}
