// Package server puts an api.Catalog behind the /v1 routes. Every route but the
// health check needs the key, and every failure is an api.ErrorBody.
package server

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"canvass/session/api"
)

// A client gets transferTime, and more at slowestRate, to send a body or to take
// a write. Streams have no other limit, so the server needs no blanket timeouts.
const (
	transferTime = 30 * time.Second
	slowestRate  = 32 << 10 // bytes a second
)

func deadline(size int64) time.Time {
	return time.Now().Add(transferTime + time.Duration(size/slowestRate)*time.Second)
}

type handler struct {
	key [sha256.Size]byte
	log *slog.Logger
}

// New returns the API's handler. It logs each request, without its query or
// headers. With an empty key it refuses everyone.
func New(catalog api.Catalog, key string, log *slog.Logger) http.Handler {
	h := &handler{key: sha256.Sum256([]byte(key)), log: log}
	// A ServeMux cannot rank audits/runs/{run} against audits/{audit}/findings,
	// so the routes of runs have their own, which is asked first.
	runs, rest := http.NewServeMux(), http.NewServeMux()
	runs.Handle("/", rest)
	for _, e := range endpoints() {
		mux := rest
		if strings.Contains(string(e.route), "{run}") {
			mux = runs
		}
		h.handle(mux, string(e.route), e.route == api.RouteHealth, func(c *call) (err error) {
			c.catalog = catalog
			if id := c.request.PathValue("survey"); id != "" {
				if c.Backend, err = catalog.Backend(c.ctx, id); err != nil {
					return err
				}
			}
			return e.serve(c)
		})
	}
	h.handle(rest, "/", false, func(c *call) error {
		return api.Errorf(api.NotFound, "there is no route %s %s", c.request.Method, c.request.URL.EscapedPath())
	})
	return runs
}

// call is one request, with the backend of the survey that it names.
type call struct {
	api.Backend
	catalog api.Catalog
	ctx     context.Context
	request *http.Request
	answer  *answer
}

func (h *handler) handle(mux *http.ServeMux, pattern string, public bool, serve func(*call) error) {
	mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		began := time.Now()
		c := &call{ctx: r.Context(), request: r, answer: &answer{ResponseWriter: w, control: http.NewResponseController(w)}}
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		if r.ContentLength != 0 {
			_ = c.answer.control.SetReadDeadline(deadline(0)) // until a route asks for the body
		}
		var err error
		if public || h.authorized(r) {
			err = serve(c)
		} else {
			w.Header().Set("WWW-Authenticate", "Bearer")
			err = api.Errorf(api.Unauthorized, "send the server's key as Authorization: Bearer KEY")
		}
		failure := api.AsError(err)
		if failure != nil && c.answer.status == 0 {
			_ = c.reply(failure.Code.Status(), api.ErrorBody{Error: *failure}) // the client has gone
		}
		fields := []any{"method", r.Method, "path", r.URL.EscapedPath(), "status", c.answer.status,
			"took", time.Since(began).Round(100 * time.Microsecond), "from", r.RemoteAddr}
		if failure != nil && failure.Code == api.Internal {
			fields = append(fields, "error", failure.Message)
		}
		h.log.Info("request", fields...)
	})
}

func (h *handler) authorized(r *http.Request) bool {
	scheme, key, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	sent := sha256.Sum256([]byte(key))
	return strings.EqualFold(scheme, "Bearer") && key != "" && subtle.ConstantTimeCompare(sent[:], h.key[:]) == 1
}

// answer is a response that remembers its status and does not wait for ever on
// a client that has stopped reading.
type answer struct {
	http.ResponseWriter
	control *http.ResponseController
	status  int // 0 until the response has begun
}

func (a *answer) WriteHeader(status int) {
	a.status = status
	a.ResponseWriter.WriteHeader(status)
}

func (a *answer) Write(p []byte) (int, error) {
	if a.status == 0 {
		a.status = http.StatusOK
	}
	defer a.allow(len(p))()
	return a.ResponseWriter.Write(p)
}

// FlushError is what http.ResponseController calls to flush.
func (a *answer) FlushError() error {
	defer a.allow(0)()
	return a.control.Flush()
}

// allow sets the deadline for one write, and returns the function that lifts it.
func (a *answer) allow(size int) func() {
	_ = a.control.SetWriteDeadline(deadline(int64(size)))
	return func() { _ = a.control.SetWriteDeadline(time.Time{}) }
}
