// Package console serves a session file to a browser on the same machine: one
// embedded page, and the routes that the peer's console has. It refuses requests
// that a page on another site could make.
package console

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"

	"canvass/session"
	"canvass/session/atomicfile"
	"canvass/session/ordered"
)

// DefaultPort is where the console listens unless told otherwise.
const DefaultPort = 4243

// settle lets a burst of writes make one update.
const settle = 120 * time.Millisecond

//go:embed page
var page embed.FS

// Listen opens a port on the loopback interface; 0 takes any free one.
func Listen(ctx context.Context, port int) (net.Listener, error) {
	return new(net.ListenConfig).Listen(ctx, "tcp", fmt.Sprintf("127.0.0.1:%d", port))
}

// Serve serves the session file on l until ctx ends. The file is read for each
// request, so one that is broken now is served once it is mended.
func Serve(ctx context.Context, l net.Listener, file *session.File) error {
	_, port, err := net.SplitHostPort(l.Addr().String())
	if err != nil {
		return err
	}
	server := &http.Server{
		Handler:           &console{file: file, port: port},
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(l) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}

type console struct {
	file *session.File
	port string

	mu      sync.Mutex
	queue   *session.Queue
	queueID string
}

func (c *console) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")
	if !loopback((&url.URL{Host: r.Host}).Hostname()) {
		fail(w, http.StatusForbidden, errors.New("the Host header must name the loopback interface"))
		return
	}
	switch r.Method + " " + r.URL.Path {
	case "GET /health":
		reply(w, http.StatusOK, ordered.F("ok", ordered.True))
	case "GET /api/session":
		c.read(w, whole)
	case "GET /api/state":
		c.read(w, c.state)
	case "GET /api/history":
		c.read(w, func(s *session.Session) []ordered.Field { return history(s, r.URL.Query().Get("item")) })
	case "GET /api/stream":
		c.stream(w, r)
	case "POST /api/events":
		c.post(w, r)
	case "POST /api/apply":
		fail(w, http.StatusNotFound, errors.New("this console applies nothing"))
	default:
		servePage(w, r)
	}
}

func loopback(name string) bool {
	return name == "127.0.0.1" || name == "::1" || strings.EqualFold(name, "localhost")
}

func servePage(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		w.WriteHeader(http.StatusMethodNotAllowed)
		fmt.Fprint(w, "method not allowed")
		return
	}
	name, mediaType := "index.html", "text/html"
	switch r.URL.Path {
	case "/dist/console.js":
		name, mediaType = "console.js", "text/javascript"
	case "/dist/store.js":
		name, mediaType = "store.js", "text/javascript"
	case "/dist/console.css":
		name, mediaType = "console.css", "text/css"
	}
	data, _ := page.ReadFile("page/" + name)
	w.Header().Set("Content-Type", mediaType+"; charset=utf-8")
	w.Header().Set("Content-Security-Policy",
		"default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
	_, _ = w.Write(data)
}

func reply(w http.ResponseWriter, status int, fields ...ordered.Field) {
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.WriteHeader(status)
	_, _ = w.Write(ordered.Object(fields...).Pretty())
}

func fail(w http.ResponseWriter, status int, err error, fields ...ordered.Field) {
	reply(w, status, append([]ordered.Field{ordered.S("error", err.Error())}, fields...)...)
}

// read answers with a view of the session, unless it cannot be served.
func (c *console) read(w http.ResponseWriter, view func(*session.Session) []ordered.Field) {
	s, err := c.file.Load()
	if err != nil {
		fail(w, http.StatusInternalServerError, err)
	} else if err := s.Attestation().Err(); err != nil {
		fail(w, http.StatusConflict, err, ordered.S("queueAttestation", session.Diverges))
	} else {
		reply(w, http.StatusOK, view(s)...)
	}
}

func whole(s *session.Session) []ordered.Field {
	return []ordered.Field{
		ordered.F("session", s.Resource), ordered.F("snapshot", s.Snapshot), ordered.F("events", s.Log()),
		ordered.F("state", s.Replayed(s.Snapshot)), ordered.S("revision", s.Revision),
		ordered.S("queueAttestation", s.Attestation().State),
		ordered.F("producerApplication", s.Application), ordered.F("extractionImport", s.Import),
	}
}

// state is what the page needs after each write. It leaves out the items, which
// the page fetches again only when "queue" changes.
func (c *console) state(s *session.Session) []ordered.Field {
	c.mu.Lock()
	if c.queue != s.Queue {
		c.queue, c.queueID = s.Queue, uuid.NewString()
	}
	id := c.queueID
	c.mu.Unlock()

	var rewrite, readOnly string
	if s.Rewrite != nil {
		rewrite = s.Rewrite.String()
	}
	if err := s.Validate(); err != nil {
		readOnly = "the log is not valid: " + err.Error()
	} else if s.Application != "" {
		readOnly = session.ErrApplied.Error()
	} else if s.HumanOnly() {
		readOnly = session.ErrHumanOnly.Error()
	}
	return []ordered.Field{
		ordered.S("queue", id), ordered.S("revision", s.Revision), ordered.F("state", s.Replayed(s.Settings)),
		ordered.S("unverified", s.Attestation().Notice()), ordered.S("rewrite", rewrite), ordered.S("readOnly", readOnly),
	}
}

func history(s *session.Session, item string) []ordered.Field {
	var entries []ordered.Value
	for _, e := range s.History(item) {
		entries = append(entries, ordered.Object(ordered.S("what", e.What), ordered.S("actor", e.Actor), ordered.S("time", e.Time)))
	}
	return []ordered.Field{ordered.F("history", ordered.Array(entries...))}
}

func (c *console) stream(w http.ResponseWriter, r *http.Request) {
	writes := atomicfile.Watch(r.Context(), c.file.Path)
	w.Header().Set("Content-Type", "text/event-stream; charset=utf-8")
	w.Header().Set("Cache-Control", "no-cache")
	send := func(text string) {
		fmt.Fprint(w, text)
		_ = http.NewResponseController(w).Flush() // a lost client ends the request's context
	}
	send("retry: 3000\n\n")
	for range writes {
		for settled, waiting := time.After(settle), true; waiting; {
			select {
			case <-settled:
				waiting = false
			case _, open := <-writes:
				if !open {
					return
				}
			}
		}
		send(fmt.Sprintf("event: update\ndata: {\"ts\":%d}\n\n", time.Now().UnixMilli()))
	}
}
