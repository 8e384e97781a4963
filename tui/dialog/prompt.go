package dialog

import (
	tea "charm.land/bubbletea/v2"

	"canvass/tui/kit"
	"canvass/tui/pane"
)

// field is the part of a dialog that takes typing, on its first row.
type field struct {
	pane.Base
	title  string
	input  *kit.Input
	cursor int
}

// Title returns the title.
func (f *field) Title() string { return f.title }

// Typing reports true.
func (f *field) Typing() bool { return true }

// Cursor is in the input.
func (f *field) Cursor() (x, y int, shown bool) { return f.cursor + 2, 0, true }

func (f *field) row() string {
	var row string
	row, f.cursor = f.input.View(f.Theme, f.Width-2)
	return f.Theme.Accent.Render("› ") + row
}

type prompt struct {
	field
	done func(string) pane.Intent
}

// Prompt returns a dialog that asks for one line, starting from value.
func Prompt(title, placeholder, value string, done func(text string) pane.Intent) pane.Dialog {
	return &prompt{field{title: title, input: kit.NewInput(placeholder, value)}, done}
}

func (d *prompt) Size(maxWidth, _ int) (width, height int) { return min(maxWidth, usualWidth), 1 }

func (d *prompt) Actions() []pane.Action {
	return []pane.Action{{Keys: pane.Keys("enter"), Hint: "done", Run: func() pane.Intent {
		return pane.Batch{pane.Close{Dialog: d}, d.done(d.input.Value())}
	}}}
}

func (d *prompt) Update(msg tea.Msg) pane.Intent {
	d.input.Update(msg)
	return nil
}

func (d *prompt) View() []string { return []string{d.row()} }
