package code

import (
	"errors"
	"slices"

	"canvass/diffview"
	"canvass/diffview/draw"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

// currentHunk is the one that accept and discard act on: under the cursor, in
// the lines that a link pointed at, else the nearest in view, or draw.None.
func (p *Pane) currentHunk() int {
	at := p.spot().entry
	if i := p.layout.Entry(at).Hunk; i != draw.None {
		return i
	}
	inView := func(i int) bool {
		if i == draw.None || i == len(p.seen.Hunks) {
			return false
		}
		_, visible := p.screenRow(spot{entry: p.layout.Header(i)})
		return visible
	}
	above := p.layout.HunkBefore(at)
	below := above + 1
	switch {
	case inView(below) && (!inView(above) || p.seen.Hunks[below].NewStart < p.viewport.lit.End || p.seen.Hunks[below].NewStart-p.line() <= p.line()-p.seen.Hunks[above].NewEnd):
		return below
	case inView(above):
		return above
	}
	return draw.None
}

// showHunk puts the cursor on a hunk, with its header in view. In a line too
// long to read whole, it goes to the first change.
func (p *Pane) showHunk(i int) {
	const tallHunk = 6 // removed lines that would push the header out of view
	h, header := p.seen.Hunks[i], spot{entry: p.layout.Header(i)}
	p.deselect()
	p.moveTo(p.seen.New.LineStart(h.NewStart), false)
	if stops := p.longLineStops(); len(stops) > 0 {
		p.place(stops[0])
		p.reveal()
		return
	}
	offset := p.cursor.offset
	p.cursor.parked = &header
	p.reveal()
	if h.Added() > 0 && h.Removed() < tallHunk || p.typing {
		p.place(offset + len(indentOf(p.seen.New.Content(h.NewStart))))
		p.follow()
	}
}

// longLineChanges returns the changes in the cursor's line, if it is long.
func (p *Pane) longLineChanges() []diffview.Change {
	line := p.line()
	if len(p.seen.New.Line(line)) <= draw.LongLine {
		return nil
	}
	return p.layout.Changes(p.layout.Entry(p.layout.EntryOf(line)), draw.New)
}

func (p *Pane) longLineStops() []int {
	var stops []int
	for _, c := range p.longLineChanges() {
		stops = append(stops, p.snap(c.New.Start))
	}
	return stops
}

// nextHunk goes to the following hunk, or with a negative direction the one
// before, and round the end of the buffer.
func (p *Pane) nextHunk(direction int) {
	if stop, ok := nextStop(p.longLineStops(), p.cursor.offset, direction); ok {
		p.moveTo(stop, false)
		p.reveal()
		return
	}
	at := p.spot().entry
	i := p.layout.HunkBefore(at)
	if direction > 0 || p.layout.Entry(at).Hunk != draw.None {
		i += direction
	}
	if n := len(p.seen.Hunks); i < 0 {
		p.showHunk(n - 1)
	} else {
		p.showHunk(i % n)
	}
}

// nextStop returns the first of sorted stops after from, or the last before it.
func nextStop(stops []int, from, direction int) (int, bool) {
	if direction > 0 {
		from++
	}
	i, _ := slices.BinarySearch(stops, from)
	if direction < 0 {
		i--
	}
	if i < 0 || i >= len(stops) {
		return 0, false
	}
	return stops[i], true
}

// decide accepts or discards the current hunk, and goes on to the next. With
// none in view it only shows one: nothing is decided unseen.
func (p *Pane) decide(accept bool) func() pane.Intent {
	act, done := p.doc.Discard, "Discarded; u undoes that."
	if accept {
		act, done = p.doc.Accept, "Accepted."
	}
	return func() pane.Intent {
		if len(p.longLineStops()) > 1 {
			return p.decideChange(accept, done)
		}
		i := p.currentHunk()
		if i == draw.None {
			p.nextHunk(1)
			return pane.Notice{Text: "This is the next hunk. Press the key again to decide it."}
		}
		h := p.seen.Hunks[i]
		if err := act(p.seen, i); errors.Is(err, diffview.ErrStale) {
			return overtaken()
		}
		p.settle(p.seen.New.LineStart(h.NewStart))
		if n := len(p.seen.Hunks); n > 0 {
			p.showHunk(i % n)
			return pane.Notice{Text: done}
		}
		return pane.Notice{Text: done + " Nothing is left to review; Ctrl+S saves."}
	}
}

func overtaken() pane.Intent {
	return pane.Notice{Text: "The buffer changed just now. Look again, then decide.", Level: pane.Warning}
}

// changeHere returns the change that the cursor is on, in a line too long to read whole.
func (p *Pane) changeHere() (diffview.Change, bool) {
	at := p.cursor.offset
	changes := draw.Touching(p.longLineChanges(), draw.New, at, at)
	if len(changes) == 0 {
		return diffview.Change{}, false
	}
	return changes[len(changes)-1], true
}

// decideChange decides one of several changes in a long line. They are one
// hunk, but may be screens apart and have nothing to do with each other.
func (p *Pane) decideChange(accept bool, done string) pane.Intent {
	c, ok := p.changeHere()
	if !ok {
		p.nextHunk(1)
		return pane.Notice{Text: "This is the next change. Press the key again to decide it."}
	}
	base, buffer := p.seen.Old.String(), p.seen.New.String()
	if accept {
		base = base[:c.Old.Start] + buffer[c.New.Start:c.New.End] + base[c.Old.End:]
	} else {
		buffer = buffer[:c.New.Start] + base[c.Old.Start:c.Old.End] + buffer[c.New.End:]
	}
	if p.doc.Swap(p.seen, base, buffer) != nil {
		return overtaken()
	}
	if p.settle(c.New.Start); len(p.seen.Hunks) > 0 {
		p.nextHunk(1)
	}
	return pane.Notice{Text: done + " This long line has other changes."}
}

func (p *Pane) acceptAll() pane.Intent {
	n := len(p.seen.Hunks)
	p.doc.AcceptAll()
	return pane.Notice{Text: "Accepted " + kit.Count(n, "hunk") + ". Ctrl+S saves."}
}

func (p *Pane) discardAll() pane.Intent {
	n := len(p.seen.Hunks)
	p.doc.DiscardAll()
	return pane.Notice{Text: "Discarded " + kit.Count(n, "hunk") + ". u undoes that."}
}
