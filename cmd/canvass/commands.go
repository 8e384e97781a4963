package main

import "github.com/spf13/cobra"

func rootCommand(a *app) *cobra.Command {
	root := workbenchCommand(a)
	root.Version = currentVersion()
	root.SilenceErrors = true
	root.SilenceUsage = true
	root.AddCommand(
		demoCommand(a),
		brief(outlineCommand(a)),
		brief(walkCommand(a)),
		brief(simulateCommand(a)),
		brief(auditCommand(a)),
		brief(scenariosCommand(a)),
		brief(testCommand(a)),
		brief(draftCommand(a)),
		brief(pairCommand(a)),
		brief(changesCommand(a)),
		brief(reportCommand(a)),
		serveCommand(a),
		chatCommand(a),
		consoleCommand(a),
		mcpCommand(a),
		linkCommand(a),
		pullCommand(a),
	)
	return root
}
