package interview

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"canvass/survey"
	"canvass/survey/python"
)

// seekSteps bounds the nodes that one search runs through, and so its time.
const seekSteps = 1_500_000

// Seek finds a respondent who is shown the question or text with that label,
// and returns their interview on its page.
//
// It climbs: it keeps the respondent who came nearest, and changes the answers
// that the condition which turned them away depends on.
func (p *Program) Seek(ctx context.Context, label string) (*Interview, error) {
	target := p.labels[label]
	if target == nil || !target.isShown() {
		return nil, fmt.Errorf("the program shows no question %s", label)
	}
	best := p.newSeeker(target).climb(ctx, seekSteps)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if !best.arrived {
		return nil, fmt.Errorf("no respondent was found who is shown %s; the nearest %s", label, best.obstacleText())
	}
	return p.Replay(best.r.driver.Traits, best.r.Answers(), label), nil
}

func (p *Program) newSeeker(target *node) *seeker {
	return &seeker{program: p, target: target, random: rand.New(rand.NewPCG(1, 1))}
}

// climb returns the attempt that arrived, or else the nearest one within a budget of steps.
func (s *seeker) climb(ctx context.Context, budget int) attempt {
	const stale = 500 // tries, after which a worse attempt is kept to get off a false summit
	best := s.try(Traits{}, nil)
	nearest := best
	for tries := 1; !best.arrived && s.steps < budget && ctx.Err() == nil; tries++ {
		if next := s.try(s.vary(best)); next.progress >= best.progress || next.arrived || tries%stale == 0 {
			best = next
		}
		if best.arrived || best.progress > nearest.progress {
			nearest = best
		}
	}
	return nearest
}

type seeker struct {
	program *Program
	target  *node
	random  *rand.Rand
	fixed   map[string]survey.Answer // answers that the search may not change
	steps   int
}

type attempt struct {
	r        *Respondent
	arrived  bool
	obstacle *node // what turned the respondent away
	progress int
}

func (a attempt) obstacleText() string {
	if a.obstacle == nil {
		return "passed it by"
	}
	return "was turned away at line " + strconv.Itoa(a.obstacle.Head().Origin.Line)
}

// try runs a respondent with the given answers. A nil answer is drawn by chance.
func (s *seeker) try(traits Traits, answers map[string]survey.Answer) attempt {
	r := s.program.start(Driver{Traits: traits, Answer: func(p *Prompt) survey.Answer {
		if answer, ok := s.fixed[p.Question.Label]; ok {
			return answer
		}
		answer, given := answers[p.Question.Label]
		if given && answer == nil || p.Attempt > 3 {
			return p.Random()
		}
		return p.Complete(answer)
	}})
	r.whim = s.random
	a := attempt{r: r}
	for r.going() && !a.arrived {
		if a.arrived = slices.ContainsFunc(r.page, func(p *Prompt) bool { return p.node == s.target }); !a.arrived {
			r.answerPage()
		}
	}
	s.steps += r.Work()
	a.obstacle = s.obstacle(r)
	if a.obstacle != nil {
		a.progress = a.obstacle.index
	}
	return a
}

// obstacle returns the last node before the target that the flow came to.
func (s *seeker) obstacle(r *Respondent) (last *node) {
	before := s.program.nodes[:s.target.index+1]
	for _, step := range slices.Backward(r.Steps) {
		if line := step.Node.Head().Origin.Line; line > s.target.Head().Origin.EndLine && step.Node != s.target.Node {
			continue
		}
		if i := slices.IndexFunc(before, func(n *node) bool { return n.Node == step.Node }); i >= 0 {
			return before[i]
		}
	}
	return nil
}

// vary changes a few of the answers that an attempt's obstacle depends on.
func (s *seeker) vary(a attempt) (Traits, map[string]survey.Answer) {
	traits, answers := a.r.driver.Traits, maps.Clone(a.r.Answers())
	causes, facts := s.causes(a.obstacle)
	if len(causes) == 0 || s.random.IntN(5) == 0 {
		traits = s.program.randomTraits(s.random.Uint64())
		for _, prompt := range a.r.asked {
			causes = append(causes, prompt.node.question)
		}
	}
	for range min(len(causes), 1+s.random.IntN(3)) {
		// Those that the obstacle reads itself come first, and are changed most.
		q := causes[min(s.random.IntN(len(causes)), s.random.IntN(len(causes)))]
		answers[q.Label] = s.suggest(q, answers[q.Label], facts)
	}
	return traits, answers
}

// causes returns the questions that a node's code depends on, at any remove,
// with what that code says.
func (s *seeker) causes(obstacle *node) (causes []*question, facts python.Facts) {
	if obstacle == nil {
		return nil, facts
	}
	nodes := []*node{obstacle}
	const maxNodes = 50
	for i := 0; i < len(nodes) && i < maxNodes; i++ {
		for _, c := range nodes[i].codes() {
			facts.Refs, facts.Numbers = append(facts.Refs, c.facts().Refs...), append(facts.Numbers, c.facts().Numbers...)
			facts.Checks = append(facts.Checks, c.facts().Checks...)
			for _, q := range s.program.reads(c) {
				if slices.Contains(nodes, q.node) {
					continue
				}
				if nodes = append(nodes, q.node); q.Hidden {
					nodes = append(nodes, s.writers(q)...)
				} else {
					causes = append(causes, q)
				}
			}
		}
		if parent := nodes[i].parent; parent != nil && !slices.Contains(nodes, parent) {
			nodes = append(nodes, parent)
		}
	}
	return causes, facts
}

// writers returns the scripts that assign to a question.
func (s *seeker) writers(q *question) []*node {
	return slices.DeleteFunc(slices.Clone(s.program.nodes), func(n *node) bool {
		return n.script == nil || !slices.ContainsFunc(n.script.facts().Refs, func(ref python.Ref) bool { return ref.Write && ref.Name == q.Label })
	})
}

// suggest returns an answer that the code speaks of, or nil for one by chance.
func (s *seeker) suggest(q *question, old survey.Answer, facts python.Facts) survey.Answer {
	var marks survey.Answer
	numbers := slices.Clone(facts.Numbers)
	for _, check := range facts.Checks {
		for _, bound := range strings.FieldsFunc(check, func(r rune) bool { return (r < '0' || r > '9') && r != '.' }) {
			numbers = append(numbers, parseNumber(bound))
		}
	}
	for _, ref := range facts.Refs {
		if ref.Name != q.Label {
			continue
		}
		var labels [4]string
		for _, step := range ref.Path {
			if c := q.cellNamed(step); c != nil {
				labels[c.axis%optOuts] = c.Label
			}
		}
		marks = append(marks, survey.Mark{Row: labels[survey.Rows], Col: labels[survey.Cols], Choice: labels[survey.Choices]})
	}
	if len(marks) == 0 || s.random.IntN(3) == 0 || q.takesEntry() && len(numbers) == 0 {
		return nil
	}
	mark := marks[s.random.IntN(len(marks))]
	if q.takesEntry() {
		mark.Text = numberText(numbers[s.random.IntN(len(numbers))] + float64(s.random.IntN(3)-1))
	}
	if q.Type == survey.Multi && s.random.IntN(3) == 0 {
		return marks
	}
	return append(survey.Answer{mark}, slices.DeleteFunc(slices.Clone(old), func(m survey.Mark) bool { return m == mark })...)
}
