package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"canvass/session/api"
	"canvass/session/workbench"
	"canvass/survey/finding"
	"canvass/tui/code"
	"canvass/tui/pane"
)

// markedCode is the editor with the audit's findings and the platform's errors at their lines.
type markedCode struct {
	*code.Pane
	wb       *workbench.Workbench
	audit    *workbench.Audit // that the markers are of
	refusals []api.PlatformError
}

func codeTab(o Options) pane.Pane {
	return &markedCode{Pane: code.New(o.Workbench.Document(), o.Workbench.State().Name, o.Editor), wb: o.Workbench}
}

func (c *markedCode) Actions() []pane.Action {
	fix := pane.Action{
		Keys: pane.Keys("f"), Hint: "Fix with AI", Help: "Hand the errors of a refused Save to the agent",
		Off: len(c.refusals) == 0 || c.Typing(), Run: func() pane.Intent { return fixWithAI(c.refusals) },
	}
	return slices.Concat([]pane.Action{fix}, c.Pane.Actions(), []pane.Action{c.linksAction()})
}

func (c *markedCode) Update(msg tea.Msg) pane.Intent {
	switch msg := msg.(type) {
	case pane.Changed:
		c.markFindings()
	case saveEnded:
		return pane.Batch{c.markRefusals(msg), msg.then}
	}
	return c.Pane.Update(msg)
}

func (c *markedCode) markFindings() {
	audit := c.wb.State().Audit
	if audit == c.audit || audit == nil {
		return
	}
	c.audit = audit
	var markers []code.Marker
	for _, f := range audit.Findings {
		if f.StartLine > 0 && (f.Status == api.Open || f.Standing != workbench.AsDecided) {
			level := pane.Warning
			if f.Severity == finding.Critical {
				level = pane.Failure
			}
			markers = append(markers, code.Marker{Line: f.StartLine, Message: f.Message, Level: level})
		}
	}
	c.SetMarkers(code.Findings, audit.Text, markers)
}

// markRefusals marks a Save's errors, and goes to the first.
func (c *markedCode) markRefusals(ended saveEnded) pane.Intent {
	c.refusals = ended.errors
	var markers []code.Marker
	for _, e := range ended.errors {
		if e.Line > 0 {
			markers = append(markers, code.Marker{Line: e.Line, Message: e.Message, Level: pane.Failure})
		}
	}
	if c.SetMarkers(code.Platform, ended.plan.Buffer, markers); len(markers) == 0 {
		return nil
	}
	return pane.ShowLine{Line: markers[0].Line, Peek: true}
}
