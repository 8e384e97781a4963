package local_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"canvass/agent/local"
	"canvass/agent/model"
	"canvass/agent/model/modeltest"
	"canvass/session/api"
	"canvass/session/api/client"
	"canvass/session/api/server"
	"canvass/session/upstream"
	"canvass/survey/testenv"
)

const contractKey = "contract-key"

// contract is one backend under the suite, with the catalog that it is in.
type contract struct {
	api.Backend
	t       *testing.T
	ctx     context.Context
	catalog api.Catalog
	model   *modeltest.Server
}

// eachBackend runs a test on the embedded backend, and on the client talking to
// the handler. The survey is the faulty program of a study, with no questionnaire yet.
func eachBackend(t *testing.T, test func(c contract)) {
	t.Helper()
	for _, name := range []string{"embedded", "http"} {
		t.Run(name, func(t *testing.T) {
			c := contract{t: t, ctx: t.Context(), model: modeltest.Start(t, model.Responses)}
			c.catalog = openCatalog(t, t.TempDir(), c.model)
			if name == "http" {
				remote, _, err := client.New(serveCatalog(t, c.catalog), client.Credentials{Key: contractKey})
				c.ok(err)
				c.catalog = remote
			}
			c.Backend = c.create(api.NewSurvey{Name: "Tracker", Platform: api.Decipher, Content: studyFile(t, "faulty.xml")})
			test(c)
		})
	}
}

func openCatalog(t *testing.T, dir string, llm *modeltest.Server) *local.Catalog {
	t.Helper()
	opts := local.Options{Upstream: local.Upstream{Links: upstream.Links(filepath.Join(t.TempDir(), "links.json"))}}
	if llm != nil {
		opts.Model = func() (model.Model, error) { return llm.Model(), nil }
	}
	catalog, err := local.OpenCatalog(dir, opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(catalog.Close)
	return catalog
}

func studyFile(t *testing.T, name string) string {
	t.Helper()
	return string(testenv.Read(t, filepath.Join(testenv.Studies(t), "employee-engagement", name)))
}

func (c contract) create(req api.NewSurvey) api.Backend {
	c.t.Helper()
	s, err := c.catalog.CreateSurvey(c.ctx, req)
	c.ok(err)
	b, err := c.catalog.Backend(c.ctx, s.ID)
	c.ok(err)
	return b
}

func (c contract) setQuestionnaire() {
	c.t.Helper()
	_, err := c.UploadQuestionnaire(c.ctx, "questionnaire.md", []byte(studyFile(c.t, "questionnaire.md")))
	c.ok(err)
}

func (c contract) ok(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

// refused checks the code of a call's error: c.refused(code)(c.Tip(ctx)).
func (c contract) refused(code api.Code) func(any, error) {
	return func(_ any, err error) {
		c.t.Helper()
		if !api.HasCode(err, code) {
			c.t.Errorf("got %v (%+v), want %s", err, api.AsError(err), code)
		}
	}
}

func (c contract) expect(ok bool, got ...any) {
	c.t.Helper()
	if !ok {
		c.t.Fatalf("got %+v", got)
	}
}

// serveCatalog returns the URL of a server whose every JSON answer is checked against the OpenAPI file.
func serveCatalog(t *testing.T, catalog api.Catalog) string {
	t.Helper()
	spec := readOpenAPI(t)
	handler := server.New(catalog, contractKey, slog.New(slog.DiscardHandler))
	s := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		tap := &tap{ResponseWriter: w, status: http.StatusOK}
		handler.ServeHTTP(tap, r)
		if err := spec.check(r.Pattern, tap); err != nil {
			t.Errorf("%s answered %d %.300s, against the OpenAPI file: %v", r.Pattern, tap.status, &tap.body, err)
		}
	}))
	t.Cleanup(s.Close)
	return s.URL
}

type tap struct {
	http.ResponseWriter
	status int
	body   bytes.Buffer
}

func (t *tap) Unwrap() http.ResponseWriter { return t.ResponseWriter }
func (t *tap) WriteHeader(status int)      { t.status = status; t.ResponseWriter.WriteHeader(status) }
func (t *tap) Write(p []byte) (int, error) { t.body.Write(p); return t.ResponseWriter.Write(p) }

type openAPI struct {
	Paths      map[string]map[string]struct{ Responses map[string]documented }
	Components struct {
		Responses map[string]documented
		Schemas   map[string]*jsonschema.Schema
	}
}

type documented struct {
	Content map[string]struct{ Schema *jsonschema.Schema }
}

func readOpenAPI(t *testing.T) (spec openAPI) {
	t.Helper()
	data := testenv.Read(t, filepath.Join(testenv.Root(t), "docs", "openapi.json"))
	if err := json.Unmarshal(bytes.ReplaceAll(data, []byte("#/components/schemas/"), []byte("#/$defs/")), &spec); err != nil {
		t.Fatal(err)
	}
	return spec
}

func (spec openAPI) check(pattern string, answer *tap) error {
	method, path, _ := strings.Cut(pattern, " ")
	response, ok := spec.Paths[path][strings.ToLower(method)].Responses[strconv.Itoa(answer.status)]
	if answer.status >= http.StatusBadRequest {
		response, ok = spec.Components.Responses["Failure"]
	}
	mediaType, _, _ := strings.Cut(answer.Header().Get("Content-Type"), ";")
	content, listed := response.Content[mediaType]
	if _, anything := response.Content["*/*"]; !ok || !listed && !anything && answer.body.Len() > 0 {
		return errors.New("the status or media type is not listed")
	}
	if !listed || mediaType != "application/json" {
		return nil
	}
	root := &jsonschema.Schema{AllOf: []*jsonschema.Schema{content.Schema}, Defs: spec.Components.Schemas}
	resolved, err := root.Resolve(nil)
	var value any
	if err = errors.Join(err, json.Unmarshal(answer.body.Bytes(), &value)); err != nil {
		return err
	}
	return resolved.Validate(value)
}
