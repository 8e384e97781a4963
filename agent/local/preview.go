package local

import (
	"context"
	"errors"

	"canvass/session/api"
	"canvass/session/upstream"
)

// Preview reports the state of the upstream preview. It only reads from the platform.
func (b *Backend) Preview(ctx context.Context) (api.Preview, error) {
	return b.preview(ctx, false, false)
}

// StartPreview prepares the upstream preview, unless this revision has one and force is false.
func (b *Backend) StartPreview(ctx context.Context, force bool) (api.Preview, error) {
	return b.preview(ctx, true, force)
}

// preview gives every cause that the user can mend as the reason of a blocked preview.
func (b *Backend) preview(ctx context.Context, start, force bool) (api.Preview, error) {
	s, err := b.Survey(ctx)
	if err != nil {
		return api.Preview{}, err
	}
	link, err := b.link()
	if err != nil {
		return api.Preview{}, err
	}
	p := api.Preview{Status: api.PreviewReady, URL: s.PreviewURL, ContentRevision: s.ContentRevision}
	if p.URL == "" && s.Platform != api.Decipher && s.Platform != api.ConfirmIt {
		p.Status, p.Reason = api.PreviewUnsupported, api.Nullable("canvass has no preview for "+string(s.Platform)+"; give it a preview URL")
		return p, nil
	}
	project, err := b.opts.Upstream.open(link)
	decipher, isDecipher := project.(*upstream.Decipher)
	confirmIt, isConfirmIt := project.(*upstream.ConfirmIt)
	switch {
	case p.URL != "":
		// A URL of the user's own is ready whatever the platform says, but it may lead to a live survey.
		if isDecipher && err == nil {
			state, _ := decipher.State(ctx)
			p.Live = state == "live"
		}
		return p, nil
	case err != nil:
	case isDecipher:
		err = b.previewDecipher(ctx, decipher, link.Test, start, &p)
	case isConfirmIt:
		err = b.previewConfirmIt(ctx, confirmIt, link.Test, start, force, &p)
	}
	if err != nil {
		p.Status, p.URL, p.Reason = api.PreviewBlocked, "", api.Nullable(err.Error())
	}
	return p, ctx.Err()
}

func (b *Backend) keepTest(ctx context.Context, test upstream.Test) error {
	return b.changeLink(ctx, func(link *upstream.Link) { link.Test = test })
}

func (b *Backend) previewDecipher(ctx context.Context, d *upstream.Decipher, test upstream.Test, start bool, p *api.Preview) error {
	state, err := d.State(ctx)
	p.URL, p.Live = api.Nullable(d.URL()), state == "live"
	switch {
	case err != nil:
		return err
	case state == "closed":
		return errors.New("the survey is closed on Decipher")
	case p.Live:
		p.Reason = "The survey is live: it records every interview as a real response."
		return nil
	case start:
		login, err := d.AsksForLogin(ctx)
		if err != nil {
			return err
		}
		if test = (upstream.Test{}); login {
			test.Failure = "the survey asks for a login; set a test link that needs none with canvass link --preview-url"
		}
		if err := b.keepTest(ctx, test); err != nil {
			return err
		}
	}
	if test.Failure != "" {
		return errors.New(test.Failure)
	}
	return nil
}

func (b *Backend) previewConfirmIt(ctx context.Context, c *upstream.ConfirmIt, test upstream.Test, start, force bool, p *api.Preview) (err error) {
	switch {
	case start && (force || test.Task == "" || test.Failure != "" || test.Revision != p.ContentRevision):
		test = upstream.Test{Revision: p.ContentRevision}
		if test.Task, err = c.Launch(ctx); err != nil {
			test.Failure = err.Error()
		}
		err = b.keepTest(ctx, test)
	case test.Failure != "":
	case test.Task == "":
		return errors.New("no test has been launched yet")
	case test.URL == "":
		if test.URL, err = c.TestLink(ctx, test.Task); err != nil || test.URL != "" {
			err = b.endLaunch(ctx, test, err)
		}
	}
	if err == nil && test.Failure != "" {
		err = errors.New(test.Failure)
	}
	p.URL, p.ContentRevision = api.Nullable(test.URL), test.Revision
	if p.Reason = "ConfirmIt stops an external test at 100 interviews."; test.URL == "" {
		p.Status, p.Reason = api.PreviewPreparing, "ConfirmIt is launching an external test."
	}
	return err
}

// endLaunch keeps how a launch ended, unless a newer one has begun or the
// failure was only in asking.
func (b *Backend) endLaunch(ctx context.Context, test upstream.Test, failure error) error {
	if refusal, ok := errors.AsType[*upstream.Error](failure); ok && refusal.Status == 0 {
		test.Failure = refusal.Message
	} else if failure != nil {
		return failure
	}
	return errors.Join(failure, b.changeLink(ctx, func(link *upstream.Link) {
		if link.Test.Task == test.Task {
			link.Test = test
		}
	}))
}
