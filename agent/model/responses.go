package model

import (
	"cmp"
	"encoding/json"
	"strings"

	"canvass/session/api"
)

// responses is OpenAI's Responses API, used without state at the server.
type responses struct{}

func (responses) path() string { return "responses" }

func (responses) body(c *client, req Request) object {
	body := object{"model": c.name, "stream": true, "store": false, "instructions": req.Instructions}
	if c.effort != "" {
		body["reasoning"] = object{"effort": c.effort, "summary": "auto"}
		body["include"] = []string{"reasoning.encrypted_content"}
	}
	input := []object{}
	for i, it := range req.Input {
		if it.Kind != Reasoning || replayable(req.Input[i:], c.source()) {
			input = append(input, responsesItem(it))
		}
	}
	body["input"] = input
	var tools []object
	for _, t := range req.Tools {
		tool := function(t)
		tool["type"] = "function"
		tools = append(tools, tool)
	}
	if tools != nil {
		body["tools"] = tools
	}
	if req.Format != nil {
		body["text"] = object{"format": object{"type": "json_schema", "name": "answer", "strict": true, "schema": req.Format.Strict()}}
	}
	return body
}

func function(t api.Tool) object {
	return object{"name": t.Name, "description": t.Description, "parameters": t.Input.Strict(), "strict": true}
}

// replayable reports whether the reasoning that starts items can be sent back.
// Only the model that encrypted it can read it, and the server refuses
// reasoning that led to nothing, as after a Stop.
func replayable(items []Item, source string) bool {
	if r := items[0].Replay; r.Encrypted == "" || r.Source != source {
		return false
	}
	for _, it := range items[1:] {
		if it.Kind != Reasoning {
			return it.Kind == AssistantText || it.Kind == ToolCall
		}
	}
	return false
}

// responsesItem gives no id but to reasoning: the server stored nothing to look up.
func responsesItem(it Item) object {
	switch it.Kind {
	case Reasoning:
		summary := []object{}
		if it.Text != "" {
			summary = append(summary, object{"type": "summary_text", "text": it.Text})
		}
		return object{"type": "reasoning", "id": it.Replay.ID, "summary": summary, "encrypted_content": it.Replay.Encrypted}
	case AssistantText:
		message := object{"type": "message", "role": "assistant", "content": []object{{"type": "output_text", "text": it.Text}}}
		if it.Replay.Phase != "" {
			message["phase"] = it.Replay.Phase
		}
		return message
	case ToolCall:
		return object{"type": "function_call", "call_id": it.CallID, "name": it.Tool, "arguments": replayedArguments(it)}
	case ToolResult:
		return object{"type": "function_call_output", "call_id": it.CallID, "output": it.Text}
	}
	content := []object{{"type": "input_text", "text": it.Text}}
	for _, f := range it.Files {
		if f.isImage() {
			content = append(content, object{"type": "input_image", "image_url": f.DataURL, "detail": "auto"})
		} else {
			content = append(content, object{"type": "input_file", "filename": f.Name, "file_data": f.DataURL})
		}
	}
	return object{"type": "message", "role": "user", "content": content}
}

func (f File) isImage() bool { return strings.HasPrefix(f.MediaType, "image/") }

// replayedArguments replaces arguments that are not a JSON object, on which
// some servers fail for the rest of the conversation.
func replayedArguments(call Item) string {
	if args := strings.TrimSpace(call.Text); strings.HasPrefix(args, "{") && json.Valid([]byte(args)) {
		return args
	}
	return "{}"
}

type responsesEvent struct {
	Type         string          `json:"type"`
	ItemID       string          `json:"item_id"`
	Delta        string          `json:"delta"`
	SummaryIndex int             `json:"summary_index"`
	Item         outputItem      `json:"item"`
	Error        json.RawMessage `json:"error"`
	Response     struct {
		Error      json.RawMessage `json:"error"`
		Incomplete struct {
			Reason string `json:"reason"`
		} `json:"incomplete_details"`
		Usage struct {
			Input  int `json:"input_tokens"`
			Output int `json:"output_tokens"`
		} `json:"usage"`
	} `json:"response"`
}

type outputItem struct {
	Type      string `json:"type"`
	ID        string `json:"id"`
	CallID    string `json:"call_id"`
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
	Phase     string `json:"phase"`
	Encrypted string `json:"encrypted_content"`
	Content   []struct {
		Text, Refusal string
	} `json:"content"`
	Summary []struct {
		Text string
	} `json:"summary"`
}

func (responses) read(event []byte, a *answer) error {
	var e responsesEvent
	// An event of a kind that is not read here may use these keys for other shapes.
	_ = json.Unmarshal(event, &e)
	switch strings.TrimPrefix(e.Type, "response.") {
	case "output_item.added":
		e.Item.begin(a)
	case "output_text.delta", "refusal.delta":
		a.grow(a.item(e.ItemID, Item{Kind: AssistantText}), e.Delta)
	case "reasoning_summary_part.added":
		if e.SummaryIndex > 0 {
			a.grow(a.item(e.ItemID, Item{Kind: Reasoning}), "\n\n")
		}
	case "reasoning_summary_text.delta", "reasoning_text.delta":
		a.grow(a.item(e.ItemID, Item{Kind: Reasoning}), e.Delta)
	case "function_call_arguments.delta":
		if g := cmp.Or(a.find(ToolCall, e.ItemID), a.find(ToolCall, "")); g != nil {
			a.grow(g, e.Delta)
		}
	case "output_item.done":
		e.Item.end(a)
	case "incomplete":
		a.Ending = OutOfTokens
		if e.Response.Incomplete.Reason == "content_filter" {
			a.Ending = Filtered
		}
		fallthrough
	case "completed":
		a.Usage, a.complete = api.Usage(e.Response.Usage), true
	case "failed":
		return parseFailure(0, e.Response.Error)
	case "error", "":
		if e.Type != "" || e.Error != nil {
			return parseFailure(0, event)
		}
	}
	return nil
}

// begin returns the open item that o stands for, or nil for an unknown kind.
func (o outputItem) begin(a *answer) *growing {
	switch o.Type {
	case "message":
		return a.item(o.ID, Item{Kind: AssistantText})
	case "reasoning":
		return a.item(o.ID, Item{Kind: Reasoning})
	case "function_call":
		for _, g := range a.open {
			if o.CallID != "" && a.Items[g.index].CallID == o.CallID {
				return g
			}
		}
		return a.item(cmp.Or(o.ID, o.CallID), Item{Kind: ToolCall, CallID: o.CallID, Tool: o.Name})
	}
	return nil
}

// end takes what to replay from the finished item: the copy that began it may be partial.
func (o outputItem) end(a *answer) {
	g := o.begin(a)
	if g == nil {
		return
	}
	if g.text.Len() == 0 {
		for _, part := range o.Summary {
			a.grow(g, part.Text)
		}
		for _, part := range o.Content {
			a.grow(g, part.Text+part.Refusal)
		}
	}
	it := &a.Items[g.index]
	it.Text = cmp.Or(o.Arguments, it.Text)
	it.Replay.Phase = o.Phase
	if o.Encrypted != "" {
		it.Replay = Replay{Source: a.source, ID: o.ID, Encrypted: o.Encrypted}
	}
	a.end(g)
}
