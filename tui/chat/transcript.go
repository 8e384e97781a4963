package chat

import (
	"slices"

	"canvass/session/api"
	"canvass/session/api/uimessage"
	"canvass/session/workbench"
	"canvass/tui/kit"
)

// maxDrawn bounds the blocks whose rows are remembered.
const maxDrawn = 512

// A block is one thing in the transcript: a user's message, or a part of an answer.
type block struct {
	message *uimessage.Message
	part    *uimessage.Part // nil for a user's message
}

// A position is a row of a block.
type position struct{ block, row int }

// A transcript is the conversation, and which part of it is in view. Blocks are
// drawn only when they are needed for that.
type transcript struct {
	audit func() *workbench.Audit

	history []uimessage.Message
	blocks  []block
	settled int // the blocks that come from history
	// tokens counts the whole conversation's, and settledTokens those of history.
	tokens, settledTokens int
	lastPatch             *uimessage.Part

	theme         kit.Theme
	width, height int
	drawn         map[int]*drawing
	unfolded      map[int]bool

	top      position
	scrolled bool // otherwise the view follows the end
	selected int  // counts from 1; 0 is none
}

// show takes a new state. It returns the running turn's newest patch, once.
func (t *transcript) show(s workbench.ChatState) (patch *uimessage.Part) {
	if n := len(s.History); n != len(t.history) || n > 0 && &s.History[n-1] != &t.history[n-1] {
		if n == 0 || len(t.history) == 0 || s.History[0].ID != t.history[0].ID {
			t.drawn, t.unfolded = nil, nil
			t.follow()
		}
		t.history, t.blocks, t.tokens = s.History, t.blocks[:0], 0
		for i := range s.History {
			t.add(&s.History[i])
		}
		t.settled, t.settledTokens = len(t.blocks), t.tokens
	}
	t.blocks, t.tokens = t.blocks[:t.settled], t.settledTokens
	if s.Answer != nil {
		t.add(s.Answer)
	}
	if t.top.block >= len(t.blocks) || t.selected > len(t.blocks) {
		t.follow()
	}
	for _, b := range slices.Backward(t.blocks) {
		if b.part == nil {
			break
		}
		if b.isPatch() {
			if t.lastPatch == nil || &t.lastPatch.Output[0] != &b.part.Output[0] {
				patch = b.part
			}
			t.lastPatch = b.part
			break
		}
	}
	return patch
}

func (t *transcript) add(m *uimessage.Message) {
	if m.Role == uimessage.User {
		t.blocks = append(t.blocks, block{message: m})
		return
	}
	usage := api.MetadataOf(*m).Usage
	t.tokens += usage.Input + usage.Output
	for i := range m.Parts {
		p := &m.Parts[i]
		if words := p.Type == uimessage.TextPart || p.Type == uimessage.ReasoningPart; words && p.Text != "" || p.Tool() != "" {
			t.blocks = append(t.blocks, block{m, p})
		}
	}
}

// rows returns a block's rows, with the blank one that sets it off from the last.
func (t *transcript) rows(i int) []string {
	if t.drawn == nil || len(t.drawn) > maxDrawn {
		t.drawn = map[int]*drawing{}
	}
	if t.drawn[i] == nil {
		t.drawn[i] = &drawing{}
	}
	b := t.blocks[i]
	gap := i > 0 && (!b.folds() || !t.blocks[i-1].folds())
	return t.drawn[i].of(t, b, look{gap: gap, unfolded: t.unfolded[i]})
}

// moved returns the position n rows from another, or the nearest there is.
func (t *transcript) moved(at position, n int) position {
	at.row += n
	for at.row < 0 && at.block > 0 {
		at.block--
		at.row += len(t.rows(at.block))
	}
	for at.block < len(t.blocks)-1 && at.row >= len(t.rows(at.block)) {
		at.row -= len(t.rows(at.block))
		at.block++
	}
	return position{at.block, max(at.row, 0)}
}

// topFor returns the top of a view that ends with block i.
func (t *transcript) topFor(i int) position { return t.moved(position{i, len(t.rows(i))}, -t.height) }

func (a position) before(b position) bool {
	return a.block < b.block || a.block == b.block && a.row < b.row
}

// scrollTo moves the view. At the end it goes back to following it.
func (t *transcript) scrollTo(top position) {
	end := t.topFor(len(t.blocks) - 1)
	if t.top, t.scrolled = top, top.before(end); !t.scrolled {
		t.top = end
	}
}

func (t *transcript) scroll(rows int) {
	if len(t.blocks) > 0 && t.width > 0 {
		t.scrollTo(t.moved(t.top, rows))
	}
}

func (t *transcript) follow()   { t.scrolled, t.selected, t.top = false, 0, position{} }
func (t *transcript) deselect() { t.selected = 0 }

func (t *transcript) selection() (block, bool) {
	if t.selected == 0 {
		return block{}, false
	}
	return t.blocks[t.selected-1], true
}

// Move goes to the next or previous block, after scrolling through a tall one.
func (t *transcript) Move(n int) {
	if len(t.blocks) == 0 || t.width == 0 {
		return
	}
	i, lastInView := t.selected-1, t.moved(t.top, t.height-1).block
	switch {
	case i < t.top.block || i > lastInView:
		t.selected = lastInView + 1
	case n < 0 && position{i, 0}.before(t.top), n > 0 && t.top.before(t.topFor(i)):
		t.scroll(n * kit.WheelRows)
	case i+n < len(t.blocks):
		t.selected = max(i+n, 0) + 1
		t.reveal(n)
	}
}

// reveal scrolls the least that shows the selected block or, of a tall one,
// the end that a move in that direction meets first.
func (t *transcript) reveal(direction int) {
	low, high := t.topFor(t.selected-1), position{t.selected - 1, 0}
	switch {
	case high.before(low) && direction < 0:
		t.scrollTo(low)
	case high.before(low), high.before(t.top):
		t.scrollTo(high)
	case t.top.before(low):
		t.scrollTo(low)
	}
}

// Page scrolls by screens.
func (t *transcript) Page(n int) {
	t.deselect()
	t.scroll(n * max(t.height-2, 1))
}

// Select goes to a block, or past the last to the end.
func (t *transcript) Select(i int) {
	if t.follow(); i < len(t.blocks) && t.width > 0 {
		t.selected = i + 1
		t.scrollTo(position{i, 0})
	}
}

// selectRow selects the block at a row of the view, if there is one.
func (t *transcript) selectRow(y int) bool {
	if y < 0 || len(t.blocks) == 0 {
		return false
	}
	at := t.moved(t.top, y)
	if at.row >= len(t.rows(at.block)) {
		return false
	}
	t.selected = at.block + 1
	return true
}

func (t *transcript) toggle() {
	if t.unfolded == nil {
		t.unfolded = map[int]bool{}
	}
	t.unfolded[t.selected-1] = !t.unfolded[t.selected-1]
	t.reveal(1)
}

// view returns up to height rows. Their first cell marks the selected block.
func (t *transcript) view(theme *kit.Theme, width, height int) []string {
	if *theme != t.theme || width != t.width {
		t.theme, t.width, t.drawn = *theme, width, nil
	}
	if t.height = height; len(t.blocks) == 0 {
		return nil
	}
	if !t.scrolled {
		t.top = t.topFor(len(t.blocks) - 1)
	}
	t.scrollTo(t.moved(t.top, 0))
	out := make([]string, 0, height)
	for at := t.top; at.block < len(t.blocks) && len(out) < height; at = (position{at.block + 1, 0}) {
		rows := t.rows(at.block)
		for r := at.row; r < len(rows) && len(out) < height; r++ {
			mark := " "
			if at.block == t.selected-1 && (r > 0 || rows[r] != "") {
				mark = theme.Accent.Render("▌")
			}
			out = append(out, mark+rows[r])
		}
	}
	return out
}
