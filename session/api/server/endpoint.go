package server

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"canvass/session/api"
)

const jsonType = "application/json"

// endpoint is a route with its handler, and with what docs/openapi.json says of
// it. The types come from the handler's own signature, so the two cannot differ.
type endpoint struct {
	route   api.Route
	summary string
	status  int
	query   []string
	in, out body
	serve   func(*call) error
}

// body describes a request's or an answer's. The zero value is none.
type body struct {
	mediaType string
	shape     reflect.Type // of the JSON, or of each line or event of a stream
	required  []string     // the members that a request must have
}

// none is the body of an answer that has none.
type none struct{}

func jsonBody[T any](required ...string) body {
	if shape := reflect.TypeFor[T](); shape != reflect.TypeFor[none]() {
		return body{jsonType, shape, required}
	}
	return body{}
}

// plain is an endpoint whose request has no body.
func plain[Out any](route api.Route, status int, summary string, serve func(*call) (Out, error)) endpoint {
	return endpoint{route: route, summary: summary, status: status, out: jsonBody[Out](), serve: func(c *call) error {
		out, err := serve(c)
		if err != nil {
			return err
		}
		return c.reply(status, out)
	}}
}

func get[Out any](route api.Route, summary string, serve func(*call) (Out, error)) endpoint {
	return plain(route, http.StatusOK, summary, serve)
}

// send is an endpoint whose request is a JSON object with at least the required members.
func send[In, Out any](route api.Route, status int, summary string, serve func(*call, In) (Out, error), required ...string) endpoint {
	e := plain(route, status, summary, func(c *call) (out Out, err error) {
		var in In
		if err := c.decode(&in, required); err != nil {
			return out, err
		}
		return serve(c, in)
	})
	e.in = jsonBody[In](required...)
	return e
}

// list is an endpoint that answers in pages. A cursor is the key of the item
// that its page starts with, so items that arrive meanwhile do not shift it.
func list[T any](route api.Route, summary string, key func(T) string, serve func(*call) ([]T, error)) endpoint {
	e := get(route, summary, func(c *call) (page api.Page[T], err error) {
		limit, err := c.queryNumber("limit", api.DefaultPageSize, 1)
		if err != nil {
			return page, err
		}
		items, err := serve(c)
		if err != nil {
			return page, err
		}
		if cursor := c.request.URL.Query().Get("cursor"); cursor != "" {
			start := slices.IndexFunc(items, func(item T) bool { return key(item) == cursor })
			if start < 0 {
				return page, api.Invalidf("cursor", "the cursor is not in the list; start again without one")
			}
			items = items[start:]
		}
		if limit = min(limit, api.MaxPageSize); len(items) > limit {
			items, page.NextCursor = items[:limit], api.Nullable(key(items[limit]))
		}
		page.Data = append([]T{}, items...)
		return page, nil
	})
	e.query = []string{"limit", "cursor"}
	return e
}

func (c *call) reply(status int, v any) error {
	if status == http.StatusNoContent {
		c.answer.WriteHeader(status)
		return nil
	}
	var buf bytes.Buffer
	e := json.NewEncoder(&buf)
	e.SetEscapeHTML(false)
	if err := e.Encode(v); err != nil {
		return err
	}
	return c.write(status, jsonType+"; charset=utf-8", buf.Bytes())
}

func (c *call) write(status int, contentType string, data []byte) error {
	c.answer.Header().Set("Content-Type", contentType)
	c.answer.Header().Set("Content-Length", strconv.Itoa(len(data)))
	c.answer.WriteHeader(status)
	_, err := c.answer.Write(data)
	return err
}

// readBody passes the request's body to read, within a size and a time.
func (c *call) readBody(limit int64, read func(io.Reader) error) error {
	tooLarge := api.Errorf(api.PayloadTooLarge, "the request is over the limit of %d MB", limit>>20)
	size := c.request.ContentLength
	if size > limit {
		return tooLarge
	} else if size < 0 {
		size = limit
	}
	_ = c.answer.control.SetReadDeadline(deadline(size))
	err := read(http.MaxBytesReader(c.answer.ResponseWriter, c.request.Body, limit))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return tooLarge
	}
	if _, ours := errors.AsType[*api.Error](err); err != nil && !ours {
		return api.Invalidf("body", "the body cannot be read: %v", err)
	}
	if err == nil {
		_ = c.answer.control.SetReadDeadline(time.Time{}) // or it would cut a long answer short
	}
	return err
}

// decode reads a JSON object. No body counts as an empty one.
func (c *call) decode(into any, required []string) error {
	return c.readBody(api.MaxJSONSize, func(r io.Reader) error {
		data, err := io.ReadAll(r)
		if err != nil {
			return err
		}
		if len(bytes.TrimSpace(data)) == 0 {
			data = []byte("{}")
		}
		if !utf8.Valid(data) {
			return api.Invalidf("body", "the body is not UTF-8")
		}
		err = json.Unmarshal(data, into)
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			field := cmp.Or(wrong.Field, "body")
			return api.Invalidf(field, "%s cannot be a JSON %s", field, wrong.Value)
		} else if err != nil || len(required) == 0 {
			return err
		}
		var members map[string]presence
		if err := json.Unmarshal(data, &members); err != nil {
			return err
		}
		if i := slices.IndexFunc(required, func(name string) bool { return !bool(members[name]) }); i >= 0 {
			return api.Invalidf(required[i], "%s is required", required[i])
		}
		return nil
	})
}

// presence reads any JSON value as whether it is other than null, without copying it.
type presence bool

func (p *presence) UnmarshalJSON(data []byte) error {
	*p = string(data) != "null"
	return nil
}

func (c *call) path(name string) string { return c.request.PathValue(name) }

// number returns a wildcard that counts from 1, or 0, which names nothing.
func (c *call) number(name string) int {
	n, _ := strconv.Atoi(c.path(name))
	return max(n, 0)
}

func (c *call) queryNumber(name string, usual, least int) (int, error) {
	text := c.request.URL.Query().Get(name)
	if text == "" {
		return usual, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < least {
		return 0, api.Invalidf(name, "%s must be a whole number from %d", name, least)
	}
	return n, nil
}
