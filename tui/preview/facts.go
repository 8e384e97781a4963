package preview

import (
	"fmt"
	"strings"

	"canvass/survey/interview"
	"canvass/tui/dialog"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

// facts is what a respondent does not see: why the flow came here, and what
// the program has worked out about them.
type facts struct {
	why       []interview.Explanation
	variables []interview.Variable
	markers   []string
	notes     []interview.Note
	endLine   int
}

func factsOf(i *interview.Interview) facts {
	r := i.Respondent()
	f := facts{why: r.Explain(), variables: r.Variables(), markers: r.Markers(), notes: r.Notes}
	if r.EndAt != nil {
		f.endLine = r.EndAt.Head().Origin.Line
	}
	return f
}

// view draws at most height rows. The reasons give way first, the oldest of them first.
func (f facts) view(t *kit.Theme, width, height int) []string {
	var state []string
	list := func(name string, items []string) {
		if len(items) > 0 {
			rows := kit.WrapStyled(t.Muted.Render(name+"  ")+strings.Join(items, t.Muted.Render(" · ")), width-2)
			state = append(state, kit.Indent(" ", "", rows[max(len(rows)-2, 0):])...)
		}
	}
	var variables []string
	for _, v := range f.variables {
		variables = append(variables, kit.Line(v.Label)+" = "+t.Code.Render(kit.Clip(kit.Line(v.Value), 40)))
	}
	list("Hidden", variables)
	var markers []string
	for _, marker := range f.markers {
		markers = append(markers, kit.Line(marker))
	}
	list("Markers", markers)
	if n := len(f.notes); n > 0 {
		state = append(state, " "+t.Warn.Render("! "+kit.Line(f.notes[n-1].String())))
	}
	var rows []string
	for _, e := range f.why {
		text := kit.Line(e.Label) + " " + outcomeStyle(t, e.Outcome).Render(e.Outcome) + t.Muted.Render("  "+kit.Line(e.Why))
		wrapped := kit.WrapStyled(kit.Clip(text, 2*width), width-4)
		rows = append(append(rows, " "+wrapped[0]), kit.Indent("   ", "", wrapped[1:])...)
	}
	rows = append(rows, state...)
	if len(rows) == 0 || height < 2 {
		return nil
	}
	title := "Behind the page"
	if hidden := len(rows) - (height - 1); hidden > 0 {
		rows, title = rows[hidden:], title+" · w has more"
	}
	return append([]string{t.Rule(t.Muted.Render(title), width)}, rows...)
}

func outcomeStyle(t *kit.Theme, outcome string) kit.Style {
	switch outcome {
	case "shown", "entered":
		return t.Good
	case "not taken":
		return t.Muted
	}
	return t.Warn
}

// explain lists the whole interview so far. Choosing a row shows its source.
func (p *Pane) explain() pane.Intent {
	var items []dialog.Item
	add := func(label, detail string, line int) {
		item := dialog.Item{Label: label, Detail: detail, Pick: pane.Send(nil)}
		if line > 0 {
			item.Right, item.Pick = fmt.Sprintf(":%d", line), pane.Send(pane.ShowLine{Line: line})
		}
		items = append(items, item)
	}
	for _, e := range p.local.Respondent().ExplainAll() {
		add(e.Label+" "+e.Outcome, e.Why, e.Line)
	}
	last := len(items) - 1
	for _, v := range p.facts.variables {
		add(v.Label+" = "+v.Value, "hidden", v.Line)
	}
	for _, marker := range p.facts.markers {
		add(marker, "marker", 0)
	}
	for _, n := range p.facts.notes {
		add(strings.ReplaceAll(string(n.Kind), "_", " "), n.Reason, n.Line)
	}
	for _, n := range p.program.Unchecked() {
		add("not run", n.Reason, n.Line)
	}
	return pane.Open{Dialog: dialog.Pick("How the respondent got here", items).At(last)}
}
