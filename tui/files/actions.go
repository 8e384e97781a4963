package files

import (
	"context"
	"fmt"
	"path/filepath"

	tea "charm.land/bubbletea/v2"

	"canvass/session/api"
	"canvass/session/workbench"
	"canvass/tui/dialog"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

// Actions returns the tab's keys.
func (p *Pane) Actions() []pane.Action {
	f := p.current()
	none := pane.Unless(f.ID != "", "There is no file yet; a adds one.")
	on := func(act func(api.File) pane.Intent) func() pane.Intent { return func() pane.Intent { return act(f) } }
	unlinked := none
	if none == "" && f.Hosting != api.OnPlatform {
		unlinked = pane.Unless(p.wb.State().Survey.Linked(), "This survey is not linked to a platform, so its files stay in our store.")
	}
	return append([]pane.Action{
		{Keys: pane.Keys("enter"), Hint: "view", Help: "View the file", Disabled: none, Run: on(p.view)},
		{Keys: pane.Keys("a"), Hint: "add", Help: "Add a file", Run: p.askAdd},
		{Keys: pane.Keys("s"), Hint: "set questionnaire", Help: "Set the questionnaire", Run: on(p.askQuestionnaire)},
		{Keys: pane.Keys("v"), Hint: "versions", Help: "Restore an earlier version of the file", Disabled: none, Run: on(p.pickVersion)},
		{Keys: pane.Keys("d", "delete"), Hint: "remove", Help: "Remove the file from the survey", Disabled: none, Run: on(p.askRemove)},
		{Keys: pane.Keys("m"), Hint: "move", Help: "Move the file between our store and the platform", Disabled: unlinked, Run: on(p.askMove)},
		{
			Keys: pane.Keys("y"), Hint: "copy link", Help: "Copy the file's link", Disabled: pane.Unless(f.URL != "", "Respondents cannot load this file, so it has no link."),
			Run: pane.Send(pane.Copy{Text: string(f.URL), What: "The link"}),
		},
		{Keys: pane.Keys("r"), Help: "List the files again", Run: p.reload},
	}, pane.Motions(&p.list)...)
}

// change does something to a file, then says so and lists the files again.
func change(done string, do func(ctx context.Context) (api.File, error)) pane.Intent {
	return pane.Async(func(ctx context.Context) tea.Msg {
		f, err := do(ctx)
		if err != nil {
			return changed{notice: pane.Fail(err)}
		}
		return changed{pane.Notice{Text: done, Level: pane.Success}, f.ID}
	})
}

func (p *Pane) askAdd() pane.Intent {
	return dialog.PickFile("Add a file", p.opts.Folder, func(path string) pane.Intent {
		name := filepath.Base(path)
		for _, f := range p.files {
			if f.Name == name {
				return pane.Open{Dialog: dialog.Confirm("Replace "+name, "The survey has a file of that name. Its present version is kept, and v restores it.", "replace",
					pane.Send(p.add(path, api.Upload{Overwrite: true})))}
			}
		}
		return pane.Open{Dialog: dialog.Message("Add "+name, "A private file is for you and the agent. A public one is for respondents to load, such as an image.",
			pane.Action{Keys: pane.Keys("enter"), Hint: "private", Run: pane.Send(p.add(path, api.Upload{Visibility: api.Private}))},
			pane.Action{Keys: pane.Keys("p"), Hint: "public", Run: pane.Send(p.add(path, api.Upload{Visibility: api.Public}))},
		)}
	})
}

func (p *Pane) add(path string, upload api.Upload) pane.Intent {
	upload.Name = filepath.Base(path)
	return change("Added "+upload.Name+".", func(ctx context.Context) (f api.File, err error) {
		if upload.Data, err = workbench.ReadFile(path); err != nil {
			return f, err
		}
		return p.wb.Backend().AddFile(ctx, upload)
	})
}

// askQuestionnaire offers the current file first, then those on disk.
func (p *Pane) askQuestionnaire(f api.File) pane.Intent {
	var listed []dialog.Item
	if f.ID != "" {
		listed = append(listed, dialog.Item{Label: f.Name, Detail: "in the survey", Pick: pane.Send(p.setQuestionnaire(f.Name, func(ctx context.Context) error {
			_, err := p.wb.Backend().SetQuestionnaire(ctx, f.ID)
			return err
		}))})
	}
	return dialog.PickFile("Set the questionnaire", p.opts.Folder, func(path string) pane.Intent {
		return p.setQuestionnaire(filepath.Base(path), func(ctx context.Context) error { return p.wb.SetQuestionnaire(ctx, path) })
	}, listed...)
}

func (p *Pane) setQuestionnaire(name string, set func(context.Context) error) pane.Intent {
	return pane.Async(func(ctx context.Context) tea.Msg {
		err := set(ctx)
		if err == nil {
			err = p.wb.Refresh(ctx)
		}
		if err != nil {
			return changed{notice: pane.Fail(err)}
		}
		q := p.wb.State().Questionnaire
		return changed{pane.Batch{
			pane.Notice{Text: fmt.Sprintf("%s is the questionnaire, as revision %d.", name, q.Revision), Level: pane.Success},
			pane.Async(func(ctx context.Context) tea.Msg { return pane.Fail(p.wb.EnsureAudit(ctx)) }),
		}, q.FileID}
	})
}

func (p *Pane) askRemove(f api.File) pane.Intent {
	remove := change("Removed "+f.Name+".", func(ctx context.Context) (api.File, error) { return api.File{}, p.wb.Backend().RemoveFile(ctx, f.ID) })
	return pane.Open{Dialog: dialog.Confirm("Remove "+f.Name, "The survey and the agent will no longer have this file.", "remove", pane.Send(remove))}
}

func (p *Pane) askMove(f api.File) pane.Intent {
	to, place := api.OnPlatform, "the platform"
	if f.Hosting == api.OnPlatform {
		to, place = api.OwnStore, "our store"
	}
	move := change(f.Name+" is now on "+place+".", func(ctx context.Context) (api.File, error) { return p.wb.Backend().MoveFile(ctx, f.ID, to) })
	return pane.Open{Dialog: dialog.Confirm("Move "+f.Name, "Move it to "+place+"? Its link may change.", "move", pane.Send(move))}
}

func (p *Pane) pickVersion(f api.File) pane.Intent {
	return dialog.PickLater("Restore a version of "+f.Name, func(ctx context.Context) ([]dialog.Item, int, error) {
		versions, err := p.wb.Backend().FileVersions(ctx, f.ID)
		items := make([]dialog.Item, len(versions))
		for i, v := range versions {
			restore := change(fmt.Sprintf("Restored version %d of %s. The one that it replaced is kept too.", v.Version, f.Name),
				func(ctx context.Context) (api.File, error) { return p.wb.Backend().RestoreFile(ctx, f.ID, v.Version) })
			items[i] = dialog.Item{Label: fmt.Sprintf("Version %d", v.Version), Detail: kit.Size(v.Size), Right: kit.Time(v.CreatedAt), Pick: pane.Send(restore)}
			if v.SHA256 == f.SHA256 {
				items[i].Detail, items[i].Pick = items[i].Detail+" · as it is now", pane.Send(nil)
			}
		}
		return items, 1, err
	})
}
