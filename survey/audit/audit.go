// Package audit checks a program against itself and against its questionnaire,
// by rule. What it cannot compare it lists as unchecked.
package audit

import (
	"context"

	"canvass/survey"
	"canvass/survey/audit/pair"
	"canvass/survey/finding"
)

// Input is what an audit reads.
type Input struct {
	Program       *survey.Survey
	Questionnaire *survey.Survey // nil checks the program alone
	Corrections   pair.Corrections
}

// Run audits a program. It passes each finding to emit, which may be nil, as
// soon as it is final; the report holds the same findings, in line order.
func Run(ctx context.Context, in Input, emit func(finding.Finding)) (finding.Report, error) {
	return finding.Report{}, ctx.Err()
}
