package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"canvass/session/workbench"
	"canvass/survey"
)

type pairOptions struct {
	questionnaire      string
	none, forget, json bool
}

func pairCommand(a *app) *cobra.Command {
	var o pairOptions
	cmd := &cobra.Command{
		Use:   "pair SURVEY [QUESTION [LABEL]]",
		Short: "Show or correct which program question stands for which of the questionnaire",
		Long: "With a survey alone, pair lists the pairing. With a QUESTION of the questionnaire and a LABEL of\n" +
			"the program, it corrects one pair, and every later audit goes by that.",
		Example: "  canvass pair survey.xml Q7 brand_why",
		Args:    cobra.RangeArgs(1, 3),
		RunE: func(cmd *cobra.Command, args []string) error {
			if given := len(args) == 3 || o.none || o.forget; given != (len(args) > 1) || len(args) == 3 && (o.none || o.forget) {
				return errors.New("give a QUESTION with one of LABEL, --none and --forget")
			}
			return a.withWorkbench(cmd.Context(), args[0], len(args) == 1, func(s *openSurvey, w *workbench.Workbench) error {
				if err := s.setQuestionnaire(cmd.Context(), o.questionnaire); err != nil {
					return err
				}
				return runPair(cmd.Context(), a, w, o, args[1:])
			})
		},
	}
	questionnaireFlag(cmd, &o.questionnaire)
	jsonFlag(cmd, &o.json)
	cmd.Flags().BoolVar(&o.none, "none", false, "say that QUESTION is not programmed")
	cmd.Flags().BoolVar(&o.forget, "forget", false, "leave QUESTION to the rules again")
	cmd.MarkFlagsMutuallyExclusive("none", "forget")
	return cmd
}

func runPair(ctx context.Context, a *app, w *workbench.Workbench, o pairOptions, args []string) error {
	p, err := w.Pairing(ctx)
	if err != nil {
		return err
	}
	specs := p.Questionnaire.Questions()
	if len(args) == 0 {
		return a.printPairs(p, specs, o.json)
	}
	labelled := func(label string) func(*survey.Question) bool {
		return func(q *survey.Question) bool { return q.Label == label }
	}
	at := slices.IndexFunc(specs, labelled(args[0]))
	if at < 0 {
		return fmt.Errorf("the questionnaire has no question %s", args[0])
	}
	label := new(strings.Join(args[1:], ""))
	if o.forget {
		label = nil
	} else if !o.none && !slices.ContainsFunc(p.Program.Questions(), labelled(*label)) {
		return fmt.Errorf("the program has no question %s", *label)
	}
	if err := w.CorrectPairing(ctx, p, specs[at], label); err != nil {
		return err
	}
	if p, err = w.Pairing(ctx); err != nil {
		return err
	}
	return a.printPairs(p, p.Questionnaire.Questions()[at:at+1], o.json)
}

func (a *app) printPairs(p workbench.Pairing, specs []*survey.Question, asJSON bool) error {
	rows := []workbench.Paired{}
	for _, spec := range specs {
		rows = append(rows, p.Describe(spec))
	}
	if asJSON {
		return a.printJSON(map[string]any{"pairs": rows})
	}
	for _, row := range rows {
		a.printf("%-8s %-24s %.60s\n", cmp.Or(row.Label, "-"), row.Counterpart(), row.Wording)
	}
	return nil
}
