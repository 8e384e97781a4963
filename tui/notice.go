package tui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"canvass/tui/dialog"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

const (
	// readingTime is how long a warning outlasts keys, which may have been on
	// their way before it showed.
	readingTime = 2 * time.Second
	keptNotices = 100
)

type notice struct {
	pane.Notice
	at time.Time
}

// notices is the messages so far. The newest shows until a key is pressed.
type notices struct {
	log     []notice
	showing bool
}

func (n *notices) add(message pane.Notice) {
	n.log, n.showing = append(n.log[max(len(n.log)-keptNotices, 0):], notice{message, time.Now()}), true
}

func (n *notices) dismiss() {
	if n.showing {
		last := n.log[len(n.log)-1]
		n.showing = last.Level >= pane.Warning && time.Since(last.at) < readingTime
	}
}

func (n notice) rows(t *kit.Theme, width int) []string {
	sign := [...]string{pane.Info: "›", pane.Success: "✓", pane.Warning: "!", pane.Failure: "✗"}[n.Level]
	style := n.Level.Style(t)
	rows := kit.Indent("   ", style, kit.Wrap(n.Text, width-4))
	rows[0] = " " + style.With(t.Bold).Render(sign) + rows[0][2:]
	return rows
}

func (n *notices) view(t *kit.Theme, width, most int) []string {
	if !n.showing {
		return nil
	}
	rows := n.log[len(n.log)-1].rows(t, width)
	if len(rows) > most {
		rows = append(rows[:most-1], t.Muted.Render("   … the command “Show the messages so far” has the rest"))
	}
	return rows
}

func (n *notices) history() pane.Intent {
	log := slices.Clone(n.log)
	if len(log) == 0 {
		return pane.Notice{Text: "There have been no messages."}
	}
	return pane.Open{Dialog: &dialog.Text{Heading: "Messages", Wide: true, Body: func(t *kit.Theme, width int) []string {
		var rows []string
		for _, each := range slices.Backward(log) {
			stamp := each.at.Format(time.TimeOnly)
			for _, row := range each.rows(t, width-len(time.TimeOnly)) {
				rows, stamp = append(rows, kit.Fit(t.Muted.Render(stamp), len(time.TimeOnly))+row), ""
			}
		}
		return rows
	}}}
}

// copy can only send the text: a terminal does not say whether it took it.
func (f *frame) copy(c pane.Copy) pane.Intent {
	f.copied = c.Text
	return pane.Batch{
		pane.Command(tea.SetClipboard(c.Text)),
		pane.Notice{Text: c.What + " was sent to the terminal's clipboard. If it does not arrive, type :copied to write it to a file."},
	}
}

func (f *frame) copyToFile() pane.Intent {
	text := f.copied
	return pane.Async(func(context.Context) tea.Msg {
		file, err := os.CreateTemp("", "canvass-copied-*.txt")
		if err == nil {
			_, err = file.WriteString(text)
			err = errors.Join(err, file.Close())
		}
		if err != nil {
			return pane.Fail(fmt.Errorf("write what was copied: %w", err))
		}
		return pane.Notice{Text: "Written to " + file.Name(), Level: pane.Success}
	})
}
