package local

import (
	"context"
	"errors"
	"net/url"

	"canvass/session/api"
	"canvass/session/atomicfile"
	"canvass/session/upstream"
	"canvass/survey/textfile"
)

// Upstream is the user's own platform settings. The zero value has none.
type Upstream struct {
	Links upstream.Links
	// Integration returns the account with a name, and is called only when one is needed.
	Integration func(name string) (upstream.Integration, error)
}

func (u Upstream) open(link upstream.Link) (upstream.Project, error) {
	if !link.Linked() {
		return nil, api.Errorf(api.NotLinked, "the survey is not linked to a platform; canvass link ties it to a project")
	}
	if u.Integration == nil {
		return nil, errors.New("no platform is configured")
	}
	account, err := u.Integration(link.Integration)
	if err != nil {
		return nil, err
	}
	return account.Open(link.Project)
}

func (b *Backend) link() (upstream.Link, error) { return b.opts.Upstream.Links.Of(b.store.Program()) }

func (b *Backend) changeLink(ctx context.Context, change func(*upstream.Link)) error {
	return b.opts.Upstream.Links.Update(context.WithoutCancel(ctx), b.store.Program(), change)
}

// describeLink fills in the survey's link fields.
func (b *Backend) describeLink(s *api.Survey) error {
	link, err := b.link()
	s.IntegrationID, s.UpstreamSurveyID, s.PreviewURL = api.Nullable(link.Integration), api.Nullable(link.Project), api.Nullable(link.PreviewURL)
	return err
}

// updateLink makes the changes that a patch has for the link fields.
func (b *Backend) updateLink(ctx context.Context, patch api.SurveyPatch) error {
	if !patch.IntegrationID.Set && !patch.UpstreamSurveyID.Set && !patch.PreviewURL.Set {
		return nil
	}
	if u, err := url.Parse(patch.PreviewURL.Value); patch.PreviewURL.Value != "" && (err != nil || u.Host == "" || u.Scheme != "https" && u.Scheme != "http") {
		return api.Invalidf("preview_url", "the preview URL must start with https:// or http://")
	}
	link, err := b.link()
	if err != nil {
		return err
	}
	if relink(&link, patch); link.Linked() && (patch.IntegrationID.Set || patch.UpstreamSurveyID.Set) {
		if _, err := b.opts.Upstream.open(link); err != nil {
			return api.Invalidf("integration_id", "%v", err)
		}
	}
	return b.changeLink(ctx, func(link *upstream.Link) { relink(link, patch) })
}

func relink(link *upstream.Link, patch api.SurveyPatch) {
	old := *link
	for field, change := range map[*string]api.Change{
		&link.Integration: patch.IntegrationID, &link.Project: patch.UpstreamSurveyID, &link.PreviewURL: patch.PreviewURL,
	} {
		if change.Set {
			*field = change.Value
		}
	}
	if link.Integration != old.Integration || link.Project != old.Project {
		link.Seen, link.Test = nil, upstream.Test{}
	}
}

// Save writes a new tip. A survey that is linked to Decipher is pushed first,
// and stays as it was if that fails.
func (b *Backend) Save(ctx context.Context, req api.SaveRequest) (api.Saved, error) {
	link, err := b.link()
	if err != nil {
		return api.Saved{}, err
	}
	if !link.Linked() {
		return b.store.Save(ctx, req, nil)
	}
	project, err := b.opts.Upstream.open(link)
	if err != nil {
		return api.Saved{}, upstreamFailure(project, err)
	}
	decipher, ok := project.(*upstream.Decipher)
	if !ok {
		saved, err := b.store.Save(ctx, req, nil)
		saved.Notice = "ConfirmIt was not updated: it has no public call that replaces a survey, so make the change there yourself."
		return saved, err
	}
	var pushed bool
	saved, err := b.store.Save(ctx, req, func(old api.Content, data []byte) error {
		err := b.push(ctx, decipher, upstream.File{Name: upstream.ProgramName}, data, []byte(old.Text))
		if pushed = err == nil; errors.Is(err, upstream.ErrEdited) {
			err = &upstream.Error{Message: "The program on Decipher has changes that this copy lacks, and was left alone. " +
				"Pull it (from the command palette, or with canvass pull), restore your draft on top of it, and save again."}
		}
		return upstreamFailure(project, err)
	})
	if saved.Pushed = pushed; pushed && err != nil {
		err = errors.Join(err, errors.New("the platform did take the new program"))
	}
	return saved, err
}

// push sends data over old, or over whatever canvass last saw of the file.
func (b *Backend) push(ctx context.Context, d *upstream.Decipher, f upstream.File, data, old []byte) error {
	link, err := b.link()
	if err != nil {
		return err
	}
	// Should the answer be lost, what was sent must not look like someone's edit.
	sent, seen := upstream.Fingerprint(f, data), link.Seen[f.Path()]
	b.remember(ctx, f, append(seen, sent)...)
	err = d.Push(ctx, f, data, append(seen, upstream.Fingerprint(f, old)))
	if refusal, ok := errors.AsType[*upstream.Error](err); ok && refusal.Status < 500 || errors.Is(err, upstream.ErrEdited) {
		b.remember(ctx, f, seen...)
	} else if err == nil {
		b.remember(ctx, f, sent)
	}
	return err
}

// remember notes what a file on the platform may hold. Failing to is safe: the
// next push is at worst refused, until a pull.
func (b *Backend) remember(ctx context.Context, f upstream.File, fingerprints ...string) {
	_ = b.changeLink(ctx, func(link *upstream.Link) {
		if link.Seen == nil {
			link.Seen = map[string][]string{}
		}
		if link.Seen[f.Path()] = fingerprints; len(fingerprints) == 0 {
			delete(link.Seen, f.Path())
		}
	})
}

// upstreamFailure puts a failure to reach or to change a project on the wire.
func upstreamFailure(project upstream.Project, err error) error {
	if err == nil || api.HasCode(err, api.NotLinked) {
		return err
	}
	failure := api.Errorf(api.UpstreamPushFailed, "%v", err)
	failure.Details.Platform = api.Decipher
	if _, ok := project.(*upstream.ConfirmIt); ok {
		failure.Details.Platform = api.ConfirmIt
	}
	if refusal, ok := errors.AsType[*upstream.Error](err); ok {
		failure.Details.UpstreamStatus, failure.Details.Errors = refusal.Status, refusal.Faults
	}
	return failure
}

func (b *Backend) project() (upstream.Project, error) {
	link, err := b.link()
	if err != nil {
		return nil, err
	}
	project, err := b.opts.Upstream.open(link)
	return project, upstreamFailure(project, err)
}

// Pull makes the platform's program the tip. The old tip stays as a revision.
func (b *Backend) Pull(ctx context.Context) (api.Content, error) {
	project, err := b.project()
	if err != nil {
		return api.Content{}, err
	}
	// The tip is read first, so that a Save during the download is not undone.
	tip, err := b.store.Tip()
	if err != nil && !api.HasCode(err, api.NotFound) {
		return api.Content{}, err
	}
	data, err := project.Program(ctx)
	if err != nil {
		return api.Content{}, upstreamFailure(project, err)
	}
	if tip, err = b.takeProgram(ctx, tip, data); err == nil {
		program := upstream.File{Name: upstream.ProgramName}
		b.remember(ctx, program, upstream.Fingerprint(program, data))
	}
	return tip, err
}

// takeProgram saves data over tip. A first copy keeps the platform's own bytes,
// since there is no encoding on disk to follow.
func (b *Backend) takeProgram(ctx context.Context, tip api.Content, data []byte) (api.Content, error) {
	if tip.Number == 0 && len(data) <= api.MaxContentSize {
		if err := atomicfile.Create(b.store.Program(), data, atomicfile.Options{}); err != nil {
			return api.Content{}, err
		}
		return b.store.Tip()
	}
	text, _ := textfile.Decode(data)
	saved, err := b.store.Save(ctx, api.SaveRequest{Text: text, BaseRevision: tip.Number, BaseSHA256: tip.SHA256, Message: "Pulled from the platform"}, nil)
	return saved.Content, err
}
