package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"canvass/session"
	"canvass/session/api"
	"canvass/session/api/uimessage"
	"canvass/session/workbench"
)

// AddSurvey adds the workbench's client tools. None of them accepts a hunk, and
// the one that saves refuses unless allowSave is true.
func (s *Server) AddSurvey(w *workbench.Workbench, allowSave bool) {
	caller := workbench.Caller{Actor: actor}
	if allowSave {
		caller.AllowSave = func(context.Context, workbench.SavePlan) error { return nil }
	}
	reading := []string{api.ReadDocumentTool, api.SearchDocumentTool, api.OutlineDocumentTool, api.WalkTool}
	for _, tool := range api.ClientTools() {
		s.add(&sdk.Tool{
			Name: tool.Name, Description: tool.Description, InputSchema: tool.Input,
			Annotations: &sdk.ToolAnnotations{ReadOnlyHint: slices.Contains(reading, tool.Name)},
		}, func(ctx context.Context, arguments json.RawMessage) ([]sdk.Content, error) {
			// The user may have typed, or pulled, since the last call.
			if err := errors.Join(w.Flush(ctx), w.Refresh(ctx)); err != nil && !api.HasCode(err, api.Offline) {
				return nil, err
			}
			output, err := w.RunTool(ctx, caller, tool.Name, arguments)
			if err != nil {
				return nil, err
			}
			// An agent's host may kill this process as soon as it has the answer.
			if err := w.Flush(context.WithoutCancel(ctx)); err != nil {
				return nil, fmt.Errorf("the draft could not be written: %w", err)
			}
			result := uimessage.Plain(output)
			for _, notice := range w.Notices() {
				result += "\n\n" + notice
			}
			// The program goes as it is, marks of text direction included: a patch must quote it exactly.
			return []sdk.Content{&sdk.TextContent{Text: result}}, nil
		})
	}
}

// CurrentAudit returns a Queue's File for the session of a workbench's audit.
func CurrentAudit(w *workbench.Workbench) func(context.Context) (*session.File, error) {
	var mu sync.Mutex
	var file *session.File
	return func(ctx context.Context) (*session.File, error) {
		if err := w.Refresh(ctx); err != nil {
			return nil, err
		}
		audit := w.State().Audit
		if audit == nil || audit.SessionFile == "" {
			return nil, errors.New("there is no queue yet: " + api.AuditTool + " makes one for a survey on this machine")
		}
		mu.Lock()
		defer mu.Unlock()
		if file == nil || file.Path != audit.SessionFile {
			file = SessionFile(audit.SessionFile)
		}
		return file, nil
	}
}
