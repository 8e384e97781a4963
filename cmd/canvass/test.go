package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"canvass/session/api"
	"canvass/session/workbench"
	"canvass/survey/scenario"
)

type testOptions struct {
	questionnaire, scenarios, junit string
	run                             workbench.TestOptions
	regressions, draft, json        bool
}

func testCommand(a *app) *cobra.Command {
	var o testOptions
	cmd := &cobra.Command{
		Use:   "test SURVEY",
		Short: "Run scenarios, or replay the regression suite",
		Long: "Test plans scenarios from the questionnaire, or reads them from a file, and runs them. What\n" +
			"passes is added to the regression suite. It exits with 1 unless every scenario passes.",
		Example: "  canvass test survey.xml -q questionnaire.docx --junit results.xml\n" +
			"  canvass test survey.xml --url https://example.com/test-link\n" +
			"  canvass test survey.xml --regressions",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.test(cmd.Context(), args[0], o) },
	}
	questionnaireFlag(cmd, &o.questionnaire)
	flags := cmd.Flags()
	flags.StringVar(&o.scenarios, "scenarios", "", "run the scenarios in `FILE`, as canvass scenarios --json writes it")
	flags.StringSliceVar(&o.run.IDs, "only", nil, "run the scenario with this `ID`, and what it depends on; may be repeated")
	flags.StringVar((*string)(&o.run.Walk.Walker), "walker", "", "engine, browser or agent (default: engine, or browser with --url)")
	flags.StringVar(&o.run.Walk.URL, "url", "", "take the survey at this test `URL`")
	flags.BoolVar(&o.run.Walk.Live, "live", false, "allow a survey that is in the field, where a walk counts as a response")
	flags.BoolVar(&o.run.Walk.AI, "ai", false, "let the model plan and walk what rules cannot")
	flags.BoolVar(&o.regressions, "regressions", false, "replay the regression suite instead")
	flags.StringVar(&o.junit, "junit", "", "also write the results as JUnit XML to `FILE`")
	draftFlag(cmd, &o.draft)
	jsonFlag(cmd, &o.json)
	cmd.MarkFlagsMutuallyExclusive("regressions", "scenarios")
	cmd.MarkFlagsMutuallyExclusive("regressions", "ai")
	cmd.MarkFlagsMutuallyExclusive("url", "draft")
	return cmd
}

// testCase is a result as test reports it.
type testCase struct {
	scenario.Result
	EdgeID string `json:"edge_id,omitempty"`

	id, title, class string
}

type testReport struct {
	Results   []testCase     `json:"results"`
	Uncovered []scenario.Gap `json:"uncovered,omitempty"`
}

func (a *app) test(ctx context.Context, arg string, o testOptions) error {
	if _, err := o.run.Walk.Settled(); err != nil {
		return err
	}
	o.run.Tip, o.run.Afresh = !o.draft, true
	return a.withWorkbench(ctx, arg, readWrite, func(s *openSurvey, w *workbench.Workbench) error {
		if err := s.setQuestionnaire(ctx, o.questionnaire); err != nil {
			return err
		}
		run := a.testScenarios
		if o.regressions {
			run = a.testRegressions
		}
		report, err := run(ctx, w, o)
		if a.showProgress(""); err != nil && len(report.Results) == 0 {
			return err
		}
		if ctx.Err() != nil {
			err = errors.New("stopped; the results above are those that had finished")
		}
		if o.junit != "" {
			err = errors.Join(err, writeJUnit(o.junit, s.bench.Name, report.Results))
		}
		if o.json {
			err = errors.Join(err, a.printJSON(report))
		} else {
			a.printTest(s.bench.Name, report, o.regressions)
		}
		if err == nil && slices.ContainsFunc(report.Results, func(c testCase) bool { return c.Outcome != scenario.Passed }) {
			return errFaults
		}
		return err
	})
}

func (a *app) testScenarios(ctx context.Context, w *workbench.Workbench, o testOptions) (testReport, error) {
	if err := loadScenarios(ctx, w, o); err != nil {
		return testReport{}, err
	}
	stop := a.followTests(w)
	results, err := w.Test(ctx, o.run)
	stop()
	book := w.Testbook()
	report := testReport{Uncovered: book.Uncovered}
	byID := map[string]scenario.Scenario{}
	for _, s := range book.Scenarios {
		byID[s.ID] = s
	}
	for _, r := range results {
		s := byID[r.ScenarioID]
		report.Results = append(report.Results, testCase{Result: r, id: s.ID, title: s.Label, class: string(s.Kind)})
	}
	return report, err
}

func loadScenarios(ctx context.Context, w *workbench.Workbench, o testOptions) error {
	if o.scenarios == "" {
		if _, err := w.Discover(ctx, o.run.Walk.AI); err != nil || len(w.Testbook().Scenarios) > 0 {
			return err
		}
		return errNoScenarios
	}
	plan, err := workbench.ReadScenarios(o.scenarios)
	if err != nil {
		return err
	}
	return w.UseScenarios(plan)
}

// followTests shows how far a run is until the function that it returns is called.
func (a *app) followTests(w *workbench.Workbench) (stop func()) {
	if !a.isTerminal(a.stderr) {
		return func() {}
	}
	done, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for shown := -1; ; {
			select {
			case <-done:
				return
			case <-w.Changes():
			}
			if book := w.Testbook(); book.Queued > 0 && book.Queued-len(book.Pending) != shown {
				shown = book.Queued - len(book.Pending)
				a.showProgress(fmt.Sprintf("%s %d of %d scenarios", bar(shown, 0, book.Queued), shown, book.Queued))
			}
		}
	}()
	return func() { close(done); <-stopped }
}

func (a *app) testRegressions(ctx context.Context, w *workbench.Workbench, o testOptions) (report testReport, err error) {
	edges, err := w.Backend().Regressions(ctx)
	if err != nil {
		return report, err
	}
	if len(edges) == 0 {
		return report, errors.New("the regression suite is empty; it grows from scenarios that pass, so run canvass test first")
	}
	if o.run.Walk.Walker == api.AgentWalker {
		return report, errors.New("regressions are replayed with no model; use the engine or the browser walker")
	}
	replayed := map[string]scenario.Replayed{}
	err = w.Replay(ctx, o.run, func(r scenario.Replayed) {
		replayed[r.EdgeID] = r
		a.showProgress(fmt.Sprintf("%s %d edges", bar(len(replayed), 0, max(len(edges), len(replayed))), len(replayed)))
	})
	for _, e := range edges {
		if r, ok := replayed[e.ID]; ok {
			result := scenario.Result{ScenarioID: e.ScenarioID, Outcome: r.Outcome, Reason: r.Reason(), Expected: r.Expected, Actual: r.Actual}
			report.Results = append(report.Results, testCase{Result: result, EdgeID: e.ID, id: e.ID, title: e.String(), class: "regression"})
		}
	}
	return report, err
}

// details says what went wrong, a line at a time.
func (c testCase) details(program string) []string {
	var lines []string
	add := func(name, text string) {
		if text != "" {
			lines = append(lines, fmt.Sprintf("%-10s %s", name, oneLine(text)))
		}
	}
	if c.Outcome != scenario.Failed || c.Expected == "" {
		add("Reason", c.Reason)
	} else {
		add("Expected", c.Expected)
		add("Actual", c.Actual)
	}
	add("Page", c.PageKey)
	if c.Line > 0 {
		add("Source", fmt.Sprintf("%s:%d", program, c.Line))
	}
	add("Path", strings.Join(c.Path, " > "))
	add("Screenshot", c.Screenshot)
	return lines
}

func (a *app) printTest(program string, report testReport, regressions bool) {
	var outcomes []scenario.Outcome
	for _, c := range report.Results {
		outcomes = append(outcomes, c.Outcome)
		if c.Outcome == scenario.Passed && regressions {
			continue
		}
		a.printf("%-11s %s  [%s]\n", c.Outcome, oneLine(c.title), c.id)
		if c.Outcome != scenario.Passed {
			a.printf("    %s\n", strings.Join(c.details(program), "\n    "))
		}
	}
	a.printf("\n")
	a.printGaps(report.Uncovered)
	noun := "scenario"
	if regressions {
		noun = "edge"
	}
	a.printf("%s: %s.\n", count(len(outcomes), noun), scenario.Tally(outcomes))
}
