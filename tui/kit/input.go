package kit

import (
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// Input is one line of text being typed, with the readline keys.
type Input struct {
	model       textinput.Model
	placeholder string
}

// NewInput returns an input that holds value, with the cursor at its end.
func NewInput(placeholder, value string) *Input {
	in := &Input{model: textinput.New(), placeholder: placeholder}
	in.model.SetVirtualCursor(false)        // a blinking one would run a timer
	in.model.KeyMap.Paste.SetEnabled(false) // over SSH, the host's clipboard is not the user's
	in.model.Focus()
	in.SetValue(value)
	return in
}

// Value returns what has been typed.
func (in *Input) Value() string { return in.model.Value() }

// SetValue replaces the text, and puts the cursor at its end.
func (in *Input) SetValue(s string) {
	in.model.SetValue(s)
	in.model.CursorEnd()
}

// Update takes a key or a paste, and reports whether the text changed.
func (in *Input) Update(msg tea.Msg) (changed bool) {
	switch msg.(type) {
	case tea.KeyPressMsg, tea.PasteMsg:
		before := in.Value()
		in.model, _ = in.model.Update(msg)
		return in.Value() != before
	}
	return false
}

// View draws at most width cells, and returns the cell that the cursor is in.
func (in *Input) View(t *Theme, width int) (row string, cursor int) {
	value := []rune(in.Value())
	if len(value) == 0 {
		return t.Muted.Render(Clip(in.placeholder, width)), 0
	}
	cursor = Width(Clean(string(value[:in.model.Position()])))
	left := max(cursor-width+1, 0)
	return ansi.Cut(Clean(string(value)), left, left+width), cursor - left
}
