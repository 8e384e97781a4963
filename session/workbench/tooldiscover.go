package workbench

import (
	"context"
	"fmt"

	"canvass/session/api"
	"canvass/survey/scenario"
)

// maxToolScenarios is what one result of the discovery tool holds at most. The Scenarios tab has the rest.
const maxToolScenarios = 60

func (w *Workbench) discoverScenarios(ctx context.Context, caller Caller, _ api.NoInput) (any, error) {
	run, err := w.Discover(ctx, caller.AI)
	if err != nil && ctx.Err() == nil {
		return nil, err
	}
	book := w.Testbook()
	out := api.DiscoverOutput{
		WorkflowID: run.WorkflowID, StreamURL: run.StreamURL, Status: run.Status, Scenarios: []api.ScenarioSummary{},
		Uncovered: book.Uncovered[:min(len(book.Uncovered), maxToolUnchecked)],
	}
	if err != nil {
		out.Status = api.Cancelled
	}
	for _, s := range book.Scenarios[:min(len(book.Scenarios), maxToolScenarios)] {
		summary := api.ScenarioSummary{ID: s.ID, Label: s.Label, Kind: s.Kind, DependsOn: s.DependsOn, Inputs: []scenario.Input{}, Expect: s.Expect}
		for _, in := range s.Inputs {
			if !in.Incidental {
				summary.Inputs = append(summary.Inputs, scenario.Input{Question: in.Question, Answer: in.Answer})
			}
		}
		out.Scenarios = append(out.Scenarios, summary)
	}
	if len(out.Scenarios) < len(book.Scenarios) || len(out.Uncovered) < len(book.Uncovered) {
		out.Note = fmt.Sprintf("These are the first of %d scenarios and %d gaps.", len(book.Scenarios), len(book.Uncovered))
	}
	return out, nil
}
