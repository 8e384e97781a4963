package logic

import (
	"fmt"
	"slices"

	"canvass/survey"
	"canvass/survey/audit/pair"
	"canvass/survey/finding"
	"canvass/survey/route"
)

// base is who is asked one question, on each side.
type base struct {
	*pair.Pair
	gates     []survey.Node // the program's
	specGates []survey.Node
}

func (c *checker) baseOf(p *pair.Pair) *base {
	b := &base{Pair: p, gates: c.graph.gates(p.Program), specGates: c.guide.Gates(p.Spec)}
	if p.Item != nil && p.Item.Cond != nil {
		b.specGates = append(b.specGates, p.Item)
	}
	return b
}

// checkBase compares who is asked a question. Probed holds the bases already
// compared, since the questions of a section tend to share one.
func (c *checker) checkBase(p *pair.Pair, probed map[string]bool) {
	b := c.baseOf(p)
	if p.Row != nil {
		if len(b.specGates) != len(b.gates) {
			c.cannotCheck(p.Program, "", "who is asked "+route.Name(p.Spec)+" was not compared, since it is programmed as a row of a grid")
		}
		return
	}
	if slices.ContainsFunc(b.gates, c.isFaulty) || p.Spec.Cond != nil && p.Spec.Cond.Rule == nil {
		return
	}
	if len(b.gates) > maxGates {
		words, _ := quote(p.Spec)
		c.cannotCheck(p.Program, words, "who is asked it: "+tooIntricate)
		return
	}
	gates, specGates := c.unmatched(b)
	if len(gates)+len(specGates) == 0 {
		return
	}
	for _, gate := range specGates {
		c.extendPatch(cause{code: finding.ConditionMismatch, spec: gate}, b)
	}
	signature := fmt.Sprint(indexes(c.graph.Layout, gates), indexes(c.guide.Layout, specGates), len(c.context(p.Program).reads), c.unread(p.Spec))
	if probed[signature] && p.Item == nil {
		return
	}
	probed[signature] = true

	probe := probe{at: p.Program, nodes: union(slices.Clone(gates), []survey.Node{p.Program})}
	for _, gate := range gates {
		probe.add(c.graph.own(gate))
	}
	for _, gate := range specGates {
		probe.reads.Add(c.inProgram(c.gateReads(gate), p.Program)...)
	}
	probe.judge = func(r *run) *verdict { return c.judgeBase(r, b) }
	s, found := c.newSearch(probe), false
	for w := range s.witnesses {
		found = true
		c.reportBase(b, w)
	}
	if s.unsettled != "" && !found {
		words, _ := quote(p.Spec)
		c.cannotCheck(p.Program, words, "who is asked it: "+s.unsettled)
	}
}

func (c *checker) isFaulty(n survey.Node) bool {
	return c.faulty[n] || slices.ContainsFunc(c.graph.own(n).helpers, func(h survey.Node) bool { return c.faulty[h] })
}

func indexes(l *route.Layout, nodes []survey.Node) []int {
	at := make([]int, len(nodes))
	for i, n := range nodes {
		at[i] = l.Index(n)
	}
	return at
}

// gateReads returns what a gate of the questionnaire reads, its cells apart.
func (c *checker) gateReads(gate survey.Node) route.Reads {
	if _, isQuestion := gate.(*survey.Question); !isQuestion {
		return c.guide.OwnReads(gate)
	}
	var reads route.Reads
	reads.AddCondition(gate.Head().Cond)
	return reads
}

// judgeBase compares whether a run was asked a question with whether it should be.
func (c *checker) judgeBase(r *run, b *base) *verdict {
	answers := c.told(r, b.Program)
	should, bar := route.True, survey.Node(nil)
	for _, gate := range b.specGates {
		admits := admitted(gate, answers.Fires(gate))
		if jump, ok := gate.(*survey.Jump); ok && admits == route.Maybe && !c.readsAfter(b, jump) {
			continue // nothing in the program's way looks like this jump
		}
		if admits == route.Maybe && r.model != c.whole && c.leftOut(r, b, gate) {
			continue
		}
		if admits < should {
			should, bar = admits, gate
		}
	}
	is := r.passes(b.Program)
	switch {
	case should == route.Maybe && route.Understood(bar.Head().Cond) && is != route.Maybe:
		return &verdict{doubt: "the questionnaire's condition rests on an answer that the program does not collect in that form"}
	case should == route.Maybe, should == is:
		return nil
	case is == route.Maybe:
		return &verdict{doubt: whyUnknown(r)}
	case should == route.False && r.steps[b.Program].Shown:
		return c.explain(c.askedWrongly(b, bar), b, bar)
	case should == route.True && !c.moot(answers, b.Pair):
		return c.explain(c.skippedWrongly(r, b), b, b.Spec)
	}
	return nil
}

// explain narrows a verdict to what its gate and the questionnaire's read.
func (c *checker) explain(v *verdict, b *base, spec survey.Node) *verdict {
	if v != nil {
		v.about.Add(c.graph.own(v.at).reads...)
		v.about.Add(c.inProgram(c.gateReads(spec), b.Program)...)
	}
	return v
}

// leftOut reports whether a gate of the questionnaire reads a question that the
// model lacks, because the gate has its like in the program.
func (c *checker) leftOut(r *run, b *base, gate survey.Node) bool {
	return slices.ContainsFunc(c.inProgram(c.gateReads(gate), b.Program), func(f route.Focus) bool { return !r.model.has(f.Question) })
}

// readsAfter reports whether the program's gates read the question at which a
// jump of the questionnaire is written.
func (c *checker) readsAfter(b *base, jump *survey.Jump) bool {
	return jump.After == nil || slices.ContainsFunc(b.gates, func(gate survey.Node) bool { return c.dependsOn(gate, jump.After) })
}

// dependsOn reports whether a node's condition depends on a question of the questionnaire.
func (c *checker) dependsOn(n survey.Node, spec *survey.Question) bool {
	return slices.ContainsFunc(c.Pairing.Of(spec), func(p *pair.Pair) bool { return c.graph.own(n).reads.Of(p.Program) != nil })
}

// moot reports whether a question has nothing to ask this respondent, so that a
// program may skip it though no instruction says to.
func (c *checker) moot(answers route.Answers, p *pair.Pair) bool {
	for _, insert := range p.Spec.Inserts {
		if insert.From != nil && answers.Meet(survey.Answered{Question: insert.From}) == route.False {
			return true
		}
	}
	for _, axis := range survey.Axes() {
		masked, left := 0, 0
		for _, cell := range p.Spec.List(axis).Cells {
			if cell.Cond != nil {
				masked++
				left += min(1, int(answers.Holds(cell.Cond)))
			}
		}
		if masked > 0 && left == 0 && p.Spec.List(axis).Mask != nil || masked > 0 && masked == len(p.Spec.List(axis).Cells) && left == 0 {
			return true
		}
	}
	return false
}

func (c *checker) askedWrongly(b *base, bar survey.Node) *verdict {
	q := b.Program
	v := &verdict{at: q, story: "the questionnaire skips " + q.Label + ", the program asks it"}
	v.code, v.spec = finding.ConditionMismatch, bar
	var suspects []survey.Node // the program's gates that are meant for this one
	for _, gate := range c.graph.Gates(q) {
		if slices.ContainsFunc(c.gateReads(bar), func(f route.Focus) bool { return c.dependsOn(gate, f.Question) }) {
			suspects = append(suspects, gate)
		}
	}
	jump, isJump := bar.(*survey.Jump)
	switch counterpart := c.counterpart(jump); {
	case counterpart != nil && c.isFaulty(counterpart):
		return nil
	case counterpart != nil:
		v.at = counterpart
	case isJump && jump.After != nil && len(c.sure(jump.After)) > 0 && !c.replacedByConditions(jump):
		v.at, v.code = c.sure(jump.After)[0].Program, finding.SkipMismatch
		return v
	case bar == survey.Node(b.Spec) && q.Cond != nil:
	case len(suspects) > 0:
		v.at = suspects[len(suspects)-1]
	case isJump:
	case bar != survey.Node(b.Spec):
		if v.at = c.blockFor(bar, q); v.at == nil {
			v.at = q
			return v // one finding for the whole section
		}
	}
	return v.blame(v.at)
}

// blockFor returns the block around a question that stands for a section or a
// pass of the questionnaire, since it holds nothing else. It is nil if none does.
func (c *checker) blockFor(gate survey.Node, q *survey.Question) survey.Node {
	section, isSection := gate.(*survey.Block)
	outside := func(n survey.Node) bool {
		return isAsked(n) && slices.ContainsFunc(c.sure(n.(*survey.Question)), func(p *pair.Pair) bool {
			return !slices.Contains(c.guide.Blocks(p.Spec), section)
		})
	}
	for _, b := range c.graph.Blocks(q) {
		if isSection && !slices.ContainsFunc(c.graph.Nodes[c.graph.Index(b):c.graph.End(b)], outside) || !isSection && b.Pass != nil {
			return b
		}
	}
	return nil
}

// blame makes a gate of the program the cause.
func (v *verdict) blame(gate survey.Node) *verdict {
	v.at, v.cause = gate, cause{code: finding.ConditionMismatch, element: gate.Head().Origin.Element}
	if _, jump := gate.(*survey.Jump); jump {
		v.code = finding.SkipMismatch
	}
	return v
}

func (c *checker) skippedWrongly(r *run, b *base) *verdict {
	v := &verdict{story: "the questionnaire asks " + b.Program.Label + ", the program skips it"}
	for _, gate := range c.graph.Gates(b.Program) {
		if _, reached := r.steps[gate]; !reached || admitted(gate, r.passes(gate)) != route.False {
			continue
		}
		if v.blame(gate); c.unexplained(b, gate) {
			v.doubt = "the program leaves some respondents out, perhaps for an instruction that was not understood"
		}
		return v
	}
	return nil
}

// unexplained reports whether a gate may follow words that were not understood.
func (c *checker) unexplained(b *base, gate survey.Node) bool {
	if c.unread(b.Spec) || b.Spec.Repeat != nil && b.Item == nil || b.Item == nil && len(c.Pairing.Of(b.Spec)) > 1 {
		return true
	}
	return slices.ContainsFunc(c.graph.own(gate).reads, func(f route.Focus) bool {
		pairs := c.sure(f.Question)
		return len(pairs) == 0 && len(c.Pairing.Of(f.Question)) > 0 || len(pairs) > 0 && c.unread(pairs[0].Spec)
	})
}

func (c *checker) reportBase(b *base, w witness) {
	f := finding.Finding{Example: w.example, Message: "Asks the wrong people."}
	spec := w.spec
	switch at := w.at.(type) {
	case *survey.Jump:
		f.Message, spec = "Skips the wrong people.", nil
		if jumps := c.jumpsFor(at); len(jumps) == 0 {
			f.Message = "The questionnaire has no such jump."
		} else if spec = jumps[0]; !c.sameLanding(at, jumps[0]) {
			f.Message = fmt.Sprintf("Jumps to %s, not to %s.", at.Target, c.targetName(jumps[0]))
		}
	default:
		if jump, ok := w.spec.(*survey.Jump); ok {
			f.Message = "The jump to " + c.targetName(jump) + " is missing."
		} else if at.Head().Cond == nil {
			f.Message = "Has no condition."
		}
	}
	if spec == nil {
		_, unmatched := c.unmatched(b)
		spec = append([]survey.Node{b.Spec}, unmatched...)[len(unmatched)]
	}
	f.Quote, f.Place = quote(spec)
	f.Patch = c.basePatch(b, w.cause, w.at)
	c.report(w.cause, w.at, withExample(f))
}
