// Package draw works out what a diff looks like, apart from any terminal: the
// order of its lines, where they wrap, their XML colours and changed words. The
// cost of each answer follows what is in view, not the size of the text.
package draw

import (
	"sort"

	"canvass/diffview"
)

// None stands for a line or hunk that an entry does not have.
const None = -1

// Entry is one line of the view before wrapping. With neither an old nor a new
// line, it is its hunk's header.
type Entry struct{ Hunk, Old, New int }

// IsHeader reports whether the entry heads a hunk.
func (e Entry) IsHeader() bool { return e.Old == None && e.New == None }

// Layout numbers the entries of a diff: unchanged lines, and for each hunk a
// header and its lines, either removed then added or side by side.
type Layout struct {
	diffview.Diff
	Split   bool
	headers []int // the entry of each hunk's header
	words   map[wordsKey][]diffview.Change
}

// NewLayout lays a diff out inline, or with split side by side.
func NewLayout(d diffview.Diff, split bool) *Layout {
	l := &Layout{Diff: d, Split: split, headers: make([]int, len(d.Hunks))}
	extra := 0
	for i, h := range d.Hunks {
		l.headers[i] = h.NewStart + extra
		extra += l.size(h) - h.Added()
	}
	return l
}

// size counts a hunk's entries.
func (l *Layout) size(h diffview.Hunk) int {
	if l.Split {
		return 1 + max(h.Removed(), h.Added())
	}
	return 1 + h.Removed() + h.Added()
}

// LastLine is the last line that a cursor can stand on.
func (l *Layout) LastLine() int { return l.New.LineAt(l.New.Len()) }

// Len counts the entries.
func (l *Layout) Len() int {
	n := len(l.Hunks)
	if n == 0 {
		return l.LastLine() + 1
	}
	return l.headers[n-1] + l.size(l.Hunks[n-1]) + l.LastLine() + 1 - l.Hunks[n-1].NewEnd
}

// Header returns the entry that heads hunk i.
func (l *Layout) Header(i int) int { return l.headers[i] }

// HunkBefore returns the last hunk whose header is at or before an entry, or None.
func (l *Layout) HunkBefore(entry int) int { return sort.SearchInts(l.headers, entry+1) - 1 }

// Entry returns entry n.
func (l *Layout) Entry(n int) Entry {
	i := l.HunkBefore(n)
	if i == None {
		return Entry{None, n, n}
	}
	h := l.Hunks[i]
	if past := n - l.headers[i] - l.size(h); past >= 0 {
		return Entry{None, h.OldEnd + past, h.NewEnd + past}
	}
	e, k := Entry{i, None, None}, n-l.headers[i]-1
	if k >= 0 && k < h.Removed() {
		e.Old = h.OldStart + k
	}
	if !l.Split {
		k -= h.Removed()
	}
	if k >= 0 && k < h.Added() {
		e.New = h.NewStart + k
	}
	return e
}

// EntryOf returns the entry that shows a line of the new text.
func (l *Layout) EntryOf(line int) int {
	i := sort.Search(len(l.Hunks), func(i int) bool { return l.Hunks[i].NewStart > line }) - 1
	if i == None {
		return line
	}
	h := l.Hunks[i]
	if l.Split && line < h.NewEnd {
		return l.headers[i] + 1 + line - h.NewStart
	}
	return l.headers[i] + l.size(h) + line - h.NewEnd
}

// LineNear returns the line of the new text that entry n shows, or else the
// first one after it.
func (l *Layout) LineNear(n int) int {
	e := l.Entry(n)
	switch {
	case e.New != None:
		return e.New
	case l.Split && !e.IsHeader():
		return min(l.Hunks[e.Hunk].NewEnd, l.LastLine())
	}
	return l.Hunks[e.Hunk].NewStart
}
