package workbench

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"

	"canvass/session/api"
	"canvass/session/atomicfile"
	"canvass/survey/program"
)

const (
	// writeTime lets an editor that writes a file in place finish before it is read.
	writeTime = 15 * time.Millisecond
	// titleSize is how much of a program is read for its title.
	titleSize = 8 << 10
	// eagerSize is the largest program that is audited unasked when there is no
	// questionnaire: the checks of a program alone are not worth a large one's memory.
	eagerSize = 512 << 10
)

// Start makes the workbench live, in the background: it sets the questionnaire
// from the file at that path, if one is given, shows the audit of this tip and
// questionnaire or runs one, and watches. Failures arrive as notices.
func (w *Workbench) Start(questionnaire string) {
	w.Go(func(ctx context.Context) {
		w.readTitle()
		// Watching begins after the first try, or it would show the old questionnaire's audit meanwhile.
		watch := sync.OnceFunc(w.Watch)
		w.tell(ctx, "The questionnaire was not set", whenOnline(ctx, func() error {
			defer watch()
			if questionnaire == "" {
				return nil
			}
			return w.SetQuestionnaire(ctx, questionnaire)
		}))
		w.tell(ctx, "The audit failed", whenOnline(ctx, func() error {
			if err := w.Refresh(ctx); err != nil {
				return err
			}
			w.checkQuestionnaireFile(ctx)
			return w.EnsureAudit(ctx)
		}))
	})
}

// whenOnline tries work until the server has answered, or ctx ends.
func whenOnline(ctx context.Context, work func() error) error {
	for {
		if err := work(); !api.HasCode(err, api.Offline) || !pause(ctx, retryInterval) {
			return err
		}
	}
}

// tell passes on an error from background work, unless the workbench is closing.
func (w *Workbench) tell(ctx context.Context, what string, err error) {
	if err != nil && ctx.Err() == nil {
		w.noticef("%s: %v", what, err)
	}
}

// Watch keeps the workbench up to date, until Close, with what others do to
// the draft, the tip, the questionnaire and the audit.
func (w *Workbench) Watch() {
	w.Go(w.track)
	w.Go(func(ctx context.Context) {
		changed := atomicfile.Watch(ctx, w.opts.Drafts.Dir())
		for open := true; open; _, open = <-changed {
			w.draft.edited.raise()
		}
	})
	stale := newSignal()
	w.Go(func(ctx context.Context) {
		w.tell(ctx, "Changes made elsewhere will not show", w.backend.Watch(ctx, stale.raise))
	})
	w.Go(func(ctx context.Context) {
		told := ""
		for stale.wait(ctx, false) && pause(ctx, writeTime) {
			switch err := w.Refresh(ctx); {
			case err == nil:
				told = ""
			case err.Error() != told && !api.HasCode(err, api.Offline):
				told = err.Error()
				w.tell(ctx, "The survey cannot be read", err)
			}
		}
	})
}

// refresher makes refreshes take turns, so that an older answer never replaces a newer one.
type refresher struct {
	sync.Mutex
	told string // what the user last heard was wrong with the audit
}

// Refresh reads the tip, the questionnaire and the audit's decisions again.
func (w *Workbench) Refresh(ctx context.Context) error {
	w.refreshing.Lock()
	defer w.refreshing.Unlock()
	moves := w.draft.moves.Load()
	info, err := w.backend.Survey(ctx)
	if w.observe(err) != nil {
		return err
	}
	state := w.State()
	if info.ContentRevision != state.Tip.Number || info.ContentSHA256 != "" && info.ContentSHA256 != state.Tip.SHA256 {
		tip, err := w.backend.Tip(ctx)
		if w.observe(err) != nil {
			return err
		}
		_ = w.sync(ctx, &sighting{tip, moves}, nil) // a failure is in State.DraftError
		w.readTitle()
	}
	q := state.Questionnaire
	if info.QuestionnaireRevision != q.Revision {
		if q, err = w.backend.Questionnaire(ctx); w.observe(err) != nil && !api.HasCode(err, api.NotFound) {
			return err
		}
	}
	if info != state.Survey || q != state.Questionnaire {
		w.update(func() { w.state.Survey, w.state.Questionnaire = info, q })
	}
	// An audit that cannot be read must not stand in the way of a new one.
	switch err := w.refreshAudit(ctx); {
	case err == nil:
		w.refreshing.told = ""
	case api.HasCode(err, api.Offline), ctx.Err() != nil:
		return err
	case err.Error() != w.refreshing.told:
		w.refreshing.told = err.Error()
		w.noticef("The last audit cannot be read: %v", err)
	}
	return nil
}

func (w *Workbench) readTitle() {
	text := w.State().Tip.Text
	if head, err := program.Read(text[:min(len(text), titleSize)]); err == nil {
		w.update(func() { w.state.Title = head.Title })
	}
}

// SetQuestionnaire makes the file at path the questionnaire, adding it to the
// survey's files if need be.
func (w *Workbench) SetQuestionnaire(ctx context.Context, path string) error {
	data, err := ReadFile(path)
	if err != nil {
		return err
	}
	_, err = w.backend.UploadQuestionnaire(ctx, filepath.Base(path), data)
	if w.observe(err) != nil {
		return err
	}
	return w.Refresh(ctx)
}

// checkQuestionnaireFile says so if the questionnaire's file was edited after
// its revision was made, since audits go on using the revision.
func (w *Workbench) checkQuestionnaireFile(ctx context.Context) {
	if notice := QuestionnaireNotice(ctx, w.backend, w.State().Questionnaire); notice != "" {
		w.noticef("%s", notice)
	}
}

// QuestionnaireNotice returns a warning if q's file no longer holds q, else "".
func QuestionnaireNotice(ctx context.Context, files api.Files, q api.Questionnaire) string {
	if q.FileID == "" {
		return ""
	}
	f, err := files.File(ctx, q.FileID)
	if err != nil || f.Status != api.FileReady || f.SHA256 == q.SHA256 {
		return ""
	}
	return fmt.Sprintf("%s has changed since it was set as the questionnaire, and revision %d is still in use. Set it again, with -q or in Files.", f.Name, q.Revision)
}

// ReadFile reads a file that the user named, such as a questionnaire. It
// refuses one past the limit without reading it.
func ReadFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	var data []byte
	if info.Size() <= api.MaxFileSize {
		data, err = io.ReadAll(io.LimitReader(f, api.MaxFileSize+1)) // a pipe has no size
	}
	if max(info.Size(), int64(len(data))) > api.MaxFileSize {
		err = api.Errorf(api.PayloadTooLarge, "%s is over the limit of %d MB for a file", path, api.MaxFileSize>>20)
	}
	return data, err
}
