package workbench_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"canvass/session"
	"canvass/session/api"
	"canvass/session/workbench"
	"canvass/survey/finding"
)

const (
	teaQuestionnaire = `Q1. Which tea do you drink most often?
[SINGLE CODE]
1. Green
2. Black
3. Herbal

Q2. Where do you buy your tea?
[SINGLE CODE]
1. Supermarket
2. Tea shop
`
	teaProgram = `<survey alt="Tea">
<radio label="Q1">
  <title>Which tea do you drink most often?</title>
  <row label="r1">Green</row>
  <row label="r2">Black</row>
</radio>
<suspend/>
<radio label="Q2">
  <title>Where do you store your tea?</title>
  <row label="r1">Supermarket</row>
  <row label="r2">Tea shop</row>
</radio>
<suspend/>
</survey>
`
)

// audited starts a workbench on the study at path, and waits for its checklist.
func audited(t *testing.T, path string) process {
	t.Helper()
	questionnaire := filepath.Join(filepath.Dir(path), "questionnaire.txt")
	if _, err := os.Stat(questionnaire); err != nil {
		check(t, os.WriteFile(questionnaire, []byte(teaQuestionnaire), 0o644))
	}
	p := opened(t, path)
	p.Start(questionnaire)
	until(t, "the audit ends", func() bool {
		a := p.State().Audit
		return a != nil && a.Status == api.Completed && a.SessionFile != "" && len(a.Findings) > 0
	})
	return p
}

func (p process) finding(t *testing.T, code finding.Code) workbench.Finding {
	t.Helper()
	for _, f := range p.State().Audit.Findings {
		if f.Code == code {
			return f
		}
	}
	t.Fatalf("no %s in %+v", code, p.State().Audit.Findings)
	return workbench.Finding{}
}

// awaitWording waits for the standing of the finding about Q2's wording.
func (p process) awaitWording(t *testing.T, want workbench.Standing) {
	t.Helper()
	until(t, "the standing follows", func() bool { return p.finding(t, finding.TextMismatch).Standing == want })
}

func TestFixInAnEditedBuffer(t *testing.T) {
	p := audited(t, writeProgram(t, teaProgram))
	wording := p.finding(t, finding.TextMismatch)
	p.edit(t, "<survey", "<!-- a\nb -->\n<survey")
	if at, ok := p.Locate(wording.ID); !ok || at.Line != wording.StartLine+2 {
		t.Errorf("line %d moved to %+v", wording.StartLine, at)
	}
	until(t, "the link follows", func() bool { return p.finding(t, finding.TextMismatch).Line == wording.StartLine+2 })

	before := p.buffer()
	if fixed := p.FixAll(); len(fixed.Applied) != 2 || len(fixed.Stale) != 0 {
		t.Fatalf("got %+v", fixed)
	}
	after := p.buffer()
	if left, err := p.Check(t.Context(), after); err != nil || len(left) != 0 || !strings.Contains(after, "<!-- a") {
		t.Errorf("left %+v, %v in\n%s", left, err, after)
	}
	if p.Fix(wording.ID, p.finding(t, finding.MissingOption).ID); p.buffer() != after {
		t.Errorf("a second fix changed the buffer to\n%s", p.buffer())
	}
	p.Document().Undo()
	p.expect(t, teaProgram, before)
	p.awaitWording(t, workbench.StillInBuffer)
}

func TestStalePatchIsMadeAfresh(t *testing.T) {
	p := audited(t, writeProgram(t, teaProgram))
	id := p.finding(t, finding.TextMismatch).ID
	p.edit(t, "store", "keep")
	if fixed := p.Fix(id); len(fixed.Stale) != 1 || !strings.Contains(p.buffer(), "you keep your") {
		t.Fatalf("got %+v", fixed)
	}
	_, _, err := p.FixAfresh(t.Context(), id)
	check(t, err)
	p.expect(t, teaProgram, strings.Replace(teaProgram, "store", "buy", 1))
	if got := p.finding(t, finding.TextMismatch).Status; got != api.Resolved {
		t.Errorf("status %s", got)
	}
}

func TestFixDoesNotRepeatWhatWasDoneByHand(t *testing.T) {
	p := audited(t, writeProgram(t, teaProgram))
	p.edit(t, "Black</row>\n", "Black</row>\n  <row label='r3'>Herbal</row>\n")
	fixed := p.FixAll()
	_, _, err := p.FixAfresh(t.Context(), fixed.Stale...)
	check(t, err)
	if len(fixed.Applied) != 1 || strings.Count(p.buffer(), "Herbal") != 1 || p.finding(t, finding.MissingOption).Status != api.Resolved {
		t.Errorf("got %+v and\n%s", fixed, p.buffer())
	}
}

func TestResolvedByHandIsCheckedAgainstTheBuffer(t *testing.T) {
	p := audited(t, writeProgram(t, teaProgram))
	p.edit(t, "store", "keep")
	p.Decide(api.Resolved, p.finding(t, finding.TextMismatch).ID)
	p.awaitWording(t, workbench.StillInBuffer)
	p.edit(t, "keep", "buy")
	p.awaitWording(t, workbench.AsDecided)
}

func TestApprovedFromOutside(t *testing.T) {
	p := audited(t, writeProgram(t, teaProgram))
	id := p.finding(t, finding.TextMismatch).ID
	file := session.File{Path: p.State().Audit.SessionFile}
	_, err := file.Apply(t.Context(), nil, session.Change{Item: id, Decision: session.Accept, Actor: "client"})
	check(t, err)
	p.awaitWording(t, workbench.NotApplied)
	p.Fix(id)
	p.awaitWording(t, workbench.AsDecided)
	p.expect(t, teaProgram, strings.Replace(teaProgram, "store", "buy", 1))
}

func TestDismissalHoldsUntilTheQuestionChanges(t *testing.T) {
	path := writeProgram(t, teaProgram)
	p := audited(t, path)
	first, id := p.State().Audit.ID, p.finding(t, finding.TextMismatch).ID
	p.Decide(api.Dismissed, id)
	p.Note(id, "agreed by phone")
	check(t, p.quit())

	p = audited(t, path)
	if p.State().Audit.ID != first {
		t.Error("an audit ran although this tip and questionnaire had one")
	}
	// The fault goes away for one audit, and comes back further down.
	for _, text := range []string{strings.Replace(teaProgram, "store", "buy", 1), "\n\n" + teaProgram} {
		check(t, os.WriteFile(path, []byte(text), 0o644))
		_, err := p.RunAudit(t.Context(), workbench.AuditOptions{})
		check(t, err)
	}
	if f := p.finding(t, finding.TextMismatch); f.Status != api.Dismissed || f.Note != "agreed by phone" || f.DecidedBy != "tester" {
		t.Errorf("got %+v", f)
	}
	if fixed := p.FixAll(); len(fixed.Applied) != 1 || !strings.Contains(p.buffer(), "store") {
		t.Errorf("a dismissed finding was fixed: %+v", fixed)
	}

	check(t, p.quit())
	changed := strings.Replace(teaQuestionnaire, "you buy", "you usually buy", 1)
	check(t, os.WriteFile(filepath.Join(filepath.Dir(path), "questionnaire.txt"), []byte(changed), 0o644))
	p = audited(t, path)
	if f := p.finding(t, finding.TextMismatch); f.Status != api.Open || p.State().Questionnaire.Revision != 2 {
		t.Errorf("got %+v at %+v", f, p.State().Questionnaire)
	}
}

func TestDamagedSessionFileDoesNotBlockTheNextAudit(t *testing.T) {
	path := writeProgram(t, teaProgram)
	p := audited(t, path)
	damaged := p.State().Audit.SessionFile
	check(t, os.WriteFile(damaged, []byte("{"), 0o644))
	p.Decide(api.Dismissed, p.finding(t, finding.TextMismatch).ID)
	if err := p.quit(); err == nil {
		t.Error("a decision that was not recorded went unreported")
	}

	p = audited(t, path)
	id := p.finding(t, finding.MissingOption).ID
	p.Decide(api.Dismissed, id)
	_ = p.SendDecisions(t.Context()) // the older one still fails
	s, err := (&session.File{Path: p.State().Audit.SessionFile}).Load()
	check(t, err)
	if i, _ := s.Index(id); s.States[i].Decision != session.Keep || onDisk(t, damaged) != "{" {
		t.Errorf("the new decision is %q, and the damaged file holds %q", s.States[i].Decision, onDisk(t, damaged))
	}
}

// unreachable is a backend that takes no decisions, as a server does that is down.
type unreachable struct{ api.Backend }

func (unreachable) UpdateFindings(context.Context, string, []api.FindingChange) ([]api.Finding, error) {
	return nil, api.Errorf(api.Offline, "no answer")
}

func TestOfflineDismissalActsAtOnceAndIsRecordedByALaterRun(t *testing.T) {
	path := writeProgram(t, teaProgram)
	check(t, audited(t, path).quit())
	p := launch(t, path, func(o *workbench.Options) { o.Backend = unreachable{o.Backend} })
	check(t, p.Refresh(t.Context()))
	audit, id := p.State().Audit.ID, p.finding(t, finding.TextMismatch).ID
	if p.Decide(api.Dismissed, id); p.finding(t, finding.TextMismatch).Status != api.Dismissed {
		t.Error("the dismissal did not show")
	}
	check(t, p.quit())

	p = opened(t, path)
	until(t, "it is recorded", func() bool {
		findings, _ := p.backend.Findings(t.Context(), audit)
		return slices.ContainsFunc(findings, func(f api.Finding) bool { return f.ID == id && f.Status == api.Dismissed })
	})
}
