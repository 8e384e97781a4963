package tui

import (
	"image"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"canvass/tui/kit"
	"canvass/tui/pane"
)

// View draws the whole screen.
func (f *frame) View() tea.View {
	if f.focused() == nil {
		return tea.View{}
	}
	screen := f.screen()
	rows := make([]string, screen.Dy())
	rows[0] = kit.Guard(f.titleBar(screen.Dx()))
	for _, s := range f.visibleSides() {
		for y, row := range f.drawPane(s) {
			rows[1+y] += row
		}
	}
	content := f.box(f.focus).Inset(1)
	if n := len(f.dialogs); n > 0 {
		content = f.dialogArea(f.dialogs[n-1])
		f.overlay(rows[1:len(rows)-1], f.drawDialog(f.dialogs[n-1], content), content.Min.Sub(image.Pt(2, 2)))
	} else {
		rows[len(rows)-1] = kit.Guard(f.footer(screen.Dx()))
	}
	notice := f.notices.view(f.theme, screen.Dx(), screen.Dy()/3)
	x, y, shown := f.focused().Cursor()
	cursor, top := image.Pt(x, y).Add(content.Min), len(rows)-len(notice)
	if len(f.dialogs) == 0 {
		top-- // the footer stays
	}
	if shown && cursor.Y >= top && f.focused().Typing() {
		top = 1 // it would cover what is being typed
	}
	copy(rows[top:], notice)

	v := tea.NewView(strings.Join(rows, "\n"))
	if f.terminal.ASCII {
		v.Content = strings.Map(plainSign, v.Content)
	}
	v.AltScreen = true
	if !f.terminal.NoMouse {
		v.MouseMode = tea.MouseModeCellMotion
	}
	if shown && cursor.In(content) {
		v.Cursor = tea.NewCursor(cursor.X, cursor.Y)
		if v.Cursor.Blink = false; f.focused().Typing() {
			v.Cursor.Shape = tea.CursorBar
		}
	}
	return v
}

func (f *frame) drawPane(s side) []string {
	border := f.theme.Faint
	if s == f.focus && !f.single() {
		border = f.theme.Accent
	}
	heading := ""
	for _, label := range f.tabLabels(s) {
		heading += label.text
	}
	return boxed(border, heading, f.tabs[f.front[s]].View(), f.box(s).Inset(1).Size())
}

// boxed draws rows in a border. Nothing but text and styles gets past it.
func boxed(border kit.Style, heading string, rows []string, inside image.Point) []string {
	heading, edge := kit.Clip(kit.Guard(heading), inside.X), border.Render("│")
	out := append(make([]string, 0, inside.Y+2), border.Render("╭")+heading+border.Render(strings.Repeat("─", inside.X-kit.Width(heading))+"╮"))
	for y := range inside.Y {
		row := ""
		if y < len(rows) {
			row = kit.Guard(rows[y])
		}
		out = append(out, edge+kit.Fit(row, inside.X)+edge)
	}
	return append(out, border.Render("╰"+strings.Repeat("─", inside.X)+"╯"))
}

type tabLabel struct {
	tab  pane.Tab
	text string
}

// tabLabels draws a side's tabs, or all of them when it is alone on the screen.
// Where they do not fit, the names of those not in view are shortened.
func (f *frame) tabLabels(s side) []tabLabel {
	tabs := f.tabsOn(s)
	if f.single() {
		tabs = slices.Concat(f.tabsOn(left), f.tabsOn(right))
	}
	var labels []tabLabel
	for _, letters := range [...]int{len("Regressions"), 7, 4, 0} {
		labels = labels[:0]
		width := 0
		for _, tab := range tabs {
			labels = append(labels, tabLabel{tab, f.tabLabel(tab, s, letters)})
			width += kit.Width(labels[len(labels)-1].text)
		}
		if width <= f.box(s).Dx()-2 {
			break
		}
	}
	return labels
}

func (f *frame) tabLabel(tab pane.Tab, s side, letters int) string {
	t, digit, name := f.theme, strconv.Itoa(int(tab)), tab.String()
	badge := f.tabs[tab].Badge()
	if badge != "" {
		badge = " " + badge
	}
	switch {
	case tab != f.front[s]:
		return " " + t.Muted.Render(strings.TrimSpace(digit+" "+name[:min(letters, len(name))])) + t.Warn.Render(badge) + " "
	case s == f.focus:
		return t.Current.Render(" " + digit + " " + name + ansi.Strip(badge) + " ")
	}
	return " " + t.Bold.Render(digit+" "+name) + t.Warn.Render(badge) + " "
}

func (f *frame) drawDialog(d pane.Dialog, area image.Rectangle) []string {
	rows := make([]string, area.Dy()+2)
	for y, row := range d.View() {
		if y < area.Dy() {
			rows[y] = " " + kit.Clip(row, area.Dx())
		}
	}
	actions := d.Actions()
	var closes []string
	if !slices.ContainsFunc(actions, func(a pane.Action) bool { return !a.Off && a.Hint != "" && slices.Contains(a.Keys, "esc") }) {
		closes = []string{f.theme.Hint("esc", "close")}
	}
	rows[area.Dy()+1] = fitHints(f.hints(actions, d.Typing()), closes, area.Dx()+2)
	return boxed(f.theme.Accent, f.theme.Bold.Render(" "+kit.Line(d.Title())+" "), rows, area.Size().Add(image.Pt(2, 2)))
}

// overlay fades rows, and lays a box over them.
func (f *frame) overlay(rows, box []string, at image.Point) {
	for y, row := range rows {
		row = ansi.Strip(row)
		if y < at.Y || y >= at.Y+len(box) {
			rows[y] = f.theme.Faint.Render(row)
			continue
		}
		over := box[y-at.Y]
		// A blank cell on each side sets the box off, and makes room if a wide character is cut.
		before, after := kit.Fit(ansi.Truncate(row, max(at.X-1, 0), ""), at.X), ansi.TruncateLeft(row, at.X+kit.Width(over)+1, "")
		after = strings.Repeat(" ", max(f.screen().Dx()-at.X-kit.Width(over)-kit.Width(after), 0)) + after
		rows[y] = f.theme.Faint.Render(before) + over + f.theme.Faint.Render(after)
	}
}

// footer hints at the focused pane's keys, and at the global ones that it leaves free.
func (f *frame) footer(width int) string {
	p := f.focused()
	own := p.Actions()
	global := slices.DeleteFunc(f.globalActions(), func(a pane.Action) bool {
		_, taken := find(own, firstKey(a), p.Typing())
		return taken
	})
	return fitHints(f.hints(own, p.Typing()), f.hints(global, p.Typing()), width)
}

func (f *frame) hints(actions []pane.Action, typing bool) []string {
	var hints []string
	for _, a := range actions {
		if i := slices.IndexFunc(a.Keys, func(key string) bool { return !typing || !isText(key) }); i >= 0 && a.Hint != "" && a.Available() {
			hints = append(hints, f.theme.Hint(a.Keys[i], a.Hint))
		}
	}
	return hints
}

// fitHints drops the last of the local hints, then the first of the lasting
// ones, until they fit.
func fitHints(local, lasting []string, width int) string {
	const leastLocal = 4
	for {
		row := " " + strings.Join(slices.Concat(local, lasting), "  ")
		switch {
		case kit.Width(row) < width || len(local)+len(lasting) <= 1:
			return kit.Clip(row, width)
		case len(local) > leastLocal || len(lasting) <= 1:
			local = local[:len(local)-1]
		default:
			lasting = lasting[1:]
		}
	}
}

// plainSign gives each border and sign an ASCII stand-in of the same width.
func plainSign(r rune) rune {
	if r < 0xb7 {
		return r
	}
	for _, group := range [...]string{"+╭╮╰╯├└┬┴┼", "-─−–—·", "|│▌┃▏", "#█■", ".░…", "*●•◆", "o○◌◇", ">▸›→", "v▾↓✓", "^↑", "<←‹", "x✗×"} {
		if strings.ContainsRune(group[1:], r) {
			return rune(group[0])
		}
	}
	return r
}
