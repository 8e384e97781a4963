package local_test

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"canvass/session/api"
)

type endless struct{}

func (endless) Read(p []byte) (int, error) { return copy(p, strings.Repeat(" ", len(p))), nil }

func TestRequestsThatOurClientNeverSends(t *testing.T) {
	catalog := openCatalog(t, t.TempDir(), nil)
	s, err := catalog.CreateSurvey(t.Context(), api.NewSurvey{Name: "a", Platform: api.Decipher, Content: "kept"})
	if err != nil {
		t.Fatal(err)
	}
	origin, own := serveCatalog(t, catalog), api.RouteSurvey.Path(s.ID)
	text := strings.NewReader
	for _, c := range []struct {
		key, method, path string
		body              io.Reader
		status            int
		field             string
	}{
		{"", "GET", "/health", nil, 200, ""},
		{"", "GET", own, nil, 401, ""},
		{"wrong", "GET", "/elsewhere", nil, 401, ""},
		{contractKey, "GET", "/elsewhere", nil, 404, ""},
		{contractKey, "GET", "/v1/surveys/..%2F..%2Fa/content", nil, 404, ""},
		{contractKey, "GET", own + "/audits/..%2Ffiles", nil, 404, ""},
		{contractKey, "GET", own + "/content/revisions/x", nil, 404, ""},
		{contractKey, "GET", own + "/files?limit=0", nil, 400, "limit"},
		{contractKey, "GET", own + "/files?cursor=x", nil, 400, "cursor"},
		{contractKey, "PUT", own + "/content", text(`{"base_revision":1}`), 400, "content"},
		{contractKey, "PUT", own + "/content", text(`{"content":"x"}`), 400, "base_revision"},
		{contractKey, "PUT", own + "/content", text(`{"content":1,"base_revision":1}`), 400, "content"},
		{contractKey, "PUT", own + "/content", text(`{"content":"x"`), 400, "body"},
		{contractKey, "PUT", own + "/content", io.LimitReader(endless{}, api.MaxJSONSize+1), 413, ""},
		{contractKey, "POST", own + "/conversations", io.LimitReader(endless{}, api.MaxJSONSize), 201, ""},
		{contractKey, "POST", own + "/files", text("{}"), 400, "file"},
		{contractKey, "GET", own + "/model", nil, 503, ""},
	} {
		req, _ := http.NewRequestWithContext(t.Context(), c.method, origin+c.path, c.body)
		req.Header.Set("Authorization", "Bearer "+c.key)
		resp, err := http.DefaultClient.Do(req)
		if err != nil {
			t.Fatal(err)
		}
		var got api.ErrorBody
		if err := json.NewDecoder(resp.Body).Decode(&got); err != nil || resp.StatusCode != c.status || got.Error.Details.Field != c.field {
			t.Errorf("%s %s: got %d %+v, %v; want %d about %q", c.method, c.path, resp.StatusCode, got, err, c.status, c.field)
		}
		resp.Body.Close()
	}
}

func TestCatalogStaysInItsFolder(t *testing.T) {
	dir, outside := t.TempDir(), t.TempDir()
	for _, path := range []string{filepath.Join(outside, "survey.xml"), filepath.Join(dir, "client", "wave", "survey.xml"), filepath.Join(dir, "export.xml"), filepath.Join(dir, "linked", "notes")} {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte("<survey/>"), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	err := errors.Join(os.Symlink(outside, filepath.Join(dir, "away")), os.Symlink(filepath.Join(outside, "survey.xml"), filepath.Join(dir, "linked", "survey.xml")))
	surveys, listErr := openCatalog(t, dir, nil).Surveys(t.Context())
	if err != nil || listErr != nil || len(surveys) != 2 {
		t.Errorf("got %+v, %v, %v; want the two real programs", surveys, err, listErr)
	}
}
