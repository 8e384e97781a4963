// Package agent is the model loop behind chat. It turns a conversation into a
// model's input, streams the answer as UIMessage chunks and runs the tools
// that work on survey files. It pauses for the tools that only a client can run.
package agent

import (
	"context"
	_ "embed" // the prompt
	"fmt"
	"slices"

	"github.com/google/uuid"

	"canvass/agent/model"
	"canvass/session/api"
	"canvass/session/api/uimessage"
	"canvass/survey/questionnaire"
)

// maxSteps bounds the model calls of one request.
const maxSteps = 32

//go:embed prompt.md
var prompt string

// Survey is the part of a backend that the agent's own tools use.
type Survey interface {
	api.Files
	api.Questionnaires
}

// An Agent answers chat requests about one survey. It is safe for concurrent use.
type Agent struct {
	model     model.Model
	survey    Survey
	documents documentReader
}

// New returns an agent that reads DOCX and PDF files with the given options.
func New(m model.Model, survey Survey, reading questionnaire.Options) *Agent {
	return &Agent{model: m, survey: survey, documents: documentReader{options: reading}}
}

// Continued returns the message that an answer to history adds to: the last
// one if it is the assistant's, and else a new one.
func Continued(history []uimessage.Message) uimessage.Message {
	if last := history[len(history)-1]; last.Role == uimessage.Assistant {
		return last
	}
	return uimessage.Message{ID: uuid.NewString(), Role: uimessage.Assistant}
}

// Answer streams the next part of the message answer, as Continued gave it. It
// always ends with a finish chunk or, if ctx ends, an abort chunk.
func (a *Agent) Answer(ctx context.Context, history []uimessage.Message, answer uimessage.Message, emit func(uimessage.Chunk)) {
	t := &turn{Agent: a, emit: emit, serverTools: a.tools()}
	t.meta = api.AnswerMetadata{Model: a.model.Describe().Name, Usage: api.MetadataOf(answer).Usage}
	emit(uimessage.Chunk{Type: uimessage.Start, MessageID: answer.ID, MessageMetadata: uimessage.JSON(t.meta)})
	t.request = model.Request{Instructions: prompt, Input: a.input(ctx, history), Tools: api.ClientTools()}
	for _, tool := range t.serverTools {
		t.request.Tools = append(t.request.Tools, tool.Tool)
	}
	reason, err := t.run(ctx)
	if ctx.Err() != nil {
		emit(uimessage.Chunk{Type: uimessage.Abort})
		return
	}
	if err != nil {
		reason = uimessage.Errored
		emit(uimessage.Chunk{Type: uimessage.Error, ErrorText: err.Error()})
	}
	emit(uimessage.Chunk{Type: uimessage.Finish, FinishReason: reason})
}

// A turn is the state of one request.
type turn struct {
	*Agent
	emit        func(uimessage.Chunk)
	serverTools []tool
	request     model.Request
	meta        api.AnswerMetadata
}

func (t *turn) run(ctx context.Context) (uimessage.FinishReason, error) {
	for n := range maxSteps {
		if reason, err := t.step(ctx, n); reason != "" || err != nil {
			return reason, err
		}
	}
	return "", fmt.Errorf("the agent was paused after %d steps without an answer", maxSteps)
}

// step calls the model once and runs its server tools. It returns no reason if
// the model should be called again.
func (t *turn) step(ctx context.Context, n int) (uimessage.FinishReason, error) {
	s := &stepStream{emit: t.emit, number: n, tools: t.request.Tools}
	defer s.finish()
	resp, err := t.model.Stream(ctx, t.request, s.event)
	if err != nil {
		return "", err
	}
	t.meta.Usage.Input += resp.Usage.Input
	t.meta.Usage.Output += resp.Usage.Output
	t.emit(uimessage.Chunk{Type: uimessage.MessageMetadata, MessageMetadata: uimessage.JSON(t.meta)})
	switch {
	case resp.Ending == model.OutOfTokens:
		return uimessage.Length, nil
	case resp.Ending == model.Filtered:
		return uimessage.ContentFilter, nil
	case len(resp.Calls()) == 0:
		return uimessage.Stopped, nil
	}

	var reason uimessage.FinishReason
	t.request.Input = append(t.request.Input, resp.Items...)
	for _, call := range resp.Calls() {
		i := slices.IndexFunc(t.serverTools, func(tool tool) bool { return tool.Name == call.Tool })
		switch err := checkCall(t.request.Tools, call); {
		case ctx.Err() != nil:
			return "", ctx.Err()
		case err != nil:
			t.request.Input = append(t.request.Input, model.Result(call, failed(err.Error())))
		case i < 0:
			reason = uimessage.ToolCalls
		default:
			t.request.Input = append(t.request.Input, model.Result(call, t.runTool(ctx, t.serverTools[i], call)))
		}
	}
	return reason, nil
}

// runTool reports a server tool's result, and returns it as the model reads it.
func (t *turn) runTool(ctx context.Context, tool tool, call model.Item) string {
	output, err := tool.run(ctx, call.Arguments())
	if err != nil {
		t.emit(uimessage.Chunk{Type: uimessage.ToolOutputError, ToolCallID: call.CallID, ErrorText: err.Error()})
		return failed(err.Error())
	}
	data := uimessage.JSON(output)
	t.emit(uimessage.Chunk{Type: uimessage.ToolOutputAvailable, ToolCallID: call.CallID, Output: data})
	return uimessage.Plain(data)
}

func failed(errorText string) string { return "Error: " + errorText }

// checkCall validates a call even in strict mode, which not every server has.
func checkCall(tools []api.Tool, call model.Item) error {
	tool, err := api.FindTool(tools, call.Tool)
	if err != nil {
		return err
	}
	return tool.Check(call.Arguments())
}
