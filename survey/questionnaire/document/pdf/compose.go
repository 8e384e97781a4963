package pdf

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"canvass/survey/questionnaire/document"
)

func compose(pages []page) []document.Block {
	byPage := make([][]*line, len(pages))
	for i, p := range pages {
		level, upright := splitRules(p.rules)
		p.words = slices.DeleteFunc(p.words, func(w word) bool { return struck(w, level) })
		tables, rest := ruledTables(p, level, upright)
		unruled, rest := unruledTables(rest, p.number)
		byPage[i] = slices.Concat(linesOf(rest, p.number), tables, unruled)
		slices.SortStableFunc(byPage[i], byTop)
	}
	dropRunning(pages, byPage)
	style := measure(slices.Concat(byPage...))
	var lines []*line
	for i, p := range pages {
		margins := rule{from: style.left, to: min(style.right, p.width-style.left/2)}
		lines = append(lines, openGrids(splitColumns(p, byPage[i], margins))...)
	}
	return style.paragraphs(joinTables(lines), false)
}

// typography is how a document's body text is set.
type typography struct {
	size, left, right float64
	spacing           float64   // the usual space between lines
	headings          []float64 // the larger sizes, from the largest
}

func measure(lines []*line) *typography {
	t := &typography{left: math.MaxFloat32}
	sizes, spacings := map[float64]int{}, map[float64]int{}
	for i, l := range lines {
		t.left, t.right = min(t.left, l.left), max(t.right, l.right)
		if l.table != nil {
			continue
		}
		sizes[rounded(l.size)] += len(l.words)
		if i > 0 && l.top > lines[i-1].top {
			spacings[math.Round(l.top-lines[i-1].bottom)]++
		}
	}
	t.size, t.spacing = commonest(sizes), commonest(spacings)
	for _, size := range slices.Backward(slices.Sorted(maps.Keys(sizes))) {
		if size >= t.size*1.15 {
			t.headings = append(t.headings, size)
		}
	}
	return t
}

func rounded(size float64) float64 { return math.Round(size*2) / 2 }

func commonest(counts map[float64]int) float64 {
	best, most := 0.0, 0
	for _, value := range slices.Sorted(maps.Keys(counts)) {
		if counts[value] > most {
			best, most = value, counts[value]
		}
	}
	return best
}

// paragraphs turns lines into blocks, joining those that were wrapped.
func (t *typography) paragraphs(lines []*line, inCell bool) []document.Block {
	var blocks []document.Block
	var open *document.Paragraph
	var first *line
	for i, l := range lines {
		var above *line
		if i > 0 {
			above = lines[i-1]
		}
		switch {
		case l.table != nil:
			blocks, open = append(blocks, &document.Table{Rows: l.table.documentRows(l.page, t)}), nil
			continue
		case open != nil && t.wraps(first, above, l, open, inCell):
			if end := above.words[len(above.words)-1].text; len(end) == 1 || !strings.HasSuffix(end, "-") {
				open.Append(" ", open.Runs[len(open.Runs)-1].Format)
			}
		default:
			open, first = t.paragraph(above, l, inCell), l
			blocks = append(blocks, open)
		}
		l.write(open)
	}
	return blocks
}

func (t *typography) paragraph(above, l *line, inCell bool) *document.Paragraph {
	p := &document.Paragraph{Place: document.Place{Page: l.page}, Indent: int(l.left - l.margins.from), Aside: l.footnote}
	if inCell {
		return p
	}
	p.Gap = above != nil && l.top-above.bottom > t.spacing+t.size*0.45
	if size := rounded(l.size); size != t.size {
		p.Style = strconv.FormatFloat(size, 'f', 1, 64)
		p.Heading = min(slices.Index(t.headings, size)+1, 9)
	}
	return p
}

// wraps reports whether l is the next line of the paragraph that first began.
func (t *typography) wraps(first, above, l *line, p *document.Paragraph, inCell bool) bool {
	text, next := above.text(), l.text()
	space := l.top - above.bottom
	newPage := l.top < above.top
	if math.Abs(l.size-above.size) > 0.6 || l.footnote || space > max(t.spacing, 0)+l.size*0.45 && !newPage {
		return false
	}
	if len(p.Runs) < 200 && document.Unclosed(p.Text()) || inCell && strings.ContainsAny(text[len(text)-1:], ";,") {
		return true
	}
	if !document.RunsOn(text, next) {
		return false
	}
	last, opening := above.words[len(above.words)-1], l.words[0]
	lower := unicode.IsLower([]rune(next)[0])
	restyled := last.format != opening.format && strings.ContainsAny(last.text, ".?:]")
	room := above.margins.to - above.right - opening.width()
	switch {
	case inCell:
		return lower || room < l.size/2 && !restyled
	case lower:
		return room < (above.margins.to-above.margins.from)/3 || l.left > first.left+l.size/2 && !strings.ContainsAny(last.text, "?:")
	case newPage && strings.ContainsAny(last.text, ".?:]"), strings.Contains(next, "...."), strings.Count(text, "\t") > 1:
		return false
	}
	if unicode.IsLower([]rune(last.text)[len([]rune(last.text))-1]) {
		room -= 2 * l.size // the sentence is unfinished
	}
	return room < l.size && !restyled && (above == first || math.Abs(l.left-above.left) < l.size)
}
