// Package upstreamtest has loopback stand-ins for the survey platforms. They
// follow the platforms' published descriptions, and fail the test on a request
// that canvass must never make.
package upstreamtest

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

// The stand-ins' one project and account.
const (
	Project = "selfserve/1a/123456"
	Key     = "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
)

// Decipher stands in for Decipher.
type Decipher struct {
	URL string

	tb            testing.TB
	mu            sync.Mutex
	state, page   string
	files         map[string]string
	status        int
	refusal       string
	loseNextReply bool
}

// NewDecipher serves a project in testing whose program is text.
func NewDecipher(tb testing.TB, text string) *Decipher {
	tb.Helper()
	d := &Decipher{tb: tb, state: "testing", page: `<form id="primary"></form>`, files: map[string]string{"survey.xml": text}}
	server := httptest.NewServer(d)
	tb.Cleanup(server.Close)
	d.URL = server.URL
	return d
}

func (d *Decipher) locked(f func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	f()
}

// File returns a file's text, or "" if there is none.
func (d *Decipher) File(path string) (text string) {
	d.locked(func() { text = d.files[path] })
	return text
}

// SetFile edits a file as someone on the platform would.
func (d *Decipher) SetFile(path, text string) { d.locked(func() { d.files[path] = text }) }

// SetState moves the project to dev, testing, live or closed.
func (d *Decipher) SetState(state string) { d.locked(func() { d.state = state }) }

// SetPage sets what a respondent is shown.
func (d *Decipher) SetPage(html string) { d.locked(func() { d.page = html }) }

// Refuse answers every upload with a status and "extra" JSON, until the status is 0.
func (d *Decipher) Refuse(status int, extra string) {
	d.locked(func() { d.status, d.refusal = status, extra })
}

// LoseNextReply takes the next upload, and then drops the connection.
func (d *Decipher) LoseNextReply() { d.locked(func() { d.loseNextReply = true }) }

func (d *Decipher) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	d.mu.Lock()
	defer d.mu.Unlock()
	name, isFile := strings.CutPrefix(r.URL.Path, "/api/v1/surveys/"+Project+"/files/")
	text, exists := d.files[name]
	switch key := r.Header.Get("x-apikey"); {
	case r.URL.Path == "/survey/"+Project:
		if key != "" || d.state == "live" {
			d.tb.Errorf("the %s survey was opened, with the key %q", d.state, key)
		}
		fmt.Fprint(w, d.page)
	case key != Key:
		refuse(w, http.StatusUnauthorized, "unknown key "+key, "null")
	case r.URL.Path == "/api/v1/rh/surveys/"+Project:
		fmt.Fprintf(w, `{"state":%q}`, d.state)
	case isFile && r.Method != http.MethodGet:
		d.change(w, r, name)
	case isFile && exists:
		fmt.Fprint(w, text)
	default:
		refuse(w, http.StatusNotFound, "not found", "null")
	}
}

func (d *Decipher) change(w http.ResponseWriter, r *http.Request, name string) {
	if d.state != "dev" && d.state != "testing" || r.FormValue("overwriteLive") != "" {
		d.tb.Errorf("%s %s could change a fielded survey", r.Method, name)
	}
	if r.Method == http.MethodDelete {
		if body, _ := io.ReadAll(r.Body); string(body) == `{"location":"static"}` {
			name = "static/" + name
		}
		delete(d.files, name)
		return
	}
	file, _, err := r.FormFile("contents")
	if err != nil || d.status != 0 {
		refuse(w, max(d.status, http.StatusMultipleChoices), "refused", d.refusal)
		return
	}
	data, _ := io.ReadAll(file)
	if r.FormValue("location") == "static" {
		name = "static/" + name
	}
	if d.files[name] = string(data); d.loseNextReply {
		d.loseNextReply = false
		panic(http.ErrAbortHandler)
	}
	fmt.Fprintf(w, `{"filename":%q}`, name)
}

func refuse(w http.ResponseWriter, status int, text, extra string) {
	w.Header().Set("Location", "/elsewhere")
	w.WriteHeader(status)
	fmt.Fprintf(w, `{"$error":%q,"$code":%d,"extra":%s}`, text, status, extra)
}
