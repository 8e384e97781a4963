package pdf

import (
	"math"
	"slices"

	"canvass/survey/questionnaire/document"
)

// table is the cells of a table on one page.
type table struct {
	edges []float64 // of its columns
	rows  [][]*cell
}

type cell struct {
	box
	words []word
	turns int   // how many pages after the table's first it is on
	above *cell // the cell that it is merged with
}

// shortestBorder keeps tick boxes and underlined words from passing for borders.
const shortestBorder = 24

// ruledTables finds the tables that borders draw, and moves their words into
// their cells. It returns the words that are left.
func ruledTables(p page, level, upright []rule) (tables []*line, rest []word) {
	level = slices.DeleteFunc(slices.Clone(level), func(r rule) bool { return r.to-r.from < shortestBorder })
	var open *line
	for i := 1; i < len(level); i++ {
		top, bottom := level[i-1].at, level[i].at
		if bottom-top < 2*thickest {
			continue
		}
		cells := cellsBetween(top, bottom, upright)
		if len(cells) == 0 {
			open = nil
			continue
		}
		if open == nil {
			open = &line{box: cells[0].box, page: p.number, table: &table{}}
			tables = append(tables, open)
		}
		open.box = open.union(cells[0].box).union(cells[len(cells)-1].box)
		open.table.addRow(cells, near(level, top, thickest))
	}
	// A frame with no columns is a box around paragraphs, or around the page.
	tables = slices.DeleteFunc(tables, func(l *line) bool { return len(l.table.edges) < 3 })
	for _, w := range p.words {
		if !slices.ContainsFunc(tables, func(l *line) bool { return l.table.take(w) }) {
			rest = append(rest, w)
		}
	}
	return tables, rest
}

func cellsBetween(top, bottom float64, upright []rule) []*cell {
	var cells []*cell
	left := math.NaN()
	for _, r := range upright {
		if !r.covers(top+thickest) || !r.covers(bottom-thickest) || r.to-r.from < 2*thickest {
			continue
		}
		if r.at-left > 2*thickest {
			cells = append(cells, &cell{box: box{left, top, r.at, bottom}})
		}
		left = r.at
	}
	return cells
}

func (t *table) addRow(cells []*cell, borders []rule) {
	for _, c := range cells {
		t.addEdges(c.left, c.right)
		if len(t.rows) > 0 && !slices.ContainsFunc(borders, func(r rule) bool { return r.covers(c.centreX()) }) {
			c.above = cellAt(t.rows[len(t.rows)-1], c.centreX())
		}
	}
	t.rows = append(t.rows, cells)
}

func (t *table) addEdges(edges ...float64) {
	for _, x := range edges {
		if i := t.column(x); i == len(t.edges) || t.edges[i] > x+thickest {
			t.edges = slices.Insert(t.edges, i, x)
		}
	}
}

// column returns the index of the first edge that is at x or after it.
func (t *table) column(x float64) int {
	i, _ := slices.BinarySearch(t.edges, x-thickest)
	return i
}

func cellAt(row []*cell, x float64) *cell {
	for _, c := range row {
		if c.left <= x && x < c.right {
			return c
		}
	}
	return nil
}

// take puts a word into the cell that it stands in, if there is one.
func (t *table) take(w word) bool {
	for _, row := range t.rows {
		if y := w.centreY(); y < row[0].top || y >= row[0].bottom {
			continue
		}
		c := cellAt(row, w.centreX())
		if c == nil {
			return false
		}
		for c.above != nil {
			c = c.above
		}
		c.words = append(c.words, w)
		return true
	}
	return false
}

func (t *table) documentRows(page int, style *typography) []document.Row {
	var rows []document.Row
	for _, cells := range t.rows {
		row := document.Row{Place: document.Place{Page: page + cells[0].turns}, Cells: make([]document.Cell, t.column(cells[0].left))}
		for _, c := range cells {
			lines := linesOf(c.words, row.Page)
			for _, l := range lines {
				l.margins = rule{from: c.left, to: c.right - style.size/2}
			}
			row.Cells = append(row.Cells, document.Cell{
				Blocks: style.paragraphs(lines, true),
				Extra:  max(0, t.column(c.right)-t.column(c.left)-1),
			})
		}
		rows = append(rows, row)
	}
	return rows
}
