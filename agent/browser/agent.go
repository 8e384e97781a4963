package browser

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"

	"canvass/agent/model"
	"canvass/session/api"
	"canvass/survey"
	"canvass/survey/scenario"
)

//go:embed agent.md
var agentPrompt string

// The model gets baseSteps, and two more for each input, up to maxSteps.
const (
	baseSteps = 40
	maxSteps  = 200
)

// The only tools that the model has.
const (
	actTool     = "browser_act"
	stateTool   = "get_interview_state"
	verdictTool = "submit_verdict"
	finishTool  = "finish_scenario"
)

type actInput struct {
	Answers []api.WalkAnswer `json:"answers,omitempty" doc:"One entry for each tick or typed value. A question that is named is cleared first"`
	Control *controlAction   `json:"control,omitempty" doc:"Click or type into one of the controls that get_interview_state listed"`
	Next    bool             `json:"next,omitempty" doc:"Then press Next"`
}

type controlAction struct {
	Ref  int    `json:"ref"`
	Text string `json:"text,omitempty" doc:"What to type; leave it out to click"`
}

type stateInput struct {
	Controls bool `json:"controls,omitempty" doc:"Also list all that can be clicked or typed into"`
}

type verdictInput struct {
	Axis     scenario.Axis `json:"axis" enum:"routing,options,wording,validation" doc:"Which page this is; what its lists hold; what it says; whether it took the last answer"`
	Accepted bool          `json:"accepted" doc:"The page is as the scenario expects"`
	Note     string        `json:"note"`
}

type finishInput struct {
	Outcome  scenario.Outcome `json:"outcome" enum:"passed,failed,unreachable,error"`
	Reason   string           `json:"reason"`
	Expected string           `json:"expected,omitempty"`
	Actual   string           `json:"actual,omitempty"`
}

func agentTools() []api.Tool {
	return []api.Tool{
		api.Declare[actInput](actTool, "Answer questions of the page, work a control, press Next, or any of these in that order. Returns the page as it then is."),
		api.Declare[stateInput](stateTool, "Read the page that the respondent sees now."),
		api.Declare[verdictInput](verdictTool, "Judge one side of the page that is shown against the scenario."),
		api.Declare[finishInput](finishTool, "End the scenario with its outcome."),
	}
}

// Agent returns a scenario.Walker's Agent: a model that walks and judges one
// scenario in the session that it is handed, and can do nothing else.
func Agent(m model.Model) func(context.Context, scenario.Scenario, *scenario.Trail) scenario.Result {
	tools := agentTools()
	return func(ctx context.Context, s scenario.Scenario, trail *scenario.Trail) scenario.Result {
		t := &tester{trail: trail, tools: tools}
		if err := t.run(ctx, m, s); err != nil {
			return scenario.Result{Outcome: scenario.Error, Reason: err.Error()}
		}
		return *t.result
	}
}

// tester is one scenario's model loop.
type tester struct {
	trail              *scenario.Trail
	tools              []api.Tool
	accepted, rejected int
	result             *scenario.Result
}

// mistake is an error that the model made and may mend. Any other ends the scenario.
type mistake struct{ error }

func (t *tester) run(ctx context.Context, m model.Model, s scenario.Scenario) error {
	state, err := t.state(ctx, false)
	if err != nil {
		return err
	}
	brief, _ := json.Marshal(map[string]any{"label": s.Label, "inputs": s.Inputs, "expect": s.Expect})
	request := model.Request{
		Instructions: agentPrompt, Tools: t.tools,
		Input: []model.Item{model.User(fmt.Sprintf("Scenario: %s\n\nPage: %s", brief, state))},
	}
	steps, idle := min(baseSteps+2*len(s.Inputs), maxSteps), 0
	for range steps {
		response, err := m.Stream(ctx, request, nil)
		if err != nil {
			return err
		}
		request.Input = append(request.Input, response.Items...)
		if len(response.Calls()) == 0 {
			if idle++; idle > 1 {
				return errors.New("the model stopped without an outcome")
			}
			request.Input = append(request.Input, model.User("Go on with the tools, and end with "+finishTool+"."))
		}
		for _, call := range response.Calls() {
			output, err := t.call(ctx, call)
			if _, mendable := errors.AsType[mistake](err); mendable {
				output = "Error: " + err.Error()
			} else if err != nil || t.result != nil {
				return err
			}
			request.Input = append(request.Input, model.Result(call, output))
		}
	}
	return fmt.Errorf("the model had no outcome after %d steps", steps)
}

func (t *tester) call(ctx context.Context, call model.Item) (string, error) {
	tool, err := api.FindTool(t.tools, call.Tool)
	if err != nil {
		return "", mistake{err}
	}
	switch call.Tool {
	case actTool:
		return withInput(ctx, tool, call, t.act)
	case stateTool:
		return withInput(ctx, tool, call, func(ctx context.Context, in stateInput) (string, error) { return t.state(ctx, in.Controls) })
	case verdictTool:
		return withInput(ctx, tool, call, t.judge)
	}
	return withInput(ctx, tool, call, t.finish)
}

func withInput[In any](ctx context.Context, tool api.Tool, call model.Item, run func(context.Context, In) (string, error)) (string, error) {
	var in In
	if err := tool.Input.Decode(call.Arguments(), &in); err != nil {
		return "", mistake{err}
	}
	return run(ctx, in)
}

func (t *tester) act(ctx context.Context, in actInput) (string, error) {
	if err := t.perform(ctx, in); err != nil {
		// If the page can still be read, it was the action that was wrong.
		if _, readErr := t.trail.Page(ctx); readErr != nil {
			return "", readErr
		}
		return "", mistake{err}
	}
	return t.state(ctx, in.Control != nil)
}

func (t *tester) perform(ctx context.Context, in actInput) error {
	answers := api.AnswersOf(in.Answers)
	for _, a := range in.Answers { // in the order given, since one answer may reveal the next question
		if answer, first := answers[a.Question]; first {
			delete(answers, a.Question)
			if err := t.trail.Answer(ctx, a.Question, answer); err != nil {
				return err
			}
		}
	}
	if in.Control != nil {
		session, ok := t.trail.Session.(*Session)
		if !ok {
			return errors.New("this interview has no controls; use answers")
		}
		if err := session.Work(ctx, in.Control.Ref, in.Control.Text); err != nil {
			return err
		}
	}
	if in.Next {
		return t.trail.Next(ctx)
	}
	return nil
}

func (t *tester) judge(_ context.Context, in verdictInput) (string, error) {
	if t.trail.Judge(in.Axis, in.Accepted, in.Note); in.Accepted {
		t.accepted++
	} else {
		t.rejected++
	}
	return "Recorded.", nil
}

func (t *tester) finish(_ context.Context, in finishInput) (string, error) {
	switch {
	case in.Outcome == scenario.Passed && t.rejected > 0:
		return "", mistake{errors.New("a verdict was not accepted, so the scenario has not passed")}
	case in.Outcome == scenario.Passed && t.accepted == 0:
		return "", mistake{errors.New("call " + verdictTool + " on the page that shows the expectation first")}
	}
	t.result = &scenario.Result{Outcome: in.Outcome, Reason: "Judged by a model: " + cmp.Or(in.Reason, "no reason given"), Expected: in.Expected, Actual: in.Actual}
	return "", nil
}

// pageState is a page as the model reads it.
type pageState struct {
	Key      string      `json:"page_key"`
	End      survey.End  `json:"end,omitempty"`
	Closing  string      `json:"closing_text,omitempty"`
	Items    []itemState `json:"items,omitempty"`
	Controls []Control   `json:"controls,omitempty"`
}

type itemState struct {
	Question  string        `json:"question,omitempty"`
	Type      survey.Type   `json:"type,omitempty"`
	Text      string        `json:"text"`
	Rows      []optionState `json:"rows,omitempty"`
	Cols      []optionState `json:"cols,omitempty"`
	Choices   []optionState `json:"choices,omitempty"`
	OptOuts   []optionState `json:"opt_out_rows,omitempty"`
	PerColumn bool          `json:"one_answer_per_column,omitempty"`
	Errors    []string      `json:"errors,omitempty"`
}

type optionState struct {
	Label string `json:"label"`
	Text  string `json:"text,omitempty"` // when it is not the label
	Box   bool   `json:"has_text_box,omitempty"`
}

func (t *tester) state(ctx context.Context, controls bool) (string, error) {
	page, err := t.trail.Page(ctx)
	if err != nil {
		return "", err
	}
	state := pageState{Key: scenario.PageKey(page), End: page.End, Closing: page.Reason}
	for _, item := range page.Items {
		state.Items = append(state.Items, itemState{
			item.Label, item.Type, item.Text + choose(item.Hint != "", "\n") + item.Hint,
			optionStates(item.Rows), optionStates(item.Cols), optionStates(item.Choices), optionStates(item.NoAnswers), item.PerColumn, item.Errors,
		})
	}
	if session, ok := t.trail.Session.(*Session); ok && controls && page.End == survey.NotEnded {
		if state.Controls, err = session.Controls(ctx); err != nil {
			return "", err
		}
	}
	text, err := json.Marshal(state)
	return string(text), err
}

func optionStates(options []survey.Option) (states []optionState) {
	for _, o := range options {
		states = append(states, optionState{o.Label, choose(o.Text != o.Label, o.Text), o.Open})
	}
	return states
}

// choose returns text, or "" when test is false.
func choose(test bool, text string) string {
	if test {
		return text
	}
	return ""
}
