// Package model calls a language model through OpenAI's Responses or Chat
// Completions API, behind one interface.
//
// It is the only way to a model, so it is where secrets in exit URLs are
// masked. It retries what is safe to retry, shortens a request that overflows
// the context, and fails with a message that a user can act on.
package model

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"canvass/session/api"
	"canvass/session/api/schema"
)

// A Model answers one step of a conversation. It is safe for concurrent use.
type Model interface {
	// Describe names the model and where it runs.
	Describe() api.Model
	// Stream sends a request and returns the whole answer. If emit is not nil,
	// it gets the answer as it forms, on the caller's goroutine.
	Stream(ctx context.Context, req Request, emit func(Event)) (Response, error)
}

// A Request holds all that the model sees; nothing is kept at the provider.
type Request struct {
	Instructions string
	// Input is the conversation so far. To go on after a Response, append its
	// Items unchanged and then a Result for each call.
	Input []Item
	Tools []api.Tool
	// Format, if set, is the shape of the JSON that the answer's text must be.
	Format *schema.Schema
}

// Kind says what an Item is.
type Kind int

// The kinds of item.
const (
	UserText Kind = iota
	AssistantText
	Reasoning
	ToolCall
	ToolResult
)

// An Item is one piece of a conversation.
type Item struct {
	Kind Kind
	// Text is the words, a summary of reasoning, a call's arguments as the
	// model wrote them, or a result.
	Text  string
	Files []File // UserText

	CallID string // ToolCall and ToolResult
	Tool   string // ToolCall

	Replay Replay
}

// Replay is what a provider wants back with an item that it produced.
type Replay struct {
	Source    string // the host and model, since no other can read the rest
	ID        string
	Encrypted string
	Phase     string
}

// A File is an image or a PDF.
type File struct {
	Name      string
	MediaType string
	DataURL   string
	// Text gives a PDF's text, for a server that cannot take the file itself.
	Text func() string
}

// User returns the item for what a user says.
func User(text string, files ...File) Item { return Item{Kind: UserText, Text: text, Files: files} }

// Result returns the item that answers a call.
func Result(call Item, text string) Item {
	return Item{Kind: ToolResult, CallID: call.CallID, Text: text}
}

// Arguments returns a call's arguments, with none at all read as an empty object.
func (it Item) Arguments() []byte {
	if strings.TrimSpace(it.Text) == "" {
		return []byte("{}")
	}
	return []byte(it.Text)
}

// Stage says what an Event reports.
type Stage int

// Each item of an answer begins, grows and ends. Items may overlap.
const (
	Began Stage = iota
	Grew
	Ended
	// Delayed has no item: its Text says why the answer is taking longer.
	Delayed
)

// An Event is a step in the forming of an answer.
type Event struct {
	Stage Stage
	Index int    // of the item in the Response
	Item  Item   // as it is so far
	Text  string // what it grew by
}

// Ending says why a model stopped.
type Ending int

// The endings.
const (
	Complete Ending = iota
	OutOfTokens
	Filtered
)

// A Response is a model's answer.
type Response struct {
	Items  []Item
	Ending Ending
	Usage  api.Usage
}

// Calls returns the tool calls.
func (r Response) Calls() []Item {
	var calls []Item
	for _, it := range r.Items {
		if it.Kind == ToolCall {
			calls = append(calls, it)
		}
	}
	return calls
}

// Text returns the last thing that the model said, which is its answer.
func (r Response) Text() string {
	text := ""
	for _, it := range r.Items {
		if it.Kind == AssistantText && strings.TrimSpace(it.Text) != "" {
			text = it.Text
		}
	}
	return text
}

// Ask has a model answer input with a T, a struct as package schema describes.
// An answer of another shape is sent back once to be corrected.
func Ask[T any](ctx context.Context, m Model, instructions, input string) (T, error) {
	var answer T
	req := Request{Instructions: instructions, Input: []Item{User(input)}, Format: schema.For[T]()}
	for corrected := false; ; corrected = true {
		resp, err := m.Stream(ctx, req, nil)
		if err != nil {
			return answer, err
		}
		if resp.Ending != Complete {
			return answer, errors.New("the model's answer was cut off")
		}
		err = req.Format.Decode(unfence(resp.Text()), &answer)
		if err == nil {
			return answer, nil
		}
		if corrected {
			return answer, fmt.Errorf("the model's answer does not have the form asked for: %w", err)
		}
		req.Input = append(req.Input, Item{Kind: AssistantText, Text: resp.Text()},
			User(fmt.Sprintf("That cannot be used: %v. Answer again with only JSON of this schema: %s", err, req.Format.Strict())))
	}
}

// unfence takes off the Markdown fence in which small models wrap JSON.
func unfence(text string) json.RawMessage {
	text = strings.TrimSpace(text)
	return json.RawMessage(strings.TrimPrefix(strings.Trim(text, "`"), "json"))
}
