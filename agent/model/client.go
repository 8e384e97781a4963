package model

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/ssestream"

	"canvass/session/api"
	"canvass/session/api/uimessage"
	"canvass/survey/secret"
)

const (
	// streamRetries is for streams that broke before their first word. The SDK
	// retries the failures that come before a stream.
	streamRetries = 2
	firstPause    = 500 * time.Millisecond
	// minRemembered keeps one odd overflow from shortening every later request.
	minRemembered = 16 << 10
	// maxSilence is long because a local model may read a prompt for minutes.
	maxSilence = 10 * time.Minute
)

// object is a JSON object on its way to a server.
type object = map[string]any

// A protocol is one of the two APIs. Bodies and events are plain JSON, not the
// SDK's types, since compatible servers stray from OpenAI's shapes.
type protocol interface {
	path() string
	body(c *client, req Request) object
	// read takes one event of the stream.
	read(event []byte, a *answer) error
}

type client struct {
	options    []option.RequestOption
	protocol   protocol
	host, name string
	effort     string
	// tooLarge is the size of a request that fitted only when shortened, or 0.
	tooLarge atomic.Int64
}

// connection does without openai.NewClient, which would add the key, organisation
// and headers that the environment holds for OpenAI to any server's requests.
func connection(baseURL, key string) []option.RequestOption {
	options := []option.RequestOption{option.WithBaseURL(baseURL)}
	if key != "" {
		options = append(options, option.WithHeader("Authorization", "Bearer "+key))
	}
	return options
}

func (c *client) Describe() api.Model { return api.Model{Name: c.name, Host: c.host} }

func (c *client) source() string { return c.host + " " + c.name }

func (c *client) Stream(ctx context.Context, req Request, emit func(Event)) (Response, error) {
	if emit == nil {
		emit = func(Event) {}
	}
	req = masked(req)
	if limit := int(c.tooLarge.Load()); limit > 0 && size(req.Input) >= limit {
		req.Input = shorten(req.Input, limit/2)
	}
	overflowed := 0 // the size of the request that did
	for retries := 0; ; {
		a := &answer{emit: emit, source: c.source()}
		err := c.attempt(ctx, req, a)
		f, failed := errors.AsType[*failure](err)
		switch {
		case ctx.Err() != nil:
			return Response{}, ctx.Err()
		case !failed:
			if overflowed >= minRemembered {
				c.tooLarge.Store(int64(overflowed))
			}
			return a.Response, err
		case len(a.Items) > 0: // a second try would say it twice
			return Response{}, f.explain(c.Describe())
		case f.overflow() && overflowed == 0:
			overflowed = max(size(req.Input), 1)
			req.Input = shorten(req.Input, overflowed/2)
			emit(Event{Stage: Delayed, Text: "The conversation is too long for the model; trying again with its older parts shortened"})
		case f.refusesExtras(req.Input):
			req.Input = plain(req.Input)
			emit(Event{Stage: Delayed, Text: "The model did not take an attachment or its earlier reasoning; trying again with text alone"})
		case f.brokeMidStream() && retries < streamRetries:
			emit(Event{Stage: Delayed, Text: "The model's answer broke off; trying again"})
			select {
			case <-ctx.Done():
			case <-time.After(firstPause << retries):
			}
			retries++
		default:
			return Response{}, f.explain(c.Describe())
		}
	}
}

func masked(req Request) Request {
	req.Instructions = secret.Hide(req.Instructions)
	req.Input = slices.Clone(req.Input)
	for i := range req.Input {
		req.Input[i].Text = secret.Hide(req.Input[i].Text)
	}
	return req
}

var errSilent = fmt.Errorf("nothing came for %d minutes", maxSilence/time.Minute)

func (c *client) attempt(ctx context.Context, req Request, a *answer) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(maxSilence, func() { cancel(errSilent) })
	defer silence.Stop()

	var resp *http.Response
	var refusal *failure
	body := option.WithRequestBody("application/json", []byte(uimessage.JSON(c.protocol.body(c, req))))
	// As a field of c, the SDK's client would make the linker keep every service
	// of the API, which every start of canvass would pay for.
	sdk := openai.Client{Options: c.options}
	if err := sdk.Post(ctx, c.protocol.path(), nil, &resp, body, option.WithMiddleware(watchRetries(req.Input, a.emit, &refusal))); err != nil {
		return requestFailure(ctx, err, refusal)
	}
	defer resp.Body.Close()
	if kind := resp.Header.Get("Content-Type"); strings.Contains(kind, "html") || strings.HasPrefix(kind, "application/json") {
		return &failure{Status: resp.StatusCode, Message: "it sent " + kind + " and not an event stream; check the base URL"}
	}
	events := ssestream.NewDecoder(resp)
	for events.Next() {
		silence.Reset(maxSilence)
		event := bytes.TrimSpace(events.Event().Data)
		if string(event) == "[DONE]" {
			a.complete = a.complete || c.protocol == completions{} && len(a.Items) > 0
			break
		}
		if !json.Valid(event) {
			return &failure{Message: "it sent an event that is not JSON"}
		}
		if err := c.protocol.read(event, a); err != nil {
			return err
		}
	}
	if !a.complete {
		return &failure{cut: true}
	}
	a.endAll()
	return nil
}
