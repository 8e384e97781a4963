package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/route"
)

// These bound the respondents planned for one condition.
const (
	maxCombinations = 24
	maxValues       = 12 // answers tried at one question
	maxAlone        = 40 // options that are each tried alone against a terminate
	maxNamed        = 5  // options of a base that are each tried alone
	maxHidden       = 12 // questions checked in a stretch that is passed over
)

// trial is one respondent at a branch.
type trial struct {
	path  *route.Path
	holds bool
	who   string
}

// planBranch takes both sides of a base, a jump or a terminate.
func (p *planner) planBranch(n survey.Node) {
	cond := n.Head().Cond
	if _, text := n.(*survey.Display); cond == nil || text {
		return
	}
	name := p.branchName(n)
	if !route.Understood(cond) {
		p.gap(name, fmt.Sprintf("“%s” was not understood", cond.Words))
		return
	}
	trials := p.trials(n)
	_, terminate := n.(*survey.Terminate)
	// The side that leads on comes first: the others' way in may be through it.
	slices.SortStableFunc(trials, func(a, b trial) int { return cmp.Compare(rank(a.holds == terminate), rank(b.holds == terminate)) })
	var proof string
	covered := map[bool]bool{}
	for _, t := range trials {
		d := p.branchDraft(n, t)
		if d.checks == nil {
			continue
		}
		d.covers, covered[t.holds] = name+": "+sideName(n, t.holds), true
		if id := p.add(d); proof == "" && t.holds != terminate {
			proof = id
		}
	}
	if terminate {
		p.gateway = cmp.Or(proof, p.gateway)
	} else {
		p.proofs[n] = proof
	}
	for _, side := range []bool{true, false} {
		if !covered[side] && len(p.OwnReads(n)) > 0 && !p.impossible(n, side) {
			p.gap(name+": "+sideName(n, side), "no respondent was found who is certain to go that way")
		}
	}
}

func rank(later bool) int {
	if later {
		return 1
	}
	return 0
}

// impossible reports whether nobody can take a side, as when an earlier skip already ensures a base.
func (p *planner) impossible(n survey.Node, side bool) bool {
	return !side && p.Exists(route.Goal{Reach: n, Meet: survey.Not{Rule: n.Head().Cond.Rule}}) == route.Impossible
}

func (p *planner) branchName(n survey.Node) string {
	switch n := n.(type) {
	case *survey.Terminate:
		return "the terminate at " + p.names[n.After]
	case *survey.Jump:
		return fmt.Sprintf("the skip from %s to %s", p.names[n.After], cmp.Or(n.Target, "the end"))
	case *survey.Block:
		return "the base of " + cmp.Or(n.Title, n.Label)
	case *survey.Question:
		return "the base of " + p.names[n]
	}
	return ""
}

func sideName(n survey.Node, holds bool) string {
	switch n.(type) {
	case *survey.Terminate, *survey.Jump:
		return [...]string{"not taken", "taken"}[rank(holds)]
	}
	return [...]string{"not met", "met"}[rank(holds)]
}

// trials finds respondents on each side of a node's condition, at each of its edges.
func (p *planner) trials(n survey.Node) []trial {
	cond := n.Head().Cond
	var reads route.Reads
	reads.AddCondition(cond)
	values, sizes := make([][]route.Response, len(reads)), make([]int, len(reads))
	for i, f := range reads {
		values[i] = p.edges(n, f, len(reads) == 1)
		sizes[i] = len(values[i])
	}
	var trials []trial
	take := func(path *route.Path) {
		if path == nil || path.At(n) == nil || path.At(n).Holds == route.Maybe {
			return
		}
		t := trial{path: path, holds: path.At(n).Holds == route.True, who: p.who(path, reads)}
		if !slices.ContainsFunc(trials, func(o trial) bool { return o.who == t.who && o.holds == t.holds }) {
			trials = append(trials, t)
		}
	}
	if !slices.Contains(sizes, 0) {
		for at := range route.Product(sizes, max(maxCombinations, slices.Max(append(sizes, 0)))) {
			given := route.Respondent{}
			for i, f := range reads {
				given[f.Question] = values[i][at[i]]
			}
			take(p.find(route.Goal{Reach: n, Given: given}))
		}
	}
	// A careless negation in a program lets in those who were never asked. The
	// branches above have already found such people.
	for _, f := range reads {
		if at := slices.IndexFunc(p.paths, func(path *route.Path) bool {
			_, asked := path.Answers(f.Question)
			return asked == route.False && path.At(n) != nil && path.At(n).Holds == route.False
		}); at >= 0 {
			take(p.paths[at])
		}
	}
	for side, rule := range []survey.Rule{survey.Not{Rule: cond.Rule}, cond.Rule} {
		if !slices.ContainsFunc(trials, func(t trial) bool { return rank(t.holds) == side }) {
			take(p.find(route.Goal{Reach: n, Asked: side == 1, Meet: rule}))
		}
	}
	for _, t := range trials {
		p.paths = append(p.paths, t.path)
	}
	return trials
}

// edges returns the answers to a question that lie on either side of each test of it.
func (p *planner) edges(n survey.Node, f route.Focus, alone bool) []route.Response {
	shape := route.ShapeOf(f.Question)
	all, _ := route.Candidates(f, shape)
	if len(shape.Items) == 0 && !shape.Picks() {
		slices.SortStableFunc(all, func(a, b route.Response) int { return cmp.Compare(numberOf(a), numberOf(b)) })
	}
	sides := make([]string, len(all))
	for i, r := range all {
		for leaf := range survey.Leaves(n.Head().Cond.Rule) {
			for q := range survey.Tested(leaf) {
				if q == f.Question {
					sides[i] += fmt.Sprint(answering(r).Meet(leaf))
				}
			}
		}
	}
	_, terminate := n.(*survey.Terminate)
	var out []route.Response
	most := maxValues
	for i, r := range all {
		onEdge := i > 0 && sides[i] != sides[i-1] || i+1 < len(all) && sides[i] != sides[i+1] || len(all) == 1
		single := len(r) == 1 && r[0].Option != nil
		at := -1
		if single {
			at = slices.Index(f.Cells, r[0].Option)
		}
		// Of a long run of codes, only the ends are likely to be wrong.
		named := at == 0 || at > 0 && (at == len(f.Cells)-1 || alone && len(f.Cells) <= maxNamed)
		if single && alone && terminate {
			most = maxAlone
		}
		if (onEdge || named || alone && single && terminate) && !slices.ContainsFunc(out, func(o route.Response) bool { return slices.Equal(o, r) }) {
			out = append(out, r)
		}
	}
	return out[:min(len(out), most)]
}

func numberOf(r route.Response) float64 {
	if len(r) == 0 {
		return 0
	}
	n, _ := r[0].Number()
	return n
}

// who says how a respondent answered the questions that a condition reads.
func (p *planner) who(path *route.Path, reads route.Reads) string {
	var parts []string
	for _, f := range reads {
		if r, asked := path.Answers(f.Question); asked == route.False {
			parts = append(parts, p.names[f.Question]+" not asked")
		} else {
			parts = append(parts, route.Summary(f, r))
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "everyone")
}

// branchDraft says what must happen to one respondent at a branch.
func (p *planner) branchDraft(n survey.Node, t trial) draft {
	d := draft{kind: Skip, path: t.path, point: n, last: n}
	next, nextStep := p.nextAsked(t.path, n)
	if next != nil {
		d.last = next
	} else if t.path.End == survey.Complete {
		d.last = nil
	}
	switch n := n.(type) {
	case *survey.Terminate:
		d.kind, d.label, d.checks = Termination, t.who+" goes on", []Check{{Test: Continues}}
		if t.holds {
			d.label, d.checks = t.who+" is screened out", []Check{{Test: Ends, End: survey.Terminated}}
		} else if next == nil && t.path.End == survey.Terminated {
			d.checks = nil // another terminate takes them
		}
	case *survey.Question:
		d.label, d.checks = fmt.Sprintf("%s is not asked: %s", p.names[n], t.who), []Check{p.check(Hidden, n, nil)}
		if t.holds {
			d.label, d.checks, d.last = fmt.Sprintf("%s is asked: %s", p.names[n], t.who), []Check{p.check(Shown, n, t.path.At(n))}, n
		}
	case *survey.Jump:
		d.label, d.checks = t.who+" does not skip", p.stretch(t.path, n, next, nextStep)
		if t.holds {
			d.label = fmt.Sprintf("%s skips to %s", t.who, cmp.Or(n.Target, "the end"))
		}
	case *survey.Block:
		d.label = fmt.Sprintf("%s is %s: %s", cmp.Or(n.Title, n.Label), [...]string{"passed over", "entered"}[rank(t.holds)], t.who)
		d.checks = p.stretch(t.path, n, next, nextStep)
	}
	if next != nil && d.kind == Skip && d.last == survey.Node(next) {
		d.needs = p.OwnReads(next).Questions()
	}
	return d
}

// nextAsked returns the first question after n that the respondent is certain to be asked.
func (p *planner) nextAsked(path *route.Path, n survey.Node) (*survey.Question, *route.Step) {
	for i, step := range path.Steps {
		if q, ok := step.Node.(*survey.Question); ok && p.Index(q) > p.Index(n) && step.Holds == route.True && q.Doubt == "" {
			return q, &path.Steps[i]
		}
	}
	return nil, nil
}

// stretch checks that the questions between n and the next one asked are passed over.
func (p *planner) stretch(path *route.Path, n survey.Node, next *survey.Question, step *route.Step) []Check {
	end := len(p.Nodes)
	if next != nil {
		end = p.Index(next)
	} else if path.End == survey.Terminated {
		return nil
	}
	var checks []Check
	for _, between := range p.Nodes[p.Index(n)+1 : end] {
		if q, ok := between.(*survey.Question); ok && path.At(q) == nil && q.Doubt == "" {
			checks = append(checks, p.check(Hidden, q, nil))
		}
	}
	if len(checks) > maxHidden {
		checks = slices.Delete(checks, maxHidden/2, len(checks)-maxHidden/2)
	}
	if next != nil {
		checks = append(checks, p.check(Shown, next, step))
	}
	return checks
}
