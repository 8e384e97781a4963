package dialog

import (
	"context"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"canvass/tui/kit"
	"canvass/tui/pane"
)

// widestColumn is the longest label that the others are lined up with.
const widestColumn = 24

// Item is one row of a picker. Its strings may be foreign text.
type Item struct {
	Label  string
	Detail string // muted, after the label; the filter reads it too
	Right  string // at the end of the row: a key, a line, a date
	Dim    bool
	Pick   func() pane.Intent
}

// Picker is a list that typing filters.
type Picker struct {
	field
	// Otherwise, if set, can make an item of what was typed, to offer first.
	Otherwise func(typed string) (Item, bool)

	items   []Item
	column  int // the cells that labels are padded to, so that details line up
	matches []Item
	list    kit.List
	loading bool
	early   bool // Enter was pressed while it was loading
}

type loaded struct {
	picker *Picker
	items  []Item
	at     int
	err    error
}

// Pick returns a picker over items.
func Pick(title string, items []Item) *Picker {
	d := &Picker{field: field{title: title, input: kit.NewInput("type to filter", "")}}
	d.setItems(items)
	return d
}

// PickLater opens a picker at once, so that it takes the keys typed ahead, and
// fills it when load returns its items and the one to start on.
func PickLater(title string, load func(ctx context.Context) (items []Item, at int, err error)) pane.Intent {
	d := Pick(title, nil)
	d.loading = true
	return pane.Batch{pane.Open{Dialog: d}, pane.Async(func(ctx context.Context) tea.Msg {
		items, at, err := load(ctx)
		return loaded{d, items, at, err}
	})}
}

// At starts the picker on item i.
func (d *Picker) At(i int) *Picker {
	d.list.Select(i)
	return d
}

func (d *Picker) setItems(items []Item) {
	d.items, d.column = items, 0
	for _, item := range items {
		if item.Detail != "" {
			d.column = max(d.column, kit.Width(kit.Line(item.Label)))
		}
	}
	if d.column > widestColumn {
		d.column = 0
	}
	d.filter(d.input.Value())
}

// filter keeps the items that have every word, those that start with them first.
func (d *Picker) filter(query string) {
	query = strings.ToLower(strings.TrimSpace(query))
	words := strings.Fields(query)
	var ranks [4][]Item
	if d.Otherwise != nil {
		if item, ok := d.Otherwise(query); ok {
			ranks[0] = []Item{item}
		}
	}
	for _, item := range d.items {
		label := strings.ToLower(item.Label)
		text := label + " " + strings.ToLower(item.Detail)
		rank := 3
		switch {
		case slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(text, w) }):
			continue
		case query == "" || label == query:
			rank = 0
		case strings.HasPrefix(label, query):
			rank = 1
		case strings.Contains(label, query):
			rank = 2
		}
		ranks[rank] = append(ranks[rank], item)
	}
	d.matches = slices.Concat(ranks[:]...)
	d.list.SetLen(len(d.matches))
	d.list.Select(0)
}

// Size does not follow the filter, so that the box stays still.
func (d *Picker) Size(maxWidth, maxHeight int) (width, height int) {
	return min(maxWidth, usualWidth+12), min(maxHeight, max(len(d.items), 1)+2, 24)
}

// Actions returns the keys that move and pick.
func (d *Picker) Actions() []pane.Action {
	return append(pane.Motions(&d.list),
		pane.Action{Keys: pane.Keys("enter"), Hint: "choose", Disabled: pane.Unless(len(d.matches) > 0 || d.loading, "Nothing matches."), Run: d.pick},
		pane.Action{Keys: pane.Keys("ctrl+n"), Run: pane.Do(func() { d.list.Move(1) })},
		pane.Action{Keys: pane.Keys("ctrl+p"), Run: pane.Do(func() { d.list.Move(-1) })},
	)
}

func (d *Picker) pick() pane.Intent {
	if d.early = d.loading; d.loading {
		return nil
	}
	return pane.Batch{pane.Close{Dialog: d}, d.matches[d.list.Index()].Pick()}
}

// Update takes typing and the mouse.
func (d *Picker) Update(msg tea.Msg) pane.Intent {
	if l, ok := msg.(loaded); ok && l.picker == d {
		if l.err != nil {
			return pane.Batch{pane.Close{Dialog: d}, pane.Fail(l.err)}
		}
		d.loading = false
		if d.setItems(l.items); d.input.Value() == "" {
			d.list.Select(l.at)
		} else if d.early && len(d.matches) > 0 {
			return d.pick()
		}
	}
	if d.input.Update(msg) {
		d.filter(d.input.Value())
	}
	if d.list.Mouse(msg, 2) {
		return d.pick()
	}
	return nil
}

// View draws the filter and the matches.
func (d *Picker) View() []string {
	t := d.Theme
	rows := []string{d.row(), t.Rule("", d.Width)}
	if d.loading {
		return append(rows, t.Muted.Render(" Reading…"))
	}
	if len(d.matches) == 0 {
		return append(rows, t.Muted.Render(" Nothing matches."))
	}
	return append(rows, d.list.View(d.Height-2, func(i int, current bool) []string {
		item := d.matches[i]
		label := kit.Line(item.Label)
		if label = kit.Fit(label, max(d.column, kit.Width(label))); item.Dim {
			label = t.Muted.Render(label)
		}
		text := kit.Spread(label+"  "+t.Muted.Render(kit.Line(item.Detail)), t.Accent.Render(kit.Line(item.Right)), d.Width-2)
		return []string{t.Row(text, d.Width, current, true)}
	})...)
}
