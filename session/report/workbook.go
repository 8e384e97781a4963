package report

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"
)

// creator marks a workbook as a report.
const creator = "canvass report"

// IsReport reports whether a file is an earlier report, which a new one may replace.
func IsReport(data []byte) bool {
	const mostUnpacked = 256 << 20
	f, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: mostUnpacked, UnzipXMLSizeLimit: mostUnpacked})
	if err != nil {
		return false
	}
	defer f.Close()
	props, err := f.GetDocProps()
	return err == nil && props.Creator == creator && props.LastModifiedBy == creator
}

// tone is how a cell is drawn. The three that judge are in order of concern.
type tone int

const (
	plain tone = iota
	good
	caution
	bad
	heading
	title
	bold
)

// marked is text with a tone.
type marked struct {
	text string
	tone tone
}

type column struct {
	heading string
	width   float64 // in characters
}

// table is one sheet: a list under column headings, or with a title a form of names and values.
type table struct {
	name, title string
	empty       string // shown in place of no rows
	columns     []column
	rows        [][]any // each cell a string, an int or a marked
}

func (t *table) add(cells ...any) {
	if name, ok := cells[0].(string); ok && t.title != "" {
		cells[0] = marked{name, bold}
	}
	t.rows = append(t.rows, cells)
}

func (t *table) section(name string) {
	t.rows = append(t.rows, nil, []any{marked{name, heading}, marked{"", heading}})
}

func styleOf(t tone) *excelize.Style {
	s := &excelize.Style{
		Font:      &excelize.Font{Family: "Calibri", Size: 11, Bold: t >= heading},
		Alignment: &excelize.Alignment{Vertical: "top", Horizontal: "left", WrapText: t != title},
		Border:    []excelize.Border{{Type: "bottom", Color: "D9D9D9", Style: 1}},
	}
	if fill, ok := map[tone]string{good: "DDEFDD", caution: "FFF2CC", bad: "F8D7D7", heading: "243B53"}[t]; ok {
		s.Fill = excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{fill}}
	}
	if t == heading {
		s.Font.Color = "FFFFFF"
	}
	if t == title {
		s.Font.Size, s.Border = 16, nil
	}
	return s
}

// writer keeps the first error, so that laying out reads straight through.
type writer struct {
	file   *excelize.File
	styles [bold + 1]int
	err    error
}

func (w *writer) check(errs ...error) {
	if w.err == nil {
		w.err = errors.Join(errs...)
	}
}

func write(tables []table) ([]byte, error) {
	w := writer{file: excelize.NewFile()}
	defer w.file.Close()
	for t := range w.styles {
		id, err := w.file.NewStyle(styleOf(tone(t)))
		w.styles[t] = id
		w.check(err)
	}
	w.check(w.file.SetSheetName(w.file.GetSheetName(0), tables[0].name))
	w.check(w.file.SetDocProps(&excelize.DocProperties{Creator: creator, LastModifiedBy: creator, Title: tables[0].title}))
	for _, t := range tables {
		w.table(t)
	}
	data, err := w.file.WriteToBuffer()
	if w.check(err); w.err != nil {
		return nil, fmt.Errorf("write the report: %w", w.err)
	}
	return data.Bytes(), nil
}

func (w *writer) table(t table) {
	_, err := w.file.NewSheet(t.name)
	w.check(err)
	top := []any{marked{t.title, title}}
	if t.title == "" {
		top = nil
		for _, c := range t.columns {
			top = append(top, marked{c.heading, heading})
		}
	}
	last := ""
	for i, c := range t.columns {
		last = string(rune('A' + i))
		w.check(w.file.SetColWidth(t.name, last, last, c.width))
	}
	for i, row := range append([][]any{top}, t.rows...) {
		w.row(t, i+1, row)
	}
	w.check(
		w.file.SetSheetView(t.name, 0, &excelize.ViewOptions{ShowGridLines: new(false)}),
		w.file.SetPageLayout(t.name, &excelize.PageLayoutOptions{Orientation: new("landscape"), FitToWidth: new(1), FitToHeight: new(0)}),
		w.file.SetHeaderFooter(t.name, &excelize.HeaderFooterOptions{OddFooter: "&L&A&RPage &P of &N"}),
	)
	switch {
	case t.title != "":
	case len(t.rows) == 0:
		w.check(w.file.SetCellStr(t.name, "A2", t.empty))
	default:
		w.check(
			w.file.SetPanes(t.name, &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}),
			w.file.AutoFilter(t.name, fmt.Sprintf("A1:%s%d", last, len(t.rows)+1), nil),
			w.file.SetDefinedName(&excelize.DefinedName{Name: "_xlnm.Print_Titles", RefersTo: "'" + t.name + "'!$1:$1", Scope: t.name}),
		)
	}
	// Last, since adding a filter resets a sheet's properties.
	w.check(w.file.SetSheetProps(t.name, &excelize.SheetPropsOptions{FitToPage: new(true)}))
}

// row writes cells and gives them the height that their text needs, which not
// every spreadsheet program works out for itself.
func (w *writer) row(t table, number int, cells []any) {
	const lineHeight, padding = 15, 3
	lines := 1
	for i, value := range cells {
		at := fmt.Sprintf("%c%d", 'A'+i, number)
		cell, _ := value.(marked)
		if text, ok := value.(string); ok {
			cell.text = text
		}
		if n, ok := value.(int); ok {
			w.check(w.file.SetCellInt(t.name, at, int64(n)))
		} else {
			w.check(w.file.SetCellStr(t.name, at, cell.text))
		}
		w.check(w.file.SetCellStyle(t.name, at, at, w.styles[cell.tone]))
		if cell.tone == title {
			lines = 2
		} else {
			lines = max(lines, wrapped(cell.text, int(t.columns[i].width)))
		}
	}
	w.check(w.file.SetRowHeight(t.name, number, min(float64(lines*lineHeight+padding), excelize.MaxRowHeight)))
}

// wrapped counts the lines that text takes in a column.
func wrapped(text string, width int) int {
	lines := 0
	for paragraph := range strings.Lines(text) {
		used := -1
		for word := range strings.FieldsSeq(paragraph) {
			n := utf8.RuneCountInString(word)
			if used += 1 + n; used > width {
				lines, used = lines+1+(n-1)/width, n%width
			}
		}
		lines++
	}
	return lines
}
