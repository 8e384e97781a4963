package pdf

import (
	"cmp"
	"slices"
	"unicode"
)

// A word processor draws a table cell by cell. So where text jumps up and to
// the right, a cell of several lines has ended and its neighbour begins, though
// no border shows it.

// tallestCell tells a cell from a column of the page, in lines.
const tallestCell = 20

// piece is words that were drawn one after another: part of a line, or a cell.
type piece struct {
	box
	words []word
	lines int
}

func (p *piece) add(other piece) {
	p.box, p.words, p.lines = p.union(other.box), slices.Concat(p.words, other.words), p.lines+other.lines
}

func (p piece) size() float64 { return p.words[0].size }

// strip is cells side by side, or a single piece of a line.
type strip struct {
	cells []piece
	jumps bool
}

// stacksTicks reports whether a cell is a whole column of tick boxes or codes,
// which shows that the page was not drawn row by row.
func (s strip) stacksTicks() bool {
	return slices.ContainsFunc(s.cells, func(p piece) bool {
		return p.lines > 1 && p.lines == len(p.words) && !slices.ContainsFunc(p.words, func(w word) bool { return !w.isTick() })
	})
}

func pieces(words []word) []piece {
	var all []piece
	for start := 0; start < len(words); {
		b, end := words[start].box, start+1
		for ; end < len(words); end++ {
			w := words[end]
			if gap := w.left - b.right; gap < -w.size || gap > w.size*tabGap || w.centreY() < b.top || w.centreY() > b.bottom {
				break
			}
			b = b.union(w.box)
		}
		all, start = append(all, piece{b, words[start:end:end], 1}), end
	}
	return all
}

func strips(words []word) []strip {
	var all []strip
	var previous piece
	for _, p := range pieces(words) {
		if len(all) == 0 {
			all, previous = append(all, strip{cells: []piece{p}}), p
			continue
		}
		s := &all[len(all)-1]
		n := len(s.cells)
		last := &s.cells[n-1]
		nextLine := p.left < last.right && p.top > previous.top && p.top-last.bottom < p.size()
		switch {
		case p.left > last.right && p.top < last.bottom:
			s.jumps = s.jumps || p.top < previous.top-previous.size()/3
			if s.cells = append(s.cells, p); n == 1 {
				all = withLinesAbove(all)
			}
		case n > 1 && p.left > s.cells[n-2].right && nextLine && last.lines < tallestCell:
			last.add(p)
		default:
			all = append(all, strip{cells: []piece{p}})
		}
		previous = p
	}
	return all
}

// withLinesAbove gives the last strip's first cell its earlier lines, which
// were taken for strips of their own.
func withLinesAbove(all []strip) []strip {
	s := all[len(all)-1]
	all = all[:len(all)-1]
	for len(all) > 0 && len(all[len(all)-1].cells) == 1 {
		above := all[len(all)-1].cells[0]
		// A cell that is taller than its neighbour shows itself by running on.
		beside := above.bottom > s.cells[1].top+above.size()/4
		runsOn := s.jumps && unicode.IsLower([]rune(s.cells[0].words[0].text)[0]) && s.cells[0].top-above.bottom < above.size()/2
		if above.right > s.cells[1].left || above.top > s.cells[0].top || !beside && !runsOn {
			break
		}
		above.add(s.cells[0])
		s.cells[0], all = above, all[:len(all)-1]
	}
	s.jumps = s.jumps && s.cells[0].lines <= tallestCell
	return append(all, s)
}

// columns are the stretches across the page that cells take up, in order.
type columns []rule

// with returns the columns widened for a strip's cells, unless a cell spans two
// of them or two cells share one.
func (c columns) with(s strip) (columns, bool) {
	if len(s.cells) < 2 && (len(c) < 3 || s.cells[0].left < c[1].from) {
		return nil, false
	}
	widened, shared := slices.Clone(c), 0
	last := -1
	for _, p := range s.cells {
		overlaps := func(r rule) bool { return p.left < r.to && r.from < p.right }
		i := slices.IndexFunc(c, overlaps)
		switch {
		case i < 0:
			widened = append(widened, rule{from: p.left, to: p.right})
		case i == last || i+1 < len(c) && overlaps(c[i+1]):
			return nil, false
		default:
			widened[i], last = rule{from: min(c[i].from, p.left), to: max(c[i].to, p.right)}, i
			shared++
		}
	}
	slices.SortFunc(widened, func(a, b rule) int { return cmp.Compare(a.from, b.from) })
	return widened, len(c) == 0 || shared >= min(2, len(s.cells))
}

// unruledTables finds the tables that have no borders but have a cell of
// several lines. It takes words in the order they were drawn, and returns
// those that are left.
func unruledTables(words []word, page int) (tables []*line, rest []word) {
	all := strips(words)
	for start := 0; start < len(all); {
		var taken columns
		end := start
		for ; end < len(all); end++ {
			widened, fits := taken.with(all[end])
			if !fits {
				break
			}
			taken = widened
		}
		if rows := all[start:end]; isTable(rows) {
			tables, start = append(tables, taken.table(rows, page)), end
			continue
		}
		for end = max(end, start+1); start < end; start++ {
			for _, p := range all[start].cells {
				rest = append(rest, p.words...)
			}
		}
	}
	return tables, rest
}

func isTable(rows []strip) bool {
	jumps := slices.ContainsFunc(rows, func(s strip) bool { return s.jumps })
	return len(rows) > 1 && jumps && !slices.ContainsFunc(rows, strip.stacksTicks)
}

func (c columns) table(rows []strip, page int) *line {
	t := &table{}
	for _, column := range c {
		t.edges = append(t.edges, column.from)
	}
	t.edges = append(t.edges, c[len(c)-1].to+rows[0].cells[0].size())
	l := &line{box: rows[0].cells[0].box, page: page, table: t}
	for _, s := range rows {
		t.addOpenRow()
		for _, p := range s.cells {
			if cell := cellAt(t.rows[len(t.rows)-1], p.centreX()); cell != nil {
				cell.words = append(cell.words, p.words...)
			}
			l.box = l.union(p.box)
		}
	}
	return l
}
