package pdf

import (
	"math"
	"slices"
	"unicode"
)

// joinTables makes one of a table that ends a page and one that starts the next.
func joinTables(lines []*line) []*line {
	var joined []*line
	page := 0
	for _, l := range lines {
		n := len(joined)
		if n == 0 || l.table == nil || joined[n-1].table == nil || l.page == page || !joined[n-1].table.extend(l.table, l.page-joined[n-1].page) {
			joined = append(joined, l)
		}
		page = l.page
	}
	return joined
}

// extend adds the rows of next, if its columns fit.
func (t *table) extend(next *table, turns int) bool {
	switch {
	case t.hasEdgesOf(next) || next.hasEdgesOf(t):
		t.addEdges(next.edges...)
	case len(t.edges) == len(next.edges): // without borders, columns are only as wide as their text
		for _, row := range next.rows {
			for _, c := range row {
				next.moveTo(c, t.edges)
			}
		}
	default:
		return false
	}
	rows := next.rows
	if last := t.rows[len(t.rows)-1]; isRestOf(rows[0], last, len(t.rows) == 1) {
		finishRow(last, rows[0])
		rows = rows[1:]
	}
	for _, row := range rows {
		row[0].turns = turns
	}
	t.rows = append(t.rows, rows...)
	return true
}

func (t *table) hasEdgesOf(other *table) bool {
	return !slices.ContainsFunc(other.edges, func(x float64) bool {
		i := t.column(x)
		return i == len(t.edges) || math.Abs(t.edges[i]-x) > thickest
	})
}

// moveTo shifts one of the table's cells, with its words, to the same column among other edges.
func (t *table) moveTo(c *cell, edges []float64) {
	last := len(edges) - 1
	left, right := edges[min(t.column(c.left), last)], edges[min(t.column(c.right), last)]
	for i := range c.words {
		c.words[i].left += left - c.left
		c.words[i].right += left - c.left
	}
	c.left, c.right = left, right
}

// isRestOf reports whether a row is the end of the row before it: its text
// runs on, and it lacks a cell that a row of its own would have.
func isRestOf(rest, row []*cell, header bool) bool {
	runsOn, lacking := false, header && len(rest[0].words) == 0
	for _, c := range rest {
		above := cellAt(row, c.centreX())
		filled := above != nil && len(above.words) > 0
		if len(c.words) == 0 {
			lacking = lacking || filled
			continue
		}
		if !filled {
			return false
		}
		runsOn = runsOn || unicode.IsLower([]rune(c.words[0].text)[0])
	}
	return runsOn && lacking
}

func finishRow(row, rest []*cell) {
	for _, c := range rest {
		if len(c.words) == 0 {
			continue
		}
		above := cellAt(row, c.centreX())
		drop := above.words[len(above.words)-1].bottom - c.words[0].top
		for _, w := range c.words {
			w.top, w.bottom = w.top+drop, w.bottom+drop
			above.words = append(above.words, w)
		}
	}
}
