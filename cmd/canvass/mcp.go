package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"canvass/session"
	"canvass/session/mcp"
	"canvass/session/workbench"
)

type mcpOptions struct {
	session, questionnaire string
	noUI, allowSave        bool
}

func mcpCommand(a *app) *cobra.Command {
	var o mcpOptions
	cmd := &cobra.Command{
		Use:   "mcp [--session FILE] [SURVEY]",
		Short: "Offer a session's queue and a survey's draft to an agent, over MCP on stdio",
		Long: "With a survey, the agent can read and patch the draft and run audits, while an open\n" +
			"workbench shows its hunks. It can never accept them.",
		Example: "  canvass mcp --session audit.json\n  canvass mcp survey.xml -q questionnaire.docx",
		Args:    cobra.MaximumNArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return a.runMCP(cmd.Context(), o, args) },
	}
	cmd.Flags().StringVar(&o.session, "session", "", "the session `FILE` (default: the survey's current audit)")
	questionnaireFlag(cmd, &o.questionnaire)
	cmd.Flags().BoolVar(&o.allowSave, "allow-save", false, "let the agent save the survey")
	cmd.Flags().BoolVar(&o.noUI, "no-ui", false, "leave the HTML card out of results")
	return cmd
}

func (a *app) runMCP(ctx context.Context, o mcpOptions, args []string) error {
	if len(args) == 0 {
		a.paceCollector(whileQueueing)
	}
	server, queue := mcp.New(currentVersion()), mcp.Queue{NoCards: o.noUI}
	if o.session != "" {
		file := mcp.SessionFile(o.session)
		if err := a.checkSession(file); err != nil {
			return err
		}
		queue.File = func(context.Context) (*session.File, error) { return file, nil }
	}
	if len(args) == 0 {
		if o.session == "" || o.questionnaire != "" {
			return errors.New("name a survey, or only a session file with --session")
		}
		server.AddQueue(queue)
		return server.Run(ctx, a.stdin, a.stdout)
	}
	return a.withWorkbench(ctx, args[0], readWrite, func(s *openSurvey, w *workbench.Workbench) error {
		if err := s.setQuestionnaire(ctx, o.questionnaire); err != nil {
			return err
		}
		if queue.File == nil {
			queue.File = mcp.CurrentAudit(w)
		}
		server.AddQueue(queue)
		server.AddSurvey(w, o.allowSave)
		return server.Run(ctx, a.stdin, a.stdout)
	})
}
