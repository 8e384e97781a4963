// Package plain reads the formats that have no formatting: text and sheets.
package plain

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"canvass/survey/questionnaire/document"
)

// The width of a character in points, and of a tab in characters.
const (
	characterWidth = 6
	tabWidth       = 4
)

// Text returns the blocks of a text whose lines end in "\n". Lines that were
// wrapped to fit a width are joined again, and lines with "|" between their
// cells become tables.
func Text(source string) []document.Block {
	lines := strings.Split(source, "\n")
	t := textReader{width: wrapWidth(lines)}
	for i, line := range lines {
		t.read(strings.TrimRight(line, " \t"), i+1)
	}
	return t.blocks
}

type textReader struct {
	blocks   []document.Block
	width    int
	previous string // the line above
}

func (t *textReader) read(line string, number int) {
	text := strings.TrimLeft(line, " \t\f")
	place := document.Place{Line: number, EndLine: number}
	var last document.Block
	if t.previous != "" {
		last = t.blocks[len(t.blocks)-1]
	}
	above, _ := last.(*document.Paragraph)
	switch {
	case text == "":
		line = ""
	case isRule(text):
		if above != nil && above.Gap && len(text) >= len(t.previous)-2 && len(text) <= len(t.previous)+2 {
			above.Heading = 1 + strings.Count(text[:1], "-")
		}
		if _, inTable := last.(*document.Table); inTable {
			return
		}
		line = ""
	case strings.Count(text, "|") >= 2 && !strings.Contains(text, "|_") || strings.Contains(text, " | "):
		table, inTable := last.(*document.Table)
		if !inTable {
			table = &document.Table{}
			t.blocks = append(t.blocks, table)
		}
		table.Rows = append(table.Rows, row(strings.Split(strings.TrimSuffix(strings.TrimPrefix(text, "|"), "|"), "|"), place))
	case above != nil && t.wraps(text):
		above.Append(" "+text, document.Format{})
		above.EndLine = number
	default:
		p := document.Plain(text)
		p.Place, p.Gap = place, t.previous == ""
		margin := line[:len(line)-len(text)]
		p.Indent = characterWidth * (len(margin) + (tabWidth-1)*strings.Count(margin, "\t"))
		t.blocks = append(t.blocks, p)
	}
	t.previous = line
}

func isRule(text string) bool { return len(text) >= 3 && strings.Trim(text, "-=*~+|: ") == "" }

// wraps reports whether the line above had no room for the first word of text.
func (t *textReader) wraps(text string) bool {
	word, _, _ := strings.Cut(text, " ")
	first, _ := utf8.DecodeRuneInString(text)
	if strings.Count(text, "\t") > 1 || strings.Count(strings.TrimSpace(t.previous), "\t") > 1 {
		return false // a row of a grid
	}
	if strings.ContainsAny(t.previous[len(t.previous)-1:], "?)]") && !unicode.IsLower(first) {
		return false // an instruction or an option may follow a line that only happens to be full
	}
	return t.width > 0 && len([]rune(t.previous))+1+len([]rune(word)) > t.width && document.RunsOn(t.previous, text)
}

// wrapWidth returns the width at which a text was wrapped, or 0 if it was not.
func wrapWidth(lines []string) int {
	const narrowest, widest = 60, 132
	width := 0
	for _, line := range lines {
		if !strings.Contains(line, "|") && !isRule(line) {
			width = max(width, len([]rune(strings.TrimRight(line, " \t"))))
		}
	}
	if width < narrowest || width > widest {
		return 0
	}
	return width
}

func row(cells []string, place document.Place) document.Row {
	r := document.Row{Cells: make([]document.Cell, len(cells))}
	for i, text := range cells {
		if text = strings.TrimSpace(text); text != "" {
			r.Cells[i].Blocks = []document.Block{document.Plain(text)}
		}
	}
	r.MoveTo(place)
	return r
}
