package phrase

import (
	"slices"

	"canvass/survey"
)

func allOf(rules ...survey.Rule) survey.Rule { return join[survey.All](rules) }
func anyOf(rules ...survey.Rule) survey.Rule { return join[survey.Any](rules) }

// join flattens rules into one, leaving out those that are nil.
func join[T interface {
	~[]survey.Rule
	survey.Rule
}](rules []survey.Rule) survey.Rule {
	var out T
	for _, rule := range rules {
		if same, ok := rule.(T); ok {
			out = append(out, same...)
		} else if rule != nil {
			out = append(out, rule)
		}
	}
	switch len(out) {
	case 0:
		return nil
	case 1:
		return out[0]
	}
	return out
}

func not(rule survey.Rule) survey.Rule {
	if n, ok := rule.(survey.Not); ok {
		return n.Rule
	}
	return survey.Not{Rule: rule}
}

// The search for a reading is bounded by these.
const (
	maxCondition = 120 // tokens
	maxSteps     = 3000
)

// condition reads all of w as a rule, or returns nil. A test that names no
// question is about subject, failing which it is looked for among the
// questions already asked.
func (r *reader) condition(w words, subject *survey.Question) survey.Rule {
	for len(w) > 0 && w[len(w)-1:].at("pause", "colon") {
		w = w[:len(w)-1]
	}
	if len(w) == 0 || len(w) > maxCondition {
		return nil
	}
	if w.at("either") && len(r.references(w)) > 1 {
		w.eat("either")
	}
	return r.chain(w, subject, "")
}

// chain reads tests joined by one connective. It takes the longest first test
// that lets the rest be read, so that the "or" of "Q1=1 or 2" stays inside it.
// "A or B and C" is not read: authors mean it both ways.
func (r *reader) chain(w words, subject *survey.Question, connective term) survey.Rule {
	if rule, _ := r.operand(w, subject); rule != nil {
		return rule
	}
	for _, cut := range slices.Backward(connectives(w)) {
		rest := w[cut:]
		rest.eatSign(",")
		this := rest.take("and", "or", "butnot", "unless", "except", "but")
		negated := this != "and" && this != "or" && this != "but"
		if this != "or" {
			this = "and"
		}
		if connective != "" && this != connective {
			continue
		}
		first, about := r.leading(w[:cut], rest, subject, connective == "")
		if first == nil {
			continue
		}
		rest.eat("if")
		var others survey.Rule
		if either := rest; this == "and" && !negated && either.eat("either") && len(connectives(either)) > 0 {
			others = r.chain(either, about, "or")
		} else if !negated {
			others = r.chain(rest, about, this)
		} else if others, _ = r.operand(rest, about); others != nil {
			others = not(others)
		}
		_, denied := first.(survey.Not)
		switch {
		case others == nil:
		case this == "and":
			return allOf(first, others)
		case !denied || rest.has("not", "no") || r.references(rest) != nil && !w.at("not"):
			return anyOf(first, others) // but "not A or B" may deny both
		}
	}
	return nil
}

// leading reads the test before a connective. In "code 1 and not code 2 at Q2"
// the question at the very end is that of both.
func (r *reader) leading(w, rest words, subject *survey.Question, first bool) (survey.Rule, *survey.Question) {
	rule, about := r.operand(w, subject)
	if !first || len(rest) == 0 || r.references(w) != nil {
		return rule, about
	}
	last := r.references(rest[len(rest)-min(len(rest), 1+btoi(isNumber(rest[len(rest)-1]))):])
	if last == nil || last[0] != r.references(rest)[0] {
		return rule, about
	}
	shared := r.test(w, last[0])
	switch {
	case shared == nil || w.has("age"):
		return rule, about
	case isNumber(rest[0]) && isNumber(w[len(w)-1]), rule != nil && about == r.question && about != last[0]:
		return nil, nil
	}
	return shared, last[0]
}

// connectives returns where "and", "or" and "but not" stand outside brackets.
func connectives(w words) []int {
	var cuts []int
	for i := 1; i < len(w); i++ {
		if end := w[i-1:].closing(); end > 0 {
			if i += end; i >= len(w) {
				break
			}
		}
		if n := w[i:].match("and", "or", "butnot", "unless", "except", "but").length; n > 0 && (n == w[i:].longest() || w[i+n:].opensBound()) {
			cuts = append(cuts, i-btoi(w[i-1:].is(",")))
		}
	}
	return cuts
}

// operand reads one test or a bracketed condition, and says which question it was about.
func (r *reader) operand(w words, subject *survey.Question) (survey.Rule, *survey.Question) {
	if r.steps++; len(w) == 0 || r.steps > maxSteps {
		return nil, nil
	}
	group := w
	negated := group.eat("not")
	if group.closing() == len(group)-1 && len(group) > 2 {
		rule := r.condition(group[1:len(group)-1], subject)
		if rule != nil && negated {
			rule = not(rule)
		}
		return rule, subject
	}
	if rule := r.namedBase(w); rule != nil {
		return rule, subject
	}
	refs := r.references(w)
	if rule := r.between(w); rule != nil {
		return rule, refs[0]
	}
	if len(refs) > 0 {
		subject = refs[0]
	}
	if rule := r.glossed(w, subject); rule != nil {
		return rule, subject
	}
	if len(refs) > 1 {
		return r.several(w, refs), subject
	}
	if rule := r.test(w, subject); rule != nil && (len(refs) == 1 || !w.has("age") || r.asksAge(subject)) {
		return rule, subject
	}
	if rule := r.reglossed(w, subject); rule != nil {
		return rule, subject
	}
	if len(refs) == 0 {
		return r.search(w)
	}
	return nil, nil
}

// between reads "18 <= S1 <= 34".
func (r *reader) between(w words) survey.Rule {
	low, _, ok := w.number()
	side := w.take("less", "atmost")
	if !ok || side == "" {
		return nil
	}
	ref, named := r.reference(&w)
	v, bounded := w.interval()
	if !named || !bounded || len(w) > 0 || v.low > low || v.high < low {
		return nil
	}
	v.low, v.openLow = low, side == "less"
	a := &atom{question: ref.question, values: []interval{v}}
	if ref.item != nil {
		a.items = []*survey.Cell{ref.item}
	}
	return r.rule(a)
}

func (r *reader) test(w words, q *survey.Question) survey.Rule {
	if q == nil {
		return nil
	}
	if a := r.parseAtom(w, q); a != nil {
		return r.rule(a)
	}
	return nil
}

func isNumber(t token) bool { return t.kind == numberToken }

// search reads a test that names no question: an age, or the words of an
// option that only one earlier question has.
func (r *reader) search(w words) (survey.Rule, *survey.Question) {
	var rule survey.Rule
	var about *survey.Question
	age := w.has("age")
	if !age && (len(w) > 8 || slices.ContainsFunc(w, isNumber)) {
		return nil, nil
	}
	said, stock := w.plain(), w.mentions("other", "noneoption", "dontknow", "male", "female")
	for _, q := range r.questions[:min(r.place+1, len(r.questions), maxSearched)] {
		if age && !r.asksAge(q) || !age && !stock && !r.offersWordOf(q, said) {
			continue
		}
		a := r.parseAtom(w, q)
		if a == nil || !age && a.named == nil {
			continue
		}
		if about != nil || a.picked && q.Type == survey.Multi && q != r.neighbour(-1) {
			return nil, nil
		}
		rule, about = r.rule(a), q
	}
	return rule, about
}

// offersWordOf reports whether an option of q begins with one of some words.
func (x *index) offersWordOf(q *survey.Question, said []string) bool {
	firsts, known := x.firstWords[q]
	if !known {
		for _, c := range answers(q) {
			if text := x.scan(c.Text.Plain).plain(); text != nil {
				firsts = append(firsts, singular(text[0]))
			}
		}
		x.firstWords[q] = firsts
	}
	return slices.ContainsFunc(said, func(word string) bool { return slices.Contains(firsts, singular(word)) })
}

// maxSearched keeps reading linear. Who someone is gets asked early.
const maxSearched = 150

func (r *reader) asksAge(q *survey.Question) bool {
	return q != nil && r.scan(q.Text.Plain).mentions("agequestion")
}

// picked is the rule for an instruction that stands beside an option. Beside a
// grid's statement or a number's line there is none.
func picked(q *survey.Question, c *survey.Cell) survey.Rule {
	if numeric(q) || !slices.Contains(answers(q), c) {
		return nil
	}
	return survey.Picked{Question: q, Options: []*survey.Cell{c}}
}

// opensBound reports whether w opens as "more than 2" does. The "and" before
// that joins two tests, and does not end a bound such as "65 and more".
func (w words) opensBound() bool {
	opens := w.at("greater", "less")
	_, ok := w.interval()
	return opens && ok
}
