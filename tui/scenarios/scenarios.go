// Package scenarios is the Scenarios tab, and the Regressions tab that its
// passing runs fill.
package scenarios

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"canvass/session/workbench"
	"canvass/survey/scenario"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

// Pane shows scenarios as a tree, and runs them.
type Pane struct {
	pane.Base
	wb     *workbench.Workbench
	folder string // where scenarios are saved to and opened from
	walker *walker
	task   task

	book     *workbench.Testbook
	programs workbench.Programs
	nodes    []scenario.Node
	counts   map[scenario.Outcome]int // of the results that are up to date
	outdated int
	list     kit.List
	expanded map[string]bool
}

// New returns the two tabs. They read nothing until they are shown.
func New(wb *workbench.Workbench, folder string) (*Pane, *Regressions) {
	w := &walker{}
	return &Pane{wb: wb, folder: folder, walker: w, book: &workbench.Testbook{}, expanded: map[string]bool{}},
		&Regressions{wb: wb, walker: w, expanded: map[string]bool{}}
}

// Update follows the workbench's Testbook.
func (p *Pane) Update(msg tea.Msg) pane.Intent {
	switch msg := msg.(type) {
	case pane.Shown:
		return later(func() pane.Intent { return pane.Fail(p.wb.LoadTestbook()) })
	case pane.Changed:
		p.refresh()
	case finished:
		if msg.task == &p.task {
			p.task.end()
			p.refresh()
			return msg.then()
		}
	}
	if p.list.Mouse(msg, headerRows) {
		p.toggle()
	}
	return nil
}

// refresh takes the latest Testbook, with the cursor on the scenario that it was on.
func (p *Pane) refresh() {
	book := p.wb.Testbook()
	if book == p.book && len(book.Results) == 0 {
		return
	}
	programs := p.wb.CurrentPrograms()
	if book == p.book && programs == p.programs {
		return
	}
	id, old := p.current().ID, p.book.Scenarios
	p.book, p.programs = book, programs
	if len(old) != len(book.Scenarios) || len(old) > 0 && &old[0] != &book.Scenarios[0] {
		p.nodes = scenario.Tree(book.Scenarios)
		p.list.SetLen(len(p.nodes))
		if at := slices.IndexFunc(p.nodes, func(n scenario.Node) bool { return book.Scenarios[n.Index].ID == id }); at >= 0 && p.list.Index() > 0 {
			p.list.Select(at)
		}
	}
	p.counts, p.outdated = map[scenario.Outcome]int{}, 0
	for id, r := range book.Results {
		if _, pending := book.Pending[id]; pending {
			continue
		}
		if programs.Outdates(r) {
			p.outdated++
		} else {
			p.counts[r.Outcome]++
		}
	}
}

func (p *Pane) at(row int) scenario.Scenario { return p.book.Scenarios[p.nodes[row].Index] }

func (p *Pane) current() scenario.Scenario {
	if len(p.nodes) == 0 {
		return scenario.Scenario{}
	}
	return p.at(p.list.Index())
}

func (p *Pane) toggle() {
	id := p.current().ID
	p.expanded[id] = !p.expanded[id]
}

// fromOlderQuestionnaire reports whether the questionnaire has changed since discovery.
func (p *Pane) fromOlderQuestionnaire() bool {
	now := p.wb.State().Questionnaire.SHA256
	return p.book.Questionnaire != "" && now != "" && p.book.Questionnaire != now
}

// Badge counts the scenarios that failed.
func (p *Pane) Badge() string { return badge(p.counts[scenario.Failed]) }
