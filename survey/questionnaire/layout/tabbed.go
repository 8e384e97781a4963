package layout

import (
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/questionnaire/document"
)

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
