package interview

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"canvass/survey"
	"canvass/survey/python"
)

// Prompt is a question on a respondent's page.
type Prompt struct {
	Question   *survey.Question
	Respondent *Respondent
	Attempt    int      // how often the page has been refused
	Errors     []string // why this question's last answer was

	node      *node // Question is nil when this is a text
	cells     [4][]*cell
	doubt     *python.Unknown // why some of cells may not be shown
	answer    survey.Answer
	submitted bool
}

// Visible returns the cells of an axis that are shown, in source order.
func (p *Prompt) Visible(axis survey.Axis) []*survey.Cell {
	if len(p.cells[axis]) == len(p.node.question.cells[axis]) && axis != optOuts {
		return p.Question.List(axis).Cells
	}
	cells := make([]*survey.Cell, len(p.cells[axis]))
	for i, c := range p.cells[axis] {
		cells[i] = c.Cell
	}
	return cells
}

// OptOuts returns the opt-out boxes that are shown.
func (p *Prompt) OptOuts() []*survey.Cell { return p.Visible(optOuts) }

// Unsure reports whether something unknown decides which cells are shown. All
// that may be shown are then Visible.
func (p *Prompt) Unsure() bool { return p.doubt != nil }

func (p *Prompt) refuse(format string, args ...any) {
	if message := fmt.Sprintf(format, args...); !slices.Contains(p.Errors, message) && len(p.Errors) < 20 {
		p.Errors = append(p.Errors, message)
	}
}

// submit submits the page and reports whether the interview moved on.
func (r *Respondent) submit() bool {
	for _, p := range r.page {
		if p.submitted, p.Errors = true, nil; p.Question != nil {
			p.store()
			r.state(p.node.question).status = submitted
		}
	}
	refused := false
	for _, p := range r.page {
		if p.Question != nil {
			p.check()
			refused = refused || len(p.Errors) > 0
		}
	}
	if !r.going() {
		return true
	}
	for _, p := range r.page {
		if p.Question != nil && refused {
			r.fill(p.node.question, nil)
			r.state(p.node.question).status = onPage
		} else if p.Question != nil {
			r.asked = append(r.asked, p)
			p.weighDoubt()
		}
	}
	if !refused {
		r.pages++
		r.thread.Expire()
		r.advance()
	}
	return !refused
}

// weighDoubt makes the answer unknown when it uses a cell that may not have been shown.
func (p *Prompt) weighDoubt() {
	if p.doubt == nil {
		return
	}
	r, q := p.Respondent, p.node.question
	for _, mark := range p.answer {
		v, _ := p.locate(mark)
		if slices.ContainsFunc(v.cells[:], func(c *cell) bool { return r.state(q).visibilityOf(c) != visible }) {
			r.forget(q, p.doubt)
		}
	}
}

// locate finds the cells that a mark names.
func (p *Prompt) locate(mark survey.Mark) (view, error) {
	q := p.node.question
	v := view{q: q}
	for axis, label := range [...]string{mark.Row, mark.Col, mark.Choice} {
		if label == "" {
			continue
		}
		c := q.byLabel[axis][label]
		if c == nil {
			c = q.cellNamed(label)
		}
		if c == nil {
			return v, fmt.Errorf("%s has no option %q", q.Label, label)
		}
		if !p.Respondent.state(q).visibilityOf(c).shown() {
			return v, fmt.Errorf("%s does not show the option %q to this respondent", q.Label, label)
		}
		v = v.with(c)
	}
	return v, nil
}

func (q *question) cellNamed(label string) *cell {
	return cmp.Or(q.byLabel[survey.Rows][label], q.byLabel[survey.Cols][label], q.byLabel[survey.Choices][label], q.byLabel[optOuts][label])
}

// store puts the answer into the question's slots.
func (p *Prompt) store() {
	r, q := p.Respondent, p.node.question
	r.fill(q, nil)
	r.state(q).unknown = nil
	for _, mark := range p.answer {
		if v, err := p.locate(mark); err != nil {
			p.refuse("%v.", err)
		} else {
			p.storeMark(v, strings.TrimSpace(mark.Text))
		}
	}
}

func (p *Prompt) storeMark(v view, text string) {
	r, q := p.Respondent, v.q
	slot, choice := &r.values[q.slot(v.spot())], v.cells[survey.Choices]
	// A mark that names no whole spot, or an entry's second, only fills a text box.
	boxOnly := !v.isSpot() || q.takesChoice() && choice == nil || q.takesEntry() && *slot != nil
	switch {
	case v.cells[optOuts] != nil:
		r.state(q).setExtra(extra{cell: v.cells[optOuts]}, true)
	case boxOnly && v.openCell() == nil:
		p.refuse("The answer does not fit the rows, columns and choices of %s.", q.Label)
	case boxOnly:
	case q.takesEntry():
		*slot = p.parseEntry(text)
		return
	case q.Type == survey.Multi:
		*slot = true
	default:
		picked := cmp.Or(choice, v.cells[q.pickAxis()]).position()
		if *slot != nil && *slot != picked {
			p.refuse("Select only one answer.")
		}
		*slot = picked
	}
	if open := v.openCell(); open != nil && text != "" {
		r.state(q).setExtra(extra{open, true}, text)
	}
}

func (q *question) takesChoice() bool { return q.Type == survey.Dropdown || q.Type == survey.Ranking }

func (q *question) takesEntry() bool {
	return q.Type == survey.Number || q.Type == survey.Decimal || q.Type == survey.OpenText
}

func (p *Prompt) parseEntry(text string) python.Value {
	if text == "" {
		return nil
	}
	if p.Question.Type == survey.OpenText {
		return text
	}
	if p.Question.Type == survey.Number {
		n, err := strconv.Atoi(text)
		if err != nil {
			p.refuse("Enter a whole number.")
		}
		return n
	}
	f, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(f) || math.IsInf(f, 0) {
		p.refuse("Enter a number.")
	}
	return f
}

// validate runs the question's own code.
func (p *Prompt) validate() {
	r, q := p.Respondent, p.node.question
	r.current, r.validating = p.node, p
	for i, validator := range q.validators {
		var rows, cols []*cell
		per := q.Validators[i].Per
		if per == survey.PerRow || per == survey.PerCell {
			rows = p.cells[survey.Rows]
		}
		if per == survey.PerCol || per == survey.PerCell {
			cols = p.cells[survey.Cols]
		}
		for s := range spots(rows, cols) {
			p.validateAt(validator, s)
		}
	}
	r.validating = nil
}

func (p *Prompt) validateAt(validator script, s spot) {
	for _, c := range []*cell{s.row, s.col} {
		if c != nil {
			defer p.Respondent.bind(c)()
		}
	}
	p.Respondent.runScript(validator, nil)
}
