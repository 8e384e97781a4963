package model

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"canvass/session/api"
)

// completions is the Chat Completions API, which local servers speak best.
type completions struct{}

func (completions) path() string { return "chat/completions" }

func (completions) body(c *client, req Request) object {
	body := object{
		"model": c.name, "messages": chatMessages(req),
		"stream": true, "stream_options": object{"include_usage": true},
	}
	if c.effort != "" {
		body["reasoning_effort"] = c.effort
	}
	var tools []object
	for _, t := range req.Tools {
		tools = append(tools, object{"type": "function", "function": function(t)})
	}
	if tools != nil {
		body["tools"] = tools
	}
	if req.Format != nil {
		body["response_format"] = object{"type": "json_schema", "json_schema": object{"name": "answer", "strict": true, "schema": req.Format.Strict()}}
	}
	return body
}

type chatMessage struct {
	Role       string   `json:"role"`
	Content    any      `json:"content"`
	ToolCalls  []object `json:"tool_calls,omitempty"`
	ToolCallID string   `json:"tool_call_id,omitempty"`
}

// chatMessages joins each step's text and calls into one assistant message.
// This API has no standard place for reasoning, so that is left out.
func chatMessages(req Request) []chatMessage {
	messages := []chatMessage{{Role: "system", Content: req.Instructions}}
	assistant := func() *chatMessage {
		if messages[len(messages)-1].Role != "assistant" {
			messages = append(messages, chatMessage{Role: "assistant", Content: ""})
		}
		return &messages[len(messages)-1]
	}
	var unanswered Item
	for _, it := range req.Input {
		switch it.Kind {
		case UserText:
			// Some chat templates refuse two user messages in a row, as a failed turn leaves.
			if last := len(messages) - 1; messages[last].Role == "user" {
				messages, it = messages[:last], User(unanswered.Text+"\n\n"+it.Text, slices.Concat(unanswered.Files, it.Files)...)
			}
			unanswered = it
			messages = append(messages, chatMessage{Role: "user", Content: userContent(it)})
		case AssistantText:
			m := assistant()
			m.Content = fmt.Sprint(m.Content) + it.Text
		case ToolCall:
			m := assistant()
			m.ToolCalls = append(m.ToolCalls, object{
				"id": it.CallID, "type": "function", "function": object{"name": it.Tool, "arguments": replayedArguments(it)},
			})
		case ToolResult:
			messages = append(messages, chatMessage{Role: "tool", ToolCallID: it.CallID, Content: it.Text})
		}
	}
	return messages
}

// userContent is a plain string unless there are images, as every server takes that.
func userContent(it Item) any {
	text := it.Text
	var images []object
	for _, f := range it.Files {
		if f.isImage() {
			images = append(images, object{"type": "image_url", "image_url": object{"url": f.DataURL}})
		} else {
			text += f.asText()
		}
	}
	if images == nil {
		return text
	}
	return append([]object{{"type": "text", "text": text}}, images...)
}

type completionsEvent struct {
	Error   any `json:"error"`
	Choices []struct {
		FinishReason string `json:"finish_reason"`
		Delta        struct {
			Content          string      `json:"content"`
			Refusal          string      `json:"refusal"`
			Reasoning        string      `json:"reasoning"`
			ReasoningContent string      `json:"reasoning_content"`
			ToolCalls        []callPiece `json:"tool_calls"`
		} `json:"delta"`
	} `json:"choices"`
	Usage *struct {
		Input  int `json:"prompt_tokens"`
		Output int `json:"completion_tokens"`
	} `json:"usage"`
}

type callPiece struct {
	Index    int    `json:"index"`
	ID       string `json:"id"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

func (completions) read(event []byte, a *answer) error {
	var e completionsEvent
	if err := json.Unmarshal(event, &e); err != nil {
		return &failure{Message: "it sent an event that cannot be read: " + err.Error()}
	}
	if e.Error != nil {
		return parseFailure(0, event)
	}
	if e.Usage != nil {
		a.Usage = api.Usage(*e.Usage)
	}
	if len(e.Choices) == 0 {
		return nil
	}
	choice := e.Choices[0]
	if text := cmp.Or(choice.Delta.ReasoningContent, choice.Delta.Reasoning); text != "" {
		a.grow(a.item("", Item{Kind: Reasoning}), text)
	}
	if text := choice.Delta.Content + choice.Delta.Refusal; text != "" {
		a.end(a.find(Reasoning, ""))
		a.grow(a.item("", Item{Kind: AssistantText}), text)
	}
	for _, piece := range choice.Delta.ToolCalls {
		a.end(a.find(Reasoning, ""))
		piece.add(a)
	}
	switch choice.FinishReason {
	case "length":
		a.Ending = OutOfTokens
	case "content_filter":
		a.Ending = Filtered
	}
	a.complete = a.complete || choice.FinishReason != ""
	return nil
}

func (p callPiece) add(a *answer) {
	key := strconv.Itoa(p.Index)
	// Some servers give every call the index 0, and tell them apart by id.
	if g := a.find(ToolCall, key); g != nil && p.ID != "" && p.Function.Name != "" && p.ID != a.Items[g.index].CallID {
		a.end(g)
	}
	a.grow(a.item(key, Item{Kind: ToolCall, CallID: p.ID, Tool: p.Function.Name}), p.Function.Arguments)
}
