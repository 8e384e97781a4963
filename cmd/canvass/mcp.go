package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"canvass/session"
	"canvass/session/mcp"
)

type mcpOptions struct {
	session string
	noUI    bool
}

func mcpCommand(a *app) *cobra.Command {
	var o mcpOptions
	cmd := &cobra.Command{
		Use:   "mcp [--session FILE] [SURVEY]",
		Short: "Offer a session's queue and a survey's draft to an agent, over MCP on stdio",
		Args:  cobra.MaximumNArgs(1),
		RunE:  func(cmd *cobra.Command, args []string) error { return a.runMCP(cmd.Context(), o, args) },
	}
	cmd.Flags().StringVar(&o.session, "session", "", "the session `FILE`; by default the survey's current audit")
	cmd.Flags().BoolVar(&o.noUI, "no-ui", false, "leave the HTML card out of results")
	return cmd
}

func (a *app) runMCP(ctx context.Context, o mcpOptions, args []string) error {
	if o.session == "" && len(args) == 0 {
		return errors.New("name a survey, or a session file with --session")
	}
	server := mcp.New(currentVersion())
	file := mcp.SessionFile(o.session)
	if err := a.checkSession(file); err != nil {
		return err
	}
	server.AddQueue(mcp.Queue{NoCards: o.noUI, File: func(context.Context) (*session.File, error) { return file, nil }})
	return server.Run(ctx, a.stdin, a.stdout)
}
