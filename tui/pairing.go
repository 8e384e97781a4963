package tui

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"canvass/session/workbench"
	"canvass/survey"
	"canvass/tui/dialog"
	"canvass/tui/pane"
)

// pickPair lists the questionnaire's questions, starting at the first that may need correcting.
func (b *bench) pickPair() pane.Intent {
	return dialog.PickLater("Pairing: choose a question of the questionnaire", func(ctx context.Context) ([]dialog.Item, int, error) {
		p, err := b.wb.Pairing(ctx)
		if err != nil {
			return nil, 0, err
		}
		var items []dialog.Item
		first := -1
		for i, spec := range p.Questionnaire.Questions() {
			row := p.Describe(spec)
			if first < 0 && !row.Corrected && (row.Doubt != "" || len(row.Program) == 0) {
				first = i
			}
			items = append(items, dialog.Item{Label: row.Label, Detail: row.Wording, Right: row.Counterpart(), Pick: func() pane.Intent { return b.pickCounterpart(p, spec) }})
		}
		return items, max(first, 0), nil
	})
}

// pickCounterpart lists the program's questions, the unpaired ones first.
func (b *bench) pickCounterpart(p workbench.Pairing, spec *survey.Question) pane.Intent {
	correct := func(label *string) func() pane.Intent {
		return pane.Send(pane.Async(func(ctx context.Context) tea.Msg {
			if err := b.wb.CorrectPairing(ctx, p, spec, label); err != nil {
				return pane.Fail(err)
			}
			return pane.Notice{Text: "The pairing is remembered.", Level: pane.Success}
		}))
	}
	var unpaired, others []dialog.Item
	for _, q := range p.Program.Questions() {
		item := dialog.Item{Label: q.Label, Detail: q.Text.Plain, Dim: q.Hidden, Pick: correct(&q.Label)}
		if slices.Contains(p.Extra, q) {
			item.Right = "unpaired"
			unpaired = append(unpaired, item)
		} else {
			others = append(others, item)
		}
	}
	unpaired = append(unpaired, dialog.Item{Label: "None", Detail: "it is not programmed", Pick: correct(new(""))})
	if p.Corrected(spec) {
		unpaired = append(unpaired, dialog.Item{Label: "Forget", Detail: "leave it to the rules again", Pick: correct(nil)})
	}
	return pane.Open{Dialog: dialog.Pick("Which question of the program is "+spec.Label+"?", append(unpaired, others...))}
}
