// Package scenario plans respondents from a questionnaire, runs them in the
// order of their dependencies, and judges what the survey does to them.
//
// Discovery never sees a program. The judge sees only pages, through
// survey.Interview, and knows a question by its words, so the same scenario
// runs on the engine and in a browser.
package scenario

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"canvass/survey"
)

// Kind says what a scenario is about.
type Kind string

// The kinds. A mask is a kind of piping, and a base a kind of skip.
const (
	Path        Kind = "path"
	Termination Kind = "termination"
	Skip        Kind = "skip"
	Validation  Kind = "validation"
	Piping      Kind = "piping"
	Quota       Kind = "quota"
	Other       Kind = "other"
)

// Scenario is a planned respondent and what must happen to them. It is whole
// in itself: it runs without the questionnaire that it came from.
type Scenario struct {
	ID        string   `json:"id"`
	Label     string   `json:"label"`
	Kind      Kind     `json:"kind"`
	DependsOn []string `json:"depends_on"`
	Inputs    []Input  `json:"inputs"`
	Expect    string   `json:"expect"`
	// Checks say the same as Expect to the judge. Without them only a model can run the scenario.
	Checks []Check `json:"checks,omitempty"`
	// Covers names the branches that it takes.
	Covers    []string `json:"covers,omitempty"`
	FromModel bool     `json:"from_model,omitempty"`
}

// Input is what the respondent answers at one question.
type Input struct {
	Question string `json:"question"` // its name within the scenario, usually the questionnaire's label
	Answer   string `json:"answer"`   // as FormatAnswer writes it; empty leaves it blank
	Wording  string `json:"wording,omitempty"`
	// Incidental answers only get the respondent past the page: any other would do.
	Incidental bool `json:"incidental,omitempty"`
}

// Test is what a Check looks for.
type Test string

// The tests.
const (
	Shown     Test = "shown"     // Question is asked
	Hidden    Test = "hidden"    // Question is not asked
	Offers    Test = "offers"    // Question shows Options, and none of Withheld
	Pipes     Test = "pipes"     // Question's wording holds Text
	Refuses   Test = "refuses"   // Question does not take Answer
	Accepts   Test = "accepts"   // Question takes the answer of its input
	Continues Test = "continues" // the respondent is not screened out after the input After
	Ends      Test = "ends"      // the interview ends, as End, after the input After
)

// Check is one thing that must be so.
type Check struct {
	Test     Test   `json:"test"`
	Question string `json:"question,omitempty"`
	Wording  string `json:"wording,omitempty"` // of a Question that is not among the inputs
	// After is the last input before the point under test; empty at the start of the survey.
	After    string     `json:"after,omitempty"`
	Options  []string   `json:"options,omitempty"`
	Withheld []string   `json:"withheld,omitempty"`
	Text     string     `json:"text,omitempty"`
	Answer   string     `json:"answer,omitempty"`
	End      survey.End `json:"end,omitempty"`
}

// Plan is what discovery gives, and the form in which scenarios are saved.
type Plan struct {
	Scenarios []Scenario `json:"scenarios"`
	Uncovered []Gap      `json:"uncovered,omitempty"`
}

// Gap is a question or a branch that no scenario covers.
type Gap struct {
	What   string `json:"what"`
	Reason string `json:"reason"`
}

// Outcome is how a scenario's run ended.
type Outcome string

// The outcomes.
const (
	Passed      Outcome = "passed"
	Failed      Outcome = "failed"      // the survey did something other than expected
	Unreachable Outcome = "unreachable" // the walk could not get to the point under test
	Blocked     Outcome = "blocked"     // a dependency did not pass, so nothing was opened
	Error       Outcome = "error"       // our own side broke, or could not tell
)

// Outcomes lists every Outcome.
func Outcomes() []Outcome { return []Outcome{Passed, Failed, Unreachable, Blocked, Error} }

// Result is what one run of a scenario found.
type Result struct {
	ScenarioID string   `json:"scenario_id"`
	Outcome    Outcome  `json:"outcome"`
	Reason     string   `json:"reason"`
	BlockedBy  []string `json:"blocked_by,omitempty"`
	Path       []string `json:"path,omitempty"` // the keys of the pages seen
	Seconds    float64  `json:"seconds,omitempty"`

	// For a scenario that did not pass:
	PageKey    string `json:"page_key,omitempty"`
	Expected   string `json:"expected,omitempty"`
	Actual     string `json:"actual,omitempty"`
	Screenshot string `json:"screenshot,omitempty"` // a file's path
	// Label and Line say where in the program to look, as far as the walker knows.
	Label string `json:"label,omitempty"`
	Line  int    `json:"line,omitempty"`
}

// Parse reads saved scenarios: a Plan, or a bare list. It refuses a set that could not be run.
func Parse(data []byte) (Plan, error) {
	var plan Plan
	var into any = &plan
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("[")) {
		into = &plan.Scenarios
	}
	if err := json.Unmarshal(data, into); err != nil {
		if syntax := (*json.SyntaxError)(nil); errors.As(err, &syntax) {
			return Plan{}, fmt.Errorf("line %d is not valid JSON: %w", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
		}
		return Plan{}, fmt.Errorf("these are not scenarios: %w", err)
	}
	if len(plan.Scenarios) == 0 {
		return Plan{}, errors.New(`there are no scenarios: expected {"scenarios": […]}`)
	}
	_, err := Queue(plan.Scenarios, nil, nil)
	return plan, err
}

// SameAs reports whether two scenarios do and expect the same.
func (s Scenario) SameAs(o Scenario) bool {
	return s.Expect == o.Expect && slices.Equal(s.Inputs, o.Inputs) && slices.EqualFunc(s.Checks, o.Checks, func(a, b Check) bool { return reflect.DeepEqual(a, b) })
}

// validate refuses checks that the judge could only misread.
func (s Scenario) validate() error {
	input := func(name string) bool {
		return slices.ContainsFunc(s.Inputs, func(in Input) bool { return in.Question == name })
	}
	for _, c := range s.Checks {
		switch {
		case !slices.Contains([]Test{Shown, Hidden, Offers, Pipes, Refuses, Accepts, Continues, Ends}, c.Test):
			return fmt.Errorf("scenario %q has the unknown test %q", s.ID, c.Test)
		case c.After != "" && !input(c.After):
			return fmt.Errorf("scenario %q has a check after %q, which is not one of its inputs", s.ID, c.After)
		case c.Question == "" && c.Test != Continues && c.Test != Ends:
			return fmt.Errorf("scenario %q has a %q check that names no question", s.ID, c.Test)
		case c.Test == Accepts && !input(c.Question):
			return fmt.Errorf("scenario %q checks that %q accepts its input, but has none for it", s.ID, c.Question)
		case c.Test == Ends && !slices.Contains([]survey.End{survey.Complete, survey.Terminated, survey.Overquota}, c.End):
			return fmt.Errorf("scenario %q must end as complete, terminate or overquota, not %q", s.ID, c.End)
		}
	}
	return nil
}
