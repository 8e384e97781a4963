package draw

import (
	"sort"
	"strings"
	"unicode/utf8"

	"canvass/diffview"
)

const (
	// LongLine is the size in bytes past which a line is too long to read whole.
	LongLine = 2000
	// wholeHunk is the most lines of a hunk whose words are compared across lines.
	wholeHunk = 120
	// excerptContext is how many bytes stand around a change in an excerpt.
	excerptContext = 40
)

// Side is the old or the new text of a diff.
type Side int

// The sides.
const (
	Old Side = iota
	New
)

// Of returns this side of a change.
func (s Side) Of(c diffview.Change) diffview.Range {
	if s == Old {
		return c.Old
	}
	return c.New
}

// Line returns the line that an entry has on this side.
func (s Side) Line(e Entry) int {
	if s == Old {
		return e.Old
	}
	return e.New
}

// Text returns one side's text.
func (l *Layout) Text(s Side) diffview.Text {
	if s == Old {
		return l.Old
	}
	return l.New
}

type wordsKey struct{ hunk, pair int }

// Changes returns the changed words that touch an entry's line on one side, as
// offsets into both texts. Lines only added or only removed have none.
func (l *Layout) Changes(e Entry, side Side) []diffview.Change {
	line := side.Line(e)
	if e.Hunk == None || line == None {
		return nil
	}
	h, key := l.Hunks[e.Hunk], wordsKey{e.Hunk, None}
	if h.Added() == 0 || h.Removed() == 0 {
		return nil
	}
	if h.Added() == h.Removed() || h.Added()+h.Removed() > wholeHunk {
		if key.pair = line - h.NewStart; side == Old {
			key.pair = line - h.OldStart
		}
		if key.pair >= min(h.Added(), h.Removed()) {
			return nil
		}
		h.OldStart, h.NewStart = h.OldStart+key.pair, h.NewStart+key.pair
		h.OldEnd, h.NewEnd = h.OldStart+1, h.NewStart+1
	}
	changes, ok := l.words[key]
	if !ok {
		changes = l.compare(h)
		if l.words == nil {
			l.words = map[wordsKey][]diffview.Change{}
		}
		l.words[key] = changes
	}
	return Touching(changes, side, l.Text(side).LineStart(line), l.Text(side).LineStart(line+1))
}

func (l *Layout) compare(h diffview.Hunk) []diffview.Change {
	oldAt, newAt := l.Old.LineStart(h.OldStart), l.New.LineStart(h.NewStart)
	var changes []diffview.Change
	for _, c := range diffview.Words(l.Old.Span(h.OldStart, h.OldEnd), l.New.Span(h.NewStart, h.NewEnd)) {
		c.Old.Start, c.Old.End, c.New.Start, c.New.End = c.Old.Start+oldAt, c.Old.End+oldAt, c.New.Start+newAt, c.New.End+newAt
		// Words one space apart read as one change.
		if n := len(changes); n > 0 && c.Old.Start-changes[n-1].Old.End == 1 && l.Old.Slice(c.Old.Start-1, c.Old.Start) == " " {
			changes[n-1].Old.End, changes[n-1].New.End = c.Old.End, c.New.End
		} else {
			changes = append(changes, c)
		}
	}
	return changes
}

// Touching returns the changes that reach into the bytes from start up to end.
func Touching(changes []diffview.Change, side Side, start, end int) []diffview.Change {
	changes = changes[sort.Search(len(changes), func(i int) bool { return side.Of(changes[i]).End >= start }):]
	return changes[:sort.Search(len(changes), func(i int) bool { return side.Of(changes[i]).Start > end })]
}

// Excerpts returns the parts of a long removed line that are around its
// changes, one for each row, so that it does not bury what replaced it.
func (l *Layout) Excerpts(e Entry, width int) []diffview.Range {
	start := l.Old.LineStart(e.Old)
	line := l.Old.Content(e.Old)
	var parts []diffview.Range
	shown := -1
	for _, c := range l.Changes(e, Old) {
		first, end := max(c.Old.Start-start, 0), min(c.Old.End-start, len(line))
		if end < shown {
			continue
		}
		at := max(min(first, len(line))-min(excerptContext, width/3), shown, 0)
		for at > 0 && at < len(line) && !utf8.RuneStart(line[at]) {
			at--
		}
		for at <= end && at < len(line) {
			shown = at + max(Fit(line[at:], width), 1)
			parts, at = append(parts, diffview.Range{Start: at, End: shown}), shown
		}
	}
	return parts
}

// OnlySpace reports whether a hunk changes nothing but white space and line
// endings, which its lines alone may not show.
func (l *Layout) OnlySpace(i int) bool {
	h := l.Hunks[i]
	if l.Old.LineStart(h.OldEnd)-l.Old.LineStart(h.OldStart)+l.New.LineStart(h.NewEnd)-l.New.LineStart(h.NewStart) > 8*LongLine {
		return false
	}
	squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }
	return squeeze(l.Old.Span(h.OldStart, h.OldEnd)) == squeeze(l.New.Span(h.NewStart, h.NewEnd))
}
