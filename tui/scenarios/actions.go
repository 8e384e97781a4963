package scenarios

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"canvass/session/workbench"
	"canvass/survey/scenario"
	"canvass/tui/dialog"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

// Actions returns the tab's keys.
func (p *Pane) Actions() []pane.Action {
	s := p.current()
	idle := pane.Unless(!p.task.running() && !p.book.Discovering, "A run is under way; Esc stops it.")
	some := pane.Unless(s.ID != "", "There are no scenarios yet; r discovers them.")
	questionnaire := pane.Unless(p.wb.State().Questionnaire.Revision > 0, "No questionnaire is set; choose one in Files.")
	result, tested := p.book.Results[s.ID]
	faulty := pane.Unless(tested && (result.Outcome == scenario.Failed || result.Outcome == scenario.Unreachable), "This scenario has not failed.")
	testAll := idle
	if s.ID == "" {
		testAll = cmp.Or(idle, questionnaire)
	}
	return append([]pane.Action{
		p.task.stopAction(),
		{Keys: pane.Keys("t"), Hint: "test", Help: "Test this scenario, and what it depends on", Disabled: cmp.Or(some, idle), Run: func() pane.Intent { return p.test([]string{s.ID}) }},
		{Keys: pane.Keys("T"), Hint: "test all", Help: "Test every scenario", Disabled: testAll, Run: func() pane.Intent { return p.test(nil) }},
		{Keys: pane.Keys("r"), Hint: "discover", Help: "Discover scenarios from the questionnaire", Disabled: cmp.Or(idle, questionnaire), Run: func() pane.Intent { return p.discover(false) }},
		{Keys: pane.Keys("enter", "space"), Hint: "expand", Help: "Show or hide the inputs, expectations and path", Disabled: some, Run: pane.Do(p.toggle)},
		{Keys: pane.Keys("n"), Hint: "next failure", Help: "Go to the next scenario that failed", Disabled: some, Run: p.nextFailure},
		{Keys: pane.Keys("s"), Hint: "source", Help: "Show in Code where this scenario ends", Disabled: some, Run: func() pane.Intent { return p.rehearse(s, showSource) }},
		{Keys: pane.Keys("p"), Hint: "replay", Help: "Replay this respondent in Preview", Disabled: some, Run: func() pane.Intent { return p.rehearse(s, replay) }},
		{Keys: pane.Keys("f"), Hint: "fix with AI", Help: "Hand this failure to the agent", Disabled: faulty, Run: func() pane.Intent { return pane.AskAgent{Message: fixRequest(s, result.Result)} }},
		{Keys: pane.Keys("c"), Hint: "coverage", Help: "List the questions and branches that no scenario covers", Disabled: some, Run: p.coverage},
		p.walker.action(),
		{Keys: pane.Keys("R"), Help: "Discover, and send the unread instructions to the model", Disabled: cmp.Or(idle, questionnaire), Run: func() pane.Intent { return p.discover(true) }},
		{Keys: pane.Keys("e"), Help: "Export the scenarios as JSON, to edit", Disabled: some, Run: p.export},
		{Keys: pane.Keys("o"), Help: "Open scenarios from a JSON file", Disabled: idle, Run: p.open},
	}, pane.Motions(&p.list)...)
}

func (p *Pane) discover(ai bool) pane.Intent {
	return p.task.start(p.wb, func(ctx context.Context) error {
		_, err := p.wb.Discover(ctx, ai)
		return err
	}, func() pane.Intent {
		if len(p.book.Scenarios) == 0 {
			return pane.Notice{Level: pane.Warning, Text: "No scenario could be planned. Files shows how the questionnaire was read."}
		}
		return pane.Notice{Text: kit.Count(len(p.book.Scenarios), "scenario") + " planned. T tests them all."}
	})
}

// test runs scenarios on the buffer, discovering first if there are none or the questionnaire has changed.
func (p *Pane) test(ids []string) pane.Intent {
	var outcomes []scenario.Outcome
	options := workbench.TestOptions{IDs: ids, Walk: p.walker.Walk}
	discover := len(p.book.Scenarios) == 0 || ids == nil && p.fromOlderQuestionnaire()
	return p.task.start(p.wb, func(ctx context.Context) error {
		if discover {
			if _, err := p.wb.Discover(ctx, false); err != nil {
				return err
			}
		}
		results, err := p.wb.Test(ctx, options)
		for _, r := range results {
			outcomes = append(outcomes, r.Outcome)
		}
		return err
	}, func() pane.Intent {
		if len(ids) != 1 && slices.Contains(outcomes, scenario.Failed) {
			p.list.Select(len(p.nodes) - 1)
			p.nextFailure()
		} else if len(ids) == 1 && p.book.Results[ids[0]].Outcome != scenario.Passed {
			p.expanded[ids[0]] = true
		}
		return summary("scenario", outcomes)
	})
}

func summary(noun string, outcomes []scenario.Outcome) pane.Intent {
	notice := pane.Notice{Level: pane.Success, Text: strings.TrimSuffix(kit.Count(len(outcomes), noun)+": "+scenario.Tally(outcomes), ": ") + "."}
	if slices.ContainsFunc(outcomes, func(o scenario.Outcome) bool { return o != scenario.Passed }) {
		notice.Level = pane.Warning
	}
	return notice
}

// nextFailure prefers the failures to their consequences.
func (p *Pane) nextFailure() pane.Intent {
	for _, wanted := range []scenario.Outcome{scenario.Failed, scenario.Error, scenario.Unreachable} {
		for step := range p.nodes {
			row := (p.list.Index() + 1 + step) % len(p.nodes)
			if id := p.at(row).ID; p.book.Results[id].Outcome == wanted {
				delete(p.expanded, p.current().ID)
				p.list.Select(row)
				p.expanded[id] = true
				return nil
			}
		}
	}
	return pane.Notice{Text: "No scenario has failed."}
}

// rehearse runs a scenario on the buffer as it is now, so that what it shows
// is right after any edit, and whichever walker gave the result.
func (p *Pane) rehearse(s scenario.Scenario, show func(scenario.Scenario, scenario.Rehearsal) pane.Intent) pane.Intent {
	return pane.Async(func(ctx context.Context) tea.Msg {
		r, err := p.wb.Rehearse(ctx, s)
		if err != nil {
			return pane.Fail(err)
		}
		return show(s, r)
	})
}

func showSource(_ scenario.Scenario, r scenario.Rehearsal) pane.Intent {
	if r.Line == 0 {
		return pane.Notice{Level: pane.Warning, Text: "This scenario meets no question of the program."}
	}
	return pane.ShowLine{Line: r.Line}
}

func replay(s scenario.Scenario, r scenario.Rehearsal) pane.Intent {
	return pane.Replay{Title: s.Label, Answers: r.Answers, StopAt: r.StopAt}
}

func fixRequest(s scenario.Scenario, r scenario.Result) string {
	var text strings.Builder
	fmt.Fprintf(&text, "The test scenario %q did not pass. %s\n", s.Label, r.Reason)
	if r.Label != "" {
		fmt.Fprintf(&text, "Look at %s.\n", r.Label)
	}
	for _, in := range s.Inputs {
		if !in.Incidental {
			fmt.Fprintf(&text, "The respondent answered %s with: %s\n", in.Question, cmp.Or(in.Answer, "nothing"))
		}
	}
	text.WriteString("Check the questionnaire, make the smallest patch that puts it right, and walk this respondent to confirm it.")
	return text.String()
}

func (p *Pane) coverage() pane.Intent {
	if len(p.book.Uncovered) == 0 {
		text := "Every question and branch that was read from the questionnaire has a scenario."
		if p.book.Questionnaire == "" {
			text = "These scenarios came from a file, which lists no gaps."
		}
		return pane.Notice{Text: text}
	}
	gaps := p.book.Uncovered
	return pane.Open{Dialog: &dialog.Text{Heading: "Not covered", Body: func(t *kit.Theme, width int) []string {
		var rows []string
		for _, g := range gaps {
			rows = append(rows, kit.Indent("", t.Bold, kit.Wrap(g.What, width))...)
			rows = append(rows, kit.Indent("  ", t.Muted, kit.Wrap(g.Reason, width-2))...)
		}
		return rows
	}}}
}

func (p *Pane) export() pane.Intent {
	plan := p.book.Plan
	return pane.Open{Dialog: dialog.Prompt("Export scenarios to", "", filepath.Join(p.folder, "scenarios.json"), func(path string) pane.Intent {
		return later(func() pane.Intent {
			if err := p.wb.WriteScenarios(path, plan); err != nil {
				return pane.Fail(err)
			}
			return pane.Notice{Level: pane.Success, Text: "Wrote " + path + ". After editing it, o opens it."}
		})
	})}
}

func (p *Pane) open() pane.Intent {
	return dialog.PickFile("Open scenarios", p.folder, func(path string) pane.Intent {
		return later(func() pane.Intent {
			plan, err := workbench.ReadScenarios(path)
			if err == nil {
				err = p.wb.UseScenarios(plan)
			}
			return pane.Fail(err)
		})
	})
}
