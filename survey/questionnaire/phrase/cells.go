package phrase

import (
	"slices"
	"strconv"

	"canvass/survey"
)

// answers returns the cells that a respondent picks from: a grid's scale, or else the options.
func answers(q *survey.Question) []*survey.Cell {
	if q.IsGrid() {
		return q.Cols.Cells
	}
	return q.List(q.OptionAxis()).Cells
}

func numeric(q *survey.Question) bool { return q.Type == survey.Number || q.Type == survey.Decimal }

// coded returns the cell with a code. A letter names a place in the list when no cell has it as its code.
func coded(cells []*survey.Cell, code string) *survey.Cell {
	for _, c := range cells {
		if fold(c.Code) == code || fold(c.Label) == code && code != "" {
			return c
		}
	}
	if len(code) == 1 && code[0] >= 'a' && int(code[0]-'a') < len(cells) && cells[0].Label == "" && cells[0].Code == "1" {
		return cells[code[0]-'a']
	}
	return nil
}

// optsOut reports whether a cell is "None of these", "Don't know" or the like.
func (x *index) optsOut(c *survey.Cell) bool {
	w := x.scan(c.Text.Plain)
	return c.Exclusive || w.at("noneoption", "dontknow")
}

func (x *index) isOther(c *survey.Cell) bool { return c.Open || x.scan(c.Text.Plain).at("other") }

// substantive drops the cells that opt out.
func (x *index) substantive(cells []*survey.Cell) []*survey.Cell {
	return slices.DeleteFunc(slices.Clone(cells), x.optsOut)
}

// byCode returns the cells whose codes lie in list, or nil when list names a code that no cell has.
func (x *index) byCode(cells []*survey.Cell, list []interval) []*survey.Cell {
	return x.byValue(cells, list, func(c *survey.Cell) (float64, bool) {
		v, err := strconv.ParseFloat(c.Code, 64)
		return v, err == nil
	})
}

// byPoint is byCode for a scale whose points are written as numbers: "0", "10 - Very likely".
func (x *index) byPoint(cells []*survey.Cell, list []interval) []*survey.Cell {
	points := map[*survey.Cell]float64{}
	for _, c := range cells {
		w := x.scan(c.Text.Plain)
		if v, ok := w.interval(); ok && v.point() && !v.spelled && (len(w) == 0 || w[0].kind == signToken || len(cells) > 4) {
			points[c] = v.low
		} else if n := len(w); n > 1 && w[n-1].kind == numberToken && len(cells) > 4 {
			points[c], _ = parseNumber(w[n-1].text)
		} else if !x.optsOut(c) {
			return nil
		}
	}
	return x.byValue(cells, list, func(c *survey.Cell) (float64, bool) { v, ok := points[c]; return v, ok })
}

func (x *index) byValue(cells []*survey.Cell, list []interval, value func(*survey.Cell) (float64, bool)) []*survey.Cell {
	known := map[float64]bool{}
	var out []*survey.Cell
	for _, c := range cells {
		v, ok := value(c)
		known[v] = known[v] || ok
		// "4 or more" is not meant to take in "Don't know" at 99.
		if ok && slices.ContainsFunc(list, func(i interval) bool { return i.holds(v) && (i.bounded() || !x.optsOut(c) || v < 9) }) {
			out = append(out, c)
		}
	}
	for _, v := range list {
		if v.bounded() && (!known[v.low] || !known[v.high]) || !v.bounded() && !known[v.low] && !known[v.high] {
			return nil
		}
	}
	return out
}

// byBand returns the cells that are bands ("18-24", "65 or over") inside list,
// or nil when the cells are not bands or list cuts through one.
func (x *index) byBand(cells []*survey.Cell, list []interval) []*survey.Cell {
	var out []*survey.Cell
	for _, c := range cells {
		w := x.scan(c.Text.Plain)
		w.skip("age", "filler")
		band, ok := w.interval()
		if !ok {
			if x.optsOut(c) {
				continue
			}
			return nil
		}
		low, high := band.whole()
		inside := slices.ContainsFunc(list, func(v interval) bool { from, to := v.whole(); return from <= low && high <= to })
		if inside {
			out = append(out, c)
		} else if slices.ContainsFunc(list, band.overlaps) {
			return nil
		}
	}
	return out
}

// named consumes the words of an option and returns the cells that they name:
// all of "Yes, often" and "Yes, once" for "yes".
func (x *index) named(w *words, cells []*survey.Cell) []*survey.Cell {
	if len(*w) == 0 {
		return nil
	}
	if (*w)[0].kind == quoteToken {
		found := x.quoted((*w)[:1].plain(), cells)
		*w = (*w)[btoi(found != nil):]
		return found
	}
	rest := *w
	found := x.exactly(&rest, cells)
	if found == nil {
		return x.stock(w, cells)
	}
	// Beside "Very satisfied", an unquoted "satisfied" may mean one point or both.
	said := w.upTo(rest).plain()
	for _, c := range cells {
		text := x.scan(c.Text.Plain).plain()
		if len(text) == len(said)+1 && slices.Equal(text[1:], said) && !x.scan(c.Text.Plain).at("not") &&
			!slices.Contains(found, c) && !rest.at("or") {
			return nil
		}
	}
	*w = rest
	return found
}

// exactly consumes the longest name that any of the cells has.
func (x *index) exactly(w *words, cells []*survey.Cell) []*survey.Cell {
	var found []*survey.Cell
	best := max(1, w.longest())
	for _, c := range cells {
		if !mayOpenAlike(*w, x.scan(c.Text.Plain)) {
			continue
		}
		n := 0
		for _, name := range x.names(c) {
			n = max(n, w.spells(name))
		}
		if n > best {
			best, found = n, nil
		}
		if n == best {
			found = append(found, c)
		}
	}
	*w = (*w)[best*btoi(found != nil):]
	return found
}

// mayOpenAlike rules out most cells by their first word, before their names are worked out.
func mayOpenAlike(said, text words) bool {
	if len(said) == 0 || len(text) == 0 {
		return false
	}
	return text[0].kind == signToken || text[0].kind == quoteToken || singular(text[0].text) == singular(said[0].text)
}

// names returns the ways to name a cell: by its text, or by what comes before a comma or bracket.
func (x *index) names(c *survey.Cell) [][]string {
	w := x.scan(c.Text.Plain)
	if !slices.ContainsFunc(w, func(t token) bool { return t.kind == wordToken }) {
		return nil // "1-2" is read as numbers
	}
	names := [][]string{w.plain()}
	for i := 1; i < len(w); i++ {
		if (w[i:].is(",") || w[i:].is("(") || w[i:].is("-") || w[i:].is(":")) && w[i-1].kind == wordToken {
			return append(names, w[:i].plain())
		}
	}
	return names
}

// stock consumes "other", "none", "DK" or "women" as the name of the one such cell.
func (x *index) stock(w *words, cells []*survey.Cell) []*survey.Cell {
	rest := *w
	t := rest.take("other", "noneoption", "dontknow", "male", "female")
	if t == "" || rest.mentions("nor") || len(*w)-len(rest) < w.longest() {
		return nil
	}
	var found []*survey.Cell
	for _, c := range cells {
		if x.scan(c.Text.Plain).at(t) {
			found = append(found, c)
		}
	}
	if len(found) != 1 {
		return nil
	}
	*w = rest
	return found
}

// quoted returns the cell with this text, or else those that begin with it.
func (x *index) quoted(said []string, cells []*survey.Cell) []*survey.Cell {
	var begun []*survey.Cell
	for _, c := range cells {
		text := x.scan(c.Text.Plain).plain()
		if slices.Equal(text, said) {
			return []*survey.Cell{c}
		}
		if len(said) > 0 && len(text) > len(said) && slices.Equal(text[:len(said)], said) {
			begun = append(begun, c)
		}
	}
	return begun
}

// cellList consumes "codes 1-3 and 99", "None and Don't know" or "option b".
func (x *index) cellList(w *words, cells []*survey.Cell) []*survey.Cell {
	var out []*survey.Cell
	for rest := *w; ; {
		found := x.named(&rest, cells)
		if found == nil {
			rest.skip("filler")
			announced := rest.eat("code", "row", "column")
			if found = x.named(&rest, cells); found == nil {
				found = x.byCode(cells, rest.codes())
			}
			if found == nil && (announced || out != nil) {
				found = lettered(&rest, cells)
			}
		}
		if found == nil {
			return out
		}
		if rest.closing() == 2 && coded(found, rest[1].text) != nil { // "Dayrise (3)"
			rest = rest[3:]
		}
		out, *w = append(out, found...), rest
		if !new(joiner).eat(&rest) {
			return out
		}
	}
}

// codes consumes one code or a range of them.
func (w *words) codes() []interval {
	rest := *w
	if v, ok := rest.interval(); ok && v.bounded() && !v.spelled && !v.exact {
		*w = rest
		return []interval{v}
	}
	return nil
}

// lettered consumes "b" or "a-f".
func lettered(w *words, cells []*survey.Cell) []*survey.Cell {
	place := func(w words) int {
		if len(w) == 0 || w[0].kind != wordToken || len(w[0].text) > 3 {
			return -1
		}
		return slices.Index(cells, coded(cells, w[0].text))
	}
	first := place(*w)
	if first < 0 {
		return nil
	}
	rest := (*w)[1:]
	hyphen := len(rest) > 0 && rest[0].source[(*w)[0].end:rest[0].start] == "-"
	*w = rest
	if (hyphen || rest.eat("to")) && place(rest) > first {
		*w = rest[1:]
		return cells[first : place(rest)+1]
	}
	return cells[first : first+1]
}

// without returns the cells that are not among some.
func without(cells, some []*survey.Cell) []*survey.Cell {
	return slices.DeleteFunc(slices.Clone(cells), func(c *survey.Cell) bool { return slices.Contains(some, c) })
}
