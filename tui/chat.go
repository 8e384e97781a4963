package tui

import (
	"canvass/tui/chat"
	"canvass/tui/code"
	"canvass/tui/pane"
)

func chatTab(o Options) pane.Pane { return chat.New(o.Workbench, code.Summary) }
