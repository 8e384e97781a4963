package client

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"canvass/session/api"
)

const (
	// readSilence and writeSilence are how long a request may go without a byte
	// either way. A stream has a heartbeat; a write may wait for a platform.
	readSilence  = 45 * time.Second
	writeSilence = 10 * time.Minute

	retries       = 2
	firstBackoff  = 100 * time.Millisecond
	maxRetryAfter = 30 * time.Second

	maxAnswerSize = 4 * api.MaxJSONSize
	maxErrorSize  = 1 << 20
	maxErrorText  = 200
)

var errUnchanged = errors.New("the answer has not changed")

// request is a call that has not been sent.
type request struct {
	client      *Client
	method, url string
	contentType string
	body        []byte
	err         error // from encoding the body

	heldTag   string  // the ETag of an answer that the caller has; if it stands, the error is errUnchanged
	answerTag *string // receives the ETag of a new answer
}

func (c *Client) request(route api.Route, values ...string) request {
	method, _ := route.Split()
	return request{client: c, method: method, url: c.base.String() + route.Path(values...)}
}

// with gives the request a JSON body.
func (r request) with(body any) request {
	var buf bytes.Buffer
	e := json.NewEncoder(&buf)
	e.SetEscapeHTML(false) // which would make a program half as long again
	r.err, r.contentType = e.Encode(body), "application/json"
	if r.body = buf.Bytes(); len(r.body) > api.MaxJSONSize {
		r.err = api.Errorf(api.PayloadTooLarge, "the request is over the limit of %d MB", api.MaxJSONSize>>20)
	}
	return r
}

func (r request) query(key, value string) request {
	separator := "?"
	if strings.Contains(r.url, "?") {
		separator = "&"
	}
	r.url += separator + key + "=" + url.QueryEscape(value)
	return r
}

// call sends a request and reads its JSON answer.
func call[T any](ctx context.Context, r request) (answer T, err error) {
	data, err := r.bytes(ctx)
	if err == nil {
		err = r.decode(data, &answer)
	}
	return answer, err
}

func (r request) decode(data []byte, v any) error {
	if err := json.Unmarshal(data, v); err != nil {
		return api.Errorf(api.Internal, "%s did not answer as a survey API does: %v", r.client.Host(), err)
	}
	return nil
}

// list reads every page of a list, or a bare array.
func list[T any](ctx context.Context, first request) ([]T, error) {
	first = first.query("limit", strconv.Itoa(api.MaxPageSize))
	var all []T
	seen := map[api.Nullable]bool{}
	for r := first; ; {
		data, err := r.bytes(ctx)
		if err != nil {
			return nil, err
		}
		var page api.Page[T]
		var into any = &page
		if bytes.HasPrefix(bytes.TrimSpace(data), []byte("[")) {
			into = &page.Data
		}
		if err := r.decode(data, into); err != nil {
			return nil, err
		}
		if all = append(all, page.Data...); page.NextCursor == "" {
			return all, nil
		}
		if seen[page.NextCursor] {
			return nil, api.Errorf(api.Internal, "%s sends the same page of a list again and again", r.client.Host())
		}
		seen[page.NextCursor], r = true, first.query("cursor", string(page.NextCursor))
	}
}

// do sends a request whose answer says nothing.
func (r request) do(ctx context.Context) error {
	_, err := r.bytes(ctx)
	return err
}

func (r request) bytes(ctx context.Context) (data []byte, err error) {
	err = r.retrying(ctx, func(body io.Reader) error {
		if data, err = io.ReadAll(io.LimitReader(body, maxAnswerSize+1)); len(data) > maxAnswerSize {
			return api.Errorf(api.PayloadTooLarge, "the answer is over the limit of %d MB", maxAnswerSize>>20)
		}
		return err
	})
	return data, err
}

// retrying is send, and for a GET again if it may work then.
func (r request) retrying(ctx context.Context, read func(body io.Reader) error) error {
	for try, backoff := 0, firstBackoff; ; try, backoff = try+1, backoff*3 {
		wait, err := r.send(ctx, read)
		again := api.HasCode(err, api.Offline) || api.HasCode(err, api.RateLimited)
		if !again || r.method != http.MethodGet || try == retries || wait > maxRetryAfter || !pause(ctx, max(wait, backoff)) {
			return err
		}
	}
}

func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

// send makes one try, and passes the body of a success to read. With a refusal
// it returns how long the server asked to be left alone.
func (r request) send(outer context.Context, read func(body io.Reader) error) (retryAfter time.Duration, err error) {
	if r.err != nil {
		return 0, r.err
	}
	silence := writeSilence
	if r.method == http.MethodGet {
		silence = readSilence
	}
	ctx, cancel := context.WithCancel(outer)
	defer cancel()
	watchdog := time.AfterFunc(silence, cancel)
	defer watchdog.Stop()

	req, err := http.NewRequestWithContext(ctx, r.method, r.url, bytes.NewReader(r.body))
	if err != nil {
		return 0, err
	}
	if r.contentType != "" {
		req.Header.Set("Content-Type", r.contentType)
	}
	if r.heldTag != "" {
		req.Header.Set("If-None-Match", r.heldTag)
	}
	resp, err := r.client.http.Do(req) //nolint:bodyclose // closed below; the closure hides that from the check
	if err != nil {
		return 0, r.noAnswer(outer, err)
	}
	defer resp.Body.Close()
	switch {
	case resp.StatusCode == http.StatusNotModified && r.heldTag != "":
		return 0, errUnchanged
	case resp.StatusCode/100 != 2:
		return parseRetryAfter(resp.Header.Get("Retry-After")), r.refusal(resp)
	case r.answerTag != nil:
		*r.answerTag = resp.Header.Get("ETag")
	}
	return 0, read(readerFunc(func(p []byte) (int, error) {
		watchdog.Reset(silence)
		n, err := resp.Body.Read(p)
		if err != nil && err != io.EOF { //nolint:errorlint // a reader's own end is exactly io.EOF
			err = r.noAnswer(outer, err)
		}
		return n, err
	}))
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func (r request) noAnswer(ctx context.Context, err error) error {
	if errors.Is(ctx.Err(), context.Canceled) {
		return ctx.Err()
	}
	if cert, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return api.Errorf(api.Forbidden, "the certificate of %s is not trusted: %v", r.client.Host(), cert.Err)
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	cause := err.Error()
	switch {
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		cause = "it took too long"
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		cause = "the connection was lost"
	}
	return api.Errorf(api.Offline, "no answer from %s (%s)", r.client.Host(), cause)
}

func parseRetryAfter(value string) time.Duration {
	if seconds, err := strconv.ParseInt(value, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if at, err := http.ParseTime(value); err == nil {
		return time.Until(at)
	}
	return 0
}

func (r request) refusal(resp *http.Response) error {
	body, _ := io.ReadAll(io.LimitReader(resp.Body, maxErrorSize)) // the status alone will do
	e := parseError(resp.StatusCode, body)
	if resp.StatusCode == http.StatusUnauthorized {
		e.Code, e.Message = api.Unauthorized, fmt.Sprintf("%s refused the key; set CANVASS_API_KEY to a key that it takes", r.client.Host())
	}
	return e
}

// parseError reads the three shapes that an error comes in, or else goes by its status.
func parseError(status int, body []byte) *api.Error {
	var flat struct {
		Nested json.RawMessage `json:"error"`
		api.Error
	}
	// A field of another type is skipped, and the rest is read.
	notJSON := !json.Valid(body)
	_ = json.Unmarshal(body, &flat)
	e := flat.Error
	if json.Unmarshal(flat.Nested, &e.Code) != nil {
		_ = json.Unmarshal(flat.Nested, &e)
	}
	if e.Message == "" {
		text := strings.Join(strings.Fields(cmp.Or(string(e.Code), string(body))), " ")
		if len(text) > maxErrorText {
			text = strings.ToValidUTF8(text[:maxErrorText], "") + "…"
		}
		e.Message = strings.TrimSuffix(fmt.Sprintf("the server answered %d %s: %s", status, http.StatusText(status), text), ": ")
	}
	switch {
	case status == http.StatusTooManyRequests:
		e.Code = api.RateLimited
	case status == http.StatusServiceUnavailable && e.Code != api.ModelNotConfigured,
		notJSON && (status == http.StatusBadGateway || status == http.StatusGatewayTimeout):
		e.Code = api.Offline // a proxy spoke for a server that did not
	case e.Code == "":
		e.Code = codeOf(status)
	}
	return &e
}

func codeOf(status int) api.Code {
	for _, code := range []api.Code{api.InvalidRequest, api.Forbidden, api.NotFound, api.RevisionConflict, api.PayloadTooLarge} {
		if code.Status() == status {
			return code
		}
	}
	return api.Internal
}
