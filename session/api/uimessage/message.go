// Package uimessage is the AI SDK's chat format: the UIMessage, the chunks that
// build one, and their server-sent event stream.
//
// Parts and keys that it does not know survive being loaded, stored and resent.
package uimessage

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
)

// Role says who wrote a message.
type Role string

// The roles.
const (
	System    Role = "system"
	User      Role = "user"
	Assistant Role = "assistant"
)

// A Message is one side of a turn. One assistant message spans all of a
// turn's steps.
type Message struct {
	ID       string
	Role     Role
	Metadata json.RawMessage
	Parts    []Part
	extra    members
}

// Clone returns a message whose parts can be changed apart from m's. Raw JSON
// and maps are shared, so they are replaced and never changed in place.
func (m Message) Clone() Message {
	m.Parts = slices.Clone(m.Parts)
	return m
}

// Text joins the text parts.
func (m Message) Text() string {
	var texts []string
	for _, p := range m.Parts {
		if p.Type == TextPart && p.Text != "" {
			texts = append(texts, p.Text)
		}
	}
	return strings.Join(texts, "\n\n")
}

// The types of part that have a fixed name. The others start with "tool-" or "data-".
const (
	TextPart        = "text"
	ReasoningPart   = "reasoning"
	FilePart        = "file"
	StepStartPart   = "step-start"
	DynamicToolPart = "dynamic-tool"

	toolPrefix = "tool-"
	dataPrefix = "data-"
)

// State is how far a text, reasoning or tool part is.
type State string

// The states.
const (
	Streaming State = "streaming"
	Done      State = "done"

	InputStreaming    State = "input-streaming"
	InputAvailable    State = "input-available"
	ApprovalRequested State = "approval-requested"
	ApprovalResponded State = "approval-responded"
	OutputAvailable   State = "output-available"
	OutputError       State = "output-error"
	OutputDenied      State = "output-denied"
)

// ProviderMetadata is what a model's provider needs back, by provider and key.
type ProviderMetadata map[string]map[string]any

// A Part is one piece of a message. Its Type says which fields it uses.
type Part struct {
	Type             string
	ID               string // reasoning and data
	Text             string
	State            State
	ProviderMetadata ProviderMetadata

	MediaType, URL, Filename string // file

	Data json.RawMessage

	ToolName      string // dynamic-tool only; see Tool
	ToolCallID    string
	RawInput      string // the input so far, while it streams
	Input, Output json.RawMessage
	ErrorText     string

	extra members
}

// Tool returns the name of the tool that the part calls, or "" for another part.
func (p *Part) Tool() string {
	if p.Type == DynamicToolPart {
		return p.ToolName
	}
	if name, ok := strings.CutPrefix(p.Type, toolPrefix); ok {
		return name
	}
	return ""
}

// Open reports whether the part is a tool call that has no result.
func (p *Part) Open() bool {
	return p.Tool() != "" && p.State != OutputAvailable && p.State != OutputError && p.State != OutputDenied
}

// Succeed gives a tool call its output.
func (p *Part) Succeed(output json.RawMessage) {
	p.State, p.Output, p.ErrorText, p.RawInput = OutputAvailable, output, "", ""
}

// Fail closes a tool call with an error.
func (p *Part) Fail(errorText string) {
	p.State, p.Output, p.ErrorText, p.RawInput = OutputError, nil, errorText, ""
}

// JSON encodes a value that is known to be encodable, leaving markup readable.
func JSON(v any) json.RawMessage {
	data, err := marshal(v)
	if err != nil {
		panic(err)
	}
	return data
}

// Plain returns a tool's input or output as text: a JSON string without its
// quotes and escapes, any other value as it is.
func Plain(value json.RawMessage) string {
	var text string
	if bytes.HasPrefix(value, []byte(`"`)) && json.Unmarshal(value, &text) == nil {
		return text
	}
	return string(value)
}

func marshal(v any) ([]byte, error) {
	var out bytes.Buffer
	e := json.NewEncoder(&out)
	e.SetEscapeHTML(false)
	err := e.Encode(v)
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), err
}
