package agent

import (
	"encoding/json"
	"fmt"

	"canvass/agent/model"
	"canvass/session/api"
	"canvass/session/api/uimessage"
)

// A stepStream turns the events of one model call into chunks.
type stepStream struct {
	emit    func(uimessage.Chunk)
	number  int
	tools   []api.Tool
	started bool // a call that gave nothing leaves no step in the message
}

func (s *stepStream) finish() {
	if s.started {
		s.emit(uimessage.Chunk{Type: uimessage.FinishStep})
	}
}

func (s *stepStream) event(e model.Event) {
	if e.Stage == model.Delayed {
		s.emit(uimessage.Chunk{Type: api.NoticeChunk, Transient: true, Data: uimessage.JSON(api.ChatNotice{Text: e.Text})})
		return
	}
	if !s.started {
		s.started = true
		s.emit(uimessage.Chunk{Type: uimessage.StartStep})
	}
	if e.Item.Kind == model.ToolCall {
		s.emit(s.callChunk(e))
		return
	}
	types := [...]string{model.Began: uimessage.TextStart, model.Grew: uimessage.TextDelta, model.Ended: uimessage.TextEnd}
	if e.Item.Kind == model.Reasoning {
		types = [...]string{model.Began: uimessage.ReasoningStart, model.Grew: uimessage.ReasoningDelta, model.Ended: uimessage.ReasoningEnd}
	}
	s.emit(uimessage.Chunk{
		Type: types[e.Stage], ID: fmt.Sprintf("%d.%d", s.number, e.Index),
		Delta: e.Text, ProviderMetadata: providerMetadata(e.Item.Replay),
	})
}

func (s *stepStream) callChunk(e model.Event) uimessage.Chunk {
	c := uimessage.Chunk{ToolCallID: e.Item.CallID, ToolName: e.Item.Tool}
	switch e.Stage {
	case model.Began:
		c.Type = uimessage.ToolInputStart
	case model.Grew:
		c.Type, c.ToolName, c.InputTextDelta = uimessage.ToolInputDelta, "", e.Text
	default:
		c.Type, c.Input = uimessage.ToolInputAvailable, e.Item.Arguments()
		if err := checkCall(s.tools, e.Item); err != nil {
			c.Type, c.ErrorText = uimessage.ToolInputError, err.Error()
		}
		if !json.Valid(c.Input) {
			c.Input = uimessage.JSON(e.Item.Text)
		}
	}
	return c
}

// The AI SDK's names for what a provider wants back, and ours for whose it is.
const (
	provider     = "openai"
	itemIDKey    = "itemId"
	encryptedKey = "reasoningEncryptedContent"
	phaseKey     = "phase"
	sourceKey    = "source"
)

// providerMetadata keeps a replay in the message, where it outlasts a pause
// for client tools and a restart.
func providerMetadata(r model.Replay) uimessage.ProviderMetadata {
	kept := map[string]any{}
	for key, value := range map[string]string{itemIDKey: r.ID, encryptedKey: r.Encrypted, phaseKey: r.Phase, sourceKey: r.Source} {
		if value != "" {
			kept[key] = value
		}
	}
	if len(kept) == 0 {
		return nil
	}
	return uimessage.ProviderMetadata{provider: kept}
}

func replayOf(p uimessage.Part) model.Replay {
	get := func(key string) string {
		value, _ := p.ProviderMetadata[provider][key].(string)
		return value
	}
	return model.Replay{ID: get(itemIDKey), Encrypted: get(encryptedKey), Phase: get(phaseKey), Source: get(sourceKey)}
}
