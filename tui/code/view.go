package code

import (
	"fmt"
	"strconv"
	"strings"

	"canvass/diffview/draw"
	"canvass/tui/kit"
)

// View draws the rows in view, and the status row under them.
func (p *Pane) View() []string {
	p.sync()
	rows := make([]string, 0, p.Height)
	current, here := p.currentHunk(), p.spot().entry
	for at := p.viewport.top; at.entry < p.layout.Len() && len(rows) < p.textRows(); at = (spot{entry: at.entry + 1}) {
		e := p.layout.Entry(at.entry)
		height, notes := p.textRowsOf(e), p.notes(e.New)
		for ; at.row < height+len(notes) && len(rows) < p.textRows(); at.row++ {
			switch {
			case e.IsHeader():
				rows = append(rows, p.header(e.Hunk, e.Hunk == current))
			case at.row >= height:
				rows = append(rows, strings.Repeat(" ", p.gutter())+p.Theme.Bad.Render(notes[at.row-height]))
			default:
				rows = append(rows, p.row(e, at.row, at.entry == here))
			}
		}
	}
	rows = append(rows, make([]string, p.textRows()-len(rows))...)
	return append(rows, p.status())
}

func (p *Pane) row(e draw.Entry, row int, current bool) string {
	switch {
	case p.layout.Split:
		return p.half(e, draw.Old, row, p.origin()-1, false) + p.Theme.Faint.Render("│") + p.half(e, draw.New, row, p.Width-p.origin(), current)
	case e.New == draw.None:
		return p.half(e, draw.Old, row, p.Width, false)
	}
	return p.half(e, draw.New, row, p.Width, current)
}

// half draws one side of a row: marker, line number, sign and text.
func (p *Pane) half(e draw.Entry, side draw.Side, row, width int, current bool) string {
	t, parts := p.Theme, p.parts(e, side)
	if row >= len(parts) {
		return strings.Repeat(" ", max(width, 0))
	}
	mark, number, style := " ", "", t.Faint
	if line := side.Line(e); row == 0 && (side == draw.New || p.layout.Split) {
		number = strconv.Itoa(line + 1)
	}
	if side == draw.New {
		if lit := p.viewport.lit; e.New >= lit.Start && e.New < lit.End {
			mark, style = t.Accent.Render("▌"), t.Accent
		}
		if m, ok := p.marker(e.New); ok && row == 0 {
			mark = m.Level.Style(t).Render("●")
		}
		if current {
			style = t.Key
		}
	}
	sign := "   "
	switch kindOf(e, side) {
	case removed:
		sign = " " + t.Bad.With(t.Removed).Render("− ")
	case added:
		sign = " " + t.Good.With(t.Added).Render("+ ")
	}
	return mark + strings.Repeat(" ", p.digits()-len(number)) + style.Render(number) + sign + p.text(e, side, parts[row], width-p.gutter())
}

func (p *Pane) header(i int, current bool) string {
	t := p.Theme
	title := fmt.Sprintf("hunk %d of %d", i+1, len(p.seen.Hunks))
	if label := p.layout.Label(i); label != "" {
		title += " · " + kit.Clip(kit.Line(label), 30)
	}
	if p.layout.OnlySpace(i) {
		title += " · white space or line ends"
	}
	if !current {
		return t.Rule(t.Muted.Render(title), p.Width)
	}
	hints := ""
	if p.Focused && !p.Typing() && !p.readOnly {
		hints = " " + t.Hint("a", "accept") + t.Muted.Render(" · ") + t.Hint("d", "discard") + t.Faint.Render(" ─")
	}
	return t.Rule(t.Key.Render(title), p.Width-kit.Width(hints)) + hints
}

// status says what mode the editor is in or what is wrong here, and where here is.
func (p *Pane) status() string {
	t, s := p.Theme, &p.search
	if s.input != nil {
		row, _ := s.input.View(t, p.searchWidth())
		return kit.Spread(t.Key.Render(" / ")+row, t.Muted.Render(s.result+" "), p.Width)
	}
	left := ""
	switch {
	case p.typing:
		left = t.Warn.With(t.Bold).Render(" TYPING")
	case p.cursor.sticky:
		left = t.Key.Render(" SELECTING")
	}
	if m, ok := p.marker(p.line()); s.shown {
		left += t.Muted.Render(" /" + kit.Line(s.query) + " · " + s.result)
	} else if was := p.replacedHere(); was != "" {
		left += t.Muted.Render(" was ") + t.RemovedWord.Render(was)
	} else if ok {
		left += m.Level.Style(t).Render(" ● ") + kit.Line(m.Message)
	}
	column := p.cursor.offset - p.seen.New.LineStart(p.line())
	if column <= draw.LongLine {
		column = draw.Cells(p.seen.New.Slice(p.cursor.offset-column, p.cursor.offset))
	}
	return kit.Spread(left, t.Muted.Render(fmt.Sprintf("%d:%d ", p.line()+1, column+1)), p.Width)
}

func (p *Pane) searchWidth() int { return max(p.Width-20, 4) }

// replacedHere returns the old words at the cursor in a long line, whose
// removed rows are far out of view.
func (p *Pane) replacedHere() string {
	c, _ := p.changeHere()
	old := c.Old
	return kit.Line(p.seen.Old.Slice(old.Start, min(old.End, old.Start+4*p.Width)))
}

// Cursor is in the search field while that is open, else in the text.
func (p *Pane) Cursor() (x, y int, shown bool) {
	if in := p.search.input; in != nil {
		_, x = in.View(p.Theme, p.searchWidth())
		return x + len(" / "), p.Height - 1, true
	}
	y, shown = p.screenRow(p.spot())
	if p.cursor.parked != nil {
		return 0, y, shown
	}
	return p.origin() + p.gutter() + p.cell() - p.viewport.left, y, shown
}
