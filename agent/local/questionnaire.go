package local

import (
	"cmp"
	"context"
	"sync"

	"canvass/session/api"
	"canvass/survey"
	"canvass/survey/questionnaire"
)

// parsedQuestionnaire is the revision that was last read, since a PDF takes seconds.
type parsedQuestionnaire struct {
	mu    sync.Mutex
	of    api.Questionnaire
	model *survey.Survey
}

// Questionnaire returns the newest revision.
func (b *Backend) Questionnaire(context.Context) (api.Questionnaire, error) {
	return b.store.Questionnaire()
}

// QuestionnaireRevisions lists the revisions, newest first.
func (b *Backend) QuestionnaireRevisions(context.Context) ([]api.Questionnaire, error) {
	return b.store.Questionnaires()
}

// QuestionnaireContent returns the bytes that a revision was made from.
func (b *Backend) QuestionnaireContent(_ context.Context, revision int) ([]byte, error) {
	_, data, err := b.store.QuestionnaireContent(revision)
	return data, err
}

// SetQuestionnaire makes a survey file the questionnaire.
func (b *Backend) SetQuestionnaire(ctx context.Context, fileID string) (api.Questionnaire, error) {
	file, err := b.store.File(fileID)
	if err != nil {
		return api.Questionnaire{}, err
	}
	data, err := b.store.FileContent(fileID)
	if err != nil {
		return api.Questionnaire{}, err
	}
	return b.store.SetQuestionnaire(ctx, file, data)
}

// UploadQuestionnaire makes a document the questionnaire, if it can be read as
// one. Where nothing may be written, the revision is made without a file.
func (b *Backend) UploadQuestionnaire(ctx context.Context, name string, data []byte) (api.Questionnaire, error) {
	q := api.Questionnaire{FileName: name, SHA256: api.Digest(data)}
	if current, err := b.store.Questionnaire(); err == nil && current.SHA256 == q.SHA256 {
		return current, nil
	}
	if _, err := b.parse(ctx, q, func() ([]byte, error) { return data, nil }); err != nil {
		return api.Questionnaire{}, err
	}
	file := api.File{Name: name}
	if !b.store.Docs().InMemory() {
		var err error
		if file, err = api.EnsureFile(ctx, b, name, data); err != nil {
			return api.Questionnaire{}, err
		}
	}
	return b.store.SetQuestionnaire(ctx, file, data)
}

// requireQuestionnaire returns the newest revision for work that needs one.
func (b *Backend) requireQuestionnaire() (api.Questionnaire, error) {
	q, err := b.store.Questionnaire()
	if api.HasCode(err, api.NotFound) {
		err = api.Errorf(api.NoQuestionnaire, "the survey has no questionnaire; set one with -q FILE")
	}
	return q, err
}

// readQuestionnaire returns a revision as a model.
func (b *Backend) readQuestionnaire(ctx context.Context, q api.Questionnaire) (*survey.Survey, error) {
	return b.parse(ctx, q, func() ([]byte, error) { return b.QuestionnaireContent(ctx, q.Revision) })
}

func (b *Backend) parse(ctx context.Context, q api.Questionnaire, content func() ([]byte, error)) (*survey.Survey, error) {
	p := &b.parsed
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.model != nil && p.of.SHA256 == q.SHA256 && p.of.FileName == q.FileName {
		return p.model, nil
	}
	data, err := content()
	if err != nil {
		return nil, err
	}
	model, err := questionnaire.Read(ctx, q.FileName, data, b.opts.Questionnaire)
	if err != nil {
		return nil, cmp.Or[error](ctx.Err(), api.Invalidf("file", "%v", err))
	}
	p.of, p.model = q, model
	return model, nil
}
