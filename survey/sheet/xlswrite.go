package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"unicode/utf16"
)

const (
	xlsRows, xlsColumns = 65536, 256
	// defaultXF follows the fifteen style formats that every workbook starts with.
	defaultXF = 15
)

func bof(kind int) record {
	return record{kind: recBOF, data: fields{}.u16(biff8, kind, 0x0DBB, 1996).u32(0, 6)}
}

// newXLS returns a workbook with no sheets and the least that Excel asks for.
func newXLS() *xlsBook {
	const workbookGlobals, utf16CodePage = 0x0005, 1200
	b := &xlsBook{globals: []record{bof(workbookGlobals)}}
	add := func(kind int, data fields) { b.globals = append(b.globals, record{kind: kind, data: data}) }
	add(recCodePage, fields{}.u16(utf16CodePage))
	add(recWindow1, fields{}.u16(0, 0, 0x4000, 0x2000, 0x38, 0, 0, 1, 600))
	for range 4 {
		add(recFont, fields{}.u16(200, 0, 0x7FFF, 400, 0).zeros(4).shortText("Arial"))
	}
	for xf := range defaultXF + 1 {
		role := 0xFFF5 // a locked style
		if xf == defaultXF {
			role = 0x0001 // a locked cell in the first style
		}
		add(recXF, fields{}.u16(0, 0, role, 0x20).zeros(10).u16(0x20C0))
	}
	add(recStyle, fields{}.u16(0x8000).u8(0, 0xFF))
	add(recEOF, nil)
	return b
}

func (b *xlsBook) with(sheets []Sheet) ([]byte, error) {
	if err := checkNames(sheets); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(b.globals, func(r record) bool { return r.kind == recObProj }) {
		return nil, errors.New("it has macros, which writing would lose; write to a file of another name")
	}
	for _, s := range sheets {
		tab := b.tab(s.Name)
		if tab.kind != worksheetKind {
			return nil, fmt.Errorf("%q is a chart or macro sheet", s.Name)
		}
		if err := b.update(tab, s); err != nil {
			return nil, fmt.Errorf("sheet %q: %w", s.Name, err)
		}
	}
	return compoundFile(b.stream()), nil
}

// tab returns the tab with a name, adding it if there is none.
func (b *xlsBook) tab(name string) *xlsTab {
	for _, tab := range b.tabs {
		if Index([]Sheet{tab.grid}, name) == 0 {
			return tab
		}
	}
	const worksheet, plainView, selectedView = 0x0010, 0x00B6, 0x06B6
	view := plainView
	if len(b.tabs) == 0 {
		view = selectedView
	}
	tab := &xlsTab{
		grid: Sheet{Name: name},
		head: []record{bof(worksheet)},
		tail: []record{{kind: recWindow2, data: fields{}.u16(view, 0, 0, 0x40).zeros(10)}, {kind: recEOF}},
	}
	b.tabs = append(b.tabs, tab)
	return tab
}

type place struct{ row, col int }

func (b *xlsBook) update(tab *xlsTab, next Sheet) error {
	cells := make(map[place]xlsCell, len(tab.cells))
	for _, cell := range tab.cells {
		cells[place{cell.row, cell.col}] = cell
	}
	replaced := map[place]bool{}
	err := eachChange(tab.grid, next, func(row, col int, text string) error {
		if row >= xlsRows || col >= xlsColumns {
			return errors.New("an .xls sheet holds at most 65,536 rows and 256 columns; use .xlsx")
		}
		at, xf := place{row, col}, defaultXF
		if old, ok := cells[at]; ok {
			xf = old.xf
		}
		cells[at], replaced[at] = b.newCell(at, xf, text), true
		return nil
	})
	// A shared formula is stored in its first cell; without it the others keep their values.
	for at, cell := range cells {
		if first, shared := cell.sharedFrom(); shared && replaced[first] {
			cells[at] = b.newCell(at, cell.xf, next.Cell(at.row, at.col))
		}
	}
	tab.cells = slices.Collect(maps.Values(cells))
	return err
}

func (cell xlsCell) sharedFrom() (first place, shared bool) {
	const formulaStart, ptgExp = 22, 0x01
	r := cell.records[0]
	if r.kind != recFormula || len(r.data) < formulaStart+5 || r.data[formulaStart] != ptgExp {
		return place{}, false
	}
	c := cursor{data: r.data[formulaStart+1:]}
	return place{c.u16(), c.u16()}, true
}

func (b *xlsBook) newCell(at place, xf int, text string) xlsCell {
	r := record{kind: recBlank, data: fields{}.u16(at.row, at.col, xf)}
	if v, ok := b.format(xf).number(text); ok {
		r = record{kind: recNumber, data: fields(r.data).float(v)}
	} else if text != "" {
		r = record{kind: recLabelSST, data: fields(r.data).u32(uint32(len(b.strings)))}
		b.strings = append(b.strings, text)
	}
	return xlsCell{at.row, at.col, xf, []record{r}}
}

// records returns a tab's substream, each Row record before its cells.
func (t *xlsTab) records() []record {
	if t.kind != worksheetKind {
		return slices.Concat(t.head, t.tail)
	}
	table := slices.Clone(t.cells)
	rows, cols := 0, 0
	for _, cell := range table {
		rows, cols = max(rows, cell.row+1), max(cols, cell.col+1)
	}
	for _, r := range t.rows {
		table = append(table, xlsCell{row: r.cursor().u16(), col: -1, records: []record{r}})
	}
	slices.SortFunc(table, func(a, b xlsCell) int { return cmp.Or(a.row-b.row, a.col-b.col) })
	out := append(slices.Clone(t.head), record{kind: recDimensions, data: fields{}.u32(0, uint32(rows)).u16(0, cols, 0)})
	for _, cell := range table {
		out = append(out, cell.records...)
	}
	return append(out, t.tail...)
}

func (b *xlsBook) stream() []byte {
	var body fields
	starts := make([]int, len(b.tabs))
	for i, tab := range b.tabs {
		starts[i] = len(body)
		body = body.records(tab.records())
	}
	strings := stringTable(b.strings)
	// The tabs' offsets depend on the size of the globals, but not the other way round.
	size := 0
	for _, r := range b.globalRecords(strings, starts, 0) {
		size += r.size()
	}
	return append(fields{}.records(b.globalRecords(strings, starts, size)), body...)
}

// globalRecords puts the list of tabs and the string table where the old ones
// stood, or last in a new workbook.
func (b *xlsBook) globalRecords(strings record, starts []int, offset int) []record {
	var tabs, out []record
	for i, tab := range b.tabs {
		data := fields{}.u32(uint32(offset+starts[i])).u8(tab.visibility, tab.kind).shortText(tab.grid.Name)
		tabs = append(tabs, record{kind: recBoundSheet, data: data})
	}
	table := []record{strings}
	for _, r := range b.globals {
		switch r.kind {
		case recBoundSheet:
			out, tabs = append(out, tabs...), nil
		case recSST:
			out, table = append(out, table...), nil
		case recEOF:
			out = slices.Concat(out, tabs, table, []record{r})
		case recExtSST, recRRTabID: // optional, and stale after a change
		default:
			out = append(out, r)
		}
	}
	return out
}

// stringTable builds the SST record. A long string goes on in a Continue
// record, but never from inside its header or a surrogate pair.
func stringTable(texts []string) record {
	const wide, headerAndPair = 1, 7
	var parts [][]byte
	part := fields{}.u32(uint32(len(texts)), uint32(len(texts)))
	for _, text := range texts {
		chars := utf16.Encode([]rune(text))
		if len(part)+headerAndPair > maxRecordData {
			parts, part = append(parts, part), nil
		}
		part = part.u16(len(chars)).u8(wide)
		for room := (maxRecordData - len(part)) / 2; len(chars) > room; room = (maxRecordData - 1) / 2 {
			if chars[room]&0xFC00 == 0xDC00 {
				room--
			}
			parts, part, chars = append(parts, part.chars(chars[:room])), fields{wide}, chars[room:]
		}
		part = part.chars(chars)
	}
	parts = append(parts, part)
	return record{kind: recSST, data: parts[0], more: parts[1:]}
}
