package tui

import "canvass/tui/pane"

// furnish gives the frame its tabs, and the actions that belong to none of them.
// A tab whose constructor returns nil does not work here, and is not shown.
func (f *frame) furnish(o Options) {
	f.started, f.progress = o.Started, o.Progress

	f.tabs[pane.Audit] = auditTab(o)
	if o.Workbench == nil {
		f.subject = o.Review.Path()
		f.open(pane.Audit)
		return
	}
	f.bench = &bench{wb: o.Workbench}
	f.tabs[pane.Preview] = previewTab(o)
	f.tabs[pane.Chat] = chatTab(o)
	f.tabs[pane.Code] = codeTab(o)
	f.tabs[pane.Files] = filesTab(o)
	f.tabs[pane.Scenarios], f.tabs[pane.Regressions] = scenarioTabs(o)

	f.sections = append(f.sections,
		f.bench.saveActions,
		f.bench.historyActions,
		f.bench.pullActions,
		f.bench.roundActions(o.Folder),
	)

	if f.open(pane.Audit); !o.OnAudit {
		f.open(pane.Code)
	}
}
