package preview

import (
	"cmp"
	"context"
	"net/url"
	"slices"

	tea "charm.land/bubbletea/v2"

	"canvass/survey"
	"canvass/tui/dialog"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

// Actions returns the tab's keys.
func (p *Pane) Actions() []pane.Action {
	c, taking := p.cell(), p.upstream.taking()
	noPage := pane.Unless(len(p.form.lines) > 0 && (taking || p.failed == nil) && p.page.End == survey.NotEnded, "There is no page to answer; r starts again.")
	noEngine := pane.Unless(p.local != nil && p.failed == nil && !taking, "That needs the buffer running in the local engine.")
	choose := pane.Action{Keys: pane.Keys("space", "x", "i"), Hint: "choose", Help: "Choose the option, or type in the box", Run: pane.Do(p.choose)}
	if choose.Disabled = pane.Unless(c != nil, "There is nothing to answer here."); c != nil && c.control == entry {
		choose.Hint = "type"
	}
	return slices.Concat(
		[]pane.Action{
			{Keys: pane.Keys("esc"), Hint: "stop typing", Help: "Stop typing", Off: p.input == nil, Run: pane.Do(func() { p.input = nil })},
			choose,
			{Keys: pane.Keys("enter"), Hint: "continue", Help: "Submit the page; in a box, go to the next box first", Disabled: noPage, Run: p.submit},
			{Keys: pane.Keys("b"), Hint: "back", Help: "Go back a page", Disabled: noEngine, Run: p.back},
			{Keys: pane.Keys("a"), Hint: "answer for me", Help: "Fill in the rest of the page with valid answers", Disabled: cmp.Or(noEngine, noPage), Run: pane.Do(p.fill)},
			{Keys: pane.Keys("s"), Hint: "source", Help: "Show this question's source in Code", Disabled: pane.Unless(p.sourceLine() > 0, "No line of the program is known for this."), Run: p.showSource},
			{Keys: pane.Keys("w"), Hint: "why", Help: "List why each question and row was shown or skipped, and every variable", Disabled: noEngine, Run: p.explain},
			{Keys: pane.Keys("r"), Hint: "restart", Help: "Start again as a new respondent", Run: p.restart},
			{Keys: pane.Keys("v"), Help: "Start again with URL variables, such as a sample source", Disabled: noEngine, Run: p.askVariables},
			{Keys: pane.Keys("o"), Hint: "in a browser", Help: "Serve the buffer as web pages", Disabled: noEngine, Run: p.serve},
		},
		p.upstreamActions(),
		p.motions(),
	)
}

// motions start typing when an arrow reaches a box; letters only ever move.
func (p *Pane) motions() []pane.Action {
	down := func(n int, arrow bool) func() pane.Intent {
		return pane.Do(func() { p.list.Move(n); p.arrive(arrow) })
	}
	across := func(n int) func() pane.Intent { return pane.Do(func() { p.across = max(p.cellIndex()+n, 0) }) }
	return append([]pane.Action{
		{Keys: pane.Keys("down"), Help: "Down", Motion: true, Run: down(1, true)},
		{Keys: pane.Keys("up"), Help: "Up", Motion: true, Run: down(-1, true)},
		{Keys: pane.Keys("j"), Motion: true, Run: down(1, false)},
		{Keys: pane.Keys("k"), Motion: true, Run: down(-1, false)},
	}, pane.When(p.input == nil,
		pane.Action{Keys: pane.Keys("right", "l"), Help: "To the next column or box", Motion: true, Run: across(1)},
		pane.Action{Keys: pane.Keys("left", "h"), Help: "To the column or box before", Motion: true, Run: across(-1)},
		pane.Action{Keys: pane.Keys("pgdown"), Motion: true, Run: pane.Do(func() { p.list.Page(1) })},
		pane.Action{Keys: pane.Keys("pgup"), Motion: true, Run: pane.Do(func() { p.list.Page(-1) })},
	)...)
}

func (p *Pane) line() line {
	if len(p.form.lines) == 0 {
		return line{}
	}
	return p.form.lines[p.list.Index()]
}

func (p *Pane) cellIndex() int { return min(p.across, len(p.line().cells)-1) }

// cell returns the cell under the cursor, or nil.
func (p *Pane) cell() *cell {
	if i := p.cellIndex(); i >= 0 {
		return p.line().cells[i]
	}
	return nil
}

// arrive settles the cursor on a line. An option's box is reached from the option.
func (p *Pane) arrive(startTyping bool) {
	if p.input = nil; p.line().heading == "" {
		p.across = 0
	}
	if c := p.cell(); startTyping && c != nil && c.control == entry && c.opens == "" {
		p.choose()
	}
}

// choose ticks the cursor's cell or starts typing in it. Ticking an option that
// has a box goes on to the box.
func (p *Pane) choose() {
	l, c := p.line(), p.cell()
	if c.control != entry {
		l.question.toggle(c)
		next := p.cellIndex() + 1
		if !c.on || next == len(l.cells) || l.cells[next].opens == "" || l.cells[next].mark != c.mark {
			return
		}
		p.across, c = next, l.cells[next]
	}
	p.input = kit.NewInput("", c.typed)
}

func (p *Pane) typeIn(msg tea.Msg) {
	if p.input != nil && p.input.Update(msg) {
		p.cell().typed = p.input.Value()
		p.line().question.typedIn(p.cell())
	}
}

// nextBox moves on to the page's next box that takes an answer of its own.
func (p *Pane) nextBox() bool {
	for i := p.list.Index(); i < len(p.form.lines); i++ {
		for k, c := range p.form.lines[i].cells {
			if c.control == entry && c.opens == "" && (i > p.list.Index() || k > p.cellIndex()) {
				p.list.Select(i)
				p.across = k
				p.choose()
				return true
			}
		}
	}
	return false
}

func (p *Pane) submit() pane.Intent {
	if p.input != nil && p.nextBox() {
		return nil
	}
	if p.upstream.taking() {
		return p.submitUpstream()
	}
	p.keepAnswers()
	err := p.local.Next(context.Background())
	p.caption = ""
	p.showLocal(false)
	p.arrive(true)
	return pane.Fail(err)
}

func (p *Pane) back() pane.Intent {
	if p.keepAnswers(); !p.local.Back() {
		return pane.Notice{Text: "This is the first page."}
	}
	p.showLocal(false)
	return nil
}

func (p *Pane) fill() {
	p.keepAnswers()
	p.local.Fill()
	p.showLocal(true)
}

// restart compiles again too, since quotas and data files may have changed.
func (p *Pane) restart() pane.Intent {
	p.upstream.leave()
	p.traits.Seed++
	p.local, p.caption = nil, ""
	p.show(survey.Page{}, nil, false)
	return p.load(nil)
}

func (p *Pane) askVariables() pane.Intent {
	now := url.Values{}
	for name, value := range p.traits.Variables {
		now.Set(name, value)
	}
	return pane.Open{Dialog: dialog.Prompt("URL variables", "list=2&source=email", now.Encode(), func(query string) pane.Intent {
		values, err := url.ParseQuery(query)
		if err != nil {
			return pane.Fail(err)
		}
		p.traits.Variables = map[string]string{}
		for name := range values {
			p.traits.Variables[name] = values.Get(name)
		}
		return p.restart()
	})}
}

// sourceLine is the line of the cursor's question, or of what ended the interview.
func (p *Pane) sourceLine() int {
	if q := p.line().question; q != nil {
		return q.Line
	}
	return p.facts.endLine
}

func (p *Pane) showSource() pane.Intent { return pane.ShowLine{Line: p.sourceLine()} }

func (p *Pane) mouse(msg tea.MouseMsg) pane.Intent {
	click, clicked := msg.(tea.MouseClickMsg)
	if _, wheel := msg.(tea.MouseWheelMsg); wheel {
		p.list.Mouse(msg, p.formTop)
		p.arrive(false)
	}
	if !clicked {
		return nil
	}
	for _, t := range p.targets {
		if t.y == click.Y && click.X >= t.x && click.X < t.x+t.width {
			p.list.Select(t.line)
			p.across, p.input = t.cell, nil
			p.choose()
		}
	}
	return nil
}
