package tui

import (
	"canvass/tui/checklist"
	"canvass/tui/pane"
)

func auditTab(o Options) pane.Pane {
	if o.Review != nil {
		return checklist.ForSession(o.Review, o.Workbench)
	}
	return checklist.ForAudit(o.Workbench)
}
