package tui

import (
	"context"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"canvass/diffview"
	"canvass/session/store"
	"canvass/session/workbench"
	"canvass/tui/code"
	"canvass/tui/dialog"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

// stranded reports whether a draft was set aside without the user asking.
func stranded(state workbench.State) bool { return slices.ContainsFunc(state.Asides, isStranded) }

func isStranded(a store.Aside) bool { return a.Reason == store.TipMoved || a.Reason == store.Rescued }

func (b *bench) historyActions() []pane.Action {
	state := b.wb.State()
	none := pane.Unless(len(state.Asides) > 0, "No draft is set aside.")
	restore := pane.Action{Keys: pane.Keys("O"), Help: "Restore the draft that was set aside", Disabled: none, Run: func() pane.Intent {
		return b.restore(state.Asides[max(slices.IndexFunc(state.Asides, isStranded), 0)])
	}}
	if stranded(state) {
		restore.Hint = "restore draft"
	}
	return []pane.Action{
		{Keys: pane.Keys("H"), Help: "Revisions: view an earlier one, or load it into the buffer", Run: b.pickRevision},
		restore,
		{Help: "List the drafts that were set aside", Disabled: none, Run: func() pane.Intent { return b.pickAside(state.Asides) }},
	}
}

func (b *bench) pickRevision() pane.Intent {
	return dialog.PickLater("Revisions", func(ctx context.Context) ([]dialog.Item, int, error) {
		revisions, err := b.wb.Backend().Revisions(ctx)
		items := make([]dialog.Item, len(revisions))
		for i, r := range revisions {
			items[i] = dialog.Item{Label: fmt.Sprintf("Revision %d", r.Number), Detail: r.Message, Right: kit.Time(r.CreatedAt), Pick: pane.Send(b.viewRevision(r.Number))}
			if i == 0 {
				items[i].Label += " (tip)"
			}
		}
		return items, 0, err
	})
}

func (b *bench) viewRevision(n int) pane.Intent {
	return pane.Async(func(ctx context.Context) tea.Msg {
		revision, err := b.wb.Backend().Revision(ctx, n)
		if err != nil {
			return pane.Fail(err)
		}
		load := pane.Async(func(ctx context.Context) tea.Msg {
			if err := b.wb.Load(ctx, revision.Text); err != nil {
				return pane.Fail(err)
			}
			return pane.Batch{pane.Show{Tab: pane.Code}, pane.Notice{Text: fmt.Sprintf("Revision %d is in the buffer, unsaved. u undoes that.", n)}}
		})
		return pane.Open{Dialog: code.Viewer(fmt.Sprintf("Revision %d, against the buffer", n), b.wb.Document().Snapshot().New.String(), revision.Text,
			pane.Action{Keys: pane.Keys("enter"), Hint: "load into the buffer", Run: pane.Send(load)})}
	})
}

func (b *bench) pickAside(asides []store.Aside) pane.Intent {
	items := make([]dialog.Item, len(asides))
	for i, a := range asides {
		drop := pane.Async(func(ctx context.Context) tea.Msg { return pane.Fail(b.wb.DropAside(ctx, a.ID)) })
		label := fmt.Sprintf("Draft on revision %d", a.TipRevision)
		ask := dialog.Message(label, "Restoring it brings its changes back as hunks. Deleting it cannot be undone.",
			pane.Action{Keys: pane.Keys("enter"), Hint: "restore", Run: pane.Send(b.restore(a))},
			pane.Action{Keys: pane.Keys("X"), Hint: "delete", Run: pane.Send(drop)})
		items[i] = dialog.Item{Label: label, Detail: string(a.Reason), Right: kit.Time(a.At), Pick: pane.Send(pane.Open{Dialog: ask})}
	}
	return pane.Open{Dialog: dialog.Pick("Drafts set aside", items)}
}

func (b *bench) restore(a store.Aside) pane.Intent {
	return pane.Async(func(ctx context.Context) tea.Msg {
		conflicts, err := b.wb.Restore(ctx, a.ID)
		if err != nil {
			return pane.Fail(err)
		}
		if conflicts == 0 {
			return pane.Batch{pane.Show{Tab: pane.Code}, pane.Notice{Text: "The draft is back, as hunks to review.", Level: pane.Success}}
		}
		buffer := b.wb.Document().Snapshot().New
		return pane.Batch{
			pane.ShowLine{Line: buffer.LineAt(strings.Index(buffer.String(), diffview.ConflictStart)) + 1},
			pane.Notice{Level: pane.Warning, Text: fmt.Sprintf("The draft is back with %s, each between %s and %s. Keep one side and delete the marks.",
				kit.Count(conflicts, "conflict"), diffview.ConflictStart, diffview.ConflictEnd)},
		}
	})
}
