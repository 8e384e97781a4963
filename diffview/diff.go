package diffview

import "sort"

// Hunk says that the old text's lines from OldStart up to OldEnd became the new
// text's lines from NewStart up to NewEnd. Either range may be empty.
type Hunk struct{ OldStart, OldEnd, NewStart, NewEnd int }

// Removed counts the hunk's old lines.
func (h Hunk) Removed() int { return h.OldEnd - h.OldStart }

// Added counts the hunk's new lines.
func (h Hunk) Added() int { return h.NewEnd - h.NewStart }

func (h Hunk) shift(oldBy, newBy int) Hunk {
	return Hunk{h.OldStart + oldBy, h.OldEnd + oldBy, h.NewStart + newBy, h.NewEnd + newBy}
}

// Diff is two texts and the hunks between them. The hunks are in order, do not
// touch, and are none exactly when the texts are equal. Do not modify them.
type Diff struct {
	Old, New Text
	Hunks    []Hunk
}

// Compare finds the hunks between two texts.
func Compare(before, after Text) Diff { return Diff{Old: before, New: before}.Follow(after) }

const (
	// margin is how near a hunk must be to an edit to be found again with it.
	margin = 8
	// largeHunk is the size in lines past which a small edit only stretches a
	// hunk, so that typing in a rewritten file does not compare all of it.
	largeHunk = 1000
)

// Follow returns the diff from the same old text to text. When text is an edit
// of d.New, the cost follows the size of the edit, and distant hunks stay as they are.
func (d Diff) Follow(text Text) Diff {
	edit, changed := changedLines(d.New, text)
	if !changed {
		return Diff{d.Old, text, d.Hunks}
	}
	if d.Old.Equal(text) {
		return Diff{Old: d.Old, New: text}
	}
	first, end, window := d.around(edit, margin)
	stretch := window.Removed()+window.Added() > largeHunk && edit.Removed()+edit.Added() <= margin
	if stretch {
		first, end, window = d.around(edit, 0)
	}
	grown := edit.Added() - edit.Removed()
	window.NewEnd += grown

	next := Diff{d.Old, text, append(make([]Hunk, 0, len(d.Hunks)+1), d.Hunks[:first]...)}
	switch window = next.trim(window); {
	case window.Removed()+window.Added() == 0:
	case stretch:
		next.Hunks = append(next.Hunks, window)
	default:
		next.Hunks = next.appendHunks(next.Hunks, window)
	}
	for _, h := range d.Hunks[end:] {
		next.Hunks = append(next.Hunks, h.shift(0, grown))
	}
	return next
}

// changedLines returns one hunk that covers every difference between a and b.
func changedLines(a, b Text) (h Hunk, changed bool) {
	head := commonHead(a, b)
	if head == max(a.size, b.size) {
		return Hunk{}, false
	}
	first := min(a.LineAt(head), b.LineAt(head))
	tail := commonTail(a, b, min(a.size, b.size)-a.LineStart(first))
	kept := min(a.linesFrom(a.size-tail), b.linesFrom(b.size-tail))
	return Hunk{first, a.lines - kept, first, b.lines - kept}, true
}

// linesFrom counts the lines that start at or after offset.
func (t Text) linesFrom(offset int) int {
	line := t.LineAt(offset)
	if t.LineStart(line) < offset {
		line++
	}
	return t.lines - line
}

// around returns the hunks within reach lines of an edit of d.New, and the
// window of both texts that holds them and the edit.
func (d Diff) around(edit Hunk, reach int) (first, end int, window Hunk) {
	first = sort.Search(len(d.Hunks), func(i int) bool { return d.Hunks[i].NewEnd >= edit.OldStart-reach })
	end = sort.Search(len(d.Hunks), func(i int) bool { return d.Hunks[i].NewStart > edit.OldEnd+reach })
	window.NewStart, window.NewEnd = edit.OldStart, edit.OldEnd
	if first < end {
		window.NewStart = min(window.NewStart, d.Hunks[first].NewStart)
		window.NewEnd = max(window.NewEnd, d.Hunks[end-1].NewEnd)
	}
	window.OldStart, window.OldEnd = window.NewStart-d.growth(first), window.NewEnd-d.growth(end)
	return first, end, window
}

// growth is how many lines the first n hunks add.
func (d Diff) growth(n int) int {
	if n == 0 {
		return 0
	}
	return d.Hunks[n-1].NewEnd - d.Hunks[n-1].OldEnd
}

// trim drops the equal lines at both ends of a window.
func (d Diff) trim(h Hunk) Hunk {
	for h.Removed() > 0 && h.Added() > 0 && d.Old.Line(h.OldStart) == d.New.Line(h.NewStart) {
		h.OldStart, h.NewStart = h.OldStart+1, h.NewStart+1
	}
	for h.Removed() > 0 && h.Added() > 0 && d.Old.Line(h.OldEnd-1) == d.New.Line(h.NewEnd-1) {
		h.OldEnd, h.NewEnd = h.OldEnd-1, h.NewEnd-1
	}
	return h
}

// Stat counts the lines added and removed.
func (d Diff) Stat() (added, removed int) {
	for _, h := range d.Hunks {
		added, removed = added+h.Added(), removed+h.Removed()
	}
	return added, removed
}

// accept returns the diff after the old text has taken hunk i.
func (d Diff) accept(i int) Diff {
	h := d.Hunks[i]
	old := d.Old.replace(d.Old.LineStart(h.OldStart), d.Old.LineStart(h.OldEnd), d.New.Span(h.NewStart, h.NewEnd))
	return Diff{old, d.New, d.without(i, h.Added()-h.Removed(), 0)}.settled()
}

// discard returns the diff after the new text has given up hunk i, and that edit.
func (d Diff) discard(i int) (Diff, Edit) {
	h := d.Hunks[i]
	e := d.revert(h)
	return Diff{d.Old, d.New.replace(e.Start, e.end(), e.New), d.without(i, 0, h.Removed()-h.Added())}.settled(), e
}

// revert returns the edit of the new text that takes h back.
func (d Diff) revert(h Hunk) Edit {
	return Edit{d.New.LineStart(h.NewStart), d.New.Span(h.NewStart, h.NewEnd), d.Old.Span(h.OldStart, h.OldEnd)}
}

func (d Diff) without(i, oldBy, newBy int) []Hunk {
	hunks := append(make([]Hunk, 0, len(d.Hunks)-1), d.Hunks[:i]...)
	for _, h := range d.Hunks[i+1:] {
		hunks = append(hunks, h.shift(oldBy, newBy))
	}
	return hunks
}

// settled drops hunks that cancel each other out.
func (d Diff) settled() Diff {
	if d.Old.Equal(d.New) {
		d.Hunks = nil
	}
	return d
}
