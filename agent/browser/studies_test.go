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

// TestEngineAndBrowserAgree takes, on each study's correct program, the first
// scenario of each kind, and on its faulty one the first few that do not pass.
func TestEngineAndBrowserAgree(t *testing.T) {
	testenv.Program(t, "chromium")
	for _, study := range []string{"brand-tracker", "concept-test", "employee-engagement"} {
		dir := filepath.Join(testenv.Studies(t), study)
		scenarios := discover(t, dir)
		for _, name := range []string{"clean.xml", "faulty.xml"} {
			p, url := preview(t, filepath.Join(dir, name))
			want, _ := scenario.Run(t.Context(), scenarios, scenario.Engine(p), silence{})
			chosen, seen := scenarios, map[string]bool{}
			if !*everyScenario {
				chosen = nil
				for i, s := range scenarios {
					if key := string(s.Kind); !seen[key] && (name == "clean.xml" || want[i].Outcome == scenario.Failed) {
						seen[key], chosen = true, append(chosen, s)
					}
				}
			}
			got, _ := scenario.Run(t.Context(), chosen, sharedBrowser().Walker(Target{URL: url}, ""), silence{})
			t.Logf("%s/%s: %d of %d scenarios", study, name, len(got), len(scenarios))
			for _, g := range got {
				w := want[slices.IndexFunc(want, func(r scenario.Result) bool { return r.ScenarioID == g.ScenarioID })]
				if g.Outcome != w.Outcome || !slices.Equal(g.Path, w.Path) {
					t.Errorf("%s/%s %s\nbrowser: %s %s %v\nengine:  %s %s %v", study, name, g.ScenarioID, g.Outcome, g.Reason, g.Path, w.Outcome, w.Reason, w.Path)
				}
			}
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
