package uimessage

import "encoding/json"

// The types of chunk that canvass sends. A data chunk's type starts with "data-".
const (
	Start               = "start"
	StartStep           = "start-step"
	FinishStep          = "finish-step"
	TextStart           = "text-start"
	TextDelta           = "text-delta"
	TextEnd             = "text-end"
	ReasoningStart      = "reasoning-start"
	ReasoningDelta      = "reasoning-delta"
	ReasoningEnd        = "reasoning-end"
	ToolInputStart      = "tool-input-start"
	ToolInputDelta      = "tool-input-delta"
	ToolInputAvailable  = "tool-input-available"
	ToolInputError      = "tool-input-error"
	ToolOutputAvailable = "tool-output-available"
	ToolOutputError     = "tool-output-error"
	MessageMetadata     = "message-metadata"
	Finish              = "finish"
	Error               = "error"
	Abort               = "abort"
)

// FinishReason says why a stream ended.
type FinishReason string

// The reasons that canvass sends.
const (
	Stopped       FinishReason = "stop"
	Length        FinishReason = "length"
	ContentFilter FinishReason = "content-filter"
	ToolCalls     FinishReason = "tool-calls"
	Errored       FinishReason = "error"
)

// A Chunk is one event of a stream. Its Type says which fields it uses.
type Chunk struct {
	Type             string
	ID               string
	Delta            string
	ProviderMetadata ProviderMetadata

	MessageID       string
	MessageMetadata json.RawMessage
	FinishReason    FinishReason

	ToolCallID, ToolName string
	InputTextDelta       string
	Input, Output        json.RawMessage
	ErrorText            string

	Data      json.RawMessage
	Transient bool // a data chunk that is shown and not kept

	extra members
}

func (c *Chunk) fields() []field {
	return []field{
		{"type", &c.Type, true},
		{"id", &c.ID, false},
		{"delta", &c.Delta, c.Type == TextDelta || c.Type == ReasoningDelta},
		{"providerMetadata", &c.ProviderMetadata, false},
		{"messageId", &c.MessageID, false},
		{"finishReason", &c.FinishReason, false},
		{"messageMetadata", &c.MessageMetadata, false},
		{"toolCallId", &c.ToolCallID, false},
		{"toolName", &c.ToolName, false},
		{"inputTextDelta", &c.InputTextDelta, c.Type == ToolInputDelta},
		{"input", &c.Input, c.Type == ToolInputAvailable || c.Type == ToolInputError},
		{"output", &c.Output, c.Type == ToolOutputAvailable},
		{"errorText", &c.ErrorText, c.Type == Error || c.Type == ToolInputError || c.Type == ToolOutputError},
		{"data", &c.Data, false},
		{"transient", &c.Transient, false},
	}
}

// MarshalJSON implements json.Marshaler.
func (c Chunk) MarshalJSON() ([]byte, error) { return encode(c.fields(), c.extra) }

// UnmarshalJSON implements json.Unmarshaler.
func (c *Chunk) UnmarshalJSON(data []byte) (err error) {
	*c = Chunk{}
	c.extra, err = decode(data, c.fields())
	return err
}
