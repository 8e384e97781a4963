package layout

import (
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/questionnaire/phrase"
)

// inferRoles gives a role, from its contents, to each column whose header names none.
func (f *form) inferRoles(header row, body []row) {
	const sampled = 80
	unknown := map[int]column{}
	for _, h := range header.cells {
		if _, listed := f.lists[h.column]; listed || f.roles[h.column] != phrase.NoColumn {
			continue
		}
		var cells column
		for _, r := range body[:min(len(body), sampled)] {
			if c := r.at(h.column); c.kind != emptyCell && (len(r.cells) > 1 || h.column > 0) {
				cells = append(cells, c)
			}
		}
		if role := f.roleOf(cells); role != phrase.NoColumn {
			f.roles[h.column] = role
		} else {
			unknown[h.column] = cells
		}
	}
	if f.has(phrase.WordingColumn) {
		for _, h := range header.cells {
			f.inferInstructions(h, unknown[h.column])
		}
	}
}

// column is the cells below a header that hold something.
type column []cell

func (cells column) count(fits func(cell) bool) int {
	n := 0
	for _, c := range cells {
		n += points(fits(c), 1)
	}
	return n
}

// most reports whether several cells fit, and more than do not.
func (cells column) most(fits func(cell) bool) bool {
	n := cells.count(fits)
	return n > 1 && n*2 > len(cells)
}

// roleOf returns the part of a question, not yet taken, that most of a column's cells fit.
func (f *form) roleOf(cells column) phrase.Column {
	free := func(role phrase.Column) bool { return !f.has(role) }
	numbers := cells.most(func(c cell) bool { return c.kind == codeCell })
	switch {
	case free(phrase.LabelColumn) && (cells.most(func(c cell) bool { return c.kind == letterCell }) || numbers && cells[0].column == 0):
		return phrase.LabelColumn
	case free(phrase.CodeColumn) && numbers && cells[0].column > 0:
		return phrase.CodeColumn
	case free(phrase.WordingColumn) && cells.most(func(c cell) bool { return strings.Contains(c.text, "?") }):
		return phrase.WordingColumn
	case free(phrase.OptionsColumn) && cells.most(cell.listsOptions):
		return phrase.OptionsColumn
	case free(phrase.TypeColumn) && cells.most(func(c cell) bool { return slices.Contains(phrase.Topics(c.text), survey.AboutType) }):
		return phrase.TypeColumn
	}
	return phrase.NoColumn
}

func (c cell) mayInstruct() bool {
	return c.kind == noteCell || c.kind == textCell && wordCount(c.text) > 3 && !strings.Contains(c.text, "?") && len(phrase.Topics(c.text)) > 0
}

func (c cell) listsOptions() bool {
	enumerates := func(text string) bool { return readMarker(text).enumerates() }
	return c.number != "" || slices.ContainsFunc(cellLines(c), enumerates)
}

// inferInstructions gives a role to a column that holds no part of a question's wording.
func (f *form) inferInstructions(header cell, cells column) {
	bases := cells.count(func(c cell) bool { return phrase.Leads(c.text) || isCondition(c.text) && !phrase.IsInstruction(c.text) })
	topics := phrase.Topics(header.text)
	switch {
	case len(cells) == 0:
	case wordCount(header.text) <= 2 && namesSetting(header.text) && !isTypeName(header.text) && !slices.Contains(topics, survey.AboutBase):
		f.settings[header.column] = true
	case !f.has(phrase.BaseColumn) && bases > 0 && (bases*2 >= len(cells) || slices.Contains(topics, survey.AboutBase) || f.precedesWording(header.column)):
		f.roles[header.column], f.names[header.column] = phrase.BaseColumn, "Base"
	case cells.most(func(c cell) bool { return c.kind == noteCell }):
		f.roles[header.column] = phrase.NoteColumn
	case !f.has(phrase.OptionsColumn) && f.has(phrase.CodeColumn) && !f.precedesWording(header.column) && cells.most(func(c cell) bool { return c.kind == textCell }):
		f.roles[header.column] = phrase.OptionsColumn
	case !f.precedesWording(header.column) && cells.count(cell.mayInstruct)*4 >= len(cells):
		f.roles[header.column] = phrase.NoteColumn
	}
}

func (f *form) precedesWording(at int) bool {
	for other, role := range f.roles {
		if role == phrase.WordingColumn && other > at {
			return true
		}
	}
	return false
}

// headerRole returns what a column holds. The second of two words decides
// when it names instructions: "Answer logic" holds no answers.
func headerRole(header string) phrase.Column {
	if hasDigit(header) && phrase.ColumnOf(strings.TrimRight(header, digits)) == phrase.OptionsColumn {
		return phrase.OptionsColumn // "Option 3"
	}
	role := phrase.ColumnOf(header)
	last := phrase.ColumnOf(header[strings.LastIndexByte(header, ' ')+1:])
	compound := wordCount(header) == 2 && !strings.ContainsAny(header, "/,&+")
	if compound && role != phrase.NoColumn && role != phrase.BaseColumn && role != phrase.TypeColumn && (last == phrase.TypeColumn || last == phrase.NoteColumn) {
		return last
	}
	return role
}

// findLists finds the headers that name one side of a grid, beside a column of options.
func (f *form) findLists(header row) {
	for _, h := range header.cells {
		axis, ok := phrase.ListHeading(h.text[strings.LastIndexByte(h.text, ' ')+1:])
		if ok && f.roles[h.column] == phrase.NoColumn && wordCount(h.text) <= 2 && f.has(phrase.OptionsColumn) {
			f.lists[h.column] = axis
		}
	}
}

// preferLabels leaves out a column that counts the rows beside one of real labels.
func (f *form) preferLabels(body []row) {
	for _, r := range body[:min(len(body), 4)] {
		counter := f.cell(r, phrase.LabelColumn)
		labels := func(c cell) bool { return f.roles[c.column] == phrase.LabelColumn && c.kind != codeCell && c.isLabel() }
		if counter.kind == codeCell && slices.ContainsFunc(r.cells, labels) {
			delete(f.roles, counter.column)
			return
		}
	}
}
