package workbench

import (
	"fmt"
	"strings"

	"canvass/survey/audit/guard"
	"canvass/survey/program"
)

// Guard returns what the plan would do to the answers that a live or closed
// survey has collected. For any other survey it is empty, and quick.
func (p SavePlan) Guard() (guard.Verdict, error) {
	if !guard.MayBeFielded(p.Tip.Text) {
		return guard.Verdict{}, nil
	}
	tip, err := program.Read(p.Tip.Text)
	if err != nil {
		return guard.Verdict{}, err
	}
	edited, err := program.Read(p.Buffer.String())
	if err != nil {
		return guard.Verdict{}, err
	}
	return guard.Check(tip, edited), nil
}

// GuardError is a Save that was stopped because it would harm collected answers.
type GuardError struct{ guard.Verdict }

func (e *GuardError) Error() string {
	return fmt.Sprintf("not saved: the survey is %s, and this edit would lose or change collected answers. Your draft is kept.\n%s",
		e.State, effects(e.Harms))
}

func effects(all []guard.Effect) string {
	lines := make([]string, len(all))
	for i, e := range all {
		lines[i] = "- " + e.String()
	}
	return strings.Join(lines, "\n")
}

// guardSave stops a harmful Save unless the user forces it, and returns what
// to point out about one that may go ahead.
func guardSave(plan SavePlan, opts SaveOptions) (notice string, err error) {
	forced := opts.Force && !opts.ByAgent
	verdict, err := plan.Guard()
	switch {
	case err != nil && !forced:
		return "", fmt.Errorf("not saved, because the edit could not be checked against the collected answers: %w", err)
	case len(verdict.Harms) > 0 && !forced:
		return "", &GuardError{verdict}
	case len(verdict.Cautions) > 0:
		return fmt.Sprintf("The survey is %s, so later answers will differ from earlier ones:\n%s", verdict.State, effects(verdict.Cautions)), nil
	}
	return "", nil
}
