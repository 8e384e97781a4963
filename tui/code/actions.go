package code

import (
	"slices"

	"canvass/diffview/draw"
	"canvass/tui/pane"
)

// Actions returns the keys of the editor's three modes: reading, typing and searching.
func (p *Pane) Actions() []pane.Action {
	searching, editing := p.search.input != nil, !p.Typing() && !p.readOnly
	actions := slices.Concat(
		pane.When(searching, p.searchActions()...),
		pane.When(p.typing && !searching, p.typingActions()...),
		pane.When(editing, p.reviewActions()...),
		pane.When(!p.Typing(), p.steppingActions()...),
		pane.When(editing, p.programActions()...),
		pane.When(!p.Typing(), p.readingActions()...),
		pane.When(!searching, p.motions()...),
	)
	selecting := p.cursor.anchor != draw.None && !p.Typing()
	for i, a := range actions {
		if selecting != slices.Contains([]string{"copy", "cut", "deselect"}, a.Hint) && !p.Typing() {
			actions[i].Hint = "" // a selection has its own next steps
		}
		actions[i].Run = func() pane.Intent {
			defer p.follow()
			return a.Run()
		}
	}
	return actions
}

func (p *Pane) searchActions() []pane.Action {
	return []pane.Action{
		{Keys: pane.Keys("enter"), Hint: "keep", Help: "While searching: stay at this match", Run: pane.Do(func() { p.search.input = nil })},
		{Keys: pane.Keys("esc"), Hint: "cancel", Help: "While searching: go back", Run: pane.Do(p.cancelSearch)},
	}
}

func (p *Pane) typingActions() []pane.Action {
	lineStart := func() int { return min(p.seen.New.LineStart(p.line()), p.left()) }
	lineEnd := func() int { return max(p.end(), p.right()) }
	return []pane.Action{
		{Keys: pane.Keys("esc"), Hint: "stop typing", Help: "Stop typing", Run: pane.Do(p.stopTyping)},
		{Keys: pane.Keys("enter"), Run: p.newLine},
		{Keys: pane.Keys("backspace", "ctrl+h"), Run: p.erase(p.left)},
		{Keys: pane.Keys("delete", "ctrl+d"), Run: p.erase(p.right)},
		{Keys: pane.Keys("tab"), Help: "While typing: indent", Run: p.tab},
		{Keys: pane.Keys("shift+tab"), Help: "While typing: outdent", Run: func() pane.Intent { return p.shift(false) }},
		{Keys: pane.Keys("ctrl+w", "alt+backspace"), Help: "While typing: delete the word before the cursor", Run: p.erase(p.wordLeft)},
		{Keys: pane.Keys("ctrl+u"), Help: "While typing: delete to the start of the line", Run: p.erase(lineStart)},
		{Keys: pane.Keys("ctrl+k"), Help: "While typing: delete to the end of the line", Run: p.erase(lineEnd)},
		{Keys: pane.Keys("ctrl+c"), Hint: "copy", Help: "While typing: copy the selection", Off: !p.hasSelection(), Run: p.copy},
		{Keys: pane.Keys("ctrl+x"), Hint: "cut", Help: "While typing: cut the selection or line", Run: p.cut},
		{Keys: pane.Keys("ctrl+v"), Hint: "paste", Help: "While typing: paste what was copied here", Disabled: p.nothingCopied(), Run: p.put},
	}
}

func (p *Pane) nothingCopied() string {
	return pane.Unless(p.clipboard.text != "", "Nothing has been copied here. Your terminal's own paste works too.")
}

// hintIf keeps an action out of the footer until it is the likely next step.
func hintIf(likely bool, hint string) string {
	if likely {
		return hint
	}
	return ""
}

func (p *Pane) noHunks() string {
	return pane.Unless(len(p.seen.Hunks) > 0, "There is nothing to review.")
}

func (p *Pane) noQuery() string { return pane.Unless(p.search.query != "", "Search first, with /.") }

func (p *Pane) reviewActions() []pane.Action {
	none := p.noHunks()
	return []pane.Action{
		{Keys: pane.Keys("a"), Hint: "accept", Help: "Accept this hunk", Disabled: none, Run: p.decide(true)},
		{Keys: pane.Keys("d"), Hint: "discard", Help: "Discard this hunk", Disabled: none, Run: p.decide(false)},
		{Keys: pane.Keys("A"), Help: "Accept all hunks", Disabled: none, Run: p.acceptAll},
		{Keys: pane.Keys("D"), Help: "Discard all hunks", Disabled: none, Run: p.discardAll},
	}
}

// steppingActions go from one hunk or match to the next.
func (p *Pane) steppingActions() []pane.Action {
	none, noQuery := p.noHunks(), p.noQuery()
	return []pane.Action{
		{Keys: pane.Keys("]"), Hint: "next hunk", Help: "Go to the next hunk", Disabled: none, Run: pane.Do(func() { p.nextHunk(1) })},
		{Keys: pane.Keys("["), Help: "Go to the previous hunk", Disabled: none, Run: pane.Do(func() { p.nextHunk(-1) })},
		{Keys: pane.Keys("n"), Hint: hintIf(p.search.shown, "next match"), Help: "Go to the next match", Disabled: noQuery, Run: pane.Do(func() { p.find(p.cursor.offset+1, 1) })},
		{Keys: pane.Keys("N"), Help: "Go to the previous match", Disabled: noQuery, Run: pane.Do(func() { p.find(p.cursor.offset, -1) })},
	}
}

// programActions change the buffer, or take it to be the survey's program.
func (p *Pane) programActions() []pane.Action {
	noQuery := p.noQuery()
	noMarkers := pane.Unless(p.hasMarkers(), "No line has a finding or an error.")
	return []pane.Action{
		{Keys: pane.Keys("i"), Hint: "type", Help: "Type at the cursor", Run: pane.Do(p.startTyping)},
		{Keys: pane.Keys("u"), Hint: "undo", Help: "Undo", Run: p.travel(p.doc.Undo, "There is nothing to undo.")},
		{Keys: pane.Keys("ctrl+r"), Help: "Redo", Run: p.travel(p.doc.Redo, "There is nothing to redo.")},
		{Keys: pane.Keys("x"), Hint: "cut", Help: "Cut the selection or line", Run: p.cut},
		{Keys: pane.Keys("p"), Help: "Paste what was copied here", Disabled: p.nothingCopied(), Run: p.put},
		{Keys: pane.Keys(">"), Help: "Indent the selection or line", Run: func() pane.Intent { return p.shift(true) }},
		{Keys: pane.Keys("<"), Help: "Outdent the selection or line", Run: func() pane.Intent { return p.shift(false) }},
		{Keys: pane.Keys("R"), Help: "Replace every match of the search", Disabled: noQuery, Run: p.askReplace},
		{Keys: pane.Keys("o"), Hint: "outline", Help: "Jump to a question in the outline", Run: p.outline},
		{Keys: pane.Keys("m"), Help: "Go to the next finding or error", Disabled: noMarkers, Run: pane.Do(func() { p.nextMarker(1) })},
		{Keys: pane.Keys("M"), Help: "Go to the previous finding or error", Disabled: noMarkers, Run: pane.Do(func() { p.nextMarker(-1) })},
		{Keys: pane.Keys("P"), Hint: hintIf(len(p.seen.Hunks) == 0, "preview"), Help: "Walk a respondent to this question in Preview", Run: func() pane.Intent { return pane.WalkTo{Line: p.line() + 1} }},
		{Keys: pane.Keys("e"), Help: "Edit the buffer in $VISUAL or $EDITOR", Run: p.edit},
	}
}

func (p *Pane) readingActions() []pane.Action {
	selecting := p.cursor.anchor != draw.None
	return []pane.Action{
		{Keys: pane.Keys("y"), Hint: "copy", Help: "Copy the selection or line", Run: p.copy},
		{Keys: pane.Keys("s"), Help: "Select text from here", Run: pane.Do(func() { p.startSelection(false) })},
		{Keys: pane.Keys("V"), Help: "Select lines from here", Run: pane.Do(func() { p.startSelection(true) })},
		{
			Keys: pane.Keys("esc"), Hint: "deselect", Help: "Drop the selection and the search marks", Off: !selecting && !p.search.shown,
			Run: pane.Do(func() { p.deselect(); p.search.shown, p.search.haystack = false, "" }),
		},
		{Keys: pane.Keys("/"), Hint: "search", Help: "Search; a capital makes case matter", Run: pane.Do(p.startSearch)},
		{Keys: pane.Keys("L", "ctrl+g"), Help: "Go to line", Run: p.askLine},
		{Keys: pane.Keys("v"), Hint: hintIf(len(p.seen.Hunks) > 0, "side by side"), Help: "Show hunks side by side, or inline", Run: pane.Do(p.toggleSplit)},
		{Keys: pane.Keys("w"), Help: "Turn soft wrap off or on", Run: pane.Do(p.toggleWrap)},
	}
}

func (p *Pane) toggleSplit() { p.keepingRow(func() { p.adopt(p.seen, !p.layout.Split) }) }

func (p *Pane) toggleWrap() {
	p.keepingRow(func() {
		p.viewport.wrap = !p.viewport.wrap
		p.viewport.forget()
	})
}

// motions returns the keys that move. With Shift, the first key of each selects.
func (p *Pane) motions() []pane.Action {
	var actions []pane.Action
	add := func(help string, move func(extend bool), shifted string, names ...string) {
		actions = append(actions,
			pane.Action{Keys: names, Help: help, Motion: true, Run: pane.Do(func() { move(false) })},
			pane.Action{Keys: pane.Keys(shifted), Motion: true, Run: pane.Do(func() { move(true) })})
	}
	to := func(offset func() int) func(bool) { return func(extend bool) { p.moveTo(offset(), extend) } }
	add("Down; Shift with any arrow selects", func(extend bool) { p.moveRows(1, extend) }, "shift+down", "down", "j")
	add("Up", func(extend bool) { p.moveRows(-1, extend) }, "shift+up", "up", "k")
	add("Left", to(p.left), "shift+left", "left", "h")
	add("Right", to(p.right), "shift+right", "right", "l")
	add("A word left", to(p.wordLeft), "ctrl+shift+left", "b", "ctrl+left", "alt+b")
	add("A word right", to(p.wordRight), "ctrl+shift+right", "W", "ctrl+right", "alt+f")
	add("To the start of the line", to(p.home), "shift+home", "home", "0")
	add("To the end of the line", to(p.end), "shift+end", "end", "$")
	add("To the start", to(func() int { return 0 }), "ctrl+shift+home", "g", "ctrl+home")
	add("To the end", to(p.seen.New.Len), "ctrl+shift+end", "G", "ctrl+end")
	return append(actions,
		pane.Action{Keys: pane.Keys("pgdown", "ctrl+f"), Help: "Down a page", Motion: true, Run: pane.Do(func() { p.movePage(1) })},
		pane.Action{Keys: pane.Keys("pgup"), Help: "Up a page", Motion: true, Run: pane.Do(func() { p.movePage(-1) })},
		pane.Action{Keys: pane.Keys("ctrl+e"), Help: "Scroll down a line", Motion: true, Run: pane.Do(func() { p.scroll(1) })},
		pane.Action{Keys: pane.Keys("ctrl+y"), Help: "Scroll up a line", Motion: true, Run: pane.Do(func() { p.scroll(-1) })},
	)
}
