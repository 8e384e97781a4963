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
	for _, h := range header.cells {
		if _, listed := f.lists[h.column]; listed || f.settings[h.column] || f.roles[h.column] != phrase.NoColumn {
			continue
		}
		var cells []cell
		for _, r := range body[:min(len(body), sampled)] {
			if c := r.at(h.column); c.kind != emptyCell && (len(r.cells) > 1 || h.column > 0) {
				cells = append(cells, c)
			}
		}
		if role := f.roleOf(cells); role != phrase.NoColumn {
			f.roles[h.column] = role
		}
	}
}

// roleOf returns the role, not yet taken, that most of a column's cells fit.
func (f *form) roleOf(cells []cell) phrase.Column {
	most := func(fits func(cell) bool) bool {
		n := 0
		for _, c := range cells {
			n += points(fits(c), 1)
		}
		return n > 1 && n*2 > len(cells)
	}
	free := func(role phrase.Column) bool { return !f.has(role) }
	switch {
	case free(phrase.LabelColumn) && most(func(c cell) bool { return c.kind == letterCell }):
		return phrase.LabelColumn
	case free(phrase.CodeColumn) && len(cells) > 0 && cells[0].column > 0 && most(func(c cell) bool { return c.kind == codeCell }):
		return phrase.CodeColumn
	case free(phrase.WordingColumn) && most(func(c cell) bool { return strings.Contains(c.text, "?") }):
		return phrase.WordingColumn
	case free(phrase.TypeColumn) && most(func(c cell) bool { return slices.Contains(phrase.Topics(c.text), survey.AboutType) }):
		return phrase.TypeColumn
	case free(phrase.BaseColumn) && most(func(c cell) bool { return phrase.Leads(c.text) }):
		return phrase.BaseColumn
	case most(func(c cell) bool { return c.kind == noteCell }):
		return phrase.NoteColumn
	case free(phrase.OptionsColumn) && (f.has(phrase.CodeColumn) && most(func(c cell) bool { return c.kind == textCell }) ||
		most(func(c cell) bool { return readMarker(c.text).enumerates() })):
		return phrase.OptionsColumn
	}
	return phrase.NoColumn
}

// headerRole returns what a column holds. The last word of a header decides
// when it names instructions: "Answer logic" holds no answers.
func headerRole(header string) phrase.Column {
	role := phrase.ColumnOf(header)
	last := phrase.ColumnOf(header[strings.LastIndexByte(header, ' ')+1:])
	if role != phrase.NoColumn && role != phrase.BaseColumn && role != phrase.TypeColumn && (last == phrase.TypeColumn || last == phrase.NoteColumn) {
		return last
	}
	return role
}

// findSettings finds the headers that name one setting, or one side of a grid.
func (f *form) findSettings(header row) {
	for _, h := range header.cells {
		if f.roles[h.column] != phrase.NoColumn {
			continue
		}
		if axis, ok := phrase.ListHeading(h.text[strings.LastIndexByte(h.text, ' ')+1:]); ok && wordCount(h.text) <= 2 && f.has(phrase.OptionsColumn) {
			f.lists[h.column] = axis
		} else if f.has(phrase.WordingColumn) && wordCount(h.text) <= 2 && namesSetting(h.text) && !isTypeName(h.text) {
			f.settings[h.column] = true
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
