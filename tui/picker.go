package tui

import (
	"context"
	"errors"
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"canvass/session/api"
	"canvass/tui/kit"
)

// ErrNonePicked says that the user left the picker without choosing.
var ErrNonePicked = errors.New("no survey was picked")

// pickerTop is the rows above the list: title, filter and rule.
const pickerTop = 3

// picker is the screen that comes before the workbench when only a server is named.
type picker struct {
	terminal      Terminal
	theme         kit.Theme
	width, height int

	host       string
	all, shown []api.Survey
	filter     *kit.Input
	list       kit.List
	picked     bool
}

// PickSurvey lets the user choose among a server's surveys.
func PickSurvey(ctx context.Context, t Terminal, host string, surveys []api.Survey) (api.Survey, error) {
	profile := colourProfile(t.Environ)
	p := &picker{terminal: t, theme: kit.NewTheme(t.Theme != "light", depthOf(profile)), host: host, all: surveys, filter: kit.NewInput("Type to filter", "")}
	p.refilter()
	_, err := tea.NewProgram(p,
		tea.WithContext(ctx), tea.WithoutSignalHandler(),
		tea.WithInput(t.In), tea.WithOutput(t.Out), tea.WithEnvironment(t.Environ), tea.WithColorProfile(profile),
	).Run()
	switch {
	case err != nil && ctx.Err() == nil:
		return api.Survey{}, err
	case !p.picked:
		return api.Survey{}, ErrNonePicked
	}
	return p.shown[p.list.Index()], nil
}

func (p *picker) refilter() {
	p.shown = nil
	for _, s := range p.all {
		if strings.Contains(strings.ToLower(s.Name), strings.ToLower(strings.TrimSpace(p.filter.Value()))) {
			p.shown = append(p.shown, s)
		}
	}
	p.list.SetLen(len(p.shown))
	p.list.Select(0)
}

func (p *picker) Init() tea.Cmd {
	if p.terminal.Theme != "" {
		return nil
	}
	return tea.RequestBackgroundColor
}

func (p *picker) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		p.width, p.height = msg.Width, msg.Height
	case tea.BackgroundColorMsg:
		p.theme = kit.NewTheme(msg.IsDark(), p.theme.Depth)
	case tea.KeyPressMsg:
		return p, p.press(msg)
	case tea.PasteMsg:
		p.edit(msg)
	}
	return p, nil
}

func (p *picker) press(key tea.KeyPressMsg) tea.Cmd {
	if p.picked {
		return nil // keys that were typed ahead must not change the choice
	}
	switch key.String() {
	case "enter":
		if p.picked = len(p.shown) > 0; p.picked {
			return tea.Quit
		}
	case "esc", "ctrl+c":
		return tea.Quit
	case "down", "ctrl+n":
		p.list.Move(1)
	case "up", "ctrl+p":
		p.list.Move(-1)
	case "pgdown":
		p.list.Page(1)
	case "pgup":
		p.list.Page(-1)
	default:
		p.edit(key)
	}
	return nil
}

func (p *picker) edit(msg tea.Msg) {
	if !p.picked && p.filter.Update(msg) {
		p.refilter()
	}
}

func (p *picker) View() tea.View {
	t, height := &p.theme, max(p.height-pickerTop-1, 1)
	filter, cursor := p.filter.View(t, max(p.width-2, 1))
	rows := []string{
		kit.Spread(" "+t.Accent.With(t.Bold).Render("canvass")+"  Choose a survey", t.Muted.Render(kit.Line(p.host))+" ", p.width),
		" " + filter,
		t.Rule(kit.Count(len(p.shown), "survey"), p.width),
	}
	rows = append(rows, p.list.View(height, func(i int, current bool) []string {
		s := p.shown[i]
		about := fmt.Sprintf("%s · rev %d · %s ", s.Platform, s.ContentRevision, kit.Time(s.UpdatedAt))
		return []string{t.Row(kit.Spread(kit.Line(s.Name), t.Muted.Render(kit.Line(about)), p.width-2), p.width, current, true)}
	})...)
	rows = append(rows, make([]string, max(pickerTop+height-len(rows), 0))...)
	rows = append(rows, " "+t.Hint("enter", "open")+"  "+t.Hint("↑↓", "move")+"  "+t.Hint("esc", "quit"))
	for i, row := range rows {
		if rows[i] = kit.Guard(row); p.terminal.ASCII {
			rows[i] = strings.Map(plainSign, rows[i])
		}
	}
	view := tea.NewView(strings.Join(rows, "\n"))
	view.AltScreen, view.Cursor = true, tea.NewCursor(1+cursor, 1)
	return view
}
