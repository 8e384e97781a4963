package pdf

import (
	"math"
	"slices"
	"strings"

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
		for _, x := range [...]float64{c.left, c.right} {
			if i := t.column(x); i == len(t.edges) || t.edges[i] > x+thickest {
				t.edges = slices.Insert(t.edges, i, x)
			}
		}
		if len(t.rows) > 0 && !slices.ContainsFunc(borders, func(r rule) bool { return r.covers(c.centreX()) }) {
			c.above = cellAt(t.rows[len(t.rows)-1], c.centreX())
		}
	}
	t.rows = append(t.rows, cells)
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
		row := document.Row{Place: document.Place{Page: page}, Cells: make([]document.Cell, t.column(cells[0].left))}
		for _, c := range cells {
			lines := linesOf(c.words, page)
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

// ticks returns the tick boxes or codes that stand apart at the end of a line.
func (l *line) ticks() []word {
	i := len(l.words)
	for ; i > 0; i-- {
		w := l.words[i-1]
		runes := []rune(w.text)
		tick := len(runes) == 1 && (runes[0] > 0x2000 || strings.ContainsRune("oO", runes[0])) || len(runes) <= 2 && strings.Trim(w.text, "0123456789") == ""
		if !tick || i > 1 && w.left-l.words[i-2].right < l.size*tabGap {
			break
		}
	}
	return l.words[i:]
}

// openGrids turns grids that have no borders into tables. Their columns are
// those of their tick boxes.
func openGrids(lines []*line) []*line {
	var out []*line
	for i := 0; i < len(lines); i++ {
		ticks := lines[i].ticks()
		if len(ticks) < 2 || len(ticks) == len(lines[i].words) && len(ticks) < 3 {
			out = append(out, lines[i])
			continue
		}
		g := newOpenGrid(ticks)
		header := len(out)
		for header > 0 && len(out)-header < 6 && out[header-1].table == nil && out[header-1].left > g.edges[1]-lines[i].size*2 {
			header--
		}
		end := g.fill(out[header:], lines[i:])
		out = append(out[:header], &line{box: lines[i].box, page: lines[i].page, table: g})
		i += end - 1
	}
	return out
}

func newOpenGrid(ticks []word) *table {
	last := len(ticks) - 1
	edges := []float64{0, ticks[0].centreX() - (ticks[1].centreX()-ticks[0].centreX())/2}
	for i := range last {
		edges = append(edges, (ticks[i].centreX()+ticks[i+1].centreX())/2)
	}
	return &table{edges: append(edges, math.MaxFloat32)}
}

// fill adds the header and the rows that lines open with, and returns how many lines it used.
func (t *table) fill(header, lines []*line) int {
	if len(header) > 0 {
		t.addOpenRow()
		for _, l := range header {
			t.spread(l.words, 1)
		}
	}
	columns := len(t.edges) - 2
	for i, l := range lines {
		switch ticks := l.ticks(); {
		case len(ticks) == columns:
			t.addOpenRow()
			row := t.rows[len(t.rows)-1]
			row[0].words = slices.Clone(l.words[:len(l.words)-columns])
			for j, tick := range ticks {
				row[j+1].words = []word{tick}
			}
		case l.table == nil && l.right < t.edges[1]+l.size && l.top-lines[i-1].bottom < l.size/3 && l.top > lines[i-1].top &&
			document.RunsOn(lines[i-1].words[0].text, l.text()):
			stub := t.rows[len(t.rows)-1][0]
			stub.words = append(stub.words, l.words...)
		default:
			return i
		}
	}
	return len(lines)
}

func (t *table) addOpenRow() {
	row := make([]*cell, len(t.edges)-1)
	for i := range row {
		row[i] = &cell{box: box{left: t.edges[i], right: t.edges[i+1]}}
	}
	t.rows = append(t.rows, row)
}

// spread puts each phrase among words into the last row's cell under its middle.
func (t *table) spread(words []word, firstColumn int) {
	row := t.rows[len(t.rows)-1]
	for start := 0; start < len(words); {
		end, b := start+1, words[start].box
		for ; end < len(words) && words[end].left-b.right < words[end].size*0.45; end++ {
			b = b.union(words[end].box)
		}
		if c := cellAt(row, max(b.centreX(), t.edges[firstColumn])); c != nil {
			c.words = append(c.words, words[start:end]...)
		}
		start = end
	}
}
