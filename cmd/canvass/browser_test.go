//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"canvass/agent/browser/browsertest"
	"canvass/agent/model"
	"canvass/agent/model/modeltest"
	"canvass/survey/scenario"
	"canvass/survey/testenv"
	"canvass/tui/termtest"
)

const browsedQuestionnaire = `# Tea

Q1. How old are you?

[NUMERIC, RANGE 1-99]

[TERMINATE IF UNDER 18]

Q2. Do you take milk in your tea?

[SINGLE CODE]

1. Yes
2. No

[ASK IF Q2 = 1]

Q3. Which kind of milk do you take?

[OPEN END]
`

const browsedProgram = `<survey state="testing">
<number label="age" optional="0" verify="range(1,99)" title="How old are you?"/><suspend/>
<term label="young" cond="age.val lt 18"/>
<radio label="milk" title="Do you take milk in your tea?"><row label="r1">Yes</row><row label="r2">No</row></radio><suspend/>
<text label="kind" optional="0" cond="milk.r1" title="Which kind of milk do you take?"/>
</survey>`

const teaForSurveyJS = `<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="/survey-core/survey-core.fontless.min.css">
<script src="/survey-core/survey.core.min.js"></script><script src="/survey-js-ui/survey-js-ui.min.js"></script><div id="survey"></div>
<script>new Survey.Model({ triggers: [{ type: "complete", expression: "{age} < %d" }], pages: [
  { elements: [{ type: "text", name: "age", title: "How old are you?", inputType: "number", isRequired: true, min: 1, max: 99 }] },
  { elements: [{ type: "radiogroup", name: "milk", title: "Do you take milk in your tea?", isRequired: true, choices: ["Yes", "No"] }] },
  { elements: [{ type: "text", name: "kind", title: "Which kind of milk do you take?", isRequired: true, visibleIf: "{milk} = 'Yes'" }] },
] }).render(document.getElementById("survey"))</script>`

// oneScenario is the respondent who is too young.
const oneScenario = `[{"id": "young", "label": "Under 18", "kind": "termination", "expect": "screened out",
  "inputs": [{"question": "Q1", "wording": "How old are you?", "answer": "17"}], "checks": [{"test": "ends", "after": "Q1", "end": "terminate"}]}]`

func teaDesk(tb testing.TB, env ...string) desk {
	tb.Helper()
	d := newDesk(tb, browsedProgram)
	d.write("q.md", browsedQuestionnaire)
	d.write("one.json", oneScenario)
	d.env = slices.Concat(d.env, []string{"PATH=" + filepath.Dir(testenv.Program(tb, "chromium")) + ":" + os.Getenv("PATH")}, env)
	return d
}

// outcomes runs canvass test, and returns its results and a line that sums them up.
func (d desk) outcomes(args ...string) (results []scenario.Result, summary string) {
	d.tb.Helper()
	var report struct{ Results []scenario.Result }
	output := d.run(append([]string{"test", ".", "--json"}, args...)...)
	if err := json.Unmarshal([]byte(output), &report); err != nil || len(report.Results) == 0 {
		d.tb.Fatalf("canvass test %v printed %s", args, output)
	}
	for _, r := range report.Results {
		summary += fmt.Sprintf("%s %s; ", r.ScenarioID, r.Outcome)
	}
	return report.Results, summary
}

func (d desk) passes(args ...string) {
	d.tb.Helper()
	results, _ := d.outcomes(args...)
	for _, r := range results {
		if r.Outcome != scenario.Passed {
			d.tb.Errorf("canvass test %v: %s is %s: %s", args, r.ScenarioID, r.Outcome, r.Reason)
		}
	}
}

func loopback(tb testing.TB, handler http.HandlerFunc) string {
	tb.Helper()
	server := httptest.NewServer(handler)
	tb.Cleanup(server.Close)
	return server.URL
}

func TestABrowserFindsWhatTheEngineFinds(t *testing.T) {
	d := teaDesk(t)
	d.passes("-q", "q.md")
	d.passes("--regressions", "--walker", "browser")
	d.write(programName, strings.Replace(browsedProgram, "lt 18", "lt 17", 1))
	_, onEngine := d.outcomes()
	results, inBrowser := d.outcomes("--walker", "browser")
	failed := slices.IndexFunc(results, func(r scenario.Result) bool { return r.Outcome == scenario.Failed })
	if inBrowser != onEngine || failed < 0 {
		t.Fatalf("browser: %s\nengine:  %s", inBrowser, onEngine)
	}
	if png := testenv.Read(t, results[failed].Screenshot); !strings.HasPrefix(string(png), "\x89PNG") {
		t.Error("the failure's screenshot is not a PNG")
	}
}

func TestScenariosOnASurveyJSSurvey(t *testing.T) {
	modules := http.FileServer(http.Dir(testenv.NodeModules(t)))
	url := loopback(t, func(w http.ResponseWriter, r *http.Request) {
		if youngest := map[string]int{"/right": 18, "/wrong": 17}[r.URL.Path]; youngest > 0 {
			fmt.Fprintf(w, teaForSurveyJS, youngest)
		} else {
			modules.ServeHTTP(w, r)
		}
	})
	d := teaDesk(t)
	d.passes("-q", "q.md", "--url", url+"/right")
	if _, got := d.outcomes("--scenarios", "one.json", "--url", url+"/wrong"); got != "young failed; " {
		t.Error(got)
	}
}

func TestRemoteBrowsersAndOneThatIsKilled(t *testing.T) {
	second := browsertest.StartChromium(t)
	service := browsertest.StartBrowserbase(t, second)
	hosted := []string{"BROWSERBASE_API_KEY=" + browsertest.Key, "BROWSERBASE_BASE_URL=" + service.URL}
	for _, env := range [][]string{append(hosted, "CANVASS_CDP_URL="+second.URL), append(hosted, "CANVASS_BROWSER=browserbase")} {
		teaDesk(t, env...).passes("--scenarios", "one.json", "--walker", "browser")
	}
	second.AwaitPages(t, 1)
	url := loopback(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			second.Kill()
			_ = r.ParseForm()
			<-r.Context().Done()
		}
		fmt.Fprint(w, `<!doctype html><form method=post><label>How old are you? <input name=age></label><button>Next</button></form>`)
	})
	_, got := teaDesk(t, append(hosted, "CANVASS_BROWSER=browserbase")...).outcomes("--scenarios", "one.json", "--url", url)
	if created, released := service.Sessions(); got != "young error; " || created != 2 || released != 2 {
		t.Errorf("%s with %d sessions created and %d released, want an error, 2 and 2", got, created, released)
	}
}

func TestWalksThatAreRefusedOpenNothing(t *testing.T) {
	var hits atomic.Int32
	url := loopback(t, func(http.ResponseWriter, *http.Request) { hits.Add(1) })
	d := teaDesk(t)
	server := serveWithKey(d)
	reviewer(t).says("--allow-private-urls", "test", server.url, "--scenarios", filepath.Join(d.dir, "one.json"), "--url", url)

	d.write(programName, strings.Replace(browsedProgram, "testing", "live", 1))
	d.says("the survey is live", "test", ".", "--scenarios", "one.json", "--url", url)
	d.says("model", "test", ".", "--scenarios", "one.json", "--walker", "agent")
	d.env = append(d.env, "CANVASS_BROWSER="+filepath.Join(d.dir, "missing"))
	d.says("the chosen browser cannot be run", "test", ".", "--scenarios", "one.json", "--url", url, "--live")
	if hits.Load() > 0 {
		t.Errorf("the survey got %d requests", hits.Load())
	}
}

func TestTheAgentWalkerGrowsTheSuite(t *testing.T) {
	type fields = map[string]any
	llm := modeltest.Start(t, model.Responses,
		modeltest.Call("browser_act", fields{"answers": []fields{{"question": "age", "text": "17"}}, "next": true}),
		modeltest.Call("submit_verdict", fields{"axis": "routing", "accepted": true, "note": "screened out"}),
		modeltest.Call("finish_scenario", fields{"outcome": "passed", "reason": "It ends at 17."}),
	)
	d := teaDesk(t, llm.Env()...)
	d.passes("--scenarios", "one.json", "--walker", "agent")
	d.passes("--regressions")
	d.write(programName, strings.Replace(browsedProgram, "lt 18", "lt 17", 1))
	if _, got := d.outcomes("--regressions"); got != "young failed; " {
		t.Error(got)
	}
}

func TestPreviewTakesAnUpstreamSurveyInTheTerminal(t *testing.T) {
	url := loopback(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			fmt.Fprintf(w, `<!doctype html><div class="exit-message">You chose %s.</div>`, r.FormValue("cup"))
			return
		}
		fmt.Fprint(w, `<!doctype html><form method=post><fieldset><legend>Which cup?</legend><label><input type=radio name=cup value=small>Small</label>
			<label><input type=radio name=cup value=large>Large</label></fieldset><button>Next</button></form>`)
	})
	d := teaDesk(t)
	d.says(url, "link", ".", "--preview-url", url)
	term := d.open(termtest.Options{})
	term.Press("4")
	term.WaitFor("upstream ready")
	term.Press("esc", "u")
	term.WaitFor("take it here")
	term.Press("enter")
	term.WaitFor("Which cup?")
	term.Click("Large")
	term.WaitFor("(●) Large")
	term.Press("enter")
	term.WaitFor("You chose large.")
}
