package local

import (
	"context"

	"canvass/agent/modelaudit"
	"canvass/session/api"
	"canvass/survey/scenario"
)

// StartDiscovery plans scenarios from the questionnaire in the background.
func (b *Backend) StartDiscovery(_ context.Context, req api.DiscoveryRequest) (api.Run, error) {
	q, err := b.requireQuestionnaire()
	if err != nil {
		return api.Run{}, err
	}
	planner := modelaudit.Planner{CacheDir: b.opts.ModelCache, Name: q.FileName, Reading: b.opts.Questionnaire}
	if req.AI {
		if planner.Model, err = b.model(); err != nil {
			return api.Run{}, err
		}
	}
	return b.startRun(job{kind: api.DiscoveryRun, id: newID(), bulky: true, work: func(ctx context.Context, emit emitFunc) (any, error) {
		found := func(s scenario.Scenario) { emit(api.ScenarioFound, api.ScenarioChunk{Scenario: s}) }
		read, err := b.readQuestionnaire(ctx, q)
		if err != nil {
			return nil, err
		}
		plan, err := scenario.Discover(ctx, read, found)
		if err != nil || !req.AI {
			return plan, err
		}
		if planner.Data, err = b.QuestionnaireContent(ctx, q.Revision); err != nil {
			return plan, err
		}
		return planner.Extend(ctx, read, plan, found)
	}})
}

// StartTest runs scenarios in the background, and adds their edges to the suite.
func (b *Backend) StartTest(ctx context.Context, req api.TestRequest) (api.Run, error) {
	queue, err := scenario.Queue(req.Scenarios, req.ScenarioIDs, req.PassedIDs)
	if err != nil {
		return api.Run{}, api.Invalidf("scenarios", "%v", err)
	}
	return b.startWalk(ctx, api.TestRun, req.Walk, func(ctx context.Context, w walking, emit emitFunc) (any, error) {
		results, edges := scenario.Run(ctx, queue, w.Walker, chunkEvents(emit))
		return api.TestResults{Results: results}, b.growSuite(context.WithoutCancel(ctx), edges, w.revision)
	})
}

// startWalk begins a run that needs a walker, and releases the walker after it.
func (b *Backend) startWalk(ctx context.Context, kind api.RunKind, walk api.Walk, work func(context.Context, walking, emitFunc) (any, error)) (api.Run, error) {
	w, err := b.walker(ctx, walk)
	if err != nil {
		return api.Run{}, err
	}
	run, err := b.startRun(job{kind: kind, id: newID(), bulky: true, work: func(ctx context.Context, emit emitFunc) (any, error) {
		defer w.release()
		return work(ctx, w, emit)
	}})
	if err != nil {
		w.release()
	}
	return run, err
}

// chunkEvents puts what happens in a test run on its stream.
type chunkEvents emitFunc

func (emit chunkEvents) Started(id string) {
	emit(api.ScenarioStarted, api.StartedChunk{ScenarioID: id, SessionID: newID()})
}
func (emit chunkEvents) Observed(o scenario.Observation) { emit(api.ScenarioObserved, o) }
func (emit chunkEvents) Judged(v scenario.Verdict)       { emit(api.ScenarioJudged, v) }
func (emit chunkEvents) Finished(r scenario.Result)      { emit(api.ScenarioResult, r) }
