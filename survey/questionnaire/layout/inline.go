package layout

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"canvass/survey"
)

// splitOptions cuts a line before each of the options that stand side by side in it.
func splitOptions(s styled) []styled {
	var parts []styled
	at := 0
	for _, start := range sideBySide(s.text) {
		if start > 0 {
			end := len(strings.TrimRight(s.text[:start], " \t;|,/"))
			parts, at = append(parts, s.slice(at, max(at, end)).trim()), start
		}
	}
	return append(parts, s.from(at))
}

// sideBySide returns where each option starts in a line that holds several,
// each with a tick box or the next number.
func sideBySide(text string) []int {
	var starts []int
	if glyphType(text) != "" {
		for i, r := range text {
			if r > unicode.MaxASCII && strings.ContainsRune(circles+boxes, r) {
				starts = append(starts, i)
			}
		}
		for i, start := range starts {
			end := len(text)
			if i+1 < len(starts) {
				end = starts[i+1]
			}
			if !hasContent(text[start:end]) {
				return nil // a grid's row
			}
		}
	} else if starts = numberedSideBySide(text); len(starts) < 2 && len(text) < longestSpan {
		starts = codedSideBySide(text)
	}
	if len(starts) < 2 {
		return nil
	}
	return starts
}

// numberedSideBySide finds numbers that count up along a line, from its start
// or from the end of its question.
func numberedSideBySide(text string) []int {
	start := skipSpace(text, strings.LastIndexByte(text, '?')+1)
	last := readMarker(text[start:])
	if !last.enumerates() || last.kind == bulletMarker || last.shape == "" {
		return nil
	}
	starts := []int{start}
	for i := start + len(last.typed) + 2; i < len(text); i++ {
		if text[i-1] != '\t' && text[i-1] != ' ' {
			continue
		}
		m := readMarker(text[i:])
		if m.kind != last.kind || m.shape != last.shape || m.value <= last.value || !hasContent(text[i+len(m.typed):]) {
			continue
		}
		// After one space, only the very next number counts, and "2." may end a sentence.
		follows := m.kind == numberMarker && m.shape != "." && (m.value == last.value+1 || isSpecialCode(m.label))
		if follows || text[i-1] == '\t' || text[i-2] == ' ' {
			starts, last = append(starts, i), m
		}
	}
	return starts
}

// cutAnswers splits off a list that ends a line and has no markers of its own,
// as "Yes / No" or "Poor 1 2 3 4 5 Good" do. It looks only after a question.
func (l *line) cutAnswers(s styled, asked bool) (styled, []*line) {
	start := strings.LastIndexByte(s.text, '?') + 1
	if start == 0 && (!asked || l.listed || readMarker(s.text).enumerates() && hasLetter(s.text)) {
		return s, nil
	}
	tail := s.from(start).trim()
	if scale := l.numberScale(tail.text); scale != nil {
		return s.slice(0, start), scale
	}
	parts := strings.Split(tail.text, " / ")
	unlike := func(part string) bool {
		return wordCount(part) > 4 || !unicode.IsUpper(firstRune(part)) || shouts(part)
	}
	oneOption := start == 0 && len(parts) == 2 && wordCount(tail.text) > 3 // "Not sure / Don't know"
	if len(parts) < 2 || oneOption || slices.ContainsFunc(parts, unlike) {
		return s, nil
	}
	return s.slice(0, start), l.inlineOptions(tail)
}

// numberScale reads four or more numbers that count up or down, with any
// labels at their ends.
func (l *line) numberScale(text string) []*line {
	const fewest = 4
	words := strings.Fields(text)
	first := slices.IndexFunc(words, isCode)
	if first < 0 || len(words) < first+fewest {
		return nil
	}
	from, _ := strconv.Atoi(words[first])
	second, _ := strconv.Atoi(words[first+1])
	step := 1 - points(second < from, 2)
	scale := headed(l.Place, survey.Cols)
	end := first
	for ; end < len(words) && words[end] == strconv.Itoa(from+step*(end-first)); end++ {
		scale = append(scale, &line{Place: l.Place, role: option, code: words[end], bare: words[end]})
	}
	if end-first < fewest || first > 5 || len(words)-end > 5 {
		return nil
	}
	low, high := scale[1], scale[len(scale)-1]
	low.bare = cmp.Or(strings.Join(words[:first], " "), low.bare)
	high.bare = cmp.Or(strings.Join(words[end:], " "), high.bare)
	return scale
}

// inlineOptions reads options that stand on one line with a separator between them.
func (l *line) inlineOptions(s styled) []*line {
	separator := ";"
	for _, other := range [...]string{"|", " / ", ", "} {
		if !strings.Contains(s.text, separator) && (other != ", " || readMarker(s.text).enumerates()) {
			separator = other
		}
	}
	if !strings.Contains(s.text, separator) && readMarker(s.text).enumerates() {
		separator = "  "
		for part := range strings.SplitSeq(s.text, separator) {
			if part = strings.TrimSpace(part); part != "" && (!readMarker(part).enumerates() || !hasLetter(part)) {
				return []*line{newOption(l.Place, "", s)}
			}
		}
	}
	var options []*line
	at := 0
	for part := range strings.SplitSeq(s.text, separator) {
		if hasContent(part) {
			options = append(options, newOption(l.Place, "", s.slice(at, at+len(part)).trim()))
		}
		at += len(part) + len(separator)
	}
	return options
}

// codedSideBySide finds options that each end in a code in brackets.
func codedSideBySide(text string) []int {
	starts := []int{0}
	for i := 1; i+2 < len(text); i++ {
		if text[i] != ')' && text[i] != ']' || text[i+1] != '\t' && !strings.HasPrefix(text[i+1:], "  ") {
			continue
		}
		if _, code := cutCode(text[starts[len(starts)-1] : i+1]); code != "" {
			starts = append(starts, skipSpace(text, i+1))
		}
	}
	last := text[starts[len(starts)-1]:]
	if _, code := cutCode(last); len(starts) < 2 || code == "" || strings.Contains(text, "?") || !hasLetter(last) {
		return nil
	}
	return starts
}

// isSpan reports whether text is only two numbers, such as "16–99".
func isSpan(text string) bool {
	return !hasLetter(text) && len(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(dashes+" ", r) })) == 2 && hasDigit(text)
}
