package kit

import (
	"fmt"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"canvass/survey/textfile"
)

// Clean makes foreign text safe to draw: control characters become symbols and
// tabs become spaces. Line feeds stay.
func Clean(s string) string {
	return strings.ReplaceAll(textfile.Printable(strings.ReplaceAll(s, "\r\n", "\n")), "\t", "    ")
}

// Line makes foreign text safe to draw on one row, with its white space folded.
func Line(s string) string { return Clean(strings.Join(strings.Fields(s), " ")) }

// Wrap makes foreign text safe and breaks it into rows of at most width cells.
func Wrap(s string, width int) []string {
	return strings.Split(ansi.Wrap(Clean(s), max(width, 2), ""), "\n")
}

// WrapStyled breaks safe, styled text into rows that each stand alone.
func WrapStyled(s string, width int) []string {
	rows := strings.Split(ansi.Wrap(s, max(width, 2), ""), "\n")
	open := ""
	for i, row := range rows {
		row, open = open+row, ""
		for rest := row; ; {
			at := strings.IndexByte(rest, ansi.ESC)
			if at < 0 {
				break
			}
			n := sgrLength(rest[at:])
			if open += rest[at : at+n]; strings.HasSuffix(open, reset) {
				open = ""
			}
			rest = rest[at+max(n, 1):]
		}
		if rows[i] = row; open != "" {
			rows[i] += reset
		}
	}
	return rows
}

// Indent styles each row and puts prefix before it.
func Indent(prefix string, style Style, rows []string) []string {
	out := make([]string, len(rows))
	for i, row := range rows {
		out[i] = prefix + style.Render(row)
	}
	return out
}

// Width measures styled text in cells.
func Width(s string) int {
	cells := 0
	for i := 0; i < len(s); i++ {
		switch c := s[i]; {
		case c >= ' ' && c < ansi.DEL:
			cells++
		case c == ansi.ESC && sgrLength(s[i:]) > 0:
			i += sgrLength(s[i:]) - 1
		default:
			return ansi.StringWidth(s)
		}
	}
	return cells
}

// sgrLength measures the style sequence that s starts with, or returns 0.
func sgrLength(s string) int {
	if !strings.HasPrefix(s, "\x1b[") {
		return 0
	}
	for i := 2; i < len(s); i++ {
		if s[i] == 'm' {
			return i + 1
		} else if s[i] < '0' || s[i] > ';' {
			break
		}
	}
	return 0
}

// Clip cuts styled text to width cells, and marks the cut.
func Clip(s string, width int) string {
	if width <= 0 {
		return ""
	}
	if Width(s) <= width {
		return s
	}
	return ansi.Truncate(s, width, "…")
}

// Fit clips or pads styled text to exactly width cells.
func Fit(s string, width int) string {
	cells := Width(s)
	if cells > width {
		s = Clip(s, width)
		cells = Width(s)
	}
	return s + strings.Repeat(" ", max(width-cells, 0))
}

// Spread puts left and right at the two ends of width cells. Left gives way.
func Spread(left, right string, width int) string {
	if right == "" {
		return Fit(left, width)
	}
	return Clip(Fit(left, width-Width(right)-1)+" "+right, width)
}

// Guard lets only styles and printable text through. The frame passes every row
// through it, so that one missed Clean cannot drive the terminal.
func Guard(row string) string {
	var b strings.Builder
	copied, skip := 0, 0
	for i, r := range row {
		if i < skip || r >= ' ' && r < ansi.DEL {
			continue
		}
		if n := sgrLength(row[i:]); n > 0 {
			skip = i + n
			continue
		}
		shown := textfile.Symbol(r)
		if r == '\n' || r == '\t' {
			shown = ' '
		}
		size := len(string(r))
		if !strings.HasPrefix(row[i:], string(r)) {
			size = 1 // a byte that is not UTF-8
		} else if shown == r {
			continue
		}
		b.WriteString(row[copied:i])
		b.WriteRune(shown)
		copied = i + size
	}
	if copied == 0 {
		return row
	}
	return b.String() + row[copied:]
}

// Count writes "1 hunk" or "2 hunks".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Size writes a number of bytes for people.
func Size(bytes int64) string {
	switch {
	case bytes < 1<<10:
		return fmt.Sprintf("%d B", bytes)
	case bytes < 1<<20:
		return fmt.Sprintf("%d KB", bytes>>10)
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/(1<<20))
}

// Time writes a moment in the user's zone.
func Time(t time.Time) string { return t.Local().Format("2 Jan 2006 15:04") }
