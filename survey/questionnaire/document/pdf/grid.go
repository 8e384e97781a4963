package pdf

import (
	"math"
	"slices"
	"strings"

	"canvass/survey/questionnaire/document"
)

func (w word) isTick() bool {
	runes := []rune(w.text)
	glyph := len(runes) == 1 && (runes[0] > 0x2000 || strings.ContainsRune("oO", runes[0]))
	return glyph || len(runes) <= 2 && strings.Trim(w.text, "0123456789") == ""
}

// ticks returns the tick boxes or codes that stand apart at the end of a line.
func (l *line) ticks() []word {
	i := len(l.words)
	for ; i > 0; i-- {
		w := l.words[i-1]
		if !w.isTick() || i > 1 && w.left-l.words[i-2].right < l.size*tabGap {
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
