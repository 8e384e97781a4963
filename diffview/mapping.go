package diffview

import (
	"sort"
	"strings"
)

// MapLine returns where a line of the old text is in the new one, and whether
// it is unchanged. A changed line maps to its like in the hunk that replaced
// it; a removed one to the line that follows.
func (d Diff) MapLine(line int) (mapped int, unchanged bool) {
	i := d.hunkAfter(line)
	if i == len(d.Hunks) || line < d.Hunks[i].OldStart {
		return line + d.growth(i), true
	}
	h := d.Hunks[i]
	if h.Added() == h.Removed() || h.Added()+h.Removed() > largeHunk {
		return h.NewStart + min(line-h.OldStart, max(h.Added()-1, 0)), false
	}
	// The middle of a line says more about it than its indentation does.
	middle := d.Old.LineStart(line) + len(d.Old.Content(line))/2
	return min(d.New.LineAt(d.MapOffset(middle)), max(h.NewEnd-1, h.NewStart)), false
}

// hunkAfter returns the index of the first hunk that ends after an old line.
func (d Diff) hunkAfter(line int) int {
	return sort.Search(len(d.Hunks), func(i int) bool { return d.Hunks[i].OldEnd > line })
}

// MapOffset returns where a byte of the old text is in the new one. A byte that
// was replaced maps to the start of what replaced it.
func (d Diff) MapOffset(offset int) int {
	line := d.Old.LineAt(offset)
	i := d.hunkAfter(line)
	if i == len(d.Hunks) || line < d.Hunks[i].OldStart {
		return d.New.LineStart(line+d.growth(i)) + offset - d.Old.LineStart(line)
	}
	h := d.Hunks[i]
	offset -= d.Old.LineStart(h.OldStart)
	shift := 0
	for _, c := range Words(d.Old.Span(h.OldStart, h.OldEnd), d.New.Span(h.NewStart, h.NewEnd)) {
		if offset < c.Old.Start {
			break
		}
		if offset < c.Old.End {
			offset, shift = c.New.Start, 0
			break
		}
		shift = c.New.End - c.Old.End
	}
	return d.New.LineStart(h.NewStart) + offset + shift
}

// Rebase moves edits of the old text onto the new one. It returns ErrStale when
// the text that one of them replaces, or stands in, has changed since.
func (d Diff) Rebase(edits []Edit) ([]Edit, error) {
	moved := make([]Edit, len(edits))
	for i, e := range edits {
		moved[i] = Edit{d.MapOffset(e.Start), e.Old, e.New}
		if e.Old == "" && !d.keepsPlace(e.Start, moved[i].Start) {
			return nil, ErrStale
		}
	}
	if err := check(d.New, moved); err != nil {
		return nil, err
	}
	return moved, nil
}

// keepsPlace reports whether an insertion would still have its neighbours:
// lines around it, or the same byte on one side within a line that is still there.
func (d Diff) keepsPlace(from, to int) bool {
	line := d.Old.LineAt(from)
	if i := d.hunkAfter(line); i < len(d.Hunks) && d.Hunks[i].Added() == 0 && d.Old.LineStart(d.Hunks[i].OldStart) < from {
		return false
	}
	before := d.Old.Slice(from-1, from)
	if before == "" || strings.HasSuffix(before, "\n") {
		return to == d.New.LineStart(d.New.LineAt(to))
	}
	return before == d.New.Slice(to-1, to) || d.Old.Slice(from, from+1) == d.New.Slice(to, to+1)
}
