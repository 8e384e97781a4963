package layout

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/questionnaire/document"
	"canvass/survey/questionnaire/phrase"
)

// answerTable reads rows that hold a scale, a grid or a list of options.
func (f *flattener) answerTable(rows []row) {
	if len(rows) == 0 {
		return
	}
	var lines []*line
	if labels := f.sharingQuestions(rows[0]); len(labels) > 1 && len(rows) > 1 {
		lines = sharedList(rows[1:], labels)
	} else if sides := gridSides(rows); sides != nil {
		lines = sides
	} else if flagged := withFlags(rows); flagged != nil {
		lines = optionList(flagged)
	} else if isScale(rows) {
		lines = append(headed(rows[0].Place, survey.Cols), scale(rows, nil, -1)...)
	} else if g, ok := findGrid(rows); ok {
		lines = g.lines()
	} else {
		lines = optionList(rows)
	}
	f.tables++
	for _, l := range lines {
		l.table = f.tables
	}
	f.lines = append(f.lines, lines...)
}

// sharingQuestions returns, by column, the questions just above that a header
// names: they share one list, and each has its own column of codes.
func (f *flattener) sharingQuestions(header row) map[int]string {
	recent := f.lines[max(0, len(f.lines)-2*lookahead):]
	labels := map[int]string{}
	for _, c := range header.cells {
		m := readMarker(c.text)
		if m.kind == labelMarker && slices.ContainsFunc(recent, func(l *line) bool { return l.marker.label == m.label }) {
			labels[c.column] = m.label
		}
	}
	return labels
}

// sharedList returns an option for each row and each question that has a mark in it.
func sharedList(rows []row, labels map[int]string) []*line {
	var lines []*line
	for _, r := range rows {
		stub := r.at(r.stub())
		marked := slices.ContainsFunc(r.cells, func(c cell) bool { return labels[c.column] != "" })
		for _, column := range slices.Sorted(maps.Keys(labels)) {
			if c := r.at(column); stub.kind != emptyCell && (c.kind != emptyCell || !marked) {
				l := newOption(r.Place, stub.number, stub.styled)
				l.mark(c)
				l.owner = labels[column]
				lines = append(lines, l)
			}
		}
	}
	return lines
}

func headed(place document.Place, axis survey.Axis) []*line {
	return []*line{{Place: place, role: listHeading, axis: axis}}
}

// isScale reports whether rows are one list that runs across the page: a row
// of labels, with rows of codes or tick boxes above or below.
func isScale(rows []row) bool {
	labels, widest := 0, 0
	for _, r := range rows {
		switch marks := r.count(codeCell, tickCell); {
		case r.cells[0].kind == noteCell && r.cells[0].column < rows[0].cells[0].column:
			return false // a row that stands for a piped list
		case r.count(textCell) == 0:
			widest = max(widest, marks)
		case len(rows) == 1 && marks >= 3 && r.count(codeCell) == marks && r.count(textCell) <= 2:
			return true // its ends are labelled in the same row
		case marks > 0 && r.count(tickCell) > 0 || marks > 0 && len(rows) > 1 && marks*2 < len(r.cells)+1 && r.count(textCell) < 2:
			return false
		case r.count(textCell) == 1 && len(r.cells) == 1:
			return false
		default:
			labels++
		}
	}
	if len(rows) == 1 {
		return widest >= 3 || rows[0].count(textCell) >= 3 && rows[0].count(codeCell) == 0
	}
	return labels <= 1 && widest >= 2 && len(rows) <= 4
}

// scale returns an option for each column after the stub, from the header's
// cells. Codes may also come from the first row of the body.
func scale(header, body []row, stub int) []*line {
	var options []*line
	for _, column := range columnsAfter(header, stub) {
		l := point(header, column)
		if l == nil {
			continue
		}
		if len(body) > 0 {
			under := body[0].at(column)
			l.code = cmp.Or(l.code, under.code)
			l.implies = glyphType(under.text)
		}
		options = append(options, l)
	}
	if len(header) == 1 && header[0].count(codeCell) >= 4 {
		return labelEnds(options)
	}
	return options
}

// labelEnds moves labels that stand beside a row of numbers onto its end points.
func labelEnds(options []*line) []*line {
	numeric := func(l *line) bool { return l.code != "" && l.code == l.bare }
	last := len(options) - 1
	if last < 2 || numeric(options[0]) || numeric(options[last]) || !numeric(options[1]) || !numeric(options[last-1]) ||
		options[0].marker.kind == numberMarker || options[0].code != "" {
		return options
	}
	options[1].bare, options[last-1].bare = options[0].bare, options[last].bare
	return options[1:last]
}

func columnsAfter(rows []row, stub int) []int {
	var columns []int
	for _, r := range rows {
		for _, c := range r.cells {
			if c.column > stub {
				columns = append(columns, c.column)
			}
		}
	}
	slices.Sort(columns)
	return slices.Compact(columns)
}

// point reads one column of a header, or returns nil if it is not an option.
func point(header []row, column int) *line {
	var l *line
	var code string
	var notes []string
	var implies survey.Type
	for _, r := range header {
		switch c := r.at(column); {
		case c.kind == codeCell:
			code = c.code
		case c.kind == tickCell:
			implies = glyphType(c.text)
		case c.onlyWordsInstruct() && l == nil && r.count(textCell) > 0 && phrase.ColumnOf(c.text) == phrase.NoColumn:
			l = &line{Place: r.Place, role: option, wording: c.text, bare: c.text}
		case c.kind == noteCell && len(unbracket(c.text)) > 1:
			notes = append(notes, unbracket(c.text))
		case c.kind == textCell && (len(r.cells) > 1 || len(header) == 1), c.kind == letterCell && l == nil:
			if role := phrase.ColumnOf(c.text); role == phrase.NoteColumn || role == phrase.BaseColumn {
				return nil
			}
			l = newOption(r.Place, c.number, c.styled)
			// Its code may have a line of its own, above or below.
			if lines := cellLines(c); len(lines) > 1 && l.code == "" && isCode(lines[len(lines)-1]) {
				l.code, _ = codeIn(lines[len(lines)-1])
				l.bare = strings.TrimSpace(strings.TrimSuffix(l.bare, lines[len(lines)-1]))
			} else if len(lines) > 1 && isCode(lines[0]) {
				l.marker.firm = true
			}
		}
	}
	if l == nil {
		if code == "" {
			return nil
		}
		l = &line{Place: header[0].Place, role: option, wording: code, bare: code}
	}
	l.code, l.implies, l.notes = cmp.Or(code, l.code), implies, append(l.notes, notes...)
	return l
}

// gridSides reads a table with a grid's rows down one column and its scale down
// the other. It returns nil for other tables.
func gridSides(rows []row) []*line {
	header := rows[0].cells
	if len(header) != 2 {
		return nil
	}
	left, headsLeft := phrase.ListHeading(header[0].text)
	right, headsRight := phrase.ListHeading(header[1].text)
	if !headsLeft || !headsRight || left == right {
		return nil
	}
	var lines []*line
	for i, axis := range [...]survey.Axis{left, right} {
		lines = append(lines, headed(rows[0].Place, axis)...)
		for _, r := range rows[1:] {
			if c := r.at(header[i].column); c.kind == tickCell || len(cellLines(c)) > 1 {
				return nil
			} else if c.kind != emptyCell {
				lines = append(lines, newOption(r.Place, c.number, c.styled))
			}
		}
	}
	return lines
}
