package workbench

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"canvass/diffview"
	"canvass/session/api"
	"canvass/session/store"
)

// ErrNothingAside is Restore's error when no draft is set aside.
var ErrNothingAside = errors.New("no draft is set aside")

// Load puts text in the buffer, as one undo step. The old buffer is set aside
// unless it was the tip.
func (w *Workbench) Load(ctx context.Context, text string) error {
	if len(text) > api.MaxContentSize {
		return fmt.Errorf("the text is over the limit of %d MB for a program", api.MaxContentSize>>20)
	}
	return w.sync(ctx, nil, func(r *round) error {
		r.replaceBuffer(text, store.Replaced)
		return nil
	})
}

// LoadRevision loads an earlier revision.
func (w *Workbench) LoadRevision(ctx context.Context, n int) error {
	revision, err := w.backend.Revision(ctx, n)
	if w.observe(err) != nil {
		return err
	}
	return w.Load(ctx, revision.Text)
}

// Discard is DiscardAll for a caller without undo: it sets the old buffer aside.
func (w *Workbench) Discard(ctx context.Context) error {
	return w.sync(ctx, nil, func(r *round) error {
		if r.draft.Buffer != r.draft.Base {
			r.asides = append(r.asides, aside{r.draft, store.Discarded})
			r.draft.Buffer = r.draft.Base
		}
		return nil
	})
}

func (r *round) replaceBuffer(text string, reason store.Reason) {
	if d := r.draft; d.Buffer != text && d.Buffer != d.Tip.Text {
		r.asides = append(r.asides, aside{d, reason})
	}
	r.draft.Buffer = text
}

// Restore brings back a draft that was set aside, the newest if id is "". One
// that was made on this tip takes the buffer's place, as with Load. One from
// another tip is replayed on the buffer as hunks, with its conflicts marked and counted.
func (w *Workbench) Restore(ctx context.Context, id string) (conflicts int, err error) {
	err = w.sync(ctx, nil, func(r *round) error {
		if id == "" {
			asides := w.listAsides()
			if len(asides) == 0 {
				return ErrNothingAside
			}
			id = asides[0].ID
		}
		old, err := w.loadAside(id)
		if err != nil {
			return err
		}
		r.restored = append(r.restored, id)
		switch d := &r.draft; {
		case old.Tip.SHA256 == d.Tip.SHA256:
			r.replaceBuffer(old.Buffer, store.Replaced)
		case old.Buffer == old.Tip.Text: // the agent had saved it, and only its review is owed
			if base, clashes := merge(old.Tip.Text, old.Base, d.Base); clashes == 0 {
				d.Base = base
			}
		default:
			d.Buffer, conflicts = merge(old.Tip.Text, old.Buffer, d.Buffer)
		}
		return nil
	})
	return conflicts, err
}

// DropAside deletes a draft that was set aside.
func (w *Workbench) DropAside(ctx context.Context, id string) error {
	return w.sync(ctx, nil, func(r *round) error {
		r.restored = append(r.restored, id)
		_, err := w.loadAside(id)
		return err
	})
}

// Conflicts counts the places in text at which a replay's marks still stand.
func Conflicts(text string) int {
	return strings.Count("\n"+text, "\n"+diffview.ConflictStart)
}

// shelves returns the places in which drafts are set aside, the usual one first.
func (w *Workbench) shelves() []*store.Drafts {
	if w.opts.Rescue == nil {
		return []*store.Drafts{w.opts.Drafts}
	}
	return []*store.Drafts{w.opts.Drafts, w.opts.Rescue}
}

func (w *Workbench) setAside(a aside) error {
	id := store.NewID()
	err := w.opts.Drafts.SetAside(id, a.draft, a.reason)
	if err != nil && w.opts.Rescue != nil && w.opts.Rescue.SetAside(id, a.draft, a.reason) == nil {
		return nil
	}
	return err
}

func (w *Workbench) listAsides() []store.Aside {
	var all []store.Aside
	for _, shelf := range w.shelves() {
		asides, _ := shelf.Asides() // a shelf that cannot be read has nothing to offer
		all = append(all, asides...)
	}
	slices.SortFunc(all, func(a, b store.Aside) int { return strings.Compare(b.ID, a.ID) })
	return slices.DeleteFunc(all, func(a store.Aside) bool { return a.ID == w.draft.rescueID })
}

func (w *Workbench) loadAside(id string) (store.Draft, error) {
	for _, shelf := range w.shelves() {
		if draft, err := shelf.LoadAside(id); !errors.Is(err, fs.ErrNotExist) {
			return draft, err
		}
	}
	return store.Draft{}, fmt.Errorf("no draft %q is set aside", id)
}

func (w *Workbench) dropAside(id string) {
	for _, shelf := range w.shelves() {
		_ = shelf.DropAside(id) // a copy too many does no harm
	}
}
