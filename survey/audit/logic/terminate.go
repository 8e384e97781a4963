package logic

import (
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/audit/uses"
	"canvass/survey/finding"
	"canvass/survey/route"
)

// screen is a set of terminates, on both sides, that read the same questions.
// They are compared as one, since a program may split or join them freely.
type screen struct {
	ends  []survey.Node // the program's
	specs []*survey.Terminate
	about []*survey.Question // of the program
}

// isEnd reports whether a node screens out those who get past its condition.
func isEnd(n survey.Node) bool {
	text, isText := n.(*survey.Display)
	_, isTerminate := n.(*survey.Terminate)
	return isTerminate || isText && text.Final
}

// terminatesOn returns the program's terminates whose conditions read a question.
func (c *checker) terminatesOn(q *survey.Question) []survey.Node {
	if c.terminates == nil {
		c.terminates = map[*survey.Question][]survey.Node{}
		for _, n := range c.graph.Nodes {
			if isEnd(n) && !c.graph.retired(n) {
				for _, f := range c.graph.own(n).reads {
					c.terminates[f.Question] = append(c.terminates[f.Question], n)
				}
			}
		}
	}
	return c.terminates[q]
}

// usesLibrary reports whether a node's code names something from outside the
// program, and so may read any answer.
func (c *checker) usesLibrary(n survey.Node) bool {
	return slices.ContainsFunc(c.graph.codes[n], func(code *uses.Parsed) bool {
		return slices.ContainsFunc(code.Uses, func(u uses.Use) bool {
			return u.Name == "eval" || c.graph.Labelled(u.Name) == nil && len(c.graph.suppliers[u.Name]) == 0 && !c.whole.program.Defines(u.Name)
		})
	})
}

// screens groups the terminates of both sides.
func (c *checker) screens() []*screen {
	var screens []*screen
	of := map[*survey.Question]*screen{}
	add := func(s *screen) {
		for _, q := range s.about {
			if old := of[q]; old != nil && old != s && old.about != nil {
				s.ends, s.specs, s.about = append(old.ends, s.ends...), append(old.specs, s.specs...), union(s.about, old.about)
				*old = screen{}
			}
		}
		for _, q := range s.about {
			of[q] = s
		}
		screens = append(screens, s)
	}
	for _, n := range c.graph.Nodes {
		if !isEnd(n) || c.graph.retired(n) {
			continue
		}
		about := c.graph.own(n).reads.Questions()
		if q := c.graph.lastAsked(n); (c.faulty[n] || c.usesLibrary(n)) && q != nil { // it may be meant for the question before it
			about = union(about, []*survey.Question{q})
		}
		if len(about) == 0 {
			for _, gate := range c.graph.gates(n) {
				about = union(about, c.graph.own(gate).reads.Questions())
			}
		}
		add(&screen{ends: []survey.Node{n}, about: about})
	}
	for _, n := range c.guide.Nodes {
		if spec, ok := n.(*survey.Terminate); ok {
			add(&screen{specs: []*survey.Terminate{spec}, about: c.inProgram(c.guide.OwnReads(spec), c.graph.Nodes[0]).Questions()})
		}
	}
	return slices.DeleteFunc(screens, func(s *screen) bool { return len(s.about) == 0 })
}

func (c *checker) checkTerminates() {
	if c.guide == nil || len(c.graph.Nodes) == 0 {
		return
	}
	for _, s := range c.screens() {
		nodes := slices.Clone(s.ends)
		for _, q := range s.about {
			nodes = append(nodes, q)
		}
		if c.ctx.Err() == nil && c.wanted(nodes...) && !slices.ContainsFunc(s.ends, c.isFaulty) {
			c.checkScreen(s, slices.MaxFunc(nodes, func(a, b survey.Node) int { return c.graph.Index(a) - c.graph.Index(b) }))
		}
	}
}

func (c *checker) checkScreen(s *screen, last survey.Node) {
	p := probe{at: last, nodes: slices.Clone(s.ends)}
	for _, end := range s.ends {
		for _, gate := range c.graph.gates(end) {
			p.nodes = union(p.nodes, []survey.Node{gate})
			p.add(c.graph.own(gate))
		}
	}
	for _, spec := range s.specs {
		p.reads.Add(c.inProgram(c.guide.OwnReads(spec), last)...)
	}
	p.specEnds = s.specs
	p.judge = func(r *run) *verdict { return c.judgeScreen(r, s, last) }
	search, found := c.newSearch(p), false
	for w := range search.witnesses {
		found = true
		c.reportScreen(s, w)
	}
	if search.unsettled != "" && !found {
		c.cannotCheck(last, "", "who is terminated: "+search.unsettled)
	}
}

// ends reports whether a terminate of the questionnaire acts on a respondent.
func (c *checker) ends(answers route.Answers, spec *survey.Terminate) route.Truth {
	t := answers.Fires(spec)
	if spec.After == nil {
		for _, gate := range c.guide.Gates(spec) {
			t = min(t, admitted(gate, answers.Fires(gate)))
		}
	}
	return t
}

func (c *checker) judgeScreen(r *run, s *screen, from survey.Node) *verdict {
	answers := c.told(r, from)
	should, by := route.False, (*survey.Terminate)(nil)
	for _, spec := range s.specs {
		if t := c.ends(answers, spec); t > should {
			should, by = t, spec
		}
	}
	is := route.False
	for _, end := range s.ends {
		is = max(is, r.passes(end))
	}
	v := &verdict{cause: cause{code: finding.TerminateMismatch}}
	switch {
	case should == route.Maybe:
		return nil
	case is == route.Maybe:
		v.doubt = whyUnknown(r)
	case is == route.True && should == route.True:
		return c.judgeDelay(r, by)
	case is == route.True:
		v.at, v.element, v.story = r.endAt, r.endAt.Head().Origin.Element, "the questionnaire continues, the program terminates"
		if slices.ContainsFunc(s.about, func(q *survey.Question) bool { return len(c.sure(q)) == 0 || c.unread(c.sure(q)[0].Spec) }) {
			v.doubt = "the program terminates some respondents, perhaps for a question or instruction that was not understood"
		}
	case should == route.True:
		v.story = "the questionnaire terminates, the program continues"
		if v.at = c.meantFor(s, by); isAsked(v.at) {
			v.subject = "missing"
		}
		v.element = v.at.Head().Origin.Element
		if c.inQuotas(s.about) {
			v.doubt = "the program has no terminate for some respondents, but a quota reads the same question"
		}
	default:
		return nil
	}
	return v
}

// meantFor returns the program's terminate that comes nearest to one of the
// questionnaire's, or else the question that should trigger it.
func (c *checker) meantFor(s *screen, spec *survey.Terminate) survey.Node {
	theirs := c.inProgram(c.guide.OwnReads(spec), c.graph.Nodes[0])
	trigger := slices.MaxFunc(theirs, func(a, b route.Focus) int { return c.graph.Index(a.Question) - c.graph.Index(b.Question) }).Question
	for _, end := range s.ends {
		ours := c.graph.own(end).reads
		spoken := len(s.ends) > 1 && slices.ContainsFunc(s.specs, func(other *survey.Terminate) bool { return other != spec && c.alike(end, other) })
		if ours.Of(trigger) != nil && !spoken {
			return end
		}
	}
	return trigger
}

// judgeDelay finds a terminate that acts only after further questions.
func (c *checker) judgeDelay(r *run, spec *survey.Terminate) *verdict {
	if spec.After == nil || r.endAt == nil || len(c.sure(spec.After)) != 1 {
		return nil
	}
	from := c.graph.Index(c.sure(spec.After)[0].Program) + 1
	for _, n := range c.graph.Nodes[min(from, c.graph.Index(r.endAt)):c.graph.Index(r.endAt)] {
		q, ok := n.(*survey.Question)
		if !ok || q.Hidden || len(c.sure(q)) == 0 || c.guide.Index(c.sure(q)[0].Spec) < c.guide.Index(spec) {
			continue
		}
		if _, asked := r.response(q); asked != route.False && c.graph.pageBreakIn(from, c.graph.Index(q)) && c.graph.own(r.endAt).reads.Of(q) == nil {
			return &verdict{
				cause: cause{code: finding.TerminateMismatch, element: r.endAt.Head().Origin.Element, spec: spec.After, subject: "late"},
				at:    r.endAt, story: "the questionnaire terminates at once, the program asks " + q.Label + " first",
			}
		}
	}
	return nil
}

// inQuotas reports whether the quota workbook names one of some questions.
func (c *checker) inQuotas(questions []*survey.Question) bool {
	for _, s := range c.Engine.Quotas {
		for _, row := range s.Rows {
			for _, text := range row {
				if slices.ContainsFunc(questions, func(q *survey.Question) bool { return strings.Contains(text, q.Label+".") }) {
					return true
				}
			}
		}
	}
	return false
}

// missedTerminate returns the questions behind a terminate, written at a question
// of the questionnaire, that should have ended a run before the nodes under test.
func (s *search) missedTerminate(r *run, after *survey.Question) []*survey.Question {
	for _, spec := range writtenAt[*survey.Terminate](s.guide, after) {
		if !slices.Contains(s.specEnds, spec) && s.ends(s.told(r, s.at), spec) == route.True {
			return s.inProgram(s.guide.OwnReads(spec), s.at).Questions()
		}
	}
	return nil
}

func (c *checker) reportScreen(s *screen, w witness) {
	f := finding.Finding{Example: w.example, Message: "Terminates the wrong people."}
	specs := slices.DeleteFunc(slices.Clone(s.specs), func(spec *survey.Terminate) bool { return c.meantFor(s, spec) != w.at })
	switch {
	case w.subject == "late":
		f.Message, f.Severity = "Terminates too late.", finding.Major
		f.Patch = c.moveAfter(w.at, c.sure(w.spec.(*survey.Question))[0].Program)
	case isAsked(w.at):
		specs = slices.DeleteFunc(specs, func(spec *survey.Terminate) bool {
			return slices.ContainsFunc(s.ends, func(end survey.Node) bool { return c.alike(end, spec) })
		})
		f.Message, f.Patch = "Its terminate is missing.", c.addTerminate(w.at.(*survey.Question), specs)
	case len(specs) == 0:
		f.Message, f.Patch = "The questionnaire has no such terminate.", c.remove(w.at)
	default:
		f.Patch = c.setCondition(w.at, c.anyOf(nodesOf(specs)))
	}
	var words []string
	for _, spec := range slices.Backward(specs) {
		var text string
		text, f.Place = quote(spec)
		words = union([]string{text}, words)
	}
	f.Quote = strings.Join(words, " / ")
	c.faulty[w.at] = !isAsked(w.at)
	c.report(w.cause, w.at, withExample(f))
}

func nodesOf[T survey.Node](list []T) []survey.Node {
	nodes := make([]survey.Node, len(list))
	for i, n := range list {
		nodes[i] = n
	}
	return nodes
}
