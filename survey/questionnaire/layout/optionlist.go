package layout

import (
	"math"
	"slices"
	"strconv"

	"canvass/survey"
	"canvass/survey/questionnaire/document"
	"canvass/survey/questionnaire/phrase"
)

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
	stub := math.MaxInt
	for _, r := range rows {
		stub = min(stub, r.stub())
	}
	for _, r := range rows {
		// An option may be a number alone, in the column where the others have words.
		for i, c := range r.cells {
			if c.column == stub && c.kind == codeCell && r.count(textCell) == 0 {
				r.cells[i].kind = textCell
			}
		}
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
	if first.cells[0].text == "#" {
		return true
	}
	if first.count(codeCell, tickCell) > 0 || first.cells[0].number != "" || readMarker(first.cells[0].text).enumerates() {
		return false
	}
	names := func(c cell) bool {
		_, heads := phrase.ListHeading(c.text)
		under := second.at(c.column).kind
		return heads || phrase.ColumnOf(c.text) != phrase.NoColumn || c.kind == textCell && (under == codeCell || under == letterCell || under == tickCell)
	}
	top, below := first.cells[0], second.cells[0]
	switch {
	case slices.ContainsFunc(first.cells, names):
		return true
	case below.number != "" || readMarker(below.text).enumerates():
		return true // the list's numbers start below it
	case top.column > below.column:
		return below.kind != codeCell
	}
	return top.styled.all(bold) && !slices.ContainsFunc(second.cells, func(c cell) bool { return c.styled.all(bold) })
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

// withFlags returns a list whose header names settings, such as "Anchor", with
// an instruction in place of each tick below those. It returns nil for other tables.
func withFlags(rows []row) []row {
	header := rows[0]
	if len(rows) < 2 || !slices.ContainsFunc(header.cells, func(c cell) bool { return phrase.ColumnOf(c.text) == phrase.CodeColumn }) {
		return nil
	}
	settings := map[int]string{}
	for _, c := range header.cells[1:] {
		if slices.ContainsFunc(phrase.Topics(c.text), setsOption) && wordCount(c.text) <= 2 {
			settings[c.column] = c.text
		}
	}
	if len(settings) == 0 {
		return nil
	}
	flagged := []row{header}
	for _, r := range rows[1:] {
		var cells []cell
		for _, c := range r.cells {
			if name, ok := settings[c.column]; ok {
				c.kind, c.text = noteCell, settingOf(name, c.text)
			}
			if c.text != "" {
				cells = append(cells, c)
			}
		}
		if cells != nil {
			flagged = append(flagged, row{r.Place, cells})
		}
	}
	return flagged
}

func setsOption(t survey.Topic) bool {
	return holdsInPlace(t) || t == survey.AboutOpenEnd || t == survey.AboutTerminate
}
