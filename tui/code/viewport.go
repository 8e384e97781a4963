package code

import (
	"sort"
	"strconv"

	"canvass/diffview"
	"canvass/diffview/draw"
)

// scrollMargin is how many rows stay in view around the cursor: enough for a
// hunk's header and a removed line.
const scrollMargin = 2

// spot is a row of the view: one of the rows that an entry wraps into.
type spot struct{ entry, row int }

func (s spot) before(t spot) bool { return s.entry < t.entry || s.entry == t.entry && s.row < t.row }

type viewport struct {
	top     spot
	left    int // cells scrolled off, when lines do not wrap
	wrap    bool
	lit     diffview.Range // lines that a link pointed at
	wrapped map[lineKey][]diffview.Range
}

type lineKey struct {
	side draw.Side
	line int
}

// forget drops the wrapping, after the text or the width has changed.
func (v *viewport) forget() { clear(v.wrapped) }

// textRows is the height without the status row.
func (p *Pane) textRows() int { return max(p.Height-1, 1) }

// digits is the width of a line number.
func (p *Pane) digits() int {
	return max(len(strconv.Itoa(max(p.seen.New.Lines(), p.seen.Old.Lines())+1)), 3)
}

// gutter is the cells before the text: marker, number and sign.
func (p *Pane) gutter() int { return p.digits() + 4 }

// origin is the first cell of the buffer's half.
func (p *Pane) origin() int {
	if p.layout.Split {
		return (p.Width-1)/2 + 1
	}
	return 0
}

// textWidth is the cells that one side has for text, less one for a cursor after it.
func (p *Pane) textWidth() int {
	if p.layout.Split {
		return max((p.Width-1)/2-p.gutter()-1, draw.TabCells)
	}
	return max(p.Width-p.gutter()-1, draw.TabCells)
}

// parts returns the bytes of a line that each of its rows shows.
func (p *Pane) parts(e draw.Entry, side draw.Side) []diffview.Range {
	const mostCached = 1024
	v, key := &p.viewport, lineKey{side, side.Line(e)}
	if key.line == draw.None {
		return nil
	}
	if parts, ok := v.wrapped[key]; ok {
		return parts
	}
	content := p.layout.Text(side).Content(key.line)
	var parts []diffview.Range
	if side == draw.Old && !p.layout.Split && len(content) > draw.LongLine && v.wrap {
		parts = p.layout.Excerpts(e, p.textWidth())
	}
	switch {
	case len(parts) > 0:
	case v.wrap:
		parts = draw.Wrap(content, p.textWidth())
	default:
		parts = []diffview.Range{{End: len(content)}}
	}
	if v.wrapped == nil || len(v.wrapped) > mostCached {
		v.wrapped = map[lineKey][]diffview.Range{}
	}
	v.wrapped[key] = parts
	return parts
}

// textRowsOf counts the rows of an entry's text.
func (p *Pane) textRowsOf(e draw.Entry) int {
	rows := len(p.parts(e, draw.New))
	if p.layout.Split || e.New == draw.None {
		rows = max(rows, len(p.parts(e, draw.Old)))
	}
	return max(rows, 1)
}

// rowsOf counts the rows of an entry, with the notes under it.
func (p *Pane) rowsOf(entry int) int {
	e := p.layout.Entry(entry)
	return p.textRowsOf(e) + len(p.notes(e.New))
}

// step returns the spot n rows further down, stopping at either end.
func (p *Pane) step(s spot, n int) spot {
	last := p.layout.Len() - 1
	s.entry = max(min(s.entry, last), 0)
	s.row = min(s.row, p.rowsOf(s.entry)-1) + n
	for s.row < 0 && s.entry > 0 {
		s.entry--
		s.row += p.rowsOf(s.entry)
	}
	for s.entry < last && s.row >= p.rowsOf(s.entry) {
		s.row -= p.rowsOf(s.entry)
		s.entry++
	}
	return spot{s.entry, max(min(s.row, p.rowsOf(s.entry)-1), 0)}
}

// spot returns the row that the cursor is on.
func (p *Pane) spot() spot {
	if p.cursor.parked != nil {
		return *p.cursor.parked
	}
	line := p.line()
	entry, column := p.layout.EntryOf(line), p.cursor.offset-p.seen.New.LineStart(line)
	parts := p.parts(p.layout.Entry(entry), draw.New)
	return spot{entry, sort.Search(len(parts), func(i int) bool { return parts[i].Start > column }) - 1}
}

// screenRow returns how far below the top a spot is, and whether it is in view.
func (p *Pane) screenRow(s spot) (y int, visible bool) {
	top := p.viewport.top
	if s.before(top) {
		return 0, false
	}
	y = s.row - top.row
	for entry := top.entry; entry < s.entry && y < p.textRows(); entry++ {
		y += p.rowsOf(entry)
	}
	return y, y < p.textRows()
}

// keepingRow makes a change to the layout that leaves the cursor on its screen row.
func (p *Pane) keepingRow(change func()) {
	y, _ := p.screenRow(p.spot())
	drift := p.spot().entry - p.layout.EntryOf(p.line())
	change()
	p.cursor.offset, p.cursor.parked = p.snap(p.cursor.offset), nil
	if entry := p.layout.EntryOf(p.line()) + drift; drift < 0 && entry >= 0 && p.layout.LineNear(entry) == p.line() {
		p.cursor.parked = &spot{entry: entry}
	}
	p.viewport.top = p.step(p.spot(), -y)
	p.follow()
}

func (p *Pane) margin() int { return min(scrollMargin, (p.textRows()-1)/2) }

// follow scrolls as little as it can to have the cursor in view.
func (p *Pane) follow() {
	v, at := &p.viewport, p.spot()
	v.top = p.step(v.top, 0)
	if highest := p.step(at, -p.margin()); highest.before(v.top) {
		v.top = highest
	} else if lowest := p.step(p.step(at, p.margin()), 1-p.textRows()); v.top.before(lowest) {
		v.top = lowest
	}
	if x := p.cell(); v.wrap {
		v.left = 0
	} else if x < v.left || x >= v.left+p.textWidth() {
		v.left = max(x-p.textWidth()/2, 0)
	}
}

// reveal brings the cursor to the upper part of the view, unless it is already
// well inside it.
func (p *Pane) reveal() {
	if y, visible := p.screenRow(p.spot()); !visible || y > p.textRows()*3/4 {
		p.viewport.top = p.filling(p.step(p.spot(), -p.textRows()/3))
	}
	p.follow()
}

// filling moves a top row up until the view has no empty rows that it could fill.
func (p *Pane) filling(top spot) spot { return p.step(p.step(top, p.textRows()-1), 1-p.textRows()) }

// scroll moves the view, and the cursor only if it would be left behind.
func (p *Pane) scroll(rows int) {
	v := &p.viewport
	top := p.step(v.top, rows)
	if end := p.filling(top); rows > 0 && end.before(top) {
		if top = end; end.before(v.top) {
			return
		}
	}
	first, last := p.step(top, p.margin()), p.step(top, p.textRows()-1-p.margin())
	if at := p.spot(); rows > 0 && at.before(first) {
		p.land(first, p.cell(), 1)
	} else if rows < 0 && last.before(at) {
		p.land(last, p.cell(), -1)
	}
	v.top = top
	p.follow()
}
