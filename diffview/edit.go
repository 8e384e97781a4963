package diffview

import (
	"errors"
	"strings"
)

// ErrStale means that the buffer changed after an edit or a choice of hunk was
// worked out. Nothing was done.
var ErrStale = errors.New("the buffer has changed there")

// Edit replaces Old, which starts at offset Start, with New.
type Edit struct {
	Start    int
	Old, New string
}

func (e Edit) end() int { return e.Start + len(e.Old) }

// check requires edits that are in order, do not overlap and match the text.
func check(t Text, edits []Edit) error {
	at := 0
	for _, e := range edits {
		if e.Start < at || e.end() > t.size || t.Slice(e.Start, e.end()) != e.Old {
			return ErrStale
		}
		at = e.end()
	}
	return nil
}

// apply makes checked edits, of which there is at least one.
func (t Text) apply(edits []Edit) Text {
	var b strings.Builder
	at := edits[0].Start
	for _, e := range edits {
		b.WriteString(t.Slice(at, e.Start))
		b.WriteString(e.New)
		at = e.end()
	}
	return t.replace(edits[0].Start, at, b.String())
}

// invert returns the edits that take the given ones back. They own their
// strings, so that history does not pin old copies of a long line.
func invert(edits []Edit) []Edit {
	inverse := make([]Edit, len(edits))
	shift := 0
	for i, e := range edits {
		inverse[i] = Edit{e.Start + shift, strings.Clone(e.New), strings.Clone(e.Old)}
		shift += len(e.New) - len(e.Old)
	}
	return inverse
}

// editBetween returns one edit that turns a into b.
func editBetween(a, b Text) Edit {
	head := commonHead(a, b)
	tail := commonTail(a, b, min(a.size, b.size)-head)
	return Edit{head, a.Slice(head, a.size-tail), b.Slice(head, b.size-tail)}
}
