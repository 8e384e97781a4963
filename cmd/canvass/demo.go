package main

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
)

//go:embed demo
var demoStudy embed.FS

const (
	demoProgram       = "survey.xml"
	demoQuestionnaire = "questionnaire.docx"
)

func demoCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "demo [DIR]",
		Short: "Try canvass on an invented study with ten faults",
		Long: "Writes survey.xml and questionnaire.docx into DIR, by default a new folder, and opens them.\n" +
			"Without a terminal it prints their audit. It overwrites nothing.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir := freeName("canvass-demo")
			if len(args) > 0 {
				dir = args[0]
			}
			if err := writeDemo(dir); err != nil {
				return err
			}
			a.notef("The demo study is in %s\n", dir)
			next := []string{"-q", filepath.Join(dir, demoQuestionnaire), "--", filepath.Join(dir, demoProgram)}
			if !a.isTerminal(a.stdin) || !a.isTerminal(a.stdout) {
				next = append([]string{"audit"}, next...)
			}
			root := rootCommand(a)
			root.SetArgs(next)
			return root.ExecuteContext(cmd.Context())
		},
	}
}

// freeName returns name, or the first of name-2, name-3 … that does not exist.
func freeName(name string) string {
	for candidate, n := name, 2; ; n++ {
		if _, err := os.Lstat(candidate); err != nil {
			return candidate
		}
		candidate = fmt.Sprintf("%s-%d", name, n)
	}
}

func writeDemo(dir string) error {
	for _, name := range []string{demoProgram, demoQuestionnaire} {
		path := filepath.Join(dir, name)
		if _, err := os.Lstat(path); err == nil {
			return fmt.Errorf("%s exists, and the demo overwrites nothing: name another folder, or open that one with `canvass %s`", path, dir)
		}
	}
	study, err := fs.Sub(demoStudy, "demo")
	if err = errors.Join(err, os.CopyFS(dir, study)); err != nil {
		return fmt.Errorf("write the demo: %w", err)
	}
	return nil
}
