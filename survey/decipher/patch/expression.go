package patch

import (
	"slices"
	"strconv"
	"strings"

	"canvass/survey"
	"canvass/survey/audit/pair"
)

// Expression writes a questionnaire's rule as a condition of the program. It
// fails when the rule has an unknown part or names something not programmed.
func Expression(rule survey.Rule, pairing *pair.Pairing) (string, bool) {
	w := writer{pairing: pairing}
	return w.expression(rule)
}

// writer spells rules. The question being written, if any, is not paired yet.
type writer struct {
	pairing *pair.Pairing
	fresh   *survey.Question
	label   string
	labels  map[*survey.Cell]string
	failed  bool
}

// binding is how tightly an expression holds together.
type binding int

const (
	bindsOr binding = iota
	bindsAnd
	bindsNot
	bindsAtom
)

type term struct {
	text  string
	binds binding
}

func (t term) within(b binding) string {
	if t.binds < b {
		return "(" + t.text + ")"
	}
	return t.text
}

func (w *writer) expression(rule survey.Rule) (string, bool) {
	text := w.rule(rule).text
	return text, !w.failed
}

func (w *writer) fail() term {
	w.failed = true
	return term{}
}

func (w *writer) rule(rule survey.Rule) term {
	switch r := rule.(type) {
	case survey.All:
		if band, ok := w.band(r); ok {
			return band
		}
		return joined(w.rules(r), bindsAnd)
	case survey.Any:
		return joined(w.rules(r), bindsOr)
	case survey.Not:
		return term{"not " + w.rule(r.Rule).within(bindsAtom), bindsNot}
	case survey.Always:
		if r {
			return joined(nil, bindsAnd)
		}
		return joined(nil, bindsOr)
	case survey.Picked:
		return w.picked(r)
	case survey.Compare:
		return w.compare(r)
	case survey.Count:
		return w.count(r)
	case survey.Answered:
		return w.answered(r.Question)
	}
	return w.fail()
}

func (w *writer) rules(rules []survey.Rule) []term {
	terms := make([]term, len(rules))
	for i, r := range rules {
		terms[i] = w.rule(r)
	}
	return terms
}

func joined(terms []term, b binding) term {
	operator, empty := " or ", "0"
	if b == bindsAnd {
		operator, empty = " and ", "1"
	}
	switch len(terms) {
	case 0:
		return term{empty, bindsAtom}
	case 1:
		return terms[0]
	}
	texts := make([]string, len(terms))
	for i, t := range terms {
		// Brackets around an "and" inside an "or" are for the reader.
		if texts[i] = t.text; t.binds != b {
			texts[i] = t.within(bindsNot)
		}
	}
	return term{strings.Join(texts, operator), b}
}

// paths names some cells of a question, outermost list first, in each of the
// program's questions that has them. A nil cell is left out.
func (w *writer) paths(q *survey.Question, cells ...*survey.Cell) []string {
	cells = slices.DeleteFunc(cells, func(c *survey.Cell) bool { return c == nil })
	if q == w.fresh {
		path := w.label
		for _, c := range cells {
			path += "." + w.labels[c]
		}
		return []string{path}
	}
	var paths []string
	for _, p := range w.pairing.Of(q) {
		if path, ok := pathIn(p, cells); ok {
			paths = append(paths, path)
		}
	}
	if len(paths) == 0 {
		w.fail()
	}
	return paths
}

func pathIn(p *pair.Pair, cells []*survey.Cell) (string, bool) {
	var found []*survey.Cell
	if p.Row != nil {
		found = append(found, p.Row)
	}
	for _, c := range cells {
		if other := p.Other(c); other != nil {
			found = append(found, other)
		} else if c != p.Item {
			return "", false
		}
	}
	slices.SortStableFunc(found, func(a, b *survey.Cell) int { return int(p.Axis(a) - p.Axis(b)) })
	path := p.Program.Label
	for _, c := range found {
		if c.Label == "" || '0' <= c.Label[0] && c.Label[0] <= '9' {
			path += ".attr('" + c.Label + "')"
		} else {
			path += "." + c.Label
		}
	}
	return path, p.Doubt == ""
}

func (w *writer) picked(r survey.Picked) term {
	items := r.Items
	if len(items) == 0 {
		if items = []*survey.Cell{nil}; r.Question.IsGrid() {
			items = r.Question.Rows.Cells
		}
	}
	suffix := ""
	if r.Question.Type == survey.Ranking {
		suffix = ".any"
	}
	var terms []term
	for _, item := range items {
		for _, option := range r.Options {
			for _, path := range w.paths(r.Question, item, option) {
				terms = append(terms, term{path + suffix, bindsAtom})
			}
		}
	}
	return joined(terms, bindsOr)
}

// one names a question or cell that the program has just once.
func (w *writer) one(q *survey.Question, c *survey.Cell) string {
	if paths := w.paths(q, c); len(paths) == 1 {
		return paths[0]
	}
	return w.fail().text
}

func (w *writer) typeOf(q *survey.Question) survey.Type {
	if pairs := w.pairing.Of(q); len(pairs) > 0 {
		return pairs[0].Program.Type
	}
	return q.Type
}

// operator avoids the signs that XML would need escaped.
func operator(op survey.Op) string {
	return map[survey.Op]string{
		survey.Less: " lt ", survey.LessEqual: " le ", survey.Equal: " == ",
		survey.NotEqual: " != ", survey.GreaterEqual: " ge ", survey.Greater: " gt ",
	}[op]
}

// holdsAtZero reports whether a blank, which reads as 0, would pass a test.
func holdsAtZero(op survey.Op, value float64) bool {
	return map[survey.Op]bool{
		survey.Less: 0 < value, survey.LessEqual: 0 <= value, survey.Equal: value == 0,
		survey.NotEqual: value != 0, survey.GreaterEqual: 0 >= value, survey.Greater: 0 > value,
	}[op]
}

func number(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }

func (w *writer) compare(r survey.Compare) term {
	kind := w.typeOf(r.Question)
	if kind != survey.Number && kind != survey.Decimal {
		return w.fail()
	}
	path, test := w.one(r.Question, r.Item), operator(r.Op)+number(r.Value)
	if kind == survey.Decimal || holdsAtZero(r.Op, r.Value) {
		return term{path + ".val != None and " + path + ".val" + test, bindsAnd}
	}
	return term{path + ".ival" + test, bindsNot}
}

// band writes "from a to b" on a whole number as one check.
func (w *writer) band(rules survey.All) (term, bool) {
	if len(rules) != 2 {
		return term{}, false
	}
	low, _ := rules[0].(survey.Compare)
	high, _ := rules[1].(survey.Compare)
	if low.Op != survey.GreaterEqual || high.Op != survey.LessEqual || low.Question != high.Question || low.Item != high.Item ||
		low.Value < 0 || w.typeOf(low.Question) != survey.Number {
		return term{}, false
	}
	return term{w.one(low.Question, low.Item) + ".check('" + number(low.Value) + "-" + number(high.Value) + "')", bindsAtom}, true
}

func (w *writer) count(r survey.Count) term {
	if w.typeOf(r.Question) != survey.Multi || r.Question.IsGrid() {
		return w.fail()
	}
	path := w.one(r.Question, nil)
	var left []string
	for _, c := range r.Question.Rows.Cells {
		// An exclusive option alone counts 1, which cannot reach a higher bound.
		harmless := c.Exclusive && (r.Op == survey.Greater && r.Value >= 1 || r.Op == survey.GreaterEqual && r.Value > 1)
		if !harmless && (r.Options == nil && c.Exclusive || r.Options != nil && !slices.Contains(r.Options, c)) {
			left = append(left, w.one(r.Question, c))
		}
	}
	counted := path
	if len(left) > 0 {
		counted += ".but(" + strings.Join(left, ", ") + ")"
	}
	test := counted + ".count" + operator(r.Op) + strconv.Itoa(r.Value)
	if holdsAtZero(r.Op, float64(r.Value)) {
		return term{path + ".any and " + test, bindsAnd}
	}
	return term{test, bindsNot}
}

func (w *writer) answered(q *survey.Question) term {
	var terms []term
	for _, path := range w.paths(q) {
		if kind := w.typeOf(q); kind == survey.Number || kind == survey.Decimal || kind == survey.OpenText {
			terms = append(terms, term{"not " + path + ".empty", bindsNot})
		} else {
			terms = append(terms, term{path + ".any", bindsAtom})
		}
	}
	return joined(terms, bindsOr)
}
