// Package logic audits a program's routing: against itself, and against the
// questionnaire by behaviour. Two conditions agree when they select the same
// respondents among those who can get there.
//
// Each check is a probe: it tries the answers that matter on a cut-down copy of
// the program, and reports a difference only once a respondent has shown it in
// the whole program. So a probe's cost follows the logic involved, not the
// length of the survey.
package logic

import (
	"context"
	"slices"

	"canvass/survey"
	"canvass/survey/audit/pair"
	"canvass/survey/audit/uses"
	"canvass/survey/decipher/patch"
	"canvass/survey/finding"
	"canvass/survey/interview"
	"canvass/survey/markup"
	"canvass/survey/route"
)

// Input is a Decipher program and what it is checked against.
type Input struct {
	Program *survey.Survey
	Uses    *uses.Index
	// Engine holds the survey's data files and quota workbook. Quotas are run as
	// open, since what they do depends on who came before.
	Engine interview.Options

	Questionnaire *survey.Survey // may be nil
	Pairing       *pair.Pairing
	Corrections   pair.Corrections
}

// Check returns the faults in a program's logic, and what it could not check.
// A finding's Key is only its subject within its label, and it has no ID yet.
func Check(ctx context.Context, in Input) ([]finding.Finding, []finding.Unchecked) {
	c := newChecker(ctx, in, interview.Compile(in.Program, interview.Options{Files: in.Engine.Files}))
	c.check()
	c.verifyPatches()
	c.listUnknowns()
	return c.findings, c.unchecked
}

type checker struct {
	Input
	ctx   context.Context
	graph *graph
	whole *model
	guide *route.Guide // nil without a questionnaire
	file  *patch.File

	// only, when set, limits the probes to those of nodes with these labels.
	only map[string]bool
	// faulty nodes have a finding that explains whatever else they do wrong.
	faulty map[survey.Node]bool
	// usual holds answers that were found to get a respondent further.
	usual   route.Respondent
	matches map[[2]survey.Node]bool
	// reached holds the gates that someone is known to get past.
	reached    map[survey.Node]bool
	terminates map[*survey.Question][]survey.Node
	openNames  bool // code may have bound names that cannot be listed

	workLeft int

	findings  []finding.Finding
	reported  map[cause]int // its place in findings
	unchecked []finding.Unchecked
}

// cause is what a finding is about. The passes of a loop share one.
type cause struct {
	code    finding.Code
	element *markup.Element
	spec    survey.Node
	subject string
}

func newChecker(ctx context.Context, in Input, whole *interview.Program) *checker {
	c := &checker{
		Input: in, ctx: ctx, graph: newGraph(in.Program, in.Uses), file: patch.New(in.Program),
		whole:  &model{program: whole},
		faulty: map[survey.Node]bool{}, usual: route.Respondent{}, matches: map[[2]survey.Node]bool{}, reported: map[cause]int{},
		reached: map[survey.Node]bool{},
	}
	c.workLeft = auditWork + workEachNode*len(c.graph.Nodes)
	if in.Questionnaire != nil {
		c.guide = route.NewGuide(in.Questionnaire)
	}
	return c
}

func (c *checker) check() {
	c.checkReferences()
	c.checkTerminates()
	probed := map[string]bool{}
	for _, n := range c.graph.Nodes {
		if c.ctx.Err() != nil {
			return
		}
		if jump, ok := n.(*survey.Jump); ok && c.wanted(n) {
			c.checkJumpBack(jump)
		}
		q, ok := n.(*survey.Question)
		if !ok || q.Hidden || c.graph.retired(q) || !c.wanted(append(c.graph.gates(q), q)...) {
			continue
		}
		c.checkAnswerable(q)
		barrier := c.barrier(q)
		for _, p := range c.sure(q) {
			c.checkBase(p, probed)
			if barrier == nil {
				c.checkMask(p)
				c.checkPipes(p)
			}
		}
		if barrier != nil {
			c.reportUnreachable(q, barrier)
		}
	}
	c.checkCutOff()
	if c.workLeft <= 0 {
		c.unchecked = append(c.unchecked, finding.Unchecked{Text: "Some routing", Reason: tooIntricate})
	}
}

func (c *checker) wanted(nodes ...survey.Node) bool {
	return c.only == nil || slices.ContainsFunc(nodes, func(n survey.Node) bool { return c.only[c.labelOf(n)] })
}

// sure returns the pairs of a question of either survey that are not in doubt.
func (c *checker) sure(q *survey.Question) []*pair.Pair {
	if c.guide == nil {
		return nil
	}
	pairs := c.Pairing.Of(q)
	if slices.ContainsFunc(pairs, func(p *pair.Pair) bool { return p.Doubt != "" || p.Spec.Doubt != "" }) {
		return nil
	}
	return pairs
}

// report adds a finding about a node of the program, unless its cause has one.
func (c *checker) report(why cause, at survey.Node, f finding.Finding) {
	if _, ok := c.reported[why]; ok {
		return
	}
	origin := at.Head().Origin
	f.Code, f.Key, f.Label = why.code, why.subject, c.labelOf(at)
	if f.StartLine == 0 {
		f.StartLine, f.EndLine = origin.Line, origin.EndLine
	}
	if b, ok := at.(*survey.Block); ok && b.Pass == nil && f.StartLine == origin.Line {
		f.EndLine = origin.Line + lineBreaks(origin.Element.Tag.Of(c.Program.Source))
	}
	c.reported[why] = len(c.findings)
	c.findings = append(c.findings, f)
}

// labelOf names a node, or for want of a label the question that it acts on.
func (c *checker) labelOf(n survey.Node) string {
	if label := n.Head().Label; label != "" {
		return label
	}
	nodes := c.graph.Nodes[c.graph.Index(n):]
	if _, opens := n.(*survey.Block); !opens {
		if reads := c.graph.own(n).reads; len(reads) > 0 {
			return reads[len(reads)-1].Question.Label
		}
	}
	if i := slices.IndexFunc(nodes, isAsked); i >= 0 {
		return nodes[i].Head().Label
	}
	return ""
}

func (c *checker) cannotCheck(n survey.Node, text, reason string) {
	u := finding.Unchecked{Label: c.labelOf(n), Text: text, Reason: reason}
	if !slices.Contains(c.unchecked, u) {
		c.unchecked = append(c.unchecked, u)
	}
}

// isAsked reports whether a node is a question that respondents see.
func isAsked(n survey.Node) bool {
	q, ok := n.(*survey.Question)
	return ok && !q.Hidden
}
