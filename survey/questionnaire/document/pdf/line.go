package pdf

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"canvass/survey/questionnaire/document"
)

// The gaps between words that stand for a space and for a tab, in font sizes.
const (
	wordGap = 0.12
	tabGap  = 0.9
)

// line is words side by side, or else a whole table.
type line struct {
	box
	words []word
	size  float64
	page  int
	table *table

	margins  rule // of the column that it stands in
	footnote bool
}

// linesOf sorts words into lines, from the top.
func linesOf(words []word, page int) []*line {
	slices.SortStableFunc(words, func(a, b word) int { return cmp.Compare(a.centreY(), b.centreY()) })
	var lines []*line
	for start := 0; start < len(words); {
		anchor, end := words[start], start+1
		for ; end < len(words) && words[end].centreY()-anchor.centreY() < 0.5*max(anchor.size, words[end].size); end++ {
			if words[end].size > anchor.size*1.2 {
				anchor = words[end]
			}
		}
		lines, start = append(lines, newLine(words[start:end:end], page)), end
	}
	return lines
}

func newLine(words []word, page int) *line {
	slices.SortStableFunc(words, func(a, b word) int { return cmp.Compare(a.left, b.left) })
	longest := slices.MaxFunc(words, func(a, b word) int { return len(a.text) - len(b.text) })
	l := &line{box: words[0].box, size: longest.size, page: page}
	for i, w := range words {
		raised := w.size < l.size*0.8 && w.bottom < longest.bottom-l.size/5 && strings.Trim(w.text, "0123456789*,") == ""
		overprinted := i > 0 && w.text == words[i-1].text && w.left-words[i-1].left < w.width()/4
		if l.footnote = l.footnote || raised && i == 0; !raised && !overprinted {
			l.words, l.box = append(l.words, w), l.union(w.box)
		}
	}
	l.top, l.bottom = longest.top, longest.bottom
	return l
}

// write adds the line's words to a paragraph, with spaces and tabs between.
func (l *line) write(p *document.Paragraph) {
	for i, w := range l.words {
		text := w.text
		if i > 0 {
			switch gap := (w.left - l.words[i-1].right) / l.size; {
			case gap > tabGap:
				text = "\t" + text
			case gap > wordGap || w.spaced && gap > wordGap/3:
				text = " " + text
			}
		}
		p.Append(text, w.format)
	}
}

func (l *line) text() string {
	var p document.Paragraph
	l.write(&p)
	return p.Text()
}

// runningKey is what a header or footer keeps from page to page.
func (l *line) runningKey() string {
	return strings.Join(strings.FieldsFunc(l.text(), func(r rune) bool { return r == ' ' || r == '\t' || r >= '0' && r <= '9' }), " ")
}

// dropRunning removes headers and footers: lines near the edge that most pages
// have at one height and that are found nowhere else, and page numbers.
func dropRunning(pages []page, lines [][]*line) {
	heights := map[string][]float64{}
	inBody := map[string]bool{}
	atEdge := func(p, i int) bool {
		y := lines[p][i].centreY() / pages[p].height
		return i < 4 && y < 0.13 || i >= len(lines[p])-4 && y > 0.87
	}
	for p := range pages {
		for i, l := range lines[p] {
			if key := l.runningKey(); atEdge(p, i) {
				heights[key] = append(heights[key], fromEdge(l, pages[p]))
			} else {
				inBody[key] = true
			}
		}
	}
	for p := range pages {
		var kept []*line
		for i, l := range lines[p] {
			if !atEdge(p, i) || l.table != nil || !isRunning(l, pages[p], len(pages), heights, inBody) {
				kept = append(kept, l)
			}
		}
		lines[p] = kept
	}
}

func fromEdge(l *line, p page) float64 {
	if y := l.centreY(); y > p.height/2 {
		return y - p.height
	}
	return l.centreY()
}

func isRunning(l *line, p page, pages int, heights map[string][]float64, inBody map[string]bool) bool {
	const outerMargin = 50
	key, height := l.runningKey(), fromEdge(l, p)
	outermost := math.Abs(height) < outerMargin
	same := 0
	for _, h := range heights[key] {
		if math.Abs(h-height) < 3 {
			same++
		}
	}
	if strings.Trim(key, "-–/ ") == "" {
		return len(l.words) <= 3 && (outermost || same >= 2)
	}
	return same >= 2 && (outermost || !inBody[key] && same*5 >= pages*2 && (same > 2 || key != l.text() || height < 0))
}

// splitColumns puts a page that is set in two columns into reading order, and
// gives each line its margins.
func splitColumns(p page, lines []*line, margins rule) []*line {
	for _, l := range lines {
		l.margins = margins
	}
	gutter, ok := findGutter(p, lines)
	if !ok {
		return lines
	}
	var ordered []*line
	var sides [2][]word
	var tables [2][]*line
	flush := func() {
		for side, words := range sides {
			column := append(linesOf(words, p.number), tables[side]...)
			slices.SortStableFunc(column, byTop)
			for _, l := range column {
				l.margins = [2]rule{{from: margins.from, to: gutter.from}, {from: gutter.to, to: margins.to}}[side]
			}
			ordered = append(ordered, column...)
		}
		sides, tables = [2][]word{}, [2][]*line{}
	}
	for _, l := range lines {
		switch {
		case l.crosses(gutter.at):
			flush()
			ordered = append(ordered, l)
		case l.table != nil:
			side := sideOf(l.box, gutter.at)
			tables[side] = append(tables[side], l)
		}
		for _, w := range l.words {
			if side := sideOf(w.box, gutter.at); !l.crosses(gutter.at) {
				sides[side] = append(sides[side], w)
			}
		}
	}
	flush()
	return ordered
}

func byTop(a, b *line) int { return cmp.Compare(a.top, b.top) }

func sideOf(b box, x float64) int {
	if b.centreX() < x {
		return 0
	}
	return 1
}

func (l *line) crosses(x float64) bool {
	const room = 4
	if l.table != nil {
		return l.left < x && x < l.right
	}
	return slices.ContainsFunc(l.words, func(w word) bool { return w.left-room < x && x < w.right+room })
}

// findGutter looks for a strip down the middle of the page with questions on
// both sides. A list with codes on the right has questions on the left alone.
func findGutter(p page, lines []*line) (rule, bool) {
	gutter := rule{at: p.width / 2, to: p.width}
	crossing := 0
	var asks [2]bool
	for _, l := range lines {
		if l.crosses(gutter.at) {
			crossing++
			continue
		}
		for _, w := range l.words {
			side := sideOf(w.box, gutter.at)
			asks[side] = asks[side] || strings.Contains(w.text, "?")
			if side == 0 {
				gutter.from = max(gutter.from, w.right)
			} else {
				gutter.to = min(gutter.to, w.left)
			}
		}
	}
	return gutter, asks[0] && asks[1] && crossing*4 <= len(lines)
}
