package workbench

import (
	"context"
	"fmt"

	"canvass/diffview"
	"canvass/session/api"
	"canvass/session/store"
)

// round is one sync, worked out but not yet written.
type round struct {
	seen   diffview.Snapshot // the document when the round began
	began  store.Draft       // the same, as a draft
	stored store.Draft       // what the disk holds
	draft  store.Draft       // what the disk and the document are to hold

	asides   []aside  // to write first
	restored []string // asides to drop once draft is written
	fresh    bool     // the buffer starts again from another tip
	notices  []string
}

type aside struct {
	draft  store.Draft
	reason store.Reason
}

func (r *round) noticef(format string, args ...any) {
	r.notices = append(r.notices, fmt.Sprintf(format, args...))
}

// reconcile merges the document with what other processes wrote to the draft,
// and carries the result to the tip. It changes nothing but a damaged draft file.
func (w *Workbench) reconcile(ctx context.Context, tip api.Content) (*round, error) {
	k := &w.draft
	r := &round{seen: w.doc.Snapshot(), stored: k.stored}
	r.began = store.Draft{Tip: k.tip, Saving: k.intent, Base: textOf(r.seen.Old, k.stored.Base), Buffer: textOf(r.seen.New, k.stored.Buffer)}
	r.draft = r.began

	switch stamp, err := w.opts.Drafts.Stamp(); {
	case err == nil && stamp == k.stored.Stamp:
	case err != nil: // no writer leaves that, so the document is all there is
		if _, err := w.loadDraft(); err != nil {
			return nil, err
		}
		r.stored = store.NewDraft(k.tip)
	default:
		theirs, err := w.opts.Drafts.Load()
		if err != nil {
			return nil, err
		}
		tip = w.newestTip(ctx, tip, theirs)
		if theirs.Stamp == "" {
			theirs = store.NewDraft(tip)
		}
		r.takeIn(theirs)
	}
	w.carry(r, tip)
	return r, nil
}

// textOf returns t as a string, which is like itself if they are equal: the
// reviewed base seldom changes, and need not be copied on every write.
func textOf(t diffview.Text, like string) string {
	if t.Len() == len(like) && t.Equal(diffview.NewText(like)) {
		return like
	}
	return t.String()
}

// newestTip looks again, since the process that changed the draft may have
// saved. The network is not asked: a draft must never wait for it.
func (w *Workbench) newestTip(ctx context.Context, known api.Content, theirs store.Draft) api.Content {
	if w.opts.Host == "" {
		if tip, err := w.backend.Tip(ctx); err == nil {
			return tip
		}
	}
	if theirs.Stamp != "" && theirs.Tip.Number > known.Number {
		return theirs.Tip
	}
	return known
}

// takeIn replays this process's unwritten edits on another process's draft.
func (r *round) takeIn(theirs store.Draft) {
	mine, common := r.draft, r.stored
	r.stored, r.draft = theirs, theirs
	r.fresh = theirs.Tip.SHA256 != mine.Tip.SHA256 && theirs.Buffer != common.Buffer
	r.draft.Base = mergeBase(common.Base, mine.Base, theirs.Base)
	var conflicts int
	if r.draft.Buffer, conflicts = merge(common.Buffer, mine.Buffer, theirs.Buffer); conflicts > 0 {
		r.noticef("Another canvass changed the same text at the same moment. Both versions are in the buffer: search for %q.", diffview.ConflictStart)
	}
}

func merge(common, mine, theirs string) (text string, conflicts int) {
	switch {
	case mine == common || mine == theirs:
		return theirs, 0
	case theirs == common:
		return mine, 0
	}
	return diffview.Replay(common, mine, theirs)
}

// mergeBase merges two reviewed bases. If they accepted different text for one
// place, neither holds, and it is all reviewed again.
func mergeBase(common, mine, theirs string) string {
	if text, conflicts := merge(common, mine, theirs); conflicts == 0 {
		return text
	}
	return common
}

// carry moves the round's draft to the tip. It stays if the tip is its own
// doing, and is set aside otherwise.
func (w *Workbench) carry(r *round, tip api.Content) {
	d := &r.draft
	switch {
	case d.Tip.SHA256 == tip.SHA256:
		d.Tip = tip
	case d.Saving.SHA256 == tip.SHA256:
		if d.Saving.Accept {
			d.Base = tip.Text
		}
		d.Tip, d.Saving = tip, store.Intent{}
	case d.Clean() || d.Buffer == tip.Text:
		r.noticef("%s was changed %s, and is now at revision %d.", w.opts.Name, w.where(), tip.Number)
		w.startOn(r, tip)
	default:
		r.asides = append(r.asides, aside{*d, store.TipMoved})
		r.noticef("%s was changed %s. Your draft is set aside: restore it to replay it on revision %d.", w.opts.Name, w.where(), tip.Number)
		w.startOn(r, tip)
	}
}

func (w *Workbench) where() string {
	if w.opts.Host == "" {
		return "on disk"
	}
	return "on " + w.opts.Host
}

// startOn opens the buffer on a tip. A draft belongs to its tip, so one that
// was set aside when this tip went away, with a git branch say, comes back with it.
func (w *Workbench) startOn(r *round, tip api.Content) {
	r.draft, r.fresh = store.NewDraft(tip), true
	for _, a := range w.listAsides() {
		if a.Reason != store.TipMoved || a.TipSHA256 != tip.SHA256 {
			continue
		}
		if back, err := w.loadAside(a.ID); err == nil {
			r.draft.Base, r.draft.Buffer = back.Base, back.Buffer
			r.restored = append(r.restored, a.ID)
			r.noticef("The draft that you had made on this text is back.")
		}
		return
	}
}
