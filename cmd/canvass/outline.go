package main

import "github.com/spf13/cobra"

func outlineCommand(_ *app) *cobra.Command {
	return &cobra.Command{Use: "outline FILE", Short: "Show how a program or a questionnaire was read"}
}
