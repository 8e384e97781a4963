// Package modelaudit has a model take up what an audit's rules left unchecked.
//
// The model is trusted as little as it can be. First it only rewords the
// instructions that were not understood, without seeing the program, and the
// same exact rules compare those. It judges directly only what is left, and a
// finding of its own counts only if it quotes both documents. Its "no fault"
// is never a pass.
package modelaudit

import (
	"cmp"
	"context"
	"math"
	"slices"

	"canvass/agent/model"
	"canvass/survey"
	"canvass/survey/audit"
	"canvass/survey/finding"
	"canvass/survey/questionnaire/phrase"
)

// batchSize is how many items go into one request.
const batchSize = 20

// Auditor extends one audit.
type Auditor struct {
	Model model.Model
	// CacheDir keeps the model's answers by what was asked; "" keeps none.
	CacheDir string
	// Input is what the rules were given. It has a questionnaire.
	Input audit.Input
	// Document is the questionnaire as text, whose lines its origins name.
	Document string
	// Reread reads the questionnaire again with some instructions reworded.
	Reread func(context.Context, []phrase.Restatement) (*survey.Survey, error)
}

// Extend returns the rules' report with the model's findings added, each of
// which it also passes to emit. A model that fails takes nothing away: the
// report then says so among what is unchecked. The only error is ctx's.
func (a *Auditor) Extend(ctx context.Context, report finding.Report, emit func(finding.Finding)) (finding.Report, error) {
	known := map[string]bool{}
	for _, f := range report.Issues {
		known[f.Key] = true
	}
	add := func(f finding.Finding) {
		if !known[f.Key] {
			known[f.Key], f.FromModel = true, true
			report.Issues = append(report.Issues, f)
			emit(f)
		}
	}
	unchecked, err := a.compareRestated(ctx, report.Unchecked, add)
	if err == nil {
		unchecked, err = a.judge(ctx, unchecked, add)
	}
	if report.Unchecked = unchecked; err != nil {
		report.Unchecked = append(report.Unchecked, finding.Unchecked{Reason: "the model did not finish: " + err.Error()})
	}
	slices.SortStableFunc(report.Issues, func(x, y finding.Finding) int {
		return cmp.Compare(cmp.Or(x.StartLine, math.MaxInt), cmp.Or(y.StartLine, math.MaxInt))
	})
	return report, ctx.Err()
}
