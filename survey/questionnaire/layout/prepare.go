package layout

import (
	"canvass/survey"
	"canvass/survey/questionnaire/phrase"
)

// prepare settles what the lines right beside a line are enough to settle.
func prepare(lines []*line) []*line {
	lines = joinLabels(lines)
	settleBullets(lines)
	rescueOptions(lines)
	for _, l := range lines {
		plain := l.role == undecided && l.marker.kind == noMarker && l.code == ""
		if plain && len(l.wording) < longestSpan && phrase.IsHint(unbracket(l.wording)) {
			l.role = hint
		}
	}
	return lines
}

// joinLabels gives a label that stands alone the wording on the line below.
func joinLabels(lines []*line) []*line {
	var joined []*line
	for i := 0; i < len(lines); i++ {
		l := lines[i]
		joined = append(joined, l)
		if i+1 == len(lines) || l.role != undecided || l.wording != "" || l.marker.kind != labelMarker {
			continue
		}
		if next := lines[i+1]; next.role == undecided && !next.marker.firm && !next.listed && next.level == 0 && !next.short() {
			l.marker.firm, l.wording, l.bare, l.EndLine = true, next.text(), next.text(), next.EndLine
			l.notes, l.blank, l.level = append(l.notes, next.notes...), next.blank, 0
			i++
		}
	}
	return joined
}

// rescueOptions takes back a line that reads as an instruction but stands
// between two plain options.
func rescueOptions(lines []*line) {
	for i := 1; i+1 < len(lines); i++ {
		above, l, next := lines[i-1], lines[i], lines[i+1]
		if l.wordsOnly && !l.gap && !next.gap && above.indent == l.indent && above.couldBeOption() && next.couldBeOption() {
			l.role, l.wording, l.bare, l.notes = undecided, l.notes[0], l.notes[0], nil
		}
	}
}

// settleBullets finds the instructions and hints that are written as items of
// a list. An item between two options is an option, whatever its words.
func settleBullets(lines []*line) {
	item := func(i int) bool {
		if i < 0 || i == len(lines) {
			return false
		}
		return lines[i].role == undecided && lines[i].marker.kind == bulletMarker && lines[i].implies == survey.Unstated
	}
	instructs := func(l *line) bool {
		return l.code == "" && l.wording != "" && (isWhollyInstruction(unstyled(l.wording), marker{}) || isLimit(l.wording))
	}
	for i, l := range lines {
		switch {
		case !item(i), item(i-1) && lines[i-1].indent == l.indent && item(i+1) && !instructs(lines[i+1]):
		case instructs(l):
			l.role, l.notes = instruction, append([]string{l.wording}, l.notes...)
		case !item(i-1) && wordCount(l.wording) > 1 && phrase.IsHint(l.wording):
			l.role = hint
		}
	}
}
