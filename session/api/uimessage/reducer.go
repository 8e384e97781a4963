package uimessage

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// ErrLost is the end of a stream that neither finished, failed nor was aborted.
var ErrLost = errors.New("the connection was lost before the answer ended")

// ErrAborted is the end of a stream that its server gave up.
var ErrAborted = errors.New("the server stopped the answer")

// A Reducer builds an assistant message from one stream's chunks.
type Reducer struct {
	Message Message
	// Reason is the finish chunk's.
	Reason FinishReason

	open     map[blockKey]*block
	finished bool
	err      error
}

type blockKey struct{ kind, id string }

// A block is a part that is still taking deltas.
type block struct {
	index int
	text  strings.Builder
}

// NewReducer starts from the message that the stream continues, or from a zero Message.
func NewReducer(from Message) *Reducer {
	from.Role = Assistant
	return &Reducer{Message: from.Clone(), open: map[blockKey]*block{}}
}

// Err says how the stream ended: nil only if it finished without an error.
// Tools may be run only then.
func (r *Reducer) Err() error {
	if r.err == nil && !r.finished {
		return ErrLost
	}
	return r.err
}

// Apply takes the next chunk. It skips a type that it does not know, and
// fails on a chunk that refers to a part that is not there.
func (r *Reducer) Apply(c Chunk) error {
	m := &r.Message
	switch c.Type {
	case Start, MessageMetadata, Finish:
		if c.MessageID != "" {
			m.ID = c.MessageID
		}
		if c.MessageMetadata != nil && string(c.MessageMetadata) != "null" {
			m.Metadata = merge(m.Metadata, c.MessageMetadata)
		}
		if c.Type == Finish {
			r.finished, r.Reason = true, c.FinishReason
		}
	case Error:
		r.err = errors.New(c.ErrorText)
	case Abort:
		r.err = ErrAborted
	case StartStep:
		m.Parts = append(m.Parts, Part{Type: StepStartPart})
	case FinishStep:
		if start := r.stepStart() - 1; start >= 0 {
			m.Parts[start].take(c, "runningToolResults", "lateToolCallIds")
		}
	case "reset-step":
		m.Parts = m.Parts[:r.stepStart()]
		clear(r.open)
	case TextStart, TextDelta, TextEnd, ReasoningStart, ReasoningDelta, ReasoningEnd:
		return r.applyText(c)
	case ToolInputStart, ToolInputDelta, ToolInputAvailable, ToolInputError:
		return r.applyInput(c)
	case ToolOutputAvailable, ToolOutputError, "tool-output-denied", "tool-approval-request", "tool-approval-response":
		return r.applyResult(c)
	case FilePart, "reasoning-file", "source-url", "source-document", "custom", "steering-message":
		var p Part
		err := json.Unmarshal(JSON(c), &p)
		m.Parts = append(m.Parts, p)
		return err
	default:
		if strings.HasPrefix(c.Type, dataPrefix) && !c.Transient {
			r.applyData(c)
		}
	}
	return nil
}

// stepStart returns the index of the current step's first part.
func (r *Reducer) stepStart() int {
	for i, p := range slices.Backward(r.Message.Parts) {
		if p.Type == StepStartPart {
			return i + 1
		}
	}
	return 0
}

func (r *Reducer) applyText(c Chunk) error {
	kind, stage, _ := strings.Cut(c.Type, "-")
	key := blockKey{kind, c.ID}
	if stage == "start" {
		p := Part{Type: kind, State: Streaming}
		if kind == ReasoningPart {
			p.ID = c.ID
		}
		r.open[key] = &block{index: len(r.Message.Parts)}
		r.Message.Parts = append(r.Message.Parts, p)
	}
	b := r.open[key]
	if b == nil {
		return fmt.Errorf("the stream sent %s for %q, which it had not started", c.Type, c.ID)
	}
	p := &r.Message.Parts[b.index]
	b.text.WriteString(c.Delta)
	p.Text = b.text.String()
	if c.ProviderMetadata != nil {
		p.ProviderMetadata = c.ProviderMetadata
	}
	if stage == "end" {
		p.State = Done
		p.take(c, "citations")
		delete(r.open, key)
	}
	return nil
}

func (r *Reducer) applyInput(c Chunk) error {
	key := blockKey{toolPrefix, c.ToolCallID}
	if c.Type == ToolInputDelta {
		b := r.open[key]
		if b == nil {
			return fmt.Errorf("the stream sent input for the call %q, which it had not started", c.ToolCallID)
		}
		b.text.WriteString(c.InputTextDelta)
		r.Message.Parts[b.index].RawInput = b.text.String()
		return nil
	}
	i := r.lastPart(func(p *Part) bool { return p.ToolCallID == c.ToolCallID })
	if i < r.stepStart() {
		p := Part{Type: toolPrefix + c.ToolName, ToolCallID: c.ToolCallID}
		if string(c.extra["dynamic"]) == "true" {
			p.Type, p.ToolName = DynamicToolPart, c.ToolName
		}
		i = len(r.Message.Parts)
		r.Message.Parts = append(r.Message.Parts, p)
	}
	p := &r.Message.Parts[i]
	p.take(c, "title", "providerExecuted", "toolMetadata", "inputEncoding")
	p.Input, p.RawInput = c.Input, ""
	delete(r.open, key)
	switch c.Type {
	case ToolInputStart:
		p.State, r.open[key] = InputStreaming, &block{index: i}
	case ToolInputAvailable:
		p.State = InputAvailable
	case ToolInputError:
		p.Fail(c.ErrorText)
	}
	p.takeToolMetadata(c)
	return nil
}

// approval is a tool part's record of a request for consent.
type approval struct {
	ID       json.RawMessage `json:"id"`
	Approved json.RawMessage `json:"approved,omitempty"`
	Reason   json.RawMessage `json:"reason,omitempty"`
}

func (r *Reducer) applyResult(c Chunk) error {
	i := r.lastPart(func(p *Part) bool {
		if c.Type != "tool-approval-response" {
			return p.Tool() != "" && p.ToolCallID == c.ToolCallID
		}
		var a approval
		return json.Unmarshal(p.extra["approval"], &a) == nil && string(a.ID) == string(c.extra["approvalId"])
	})
	if i < 0 {
		return fmt.Errorf("the stream sent %s for the unknown call %q", c.Type, c.ToolCallID)
	}
	p := &r.Message.Parts[i]
	switch c.Type {
	case ToolOutputAvailable:
		p.Succeed(c.Output)
	case ToolOutputError:
		p.Fail(c.ErrorText)
	case "tool-output-denied":
		p.State = OutputDenied
	case "tool-approval-request":
		p.State, p.extra = ApprovalRequested, p.extra.with("approval", JSON(approval{ID: c.extra["approvalId"]}))
	default:
		a := approval{c.extra["approvalId"], c.extra["approved"], c.extra["reason"]}
		p.State, p.extra = ApprovalResponded, p.extra.with("approval", JSON(a))
	}
	if p.extra["preliminary"] != nil {
		p.extra = p.extra.with("preliminary", p.extra["preliminary"])
		delete(p.extra, "preliminary")
	}
	p.take(c, "preliminary", "providerExecuted", "toolMetadata")
	p.takeToolMetadata(c)
	return nil
}

func (r *Reducer) applyData(c Chunk) {
	if i := r.lastPart(func(p *Part) bool { return c.ID != "" && p.Type == c.Type && p.ID == c.ID }); i >= 0 {
		r.Message.Parts[i].Data = c.Data
		return
	}
	r.Message.Parts = append(r.Message.Parts, Part{Type: c.Type, ID: c.ID, Data: c.Data})
}

func (r *Reducer) lastPart(match func(*Part) bool) int {
	i := len(r.Message.Parts) - 1
	for i >= 0 && !match(&r.Message.Parts[i]) {
		i--
	}
	return i
}

// take copies keys that have no field of their own from a chunk.
func (p *Part) take(c Chunk, keys ...string) {
	for _, key := range keys {
		p.extra = p.extra.with(key, c.extra[key])
	}
}

func (p *Part) takeToolMetadata(c Chunk) {
	if c.ProviderMetadata == nil {
		return
	}
	key := "resultProviderMetadata"
	if p.Open() {
		key = "callProviderMetadata"
	}
	p.extra = p.extra.with(key, JSON(c.ProviderMetadata))
}

// merge joins two objects deeply. Any other value replaces the old one.
func merge(old, next json.RawMessage) json.RawMessage {
	var into, from members
	if json.Unmarshal(old, &into) != nil || json.Unmarshal(next, &from) != nil || into == nil || from == nil {
		return next
	}
	for key, value := range from {
		into[key] = merge(into[key], value)
	}
	return JSON(into)
}
