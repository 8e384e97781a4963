package logic

import (
	"cmp"
	"slices"
	"strconv"

	"canvass/survey"
	"canvass/survey/interview"
	"canvass/survey/route"
)

// model is the program, or a part of it, ready to run.
type model struct {
	program *interview.Program
	// These are nil in the model of the whole program.
	source map[survey.Node]survey.Node // the program's node for each of the model's
	holds  map[survey.Node]bool
	free   map[*survey.Question]bool
	bare   bool // nothing decides who gets to the nodes under test
}

func (m *model) has(n survey.Node) bool { return m.holds == nil || m.holds[n] }

func (m *model) original(n survey.Node) survey.Node {
	if source, ok := m.source[n]; ok {
		return source
	}
	return n
}

// cut makes a model of some nodes, inside the blocks that are among them. The
// free questions are put to everyone and take any answer, a blank included, so
// nothing that decides who is really asked them is needed. Adapt, if set,
// may change the model's copy of each other question.
func (c *checker) cut(nodes []survey.Node, free []*survey.Question, adapt func(*survey.Question)) *model {
	m := &model{bare: adapt != nil, source: map[survey.Node]survey.Node{}, holds: map[survey.Node]bool{}, free: map[*survey.Question]bool{}}
	landings := map[int]bool{}
	var places []int
	for _, q := range free {
		if !slices.Contains(nodes, survey.Node(q)) {
			m.free[q], m.holds[q], places = true, true, append(places, c.graph.Index(q))
		}
	}
	for _, n := range nodes {
		m.holds[n], places = true, append(places, c.graph.Index(n))
		if jump, ok := n.(*survey.Jump); ok {
			if at := c.graph.Landing(jump); at >= 0 && at < len(c.graph.Nodes) {
				landings[at], places = true, append(places, at)
			}
		}
	}
	slices.Sort(places)

	top := &survey.Block{}
	copies := map[*survey.Block]*survey.Block{}
	for _, at := range slices.Compact(places) {
		n, in := c.graph.Nodes[at], top
		for _, b := range c.graph.Blocks(n) {
			in = cmp.Or(copies[b], in)
		}
		if landings[at] {
			in.Children = append(in.Children, &survey.Landmark{Header: survey.Header{Label: landing(at)}})
		}
		if !m.holds[n] {
			continue
		}
		copied := c.copyOf(n, m)
		if adapt != nil && isAsked(n) {
			adapt(copied.(*survey.Question))
		}
		m.source[copied], in.Children = n, append(in.Children, copied)
		if b, ok := n.(*survey.Block); ok {
			copies[b] = copied.(*survey.Block)
		} else if isAsked(n) {
			in.Children = append(in.Children, &survey.PageBreak{})
		}
	}
	m.program = c.whole.program.Variant(&survey.Survey{Format: c.Program.Format, Entry: c.Program.Entry, Flow: top.Children})
	return m
}

func landing(at int) string { return "landing " + strconv.Itoa(at) }

func (c *checker) copyOf(n survey.Node, m *model) survey.Node {
	switch n := n.(type) {
	case *survey.Block:
		return &survey.Block{Header: n.Header}
	case *survey.Jump:
		return &survey.Jump{Header: n.Header, Target: landing(c.graph.Landing(n))}
	case *survey.Question:
		if n.Hidden {
			return n
		}
		q := *n
		q.Validators = nil
		if m.free[n] {
			q.Cond = nil
			open(&q)
		}
		return &q
	}
	return n
}

// open makes a question show every cell and take any answer.
func open(q *survey.Question) {
	q.Scripts, q.Required, q.Limits = nil, survey.No, survey.Limits{}
	for _, axis := range survey.Axes() {
		*q.List(axis) = survey.List{Cells: unconditional(q.List(axis).Cells)}
	}
}

func unconditional(cells []*survey.Cell) []*survey.Cell {
	copies := make([]*survey.Cell, len(cells))
	for i, c := range cells {
		copied := *c
		copied.Cond, copied.Required = nil, survey.Unsaid
		copies[i] = &copied
	}
	return copies
}

// run is one respondent's way through a model, in terms of the program's nodes.
type run struct {
	*interview.Respondent
	model   *model
	steps   map[survey.Node]interview.Step
	prompts map[*survey.Question]*interview.Prompt
	answers map[*survey.Question]survey.Answer
	wording string      // of the question under test, when the probe renders it
	endAt   survey.Node // what ended the interview early, if anything did
}

// run takes a respondent through a model, as far as the page under test.
func (s *search) run(m *model, who route.Respondent) *run {
	r := &run{model: m, prompts: map[*survey.Question]*interview.Prompt{}, answers: map[*survey.Question]survey.Answer{}}
	driver := interview.Driver{Traits: interview.Traits{Anyone: true}, PastFaults: true, Answer: func(p *interview.Prompt) survey.Answer {
		q := m.original(p.Question).(*survey.Question)
		r.prompts[q], r.answers[q] = p, s.answer(m, q, p, who)
		if s.renders && q == s.at {
			r.wording, _ = p.Respondent.Render(q.Text)
		}
		return r.answers[q]
	}}
	if m == s.whole {
		stop := s.pageEnd(s.at)
		driver.Reach = func(r *interview.Respondent, n survey.Node) {
			if s.graph.Index(n) > stop {
				r.Stop()
			}
		}
	} else {
		driver.Attempts = 2
	}
	r.Respondent = m.program.Run(driver)
	s.work, s.workLeft = s.work+r.Work(), s.workLeft-r.Work()
	r.steps = make(map[survey.Node]interview.Step, len(r.Steps))
	for _, step := range r.Steps {
		r.steps[m.original(step.Node)] = step
	}
	if r.EndAt != nil {
		r.endAt = m.original(r.EndAt)
	}
	return r
}

func (c *checker) answer(m *model, q *survey.Question, p *interview.Prompt, who route.Respondent) survey.Answer {
	response, chosen := who[q]
	if !chosen {
		if response, chosen = c.usual[q]; !chosen {
			response = route.Usual(q, shownShape(q, p), true)
		}
	}
	switch {
	case m.free[q], len(response) == 0 && q.Required == survey.No && p.Attempt == 0:
		return route.Answer(q, response)
	case p.Attempt > 0 && (!chosen || p.Attempt > 4):
		return p.Simplest()
	}
	return p.Complete(route.Answer(q, response))
}

// shownShape returns a question's shape without the cells that a prompt hides.
func shownShape(q *survey.Question, p *interview.Prompt) route.Shape {
	return route.ShapeOf(q).Only(func(c *survey.Cell) bool { return shows(p, c) })
}

// shows reports whether a prompt has a cell of the program's question.
func shows(p *interview.Prompt, c *survey.Cell) bool {
	same := func(shown *survey.Cell) bool {
		return shown.Origin.Element == c.Origin.Element && shown.Label == c.Label
	}
	for _, axis := range survey.Axes() {
		if slices.ContainsFunc(p.Visible(axis), same) {
			return true
		}
	}
	return slices.ContainsFunc(p.OptOuts(), same)
}

// passes reports whether the flow came to a node and its condition held.
func (r *run) passes(n survey.Node) route.Truth {
	step, ok := r.steps[n]
	switch {
	case !ok, step.Cond == interview.False:
		return route.False
	case step.Cond == interview.True && !step.InDoubt:
		return route.True
	}
	return route.Maybe
}

// response returns what was answered at a question, and whether it was asked.
func (r *run) response(q *survey.Question) (route.Response, route.Truth) {
	answer, asked := r.answers[q]
	switch {
	case !r.model.has(q), !asked && r.passes(q) == route.Maybe:
		return nil, route.Maybe
	case !asked, r.model.free[q] && len(answer) == 0 && q.Required == survey.Yes:
		return nil, route.False
	}
	return route.ResponseOf(q, answer), route.True
}
