package checklist

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"canvass/session/api"
	"canvass/session/workbench"
	"canvass/survey/finding"
	"canvass/tui/dialog"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

func (a *audit) actions(i int) []pane.Action {
	f, _, _ := a.at(i)
	none := pane.Unless(f != nil, "There is no finding under the cursor.")
	if f == nil {
		f = &workbench.Finding{}
	}
	needs := func(ok bool, reason string) string { return cmp.Or(none, pane.Unless(ok, reason)) }
	decide := func(status api.FindingStatus) func() pane.Intent {
		return func() pane.Intent { a.bench.Decide(status, f.ID); return a.decided() }
	}
	idle := pane.Unless(!a.running(), "An audit is running.")
	recorded := pane.Unless(a.shown.SessionFile != "", "This audit has no session file here: it is written when the audit ends, on the backend's machine.")
	return []pane.Action{
		{Keys: pane.Keys("f"), Hint: when(waiting(f), "fix"), Help: "Fix the finding by rule, else ask the agent to",
			Disabled: needs(waiting(f) || f.Status == api.Dismissed, "It is resolved already: u reopens it."), Run: func() pane.Intent { return a.fix(f) }},
		{Keys: pane.Keys("F"), Hint: when(a.pane.open > 0, "fix all"), Help: "Apply every rule fix",
			Disabled: pane.Unless(len(a.shown.Findings) > 0, "There are no findings."), Run: a.fixAll},
		{Keys: pane.Keys("d"), Hint: when(waiting(f), "dismiss"), Help: "Dismiss the finding",
			Disabled: needs(f.Status != api.Dismissed, "It is dismissed already: u reopens it."), Run: decide(api.Dismissed)},
		{Keys: pane.Keys("u"), Hint: when(none == "" && f.Status != api.Open, "reopen"), Help: "Reopen the finding",
			Disabled: needs(f.Status != api.Open, "It is open already."), Run: decide(api.Open)},
		{Keys: pane.Keys("enter"), Hint: "show", Help: "Show the finding in Code",
			Disabled: needs(f.StartLine > 0, "It has no line in the program."), Run: func() pane.Intent { return a.show(i) }},
		{Keys: pane.Keys("p"), Hint: when(f.Example != nil, "replay"), Help: "Replay the example respondent in Preview",
			Disabled: needs(f.Example != nil, "It has no example respondent."), Run: func() pane.Intent { return replay(f.Finding.Finding) }},
		{Keys: pane.Keys("n"), Hint: "note", Help: "Write a note on the finding", Disabled: none, Run: pane.Do(func() { a.askNote(f) })},
		{Keys: pane.Keys("m"), Help: "Mark the finding resolved, after fixing it by hand",
			Disabled: needs(f.Status != api.Resolved, "It is resolved already."), Run: decide(api.Resolved)},
		{Keys: pane.Keys("r"), Hint: when(a.pane.open == 0 || a.shown.Outdated, "run again"), Help: "Audit the saved tip again",
			Disabled: idle, Run: func() pane.Intent { return a.run("", false) }},
		{Keys: pane.Keys("R"), Help: "Audit again, and send what the rules left unchecked to the model", Disabled: idle, Run: func() pane.Intent { return a.run("", true) }},
		{Keys: pane.Keys("x"), Hint: "stop", Help: "Stop the audit", Off: a.stop == nil, Stops: true, Run: pane.Do(func() { a.stop() })},
		{Keys: pane.Keys("Q"), Hint: when(!a.hasQuestionnaire, "questionnaire"), Help: "Choose the questionnaire, and audit against it", Disabled: idle,
			Run: func() pane.Intent {
				return dialog.PickFile("Questionnaire", ".", func(path string) pane.Intent { return a.run(path, false) })
			}},
		{Keys: pane.Keys("h"), Help: "Show the finding's history", Disabled: cmp.Or(none, recorded),
			Run: func() pane.Intent { return historyDialog(f.Label, a.record.history(f.ID)) }},
		{Keys: pane.Keys("s"), Help: "Show where the audit's session file is", Disabled: recorded,
			Run: func() pane.Intent { return fileDialog(a.shown.SessionFile) }},
	}
}

// decided shows a decision before the next key, which may be waiting already.
func (a *audit) decided() pane.Intent {
	a.read()
	a.pane.decided()
	return nil
}

func (a *audit) askNote(f *workbench.Finding) {
	a.pane.ask(&prompt{label: "Note on " + cmp.Or(f.Label, "the finding"), done: func(text string) (pane.Intent, error) {
		if _, listed := a.bench.State().Audit.Finding(f.ID); !listed {
			return nil, errors.New("a newer audit no longer has this finding")
		}
		a.bench.Note(f.ID, strings.TrimSpace(text))
		a.decided()
		return pane.Notice{Text: "Note added.", Level: pane.Success}, nil
	}}, f.Note)
}

func locate(w *workbench.Workbench, id string, peek bool) pane.Intent {
	at, ok := w.Locate(id)
	if !ok {
		return nil
	}
	return pane.ShowLine{Line: at.Line, EndLine: at.EndLine, Column: at.Column, Peek: peek}
}

func replay(f finding.Finding) pane.Intent {
	return pane.Replay{Title: f.Label + ": " + f.Example.Summary, Answers: f.Example.Answers, StopAt: f.Label}
}

func (a *audit) fix(f *workbench.Finding) pane.Intent {
	if len(f.Patch) == 0 {
		return pane.AskAgent{Message: fixRequest(a.shown.ID, f)}
	}
	fixed := a.bench.Fix(f.ID)
	return pane.Batch{a.decided(), locate(a.bench, f.ID, true), reportFixes(a.bench, fixed, "")}
}

func (a *audit) fixAll() pane.Intent {
	fixed := a.bench.FixAll()
	a.decided()
	left := a.pane.open - len(fixed.Stale)
	if len(fixed.Applied)+len(fixed.Stale) == 0 {
		return pane.Notice{Text: "No open finding has a rule fix." + when(left > 0, " Press f on one to fix it.")}
	}
	var first pane.Intent
	if len(fixed.Applied) > 0 {
		first = locate(a.bench, fixed.Applied[0], true)
	}
	return pane.Batch{first, reportFixes(a.bench, fixed, when(left > 0, fmt.Sprintf("; %d still open", left)))}
}

// reportFixes says what was fixed. Patches that no longer fitted the buffer are
// first made afresh from it.
func reportFixes(w *workbench.Workbench, fixed workbench.Fixed, remark string) pane.Intent {
	report := func(done, failed int) pane.Intent {
		text := when(done > 0, fmt.Sprintf("Fixed %s%s. Review in Code (5), then Ctrl+S saves.", kit.Count(done, "finding"), remark))
		if failed == 0 {
			return pane.Notice{Text: text, Level: pane.Success}
		}
		return pane.Notice{Text: fmt.Sprintf("%s could not be fixed around the edits in the buffer. %s", kit.Count(failed, "finding"), text), Level: pane.Warning}
	}
	if len(fixed.Stale) == 0 {
		return report(len(fixed.Applied), 0)
	}
	return pane.Async(func(ctx context.Context) tea.Msg {
		_, left, err := w.FixAfresh(ctx, fixed.Stale...)
		if err != nil {
			return pane.Fail(err)
		}
		audit, failed := w.State().Audit, 0
		for _, id := range fixed.Stale {
			if f, _ := audit.Finding(id); slices.ContainsFunc(left, func(l api.Finding) bool { return l.Key == f.Key }) {
				failed++
			}
		}
		return report(len(fixed.Applied)+len(fixed.Stale)-failed, failed)
	})
}

func fixRequest(auditID string, f *workbench.Finding) string {
	text := fmt.Sprintf("Fix finding %s of audit %s in the buffer, then mark it resolved.\n\n%s (%s%s): %s",
		f.ID, auditID, f.Label, f.Code, when(f.Line > 0, fmt.Sprintf(", line %d", f.Line)), f.Message)
	text += when(f.Quote != "", "\nThe questionnaire says: "+f.Quote)
	if f.Example != nil {
		text += "\nExample respondent: " + f.Example.Summary
	}
	return text + when(f.Note != "", "\nReviewer's note: "+f.Note)
}

// runEnded carries what to say about an audit that this pane started.
type runEnded struct{ intent pane.Intent }

// run audits the tip, after making the file at path the questionnaire, if one is given.
func (a *audit) run(path string, ai bool) pane.Intent {
	stopped, stop := context.WithCancel(context.Background())
	a.stop = stop
	return pane.Async(func(ctx context.Context) tea.Msg {
		defer stop()
		defer context.AfterFunc(ctx, stop)()
		if path != "" {
			if err := a.bench.SetQuestionnaire(stopped, path); err != nil {
				return runEnded{pane.Fail(err)}
			}
		}
		result, err := a.bench.RunAudit(stopped, workbench.AuditOptions{AI: ai})
		switch {
		case stopped.Err() != nil:
			return runEnded{pane.Notice{Text: "The audit was stopped."}}
		case err != nil || result.Status != api.Completed:
			return runEnded{pane.Fail(err)}
		}
		unsaved := !result.Text.Equal(a.bench.Document().Snapshot().New)
		return runEnded{pane.Notice{Text: fmt.Sprintf("Audited rev %d: %s.%s", result.ContentRevision, kit.Count(len(result.Findings), "finding"),
			when(unsaved, " Unsaved edits were not audited."))}}
	})
}
