package checklist

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"canvass/tui/kit"
	"canvass/tui/pane"
)

// prompt is a line being typed at the foot of the pane, where it hides nothing
// that another writer may be changing.
type prompt struct {
	label string
	// done takes the text on Enter. An error keeps the prompt open, with the text.
	done   func(text string) (pane.Intent, error)
	change func(text string) // optional
	cancel func()            // optional

	input   *kit.Input
	problem string
	cursor  int
}

// The input is one line, so these stand for the characters that it cannot hold.
const newlineSign, tabSign = "⏎", "⇥"

func (p *Pane) ask(q *prompt, value string) {
	q.input = kit.NewInput("", strings.NewReplacer("\r\n", newlineSign, "\n", newlineSign, "\t", tabSign).Replace(value))
	p.prompt = q
}

func (q *prompt) text() string {
	return strings.NewReplacer(newlineSign, "\n", tabSign, "\t").Replace(q.input.Value())
}

func (q *prompt) update(msg tea.Msg) {
	if !q.input.Update(msg) {
		return
	}
	if q.problem = ""; q.change != nil {
		q.change(q.text())
	}
}

func (q *prompt) view(t *kit.Theme, width int) []string {
	rows := []string{t.Rule(t.Bold.Render(kit.Line(q.label)), width)}
	rows = append(rows, kit.Indent(" ", "", paragraph(t.Bad, q.problem, width-2))...)
	line, cursor := q.input.View(t, width-2)
	q.cursor = cursor + 1
	return append(rows, " "+line)
}

func (p *Pane) promptActions() []pane.Action {
	return []pane.Action{
		{Keys: pane.Keys("enter"), Hint: "done", Help: "Take what was typed", Run: func() pane.Intent {
			intent, err := p.prompt.done(p.prompt.text())
			if err != nil {
				p.prompt.problem = sentence(err.Error())
				return nil
			}
			p.prompt = nil
			return intent
		}},
		{Keys: pane.Keys("esc"), Hint: "cancel", Help: "Stop typing", Run: pane.Do(func() {
			if p.prompt.cancel != nil {
				p.prompt.cancel()
			}
			p.prompt = nil
		})},
	}
}

// Typing reports whether a prompt is open.
func (p *Pane) Typing() bool { return p.prompt != nil }

// Cursor is in the prompt.
func (p *Pane) Cursor() (x, y int, shown bool) {
	if p.prompt == nil {
		return 0, 0, false
	}
	return p.prompt.cursor, p.Height - 1, true
}
