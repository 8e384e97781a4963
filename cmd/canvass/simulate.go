package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"canvass/survey"
	"canvass/survey/interview"
)

const (
	maxRespondents = 10_000_000
	barWidth       = 24
)

type simulateOptions struct {
	count       int
	seed        uint64
	draft, json bool
}

func simulateCommand(a *app) *cobra.Command {
	var o simulateOptions
	cmd := &cobra.Command{
		Use:   "simulate SURVEY",
		Short: "Run random respondents and show the base of each question",
		Long: `Run random respondents through the program, and show how they ended, how many
saw each question, and what nobody reached. Those who complete fill the quotas.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.simulate(cmd.Context(), args[0], o) },
	}
	cmd.Flags().IntVarP(&o.count, "respondents", "n", 1000, "how many respondents")
	cmd.Flags().Uint64Var(&o.seed, "seed", 1, "the same seed gives the same respondents")
	draftFlag(cmd, &o.draft)
	jsonFlag(cmd, &o.json)
	return cmd
}

func (a *app) simulate(ctx context.Context, arg string, o simulateOptions) error {
	if o.count < 1 || o.count > maxRespondents {
		return fmt.Errorf("-n must be from 1 to %d", maxRespondents)
	}
	p, err := a.compile(ctx, arg, o.draft)
	if err != nil {
		return err
	}
	progress, done := a.simulationProgress(o.count)
	s, stopped := p.Simulate(ctx, o.count, o.seed, progress)
	done()
	if o.json {
		err = a.printJSON(simulationJSON(s))
	} else if s.Respondents > 0 {
		a.printSimulation(s)
	}
	if stopped != nil {
		return errors.New("stopped after " + count(s.Respondents, "respondent"))
	}
	return err
}

// simulationProgress draws a bar on a terminal, and wipes it when done.
func (a *app) simulationProgress(total int) (progress func(int), done func()) {
	if !a.isTerminal(a.stderr) {
		return nil, func() {}
	}
	var drawn time.Time
	return func(n int) {
		if time.Since(drawn) > 50*time.Millisecond {
			drawn = time.Now()
			fmt.Fprintf(a.stderr, "\r%s %d of %d respondents", bar(n, 0, total), n, total)
		}
	}, func() { fmt.Fprint(a.stderr, "\r"+ansi.EraseEntireLine) }
}

// bar draws a share, and after it the share that cannot be told. Any share
// above none is drawn.
func bar(sure, unsure, of int) string {
	cells := func(n int) int { return (n*barWidth + of - 1) / of }
	return strings.Repeat("█", cells(sure)) + strings.Repeat("▒", cells(sure+unsure)-cells(sure)) +
		strings.Repeat("·", barWidth-cells(sure+unsure))
}

type simulationResult struct {
	Respondents int                `json:"respondents"`
	Ends        map[survey.End]int `json:"ends"`
	Shown       map[string]int     `json:"shown"`
	Unknown     map[string]int     `json:"unknown,omitempty"` // for how many more it cannot be told
	Unreached   []string           `json:"unreached"`
	Rare        []string           `json:"rare,omitempty"` // those of them that a search did reach
	Notes       []interview.Note   `json:"notes,omitempty"`
}

func simulationJSON(s interview.Simulation) simulationResult {
	result := simulationResult{
		Respondents: s.Respondents, Ends: s.Ends, Shown: map[string]int{}, Unknown: map[string]int{}, Notes: s.Notes,
		Unreached: append(unreached(s, false), unreached(s, true)...), Rare: unreached(s, true),
	}
	for _, base := range s.Bases {
		if result.Shown[base.Question.Label] += base.Shown; base.Unknown > 0 {
			result.Unknown[base.Question.Label] += base.Unknown
		}
	}
	return result
}

func unreached(s interview.Simulation, rare bool) []string {
	labels := []string{}
	for _, base := range s.Bases {
		if base.Shown+base.Unknown == 0 && base.Rare == rare {
			labels = append(labels, base.Question.Label)
		}
	}
	return labels
}

func (a *app) printSimulation(s interview.Simulation) {
	width := len("terminate")
	for _, base := range s.Bases {
		width = max(width, min(ansi.StringWidth(base.Question.Label), 28))
	}
	row := func(name string, sure, unsure int) {
		a.printf("  %-*s %s %*d %3.0f%%", width, name, bar(sure, unsure, s.Respondents),
			len(fmt.Sprint(s.Respondents)), sure, 100*float64(sure)/float64(s.Respondents))
		if unsure > 0 {
			a.printf("  and %d unknown", unsure)
		}
		a.printf("\n")
	}
	a.printf("Ends of %s\n", count(s.Respondents, "random respondent"))
	for _, end := range []survey.End{survey.Complete, survey.Terminated, survey.Overquota, survey.Stuck, survey.EndUnknown} {
		if s.Ends[end] > 0 || end == survey.Complete {
			row(string(end), s.Ends[end], 0)
		}
	}
	a.printEndings(s.Endings)
	a.printf("\nShown\n")
	for _, base := range s.Bases {
		row(base.Question.Label, base.Shown, base.Unknown)
	}
	never, rare := unreached(s, false), unreached(s, true)
	if len(never)+len(rare) == 0 {
		a.printf("\nEvery question was reached.\n")
	}
	a.printLabels("Nobody reached", never)
	a.printLabels("Rare: nobody reached these, but a search found a way to each", rare)
	a.printNotes(s.Notes)
}

func (a *app) printLabels(title string, labels []string) {
	if len(labels) > 0 {
		a.printf("\n%s\n  %s\n", title, strings.ReplaceAll(ansi.Wordwrap(strings.Join(labels, ", "), 76, ""), "\n", "\n  "))
	}
}

func (a *app) printEndings(endings []interview.Ending) {
	if len(endings) > 0 {
		a.printf("\nWhere they left\n")
	}
	for _, e := range endings {
		head := &survey.Header{}
		if e.At != nil {
			head = e.At.Head()
		}
		a.printf("  %*d  %s\n", len(fmt.Sprint(endings[0].Count)), e.Count, describeEnd(e.End, head.Label, head.Origin.Line, e.Reason))
	}
}
