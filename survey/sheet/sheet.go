// Package sheet reads and writes grids of text cells as .xlsx, .xls, .csv and
// .tsv files.
//
// What is written is what is read back: leading zeros stay, and text never
// becomes a formula. An update touches only the cells whose text changes, so
// other sheets, formats and formulas survive it.
package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"strings"
	"unicode/utf16"
)

// Limits past which a workbook is refused.
const (
	maxBytes    = 50 << 20
	maxUnpacked = 500 << 20
	// maxCells counts the empty cells before a filled one too, as they take memory.
	maxCells     = 5_000_000
	maxCellChars = 32767
)

// A Sheet is one named grid of a workbook. Rows may differ in length, and an
// empty row keeps its place, so Rows[r][c] is the cell a spreadsheet shows in
// row r+1 and column c+1.
type Sheet struct {
	Name string
	Rows [][]string
}

// Cell returns the text at a 0-based row and column, or "" outside the grid.
func (s Sheet) Cell(row, col int) string {
	if row < 0 || row >= len(s.Rows) || col < 0 || col >= len(s.Rows[row]) {
		return ""
	}
	return s.Rows[row][col]
}

// Supported reports whether a file name has the extension of a spreadsheet.
func Supported(name string) bool {
	switch extension(name) {
	case ".xlsx", ".xlsm", ".xls", ".csv", ".tsv":
		return true
	}
	return false
}

// Read returns the sheets of a file, without trailing empty cells and rows. A
// formula gives its last result, a date reads as 2006-01-02, and a number has
// its full value whatever its format, but for leading zeros. A .csv or .tsv
// file is one sheet, named after the file.
func Read(name string, data []byte) ([]Sheet, error) {
	b, err := open(name, data)
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", name, err)
	}
	return b.sheets(), nil
}

// Write returns the file old with each given sheet put in: one replaces the
// sheet of its name, in any case, or is added at the end. With no old bytes it
// makes a new file in the format that name's extension asks for.
func Write(name string, old []byte, sheets ...Sheet) ([]byte, error) {
	data, err := write(name, old, sheets)
	if err != nil {
		return nil, fmt.Errorf("write %s: %w", name, err)
	}
	return data, nil
}

// A book is an opened file of one format.
type book interface {
	sheets() []Sheet
	// with returns the file's bytes after putting the sheets in.
	with(sheets []Sheet) ([]byte, error)
}

func write(name string, old []byte, sheets []Sheet) ([]byte, error) {
	if len(sheets) == 0 {
		return nil, errors.New("no sheet was given")
	}
	if err := checkCells(sheets); err != nil {
		return nil, err
	}
	b, err := create(name)
	if len(old) > 0 {
		b, err = open(name, old)
	}
	if err != nil {
		return nil, err
	}
	return b.with(sheets)
}

func create(name string) (book, error) {
	switch extension(name) {
	case ".xlsx":
		return &xlsxBook{}, nil
	case ".xls":
		return newXLS(), nil
	case ".csv", ".tsv":
		return openText(name, nil)
	}
	return nil, errors.New("the name must end in .xlsx, .xls, .csv or .tsv")
}

// open goes by content before name, as workbooks are often saved under the
// other format's extension.
func open(name string, data []byte) (b book, err error) {
	// The container libraries panic on some damaged files.
	defer func() {
		if cause := recover(); cause != nil {
			b, err = nil, fmt.Errorf("the workbook is damaged: %v", cause)
		}
	}()
	switch ext := extension(name); {
	case len(data) > maxBytes:
		return nil, fmt.Errorf("it is larger than the limit of %d MB", maxBytes>>20)
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return openXLSX(data)
	case bytes.HasPrefix(data, []byte(compoundMagic)):
		return openXLS(data)
	case ext == ".csv" || ext == ".tsv":
		return openText(name, data)
	}
	return nil, errors.New("it is not an Excel workbook; open it in a spreadsheet program and save it as .xlsx or .xls")
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

var errTooManyCells = errors.New("it spans more than the limit of 5,000,000 cells")

func checkCells(sheets []Sheet) error {
	cells := 0
	for _, s := range sheets {
		for r, row := range s.Rows {
			if cells += len(row) + 1; cells > maxCells {
				return errTooManyCells
			}
			for c, text := range row {
				if len(text) > maxCellChars && units(text) > maxCellChars {
					return fmt.Errorf("row %d, column %d of %q has more than the limit of 32,767 characters", r+1, c+1, s.Name)
				}
			}
		}
	}
	return nil
}

// checkNames applies Excel's rules for sheet names.
func checkNames(sheets []Sheet) error {
	for i, s := range sheets {
		switch {
		case s.Name == "" || units(s.Name) > 31:
			return fmt.Errorf("the sheet name %q must have 1 to 31 characters", s.Name)
		case strings.ContainsAny(s.Name, `:\/?*[]`) || strings.Trim(s.Name, "'") != s.Name:
			return fmt.Errorf(`the sheet name %q may not hold : \ / ? * [ ] or start or end with '`, s.Name)
		case Index(sheets[:i], s.Name) >= 0:
			return fmt.Errorf("the sheet %q is given twice", s.Name)
		}
	}
	return nil
}

// Index returns the position of the sheet with a name, in any case, or -1.
func Index(sheets []Sheet, name string) int {
	for i, s := range sheets {
		if strings.EqualFold(s.Name, name) {
			return i
		}
	}
	return -1
}

// units is a text's length as Excel counts it.
func units(text string) int { return len(utf16.Encode([]rune(text))) }

// A budget is the number of cells that a workbook's grids have taken so far.
type budget int

// put sets a cell, growing the grid to reach it.
func (b *budget) put(s *Sheet, row, col int, text string) error {
	if text == "" {
		return nil
	}
	rows := max(0, row+1-len(s.Rows))
	s.Rows = append(s.Rows, make([][]string, rows)...)
	cols := max(0, col+1-len(s.Rows[row]))
	if *b += budget(rows + cols); *b > maxCells {
		return errTooManyCells
	}
	s.Rows[row] = append(s.Rows[row], make([]string, cols)...)
	s.Rows[row][col] = text
	return nil
}

// eachChange calls set for every cell whose text differs between two grids.
func eachChange(old, next Sheet, set func(row, col int, text string) error) error {
	width := func(s Sheet, r int) int {
		if r < len(s.Rows) {
			return len(s.Rows[r])
		}
		return 0
	}
	for r := range max(len(old.Rows), len(next.Rows)) {
		for c := range max(width(old, r), width(next, r)) {
			if text := next.Cell(r, c); text != old.Cell(r, c) {
				if err := set(r, c, text); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
