package scenario_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"canvass/survey"
	"canvass/survey/interview"
	"canvass/survey/program"
	"canvass/survey/questionnaire"
	"canvass/survey/scenario"
	"canvass/survey/testenv"
)

var studies = []string{"brand-tracker", "concept-test", "employee-engagement"}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func studyFile(tb testing.TB, study, name string) (string, []byte) {
	tb.Helper()
	path := must(filepath.Glob(filepath.Join(testenv.Studies(tb), study, name)))[0]
	return path, must(os.ReadFile(path))
}

func studyQuestionnaire(tb testing.TB, study string) *survey.Survey {
	tb.Helper()
	path, data := studyFile(tb, study, "questionnaire.*")
	return must(questionnaire.Read(tb.Context(), path, data, questionnaire.Options{}))
}

func studyProgram(tb testing.TB, study, name string) string {
	tb.Helper()
	_, data := studyFile(tb, study, name)
	return string(data)
}

func discover(tb testing.TB, q *survey.Survey) scenario.Plan {
	tb.Helper()
	return must(scenario.Discover(tb.Context(), q, func(scenario.Scenario) {}))
}

func engine(text string) scenario.Walker {
	return scenario.Engine(interview.Compile(must(program.Read(text)), interview.Options{}))
}

type quiet struct{}

func (quiet) Started(string)                {}
func (quiet) Observed(scenario.Observation) {}
func (quiet) Judged(scenario.Verdict)       {}
func (quiet) Finished(scenario.Result)      {}

func run(tb testing.TB, scenarios []scenario.Scenario, w scenario.Walker) ([]scenario.Result, []scenario.Edge) {
	tb.Helper()
	return scenario.Run(tb.Context(), must(scenario.Queue(scenarios, nil, nil)), w, quiet{})
}

func TestEveryScenarioPassesOnTheCleanProgram(t *testing.T) {
	for _, study := range studies {
		t.Run(study, func(t *testing.T) {
			plan := discover(t, studyQuestionnaire(t, study))
			if len(plan.Uncovered) > 0 {
				t.Errorf("not covered: %v", plan.Uncovered)
			}
			saved := must(scenario.Parse(must(json.Marshal(plan))))
			if again := discover(t, studyQuestionnaire(t, study)); !reflect.DeepEqual(saved, again) {
				t.Error("a second discovery differs from the first as it was saved")
			}
			walker := engine(studyProgram(t, study, "clean.xml"))
			results, edges := run(t, saved.Scenarios, walker)
			for _, r := range results {
				if r.Outcome != scenario.Passed {
					t.Errorf("%s: %s: %s", r.ScenarioID, r.Outcome, r.Reason)
				}
			}
			for _, r := range scenario.Replay(t.Context(), edges, walker, func(scenario.Replayed) {}) {
				if r.Outcome != scenario.Passed {
					t.Errorf("edge %+v", r)
				}
			}
			if len(results) < 40 || len(edges) < 40 {
				t.Errorf("only %d results and %d edges", len(results), len(edges))
			}
		})
	}
}

// element returns the text of the node with a label, if there is one.
func element(text, label string) string {
	for n := range must(program.Read(text)).All() {
		if h := n.Head(); h.Label == label && h.Origin.Element != nil {
			return strings.Join(strings.SplitAfter(text, "\n")[h.Origin.Line-1:h.Origin.EndLine], "")
		}
	}
	return ""
}

// seeded returns the clean program with one fault of the faulty one.
func seeded(t *testing.T, clean, faulty, code, label string) string {
	t.Helper()
	right := element(clean, label)
	wrong := element(faulty, label)
	if right != wrong {
		return strings.Replace(clean, right, wrong, 1)
	}
	// The question is the same, so what is missing stands beside it.
	before, after, _ := strings.Cut(clean, right)
	if code == "missing_page_break" {
		at := strings.LastIndex(before, "<suspend/>")
		return before[:at] + before[at+len("<suspend/>"):] + right + after
	}
	start, end := strings.Index(after, "<term"), strings.Index(after, "</term>")
	if start < 0 || end < 0 {
		t.Fatalf("cannot seed %s at %s", code, label)
	}
	return before + right + after[:start] + after[end+len("</term>"):]
}

func TestEachSeededFaultFailsAScenario(t *testing.T) {
	const behavioural = "terminate_mismatch condition_mismatch skip_mismatch masking_mismatch piping_mismatch range_mismatch selection_limit_mismatch " +
		"exclusive_mismatch required_mismatch missing_page_break undefined_reference forward_reference syntax_error unreachable dead_end type_mismatch"
	for _, study := range studies {
		var faults []struct{ Code, Label, Note string }
		_, data := studyFile(t, study, "faults.json")
		must(0, json.Unmarshal(data, &faults))
		plan := discover(t, studyQuestionnaire(t, study))
		clean, faulty := studyProgram(t, study, "clean.xml"), studyProgram(t, study, "faulty.xml")
		for _, f := range faults {
			if !strings.Contains(behavioural, f.Code) {
				continue
			}
			t.Run(study+"/"+f.Label, func(t *testing.T) {
				results, _ := run(t, plan.Scenarios, engine(seeded(t, clean, faulty, f.Code, f.Label)))
				count := map[scenario.Outcome]int{}
				for _, r := range results {
					count[r.Outcome]++
				}
				if count[scenario.Failed] == 0 || count[scenario.Error] > 0 {
					t.Errorf("%s: %v", f.Note, count)
				}
			})
		}
	}
}

func BenchmarkStudy(b *testing.B) {
	for _, study := range studies {
		q, text := studyQuestionnaire(b, study), studyProgram(b, study, "clean.xml")
		b.Run(study, func(b *testing.B) {
			for b.Loop() {
				run(b, discover(b, q).Scenarios, engine(text))
			}
		})
	}
}
