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
		if f.roles[h.column] != phrase.NoColumn {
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
