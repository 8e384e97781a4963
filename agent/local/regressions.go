package local

import (
	"context"
	"slices"

	"canvass/session/api"
	"canvass/session/store"
	"canvass/survey/scenario"
)

const suiteName = "regressions.json"

// suite is the stored regression suite.
type suite struct {
	Edges []scenario.Edge `json:"edges"`
}

func (s *suite) find(id string) (int, error) {
	at := slices.IndexFunc(s.Edges, func(e scenario.Edge) bool { return e.ID == id })
	if at < 0 {
		return 0, api.Errorf(api.NotFound, "there is no edge %q in the regression suite", id)
	}
	return at, nil
}

// Regressions lists the suite's edges, oldest first.
func (b *Backend) Regressions(context.Context) ([]scenario.Edge, error) {
	s, err := store.Load[suite](b.store.Docs(), suiteName)
	return s.Edges, err
}

func (b *Backend) growSuite(ctx context.Context, edges []scenario.Edge, revision int) error {
	if len(edges) == 0 {
		return nil
	}
	for i := range edges {
		edges[i].ContentRevision = revision
	}
	return store.Update(ctx, b.store.Docs(), suiteName, func(s *suite) error {
		s.Edges = scenario.Merge(s.Edges, edges)
		return nil
	})
}

// StartRegressions replays edges in the background, and keeps what each did.
func (b *Backend) StartRegressions(ctx context.Context, req api.RegressionRequest) (api.Run, error) {
	s, err := store.Load[suite](b.store.Docs(), suiteName)
	if err != nil {
		return api.Run{}, err
	}
	edges := s.Edges
	if len(req.EdgeIDs) > 0 {
		edges = nil
	}
	for _, id := range req.EdgeIDs {
		at, err := s.find(id)
		if err != nil {
			return api.Run{}, err
		}
		edges = append(edges, s.Edges[at])
	}
	req.AI = false // a replay is the same every time
	return b.startWalk(ctx, api.RegressionRun, req.Walk, func(ctx context.Context, w walking, emit emitFunc) (any, error) {
		results := scenario.Replay(ctx, edges, w.Walker, func(r scenario.Replayed) { emit(api.RegressionResult, r) })
		return nil, store.Update(context.WithoutCancel(ctx), b.store.Docs(), suiteName, func(s *suite) error {
			for _, r := range results {
				if at, err := s.find(r.EdgeID); err == nil { // it may have been deleted meanwhile
					s.Edges[at].Record(r)
				}
			}
			return nil
		})
	})
}

// AcceptRegression makes what an edge's last replay found its goldens.
func (b *Backend) AcceptRegression(ctx context.Context, id string) (edge scenario.Edge, err error) {
	err = store.Update(ctx, b.store.Docs(), suiteName, func(s *suite) error {
		at, err := s.find(id)
		if err != nil {
			return err
		}
		if err := s.Edges[at].Accept(); err != nil {
			return api.Invalidf("edge", "%v", err)
		}
		if tip, err := b.store.Tip(); err == nil {
			s.Edges[at].ContentRevision = tip.Number
		}
		edge = s.Edges[at]
		return nil
	})
	return edge, err
}

// DeleteRegression takes an edge out of the suite.
func (b *Backend) DeleteRegression(ctx context.Context, id string) error {
	return store.Update(ctx, b.store.Docs(), suiteName, func(s *suite) error {
		at, err := s.find(id)
		if err == nil {
			s.Edges = slices.Delete(s.Edges, at, at+1)
		}
		return err
	})
}
