package logic

import (
	"slices"

	"canvass/survey"
	"canvass/survey/route"
)

// widen makes the model that holds, besides the nodes under test, whatever
// decides who gets to them with which answers.
func (s *search) widen() {
	all := cone{helpers: slices.Clone(s.nodes)}
	all.reads.Add(s.reads...)
	include := func(gates []survey.Node) {
		all.helpers = union(all.helpers, gates)
		for _, gate := range gates {
			all.add(s.graph.own(gate))
		}
	}
	include(s.graph.gates(s.at))
	if q, ok := s.at.(*survey.Question); ok {
		all.add(s.context(q))
	}
	for i := 0; i < len(all.reads) && i < maxAncestors; i++ {
		q := all.reads[i].Question
		all.helpers = union(all.helpers, []survey.Node{q})
		include(s.graph.gates(q))
		all.add(s.context(q))
		for _, term := range s.terminatesOn(q) {
			if s.graph.Index(term) < s.graph.Index(s.at) {
				include(union(s.graph.gates(term), []survey.Node{term}))
			}
		}
	}
	s.wide, s.inner = all.reads, all.helpers
	s.near = s.cut(all.helpers, all.reads.Questions(), nil)
	s.nearIntricate = all.intricate
}

// context returns what decides a question's options in the program, and both
// its options and its base in the questionnaire.
func (c *checker) context(q *survey.Question) *cone {
	context := &cone{}
	context.add(c.graph.mask(q))
	for _, p := range c.sure(q) {
		context.reads.Add(c.inProgram(c.guide.OwnReads(p.Spec), q)...)
		for _, gate := range c.guide.Gates(p.Spec) {
			context.reads.Add(c.inProgram(c.guide.OwnReads(gate), q)...)
		}
		for _, insert := range p.Spec.Inserts {
			if insert.From != nil {
				context.reads.Add(c.inProgram(route.Reads{{Question: insert.From}}, q)...)
			}
		}
	}
	context.reads = slices.DeleteFunc(context.reads, func(f route.Focus) bool { return f.Question == q })
	return context
}

// solve searches a model for a respondent who answers as given and shows a cause.
func (s *search) solve(m *model, given route.Respondent, why cause, tries int, found func(*run)) (route.Respondent, route.Outcome) {
	return route.Problem{Tries: tries, Values: s.valuesAt, Spent: s.spent, Try: func(who route.Respondent) (bool, []*survey.Question) {
		r := s.run(m, who)
		if s.onRun != nil {
			s.onRun(r)
		}
		v := s.verdictOf(r)
		culprits := s.disagreement(r)
		if culprits == nil && v != nil && v.cause == why && (v.doubt == "" || found == nil) {
			if found != nil {
				found(r)
			}
			return true, nil
		}
		if culprits == nil {
			culprits = s.obstacle(r, who)
		}
		return false, culprits
	}}.Solve(given)
}

func (s *search) valuesAt(q *survey.Question) []route.Response {
	if _, ok := s.values[q]; !ok {
		var reads route.Reads
		reads.Add(route.Focus{Question: q})
		if f := s.wide.Of(q); f != nil {
			reads.Add(*f)
		}
		for _, term := range s.terminatesOn(q) {
			reads.Add(*s.graph.own(term).reads.Of(q))
		}
		values, complete := s.candidates(reads[0])
		s.values[q], s.thorough = route.OrUnasked(values, s.skippable(q)), s.thorough && complete
	}
	return s.values[q]
}

// pageEnd returns the index of the last node that must run for n's page to be answered.
func (c *checker) pageEnd(n survey.Node) int {
	at := c.graph.Index(n)
	for _, b := range c.graph.Blocks(n) {
		if b.Shuffle {
			at = max(at, c.graph.End(b))
		}
	}
	for ; at < len(c.graph.Nodes); at++ {
		if _, ok := c.graph.Nodes[at].(*survey.PageBreak); ok && len(c.graph.Gates(c.graph.Nodes[at])) == 0 {
			break
		}
	}
	return at
}

// obstacle returns the questions behind the first way in which a run fell short.
func (s *search) obstacle(r *run, given route.Respondent) []*survey.Question {
	for _, q := range s.graph.InOrder(given) {
		want := given[q]
		got, asked := r.response(q)
		if len(want) == 0 && len(got) == 0 || asked == route.True && len(want) > 0 && gave(got, want) || s.graph.Index(q) > s.graph.Index(s.at) {
			continue
		}
		if r.endAt != nil && s.graph.Index(r.endAt) < s.graph.Index(q) {
			break
		}
		return append(s.deciders(q), q)
	}
	if r.endAt != nil && s.graph.Index(r.endAt) < s.graph.Index(s.at) && !slices.Contains(s.nodes, r.endAt) {
		if q, stuck := r.endAt.(*survey.Question); stuck {
			return append([]*survey.Question{q}, s.deciders(q)...)
		}
		return s.deciders(r.endAt)
	}
	// The answers are as given, so what was left out of the first model differs.
	culprits := s.reads.Questions()
	for _, gate := range s.graph.gates(s.at) {
		culprits = union(culprits, s.graph.own(gate).reads.Questions())
	}
	if q, ok := s.at.(*survey.Question); ok {
		culprits = union(culprits, s.context(q).reads.Questions())
	}
	return culprits
}

// gave reports whether a response is the wanted one, but for statements that were masked.
func gave(got, want route.Response) bool {
	return !slices.ContainsFunc(want, func(w route.Entry) bool {
		onLine := slices.ContainsFunc(got, func(g route.Entry) bool { return g.Item == w.Item })
		return onLine && !slices.ContainsFunc(got, func(g route.Entry) bool {
			return g.Item == w.Item && g.Option == w.Option && (w.Option != nil || g.Text == w.Text)
		})
	})
}

// deciders returns the questions that decide whether a node is reached and acts.
func (s *search) deciders(n survey.Node) []*survey.Question {
	var questions []*survey.Question
	for _, gate := range s.graph.gates(n) {
		questions = union(questions, s.graph.own(gate).reads.Questions())
	}
	if q, ok := n.(*survey.Question); ok {
		questions = union(questions, s.graph.mask(q).reads.Questions())
	}
	return questions
}

// disagreement returns the questions behind the first place, upstream of the
// nodes under test, where the program has already parted from the questionnaire.
// Such a respondent proves nothing here; that place has a finding of its own.
func (s *search) disagreement(r *run) []*survey.Question {
	if s.alone || s.guide == nil {
		return nil
	}
	for _, f := range s.wide {
		q := f.Question
		if q == s.at || r.model.free[q] || r.endAt != nil && s.graph.Index(r.endAt) < s.graph.Index(q) || s.graph.Index(q) > s.graph.Index(s.at) {
			continue
		}
		for _, p := range s.sure(q) {
			if v := s.judgeBase(r, s.baseOf(p)); v != nil && v.doubt == "" || s.misledByMask(r, p) {
				if deciders := union(s.deciders(q), s.context(q).reads.Questions()); !s.excuses(r, q, deciders) {
					return union(deciders, []*survey.Question{q})
				}
			}
			if culprits := s.missedTerminate(r, p.Spec); culprits != nil {
				return culprits
			}
		}
	}
	return nil
}

// excuses reports whether a respondent may be used though a question upstream
// was wrongly put to them. That has no bearing on the nodes under test unless
// they read what decides it.
func (s *search) excuses(r *run, q *survey.Question, deciders []*survey.Question) bool {
	if !r.steps[q].Shown || len(deciders) == 0 || slices.ContainsFunc(deciders, func(d *survey.Question) bool { return s.reads.Of(d) != nil }) {
		return false
	}
	s.excusable = true
	return s.lenient
}
