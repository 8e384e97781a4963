package local

import (
	"context"
	"errors"
	"strings"

	"canvass/session/api"
	"canvass/session/upstream"
)

// A file that is hosted on the platform is also kept beside the program, where
// the engine reads it. A write to it goes to the platform first.

func hosted(f api.File) upstream.File {
	return upstream.File{Name: f.Name, Public: f.Visibility == api.Public}
}

// fileHost returns the project that can host this survey's files.
func (b *Backend) fileHost() (*upstream.Decipher, error) {
	project, err := b.project()
	decipher, ok := project.(*upstream.Decipher)
	if err == nil && !ok {
		err = api.Errorf(api.NotLinked, "ConfirmIt has no public call for a survey's files")
	}
	return decipher, err
}

// checkHosting refuses a place in which this survey cannot have files.
func (b *Backend) checkHosting(hosting api.Hosting) error {
	switch hosting {
	case api.OwnStore:
		return nil
	case api.OnPlatform:
		_, err := b.fileHost()
		return err
	}
	return api.Invalidf("hosting", "hosting must be %s or %s", api.OwnStore, api.OnPlatform)
}

// MoveFile changes where a file is hosted.
func (b *Backend) MoveFile(ctx context.Context, id string, hosting api.Hosting) (api.File, error) {
	file, err := b.File(ctx, id)
	if err != nil || file.Hosting == hosting {
		return file, err
	}
	if err := b.checkHosting(hosting); err != nil {
		return api.File{}, err
	}
	if hosting == api.OwnStore {
		return b.takeBack(ctx, file)
	}
	data, err := b.store.FileContent(id)
	if err != nil {
		return api.File{}, err
	}
	link, err := b.upload(ctx, file, data)
	if err != nil {
		return api.File{}, err
	}
	return b.store.SetHosting(ctx, id, api.OnPlatform, link)
}

// upload puts data on the platform as a file's content, and returns its public URL.
func (b *Backend) upload(ctx context.Context, file api.File, data []byte) (string, error) {
	d, err := b.fileHost()
	if err != nil {
		return "", err
	}
	if strings.EqualFold(file.Name, upstream.ProgramName) {
		return "", api.Errorf(api.Forbidden, "on the platform %s is the program, which only Save can write", file.Name)
	}
	old, _ := b.store.FileContent(file.ID) // without it, what was last pushed decides
	err = b.push(ctx, d, hosted(file), data, old)
	if errors.Is(err, upstream.ErrEdited) {
		err = &upstream.Error{Message: "Decipher has a different " + file.Name + ", which was left alone."}
	}
	return d.FileURL(hosted(file)), upstreamFailure(d, err)
}

// writeThrough sends new content to the platform, if that is where the file is hosted.
func (b *Backend) writeThrough(ctx context.Context, file api.File, data []byte) error {
	if file.Hosting != api.OnPlatform {
		return nil
	}
	_, err := b.upload(ctx, file, data)
	return err
}

// takeBack removes a file from the platform, after keeping any edit made to it there.
func (b *Backend) takeBack(ctx context.Context, file api.File) (api.File, error) {
	d, err := b.fileHost()
	if api.HasCode(err, api.NotLinked) || strings.EqualFold(file.Name, upstream.ProgramName) {
		return b.store.SetHosting(ctx, file.ID, api.OwnStore, "")
	} else if err != nil {
		return api.File{}, err
	}
	data, exists, err := d.Download(ctx, hosted(file))
	if exists && api.Digest(data) != file.SHA256 {
		if _, err := b.store.AddFile(ctx, api.Upload{Name: file.Name, Data: data, Overwrite: true}); err != nil {
			return api.File{}, err
		}
	}
	if exists {
		err = d.Delete(ctx, hosted(file))
	}
	if err != nil {
		return api.File{}, upstreamFailure(d, err)
	}
	b.remember(ctx, hosted(file))
	return b.store.SetHosting(ctx, file.ID, api.OwnStore, "")
}
