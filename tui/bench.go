package tui

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"canvass/diffview"
	"canvass/session/workbench"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

// bench is the frame's own business with the workbench: its changes and
// notices, the title bar, Save and history.
type bench struct {
	wb           *workbench.Workbench
	tip          diffview.Text // the tip's text, and the digest that says when to index it again
	tipHash      string
	draftFailing bool // and the user has been told
}

type benchChanged struct{}

// news passes on the workbench's notices, and waits for its next change.
func (b *bench) news() pane.Intent {
	wait := pane.Receive(b.wb.Changes(), func(struct{}) tea.Msg { return benchChanged{} })
	notices, draftError := b.wb.Notices(), b.wb.State().DraftError
	if draftError != nil && !b.draftFailing {
		notices = append(notices, draftError.Error()+". Your edits are still in the buffer.")
	}
	if b.draftFailing = draftError != nil; len(notices) > 0 {
		return pane.Batch{wait, pane.Notice{Text: strings.Join(notices, "\n"), Level: pane.Warning}}
	}
	return wait
}

// unsaved reports whether the buffer differs from the tip.
func (b *bench) unsaved(state workbench.State, buffer diffview.Text) bool {
	if buffer.Len() != len(state.Tip.Text) {
		return true
	}
	if b.tipHash != state.Tip.SHA256 {
		b.tip, b.tipHash = diffview.NewText(state.Tip.Text), state.Tip.SHA256
	}
	return !b.tip.Equal(buffer)
}

// titleBar names what is open and says how it stands. The name gives way first.
func (f *frame) titleBar(width int) string {
	t := f.theme
	product := t.Key.Render(" canvass") + "  "
	if f.bench == nil {
		return kit.Spread(product+kit.Line(f.subject), "", width)
	}
	state := f.bench.wb.State()
	standing, place := "   "+f.bench.standing(t, state), connection(t, state)+" "
	if f.busy != "" {
		place = t.Accent.Render(f.busy + "… ")
	}
	room := width - kit.Width(product+standing+place) - 1
	name := t.Bold.Render(kit.Line(state.Name))
	if title := kit.Line(state.Title); title != "" && room-kit.Width(name) >= 12 {
		name = t.Bold.Render(kit.Clip(title, room-kit.Width(name)-3)) + t.Muted.Render(" · "+kit.Line(state.Name))
	}
	return kit.Spread(product+kit.Clip(name, max(room, 10))+standing, place, width)
}

func (b *bench) standing(t *kit.Theme, state workbench.State) string {
	var parts []string
	if state.Tip.Number > 0 {
		parts = append(parts, t.Muted.Render(fmt.Sprintf("rev %d", state.Tip.Number)))
	}
	if state.DraftError != nil {
		parts = append(parts, t.Bad.With(t.Bold).Render("draft not written"))
	}
	switch now := b.wb.Document().Snapshot(); {
	case len(now.Hunks) > 0:
		parts = append(parts, t.Warn.Render(fmt.Sprintf("%d unreviewed ", len(now.Hunks)))+stat(t, now.Diff))
	case b.unsaved(state, now.New):
		parts = append(parts, t.Muted.Render("0 unreviewed"), t.Warn.Render("unsaved"))
	default:
		parts = append(parts, t.Muted.Render("0 unreviewed"))
	}
	if stranded(state) {
		parts = append(parts, t.Warn.Render("draft set aside"))
	}
	return strings.Join(parts, t.Muted.Render(" · "))
}

func stat(t *kit.Theme, d diffview.Diff) string {
	added, removed := d.Stat()
	return t.Good.Render(fmt.Sprintf("+%d", added)) + " " + t.Bad.Render(fmt.Sprintf("−%d", removed))
}

func connection(t *kit.Theme, state workbench.State) string {
	switch host := kit.Clip(kit.Line(state.Host), 24); state.Connection {
	case workbench.Local:
		return t.Muted.Render(string(state.Connection))
	case workbench.Online:
		return t.Muted.Render(host+" · ") + t.Good.Render(string(state.Connection))
	default:
		return t.Muted.Render(host+" · ") + t.Bad.With(t.Bold).Render(string(state.Connection))
	}
}
