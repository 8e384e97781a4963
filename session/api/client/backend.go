package client

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"canvass/session/api"
)

// pollInterval paces Watch. The API has no events, so a client must ask.
const pollInterval = 3 * time.Second

// backend is one survey on the server. Its methods are documented in package api.
type backend struct {
	client *Client
	id     string

	streamURLs sync.Map // by run id, until its stream has ended
	lastTip    atomic.Pointer[taggedContent]
}

// taggedContent is an answer with its ETag, which is empty if the server gives none.
type taggedContent struct {
	api.Content
	tag string
}

func (b *backend) request(route api.Route, values ...string) request {
	return b.client.request(route, append([]string{b.id}, values...)...)
}

func (b *backend) Watch(ctx context.Context, changed func()) error {
	for pause(ctx, pollInterval) {
		changed()
	}
	return nil
}

func (b *backend) Survey(ctx context.Context) (api.Survey, error) {
	return call[api.Survey](ctx, b.request(api.RouteSurvey))
}

func (b *backend) UpdateSurvey(ctx context.Context, patch api.SurveyPatch) (api.Survey, error) {
	return call[api.Survey](ctx, b.request(api.RouteUpdateSurvey).with(patch))
}

// Tip always asks the server, which sends the text only if it has changed.
func (b *backend) Tip(ctx context.Context) (_ api.Content, err error) {
	var fresh taggedContent
	r, last := b.request(api.RouteTip), b.lastTip.Load()
	if r.answerTag = &fresh.tag; last != nil {
		r.heldTag = last.tag
	}
	switch fresh.Content, err = r.content(ctx); {
	case errors.Is(err, errUnchanged):
		return last.Content, nil
	case err == nil:
		b.lastTip.Store(&fresh)
	}
	return fresh.Content, err
}

func (b *backend) Pull(ctx context.Context) (api.Content, error) {
	return b.request(api.RoutePull).content(ctx)
}

func (b *backend) Revision(ctx context.Context, n int) (api.Content, error) {
	return b.request(api.RouteRevision, strconv.Itoa(n)).content(ctx)
}

// content digests the text itself: drafts are keyed by that, and a server may omit it.
func (r request) content(ctx context.Context) (api.Content, error) {
	c, err := call[api.Content](ctx, r)
	c.SHA256 = api.DigestText(c.Text)
	return c, err
}

func (b *backend) Revisions(ctx context.Context) ([]api.Revision, error) {
	return list[api.Revision](ctx, b.request(api.RouteRevisions))
}

func (b *backend) Save(ctx context.Context, req api.SaveRequest) (api.Saved, error) {
	if !utf8.ValidString(req.Text) {
		return api.Saved{}, api.Invalidf("content", "the text has bytes that are not UTF-8, which would not arrive as they are")
	}
	saved, err := call[api.Saved](ctx, b.request(api.RouteSave).with(req))
	if saved.Text == "" {
		saved.Text = req.Text // a server need not send it back
	}
	saved.SHA256 = api.DigestText(saved.Text)
	return saved, err
}

func (b *backend) Questionnaire(ctx context.Context) (api.Questionnaire, error) {
	return call[api.Questionnaire](ctx, b.request(api.RouteQuestionnaire))
}

func (b *backend) SetQuestionnaire(ctx context.Context, fileID string) (api.Questionnaire, error) {
	return call[api.Questionnaire](ctx, b.request(api.RouteSetQuestionnaire).with(api.QuestionnaireRequest{FileID: fileID}))
}

func (b *backend) UploadQuestionnaire(ctx context.Context, name string, data []byte) (api.Questionnaire, error) {
	if current, err := b.Questionnaire(ctx); err == nil && current.SHA256 == api.Digest(data) || err != nil && !api.HasCode(err, api.NotFound) {
		return current, err
	}
	file, err := api.EnsureFile(ctx, b, name, data)
	if err != nil {
		return api.Questionnaire{}, err
	}
	return b.SetQuestionnaire(ctx, file.ID)
}

func (b *backend) QuestionnaireRevisions(ctx context.Context) ([]api.Questionnaire, error) {
	return list[api.Questionnaire](ctx, b.request(api.RouteQuestionnaireRevisions))
}

// QuestionnaireContent takes the revision's file from a server that lacks the
// route, as long as that still has the revision's bytes.
func (b *backend) QuestionnaireContent(ctx context.Context, revision int) ([]byte, error) {
	data, err := b.request(api.RouteQuestionnaireContent, strconv.Itoa(revision)).bytes(ctx)
	if !api.HasCode(err, api.NotFound) {
		return data, err
	}
	revisions, _ := b.QuestionnaireRevisions(ctx)
	for _, q := range revisions {
		if q.Revision != revision {
			continue
		}
		if data, err := b.FileContent(ctx, q.FileID); err == nil && (q.SHA256 == "" || q.SHA256 == api.Digest(data)) {
			return data, nil
		}
	}
	return nil, err
}

func (b *backend) Preview(ctx context.Context) (api.Preview, error) {
	return call[api.Preview](ctx, b.request(api.RoutePreview))
}

func (b *backend) StartPreview(ctx context.Context, force bool) (api.Preview, error) {
	return call[api.Preview](ctx, b.request(api.RouteStartPreview).with(api.PreviewRequest{Force: force}))
}
