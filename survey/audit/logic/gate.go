package logic

import (
	"slices"

	"canvass/survey"
	"canvass/survey/route"
)

// unmatched returns the gates on each side, less the jumps and blocks that have
// their like on the other. This keeps nested sections from multiplying the cases.
func (c *checker) unmatched(b *base) (gates, specGates []survey.Node) {
	gates, specGates = slices.Clone(b.gates), slices.Clone(b.specGates)
	direct := c.graph.Gates(b.Program)
	for _, gate := range b.gates {
		if gate == survey.Node(b.Program) || !slices.Contains(direct, gate) {
			continue
		}
		if i := slices.IndexFunc(specGates, func(spec survey.Node) bool { return c.alike(gate, spec) }); i >= 0 {
			specGates = slices.Delete(specGates, i, i+1)
			gates = slices.DeleteFunc(gates, func(g survey.Node) bool { return g == gate })
		}
	}
	return gates, specGates
}

// alike reports whether two gates turn away the same respondents, whatever
// they answer.
func (c *checker) alike(gate, spec survey.Node) bool {
	same, known := c.matches[[2]survey.Node{gate, spec}]
	if known {
		return same
	}
	p := probe{at: gate, nodes: []survey.Node{gate}}
	p.add(c.graph.own(gate))
	theirs := c.inProgram(c.gateReads(spec), gate)
	if same = len(theirs) > 0 && slices.ContainsFunc(theirs, func(f route.Focus) bool { return p.reads.Of(f.Question) != nil }); same {
		p.reads.Add(theirs...)
		p.judge = func(r *run) *verdict {
			if admits := admitted(gate, r.passes(gate)); admits == route.Maybe || admits != admitted(spec, c.told(r, gate).Fires(spec)) {
				return &verdict{}
			}
			return nil
		}
		s := c.newSearch(p)
		for range s.each {
			same = false
			break
		}
		same = same && s.unsettled == ""
	}
	c.matches[[2]survey.Node{gate, spec}] = same
	return same
}

// admitted turns the truth of a gate's condition into whether it lets one by.
func admitted(gate survey.Node, holds route.Truth) route.Truth {
	if _, jump := gate.(*survey.Jump); jump {
		return holds.Not()
	}
	return holds
}
