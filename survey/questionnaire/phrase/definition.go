package phrase

import (
	"slices"

	"canvass/survey"
)

// definition is a named base, such as "lapsed buyers".
type definition struct {
	name      []string
	words     words
	subject   *survey.Question
	cell      *survey.Cell // the option that it stands beside
	announced bool         // by a word such as "define"
	reading   bool         // guards against a definition that uses itself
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

// parseDefinitions reads "Lapsed buyers = Q3=1 and Q4=2", "define X as …" and
// "classify as X if …, Y if …", without reading the conditions yet.
func (r *reader) parseDefinitions(w words) []*definition {
	w.skip("note", "colon", "pause")
	announced := w.eat("define")
	w.skip("colon")
	d := r.parseDefinition(w, announced)
	if d == nil {
		return nil
	}
	list := []*definition{d}
	for i := 0; announced && i < len(d.words); i++ {
		if !d.words[i:].is(",") {
			continue
		}
		if next := r.parseDefinition(d.words[i+1:], true); next != nil && next.cell == nil && !isNumber(d.words[i+1]) {
			d.words = d.words[:i]
			d, i, list = next, 0, append(list, next)
		}
	}
	return list
}

const maxName = 6 // tokens

func (r *reader) parseDefinition(w words, announced bool) *definition {
	d := &definition{subject: r.question, announced: announced}
	for i := 1; i <= min(len(w), maxName); i++ {
		name, rest := w[:i], w[i:]
		if len(rest) == 0 && announced && r.cell != nil {
			d.name, d.cell = name.plain(), r.cell
			return d
		}
		if !rest.eat("means") && (!announced || !rest.eat("if", "as")) {
			continue
		}
		directs := name.at("ask", "base", "if", "unless", "only", "terminate", "goto", "loop", "pipe", "show", "hide", "continue", "must", "validate") || name.has("if")
		if r.references(name) != nil || name.only("filler", "people", "code", "row", "column", "option") || !announced && (directs || r.references(rest) == nil) {
			return nil
		}
		rest.skip("colon", "all", "if")
		d.name, d.words = name.plain(), rest
		return d
	}
	return nil
}

// defines reports whether a sentence is only definitions that can be read. At
// a question, "Owners: Q3=1" may be that question's base as well, so it is not.
func (r *reader) defines(w words) bool {
	list := r.parseDefinitions(w)
	return list != nil && !slices.ContainsFunc(list, func(d *definition) bool {
		rule := r.define(d)
		return rule == nil || !d.announced && r.question != nil && !slices.Contains(tested(rule), r.question)
	})
}
