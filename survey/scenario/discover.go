package scenario

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"canvass/survey"
	"canvass/survey/route"
)

// planner makes the scenarios of one questionnaire.
type planner struct {
	*route.Guide
	emit  func(Scenario)
	plan  Plan
	names map[*survey.Question]string
	ids   map[string]bool
	seen  map[string]bool // the scenarios so far, by what they do

	proofs  map[survey.Node]string // the scenario that shows a node being asked or entered
	gateway string                 // the one that gets past every terminate so far
	paths   []*route.Path          // of the respondents found for branches
	asked   map[*survey.Question]bool
}

// Discover plans what a careful tester would try: a qualifying path, each
// terminate alone, both sides of each base and skip with their boundaries, each
// mask, loop and pipe, and the bad answers. The same questionnaire always gives
// the same plan. Each scenario goes to emit after those that it depends on.
func Discover(ctx context.Context, questionnaire *survey.Survey, emit func(Scenario)) (Plan, error) {
	p := &planner{
		Guide: route.NewGuide(questionnaire), emit: emit, plan: Plan{Scenarios: []Scenario{}}, names: names(questionnaire.Questions()),
		ids: map[string]bool{}, seen: map[string]bool{}, proofs: map[survey.Node]string{}, asked: map[*survey.Question]bool{},
	}
	if len(p.names) == 0 {
		return p.plan, nil
	}
	for _, n := range p.Nodes {
		if err := ctx.Err(); err != nil {
			return p.plan, err
		}
		p.planBranch(n)
		if q, ok := n.(*survey.Question); ok && q.Doubt == "" {
			p.planLists(q)
			p.planPipes(q)
			p.planValidation(q)
		}
	}
	p.planPaths(ctx, questionnaire.Questions())
	for _, q := range questionnaire.Questions() {
		if !p.asked[q] {
			p.gap(p.names[q], noRespondent)
		}
	}
	return p.plan, ctx.Err()
}

// names gives each question a name of its own.
func names(questions []*survey.Question) map[*survey.Question]string {
	names, taken := map[*survey.Question]string{}, map[string]int{}
	for _, q := range questions {
		name := route.Name(q)
		if taken[name]++; taken[name] > 1 {
			name += " #" + strconv.Itoa(taken[name])
		}
		names[q] = name
	}
	return names
}

func (p *planner) gap(what, reason string) {
	p.plan.Uncovered = append(p.plan.Uncovered, Gap{what, reason})
}

// draft is a scenario before it has an id and inputs.
type draft struct {
	label  string
	kind   Kind
	path   *route.Path
	point  survey.Node // what is under test; nil for the whole path
	last   survey.Node // the inputs run up to and including this; nil for all of them
	needs  []*survey.Question
	checks []Check
	covers string
}

// add finishes a scenario and returns its id, unless an earlier one does just the same.
func (p *planner) add(d draft) string {
	s := Scenario{Label: d.label, Kind: d.kind, DependsOn: []string{}, Inputs: []Input{}, Checks: d.checks}
	needed := p.needed(d)
	after, point := "", p.startOf(d.point)
	for _, step := range d.path.Steps {
		if d.last != nil && p.Index(step.Node) > p.Index(d.last) {
			break
		}
		for _, in := range p.inputs(step) {
			in.Incidental = in.Incidental || !slices.Contains(needed, step.Node.(*survey.Question)) || step.Holds != route.True
			if s.Inputs = append(s.Inputs, in); d.point == nil || p.Index(step.Node) < point {
				after = in.Question
			}
		}
	}
	expect := make([]string, len(s.Checks))
	for i := range s.Checks {
		c := &s.Checks[i]
		c.After = after
		if at := slices.IndexFunc(s.Inputs, func(in Input) bool { return in.Question == c.Question }); at >= 0 {
			if c.Wording = ""; d.point == nil { // each check along a path has a point of its own
				c.After = ""
				if at > 0 {
					c.After = s.Inputs[at-1].Question
				}
			}
		}
		expect[i] = c.String()
	}
	s.Expect = sentence(expect)
	key := fmt.Sprint(s.Inputs, s.Checks)
	if p.seen[key] || len(s.Checks) == 0 {
		return ""
	}
	if way := p.wayIn(d.point); way != "" {
		s.DependsOn = []string{way}
	}
	if d.covers != "" {
		s.Covers = []string{d.covers}
	}
	s.ID, p.seen[key] = p.newID(d.label), true
	p.plan.Scenarios = append(p.plan.Scenarios, s)
	p.emit(s)
	return s.ID
}

// startOf returns the index of a node, or of the first question that is looped
// together with it, since their passes take turns.
func (p *planner) startOf(n survey.Node) int {
	if q, ok := n.(*survey.Question); ok && q.Repeat != nil {
		return slices.IndexFunc(p.Nodes, func(n survey.Node) bool {
			first, ok := n.(*survey.Question)
			return ok && first.Repeat == q.Repeat
		})
	}
	return p.Index(n)
}

func sentence(parts []string) string {
	const most = 6
	if len(parts) > most {
		parts = append(parts[:most-1:most-1], fmt.Sprintf("and %d more", len(parts)-most+1))
	}
	text := strings.Join(parts, "; ") + "."
	if rest, ok := strings.CutPrefix(text, "the "); ok {
		return "The " + rest
	}
	return text
}

// needed returns the questions whose answers decide what a scenario expects.
func (p *planner) needed(d draft) []*survey.Question {
	deciders := func(n survey.Node) []*survey.Question {
		var questions []*survey.Question
		for _, gate := range append(p.Gates(n), n) {
			questions = append(questions, p.OwnReads(gate).Questions()...)
		}
		return questions
	}
	needs := d.needs
	if d.point != nil {
		needs = append(deciders(d.point), needs...)
	}
	var all []*survey.Question
	for ; len(needs) > 0; needs = needs[1:] {
		if q := needs[0]; !slices.Contains(all, q) {
			all, needs = append(all, q), append(slices.Clip(needs), deciders(q)...)
		}
	}
	return all
}

// wayIn returns the scenario that proves that a node can be got to.
func (p *planner) wayIn(n survey.Node) string {
	if n == nil {
		return p.gateway
	}
	if id := p.proofs[n]; id != "" {
		return id
	}
	for _, b := range slices.Backward(p.Blocks(n)) {
		if id := p.proofs[b]; id != "" {
			return id
		}
	}
	return p.gateway
}

func (p *planner) newID(label string) string {
	const most = 48
	label = strings.NewReplacer("’", "", "'", "", "£", "", "$", "").Replace(strings.ToLower(label))
	words := strings.FieldsFunc(label, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	base := words[0]
	for _, w := range words[1:] {
		if len(base)+len(w) >= most {
			break
		}
		base += "-" + w
	}
	id := base
	for n := 2; p.ids[id]; n++ {
		id = base + "~" + strconv.Itoa(n)
	}
	p.ids[id] = true
	return id
}

// inputs returns what is answered at a step: nothing, one input, or one for each pass of a loop.
func (p *planner) inputs(step route.Step) []Input {
	q, ok := step.Node.(*survey.Question)
	if !ok || step.Holds == route.False {
		return nil
	}
	answer := responseText(step.Response)
	if len(step.Passes) == 0 {
		return []Input{{Question: p.names[q], Answer: answer, Wording: q.Text.Plain}}
	}
	var inputs []Input
	for _, item := range step.Passes {
		name, text := p.pass(q, item)
		inputs = append(inputs, Input{Question: name, Answer: answer, Wording: text, Incidental: item.Open})
	}
	return inputs
}

// pass returns the name and the wording of a looped question for one item.
func (p *planner) pass(q *survey.Question, item *survey.Cell) (name, text string) {
	text = q.Text.Plain
	for _, in := range q.Inserts {
		// For "Other", a program pipes what was typed, or anything else.
		if !item.Open && (in.From == nil || slices.Contains(p.OwnReads(q).Questions(), in.From)) {
			text = strings.ReplaceAll(text, in.Placeholder, item.Text.Plain)
		}
	}
	return fmt.Sprintf("%s (%s)", p.names[q], cellText(item)), text
}

// check returns a check on a question as a step asks it: on its first pass, if it is looped.
func (p *planner) check(test Test, q *survey.Question, step *route.Step) Check {
	c := Check{Test: test, Question: p.names[q], Wording: q.Text.Plain}
	if step != nil && len(step.Passes) > 0 {
		c.Question, c.Wording = p.pass(q, step.Passes[0])
	}
	p.asked[q] = p.asked[q] || test != Hidden
	return c
}

func cellText(c *survey.Cell) string {
	if c.Text.Plain == "" {
		return c.Code
	}
	return c.Text.Plain
}

func responseText(r route.Response) string {
	// A "Don't know" below a number is a box to tick instead, not a line to fill in.
	beside := func(e route.Entry) bool { return e.Option == nil && e.Item != nil && optsOut(e.Item) }
	if lines := slices.DeleteFunc(slices.Clone(r), beside); len(lines) > 0 {
		r = lines
	} else if len(r) > 0 {
		r = route.Response{{Text: r[0].Text}}
	}
	entries := make([][]string, len(r))
	for i, e := range r {
		for _, c := range []*survey.Cell{e.Item, e.Option} {
			if c != nil {
				entries[i] = append(entries[i], cellText(c))
			}
		}
		if e.Text != "" {
			entries[i] = append(entries[i], e.Text)
		}
	}
	return FormatAnswer(entries)
}

// planPaths takes a qualifying respondent to the end, and then as many more as
// it takes to see every question asked and to leave every required one blank.
func (p *planner) planPaths(ctx context.Context, questions []*survey.Question) {
	path, outcome := p.Find(route.Goal{})
	if outcome != route.Found {
		p.gap("the qualifying path", "no respondent was found who gets past every terminate")
		return
	}
	var checks []Check
	for _, step := range path.Steps {
		if q, ok := step.Node.(*survey.Question); ok && step.Holds == route.True && q.Doubt == "" && len(p.Gates(q)) <= 1 && q.Cond == nil {
			checks = append(checks, p.check(Shown, q, &step))
		}
	}
	var deciding []*survey.Question
	for _, n := range p.Nodes {
		if _, ok := n.(*survey.Terminate); ok {
			deciding = append(deciding, p.OwnReads(n).Questions()...)
		}
	}
	p.add(draft{label: "A qualifying respondent completes", kind: Path, path: path, needs: deciding, checks: []Check{{Test: Ends, End: survey.Complete}}})
	if checks != nil {
		p.add(draft{label: "The questions for everyone are asked", kind: Path, path: path, checks: checks})
	}

	tried := map[*survey.Question]bool{}
	for _, q := range questions {
		if ctx.Err() != nil || tried[q] || !mustAnswer(q) {
			continue
		}
		if path, _ = p.asking(q, route.Goal{}); path != nil {
			p.planBlanks(path, tried)
		}
	}
}
