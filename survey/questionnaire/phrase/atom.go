package phrase

import (
	"math"
	"slices"

	"canvass/survey"
)

// atom is one test of one question. Its parts may come in any order, which is
// what lets one grammar read "Q3=1", "code 1 at Q3" and "in F3 Code 1 genannt".
type atom struct {
	question *survey.Question
	items    []*survey.Cell // the rows of a grid that it is about
	named    []*survey.Cell // options given by their words
	values   []interval
	count    *interval // "at least two of"
	join     joiner

	negations       int
	topical         bool // it repeats a word of its question
	cited           bool // it names its question
	saidCode        bool // the values are codes
	saidScore       bool // the values are points of a scale, or ages
	saidCount       bool // the values count picks
	only, any, each bool
	picked          bool // it has a verb such as "selected"
	answered, blank bool
}

// parseAtom reads all of w as a test of q. Options' words are tried first and
// then left out, because "no" may be an answer or a negation.
func (r *reader) parseAtom(w words, q *survey.Question) *atom {
	for _, byWords := range []bool{true, false} {
		a := &atom{question: q}
		rest := w
		for len(rest) > 0 {
			if !r.atomPart(a, &rest, byWords) {
				break
			}
		}
		if len(rest) == 0 && a.negations < 2 && (a.named == nil || a.values == nil || r.agrees(a)) {
			return a
		}
	}
	return nil
}

// agrees reports whether the options named in words are among those given as codes.
func (r *reader) agrees(a *atom) bool { return len(without(a.named, r.valued(a))) == 0 }

// atomPart consumes one part of an atom.
func (r *reader) atomPart(a *atom, w *words, byWords bool) bool {
	if ref, ok := r.reference(w); ok {
		a.cited = true
		if rest := *w; ref.item != nil && a.question.Type == survey.Multi && !a.question.IsGrid() && rest.eat("is") && len(rest) == 1 && (rest[0].text == "0" || rest[0].text == "1") {
			a.negations, *w = a.negations+btoi(rest[0].text == "0"), nil // "Q2r3=1": the box is ticked
		} else if len(*w) > 1 && w.is("/") && isNumber((*w)[1]) || w.is(",") && (*w)[1:].at("code", "row") { // "Q7/1", "Q7, code 1"
			*w = (*w)[1:]
		}
		if ref.item != nil && (a.question.IsGrid() || numeric(a.question)) {
			a.items = append(a.items, ref.item)
		} else if ref.item != nil {
			a.named = append(a.named, ref.item)
		}
		return ref.question == a.question
	}
	return byWords && r.atomNames(a, w) || r.atomItems(a, w) || r.atomValues(a, w) || a.flag(w) || r.topical(a, w) || a.gloss(w)
}

// gloss consumes the few words that codes in brackets make exact, as in "agree
// (codes 1-2) with statement 1".
func (a *atom) gloss(w *words) bool {
	const most = 3
	open := slices.IndexFunc(*w, func(t token) bool { return t.kind != wordToken })
	if open < 1 || open > most || a.values != nil || a.negations > 0 || !(*w)[open:].is("(") || !(*w)[open+1:].at("code") ||
		(*w)[:open].has("not", "no", "and", "or", "except", "unless", "if", "terminate", "goto", "ask", "show", "hide", "skip") {
		return false
	}
	*w = (*w)[open:]
	return true
}

func (r *reader) atomNames(a *atom, w *words) bool {
	if verb := *w; numeric(a.question) || a.named != nil || verb.eat("not") && (verb.at("is", "picked") && !verb.has("at") || verb.at("code") || len(verb) > 0 && isNumber(verb[0]) || r.named(&verb, answers(a.question)) != nil && verb.at("or")) {
		return false
	}
	for rest, join := *w, a.join; ; {
		found := r.named(&rest, answers(a.question))
		if found == nil && a.named != nil {
			found = r.exactly(&rest, answers(a.question)) // in a list, "satisfied" is one point of the scale
		}
		if found == nil {
			return a.named != nil
		}
		if rest.closing() == 2 && coded(found, rest[1].text) != nil {
			rest = rest[3:]
		}
		a.named, a.join, *w = append(a.named, found...), join, rest
		if !join.eat(&rest) {
			return true
		}
	}
}

func (r *reader) atomItems(a *atom, w *words) bool {
	q := a.question
	if a.items != nil || !q.IsGrid() && !numeric(q) && q.Type != survey.Ranking {
		return false
	}
	if a.items = r.named(w, q.Rows.Cells); a.items != nil {
		return true
	}
	rest := *w
	if n := rest.ordinal(); n > 0 && n <= len(q.Rows.Cells) && q.Rows.Order != survey.Shuffled && rest.eat("row") {
		a.items, *w = q.Rows.Cells[n-1:n], rest
		return true
	}
	if rest = *w; a.cited && rest.closing() == 2 && rest[0].raw() == "[" && coded(q.Rows.Cells, rest[1].text) != nil { // "Q3[2]"
		a.items, *w = []*survey.Cell{coded(q.Rows.Cells, rest[1].text)}, rest[3:]
		return true
	}
	if rest = *w; !rest.eat("row") {
		return false
	}
	start := rest
	if a.items = r.named(&rest, q.Rows.Cells); a.items == nil {
		var join joiner
		if a.items = r.byCode(q.Rows.Cells, rest.intervals(&join)); a.items == nil {
			rest = start
			a.items = lettered(&rest, q.Rows.Cells)
		}
		a.each = a.each || join.and
	}
	if a.items != nil {
		*w = rest
	}
	return a.items != nil
}

func (r *reader) atomValues(a *atom, w *words) bool {
	if r.boxes(a, w) {
		return true
	}
	rest := *w
	if a.question.Type == survey.Multi && a.values == nil && rest.eat("several") {
		a.values, a.saidCount, *w = []interval{{low: 1, high: math.Inf(1), openLow: true}}, true, rest
		return true
	}
	if rest.eat("only") && a.question.Type == survey.Multi && a.values == nil && a.named == nil {
		if n, spelled, _ := rest.number(); spelled { // "only one"
			a.values, a.saidCount, *w = []interval{{low: n, high: n, exact: true}}, true, rest
			return true
		}
	}
	rest = *w
	if v, ok := rest.interval(); ok && v.low == 1 && math.IsInf(v.high, 1) && !v.openLow && len(rest) > 0 && (a.question.IsGrid() || numeric(a.question) && len(a.question.Rows.Cells) > 0) &&
		(rest.at("noun", "row", "of") || a.question.IsGrid() && r.topical(&atom{question: a.question}, &words{rest[0]})) {
		a.any, *w = true, rest // "at least one statement"
		return true
	}
	rest = *w
	code := rest.eat("code", "column")
	if code {
		rest.skip("colon", "is")
	}
	join := a.join
	list := rest.intervals(&join)
	if r.references(w.upTo(rest)) != nil { // the "from 2.1" of "codes from 2.1" names a question
		return false
	}
	if list == nil {
		if !code || a.named != nil {
			return false
		}
		if a.named = r.cellList(w, answers(a.question)); a.named == nil {
			return false
		}
		return true
	}
	if rest.at("of") && len(list) == 1 && !code && a.count == nil && a.question.Type == survey.Multi {
		a.count, *w = &list[0], rest
		return true
	}
	if a.values != nil {
		return false
	}
	if v := list[0]; w.at("filler") && len(list) == 1 && v.spelled && v.point() && a.question.Type == survey.Multi && !a.only {
		a.any, *w = true, rest // an article, as in "eine Marke"
		return true
	}
	if v := list[0]; v.spelled && v.point() && v.low == 1 && len(list) == 1 && !code && !a.saidScore && !a.cited && r.references(rest) == nil &&
		!numeric(a.question) && a.question.Type != survey.Multi {
		return false // a pronoun, as in "never had one"
	}
	if numeric(a.question) && len(a.question.Rows.Cells) == 0 {
		r.unit(&rest)
	}
	a.values, a.join, *w = list, join, rest
	a.saidCode = a.saidCode || code
	a.saidCount = a.saidCount || !code && (list[0].spelled || list[0].exact || rest.at("noun", "option", "code", "row"))
	return true
}

// boxes consumes "top 2 box" for a scale that is printed with its top first.
func (r *reader) boxes(a *atom, w *words) bool {
	rest, cells := *w, r.substantive(answers(a.question))
	side := rest.take("topbox", "bottombox")
	if side == "" || a.named != nil || len(cells) < 4 || !r.scan(cells[len(cells)-1].Text.Plain).mentions("low") || r.scan(cells[0].Text.Plain).mentions("low") {
		return false
	}
	if *w, a.named = rest, cells[:2]; side == "bottombox" {
		a.named = cells[len(cells)-2:]
	}
	return true
}

// flag consumes a word that colours the test, or one that adds nothing.
func (a *atom) flag(w *words) bool {
	terms := []term{"not", "no", "except", "only", "any", "each", "answered", "blank", "picked", "pick", "score", "age", "howmany",
		"filler", "is", "of", "from", "at", "people", "those", "number", "as", "noun", "option", "aside", "code", "row", "unit", "bracket", "colon", "enter"}
	if w.is(",") && a.cited && a.values == nil && a.named == nil && (*w)[1:].at("code", "row") { // "question 4, code 1"
		*w = (*w)[1:]
		return true
	}
	if w.match(terms...).length < w.longest() && !w.at("not", "no") {
		return false
	}
	if w.at("halfnot") && (*w)[1:].has("not", "no") { // the "ne" of "ne … pas"
		*w = (*w)[1:]
		return true
	}
	switch w.take(terms...) {
	case "":
		return false
	case "not", "except":
		a.negations++
	case "no":
		a.negations, a.any = a.negations+1, true
	case "only":
		a.only = true
	case "any":
		a.any = true
	case "each":
		a.each = true
	case "answered":
		a.answered = true
	case "blank":
		a.blank = true
	case "picked", "pick":
		a.picked = true
	case "score", "age":
		a.saidScore = true
	case "howmany":
		a.saidCount = true
	}
	return true
}

// topical consumes a word of the question's own wording, such as the "loads"
// of "5 or more loads at A6": it repeats what is asked and selects nobody.
func (r *reader) topical(a *atom, w *words) bool {
	t := (*w)[0]
	if t.kind != wordToken || w.at("last", "final", "top") && a.values == nil && !a.cited || len(t.text) < 3 || w.at("and", "or", "if", "unless", "terminate", "goto", "ask", "continue", "otherwise") {
		return false
	}
	same := func(o token) bool { return o.kind == wordToken && stem(o.text) == stem(t.text) }
	if !slices.ContainsFunc(r.scan(a.question.Text.Plain), same) {
		return false
	}
	// A word that only some options have picks those out, so it is not idle.
	cells := r.substantive(answers(a.question))
	having := 0
	for _, c := range cells {
		having += btoi(slices.ContainsFunc(r.scan(c.Text.Plain), same))
	}
	if having > 0 && having < len(cells) && a.values == nil && a.named == nil && !slices.ContainsFunc(*w, func(t token) bool { return t.kind == numberToken }) {
		return false
	}
	*w, a.topical = (*w)[1:], true
	return true
}
