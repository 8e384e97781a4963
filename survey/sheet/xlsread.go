package sheet

import (
	"fmt"
	"math"
)

// An xlsBook is a BIFF8 workbook. It keeps every record, so that writing
// loses nothing that this package does not understand.
type xlsBook struct {
	globals  []record
	tabs     []*xlsTab
	strings  []string
	formats  []numberFormat // by XF index
	from1904 bool
}

// An xlsTab is a worksheet, or a chart or macro sheet, which has no grid.
type xlsTab struct {
	grid       Sheet
	visibility int
	kind       int
	// head and tail are the records before and after the cells.
	head, tail []record
	rows       []record
	cells      []xlsCell
}

const worksheetKind = 0

// An xlsCell is a cell's own record and, for a formula, those that complete it.
type xlsCell struct {
	row, col, xf int
	records      []record
}

func openXLS(data []byte) (*xlsBook, error) {
	stream, err := workbookStream(data)
	if err != nil {
		return nil, err
	}
	return parseXLS(stream)
}

func parseXLS(stream []byte) (*xlsBook, error) {
	globals, read, err := substream(stream)
	if err != nil {
		return nil, err
	}
	if globals[0].cursor().u16() != biff8 {
		return nil, errOldExcel
	}
	b := &xlsBook{globals: globals}
	offsets, err := b.readGlobals()
	if err != nil {
		return nil, err
	}
	var used budget
	for i, tab := range b.tabs {
		records, size, err := substream(stream[min(int64(offsets[i]), int64(len(stream))):])
		// Sheets that overlap could make a small file cost any amount of work.
		if read += size; err != nil || read > len(stream) {
			return nil, fmt.Errorf("sheet %q: %w", tab.grid.Name, errDamaged)
		}
		tab.split(records)
		for _, cell := range tab.cells {
			text, err := b.cellText(cell)
			if err == nil {
				err = used.put(&tab.grid, cell.row, cell.col, text)
			}
			if err != nil {
				return nil, fmt.Errorf("sheet %q: %w", tab.grid.Name, err)
			}
		}
	}
	return b, nil
}

// readGlobals returns the stream offset of each tab.
func (b *xlsBook) readGlobals() (offsets []uint32, err error) {
	codes := map[int]string{}
	for _, r := range b.globals {
		c := r.cursor()
		switch r.kind {
		case recFilePass:
			return nil, errEncrypted
		case recDate1904:
			b.from1904 = c.u16() == 1
		case recFormat:
			id := c.u16()
			codes[id] = c.text(c.u16())
		case recXF:
			_, id := c.u16(), c.u16()
			b.formats = append(b.formats, parseFormat(id, codes[id]))
		case recBoundSheet:
			offsets = append(offsets, c.u32())
			tab := &xlsTab{visibility: c.u8(), kind: c.u8()}
			tab.grid.Name = c.text(c.u8())
			b.tabs = append(b.tabs, tab)
		case recSST:
			_, count := c.u32(), c.u32()
			for ; count > 0 && len(c.data)+len(c.more) > 0; count-- {
				b.strings = append(b.strings, c.text(c.u16()))
			}
		}
		if c.short {
			return nil, errDamaged
		}
	}
	if len(b.tabs) == 0 {
		return nil, errNoSheets
	}
	return offsets, nil
}

func (b *xlsBook) sheets() []Sheet {
	var sheets []Sheet
	for _, tab := range b.tabs {
		if tab.kind == worksheetKind {
			sheets = append(sheets, tab.grid)
		}
	}
	return sheets
}

// split sorts a tab's records into head, rows, cells and tail. It drops the
// optional indexes, whose stream offsets a write would make wrong.
func (t *xlsTab) split(records []record) {
	depth, pastHead := 0, false
	for _, r := range records {
		if r.kind == recBOF {
			depth++
		}
		switch {
		case r.kind == recIndex || r.kind == recDBCell:
		case depth == 1 && t.kind == worksheetKind && t.takeCells(r):
			pastHead = true
		case pastHead || r.kind == recWindow2 || r.kind == recEOF:
			pastHead = true
			t.tail = append(t.tail, r)
		default:
			t.head = append(t.head, r)
		}
		if r.kind == recEOF {
			depth--
		}
	}
}

// takeCells reports whether r belongs to the cell table, and if so keeps it,
// with a run of cells split into single ones.
func (t *xlsTab) takeCells(r record) bool {
	c := r.cursor()
	row, col := c.u16(), c.u16()
	single := func(kind, xf int, value fields) {
		data := append(fields{}.u16(row, col, xf), value...)
		t.cells = append(t.cells, xlsCell{row, col, xf, []record{{kind: kind, data: data}}})
		col++
	}
	switch r.kind {
	case recDimensions:
	case recRow:
		t.rows = append(t.rows, r)
	case recMulRK:
		for len(c.data) >= 8 {
			single(recRK, c.u16(), fields{}.u32(c.u32()))
		}
	case recMulBlank:
		for len(c.data) >= 4 {
			single(recBlank, c.u16(), nil)
		}
	case recBlank, recNumber, recRK, recLabel, recRString, recLabelSST, recBoolErr, recFormula:
		t.cells = append(t.cells, xlsCell{row, col, c.u16(), []record{r}})
	case recString, recShrFmla, recArray, recTable:
		if n := len(t.cells); n > 0 {
			t.cells[n-1].records = append(t.cells[n-1].records, r)
		}
	default:
		return false
	}
	return true
}

func (b *xlsBook) format(xf int) numberFormat {
	if xf < len(b.formats) {
		return b.formats[xf]
	}
	return numberFormat{}
}

func (b *xlsBook) cellText(cell xlsCell) (string, error) {
	c := cell.records[0].cursor()
	_, _ = c.u32(), c.u16() // row, column and XF
	number := func(v float64) string { return b.format(cell.xf).show(v, b.from1904) }
	var text string
	switch cell.records[0].kind {
	case recNumber:
		text = number(math.Float64frombits(c.u64()))
	case recRK:
		text = number(rkNumber(c.u32()))
	case recLabel, recRString:
		text = c.text(c.u16())
	case recLabelSST:
		index := c.u32()
		if int64(index) >= int64(len(b.strings)) {
			return "", errDamaged
		}
		text = b.strings[index]
	case recBoolErr:
		text = boolOrError(c.u8(), c.u8() == 1)
	case recFormula:
		if result := c.u64(); result>>48 == 0xFFFF {
			text = formulaText(cell, result)
		} else {
			text = number(math.Float64frombits(result))
		}
	}
	if c.short {
		return "", errDamaged
	}
	return text, nil
}

// formulaText returns a formula's last result when that is not a number.
func formulaText(cell xlsCell, result uint64) string {
	const isBool, isError = 1, 2
	if kind := byte(result); kind == isBool || kind == isError {
		return boolOrError(int(byte(result>>16)), kind == isError)
	}
	for _, r := range cell.records {
		if c := r.cursor(); r.kind == recString {
			return c.text(c.u16())
		}
	}
	return ""
}

// rkNumber unpacks a 30-bit integer or float, which may be in hundredths.
func rkNumber(rk uint32) float64 {
	v := math.Float64frombits(uint64(rk&^3) << 32)
	if rk&2 != 0 {
		v = float64(int32(rk) >> 2)
	}
	if rk&1 != 0 {
		v /= 100
	}
	return v
}

func boolOrError(value int, isError bool) string {
	if !isError {
		return [...]string{"FALSE", "TRUE"}[min(value, 1)]
	}
	names := map[int]string{0x00: "#NULL!", 0x07: "#DIV/0!", 0x0F: "#VALUE!", 0x17: "#REF!", 0x1D: "#NAME?", 0x24: "#NUM!"}
	if name, ok := names[value]; ok {
		return name
	}
	return "#N/A"
}
