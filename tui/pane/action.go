package pane

import (
	"math"
	"slices"
)

// Action is one row of the table that drives dispatch, the footer, the palette,
// help and the key reference.
type Action struct {
	// Keys are named as Bubble Tea names them: "F", "enter", "space", "ctrl+s".
	// The first is the one shown. With none, the action is in the palette only.
	// While the pane is typing, keys that are text do not run actions.
	Keys []string
	// Hint is a word or two for the footer; "" keeps the action out of it.
	// Hints show in table order, as many as fit.
	Hint string
	// Help says what it does, in one line that starts with a capital.
	Help string
	// Disabled is why it cannot run now. Its key then shows that reason.
	Disabled string
	// Off takes it out of the present mode, which frees its keys for another.
	// It stays in the table so that the key reference is whole.
	Off bool
	// Motion marks plain movement, which the palette leaves out.
	Motion bool
	// Stops marks the action that stops running work. Ctrl+C runs every such
	// action that is available, in any pane, and quits only when there is none.
	Stops bool
	Run   func() Intent
}

// Available reports whether the action can run now.
func (a Action) Available() bool { return !a.Off && a.Disabled == "" }

// Keys shortens a table's rows.
func Keys(keys ...string) []string { return keys }

// Unless returns reason when ok is false, for an action's Disabled.
func Unless(ok bool, reason string) string {
	if ok {
		return ""
	}
	return reason
}

// Do adapts a function with no intent to an action's Run.
func Do(f func()) func() Intent {
	return func() Intent {
		f()
		return nil
	}
}

// Send returns a Run that answers with intent.
func Send(intent Intent) func() Intent { return func() Intent { return intent } }

// When turns actions off unless on is true, and returns them.
func When(on bool, actions ...Action) []Action {
	for i := range actions {
		actions[i].Off = actions[i].Off || !on
	}
	return actions
}

// Closing returns a dialog's choices, each made to close it first.
func Closing(d Dialog, choices []Action) []Action {
	closing := slices.Clone(choices)
	for i, choice := range choices {
		closing[i].Run = func() Intent { return Batch{Close{Dialog: d}, choice.Run()} }
	}
	return closing
}

// Mover is a kit.List, a kit.Scroll or anything else that moves by rows.
type Mover interface {
	Move(rows int)
	Page(screens int)
	Select(row int)
}

// Motions returns the usual keys for moving through m.
func Motions(m Mover) []Action {
	return []Action{
		{Keys: Keys("down", "j"), Help: "Down", Motion: true, Run: Do(func() { m.Move(1) })},
		{Keys: Keys("up", "k"), Help: "Up", Motion: true, Run: Do(func() { m.Move(-1) })},
		{Keys: Keys("pgdown", "ctrl+f"), Help: "Down a page", Motion: true, Run: Do(func() { m.Page(1) })},
		{Keys: Keys("pgup"), Help: "Up a page", Motion: true, Run: Do(func() { m.Page(-1) })},
		{Keys: Keys("g"), Help: "To the start", Motion: true, Run: Do(func() { m.Select(0) })},
		{Keys: Keys("G"), Help: "To the end", Motion: true, Run: Do(func() { m.Select(math.MaxInt32) })},
	}
}
