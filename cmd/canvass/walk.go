package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"canvass/session/api"
	"canvass/session/workbench"
	"canvass/survey"
	"canvass/survey/interview"
)

type walkOptions struct {
	answers, device        string
	variables              map[string]string
	seed                   uint64
	fill, draft, why, json bool
}

func walkCommand(a *app) *cobra.Command {
	var o walkOptions
	cmd := &cobra.Command{
		Use:   "walk SURVEY --answers FILE",
		Short: "Take one respondent through the program",
		Long: `Take one respondent through the program, and show what they saw and how they ended.

FILE is a JSON object of answers by question label, or - for standard input:

  {"S1": 34, "S2": "r1", "S3": ["r1", "r3"], "Q1": {"r1": "c2"}, "Q2": {"r9": "Other words"}}

A question that it leaves out is left blank. The respondent is stuck where a page
refuses what was given.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.walk(cmd.Context(), args[0], o) },
	}
	flags := cmd.Flags()
	flags.StringVar(&o.answers, "answers", "", "the respondent's answers, a JSON `FILE`")
	flags.BoolVar(&o.fill, "fill", false, "give the simplest valid answer to each question that FILE leaves out")
	flags.BoolVar(&o.why, "why", false, "say why each question and option was shown or skipped")
	flags.Uint64Var(&o.seed, "seed", 1, "the seed of shuffles and random choices")
	flags.StringToStringVar(&o.variables, "var", nil, "a URL variable, as `NAME=VALUE`; list names the sample source")
	flags.StringVar(&o.device, "device", "desktop", "desktop, smartphone or tablet")
	cmd.MarkFlagsOneRequired("answers", "fill")
	draftFlag(cmd, &o.draft)
	jsonFlag(cmd, &o.json)
	return cmd
}

// compile opens a SURVEY argument and prepares its program to run.
func (a *app) compile(ctx context.Context, arg string, draft bool) (*interview.Program, error) {
	s, err := a.open(ctx, arg, readOnly)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	text, err := s.text(ctx, draft)
	if err != nil {
		return nil, err
	}
	return api.CompileProgram(ctx, s, text)
}

func (a *app) walk(ctx context.Context, arg string, o walkOptions) error {
	device, err := interview.DeviceNamed(o.device)
	if err != nil {
		return err
	}
	p, err := a.compile(ctx, arg, o.draft)
	if err != nil {
		return err
	}
	answers, err := a.readAnswers(p, o.answers)
	if err != nil {
		return err
	}
	w := p.Walk(interview.Traits{Seed: o.seed, Variables: o.variables, Device: device}, answers, o.fill)
	if !o.why {
		w.Steps = nil
	}
	if o.json {
		return a.printJSON(w)
	}
	a.printWalk(w)
	return nil
}

func (a *app) readAnswers(p *interview.Program, path string) (map[string]survey.Answer, error) {
	data, err := []byte("{}"), error(nil)
	if path == "-" {
		data, err = io.ReadAll(io.LimitReader(a.stdin, api.MaxFileSize))
	} else if path != "" {
		data, err = workbench.ReadFile(path)
	}
	if err != nil {
		return nil, err
	}
	answers, err := p.ReadAnswers(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return answers, nil
}

func (a *app) printWalk(w interview.Walk) {
	for _, step := range w.Steps {
		a.printf("%5d  %-12s %-9s  %s\n", step.Line, step.Label, step.Outcome, step.Why)
	}
	field := func(name string, values ...string) {
		if text := strings.Join(values, ", "); text != "" {
			a.printf("%-8s %s\n", name, text)
		}
	}
	field("Shown", w.Shown...)
	field("End", describeEnd(w.End, w.EndAt, w.EndLine, w.Reason))
	for _, v := range w.Variables {
		field("Hidden", v.Label+": "+v.Value)
	}
	field("Markers", w.Markers...)
	field("Filled", w.Filled...)
	field("Unused", w.Unused...)
	a.printNotes(w.Notes)
}

func describeEnd(end survey.End, label string, line int, reason string) string {
	text := string(end)
	if end != survey.Stuck && end != survey.EndUnknown && line > 0 {
		text = strings.Join(strings.Fields(fmt.Sprintf("%s at %s line %d", end, label, line)), " ")
	}
	if reason != "" {
		text += ": " + reason
	}
	return text
}

func (a *app) printNotes(notes []interview.Note) {
	for _, section := range []struct {
		title   string
		unknown bool
	}{{"Faults in the program", false}, {"Not checked", true}} {
		for _, note := range notes {
			if (note.Kind == interview.Unknown) != section.unknown {
				continue
			}
			if section.title != "" {
				a.printf("\n%s\n", section.title)
				section.title = ""
			}
			a.printf("  %s\n", note)
		}
	}
}
