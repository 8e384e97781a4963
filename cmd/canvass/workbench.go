package main

import "github.com/spf13/cobra"

func workbenchCommand(_ *app) *cobra.Command {
	return &cobra.Command{
		Use:   "canvass [SURVEY]",
		Short: "Check a programmed survey against its questionnaire",
	}
}
