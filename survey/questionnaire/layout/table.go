package layout

import (
	"slices"
	"strings"

	"canvass/survey/questionnaire/document"
	"canvass/survey/questionnaire/phrase"
)

// table reads a table, which may list questions, hold whole questions with
// their options, only frame some text, or hold one question's options.
func (f *flattener) table(t *document.Table) {
	rows := f.rows(t)
	switch {
	case len(rows) == 0 && len(t.Rows) == 1 && len(t.Rows[0].Cells) == 1:
		f.lines = append(f.lines, &line{Place: t.Rows[0].Place, role: answerSpace})
	case len(rows) == 2 && f.settingsTable(rows[0], rows[1]):
	case len(rows) > 0 && (holdsFields(rows) || !f.questionTable(rows) && !f.routingTable(rows)):
		f.mixedTable(rows)
	}
}

// mixedTable reads rows of text as paragraphs, and the rows between them as options.
func (f *flattener) mixedTable(rows []row) {
	start := 0 // of the rows of options that are not yet read
	prefixes := map[string]bool{}
	fields, opened := holdsFields(rows), f.endsInWording()
	if fields && isFieldsHeader(rows[0]) {
		rows = rows[1:]
	}
	opened = opened || fields && f.endsInLabel()
	margin := slices.ContainsFunc(rows, hasMarginNote)
	for i, r := range rows {
		if margin && r.cells[0].kind == noteCell && len(r.cells) > 1 && (start == i || hasMarginNote(r)) {
			f.answerTable(rows[start:i])
			f.textRow(row{r.Place, r.cells[:1]})
			r.cells = r.cells[1:]
			rows[i], start = r, i
		}
		label := readMarker(r.cells[0].text + "\t")
		inSeries := prefixes[label.prefix()] && r.cells[0].kind == letterCell && label.lettered() && r.count(textCell) > 0
		switch {
		case fields && isFieldRow(r), (fields || opened) && isSettingRow(r, fields):
			f.answerTable(rows[start:i])
			opened = f.fieldRow(r, opened)
			start = i + 1
		case inSeries || opensQuestion(rows, i):
			f.answerTable(rows[start:i])
			prefixes[label.prefix()], start, opened = true, i+1, true
			if at := r.firstOption(); at > 0 {
				rows[i].cells, r.cells, start = r.cells[at:], r.cells[:at], i
			}
			f.questionCells(r)
		case isRunningText(r, rows[start:i], rows[i+1:]), opened && r.headsList():
			f.answerTable(rows[start:i])
			at := len(f.lines)
			f.textRow(r)
			start = i + 1
			if start == len(rows) && len(prefixes) > 0 {
				closeBox(f.lines[at:])
			}
		}
	}
	f.answerTable(rows[start:])
}

// closeBox gives the instructions in the last row of a question's table to that question.
func closeBox(lines []*line) {
	for _, l := range lines {
		if l.role == instruction && !l.announcesText() && !l.leads() {
			l.anchor = toQuestionAbove
		}
	}
}

// headsList reports whether a row only says that rows, or columns, follow.
func (r row) headsList() bool {
	if len(r.cells) > 1 {
		return false
	}
	_, heads := phrase.ListHeading(r.cells[0].text)
	return heads
}

// hasMarginNote reports whether a row has an instruction to the left of a
// question's number and wording.
func hasMarginNote(r row) bool {
	return len(r.cells) > 2 && r.cells[0].kind == noteCell && r.cells[1].kind == letterCell && hasDigit(r.cells[1].text)
}

// opensQuestion reports whether the row at an index starts with a question's
// number and wording.
func opensQuestion(rows []row, i int) bool {
	r := rows[i]
	first, wording := r.cells[0], r.cells[0]
	numbered := len(r.cells) > 1 && first.isLabel()
	if numbered {
		wording = r.cells[1]
	}
	m := readMarker(strings.TrimSpace(first.number+" "+first.text) + "\t")
	last := i == len(rows)-1
	// A row that has the same shape as its neighbour may be one of a list.
	listed := !last && r.shapedLike(rows[i+1]) || last && i > 0 && r.shapedLike(rows[i-1])
	banner := len(r.cells) == 1 && first.Extra > 0 && !last || numbered && r.count(noteCell) == len(r.cells)-1 && (!last || i == 0 || len(r.cells) > 2)
	setIn := numbered && !last && rows[i+1].cells[0].column > first.column && r.count(codeCell) <= 1
	asks := strings.Contains(wording.text, "?")
	request := asks || endsSentence(wording.text) || len(cellLines(wording)) > 1
	switch {
	case m.lettered() && banner:
		return true // its wording comes below
	case wording.kind != textCell || r.count(tickCell) > 1 || r.count(codeCell) > 2 && len(wording.Blocks) == 1:
		return false // a row of a grid
	case m.kind <= letterMarker:
		return false
	case setIn:
		return request || m.kind != numberMarker
	case m.kind == labelMarker || m.kind == wordedMarker && hasDigit(m.label) && (asks || numbered):
		if listed && numbered {
			return asks && (shouts(m.prefix()) || m.dotted())
		}
		return asks || request && (numbered || m.lettered()) || m.lettered() && !last && wordCount(wording.text) > 3
	case asks:
		return !listed || wording.Extra > 0 || len(wording.Blocks) > 1 || r.count(textCell) > 1
	}
	return numbered && len(r.cells) == 2 && request && (wording.Extra > 0 || len(rows) == 1)
}

// endsInWording reports whether the last line is a question that a table may
// go on with, after a page break.
func (f *flattener) endsInWording() bool {
	n := len(f.lines)
	return n > 1 && f.lines[n-1].role == undecided && !f.lines[n-1].marker.enumerates() && f.lines[n-2].anchor == toQuestionAbove
}

func (r row) shapedLike(other row) bool {
	a, b := r.cells[0], other.cells[0]
	return a.column == b.column && a.kind == b.kind && a.isLabel() == b.isLabel() && (a.kind == codeCell || len(r.cells) == len(other.cells))
}

// isRunningText reports whether a row is one cell of paragraphs, and not one
// of a list's options or a grid's statements.
func isRunningText(r row, above, below []row) bool {
	c := r.cells[0]
	if len(r.cells) > 1 {
		return r.count(noteCell) == len(r.cells) && len(above) == 0 || slices.ContainsFunc(r.cells, holdsTable)
	}
	if c.kind == noteCell && (len(above) == 0 || c.Extra > 0) || holdsTable(c) {
		return true
	}
	if len(above) > 0 {
		across := c.Extra > 0 && c.Extra+c.column >= lastColumn(above[0])
		return across && (len(below) == 0 || endsSentence(c.text) || opensQuestion(below, 0))
	}
	return len(below) == 0 || len(c.Blocks) > 1 || c.Extra > 0 && c.column == 0 || c.column == 0 && endsSentence(c.text) ||
		opensQuestion(below, 0)
}

// firstOption returns the index of an option that stands beside a question's
// wording, or 0.
func (r row) firstOption() int {
	worded := false
	for i, c := range r.cells {
		if i == 0 && c.isLabel() {
			continue
		}
		if c.kind == textCell && worded {
			return points(len(cellLines(c)) == 1 && !phrase.IsHint(c.text), i)
		}
		worded = worded || c.kind == textCell
	}
	return 0
}

func lastColumn(r row) int { return r.cells[len(r.cells)-1].column }

func holdsTable(c cell) bool {
	return slices.ContainsFunc(c.Blocks, func(b document.Block) bool {
		_, ok := b.(*document.Table)
		return ok
	})
}

// textRow reads the cells of a row as paragraphs. A number alone in the first
// cell is that of the paragraph beside it.
func (f *flattener) textRow(r row) {
	cells, label := r.cells, ""
	if len(cells) > 1 && cells[0].isLabel() {
		label, cells = cells[0].text, cells[1:]
	}
	start := len(f.lines)
	for _, c := range cells {
		at := len(f.lines)
		f.blocks(c.Blocks)
		for _, l := range f.lines[at:] {
			if l.role == instruction && (label != "" || at > start) {
				l.anchor = toQuestionAbove
			}
		}
	}
	if label != "" {
		f.openQuestion(start, label, r.Place)
	} else if start < len(f.lines) {
		f.lines[start].gap = true
	}
}

// questionCells reads a row that opens a question. The instructions in the row
// are that question's, even a base that ends its cell.
func (f *flattener) questionCells(r row) {
	start := len(f.lines)
	if f.textRow(r); start == len(f.lines) {
		return
	}
	if first := f.lines[start]; first.role == undecided && first.marker.lettered() {
		first.role = question
	}
	for _, l := range f.lines[start+1:] {
		if l.marker.enumerates() {
			return // the instructions below may be an option's
		}
		if l.role == instruction {
			l.anchor = toQuestionAbove
		}
	}
}

// openQuestion makes the first wording among the lines from start a question.
func (f *flattener) openQuestion(start int, label string, place document.Place) {
	lines := f.lines[start:]
	i := slices.IndexFunc(lines, func(l *line) bool { return l.role == undecided })
	if i < 0 {
		f.lines = append(f.lines, &line{Place: place})
		lines, i = f.lines[start:], len(lines)
	}
	q := lines[i]
	copy(lines[1:], lines[:i])
	lines[0], q.role = q, question
	if label == "" {
		return
	}
	if !q.marker.firm || q.marker.kind != labelMarker {
		q.wording = q.text()
	}
	if q.marker = readMarker(label + "\t"); q.marker.kind == noMarker || len(q.marker.typed) <= len(label) {
		q.marker = marker{kind: nameMarker, label: label}
	}
}

// routingTable reads a table of conditions and what follows from them into a
// note for each row.
func (f *flattener) routingTable(rows []row) bool {
	isBase := func(c cell) bool { return len(c.text) < 30 && phrase.ColumnOf(c.text) == phrase.BaseColumn }
	if len(rows[0].cells) < 3 || !slices.ContainsFunc(rows[0].cells, isBase) || len(rows) < 2 || rows[1].count(codeCell) > 0 {
		return false
	}
	for _, r := range rows[1:] {
		var texts []string
		for _, c := range r.cells {
			texts = append(texts, c.text)
		}
		f.lines = append(f.lines, &line{Place: r.Place, role: instruction, anchor: toNothing, notes: []string{strings.Join(texts, " | ")}})
	}
	return true
}
