package interview

import (
	"context"
	"errors"
	"fmt"
	"html"
	"maps"
	"slices"
	"strconv"

	"canvass/survey"
	"canvass/survey/markup"
)

// Interview is a respondent whose pages are shown to someone. It is for one goroutine.
type Interview struct {
	r       *Respondent
	answers map[string]survey.Answer // the last given to each question, also on pages gone back over
	history []submission
}

// submission is one press of Next. Refused ones count, since validate code may remember them.
type submission struct {
	answers  []survey.Answer // for each prompt of the page
	accepted bool
}

var _ survey.Interview = (*Interview)(nil)

// ErrEnded is returned for an answer or a Next after the end.
var ErrEnded = errors.New("the interview has ended")

// Interview starts an interview on its first page.
func (p *Program) Interview(traits Traits) *Interview {
	return &Interview{r: p.start(Driver{Traits: traits}), answers: map[string]survey.Answer{}}
}

// Respondent returns the interview's state, with its Trace and Markers.
func (i *Interview) Respondent() *Respondent { return i.r }

// Traits returns what the interview was started with.
func (i *Interview) Traits() Traits { return i.r.driver.Traits }

// PageNumber returns the 1-based number of the page among those shown.
func (i *Interview) PageNumber() int { return i.r.pages + 1 }

// Page returns what the respondent sees now.
func (i *Interview) Page(context.Context) (survey.Page, error) { return i.page(markup.Plain), nil }

// Markup is Page with each text, hint and closing as HTML, not yet sanitised.
func (i *Interview) Markup() survey.Page { return i.page(func(text string) string { return text }) }

func (i *Interview) page(finish func(html string) string) survey.Page {
	r := i.r
	defer func(current *node) { r.current = current }(r.current)
	page := survey.Page{End: r.End, Reason: finish(html.EscapeString(r.Reason))}
	if r.End == survey.NotEnded {
		for _, prompt := range r.page {
			page.Items = append(page.Items, prompt.item(finish))
		}
	} else if text, final := r.EndAt.(*survey.Display); final && r.Reason == "" {
		page.Reason = finish(r.markup(text.Text))
	} else if r.Reason == "" {
		page.Reason = finish(r.closing())
	}
	return page
}

func (p *Prompt) item(finish func(string) string) survey.Item {
	r, head := p.Respondent, p.node.Head()
	r.current = p.node
	item := survey.Item{Label: head.Label, Line: head.Origin.Line, Errors: p.Errors}
	if p.Question == nil {
		item.Text = finish(r.markup(p.node.Node.(*survey.Display).Text))
		return item
	}
	item.Type, item.PerColumn = p.Question.Type, p.Question.PerColumn
	item.Text, item.Hint = finish(r.markup(p.Question.Text)), finish(r.markup(p.Question.Hint))
	for axis, options := range [...]*[]survey.Option{&item.Rows, &item.Cols, &item.Choices, &item.NoAnswers} {
		for _, c := range p.ordered(survey.Axis(axis)) {
			unbind := r.bind(c)
			text := r.markup(c.Text)
			if unbind(); r.texts[c] != nil {
				text = textOf(r.texts[c])
			}
			*options = append(*options, survey.Option{Label: c.Label, Text: finish(text), Open: c.Open})
		}
	}
	return item
}

// ordered returns the visible cells of an axis in their order on screen.
func (p *Prompt) ordered(axis survey.Axis) []*cell {
	r, q := p.Respondent, p.node.question
	if axis == optOuts || len(p.cells[axis]) == 0 {
		return p.cells[axis]
	}
	var cells []*cell
	for _, position := range r.order(orderKey{p.node, axis}).positions {
		if c := q.cells[axis][position]; r.state(q).visibilityOf(c).shown() {
			cells = append(cells, c)
		}
	}
	return cells
}

func (i *Interview) prompt(label string) *Prompt {
	at := slices.IndexFunc(i.r.page, func(p *Prompt) bool { return p.Question != nil && p.Question.Label == label })
	if at < 0 || !i.r.going() {
		return nil
	}
	return i.r.page[at]
}

// Answer fills in one question of the page. It fails for a question or an
// option that the page does not show.
func (i *Interview) Answer(_ context.Context, label string, answer survey.Answer) error {
	if !i.r.going() {
		return ErrEnded
	}
	prompt := i.prompt(label)
	if prompt == nil {
		return fmt.Errorf("the page has no question %s", label)
	}
	for _, mark := range answer {
		if _, err := prompt.locate(mark); err != nil {
			return err
		}
	}
	i.answers[label] = slices.Clone(answer)
	return nil
}

// Entered returns what a question of the page holds: what was last given for it,
// less any options that are no longer shown.
func (i *Interview) Entered(label string) survey.Answer {
	prompt := i.prompt(label)
	if prompt == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(i.answers[label]), func(mark survey.Mark) bool {
		_, err := prompt.locate(mark)
		return err != nil
	})
}

// Next submits the page. A refused page stays, with its Errors set.
func (i *Interview) Next(context.Context) error {
	if !i.r.going() {
		return ErrEnded
	}
	i.next()
	return nil
}

func (i *Interview) next() (accepted bool) {
	var s submission
	for _, prompt := range i.r.page {
		s.answers = append(s.answers, i.Entered(prompt.node.Head().Label))
	}
	s.accepted = i.r.repeat(s)
	i.history = append(i.history, s)
	return s.accepted
}

func (r *Respondent) repeat(s submission) (accepted bool) {
	for i, prompt := range r.page[:min(len(r.page), len(s.answers))] {
		prompt.answer = s.answers[i]
	}
	return r.going() && r.submit()
}

// Back returns to the page before, as if what followed had never happened, and
// reports whether there is one. Answers are remembered.
func (i *Interview) Back() bool {
	accepted := 0
	for at, s := range slices.Backward(i.history) {
		if s.accepted {
			accepted++
		}
		if accepted == 2 {
			i.history = i.history[:at+1]
			break
		}
	}
	if accepted == 0 {
		return false
	}
	if accepted == 1 {
		i.history = nil
	}
	i.r = i.retraced()
	return true
}

// retraced returns a new respondent who has done all that the history holds.
func (i *Interview) retraced() *Respondent {
	r := i.r.program.start(i.r.driver)
	for _, s := range i.history {
		r.repeat(s)
	}
	return r
}

// Fill completes the page with answers that it will accept, where it can find
// them, and keeps what has been entered.
func (i *Interview) Fill() {
	if !i.r.going() {
		return
	}
	made := map[string]survey.Answer{}
	r := i.r
	trying := slices.ContainsFunc(r.page, func(p *Prompt) bool { return p.Question != nil && len(p.Question.Validators) > 0 })
	complete := func(p *Prompt) survey.Answer {
		given := i.Entered(p.Question.Label)
		if p.Attempt > defaultAttempts/2 {
			given = nil
		}
		made[p.Question.Label] = p.Complete(given)
		return made[p.Question.Label]
	}
	if trying { // validate code has effects, so the tries are made by a double
		r = i.retraced()
		r.driver.Answer = complete
		r.answerPage()
	}
	for _, prompt := range i.r.page {
		if prompt.Question != nil && !trying {
			complete(prompt)
		}
	}
	maps.Copy(i.answers, made)
}

// Replay starts an interview and gives it the answers, by label, until it shows
// the question or text labelled until; "" goes as far as the answers do. On the
// way, questions without an answer that they accept get the simplest one. If the
// page never comes, the interview is left at its end.
func (p *Program) Replay(traits Traits, answers map[string]survey.Answer, until string) *Interview {
	return p.replay(traits, answers, func(i *Interview) bool { return until == "" && !i.answered() || until != "" && i.Shows(until) })
}

func (p *Program) replay(traits Traits, answers map[string]survey.Answer, stop func(*Interview) bool) *Interview {
	i := p.Interview(traits)
	maps.Copy(i.answers, answers)
	for i.r.going() && !stop(i) {
		if i.answered() && i.next() {
			continue
		}
		if i.Fill(); i.next() {
			continue
		}
		if !i.next() { // a second press gets past a check that only warns
			break
		}
	}
	return i
}

// answered reports whether each question of the page has been given an answer.
func (i *Interview) answered() bool {
	return !slices.ContainsFunc(i.r.page, func(p *Prompt) bool {
		_, given := i.answers[p.node.Head().Label]
		return p.Question != nil && !given
	})
}

// Shows reports whether the page holds the question or text with that label.
func (i *Interview) Shows(label string) bool {
	return slices.ContainsFunc(i.r.page, func(p *Prompt) bool { return p.node.Head().Label == label })
}

// Resume takes the same respondent through an edited program, back to the page
// they are on. If that is no longer shown, they stop on the first page after it.
func (i *Interview) Resume(edited *Program) *Interview {
	answers := maps.Clone(i.answers)
	for _, prompt := range i.r.asked {
		answers[prompt.Question.Label] = prompt.answer
	}
	if !i.r.going() {
		return edited.replay(i.Traits(), answers, func(at *Interview) bool { return !at.answered() })
	}
	passed := map[string]bool{}
	for _, step := range i.r.Steps {
		passed[step.Node.Head().Label] = step.Shown
	}
	here := i.r.page[0].node.key(i.r.pages)
	resumed := edited.replay(i.Traits(), answers, func(at *Interview) bool {
		return slices.ContainsFunc(at.r.page, func(p *Prompt) bool { return p.node.key(at.r.pages) == here })
	})
	if resumed.r.going() {
		return resumed
	}
	return edited.replay(i.Traits(), answers, func(at *Interview) bool {
		label := at.r.page[0].node.Head().Label
		return !passed[label] || i.Shows(label)
	})
}

// key names a node across an edit: by its label, or else by the page it is on.
func (n *node) key(page int) string {
	if label := n.Head().Label; label != "" {
		return label
	}
	return "page " + strconv.Itoa(page)
}

// Title returns the study's title.
func (i *Interview) Title() string { return i.r.program.survey.Title }

// IsLong reports whether a text question of the page has a box of several lines.
func (i *Interview) IsLong(label string) bool {
	prompt := i.prompt(label)
	return prompt != nil && prompt.Question.Long
}
