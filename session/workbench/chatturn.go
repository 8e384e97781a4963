package workbench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"canvass/session/api"
	"canvass/session/api/uimessage"
)

// maxRounds bounds the requests of one turn, against a model that goes in circles.
const maxRounds = 64

// A turn runs from a user's message to the agent's answer, through any number
// of requests. It belongs to one goroutine, which publishes it to the Chat.
type turn struct {
	*Chat
	conversation api.Conversation
	history      []uimessage.Message // up to the user's message
	answer       uimessage.Message
}

// newTurn is called with c.mu held. If the history ends with an unfinished
// answer, the turn continues it, without a last step that did nothing.
func newTurn(c *Chat) *turn {
	s := &c.state
	t := &turn{Chat: c, conversation: s.Conversation, history: s.History}
	if n := len(s.History) - 1; s.History[n].Role == uimessage.Assistant {
		t.history, t.answer = s.History[:n], s.History[n].Clone()
		if step := lastStep(t.answer); !slices.ContainsFunc(step, isCall) {
			t.answer.Parts = t.answer.Parts[:max(len(t.answer.Parts)-len(step)-1, 0)]
		}
	}
	shown := t.answer.Clone()
	s.History, s.Answer = t.history, &shown
	return t
}

func isCall(p uimessage.Part) bool { return p.Tool() != "" }

// lastStep returns the parts after the last step-start.
func lastStep(m uimessage.Message) []uimessage.Part {
	for i, p := range slices.Backward(m.Parts) {
		if p.Type == uimessage.StepStartPart {
			return m.Parts[i+1:]
		}
	}
	return m.Parts
}

func (t *turn) messages() []uimessage.Message {
	if t.answer.ID == "" {
		return t.history
	}
	return append(slices.Clip(t.history), t.answer)
}

func (t *turn) publish(notice string) {
	shown := t.answer.Clone()
	t.update(func(s *ChatState) { s.Conversation, s.Answer, s.Notice = t.conversation, &shown, notice })
}

func (t *turn) run(ctx context.Context) error {
	err := t.rounds(ctx)
	if err == nil {
		return nil
	}
	reason := "not run, because the answer broke off"
	if ctx.Err() != nil {
		reason, err = "stopped by the user", context.Canceled
	}
	if closeCalls(&t.answer, reason); len(t.answer.Parts) > 0 && !api.HasCode(err, api.Offline) {
		t.store(ctx, t.conversation.ID, t.answer)
	}
	return err
}

func (t *turn) rounds(ctx context.Context) (err error) {
	if t.conversation.ID == "" {
		if t.conversation, err = t.w.backend.CreateConversation(ctx, api.NewConversation{}); t.w.observe(err) != nil {
			t.conversation.ID = ""
			return err
		}
	}
	if err := t.resolveMentions(ctx); err != nil {
		return err
	}
	for range maxRounds {
		known := len(t.answer.Parts)
		if err := t.request(ctx); err != nil {
			return err
		}
		if len(t.answer.Parts) == known {
			return errors.New("the model gave an empty answer")
		}
		if !slices.ContainsFunc(lastStep(t.answer), isCall) {
			return nil
		}
		if err := t.runTools(ctx); err != nil {
			return err
		}
	}
	return fmt.Errorf("the agent was paused after %d rounds of tools without an answer", maxRounds)
}

// request streams one response into the answer. It returns nil only if that
// ended well, so that its tools may be run.
func (t *turn) request(ctx context.Context) error {
	r := uimessage.NewReducer(t.answer)
	err := t.w.backend.Chat(ctx, api.ChatRequest{ConversationID: t.conversation.ID, Messages: t.messages()}, func(chunk uimessage.Chunk) error {
		var notice api.ChatNotice
		switch chunk.Type {
		case uimessage.Start:
			t.confirm()
		case api.NoticeChunk:
			_ = json.Unmarshal(chunk.Data, &notice) // another server's may differ, and is then not shown
		}
		err := r.Apply(chunk)
		t.answer = r.Message
		t.publish(notice.Text)
		return err
	})
	if err = t.w.observe(err); err == nil {
		err = r.Err()
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, uimessage.ErrLost) || api.HasCode(err, api.Offline):
		t.reload(ctx)
	case err == nil && r.Reason == uimessage.Length:
		return errors.New("the model ran out of tokens before it had finished")
	case err == nil && r.Reason == uimessage.ContentFilter:
		return errors.New("the provider's content filter stopped the answer")
	}
	return err
}

// reload takes the backend's copy of the answer if it got further than ours.
func (t *turn) reload(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	stored, _ := t.w.backend.Messages(ctx, t.conversation.ID) // ours stands if this fails
	for _, m := range stored {
		if m.ID == t.answer.ID && len(m.Parts) > len(t.answer.Parts) {
			t.answer = m
		}
	}
}

// runTools runs, in order, the calls that the backend left open.
func (t *turn) runTools(ctx context.Context) error {
	caller := Caller{Actor: "agent", AI: true, AllowSave: t.opts.AllowSave}
	step := lastStep(t.answer)
	for i := range step {
		call := &step[i]
		if call.State != uimessage.InputAvailable || ctx.Err() != nil {
			continue
		}
		output, err := t.w.RunTool(ctx, caller, call.Tool(), call.Input)
		switch {
		case err == nil:
			call.Succeed(output)
		case ctx.Err() == nil:
			call.Fail(err.Error())
		}
		t.publish("")
		if slices.ContainsFunc(step[i+1:], isCall) {
			t.store(ctx, t.conversation.ID, t.answer) // so that a crash in the next does not lose this result
		}
	}
	if ctx.Err() == nil {
		closeCalls(&t.answer, "this client cannot run that call")
	}
	return ctx.Err()
}

// closeCalls gives every open call a result, and reports whether there was one.
func closeCalls(m *uimessage.Message, reason string) (closed bool) {
	for i := range m.Parts {
		call := &m.Parts[i]
		if !call.Open() {
			continue
		}
		if closed = true; call.Input == nil {
			call.Input = json.RawMessage("{}")
		}
		if output := toolRunners()[call.Tool()].cancelled; output != nil {
			call.Succeed(uimessage.JSON(output))
		} else {
			call.Fail(reason)
		}
	}
	return closed
}
