package client

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"canvass/session/api"
)

// against returns a backend whose server is handle.
func against(t *testing.T, handle http.HandlerFunc) api.Backend {
	t.Helper()
	server := httptest.NewServer(handle)
	t.Cleanup(server.Close)
	c, id, err := New(server.URL+"/v1/surveys/s1", Credentials{Key: "secret", Org: "org"})
	if err != nil {
		t.Fatal(err)
	}
	b, _ := c.Backend(t.Context(), id)
	return b
}

func TestAddresses(t *testing.T) {
	for address, want := range map[string]string{
		"https://Host.test/v1/surveys/a":         "https://host.test/v1/surveys/a",
		"https://host.test:8443/v1/surveys/a/?x": "https://host.test:8443/v1/surveys/a",
		"https://host.test/team/v1/surveys/a%20": "https://host.test/team/v1/surveys/a%20",
		"https://host.test":                      "https://host.test/v1/surveys/",
		"https://host.test/v1/":                  "https://host.test/v1/surveys/",
		"http://localhost:1/v1/surveys":          "http://localhost:1/v1/surveys/",
		"http://[::1]:1/v1/surveys/a":            "http://[::1]:1/v1/surveys/a",
		"http://host.test/v1/surveys/a":          "plain HTTP",
		"http://localhost.test/v1/surveys/a":     "plain HTTP",
		"https://me:pw@host.test/v1/surveys/a":   "CANVASS_API_KEY",
		"https://host.test/v1/surveys/a/content": "is not a survey",
		"https://":                               "not a server's URL",
	} {
		c, id, err := New(address, Credentials{Key: "secret"})
		if err == nil && c.SurveyURL(id) != want || err != nil && (!strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "pw")) {
			t.Errorf("%s: got %v, %q, %v; want %q", address, c, id, err, want)
		}
	}
}

func TestCredentialsStayWithTheOrigin(t *testing.T) {
	var visits atomic.Int32
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if visits.Add(1); r.Method != http.MethodGet || r.Header.Get("Authorization")+r.Header.Get("X-Org-Id") != "" {
			t.Errorf("another origin got %s with %v", r.Method, r.Header)
		}
		fmt.Fprintln(w, `{"seq":0,"type":"run.finished","status":"completed"}`)
	}))
	defer other.Close()
	b := against(t, func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Header.Get("Authorization") != "Bearer secret" || r.Header.Get("X-Org-Id") != "org":
			t.Errorf("the origin got %v", r.Header)
		case r.Method == http.MethodPost:
			fmt.Fprintf(w, `{"workflow_id":"r","stream_url":%q}`, other.URL+"/stream?token=1")
		default:
			http.Redirect(w, r, other.URL, http.StatusTemporaryRedirect)
		}
	})
	_, contentErr := b.FileContent(t.Context(), "f")
	started, _ := b.StartAudit(t.Context(), api.AuditRequest{})
	streamErr := b.StreamRun(t.Context(), api.AuditRun, started.WorkflowID, 0, func(api.Chunk) error { return nil })
	if contentErr != nil || streamErr != nil || visits.Load() != 2 {
		t.Errorf("got %v and %v after %d visits", contentErr, streamErr, visits.Load())
	}
	if _, err := b.Save(t.Context(), api.SaveRequest{Text: "x"}); err == nil {
		t.Error("a redirected Save succeeded")
	}
}

func TestErrorShapes(t *testing.T) {
	for _, c := range []struct {
		status  int
		body    string
		code    api.Code
		message string
	}{
		{409, `{"error":{"code":"name_taken","message":"m"}}`, api.NameTaken, "m"},
		{409, `{"error":"name_taken","message":"m"}`, api.NameTaken, "m"},
		{409, `{"code":"name_taken","message":"m"}`, api.NameTaken, "m"},
		{400, `{"error":{"code":"new_kind","message":"m","details":[1]}}`, "new_kind", "m"},
		{404, "<h1>gone</h1>", api.NotFound, "404 Not Found: <h1>gone</h1>"},
		{502, "bad gateway", api.Offline, "502"},
		{502, `{"error":"upstream_push_failed"}`, api.UpstreamPushFailed, "upstream_push_failed"},
		{503, `{"error":{"code":"model_not_configured","message":"m"}}`, api.ModelNotConfigured, "m"},
	} {
		if e := parseError(c.status, []byte(c.body)); e.Code != c.code || !strings.Contains(e.Message, c.message) {
			t.Errorf("%d %s: got %s %q", c.status, c.body, e.Code, e.Message)
		}
	}
}

func TestOnlyGetIsRetried(t *testing.T) {
	var tries atomic.Int32
	b := against(t, func(w http.ResponseWriter, _ *http.Request) {
		switch tries.Add(1) {
		case 1, 4:
			w.WriteHeader(http.StatusServiceUnavailable)
		case 2:
			w.WriteHeader(http.StatusTooManyRequests)
		case 3:
			fmt.Fprint(w, `[{"id":"f"}]`)
		default:
			w.Header().Set("Retry-After", "3600")
			w.WriteHeader(http.StatusTooManyRequests)
		}
	})
	if files, err := b.Files(t.Context()); err != nil || len(files) != 1 {
		t.Errorf("got %v, %v", files, err)
	}
	if _, err := b.Save(t.Context(), api.SaveRequest{}); !api.HasCode(err, api.Offline) || tries.Load() != 4 {
		t.Errorf("Save gave %v after %d tries", err, tries.Load())
	}
	if _, err := b.Tip(t.Context()); !api.HasCode(err, api.RateLimited) || tries.Load() != 5 {
		t.Errorf("got %v after %d tries, although the server asked for an hour", err, tries.Load())
	}
}

func TestCutStreamResumes(t *testing.T) {
	b := against(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Query().Get("start_index") {
		case "0":
			fmt.Fprint(w, `{"seq":0,"type":"a"}`+"\n\n"+`{"seq":1,"ty`)
		case "1":
			fmt.Fprint(w, `{"seq":0,"type":"a"}`+"\r\n"+`{"seq":1,"type":"b"}`+"\n")
			_ = http.NewResponseController(w).Flush()
			panic(http.ErrAbortHandler)
		default:
			fmt.Fprint(w, `{"seq":2,"type":"run.finished","status":"completed"}`)
		}
	})
	var got []string
	err := b.StreamRun(t.Context(), api.AuditRun, "r", 0, func(c api.Chunk) error { got = append(got, c.Type); return nil })
	if err != nil || !slices.Equal(got, []string{"a", "b", api.RunFinished}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestServerWithOnlyTheLeastFields(t *testing.T) {
	b := against(t, func(w http.ResponseWriter, r *http.Request) {
		answer, ok := map[string]string{
			"":                   `{"id":"s1","integration_id":"i","external_survey_id":"x","preview_url":null,"new":1}`,
			"/content":           `{"revision":3,"content":"text"}`,
			"/audits/a/findings": `[{"id":"f","code":"missing_option","message":"m"}]`,
		}[strings.TrimPrefix(r.URL.Path, "/v1/surveys/s1")]
		if !ok {
			http.NotFound(w, r)
		}
		fmt.Fprint(w, answer)
	})
	ctx := t.Context()
	s, _ := b.Survey(ctx)
	tip, _ := b.Tip(ctx)
	findings, _ := b.Findings(ctx, "a")
	_, modelErr := b.Model(ctx)
	_, pairingErr := b.Corrections(ctx)
	if !s.Linked() || tip.SHA256 != api.DigestText("text") || findings[0].Status != api.Open || modelErr != nil || pairingErr != nil {
		t.Errorf("got %+v, %+v, %+v, %v, %v", s, tip, findings, modelErr, pairingErr)
	}
}

func TestUntrustedCertificateIsNotOffline(t *testing.T) {
	server := httptest.NewUnstartedServer(http.NotFoundHandler())
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	c, _, _ := New(server.URL, Credentials{})
	if _, err := c.Surveys(context.Background()); err == nil || !strings.Contains(err.Error(), "is not trusted") {
		t.Errorf("got %v", err)
	}
}

func FuzzAnswers(f *testing.F) {
	f.Add(409, []byte(`{"error":{"code":"a","message":"m"}}`))
	f.Add(502, []byte("{\"seq\":0,\"type\":\"a\"}\n\n{"))
	f.Fuzz(func(t *testing.T, status int, body []byte) {
		if e := parseError(status, body); e.Code == "" || e.Message == "" {
			t.Errorf("got %+v", e)
		}
		_ = readChunks(bytes.NewReader(body), func(c *api.Chunk) error {
			if c != nil && bytes.ContainsAny(c.Line, "\r\n") {
				t.Errorf("the line %q is not one line", c.Line)
			}
			return nil
		})
	})
}
