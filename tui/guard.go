package tui

import (
	"fmt"
	"strings"

	"canvass/session/workbench"
	"canvass/survey/audit/guard"
	"canvass/tui/dialog"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

// stopSave shows why a Save would harm a fielded survey's answers. Enter does
// not go on, so that habit cannot override it.
func (b *bench) stopSave(plan workbench.SavePlan, opts workbench.SaveOptions, verdict guard.Verdict) pane.Intent {
	d := &dialog.Text{Heading: "Not saved: the survey is " + string(verdict.State), Wide: true}
	d.Body = func(t *kit.Theme, width int) []string {
		rows := kit.Wrap("This edit would lose or change answers that are already collected. Your draft is kept.", width)
		return append(rows, effectRows(t, t.Bad, "✗ ", verdict.Harms, width)...)
	}
	first := verdict.Harms[0]
	d.Choices = []pane.Action{
		{Keys: pane.Keys("enter"), Hint: "back to Code", Run: func() pane.Intent {
			if first.Line == 0 {
				return pane.Show{Tab: pane.Code}
			}
			return pane.ShowLine{Line: first.Line}
		}},
		{Keys: pane.Keys("!"), Hint: "override", Run: func() pane.Intent {
			opts.Force = true
			return b.confirmSave(plan, opts)
		}},
	}
	return pane.Open{Dialog: d}
}

// guardRows is what the Save dialog says of a fielded survey.
func guardRows(t *kit.Theme, verdict guard.Verdict, width int) []string {
	if len(verdict.Harms)+len(verdict.Cautions) == 0 {
		return nil
	}
	heading := fmt.Sprintf("The survey is %s, so later answers will differ from earlier ones.", verdict.State)
	if len(verdict.Harms) > 0 {
		heading = fmt.Sprintf("The survey is %s, and you are overriding its guard.", verdict.State)
	}
	rows := append([]string{""}, kit.WrapStyled(t.Warn.Render(heading), width)...)
	rows = append(rows, effectRows(t, t.Bad, "✗ ", verdict.Harms, width)...)
	return append(rows, effectRows(t, t.Warn, "! ", verdict.Cautions, width)...)
}

func effectRows(t *kit.Theme, style kit.Style, sign string, effects []guard.Effect, width int) []string {
	var rows []string
	indent := strings.Repeat(" ", kit.Width(sign))
	for _, e := range effects {
		text := t.Bold.Render(kit.Line(e.Label)) + " " + kit.Line(e.What)
		rows = append(rows, "")
		for i, row := range kit.WrapStyled(text, width-len(indent)) {
			if i == 0 {
				rows = append(rows, style.Render(sign)+row)
			} else {
				rows = append(rows, indent+row)
			}
		}
		if e.Safer != "" {
			rows = append(rows, kit.Indent(indent, t.Muted, kit.Wrap(e.Safer, width-len(indent)))...)
		}
	}
	return rows
}
