// Package document holds a document as a reader sees it, whatever its file
// format: paragraphs and tables, with the formatting that may carry meaning.
// Its sub-packages read the formats. None of them knows what a question is.
package document

import (
	"errors"
	"strings"
)

// MaxDepth is how deep the elements of a document may nest.
const MaxDepth = 200

// ErrTooDeep is the error for a document that nests past MaxDepth.
var ErrTooDeep = errors.New("it is nested deeper than the limit of 200 levels")

// Block is a *Paragraph or a *Table.
type Block interface{ block() }

func (*Paragraph) block() {}
func (*Table) block()     {}

// Place is where a block stands.
type Place struct {
	Line, EndLine int // 1-based and inclusive, in the document's plain text
	Page          int // 1-based; 0 when the format has no pages
}

// Paragraph is running text. It may hold tabs and line breaks.
type Paragraph struct {
	Place
	Runs    []Run
	Number  string // its automatic number or bullet, as shown
	List    int    // equal for the items of one level of one list; 0 outside a list
	Heading int    // outline level from 1; 0 for body text
	Title   bool   // it is styled as the document's title
	Style   string // equal for paragraphs that are styled alike
	Indent  int    // points from the margin to its first character
	Aside   bool   // set apart from the text, as a quotation or footnote is
	Gap     bool   // empty space stands above it
}

// Run is text in one format.
type Run struct {
	Text string
	Format
}

// Format is how text looks.
type Format struct {
	Bold, Italic bool
	Color        Color
}

// Color is 0xRRGGBB, or 0 for the colour of ordinary text.
type Color uint32

// RGB returns a Color. Shades that pass for black or white are ordinary text:
// they come with pasted text and shaded cells, and mean nothing.
func RGB(r, g, b uint8) Color {
	light, dark := max(r, g, b), min(r, g, b)
	if light < 0x50 || dark > 0xF0 {
		return 0
	}
	return Color(r)<<16 | Color(g)<<8 | Color(b)
}

// Table is rows of cells. Rows may differ in length.
type Table struct{ Rows []Row }

// Row is one row of a table.
type Row struct {
	Place
	Cells []Cell
}

// Cell is one cell of a row. A cell that is merged with the one above it is empty.
type Cell struct {
	Blocks []Block
	Extra  int // how many further columns it spans
}

// Plain returns a paragraph of unformatted text.
func Plain(text string) *Paragraph { return &Paragraph{Runs: []Run{{Text: text}}} }

// Append adds text to the end of the paragraph.
func (p *Paragraph) Append(text string, format Format) {
	if text != "" {
		p.Runs = append(p.Runs, Run{text, format})
	}
}

// Text returns the paragraph's characters, without its Number.
func (p *Paragraph) Text() string {
	if len(p.Runs) == 1 {
		return p.Runs[0].Text
	}
	var b strings.Builder
	for _, r := range p.Runs {
		b.WriteString(r.Text)
	}
	return b.String()
}

// Empty reports whether the paragraph has no characters but white space.
func (p *Paragraph) Empty() bool {
	for _, r := range p.Runs {
		if strings.TrimSpace(r.Text) != "" {
			return false
		}
	}
	return true
}
