package checklist

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"canvass/session"
	"canvass/session/workbench"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

// ForSession returns the checklist of a session file. With a workbench, which
// may be nil, items that are findings in its survey can be shown and fixed.
func ForSession(r *session.Review, w *workbench.Workbench) *Pane {
	view := r.View()
	p := &Pane{start: view.Active, moved: true}
	p.source = &queue{pane: p, review: r, bench: w, view: view, unsaved: map[string]string{}}
	return p
}

// queue lists a session's items.
type queue struct {
	pane   *Pane
	review *session.Review
	bench  *workbench.Workbench
	view   session.View
	// audit is the workbench's own, and findings are its findings by id.
	audit    *workbench.Audit
	findings map[string]*workbench.Finding
	// unsaved keeps, by item, a note whose save was refused, to offer it again.
	unsaved map[string]string
}

type reviewChanged struct{}

func (q *queue) update(msg tea.Msg) (pane.Intent, bool) {
	switch msg.(type) {
	case pane.Started, reviewChanged:
		return pane.Batch{q.read(), pane.Receive(q.review.Changed(), func(struct{}) tea.Msg { return reviewChanged{} })}, true
	case pane.Changed:
		return nil, q.readAudit()
	}
	return nil, false
}

// readAudit takes the workbench's audit, and reports whether it changed.
func (q *queue) readAudit() bool {
	if q.bench == nil {
		return false
	}
	audit := q.bench.State().Audit
	if audit == nil || audit == q.audit {
		return false
	}
	q.audit, q.findings = audit, make(map[string]*workbench.Finding, len(audit.Findings))
	for i := range audit.Findings {
		q.findings[audit.Findings[i].ID] = &audit.Findings[i]
	}
	return true
}

// read takes the review's view, and tells of a refused save once.
func (q *queue) read() pane.Intent {
	told := q.view.Refusal
	if q.view = q.review.View(); q.view.Refusal == told {
		return nil
	}
	for _, c := range q.view.Refusal.Changes {
		if c.Note != nil {
			q.unsaved[c.Item] = *c.Note
		} else if c.Reason != "" {
			q.unsaved[c.Item] = c.Reason
		}
	}
	return pane.Fail(q.view.Refusal)
}

func (q *queue) count() int { return len(q.view.Items) }

func (q *queue) entry(i int) entry {
	t, item, st := q.pane.Theme, &q.view.Items[i], &q.view.States[i]
	e := entry{id: item.Name, title: item.Target, folded: true}
	if label, message := item.Headline(); message != "" {
		e.label, e.title = label, title(label, message)
	} else if e.title == "" {
		e.title = item.Name
	}
	f := q.findings[item.Name]
	if f != nil {
		e.line = f.Line
	}
	switch status := q.view.Status(i); {
	case st.Decision == session.Accept && f != nil && f.NeedsFix():
		e.sign, e.tone, e.state, e.open, e.folded = "!", t.Warn, notApplied, true, false
	case st.Decision == session.Keep:
		e.sign, e.tone, e.state = "–", t.Muted, "kept current"
	case st.Edit != "":
		e.sign, e.tone, e.state = "✓", t.Good, "accepted, edited"
	case st.Decision == session.Accept || st.Decision == session.Select:
		e.sign, e.tone, e.state = "✓", t.Good, "accepted"
	case status == session.Resolved:
		e.sign, e.tone, e.state = "✓", t.Good, "resolved"
	case status == session.Rejected:
		e.sign, e.tone, e.state = "✗", t.Bad, "rejected"
	case status == session.Unconfirmed:
		e.sign, e.tone, e.state = "?", t.Warn, "could not confirm"
	case status == session.Escalated:
		e.sign, e.tone, e.state, e.open, e.folded = "!", t.Warn, "escalated", true, false
	default:
		e.sign, e.tone, e.state, e.open, e.folded = "●", t.Accent, when(item.SetStatus == "conflict", "conflict"), true, false
	}
	return e
}

func (q *queue) words(i int) string {
	item := &q.view.Items[i]
	text := item.Name + " " + item.Target + " " + item.Rationale + " " + q.view.States[i].Note
	for _, c := range item.Candidates {
		text += " " + session.Display(c.Value)
	}
	return text
}

func (q *queue) header() []string {
	t, width, total := q.pane.Theme, q.pane.Width, q.count()
	banners := slices.Concat(fileBanners(t, q.view.Session, q.view.Err, width),
		banner(t.Warn, q.view.Attestation().Notice(), width),
		banner(t.Warn, when(q.view.Application != "", sentence(session.ErrApplied.Error())+"."), width))
	if total == 0 {
		return append(banners, t.Empty(width, "There is nothing to review", "This session's queue has no items.")...)
	}
	return slices.Concat([]string{progress(t, total-q.pane.open, total, width, when(q.view.Saving, t.Muted.Render("saving…")))}, banners, []string{""})
}

func (q *queue) detail(i, width int) []string {
	t, item, st := q.pane.Theme, &q.view.Items[i], &q.view.States[i]
	rows := slices.Concat(paragraph(t.Muted, item.Name, width), paragraph("", item.Rationale, width))
	if f, ok := item.Finding(); ok {
		rows = evidence(t, f, width)
	}
	rows = slices.Concat(rows, q.values(i, width), block(t, "Note", "", st.Note, width))
	if st.By != nil {
		rows = append(rows, paragraph(t.Muted, facts(st.Decision.Label(), byWhom(st.By.Actor(), st.By.Time())), width)...)
	}
	return rows
}

// values draws each proposal beside the current value, or under it in a narrow pane.
func (q *queue) values(i, width int) []string {
	const narrowest = 20
	t, item, st := q.pane.Theme, &q.view.Items[i], &q.view.States[i]
	currents, proposals := item.WithRole(session.Current), item.WithRole(session.Proposed)
	column := min((width-3)/2, 70)
	beside := column >= narrowest && len(currents) > 0 && len(proposals) > 0
	if !beside {
		column = width
	}
	var left, right []string
	for _, c := range item.Candidates {
		heading, value := sentence(string(c.Role)), session.Display(c.Value)
		styled := kit.Clean(shorten(value))
		if c.Role != session.Proposed {
			if len(proposals) == 1 && proposals[0].Value != "null" {
				styled, _ = MarkWords(t, value, session.Display(orEdit(st, proposals[0])))
			}
			left = append(left, q.candidate(c, heading, styled, column)...)
			continue
		}
		value = session.Display(orEdit(st, c))
		if styled = kit.Clean(shorten(value)); len(currents) == 1 && orEdit(st, c) != "null" {
			_, styled = MarkWords(t, session.Display(currents[0].Value), value)
		}
		if len(proposals) > 1 {
			heading = fmt.Sprint(heading, " ", 1+slices.Index(proposals, c))
		}
		heading = facts(heading, when(st.Edit != "", "edited"), when(st.Selected == c.ID && c.ID != "", "chosen"))
		right = append(right, q.candidate(c, heading, styled, column)...)
	}
	if beside {
		return append([]string{""}, sideBySide(t, left[1:], right[1:], column)...)
	}
	return append(left, right...)
}

// candidate draws a blank row, then a value with where it came from.
func (q *queue) candidate(c session.Candidate, heading, styled string, width int) []string {
	t := q.pane.Theme
	confidence := when(c.Percent() != "" && !q.view.ScoreBlind(), " · confidence "+c.Percent())
	return slices.Concat([]string{"", kit.Clip(t.Bold.Render(kit.Line(heading))+t.Muted.Render(confidence), width)},
		kit.WrapStyled(styled, width), paragraph(t.Muted, when(c.Source() != "", "from "+c.Source()), width),
		paragraph(t.Muted.With(t.Italic), when(c.Excerpt() != "", "“"+c.Excerpt()+"”"), width))
}

func (q *queue) visit(i int) pane.Intent {
	if f, ok := q.finding(i); ok && f.Line > 0 {
		return pane.ShowLine{Line: f.Line, Peek: true}
	}
	return nil
}

func (q *queue) show(i int) pane.Intent { return locate(q.bench, q.view.Items[i].Name, false) }

// finding returns the finding of the workbench's audit that item i is about.
func (q *queue) finding(i int) (workbench.Finding, bool) {
	if i < 0 || q.findings[q.view.Items[i].Name] == nil {
		return workbench.Finding{}, false
	}
	recorded, isFinding := q.view.Items[i].Finding()
	now := *q.findings[q.view.Items[i].Name]
	// The reviewer approves the patch in the file, so no other may be applied in its name.
	return now, isFinding && slices.Equal(now.Patch, recorded.Patch)
}
