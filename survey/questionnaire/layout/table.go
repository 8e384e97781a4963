package layout

import (
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/questionnaire/document"
	"canvass/survey/questionnaire/phrase"
)

// cellKind is what a table cell holds.
type cellKind int8

const (
	emptyCell  cellKind = iota
	tickCell            // a tick box, a cross or a blank to write in
	codeCell            // a number alone
	letterCell          // a letter or a label alone
	noteCell            // only an instruction
	textCell
)

// cell is a table cell with its place among the columns.
type cell struct {
	document.Cell
	column int
	kind   cellKind
	text   string
	code   string
	number string // the automatic number of its first paragraph
	styled styled
}

// row is the cells of a table row that hold something.
type row struct {
	document.Place
	cells []cell
}

func (r row) at(column int) cell {
	if i, ok := slices.BinarySearchFunc(r.cells, column, func(c cell, column int) int { return c.column - column }); ok {
		return r.cells[i]
	}
	return cell{column: column}
}

func (r row) count(kinds ...cellKind) int {
	n := 0
	for _, c := range r.cells {
		if slices.Contains(kinds, c.kind) {
			n++
		}
	}
	return n
}

func (f *flattener) rows(t *document.Table) []row {
	var rows []row
	for _, source := range t.Rows {
		r, column := row{Place: source.Place}, 0
		for _, c := range source.Cells {
			if read := f.cell(c, column); read.kind != emptyCell {
				r.cells = append(r.cells, read)
			}
			column += 1 + c.Extra
		}
		if len(r.cells) > 0 {
			rows = append(rows, f.unstack(r)...)
		}
	}
	return rows
}

// unstack splits a row that has a list of options in one cell, and their codes
// line for line in another, into a row for each option.
func (f *flattener) unstack(r row) []row {
	var stacked []string
	for _, c := range r.cells {
		if c.kind == textCell && !hasLetter(c.text) {
			stacked = cellLines(c)
		}
	}
	if len(stacked) < 2 || slices.ContainsFunc(stacked, func(code string) bool { return !isCode(code) }) {
		return []row{r}
	}
	rows := make([]row, len(stacked))
	texts := 0
	for _, c := range slices.Backward(r.cells) {
		lines := cellLines(c)
		if len(lines) != len(rows) || texts > 0 && hasLetter(c.text) && c.column < 2 {
			rows[0].cells = append(rows[0].cells, c)
			continue
		}
		texts += points(hasLetter(c.text), 1)
		for i, text := range lines {
			p := document.Plain(text)
			p.Place = r.Place
			rows[i].cells = append(rows[i].cells, f.cell(document.Cell{Blocks: []document.Block{p}}, c.column))
		}
	}
	for i := range rows {
		rows[i].Place = r.Place
		slices.Reverse(rows[i].cells)
	}
	return rows
}

func (f *flattener) cell(source document.Cell, column int) cell {
	c := cell{Cell: source, column: column}
	var text []byte
	instructs := true
	for p := range document.Paragraphs(source.Blocks) {
		if len(text) == 0 {
			c.number = p.Number
		}
		s := f.house.styled(p)
		text = append(append(text, strings.ReplaceAll(s.text, "\n", " ")...), ' ')
		c.styled.marks = append(append(c.styled.marks, s.marks...), 0)
		instructs = instructs && f.house.instructs(p)
	}
	c.styled.text = string(text)
	if c.styled = c.styled.trim(); c.styled.text == "" && c.number != "" {
		c.styled, c.number = unstyled(c.number), ""
	}
	c.text = squeeze(c.styled.text)
	c.classify(instructs)
	return c
}

func (c *cell) classify(instructs bool) {
	code, isCode := codeIn(c.text)
	m := readMarker(c.text + "\t")
	switch {
	case c.text == "":
		c.kind = emptyCell
	case isCode:
		c.kind, c.code = codeCell, code
	case !hasContent(c.text) || c.text == "o" || c.text == "O" || c.text == "x" || c.text == "X":
		c.kind = tickCell
	case len(m.typed) > len(c.text) && (m.kind == letterMarker || m.kind == labelMarker && m.prefix() != "" && len(m.prefix()) <= 3):
		c.kind = letterCell
	case c.number == "" && (instructs || isWhollyInstruction(c.styled, marker{}) || c.styled.all(aside) && shouts(c.text)):
		c.kind = noteCell
	default:
		c.kind = textCell
	}
}

// table reads a table, which may list questions, hold whole questions with
// their options, only frame some text, or hold one question's options.
func (f *flattener) table(t *document.Table) {
	rows := f.rows(t)
	if len(rows) == 0 {
		if len(t.Rows) == 1 && len(t.Rows[0].Cells) == 1 {
			f.lines = append(f.lines, &line{Place: t.Rows[0].Place, role: answerSpace})
		}
		return
	}
	if f.questionTable(rows) || f.routingTable(rows) {
		return
	}
	start := 0
	prefixes := map[string]bool{}
	fields := false
	for i, r := range rows {
		if fields = fields || i <= 1 && len(rows) > i+1 && isFieldRow(r) && isFieldRow(rows[i+1]); fields && isFieldRow(r) {
			f.answerTable(rows[start:i])
			f.fieldRow(r)
			start = i + 1
			continue
		}
		prefix := readMarker(r.cells[0].text + "\t").prefix()
		opens := opensQuestion(r, rows[i+1:]) || r.cells[0].kind == letterCell && hasDigit(r.cells[0].text) && prefixes[prefix] && r.count(textCell) > 0
		if !opens && !isRunningText(r, rows[start:i], rows[i+1:]) {
			continue
		}
		f.answerTable(rows[start:i])
		start = i + 1
		if prefixes[prefix] = prefixes[prefix] || opens; opens {
			// Its first option may stand beside its wording.
			if second := r.secondText(); second > 0 && len(cellLines(r.cells[second])) == 1 && !phrase.IsHint(r.cells[second].text) {
				rows[i].cells, r.cells, start = r.cells[second:], r.cells[:second], i
			}
		}
		f.textRow(r)
	}
	f.answerTable(rows[start:])
}

// opensQuestion reports whether a row starts with a question's number and wording.
func opensQuestion(r row, below []row) bool {
	first := r.cells[0]
	m := readMarker(strings.TrimSpace(first.number+" "+first.text) + "\t")
	if m.kind == labelMarker && m.prefix() != "" && len(below) > 0 && (len(r.cells) == 1 && first.Extra > 0 || first.kind == letterCell && len(r.cells) > 1 && r.count(noteCell) == len(r.cells)-1) {
		return true // its wording may be in the row below
	}
	wording := first
	if first.kind != textCell && len(r.cells) > 1 {
		wording = r.cells[1]
	}
	if wording.kind != textCell || r.count(tickCell) > 1 || r.count(codeCell) > 2 && len(wording.Blocks) == 1 {
		return false
	}
	asks := strings.Contains(wording.text, "?")
	switch m.kind {
	case labelMarker:
		sibling := len(below) > 0 && below[0].cells[0].kind == letterCell && len(below[0].cells) == len(r.cells)
		return asks && m.prefix() != strings.ToLower(m.prefix()) || asks && !sibling || !sibling && len(below) > 0 && m.prefix() != "" && wordCount(wording.text) > 3
	case numberMarker, nameMarker:
		return wording.Extra > 0 && wording.column > first.column && endsSentence(wording.text) && len(r.cells) == 2 || asks && (wording.Extra > 0 || len(wording.Blocks) > 1 || len(below) == 0 || r.count(textCell) > 1 ||
			below[0].cells[0].column != first.column || below[0].cells[0].kind != first.kind)
	}
	return false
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
		return c.Extra > 0 && c.Extra+c.column >= lastColumn(above[0]) && (len(below) == 0 || endsSentence(c.text) || opensQuestion(below[0], below[1:]))
	}
	return len(below) == 0 || len(c.Blocks) > 1 || c.Extra > 0 && c.column == 0 || c.column == 0 && endsSentence(c.text) ||
		opensQuestion(below[0], below[1:])
}

// secondText returns the index of the row's second cell of text, or 0.
func (r row) secondText() int {
	seen := false
	for i, c := range r.cells {
		if c.kind == textCell && seen {
			return i
		}
		seen = seen || c.kind == textCell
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
	if len(cells) > 1 && cells[0].kind != noteCell && wordCount(cells[0].text) <= 2 && readMarker(cells[0].text+"\t").kind != noMarker {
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
		first := f.lines[start]
		first.gap, first.bold = true, first.bold || first.marker.kind == labelMarker && first.short()
		if first.role == undecided && first.marker.kind == labelMarker && first.marker.firm && r.cells[0].Extra > 0 {
			first.role = question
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

// tabbedGrid returns the grid that blocks open with, when it is typed with
// tabs in place of a table, and how many paragraphs it has.
func tabbedGrid(blocks []document.Block) (*document.Table, int) {
	if len(blocks) < 2 {
		return nil, 0
	}
	header := tabbedFields(blocks[0])
	if len(header) < 2 || ticks(header) > 0 && ticks(header) < len(header) {
		return nil, 0
	}
	table := &document.Table{}
	for _, b := range blocks[1:] {
		fields := tabbedFields(b)
		n := ticks(fields)
		if n < 2 || n < len(header)-1 || n > len(header) || n == len(fields) && len(table.Rows) > 0 {
			break
		}
		table.Rows = append(table.Rows, tabbedRow(b, fields, n))
	}
	if len(table.Rows) == 0 {
		return nil, 0
	}
	table.Rows = slices.Insert(table.Rows, 0, tabbedRow(blocks[0], header, len(table.Rows[0].Cells)-1))
	return table, len(table.Rows)
}

func tabbedFields(b document.Block) []string {
	p, ok := b.(*document.Paragraph)
	if !ok {
		return nil
	}
	text := strings.ReplaceAll(p.Text(), "  ", "\t")
	if !strings.Contains(text, "\t") {
		return nil
	}
	var fields []string
	for field := range strings.SplitSeq(p.Number+" "+text, "\t") {
		if field = strings.TrimSpace(field); field != "" {
			fields = append(fields, field)
		}
	}
	return fields
}

// ticks counts the tick boxes or codes that fields end with.
func ticks(fields []string) int {
	n := 0
	for _, field := range slices.Backward(fields) {
		if _, ok := codeIn(field); !ok && (glyphType(field) == survey.Unstated || hasContent(field)) {
			break
		}
		n++
	}
	return n
}

// tabbedRow returns a row of the last columns fields, after one cell with the others.
func tabbedRow(b document.Block, fields []string, columns int) document.Row {
	stub := max(0, len(fields)-columns)
	var r document.Row
	for _, text := range append([]string{strings.Join(fields[:stub], "\t")}, fields[stub:]...) {
		r.Cells = append(r.Cells, document.Cell{Blocks: []document.Block{document.Plain(text)}})
	}
	if p, ok := b.(*document.Paragraph); ok {
		r.MoveTo(p.Place)
	}
	return r
}

// cellLines returns the lines of a cell that say something.
func cellLines(c cell) []string {
	var lines []string
	for p := range document.Paragraphs(c.Blocks) {
		for text := range strings.Lines(strings.ReplaceAll(p.Text(), "<br>", "\n")) {
			if hasContent(text) {
				lines = append(lines, unbracket(text))
			}
		}
	}
	return lines
}
