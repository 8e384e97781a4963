package console

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"canvass/session"
	"canvass/session/ordered"
)

const maxBody = 2 << 20

var (
	errNoBase   = errors.New("baseRevision is required: send the revision that the view was built from")
	errNoEvents = errors.New("there are no events to append")
)

// post appends the reviewer's events, if the log is still the one they saw.
func (c *console) post(w http.ResponseWriter, r *http.Request) {
	body, status, err := c.readBody(w, r)
	if err != nil {
		fail(w, status, err)
		return
	}
	s, err := c.file.Append(r.Context(), func(s *session.Session) ([]ordered.Value, error) {
		base, events := body.Get("baseRevision"), body.Get("events").Elements()
		switch {
		case s.HumanOnly():
			return nil, session.ErrHumanOnly
		case base.Type() != "string":
			return nil, errNoBase
		case base.Text() != s.Revision:
			return nil, session.ErrStale
		case len(events) == 0:
			return nil, errNoEvents
		}
		return events, nil
	})
	if s == nil {
		fail(w, http.StatusInternalServerError, err)
		return
	}
	revision, count := ordered.S("revision", s.Revision), ordered.F("eventCount", ordered.Int(len(s.Events)))
	var invalid *session.InvalidError
	switch {
	case err == nil:
		reply(w, http.StatusOK, ordered.F("ok", ordered.True), count, revision)
	case errors.Is(err, session.ErrApplied):
		fail(w, http.StatusConflict, err, revision)
	case errors.Is(err, session.ErrHumanOnly):
		fail(w, http.StatusForbidden, err, revision)
	case errors.Is(err, errNoBase):
		fail(w, http.StatusPreconditionRequired, err, revision, count)
	case errors.Is(err, session.ErrStale):
		fail(w, http.StatusConflict, err, revision, count)
	case errors.Is(err, errNoEvents):
		fail(w, http.StatusUnprocessableEntity, err, revision, count)
	case errors.As(err, &invalid):
		fail(w, http.StatusUnprocessableEntity, fmt.Errorf("%s%w", "Validation failed: ", err))
	default:
		fail(w, http.StatusInternalServerError, err)
	}
}

// readBody returns the request's JSON, or the status that refuses it. The
// statuses are the peer's, its 500 for a bad body included.
func (c *console) readBody(w http.ResponseWriter, r *http.Request) (ordered.Value, int, error) {
	if origins := r.Header.Values("Origin"); len(origins) > 0 && !c.ownOrigin(origins[0]) {
		return "", http.StatusForbidden, errors.New("the request comes from another origin")
	}
	mediaType, _, _ := strings.Cut(r.Header.Get("Content-Type"), ";")
	if !strings.EqualFold(strings.TrimSpace(mediaType), "application/json") {
		return "", http.StatusUnsupportedMediaType, errors.New("the Content-Type must be application/json")
	}
	data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if err != nil {
		return "", http.StatusInternalServerError, fmt.Errorf("cannot read a body of at most 2 MiB: %w", err)
	}
	body, err := ordered.Parse(data)
	switch {
	case err != nil:
		return "", http.StatusInternalServerError, fmt.Errorf("cannot read the body: %w", err)
	case body.Type() != "object":
		return "", http.StatusInternalServerError, errors.New("the body must be a JSON object")
	case body.Get("events").Type() != "array":
		return "", http.StatusBadRequest, errors.New("events must be an array")
	}
	return body, http.StatusOK, nil
}

func (c *console) ownOrigin(origin string) bool {
	u, err := url.Parse(origin)
	return err == nil && origin == "http://"+u.Host && loopback(u.Hostname()) && cmp.Or(u.Port(), "80") == c.port
}
