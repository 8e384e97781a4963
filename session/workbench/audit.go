package workbench

import (
	"context"
	"reflect"
	"slices"

	"canvass/diffview"
	"canvass/session/api"
)

// Audit is the checklist: an audit and its findings, as they stand in the buffer.
type Audit struct {
	api.Audit
	Findings []Finding
	// Text is the program that was audited. StartLine and Patch refer to it.
	Text diffview.Text
	// Outdated says that the tip or the questionnaire has changed since.
	Outdated bool
}

// Finding is a finding with the user's latest decision and its place in the buffer.
type Finding struct {
	api.Finding
	// Line is where StartLine is in the buffer: 1-based, or 0 if it has none. It
	// trails typing by a moment; Locate is exact.
	Line     int
	Standing Standing
}

// Standing is how a decision agrees with the buffer.
type Standing int

// The standings.
const (
	// AsDecided needs no remark.
	AsDecided Standing = iota
	// StillInBuffer is resolved, but the buffer has the fault: its hunk was discarded, say.
	StillInBuffer
	// NotApplied was approved from outside, and Fix has yet to apply its patch.
	NotApplied
)

// checklist is the audit on show. Workbench.mu guards all but text, which is fixed.
type checklist struct {
	text      diffview.Text
	info      api.Audit
	findings  []api.Finding // replaced or appended to, never changed in place
	following bool          // this workbench is reading the audit's stream
	marks     map[string]mark
	shown     *Audit // the last view, until something changes
}

// view lays the decisions that are not recorded yet over the backend's.
func (c *checklist) view(state State, owed []decision) *Audit {
	outdated := !c.isOf(state)
	if c.shown != nil && c.shown.Outdated == outdated {
		return c.shown
	}
	updates := map[string][]api.FindingUpdate{}
	for _, d := range owed {
		if d.AuditID == c.info.ID {
			updates[d.FindingID] = append(updates[d.FindingID], d.Update)
		}
	}
	c.shown = &Audit{Audit: c.info, Text: c.text, Outdated: outdated, Findings: make([]Finding, len(c.findings))}
	for i, f := range c.findings {
		for _, u := range updates[f.ID] {
			f.Apply(u)
		}
		m, marked := c.marks[f.ID]
		if !marked {
			m.line = f.StartLine
		}
		c.shown.Findings[i] = Finding{Finding: f, Line: m.line, Standing: m.standing(f)}
	}
	return c.shown
}

func (c *checklist) isOf(state State) bool { return audited(c.info, state) }

// audited reports whether an audit is of the present tip and questionnaire.
func audited(a api.Audit, state State) bool {
	sameTip := a.ContentSHA256 == state.Tip.SHA256 || a.ContentSHA256 == "" && a.ContentRevision == state.Tip.Number
	return sameTip && a.QuestionnaireRevision == state.Questionnaire.Revision
}

// change alters a checklist, whether or not it is still the one on show.
func (w *Workbench) change(c *checklist, alter func()) {
	w.update(func() {
		alter()
		c.shown = nil
	})
	w.tracking.raise()
}

// AuditOptions adjusts RunAudit.
type AuditOptions struct {
	AI bool
	// Started, if set, is called once the audit has its ids, before any finding.
	Started func(api.StartedAudit)
}

// RunAudit audits the tip, never the draft. Its findings stream into State as
// the new checklist. When ctx ends the run is cancelled; the result then has
// that status and the findings so far, beside ctx's error.
func (w *Workbench) RunAudit(ctx context.Context, opts AuditOptions) (*Audit, error) {
	_ = w.SendDecisions(ctx) // so that dismissals carry over; a failure is the queue's to report
	if err := w.Refresh(ctx); err != nil {
		return nil, err
	}
	tip := w.State().Tip
	started, err := w.backend.StartAudit(ctx, api.AuditRequest{ContentRevision: tip.Number, QuestionnaireOptional: true, AI: opts.AI})
	if w.observe(err) != nil {
		return nil, err
	}
	c, err := w.newChecklist(context.WithoutCancel(ctx), started.AuditID)
	if err != nil {
		return nil, err
	}
	c.following = true
	w.change(c, func() { w.audit = c })
	if opts.Started != nil {
		opts.Started(started)
	}
	run, err := api.Await(ctx, w.backend, api.AuditRun, started.WorkflowID, func(chunk api.Chunk) error {
		if chunk.Type != api.AuditIssue {
			return nil
		}
		var found api.IssueChunk
		if err := chunk.Decode(&found); err != nil {
			return err
		}
		found.Issue.Complete()
		w.change(c, func() { c.findings = append(c.findings, found.Issue) })
		return nil
	})
	return w.finishAudit(ctx, c, run), w.observe(err)
}

// finishAudit replaces what was streamed with what the backend has recorded.
func (w *Workbench) finishAudit(ctx context.Context, c *checklist, run api.Run) (ended *Audit) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	_ = w.reload(ctx, c) // what was streamed stands if this fails
	w.change(c, func() {
		if c.following = false; !c.info.Status.Ended() {
			c.info.Status, c.info.Error = run.Status, run.Error
		}
		c.shown = nil
		ended = c.view(w.state, w.decisions.queue)
	})
	return ended
}

// EnsureAudit runs an audit if this tip and questionnaire have none. Call
// Refresh first, which shows the one that they have.
func (w *Workbench) EnsureAudit(ctx context.Context) error {
	state := w.State()
	if a := state.Audit; a != nil && !a.Outdated || state.Tip.Number == 0 ||
		state.Questionnaire.Revision == 0 && len(state.Tip.Text) > eagerSize {
		return nil
	}
	_, err := w.RunAudit(ctx, AuditOptions{})
	return err
}

// newChecklist reads an audit's description and the text that it is of.
func (w *Workbench) newChecklist(ctx context.Context, id string) (*checklist, error) {
	info, err := w.backend.Audit(ctx, id)
	if w.observe(err) != nil {
		return nil, err
	}
	content := w.State().Tip
	if info.ContentSHA256 != content.SHA256 && info.ContentRevision != content.Number {
		if content, err = w.backend.Revision(ctx, info.ContentRevision); w.observe(err) != nil {
			return nil, err
		}
	}
	return &checklist{info: info, text: diffview.NewText(content.Text)}, nil
}

// refreshAudit shows the newest finished audit of this tip and questionnaire,
// whoever ran it, or else reads the decisions of the one on show again.
func (w *Workbench) refreshAudit(ctx context.Context) error {
	audits, err := w.backend.Audits(ctx)
	if w.observe(err) != nil {
		return err
	}
	w.mu.Lock()
	current, state := w.audit, w.state
	i := slices.IndexFunc(audits, func(a api.Audit) bool {
		return a.Status == api.Completed && audited(a, state) || current != nil && a.ID == current.info.ID && current.isOf(state)
	})
	following := current != nil && current.following
	newer := i >= 0 && (current == nil || audits[i].ID != current.info.ID)
	w.mu.Unlock()
	switch {
	case following, !newer && current == nil:
		return nil
	case !newer:
		if err := w.reload(ctx, current); !api.HasCode(err, api.NotFound) {
			return err
		}
		return nil
	}
	c, err := w.newChecklist(ctx, audits[i].ID)
	if err == nil {
		err = w.reload(ctx, c)
	}
	if err == nil {
		w.change(c, func() {
			if w.audit == current {
				w.audit = c
			}
		})
	}
	return err
}

func (w *Workbench) reload(ctx context.Context, c *checklist) error {
	// A decision must not leave the queue between this read and its use.
	w.decisions.sending.Lock()
	defer w.decisions.sending.Unlock()
	w.mu.Lock()
	oldInfo, oldFindings := c.info, c.findings
	w.mu.Unlock()
	info, err := w.backend.Audit(ctx, oldInfo.ID)
	if w.observe(err) != nil {
		return err
	}
	findings, err := w.backend.Findings(ctx, info.ID)
	if w.observe(err) == nil && (!reflect.DeepEqual(info, oldInfo) || !reflect.DeepEqual(findings, oldFindings)) {
		w.change(c, func() { c.info, c.findings = info, findings })
	}
	return err
}

// Check audits some text without recording it or showing it.
func (w *Workbench) Check(ctx context.Context, text string) ([]api.Finding, error) {
	_, findings, err := api.RunAudit(ctx, w.backend, api.AuditRequest{Draft: &text, QuestionnaireOptional: true})
	return findings, w.observe(err)
}
