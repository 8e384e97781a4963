package tui

import (
	"context"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"canvass/tui/kit"
	"canvass/tui/pane"
)

// side is one of the two panes.
type side int

const (
	left side = iota
	right
)

func sideOf(t pane.Tab) side {
	if t < pane.Preview {
		return left
	}
	return right
}

// frame is the root model.
type frame struct {
	ctx      context.Context
	terminal Terminal
	options  <-chan Options
	theme    *kit.Theme
	bench    *bench // nil without a survey
	subject  string // what the title bar names when there is no survey
	progress <-chan string
	busy     string // the latest from progress
	started  func()

	tabs     [pane.Regressions + 1]pane.Pane // nil where there is none
	sections []func() []pane.Action          // of the global action table
	dialogs  []pane.Dialog                   // the last is on top
	notices  notices
	copied   string

	width, height int
	front         [2]pane.Tab // by side; 0 for a side without tabs
	focus         side
	zoomed        bool
	layouts       [pane.Regressions + 1]pane.Layout // as each pane was last told

	commands []tea.Cmd // asked for during this update
}

func newFrame(ctx context.Context, t Terminal, depth kit.Depth) *frame {
	f := &frame{ctx: ctx, terminal: t}
	f.setTheme(t.Theme != "light", depth)
	return f
}

func (f *frame) setTheme(dark bool, depth kit.Depth) {
	theme := kit.NewTheme(dark, depth)
	f.theme = &theme
}

// open makes a tab the first one in view, and gives the other side one too.
func (f *frame) open(first pane.Tab) {
	for _, t := range slices.Concat(f.tabsOn(left), f.tabsOn(right)) {
		if s := sideOf(t); f.front[s] == 0 || t == pane.Audit || t == pane.Code {
			f.front[s] = t
		}
	}
	if f.tabs[first] != nil {
		f.front[sideOf(first)], f.focus = first, sideOf(first)
	} else if f.front[left] == 0 {
		f.focus = right
	}
}

// tabsOn lists the tabs that a side has.
func (f *frame) tabsOn(s side) []pane.Tab {
	var tabs []pane.Tab
	for t, p := range f.tabs {
		if p != nil && sideOf(pane.Tab(t)) == s {
			tabs = append(tabs, pane.Tab(t))
		}
	}
	return tabs
}

// focused returns what takes the keys: the top dialog, or else the focused pane.
func (f *frame) focused() pane.Pane {
	if n := len(f.dialogs); n > 0 {
		return f.dialogs[n-1]
	}
	return f.tabs[f.front[f.focus]]
}

// Init waits to be told what to show and lays it out. All other work is left
// for after the first frame.
func (f *frame) Init() tea.Cmd {
	select {
	case o := <-f.options:
		f.furnish(o)
	case <-f.ctx.Done():
		return nil
	}
	f.arrange()
	f.commands = append(f.commands, tea.Tick(time.Second/framesPerSecond, func(time.Time) tea.Msg { return pane.Started{} }))
	if t := f.terminal.Theme; t != "dark" && t != "light" {
		f.commands = append(f.commands, tea.RequestBackgroundColor)
	}
	return f.flush()
}

// Update routes one message.
func (f *frame) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if f.focused() == nil {
		return f, nil // closed before there was anything to show
	}
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		if f.height > 0 && f.height != msg.Height {
			// A scroll that was on its way during the resize leaves the terminal's
			// margins at the old height, which would garble every later frame.
			f.act(pane.Command(tea.Sequence(tea.Raw(resetMargins), tea.ClearScreen)))
		}
		f.width, f.height = msg.Width, msg.Height
	case tea.BackgroundColorMsg:
		f.setTheme(msg.IsDark(), f.theme.Depth)
	case tea.KeyPressMsg:
		f.notices.dismiss()
		f.act(f.press(msg))
	case tea.PasteMsg:
		f.act(f.focused().Update(msg))
	case tea.MouseMsg:
		f.act(f.mouse(msg))
	case pane.Intent:
		f.act(msg)
	case pane.Started:
		f.start()
	case progressed:
		f.busy = string(msg)
		f.awaitProgress()
	case benchChanged:
		f.act(f.bench.news())
		f.broadcast(pane.Changed{})
	default:
		f.broadcast(msg)
	}
	f.arrange()
	return f, f.flush()
}

func (f *frame) start() {
	if f.started != nil {
		f.started()
	}
	f.broadcast(pane.Started{})
	f.awaitProgress()
	if f.bench != nil {
		f.act(f.bench.news())
	}
}

type progressed string

func (f *frame) awaitProgress() {
	f.act(pane.Receive(f.progress, func(text string) tea.Msg { return progressed(text) }))
}

func (f *frame) broadcast(msg tea.Msg) {
	for _, p := range f.tabs {
		if p != nil {
			f.act(p.Update(msg))
		}
	}
	for _, d := range slices.Clone(f.dialogs) {
		f.act(d.Update(msg))
	}
}

func (f *frame) flush() tea.Cmd {
	cmd := tea.Batch(f.commands...)
	f.commands = nil
	return cmd
}

// act does what a pane asked.
func (f *frame) act(intent pane.Intent) {
	switch intent := intent.(type) {
	case pane.Batch:
		for _, each := range intent {
			f.act(each)
		}
	case pane.Async:
		f.commands = append(f.commands, func() tea.Msg { return intent(f.ctx) })
	case pane.Command:
		f.commands = append(f.commands, tea.Cmd(intent))
	case pane.Notice:
		f.notices.add(intent)
	case pane.Open:
		f.dialogs = append(f.dialogs, intent.Dialog)
		f.arrange()
	case pane.Close:
		f.close(intent.Dialog)
	case pane.Show:
		f.deliver(intent.Tab, nil)
	case pane.Copy:
		f.act(f.copy(intent))
	case pane.ShowLine:
		f.showLine(intent)
	case pane.AskAgent:
		f.deliver(pane.Chat, intent)
	case pane.Replay, pane.WalkTo:
		f.deliver(pane.Preview, intent)
	case pane.Save:
		f.act(f.bench.askSave())
	}
}

func (f *frame) close(d pane.Dialog) {
	if d == nil && len(f.dialogs) > 0 {
		d = f.dialogs[len(f.dialogs)-1]
	}
	f.dialogs = slices.DeleteFunc(f.dialogs, func(open pane.Dialog) bool { return open == d })
}

// deliver shows a tab, and hands it a request if there is one.
func (f *frame) deliver(t pane.Tab, request pane.Intent) {
	if f.tabs[t] == nil {
		f.notices.add(pane.Notice{Text: t.String() + " needs a survey: open one with `canvass SURVEY`.", Level: pane.Warning})
		return
	}
	f.front[sideOf(t)], f.focus = t, sideOf(t)
	f.arrange()
	if request != nil {
		f.act(f.tabs[t].Update(request))
	}
}

func (f *frame) showLine(at pane.ShowLine) {
	if !at.Peek {
		f.deliver(pane.Code, at)
	} else if code := f.tabs[pane.Code]; code != nil {
		f.act(code.Update(at))
	}
}

// resetMargins makes the whole screen the scrolling region.
const resetMargins = "\x1b[r"
