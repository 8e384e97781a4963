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

// Options says what to show, and on which terminal.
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

	Terminal
}

// Terminal is the user's terminal, and how they like it used.
type Terminal struct {
	In, Out *os.File
	Environ []string
	Editor  string // the command that edits a file
	Theme   string // "dark" or "light"; anything else asks the terminal
	ASCII   bool
	NoMouse bool
}

// Run shows the workbench until the user quits or ctx ends, and restores the terminal.
func Run(ctx context.Context, o Options) error {
	t := o.Terminal
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	profile := colourProfile(t.Environ)
	f := newFrame(ctx, t, depthOf(profile))
	// With the size known, the first frame need not wait to be told it.
	f.width, f.height, _ = term.GetSize(t.Out.Fd())
	f.furnish(o)
	_, err := tea.NewProgram(f,
		tea.WithContext(ctx), tea.WithoutSignalHandler(), tea.WithFPS(framesPerSecond),
		tea.WithInput(t.In), tea.WithOutput(t.Out), tea.WithEnvironment(t.Environ), tea.WithColorProfile(profile),
	).Run()
	if ctx.Err() != nil && !errors.Is(err, tea.ErrProgramPanic) {
		return nil // a signal is one more way to quit
	}
	return err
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
