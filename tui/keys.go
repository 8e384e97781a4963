package tui

import (
	"cmp"
	"slices"
	"strconv"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"canvass/tui/dialog"
	"canvass/tui/pane"
)

// isText reports whether a key is a character while typing.
func isText(key string) bool { return key == "space" || utf8.RuneCountInString(key) == 1 }

func firstKey(a pane.Action) string {
	if len(a.Keys) == 0 {
		return ""
	}
	return a.Keys[0]
}

// find returns the action that a key runs.
func find(actions []pane.Action, key string, typing bool) (pane.Action, bool) {
	i := slices.IndexFunc(actions, func(a pane.Action) bool { return !a.Off && slices.Contains(a.Keys, key) })
	if i < 0 || typing && isText(key) {
		return pane.Action{}, false
	}
	return actions[i], true
}

// run runs an action, or says why it cannot.
func run(a pane.Action) pane.Intent {
	if a.Disabled != "" {
		return pane.Notice{Text: a.Disabled}
	}
	return a.Run()
}

// press offers a key to the focused pane's actions, the global ones, and the pane itself.
func (f *frame) press(msg tea.KeyPressMsg) pane.Intent {
	p, key := f.focused(), msg.String()
	if a, ok := find(p.Actions(), key, p.Typing()); ok {
		return run(a)
	}
	if next, ok := afterEscape(msg, p.Typing()); ok {
		f.act(f.press(tea.KeyPressMsg{Code: tea.KeyEscape}))
		return f.press(next)
	}
	if a, ok := find(f.globalActions(), key, p.Typing()); ok {
		return run(a)
	}
	return p.Update(msg)
}

// afterEscape undoes a mishap of slow links: Esc and the key after it arrive
// together, and read as that key with Alt. It leaves Alt's editing keys alone.
func afterEscape(msg tea.KeyPressMsg, typing bool) (next tea.KeyPressMsg, ok bool) {
	switch key := msg.String(); {
	case msg.Mod&tea.ModAlt == 0:
		return msg, false
	case msg.Mod&tea.ModCtrl != 0, msg.Code == tea.KeyEscape, msg.Code == tea.KeyTab:
		msg.Mod &^= tea.ModAlt
		return msg, true
	case !unicode.IsPrint(msg.Code), typing && (key == "alt+b" || key == "alt+f" || key == "alt+d"):
		return msg, false
	}
	char := cmp.Or(msg.ShiftedCode, msg.Code)
	return tea.KeyPressMsg{Code: char, Text: string(char)}, true
}

// globalActions is the table of what works anywhere. Under a dialog, only
// Save and the keys that close, stop and suspend do.
func (f *frame) globalActions() []pane.Action {
	free := len(f.dialogs) == 0
	var actions []pane.Action
	for _, t := range slices.Concat(f.tabsOn(left), f.tabsOn(right)) {
		actions = append(actions, pane.Action{Keys: pane.Keys(strconv.Itoa(int(t))), Help: "Show " + t.String(), Run: pane.Send(pane.Show{Tab: t})})
	}
	other := f.front[1-f.focus]
	actions = append(actions,
		pane.Action{Keys: pane.Keys("tab", "shift+tab"), Hint: "pane", Help: "Go to the other pane", Off: other == 0, Run: pane.Send(pane.Show{Tab: other})},
		pane.Action{Keys: pane.Keys("z"), Help: "Zoom this pane, or show both", Off: other == 0, Run: pane.Do(func() { f.zoomed = !f.zoomed })},
	)
	for _, section := range f.sections {
		actions = append(actions, section()...)
	}
	actions = append(actions, f.terminalActions()...)
	for i, a := range actions {
		actions[i].Off = a.Off || !free && firstKey(a) != saveKey
	}
	return append(actions,
		pane.Action{Keys: pane.Keys("esc"), Help: "Close the dialog, or stop the nearest thing", Off: free, Run: pane.Send(pane.Close{})},
		pane.Action{Keys: pane.Keys("ctrl+c"), Help: "Stop running work, or else quit", Run: f.interrupt},
		pane.Action{Keys: pane.Keys("ctrl+z"), Help: "Suspend; fg returns", Run: pane.Send(pane.Command(tea.Suspend))},
	)
}

func (f *frame) terminalActions() []pane.Action {
	return []pane.Action{
		{Keys: pane.Keys(":"), Hint: "commands", Help: "List every command", Motion: true, Run: f.palette},
		{Keys: pane.Keys("?"), Hint: "help", Help: "Show the keys", Run: f.help},
		{Help: "Show the messages so far", Run: f.notices.history},
		{Help: "Write what was last copied to a file", Disabled: pane.Unless(f.copied != "", "Nothing has been copied."), Run: f.copyToFile},
		{Help: "Turn the mouse off or on; off lets the terminal select text", Run: pane.Do(func() { f.terminal.NoMouse = !f.terminal.NoMouse })},
		{Help: "Switch between dark and light colours", Run: pane.Do(func() { f.setTheme(!f.theme.Dark, f.theme.Depth) })},
		{Keys: pane.Keys("ctrl+l"), Help: "Redraw the screen", Run: pane.Send(pane.Command(tea.ClearScreen))},
		{Keys: pane.Keys("q"), Help: "Quit; the draft is kept", Run: f.quit},
	}
}

// interrupt closes the top dialog, or stops what is running, or quits.
func (f *frame) interrupt() pane.Intent {
	if len(f.dialogs) > 0 {
		return pane.Close{}
	}
	var stops pane.Batch
	for _, p := range f.tabs {
		if p == nil {
			continue
		}
		for _, a := range p.Actions() {
			if a.Stops && a.Available() {
				stops = append(stops, a.Run())
			}
		}
	}
	if len(stops) > 0 {
		return append(stops, pane.Notice{Text: "Stopped. Ctrl+C again quits."})
	}
	return f.quit()
}

func (f *frame) quit() pane.Intent {
	quit := pane.Command(tea.Quit)
	if f.bench != nil {
		if err := f.bench.wb.State().DraftError; err != nil {
			return pane.Open{Dialog: dialog.Message("The draft could not be written", err.Error(),
				pane.Action{Keys: pane.Keys("s"), Hint: "save", Run: pane.Send(pane.Save{})},
				pane.Action{Keys: pane.Keys("q"), Hint: "quit anyway", Run: pane.Send(quit)})}
		}
	}
	return quit
}
