// Package web serves the engine's interviews to a browser on this machine, in
// the markup of a Decipher respondent page. The program's text is sanitised, and
// a page runs no script and requests nothing.
package web

import (
	"crypto/rand"
	"fmt"
	"io"
	mathrand "math/rand/v2"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"canvass/survey/interview"
)

const (
	// maxInterviews is how many are kept; starting one more drops the oldest.
	maxInterviews = 256
	maxFormBytes  = 4 << 20

	// seedParameter in a survey's URL fixes its shuffles. Any other parameter is a URL variable.
	seedParameter = "seed"
)

// Server serves one survey on a loopback port, under a path that cannot be guessed.
type Server struct {
	host, path string
	http       http.Server

	mu         sync.Mutex
	program    *interview.Program
	interviews []*visit
}

// visit is one interview in progress.
type visit struct {
	id string
	mu sync.Mutex
	*interview.Interview
}

// Serve starts to serve a program. Close the server when done.
func Serve(program *interview.Program) (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("serve the preview: %w", err)
	}
	s := &Server{host: listener.Addr().String(), path: "/survey/" + strings.ToLower(rand.Text()), program: program}
	s.http = http.Server{Handler: http.HandlerFunc(s.serve), ReadHeaderTimeout: 10 * time.Second}
	go s.http.Serve(listener) //nolint:errcheck // it returns only when Close is called
	return s, nil
}

// URL returns the address at which an interview starts.
func (s *Server) URL() string { return "http://" + s.host + s.path }

// SeededURL returns the address at which an interview with that seed starts.
func (s *Server) SeededURL(seed uint64) string {
	return fmt.Sprintf("%s?%s=%d", s.URL(), seedParameter, seed)
}

// SetProgram changes what new interviews run. Those in progress keep theirs.
func (s *Server) SetProgram(program *interview.Program) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.program = program
}

// Close stops the server and drops its connections.
func (s *Server) Close() error { return s.http.Close() }

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Cache-Control", "no-store")
	// The port may differ from ours, since a preview over SSH is reached through a tunnel.
	switch host := (&url.URL{Host: r.Host}).Hostname(); {
	case host != "localhost" && !net.ParseIP(host).IsLoopback():
		http.Error(w, "The preview answers only on this machine's own address.", http.StatusForbidden)
	case r.URL.Path != s.path:
		http.NotFound(w, r)
	case r.Method == http.MethodGet:
		s.write(w, s.begin(r))
	case r.Method == http.MethodPost:
		s.submit(w, r)
	default:
		http.Error(w, "Use GET or POST.", http.StatusMethodNotAllowed)
	}
}

func (s *Server) begin(r *http.Request) *visit {
	traits := interview.Traits{Seed: mathrand.Uint64(), Variables: map[string]string{}}
	for name, values := range r.URL.Query() {
		traits.Variables[name] = values[0]
	}
	if seed, err := strconv.ParseUint(traits.Variables[seedParameter], 10, 64); err == nil {
		traits.Seed = seed
	}
	if strings.Contains(r.UserAgent(), "Mobi") {
		traits.Device = interview.Smartphone
	}
	s.mu.Lock()
	program := s.program
	s.mu.Unlock()
	v := &visit{id: rand.Text(), Interview: program.Interview(traits)}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.interviews = append(s.interviews[max(0, len(s.interviews)+1-maxInterviews):], v)
	return v
}

func (s *Server) find(id string) *visit {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.interviews, func(v *visit) bool { return v.id == id }); i >= 0 {
		return s.interviews[i]
	}
	return nil
}

func (s *Server) submit(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, maxFormBytes)
	if err := r.ParseForm(); err != nil {
		http.Error(w, "The form cannot be read: "+err.Error(), http.StatusBadRequest)
		return
	}
	id, number, _ := strings.Cut(r.PostForm.Get("state"), ".")
	page, err := strconv.Atoi(number)
	v := s.find(id)
	if v == nil || err != nil {
		http.Error(w, "This interview is no longer kept. Open the survey's link to start again.", http.StatusGone)
		return
	}
	if err := v.apply(r, page); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	s.write(w, v)
}

// apply acts on a form that was sent from a page. After the browser's own Back
// or Reload that is an earlier page, so the interview returns there first.
func (v *visit) apply(r *http.Request, page int) error {
	v.mu.Lock()
	defer v.mu.Unlock()
	for more := true; more && v.PageNumber() > page; {
		more = v.Back()
	}
	shown := v.Markup()
	if v.PageNumber() != page || len(shown.Items) == 0 {
		return nil
	}
	for n, item := range shown.Items {
		if fields := fieldsOf(n, item); len(fields) > 0 {
			if err := v.Answer(r.Context(), item.Label, readAnswer(fields, r.PostForm)); err != nil {
				return err
			}
		}
	}
	if r.PostForm.Has(backButton) {
		v.Back()
		return nil
	}
	return v.Next(r.Context())
}

func (s *Server) write(w http.ResponseWriter, v *visit) {
	v.mu.Lock()
	page := render(v.Interview, s.path, v.id)
	v.mu.Unlock()
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = io.WriteString(w, page) // a browser that has gone needs no page
}
