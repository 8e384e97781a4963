package layout

import (
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/questionnaire/phrase"
)

// form says which part of a question each column of a table holds.
type form struct {
	roles     map[int]phrase.Column
	names     map[int]string
	settings  map[int]bool        // the columns whose header is part of the instruction, as "Randomize?" is
	lists     map[int]survey.Axis // the columns that hold one side of a grid
	coded     bool                // the last option had a code
	kind      string              // what the last option's row says that it is, such as "Column"
	continued bool                // the row below goes on with the question being read
	label     string              // of the question being read, which its option rows may repeat
}

// formOf returns the form that a header row names, or nil. The rows below it
// show what stands under a header whose words are not known.
func formOf(header row, body []row) *form {
	f := &form{roles: map[int]phrase.Column{}, names: map[int]string{}, settings: map[int]bool{}, lists: map[int]survey.Axis{}}
	for _, c := range header.cells {
		if len(c.text) > 40 {
			return nil
		}
		f.names[c.column] = c.text
		if role := headerRole(c.text); role != phrase.NoColumn {
			f.roles[c.column] = role
		}
	}
	named := len(f.roles) > 1
	wide := len(header.cells) > 3 && len(body) > 3 && !slices.ContainsFunc(header.cells, func(c cell) bool { return hasDigit(c.text) })
	if (named || wide) && header.count(codeCell, tickCell, letterCell) <= 1 {
		f.findLists(header)
		f.inferRoles(header, body)
		f.preferLabels(body)
	}
	if !named && !f.has(phrase.TypeColumn) {
		return nil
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
		body := rows[i+1:]
		for j, below := range body {
			form.continued = j+1 < len(body) && form.continues(below, body[j+1])
			if !below.repeats(rows[i : i+1]) {
				f.questionRow(form, below)
			}
		}
		return true
	}
	return false
}

// continues reports whether a row holds a further option of the question above it.
func (f *form) continues(above, r row) bool {
	wording := f.cell(r, phrase.WordingColumn)
	return f.cell(r, phrase.OptionsColumn).kind != emptyCell && (wording.kind == emptyCell || wording.text == f.cell(above, phrase.WordingColumn).text)
}

// listsQuestions tells a table of questions from one of numbered statements.
func (f *form) listsQuestions(rows []row) bool {
	return f.has(phrase.WordingColumn) && (f.has(phrase.TypeColumn) || f.has(phrase.OptionsColumn) ||
		slices.ContainsFunc(rows, func(r row) bool { return strings.Contains(f.cell(r, phrase.WordingColumn).text, "?") }))
}

func (f *flattener) questionRow(form *form, r row) {
	r, heading := form.cutListHeading(r)
	f.lines = append(f.lines, heading...)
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
	case len(r.cells) == 1 && r.cells[0].kind == noteCell && phrase.Leads(r.cells[0].text) && (wording.kind == noteCell || options.kind == noteCell):
		f.lines = append(f.lines, &line{Place: r.Place, role: instruction, gap: true, notes: []string{unbracket(r.cells[0].text)}})
	case label.kind == emptyCell && !typed && options.kind == emptyCell && form.standsAlone(r, wording):
		f.lines = append(f.lines, &line{Place: r.Place, role: prose, wording: wording.text})
	case wording.kind != emptyCell && !again && !coded && (label.kind != emptyCell || typed || !form.has(phrase.LabelColumn)):
		start := len(f.lines)
		f.blocks(wording.Blocks)
		f.openQuestion(start, label.text, r.Place)
		form.label, form.coded = label.text, false
		notes := form.notes(r)
		listed := f.cellOptions(form, r, options)
		if len(listed) == 1 && form.cell(r, phrase.CodeColumn).kind == codeCell {
			notes = form.beside(r, listed[0])
		}
		f.lines = slices.Concat(f.lines[:start+1], notes, f.lines[start+1:], listed, f.furtherLists(form, r, options))
	default:
		if options.kind == emptyCell && !again {
			options = wording
		}
		listed := f.cellOptions(form, r, options)
		if first := r.cells[0]; len(listed) == 1 && form.roles[first.column] == phrase.NoColumn {
			listed[0].gap, form.kind = first.text != form.kind, first.text
		}
		form.coded = r.count(codeCell) > 0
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

// standsAlone reports whether a row is a text page: a sentence with a dash
// for a label, or with no code where options have one.
func (f *form) standsAlone(r row, wording cell) bool {
	dashed := slices.ContainsFunc(r.cells, func(c cell) bool {
		return f.roles[c.column] == phrase.LabelColumn && strings.Trim(c.text, dashes) == ""
	})
	uncoded := f.has(phrase.CodeColumn) && f.has(phrase.LabelColumn) && r.count(codeCell) == 0 && wordCount(wording.text) > 5 && f.coded
	return (dashed || uncoded) && wording.kind == textCell && strings.ContainsRune(".!", lastRune(wording.text))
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
		texts := cellLines(c)
		if c.kind == tickCell && f.settings[c.column] {
			texts = []string{c.text}
		}
		for _, text := range texts {
			if text = f.note(c, text); text != "" {
				lines = append(lines, &line{Place: r.Place, role: instruction, anchor: toQuestionAbove, notes: []string{text}})
			}
		}
	}
	return lines
}

// note returns the instruction that a line of a cell gives, or "".
func (f *form) note(c cell, text string) string {
	switch role := f.roles[c.column]; {
	case f.settings[c.column]:
		return settingOf(f.names[c.column], text)
	case role == phrase.TypeColumn:
		return typeNote(text)
	case role != phrase.BaseColumn && role != phrase.NoteColumn, isVoid(text), phrase.FlagOf(text) == survey.No:
		return ""
	case role == phrase.NoteColumn && c.kind == letterCell && hasDigit(text):
		return "→ " + text
	case role == phrase.BaseColumn && (!phrase.Leads(text) || wordCount(text) == 1):
		return f.names[c.column] + ": " + text // it does not say by itself that it is a base
	}
	return text
}

// furtherLists reads a row's options beyond its first cell of them: the other
// side of a grid, or one option in each of some numbered columns.
func (f *flattener) furtherLists(columns *form, r row, first cell) []*line {
	var lines []*line
	for _, c := range r.cells {
		axis, side := columns.lists[c.column]
		further := columns.roles[c.column] == phrase.OptionsColumn && c.column != first.column
		if further {
			axis, side = phrase.ListHeading(columns.names[c.column])
		}
		switch {
		case isVoid(c.text):
		case side:
			lines = slices.Concat(lines, headed(r.Place, axis), f.cellOptions(&form{}, r, c))
		case further && hasDigit(columns.names[c.column]):
			lines = append(lines, newOption(r.Place, c.number, c.styled))
		}
	}
	return lines
}

// cutListHeading takes from a row the word that opens a grid's rows or columns,
// where it stands in place of a type.
func (f *form) cutListHeading(r row) (row, []*line) {
	c := f.cell(r, phrase.TypeColumn)
	axis, heads := phrase.ListHeading(c.text)
	if !heads || f.cell(r, phrase.WordingColumn).kind != emptyCell {
		return r, nil
	}
	r.cells = slices.DeleteFunc(slices.Clone(r.cells), func(other cell) bool { return other.column == c.column })
	return r, headed(r.Place, axis)
}

// cellOptions reads the options in a cell: one a line, or several with separators.
func (f *flattener) cellOptions(form *form, r row, c cell) []*line {
	if isVoid(c.text) {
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
	if isSpan(c.text) && form.cell(r, phrase.TypeColumn).kind != emptyCell && !form.continued && !hasDigit(form.names[c.column]) {
		return []*line{{Place: r.Place, role: instruction, anchor: toQuestionAbove, notes: []string{c.text}}}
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
