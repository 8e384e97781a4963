//go:build unix

package main

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"canvass/agent/model/modeltest"
	"canvass/session/api"
	"canvass/survey/scenario"
	"canvass/tui/termtest"
)

func TestScenariosAndRegressionsByKeyboard(t *testing.T) {
	t.Parallel()
	d := demoDesk(t)
	term := d.open(termtest.Options{Width: 160, Height: 48}, ".", "-q", "questionnaire.docx")
	term.WaitFor("fix all")
	term.Press("3")
	term.WaitFor("No scenarios yet")
	term.Press("T")
	term.WaitFor("failed", "Expected the respondent is screened out", "Actual")
	term.Shot("scenarios-failed")
	term.Press("p")
	term.WaitUntil("the replay", func(screen string) bool { return strings.Count(screen, "= 75 is screened") >= 2 })

	term.Press("2", "F", "3")
	term.WaitFor("out of date")
	term.Press("T")
	term.WaitUntil("every scenario to pass", func(screen string) bool {
		return strings.Contains(screen, " passed.") && !strings.Contains(screen, "failed") && !strings.Contains(screen, "out of date")
	})
	term.Resize(80, 24)
	term.WaitUntil("one pane", func(screen string) bool { return !strings.Contains(screen, "││") })
	term.Shot("scenarios-narrow")
	term.Resize(160, 48)

	term.Press("5")
	typeAt(term, "18-74", "1")
	term.Press("7")
	term.WaitFor("as last run")
	term.Press("T")
	term.WaitFor("Expected", "Actual   end:terminate")
	term.Shot("regressions-changed")
	term.Press("a")
	term.WaitFor("Accepted: end:terminate")
	term.Press("d", "enter")
	term.WaitFor("Deleted 1 edge")
	term.Press("q")
	term.Wait()

	term = d.open(termtest.Options{Width: 160, Height: 48}, ".")
	term.Press("3")
	term.WaitFor("out of date")
}

const vagueQuestionnaire = `Q1. How old are you?
NUMERIC

[PN: ASK GROWN-UPS]
Q2. Which tea do you like best?
SINGLE SELECT
1. Green
2. Black
3. Mint
`

func TestAModelAddsScenariosForWhatRulesLeftUnread(t *testing.T) {
	prose := func(question string) map[string]any {
		return map[string]any{"number": 1, "label": "A child", "kind": "skip", "expect": "Q2 is skipped.", "inputs": []any{map[string]any{"question": question, "answer": "9"}}}
	}
	for name, c := range map[string]struct {
		script  []modeltest.Reply
		labels  []string
		checked bool
		gap     string
	}{
		"restated": {[]modeltest.Reply{restated("ASK IF Q1 >= 18.")}, []string{"Q2 is asked: Q1 = 18", "Q2 is not asked: Q1 = 17"}, true, ""},
		"in prose": {[]modeltest.Reply{restated(""), modeltest.SayJSON(map[string]any{"scenarios": []any{prose("Q1"), prose("Q77")}})}, []string{"A child"}, false, "GROWN-UPS"},
		"failing":  {[]modeltest.Reply{{Status: http.StatusUnauthorized}}, nil, false, "the model did not finish"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := teaSetting(t, "responses", c.script...)
			s.write("questionnaire.md", vagueQuestionnaire)
			out := s.run("scenarios", "-q", "questionnaire.md", "--ai", "--json")
			plan, err := scenario.Parse([]byte(out))
			if err != nil {
				t.Fatal(err, out)
			}
			var labels []string
			for _, added := range plan.Scenarios {
				if added.FromModel && (added.Checks != nil) == c.checked {
					labels = append(labels, added.Label)
				}
			}
			gaps, _ := json.Marshal(plan.Uncovered)
			if !slices.Equal(labels, c.labels) || !strings.Contains(string(gaps), c.gap) || c.gap == "" && plan.Uncovered != nil {
				t.Errorf("added %q, and left %s", labels, gaps)
			}
		})
	}
}

func TestTheDiscoveryToolGivesOneResultAndTheTurnGoesOn(t *testing.T) {
	t.Parallel()
	s := teaSetting(t, "responses", modeltest.Call(api.DiscoverTool, `{}`), modeltest.Say("Planned."))
	s.write("questionnaire.md", strings.Replace(vagueQuestionnaire, "PN: ASK GROWN-UPS", "ASK IF Q1 > 17", 1))
	wantParts(t, s.run("chat", ".", "-q", "questionnaire.md", "Plan tests"), "Planned.")
	wantParts(t, s.model.Last().Result(), `"status":"completed"`, `"workflow_id"`, `"id":"q2-is-not-asked-q1-17"`, `"answer":"17"`)
}

// BenchmarkTestCommand discovers and runs every scenario of the demo study, as a whole process.
func BenchmarkTestCommand(b *testing.B) {
	d := demoDesk(b)
	for b.Loop() {
		if out := d.run("test", ".", "-q", "questionnaire.docx"); !strings.Contains(out, " passed") {
			b.Fatal(out)
		}
	}
}
