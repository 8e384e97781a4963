package workbench

import (
	"context"
	"fmt"
	"strings"

	"canvass/diffview"
	"canvass/session/api"
	"canvass/session/store"
)

// SavePlan is what a Save will write: the buffer at one moment, over the tip of
// that moment. Edits made after it stay in the buffer, unreviewed, so that
// nobody saves what they were not shown.
type SavePlan struct {
	Tip    api.Content
	Buffer diffview.Text
}

// PlanSave returns the plan for a Save of the buffer as it is now.
func (w *Workbench) PlanSave() SavePlan {
	// The tip is read first. If it moves in between, Save refuses the plan.
	w.mu.Lock()
	tip := w.state.Tip
	w.mu.Unlock()
	return SavePlan{Tip: tip, Buffer: w.doc.Snapshot().New}
}

// Diff returns what the plan changes in the tip, reviewed or not.
func (p SavePlan) Diff() diffview.Diff {
	return diffview.Compare(diffview.NewText(p.Tip.Text), p.Buffer)
}

// Conflicts counts the marks of a replay that the plan would write into the tip.
func (p SavePlan) Conflicts() int { return max(Conflicts(p.Buffer.String())-Conflicts(p.Tip.Text), 0) }

// SaveOptions adjusts a Save.
type SaveOptions struct {
	Message string
	// ByAgent leaves the reviewed base as it is: only the user accepts hunks.
	ByAgent bool
	// Force overrides the live-edit guard. It counts for nothing with ByAgent.
	Force bool
}

// Save makes the plan's buffer the tip. If it fails, the tip and the draft are
// as they were, except that a tip found to have moved sets the draft aside.
func (w *Workbench) Save(ctx context.Context, plan SavePlan, opts SaveOptions) (api.Saved, error) {
	w.saving.Lock()
	defer w.saving.Unlock()
	cautions, err := guardSave(plan, opts)
	if err != nil {
		return api.Saved{}, err
	}
	text := plan.Buffer.String()
	intent := store.Intent{SHA256: api.DigestText(text), Accept: !opts.ByAgent}
	if err := w.intend(ctx, plan.Tip, intent); err != nil {
		return api.Saved{}, err
	}

	moves := w.draft.moves.Load()
	req := api.SaveRequest{Text: text, BaseRevision: plan.Tip.Number, Message: opts.Message}
	if plan.Tip.Number > 0 {
		req.BaseSHA256 = plan.Tip.SHA256
	}
	saved, err := w.backend.Save(ctx, req)
	if w.observe(err) != nil {
		if saved.Content, err = w.afterFailedSave(ctx, plan, intent, err); err != nil {
			return api.Saved{}, err
		}
	}
	// The tip is saved whether or not the draft can be cleared: the intent lets
	// the next sync finish the job.
	_ = w.sync(context.WithoutCancel(ctx), &sighting{saved.Content, moves}, func(r *round) error {
		if intent.Accept && r.draft.Tip.SHA256 == intent.SHA256 {
			r.draft.Base = r.draft.Tip.Text
		}
		return nil
	})
	saved.Notice = strings.TrimSpace(saved.Notice + "\n" + cautions)
	return saved, nil
}

// intend notes in the draft that a Save has begun. A draft that cannot be
// written does not stop the Save, which is then the way to keep the work.
func (w *Workbench) intend(ctx context.Context, tip api.Content, intent store.Intent) (refusal error) {
	_ = w.sync(ctx, nil, func(r *round) error {
		if r.draft.Tip.SHA256 != tip.SHA256 {
			refusal = w.movedError()
		} else if intent.SHA256 != tip.SHA256 {
			r.draft.Saving = intent
		}
		return nil
	})
	return refusal
}

// afterFailedSave returns the tip if the Save went through and only its answer was lost.
func (w *Workbench) afterFailedSave(ctx context.Context, plan SavePlan, intent store.Intent, cause error) (api.Content, error) {
	conflict := api.HasCode(cause, api.RevisionConflict)
	if !conflict && !api.HasCode(cause, api.Offline) {
		return api.Content{}, fmt.Errorf("not saved, and your draft is kept: %w", cause)
	}
	moves := w.draft.moves.Load()
	tip, err := w.backend.Tip(ctx)
	switch {
	case w.observe(err) != nil && !conflict:
		return tip, fmt.Errorf("%w. Your draft is kept; if the Save did arrive, that shows when the server is back", cause)
	case err != nil:
		return tip, cause
	case tip.SHA256 == intent.SHA256 && tip.SHA256 != plan.Tip.SHA256:
		return tip, nil
	case tip.SHA256 == plan.Tip.SHA256 && !conflict:
		return tip, fmt.Errorf("not saved, and your draft is kept: %w", cause)
	}
	if err := w.sync(ctx, &sighting{tip, moves}, nil); err != nil || tip.SHA256 == plan.Tip.SHA256 {
		return tip, cause
	}
	return tip, w.movedError()
}

func (w *Workbench) movedError() error {
	return api.Errorf(api.RevisionConflict,
		"not saved: %s was changed %s meanwhile. Your draft is set aside; restore it, review it and save again", w.opts.Name, w.where())
}
