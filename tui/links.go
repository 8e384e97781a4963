package tui

import (
	"context"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"canvass/survey/audit/uses"
	"canvass/tui/dialog"
	"canvass/tui/pane"
)

func (c *markedCode) linksAction() pane.Action {
	return pane.Action{Keys: pane.Keys("*"), Help: "Uses: what reads the label under the cursor, and what it reads", Off: c.Typing(), Run: func() pane.Intent {
		line, word := c.Place()
		return pane.Async(func(ctx context.Context) tea.Msg {
			links, err := c.wb.Links(ctx, line, word)
			switch {
			case err != nil:
				return pane.Fail(err)
			case links.Label == "":
				return pane.Notice{Text: "There is no label here. Put the cursor on one, or inside a question."}
			case len(links.ReadBy)+len(links.Reads) == 0:
				return pane.Notice{Text: "Nothing reads " + links.Label + ", and it reads nothing."}
			}
			return pane.Open{Dialog: dialog.Pick("Uses of "+links.Label, append(linkItems("read by ", links.ReadBy), linkItems("reads ", links.Reads)...))}
		})
	}}
}

func linkItems(verb string, links []uses.Link) []dialog.Item {
	items := make([]dialog.Item, len(links))
	for i, l := range links {
		items[i] = dialog.Item{Label: verb + l.Label, Detail: l.How() + ": " + l.Code, Right: ":" + strconv.Itoa(l.Line), Pick: pane.Send(pane.ShowLine{Line: l.Line})}
		if l.Line == 0 {
			items[i].Right, items[i].Pick = "quota.xls", pane.Send(pane.Show{Tab: pane.Files})
		}
	}
	return items
}
