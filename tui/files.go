package tui

import (
	"canvass/tui/code"
	"canvass/tui/files"
	"canvass/tui/pane"
)

func filesTab(o Options) pane.Pane {
	return files.New(o.Workbench, files.Options{
		Folder: o.Folder, Reading: o.Reading,
		Viewer: func(title, text string) pane.Dialog { return code.Viewer(title, text, text) },
	})
}
