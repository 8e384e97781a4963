package tui

import (
	"context"
	"fmt"

	tea "charm.land/bubbletea/v2"

	"canvass/tui/dialog"
	"canvass/tui/pane"
)

func (b *bench) pullActions() []pane.Action {
	return []pane.Action{{
		Help:     "Pull the program from the linked platform",
		Disabled: pane.Unless(b.wb.State().Survey.Linked(), "This survey is not linked to a platform: see canvass link --help."),
		Run: func() pane.Intent {
			return pane.Open{Dialog: dialog.Confirm("Pull from the platform",
				"Its program becomes the saved file. The present one stays as a revision, and an unsaved draft is set aside, to be restored.",
				"pull", pane.Send(pane.Batch{pane.Notice{Text: "Pulling…"}, pane.Async(b.pull)}))}
		},
	}}
}

func (b *bench) pull(ctx context.Context) tea.Msg {
	before := b.wb.State()
	tip, err := b.wb.Backend().Pull(ctx)
	if err == nil {
		err = b.wb.Refresh(ctx)
	}
	switch {
	case err != nil:
		return pane.Fail(err)
	case tip.SHA256 == before.Tip.SHA256:
		return pane.Notice{Text: "The saved file is already what the platform has."}
	case len(b.wb.State().Asides) > len(before.Asides):
		return nil // the workbench has said what became of the draft
	}
	return pane.Notice{Text: fmt.Sprintf("Pulled as revision %d.", tip.Number), Level: pane.Success}
}
