// Package checklist is the Audit tab: one list of things to decide on, which are
// an audit's findings or the items of any session file. The list owns the cursor,
// the filter and what is being typed, and keeps all three when its content
// changes under it.
package checklist

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"canvass/tui/kit"
	"canvass/tui/pane"
)

// source is what the list shows. Its entries are numbered from 0.
type source interface {
	// update takes any message, and reports whether the entries may have changed.
	update(msg tea.Msg) (intent pane.Intent, changed bool)
	count() int
	entry(i int) entry
	// words returns more text by which the filter finds an entry.
	words(i int) string
	// detail draws an unfolded entry.
	detail(i, width int) []string
	// header draws what stands above the list, which is all there is without entries.
	header() []string
	// actions returns the keys for entry i, which is -1 if there is none.
	actions(i int) []pane.Action
	// visit is called when the user moves the cursor to an entry.
	visit(i int) pane.Intent
	// show goes to an entry's line in Code.
	show(i int) pane.Intent
}

// entry is one row. Its strings may be foreign text.
type entry struct {
	id           string
	section      string // the heading that it stands under, if any
	sign         string
	tone         kit.Style // of the sign and the state
	label, title string
	state        string // in a word or two, unless it is plainly open
	line         int
	open         bool // it waits for a decision
	folded       bool // it is decided, so it shows no detail unless asked
}

// Pane is the checklist.
type Pane struct {
	pane.Base
	source source
	list   kit.List
	shown  []int    // the entries that pass the filter
	ids    []string // of those
	open   int      // how many of all entries wait for a decision
	start  string   // the id of the entry to open on, if not the first
	moved  bool     // until the user does something, the cursor stays at the top
	// flipped is the id of an entry that is folded or unfolded against its habit.
	flipped string
	filter  string
	prompt  *prompt
	listTop int
}

// SetLayout keeps l. The first one lists what there is, for the first frame.
func (p *Pane) SetLayout(l pane.Layout) {
	first := p.Theme == nil
	if p.Layout = l; first {
		p.refresh(p.start)
	}
}

// Update passes typing to the prompt, and all else to the list and its source.
func (p *Pane) Update(msg tea.Msg) pane.Intent {
	switch msg.(type) {
	case tea.KeyPressMsg, tea.PasteMsg:
		if p.prompt != nil {
			p.prompt.update(msg)
		}
		return nil
	case tea.MouseClickMsg, tea.MouseWheelMsg:
		return p.mouse(msg)
	}
	intent, changed := p.source.update(msg)
	if changed {
		p.refresh(p.currentID())
	}
	return intent
}

// mouse selects an entry, folds the current one, or follows a line link.
func (p *Pane) mouse(msg tea.Msg) pane.Intent {
	if p.prompt != nil || len(p.shown) == 0 {
		return nil
	}
	before, again := p.list.Index(), false
	visit := p.moving(func() { again = p.list.Mouse(msg, p.listTop) })
	click, clicked := msg.(tea.MouseClickMsg)
	line := p.source.entry(p.current()).line
	if clicked && (again || p.list.Index() != before) && line > 0 && click.X >= p.Width-len(link(line))-1 {
		return p.source.show(p.current())
	}
	if again {
		p.flip()
	}
	return visit
}

func link(line int) string { return ":" + strconv.Itoa(line) }

// current returns the entry under the cursor, or -1.
func (p *Pane) current() int {
	if len(p.shown) == 0 {
		return -1
	}
	return p.shown[p.list.Index()]
}

func (p *Pane) currentID() string {
	if len(p.ids) == 0 {
		return ""
	}
	return p.ids[p.list.Index()]
}

// refresh lists the entries again. The one named keep stays under the cursor,
// even if the filter no longer finds it.
func (p *Pane) refresh(keep string) {
	words := strings.Fields(strings.ToLower(p.filter))
	p.shown, p.ids, p.open = p.shown[:0], p.ids[:0], 0
	for i := range p.source.count() {
		e := p.source.entry(i)
		if e.open {
			p.open++
		}
		if e.id == keep || p.matches(i, e, words) {
			p.shown, p.ids = append(p.shown, i), append(p.ids, e.id)
		}
	}
	p.list.SetLen(len(p.shown))
	if at := slices.Index(p.ids, keep); at >= 0 && p.moved {
		p.list.Select(at)
	}
}

func (p *Pane) matches(i int, e entry, words []string) bool {
	if len(words) == 0 {
		return true
	}
	text := strings.ToLower(e.label + " " + e.title + " " + e.state + " " + e.section + " " + p.source.words(i))
	return !slices.ContainsFunc(words, func(word string) bool {
		if word == "open" {
			return !e.open
		}
		return !strings.Contains(text, word)
	})
}

// moving runs something that may move the cursor.
func (p *Pane) moving(move func()) pane.Intent {
	before := p.currentID()
	move()
	if p.moved = true; p.currentID() == before {
		return nil
	}
	p.flipped = ""
	return p.source.visit(p.current())
}

func (p *Pane) flip() {
	if p.flipped == p.currentID() {
		p.flipped = ""
	} else {
		p.flipped = p.currentID()
	}
}

// decided shows a decision that the user has just made: the entry folds in place.
func (p *Pane) decided() {
	p.flipped = ""
	p.refresh(p.currentID())
}

func (p *Pane) nextOpen() pane.Intent {
	for n := 1; n <= len(p.shown); n++ {
		if at := (p.list.Index() + n) % len(p.shown); p.source.entry(p.shown[at]).open {
			return p.moving(func() { p.list.Select(at) })
		}
	}
	return pane.Notice{Text: "Nothing here is left to decide.", Level: pane.Success}
}

func (p *Pane) setFilter(text string) {
	at := p.currentID()
	p.filter = text
	p.refresh("")
	p.list.Select(slices.Index(p.ids, at))
}

func (p *Pane) askFilter() {
	p.ask(&prompt{
		label: "Filter by any words, or by open", change: p.setFilter, cancel: func() { p.setFilter("") },
		done: func(string) (pane.Intent, error) { return nil, nil },
	}, p.filter)
}

// Actions returns the source's keys, then the list's, then the prompt's.
func (p *Pane) Actions() []pane.Action {
	none := pane.Unless(p.current() >= 0, "The list is empty.")
	actions := append(p.source.actions(p.current()),
		pane.Action{Keys: pane.Keys("]"), Hint: "next", Help: "Go to the next unresolved entry", Disabled: none, Run: p.nextOpen},
		pane.Action{Keys: pane.Keys("/"), Hint: "filter", Help: "Filter the list", Disabled: pane.Unless(p.source.count() > 0, none), Run: pane.Do(p.askFilter)},
		pane.Action{Keys: pane.Keys("esc"), Help: "Clear the filter", Off: p.filter == "", Run: pane.Do(func() { p.setFilter("") })},
		pane.Action{Keys: pane.Keys("space"), Help: "Fold or unfold the entry", Disabled: none, Run: pane.Do(p.flip)},
	)
	for i := range actions {
		if run := actions[i].Run; run != nil {
			actions[i].Run = func() pane.Intent { p.moved = true; return run() }
		}
	}
	for _, motion := range pane.Motions(&p.list) {
		run := motion.Run
		motion.Run = func() pane.Intent { return p.moving(func() { run() }) }
		actions = append(actions, motion)
	}
	return append(pane.When(p.prompt == nil, actions...), pane.When(p.prompt != nil, p.promptActions()...)...)
}

// Badge counts what waits for a decision.
func (p *Pane) Badge() string {
	if p.open == 0 {
		return ""
	}
	return strconv.Itoa(p.open)
}

// View draws the header, the entries in view, and any prompt at the foot.
func (p *Pane) View() []string {
	foot := p.foot()
	rows := p.source.header()
	if len(p.shown) > 0 {
		rows = rows[:min(len(rows), max(p.Height-len(foot)-4, 1))]
	}
	p.listTop = len(rows)
	rows = append(rows, p.list.View(p.Height-len(rows)-len(foot), p.draw)...)
	if len(foot) == 0 {
		return rows
	}
	rows = append(rows, make([]string, max(p.Height-len(rows), 0))...)
	return append(rows[:max(p.Height-len(foot), 0)], foot...)
}

func (p *Pane) foot() []string {
	t := p.Theme
	switch {
	case p.prompt != nil:
		return p.prompt.view(t, p.Width)
	case p.filter != "":
		return []string{t.Rule(fmt.Sprintf("%s · %s  %s", t.Accent.Render(kit.Line(p.filter)),
			t.Muted.Render(fmt.Sprintf("%d of %d", len(p.shown), p.source.count())), t.Hint("esc", "clears")), p.Width)}
	}
	return nil
}

const (
	indent     = "     "
	labelWidth = 4
)

func (p *Pane) draw(at int, current bool) []string {
	t, i := p.Theme, p.shown[at]
	e := p.source.entry(i)
	var rows []string
	if e.section != "" && (at == 0 || p.source.entry(p.shown[at-1]).section != e.section) {
		rows = append(rows, "", t.Rule(t.Muted.Render(e.section), p.Width))
	}
	unfolded := current && e.folded == (p.flipped == e.id)
	fold, titleStyle, labelStyle := "▸", kit.Style(""), t.Bold
	if unfolded {
		fold = "▾"
	} else if e.folded {
		titleStyle, labelStyle = t.Muted, t.Muted
	}
	left := t.Faint.Render(fold) + " " + e.tone.Render(e.sign) + " "
	if label := kit.Clip(kit.Line(e.label), p.Width/3); label != "" {
		left += labelStyle.Render(kit.Fit(label, max(kit.Width(label), labelWidth))) + " "
	}
	right := e.tone.Render(e.state)
	if e.line > 0 {
		right = strings.TrimPrefix(right+" "+t.Link.Render(link(e.line)), " ")
	}
	title, rest := kit.Line(shorten(e.title)), ""
	if room := p.Width - 3 - kit.Width(left) - kit.Width(right); unfolded && kit.Width(title) > room {
		first := kit.Wrap(title, room)[0]
		title, rest = first, strings.TrimSpace(strings.TrimPrefix(title, first))
	}
	rows = append(rows, t.Row(kit.Spread(left+titleStyle.Render(title), right, p.Width-2), p.Width, current, p.Focused))
	if !unfolded {
		return rows
	}
	width := max(p.Width-len(indent)-1, 8)
	rows = append(rows, kit.Indent(indent, "", slices.Concat(paragraph("", rest, width), p.source.detail(i, width)))...)
	return append(rows, "")
}
