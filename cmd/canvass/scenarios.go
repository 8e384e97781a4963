package main

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"canvass/agent/modelaudit"
	"canvass/session/workbench"
	"canvass/survey/questionnaire"
	"canvass/survey/scenario"
)

type scenariosOptions struct {
	questionnaire string
	ai, json      bool
}

func scenariosCommand(a *app) *cobra.Command {
	var o scenariosOptions
	cmd := &cobra.Command{
		Use:   "scenarios -q FILE",
		Short: "Plan test scenarios from a questionnaire",
		Long: "Scenarios plans the respondents that a careful tester would try. It never reads a program.\n" +
			"Save the output of --json, edit it as you like, and run it with canvass test --scenarios.",
		Example: "  canvass scenarios -q questionnaire.docx --json > scenarios.json",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.scenarios(cmd.Context(), o) },
	}
	cmd.Flags().StringVarP(&o.questionnaire, "questionnaire", "q", "", "the questionnaire `FILE`")
	cmd.Flags().BoolVar(&o.ai, "ai", false, "send the instructions that rules leave unread to the model")
	jsonFlag(cmd, &o.json)
	return cmd
}

func (a *app) scenarios(ctx context.Context, o scenariosOptions) (err error) {
	if o.questionnaire == "" {
		return errors.New("name the questionnaire with -q FILE")
	}
	planner := modelaudit.Planner{CacheDir: cacheDir("model"), Name: filepath.Base(o.questionnaire), Reading: a.questionnaireOptions()}
	if o.ai {
		if planner.Model, err = a.model(); err != nil {
			return err
		}
	}
	if planner.Data, err = workbench.ReadFile(o.questionnaire); err != nil {
		return err
	}
	read, err := questionnaire.Read(ctx, planner.Name, planner.Data, planner.Reading)
	if err != nil {
		return err
	}
	ignore := func(scenario.Scenario) {}
	plan, err := scenario.Discover(ctx, read, ignore)
	if err == nil && o.ai {
		plan, err = planner.Extend(ctx, read, plan, ignore)
	}
	switch {
	case err != nil:
		return err
	case len(plan.Scenarios) == 0:
		return errNoScenarios
	case o.json:
		return a.printJSON(plan)
	}
	for _, node := range scenario.Tree(plan.Scenarios) {
		s := plan.Scenarios[node.Index]
		a.printf("%-11s %s%s  [%s]\n", s.Kind, strings.Repeat("  ", node.Depth), oneLine(s.Label), s.ID)
	}
	a.printf("\n")
	a.printGaps(plan.Uncovered)
	a.printf("%s, %d not covered.\n", count(len(plan.Scenarios), "scenario"), len(plan.Uncovered))
	return nil
}

var errNoScenarios = errors.New("no scenario could be planned; see how the questionnaire was read with: canvass outline FILE")

func (a *app) printGaps(gaps []scenario.Gap) {
	if len(gaps) == 0 {
		return
	}
	a.printf("Not covered:\n")
	for _, g := range gaps {
		a.printf("    %s (%s)\n", oneLine(g.What), oneLine(g.Reason))
	}
	a.printf("\n")
}
