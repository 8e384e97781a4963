package preview

import (
	"fmt"
	"strings"

	"canvass/survey"
	"canvass/tui/kit"
)

const (
	indent   = "  "
	boxWidth = 12 // the least that a box is drawn
)

// target is where a cell was drawn, for the mouse and the text cursor.
type target struct {
	x, y, width int
	line, cell  int
	caret       int // the cursor's offset, in the box that is being typed in
}

// View draws the status, the page, and what the engine knows about it.
func (p *Pane) View() []string {
	t := p.Theme
	rows := p.heading()
	p.targets = p.targets[:0]
	switch {
	case p.failed != nil && !p.upstream.taking():
		return append(rows, t.Empty(p.Width, "The buffer cannot be run here", p.failed.Error())...)
	case p.page.End != survey.NotEnded:
		rows = append(rows, p.ending()...)
	case p.local == nil && !p.upstream.taking():
		return append(rows, t.Empty(p.Width, "Starting…")...)
	}
	var below []string
	if !p.upstream.taking() {
		below = p.facts.view(t, p.Width, p.Height/3)
	}
	p.formTop = len(rows)
	rows = append(rows, p.formRows(p.Height-len(rows)-len(below))...)
	rows = append(rows, make([]string, max(p.Height-len(rows)-len(below), 0))...)
	return append(rows, below...)
}

func (p *Pane) heading() []string {
	t, where := p.Theme, ""
	switch {
	case p.upstream.taking():
		where = t.Warn.Render("On the platform") + t.Muted.Render(", through a browser")
	case p.local == nil || p.failed != nil:
	case p.page.End == survey.NotEnded:
		where = t.Bold.Render(fmt.Sprintf("Page %d", p.local.PageNumber())) + t.Muted.Render(" of the buffer")
	default:
		where = t.Bold.Render("The end")
	}
	if p.loading || p.upstream.busy {
		where += t.Muted.Render(" …")
	}
	rows := []string{kit.Spread(" "+where, p.upstream.status(t)+" ", p.Width)}
	if p.caption != "" && !p.upstream.taking() {
		rows = append(rows, kit.Indent(" ", t.Accent, kit.Wrap(p.caption, p.Width-2))...)
	}
	return rows
}

func (p *Pane) ending() []string {
	t := p.Theme
	title := t.Warn.Render("? Cannot tell how this interview ends")
	switch p.page.End {
	case survey.Complete:
		title = t.Good.Render("✓ Complete")
	case survey.Terminated:
		title = t.Warn.Render("■ Terminated")
	case survey.Overquota:
		title = t.Warn.Render("■ Over quota")
	case survey.Ended:
		title = "■ Ended; the page does not say how"
	case survey.Stuck:
		title = t.Bad.Render("✗ Stuck")
	}
	if p.facts.endLine > 0 && !p.upstream.taking() {
		title += t.Muted.Render(fmt.Sprintf(" at line %d", p.facts.endLine))
	}
	return append([]string{"", indent + t.Bold.Render(title), ""}, kit.Indent(indent, "", kit.Wrap(p.page.Reason, p.Width-4))...)
}

// formRows draws the lines in view, and notes where their cells are.
func (p *Pane) formRows(height int) []string {
	drawn := map[int][]target{}
	rows := p.list.View(height, func(i int, current bool) (rows []string) {
		rows, drawn[i] = p.lineRows(i, current)
		return rows
	})
	for i, targets := range drawn {
		if top, shown := p.list.RowOf(i); shown {
			for _, t := range targets {
				t.y += top + p.formTop
				p.targets = append(p.targets, t)
			}
		}
	}
	return rows
}

// wording draws what stands above a question's first line.
func (p *Pane) wording(q *question) []string {
	t, width := p.Theme, p.Width-4
	text := kit.Clean(q.Text)
	if q.Type != survey.Unstated {
		text = t.Accent.Render(kit.Line(q.Label)) + "  " + t.Bold.Render(text)
	}
	rows := append([]string{""}, kit.Indent(indent, "", kit.WrapStyled(text, width))...)
	if q.Hint != "" {
		rows = append(rows, kit.Indent(indent, t.Muted, kit.Wrap(q.Hint, width))...)
	}
	for _, e := range q.Errors {
		rows = append(rows, kit.Indent(indent, t.Bad, kit.Wrap("✗ "+e, width))...)
	}
	return rows
}

// lineRows draws a line's cells, flowing on to further rows as they need.
func (p *Pane) lineRows(i int, current bool) (rows []string, targets []target) {
	l, width := p.form.lines[i], p.Width-2
	if i == 0 || p.form.lines[i-1].question != l.question {
		rows = p.wording(l.question)
	}
	first, margin := len(rows), " "
	if l.heading != "" {
		rows, margin = append(rows, kit.Indent(" ", "", kit.Wrap(l.heading, width-1))...), "   "
	}
	for k, c := range l.cells {
		lines, caret := p.drawCell(c, width-len(margin), current && k == p.cellIndex(), len(l.cells) > 1)
		for n, text := range lines {
			if last := len(rows) - 1; k == 0 || n > 0 || kit.Width(rows[last])+2+kit.Width(text) > width {
				rows = append(rows, margin)
			} else {
				rows[last] += "  "
			}
			last := len(rows) - 1
			targets = append(targets, target{1 + kit.Width(rows[last]), last, kit.Width(text), i, k, caret})
			rows[last] += text
		}
	}
	for y := first; y < len(rows); y++ {
		rows[y] = p.Theme.Row(rows[y], p.Width, current, p.Focused)
	}
	return rows, targets
}

// drawCell returns a cell's rows, and for a box the offset of its caret in the last.
func (p *Pane) drawCell(c *cell, width int, current, among bool) (rows []string, caret int) {
	t, style := p.Theme, kit.Style("")
	if current && among && p.Focused && p.input == nil {
		style = t.Selection
	}
	if c.control != entry {
		sign := [...][2]string{radio: {"( )", "(●)"}, checkbox: {"[ ]", "[x]"}}[c.control]
		rows = kit.Indent("    ", style, kit.Wrap(c.text, width-4))
		if rows[0] = style.Render(sign[0]+" ") + rows[0][4:]; c.on {
			rows[0] = style.With(t.Key).Render(sign[1]) + style.Render(" "+kit.Wrap(c.text, width-4)[0])
		}
		return rows, 0
	}
	label := kit.Line(c.text)
	if kit.Width(label) > width/2 {
		rows, label = kit.Wrap(c.text, width), ""
	} else if label != "" {
		label += " "
	}
	room, typed := width-kit.Width(label)-2, kit.Line(c.typed)
	if current && p.input != nil {
		typed, caret = p.input.View(t, room)
	}
	typed = kit.Clip(typed, room)
	blank := t.Faint.Render(strings.Repeat("_", max(min(boxWidth, room)-kit.Width(typed), 0)))
	return append(rows, label+style.Render("["+t.Bold.Render(typed)+blank+"]")), kit.Width(label) + 1 + caret
}

// Cursor is in the box that is being typed in.
func (p *Pane) Cursor() (x, y int, shown bool) {
	for _, t := range p.targets {
		if p.input != nil && t.line == p.list.Index() && t.cell == p.cellIndex() {
			x, y, shown = t.x+t.caret, t.y, true
		}
	}
	return x, y, shown
}
