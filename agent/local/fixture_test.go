package local_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"canvass/agent/local"
	"canvass/session/api"
	"canvass/session/workbench"
)

// TestFormat1FolderOpens reads testdata/format1, which canvass wrote at format 1.
// Users have such folders, so the fixture is never made again: a later format
// gets a fixture of its own, and must still pass this test.
func TestFormat1FolderOpens(t *testing.T) {
	dir := t.TempDir()
	c := contract{t: t, ctx: t.Context()}
	c.ok(os.CopyFS(dir, os.DirFS(filepath.Join("testdata", "format1"))))
	// The folder is stored under another name, since it tells git to ignore it.
	c.ok(os.Rename(filepath.Join(dir, "canvass"), filepath.Join(dir, ".canvass")))
	b, err := local.Open(filepath.Join(dir, "survey.xml"), local.Options{})
	c.ok(err)
	defer b.Close()
	w, err := workbench.Open(c.ctx, workbench.Options{Backend: b, Drafts: b.Store().Drafts()})
	c.ok(err)
	defer func() { c.ok(w.Close()) }()
	c.ok(w.Refresh(c.ctx))

	state, now := w.State(), w.Document().Snapshot()
	c.expect(state.Tip.Number == 2 && state.Tip.Message == "Add a comment" && state.Questionnaire.Revision == 1, state.Tip.Revision, state.Questionnaire)
	c.expect(len(now.Hunks) == 1 && strings.Contains(now.New.String(), "Herbal") && len(state.Asides) == 1, now.New.String(), state.Asides)
	first, err := b.Revision(c.ctx, 1)
	c.expect(err == nil && !strings.Contains(first.Text, "<!--"), first, err)

	statuses := map[api.FindingStatus]string{}
	for _, f := range state.Audit.Findings {
		statuses[f.Status] = f.Note
	}
	c.expect(len(statuses) == 2 && statuses[api.Dismissed] == "The client agreed", state.Audit)
	run, err := b.Run(c.ctx, api.AuditRun, state.Audit.WorkflowID)
	c.expect(err == nil && run.Status == api.Completed, run, err)

	files, err := b.Files(c.ctx)
	c.expect(err == nil && len(files) == 2, files, err)
	_, err = b.RestoreFile(c.ctx, files[1].ID, 1)
	c.ok(err)
	data, err := b.FileContent(c.ctx, files[1].ID)
	c.expect(string(data) == "first", data, err)

	conversations, err := b.Conversations(c.ctx)
	c.expect(err == nil && len(conversations) == 1, conversations, err)
	messages, err := b.Messages(c.ctx, conversations[0].ID)
	c.expect(err == nil && len(messages) == 1 && messages[0].Text() == "Is Q2 right?", messages, err)
	edges, err := b.Regressions(c.ctx)
	c.expect(err == nil && len(edges) > 0, edges, err)

	// Work goes on in it.
	_, err = w.RunAudit(c.ctx, workbench.AuditOptions{})
	c.ok(err)
	saved, err := w.Save(c.ctx, w.PlanSave(), workbench.SaveOptions{})
	c.expect(err == nil && saved.Number == 3, saved.Revision, err)
	_, err = w.Restore(c.ctx, "")
	c.ok(err)
}
