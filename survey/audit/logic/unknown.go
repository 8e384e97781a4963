package logic

import (
	"fmt"
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/finding"
	"canvass/survey/interview"
)

// listUnknowns lists what the engine could not take into account.
func (c *checker) listUnknowns() {
	var scripted, quotas []string
	seen := map[string]bool{}
	for _, note := range append(c.whole.program.Unchecked(), c.trialNotes()...) {
		label := ""
		if note.Node != nil {
			label = note.Node.Head().Label
		}
		_, quota := note.Node.(*survey.Quota)
		switch {
		case quota:
			quotas = union(quotas, []string{note.Node.(*survey.Quota).Sheet})
		case strings.HasPrefix(note.Reason, "browser script"):
			scripted = union(scripted, []string{fmt.Sprint(note.Line)})
		case seen[note.Reason], c.faulty[note.Node]:
		case note.Kind == interview.Unknown, note.Kind == interview.Fault:
			seen[note.Reason] = true
			c.unchecked = append(c.unchecked, finding.Unchecked{Label: label, Reason: note.String()})
		}
	}
	if len(quotas) > 0 {
		reason := "quotas are taken as open; canvass simulate fills them"
		if len(c.Engine.Quotas) == 0 {
			reason = "there is no quota workbook, so quotas are taken as open"
		}
		c.unchecked = append(c.unchecked, finding.Unchecked{Text: "Quotas: " + strings.Join(quotas, ", "), Reason: reason})
	}
	if len(scripted) > 0 {
		c.unchecked = append(c.unchecked, finding.Unchecked{
			Text: "Browser script at line " + strings.Join(scripted, ", "), Reason: "it is not run, and may hide, fill or submit questions",
		})
	}
}

// trialNotes takes one respondent as far as it can, to meet code that fails or
// does not finish.
func (c *checker) trialNotes() []interview.Note {
	const tries = 60
	if !slices.ContainsFunc(c.graph.Nodes, func(n survey.Node) bool { return len(c.graph.codes[n]) > 0 }) {
		return nil
	}
	s := c.newSearch(probe{at: c.graph.Nodes[len(c.graph.Nodes)-1], alone: true, judge: func(*run) *verdict { return &verdict{} }})
	furthest := &run{Respondent: &interview.Respondent{}}
	s.onRun = func(r *run) {
		if len(r.Steps) > len(furthest.Steps) {
			furthest = r
		}
	}
	s.solve(c.whole, nil, cause{}, tries, nil)
	return furthest.Notes
}
