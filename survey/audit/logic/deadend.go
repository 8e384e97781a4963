package logic

import (
	"cmp"
	"fmt"
	"slices"

	"canvass/survey"
	"canvass/survey/finding"
	"canvass/survey/route"
)

// checkAnswerable reports a question that accepts no answer, from everyone or
// from those whom its mask leaves too few options.
func (c *checker) checkAnswerable(q *survey.Question) {
	if len(q.NoAnswers) > 0 || q.Required != survey.Yes {
		return
	}
	why := cause{code: finding.DeadEnd, element: q.Origin.Element}
	if reason := Unanswerable(q); reason != "" {
		f := finding.Finding{Message: reason}
		if pairs := c.sure(q); len(pairs) > 0 {
			f.Quote, f.Place = instructionOn(pairs[0].Spec, survey.AboutRange), pairs[0].Spec.Origin.Place()
		}
		c.report(why, q, f)
		return
	}
	needsSeveral := q.Limits.AtLeast != nil && *q.Limits.AtLeast > 1 || q.Limits.Total != nil
	p := probe{at: q, nodes: []survey.Node{q}, masks: true, alone: true}
	if p.add(c.graph.mask(q)); !needsSeveral || len(p.reads) == 0 || c.faulty[q] {
		return
	}
	p.judge = func(r *run) *verdict {
		if prompt := r.prompts[q]; prompt != nil && !prompt.Unsure() {
			if reason := impossible(q, shownShape(q, prompt)); reason != "" {
				return &verdict{cause: why, at: q, story: reason}
			}
		}
		return nil
	}
	for w := range c.newSearch(p).witnesses {
		c.report(why, q, withExample(finding.Finding{Message: "Some respondents cannot get past it.", Example: w.example}))
		return
	}
}

// Unanswerable says in a sentence why a question accepts no answer even with
// all its options shown. It returns "" for one that does.
func Unanswerable(q *survey.Question) string {
	reason := impossible(q, route.ShapeOf(q).Only(func(cell *survey.Cell) bool { return !isRetired(cell) }))
	if reason == "" || len(q.NoAnswers) > 0 || q.Required != survey.Yes {
		return ""
	}
	return "No answer is accepted: " + reason + "."
}

// impossible says why a required question, as it is shown, accepts no answer.
func impossible(q *survey.Question, s route.Shape) string {
	limits := q.Limits
	least := *cmp.Or(limits.AtLeast, new(0))
	switch s.Type {
	case survey.Multi:
		switch {
		case len(s.Options) == 0, slices.ContainsFunc(s.Options, func(c *survey.Cell) bool { return c.Exclusive }), len(s.Items) > 0 && q.Origin.Element.Get("grouping") == "":
		case least > len(s.Options):
			return fmt.Sprintf("it needs %d picks and shows %d", least, len(s.Options))
		case limits.AtMost != nil && least > *limits.AtMost:
			return fmt.Sprintf("it needs at least %d picks and allows at most %d", least, *limits.AtMost)
		}
	case survey.Ranking:
		if ranks := len(q.Choices.Cells); limits.Unique && least > ranks && len(s.Items) > ranks && ranks > 0 {
			return fmt.Sprintf("it needs %d ranks and has %d", least, ranks)
		}
	case survey.Number, survey.Decimal:
		return impossibleNumbers(q, s)
	}
	return ""
}

func impossibleNumbers(q *survey.Question, s route.Shape) string {
	items := s.Items
	if len(items) == 0 {
		items = []*survey.Cell{nil}
	}
	var lowest, highest float64
	for _, item := range items {
		low, high := route.Bounds(q, item)
		if low > high {
			return fmt.Sprintf("no number is both at least %s and at most %s", route.FormatNumber(low), route.FormatNumber(high))
		}
		if highest += high; item == nil || !item.Open && item.Required != survey.No {
			lowest += low
		}
	}
	switch total := q.Limits.Total; {
	case total == nil || len(s.Options) > 0:
	case highest < *total:
		return fmt.Sprintf("the numbers must total %s but can come to at most %s", route.FormatNumber(*total), route.FormatNumber(highest))
	case lowest > *total:
		return fmt.Sprintf("the numbers must total %s but come to at least %s", route.FormatNumber(*total), route.FormatNumber(lowest))
	}
	return ""
}

// checkJumpBack reports a jump to an earlier place that, once taken, is taken
// forever: nothing on the way round can change its condition or lead out.
func (c *checker) checkJumpBack(jump *survey.Jump) {
	from, to := c.graph.Index(jump), c.graph.Landing(jump)
	if to < 0 || to > from || c.graph.retired(jump) || c.isFaulty(jump) {
		return
	}
	p := probe{at: jump, alone: true}
	inside := func(n survey.Node) bool { return c.graph.Index(n) >= to && c.graph.Index(n) <= from }
	gates := c.graph.gates(jump)
	for _, gate := range gates {
		p.add(c.graph.own(gate))
	}
	if p.intricate || slices.ContainsFunc(p.helpers, inside) {
		return
	}
	// A question on the way round can be answered differently the next time.
	changeable := slices.ContainsFunc(nodesOf(p.reads.Questions()), inside)
	if changeable && !c.nobody(jump, slices.DeleteFunc(slices.Clone(gates), func(n survey.Node) bool { return n != survey.Node(jump) }), func(r *run) route.Truth { return r.passes(jump).Not() }) {
		return
	}
	why := cause{code: finding.DeadEnd, element: jump.Origin.Element}
	p.nodes = union(gates, []survey.Node{jump})
	p.judge = func(r *run) *verdict {
		if r.passes(jump) != route.True {
			return nil
		}
		return &verdict{cause: why, at: jump, story: "the program goes back to " + jump.Target + " again and again"}
	}
	for w := range c.newSearch(p).witnesses {
		f := finding.Finding{Message: "This jump loops forever.", Example: w.example}
		if c.guide != nil {
			f.Patch = c.jumpPatch(jump)
		}
		c.report(why, jump, withExample(f))
		c.faulty[jump] = true
		return
	}
}
