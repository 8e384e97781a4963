package code

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"canvass/survey"
	"canvass/survey/program"
	"canvass/tui/dialog"
	"canvass/tui/pane"
)

// outline lists the buffer's questions, blocks and routing, to jump to one.
func (p *Pane) outline() pane.Intent {
	buffer, line := p.seen.New, p.line()+1
	return dialog.PickLater("Outline", func(context.Context) (items []dialog.Item, at int, err error) {
		s, err := program.Read(buffer.String())
		if err != nil {
			return nil, 0, err
		}
		nearest := 0
		for n := range s.All() {
			detail, ok := describe(n)
			if !ok {
				continue
			}
			head := n.Head()
			place := pane.ShowLine{Line: head.Origin.Line}
			if e := head.Origin.Element; e != nil {
				place.Column = e.Range.Start - buffer.LineStart(place.Line-1)
			}
			if place.Line <= line && place.Line > nearest {
				at, nearest = len(items), place.Line
			}
			items = append(items, dialog.Item{Label: head.Label, Detail: detail, Right: ":" + strconv.Itoa(place.Line), Pick: pane.Send(place)})
		}
		if len(items) == 0 {
			return nil, 0, errors.New("this text has no questions to list")
		}
		return items, at, nil
	})
}

func describe(n survey.Node) (detail string, listed bool) {
	switch n := n.(type) {
	case *survey.Question:
		return string(n.Type) + " · " + n.Text.Plain, true
	case *survey.Display:
		return "text · " + n.Text.Plain, true
	case *survey.Block:
		return strings.TrimSuffix("block · "+n.Title, " · "), n.Label != ""
	case *survey.Terminate:
		return strings.TrimSuffix("terminate · "+n.Reason, " · "), true
	case *survey.Jump:
		return "go to " + n.Target, true
	case *survey.Quota:
		return "quota · " + n.Sheet, true
	}
	return "", false
}

func (p *Pane) askLine() pane.Intent {
	return pane.Open{Dialog: dialog.Prompt("Go to line", "1 to "+strconv.Itoa(p.layout.LastLine()+1), "", func(typed string) pane.Intent {
		line, err := strconv.Atoi(strings.TrimSpace(typed))
		if err != nil {
			return pane.Notice{Text: strconv.Quote(typed) + " is not a line number.", Level: pane.Warning}
		}
		return p.Update(pane.ShowLine{Line: line})
	})}
}
