package scenarios

import (
	"context"
	"errors"
	"strings"

	tea "charm.land/bubbletea/v2"

	"canvass/session/api"
	"canvass/session/workbench"
	"canvass/tui/dialog"
	"canvass/tui/pane"
)

// task is the one piece of background work that a tab may have.
type task struct{ cancel context.CancelFunc }

// finished says that a task has ended. Then runs on the event loop.
type finished struct {
	task *task
	then func() pane.Intent
}

func (t *task) running() bool { return t.cancel != nil }

// start runs work in the background, and then done if it neither failed nor was stopped.
func (t *task) start(wb *workbench.Workbench, work func(context.Context) error, done func() pane.Intent) pane.Intent {
	stopped, cancel := context.WithCancel(context.Background())
	t.cancel = cancel
	ended := make(chan error, 1)
	// The workbench owns it, so that quitting waits until its browsers are released.
	wb.Go(func(ctx context.Context) {
		defer context.AfterFunc(ctx, cancel)()
		ended <- work(stopped)
	})
	return pane.Receive(ended, func(err error) tea.Msg {
		return finished{t, func() pane.Intent {
			switch {
			case errors.Is(err, context.Canceled):
				return pane.Notice{Text: "Stopped. What had finished is kept."}
			case err != nil:
				return pane.Fail(err)
			}
			return done()
		}}
	})
}

func (t *task) end() {
	t.cancel()
	t.cancel = nil
}

func (t *task) stopAction() pane.Action {
	return pane.Action{Keys: pane.Keys("esc"), Hint: "stop", Help: "Stop, and keep what has finished", Off: !t.running(), Stops: true, Run: pane.Do(func() { t.cancel() })}
}

// later does work that touches the disk off the event loop.
func later(work func() pane.Intent) pane.Intent {
	return pane.Async(func(context.Context) tea.Msg { return work() })
}

// walker is the user's choice of what to take, and how.
type walker struct{ api.Walk }

func (w *walker) String() string {
	name, _ := w.Settled()
	if _, host, found := strings.Cut(w.URL, "://"); found {
		host, _, _ = strings.Cut(host, "/")
		return string(name) + " at " + host
	}
	return string(name)
}

func (w *walker) action() pane.Action {
	return pane.Action{Keys: pane.Keys("w"), Hint: "walker", Help: "Choose the walker: engine, browser or agent", Run: func() pane.Intent {
		use := func(walk api.Walk) func() pane.Intent {
			return func() pane.Intent {
				w.Walk = walk
				return pane.Notice{Text: "Tests now run on the " + w.String() + "."}
			}
		}
		at := func(walk api.Walk) func() pane.Intent {
			return func() pane.Intent {
				return pane.Open{Dialog: dialog.Prompt("Test link", "https://", w.URL, func(url string) pane.Intent {
					if walk.URL = strings.TrimSpace(url); walk.URL == "" {
						return nil
					}
					if !walk.Live {
						return use(walk)()
					}
					return pane.Open{Dialog: dialog.Confirm("Test a live survey", "Each scenario will be recorded there as a real response.", "allow", use(walk))}
				})}
			}
		}
		return pane.Open{Dialog: dialog.Pick("Walker", []dialog.Item{
			{Label: "Engine", Detail: "the buffer, in this process", Pick: use(api.Walk{})},
			{Label: "Browser", Detail: "the buffer, in Chromium", Pick: use(api.Walk{Walker: api.BrowserWalker})},
			{Label: "Browser at a test link…", Pick: at(api.Walk{})},
			{Label: "Browser at a live link…", Detail: "adds real responses", Pick: at(api.Walk{Live: true})},
			{Label: "Agent", Detail: "the buffer; pages go to the model", Pick: use(api.Walk{Walker: api.AgentWalker})},
			{Label: "Agent at a test link…", Detail: "pages go to the model", Pick: at(api.Walk{Walker: api.AgentWalker})},
		})}
	}}
}
