// Package tui is the workbench's screen: the one Bubble Tea model, which frames
// the panes, routes keys to them and acts on their intents. Each tab is a
// sub-package, joined to the frame by one small file here and a line in tabs.go.
package tui

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"sync"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/term"

	"canvass/session"
	"canvass/session/workbench"
	"canvass/survey"
	"canvass/survey/questionnaire"
	"canvass/tui/kit"
)

// framesPerSecond is the renderer's most; it draws nothing while idle.
const framesPerSecond = 120

// Options says what to show.
type Options struct {
	// Workbench is nil when only a session file is open.
	Workbench *workbench.Workbench
	// Review, if set, is the queue to show in place of the audit's.
	Review *session.Review
	// OnAudit opens on Audit rather than Code.
	OnAudit bool
	// Started, if set, is called after the first frame, to begin background work.
	Started func()
	// Progress delivers a few words on slow background work, and "" when it ends.
	Progress <-chan string
	// Folder is where a file picker starts.
	Folder string
	// Reading is how documents are read.
	Reading questionnaire.Options
	// Browse takes the survey at a URL in a browser, until release is called.
	Browse func(ctx context.Context, url string) (i survey.Interview, release func(), err error)
	// OpenURL shows a link in the user's own browser.
	OpenURL func(url string) error
	// Editor is the command that edits a file.
	Editor string
}

// Terminal is the user's terminal, and how they like it used.
type Terminal struct {
	In, Out *os.File
	Environ []string
	Theme   string // "dark" or "light"; anything else asks the terminal
	ASCII   bool
	NoMouse bool
}

// Screen is the terminal, taken over for the workbench.
type Screen struct {
	options chan Options
	cancel  context.CancelFunc
	ended   func() error
}

// Start takes over the terminal, and draws nothing until Show. The renderer
// lets a frame's time pass before its first, in which a survey can be read.
// Close the screen when done.
func Start(ctx context.Context, t Terminal) *Screen {
	ctx, cancel := context.WithCancel(ctx)
	profile := colourProfile(t.Environ)
	f := newFrame(ctx, t, depthOf(profile))
	// With the size known, the first frame need not wait to be told it.
	f.width, f.height, _ = term.GetSize(t.Out.Fd())
	s, result := &Screen{options: make(chan Options, 1), cancel: cancel}, make(chan error, 1)
	f.options, s.ended = s.options, sync.OnceValue(func() error { return <-result })
	go func() {
		defer cancel()
		_, err := tea.NewProgram(f,
			tea.WithContext(ctx), tea.WithoutSignalHandler(), tea.WithFPS(framesPerSecond), tea.WithFilter(withoutKnownSize(f.width, f.height)),
			tea.WithInput(t.In), tea.WithOutput(t.Out), tea.WithEnvironment(t.Environ), tea.WithColorProfile(profile),
		).Run()
		if ctx.Err() != nil && !errors.Is(err, tea.ErrProgramPanic) {
			err = nil // a signal is one more way to quit
		}
		result <- err
	}()
	return s
}

// Show shows the workbench until the user quits or the context ends, and
// restores the terminal.
func (s *Screen) Show(o Options) error {
	s.options <- o
	return s.ended()
}

// Close restores the terminal, if Show has not.
func (s *Screen) Close() {
	s.cancel()
	_ = s.ended() // Show reports it
}

// withoutKnownSize drops the first report of the size if it is no news, since
// the renderer would answer it by clearing the screen and sending it all again.
func withoutKnownSize(width, height int) func(tea.Model, tea.Msg) tea.Msg {
	first := true
	return func(_ tea.Model, msg tea.Msg) tea.Msg {
		size, ok := msg.(tea.WindowSizeMsg)
		known := ok && first && size.Width == width && size.Height == height
		if first = first && !ok; known {
			return nil
		}
		return msg
	}
}

// colourProfile reads the environment alone: asking tmux would cost a process.
func colourProfile(environ []string) colorprofile.Profile {
	if slices.ContainsFunc(environ, func(v string) bool { return strings.HasPrefix(v, "NO_COLOR=") && v != "NO_COLOR=" }) {
		return colorprofile.ASCII
	}
	return max(colorprofile.Env(environ), colorprofile.ASCII)
}

func depthOf(p colorprofile.Profile) kit.Depth {
	switch p {
	case colorprofile.TrueColor:
		return kit.TrueColour
	case colorprofile.ANSI256:
		return kit.Colours256
	case colorprofile.ANSI:
		return kit.Colours16
	default:
		return kit.NoColour
	}
}
