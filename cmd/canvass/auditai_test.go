package main

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"canvass/agent/model/modeltest"
	"canvass/survey/finding"
)

func (s chatSetting) auditAI() (fromModel []finding.Finding, unchecked string) {
	s.tb.Helper()
	out := s.run("audit", ".", "-q", "questionnaire.md", "--ai", "--json")
	var report finding.Report
	if err := json.Unmarshal([]byte(out), &report); err != nil || len(report.Issues) == 0 {
		s.tb.Fatalf("the rules' own finding is missing (%v):\n%s", err, out)
	}
	for _, f := range report.Issues {
		if f.FromModel {
			fromModel = append(fromModel, f)
		}
	}
	for _, u := range report.Unchecked {
		unchecked += u.Text + u.Reason
	}
	return fromModel, unchecked
}

func restated(as string) modeltest.Reply {
	return modeltest.Say(`{"restatements":[{"number":1,"as":"` + as + `"}]}`)
}

func TestAuditComparesWhatTheModelRestates(t *testing.T) {
	modeltest.EachAPI(t, func(t *testing.T, protocol string) {
		t.Helper()
		s := teaSetting(t, protocol, restated("RANDOMIZE ROWS."))
		for _, age := range []string{"How old", "How  old", "Just how old"} { // the cache outlives a change elsewhere
			s.write("questionnaire.md", strings.Replace(chatQuestionnaire, "How old", age, 1))
			found, unchecked := s.auditAI()
			if len(found) != 1 || found[0].Code != finding.RandomizationMismatch || !found[0].Fixable || unchecked != "" {
				t.Fatalf("found %+v, and left %q", found, unchecked)
			}
			wantParts(t, found[0].Quote+found[0].Message, "GOOD STIR", "RANDOMIZE ROWS.")
		}
		if requests := s.model.Requests(); len(requests) != 1 || strings.Contains(requests[0].Body, "<radio") {
			t.Errorf("%d requests, or the first showed the program", len(requests))
		}
	})
}

func TestAuditTakesAModelsJudgementOnlyWithQuotes(t *testing.T) {
	judged := func(verdict, questionnaire, program string) modeltest.Reply {
		return modeltest.SayJSON(map[string]any{"verdicts": []any{map[string]any{
			"number": 1, "verdict": verdict, "code": "randomization_mismatch", "message": "The list is not stirred.",
			"questionnaire_quote": questionnaire, "program_quote": program,
		}}})
	}
	for name, c := range map[string]struct {
		as        string
		verdict   modeltest.Reply
		line      int // of the finding; 0 for none
		unchecked string
	}{
		"quoted":                       {"", judged("fault", "A GOOD  STIR", `<radio label="Q2">`), 11, ""},
		"program quote invented":       {"NO LOGIC.", judged("fault", "A GOOD STIR", `<radio label="Q9">`), 0, "GOOD STIR"},
		"questionnaire quote invented": {"STIR IT WELL.", judged("fault", "SHUFFLE IT", `<radio label="Q2">`), 0, "GOOD STIR"},
		"no fault is no pass":          {"", judged("ok", "", ""), 0, "not proof"},
		"model fails":                  {"", modeltest.Reply{Status: http.StatusUnauthorized}, 0, "the model did not finish"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := teaSetting(t, "chat", restated(c.as), c.verdict)
			found, unchecked := s.auditAI()
			if len(found) != min(c.line, 1) || c.line > 0 && (found[0].StartLine != c.line || unchecked != "") {
				t.Errorf("found %+v, and left %q", found, unchecked)
			}
			wantParts(t, unchecked, c.unchecked)
			wantParts(t, s.model.Last().User(), "secret=__MASKED__", "3. Peppermint")
		})
	}
}

func TestAKeyInTheEnvironmentIsNotConsent(t *testing.T) {
	s := teaSetting(t, "chat")
	wantParts(t, s.run("audit", ".", "-q", "questionnaire.md"), "GOOD STIR")
	(&chatTabUser{desk: s.desk}).screen()
	if n := len(s.model.Requests()); n > 0 {
		t.Errorf("the model got %d requests", n)
	}
}
