package tui

import (
	"canvass/tui/pane"
	"canvass/tui/preview"
)

func previewTab(o Options) pane.Pane {
	return preview.New(o.Workbench, preview.Options{Browse: o.Browse, OpenURL: o.OpenURL})
}
