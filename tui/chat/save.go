package chat

import (
	"context"
	"errors"

	tea "charm.land/bubbletea/v2"

	"canvass/session/workbench"
	"canvass/tui/dialog"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

// A saveRequest is the agent waiting to be allowed to save.
type saveRequest struct {
	turn   context.Context
	plan   workbench.SavePlan
	answer chan error
	dialog pane.Dialog
}

// allowSave runs on the turn's goroutine.
func (p *Pane) allowSave(ctx context.Context, plan workbench.SavePlan) error {
	r := &saveRequest{turn: ctx, plan: plan, answer: make(chan error, 1)}
	for requests := p.saves; ; requests = nil {
		select {
		case requests <- r:
		case err := <-r.answer:
			return err
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (p *Pane) awaitSave() pane.Intent {
	return pane.Receive(p.saves, func(r *saveRequest) tea.Msg { return r })
}

// ask opens the question only for a user who is watching the agent. One who is
// typing would answer it by accident.
func (p *Pane) ask(r *saveRequest) pane.Intent {
	if r.turn.Err() != nil {
		return nil
	}
	if p.asking = r; p.Focused && p.composer.blank() {
		return p.question()
	}
	return pane.Notice{Text: "The agent asks to save. Answer it in Chat.", Level: pane.Warning}
}

func (p *Pane) question() pane.Intent {
	r := p.asking
	if r == nil {
		return nil
	}
	answer := func(err error) func() pane.Intent {
		return pane.Do(func() {
			p.asking = nil
			r.answer <- err
			p.write()
		})
	}
	diff := r.plan.Diff()
	r.dialog = &dialog.Text{
		Heading: "Let the agent save " + p.bench.State().Name + "?", Wide: true,
		Body: func(t *kit.Theme, width int) []string {
			text := kit.Count(len(diff.Hunks), "change") + " will be saved as a new revision. The hunks stay unreviewed."
			if p.bench.State().Survey.Pushes() {
				text += " It is pushed to Decipher first."
			}
			return append(kit.Wrap(text, width), p.drawDiff(t, diff, width)...)
		},
		Choices: []pane.Action{
			{Keys: pane.Keys("enter", "y"), Hint: "save", Run: answer(nil)},
			{Keys: pane.Keys("esc", "n"), Hint: "refuse", Run: answer(errors.New("the user declined. The edits stay in the editor"))},
		},
	}
	return pane.Open{Dialog: r.dialog}
}

// dropStaleQuestion takes back the question of a turn that was stopped.
func (p *Pane) dropStaleQuestion() pane.Intent {
	r := p.asking
	if r == nil || r.turn.Err() == nil {
		return nil
	}
	if p.asking = nil; r.dialog == nil {
		return nil
	}
	return pane.Close{Dialog: r.dialog}
}
