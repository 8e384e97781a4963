package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"canvass/agent/model"
	"canvass/session/api"
	"canvass/session/api/uimessage"
	"canvass/session/workbench"
)

type chatOptions struct {
	survey, message, questionnaire string
	attach                         []string
	allowSave, fresh, retry, json  bool
}

func chatCommand(a *app) *cobra.Command {
	var o chatOptions
	cmd := &cobra.Command{
		Use:   "chat SURVEY MESSAGE",
		Short: "Have the agent work on the draft for one turn",
		Long: "Chat sends one message in the survey's latest conversation, and prints the answer. The agent's\n" +
			"edits go to the draft, where canvass draft diff shows them. It needs a model.",
		Example: "  canvass chat survey.xml 'Add a None option to Q4, exclusive and anchored'",
		Args:    cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if o.retry != (len(args) == 1) {
				return errors.New("give either a MESSAGE or --retry")
			}
			o.survey, o.message = args[0], strings.Join(args[1:], "")
			return a.withWorkbench(cmd.Context(), o.survey, readWrite, func(s *openSurvey, w *workbench.Workbench) error {
				return a.runChat(cmd.Context(), s, w, o)
			})
		},
	}
	questionnaireFlag(cmd, &o.questionnaire)
	jsonFlag(cmd, &o.json)
	cmd.Flags().StringArrayVar(&o.attach, "attach", nil, "attach a local `FILE`, or a survey file by name; may be repeated")
	cmd.Flags().BoolVar(&o.allowSave, "allow-save", false, "let the agent save the program")
	cmd.Flags().BoolVar(&o.fresh, "new", false, "start a new conversation")
	cmd.Flags().BoolVar(&o.retry, "retry", false, "take up the last turn, if it did not finish")
	cmd.MarkFlagsMutuallyExclusive("retry", "new")
	cmd.MarkFlagsMutuallyExclusive("retry", "attach")
	return cmd
}

// chooseModel returns the model that the environment and the settings name.
func (a *app) chooseModel() (model.Model, error) {
	s, err := a.settings()
	if err != nil {
		return nil, err
	}
	return model.New(s.Model, a.getenv)
}

func (a *app) runChat(ctx context.Context, s *openSurvey, w *workbench.Workbench, o chatOptions) error {
	var opts workbench.ChatOptions
	if o.allowSave {
		opts.AllowSave = func(context.Context, workbench.SavePlan) error { return nil }
	}
	chat := w.NewChat(opts)
	if err := chat.Load(ctx, o.fresh); err != nil {
		return err
	}
	if err := chat.State().Unavailable; err != nil {
		return err
	}
	if err := s.setQuestionnaire(ctx, o.questionnaire); err != nil {
		return err
	}
	before := w.Document().Snapshot().New
	if err := startTurn(ctx, s, chat, o); err != nil {
		return err
	}

	printer := answerPrinter{app: a, quiet: o.json}
	answer, err := printer.follow(ctx, chat)
	if now := w.Document().Snapshot(); !now.New.Equal(before) && len(now.Hunks) > 0 {
		a.notef("The draft has %s. See them with: canvass draft diff %s\n", count(len(now.Hunks), "unreviewed hunk"), o.survey)
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("stopped")
	}
	if o.json && answer.ID != "" {
		err = errors.Join(err, a.printJSON(answer))
	}
	if err != nil {
		return fmt.Errorf("%w\nThe draft and the conversation so far are kept. --retry takes this turn up again, and --new starts afresh", err)
	}
	return nil
}

func startTurn(ctx context.Context, files api.Files, chat *workbench.Chat, o chatOptions) error {
	if o.retry {
		if !chat.State().CanRetry() {
			return errors.New("the last turn finished, so there is nothing to retry")
		}
		chat.Retry()
		return nil
	}
	known, err := files.Files(ctx)
	if err != nil {
		return err
	}
	for _, name := range o.attach {
		if i := slices.IndexFunc(known, func(f api.File) bool { return f.Name == name }); i >= 0 && !workbench.IsFile(name) {
			chat.AttachFile(known[i])
		} else {
			chat.Attach(name)
		}
	}
	for {
		if err := chat.Send(o.message); !errors.Is(err, workbench.ErrPreparing) {
			return err
		}
		select {
		case <-chat.Changes():
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// An answerPrinter writes an answer as it grows: its text as the result, and
// its tool calls as progress.
type answerPrinter struct {
	*app
	quiet      bool // leaves out the text
	part, done int  // the part being printed, and the bytes of it that are
	notice     string
}

// follow prints the running turn until it ends, and stops it if ctx ends first.
func (p *answerPrinter) follow(ctx context.Context, chat *workbench.Chat) (answer uimessage.Message, err error) {
	for interrupted := ctx.Done(); ; {
		s := chat.State()
		if s.Answer != nil {
			answer = *s.Answer
		} else if last := s.History[len(s.History)-1]; last.Role == uimessage.Assistant {
			answer = last
		}
		p.print(answer.Parts, !s.Busy)
		if s.Notice != p.notice && s.Notice != "" {
			p.notef("%s\n", s.Notice)
		}
		if p.notice = s.Notice; !s.Busy {
			return answer, s.Err
		}
		select {
		case <-chat.Changes():
		case <-interrupted:
			interrupted = nil
			chat.Stop()
		}
	}
}

func (p *answerPrinter) print(parts []uimessage.Part, ended bool) {
	for ; p.part < len(parts); p.part, p.done = p.part+1, 0 {
		part := parts[p.part]
		text := part.Type == uimessage.TextPart && !p.quiet
		if text {
			p.printf("%s", part.Text[p.done:])
			p.done = len(part.Text)
		}
		switch {
		case !ended && (part.State == uimessage.Streaming || part.Open()):
			return
		case text && part.Text != "" && !strings.HasSuffix(part.Text, "\n"):
			p.printf("\n")
		case part.Tool() != "":
			p.notef("· %s\n", strings.ReplaceAll(workbench.Summarize(part).String(), "\n", "\n    "))
		}
	}
}
