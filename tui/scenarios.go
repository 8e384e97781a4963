package tui

import (
	"canvass/tui/pane"
	"canvass/tui/scenarios"
)

// scenarioTabs returns Scenarios and Regressions, which share their choice of walker.
func scenarioTabs(o Options) (pane.Pane, pane.Pane) {
	return scenarios.New(o.Workbench, o.Folder)
}
