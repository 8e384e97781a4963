package scenarios

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"canvass/session/api"
	"canvass/session/workbench"
	"canvass/survey/scenario"
	"canvass/tui/dialog"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

// Regressions lists the suite's edges, and replays them.
type Regressions struct {
	pane.Base
	wb     *workbench.Workbench
	walker *walker
	task   task

	edges    []scenario.Edge
	counts   map[scenario.Outcome]int
	failed   error // why they could not be listed
	list     kit.List
	expanded map[string]bool

	testing     bool // a test run, which may add edges, is under way
	done, total int  // of the replay under way
	progressed  chan int
}

type (
	listedEdges struct {
		edges []scenario.Edge
		err   error
	}
	replayedEdges struct {
		count int
		from  chan int
	}
)

// Update keeps the list fresh.
func (p *Regressions) Update(msg tea.Msg) pane.Intent {
	switch msg := msg.(type) {
	case pane.Shown:
		return p.reload()
	case pane.Changed:
		was := p.testing
		if p.testing = p.wb.Testbook().Queued > 0; was && !p.testing && p.Visible {
			return p.reload()
		}
	case listedEdges:
		p.take(msg)
	case replayedEdges:
		if msg.from == p.progressed {
			p.done = msg.count
		}
		return follow(msg.from)
	case finished:
		if msg.task == &p.task {
			p.task.end()
			p.total = 0
			return pane.Batch{msg.then(), p.reload()}
		}
		if p.Visible {
			return p.reload()
		}
	}
	if p.list.Mouse(msg, headerRows) {
		p.toggle()
	}
	return nil
}

func (p *Regressions) reload() pane.Intent {
	return pane.Async(func(ctx context.Context) tea.Msg {
		edges, err := p.wb.Backend().Regressions(ctx)
		return listedEdges{edges, err}
	})
}

// take shows a listing, with the edges that need a decision first.
func (p *Regressions) take(l listedEdges) {
	if p.failed = l.err; l.err != nil {
		return
	}
	order := []scenario.Outcome{scenario.Failed, scenario.Error, scenario.Unreachable, scenario.Passed}
	slices.SortStableFunc(l.edges, func(a, b scenario.Edge) int {
		return cmp.Compare(slices.Index(order, a.LastOutcome), slices.Index(order, b.LastOutcome))
	})
	before := p.counts[scenario.Failed]
	p.edges, p.counts = l.edges, map[scenario.Outcome]int{}
	for _, e := range p.edges {
		p.counts[e.LastOutcome]++
	}
	if p.list.SetLen(len(p.edges)); p.counts[scenario.Failed] > before {
		p.list.Select(0)
		p.expanded[p.edges[0].ID] = true
	}
}

func (p *Regressions) current() scenario.Edge {
	if len(p.edges) == 0 {
		return scenario.Edge{}
	}
	return p.edges[p.list.Index()]
}

func (p *Regressions) toggle() {
	id := p.current().ID
	p.expanded[id] = !p.expanded[id]
}

// Badge counts the edges that have changed.
func (p *Regressions) Badge() string { return badge(p.counts[scenario.Failed]) }

// Actions returns the tab's keys.
func (p *Regressions) Actions() []pane.Action {
	e := p.current()
	some := pane.Unless(e.ID != "", "The suite is empty; scenarios that pass fill it.")
	ready := cmp.Or(some, pane.Unless(!p.task.running(), "A replay is under way; Esc stops it."))
	changed := pane.Unless(e.Last != nil && e.Last.Change != nil, "This edge has no change to accept.")
	lost := slices.DeleteFunc(slices.Clone(p.edges[:len(p.edges)-p.counts[scenario.Passed]]), func(e scenario.Edge) bool { return e.LastOutcome != scenario.Unreachable })
	return append([]pane.Action{
		p.task.stopAction(),
		{Keys: pane.Keys("t"), Hint: "replay", Help: "Replay this edge", Disabled: ready, Run: func() pane.Intent { return p.replay([]string{e.ID}, 1) }},
		{Keys: pane.Keys("T"), Hint: "replay all", Help: "Replay every edge", Disabled: ready, Run: func() pane.Intent { return p.replay(nil, len(p.edges)) }},
		{Keys: pane.Keys("a"), Hint: "accept", Help: "Accept what this edge does now as right", Disabled: cmp.Or(ready, changed), Run: func() pane.Intent { return p.accept(e) }},
		{Keys: pane.Keys("d"), Hint: "delete", Help: "Delete this edge", Disabled: ready, Run: func() pane.Intent { return p.remove(e.String(), e) }},
		{Keys: pane.Keys("enter", "space"), Hint: "expand", Help: "Show or hide the answers and goldens", Disabled: some, Run: pane.Do(p.toggle)},
		p.walker.action(),
		{
			Keys: pane.Keys("D"), Help: "Delete every edge that can no longer be reached", Disabled: cmp.Or(ready, pane.Unless(len(lost) > 0, "No edge is unreachable.")),
			Run: func() pane.Intent { return p.remove(kit.Count(len(lost), "unreachable edge"), lost...) },
		},
	}, pane.Motions(&p.list)...)
}

func follow(progressed chan int) pane.Intent {
	return pane.Receive(progressed, func(n int) tea.Msg { return replayedEdges{n, progressed} })
}

func (p *Regressions) replay(ids []string, total int) pane.Intent {
	options := workbench.TestOptions{IDs: ids, Walk: p.walker.Walk}
	if options.Walk.Walker == api.AgentWalker { // a replay needs no model
		options.Walk.Walker = api.BrowserWalker
	}
	progressed := make(chan int, 1)
	p.done, p.total, p.progressed = 0, total, progressed
	var outcomes []scenario.Outcome
	return pane.Batch{follow(progressed), p.task.start(p.wb, func(ctx context.Context) error {
		defer close(progressed)
		return p.wb.Replay(ctx, options, func(r scenario.Replayed) {
			outcomes = append(outcomes, r.Outcome)
			select {
			case progressed <- len(outcomes):
			default: // the screen has yet to show the count before
			}
		})
	}, func() pane.Intent { return summary("edge", outcomes) })}
}

func (p *Regressions) accept(e scenario.Edge) pane.Intent {
	return p.task.start(p.wb, func(ctx context.Context) error {
		_, err := p.wb.Backend().AcceptRegression(ctx, e.ID)
		return err
	}, func() pane.Intent { return pane.Notice{Level: pane.Success, Text: "Accepted: " + e.Last.Actual} })
}

func (p *Regressions) remove(what string, edges ...scenario.Edge) pane.Intent {
	return pane.Open{Dialog: dialog.Confirm("Delete from the suite", what, "delete", func() pane.Intent {
		return p.task.start(p.wb, func(ctx context.Context) error {
			for _, e := range edges {
				if err := p.wb.Backend().DeleteRegression(ctx, e.ID); err != nil {
					return err
				}
			}
			return nil
		}, func() pane.Intent { return pane.Notice{Text: "Deleted " + kit.Count(len(edges), "edge") + "."} })
	})}
}

// View draws the tally and the edges.
func (p *Regressions) View() []string {
	t := p.Theme
	switch {
	case p.failed != nil:
		return t.Empty(p.Width, "The suite could not be read", p.failed.Error())
	case len(p.edges) == 0:
		return t.Empty(p.Width, "No regressions yet", "Each step that a scenario finds right is kept here, to be replayed after every change.", "Go to Scenarios (3) and press T.")
	}
	top := progress(t, p.Width, p.counts[scenario.Passed], len(p.edges), tally(t, p.counts))
	if p.total > 0 {
		top = progress(t, p.Width, p.done, p.total, fmt.Sprintf("Replaying %d of %d", p.done, p.total))
	}
	about := " " + t.Muted.Render("as last run · replays on the "+kit.Line(p.walker.String()))
	return append([]string{top, about}, p.list.View(p.Height-headerRows, p.row)...)
}

func (p *Regressions) row(i int, current bool) []string {
	t, e := p.Theme, p.edges[i]
	sign, style := mark(t, e.LastOutcome)
	status := ""
	if e.LastOutcome != scenario.Passed {
		status = style.Render(kit.Line(string(e.LastOutcome)))
	}
	left := t.Muted.Render(fold(p.expanded[e.ID])) + " " + style.Render(sign) + " " + kit.Line(e.String())
	rows := []string{t.Row(kit.Spread(left, status, p.Width-2), p.Width, current, p.Focused)}
	if !p.expanded[e.ID] {
		return rows
	}
	f := fields{theme: t, width: p.Width}
	if e.Last != nil {
		f.add("Expected", t.Good, e.Last.Expected)
		f.add("Actual", t.Bad, e.Last.Actual)
	}
	for _, g := range e.Goldens {
		f.add("Golden", "", fmt.Sprintf("%s: %s", g.Axis, g.Expected))
	}
	f.add("From", t.Muted, cmp.Or(e.Label, e.ScenarioID))
	f.inputs(e.Actions)
	return append(append(rows, f.rows...), "")
}
