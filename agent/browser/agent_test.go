package browser

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"canvass/agent/model"
	"canvass/agent/model/modeltest"
	"canvass/survey"
	"canvass/survey/scenario"
	"canvass/survey/testenv"
)

type fields = map[string]any

type silence struct{}

func (silence) Started(string)                {}
func (silence) Observed(scenario.Observation) {}
func (silence) Judged(scenario.Verdict)       {}
func (silence) Finished(scenario.Result)      {}

func runWithModel(t *testing.T, w scenario.Walker, s scenario.Scenario, script ...modeltest.Reply) (scenario.Result, []modeltest.Request) {
	t.Helper()
	llm := modeltest.Start(t, model.Responses, script...)
	w.Agent = Agent(llm.Model())
	results, _ := scenario.Run(t.Context(), []scenario.Scenario{s}, w, silence{})
	return results[0], llm.Requests()
}

func finish(outcome scenario.Outcome) modeltest.Reply {
	return modeltest.Call(finishTool, fields{"outcome": outcome, "reason": "So it is."})
}

func verdict(accepted bool) modeltest.Reply {
	return modeltest.Call(verdictTool, fields{"axis": "routing", "accepted": accepted, "note": "seen"})
}

func TestTheModelTakesOverAWidgetThatTheScriptCannotWork(t *testing.T) {
	testenv.Program(t, "chromium")
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("card") != "" {
			html(w, `<div class="exit-message" data-end="complete">Thanks</div>`)
			return
		}
		html(w, `<form method=post><div id=question_Q1 class="question radio"><h1 class=question-text>Pick a card</h1>
			<div style="cursor:pointer" onclick="card.value='ace'">Ace</div><input type=hidden name=card id=card></div><button>Next</button></form>`)
	})
	s := scenario.Scenario{ID: "s", Expect: "it completes", Checks: []scenario.Check{{Test: scenario.Ends, End: survey.Complete}}}
	result, requests := runWithModel(t, sharedBrowser().Walker(Target{URL: url}, ""), s,
		modeltest.Call(stateTool, fields{"controls": true}),
		modeltest.Call(actTool, fields{"control": fields{"ref": 0}, "next": true}),
		verdict(true), finish(scenario.Passed))
	if result.Outcome != scenario.Passed || result.Path[len(result.Path)-1] != "end:complete" {
		t.Fatalf("got %+v", result)
	}
	if last := requests[len(requests)-1].Body; !strings.Contains(last, `Ace`) || strings.Contains(last, url) {
		t.Errorf("the model was sent %s", last)
	}
}

func TestTheModelCannotClaimWhatItDidNotSee(t *testing.T) {
	p, _ := preview(t, "testdata/types.xml")
	s := scenario.Scenario{ID: "s", Expect: "it reads well"}
	for name, c := range map[string]struct {
		script []modeltest.Reply
		want   scenario.Outcome
		told   string
	}{
		"no verdict":       {[]modeltest.Reply{finish(scenario.Passed), finish(scenario.Error)}, scenario.Error, "call submit_verdict"},
		"rejected verdict": {[]modeltest.Reply{verdict(true), verdict(false), finish(scenario.Passed), finish(scenario.Failed)}, scenario.Failed, "has not passed"},
		"other tool":       {[]modeltest.Reply{modeltest.Call("read_document", fields{}), finish(scenario.Unreachable)}, scenario.Unreachable, "Error: "},
		"bad option": {
			[]modeltest.Reply{modeltest.Call(actTool, fields{"answers": []fields{{"question": "one", "row": "r5"}}}), finish(scenario.Error)},
			scenario.Error, "has no option",
		},
		"only words": {[]modeltest.Reply{modeltest.Say("It passed."), modeltest.Say("It passed.")}, scenario.Error, "Go on with the tools"},
		"step limit": {slices.Repeat([]modeltest.Reply{modeltest.Call(stateTool, fields{})}, baseSteps), scenario.Error, "page_key"},
	} {
		result, requests := runWithModel(t, scenario.Engine(p), s, c.script...)
		if result.Outcome != c.want || len(requests) != len(c.script) || !strings.Contains(requests[len(requests)-1].Body, c.told) {
			t.Errorf("%s: got %+v after %d requests", name, result, len(requests))
		}
	}
}
