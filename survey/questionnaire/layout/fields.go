package layout

import "canvass/survey/questionnaire/phrase"

// holdsFields reports whether a table names the parts of a question down its
// first column.
func holdsFields(rows []row) bool {
	fields := 0
	for _, r := range rows[:min(len(rows), 4)] {
		fields += points(isFieldRow(r), 1)
	}
	return fields >= 2
}

// isFieldRow reports whether a row names a part of a question and gives its
// value, as "Base | All" does.
func isFieldRow(r row) bool {
	if len(r.cells) != 2 || len(r.cells[0].text) > 30 || r.cells[1].kind == tickCell {
		return false
	}
	key, value := r.cells[0], r.cells[1]
	column := phrase.ColumnOf(key.text)
	if value.kind == codeCell {
		return column == phrase.LabelColumn
	}
	_, heads := phrase.ListHeading(key.text)
	return heads || column != phrase.NoColumn && (column != phrase.CodeColumn || readMarker(value.text).kind == numberMarker) && (value.kind == noteCell || phrase.ColumnOf(value.text) == phrase.NoColumn)
}

// isSettingRow reports whether a row names an instruction and gives it, as
// "Notes | Randomise" does. Among fields, any name will do.
func isSettingRow(r row, fields bool) bool {
	if len(r.cells) != 2 || r.cells[0].kind < noteCell || wordCount(r.cells[0].text) > 3 || hasDigit(r.cells[0].text) || r.cells[1].kind < noteCell {
		return false
	}
	key, value := r.cells[0].text, r.cells[1]
	return phrase.ColumnOf(key) >= phrase.BaseColumn && phrase.ColumnOf(value.text) == phrase.NoColumn && (value.kind == noteCell || len(phrase.Topics(value.text)) > 0) ||
		fields && (value.kind == noteCell || namesSetting(key))
}

// fieldRow reads such a row. It is told, and returns, whether the table has
// opened its question.
func (f *flattener) fieldRow(r row, opened bool) bool {
	key, value := r.cells[0].text, r.cells[1]
	column := phrase.ColumnOf(key)
	if column == phrase.CodeColumn {
		column = phrase.OptionsColumn
	}
	form := &form{roles: map[int]phrase.Column{value.column: column}, names: map[int]string{value.column: key}, settings: map[int]bool{value.column: column == phrase.NoColumn}}
	axis, heads := phrase.ListHeading(key)
	switch start := len(f.lines); {
	case heads:
		f.lines = append(f.lines, headed(r.Place, axis)...)
		fallthrough
	case column == phrase.OptionsColumn:
		options := f.cellOptions(form, r, value)
		f.lines = append(f.lines, options...)
	case column == phrase.LabelColumn, column == phrase.WordingColumn && value.isLabel():
		f.openQuestion(start, value.text, r.Place)
		return true
	case column == phrase.WordingColumn:
		if f.blocks(value.Blocks); !opened {
			f.openQuestion(start, "", r.Place)
		}
		return true
	default:
		for _, note := range form.notes(r) {
			if !opened {
				note.anchor = toQuestionBelow
			}
			f.lines = append(f.lines, note)
		}
	}
	return opened
}

// isFieldsHeader reports whether a row over fields only names their two columns.
func isFieldsHeader(r row) bool {
	names := func(c cell) bool { return c.kind >= noteCell && wordCount(c.text) == 1 && !hasDigit(c.text) }
	return len(r.cells) == 2 && names(r.cells[0]) && names(r.cells[1]) && !isFieldRow(r)
}

// endsInLabel reports whether the last line is a question's label, with at most its name.
func (f *flattener) endsInLabel() bool {
	if len(f.lines) == 0 {
		return false
	}
	last := f.lines[len(f.lines)-1]
	return last.role == undecided && last.marker.lettered() && last.short()
}

// settingsTable reads a table that gives one question's type, base and notes
// side by side. It reports whether it was one.
func (f *flattener) settingsTable(header, values row) bool {
	columns := &form{roles: map[int]phrase.Column{}, names: map[int]string{}, settings: map[int]bool{}}
	for _, c := range header.cells {
		role := headerRole(c.text)
		columns.roles[c.column], columns.names[c.column] = role, c.text
		columns.settings[c.column] = role == phrase.NoColumn && namesSetting(c.text)
		if role == phrase.WordingColumn || role == phrase.OptionsColumn || role == phrase.CodeColumn || wordCount(c.text) > 3 {
			return false
		}
	}
	if !columns.has(phrase.TypeColumn) || len(header.cells) < 2 || len(phrase.Topics(columns.cell(values, phrase.TypeColumn).text)) == 0 {
		return false
	}
	label := columns.cell(values, phrase.LabelColumn)
	if label.text != "" && !f.endsInLabel() && !f.asked {
		f.openQuestion(len(f.lines), label.text, values.Place)
	}
	f.lines = append(f.lines, columns.notes(values)...)
	return true
}
