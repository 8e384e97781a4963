package browser

import (
	"flag"
	"path/filepath"
	"slices"
	"testing"

	"canvass/survey/questionnaire"
	"canvass/survey/scenario"
	"canvass/survey/testenv"
)

var everyScenario = flag.Bool("every-scenario", false, "compare engine and browser on every scenario of the studies, which takes minutes")

// TestEngineAndBrowserAgree takes the first scenario of each kind that passes on
// a study's correct program, and the first that fails on its faulty one.
func TestEngineAndBrowserAgree(t *testing.T) {
	testenv.Program(t, "chromium")
	for _, study := range []string{"brand-tracker", "concept-test", "employee-engagement"} {
		dir := filepath.Join(testenv.Studies(t), study)
		scenarios := discover(t, dir)
		t.Run(study+"-clean", func(t *testing.T) { compareWalkers(t, filepath.Join(dir, "clean.xml"), scenarios, scenario.Passed) })
		t.Run(study+"-faulty", func(t *testing.T) { compareWalkers(t, filepath.Join(dir, "faulty.xml"), scenarios, scenario.Failed) })
	}
}

func compareWalkers(t *testing.T, path string, scenarios []scenario.Scenario, sought scenario.Outcome) {
	t.Helper()
	p, url := preview(t, path)
	onEngine, _ := scenario.Run(t.Context(), scenarios, scenario.Engine(p), silence{})
	var chosen []scenario.Scenario
	var want []scenario.Result
	seen := map[scenario.Kind]bool{}
	for i, s := range scenarios {
		if *everyScenario || !seen[s.Kind] && onEngine[i].Outcome == sought {
			seen[s.Kind], chosen, want = true, append(chosen, s), append(want, onEngine[i])
		}
	}
	got, _ := scenario.Run(t.Context(), chosen, sharedBrowser().Walker(Target{URL: url}, ""), silence{})
	if len(got) == 0 || len(got) != len(want) {
		t.Fatalf("got %d results for %d scenarios", len(got), len(want))
	}
	for i, g := range got {
		if w := want[i]; g.Outcome != w.Outcome || !slices.Equal(g.Path, w.Path) {
			t.Errorf("%s\nbrowser: %s %s %v\nengine:  %s %s %v", g.ScenarioID, g.Outcome, g.Reason, g.Path, w.Outcome, w.Reason, w.Path)
		}
	}
}

// discover plans a study's scenarios, each free to run whatever the others give.
func discover(t *testing.T, dir string) []scenario.Scenario {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(dir, "questionnaire.*"))
	q, err := questionnaire.Read(t.Context(), paths[0], testenv.Read(t, paths[0]), questionnaire.Options{})
	if err != nil {
		t.Fatal(err)
	}
	plan, err := scenario.Discover(t.Context(), q, func(scenario.Scenario) {})
	if err != nil {
		t.Fatal(err)
	}
	for i := range plan.Scenarios {
		plan.Scenarios[i].DependsOn = nil
	}
	return plan.Scenarios
}
