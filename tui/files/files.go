// Package files is the Files tab: the files that were added to the survey.
package files

import (
	"context"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"canvass/session/api"
	"canvass/session/workbench"
	"canvass/survey/questionnaire"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

// Options is what the tab needs besides the workbench.
type Options struct {
	Folder  string // where the picker starts
	Reading questionnaire.Options
	// Viewer returns a dialog in which to read text.
	Viewer func(title, text string) pane.Dialog
}

// Pane lists the survey's files.
type Pane struct {
	pane.Base
	wb   *workbench.Workbench
	opts Options

	files  []api.File
	list   kit.List
	failed error
	loaded bool
	wanted string // the id of a file to move to once it is listed

	loading, again bool // a listing is on its way; another is owed after it
	version        uint64
}

type listed struct {
	files []api.File
	err   error
}

// changed says that a file was added, changed or removed here.
type changed struct {
	notice pane.Intent
	show   string // the id of the file to move to
}

// New returns the tab. It reads nothing until it is shown.
func New(wb *workbench.Workbench, opts Options) *Pane { return &Pane{wb: wb, opts: opts} }

// Update keeps the list fresh while it is in view.
func (p *Pane) Update(msg tea.Msg) pane.Intent {
	switch msg := msg.(type) {
	case pane.Shown:
		return p.reload()
	case pane.Changed:
		// An edit of the buffer changes no file; the agent's tools and others may.
		if version := p.wb.Document().Snapshot().Version; version != p.version {
			p.version = version
		} else if p.Visible {
			return p.reload()
		}
	case changed:
		p.wanted = msg.show
		return pane.Batch{msg.notice, p.reload()}
	case listed:
		p.take(msg)
		if p.again {
			return p.reload()
		}
	}
	if p.list.Mouse(msg, 0) {
		return p.view(p.current())
	}
	return nil
}

func (p *Pane) reload() pane.Intent {
	if p.again = p.loading; p.loading {
		return nil
	}
	p.loading = true
	return pane.Async(func(ctx context.Context) tea.Msg {
		files, err := p.wb.Backend().Files(ctx)
		return listed{files, err}
	})
}

// take shows a listing, with the cursor on the file that it was on.
func (p *Pane) take(l listed) {
	p.loading, p.loaded, p.failed = false, true, l.err
	if l.err != nil {
		return
	}
	id := p.current().ID
	if p.wanted != "" && !p.again {
		id, p.wanted = p.wanted, ""
	}
	p.files = l.files
	p.list.SetLen(len(p.files))
	if i := slices.IndexFunc(p.files, func(f api.File) bool { return f.ID == id }); i >= 0 {
		p.list.Select(i)
	}
}

func (p *Pane) current() api.File {
	if len(p.files) == 0 {
		return api.File{}
	}
	return p.files[p.list.Index()]
}

// View draws two rows for each file.
func (p *Pane) View() []string {
	t := p.Theme
	switch {
	case p.failed != nil:
		return t.Empty(p.Width, "The files cannot be listed", p.failed.Error(), "Press r to try again.")
	case !p.loaded:
		return t.Empty(p.Width, "Reading…")
	case len(p.files) == 0:
		return t.Empty(p.Width, "No files yet",
			"Press s to choose the questionnaire, or a to add any other file, such as quotas or an image.",
			"The agent sees only the files that are listed here, never the rest of the folder.")
	}
	q := p.wb.State().Questionnaire
	return p.list.View(p.Height, func(i int, current bool) []string {
		f := p.files[i]
		name := t.Bold.Render(kit.Line(f.Name))
		if f.ID == q.FileID {
			name += t.Accent.Render(fmt.Sprintf("  questionnaire, revision %d", q.Revision))
			if f.SHA256 != q.SHA256 {
				name += t.Warn.Render("  changed since; s sets it again")
			}
		}
		details := []string{string(f.Kind), kit.Size(f.Size), kit.Time(f.UpdatedAt)}
		if f.URL != "" {
			details = append(details, kit.Line(string(f.URL)))
		}
		return []string{
			t.Row(kit.Spread(" "+name, p.badges(f), p.Width-2), p.Width, current, p.Focused),
			t.Row(" "+t.Muted.Render(strings.Join(details, " · ")), p.Width, current, p.Focused),
		}
	})
}

// badges say where a file is kept, who may load it, and if it is not ready.
func (p *Pane) badges(f api.File) string {
	t := p.Theme
	hosting, visibility := t.Muted.Render("[our store]"), t.Muted.Render("[private]")
	if f.Hosting == api.OnPlatform {
		hosting = t.Accent.Render("[platform]")
	}
	if f.Visibility == api.Public {
		visibility = t.Warn.Render("[public]")
	}
	if f.Status != api.FileReady {
		hosting = t.Bad.Render("["+kit.Line(string(f.Status))+"] ") + hosting
	}
	return hosting + " " + visibility
}
