package local_test

import (
	"slices"
	"testing"

	"canvass/session/api"
	"canvass/survey/scenario"
)

// finish waits for a run, and returns how many chunks of each type it gave.
func (c contract) finish(kind api.RunKind, result any) func(api.Run, error) map[string]int {
	return func(run api.Run, err error) map[string]int {
		c.ok(err)
		types := map[string]int{}
		run, err = api.Await(c.ctx, c, kind, run.WorkflowID, func(chunk api.Chunk) error {
			types[chunk.Type]++
			return nil
		})
		c.ok(err)
		c.ok(run.DecodeResult(result))
		return types
	}
}

func TestContractScenarios(t *testing.T) {
	eachBackend(t, func(c contract) {
		c.refused(api.NoQuestionnaire)(c.StartDiscovery(c.ctx, api.DiscoveryRequest{}))
		c.setQuestionnaire()
		var plan scenario.Plan
		found := c.finish(api.DiscoveryRun, &plan)(c.StartDiscovery(c.ctx, api.DiscoveryRequest{}))
		c.expect(len(plan.Scenarios) > 40 && found[api.ScenarioFound] == len(plan.Scenarios), found)

		leaf := plan.Scenarios[slices.IndexFunc(plan.Scenarios, func(s scenario.Scenario) bool { return len(s.DependsOn) > 0 })]
		clean := studyFile(t, "clean.xml")
		req := api.TestRequest{Scenarios: plan.Scenarios, ScenarioIDs: []string{leaf.ID}, Walk: api.Walk{Draft: &clean}}
		var tested api.TestResults
		for range 2 { // the second run adds no edge
			chunks := c.finish(api.TestRun, &tested)(c.StartTest(c.ctx, req))
			c.expect(chunks[api.ScenarioStarted] == 2 && chunks[api.ScenarioResult] == 2 && chunks[api.ScenarioObserved] > 2 && chunks[api.ScenarioJudged] >= 2, chunks)
			c.expect(tested.Results[1].ScenarioID == leaf.ID && tested.Results[1].Outcome == scenario.Passed, tested)
		}
		edges, err := c.Regressions(c.ctx)
		c.ok(err)
		ids := map[string]bool{}
		for _, e := range edges {
			ids[e.ID] = true
		}
		c.expect(len(edges) >= 2 && len(ids) == len(edges), edges)
		req.ScenarioIDs = []string{"absent"}
		c.refused(api.InvalidRequest)(c.StartTest(c.ctx, req))

		replayed := c.finish(api.RegressionRun, &struct{}{})(c.StartRegressions(c.ctx, api.RegressionRequest{Walk: req.Walk}))
		c.expect(replayed[api.RegressionResult] == len(edges), replayed)
		c.refused(api.InvalidRequest)(c.AcceptRegression(c.ctx, edges[0].ID))
		c.ok(c.DeleteRegression(c.ctx, edges[0].ID))
		c.refused(api.NotFound)(nil, c.DeleteRegression(c.ctx, edges[0].ID))
	})
}
