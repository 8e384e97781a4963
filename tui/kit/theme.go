// Package kit is what panes draw with, so that they look like one product: the
// theme, text measured in cells, a list, an input and a bar.
//
// Text from a file, a model or a server goes through Clean, Line or Wrap before
// it is styled. The other functions take text that is already safe.
package kit

import "strings"

const reset = "\x1b[m"

// Style is a list of SGR parameters. Drawing a full screen on every key leaves
// no time for more, and the renderer adapts them to the terminal.
type Style string

// Render returns s in the style. Styled parts inside s keep their own style,
// laid over this one.
func (s Style) Render(text string) string {
	if s == "" || text == "" {
		return text
	}
	start := "\x1b[" + string(s) + "m"
	return start + strings.ReplaceAll(text, reset, reset+start) + reset
}

// With returns the style with another laid over it.
func (s Style) With(over Style) Style {
	if s == "" || over == "" {
		return s + over
	}
	return s + ";" + over
}

// Depth is how many colours the terminal has.
type Depth int

// The depths.
const (
	NoColour Depth = iota
	Colours16
	Colours256
	TrueColour
)

// Theme names styles by what they mean. Colour only ever repeats what a sign or
// a word says, and the terminal's own background is kept.
type Theme struct {
	Dark  bool
	Depth Depth

	Bold, Italic, Muted, Faint Style // Muted is for secondary text, Faint for rules
	Accent, Key, Link          Style // Key is a key's name in a hint
	Good, Warn, Bad            Style
	Selected                   Style // the current row of a focused list
	Current                    Style // the focused tab
	Match                      Style // a search match
	Selection                  Style // selected text

	Added, Removed         Style // whole lines of a hunk
	AddedWord, RemovedWord Style // changed words, in or out of such a line

	Tag, Attribute, Value, Code Style // XML, and Python or inline code
}

// NewTheme returns the theme for a terminal.
func NewTheme(dark bool, depth Depth) Theme {
	t := Theme{
		Dark: dark, Depth: depth,
		Bold: "1", Italic: "3", Muted: "2", Faint: "2", Accent: "1", Key: "1", Link: "4", Bad: "1",
		Selected: "1", Current: "1;7", Match: "4;1", Selection: "7", AddedWord: "1;4", RemovedWord: "1;4",
	}
	switch {
	case depth == NoColour:
	case depth == Colours16:
		t.Accent, t.Key, t.Link = "36", "1;36", "4;36"
		t.Good, t.Warn, t.Bad, t.Match = "32", "33", "91", "30;43"
		t.Added, t.Removed, t.AddedWord, t.RemovedWord = "32", "91", "32;7", "91;7"
		t.Tag, t.Attribute, t.Value, t.Code = "36", "2", "33", "35"
		if !dark { // yellow and cyan are faint on white
			t.Accent, t.Key, t.Link, t.Warn, t.Tag, t.Value = "34", "1;34", "4;34", "35", "34", "35"
			t.Bad, t.Removed, t.RemovedWord = "31", "31", "31;7"
		}
	case dark:
		t.Muted, t.Faint, t.Accent, t.Key, t.Link = "38;5;246", "38;5;240", "38;5;75", "1;38;5;75", "4;38;5;75"
		t.Good, t.Warn, t.Bad = "38;5;114", "38;5;179", "38;5;203"
		t.Selected, t.Match, t.Selection = "48;5;237", "38;5;16;48;5;179", "48;5;24"
		t.Added, t.Removed = "48;2;20;52;32", "48;2;66;26;30"
		t.AddedWord, t.RemovedWord = "1;38;5;231;48;5;28", "1;38;5;231;48;5;88"
		t.Tag, t.Attribute, t.Value, t.Code = "38;5;74", "38;5;146", "38;5;180", "38;5;176"
		if depth == Colours256 { // which has no red or green dark enough for whole lines
			t.Added, t.Removed = "38;5;114;48;5;235", "38;5;174;48;5;235"
		}
	default:
		t.Muted, t.Faint, t.Accent, t.Key, t.Link = "38;5;242", "38;5;248", "38;5;26", "1;38;5;26", "4;38;5;26"
		t.Good, t.Warn, t.Bad = "38;5;28", "38;5;130", "38;5;160"
		t.Selected, t.Match, t.Selection = "48;5;254", "38;5;16;48;5;222", "48;5;153"
		t.Added, t.Removed = "48;5;194", "48;5;224"
		t.AddedWord, t.RemovedWord = "1;38;5;16;48;5;120", "1;38;5;16;48;5;217"
		t.Tag, t.Attribute, t.Value, t.Code = "38;5;25", "38;5;60", "38;5;94", "38;5;90"
	}
	t.Current = t.Current.With(t.Accent)
	return t
}

// Hint writes a key and what it does, as the footer does.
func (t *Theme) Hint(key, does string) string { return t.Key.Render(key) + " " + t.Muted.Render(does) }

// Row draws one row of a list, width cells wide. The first cell marks the
// current row, so that it shows without colour too.
func (t *Theme) Row(text string, width int, current, focused bool) string {
	switch {
	case !current:
		return Fit(" "+text, width)
	case !focused:
		return Fit(t.Faint.Render("▌")+text, width)
	}
	return t.Selected.Render(Fit(t.Accent.Render("▌")+text, width))
}

// Bar draws how much of total is done.
func (t *Theme) Bar(done, total, width int) string {
	width = max(width, 0)
	full := 0
	if total > 0 {
		full = width * min(max(done, 0), total) / total
	}
	return t.Good.Render(strings.Repeat("█", full)) + t.Faint.Render(strings.Repeat("░", width-full))
}

// Rule draws a heading in a line across width cells.
func (t *Theme) Rule(heading string, width int) string {
	if heading != "" {
		heading = t.Faint.Render("── ") + heading + " "
	}
	return Clip(heading+t.Faint.Render(strings.Repeat("─", max(width-Width(heading), 0))), width)
}

// Empty draws what a pane shows when it has nothing: a title and what to do next.
func (t *Theme) Empty(width int, title string, paragraphs ...string) []string {
	lines := append([]string{""}, Indent("  ", t.Bold, Wrap(title, width-4))...)
	for _, p := range paragraphs {
		lines = append(append(lines, ""), Indent("  ", t.Muted, Wrap(p, min(width-4, 72)))...)
	}
	return lines
}
