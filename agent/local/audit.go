package local

import (
	"context"
	"runtime"

	"golang.org/x/sync/semaphore"

	"canvass/session/api"
	"canvass/session/store"
	"canvass/survey"
	"canvass/survey/audit"
	"canvass/survey/finding"
	"canvass/survey/program"
)

// StartAudit audits a revision, or the text of a draft, in the background.
func (b *Backend) StartAudit(_ context.Context, req api.AuditRequest) (api.StartedAudit, error) {
	if req.AI {
		if _, err := b.model(); err != nil {
			return api.StartedAudit{}, err
		}
	}
	content, err := b.auditedContent(req)
	if err != nil {
		return api.StartedAudit{}, err
	}
	q, err := b.requireQuestionnaire()
	if err != nil && (!req.QuestionnaireOptional || !api.HasCode(err, api.NoQuestionnaire)) {
		return api.StartedAudit{}, err
	}
	a := b.beginAudit(api.Audit{
		ID: newID(), WorkflowID: newID(), Status: api.Running, AI: req.AI,
		ContentRevision: content.Number, ContentSHA256: content.SHA256, QuestionnaireRevision: q.Revision,
		CreatedAt: store.Now(),
	}, content.Text, q.FileName)
	id, runID := a.record.ID, a.record.WorkflowID

	var report finding.Report
	run, err := b.startRun(job{
		kind: api.AuditRun, id: runID, transient: req.Draft != nil,
		work: func(ctx context.Context, emit emitFunc) (_ any, err error) {
			report, err = b.check(ctx, content.Text, q, req.AI, func(f finding.Finding) {
				emit(api.AuditIssue, api.IssueChunk{Issue: a.add(f)})
			})
			return nil, err
		},
		ended: func(end api.RunEnd) { b.endAudit(a, end, report) },
	})
	return api.StartedAudit{Run: run, AuditID: id}, err
}

func (b *Backend) auditedContent(req api.AuditRequest) (api.Content, error) {
	switch {
	case req.Draft != nil:
		return api.Content{Revision: api.Revision{SHA256: api.DigestText(*req.Draft)}, Text: *req.Draft}, nil
	case req.ContentRevision != 0:
		return b.store.Revision(req.ContentRevision)
	}
	return b.requireTip()
}

// requireTip returns the tip for work that needs a program.
func (b *Backend) requireTip() (api.Content, error) {
	tip, err := b.store.Tip()
	if api.HasCode(err, api.NotFound) {
		err = api.Errorf(api.NoContent, "the survey has no program yet")
	}
	return tip, err
}

// check reads both documents and runs the audit's rules, and then with ai the
// model. A q of revision 0 is none.
func (b *Backend) check(ctx context.Context, text string, q api.Questionnaire, ai bool, emit func(finding.Finding)) (finding.Report, error) {
	var in audit.Input
	var err error
	if q.Revision > 0 {
		if in.Questionnaire, err = b.readQuestionnaire(ctx, q); err != nil {
			return finding.Report{}, err
		}
		if in.Corrections, err = b.Corrections(ctx); err != nil {
			return finding.Report{}, err
		}
	}
	report, err := b.runRules(ctx, &in, text, emit)
	if err != nil || !ai {
		return report, err
	}
	return b.extendByModel(ctx, in, q, report, emit)
}

// runRules completes in with the program, and audits it when a core is free.
// More audits at once would end no sooner, and each holds a whole program's model.
func (b *Backend) runRules(ctx context.Context, in *audit.Input, text string, emit func(finding.Finding)) (_ finding.Report, err error) {
	if err := b.opts.cores.Acquire(ctx, 1); err != nil {
		return finding.Report{}, err
	}
	defer b.opts.cores.Release(1)
	if in.Program, err = readProgram(text); err != nil {
		return finding.Report{}, err
	}
	if in.Engine, err = api.EngineOptions(ctx, b, text); err != nil {
		return finding.Report{}, err
	}
	return audit.Run(ctx, *in, emit)
}

// newCores counts at least two, so that one long audit never holds up all others.
func newCores() *semaphore.Weighted {
	return semaphore.NewWeighted(int64(max(runtime.GOMAXPROCS(0), 2)))
}

// readProgram reads a program, which fails only past a limit.
func readProgram(text string) (*survey.Survey, error) {
	model, err := program.Read(text)
	if err != nil {
		return nil, api.Errorf(api.PayloadTooLarge, "%v", err)
	}
	return model, nil
}
