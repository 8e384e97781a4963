package local

import (
	"context"

	"canvass/session/api"
)

func errNotLinked() error {
	return api.Errorf(api.NotLinked, "the survey is not linked to a platform")
}

// describeLink fills in the survey's link fields.
func (b *Backend) describeLink(*api.Survey) error { return nil }

// updateLink makes the changes that a patch has for the link fields.
func (b *Backend) updateLink(_ context.Context, patch api.SurveyPatch) error {
	if patch.IntegrationID.Value+patch.UpstreamSurveyID.Value+patch.PreviewURL.Value != "" {
		return api.Invalidf("integration_id", "no platform is configured")
	}
	return nil
}

// Save writes a new tip.
func (b *Backend) Save(ctx context.Context, req api.SaveRequest) (api.Saved, error) {
	return b.store.Save(ctx, req, nil)
}

// MoveFile changes where a file is hosted.
func (b *Backend) MoveFile(ctx context.Context, id string, hosting api.Hosting) (api.File, error) {
	file, err := b.File(ctx, id)
	if err != nil || file.Hosting == hosting {
		return file, err
	}
	return api.File{}, b.checkHosting(hosting)
}

// checkHosting refuses a place in which this survey cannot have files.
func (b *Backend) checkHosting(hosting api.Hosting) error {
	switch hosting {
	case api.OwnStore:
		return nil
	case api.OnPlatform:
		return errNotLinked()
	}
	return api.Invalidf("hosting", "hosting must be %s or %s", api.OwnStore, api.OnPlatform)
}

// Preview reports the state of the upstream preview.
func (b *Backend) Preview(ctx context.Context) (api.Preview, error) {
	s, err := b.Survey(ctx)
	return api.Preview{Status: api.PreviewBlocked, Reason: api.Nullable(errNotLinked().Error()), ContentRevision: s.ContentRevision}, err
}

// StartPreview begins to prepare the upstream preview.
func (b *Backend) StartPreview(ctx context.Context, _ bool) (api.Preview, error) {
	return b.Preview(ctx)
}
