package main

import "github.com/spf13/cobra"

func rootCommand(a *app) *cobra.Command {
	root := workbenchCommand(a)
	root.Version = currentVersion()
	root.SilenceErrors = true
	root.SilenceUsage = true
	root.AddCommand(
		demoCommand(a),
		outlineCommand(a),
		walkCommand(a),
		simulateCommand(a),
		auditCommand(a),
		scenariosCommand(a),
		testCommand(a),
		draftCommand(a),
		pairCommand(a),
		changesCommand(a),
		reportCommand(a),
		serveCommand(a),
		chatCommand(a),
		consoleCommand(a),
		mcpCommand(a),
		linkCommand(a),
		pullCommand(a),
	)
	return root
}
