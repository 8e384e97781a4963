package layout

import (
	"slices"
	"strings"

	"canvass/survey/questionnaire/phrase"
)

// form says which part of a question each column of a table holds.
type form struct {
	roles map[int]phrase.Column
	names map[int]string
	label string // of the question being read, which its option rows may repeat
}

// formOf returns the form that a header row names, or nil. The rows below it
// show what stands under a header whose words are not known.
func formOf(header row, body []row) *form {
	f := &form{roles: map[int]phrase.Column{}, names: map[int]string{}}
	for _, c := range header.cells {
		if len(c.text) > 40 {
			return nil
		}
		f.names[c.column] = c.text
		if role := phrase.ColumnOf(c.text); role != phrase.NoColumn {
			f.roles[c.column] = role
		}
	}
	if len(f.roles) > 1 && header.count(codeCell, tickCell, letterCell) <= 1 {
		f.inferRoles(header, body)
	}
	if f.has(phrase.WordingColumn) && (f.has(phrase.TypeColumn) || f.has(phrase.OptionsColumn) || f.has(phrase.LabelColumn)) {
		return f
	}
	return nil
}

func (f *form) has(role phrase.Column) bool {
	for _, r := range f.roles {
		if r == role {
			return true
		}
	}
	return false
}

// cell returns a row's first cell in a role.
func (f *form) cell(r row, role phrase.Column) cell {
	for _, c := range r.cells {
		if f.roles[c.column] == role && c.kind != tickCell {
			return c
		}
	}
	return cell{}
}

// settleLabels finds the numbers in a column that is headed like the wording,
// as "Question" beside "Text" is.
func (f *form) settleLabels(first row) {
	c := f.cell(first, phrase.WordingColumn)
	if (c.kind == letterCell || c.kind == codeCell) && !f.has(phrase.LabelColumn) {
		f.roles[c.column] = phrase.LabelColumn
	}
}

// questionTable reads a table with a question in each row. It reports whether it was one.
func (f *flattener) questionTable(rows []row) bool {
	const titleRows = 8
	for i, r := range rows[:min(len(rows)-1, titleRows)] {
		form := formOf(r, rows[i+1:])
		if form == nil {
			continue
		}
		if form.settleLabels(rows[i+1]); !form.listsQuestions(rows[i+1:]) {
			return false
		}
		for _, above := range rows[:i] {
			f.textRow(above)
		}
		for _, below := range rows[i+1:] {
			if !below.repeats(rows[i : i+1]) {
				f.questionRow(form, below)
			}
		}
		return true
	}
	return false
}

// listsQuestions tells a table of questions from one of numbered statements.
func (f *form) listsQuestions(rows []row) bool {
	return f.has(phrase.WordingColumn) && (f.has(phrase.TypeColumn) || f.has(phrase.OptionsColumn) ||
		slices.ContainsFunc(rows, func(r row) bool { return strings.Contains(f.cell(r, phrase.WordingColumn).text, "?") }))
}

func (f *flattener) questionRow(form *form, r row) {
	label, wording := form.cell(r, phrase.LabelColumn), form.cell(r, phrase.WordingColumn)
	typed := form.cell(r, phrase.TypeColumn).kind != emptyCell
	options := form.cell(r, phrase.OptionsColumn)
	again := label.text != "" && label.text == form.label
	coded := label.kind == codeCell && !typed && options.kind == emptyCell && !allDigits(form.label) && form.label != ""
	switch {
	case len(r.cells) == 1 && options.kind == emptyCell && (r.cells[0].column == 0 || r.cells[0].Extra > 0):
		start := len(f.lines)
		f.textRow(r)
		for _, l := range f.lines[start:] {
			l.bold = true
		}
	case wording.kind != emptyCell && !again && !coded && (label.kind != emptyCell || typed || !form.has(phrase.LabelColumn)):
		start := len(f.lines)
		f.blocks(wording.Blocks)
		f.openQuestion(start, label.text, r.Place)
		form.label = label.text
		notes := form.notes(r)
		listed := f.cellOptions(form, r, options)
		if len(listed) == 1 && form.cell(r, phrase.CodeColumn).kind == codeCell {
			notes = form.beside(r, listed[0])
		}
		f.lines = slices.Concat(f.lines[:start+1], notes, f.lines[start+1:], listed)
	default:
		if options.kind == emptyCell && !again {
			options = wording
		}
		listed := f.cellOptions(form, r, options)
		if len(listed) == 1 && coded {
			listed[0].code = label.code
		}
		for _, note := range form.notes(r) {
			if len(listed) != 1 {
				listed = append(listed, note)
			} else if !again || !typed || note.notes[0] != form.cell(r, phrase.TypeColumn).text {
				listed[0].notes = append(listed[0].notes, note.notes...)
			}
		}
		f.lines = append(f.lines, listed...)
	}
}

// beside moves the routing in a question's own row to the option in that row,
// and returns the other instructions.
func (f *form) beside(r row, first *line) []*line {
	return slices.DeleteFunc(f.notes(r), func(note *line) bool {
		if !note.routes() || strings.ContainsAny(note.notes[0], "=<>") {
			return false
		}
		first.notes = append(first.notes, note.notes...)
		return true
	})
}

// notes returns an instruction for each line in a row's type, base and note columns.
func (f *form) notes(r row) []*line {
	var lines []*line
	for _, c := range r.cells {
		role := f.roles[c.column]
		if role != phrase.TypeColumn && role != phrase.BaseColumn && role != phrase.NoteColumn {
			continue
		}
		for _, text := range cellLines(c) {
			if role == phrase.NoteColumn && c.kind == letterCell && hasDigit(text) {
				text = "→ " + text
			} else if role == phrase.BaseColumn && (!phrase.Leads(text) || wordCount(text) == 1) {
				text = f.names[c.column] + ": " + text // it does not say by itself that it is a base
			}
			lines = append(lines, &line{Place: r.Place, role: instruction, anchor: toQuestionAbove, notes: []string{text}})
		}
	}
	return lines
}

// cellOptions reads the options in a cell: one a line, or several with separators.
func (f *flattener) cellOptions(form *form, r row, c cell) []*line {
	if c.kind == emptyCell {
		return nil
	}
	start := len(f.lines)
	f.blocks(c.Blocks)
	lines := slices.Clone(f.lines[start:])
	f.lines = f.lines[:start]
	if code := form.cell(r, phrase.CodeColumn).code; code != "" {
		l := newOption(r.Place, c.number, c.styled)
		l.code = code
		return []*line{l}
	}
	if len(lines) == 1 && lines[0].role == undecided {
		lines = lines[0].inlineOptions(c.styled)
	}
	for _, l := range lines {
		switch l.role {
		case instruction:
			l.anchor = toQuestionAbove
		case undecided, option:
			l.makeOption()
		}
	}
	return lines
}
