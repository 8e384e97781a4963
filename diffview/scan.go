package diffview

import "strings"

// scanReach is how many lines of each side a hunk found by scan can have.
const scanReach = 32

// appendHunks finds the hunks in a window.
func (d Diff) appendHunks(hunks []Hunk, window Hunk) []Hunk {
	var found []Hunk
	ok := false
	if window.Removed()+window.Added() > largeHunk {
		found, ok = scan(d.Old.Span(window.OldStart, window.OldEnd), d.New.Span(window.NewStart, window.NewEnd))
	}
	if !ok {
		found = differences(d.Old.lineList(window.OldStart, window.OldEnd), d.New.lineList(window.NewStart, window.NewEnd))
	}
	for _, h := range found {
		hunks = append(hunks, h.shift(window.OldStart, window.NewStart))
	}
	return hunks
}

// scan compares large texts with scattered small changes at the speed of
// memcmp, by getting back in step at the nearest equal lines. That is greedy,
// but if no line is both removed and added, no diff could be shorter. Otherwise
// it gives up.
func scan(a, b string) (hunks []Hunk, ok bool) {
	wasAdded := map[string]bool{} // for each changed line
	var at Hunk
	var bufferA, bufferB [scanReach]string
	for a != b {
		same := strings.LastIndexByte(a[:commonPrefix(a, b)], '\n') + 1
		lines := strings.Count(a[:same], "\n")
		a, b = a[same:], b[same:]
		removed, added, ok := outOfStep(firstLines(bufferA[:0], a), firstLines(bufferB[:0], b))
		if !ok {
			return nil, false
		}
		for side, text := range [...]*string{&a, &b} {
			for _, line := range [...][]string{removed, added}[side] {
				if was, seen := wasAdded[line]; seen && was != (side == 1) {
					return nil, false
				}
				wasAdded[line], *text = side == 1, (*text)[len(line):]
			}
		}
		at = Hunk{at.OldEnd + lines, at.OldEnd + lines + len(removed), at.NewEnd + lines, at.NewEnd + lines + len(added)}
		hunks = append(hunks, at)
	}
	return hunks, true
}

// firstLines fills lines from s, with "" for each past its end.
func firstLines(lines []string, s string) []string {
	for len(lines) < cap(lines) {
		n := lineLength(s)
		lines, s = append(lines, s[:n]), s[n:]
	}
	return lines
}

// outOfStep returns the fewest lines after which a and b have an equal one, or both end.
func outOfStep(a, b []string) (removed, added []string, ok bool) {
	for total := 1; total < scanReach; total++ {
		for i := 0; i <= total; i++ {
			if a[i] == b[total-i] {
				return a[:i], b[:total-i], true
			}
		}
	}
	return nil, nil, false
}
