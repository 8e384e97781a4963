package local

import (
	"cmp"
	"context"
	"slices"
	"strings"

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
	if upload.Overwrite && len(upload.Data) <= api.MaxFileSize {
		files, err := b.store.Files()
		if i := slices.IndexFunc(files, func(f api.File) bool { return strings.EqualFold(f.Name, upload.Name) }); i >= 0 {
			err = b.writeThrough(ctx, files[i], upload.Data)
		}
		if err != nil {
			return api.File{}, err
		}
	}
	file, err := b.store.AddFile(ctx, upload)
	if err != nil || upload.Hosting != api.OnPlatform {
		return file, err
	}
	return b.MoveFile(ctx, file.ID, upload.Hosting)
}

// RemoveFile takes a file out of the survey. A copy on the platform stays, since
// the survey there may need it; moving the file back first removes that too.
func (b *Backend) RemoveFile(ctx context.Context, id string) error {
	return b.store.RemoveFile(ctx, id)
}

// FileVersions lists the contents that a file has had.
func (b *Backend) FileVersions(_ context.Context, id string) ([]api.FileVersion, error) {
	return b.store.FileVersions(id)
}

// RestoreFile makes an earlier version the newest.
func (b *Backend) RestoreFile(ctx context.Context, id string, version int) (api.File, error) {
	file, err := b.store.File(id)
	if err != nil {
		return api.File{}, err
	}
	data, err := b.store.FileVersion(id, version)
	if err != nil {
		return api.File{}, err
	}
	return b.AddFile(ctx, api.Upload{Name: file.Name, Data: data, Overwrite: true})
}
