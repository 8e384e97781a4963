package checklist

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"canvass/session"
	"canvass/session/api"
	"canvass/session/workbench"
	"canvass/survey/finding"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

// ForAudit returns the checklist of a workbench's audit.
func ForAudit(w *workbench.Workbench) *Pane {
	p := &Pane{}
	p.source = &audit{pane: p, bench: w, shown: &workbench.Audit{}}
	return p
}

// audit lists an audit's findings, then its client queries, then what it left unchecked.
type audit struct {
	pane  *Pane
	bench *workbench.Workbench
	shown *workbench.Audit // has no ID before the first audit
	text  string           // that was audited; read when first needed
	// hasQuestionnaire is true of the survey, though perhaps not yet of the audit.
	hasQuestionnaire bool
	record           record
	stop             context.CancelFunc // of the run that this pane started
}

func (a *audit) update(msg tea.Msg) (pane.Intent, bool) {
	switch msg := msg.(type) {
	case pane.Started, pane.Changed:
		first := a.firstID()
		changed := a.read()
		intents := pane.Batch{a.record.follow(a.shown.SessionFile)}
		// Code opens on the first finding, unless it has hunks to show.
		if first != a.firstID() && !a.pane.moved && a.pane.Focused && len(a.bench.Document().Snapshot().Hunks) == 0 && a.firstID() != "" {
			intents = append(intents, a.visit(0))
		}
		return intents, changed
	case runEnded:
		a.stop = nil
		return msg.intent, a.read()
	}
	return a.record.update(msg), false
}

func (a *audit) firstID() string {
	if len(a.shown.Findings) == 0 {
		return ""
	}
	return a.shown.Findings[0].ID
}

// read takes the workbench's audit, and reports whether it changed.
func (a *audit) read() bool {
	state := a.bench.State()
	a.hasQuestionnaire = state.Questionnaire.Revision > 0
	if state.Audit == nil || state.Audit == a.shown {
		return false
	}
	if state.Audit.ID != a.shown.ID {
		a.text = ""
	}
	a.shown = state.Audit
	return true
}

func (a *audit) count() int {
	return len(a.shown.Findings) + len(a.shown.Queries) + len(a.shown.Unchecked)
}

// at returns entry i as the one of the three things that it is.
func (a *audit) at(i int) (*workbench.Finding, *finding.Query, *finding.Unchecked) {
	findings, queries := len(a.shown.Findings), len(a.shown.Queries)
	switch {
	case i < 0:
		return nil, nil, nil
	case i < findings:
		return &a.shown.Findings[i], nil, nil
	case i < findings+queries:
		return nil, &a.shown.Queries[i-findings], nil
	}
	return nil, nil, &a.shown.Unchecked[i-findings-queries]
}

// notApplied is the state of a finding that was accepted where there is no buffer.
const notApplied = "approved, not applied"

func waiting(f *workbench.Finding) bool {
	return f.Status == api.Open || f.Standing != workbench.AsDecided
}

// title returns a message without the label that its row already shows.
func title(label, message string) string {
	for _, separator := range []string{": ", " "} {
		if rest, ok := strings.CutPrefix(message, label+separator); ok && label != "" {
			return rest
		}
	}
	return message
}

func (a *audit) entry(i int) entry {
	t := a.pane.Theme
	f, query, unchecked := a.at(i)
	switch {
	case query != nil:
		return entry{id: fmt.Sprint("query ", i), section: "Queries for the client", sign: "?", tone: t.Warn, label: query.Label, title: title(query.Label, query.Message)}
	case unchecked != nil:
		return entry{id: fmt.Sprint("unchecked ", i), section: "Unchecked: compare these by hand", sign: "○", tone: t.Muted, label: unchecked.Label, title: cmp.Or(unchecked.Text, sentence(unchecked.Reason))}
	}
	e := entry{id: f.ID, label: f.Label, title: title(f.Label, f.Message), line: f.Line, open: waiting(f), folded: !waiting(f)}
	if f.Example != nil { // the detail shows it
		e.title = strings.TrimSuffix(e.title, " Example: "+f.Example.Summary+".")
	}
	switch {
	case f.Standing == workbench.NotApplied:
		e.sign, e.tone, e.state = "!", t.Warn, notApplied
	case f.Standing == workbench.StillInBuffer:
		e.sign, e.tone, e.state = "!", t.Warn, "still in buffer"
	case f.Status == api.Resolved:
		e.sign, e.tone, e.state = "✓", t.Good, "resolved"
	case f.Status != api.Open:
		e.sign, e.tone, e.state = "–", t.Muted, kit.Line(string(f.Status))
	default:
		e.sign, e.tone, e.state = "●", severityTone(t, f.Severity), facts(when(f.FromModel, "model"), when(f.Note != "", "note"))
	}
	return e
}

func severityTone(t *kit.Theme, s finding.Severity) kit.Style {
	switch s {
	case finding.Critical:
		return t.Bad
	case finding.Minor:
		return t.Muted
	default:
		return t.Warn
	}
}

func (a *audit) words(i int) string {
	f, query, unchecked := a.at(i)
	switch {
	case query != nil:
		return query.Quote
	case unchecked != nil:
		return unchecked.Reason
	}
	return facts(f.Message, string(f.Code), codeName(f.Code), string(f.Severity), f.Quote, f.Note, when(f.Fixable, "fixable"), when(f.FromModel, "model"))
}

func codeName(c finding.Code) string { return strings.ReplaceAll(string(c), "_", " ") }

func (a *audit) detail(i, width int) []string {
	t := a.pane.Theme
	f, query, unchecked := a.at(i)
	switch {
	case query != nil:
		return block(t, facts("Questionnaire", query.Place), t.Italic, query.Quote, width)
	case unchecked != nil:
		return paragraph(t.Muted, when(unchecked.Text != "", sentence(unchecked.Reason)), width)
	}
	rows := slices.Concat(paragraph(t.Warn, standing(f), width), evidence(t, f.Finding.Finding, width))
	if len(f.Patch) > 0 && a.text == "" {
		a.text = a.shown.Text.String()
	}
	if before, after, ok := session.Proposal(a.text, f.Finding.Finding); ok {
		rows = slices.Concat(rows, []string{t.Muted.Render("Fix")}, patchRows(t, before, after, width))
	} else if waiting(f) {
		rows = append(rows, paragraph(t.Muted, "No rule can fix it: f asks the agent, or edit it in Code and press m.", width)...)
	}
	rows = append(rows, block(t, "Note", "", f.Note, width)...)
	if f.Status != api.Open {
		rows = append(rows, paragraph(t.Muted, facts(sentence(string(f.Status)), byWhom(f.DecidedBy, f.DecidedAt)), width)...)
	}
	return rows
}

// evidence draws what kind of fault a finding is, and what shows it.
func evidence(t *kit.Theme, f finding.Finding, width int) []string {
	rows := slices.Concat(
		paragraph(t.Muted, facts(string(f.Severity), codeName(f.Code), when(f.FromModel, "found by a model")), width),
		block(t, facts("Questionnaire", f.Place), t.Italic, f.Quote, width))
	if f.Example != nil {
		rows = append(rows, block(t, "Example respondent", "", sentence(f.Example.Summary), width)...)
	}
	return rows
}

func standing(f *workbench.Finding) string {
	switch f.Standing {
	case workbench.NotApplied:
		return fmt.Sprintf("Approved%s, but not applied yet: f applies it.", when(f.DecidedBy != "", " by "+f.DecidedBy))
	case workbench.StillInBuffer:
		return "Marked resolved, but the fault is still in the buffer: f fixes it, u reopens it."
	default:
		return ""
	}
}

func (a *audit) running() bool {
	return a.stop != nil || a.shown.ID != "" && !a.shown.Status.Ended()
}

func (a *audit) header() []string {
	t, width, s := a.pane.Theme, a.pane.Width, a.shown
	switch {
	case s.ID == "" && (a.hasQuestionnaire || a.running()):
		return t.Empty(width, "Auditing…", "Findings appear here as they are made. If none come, r starts the audit again.")
	case s.ID == "":
		return t.Empty(width, "No audit yet", "Press Q to choose the questionnaire, or start canvass with -q FILE.", "Press r to check the program by itself.")
	}
	var rows []string
	total := len(s.Findings)
	more := []string{when(len(s.Unchecked) > 0, fmt.Sprintf("%d unchecked", len(s.Unchecked))), when(a.running(), "auditing…")}
	switch {
	case total > 0:
		rows = []string{progress(t, total-a.pane.open, total, width, more...)}
	case a.running():
		rows = banner(t.Muted, "Auditing…", width)
	case s.Coverage.Empty():
		rows = banner(t.Warn, "Nothing could be compared.", width)
	case s.Status == api.Completed:
		rows = []string{" " + facts(t.Good.Render("✓ No faults found"), more[0])}
	}
	if s.Coverage.Questions > 0 {
		rows = append(rows, banner(t.Muted, facts(fmt.Sprintf("rev %d", s.ContentRevision),
			fmt.Sprintf("%d of %s paired", s.Coverage.Paired, kit.Count(s.Coverage.Questions, "question")),
			when(len(s.Queries) > 0, fmt.Sprintf("%d for the client", len(s.Queries)))), width)...)
	}
	return slices.Concat(rows, a.caveat(), a.record.banners(t, width), []string{""})
}

// caveat says why the list may not be the whole truth.
func (a *audit) caveat() []string {
	t, width, s := a.pane.Theme, a.pane.Width, a.shown
	switch {
	case a.running():
		return nil
	case s.Error != nil:
		return banner(t.Bad, "The audit failed: "+s.Error.Message+" Press r to run it again.", width)
	case s.Status != api.Completed:
		return banner(t.Warn, "The audit stopped before it had checked everything: r runs it again.", width)
	case s.Outdated:
		return banner(t.Warn, "The program or questionnaire has a newer revision: r audits it.", width)
	case s.QuestionnaireRevision == 0:
		return banner(t.Warn, "Only the program itself was checked: Q chooses a questionnaire.", width)
	}
	return nil
}

func (a *audit) visit(i int) pane.Intent {
	if f, _, _ := a.at(i); f != nil && f.Line > 0 {
		return locate(a.bench, f.ID, true)
	}
	return nil
}

func (a *audit) show(i int) pane.Intent { return locate(a.bench, a.shown.Findings[i].ID, false) }
