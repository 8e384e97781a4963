package pane

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"canvass/survey"
	"canvass/tui/kit"
)

// Intent is what a pane asks of the frame; nil asks nothing. The frame acts on
// it before the next key, so keys typed ahead land where the user meant them.
type Intent interface{ intent() }

// Batch is several intents, acted on in order. It may hold nil.
type Batch []Intent

// Async is work off the event loop, such as disk, network or waiting on a
// channel. Its context ends with the program. A result that is an Intent is
// acted on; any other but nil goes to every pane, so give it a private type.
type Async func(ctx context.Context) tea.Msg

// Receive waits for one value from a channel, and makes it a message.
func Receive[T any](from <-chan T, message func(T) tea.Msg) Async {
	return func(ctx context.Context) tea.Msg {
		select {
		case value, open := <-from:
			if open {
				return message(value)
			}
		case <-ctx.Done():
		}
		return nil
	}
}

// Command runs one of Bubble Tea's own commands.
type Command tea.Cmd

// Level is how a notice is shown.
type Level int

// The levels.
const (
	Info Level = iota
	Success
	Warning
	Failure
)

// Style returns the level's colour.
func (l Level) Style(t *kit.Theme) kit.Style {
	return [...]kit.Style{Info: t.Accent, Success: t.Good, Warning: t.Warn, Failure: t.Bad}[l]
}

// Notice shows a message above the footer until the next key. The frame cleans it.
type Notice struct {
	Text  string
	Level Level
}

// Fail returns the notice for an error, or nil for none.
func Fail(err error) Intent {
	if err == nil {
		return nil
	}
	return Notice{Text: err.Error(), Level: Failure}
}

// Open shows a dialog.
type Open struct{ Dialog Dialog }

// Close closes a dialog if it is still open, or with nil the top one.
type Close struct{ Dialog Dialog }

// Show brings a tab into view and gives it the focus.
type Show struct{ Tab Tab }

// Copy sends text to the terminal's clipboard. What names it in the notice.
type Copy struct{ Text, What string }

// ShowLine shows a place in the buffer in Code.
type ShowLine struct {
	Line, EndLine int // 1-based and inclusive; EndLine may be 0
	Column        int // 0-based byte within Line
	// Peek only scrolls Code there, and leaves the tabs and the focus alone.
	Peek bool
}

// AskAgent shows Chat and hands it a message to send once no turn is running.
type AskAgent struct{ Message string }

// Replay shows Preview and takes a respondent through the buffer's program.
type Replay struct {
	Title   string                   // what the respondent shows
	Answers map[string]survey.Answer // by program label
	StopAt  string                   // the label to stop at, or just past; "" goes as far as the answers do
}

// WalkTo shows Preview and finds a respondent who reaches a question.
type WalkTo struct {
	Label string
	Line  int // 1-based in the buffer; names the question when Label is empty
}

// Save opens the Save dialog.
type Save struct{}

func (Batch) intent()    {}
func (Async) intent()    {}
func (Command) intent()  {}
func (Notice) intent()   {}
func (Open) intent()     {}
func (Close) intent()    {}
func (Show) intent()     {}
func (Copy) intent()     {}
func (ShowLine) intent() {}
func (AskAgent) intent() {}
func (Replay) intent()   {}
func (WalkTo) intent()   {}
func (Save) intent()     {}
