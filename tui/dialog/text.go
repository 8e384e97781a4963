// Package dialog holds the dialogs that any pane can open: text to read with
// choices under it, a line to type, a list to pick from, and a file picker.
// Each closes itself before it runs the caller's function.
package dialog

import (
	tea "charm.land/bubbletea/v2"

	"canvass/tui/kit"
	"canvass/tui/pane"
)

// usualWidth keeps a dialog's lines short enough to read.
const usualWidth = 72

// Text is scrolling text, with choices that close it.
type Text struct {
	pane.Base
	Heading string
	// Body draws safe rows. It is called again when the width or theme changes.
	Body    func(t *kit.Theme, width int) []string
	Choices []pane.Action
	Wide    bool // take the whole screen's width, for code and tables

	scroll     kit.Scroll
	rows       []string
	drawnWidth int
	drawnTheme kit.Theme
}

// Message returns a dialog that shows foreign text and offers choices.
func Message(title, text string, choices ...pane.Action) *Text {
	return &Text{Heading: title, Choices: choices, Body: func(_ *kit.Theme, width int) []string { return kit.Wrap(text, width) }}
}

// Confirm returns a dialog in which Enter or y does what verb says.
func Confirm(title, text, verb string, yes func() pane.Intent) *Text {
	return Message(title, text, pane.Action{Keys: pane.Keys("enter", "y"), Hint: verb, Run: yes})
}

// Title returns the heading.
func (d *Text) Title() string { return d.Heading }

// Size asks for room for the whole text.
func (d *Text) Size(maxWidth, maxHeight int) (width, height int) {
	if width = maxWidth; !d.Wide {
		width = min(width, usualWidth)
	}
	if width != d.drawnWidth || *d.Theme != d.drawnTheme {
		d.rows, d.drawnWidth, d.drawnTheme = d.Body(d.Theme, width), width, *d.Theme
	}
	return width, min(len(d.rows), maxHeight)
}

// Actions returns the choices, and the keys that scroll.
func (d *Text) Actions() []pane.Action {
	actions := pane.Closing(d, d.Choices)
	motions := pane.Motions(&d.scroll)
	if len(d.rows) > d.Height {
		motions[0].Hint = "more"
	}
	return append(append(actions, motions...), pane.Action{Keys: pane.Keys("q", "enter"), Run: pane.Send(pane.Close{Dialog: d})})
}

// Update scrolls with the wheel.
func (d *Text) Update(msg tea.Msg) pane.Intent {
	if wheel, ok := msg.(tea.MouseWheelMsg); ok {
		d.scroll.Move(kit.WheelStep(wheel))
	}
	return nil
}

// View draws the rows in view.
func (d *Text) View() []string { return d.scroll.View(d.rows, d.Height) }
