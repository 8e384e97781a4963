package diffview

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Range is the bytes from Start up to End.
type Range struct{ Start, End int }

// Change is a run of words that differs between two strings. One side may be empty.
type Change struct{ Old, New Range }

const (
	// splitLimit is the size past which strings are lined up and taken in halves.
	splitLimit = 2 << 10
	// wordLimit is the most bytes that are compared word by word at once.
	wordLimit = 32 << 10
	// probeSize is the length of the sample that lines up two long strings.
	probeSize = 96
)

// Words returns the words that differ between a and b, in order. Strings of
// megabytes with a few changes cost little more than reading them.
func Words(a, b string) []Change { return appendWords(nil, a, b, 0, 0) }

func appendWords(changes []Change, a, b string, atA, atB int) []Change {
	head := commonPrefix(a, b)
	if head == len(a) && head == len(b) {
		return changes
	}
	for head > 0 && (insideWord(a, head) || insideWord(b, head)) {
		head--
	}
	a, b, atA, atB = a[head:], b[head:], atA+head, atB+head
	tail := commonSuffix(a, b)
	for tail > 0 && (insideWord(a, len(a)-tail) || insideWord(b, len(b)-tail)) {
		tail--
	}
	a, b = a[:len(a)-tail], b[:len(b)-tail]

	if len(a)+len(b) > splitLimit {
		if i, j, ok := lineUp(a, b); ok {
			changes = appendWords(changes, a[:i], b[:j], atA, atB)
			return appendWords(changes, a[i:], b[j:], atA+i, atB+j)
		}
	}
	if len(a)+len(b) > wordLimit {
		return append(changes, Change{Range{atA, atA + len(a)}, Range{atB, atB + len(b)}})
	}
	wordsA, startsA := splitWords(a, atA)
	wordsB, startsB := splitWords(b, atB)
	for _, h := range differences(wordsA, wordsB) {
		changes = append(changes, Change{Range{startsA[h.OldStart], startsA[h.OldEnd]}, Range{startsB[h.NewStart], startsB[h.NewEnd]}})
	}
	return changes
}

// lineUp finds a place inside a that is also in b, as near as it can to where
// it would be if nothing had moved.
func lineUp(a, b string) (i, j int, ok bool) {
	for _, eighth := range [...]int{4, 3, 5, 2, 6} {
		i = len(a) * eighth / 8
		for i < len(a) && insideWord(a, i) {
			i++
		}
		if i == 0 || i+probeSize > len(a) {
			continue
		}
		probe, from := a[i:i+probeSize], min(i, len(b))
		ahead := strings.Index(b[from:min(from+wordLimit+max(len(b)-len(a), 0), len(b))], probe)
		start := max(from-wordLimit-max(len(a)-len(b), 0), 0)
		if ahead >= 0 {
			start = max(start, from-ahead)
		}
		behind := strings.LastIndex(b[start:min(from+probeSize, len(b))], probe)
		switch {
		case behind >= 0 && (ahead < 0 || from-start-behind < ahead):
			return i, start + behind, true
		case ahead >= 0:
			return i, from + ahead, true
		}
	}
	return 0, 0, false
}

// splitWords cuts s into words and single other characters. The starts end
// with the end of s, and all count from offset.
func splitWords(s string, offset int) (words []string, starts []int) {
	start := 0
	for i := 1; i <= len(s); i++ {
		if !insideWord(s, i) {
			words, starts, start = append(words, s[start:i]), append(starts, offset+start), i
		}
	}
	return words, append(starts, offset+len(s))
}

// insideWord reports whether cutting s at i would split a word or a character.
func insideWord(s string, i int) bool {
	if i <= 0 || i >= len(s) {
		return false
	}
	if !utf8.RuneStart(s[i]) {
		return true
	}
	before, _ := utf8.DecodeLastRuneInString(s[:i])
	after, _ := utf8.DecodeRuneInString(s[i:])
	return IsWordRune(before) && IsWordRune(after)
}

// IsWordRune reports whether r can be part of a word or a label.
func IsWordRune(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && unicode.IsMark(r)
}
