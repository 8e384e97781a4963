package route

import (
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
	r, outcome := g.solve(goal, goal.Given)
	if outcome != Found {
		return nil, outcome
	}
	return g.walk(r, len(g.Nodes)), Found
}

// Exists reports whether anyone meets a goal, without making their path.
func (g *Guide) Exists(goal Goal) Outcome {
	g.qualify()
	_, outcome := g.solve(goal, goal.Given)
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
		if r, outcome := g.solve(Goal{}, nil); outcome == Found {
			g.usual = r
		}
	}
}

func (g *Guide) solve(goal Goal, given Respondent) (Respondent, Outcome) {
	stop := len(g.Nodes)
	if goal.Reach != nil {
		stop = g.Index(goal.Reach) + 1
	}
	asked := make([]*survey.Question, 0, len(goal.Given))
	for q := range goal.Given {
		asked, stop = append(asked, q), max(stop, g.Index(q)+1)
	}
	slices.SortFunc(asked, func(a, b *survey.Question) int { return g.Index(a) - g.Index(b) })

	var wanted Reads
	if goal.Meet != nil {
		wanted.AddCondition(&survey.Condition{Rule: goal.Meet})
	}
	return Problem{
		Tries: findTries,
		Values: func(q *survey.Question) []Response {
			if f := wanted.Of(q); f != nil {
				wanted.Add(Focus{q, g.focus[q].Cells, g.focus[q].Numbers})
				values, _ := Candidates(*f, ShapeOf(q))
				return values
			}
			return g.Candidates(q)
		},
		Try: func(r Respondent) (bool, []*survey.Question) {
			p := g.walk(r, stop)
			for _, q := range asked {
				if step := p.At(q); step == nil || step.Holds == False || !offered(step, r[q]) {
					return false, g.withAncestors(g.obstacle(p, q), goal.Given)
				}
			}
			switch step := p.At(goal.Reach); {
			case goal.Reach == nil && p.End == survey.Terminated, goal.Reach != nil && (step == nil || goal.Asked && step.Holds == False):
				return false, g.withAncestors(g.obstacle(p, goal.Reach), goal.Given)
			case goal.Meet != nil && Answers(p.Answers).Meet(goal.Meet) == False:
				return false, g.withAncestors(wanted.Questions(), goal.Given)
			}
			return true, nil
		},
	}.Solve(given)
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
			return g.OwnReads(n).Questions()
		}
		for _, gate := range g.Gates(n) {
			_, jump := gate.(*survey.Jump)
			if step := p.At(gate); step != nil && step.Holds != Maybe && (step.Holds == True) == jump {
				return g.deciders(gate)
			}
		}
	}
	return g.deciders(p.Steps[len(p.Steps)-1].Node)
}

// deciders returns the questions that decide whether a node is reached and acts.
func (g *Guide) deciders(n survey.Node) []*survey.Question {
	questions := g.OwnReads(n).Questions()
	for _, gate := range g.Gates(n) {
		questions = union(questions, g.OwnReads(gate).Questions())
	}
	return questions
}

func (g *Guide) withAncestors(questions []*survey.Question, given Respondent) []*survey.Question {
	return WithAncestors(questions, given, g.deciders)
}

// WithAncestors adds to some questions those that decide whether, and with
// which options, they are asked. A given question must be asked as it is, so
// what decides it cannot help.
func WithAncestors(questions []*survey.Question, given Respondent, deciders func(survey.Node) []*survey.Question) []*survey.Question {
	questions = slices.Clone(questions)
	for i := 0; i < len(questions); i++ {
		if _, fixed := given[questions[i]]; !fixed {
			questions = union(questions, deciders(questions[i]))
		}
	}
	return questions
}
