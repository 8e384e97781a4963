package model

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/openai/openai-go/v3/option"

	"canvass/session/api"
)

const maxErrorBody = 64 << 10

// A failure is what a server said went wrong, in any server's spelling.
type failure struct {
	Status  int    `json:"-"` // 0 inside a stream
	Code    any    `json:"code"`
	Type    string `json:"type"`
	Message string `json:"message"`

	cut         bool // the stream ended early
	unreachable bool
}

func (f *failure) Error() string { return f.Message }

// parseFailure reads {"error":{…}}, {"error":"…"}, a bare {…} or plain text.
func parseFailure(status int, body []byte) *failure {
	f := &failure{Status: status}
	var wrapper struct {
		Error json.RawMessage `json:"error"`
	}
	if json.Unmarshal(body, &wrapper) == nil && wrapper.Error != nil {
		body = wrapper.Error
	}
	if json.Unmarshal(body, f) != nil || f.Message == "" {
		f.Message = fmt.Sprintf("%.300s", strings.Join(strings.Fields(string(bytes.Trim(body, `"`))), " "))
	}
	return f
}

func (f *failure) is(names ...string) bool {
	for _, name := range names {
		if f.Code == any(name) || f.Type == name {
			return true
		}
	}
	return false
}

func (f *failure) outOfQuota() bool { return f.is("insufficient_quota") }

func (f *failure) overflow() bool {
	message := strings.ToLower(f.Message)
	return f.is("context_length_exceeded", "exceed_context_size_error") || f.Status == http.StatusRequestEntityTooLarge ||
		strings.Contains(message, "maximum context length") || strings.Contains(message, "context window")
}

// brokeMidStream reports a passing fault in a stream that had begun, which the
// SDK does not retry.
func (f *failure) brokeMidStream() bool {
	return f.cut || f.Status == 0 && f.is("server_error", "rate_limit_exceeded", "rate_limit_error", "overloaded_error")
}

// explain says what failed and what to do about it.
func (f *failure) explain(m api.Model) error {
	said := strings.TrimSuffix(cmp.Or(f.Message, http.StatusText(f.Status)), ".")
	switch {
	case f.cut:
		return fmt.Errorf("the connection to %s was lost before the answer ended", m.Host)
	case f.unreachable:
		return fmt.Errorf("cannot reach the model at %s: %s", m.Host, said)
	case f.overflow():
		return fmt.Errorf("the conversation is too long for the context of %s, even when shortened; start a new one, or give the model a larger context (%s)", m.Name, said)
	case f.outOfQuota():
		return fmt.Errorf("the account at %s is out of quota; add credit or use another key (%s)", m.Host, said)
	case f.Status == http.StatusUnauthorized:
		// The server's own words may quote the key.
		return fmt.Errorf("%s refused the API key (401); check the key that is set for it", m.Host)
	case f.Status == http.StatusTooManyRequests:
		return fmt.Errorf("%s is at its rate limit (429); wait a little and try again (%s)", m.Host, said)
	case f.Status == http.StatusNotFound:
		return fmt.Errorf("%s answered 404 for the model %s; check CANVASS_MODEL and the base URL (%s)", m.Host, m.Name, said)
	case f.Status >= http.StatusBadRequest:
		return fmt.Errorf("the model at %s failed (%d): %s", m.Host, f.Status, said)
	}
	return fmt.Errorf("the model at %s failed: %s", m.Host, said)
}

// requestFailure explains a request that got no stream.
func requestFailure(ctx context.Context, err error, refusal *failure) *failure {
	if errors.Is(context.Cause(ctx), errSilent) {
		err = errSilent
	} else if refusal != nil {
		return refusal
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	return &failure{Message: err.Error(), unreachable: true}
}

// watchRetries sees each of the SDK's attempts. It keeps the last refusal,
// whatever its shape, tells the user of a wait, and stops a retry that cannot help.
func watchRetries(input []Item, emit func(Event), refusal **failure) option.Middleware {
	return func(req *http.Request, next option.MiddlewareNext) (*http.Response, error) {
		*refusal = nil
		resp, err := next(req)
		if err != nil || resp.StatusCode < http.StatusBadRequest {
			return resp, err
		}
		body, _ := io.ReadAll(io.LimitReader(resp.Body, maxErrorBody))
		resp.Body.Close()
		resp.Body = io.NopCloser(bytes.NewReader(body))
		f := parseFailure(resp.StatusCode, body)
		*refusal = f
		busy := f.Status == http.StatusTooManyRequests || f.Status >= http.StatusInternalServerError
		if f.outOfQuota() || f.overflow() || f.refusesExtras(input) {
			resp.Header.Set("X-Should-Retry", "false")
		} else if busy && req.Header.Get("X-Stainless-Retry-Count") != "2" {
			emit(Event{Stage: Delayed, Text: fmt.Sprintf("The model is busy (%d); trying again", f.Status)})
		}
		return resp, nil
	}
}
