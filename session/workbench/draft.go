package workbench

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"canvass/diffview"
	"canvass/session/api"
	"canvass/session/store"
)

// A change is written after settleTime, and the next no sooner than restTime
// later. With the write itself, that keeps well within half a second.
const (
	settleTime = 20 * time.Millisecond
	restTime   = 180 * time.Millisecond
)

// draftKeeper is what keeps the document, the draft on disk and the tip in step.
type draftKeeper struct {
	edited signal
	moves  atomic.Uint64 // counts the changes of tip

	mu       sync.Mutex // held for a whole sync
	tip      api.Content
	intent   store.Intent
	stored   store.Draft // the draft on disk when last seen: what two processes' edits both start from
	version  uint64      // of the document, when it last equalled stored
	owed     bool        // the disk lacks something that version does not show
	rescueID string      // of the copy in Options.Rescue, while there is one
}

// sighting is a tip as the backend gave it. It is out of date, and ignored, if
// the workbench's tip changed while the backend was being asked.
type sighting struct {
	tip   api.Content
	moves uint64
}

func (w *Workbench) openDraft(ctx context.Context) error {
	// The draft is read before the tip, so that it is never the newer of the two.
	stored, err := w.loadDraft()
	if err != nil {
		return err
	}
	compared := make(chan *diffview.Document, 1)
	go func() { compared <- diffview.New(stored.Base, stored.Buffer) }()
	tip, err := w.firstTip(ctx, stored)
	if w.doc = <-compared; err != nil {
		return err
	}
	k := &w.draft
	switch {
	case stored.Stamp == "":
		stored, w.doc = store.NewDraft(tip), diffview.New(tip.Text, tip.Text)
		k.owed = w.opts.Host != ""
	case stored.Tip.SHA256 == tip.SHA256:
		stored.Tip = tip
	}
	k.stored, k.tip, k.intent = stored, stored.Tip, stored.Saving
	w.state.Tip, w.state.Asides = k.tip, w.listAsides()
	if k.owed {
		k.edited.raise()
	}
	if k.tip.SHA256 != tip.SHA256 {
		_ = w.sync(ctx, &sighting{tip: tip}, nil) // a failure is in State.DraftError
	}
	return nil
}

// firstTip asks for the tip. A remote survey that was opened before opens on
// the tip that its draft carries if the server is out of reach.
func (w *Workbench) firstTip(ctx context.Context, stored store.Draft) (api.Content, error) {
	cached := w.opts.Host != "" && stored.Stamp != ""
	if cached {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, patience)
		defer cancel()
	}
	tip, err := w.backend.Tip(ctx)
	switch err = w.observe(err); {
	case cached && api.HasCode(err, api.Offline):
		w.noticef("%s cannot be reached. This is revision %d as it was last seen; your edits are kept on this machine.", w.opts.Host, stored.Tip.Number)
		return stored.Tip, nil
	case w.opts.Host != "" && api.HasCode(err, api.NotFound):
		if _, err := w.backend.Survey(ctx); err != nil {
			return tip, err
		}
		return api.Content{Revision: api.Revision{SHA256: api.DigestText("")}}, nil // it has no program yet
	}
	return tip, err
}

func (w *Workbench) loadDraft() (store.Draft, error) {
	draft, err := w.opts.Drafts.Load()
	if !errors.Is(err, store.ErrDamaged) {
		return draft, err
	}
	if w.opts.ReadOnly {
		return draft, fmt.Errorf("%w: %s", err, w.opts.Drafts.Dir())
	}
	kept, err := w.opts.Drafts.MoveDamaged()
	if err == nil {
		w.noticef("The draft file was damaged. What it held is in %s.", kept)
	}
	return draft, err
}

func (w *Workbench) keepDraft(ctx context.Context) {
	for failed := false; w.draft.edited.wait(ctx, failed) && pause(ctx, settleTime); pause(ctx, restTime) {
		err := w.Flush(context.WithoutCancel(ctx))
		if !failed {
			w.tell(ctx, "Take care", err)
		}
		failed = err != nil
	}
}

// Flush writes the draft now, and takes in what other processes wrote to it.
func (w *Workbench) Flush(ctx context.Context) error { return w.sync(ctx, nil, nil) }

// sync brings the document and the draft on disk together, on the sighted tip
// if there is one. Then act, if set, changes the draft while no other process
// can. If act fails, so does sync, and act's change is not made.
func (w *Workbench) sync(ctx context.Context, seen *sighting, act func(*round) error) error {
	k := &w.draft
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.stored.Stamp != "" && w.opts.Drafts.Gone() {
		k.stored, k.owed = store.NewDraft(k.tip), true
	}
	tip := k.tip
	if seen != nil && seen.moves == k.moves.Load() {
		tip = seen.tip
	}
	// Only a writer takes the lock, so that looking creates nothing.
	if act == nil && !k.owed && k.version == w.doc.Snapshot().Version {
		if stamp, err := w.opts.Drafts.Stamp(); err == nil && stamp == k.stored.Stamp && tip.Revision == k.tip.Revision {
			return nil
		}
		r, err := w.reconcile(ctx, tip)
		if err == nil && !w.mustWrite(r) {
			return w.commit(r, nil)
		}
	}
	var lockErr error
	if !w.opts.ReadOnly {
		var unlock func()
		if unlock, lockErr = w.opts.Drafts.Lock(ctx); lockErr == nil {
			defer unlock()
		}
	}
	r, err := w.reconcile(ctx, tip)
	if err != nil {
		return w.reportDraft(err)
	}
	if act != nil {
		if err := act(r); err != nil {
			return err
		}
	}
	return w.commit(r, lockErr)
}

func (w *Workbench) mustWrite(r *round) bool {
	if len(r.asides)+len(r.restored) > 0 {
		return true
	}
	if r.draft.Clean() && w.opts.Host == "" {
		return r.stored.Stamp != ""
	}
	// A remote survey's draft stays when it is clean, for the tip that it carries.
	return r.stored.Stamp == "" || r.draft.Tip.SHA256 != r.stored.Tip.SHA256 || r.draft.Tip.Number != r.stored.Tip.Number ||
		r.draft.Saving != r.stored.Saving || r.draft.Base != r.stored.Base || r.draft.Buffer != r.stored.Buffer
}

// commit puts a round on disk and into the document. Work leaves the buffer
// only once its copy is safe; any other failure to write loses nothing, since
// the document still has it all.
func (w *Workbench) commit(r *round, lockErr error) error {
	k := &w.draft
	var err error
	switch {
	case w.opts.ReadOnly:
	case !w.mustWrite(r):
		r.stored = store.Draft{Stamp: r.stored.Stamp, Tip: r.draft.Tip, Base: r.draft.Base, Buffer: r.draft.Buffer, Saving: r.draft.Saving}
	default:
		for _, a := range r.asides {
			if err := w.setAside(a); err != nil {
				return w.reportDraft(err)
			}
		}
		if err = lockErr; err == nil {
			err = w.writeDraft(r)
		}
	}
	if r.draft.Tip.Revision != k.tip.Revision {
		k.moves.Add(1)
	}
	k.stored, k.tip, k.intent, k.owed = r.stored, r.draft.Tip, r.draft.Saving, err != nil
	k.version = w.adopt(r)
	asides := w.listAsides()
	w.update(func() {
		w.state.Tip, w.state.Asides = k.tip, asides
		w.notices = append(w.notices, r.notices...)
	})
	return w.reportDraft(err)
}

func (w *Workbench) writeDraft(r *round) (err error) {
	next := r.draft
	if next.Clean() && w.opts.Host == "" {
		next.Stamp, err = "", w.opts.Drafts.Clear()
	} else {
		next.Stamp, err = w.opts.Drafts.Put(next)
	}
	if err != nil {
		return err
	}
	r.stored = next
	for _, id := range r.restored {
		w.dropAside(id)
	}
	return nil
}

// adopt gives the document the round's texts, keeping what was typed during the
// round. It returns a version at which the document held no more than the round.
func (w *Workbench) adopt(r *round) uint64 {
	if r.draft.Base == r.began.Base && r.draft.Buffer == r.began.Buffer {
		return r.seen.Version
	}
	for now, base, buffer := r.seen, r.draft.Base, r.draft.Buffer; w.doc.Swap(now, base, buffer) != nil; {
		now = w.doc.Snapshot()
		base = mergeBase(r.began.Base, now.Old.String(), r.draft.Base)
		buffer, _ = merge(r.began.Buffer, now.New.String(), r.draft.Buffer)
	}
	if r.fresh {
		w.doc.Forget()
	}
	return r.seen.Version
}

// reportDraft records whether the draft is on disk. While it is not, a copy
// goes to Options.Rescue.
func (w *Workbench) reportDraft(err error) error {
	k := &w.draft
	if err == nil && k.rescueID != "" {
		w.dropAside(k.rescueID)
		k.rescueID = ""
	}
	if err != nil {
		k.owed = true
		err = fmt.Errorf("the draft is not on disk: %w%s", err, w.rescue())
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if err != nil || w.state.DraftError != nil {
		w.state.DraftError = err
		w.changes.raise()
	}
	return err
}

// rescue returns the end of a sentence that says where the copy is, if one was made.
func (w *Workbench) rescue() string {
	k, now := &w.draft, w.doc.Snapshot()
	draft := store.Draft{Tip: k.tip, Base: now.Old.String(), Buffer: now.New.String()}
	if w.opts.Rescue == nil || w.opts.ReadOnly || draft.Buffer == k.stored.Buffer {
		return ""
	}
	if k.rescueID == "" {
		k.rescueID = store.NewID()
	}
	if w.opts.Rescue.SetAside(k.rescueID, draft, store.Rescued) != nil {
		return ""
	}
	return ". A copy is set aside in your state folder, and restoring the draft brings it back"
}
