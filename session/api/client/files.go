package client

import (
	"bytes"
	"context"
	"errors"
	"mime/multipart"
	"strconv"

	"canvass/session/api"
)

func (b *backend) Files(ctx context.Context) ([]api.File, error) {
	return list[api.File](ctx, b.request(api.RouteFiles))
}

func (b *backend) File(ctx context.Context, id string) (api.File, error) {
	return call[api.File](ctx, b.request(api.RouteFile, id))
}

func (b *backend) FileContent(ctx context.Context, id string) ([]byte, error) {
	return b.request(api.RouteFileContent, id).bytes(ctx)
}

func (b *backend) AddFile(ctx context.Context, upload api.Upload) (api.File, error) {
	if len(upload.Data) > api.MaxFileSize {
		return api.File{}, api.Errorf(api.PayloadTooLarge, "%s is over the limit of %d MB for a file", upload.Name, api.MaxFileSize>>20)
	}
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	var err error
	for name, value := range map[string]string{
		"visibility": string(upload.Visibility), "hosting": string(upload.Hosting), "overwrite": strconv.FormatBool(upload.Overwrite),
	} {
		if value != "" {
			err = errors.Join(err, form.WriteField(name, value))
		}
	}
	part, partErr := form.CreateFormFile("file", upload.Name)
	if partErr == nil {
		_, partErr = part.Write(upload.Data)
	}
	r := b.request(api.RouteAddFile)
	r.err = errors.Join(err, partErr, form.Close())
	r.contentType, r.body = form.FormDataContentType(), body.Bytes()
	return call[api.File](ctx, r)
}

func (b *backend) MoveFile(ctx context.Context, id string, hosting api.Hosting) (api.File, error) {
	return call[api.File](ctx, b.request(api.RouteMoveFile, id).with(api.MoveRequest{Hosting: hosting}))
}

func (b *backend) RemoveFile(ctx context.Context, id string) error {
	return b.request(api.RouteRemoveFile, id).do(ctx)
}

func (b *backend) FileVersions(ctx context.Context, id string) ([]api.FileVersion, error) {
	return list[api.FileVersion](ctx, b.request(api.RouteFileVersions, id))
}

func (b *backend) RestoreFile(ctx context.Context, id string, version int) (api.File, error) {
	return call[api.File](ctx, b.request(api.RouteRestoreFile, id, strconv.Itoa(version)))
}
