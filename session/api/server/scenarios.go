package server

import (
	"net/http"

	"canvass/session/api"
	"canvass/survey/scenario"
)

func scenarioEndpoints() []endpoint {
	return []endpoint{
		send(api.RouteStartDiscovery, http.StatusAccepted, "Plan scenarios from the questionnaire",
			func(c *call, req api.DiscoveryRequest) (api.Run, error) {
				run, err := c.StartDiscovery(c.ctx, req)
				return c.located(api.DiscoveryRun, run), err
			}),
		send(api.RouteStartTest, http.StatusAccepted, "Run scenarios in the order of their dependencies",
			func(c *call, req api.TestRequest) (api.Run, error) {
				run, err := c.StartTest(c.ctx, req)
				return c.located(api.TestRun, run), err
			}, "scenarios"),
		list(api.RouteRegressions, "List the regression suite's edges, oldest first", func(e scenario.Edge) string { return e.ID },
			func(c *call) ([]scenario.Edge, error) { return c.Regressions(c.ctx) }),
		send(api.RouteStartRegressions, http.StatusAccepted, "Replay edges",
			func(c *call, req api.RegressionRequest) (api.Run, error) {
				run, err := c.StartRegressions(c.ctx, req)
				return c.located(api.RegressionRun, run), err
			}),
		plain(api.RouteAcceptRegression, http.StatusOK, "Make what an edge's last replay found its goldens",
			func(c *call) (scenario.Edge, error) { return c.AcceptRegression(c.ctx, c.path("edge")) }),
		plain(api.RouteDeleteRegression, http.StatusNoContent, "Delete an edge",
			func(c *call) (none, error) { return none{}, c.DeleteRegression(c.ctx, c.path("edge")) }),
	}
}
