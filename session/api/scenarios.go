package api

import (
	"context"
	"encoding/json"
	"fmt"

	"canvass/survey/scenario"
)

// Scenarios plans and runs scenarios, and keeps the regression suite that they grow.
type Scenarios interface {
	// StartDiscovery reads the questionnaire, and never the program. Its
	// chunks are ScenarioFound, and its result is a scenario.Plan.
	StartDiscovery(ctx context.Context, req DiscoveryRequest) (Run, error)
	// StartTest runs scenarios. Its result is TestResults.
	StartTest(ctx context.Context, req TestRequest) (Run, error)
	// Regressions lists the suite's edges, oldest first.
	Regressions(ctx context.Context) ([]scenario.Edge, error)
	// StartRegressions replays edges. Its chunks are RegressionResult.
	StartRegressions(ctx context.Context, req RegressionRequest) (Run, error)
	// AcceptRegression makes what an edge's last replay found its goldens.
	AcceptRegression(ctx context.Context, edgeID string) (scenario.Edge, error)
	DeleteRegression(ctx context.Context, edgeID string) error
}

// The routes of Scenarios.
const (
	RouteStartDiscovery   Route = "POST " + ofSurvey + "/scenario-discovery"
	RouteStartTest        Route = "POST " + ofSurvey + "/scenario-tests"
	RouteRegressions      Route = "GET " + ofSurvey + "/regressions"
	RouteStartRegressions Route = "POST " + ofSurvey + "/regressions"
	RouteAcceptRegression Route = "POST " + ofSurvey + "/regressions/{edge}/accept"
	RouteDeleteRegression Route = "DELETE " + ofSurvey + "/regressions/{edge}"
)

// The types of chunk, each with the type that holds its fields.
const (
	ScenarioFound    = "scenario"             // ScenarioChunk
	ScenarioStarted  = "scenario.started"     // StartedChunk
	ScenarioObserved = "scenario.observation" // scenario.Observation
	ScenarioJudged   = "scenario.verdict"     // scenario.Verdict
	ScenarioResult   = "scenario.result"      // scenario.Result
	RegressionResult = "regression.result"    // scenario.Replayed
)

// ScenarioChunk is a scenario that discovery has planned.
type ScenarioChunk struct {
	Scenario scenario.Scenario `json:"scenario"`
}

// StartedChunk says that a scenario has been given a session.
type StartedChunk struct {
	ScenarioID string `json:"scenario_id"`
	SessionID  string `json:"session_id"`
}

// DiscoveryRequest is the body of RouteStartDiscovery.
type DiscoveryRequest struct {
	// AI adds a model's scenarios for the instructions that rules left unread.
	AI bool `json:"ai,omitempty"`
}

// Walker names a way to take a survey.
type Walker string

// The walkers.
const (
	EngineWalker  Walker = "engine"
	BrowserWalker Walker = "browser"
	AgentWalker   Walker = "agent"
)

// Walk says what to take, and how. The zero value is the tip on the engine.
type Walk struct {
	Walker Walker `json:"walker,omitempty"`
	// URL is a survey to take in place of the local preview.
	URL string `json:"url,omitempty"`
	// Draft is a program to take in place of the tip.
	Draft *string `json:"draft,omitempty"`
	// Live allows a survey that is in the field, where a walk counts as a response.
	Live bool `json:"live,omitempty"`
	// AI lets the model take the scenarios and pages that the walker cannot.
	AI bool `json:"ai,omitempty"`
}

// Settled returns the walker that was asked for, or else the usual one.
func (w Walk) Settled() (Walker, error) {
	switch {
	case w.Walker == "" && w.URL != "":
		return BrowserWalker, nil
	case w.Walker == EngineWalker && w.URL != "":
		return "", Invalidf("walker", "the engine cannot take a URL; use the browser walker")
	case w.Walker == "":
		return EngineWalker, nil
	case w.Walker != EngineWalker && w.Walker != BrowserWalker && w.Walker != AgentWalker:
		return "", Invalidf("walker", "there is no walker %q; use engine, browser or agent", w.Walker)
	}
	return w.Walker, nil
}

// TestRequest is the body of RouteStartTest.
type TestRequest struct {
	Scenarios   []scenario.Scenario `json:"scenarios"`              // the whole DAG
	ScenarioIDs []string            `json:"scenario_ids,omitempty"` // those to test; by default all
	PassedIDs   []string            `json:"passed_ids,omitempty"`   // those known to pass on this program
	Walk
}

// TestResults is the result of a test run.
type TestResults struct {
	Results []scenario.Result `json:"results"`
}

// RegressionRequest is the body of RouteStartRegressions.
type RegressionRequest struct {
	EdgeIDs []string `json:"edge_ids,omitempty"` // by default all
	Walk
}

// DiscoverTool is the client tool that plans scenarios.
const DiscoverTool = "discover_test_scenarios"

// DiscoverOutput is its one result.
type DiscoverOutput struct {
	WorkflowID string            `json:"workflow_id"`
	StreamURL  string            `json:"stream_url"`
	Status     RunStatus         `json:"status"`
	Scenarios  []ScenarioSummary `json:"scenarios"`
	Uncovered  []scenario.Gap    `json:"uncovered,omitempty"`
	Note       string            `json:"note,omitempty"`
}

// ScenarioSummary is as much of a scenario as a model needs: its inputs are only those that matter.
type ScenarioSummary struct {
	ID        string           `json:"id"`
	Label     string           `json:"label"`
	Kind      scenario.Kind    `json:"kind"`
	DependsOn []string         `json:"depends_on"`
	Inputs    []scenario.Input `json:"inputs"`
	Expect    string           `json:"expect"`
}

// DecodeResult reads a run's result, if it has one, into what into points to.
func (r Run) DecodeResult(into any) error {
	if len(r.Result) == 0 {
		return nil
	}
	if err := json.Unmarshal(r.Result, into); err != nil {
		return fmt.Errorf("read a run's result: %w", err)
	}
	return nil
}
