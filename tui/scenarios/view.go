package scenarios

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"canvass/survey/scenario"
	"canvass/tui/kit"
)

const (
	headerRows = 2
	maxDepth   = 4
	nameWidth  = 9 // of the names in an expanded row
)

// View draws the progress and the tree.
func (p *Pane) View() []string {
	t := p.Theme
	switch {
	case len(p.nodes) > 0:
	case p.task.running() || p.book.Discovering:
		return t.Empty(p.Width, "Planning scenarios…")
	case p.wb.State().Questionnaire.Revision == 0:
		return t.Empty(p.Width, "No scenarios", "They are planned from the questionnaire. Set one in Files, or press o to open saved scenarios.")
	default:
		return t.Empty(p.Width, "No scenarios yet", "A scenario is a planned respondent and what must happen to them: each terminate, skip, mask and limit.",
			"Press r to plan them from the questionnaire, or T to plan and test them all.")
	}
	return append(p.header(), p.list.View(p.Height-headerRows, p.row)...)
}

func (p *Pane) header() []string {
	t := p.Theme
	done, total := p.counts[scenario.Passed], len(p.nodes)
	text := tally(t, p.counts)
	switch {
	case p.book.Discovering:
		text = fmt.Sprintf("Planning… %d", total)
	case p.book.Queued > 0:
		done, total = p.book.Queued-len(p.book.Pending), p.book.Queued
		text = fmt.Sprintf("Testing %d of %d", done, total)
	case text == "":
		text = kit.Count(total, "scenario")
	}
	notes := []string{t.Muted.Render("on the " + kit.Line(p.walker.String()))}
	if p.fromOlderQuestionnaire() {
		notes = append(notes, t.Warn.Render("the questionnaire has changed"))
	}
	if p.outdated > 0 {
		notes = append(notes, t.Warn.Render(fmt.Sprintf("%d out of date", p.outdated)))
	}
	if n := len(p.book.Uncovered); n > 0 {
		notes = append(notes, t.Warn.Render(fmt.Sprintf("%d not covered", n)))
	}
	return []string{progress(t, p.Width, done, total, text), " " + strings.Join(notes, t.Faint.Render(" · "))}
}

func progress(t *kit.Theme, width, done, total int, text string) string {
	return " " + t.Bar(done, total, max(4, min(14, width-kit.Width(text)-3))) + " " + text
}

func tally(t *kit.Theme, counts map[scenario.Outcome]int) string {
	var parts []string
	for _, o := range scenario.Outcomes() {
		if _, style := mark(t, o); counts[o] > 0 {
			parts = append(parts, style.Render(fmt.Sprintf("%d %s", counts[o], o)))
		}
	}
	return strings.Join(parts, t.Faint.Render(" · "))
}

// mark returns an outcome's sign and colour.
func mark(t *kit.Theme, o scenario.Outcome) (string, kit.Style) {
	switch o {
	case scenario.Passed:
		return "✓", t.Good
	case scenario.Failed:
		return "✗", t.Bad
	case scenario.Unreachable:
		return "?", t.Warn
	case scenario.Blocked:
		return "–", t.Muted
	case "":
		return "○", t.Faint
	}
	return "!", t.Warn
}

func badge(failed int) string {
	if failed == 0 {
		return ""
	}
	return strconv.Itoa(failed)
}

func fold(open bool) string {
	if open {
		return "▾"
	}
	return "▸"
}

func (p *Pane) row(i int, current bool) []string {
	t, s := p.Theme, p.at(i)
	result, tested := p.book.Results[s.ID]
	sign, style := mark(t, result.Outcome)
	status := ""
	switch seen, pending := p.book.Pending[s.ID]; {
	case pending && seen == nil:
		sign, style, status = "○", t.Muted, "queued"
	case pending:
		sign, style, status = "●", t.Accent, fmt.Sprintf("page %d", max(1, len(seen)))
	case tested && p.programs.Outdates(result):
		style, status = t.Muted, "out of date"
	case result.Outcome != scenario.Passed:
		status = string(result.Outcome)
	}
	right := style.Render(kit.Line(status))
	if kind := t.Muted.Render(kit.Line(string(s.Kind))); status == "" {
		right = kind
	} else if p.Width >= 70 {
		right += " " + kind
	}
	indent := strings.Repeat("  ", min(p.nodes[i].Depth, maxDepth))
	left := indent + t.Muted.Render(fold(p.expanded[s.ID])) + " " + style.Render(sign) + " " + kit.Line(s.Label)
	rows := []string{t.Row(kit.Spread(left, right, p.Width-2), p.Width, current, p.Focused)}
	if p.expanded[s.ID] {
		rows = append(rows, p.details(s)...)
	}
	return rows
}

// fields draws named values under a row.
type fields struct {
	theme *kit.Theme
	width int
	rows  []string
}

func (f *fields) add(name string, style kit.Style, text string) {
	const margin = "     "
	if text == "" {
		return
	}
	for _, row := range kit.Wrap(text, max(10, f.width-len(margin)-nameWidth-1)) {
		f.rows = append(f.rows, margin+f.theme.Muted.Render(kit.Fit(name, nameWidth))+style.Render(row))
		name = ""
	}
}

// inputs lists the answers, with those that do not matter dimmed.
func (f *fields) inputs(inputs []scenario.Input) {
	name := "Inputs"
	for _, in := range inputs {
		var style kit.Style
		if in.Incidental {
			style = f.theme.Muted
		}
		text := kit.Line(in.Question + ": " + cmp.Or(in.Answer, "(blank)"))
		if in.Incidental {
			text = kit.Clip(text, max(10, f.width-nameWidth-6))
		}
		f.add(name, style, text)
		name = ""
	}
}

func (p *Pane) details(s scenario.Scenario) []string {
	t := p.Theme
	f := fields{theme: t, width: p.Width}
	r, tested := p.book.Results[s.ID]
	if r.Outcome == scenario.Failed && r.Expected != "" {
		f.add("Expected", t.Good, r.Expected)
		f.add("Actual", t.Bad, r.Actual)
	} else {
		f.add("Expects", "", s.Expect)
		if r.Outcome != scenario.Passed {
			f.add("Reason", t.Warn, r.Reason)
		}
	}
	f.add("Page", "", r.PageKey)
	f.add("Picture", t.Link, r.Screenshot)
	if seen, pending := p.book.Pending[s.ID]; pending {
		r.Path = seen
	}
	f.add("Path", t.Muted, strings.Join(r.Path, " → "))
	f.inputs(s.Inputs)
	about := s.ID
	if s.FromModel {
		about += ", from the model"
	}
	if tested {
		about += fmt.Sprintf(", %s on the %s", r.Outcome, r.Walker)
	}
	f.add("Id", t.Muted, about)
	f.add("Needs", t.Muted, strings.Join(s.DependsOn, ", "))
	return append(f.rows, "")
}
