package workbench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"canvass/diffview"
	"canvass/session/api"
	"canvass/session/api/uimessage"
	"canvass/survey/secret"
)

// Caller is the agent that a tool is run for.
type Caller struct {
	// Actor is recorded with its decisions.
	Actor string
	// AI lets a tool use the backend's model too.
	AI bool
	// AllowSave returns nil if the user lets the agent save, and else the
	// reason to give the agent. Without it no save is allowed.
	AllowSave func(context.Context, SavePlan) error
}

// A toolRunner carries out one of api.ClientTools.
type toolRunner struct {
	run func(ctx context.Context, w *Workbench, caller Caller, input []byte) (any, error)
	// cancelled, if set, is the output that closes a call that never ran to its end.
	cancelled any
}

// toolRunners is the one table of client tools, for chat and MCP alike.
func toolRunners() map[string]toolRunner {
	return map[string]toolRunner{
		api.ReadDocumentTool:    {run: withInput((*Workbench).readDocument)},
		api.SearchDocumentTool:  {run: withInput((*Workbench).searchDocument)},
		api.OutlineDocumentTool: {run: withInput((*Workbench).outlineDocument)},
		api.PatchDocumentTool:   {run: withInput((*Workbench).patchDocument)},
		api.WalkTool:            {run: withInput((*Workbench).walkRespondent)},
		api.SaveContentTool:     {run: withInput((*Workbench).saveContent)},
		api.AuditTool:           {run: withInput((*Workbench).auditTip), cancelled: api.AuditOutput{Status: api.Cancelled, Issues: []api.Issue{}}},
		api.DiscoverTool:        {run: withInput((*Workbench).discoverScenarios), cancelled: api.DiscoverOutput{Status: api.Cancelled, Scenarios: []api.ScenarioSummary{}}},
		api.UpdateFindingTool:   {run: withInput((*Workbench).updateFinding)},
	}
}

// withInput adapts a method that takes its tool's input struct.
func withInput[In any](method func(*Workbench, context.Context, Caller, In) (any, error)) func(context.Context, *Workbench, Caller, []byte) (any, error) {
	return func(ctx context.Context, w *Workbench, caller Caller, input []byte) (any, error) {
		var in In
		if err := json.Unmarshal(input, &in); err != nil {
			return nil, err
		}
		return method(w, ctx, caller, in)
	}
}

// RunTool runs one of api.ClientTools. Its output and its error are both meant
// for a model, so secrets are masked in them. uimessage.Plain gives the output as text.
func (w *Workbench) RunTool(ctx context.Context, caller Caller, name string, input json.RawMessage) (json.RawMessage, error) {
	tool, err := api.FindTool(api.ClientTools(), name)
	if err != nil {
		return nil, err
	}
	if len(input) == 0 {
		input = json.RawMessage("{}")
	}
	if err := tool.Check(input); err != nil {
		return nil, err
	}
	output, err := toolRunners()[name].run(ctx, w, caller, input)
	if err != nil {
		return nil, errors.New(secret.Hide(err.Error()))
	}
	return json.RawMessage(secret.Hide(string(uimessage.JSON(output)))), nil
}

func (w *Workbench) saveContent(ctx context.Context, caller Caller, in api.SaveContentInput) (any, error) {
	plan := w.PlanSave()
	if plan.Buffer.String() == plan.Tip.Text {
		return api.SaveContentOutput{Revision: plan.Tip.Number, Notice: "There was nothing to save."}, nil
	}
	if plan.Conflicts() > 0 {
		return nil, fmt.Errorf("not saved: the document still has a conflict, marked by %q, for the user to settle", diffview.ConflictStart)
	}
	opts := SaveOptions{Message: in.Message, ByAgent: true}
	if _, err := guardSave(plan, opts); err != nil {
		return nil, err // before the user is asked about a save that cannot be
	}
	if caller.AllowSave == nil {
		return nil, errors.New("not saved: an agent may save here only with --allow-save. The edits are kept in the draft, for the user to review and save")
	}
	if err := caller.AllowSave(ctx, plan); err != nil {
		return nil, fmt.Errorf("not saved: %w", err)
	}
	saved, err := w.Save(ctx, plan, opts)
	if refusal := api.AsError(err); err != nil && len(refusal.Details.Errors) > 0 {
		return nil, fmt.Errorf("%w\n%s", err, uimessage.JSON(refusal.Details.Errors))
	}
	return api.SaveContentOutput{Revision: saved.Number, Notice: saved.Notice}, err
}
