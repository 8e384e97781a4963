package main

import (
	"github.com/spf13/cobra"

	"canvass/session/workbench"
)

func reportCommand(a *app) *cobra.Command {
	var questionnaire, output string
	cmd := &cobra.Command{
		Use:   "report SURVEY -o FILE.xlsx",
		Short: "Write the sign-off record as a workbook",
		Long: "Report records the saved program against its questionnaire: both files' revisions and hashes, each\n" +
			"finding and the decision on it, what was not checked, scenario results, queries and the change log.",
		Example: "  canvass report survey.xml -o sign-off.xlsx",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.withWorkbench(cmd.Context(), args[0], readOnly, func(s *openSurvey, w *workbench.Workbench) error {
				if err := s.setQuestionnaire(cmd.Context(), questionnaire); err != nil {
					return err
				}
				if err := w.WriteReport(cmd.Context(), output); err != nil {
					return err
				}
				a.printf("Wrote %s.\n", output)
				return nil
			})
		},
	}
	questionnaireFlag(cmd, &questionnaire)
	cmd.Flags().StringVarP(&output, "output", "o", "sign-off.xlsx", "the workbook `FILE` to write")
	return cmd
}
