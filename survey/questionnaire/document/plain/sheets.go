package plain

import (
	"canvass/survey/questionnaire/document"
	"canvass/survey/sheet"
)

// Sheets returns a table for each sheet of a workbook. When there are several,
// each stands under its name as a heading.
func Sheets(sheets []sheet.Sheet) []document.Block {
	var blocks []document.Block
	for _, s := range sheets {
		if len(sheets) > 1 {
			name := document.Plain(s.Name)
			name.Heading = 1
			blocks = append(blocks, name)
		}
		table := &document.Table{}
		for _, cells := range s.Rows {
			table.Rows = append(table.Rows, row(cells, document.Place{}))
		}
		blocks = append(blocks, table)
	}
	document.CountLines(blocks)
	return blocks
}
