package local

import (
	"cmp"
	"context"

	"canvass/session/api"
)

// Files lists the files that were added to the survey.
func (b *Backend) Files(context.Context) ([]api.File, error) { return b.store.Files() }

// File describes one file.
func (b *Backend) File(_ context.Context, id string) (api.File, error) { return b.store.File(id) }

// FileContent returns a file's bytes.
func (b *Backend) FileContent(_ context.Context, id string) ([]byte, error) {
	return b.store.FileContent(id)
}

// AddFile writes a file beside the program.
func (b *Backend) AddFile(ctx context.Context, upload api.Upload) (api.File, error) {
	if err := b.checkHosting(cmp.Or(upload.Hosting, api.OwnStore)); err != nil {
		return api.File{}, err
	}
	file, err := b.store.AddFile(ctx, upload)
	if err != nil || upload.Hosting != api.OnPlatform {
		return file, err
	}
	return b.MoveFile(ctx, file.ID, upload.Hosting)
}

// RemoveFile takes a file out of the survey.
func (b *Backend) RemoveFile(ctx context.Context, id string) error {
	return b.store.RemoveFile(ctx, id)
}

// FileVersions lists the contents that a file has had.
func (b *Backend) FileVersions(_ context.Context, id string) ([]api.FileVersion, error) {
	return b.store.FileVersions(id)
}

// RestoreFile makes an earlier version the newest.
func (b *Backend) RestoreFile(ctx context.Context, id string, version int) (api.File, error) {
	return b.store.RestoreFile(ctx, id, version)
}
