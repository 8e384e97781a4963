package sheet

import (
	"encoding/csv"
	"errors"
	"io"
	"path"
	"strconv"
	"strings"

	"canvass/survey/textfile"
)

// A textBook is a .csv or .tsv file, with the habits that a rewrite keeps.
type textBook struct {
	grid      Sheet
	encoding  textfile.Encoding
	preamble  string // Excel's "sep=;" line
	separator rune
	crlf      bool
	// spelled maps a formula-like cell to its spelling in the file, so that a
	// rewrite does not alter cells that it was not asked to change.
	spelled map[string]string
}

func openText(name string, data []byte) (*textBook, error) {
	text, encoding := textfile.Decode(data)
	if strings.ContainsRune(text, 0) {
		return nil, errors.New("it holds binary data, not rows of text")
	}
	b := &textBook{
		grid:     Sheet{Name: strings.TrimSuffix(path.Base(name), path.Ext(name))},
		encoding: encoding,
		crlf:     strings.Contains(text, "\r\n"),
		spelled:  map[string]string{},
	}
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	first, rest, _ := strings.Cut(text, "\n")
	switch line := strings.TrimSuffix(first, "\r"); {
	case len(line) == 5 && strings.HasPrefix(line, "sep=") && strings.Contains(separators, line[4:]):
		b.preamble, b.separator, text = first+"\n", rune(line[4]), rest
	case extension(name) == ".tsv":
		b.separator = '\t'
	default:
		b.separator = findSeparator(text)
	}
	return b, b.parse(text)
}

const separators = ",;\t|"

func newReader(text string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.ReuseRecord = separator, -1, true, true
	return r
}

// findSeparator picks the separator that splits the most of the first rows
// into one same number of cells, which a title above the header does not upset.
func findSeparator(text string) rune {
	best, bestRows, bestWidth := ',', 0, 0
	for _, separator := range separators {
		r, rows := newReader(text, separator), map[int]int{}
		r.LazyQuotes = false
		for range 50 {
			record, err := r.Read()
			if err != nil || len(record) < 2 {
				continue
			}
			width := len(record)
			if rows[width]++; rows[width] > bestRows || rows[width] == bestRows && width > bestWidth {
				best, bestRows, bestWidth = separator, rows[width], width
			}
		}
	}
	return best
}

func (b *textBook) parse(text string) error {
	var used budget
	r := newReader(text, b.separator)
	// csv.Reader skips blank lines, so rows are counted from line numbers.
	for row, lastLine := -1, 0; ; {
		record, err := r.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		line, _ := r.FieldPos(0)
		row += line - lastLine
		lastLine = line
		for col, field := range record {
			lastLine += strings.Count(field, "\n")
			cell := field
			if bare := strings.TrimPrefix(field, "'"); formulaLike(bare) {
				cell, b.spelled[bare] = bare, field
			}
			if err := used.put(&b.grid, row, col, cell); err != nil {
				return err
			}
		}
	}
}

// formulaLike reports whether a spreadsheet would run the text as a formula.
// Such text is written after an apostrophe, which reading takes off again.
func formulaLike(text string) bool {
	text = strings.TrimLeft(text, "'\t\r")
	if len(text) < 2 || !strings.ContainsAny(text[:1], "=+-@") {
		return false
	}
	_, err := strconv.ParseFloat(text, 64)
	return err != nil
}

func (b *textBook) sheets() []Sheet { return []Sheet{b.grid} }

func (b *textBook) with(sheets []Sheet) ([]byte, error) {
	if len(sheets) > 1 {
		return nil, errors.New("a .csv or .tsv file holds one sheet; use .xlsx or .xls for more")
	}
	var out strings.Builder
	out.WriteString(b.preamble)
	w := csv.NewWriter(&out)
	w.Comma, w.UseCRLF = b.separator, b.crlf
	width := 0
	for _, row := range sheets[0].Rows {
		width = max(width, len(row))
	}
	if width*len(sheets[0].Rows) > maxCells {
		return nil, errTooManyCells
	}
	// Programs that load these files expect every row to have every column.
	record := make([]string, width)
	for r := range sheets[0].Rows {
		for c := range record {
			record[c] = b.spell(sheets[0].Cell(r, c))
		}
		if err := w.Write(record); err != nil {
			return nil, err
		}
	}
	w.Flush()
	return b.encoding.Encode(out.String())
}

func (b *textBook) spell(cell string) string {
	if field, known := b.spelled[cell]; known {
		return field
	}
	if formulaLike(cell) {
		return "'" + cell
	}
	return cell
}
