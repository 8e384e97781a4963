package phrase

import (
	"slices"

	"canvass/survey"
)

// valued returns the options that the atom's numbers stand for, or nil when
// they could as well be codes as the numbers written in the options.
func (r *reader) valued(a *atom) []*survey.Cell {
	cells := answers(a.question)
	codes := r.byCode(cells, a.values)
	if points := r.byPoint(cells, a.values); points != nil {
		switch {
		case cells[0].CodeImplied || codes == nil || a.saidScore && !a.saidCode || slices.Equal(points, codes):
			return points
		case !a.saidCode:
			return nil
		}
	}
	if a.saidCode {
		return codes
	}
	bands := r.byBand(cells, a.values)
	switch v := a.values[0]; {
	case codes == nil || bands != nil && a.saidScore:
		return bands
	case bands != nil && !v.bounded() && !v.symbolic && !slices.Equal(bands, codes):
		return nil
	}
	return codes
}

// rule returns what the atom tests, or nil when that is open to doubt.
func (r *reader) rule(a *atom) survey.Rule {
	var rule survey.Rule
	switch q := a.question; {
	case a.values == nil && a.named == nil && a.count == nil:
		rule = r.presenceRule(a)
	case a.blank || q.Type == survey.Ranking || q.Type == survey.OpenText:
	case numeric(q):
		rule = r.numberRule(a)
	case a.counts():
		rule = r.countRule(a)
	default:
		rule = r.pickRule(a)
	}
	if rule != nil && a.negations == 1 {
		return not(rule)
	}
	return rule
}

func (a *atom) counts() bool {
	if a.count != nil {
		return true
	}
	return a.question.Type == survey.Multi && a.named == nil && !a.saidCode && (a.saidCount || !a.values[0].bounded())
}

// presenceRule reads "Q5 answered", "Q5 is blank" and "any brand selected at Q3".
func (r *reader) presenceRule(a *atom) survey.Rule {
	q := a.question
	switch {
	case a.items != nil || a.each || !a.cited && q != r.question:
		return nil
	case a.blank:
		return not(survey.Answered{Question: q})
	case a.any && !q.IsGrid() && !numeric(q) && len(answers(q)) > 0:
		return survey.Picked{Question: q, Options: r.substantive(answers(q))}
	case a.answered:
		return survey.Answered{Question: q}
	}
	return nil
}

func (r *reader) numberRule(a *atom) survey.Rule {
	q, items := a.question, a.items
	switch {
	case q.IsGrid():
		return nil
	case len(r.substantive(q.Rows.Cells)) == 0: // one box, perhaps with "Don't know" beside it
		items = []*survey.Cell{nil}
	case items == nil && (a.any || a.each || len(q.Rows.Cells) == 1):
		items = q.Rows.Cells
	}
	var perItem []survey.Rule
	for _, item := range items {
		var tests []survey.Rule
		for _, v := range a.values {
			tests = append(tests, v.rule(func(op survey.Op, x float64) survey.Rule {
				return survey.Compare{Question: q, Item: item, Op: op, Value: x}
			}))
		}
		perItem = append(perItem, anyOf(tests...))
	}
	if a.each {
		return allOf(perItem...)
	}
	return anyOf(perItem...)
}

func (r *reader) countRule(a *atom) survey.Rule {
	q, count := a.question, a.count
	var options []*survey.Cell
	switch {
	case q.IsGrid():
		return nil
	case count == nil && (len(a.values) > 1 || a.values[0].symbolic && !a.saidCount && !a.picked):
		return nil
	case count == nil:
		count = &a.values[0]
	case a.values != nil || a.named != nil:
		if options = r.options(a); options == nil {
			return nil
		}
	}
	if all := r.substantive(answers(q)); options == nil && slices.ContainsFunc(without(answers(q), all), func(c *survey.Cell) bool { return !c.Exclusive }) {
		options = all
	}
	v := *count
	if a.count != nil && v.point() && !v.exact && !a.only {
		if v.low != 1 {
			return nil // "two of" may be exactly or at least
		}
		return survey.Count{Question: q, Options: options, Op: survey.GreaterEqual, Value: 1}
	}
	return v.rule(func(op survey.Op, x float64) survey.Rule {
		return survey.Count{Question: q, Options: options, Op: op, Value: int(x)}
	})
}

func (r *reader) options(a *atom) []*survey.Cell {
	if a.values != nil {
		return r.valued(a)
	}
	return a.named
}

func (r *reader) pickRule(a *atom) survey.Rule {
	q, options := a.question, r.options(a)
	if options == nil {
		return nil
	}
	if q.IsGrid() {
		return gridRule(a, options)
	}
	if q.Type == survey.Unstated && (a.only || a.picked && !a.saidCode && a.values != nil && !a.values[0].bounded()) {
		return nil // it reads one way for a single answer and another for several
	}
	picked := survey.Picked{Question: q, Options: options}
	if q.Type == survey.Single || q.Type == survey.Dropdown {
		return picked
	}
	var rule survey.Rule = picked
	if len(options) > 1 && (a.join.and || a.each) {
		// "1, 2 and 3" lists codes as often as it asks for all of them.
		if q.Type != survey.Multi || a.join.or || !a.each && (a.join.comma || a.any || a.negations > 0) {
			return nil
		}
		var each survey.All
		for _, c := range options {
			each = append(each, survey.Picked{Question: q, Options: []*survey.Cell{c}})
		}
		rule = each
	}
	if others := without(answers(q), options); a.only && q.Type == survey.Multi && len(others) > 0 && !options[0].Exclusive {
		return allOf(rule, not(survey.Picked{Question: q, Options: others}))
	}
	return rule
}

func gridRule(a *atom, options []*survey.Cell) survey.Rule {
	q, items := a.question, a.items
	switch {
	case a.only || a.each && a.negations > 0 || a.join.and && q.Type == survey.Multi:
		return nil
	case !a.each && (a.any || items != nil || len(q.Rows.Cells) == 1):
		return survey.Picked{Question: q, Options: options, Items: items}
	case !a.each || q.Rows.Mask != nil:
		return nil
	case items == nil:
		items = q.Rows.Cells
	}
	var each []survey.Rule
	for _, item := range items {
		each = append(each, survey.Picked{Question: q, Options: options, Items: []*survey.Cell{item}})
	}
	return allOf(each...)
}
