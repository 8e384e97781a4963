package tui

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"canvass/session/workbench"
	"canvass/survey/audit/changes"
	"canvass/survey/scenario"
	"canvass/tui/checklist"
	"canvass/tui/dialog"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

// roundActions returns the actions of a change round, from a new questionnaire to its sign-off.
func (b *bench) roundActions(folder string) func() []pane.Action {
	return func() []pane.Action {
		revision := b.wb.State().Questionnaire.Revision
		show := pane.Action{
			Keys: pane.Keys("C"), Help: "Changes: what the latest questionnaire changed, and whether it is programmed", Run: pane.Send(b.showRound()),
			Disabled: pane.Unless(revision > 1, "There is no earlier questionnaire. Set the new one in Files, with s."),
		}
		if revision > 1 {
			show.Hint = "changes"
		}
		return []pane.Action{
			show,
			{Help: "Pairing: see or correct which question is which", Disabled: pane.Unless(revision > 0, "There is no questionnaire."), Run: b.pickPair},
			{Help: "Report: write the sign-off workbook", Run: func() pane.Intent { return b.askReport(folder) }},
		}
	}
}

func (b *bench) askReport(folder string) pane.Intent {
	return pane.Open{Dialog: dialog.Prompt("Write the sign-off report, beside the survey", "FILE.xlsx", "sign-off.xlsx", func(path string) pane.Intent {
		if path = strings.TrimSpace(path); !filepath.IsAbs(path) {
			path = filepath.Join(folder, path)
		}
		return pane.Async(func(ctx context.Context) tea.Msg {
			if err := b.wb.WriteReport(ctx, path); err != nil {
				return pane.Fail(err)
			}
			return pane.Notice{Text: "Wrote " + path + ".", Level: pane.Success}
		})
	})}
}

func (b *bench) showRound() pane.Async {
	return func(ctx context.Context) tea.Msg {
		round, err := b.wb.ChangeRound(ctx)
		if err != nil {
			return pane.Fail(err)
		}
		var fixable []string
		for _, c := range round.Changes {
			for _, f := range c.Findings {
				if f.Fixable {
					fixable = append(fixable, f.ID)
				}
			}
		}
		places := placesOf(round)
		return pane.Open{Dialog: &dialog.Text{
			Heading: fmt.Sprintf("Changes in revision %d of the questionnaire", round.New.Revision), Wide: true,
			Body: func(t *kit.Theme, width int) []string { return roundRows(t, round, width) },
			Choices: []pane.Action{
				{Keys: pane.Keys("f"), Hint: "fix " + strconv.Itoa(len(fixable)), Off: len(fixable) == 0, Run: pane.Send(b.fixRound(fixable))},
				{Keys: pane.Keys("t"), Hint: "retest " + strconv.Itoa(len(round.Scenarios)), Off: len(round.Scenarios) == 0, Run: pane.Send(b.retest(round))},
				{Keys: pane.Keys("enter"), Hint: "go to", Off: len(places) == 0, Run: pane.Send(pane.Open{Dialog: dialog.Pick("Go to", places)})},
			},
		}}
	}
}

func (b *bench) fixRound(ids []string) pane.Async {
	return func(ctx context.Context) tea.Msg {
		if err := b.wb.EnsureAudit(ctx); err != nil {
			return pane.Fail(err)
		}
		if _, _, err := b.wb.FixAfresh(ctx, ids...); err != nil {
			return pane.Fail(err)
		}
		return b.showRound()(ctx)
	}
}

func (b *bench) retest(round workbench.ChangeRound) pane.Intent {
	return pane.Batch{pane.Show{Tab: pane.Scenarios}, pane.Async(func(ctx context.Context) tea.Msg {
		results, err := b.wb.Retest(ctx, round)
		if err != nil {
			return pane.Fail(err)
		}
		passed := len(slices.DeleteFunc(slices.Clone(results), func(r scenario.Result) bool { return r.Outcome != scenario.Passed }))
		notice := pane.Notice{Text: fmt.Sprintf("Retested: %d of %s passed.", passed, kit.Count(len(results), "scenario")), Level: pane.Success}
		if passed < len(results) {
			notice.Level = pane.Warning
		}
		return notice
	})}
}

func placesOf(round workbench.ChangeRound) []dialog.Item {
	var items []dialog.Item
	for _, c := range round.Changes {
		if c.Line > 0 {
			items = append(items, dialog.Item{
				Label: cmp.Or(c.ProgramLabel, string(c.Kind)), Detail: string(c.Status), Right: ":" + strconv.Itoa(c.Line), Pick: pane.Send(pane.ShowLine{Line: c.Line}),
			})
		}
		items = append(items, linkItems(c.ProgramLabel+" read by ", c.Dependents)...)
	}
	return items
}

func roundRows(t *kit.Theme, round workbench.ChangeRound, width int) []string {
	rows := kit.WrapStyled(t.Bold.Render(round.Summary())+t.Muted.Render("  "+kit.Line(round.Old.FileName+" → "+round.New.FileName)), width)
	for _, c := range round.Changes {
		status := map[changes.Status]string{
			changes.Programmed: t.Good.Render("✓ programmed"), changes.NotProgrammed: t.Bad.Render("● not programmed"), changes.Unchecked: t.Warn.Render("? unchecked"),
		}[c.Status]
		heading := t.Bold.Render(kit.Line(strings.TrimSpace(c.Label+" "+string(c.Kind)))) + "  " + t.Muted.Render(kit.Line(c.Wording))
		rows = append(rows, "", kit.Spread(kit.Clip(heading, width-kit.Width(status)-2), status, width))
		for _, line := range changeLines(t, c) {
			for i, row := range kit.WrapStyled(line, width-4) {
				rows = append(rows, "    "[:2+2*min(i, 1)]+row)
			}
		}
	}
	return rows
}

func changeLines(t *kit.Theme, c changes.Change) []string {
	var lines []string
	for _, d := range c.Details {
		old, revised := checklist.MarkWords(t, d.Old, d.New)
		what := t.Muted.Render(kit.Line(d.What) + ": ")
		if d.Old != "" {
			lines = append(lines, t.Bad.Render("− ")+what+old)
		}
		if d.New != "" {
			lines = append(lines, t.Good.Render("+ ")+what+revised)
		}
	}
	for _, f := range c.Findings {
		lines = append(lines, t.Warn.Render("To do: ")+kit.Line(f.Message))
	}
	var readers []string
	for _, l := range c.Dependents {
		readers = append(readers, l.Label+" ("+l.How()+")")
	}
	if len(readers) > 0 {
		lines = append(lines, t.Muted.Render("Read by ")+kit.Line(strings.Join(slices.Compact(readers), ", ")))
	}
	if len(c.Scenarios) > 0 {
		lines = append(lines, t.Muted.Render(kit.Count(len(c.Scenarios), "scenario")+" to run again"))
	}
	return lines
}
