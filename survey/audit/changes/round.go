package changes

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/audit"
	"canvass/survey/audit/pair"
	"canvass/survey/audit/uses"
	"canvass/survey/finding"
	"canvass/survey/scenario"
)

// Status says whether the program has caught up with a change.
type Status string

// The statuses.
const (
	Programmed    Status = "programmed"
	NotProgrammed Status = "not programmed"
	Unchecked     Status = "unchecked" // the audit cannot tell
)

// Retest is a scenario to run again.
type Retest struct {
	ID    string `json:"id"`
	Label string `json:"label"`
}

// Round is a new revision of a questionnaire, set against the one before.
type Round struct {
	Changes []Change `json:"changes"`
	// Scenarios are those of all the changes, each once.
	Scenarios []Retest `json:"scenarios"`
}

// Count returns how many changes have a status.
func (r Round) Count(status Status) int {
	n := 0
	for _, c := range r.Changes {
		if c.Status == status {
			n++
		}
	}
	return n
}

// Review works out a change round. The new revision is in.Questionnaire, and
// in.Program may be nil.
func Review(ctx context.Context, old *survey.Survey, in audit.Input) (Round, error) {
	r := Round{Changes: append([]Change{}, Between(old, in.Questionnaire)...), Scenarios: []Retest{}}
	if len(r.Changes) == 0 {
		return r, nil
	}
	plan, err := scenario.Discover(ctx, in.Questionnaire, func(scenario.Scenario) {})
	if err != nil {
		return r, err
	}
	for i := range r.Changes {
		r.Changes[i].Scenarios = []Retest{}
	}
	for _, s := range plan.Scenarios {
		wanted := false
		for i := range r.Changes {
			if c := &r.Changes[i]; c.isTestedBy(s) {
				c.Scenarios, wanted = append(c.Scenarios, Retest{s.ID, s.Label}), true
			}
		}
		if wanted {
			r.Scenarios = append(r.Scenarios, Retest{s.ID, s.Label})
		}
	}
	if in.Program == nil {
		return r, nil
	}
	before := in
	before.Questionnaire = old
	var p progress
	if p.was, err = auditOf(ctx, before); err != nil {
		return r, err
	}
	if p.is, err = auditOf(ctx, in); err != nil {
		return r, err
	}
	p.Input, p.index = in, uses.Of(in.Program)
	for i := range r.Changes {
		p.assess(&r.Changes[i])
	}
	return r, nil
}

// isTestedBy reports whether a scenario checks the question or turns on its
// answer. Where a question has gone, the whole paths show that the rest holds.
func (c *Change) isTestedBy(s scenario.Scenario) bool {
	switch c.Kind {
	case Text, Note, Renumbered:
		return false
	case Removed:
		return s.Kind == scenario.Path
	default:
		return slices.ContainsFunc(s.Checks, func(check scenario.Check) bool { return check.Question == c.Label }) ||
			slices.ContainsFunc(s.Inputs, func(in scenario.Input) bool { return in.Question == c.Label && !in.Incidental })
	}
}

// outcome is the program set against one revision.
type outcome struct {
	finding.Report
	pairing *pair.Pairing
}

func auditOf(ctx context.Context, in audit.Input) (outcome, error) {
	report, err := audit.Run(ctx, in, nil)
	return outcome{report, pair.Match(in.Questionnaire, in.Program, in.Corrections)}, err
}

// progress tells whether changes are programmed, from what an audit finds
// against the new revision and did not against the old.
type progress struct {
	audit.Input
	was, is outcome
	index   *uses.Index
}

func (p progress) assess(c *Change) {
	pairs := slices.Concat(p.is.pairing.Of(c.new), p.was.pairing.Of(c.old))
	var labels []string
	if len(pairs) > 0 {
		q := pairs[0].Program
		c.ProgramLabel, c.Line, c.Dependents = q.Label, q.Origin.Line, p.index.Dependents(q.Label, p.Engine.Quotas)
		labels = p.routingAfter(q)
	}
	for _, paired := range pairs {
		labels = append(labels, paired.Program.Label)
	}
	for _, f := range p.is.Issues {
		if c.isAbout(f, labels) && (f.Code == finding.MissingQuestion || f.Code == finding.ExtraQuestion || !p.foundBefore(f)) {
			c.Findings = append(c.Findings, f)
		}
	}
	unsure := slices.ContainsFunc(p.is.Unchecked, func(u finding.Unchecked) bool {
		return !slices.Contains(p.was.Unchecked, u) && (c.says(u.Text) || u.Label != "" && (u.Label == c.Label || slices.Contains(labels, u.Label)))
	})
	switch {
	case len(c.Findings) > 0:
		c.Status, c.Line = NotProgrammed, cmp.Or(c.Findings[0].StartLine, c.Line)
	case unsure || c.Kind == Note || c.Kind == Text && c.Details[0].New == "":
		c.Status = Unchecked
	default:
		c.Status = Programmed
	}
}

// routingAfter returns the labels of the terminates and jumps that follow a question.
func (p progress) routingAfter(q *survey.Question) []string {
	var labels []string
	passed := false
	for n := range p.Program.All() {
		switch n := n.(type) {
		case *survey.Question:
			if passed && !n.Hidden {
				return labels
			}
			passed = passed || n == q
		case *survey.Terminate, *survey.Jump:
			if label := n.Head().Label; passed && label != "" {
				labels = append(labels, label)
			}
		}
	}
	return labels
}

func (c *Change) isAbout(f finding.Finding, labels []string) bool {
	switch {
	case f.Code == finding.MissingQuestion && f.StartLine == 0:
		return c.new != nil && f.Label == c.Label && f.Quote == c.Wording
	case f.Code == finding.ExtraQuestion:
		return slices.Contains(labels, f.Label)
	case c.Kind == Removed:
		return f.Code == finding.UndefinedReference && strings.Contains(f.Message, cmp.Or(c.ProgramLabel, c.Label))
	case c.Kind == Renumbered:
		return false
	}
	return slices.Contains(labels, f.Label) || (c.Kind == Text || f.Label == "") && c.says(f.Quote)
}

// says reports whether some words are among those that the change brought in.
func (c *Change) says(words string) bool {
	return words != "" && slices.ContainsFunc(c.Details, func(d Detail) bool { return strings.Contains(d.New, words) })
}

func (p progress) foundBefore(f finding.Finding) bool {
	return slices.ContainsFunc(p.was.Issues, func(g finding.Finding) bool { return g.Key == f.Key && g.Message == f.Message && g.Quote == f.Quote })
}

// Summary counts the changes: "3 changes, 1 programmed, 2 not programmed".
func (r Round) Summary() string {
	summary := fmt.Sprintf("%d changes", len(r.Changes))
	if len(r.Changes) == 1 {
		summary = "1 change"
	}
	for _, status := range []Status{Programmed, NotProgrammed, Unchecked} {
		if n := r.Count(status); n > 0 {
			summary += fmt.Sprintf(", %d %s", n, status)
		}
	}
	return summary
}
