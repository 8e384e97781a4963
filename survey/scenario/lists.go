package scenario

import (
	"fmt"
	"slices"

	"canvass/survey"
	"canvass/survey/route"
)

// planLists narrows each masked list, and each loop, to its first item, to its
// last, to none, and opens it to all.
func (p *planner) planLists(q *survey.Question) {
	lists := [][]*survey.Cell{q.Rows.Cells, q.Cols.Cells}
	if q.Repeat != nil {
		lists = append(lists, q.Repeat.Items)
		if q.Repeat.Items == nil {
			p.gap("the loop of "+p.names[q], fmt.Sprintf("“%s” was not understood", q.Repeat.Words))
		}
	}
	for i, cells := range lists {
		looped := i == 2
		what := [...]string{"the mask of ", "the loop of "}[rank(looped)] + p.names[q]
		if mask := q.List(survey.Axis(i)).Mask; !looped && mask != nil && mask.From == nil {
			p.gap(what, fmt.Sprintf("“%s” was not understood", mask.Words))
			continue
		}
		covered := slices.DeleteFunc(slices.Clone(cells), func(c *survey.Cell) bool { return c.Cond == nil || !route.Understood(c.Cond) || looped && c.Open })
		if len(covered) == 0 {
			continue
		}
		planned := false
		for _, rules := range narrowings(covered) {
			if path, step := p.meeting(q, rules...); path != nil {
				p.add(p.listDraft(q, path, step, cells, looped, what))
				planned = true
			}
		}
		if !planned {
			p.gap(what, noRespondent)
		}
	}
}

// narrowings returns what to ask of the respondents for one list, each as rules to try in turn.
func narrowings(cells []*survey.Cell) [][]survey.Rule {
	only := func(kept ...*survey.Cell) survey.Rule {
		var all survey.All
		for _, c := range cells {
			if slices.Contains(kept, c) {
				all = append(all, c.Cond.Rule)
			} else {
				all = append(all, survey.Not{Rule: c.Cond.Rule})
			}
		}
		return all
	}
	first, last := cells[0], cells[len(cells)-1]
	return [][]survey.Rule{
		{only(first), survey.All{first.Cond.Rule, survey.Not{Rule: last.Cond.Rule}}, first.Cond.Rule},
		{only(last), survey.All{last.Cond.Rule, survey.Not{Rule: first.Cond.Rule}}, last.Cond.Rule},
		{only(cells...)},
		{only()},
	}
}

func (p *planner) listDraft(q *survey.Question, path *route.Path, step *route.Step, cells []*survey.Cell, looped bool, covers string) draft {
	d := draft{kind: Piping, path: path, point: q, last: q, covers: covers}
	offers := p.check(Offers, q, step)
	var kept []string
	dropped := 0
	for _, c := range cells {
		holds := route.Answers(path.Answers).Holds(c.Cond)
		switch {
		case holds == route.Maybe || looped && c.Open:
			continue
		case looped:
			name, text := p.pass(q, c)
			d.checks = append(d.checks, Check{Test: [...]Test{Hidden, Shown}[rank(holds == route.True)], Question: name, Wording: text})
		case holds == route.True:
			offers.Options = append(offers.Options, cellText(c))
		default:
			offers.Withheld = append(offers.Withheld, cellText(c))
		}
		if holds == route.False {
			dropped++
		} else if c.Cond != nil {
			kept = append(kept, cellText(c))
		}
	}
	if looped || kept == nil { // the walk must go past it to be sure
		d.last, offers.Options = nil, nil
		if next, _ := p.nextAsked(path, p.lastOfLoop(q)); next != nil {
			d.last = next
		}
	}
	verb := "is asked for"
	if !looped {
		verb, d.checks = "shows", []Check{offers}
	}
	switch {
	case dropped == 0:
		d.label = fmt.Sprintf("%s %s every item", p.names[q], verb)
	case kept == nil:
		d.label = fmt.Sprintf("%s %s no masked item", p.names[q], verb)
	default:
		d.label = fmt.Sprintf("%s %s only %s", p.names[q], verb, clip(quoteAll(kept), 60))
	}
	return d
}

// lastOfLoop returns the last question that is repeated together with q.
func (p *planner) lastOfLoop(q *survey.Question) *survey.Question {
	for _, n := range p.Nodes[p.Index(q):] {
		if other, ok := n.(*survey.Question); ok && q.Repeat != nil && other.Repeat == q.Repeat {
			q = other
		}
	}
	return q
}

// planPipes checks each pipe with two different answers, so that typed-in text cannot pass.
func (p *planner) planPipes(q *survey.Question) {
	for _, in := range q.Inserts {
		what := fmt.Sprintf("the pipe %s in %s", in.Placeholder, p.names[q])
		if q.Repeat != nil && len(q.Repeat.Items) > 0 {
			continue // each pass is known by its piped wording
		}
		if in.From == nil {
			p.gap(what, "the questionnaire does not name its source")
			continue
		}
		planned := 0
		for _, r := range pipeable(in.From, p.Candidates(in.From)) {
			path, step := p.asking(q, route.Goal{Given: route.Respondent{in.From: r}})
			if path == nil {
				continue
			}
			c := p.check(Pipes, q, step)
			if c.Text = r[0].Text; r[0].Option != nil {
				c.Text = cellText(r[0].Option)
			}
			label := fmt.Sprintf("%s pipes “%s” from %s", p.names[q], clip(c.Text, 30), p.names[in.From])
			p.add(draft{label: label, kind: Piping, path: path, point: q, last: q, needs: []*survey.Question{in.From}, checks: []Check{c}, covers: what})
			if planned++; planned == 2 {
				break
			}
		}
		if planned == 0 {
			p.gap(what, "no respondent was found with one plain answer to pipe")
		}
	}
}

// pipeable returns the responses that are one plain answer, the last first.
func pipeable(from *survey.Question, candidates []route.Response) []route.Response {
	if shape := route.ShapeOf(from); shape.Type == survey.OpenText && len(shape.Items) == 0 {
		return []route.Response{{{Text: "zebra"}}} // unlike what is typed everywhere else
	}
	plain := slices.DeleteFunc(slices.Clone(candidates), func(r route.Response) bool {
		return len(r) != 1 || r[0].Item != nil || r[0].Option != nil && (r[0].Option.Open || r[0].Option.Exclusive || optsOut(r[0].Option))
	})
	slices.Reverse(plain)
	return plain
}
