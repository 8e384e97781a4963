package main

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"canvass/session"
	"canvass/session/console"
)

func consoleCommand(a *app) *cobra.Command {
	var path string
	var port int
	cmd := &cobra.Command{
		Use:   "console --session FILE",
		Short: "Serve a session's queue to a browser on this machine",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if path == "" {
				return errors.New("name the session file with --session")
			}
			file := &session.File{Path: path}
			if err := a.checkSession(file); err != nil {
				return err
			}
			l, err := console.Listen(cmd.Context(), port)
			if err != nil {
				return fmt.Errorf("%w; choose another port with --port", err)
			}
			a.printf("Review console at http://%s/\n", l.Addr())
			a.notef("Decisions are saved to %s. Ctrl+C stops the console.\n", path)
			return console.Serve(cmd.Context(), l, file)
		},
	}
	cmd.Flags().StringVar(&path, "session", "", "the session `FILE`")
	cmd.Flags().IntVar(&port, "port", console.DefaultPort, "the loopback port; 0 takes a free one")
	return cmd
}

// checkSession stops a server only for a file that is not there. A broken one
// may be mended while the server runs.
func (a *app) checkSession(file *session.File) error {
	_, err := file.Load()
	if errors.Is(err, fs.ErrNotExist) {
		return err
	} else if err != nil {
		a.notef("canvass: %v; requests are refused until it is mended\n", err)
	}
	return nil
}
