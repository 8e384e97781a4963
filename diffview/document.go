package diffview

import (
	"slices"
	"sync"
)

// Snapshot is a Document at one moment: Old is the reviewed base, New is the
// buffer, and Hunks are what is unreviewed.
type Snapshot struct {
	Diff
	// Version grows with every change to the buffer or the reviewed base.
	Version uint64
}

// Document is a buffer with its reviewed base and undo history. It is safe for
// use by several goroutines. Undo and redo change the buffer only.
type Document struct {
	mu         sync.Mutex
	now        Snapshot
	undo, redo []step
	typing     bool // the last step may take further typing
	listeners  []func()
}

// step is one undo step: batches of edits, to be made from last to first.
type step [][]Edit

// New returns a document with no history.
func New(base, buffer string) *Document {
	return &Document{now: Snapshot{Diff: compareStrings(base, buffer)}}
}

func compareStrings(base, buffer string) Diff {
	old := NewText(base)
	if base == buffer {
		return Diff{Old: old, New: old}
	}
	return Compare(old, NewText(buffer))
}

// Snapshot returns the present state, at no cost.
func (d *Document) Snapshot() Snapshot {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.now
}

// OnChange has f called after every change, on the goroutine that made it.
// It may use the document, and must not block.
func (d *Document) OnChange(f func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.listeners = append(d.listeners, f)
}

// change runs f under the lock, and tells the listeners if it changed anything.
func (d *Document) change(f func()) {
	d.mu.Lock()
	version := d.now.Version
	f()
	listeners, changed := d.listeners, d.now.Version != version
	d.mu.Unlock()
	if changed {
		for _, tell := range listeners {
			tell()
		}
	}
}

func (d *Document) set(diff Diff) {
	d.now, d.typing = Snapshot{diff, d.now.Version + 1}, false
}

// record moves to diff, which edits made, as a new undo step.
func (d *Document) record(diff Diff, edits ...Edit) {
	d.undo, d.redo = append(d.undo, step{invert(edits)}), nil
	d.set(diff)
}

// Apply makes all the edits as one undo step, or none and returns ErrStale.
// Their offsets all refer to the buffer as it is; they must not overlap.
func (d *Document) Apply(edits ...Edit) (err error) {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return a.Start - b.Start })
	d.change(func() {
		if err = check(d.now.New, edits); err == nil && slices.ContainsFunc(edits, func(e Edit) bool { return e.Old != e.New }) {
			d.record(d.now.Follow(d.now.New.apply(edits)), edits...)
		}
	})
	return err
}

// Type makes one edit, which joins the undo step of the typing just before it.
// EndTyping, or any other change, closes that step.
func (d *Document) Type(e Edit) (err error) {
	edits := []Edit{e}
	d.change(func() {
		if err = check(d.now.New, edits); err != nil || e.Old == e.New {
			return
		}
		if !d.typing {
			d.undo, d.redo = append(d.undo, nil), nil
		}
		last := &d.undo[len(d.undo)-1]
		*last = append(*last, invert(edits))
		d.set(d.now.Follow(d.now.New.apply(edits)))
		d.typing = true
	})
	return err
}

// EndTyping makes the next Type start a new undo step.
func (d *Document) EndTyping() { d.change(func() { d.typing = false }) }

// SetBuffer replaces the whole buffer, as one undo step.
func (d *Document) SetBuffer(text string) {
	d.change(func() {
		if e := editBetween(d.now.New, NewText(text)); e.Old != e.New {
			d.record(d.now.Follow(d.now.New.replace(e.Start, e.end(), e.New)), e)
		}
	})
}

// Accept gives the reviewed base hunk i of seen. It returns ErrStale if the
// document has changed since, so that nobody accepts what they did not see.
func (d *Document) Accept(seen Snapshot, i int) error {
	return d.onHunk(seen, i, func() { d.set(d.now.accept(i)) })
}

// Discard takes hunk i of seen out of the buffer, as one undo step. It returns
// ErrStale if the document has changed since.
func (d *Document) Discard(seen Snapshot, i int) error {
	return d.onHunk(seen, i, func() { d.record(d.now.discard(i)) })
}

func (d *Document) onHunk(seen Snapshot, i int, act func()) error {
	err := ErrStale
	d.change(func() {
		if seen.Version == d.now.Version && i >= 0 && i < len(d.now.Hunks) {
			act()
			err = nil
		}
	})
	return err
}

// AcceptAll makes the buffer the reviewed base.
func (d *Document) AcceptAll() {
	d.change(func() {
		if len(d.now.Hunks) > 0 {
			d.set(Diff{Old: d.now.New, New: d.now.New})
		}
	})
}

// DiscardAll makes the reviewed base the buffer, as one undo step.
func (d *Document) DiscardAll() {
	d.change(func() {
		if len(d.now.Hunks) == 0 {
			return
		}
		edits := make([]Edit, len(d.now.Hunks))
		for i, h := range d.now.Hunks {
			edits[i] = d.now.revert(h)
		}
		d.record(Diff{Old: d.now.Old, New: d.now.Old}, edits...)
	})
}

// Undo takes back the last step. It returns the offset at which the buffer
// changed, and false when there was nothing to take back.
func (d *Document) Undo() (offset int, ok bool) { return d.travel(&d.undo, &d.redo) }

// Redo makes the last undone step again, and returns as Undo does.
func (d *Document) Redo() (offset int, ok bool) { return d.travel(&d.redo, &d.undo) }

func (d *Document) travel(from, to *[]step) (offset int, ok bool) {
	d.change(func() {
		if ok = len(*from) > 0; !ok {
			return
		}
		var back step
		text := d.now.New
		for _, edits := range slices.Backward((*from)[len(*from)-1]) {
			text, back = text.apply(edits), append(back, invert(edits))
		}
		*from, *to = (*from)[:len(*from)-1], append(*to, back)
		offset = commonHead(d.now.New, text)
		d.set(d.now.Follow(text))
	})
	return offset, ok
}
