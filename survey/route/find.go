package route

import (
	"maps"
	"slices"

	"canvass/survey"
)

// findTries is the most walks that one search makes.
const findTries = 3000

// Goal describes the respondent to find. Every part is optional.
type Goal struct {
	// Given are questions that they must be asked, and what they answer.
	Given Respondent
	// Reach is a node that they must come to, whatever its own condition says.
	// Nil is the end of the questionnaire.
	Reach survey.Node
	// Asked demands too that Reach is asked, entered or taken.
	Asked bool
	// Meet is a rule that must hold when they come to Reach.
	Meet survey.Rule
}

// Find searches for a respondent, and returns their whole path. They answer as
// someone who qualifies would wherever the goal allows it. A condition that was
// not understood never stands in their way: see each Step's Holds.
func (g *Guide) Find(goal Goal) (*Path, Outcome) {
	g.qualify()
	r, outcome := g.solve(goal)
	if outcome != Found {
		return nil, outcome
	}
	return g.walk(r, len(g.Nodes)), Found
}

// Exists reports whether anyone meets a goal, without making their path.
func (g *Guide) Exists(goal Goal) Outcome {
	g.qualify()
	_, outcome := g.solve(goal)
	return outcome
}

// Candidates returns the responses worth trying at a question: between them
// they take each side of every test that the questionnaire makes of it.
func (g *Guide) Candidates(q *survey.Question) []Response {
	if _, ok := g.candidates[q]; !ok {
		f := g.focus[q]
		f.Question = q
		g.candidates[q], _ = Candidates(f, ShapeOf(q))
	}
	return g.candidates[q]
}

// qualify finds, once, the answers that get past every terminate.
func (g *Guide) qualify() {
	if g.usual == nil {
		g.usual = Respondent{}
		if r, outcome := g.solve(Goal{}); outcome == Found {
			maps.DeleteFunc(r, func(_ *survey.Question, response Response) bool { return len(response) == 0 })
			g.usual = r
		}
	}
}

func (g *Guide) solve(goal Goal) (Respondent, Outcome) {
	stop := len(g.Nodes)
	if goal.Reach != nil {
		stop = g.Index(goal.Reach) + 1
	}
	for q := range goal.Given {
		stop = max(stop, g.Index(q)+1)
	}
	var wanted Reads
	if goal.Meet != nil {
		wanted.AddCondition(&survey.Condition{Rule: goal.Meet})
	}
	values := func(q *survey.Question) []Response {
		values := g.Candidates(q)
		if f := wanted.Of(q); f != nil {
			wanted.Add(Focus{q, g.focus[q].Cells, g.focus[q].Numbers})
			values, _ = Candidates(*f, ShapeOf(q))
		}
		return OrUnasked(values, len(g.deciders(q)) > 0)
	}
	return Problem{Tries: findTries, Values: values, Try: func(r Respondent) (bool, []*survey.Question) {
		p := g.walk(r, stop)
		for _, q := range g.InOrder(r) {
			_, given := goal.Given[q]
			step := p.At(q)
			switch asked := step != nil && step.Holds != False; {
			case given || len(r[q]) > 0:
				if !asked || !offered(step, r[q]) {
					return false, append(g.obstacle(p, q), q)
				}
			case asked && q.Required != survey.No:
				return false, append(slices.Clone(g.deciders(q)), q)
			}
		}
		switch step := p.At(goal.Reach); {
		case goal.Reach == nil && p.End == survey.Terminated, goal.Reach != nil && (step == nil || goal.Asked && step.Holds == False):
			return false, g.obstacle(p, goal.Reach)
		case goal.Meet != nil && Answers(p.Answers).Meet(goal.Meet) == False:
			return false, g.withMasks(wanted.Questions())
		}
		return true, nil
	}}.Solve(goal.Given)
}

// offered reports whether each option of a response is shown, for some item.
func offered(step *Step, r Response) bool {
	return len(r) == 0 || len(step.Shown.Keep(r)) > 0 &&
		!slices.ContainsFunc(r, func(e Entry) bool { return e.Option != nil && !slices.Contains(step.Shown.Options, e.Option) })
}

// obstacle returns the questions read by whatever kept a respondent from n.
func (g *Guide) obstacle(p *Path, n survey.Node) []*survey.Question {
	if n != nil {
		if p.At(n) != nil {
			return g.withMasks(g.OwnReads(n).Questions())
		}
		for _, gate := range g.Gates(n) {
			_, jump := gate.(*survey.Jump)
			if step := p.At(gate); step != nil && step.Holds != Maybe && (step.Holds == True) == jump {
				return g.withMasks(g.deciders(gate))
			}
		}
	}
	return g.withMasks(g.deciders(p.Steps[len(p.Steps)-1].Node))
}

// deciders returns the questions that decide whether a node is reached and acts.
func (g *Guide) deciders(n survey.Node) []*survey.Question {
	questions, known := g.decided[n]
	if !known {
		questions = g.OwnReads(n).Questions()
		for _, gate := range g.Gates(n) {
			questions = union(questions, g.OwnReads(gate).Questions())
		}
		g.decided[n] = questions
	}
	return questions
}

// withMasks adds the questions that decide which statements of a grid are shown,
// since a response to a grid stands with some of its statements hidden.
func (g *Guide) withMasks(questions []*survey.Question) []*survey.Question {
	all := slices.Clone(questions)
	for _, q := range questions {
		if len(ShapeOf(q).Items) > 0 {
			all = union(all, g.deciders(q))
		}
	}
	return all
}
