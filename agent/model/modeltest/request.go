package modeltest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
)

// A Request is what the server was sent, read alike from either API.
type Request struct {
	Header       http.Header
	Body         string
	Instructions string
	Tools        []string // their names
	Users        []string // the text of each user message
	Results      []string // of each tool call
}

// User returns the last user message's text.
func (r Request) User() string { return last(r.Users) }

// Result returns the last tool result.
func (r Request) Result() string { return last(r.Results) }

func last(texts []string) string {
	if len(texts) == 0 {
		return ""
	}
	return texts[len(texts)-1]
}

// entry has the keys of a Responses item and of a Chat Completions message.
type entry struct {
	Type, Role, ID, Name, Arguments, Output string

	Content    json.RawMessage
	CallID     string  `json:"call_id"`
	ToolCallID string  `json:"tool_call_id"`
	Encrypted  string  `json:"encrypted_content"`
	ToolCalls  []entry `json:"tool_calls"`
	Function   struct{ Name, Arguments string }
}

func (e entry) text() (text string) {
	var parts []struct{ Text string }
	if json.Unmarshal(e.Content, &text) != nil && json.Unmarshal(e.Content, &parts) == nil {
		for _, p := range parts {
			text += p.Text
		}
	}
	return text
}

func parseRequest(r *http.Request, data []byte) (Request, error) {
	var body struct {
		Instructions           string
		Input, Messages, Tools []entry
	}
	req := Request{Header: r.Header, Body: string(data)}
	if err := json.Unmarshal(data, &body); err != nil {
		return req, err
	}
	req.Instructions = body.Instructions
	for _, t := range body.Tools {
		req.Tools = append(req.Tools, t.Name+t.Function.Name)
	}
	unanswered := map[string]bool{}
	for _, e := range append(body.Input, body.Messages...) {
		if err := req.take(e, unanswered); err != nil {
			return req, err
		}
	}
	if len(unanswered) > 0 {
		return req, fmt.Errorf("calls without a result: %v", unanswered)
	}
	return req, nil
}

func (r *Request) take(e entry, unanswered map[string]bool) error {
	calls := e.ToolCalls
	switch {
	case e.Type == "reasoning" && e.Encrypted == "", e.Type != "reasoning" && e.ID != "":
		return fmt.Errorf("item with id %q not found", e.ID)
	case e.Role == "system":
		r.Instructions = e.text()
	case e.Role == "user" && len(unanswered) > 0:
		return fmt.Errorf("a user message follows calls without a result: %v", unanswered)
	case e.Role == "user":
		r.Users = append(r.Users, e.text())
	case e.Type == "function_call":
		calls = []entry{e}
	case e.Type == "function_call_output" || e.Role == "tool":
		id := e.CallID + e.ToolCallID
		if !unanswered[id] {
			return fmt.Errorf("a result for the unknown call %q", id)
		}
		delete(unanswered, id)
		r.Results = append(r.Results, e.Output+e.text())
	}
	for _, call := range calls {
		if !json.Valid([]byte(call.Arguments + call.Function.Arguments)) {
			return fmt.Errorf("the arguments of %s are not JSON", call.Name+call.Function.Name)
		}
		unanswered[cmp.Or(call.CallID, call.ID)] = true
	}
	return nil
}
