package code

import (
	"slices"

	"canvass/diffview"
	"canvass/diffview/draw"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

// viewer is the editor as a dialog that changes nothing.
type viewer struct {
	*Pane
	title   string
	choices []pane.Action
}

// Viewer returns a dialog in which to read and search text, with its
// differences from base marked. Choices close it. It may be built off the event loop.
func Viewer(title, base, text string, choices ...pane.Action) pane.Dialog {
	v := &viewer{New(diffview.New(base, text), "", ""), title, choices}
	v.readOnly = true
	return v
}

func (v *viewer) Title() string { return v.title }

func (v *viewer) Size(maxWidth, maxHeight int) (width, height int) { return maxWidth, maxHeight }

func (v *viewer) Actions() []pane.Action {
	choices := pane.Closing(v, slices.Concat(v.choices, []pane.Action{{Keys: pane.Keys("q"), Run: pane.Send(nil)}}))
	return append(pane.When(!v.Typing(), choices...), v.Pane.Actions()...)
}

// Summary draws only a diff's hunks, as the editor would, up to a limit on rows.
func Summary(t *kit.Theme, d diffview.Diff, width int) []string {
	const mostRows = 3000
	p := &Pane{viewport: viewport{wrap: true}, cursor: cursor{anchor: draw.None}}
	p.Width, p.Theme = width, t
	p.painter.setTheme(t)
	p.adopt(diffview.Snapshot{Diff: d}, false)
	var rows []string
	for i := range d.Hunks {
		rows = append(rows, p.header(i, false))
		for n := p.layout.Header(i) + 1; n < p.layout.Len() && p.layout.Entry(n).Hunk == i; n++ {
			if rows = p.appendChanged(rows, p.layout.Entry(n)); len(rows) > mostRows {
				return append(rows[:mostRows], t.Muted.Render("The rest is too long to list here; Code shows all of it."))
			}
		}
	}
	return rows
}

// appendChanged appends an entry's rows; of a long line, only those that changed.
func (p *Pane) appendChanged(rows []string, e draw.Entry) []string {
	if len(p.seen.New.Line(e.New)) <= draw.LongLine || len(p.layout.Changes(e, draw.New)) == 0 {
		for row := range p.textRowsOf(e) {
			rows = append(rows, p.row(e, row, false))
		}
		return rows
	}
	start, changes := p.seen.New.LineStart(e.New), p.layout.Changes(e, draw.New)
	for row, part := range p.parts(e, draw.New) {
		if len(draw.Touching(changes, draw.New, start+part.Start, start+part.End)) > 0 {
			rows = append(rows, p.row(e, row, false))
		}
	}
	return rows
}
