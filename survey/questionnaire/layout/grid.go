package layout

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/questionnaire/phrase"
)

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
