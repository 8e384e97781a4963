package document

import (
	"iter"
	"strings"
)

// Paragraphs yields every paragraph in reading order, those in tables included.
func Paragraphs(blocks []Block) iter.Seq[*Paragraph] {
	return func(yield func(*Paragraph) bool) { walk(blocks, yield) }
}

func walk(blocks []Block, yield func(*Paragraph) bool) bool {
	for _, b := range blocks {
		switch b := b.(type) {
		case *Paragraph:
			if !yield(b) {
				return false
			}
		case *Table:
			for _, row := range b.Rows {
				for _, cell := range row.Cells {
					if !walk(cell.Blocks, yield) {
						return false
					}
				}
			}
		}
	}
	return true
}

// Text returns the blocks as plain text: a line for each line of a paragraph,
// and one for each row of a table.
func Text(blocks []Block) string {
	var out strings.Builder
	for _, b := range blocks {
		switch b := b.(type) {
		case *Paragraph:
			if b.Gap {
				out.WriteByte('\n')
			}
			if b.Heading > 0 {
				out.WriteString(strings.Repeat("#", b.Heading) + " ")
			}
			out.WriteString(b.numbered() + "\n")
		case *Table:
			for _, row := range b.Rows {
				for _, cell := range row.Cells {
					out.WriteString("| " + cell.Text() + " " + strings.Repeat("| ", cell.Extra))
				}
				out.WriteString("|\n")
			}
		}
	}
	return out.String()
}

func (p *Paragraph) numbered() string {
	if p.Number == "" {
		return p.Text()
	}
	return p.Number + " " + p.Text()
}

// Text returns what the cell holds, on one line.
func (c Cell) Text() string {
	var parts []string
	for p := range Paragraphs(c.Blocks) {
		parts = append(parts, strings.Join(strings.Fields(p.numbered()), " "))
	}
	return strings.Join(parts, " ¶ ")
}

// CountLines gives each block its line in Text(blocks), for the formats that
// have no lines of their own.
func CountLines(blocks []Block) {
	line := 0
	for _, b := range blocks {
		switch b := b.(type) {
		case *Paragraph:
			if b.Gap {
				line++
			}
			b.Line = line + 1
			line += 1 + strings.Count(b.numbered(), "\n")
			b.EndLine = line
		case *Table:
			for i := range b.Rows {
				line++
				b.Rows[i].MoveTo(Place{line, line, b.Rows[i].Page})
			}
		}
	}
}

// MoveTo sets the place of the row and of everything in it.
func (r *Row) MoveTo(place Place) {
	r.Place = place
	for _, cell := range r.Cells {
		for _, b := range cell.Blocks {
			switch b := b.(type) {
			case *Paragraph:
				b.Place = place
			case *Table:
				for i := range b.Rows {
					b.Rows[i].MoveTo(place)
				}
			}
		}
	}
}
