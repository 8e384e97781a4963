package route

import (
	"slices"

	"canvass/survey"
)

// Guide runs a questionnaire. It is not safe for concurrent use.
type Guide struct {
	*Layout
	focus      map[*survey.Question]Focus // all that the questionnaire's logic reads of each
	candidates map[*survey.Question][]Response
	decided    map[survey.Node][]*survey.Question
	usual      Respondent
}

// NewGuide prepares a questionnaire to be run.
func NewGuide(questionnaire *survey.Survey) *Guide {
	g := &Guide{
		Layout:     NewLayout(questionnaire),
		focus:      map[*survey.Question]Focus{},
		candidates: map[*survey.Question][]Response{},
		decided:    map[survey.Node][]*survey.Question{},
	}
	for _, n := range g.Nodes {
		for _, f := range g.OwnReads(n) {
			merged := Reads{}
			merged.Add(Focus{f.Question, g.focus[f.Question].Cells, g.focus[f.Question].Numbers}, f)
			g.focus[f.Question] = merged[0]
		}
	}
	return g
}

// After returns the question that a terminate or a jump is written at.
func After(n survey.Node) *survey.Question {
	switch n := n.(type) {
	case *survey.Terminate:
		return n.After
	case *survey.Jump:
		return n.After
	}
	return nil
}

// OwnReads returns what a node's own conditions read, its cells' included.
func (g *Guide) OwnReads(n survey.Node) Reads {
	var reads Reads
	reads.AddCondition(n.Head().Cond)
	if q := After(n); q != nil {
		reads.Add(Focus{Question: q})
	}
	if q, ok := n.(*survey.Question); ok {
		for _, c := range slices.Concat(q.Rows.Cells, q.Cols.Cells, q.Choices.Cells, passes(q)) {
			reads.AddCondition(c.Cond)
		}
	}
	return reads
}

func passes(q *survey.Question) []*survey.Cell {
	if q.Repeat == nil {
		return nil
	}
	return q.Repeat.Items
}

// Fires reports whether a terminate or a jump acts on a respondent who gets to
// it. One that is written at a question acts only on those who were asked it.
func (answers Answers) Fires(n survey.Node) Truth {
	t := answers.Holds(n.Head().Cond)
	if q := After(n); q != nil {
		_, asked := answers(q)
		t = min(t, asked)
	}
	return t
}

// Step is what happened at one node that a respondent came to.
type Step struct {
	Node survey.Node
	// Holds is whether the question was asked, the block entered, or the
	// terminate or jump taken. With Maybe, the walk asks, enters and goes on.
	Holds Truth

	// For a question that was asked:
	Shown    Shape          // without the cells that are masked for certain
	Unsure   bool           // some cell may or may not be shown
	Passes   []*survey.Cell // the items that a repeated question is asked for
	Response Response
}

// Path is one respondent's way through a questionnaire.
type Path struct {
	Steps []Step
	End   survey.End // Complete or Terminated; the last step says by what

	layout *Layout
	at     []int32 // for each node of the layout, the number of its step from 1
}

// At returns the step at a node, or nil if the respondent never came to it.
func (p *Path) At(n survey.Node) *Step {
	if i := p.layout.Index(n); i >= 0 && i < len(p.at) && p.at[i] > 0 {
		return &p.Steps[p.at[i]-1]
	}
	return nil
}

// Answers gives what the respondent answered on the way.
func (p *Path) Answers(q *survey.Question) (Response, Truth) {
	if step := p.At(q); step != nil {
		return step.Response, step.Holds
	}
	return nil, False
}

// walk runs the nodes before the index stop. Where the respondent has no response,
// or only masked options, they answer as someone who qualifies would.
func (g *Guide) walk(r Respondent, stop int) *Path {
	p := &Path{End: survey.Complete, Steps: make([]Step, 0, stop), layout: g.Layout, at: make([]int32, stop)}
	answers := Answers(p.Answers)
	for i := 0; i < stop; {
		n := g.Nodes[i]
		step := Step{Node: n, Holds: answers.Fires(n)}
		next := i + 1
		switch n := n.(type) {
		case *survey.Question:
			if step.Holds != False {
				g.ask(&step, n, r, answers)
			}
		case *survey.Block:
			if step.Holds == False {
				next = g.places[n].end
			}
		case *survey.Jump:
			if step.Holds == True {
				next = max(next, g.Landing(n))
			}
		case *survey.Terminate:
			if step.Holds == True {
				p.End, next = survey.Terminated, stop
			}
		}
		if step.Holds == True && g.inDoubt(p, n) {
			step.Holds = Maybe
		}
		p.Steps = append(p.Steps, step)
		p.at[i], i = int32(len(p.Steps)), next
	}
	return p
}

// inDoubt reports whether a block around n may not have been entered, or a
// jump over it may have been taken.
func (g *Guide) inDoubt(p *Path, n survey.Node) bool {
	maybe := func(gate survey.Node) bool { step := p.At(gate); return step != nil && step.Holds == Maybe }
	at := g.places[n]
	return at.parent != nil && maybe(at.parent) ||
		slices.ContainsFunc(at.over, func(j *survey.Jump) bool { return j.Target != "" && maybe(j) })
}

func (g *Guide) ask(step *Step, q *survey.Question, r Respondent, answers Answers) {
	visible := func(c *survey.Cell) bool {
		t := answers.Holds(c.Cond)
		step.Unsure = step.Unsure || t == Maybe
		return t != False
	}
	whole := ShapeOf(q)
	step.Shown = whole.Only(visible)
	for _, item := range passes(q) {
		if visible(item) {
			step.Passes = append(step.Passes, item)
		}
	}
	if step.Shown.Emptied(whole) || len(passes(q)) > 0 && len(step.Passes) == 0 {
		step.Holds = False
		return
	}
	response, ok := r[q]
	if !ok {
		response, ok = g.usual[q]
	}
	if step.Response = step.Shown.Keep(response); !ok || len(step.Response) == 0 && len(response) > 0 {
		step.Response = Usual(q, step.Shown, false)
	}
}

// Emptied reports whether masks have left nothing of one of whole's lists.
func (s Shape) Emptied(whole Shape) bool {
	return len(s.Items) == 0 && len(whole.Items) > 0 || len(s.Options) == 0 && len(whole.Options) > 0
}

// Keep returns the entries of a response that can be made in this shape.
func (s Shape) Keep(r Response) Response {
	hidden := func(e Entry) bool {
		return e.Item != nil && !slices.Contains(s.Items, e.Item) || e.Option != nil && !slices.Contains(s.Options, e.Option)
	}
	if !slices.ContainsFunc(r, hidden) {
		return r
	}
	return slices.DeleteFunc(slices.Clone(r), hidden)
}
