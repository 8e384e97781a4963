// Package sheet reads and writes grids of text cells as .xlsx, .xls, .csv and
// .tsv files.
package sheet

// A Sheet is one named grid of a workbook. Rows may differ in length, and an
// empty row keeps its place, so Rows[r][c] is the cell a spreadsheet shows in
// row r+1 and column c+1.
type Sheet struct {
	Name string
	Rows [][]string
}
