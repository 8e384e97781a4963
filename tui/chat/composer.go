package chat

import (
	"math"
	"slices"
	"strings"

	"charm.land/bubbles/v2/textarea"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"canvass/session/api/uimessage"
)

const (
	maxComposerRows = 8
	// The textarea slows down with more, and at 10,000 lines drops the rest unsaid.
	maxComposerLines = 5000
	maxComposerBytes = 256 << 10
)

// A composer is the message being written. The zero value is an empty one.
type composer struct {
	typing bool
	model  *textarea.Model // made on first use, to keep it out of start-up
	rows   []string        // as last drawn, until the text or the cursor changes
	width  int

	// recalled counts back through the user's messages; at 0 the text is their own.
	recalled int
	stashed  string
}

func (c *composer) area() *textarea.Model {
	if c.model == nil {
		m := textarea.New()
		m.Prompt, m.ShowLineNumbers, m.CharLimit = "", false, 0
		m.DynamicHeight, m.MinHeight, m.MaxHeight, m.MaxContentHeight = true, 1, maxComposerRows, math.MaxInt32
		m.SetStyles(textarea.Styles{})
		m.SetVirtualCursor(false) // a blinking one would run a timer
		keys := &m.KeyMap
		keys.Paste.Unbind() // over SSH, the host's clipboard is not the user's
		// A selection would not show, as the rows are drawn without the textarea's styles.
		keys.SelectAll.Unbind()
		keys.SelectCharacterForward.Unbind()
		keys.SelectCharacterBackward.Unbind()
		keys.SelectWordForward.Unbind()
		keys.SelectWordBackward.Unbind()
		keys.SelectLineUp.Unbind()
		keys.SelectLineDown.Unbind()
		m.Focus()
		c.model = &m
	}
	return c.model
}

func (c *composer) value() string {
	if c.model == nil {
		return ""
	}
	return c.model.Value()
}

func (c *composer) blank() bool { return strings.TrimSpace(c.value()) == "" }

func (c *composer) set(text string) {
	if text != c.value() {
		c.area().SetValue(text)
		c.update(nil) // scrolls to the cursor
	}
}

func (c *composer) reset() {
	c.set("")
	c.recalled, c.stashed = 0, ""
}

// pasteText gives a paste the line ends that the textarea expects; terminals send CR.
func pasteText(text string) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
}

func (c *composer) update(msg tea.Msg) {
	if paste, ok := msg.(tea.PasteMsg); ok {
		msg = tea.PasteMsg{Content: pasteText(paste.Content)}
	}
	m := c.area()
	*m, _ = m.Update(msg)
	c.rows = nil
}

func (c *composer) fits(paste string) bool {
	text := c.value() + pasteText(paste)
	return len(text) <= maxComposerBytes && strings.Count(text, "\n") < maxComposerLines
}

// remove takes a paste out again.
func (c *composer) remove(paste string) {
	c.set(strings.Replace(c.value(), pasteText(paste), "", 1))
}

// word returns the text from the last space up to the cursor.
func (c *composer) word() string {
	line := []rune(strings.Split(c.value(), "\n")[c.area().Line()])
	before := string(line[:min(c.model.Column(), len(line))])
	return before[strings.LastIndexByte(before, ' ')+1:]
}

// recall steps back (1) or forward (-1) through the user's messages. It reports
// false if the cursor has a row to move to instead.
func (c *composer) recall(history []uimessage.Message, step int) bool {
	m := c.area()
	row := m.LineInfo()
	first, last := m.Line() == 0 && row.RowOffset == 0, m.Line() == m.LineCount()-1 && row.RowOffset >= row.Height-1
	if step > 0 && !first || step < 0 && !last {
		return false
	}
	if c.recalled == 0 {
		c.stashed = c.value()
	}
	texts := []string{c.stashed}
	for _, message := range slices.Backward(history) {
		if len(texts) > c.recalled+1 {
			break
		}
		if message.Role == uimessage.User && message.Text() != "" {
			texts = append(texts, message.Text())
		}
	}
	if next := c.recalled + step; next >= 0 && next < len(texts) {
		c.recalled = next
		c.set(texts[next])
	}
	return true
}

// view returns the rows, and the cell among them that the cursor is in.
func (c *composer) view(width int) (rows []string, x, y int) {
	if c.model == nil {
		return []string{""}, 0, 0
	}
	if width != c.width {
		c.width = width
		c.model.SetWidth(width)
		c.update(nil)
	}
	if c.rows == nil {
		c.rows = strings.Split(ansi.Strip(c.model.View()), "\n")
	}
	cursor := c.model.Cursor()
	return c.rows, cursor.X, cursor.Y
}
