package code

import (
	"strings"

	"canvass/diffview"
	"canvass/tui/pane"
)

type clipboard struct {
	text       string
	wholeLines bool // it is pasted between lines
}

// replace types s over some bytes, and leaves the cursor after it. If someone
// else changed the buffer since it was drawn, the range moves with its text.
func (p *Pane) replace(r diffview.Range, s string) pane.Intent {
	edits := []diffview.Edit{{Start: r.Start, Old: p.seen.New.Slice(r.Start, r.End), New: s}}
	if now := p.doc.Snapshot(); now.Version != p.seen.Version {
		var err error
		if edits, err = diffview.Compare(p.seen.New, now.New).Rebase(edits); err != nil {
			return pane.Fail(err)
		}
	}
	if err := p.doc.Type(edits[0]); err != nil {
		return pane.Fail(err)
	}
	p.settle(edits[0].Start + len(s))
	return nil
}

// settle shows the document after the user's own change, with the cursor at offset.
func (p *Pane) settle(offset int) {
	p.adopt(p.doc.Snapshot(), p.layout.Split)
	p.deselect()
	p.viewport.lit = diffview.Range{}
	p.place(offset)
	p.follow()
}

// replaceOnce is replace as an undo step of its own.
func (p *Pane) replaceOnce(r diffview.Range, s string) pane.Intent {
	p.doc.EndTyping()
	defer p.doc.EndTyping()
	return p.replace(r, s)
}

func (p *Pane) insert(s string) pane.Intent { return p.replace(p.selection(), s) }

// erase deletes the selection, or else from the cursor to an offset.
func (p *Pane) erase(to func() int) func() pane.Intent {
	return func() pane.Intent {
		r := p.selection()
		if other := to(); !p.hasSelection() {
			r = diffview.Range{Start: min(r.Start, other), End: max(r.End, other)}
		}
		return p.replace(r, "")
	}
}

// newLine keeps the indentation, and starts a new undo step.
func (p *Pane) newLine() pane.Intent {
	text, line := p.seen.New, p.line()
	p.doc.EndTyping()
	return p.insert(text.Newline(line) + indentOf(text.Slice(text.LineStart(line), p.cursor.offset)))
}

// indentUnit is a tab where the text nearby is indented with tabs.
func (p *Pane) indentUnit() string {
	if strings.Contains(p.seen.New.Span(p.line()-20, p.line()+20), "\n\t") {
		return "\t"
	}
	return "  "
}

// lines returns the whole lines that the selection or the cursor is on.
func (p *Pane) lines() diffview.Range {
	text, r := p.seen.New, p.selection()
	return diffview.Range{Start: text.LineStart(text.LineAt(r.Start)), End: text.LineStart(text.LineAt(max(r.End-1, r.Start)) + 1)}
}

// shift indents or outdents lines, and keeps them selected if they were.
func (p *Pane) shift(indent bool) pane.Intent {
	r, unit, selected, offset := p.lines(), p.indentUnit(), p.hasSelection(), p.cursor.offset
	var b strings.Builder
	for line := range strings.Lines(p.seen.New.Slice(r.Start, r.End)) {
		if !indent {
			line = strings.TrimPrefix(line, unit)
		} else if strings.TrimSpace(line) != "" {
			line = unit + line
		}
		b.WriteString(line)
	}
	if failed := p.replaceOnce(r, b.String()); failed != nil {
		return failed
	}
	if selected {
		p.cursor.anchor = r.Start
	} else {
		p.place(max(offset+b.Len()-(r.End-r.Start), r.Start))
	}
	return nil
}

func (p *Pane) tab() pane.Intent {
	if p.hasSelection() {
		return p.shift(true)
	}
	return p.insert(p.indentUnit())
}

// taken is what copy and cut act on: the selection, or else the line.
func (p *Pane) taken() (diffview.Range, pane.Intent) {
	r, what := p.selection(), "The selection"
	if !p.hasSelection() {
		r, what = p.lines(), "The line"
	}
	p.clipboard = clipboard{p.seen.New.Slice(r.Start, r.End), !p.hasSelection() || p.cursor.wholeLine}
	return r, pane.Copy{Text: p.clipboard.text, What: what}
}

func (p *Pane) copy() pane.Intent {
	_, copied := p.taken()
	p.deselect()
	return copied
}

func (p *Pane) cut() pane.Intent {
	r, copied := p.taken()
	return pane.Batch{copied, p.replaceOnce(r, "")}
}

// paste inserts text as one undo step, with the file's own line endings.
func (p *Pane) paste(text string) pane.Intent {
	newline := p.seen.New.Newline(p.line())
	return p.replaceOnce(p.selection(), strings.NewReplacer("\r\n", newline, "\r", newline, "\n", newline).Replace(text))
}

// put pastes what was copied here. Whole lines go under the cursor's line.
func (p *Pane) put() pane.Intent {
	if !p.clipboard.wholeLines || p.hasSelection() {
		return p.paste(p.clipboard.text)
	}
	p.place(p.end())
	return p.paste("\n" + strings.TrimSuffix(strings.TrimSuffix(p.clipboard.text, "\n"), "\r"))
}

func (p *Pane) startTyping() {
	p.typing, p.cursor.sticky = true, false
	p.place(p.cursor.offset)
}

func (p *Pane) stopTyping() {
	p.typing = false
	p.deselect()
	p.doc.EndTyping()
}

// travel undoes or redoes, and goes to where that changed the buffer.
func (p *Pane) travel(step func() (int, bool), nothing string) func() pane.Intent {
	return func() pane.Intent {
		offset, ok := step()
		if !ok {
			return pane.Notice{Text: nothing}
		}
		top := p.viewport.top
		p.settle(offset)
		p.viewport.top = p.step(top, 0)
		p.reveal()
		return nil
	}
}
