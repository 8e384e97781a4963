package tui

import (
	"context"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"canvass/session/api"
	"canvass/session/workbench"
	"canvass/tui/code"
	"canvass/tui/dialog"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

const saveKey = "ctrl+s"

// saveEnded tells Code how a Save went: with no errors it clears the platform's marks.
type saveEnded struct {
	plan   workbench.SavePlan
	errors []api.PlatformError
	then   pane.Intent
}

func (b *bench) saveActions() []pane.Action {
	return []pane.Action{{Keys: pane.Keys(saveKey), Hint: "save", Help: "Save: see what will be written, then confirm", Run: b.askSave}}
}

func (b *bench) askSave() pane.Intent {
	return b.confirmSave(b.wb.PlanSave(), workbench.SaveOptions{})
}

func (b *bench) confirmSave(plan workbench.SavePlan, opts workbench.SaveOptions) pane.Intent {
	verdict, _ := plan.Guard() // Save reports what keeps it from checking
	if len(verdict.Harms) > 0 && !opts.Force {
		return b.stopSave(plan, opts, verdict)
	}
	diff, state, unreviewed := plan.Diff(), b.wb.State(), len(b.wb.Document().Snapshot().Hunks)
	conflicts := plan.Conflicts()
	d := &dialog.Text{Heading: "Save " + state.Name, Wide: len(diff.Hunks) > 0}
	d.Body = func(t *kit.Theme, width int) []string {
		summary := "The buffer is the same as the saved file, so there is nothing to write."
		if len(diff.Hunks) > 0 {
			summary = fmt.Sprintf("%s (%s) will be saved as a new revision.", t.Bold.Render(kit.Count(len(diff.Hunks), "change")), stat(t, diff))
		}
		if unreviewed > 0 {
			summary += " Saving accepts " + kit.Count(unreviewed, "unreviewed hunk") + "."
		}
		if state.Survey.Pushes() {
			summary += " It is pushed to Decipher first."
		}
		if opts.Message != "" {
			summary += "\nMessage: " + kit.Line(opts.Message)
		}
		if conflicts > 0 {
			summary += t.Bad.Render("\nThe buffer still has marks around " + kit.Count(conflicts, "conflict") + ".")
		}
		return slices.Concat(kit.WrapStyled(summary, width), guardRows(t, verdict, width), code.Summary(t, diff, width))
	}
	d.Choices = []pane.Action{
		{Keys: pane.Keys("enter"), Hint: "save", Run: func() pane.Intent { return b.save(plan, opts) }},
		{Keys: pane.Keys("m"), Hint: "add a message", Off: len(diff.Hunks) == 0, Run: func() pane.Intent {
			return pane.Open{Dialog: dialog.Prompt("Message for this revision", "what changed, and why", opts.Message, func(message string) pane.Intent {
				opts.Message = message
				return b.confirmSave(plan, opts)
			})}
		}},
		{Keys: pane.Keys(saveKey), Run: b.askSave}, // in place of this dialog, not over it
	}
	return pane.Open{Dialog: d}
}

// save runs under the workbench rather than the screen, so that quitting waits for it.
func (b *bench) save(plan workbench.SavePlan, opts workbench.SaveOptions) pane.Intent {
	ended := make(chan tea.Msg, 1)
	b.wb.Go(func(ctx context.Context) {
		saved, err := b.wb.Save(context.WithoutCancel(ctx), plan, opts)
		ended <- b.afterSave(plan, saved, err)
	})
	return pane.Batch{pane.Notice{Text: "Saving…"}, pane.Async(func(context.Context) tea.Msg { return <-ended })}
}

func (b *bench) afterSave(plan workbench.SavePlan, saved api.Saved, err error) tea.Msg {
	if refusal := api.AsError(err); err != nil && refusal.Code == api.UpstreamPushFailed {
		return saveEnded{plan, refusal.Details.Errors, pushRefused(refusal)}
	} else if err != nil {
		return pane.Fail(err)
	}
	notice := pane.Notice{Text: fmt.Sprintf("Saved as revision %d.", saved.Number), Level: pane.Success}
	if saved.SHA256 == plan.Tip.SHA256 {
		notice.Text = "Nothing had changed, so no revision was added."
	}
	if saved.Pushed {
		notice.Text += " The platform has it too."
	}
	if saved.Notice != "" {
		notice.Text, notice.Level = notice.Text+" "+saved.Notice, pane.Warning
	}
	return saveEnded{plan: plan, then: notice}
}

// pushRefused shows the platform's reasons, and offers them to the agent.
func pushRefused(refusal *api.Error) pane.Intent {
	reasons := api.ListPlatformErrors(refusal.Details.Errors)
	return pane.Batch{pane.Fail(refusal), pane.Open{Dialog: dialog.Message("The platform refused the program", strings.TrimSpace(refusal.Message+"\n\n"+reasons),
		pane.Action{Keys: pane.Keys("enter"), Hint: "show in Code", Off: reasons == "", Run: pane.Send(pane.Show{Tab: pane.Code})},
		pane.Action{Keys: pane.Keys("f"), Hint: "Fix with AI", Off: reasons == "", Run: pane.Send(fixWithAI(refusal.Details.Errors))},
	)}}
}

func fixWithAI(errors []api.PlatformError) pane.Intent {
	return pane.AskAgent{Message: "The survey platform refused to save the buffer. Fix these errors with the smallest patch, and do not save:\n\n" + api.ListPlatformErrors(errors)}
}
