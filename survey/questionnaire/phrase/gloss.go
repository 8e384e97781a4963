package phrase

import (
	"slices"

	"canvass/survey"
)

// glossed reads a test that is said twice, once in brackets: "aware of Brand
// A (Q2=1)" and "Q2 is 1 (permanent staff)". The half with the codes decides.
func (r *reader) glossed(w words, subject *survey.Question) survey.Rule {
	outer, inner, after, ok := w.firstBracket()
	if !ok || len(after) > 0 {
		return nil
	}
	inside, outside := r.references(inner), r.references(outer)
	if inside == nil && !inner.at("code") {
		if inner.has("not", "no", "except", "only", "unless", "if", "and") || inner.at("or", "plus") || !slices.ContainsFunc(outer, isNumber) || outside == nil {
			return nil
		}
		return r.test(outer, subject)
	}
	rule := r.condition(inner, subject)
	_, conjunction := rule.(survey.All)
	picked, simple := rule.(survey.Picked)
	switch {
	case rule == nil, simple && r.boundsOwnNumber(outer, picked.Question), len(outside) > 1, len(outside) == 1 && inside != nil && !slices.Contains(inside, outside[0]),
		outer.conjoins() && !conjunction, outer.has("or") && simple && len(picked.Options) == 1,
		outer.has("except", "unless", "terminate", "goto", "ask"), outer[len(outer)-1:].at("and", "or", "not") && !outer[len(outer)-1:].at("ormore"):
		return nil
	}
	denies := func(c *survey.Cell) bool { return r.optsOut(c) || r.scan(c.Text.Plain).has("not", "no") }
	if outer.has("not", "no") && simple && !denies(picked.Options[0]) {
		// In "not aware of Brand A (Q2=1)" the brackets gloss the brand alone.
		if a := r.parseAtom(w, subject); a != nil && a.negations == 1 && (a.named != nil || inside == nil) {
			return nil
		}
	}
	return rule
}

// firstBracket splits w around its first bracket, when that is not at the front.
func (w words) firstBracket() (before, inner, after words, ok bool) {
	open := slices.IndexFunc(w, func(t token) bool { return t.kind == signToken && t.text == "(" })
	if open < 1 || w[open:].closing() < 2 {
		return nil, nil, nil, false
	}
	end := open + w[open:].closing()
	return w[:open], w[open+1 : end], w[end+1:], true
}

// reglossed reads codes that gloss the words before them in mid-test: "those
// who agree (codes 1-2) with statement 1 at Q3".
func (r *reader) reglossed(w words, subject *survey.Question) survey.Rule {
	before, inner, after, ok := w.firstBracket()
	if !ok || len(after) == 0 || !inner.at("code") && !isNumber(inner[0]) ||
		before.has("not", "no", "except", "unless", "and", "or") || slices.ContainsFunc(before, isNumber) || r.references(before) != nil {
		return nil
	}
	return r.test(w[len(before):], subject)
}

// several reads two shapes that name more than one question with no connective
// between tests: "women (S2=2) who drive (Q1=1)" and "code 1 at Q2 or Q3".
func (r *reader) several(w words, refs []*survey.Question) survey.Rule {
	if _, _, after, ok := w.firstBracket(); ok && len(after) > 0 && after.at("filler", "of", "from", "age") && r.references(after) != nil {
		first, _ := r.operand(w.upTo(after), nil)
		second, _ := r.operand(after, nil)
		if first == nil || second == nil {
			return nil
		}
		return allOf(first, second)
	}
	at := slices.IndexFunc(w, func(t token) bool { return r.references(words{t}) != nil })
	if at < 1 || w[:at].has("not", "no") {
		return nil
	}
	var rules []survey.Rule
	for i, rest := 0, w[at:]; len(rest) > 0; i++ {
		if ref, ok := r.reference(&rest); !ok || ref.item != nil || i >= len(refs) || len(rest) > 0 && !rest.eat("or") {
			return nil
		}
		rules = append(rules, r.test(w[:at], refs[i]))
	}
	if slices.ContainsFunc(rules, func(rule survey.Rule) bool { return rule == nil }) {
		return nil
	}
	return anyOf(rules...)
}

// conjoins reports whether w has an "and" other than the sign in "15+".
func (w words) conjoins() bool {
	i := w.index("and")
	if i > 0 && w[i:].is("+") && isNumber(w[i-1]) {
		return w[i+1:].conjoins()
	}
	return i >= 0
}

// boundsOwnNumber reports whether words open with a bound on the number just
// asked for, as in "under 10 for nurses (S1=2)", and so are no gloss of q's codes.
func (r *reader) boundsOwnNumber(w words, q *survey.Question) bool {
	v, ok := w.interval()
	return ok && r.question != nil && numeric(r.question) && r.byBand(answers(q), []interval{v}) == nil
}
