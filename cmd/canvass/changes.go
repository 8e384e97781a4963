package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"canvass/session/workbench"
	"canvass/survey/audit"
	"canvass/survey/audit/changes"
)

type changesOptions struct {
	old, revised, survey string
	draft, json          bool
}

func changesCommand(a *app) *cobra.Command {
	var o changesOptions
	cmd := &cobra.Command{
		Use:   "changes OLD NEW [SURVEY]",
		Short: "Show what changed between two questionnaires, and what that touches",
		Long: "Changes compares two revisions of a questionnaire, question by question, and names the scenarios\n" +
			"to run again. With a survey it also says what depends on each change and whether it is programmed,\n" +
			"and exits with 1 if one is not. It writes nothing.",
		Example: "  canvass changes v4.docx v5.docx survey.xml",
		Args:    cobra.RangeArgs(2, 3),
		RunE: func(cmd *cobra.Command, args []string) error {
			o.old, o.revised, o.survey = args[0], args[1], strings.Join(args[2:], "")
			return runChanges(cmd.Context(), a, o)
		},
	}
	draftFlag(cmd, &o.draft)
	jsonFlag(cmd, &o.json)
	return cmd
}

func runChanges(ctx context.Context, a *app, o changesOptions) error {
	var in audit.Input
	if o.survey != "" {
		err := a.withWorkbench(ctx, o.survey, readOnly, func(s *openSurvey, w *workbench.Workbench) error {
			text, err := s.text(ctx, o.draft)
			if err == nil {
				in, err = w.AuditInput(ctx, text)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	old, err := a.readQuestionnaire(ctx, o.old)
	if err != nil {
		return err
	}
	if in.Questionnaire, err = a.readQuestionnaire(ctx, o.revised); err != nil {
		return err
	}
	round, err := changes.Review(ctx, old, in)
	if err == nil && o.json {
		err = a.printJSON(round)
	} else if err == nil {
		a.printRound(round)
	}
	if err == nil && round.Count(changes.NotProgrammed) > 0 {
		return errFaults
	}
	return err
}

func (a *app) printRound(round changes.Round) {
	for _, c := range round.Changes {
		heading := strings.TrimSpace(c.Label + " " + string(c.Kind))
		if c.Status != "" {
			heading += ": " + string(c.Status)
		}
		if c.Line > 0 {
			heading += fmt.Sprintf(" (%s)", strings.TrimPrefix(fmt.Sprintf("%s, line %d", c.ProgramLabel, c.Line), ", "))
		}
		a.printf("%s\n", heading)
		if c.Kind == changes.Added || c.Kind == changes.Removed {
			a.printf("    %s\n", oneLine(c.Wording))
		}
		for _, d := range c.Details {
			a.printf("    %s\n", oneLine(d.String()))
		}
		for _, f := range c.Findings {
			a.printf("    to do: %s\n", oneLine(f.Message))
		}
		for _, l := range c.Dependents {
			a.printf("    read by %s (%s)\n", cmp.Or(l.Label, "an exit"), l.How())
		}
		a.printf("\n")
	}
	if len(round.Scenarios) > 0 {
		a.printf("Scenarios to run again, with canvass test --only ID:\n")
		for _, s := range round.Scenarios {
			a.printf("    %s  %s\n", s.ID, oneLine(s.Label))
		}
		a.printf("\n")
	}
	a.printf("%s.\n", round.Summary())
}
