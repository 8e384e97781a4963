package tui

import (
	"image"
	"slices"

	tea "charm.land/bubbletea/v2"

	"canvass/tui/kit"
	"canvass/tui/pane"
)

const (
	// twoPaneWidth is the narrowest screen that shows both panes.
	twoPaneWidth = 100
	// A smaller screen is drawn as if it had this size, and cut.
	leastWidth, leastHeight = 30, 10
)

func (f *frame) screen() image.Rectangle {
	return image.Rect(0, 0, max(f.width, leastWidth), max(f.height, leastHeight))
}

// single reports whether one pane has the whole width.
func (f *frame) single() bool {
	return f.zoomed || f.width < twoPaneWidth || f.front[left] == 0 || f.front[right] == 0
}

func (f *frame) visibleSides() []side {
	if f.single() {
		return []side{f.focus}
	}
	return []side{left, right}
}

// box returns the cells of a side's pane with its border, between the title
// bar and the footer.
func (f *frame) box(s side) image.Rectangle {
	r := f.screen()
	r.Min.Y, r.Max.Y = 1, r.Max.Y-1
	if divide := min(max(r.Dx()*2/5, 44), 80); !f.single() && s == left {
		r.Max.X = divide
	} else if !f.single() {
		r.Min.X = divide
	}
	return r
}

// dialogArea returns the cells of a dialog's content. Around it go a border, a
// margin on each side, and two rows for hints.
func (f *frame) dialogArea(d pane.Dialog) image.Rectangle {
	screen := f.screen()
	mostWidth, mostHeight := min(screen.Dx()-4, 170), screen.Dy()-6
	width, height := d.Size(mostWidth, mostHeight)
	width, height = min(max(width, kit.Width(d.Title())+4), mostWidth), min(height, mostHeight)
	if mostWidth-width < 8 { // a sliver of the panes on each side would only be noise
		width = mostWidth
	}
	corner := image.Pt((screen.Dx()-width)/2, 2+(mostHeight-height)/3)
	return image.Rectangle{Min: corner, Max: corner.Add(image.Pt(width, height))}
}

// arrange tells each pane whose layout has changed.
func (f *frame) arrange() {
	var shown []pane.Pane
	for i, p := range f.tabs {
		if p == nil {
			continue
		}
		t := pane.Tab(i)
		s, inside := sideOf(t), f.box(sideOf(t)).Inset(1)
		l := pane.Layout{Width: inside.Dx(), Height: inside.Dy(), Theme: f.theme}
		l.Visible = f.front[s] == t && slices.Contains(f.visibleSides(), s)
		l.Focused = l.Visible && f.focus == s
		if was := f.layouts[t]; l != was {
			f.layouts[t] = l
			if p.SetLayout(l); l.Visible && !was.Visible {
				shown = append(shown, p)
			}
		}
	}
	for _, d := range f.dialogs {
		f.arrangeDialog(d)
	}
	for _, p := range shown {
		f.act(p.Update(pane.Shown{}))
	}
}

// arrangeDialog gives a dialog the theme before it is asked for its size, as it
// may need to draw to know it.
func (f *frame) arrangeDialog(d pane.Dialog) {
	l := d.CurrentLayout()
	if l.Theme != f.theme {
		l.Theme = f.theme
		d.SetLayout(l)
	}
	area := f.dialogArea(d)
	if want := (pane.Layout{Width: area.Dx(), Height: area.Dy(), Theme: f.theme, Visible: true, Focused: true}); want != l {
		d.SetLayout(want)
	}
}

// mouse sends an event to what is under the pointer, or a drag to where it began.
func (f *frame) mouse(msg tea.MouseMsg) pane.Intent {
	m := msg.Mouse()
	at := image.Pt(m.X, m.Y)
	_, click := msg.(tea.MouseClickMsg)
	if click && m.Button != tea.MouseLeft {
		return nil
	}
	if n := len(f.dialogs); n > 0 {
		if area := f.dialogArea(f.dialogs[n-1]); !click || at.In(area) {
			return f.dialogs[n-1].Update(relative(msg, area.Min))
		}
		return nil
	}
	_, drag := msg.(tea.MouseMotionMsg)
	for _, s := range f.visibleSides() {
		box := f.box(s)
		switch {
		case drag && s != f.focus, !drag && !at.In(box):
		case click && at.Y == box.Min.Y:
			return f.clickTab(s, at.X-box.Min.X)
		case at.In(box.Inset(1)):
			if click {
				f.notices.dismiss()
				f.deliver(f.front[s], nil)
			}
			return f.tabs[f.front[s]].Update(relative(msg, box.Inset(1).Min))
		}
	}
	return nil
}

func (f *frame) clickTab(s side, x int) pane.Intent {
	x-- // the corner
	for _, label := range f.tabLabels(s) {
		if x -= kit.Width(label.text); x < 0 {
			return pane.Show{Tab: label.tab}
		}
	}
	return pane.Show{Tab: f.front[s]}
}

func relative(msg tea.MouseMsg, origin image.Point) tea.Msg {
	m := msg.Mouse()
	m.X, m.Y = m.X-origin.X, m.Y-origin.Y
	switch msg.(type) {
	case tea.MouseClickMsg:
		return tea.MouseClickMsg(m)
	case tea.MouseWheelMsg:
		return tea.MouseWheelMsg(m)
	case tea.MouseMotionMsg:
		return tea.MouseMotionMsg(m)
	}
	return tea.MouseReleaseMsg(m)
}
