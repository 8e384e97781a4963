package modeltest

import (
	"fmt"
	"iter"
	"net/http"
	"slices"
)

const (
	pieceRunes   = 12
	outputTokens = 20
)

type object = map[string]any

// A stream writes the reply to the nth request.
type stream struct {
	w           http.ResponseWriter
	gone        <-chan struct{}
	reply       Reply
	n           int
	inputTokens int
}

func (s *stream) send(data string) {
	fmt.Fprintf(s.w, "data: %s\n\n", data)
	_ = http.NewResponseController(s.w).Flush() // a client that has gone needs nothing
}

// pieces splits text as a model streams it.
func pieces(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for piece := range slices.Chunk([]rune(text), pieceRunes) {
			if !yield(string(piece)) {
				return
			}
		}
	}
}

// interrupt holds, cuts or fails the stream as scripted, and reports whether it is over.
func (s *stream) interrupt() bool {
	if s.reply.Hold != nil {
		select {
		case <-s.reply.Hold:
		case <-s.gone:
			return true
		}
	}
	if s.reply.Cut {
		panic(http.ErrAbortHandler)
	}
	if s.reply.Code != "" {
		s.send(encode(object{"type": "error", "error": s.reply.failure()}))
	}
	return s.reply.Code != ""
}

func (s *stream) callID(i int) string { return fmt.Sprintf("call_%d_%d", s.n, i) }

func (s *stream) responses() {
	event := func(kind string, fields object) {
		fields["type"] = "response." + kind
		s.send(encode(fields))
	}
	begin := func(item object, deltaKind, text string) {
		event("output_item.added", object{"item": item})
		for piece := range pieces(text) {
			event(deltaKind, object{"item_id": item["id"], "delta": piece})
		}
	}
	event("created", object{"response": object{"status": "in_progress"}})
	if text := s.reply.Reasoning; text != "" {
		item := object{"type": "reasoning", "id": fmt.Sprint("rs_", s.n), "encrypted_content": "partial"}
		begin(item, "reasoning_summary_text.delta", text)
		item["encrypted_content"], item["summary"] = fmt.Sprint("sealed-", s.n), []object{{"type": "summary_text", "text": text}}
		event("output_item.done", object{"item": item})
	}
	message := object{"type": "message", "id": fmt.Sprint("msg_", s.n), "role": "assistant", "phase": "final_answer"}
	if len(s.reply.Calls) > 0 {
		message["phase"] = "commentary"
	}
	if s.reply.Text != "" {
		begin(message, "output_text.delta", s.reply.Text)
	}
	if len(s.reply.Calls) == 0 && s.interrupt() {
		return
	}
	if s.reply.Text != "" {
		message["content"] = []object{{"type": "output_text", "text": s.reply.Text}}
		event("output_item.done", object{"item": message})
	}
	for i, call := range s.reply.Calls {
		item := object{"type": "function_call", "id": "fc_" + s.callID(i), "call_id": s.callID(i), "name": call.Name}
		begin(item, "function_call_arguments.delta", call.Arguments)
		item["arguments"] = call.Arguments
		event("output_item.done", object{"item": item})
	}
	if len(s.reply.Calls) > 0 && s.interrupt() {
		return
	}
	kind, response := "completed", object{"usage": object{"input_tokens": s.inputTokens, "output_tokens": outputTokens}}
	if s.reply.OutOfTokens {
		kind, response["incomplete_details"] = "incomplete", object{"reason": "max_output_tokens"}
	}
	event(kind, object{"response": response})
}

func (s *stream) completions() {
	delta := func(fields object) { s.send(encode(object{"choices": []object{{"delta": fields}}})) }
	delta(object{"role": "assistant", "content": ""})
	for piece := range pieces(s.reply.Reasoning) {
		delta(object{"reasoning_content": piece})
	}
	for piece := range pieces(s.reply.Text) {
		delta(object{"content": piece})
	}
	reason := "stop"
	for i, call := range s.reply.Calls {
		reason = "tool_calls"
		delta(object{"tool_calls": []object{{"index": i, "id": s.callID(i), "type": "function", "function": object{"name": call.Name}}}})
		for piece := range pieces(call.Arguments) {
			delta(object{"tool_calls": []object{{"index": i, "function": object{"arguments": piece}}}})
		}
	}
	if s.interrupt() {
		return
	}
	if s.reply.OutOfTokens {
		reason = "length"
	}
	s.send(encode(object{"choices": []object{{"delta": object{}, "finish_reason": reason}}}))
	s.send(encode(object{"choices": []object{}, "usage": object{"prompt_tokens": s.inputTokens, "completion_tokens": outputTokens}}))
	s.send("[DONE]")
}
