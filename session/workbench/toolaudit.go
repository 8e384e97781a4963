package workbench

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"canvass/session/api"
)

// What one result of the audit tool holds at most. The checklist has the rest.
const (
	maxToolIssues    = 60
	maxToolUnchecked = 20
)

func issueOf(f api.Finding) api.Issue {
	issue := api.Issue{
		ID: f.ID, Code: string(f.Code), Label: f.Label, Message: f.Message,
		StartLine: f.StartLine, EndLine: f.EndLine, Quote: f.Quote,
	}
	if f.Status != api.Open {
		issue.Status = f.Status
	}
	return issue
}

func (w *Workbench) auditTip(ctx context.Context, caller Caller, _ api.NoInput) (any, error) {
	a, err := w.RunAudit(ctx, AuditOptions{AI: caller.AI})
	if a == nil || err != nil && ctx.Err() == nil {
		return nil, err
	}
	out := api.AuditOutput{AuditID: a.ID, WorkflowID: a.WorkflowID, Status: a.Status, Issues: []api.Issue{}}
	if err != nil {
		out.Status = api.Cancelled
	}
	for _, f := range a.Findings[:min(len(a.Findings), maxToolIssues)] {
		out.Issues = append(out.Issues, issueOf(f.Finding))
	}
	for _, u := range a.Unchecked[:min(len(a.Unchecked), maxToolUnchecked)] {
		out.Unchecked = append(out.Unchecked, strings.TrimSpace(fmt.Sprintf("%s %.200s (%s)", u.Label, u.Text, u.Reason)))
	}
	var notes []string
	if len(out.Issues) < len(a.Findings) || len(out.Unchecked) < len(a.Unchecked) {
		notes = append(notes, fmt.Sprintf("These are the first of %d issues and %d unchecked items.", len(a.Findings), len(a.Unchecked)))
	}
	if a.QuestionnaireRevision == 0 {
		notes = append(notes, "No questionnaire is set, so the program was checked only against itself.")
	}
	if !a.Text.Equal(w.doc.Snapshot().New) {
		notes = append(notes, "The editor has unsaved edits, which were not audited.")
	}
	out.Note = strings.Join(notes, " ")
	return out, nil
}

func (w *Workbench) updateFinding(ctx context.Context, caller Caller, in api.UpdateFindingInput) (any, error) {
	if err := w.Refresh(ctx); err != nil {
		return nil, err
	}
	update := api.FindingUpdate{Status: in.Status, Actor: caller.Actor}
	if in.Note != "" {
		update.Note = &in.Note
	}
	auditID := in.AuditID
	if a := w.State().Audit; auditID == "" && a != nil {
		auditID = a.ID
	} else if auditID == "" {
		return nil, errors.New("there is no audit yet; call " + api.AuditTool + " first")
	}
	_ = w.SendDecisions(ctx) // the user's earlier ones go first; a failure is the queue's to report
	recorded, err := w.backend.UpdateFindings(ctx, auditID, []api.FindingChange{{ID: in.FindingID, FindingUpdate: update}})
	if w.observe(err) != nil {
		return nil, err
	}
	w.update(func() {
		if c := w.audit; c != nil && c.info.ID == auditID {
			c.findings, c.shown = withRecorded(c.findings, recorded), nil
		}
	})
	w.tracking.raise()
	f := recorded[0]
	return map[string]any{"id": f.ID, "label": f.Label, "status": f.Status}, nil
}
