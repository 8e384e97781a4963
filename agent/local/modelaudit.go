package local

import (
	"context"

	"canvass/agent/modelaudit"
	"canvass/session/api"
	"canvass/survey/audit"
	"canvass/survey/finding"
	"canvass/survey/questionnaire"
)

// extendByModel has the model take up what the rules' report leaves unchecked.
func (b *Backend) extendByModel(ctx context.Context, in audit.Input, q api.Questionnaire, report finding.Report, emit func(finding.Finding)) (finding.Report, error) {
	if in.Questionnaire == nil || len(report.Unchecked) == 0 {
		return report, nil
	}
	m, err := b.model()
	if err != nil {
		return report, err
	}
	data, err := b.QuestionnaireContent(ctx, q.Revision)
	if err != nil {
		return report, err
	}
	document, err := questionnaire.Text(ctx, q.FileName, data, b.opts.Questionnaire)
	if err != nil {
		return report, err
	}
	auditor := modelaudit.Auditor{
		Model: m, CacheDir: b.opts.ModelCache, Input: in, Document: document,
		Reread: modelaudit.Rereader(q.FileName, data, b.opts.Questionnaire),
	}
	return auditor.Extend(ctx, report, emit)
}
