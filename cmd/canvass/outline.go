package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"canvass/session/workbench"
	"canvass/survey"
	"canvass/survey/outline"
	"canvass/survey/program"
	"canvass/survey/questionnaire"
	"canvass/survey/textfile"
)

func outlineCommand(a *app) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "outline FILE",
		Short: "Show how a program or a questionnaire was read",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := a.readEither(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			if asJSON {
				return a.printJSON(outlineOf(s))
			}
			a.printf("%s", outline.Text(s))
			return nil
		},
	}
	jsonFlag(cmd, &asJSON)
	return cmd
}

// readEither reads a program, or failing that a questionnaire.
func (a *app) readEither(ctx context.Context, path string) (*survey.Survey, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, "survey.xml")
	}
	data, err := workbench.ReadFile(path)
	if err != nil {
		return nil, err
	}
	switch kind := strings.ToLower(filepath.Ext(path)); kind {
	case ".docx", ".pdf", ".xlsx", ".xls", ".md":
	default:
		if text, _ := textfile.Decode(data); program.FormatOf(text) != survey.PlainText {
			return program.Read(text)
		} else if kind == ".xml" {
			return nil, fmt.Errorf("%s is not a Decipher or ConfirmIt program", path)
		}
	}
	return questionnaire.Read(ctx, filepath.Base(path), data, a.questionnaireOptions())
}

type outlineJSON struct {
	Format    survey.Format  `json:"format"`
	Title     string         `json:"title,omitempty"`
	Questions []questionJSON `json:"questions"`
}

type questionJSON struct {
	Label        string       `json:"label"`
	Type         survey.Type  `json:"type"`
	Text         string       `json:"text"`
	Hidden       bool         `json:"hidden"`
	Options      []optionJSON `json:"options"` // in a grid, the statements
	Scale        []optionJSON `json:"scale,omitempty"`
	Instructions []string     `json:"instructions,omitempty"`
	Line         int          `json:"line"`
	Page         int          `json:"page,omitempty"`
	Doubt        string       `json:"doubt,omitempty"`
}

type optionJSON struct {
	Label string `json:"label,omitempty"`
	Code  string `json:"code"`
	Text  string `json:"text"`
}

func outlineOf(s *survey.Survey) outlineJSON {
	out := outlineJSON{Format: s.Format, Title: s.Title, Questions: []questionJSON{}}
	for _, q := range s.Questions() {
		j := questionJSON{
			Label: q.Label, Type: cmp.Or(q.Type, "unstated"), Text: q.Text.Plain, Hidden: q.Hidden,
			Options: optionsOf(slices.Concat(q.List(q.OptionAxis()).Cells, q.NoAnswers)),
			Line:    q.Origin.Line, Page: q.Origin.Page, Doubt: q.Doubt,
		}
		for axis := q.OptionAxis() + 1; axis <= survey.Choices; axis++ {
			j.Scale = append(j.Scale, optionsOf(q.List(axis).Cells)...)
		}
		for _, instruction := range q.Instructions {
			j.Instructions = append(j.Instructions, instruction.Text)
		}
		out.Questions = append(out.Questions, j)
	}
	return out
}

func optionsOf(cells []*survey.Cell) []optionJSON {
	options := make([]optionJSON, len(cells))
	for i, c := range cells {
		options[i] = optionJSON{c.Label, c.Code, c.Text.Plain}
	}
	return options
}
