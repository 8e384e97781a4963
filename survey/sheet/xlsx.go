package sheet

import (
	"bytes"
	"fmt"
	"strconv"

	"github.com/xuri/excelize/v2"
)

// An xlsxBook is an Office Open XML workbook; with no file it is a new one.
type xlsxBook struct {
	file     *excelize.File
	grids    []Sheet
	formats  map[int]numberFormat // by style
	from1904 bool
}

func openXLSX(data []byte) (*xlsxBook, error) {
	// Equal limits keep excelize from unpacking into temporary files.
	file, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked})
	if err != nil {
		return nil, fmt.Errorf("it is damaged, or unpacks to more than the limit of %d MB: %w", maxUnpacked>>20, err)
	}
	props, err := file.GetWorkbookProps()
	if err != nil {
		return nil, err
	}
	b := &xlsxBook{file: file, from1904: props.Date1904 != nil && *props.Date1904}
	var used budget
	for _, name := range file.GetSheetList() {
		s, err := b.read(name, &used)
		if err != nil {
			return nil, fmt.Errorf("sheet %q: %w", name, err)
		}
		b.grids = append(b.grids, s)
	}
	if len(b.grids) == 0 {
		return nil, errNoSheets
	}
	return b, nil
}

func (b *xlsxBook) sheets() []Sheet { return b.grids }

// read streams a sheet twice in step, raw and formatted. Only a cell that
// differs between the two needs its style, and asking for that loads the sheet.
func (b *xlsxBook) read(name string, used *budget) (Sheet, error) {
	s := Sheet{Name: name}
	rawRows, err := b.file.Rows(name)
	if err != nil {
		return s, err
	}
	shownRows, err := b.file.Rows(name)
	if err != nil {
		return s, err
	}
	for r := 0; rawRows.Next() && shownRows.Next(); r++ {
		raw, err := rawRows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return s, err
		}
		shown, err := shownRows.Columns()
		if err != nil {
			return s, err
		}
		for c, text := range raw {
			if c >= len(shown) {
				text = b.value(name, r, c, text, "")
			} else if shown[c] != text {
				text = b.value(name, r, c, text, shown[c])
			}
			if err := used.put(&s, r, c, text); err != nil {
				return s, err
			}
		}
	}
	return s, rawRows.Error()
}

func (b *xlsxBook) value(sheet string, row, col int, raw, shown string) string {
	if shown == "TRUE" || shown == "FALSE" {
		return shown
	}
	v, err := strconv.ParseFloat(raw, 64)
	if err != nil {
		return raw
	}
	cell, _ := excelize.CoordinatesToCellName(col+1, row+1)
	if kind, _ := b.file.GetCellType(sheet, cell); kind == excelize.CellTypeSharedString || kind == excelize.CellTypeInlineString {
		return raw
	}
	return b.format(sheet, cell).show(v, b.from1904)
}

// format treats a cell whose style cannot be read as a plain number.
func (b *xlsxBook) format(sheet, cell string) numberFormat {
	id, _ := b.file.GetCellStyle(sheet, cell)
	format, known := b.formats[id]
	if known {
		return format
	}
	if style, err := b.file.GetStyle(id); err == nil {
		code := ""
		if style.CustomNumFmt != nil {
			code = *style.CustomNumFmt
		}
		format = parseFormat(style.NumFmt, code)
	}
	if b.formats == nil {
		b.formats = map[int]numberFormat{}
	}
	b.formats[id] = format
	return format
}

func (b *xlsxBook) with(sheets []Sheet) ([]byte, error) {
	if err := checkNames(sheets); err != nil {
		return nil, err
	}
	if b.file == nil {
		b.file = excelize.NewFile()
		if err := b.file.SetSheetName(b.file.GetSheetName(0), sheets[0].Name); err != nil {
			return nil, err
		}
	}
	for _, s := range sheets {
		old := Sheet{Name: s.Name}
		if i := Index(b.grids, s.Name); i >= 0 {
			old = b.grids[i]
		} else if _, err := b.file.NewSheet(s.Name); err != nil {
			return nil, err
		}
		err := eachChange(old, s, func(row, col int, text string) error { return b.set(old.Name, row, col, text) })
		if err != nil {
			return nil, fmt.Errorf("sheet %q: %w", s.Name, err)
		}
	}
	out, err := b.file.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return out.Bytes(), b.verify(out.Bytes(), sheets)
}

// verify refuses a write that did not take, as inside a merged range, where
// excelize puts the value in the range's first cell instead.
func (b *xlsxBook) verify(data []byte, sheets []Sheet) error {
	written, err := openXLSX(data)
	if err != nil {
		return err
	}
	for _, s := range sheets {
		err := eachChange(written.grids[Index(written.grids, s.Name)], s, func(row, col int, _ string) error {
			return fmt.Errorf("row %d, column %d of %q cannot hold that text: it is merged with another cell, or the text has control characters", row+1, col+1, s.Name)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *xlsxBook) set(sheet string, row, col int, text string) error {
	cell, err := excelize.CoordinatesToCellName(col+1, row+1)
	if err != nil {
		return err
	}
	if text == "" {
		return b.file.SetCellValue(sheet, cell, nil)
	}
	if v, ok := b.format(sheet, cell).number(text); ok {
		return b.file.SetCellFloat(sheet, cell, v, -1, 64)
	}
	return b.file.SetCellStr(sheet, cell, text)
}
