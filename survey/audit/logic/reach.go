package logic

import (
	"slices"

	"canvass/survey"
	"canvass/survey/finding"
	"canvass/survey/route"
)

// nobody reports whether it is certain that no respondent makes met hold at a
// node, when only some gates are in the way.
func (c *checker) nobody(at survey.Node, gates []survey.Node, met func(*run) route.Truth) bool {
	p := probe{at: at, nodes: union(slices.Clone(gates), []survey.Node{at}), alone: true}
	for _, gate := range gates {
		p.add(c.graph.own(gate))
	}
	p.judge = func(r *run) *verdict {
		if met(r) == route.False {
			return nil
		}
		return &verdict{}
	}
	s := c.newSearch(p)
	if !s.thorough {
		return false
	}
	for who, v := range s.each {
		if _, outcome := s.possible(who, v.cause); outcome != route.Impossible {
			return false
		}
	}
	return s.thorough && !s.nearIntricate && c.ctx.Err() == nil
}

// checkReachable reports a question whose conditions nobody meets, and returns
// whether it is worth comparing with the questionnaire.
func (c *checker) checkReachable(q *survey.Question) bool {
	gates := c.graph.gates(q)
	if q.Cond == nil && (len(gates) == 0 || c.reached[gates[len(gates)-1]]) || slices.ContainsFunc(gates, c.isFaulty) {
		return true
	}
	passes := func(n survey.Node) func(*run) route.Truth { return func(r *run) route.Truth { return r.passes(n) } }
	if !c.nobody(q, gates, passes(q)) {
		for _, gate := range gates {
			c.reached[gate] = true
		}
		return true
	}
	// The first gate that lets nobody by is the cause.
	at := survey.Node(q)
	for _, gate := range c.graph.Gates(q) {
		if c.nobody(gate, c.graph.gates(gate), func(r *run) route.Truth {
			if _, reached := r.steps[gate]; !reached {
				return route.False
			}
			return admitted(gate, r.passes(gate))
		}) {
			at = gate
			break
		}
	}
	if _, jump := at.(*survey.Jump); jump && len(c.sure(q)) > 0 {
		return true // the comparison with the questionnaire says what is wrong with it
	}
	if c.cutOffUpstream(q, at) || len(c.sure(q)) == 0 && c.readsRetired(at) {
		return false
	}
	f := finding.Finding{Message: "No respondent can see it: its condition is never true for those who get there."}
	switch at.(type) {
	case *survey.Jump:
		f.Message = "No respondent can see " + q.Label + ": this jump always passes it."
	case *survey.Block:
		f.Message = "No respondent can see " + q.Label + ": the condition of this block is never true."
	}
	why := cause{code: finding.Unreachable, element: at.Head().Origin.Element}
	if pairs := c.sure(q); len(pairs) == 1 {
		f.Quote, f.Place = quote(pairs[0].Spec)
		f.Patch = c.basePatch(c.baseOf(pairs[0]), why, at)
	}
	c.report(why, at, f)
	c.faulty[at] = true
	return false
}

// cutOffUpstream reports whether a question is out of reach only because of a
// fault that is reported where it stands.
func (c *checker) cutOffUpstream(q *survey.Question, gate survey.Node) bool {
	s := c.newSearch(probe{at: q, nodes: []survey.Node{q}, cone: *c.graph.own(gate), alone: true})
	s.widen()
	return slices.ContainsFunc(s.inner, func(n survey.Node) bool { return n != gate && n != survey.Node(q) && c.blamed(n) })
}

// readsRetired reports whether a gate tests something that was switched off,
// which switches off what it guards as well.
func (c *checker) readsRetired(gate survey.Node) bool {
	return slices.ContainsFunc(c.graph.own(gate).reads, func(f route.Focus) bool {
		return c.graph.retired(f.Question) || slices.ContainsFunc(f.Cells, isRetired)
	})
}

// blamed reports whether a finding is about a node.
func (c *checker) blamed(n survey.Node) bool {
	for why := range c.reported {
		if why.element == n.Head().Origin.Element {
			return true
		}
	}
	return c.faulty[n]
}

// checkCutOff reports a terminate that nobody gets past, with questions after it.
func (c *checker) checkCutOff() {
	for at, n := range c.graph.Nodes {
		if _, ok := n.(*survey.Terminate); !ok || len(c.graph.gates(n)) > 1 || len(c.graph.Over(n)) > 0 || c.graph.retired(n) || c.isFaulty(n) || !c.wanted(n) {
			continue
		}
		next := nextAsked(c.graph.Layout, at)
		if next == nil || slices.ContainsFunc(c.graph.Blocks(n), func(b *survey.Block) bool { return b.Cond != nil || b.Count > 0 }) {
			continue
		}
		if c.nobody(n, c.graph.gates(n), func(r *run) route.Truth { return r.passes(n).Not() }) {
			c.report(cause{code: finding.Unreachable, element: n.Head().Origin.Element}, n, finding.Finding{
				Message: "No respondent can see " + next.Label + " or anything after it: everyone is terminated here.",
			})
			return
		}
	}
}
