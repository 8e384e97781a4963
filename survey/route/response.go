// Package route reasons about respondents: it runs a questionnaire for one,
// lists the answers worth trying at a question, and searches for a respondent
// who meets a goal. The lists and the search work for programs too.
package route

import (
	"slices"
	"strconv"

	"canvass/survey"
)

// Entry is one pick or one thing typed.
type Entry struct {
	Item   *survey.Cell // the statement, the line of numbers or the thing ranked; nil when there is one answer
	Option *survey.Cell // what was picked; in a grid of numbers or texts, the column
	Text   string       // what was typed, or the rank from "1"
}

// Number returns the entry's text as a number.
func (e Entry) Number() (float64, bool) {
	n, err := strconv.ParseFloat(e.Text, 64)
	return n, err == nil
}

// Response is the answer to one question. An empty one leaves it blank.
type Response []Entry

// Respondent holds what someone answers, or would answer if asked.
type Respondent map[*survey.Question]Response

// Shape tells a question's lists by the part they play in an Entry.
type Shape struct {
	Type           survey.Type // Single, Multi, Ranking, Number, Decimal or OpenText
	Items, Options []*survey.Cell

	itemAxis, optionAxis survey.Axis
}

// ShapeOf returns the shape of a question of either kind of survey.
func ShapeOf(q *survey.Question) Shape {
	s := Shape{Type: q.Type, itemAxis: survey.Rows, optionAxis: survey.Cols}
	listed := len(q.List(q.OptionAxis()).Cells) > 0
	switch {
	case q.Type == survey.Dropdown, q.Type == survey.Unstated && listed:
		s.Type = survey.Single
	case q.Type == survey.Unstated, !listed && (q.Type == survey.Single || q.Type == survey.Multi):
		s.Type = survey.OpenText
	}
	switch {
	case s.Type == survey.Ranking:
		s.Items = q.Rows.Cells
		return s
	case !s.Picks():
	case len(q.Choices.Cells) > 0:
		s.optionAxis = survey.Choices
		if q.OptionAxis() == survey.Cols {
			s.itemAxis = survey.Cols
		}
	case !q.IsGrid():
		s.optionAxis = q.OptionAxis()
		s.Options = q.List(s.optionAxis).Cells
		return s
	case q.PerColumn:
		s.itemAxis, s.optionAxis = survey.Cols, survey.Rows
	}
	s.Items, s.Options = q.List(s.itemAxis).Cells, q.List(s.optionAxis).Cells
	return s
}

// Picks reports whether the question is answered by picking options.
func (s Shape) Picks() bool { return s.Type == survey.Single || s.Type == survey.Multi }

// Only returns the shape with just the cells that keep accepts.
func (s Shape) Only(keep func(*survey.Cell) bool) Shape {
	drop := func(c *survey.Cell) bool { return !keep(c) }
	if slices.ContainsFunc(s.Items, drop) {
		s.Items = slices.DeleteFunc(slices.Clone(s.Items), drop)
	}
	if slices.ContainsFunc(s.Options, drop) {
		s.Options = slices.DeleteFunc(slices.Clone(s.Options), drop)
	}
	return s
}

// lines returns the items, or one nil item for a question with a single answer.
func (s Shape) lines() []*survey.Cell { return orOne(s.Items) }

func orOne(cells []*survey.Cell) []*survey.Cell {
	if len(cells) == 0 {
		return []*survey.Cell{nil}
	}
	return cells
}

// Answer writes a response with the labels of its cells, for an interview.
func Answer(q *survey.Question, r Response) survey.Answer {
	s := ShapeOf(q)
	answer := make(survey.Answer, len(r))
	for i, e := range r {
		m := &answer[i]
		m.Text = e.Text
		if e.Item != nil {
			*field(m, s.itemAxis) = e.Item.Label
		}
		switch {
		case e.Option != nil && slices.Contains(q.NoAnswers, e.Option):
			m.Row = e.Option.Label
		case e.Option != nil:
			*field(m, s.optionAxis) = e.Option.Label
		case s.Type == survey.Ranking:
			if rank, _ := strconv.Atoi(e.Text); rank >= 1 && rank <= len(q.Choices.Cells) {
				m.Choice, m.Text = q.Choices.Cells[rank-1].Label, ""
			}
		}
	}
	return answer
}

// ResponseOf is the reverse of Answer.
func ResponseOf(q *survey.Question, answer survey.Answer) Response {
	s := ShapeOf(q)
	r := make(Response, len(answer))
	for i, m := range answer {
		r[i] = Entry{labelled(s.Items, *field(&m, s.itemAxis)), labelled(s.Options, *field(&m, s.optionAxis)), m.Text}
		if out := labelled(q.NoAnswers, m.Row); out != nil {
			r[i] = Entry{Option: out}
		} else if s.Type == survey.Ranking {
			r[i].Text = strconv.Itoa(1 + slices.Index(q.Choices.Cells, labelled(q.Choices.Cells, m.Choice)))
		}
	}
	return r
}

func field(m *survey.Mark, axis survey.Axis) *string {
	return [...]*string{&m.Row, &m.Col, &m.Choice}[axis]
}

func labelled(cells []*survey.Cell, label string) *survey.Cell {
	if i := slices.IndexFunc(cells, func(c *survey.Cell) bool { return c.Label == label }); i >= 0 && label != "" {
		return cells[i]
	}
	return nil
}

// Accepts reports whether a response keeps to the question's limits.
func Accepts(q *survey.Question, r Response) bool {
	if len(r) == 0 {
		return q.Required == survey.No
	}
	s := ShapeOf(q)
	total := 0.0
	for _, e := range r {
		if e.Option != nil && s.Picks() && !acceptsPick(q, s, r, e) {
			return false
		}
		if n, ok := e.Number(); ok && (s.Type == survey.Number || s.Type == survey.Decimal) {
			if low, high := Bounds(q, e.Item); n < low || n > high {
				return false
			}
			total += n
		}
	}
	if s.Type == survey.Ranking {
		return within(q.Limits, len(r))
	}
	return q.Limits.Total == nil || len(s.Options) > 0 || r[0].Option != nil || total == *q.Limits.Total
}

func acceptsPick(q *survey.Question, s Shape, r Response, e Entry) bool {
	picks := 0
	for _, other := range r {
		if other.Item == e.Item {
			picks++
		}
	}
	if s.Type == survey.Single || e.Option.Exclusive {
		return picks == 1
	}
	return within(q.Limits, picks)
}

func within(l survey.Limits, n int) bool {
	return (l.AtLeast == nil || n >= *l.AtLeast) && (l.AtMost == nil || n <= *l.AtMost)
}
