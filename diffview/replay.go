package diffview

import "strings"

// The lines that Replay puts around a conflict.
const (
	ConflictStart  = "<<<<<<< draft"
	ConflictMiddle = "======="
	ConflictEnd    = ">>>>>>> saved"
)

// Replay makes the changes that turned base into draft again on tip, which also
// came from base. Where both changed the same words differently, it keeps both
// between conflict marks, and counts those places.
func Replay(base, draft, tip string) (text string, conflicts int) {
	old := NewText(base)
	ours, theirs := replaySide{Diff: Compare(old, NewText(draft))}, replaySide{Diff: Compare(old, NewText(tip))}
	var b strings.Builder
	at := 0
	for ours.more() || theirs.more() {
		start := min(ours.nextStart(), theirs.nextStart())
		fromOurs, fromTheirs := start+ours.growth(ours.next), start+theirs.growth(theirs.next)
		end := start
		for ours.take(start, &end) || theirs.take(start, &end) { //nolint:revive // take does the work
		}
		b.WriteString(old.Span(at, start))
		mine := ours.New.Span(fromOurs, end+ours.growth(ours.next))
		other := theirs.New.Span(fromTheirs, end+theirs.growth(theirs.next))
		merged, ok := mergeWords(old.Span(start, end), mine, other)
		if !ok {
			merged = markConflict(mine, other, theirs.New.Newline(fromTheirs))
			conflicts++
		}
		b.WriteString(merged)
		at = end
	}
	b.WriteString(old.Span(at, old.lines))
	return b.String(), conflicts
}

type replaySide struct {
	Diff
	next int // the first hunk not yet replayed
}

func (s *replaySide) more() bool { return s.next < len(s.Hunks) }

func (s *replaySide) nextStart() int {
	if !s.more() {
		return s.Old.lines
	}
	return s.Hunks[s.next].OldStart
}

// take adds the next hunk to the region that ends at end, if it overlaps it or
// would join its last line.
func (s *replaySide) take(start int, end *int) bool {
	if !s.more() {
		return false
	}
	h := s.Hunks[s.next]
	if h.OldStart != start && h.OldStart >= *end && *end != s.Old.lines {
		return false
	}
	*end = max(*end, h.OldEnd)
	s.next++
	return true
}

// mergeWords joins two edits of base whose changed words are apart, which keeps
// programs written on a few long lines from conflicting everywhere.
func mergeWords(base, a, b string) (merged string, ok bool) {
	switch {
	case a == base || a == b:
		return b, true
	case b == base:
		return a, true
	}
	var out strings.Builder
	changes, texts := [2][]Change{Words(base, a), Words(base, b)}, [2]string{a, b}
	at, started := 0, false
	for len(changes[0])+len(changes[1]) > 0 {
		side := 0
		if len(changes[0]) == 0 || len(changes[1]) > 0 && changes[1][0].Old.Start < changes[0][0].Old.Start {
			side = 1
		}
		c := changes[side][0]
		if started && c.Old.Start <= at {
			return "", false
		}
		out.WriteString(base[at:c.Old.Start])
		out.WriteString(texts[side][c.New.Start:c.New.End])
		at, started, changes[side] = c.Old.End, true, changes[side][1:]
	}
	return out.String() + base[at:], true
}

func markConflict(draft, tip, newline string) string {
	ended := func(s string) string {
		if s == "" || strings.HasSuffix(s, "\n") {
			return s
		}
		return s + newline
	}
	return ConflictStart + newline + ended(draft) + ConflictMiddle + newline + ended(tip) + ConflictEnd + newline
}
