// Package code is the Code tab: the editor, with unreviewed hunks in place.
package code

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"canvass/diffview"
	"canvass/diffview/draw"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

// Pane edits a document that fixes, the agent and other processes edit too.
type Pane struct {
	pane.Base
	doc    *diffview.Document
	name   string // the program's file name
	editor string // the command that edits a file

	seen     diffview.Snapshot // what is on screen, and what keys act on
	layout   *draw.Layout
	isXML    bool
	colours  [2]draw.Highlighter // by side
	painter  painter
	viewport viewport
	cursor   cursor
	search   search
	markers  markerSets

	readOnly  bool
	typing    bool
	clipboard clipboard
}

// New returns the pane for a document, at its first hunk. Editor is the user's
// command for editing a file, arguments and all.
func New(doc *diffview.Document, name, editor string) *Pane {
	p := &Pane{doc: doc, name: name, editor: editor, viewport: viewport{wrap: true}}
	p.cursor.anchor = draw.None
	p.adopt(doc.Snapshot(), false)
	return p
}

// SetLayout keeps the cursor on its row of the screen, as far as it can.
func (p *Pane) SetLayout(l pane.Layout) {
	if p.Width > 0 {
		p.sync() // what changed while the tab was out of view
	}
	first, resized := p.Width == 0, l.Width != p.Width || l.Height != p.Height
	p.Layout = l
	p.painter.setTheme(l.Theme)
	if !resized {
		return
	}
	p.keepingRow(func() { p.viewport.forget() })
	if first && len(p.seen.Hunks) > 0 {
		p.showHunk(0)
	}
}

// Typing reports whether keys are text, for the buffer or the search.
func (p *Pane) Typing() bool { return p.typing || p.search.input != nil }

// adopt takes a snapshot as what is on screen.
func (p *Pane) adopt(s diffview.Snapshot, split bool) {
	p.seen, p.layout = s, draw.NewLayout(s.Diff, split)
	p.isXML = strings.HasPrefix(strings.TrimSpace(s.New.Slice(0, 256)), "<")
	p.colours[draw.Old].SetText(s.Old)
	p.colours[draw.New].SetText(s.New)
	p.viewport.forget()
	p.markers.stale = true
}

// sync catches up with changes made elsewhere. While the user is here, the
// cursor stays on its text; otherwise the view goes to the change.
func (p *Pane) sync() {
	s := p.doc.Snapshot()
	if s.Version == p.seen.Version {
		return
	}
	change := diffview.Compare(p.seen.New, s.New)
	p.keepingRow(func() {
		p.cursor.offset = change.MapOffset(p.cursor.offset)
		if p.cursor.anchor != draw.None {
			p.cursor.anchor = change.MapOffset(p.cursor.anchor)
		}
		p.adopt(s, p.layout.Split)
	})
	if len(change.Hunks) > 0 && !p.Focused && !p.typing {
		p.moveTo(s.New.LineStart(change.Hunks[0].NewStart), false)
		if i := p.layout.Entry(p.spot().entry).Hunk; i != draw.None {
			p.showHunk(i)
		} else {
			p.reveal()
		}
	}
}

// Update takes typing, pastes, the mouse and requests to show a line.
func (p *Pane) Update(msg tea.Msg) pane.Intent {
	switch msg := msg.(type) {
	case pane.Changed:
		p.sync()
	case pane.ShowLine:
		p.sync()
		p.showLine(msg)
	case tea.KeyPressMsg:
		if p.search.input != nil {
			p.typeSearch(msg)
		} else if p.typing && msg.Text != "" {
			return p.insert(msg.Text)
		}
	case tea.PasteMsg:
		if p.search.input != nil {
			p.typeSearch(msg)
		} else if !p.readOnly {
			return p.paste(msg.Content)
		}
	case tea.MouseWheelMsg:
		p.scroll(kit.WheelStep(msg))
	case tea.MouseClickMsg:
		p.point(msg.X, msg.Y, msg.Mod&tea.ModShift != 0)
	case tea.MouseMotionMsg:
		p.point(msg.X, msg.Y, true)
	case editorReady:
		if !p.readOnly {
			return p.runEditor(msg)
		}
	case editorDone:
		if !p.readOnly {
			return p.takeEdited(msg)
		}
	}
	return nil
}

func (p *Pane) showLine(at pane.ShowLine) {
	text := p.seen.New
	line := max(min(at.Line-1, p.layout.LastLine()), 0)
	content := text.Content(line)
	column := min(max(at.Column, len(content)-len(strings.TrimLeft(content, " \t"))), len(content))
	p.moveTo(text.LineStart(line)+column, false)
	p.viewport.lit = diffview.Range{Start: line, End: max(at.EndLine, line+1)}
	p.reveal()
}

// Place returns the cursor's 1-based line, and the word that it is on.
func (p *Pane) Place() (line int, word string) {
	text, at := p.seen.New, p.cursor.offset
	before, after := text.Slice(at-100, at), text.Slice(at, at+100)
	start := len(strings.TrimRightFunc(before, diffview.IsWordRune))
	end := len(after) - len(strings.TrimLeftFunc(after, diffview.IsWordRune))
	return p.line() + 1, before[start:] + after[:end]
}
