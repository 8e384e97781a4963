package layout

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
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
		case len(rows) == 1 && marks >= 4 && r.count(codeCell) == marks:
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
		case c.kind == noteCell && len(unbracket(c.text)) > 1:
			notes = append(notes, unbracket(c.text))
		case c.kind == textCell && (len(r.cells) > 1 || len(header) == 1), c.kind == letterCell && l == nil:
			if role := phrase.ColumnOf(c.text); role == phrase.NoteColumn || role == phrase.BaseColumn {
				return nil
			}
			l = newOption(r.Place, c.number, c.styled)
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

// grid is a table with statements down its stub column and a scale across its header.
type grid struct {
	header, body []row
	stub         int
}

func findGrid(rows []row) (grid, bool) {
	stub := math.MaxInt
	for _, r := range rows[1:] {
		stub = min(stub, r.stub())
	}
	const mostHeaderRows = 4
	for n := 1; n < len(rows) && n <= mostHeaderRows; n++ {
		if rows[n].stub() == stub && rows[n].count(textCell) <= 2 {
			g := grid{rows[:n], rows[n:], stub}
			return g, g.plausible()
		}
	}
	return grid{}, false
}

// stub returns the column of the row's first words.
func (r row) stub() int {
	for _, c := range r.cells {
		if c.kind == textCell || c.kind == noteCell {
			return c.column
		}
	}
	return math.MaxInt
}

// plausible tells a grid from a list with a header. A grid's cells are empty,
// or repeat their column's code; a list's codes differ from row to row.
func (g grid) plausible() bool {
	columns := columnsAfter(g.header, g.stub)
	points := 0
	for _, column := range columns {
		texts, varies, code := 0, false, ""
		for _, r := range g.body {
			c := r.at(column)
			if c.kind == textCell || c.kind == letterCell {
				texts++
			}
			varies = varies || c.code != "" && code != "" && c.code != code
			code = cmp.Or(c.code, code)
		}
		if l := point(g.header, column); l != nil && texts*2 <= len(g.body) && !varies && phrase.ColumnOf(l.bare) != phrase.CodeColumn {
			points++
		}
	}
	return points >= 2 && points*2 > len(columns)
}

func (g grid) lines() []*line {
	columns := scale(g.header, g.body, g.stub)
	lines := slices.Concat(headed(g.header[0].Place, survey.Cols), columns, headed(g.body[0].Place, survey.Rows))
	if corner := g.header[0].at(g.stub); corner.kind == noteCell && wordCount(corner.text) > 1 {
		lines = slices.Insert(lines, 0, &line{Place: g.header[0].Place, role: instruction, notes: []string{unbracket(corner.text)}})
	} else if phrase.IsHint(corner.text) {
		lines = slices.Insert(lines, 0, &line{Place: g.header[0].Place, role: hint, wording: corner.text})
	}
	for _, r := range g.body {
		stub := r.at(g.stub)
		if stub.kind == emptyCell || r.repeats(g.header) || stub.Extra >= len(columns) {
			continue // a repeated header, or a heading over some statements
		}
		l := newOption(r.Place, stub.number, stub.styled)
		if l.wording == "" && len(l.notes) == 1 && wordCount(l.notes[0]) == 1 {
			l.notes = nil // "[BRAND]" only holds the place of rows that an instruction names
		}
		for _, c := range r.cells {
			switch {
			case c.column < g.stub:
				l.mark(c)
			case c.column > g.stub && c.kind == noteCell:
				l.addCellNote(c, g.header)
			case c.column > g.stub && c.kind == textCell && c.column == lastColumn(r):
				l.bare += " – " + c.text // the other end of a pair of opposites
			}
		}
		lines = append(lines, l)
	}
	return lines
}

func (r row) repeats(header []row) bool {
	return slices.ContainsFunc(header, func(h row) bool {
		return slices.EqualFunc(h.cells, r.cells, func(a, b cell) bool { return a.text == b.text })
	})
}

// addCellNote keeps an instruction in one cell of a grid's row, with its column's name.
func (l *line) addCellNote(c cell, header []row) {
	note := unbracket(c.text)
	if column := point(header, c.column); column != nil {
		note += " (" + column.bare + ")"
	}
	l.notes = append(l.notes, note)
}

// mark gives an option the code, letter or tick box that has a cell of its own.
func (l *line) mark(c cell) {
	switch c.kind {
	case codeCell:
		l.code = cmp.Or(l.code, c.code)
	case letterCell:
		if l.marker.kind == noMarker {
			l.marker = readMarker(c.text + "\t")
		}
	case tickCell:
		l.blank = strings.Contains(c.text, "__")
	case noteCell:
		l.notes = append(l.notes, unbracket(c.text))
	}
	l.implies = cmp.Or(l.implies, glyphType(c.text))
}

// optionList reads a table with an option in each row, or with lists side by side.
func optionList(rows []row) []*line {
	var lines []*line
	if len(rows) > 1 && isListHeader(rows[0], rows[1]) {
		for _, c := range rows[0].cells {
			if axis, ok := phrase.ListHeading(c.text); ok {
				lines = headed(rows[0].Place, axis)
			}
		}
		rows = slices.DeleteFunc(slices.Clone(rows[1:]), func(r row) bool { return r.repeats(rows[:1]) })
	}
	var beside []*line
	for _, r := range rows {
		options := rowOptions(r)
		lines, beside = append(lines, options[0]), append(beside, options[1:]...)
	}
	lines = append(lines, beside...)
	if len(beside) > 0 && !slices.ContainsFunc(lines, func(l *line) bool { return l.role == option && l.statedCode() == "" }) {
		slices.SortStableFunc(lines, func(a, b *line) int {
			x, _ := strconv.Atoi(a.statedCode())
			y, _ := strconv.Atoi(b.statedCode())
			return x - y
		})
	}
	return lines
}

func isListHeader(first, second row) bool {
	if first.count(codeCell, tickCell) > 0 || first.cells[0].number != "" || readMarker(first.cells[0].text).enumerates() {
		return false
	}
	named := 0
	for _, c := range first.cells {
		_, heads := phrase.ListHeading(c.text)
		if under := second.at(c.column).kind; heads || phrase.ColumnOf(c.text) != phrase.NoColumn || c.kind == textCell && (under == codeCell || under == letterCell) {
			named++
		}
	}
	return named > 0 || second.cells[0].number != "" || readMarker(second.cells[0].text).enumerates() || first.cells[0].column > second.cells[0].column && second.cells[0].kind != codeCell ||
		first.cells[0].styled.all(bold) && !slices.ContainsFunc(second.cells, func(c cell) bool { return c.styled.all(bold) })
}

// rowOptions reads a row of a list. It returns at least one line.
func rowOptions(r row) []*line {
	var groups [][]cell
	marksFirst := r.cells[0].kind != textCell && r.cells[0].kind != noteCell
	// Lists side by side repeat the pattern of cells that the row opens with.
	repeats := r.count(r.cells[0].kind) == r.count(textCell)
	marked := marksFirst || r.count(codeCell, tickCell) == r.count(textCell)
	for i, c := range r.cells {
		if i == 0 || repeats && c.kind == r.cells[0].kind && (marked || readMarker(c.text).enumerates() || c.number != "") {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], c)
	}
	options := make([]*line, len(groups))
	for i, cells := range groups {
		options[i] = cellsOption(r.Place, cells)
	}
	return options
}

func cellsOption(place document.Place, cells []cell) *line {
	main := slices.IndexFunc(cells, func(c cell) bool { return c.kind == textCell })
	if main < 0 {
		main = 0
		if len(cells) > 1 && cells[0].kind == codeCell && cells[1].kind != codeCell && cells[1].kind != tickCell {
			main = 1
		}
	}
	l := newOption(place, cells[main].number, cells[main].styled)
	for i, c := range cells {
		switch {
		case i == main:
		case c.kind == textCell:
			l.notes = append(l.notes, unbracket(c.text))
		case c.kind == letterCell && i > main && l.code != "":
			l.notes = append(l.notes, "→ "+c.text) // a column of questions to go to
		default:
			l.mark(c)
		}
	}
	return l
}
