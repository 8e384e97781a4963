package workbench

import (
	"context"
	"slices"

	"canvass/session/api"
	"canvass/survey/interview"
)

// walkEntries bounds each list in a walk's result, so that a large program does not flood the model.
const walkEntries = 60

func (w *Workbench) walkRespondent(ctx context.Context, _ Caller, in api.WalkInput) (any, error) {
	program, err := api.CompileProgram(ctx, w.backend, w.doc.Snapshot().New.String())
	if err != nil {
		return nil, err
	}
	walk, err := program.WalkThrough(ctx, api.AnswersOf(in.Answers), in.Through)
	if err != nil {
		return nil, err
	}
	// Of a long interview, the model gets the decisions around the question that it named.
	steps := slices.DeleteFunc(walk.Steps, func(e interview.Explanation) bool { return e.Why == interview.NoCondition })
	from := slices.IndexFunc(steps, func(e interview.Explanation) bool { return e.Label == in.Through })
	from = max(0, min(from-walkEntries/2, len(steps)-walkEntries))
	walk.Steps, walk.Filled = first(steps[from:]), nil
	walk.Variables, walk.Notes, walk.Markers = first(walk.Variables), first(walk.Notes), first(walk.Markers)
	return walk, nil
}

func first[T any](list []T) []T { return list[:min(len(list), walkEntries)] }
