package logic

import (
	"cmp"
	"slices"

	"canvass/survey"
	"canvass/survey/audit/pair"
	"canvass/survey/route"
)

// replacedByConditions reports whether a program stands in for a jump with
// conditions on most of the questions that it passes.
func (c *checker) replacedByConditions(jump *survey.Jump) bool {
	with, without := 0, 0
	for _, n := range c.guide.Nodes[c.guide.Index(jump):max(c.guide.Index(jump), c.guide.Landing(jump))] {
		spec, ok := n.(*survey.Question)
		if !ok || len(c.sure(spec)) == 0 || c.gateReads(spec).Of(jump.After) != nil {
			continue
		}
		if slices.ContainsFunc(c.graph.Gates(c.sure(spec)[0].Program), func(gate survey.Node) bool { return c.dependsOn(gate, jump.After) }) {
			with++
		} else if spec.Cond == nil {
			without++
		}
	}
	return with > 0 && with >= without
}

// counterpart returns the program's jump for one of the questionnaire's: that
// which follows the same question, to the same place if there are several.
func (c *checker) counterpart(spec *survey.Jump) survey.Node {
	if spec == nil || spec.After == nil || len(c.sure(spec.After)) != 1 {
		return nil
	}
	var spare survey.Node
	for _, n := range c.graph.Nodes[c.graph.Index(c.sure(spec.After)[0].Program)+1:] {
		if isAsked(n) {
			break
		}
		if jump, ok := n.(*survey.Jump); ok && !c.graph.retired(n) {
			if c.sameLanding(jump, spec) {
				return jump
			}
			if spare == nil && !slices.ContainsFunc(specsAt[*survey.Jump](c, jump), func(other *survey.Jump) bool { return other != spec && c.sameLanding(jump, other) }) {
				spare = jump
			}
		}
	}
	return spare
}

// specsAt returns the questionnaire's terminates or jumps at the question that
// a node of the program follows.
func specsAt[T survey.Node](c *checker, n survey.Node) []T {
	var specs []T
	if q := c.graph.lastAsked(n); q != nil {
		for _, p := range c.sure(q) {
			specs = append(specs, writtenAt[T](c.guide, p.Spec)...)
		}
	}
	return specs
}

// writtenAt returns the terminates or jumps that follow a question of the questionnaire.
func writtenAt[T survey.Node](guide *route.Guide, q *survey.Question) []T {
	var specs []T
	for _, n := range guide.Nodes[guide.Index(q)+1:] {
		if spec, ok := n.(T); ok {
			specs = append(specs, spec)
		} else if isAsked(n) {
			break
		}
	}
	return specs
}

// nextAsked returns the first question that respondents see from an index on, or nil.
func nextAsked(l *route.Layout, from int) *survey.Question {
	if from >= 0 {
		if i := slices.IndexFunc(l.Nodes[from:], isAsked); i >= 0 {
			return l.Nodes[from+i].(*survey.Question)
		}
	}
	return nil
}

func (c *checker) sameLanding(jump, spec *survey.Jump) bool {
	q, want := nextAsked(c.graph.Layout, c.graph.Landing(jump)), nextAsked(c.guide.Layout, c.guide.Landing(spec))
	if q == nil || want == nil {
		return q == want
	}
	return slices.ContainsFunc(c.Pairing.Of(want), func(p *pair.Pair) bool { return p.Program == q })
}

// jumpsFor returns the questionnaire's jumps that a jump of the program stands for.
func (c *checker) jumpsFor(jump *survey.Jump) []*survey.Jump {
	return slices.DeleteFunc(specsAt[*survey.Jump](c, jump), func(spec *survey.Jump) bool { return c.counterpart(spec) != survey.Node(jump) })
}

func (c *checker) targetName(spec *survey.Jump) string {
	return cmp.Or(c.landingLabel(spec), spec.Target, "the end")
}
