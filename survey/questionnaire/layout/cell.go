package layout

import (
	"slices"
	"strings"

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
			r.settleTypeName()
			rows = append(rows, f.unstack(r)...)
		}
	}
	return rows
}

// settleTypeName makes an instruction of an everyday word, such as "Single",
// that stands between a question's label and its base.
func (r row) settleTypeName() {
	if first := r.cells[0]; first.kind != letterCell || !hasDigit(first.text) || r.count(codeCell, tickCell) > 0 {
		return
	}
	if !slices.ContainsFunc(r.cells, func(c cell) bool { return c.kind == noteCell && phrase.Leads(c.text) }) {
		return
	}
	for i, c := range r.cells {
		if c.kind == textCell && isTypeName(c.text) {
			r.cells[i].kind = noteCell
			note := document.Plain("[" + c.text + "]")
			note.Place = r.Place
			r.cells[i].Blocks = []document.Block{note}
		}
	}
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
	case c.number == "" && (instructs || c.opensWithInstruction() || c.styled.all(aside) && shouts(c.text)):
		c.kind = noteCell
	default:
		c.kind = textCell
	}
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

// opensWithInstruction goes by the cell's first line, since wording may have
// instructions below it.
func (c cell) opensWithInstruction() bool {
	if lines := cellLines(c); len(lines) > 1 && !isWhollyInstruction(unstyled(lines[0]), marker{}) {
		return false
	}
	return isWhollyInstruction(c.styled, marker{})
}

// isLabel reports whether the cell holds nothing but what could number a question.
func (c cell) isLabel() bool {
	m := readMarker(c.text + "\t")
	if m.kind == wordedMarker && phrase.ColumnOf(m.word) == phrase.NoColumn {
		return false // "Level 3"
	}
	return c.kind != noteCell && m.kind > bulletMarker && len(m.typed) > len(c.text)
}

// onlyWordsInstruct reports whether the cell passes for an instruction by its
// words alone, as the answers "Single" and "Close" may.
func (c cell) onlyWordsInstruct() bool {
	return c.kind == noteCell && c.styled.isUnmarked()
}
