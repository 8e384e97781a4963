package workbench

import (
	"context"

	"canvass/session/api"
	"canvass/survey/audit"
	"canvass/survey/audit/changes"
	"canvass/survey/program"
	"canvass/survey/scenario"
)

// ChangeRound is the newest questionnaire set against the one before, and against the buffer.
type ChangeRound struct {
	changes.Round
	Old, New api.Questionnaire
}

// ChangeRound works out the latest change round.
func (w *Workbench) ChangeRound(ctx context.Context) (ChangeRound, error) {
	revisions, err := w.backend.QuestionnaireRevisions(ctx)
	if w.observe(err) != nil {
		return ChangeRound{}, err
	}
	if len(revisions) < 2 {
		return ChangeRound{}, api.Errorf(api.NoQuestionnaire, "there is no earlier questionnaire to compare with")
	}
	r := ChangeRound{Old: revisions[1], New: revisions[0]}
	old, err := w.readQuestionnaire(ctx, r.Old)
	if err != nil {
		return r, err
	}
	in, err := w.AuditInput(ctx, w.doc.Snapshot().New.String())
	if err != nil {
		return r, err
	}
	if in.Questionnaire, err = w.readQuestionnaire(ctx, r.New); err != nil {
		return r, err
	}
	r.Round, err = changes.Review(ctx, old, in)
	return r, err
}

// AuditInput gathers all that an audit of some text reads, but the questionnaire.
func (w *Workbench) AuditInput(ctx context.Context, text string) (in audit.Input, err error) {
	if in.Program, err = program.Read(text); err != nil {
		return in, err
	}
	if in.Corrections, err = w.backend.Corrections(ctx); w.observe(err) != nil {
		return in, err
	}
	in.Engine, err = api.EngineOptions(ctx, w.backend, text)
	return in, w.observe(err)
}

// Retest runs a round's scenarios on the buffer, discovering them first if
// the Testbook's are of another questionnaire.
func (w *Workbench) Retest(ctx context.Context, r ChangeRound) ([]scenario.Result, error) {
	if err := w.LoadTestbook(); err != nil {
		return nil, err
	}
	if w.Testbook().Questionnaire != r.New.SHA256 {
		if _, err := w.Discover(ctx, false); err != nil {
			return nil, err
		}
	}
	var o TestOptions
	for _, s := range r.Scenarios {
		o.IDs = append(o.IDs, s.ID)
	}
	return w.Test(ctx, o)
}
