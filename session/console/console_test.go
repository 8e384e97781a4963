package console_test

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"

	"canvass/session"
	"canvass/session/console"
	"canvass/session/ordered"
	"canvass/session/sessiontest"
	"canvass/survey/testenv"
)

type client struct {
	t         *testing.T
	url, path string
}

func (c client) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func serve(t *testing.T, data []byte) client {
	t.Helper()
	c := client{t: t, path: sessiontest.Write(t, data)}
	l, err := console.Listen(t.Context(), 0)
	c.must(err)
	c.url = "http://" + l.Addr().String()
	ended := make(chan error)
	go func() { ended <- console.Serve(t.Context(), l, &session.File{Path: c.path}) }()
	t.Cleanup(func() { c.must(<-ended) })
	return c
}

// do sends "METHOD /path", with one header as "Name: value" or none.
func (c client) do(route, header, body string) (int, ordered.Value) {
	c.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	req, err := http.NewRequestWithContext(c.t.Context(), method, c.url+path, strings.NewReader(body))
	c.must(err)
	req.Header.Set("Content-Type", "application/json")
	if name, value, ok := strings.Cut(header, ": "); name == "Host" {
		req.Host = value
	} else if ok {
		req.Header.Set(name, value)
	}
	resp, err := http.DefaultClient.Do(req)
	c.must(err)
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	c.must(err)
	if v, err := ordered.Parse(data); err == nil {
		return resp.StatusCode, v
	}
	return resp.StatusCode, ordered.String(string(data))
}

func TestAppendVectors(t *testing.T) {
	sessiontest.Vectors(t, "append", func(t *testing.T, input []byte, vector ordered.Value) {
		t.Helper()
		c, want := serve(t, input), vector.Get("expect")
		status, body := c.do("POST /api/events", "", string(vector.Get("request")))
		if ordered.Int(status) != want.Get("status") {
			t.Fatalf("got %d %s", status, body)
		}
		for key, v := range want.Get("body").Members() {
			if body.Get(key) != v {
				t.Errorf("%s is %s, want %s", key, body.Get(key), v)
			}
		}
		after := testenv.Read(t, c.path)
		if status != http.StatusOK && !bytes.Equal(after, input) ||
			status == http.StatusOK && fmt.Sprintf("%x", sha256.Sum256(after)) != want.Get("fileSha256").Text() {
			t.Errorf("the file is now\n%s", after)
		}
	})
}

func TestStatuses(t *testing.T) {
	const post, empty = "POST /api/events", `{"events":[]}`
	data := sessiontest.Queue(t, 1)
	c := serve(t, data)
	for _, r := range []struct {
		route, header, body string
		status              int
		says                string
	}{
		{"GET /health", "", "", 200, `"ok":true`},
		{"GET /health", "Host: localhost:1", "", 200, ""},
		{"GET /health", "Host: [::1]:1", "", 200, ""},
		{"GET /health", "Host: localhost.example", "", 403, "Host"},
		{"GET /", "Host: example.test", "", 403, "Host"},
		{"GET /anything", "", "", 200, "<!doctype html>"},
		{"GET /api/session", "", "", 200, `"queueAttestation":"not-extraction"`},
		{"PUT /api/session", "", "", 405, "method not allowed"},
		{"POST /api/apply", "", "", 404, ""},
		{post, "Origin: http://example.test", empty, 403, "origin"},
		{post, "Origin: http://127.0.0.1:1", empty, 403, "origin"},
		{post, "Origin: null", empty, 403, "origin"},
		{post, "Origin: " + c.url, empty, 428, "baseRevision"},
		{post, "Content-Type: text/plain", empty, 415, ""},
		{post, "Content-Type: Application/JSON; charset=utf-8", empty, 428, ""},
		{post, "", "{", 500, "cut short"},
		{post, "", "[]", 500, "object"},
		{post, "", empty + strings.Repeat(" ", 2<<20), 500, "2 MiB"},
		{post, "", `{"events":{}}`, 400, "array"},
		{post, "", `{"events":[null],"baseRevision":"4f53cda18c2baa0c0354bb5f9a3ecbe5"}`, 422, "Validation failed: "},
	} {
		if status, body := c.do(r.route, r.header, r.body); status != r.status || !strings.Contains(string(body), r.says) {
			t.Errorf("%s %s: got %d %s, want %d %s", r.route, r.header, status, body, r.status, r.says)
		}
	}
	if !bytes.Equal(testenv.Read(t, c.path), data) {
		t.Error("the file was changed")
	}
}

func TestRefusedSessionsRecover(t *testing.T) {
	good := sessiontest.Queue(t, 1)
	const events = `{"events":[{"spec":{"eventType":"session-started"}}],"baseRevision":"4f53cda18c2baa0c0354bb5f9a3ecbe5"}`
	for name, r := range map[string]struct {
		data      []byte
		get, post int
	}{
		"truncated":  {good[:200], 500, 500},
		"diverging":  {sessiontest.Input(t, "import-mismatch"), 409, 422},
		"human only": {bytes.Replace(good, []byte(`"actorId"`), []byte(`"reviewerKind":"human","actorId"`), 1), 200, 403},
		"applied":    {bytes.Replace(good, []byte(`"events"`), []byte(`"producerApplication":{},"events"`), 1), 200, 409},
	} {
		c := serve(t, r.data)
		get, _ := c.do("GET /api/session", "", "")
		if post, body := c.do("POST /api/events", "", events); get != r.get || post != r.post {
			t.Errorf("%s: got %d, then %d %s", name, get, post, body)
		}
		c.must(os.WriteFile(c.path, good, 0o600))
		if status, body := c.do("POST /api/events", "", events); status != http.StatusOK {
			t.Errorf("%s, once mended: got %d %s", name, status, body)
		}
	}
}

func TestStreamTellsOfEveryWrite(t *testing.T) {
	c := serve(t, sessiontest.Queue(t, 3))
	req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, c.url+"/api/stream", nil)
	c.must(err)
	resp, err := http.DefaultClient.Do(req)
	c.must(err)
	defer resp.Body.Close()
	lines := bufio.NewScanner(resp.Body)
	expect := func(prefixes ...string) {
		for _, prefix := range append(prefixes, "") {
			if !lines.Scan() || !strings.HasPrefix(lines.Text(), prefix) {
				t.Fatalf("got %q, want %q", lines.Text(), prefix)
			}
		}
	}
	expect("retry: 3000")
	for _, item := range []string{"q1", "q2", "q3"} {
		_, err := (&session.File{Path: c.path}).Apply(t.Context(), nil, session.Change{Item: item, Decision: session.Keep})
		c.must(err)
		expect("event: update", `data: {"ts":`)
	}
}
