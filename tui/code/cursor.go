package code

import (
	"strings"
	"unicode/utf8"

	"canvass/diffview"
	"canvass/diffview/draw"
)

type cursor struct {
	offset int
	// parked is set while the cursor is on a row that is not the buffer's, such
	// as a removed line. Offset is then the start of the nearest line.
	parked *spot
	goal   int // the cell that moving up and down aims for

	anchor    int  // the other end of the selection, or draw.None
	sticky    bool // plain moves extend the selection too
	wholeLine bool
}

// line is the cursor's line in the buffer.
func (p *Pane) line() int { return p.seen.New.LineAt(p.cursor.offset) }

func (p *Pane) lineEnd(line int) int {
	return p.seen.New.LineStart(line) + len(p.seen.New.Content(line))
}

// snap moves an offset out of a line ending or the middle of a character.
func (p *Pane) snap(offset int) int {
	text := p.seen.New
	offset = max(min(offset, p.lineEnd(text.LineAt(offset))), 0)
	for back := 0; back < utf8.UTFMax && offset-back >= 0; back++ {
		if _, size := utf8.DecodeRuneInString(text.Slice(offset-back, offset+utf8.UTFMax)); size > back {
			if back > 0 || size > 1 {
				return offset - back
			}
		}
	}
	return offset
}

// cell is how far into its row the cursor is.
func (p *Pane) cell() int {
	if p.cursor.parked != nil {
		return 0
	}
	at := p.spot()
	part := p.parts(p.layout.Entry(at.entry), draw.New)[at.row]
	return draw.Cells(p.seen.New.Slice(p.seen.New.LineStart(p.line())+part.Start, p.cursor.offset))
}

// leave does what every move does first: it starts, keeps or drops the
// selection, and ends the undo step that was being typed.
func (p *Pane) leave(extend bool) {
	c := &p.cursor
	if !extend && !c.sticky {
		p.deselect()
	} else if c.anchor == draw.None {
		c.anchor = c.offset
	}
	p.viewport.lit = diffview.Range{}
	p.doc.EndTyping()
}

func (p *Pane) deselect() {
	p.cursor.anchor, p.cursor.sticky, p.cursor.wholeLine = draw.None, false, false
}

func (p *Pane) moveTo(offset int, extend bool) {
	p.leave(extend)
	p.place(offset)
}

func (p *Pane) place(offset int) {
	p.cursor.offset, p.cursor.parked = p.snap(offset), nil
	p.cursor.goal = p.cell()
}

// land puts the cursor on a row, at a cell. While typing it cannot rest outside
// the buffer, and goes on to the nearest text in the given direction.
func (p *Pane) land(at spot, cell, direction int) {
	e := p.layout.Entry(at.entry)
	parts := p.parts(e, draw.New)
	if at.row < len(parts) {
		part, start := parts[at.row], p.seen.New.LineStart(e.New)
		row := p.seen.New.Slice(start+part.Start, start+part.End)
		if at.row < len(parts)-1 {
			row = row[:len(row)-draw.Previous(row)] // its end is the next row's start
		}
		p.cursor.offset, p.cursor.parked = start+part.Start+draw.Fit(row, cell), nil
		return
	}
	line := p.layout.LineNear(at.entry)
	if !p.typing {
		p.cursor.offset, p.cursor.parked = p.seen.New.LineStart(line), &at
		return
	}
	if e.New != draw.None {
		line++
	}
	if direction < 0 && line > 0 || line > p.layout.LastLine() {
		entry := p.layout.EntryOf(line - 1)
		p.land(spot{entry, len(p.parts(p.layout.Entry(entry), draw.New)) - 1}, cell, direction)
	} else {
		p.land(spot{entry: p.layout.EntryOf(line)}, cell, direction)
	}
}

func (p *Pane) moveRows(n int, extend bool) {
	p.leave(extend)
	p.land(p.step(p.spot(), n), p.cursor.goal, n)
}

func (p *Pane) movePage(direction int) {
	rows := direction * max(p.textRows()-2, 1)
	p.moveRows(rows, false)
	p.scroll(rows)
}

// point moves the cursor to a cell of the pane.
func (p *Pane) point(x, y int, extend bool) {
	if !extend {
		p.deselect()
	}
	p.leave(extend)
	p.land(p.step(p.viewport.top, y), max(x-p.origin()-p.gutter(), 0)+p.viewport.left, 1)
	p.cursor.goal = p.cell()
	p.follow()
}

// left returns the offset one character, or line ending, before the cursor.
func (p *Pane) left() int {
	line, at := p.line(), p.cursor.offset
	if start := p.seen.New.LineStart(line); at > start {
		return at - draw.Previous(p.seen.New.Slice(start, at))
	} else if line > 0 {
		return p.lineEnd(line - 1)
	}
	return 0
}

func (p *Pane) right() int {
	line, at := p.line(), p.cursor.offset
	if end := p.lineEnd(line); at < end {
		size, _ := draw.Next(p.seen.New.Slice(at, end))
		return at + size
	}
	return p.seen.New.LineStart(line + 1)
}

func outsideWord(r rune) bool { return !diffview.IsWordRune(r) }

func (p *Pane) wordLeft() int {
	start := p.seen.New.LineStart(p.line())
	before := p.seen.New.Slice(start, p.cursor.offset)
	return min(start+len(strings.TrimRightFunc(strings.TrimRightFunc(before, outsideWord), diffview.IsWordRune)), p.left())
}

func (p *Pane) wordRight() int {
	end := p.lineEnd(p.line())
	after := p.seen.New.Slice(p.cursor.offset, end)
	return max(end-len(strings.TrimLeftFunc(strings.TrimLeftFunc(after, diffview.IsWordRune), outsideWord)), p.right())
}

// home is the line's first text, or from there its very start.
func (p *Pane) home() int {
	start := p.seen.New.LineStart(p.line())
	if first := start + len(indentOf(p.seen.New.Content(p.line()))); first != p.cursor.offset {
		return first
	}
	return start
}

func (p *Pane) end() int { return p.lineEnd(p.line()) }

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// selection returns the selected bytes, which may be none.
func (p *Pane) selection() diffview.Range {
	c, text := p.cursor, p.seen.New
	if c.anchor == draw.None {
		return diffview.Range{Start: c.offset, End: c.offset}
	}
	r := diffview.Range{Start: min(c.anchor, c.offset), End: max(c.anchor, c.offset)}
	if c.wholeLine {
		r.Start, r.End = text.LineStart(text.LineAt(r.Start)), text.LineStart(text.LineAt(r.End)+1)
	}
	return r
}

func (p *Pane) hasSelection() bool { r := p.selection(); return r.End > r.Start }

// startSelection makes plain moves select, until Esc or an edit.
func (p *Pane) startSelection(wholeLine bool) {
	p.leave(true)
	p.cursor.sticky, p.cursor.wholeLine = true, wholeLine
}
