package audit

import (
	"context"
	"slices"

	"canvass/survey"
	"canvass/survey/audit/logic"
	"canvass/survey/finding"
)

// checkLogic runs the checks that reason about conditions.
func (a *auditor) checkLogic(ctx context.Context) {
	if a.Program.Format != survey.Decipher {
		return
	}
	in := logic.Input{Program: a.Program, Uses: a.uses, Engine: a.Engine, Pairing: a.pairing, Corrections: a.Corrections}
	if !a.areStrangers() {
		in.Questionnaire = a.Questionnaire
	}
	findings, unchecked := logic.Check(ctx, in)
	for _, f := range findings {
		known := func(g finding.Finding) bool { return g.Code == f.Code && g.Label == f.Label }
		if f.Code != finding.DeadEnd || !slices.ContainsFunc(a.report.Issues, known) {
			a.publish(f)
		}
	}
	for _, u := range unchecked {
		a.unchecked(u.Label, u.Text, u.Reason)
	}
}

// escalate reports a wrong limit that leaves no answer at all as a dead end,
// which the same patch mends.
func (a *auditor) escalate(f *finding.Finding) {
	q, ok := a.program.labels[f.Label].(*survey.Question)
	if !ok || f.Code != finding.RangeMismatch && f.Code != finding.SelectionLimitMismatch {
		return
	}
	if reason := logic.Unanswerable(q); reason != "" {
		f.Code, f.Severity, f.Message = finding.DeadEnd, finding.Critical, reason+" "+f.Message
	}
}
