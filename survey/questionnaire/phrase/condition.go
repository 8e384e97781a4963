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
		this := rest.take("and", "or", "butnot")
		negated := this == "butnot"
		if negated {
			this = "and"
		}
		if connective != "" && this != connective {
			continue
		}
		first, about := r.operand(w[:cut], subject)
		if first == nil {
			continue
		}
		rest.eat("if")
		var others survey.Rule
		if !negated {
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

// connectives returns where "and", "or" and "but not" stand outside brackets.
func connectives(w words) []int {
	var cuts []int
	for i := 1; i < len(w); i++ {
		if end := w[i-1:].closing(); end > 0 {
			if i += end; i >= len(w) {
				break
			}
		}
		if n := w[i:].match("and", "or", "butnot").length; n > 0 && n == w[i:].longest() {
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
	if len(refs) > 0 {
		subject = refs[0]
	}
	if rule := r.glossed(w, subject); rule != nil {
		return rule, subject
	}
	if len(refs) > 1 {
		return nil, nil
	}
	if rule := r.test(w, subject); rule != nil && (len(refs) == 1 || !w.has("age") || r.asksAge(subject)) {
		return rule, subject
	}
	if len(refs) == 0 {
		return r.search(w)
	}
	return nil, nil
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

// glossed reads a test that is said twice, once in brackets: "aware of Brand
// A (Q2=1)" and "Q2 is 1 (permanent staff)". The half with the codes decides.
func (r *reader) glossed(w words, subject *survey.Question) survey.Rule {
	open := slices.IndexFunc(w, func(t token) bool { return t.kind == signToken && t.text == "(" })
	if open < 1 || w[open:].closing() != len(w)-open-1 {
		return nil
	}
	outer, inner := w[:open], w[open+1:len(w)-1]
	inside, outside := r.references(inner), r.references(outer)
	if inside == nil && !inner.at("code") {
		if inner.has("not", "no", "except", "only", "unless", "if", "and") || !slices.ContainsFunc(outer, isNumber) || outside == nil {
			return nil
		}
		return r.test(outer, subject)
	}
	rule := r.condition(inner, subject)
	_, conjunction := rule.(survey.All)
	picked, simple := rule.(survey.Picked)
	switch {
	case rule == nil, len(outside) > 1, len(outside) == 1 && inside != nil && !slices.Contains(inside, outside[0]),
		outer.has("and") && !conjunction, outer.has("or") && simple && len(picked.Options) == 1,
		outer.has("except", "unless", "terminate", "goto", "ask"), outer[len(outer)-1:].at("and", "or", "not"):
		return nil
	}
	if outer.has("not", "no") && simple {
		// In "not aware of Brand A (Q2=1)" the brackets gloss the brand alone.
		if a := r.parseAtom(w, subject); a != nil && a.negations == 1 && (a.named != nil || inside == nil) {
			return nil
		}
	}
	return rule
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
	for _, q := range r.questions[:min(r.place+1, len(r.questions), maxSearched)] {
		if age && !r.asksAge(q) {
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

// maxSearched keeps reading linear. Who someone is gets asked early.
const maxSearched = 150

func (r *reader) asksAge(q *survey.Question) bool {
	return q != nil && r.scan(q.Text.Plain).mentions("agequestion")
}

// definition is a named base, such as "lapsed buyers".
type definition struct {
	name    []string
	words   words
	subject *survey.Question
	cell    *survey.Cell // the option that it stands beside
	reading bool         // guards against a definition that uses itself
}

// namedBase reads w as the name of a base, perhaps negated.
func (r *reader) namedBase(w words) survey.Rule {
	idle := []term{"filler", "people", "is", "only", "of"}
	negated := false
	for {
		var rules []survey.Rule
		for _, d := range r.definitions {
			if n := w.spells(d.name); n > 0 && w[n:].only(idle...) || len(w) > 0 && w[0].kind == quoteToken && slices.Equal(w.plain(), d.name) {
				rule := r.define(d)
				if rule == nil {
					return nil
				}
				rules = append(rules, rule)
			}
		}
		if rule := anyOf(rules...); rule != nil {
			if negated {
				return not(rule)
			}
			return rule
		}
		if !negated && w.eat("not") {
			negated = true
		} else if !w.eat(idle...) {
			return nil
		}
	}
}

func (r *reader) define(d *definition) survey.Rule {
	if d.cell != nil {
		return picked(d.subject, d.cell)
	}
	if d.reading {
		return nil
	}
	d.reading = true
	defer func() { d.reading = false }()
	return r.condition(d.words, d.subject)
}

// picked is the rule for an instruction that stands beside an option. Beside a
// grid's statement or a number's line there is none.
func picked(q *survey.Question, c *survey.Cell) survey.Rule {
	if numeric(q) || !slices.Contains(answers(q), c) {
		return nil
	}
	return survey.Picked{Question: q, Options: []*survey.Cell{c}}
}

// parseDefinition reads "Lapsed buyers = Q3=1 and Q4=2", "define X as …" and
// "classify as X if …", without reading the condition yet.
func (r *reader) parseDefinition(w words) *definition {
	w.skip("note", "colon", "pause")
	announced := w.eat("define")
	w.skip("colon")
	d := &definition{subject: r.question}
	for i := 1; i <= min(len(w), 6); i++ {
		name, rest := w[:i], w[i:]
		if len(rest) == 0 && announced && r.cell != nil {
			d.name, d.cell = name.plain(), r.cell
			return d
		}
		if !rest.eat("means") && (!announced || !rest.eat("if", "as")) {
			continue
		}
		if r.references(name) != nil || name.only("filler", "people", "code", "row", "column") || r.references(rest) == nil && !announced ||
			!announced && (name.at("ask", "base", "if", "unless", "only", "terminate", "goto", "loop", "pipe", "show", "hide", "continue", "must", "validate") || name.has("if")) {
			return nil
		}
		rest.skip("colon", "all", "if")
		d.name, d.words = name.plain(), rest
		return d
	}
	return nil
}
