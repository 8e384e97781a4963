package draw

import (
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"canvass/diffview"
)

// TabCells is the width of a tab.
const TabCells = 4

// Next measures the character, with its combining marks, that s starts with.
// One that would be invisible takes a cell, so that a symbol can stand for it.
func Next(s string) (size, cells int) {
	switch {
	case s[0] == '\t':
		return 1, TabCells
	case s[0] < ' ' || s[0] < utf8.RuneSelf && (len(s) == 1 || s[1] < utf8.RuneSelf):
		return 1, 1
	}
	if r, n := utf8.DecodeRuneInString(s); r == utf8.RuneError {
		return n, 1
	}
	cluster, cells := ansi.FirstGraphemeCluster(s, ansi.GraphemeWidth)
	return len(cluster), max(cells, 1)
}

// Previous returns the size of the character that s ends with.
func Previous(s string) int {
	const longestCluster = 64
	at := max(len(s)-longestCluster, 0)
	for at > 0 && !utf8.RuneStart(s[at]) {
		at--
	}
	size := 0
	for ; at < len(s); at += size {
		size, _ = Next(s[at:])
	}
	return size
}

// Cells measures s.
func Cells(s string) int {
	_, cells := advance(s, len(s)*TabCells)
	return cells
}

// Fit counts the bytes at the start of s that fit in width cells.
func Fit(s string, width int) int {
	size, _ := advance(s, width)
	return size
}

func advance(s string, width int) (size, cells int) {
	for size < len(s) {
		// Plain ASCII is a cell a byte, up to a last byte that a mark may follow.
		run, limit := size, min(len(s), size+width-cells+1)
		for run < limit && s[run]-' ' < utf8.RuneSelf-' ' {
			run++
		}
		if run--; run > size {
			size, cells = run, cells+run-size
		}
		n, w := Next(s[size:])
		if cells+w > width {
			break
		}
		size, cells = size+n, cells+w
	}
	return size, cells
}

// Wrap cuts a line into rows of at most width cells, after a space or a tag
// where it can. There is always a row.
func Wrap(line string, width int) []diffview.Range {
	width = max(width, TabCells)
	rows := make([]diffview.Range, 0, len(line)/width+1)
	for at := 0; ; {
		size := Fit(line[at:], width)
		if at+size == len(line) {
			return append(rows, diffview.Range{Start: at, End: len(line)})
		}
		for cut := size; cut > size*2/3; cut-- {
			if c := line[at+cut-1]; (c == ' ' || c == '>') && at+cut < len(line) && line[at+cut] < utf8.RuneSelf {
				size = cut
				break
			}
		}
		if size == 0 {
			size, _ = Next(line[at:])
		}
		rows, at = append(rows, diffview.Range{Start: at, End: at + size}), at+size
	}
}
