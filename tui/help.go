package tui

import (
	"slices"
	"strconv"
	"strings"

	"canvass/tui/dialog"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

// scope is the part of the action table that belongs to one tab, or with 0 to all.
type scope struct {
	tab     pane.Tab
	actions []pane.Action
}

func (s scope) name() string {
	if s.tab == 0 {
		return "Anywhere"
	}
	return s.tab.String()
}

// scopes returns the whole table: the focused tab's part, the global one, then the rest.
func (f *frame) scopes() []scope {
	here := f.front[f.focus]
	scopes := []scope{{here, f.tabs[here].Actions()}, {0, f.globalActions()}}
	for _, t := range slices.Concat(f.tabsOn(left), f.tabsOn(right)) {
		if t != here {
			scopes = append(scopes, scope{t, f.tabs[t].Actions()})
		}
	}
	return scopes
}

// palette lists every action, and runs the chosen one in its own tab.
func (f *frame) palette() pane.Intent {
	var items []dialog.Item
	for _, s := range f.scopes() {
		for _, a := range s.actions {
			if a.Off || a.Motion || a.Help == "" {
				continue
			}
			item := dialog.Item{Label: a.Help, Right: firstKey(a), Dim: a.Disabled != "", Pick: func() pane.Intent { return f.runListed(s.tab, a.Help) }}
			if s.tab != 0 && s.tab != f.front[f.focus] {
				item.Detail = s.name()
			}
			items = append(items, item)
		}
	}
	picker := dialog.Pick("Commands", items)
	picker.Otherwise = goToLine
	return pane.Open{Dialog: picker}
}

// goToLine reads a number typed into the palette as vi would.
func goToLine(typed string) (dialog.Item, bool) {
	line, err := strconv.Atoi(typed)
	return dialog.Item{Label: "Go to line " + typed, Pick: pane.Send(pane.ShowLine{Line: line})}, err == nil
}

// runListed looks the action up again, as things may have moved on while the palette was open.
func (f *frame) runListed(tab pane.Tab, help string) pane.Intent {
	f.close(nil) // the palette, under which most global actions are off
	actions := f.globalActions()
	if tab != 0 {
		f.deliver(tab, nil)
		actions = f.tabs[tab].Actions()
	}
	if i := slices.IndexFunc(actions, func(a pane.Action) bool { return !a.Off && a.Help == help }); i >= 0 {
		return run(actions[i])
	}
	return pane.Notice{Text: "That command no longer applies."}
}

// documented returns the actions that have keys and say what they do.
func (s scope) documented() []pane.Action {
	return slices.DeleteFunc(slices.Clone(s.actions), func(a pane.Action) bool { return a.Help == "" || len(a.Keys) == 0 })
}

const introduction = "Fixes, the agent and your typing change only the buffer. Each change shows in Code as a hunk " +
	"until you accept or discard it, and the file is written only when you save. The colon lists every command; q quits."

func (f *frame) help() pane.Intent {
	scopes := f.scopes()[:2]
	return pane.Open{Dialog: &dialog.Text{Heading: "Keys", Wide: true, Body: func(t *kit.Theme, width int) []string {
		rows := append(kit.Indent("", t.Muted, kit.Wrap(introduction, width)), "")
		if width < 106 {
			return slices.Concat(rows, keyRows(t, scopes[0], width), []string{""}, keyRows(t, scopes[1], width))
		}
		half := width/2 - 2
		first, second := keyRows(t, scopes[0], half), keyRows(t, scopes[1], half)
		first = append(first, make([]string, max(len(second)-len(first), 0))...)
		second = append(second, make([]string, len(first)-len(second))...)
		for i := range first {
			rows = append(rows, kit.Fit(first[i], half+4)+second[i])
		}
		return rows
	}}}
}

// keyRows lists a scope's keys, those of the present mode first.
func keyRows(t *kit.Theme, s scope, width int) []string {
	const keyWidth = 16
	rows := []string{t.Rule(t.Bold.Render(s.name()), width)}
	actions := s.documented()
	for _, off := range [...]bool{false, true} {
		for _, a := range actions {
			if a.Off != off {
				continue
			}
			keys := strings.Join(a.Keys[:min(len(a.Keys), 2)], " ")
			if len(keys) >= keyWidth {
				keys = a.Keys[0]
			}
			for _, line := range kit.Wrap(a.Help, width-keyWidth) {
				rows, keys = append(rows, kit.Fit(t.Key.Render(keys), keyWidth)+line), ""
			}
		}
	}
	return rows
}
