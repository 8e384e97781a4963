package layout

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"canvass/survey"
)

// list is a run of options.
type list struct {
	lines  []*line
	cells  []*survey.Cell
	axis   survey.Axis
	headed bool // the document says which axis it is
	table  int
	codes  map[string]bool
}

// endsBefore reports whether an option starts another list: its numbers start
// again, or it is marked in another way.
func (s *list) endsBefore(l *line, parted bool) bool {
	if len(s.lines) == 0 {
		return false
	}
	first, last := s.lines[0], s.lines[len(s.lines)-1]
	code := l.statedCode()
	apart := parted || l.gap || l.table != last.table || l.list != last.list
	switch {
	case s.headed && s.table != 0 && l.table == s.table:
		return false
	case s.headed && s.table != 0 && s.axis == survey.Cols:
		return !isSpecialCode(code)
	case l.table != last.table && l.table != 0 && (l.bare == first.bare || l.isTarget() && !last.isTarget()):
		return true
	case code != "" && first.statedCode() != "":
		if code == first.statedCode() {
			return apart || len(s.lines) > 1 && code != last.statedCode()
		}
		return (parted || l.table != last.table) && s.codes[code]
	case (l.marker.kind == letterMarker) != (first.marker.kind == letterMarker), (code == "") != (first.statedCode() == ""):
		restarts := l.marker.enumerates() && l.marker.value <= 1 && (parted || l.marker.kind != bulletMarker)
		addition := l.blank || isSpecialCode(code) // "Other", "None"
		return len(s.lines) > 1 && (restarts || l.table != last.table || parted && !addition)
	}
	return l.marker.kind == letterMarker && l.marker.label == first.marker.label
}

// fill gives the cells their text and codes.
func (s *list) fill() {
	s.takeDashedCodes()
	s.takeCodesAfterBullets()
	loose := s.looseNumbersAreCodes()
	trailing := 0
	for _, l := range s.lines {
		trailing += points(l.code != "", 1)
	}
	for i, l := range s.lines {
		cell, m := s.cells[i], l.marker
		cell.Text.Plain, cell.Code = l.bare, l.code
		numbered := m.kind == numberMarker && (m.firm || loose)
		if l.code != "" && l.table == 0 && (numbered && trailing < len(s.lines) || trailing*2 < len(s.lines) && !isSpecialCode(l.code)) {
			cell.Text.Plain, cell.Code = l.wording, "" // one option that happens to end in a number
		}
		switch {
		case numbered:
			cell.Code = cmp.Or(cell.Code, strconv.Itoa(m.value))
			cell.Text.Plain = cmp.Or(cell.Text.Plain, m.label)
		case m.kind == numberMarker:
			cell.Text.Plain = strings.TrimSpace(m.typed + cell.Text.Plain)
		case m.kind == letterMarker || m.kind == labelMarker:
			cell.Label = m.label
		case l.code == "" && trailing*2 > len(s.lines):
			// A long option leaves no room for the gap before its code.
			if space := strings.LastIndexByte(l.bare, ' '); space > 0 && isCode(l.bare[space+1:]) {
				cell.Text.Plain = l.bare[:space]
				cell.Code, _ = codeIn(l.bare[space+1:])
			}
		}
		if cell.Code == "" {
			cell.Code, cell.CodeImplied = strconv.Itoa(i+1), true
			if number, ok := strings.CutPrefix(cell.Label, "r"); ok && isCode(number) {
				cell.Code = number // instructions will say 99 for r99
			}
		}
	}
}

// looseNumbersAreCodes reports whether numbers with only a space after them
// are codes, as in "1 Yes", and not wording, as in "1 to 49" or "2 weeks".
func (s *list) looseNumbersAreCodes() bool {
	var numbered []*line
	capitalised, counting := true, true
	for _, l := range s.lines {
		m := l.marker
		if m.kind != numberMarker {
			continue
		}
		if !m.firm && l.code != "" {
			return false
		}
		if len(numbered) > 0 && !isSpecialCode(m.label) && m.value != 9 {
			counting = counting && siblings(numbered[len(numbered)-1], l)
		}
		capitalised = capitalised && (m.firm || l.wording == "" || unicode.IsUpper(firstRune(l.wording)))
		numbered = append(numbered, l)
	}
	switch n := len(numbered); {
	case n == 0 || n < len(s.lines)-points(n > 2, 1):
		return false
	case n == 1:
		return capitalised || isSpecialCode(numbered[0].marker.label)
	case isUnit(numbered[0].wording, numbered[1].wording):
		return false
	}
	return capitalised || counting
}

// isUnit reports whether two texts open with one word, or its plural, as
// "day" and "days ago" do. Points of a scale share a word only before others.
func isUnit(first, second string) bool {
	a, restA, _ := strings.Cut(first, " ")
	b, restB, _ := strings.Cut(second, " ")
	if a == b {
		return a != "" && (restA == restB || hasDigit(restA))
	}
	return len(a) > 2 && strings.HasPrefix(b, a)
}

// restates reports whether s gives an earlier list again, as a grid's header
// on a new page, a table of quotas or a table of routing does.
func (s *list) restates(earlier *list) bool {
	return len(s.cells) > 0 && len(s.cells) == len(earlier.cells) && s.cells[0].Text.Plain == earlier.cells[0].Text.Plain &&
		(s.table != 0 || s.cells[len(s.cells)-1].Text.Plain == earlier.cells[len(s.cells)-1].Text.Plain)
}

// standsIn reports whether s is a grid's rows that only show where others go.
func (s *list) standsIn() bool {
	return s.headed && s.axis == survey.Rows && s.table != 0 && !slices.ContainsFunc(s.lines, func(l *line) bool { return !l.tint })
}

// takeDashedCodes finds the codes in "1 – 18 to 24", "2 – 25 to 34". Only that
// they count up by one tells them from the start of a span, as in "1 – 2 times".
func (s *list) takeDashedCodes() {
	lines, previous := slices.Clone(s.lines), 0
	for i, l := range s.lines {
		coded := *l
		if l.marker.kind != numberMarker || !l.marker.firm {
			fields := strings.SplitN(l.marker.typed+l.bare, " ", 3)
			if len(fields) < 3 || !isCode(fields[0]) || strings.Trim(fields[1], dashes) != "" || l.code != "" {
				return
			}
			coded.marker, coded.bare, coded.wording = readMarker(fields[0]+"\t"), fields[2], fields[2]
		}
		if m := coded.marker; m.value != previous+1 && !isSpecialCode(m.label) {
			return
		}
		lines[i], previous = &coded, coded.marker.value
	}
	if len(lines) > 1 {
		s.lines = lines
	}
}

// takeCodesAfterBullets finds the codes in a list such as "• 1 Yes", "• 2 No".
func (s *list) takeCodesAfterBullets() {
	worded := 0
	for _, l := range s.lines {
		code, rest, _ := strings.Cut(l.bare, " ")
		if l.marker.kind != bulletMarker || l.code != "" || !isCode(code) || !hasContent(rest) {
			return
		}
		worded += points(startsWord(rest), 1)
	}
	if len(s.lines) < 2 || worded*2 < len(s.lines) {
		return
	}
	lines := make([]*line, len(s.lines))
	for i, l := range s.lines {
		coded := *l
		coded.marker = readMarker(l.bare)
		coded.bare = l.bare[len(coded.marker.typed):]
		coded.wording, lines[i] = coded.bare, &coded
	}
	if coded := (list{lines: lines}); coded.looseNumbersAreCodes() {
		s.lines = lines
	}
}

// cutCountdown takes off the last options of s if they count down to next: a
// scale from 5 to 1 shows that it is another list only when it repeats a code.
func (s *list) cutCountdown(next *line) *list {
	code, err := strconv.Atoi(next.statedCode())
	start := len(s.lines)
	for i := start - 1; err == nil && i > 0 && s.lines[i].statedCode() == strconv.Itoa(code+len(s.lines)-i); i-- {
		if l := s.lines[i]; l.table != s.lines[i-1].table || l.list != s.lines[i-1].list || l.gap && !s.lines[i-1].gap || s.lines[i-1].marker.shape != l.marker.shape {
			start = i
		}
	}
	rest := &list{table: next.table, lines: slices.Clone(s.lines[start:]), cells: slices.Clone(s.cells[start:]), codes: map[string]bool{}}
	for _, l := range rest.lines {
		rest.codes[l.statedCode()] = true
	}
	s.lines, s.cells = s.lines[:start], s.cells[:start]
	return rest
}
