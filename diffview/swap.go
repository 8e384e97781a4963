package diffview

// Swap replaces the reviewed base and the buffer at once, the buffer as one
// undo step. It returns ErrStale if the document has changed since seen, so
// that text worked out in the background never overwrites a keystroke.
func (d *Document) Swap(seen Snapshot, base, buffer string) error {
	diff, e := seen.Diff, editBetween(seen.New, NewText(buffer))
	if e.Old != e.New {
		diff = diff.Follow(seen.New.replace(e.Start, e.end(), e.New))
	}
	old := NewText(base)
	rebased := !old.Equal(seen.Old)
	if rebased {
		diff = Compare(old, diff.New)
	}
	err := ErrStale
	d.change(func() {
		if seen.Version != d.now.Version {
			return
		}
		if err = nil; e.Old != e.New {
			d.record(diff, e)
		} else if rebased {
			d.set(diff)
		}
	})
	return err
}

// Forget drops the undo history.
func (d *Document) Forget() {
	d.change(func() { d.undo, d.redo, d.typing = nil, nil, false })
}
