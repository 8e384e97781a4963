package server

import (
	"cmp"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"strconv"

	"canvass/session/api"
)

const (
	bytesType = "application/octet-stream"
	formType  = "multipart/form-data"
	// formAllowance is the room that an upload has beside its file.
	formAllowance = 64 << 10
)

func fileEndpoints() []endpoint {
	add := plain(api.RouteAddFile, http.StatusCreated, "Add a file, or overwrite one", func(c *call) (api.File, error) {
		upload, err := c.upload()
		if err != nil {
			return api.File{}, err
		}
		return c.AddFile(c.ctx, upload)
	})
	add.in = body{mediaType: formType}
	return []endpoint{
		add,
		list(api.RouteFiles, "List the files, oldest first", func(f api.File) string { return f.ID },
			func(c *call) ([]api.File, error) { return c.Files(c.ctx) }),
		get(api.RouteFile, "Describe a file",
			func(c *call) (api.File, error) { return c.File(c.ctx, c.path("file")) }),
		download(api.RouteFileContent, "Read a file's bytes", func(c *call) (string, []byte, error) {
			file, err := c.File(c.ctx, c.path("file"))
			if err != nil {
				return "", nil, err
			}
			data, err := c.FileContent(c.ctx, file.ID)
			return file.ContentType, data, err
		}),
		send(api.RouteMoveFile, http.StatusOK, "Move a file between this server and the platform",
			func(c *call, req api.MoveRequest) (api.File, error) {
				return c.MoveFile(c.ctx, c.path("file"), req.Hosting)
			}, "hosting"),
		plain(api.RouteRemoveFile, http.StatusNoContent, "Remove a file",
			func(c *call) (none, error) { return none{}, c.RemoveFile(c.ctx, c.path("file")) }),
		list(api.RouteFileVersions, "List a file's versions, newest first", func(v api.FileVersion) string { return strconv.Itoa(v.Version) },
			func(c *call) ([]api.FileVersion, error) { return c.FileVersions(c.ctx, c.path("file")) }),
		plain(api.RouteRestoreFile, http.StatusOK, "Make an earlier version the newest",
			func(c *call) (api.File, error) { return c.RestoreFile(c.ctx, c.path("file"), c.number("version")) }),
	}
}

// download is an endpoint that answers with a user's bytes, which no browser may run.
func download(route api.Route, summary string, serve func(*call) (contentType string, data []byte, err error)) endpoint {
	return endpoint{route: route, summary: summary, status: http.StatusOK, out: body{mediaType: "*/*"}, serve: func(c *call) error {
		contentType, data, err := serve(c)
		if err != nil {
			return err
		}
		c.answer.Header().Set("Content-Disposition", "attachment")
		c.answer.Header().Set("Content-Security-Policy", "sandbox")
		return c.write(http.StatusOK, cmp.Or(contentType, bytesType), data)
	}}
}

func (c *call) upload() (upload api.Upload, err error) {
	mediaType, params, _ := mime.ParseMediaType(c.request.Header.Get("Content-Type"))
	if mediaType != formType {
		return upload, api.Invalidf("file", "a file is sent as %s", formType)
	}
	err = c.readBody(api.MaxFileSize+formAllowance, func(r io.Reader) error {
		form := multipart.NewReader(r, params["boundary"])
		for {
			part, err := form.NextPart()
			if err == io.EOF { //nolint:errorlint // a wrapped EOF is a form that was cut short
				return nil
			}
			if err == nil {
				err = readField(&upload, part)
			}
			if err != nil {
				return err
			}
		}
	})
	if err == nil && upload.Data == nil {
		err = api.Invalidf("file", "file is required")
	}
	return upload, err
}

func readField(upload *api.Upload, part *multipart.Part) error {
	data, err := io.ReadAll(part)
	if err != nil {
		return err
	}
	switch part.FormName() {
	case "file":
		// The name as it was sent: Part.FileName would quietly drop its folders.
		_, params, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
		upload.Name, upload.Data = params["filename"], data
	case "visibility":
		upload.Visibility = api.Visibility(data)
	case "hosting":
		upload.Hosting = api.Hosting(data)
	case "overwrite":
		if upload.Overwrite, err = strconv.ParseBool(string(data)); err != nil {
			return api.Invalidf("overwrite", "overwrite must be true or false")
		}
	}
	return nil
}
