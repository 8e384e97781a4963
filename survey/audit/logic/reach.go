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
	if len(gates) > maxGates {
		return false
	}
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

// barrier returns the first gate that lets nobody by to a question, or nil if
// someone may see it.
func (c *checker) barrier(q *survey.Question) survey.Node {
	gates := c.graph.gates(q)
	if q.Cond == nil && (len(gates) == 0 || c.reached[gates[len(gates)-1]]) || slices.ContainsFunc(gates, c.isFaulty) {
		return nil
	}
	if !c.nobody(q, gates, func(r *run) route.Truth { return r.passes(q) }) {
		for _, gate := range gates {
			c.reached[gate] = true
		}
		return nil
	}
	for _, gate := range c.graph.Gates(q) {
		admits := func(r *run) route.Truth {
			if _, reached := r.steps[gate]; !reached {
				return route.False
			}
			return admitted(gate, r.passes(gate))
		}
		if c.nobody(gate, c.graph.gates(gate), admits) {
			return gate
		}
	}
	return q
}

// reportUnreachable reports a barrier, unless another finding explains it. If
// that finding is the barrier's wrong condition, it becomes the more specific one.
func (c *checker) reportUnreachable(q *survey.Question, barrier survey.Node) {
	message := "No respondent can see it: its condition is never true for those who get there."
	switch barrier.(type) {
	case *survey.Jump:
		message = "No respondent can see " + q.Label + ": this jump always passes it."
	case *survey.Block:
		message = "No respondent can see " + q.Label + ": the condition of this block is never true."
	}
	element := barrier.Head().Origin.Element
	switch i, mismatched := c.reported[cause{code: finding.ConditionMismatch, element: element}]; {
	case c.faulty[barrier]:
	case mismatched:
		c.findings[i].Code, c.findings[i].Message = finding.Unreachable, message
	case c.blamed(barrier), c.cutOffUpstream(q, barrier), len(c.sure(q)) == 0 && c.readsRetired(barrier):
	default:
		f := finding.Finding{Message: message}
		if pairs := c.sure(q); len(pairs) == 1 {
			f.Quote, f.Place = quote(pairs[0].Spec)
			f.Patch = c.basePatch(c.baseOf(pairs[0]), cause{}, barrier)
		}
		c.report(cause{code: finding.Unreachable, element: element}, barrier, f)
	}
	c.faulty[barrier] = true
}

// cutOffUpstream reports whether a question is out of reach only because of a
// fault that is reported where it stands.
func (c *checker) cutOffUpstream(q, gate survey.Node) bool {
	s := c.newSearch(probe{at: q, nodes: []survey.Node{q}, cone: *c.graph.own(gate), alone: true})
	s.widen()
	return slices.ContainsFunc(s.inner, func(n survey.Node) bool { return n != gate && n != q && c.blamed(n) })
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
		if c.nobody(n, c.graph.gates(n), func(r *run) route.Truth { return r.passes(n).Not() }) && !c.cutOffUpstream(n, n) {
			c.report(cause{code: finding.Unreachable, element: n.Head().Origin.Element}, n, finding.Finding{
				Message: "No respondent can see " + next.Label + " or anything after it: everyone is terminated here.",
			})
			return
		}
	}
}
