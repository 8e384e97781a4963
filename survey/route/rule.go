package route

import (
	"slices"

	"canvass/survey"
)

// Truth is the result of a test that may rest on something not understood.
type Truth int8

// The truths, in an order that makes "and" the least and "or" the greatest.
const (
	False Truth = iota
	Maybe
	True
)

// Not negates a truth.
func (t Truth) Not() Truth { return True - t }

// TruthOf returns True or False.
func TruthOf(b bool) Truth {
	if b {
		return True
	}
	return False
}

// Answers gives a question's response, and whether it was asked. With Maybe,
// nothing is known of it.
type Answers func(*survey.Question) (Response, Truth)

// Holds tests a questionnaire's condition. A nil one holds for everyone.
func (answers Answers) Holds(c *survey.Condition) Truth {
	if c == nil {
		return True
	}
	return answers.Meet(c.Rule)
}

// Meet tests a rule.
func (answers Answers) Meet(rule survey.Rule) Truth {
	switch r := rule.(type) {
	case survey.All:
		t := True
		for _, part := range r {
			t = min(t, answers.Meet(part))
		}
		return t
	case survey.Any:
		t := False
		for _, part := range r {
			t = max(t, answers.Meet(part))
		}
		return t
	case survey.Not:
		return answers.Meet(r.Rule).Not()
	case survey.Always:
		return TruthOf(bool(r))
	}
	q := survey.Subject(rule)
	if q == nil {
		return Maybe
	}
	response, asked := answers(q)
	if asked != True {
		return asked
	}
	return test(rule, response)
}

func test(rule survey.Rule, response Response) Truth {
	switch r := rule.(type) {
	case survey.Picked:
		return TruthOf(slices.ContainsFunc(response, func(e Entry) bool { return picked(r, e) }))
	case survey.Compare:
		t := False
		for _, e := range response {
			if n, ok := e.Number(); ok && (r.Item == nil || e.Item == r.Item) {
				t = max(t, TruthOf(compare(n, r.Op, r.Value)))
			} else if !ok && e.Option != nil && !e.Option.Exclusive {
				t = max(t, Maybe) // a band was picked where a number was expected
			}
		}
		return t
	case survey.Count:
		n := 0
		for _, e := range response {
			if r.Options == nil && (e.Option == nil || !e.Option.Exclusive) || slices.Contains(r.Options, e.Option) {
				n++
			}
		}
		return TruthOf(compare(float64(n), r.Op, float64(r.Value)))
	}
	return TruthOf(len(response) > 0)
}

// picked takes the cells in either role, since a grid may be answered by column.
func picked(r survey.Picked, e Entry) bool {
	has := func(cells []*survey.Cell) bool {
		return cells == nil || slices.Contains(cells, e.Option) || slices.Contains(cells, e.Item)
	}
	return has(r.Options) && has(r.Items)
}

func compare(n float64, op survey.Op, value float64) bool {
	switch op {
	case survey.Less:
		return n < value
	case survey.LessEqual:
		return n <= value
	case survey.Equal:
		return n == value
	case survey.NotEqual:
		return n != value
	case survey.GreaterEqual:
		return n >= value
	default:
		return n > value
	}
}

// Understood reports whether the whole of a condition was read.
func Understood(c *survey.Condition) bool {
	if c == nil {
		return true
	}
	for leaf := range survey.Leaves(c.Rule) {
		if _, constant := leaf.(survey.Always); !constant && survey.Subject(leaf) == nil {
			return false
		}
	}
	return true
}

// Focus is what some logic reads of one question, which tells the answers
// that are worth trying.
type Focus struct {
	Question *survey.Question
	Cells    []*survey.Cell
	Numbers  []float64
}

// Reads lists questions with what is read of each, in the order first met.
type Reads []Focus

// Of returns what is read of a question, or nil.
func (r Reads) Of(q *survey.Question) *Focus {
	if i := slices.IndexFunc(r, func(f Focus) bool { return f.Question == q }); i >= 0 {
		return &r[i]
	}
	return nil
}

// Add merges in more that is read.
func (r *Reads) Add(more ...Focus) {
	for _, m := range more {
		f := r.Of(m.Question)
		if f == nil {
			*r = append(*r, Focus{Question: m.Question})
			f = &(*r)[len(*r)-1]
		}
		f.Cells = union(f.Cells, m.Cells)
		f.Numbers = union(f.Numbers, m.Numbers)
	}
}

// AddCondition merges in what a questionnaire's condition reads.
func (r *Reads) AddCondition(c *survey.Condition) {
	if c == nil {
		return
	}
	for leaf := range survey.Leaves(c.Rule) {
		var numbers []float64
		switch leaf := leaf.(type) {
		case survey.Compare:
			numbers = []float64{leaf.Value}
		case survey.Count:
			numbers = []float64{float64(leaf.Value)}
		}
		for q, cells := range survey.Tested(leaf) {
			r.Add(Focus{q, cells, numbers})
		}
	}
}

// Questions returns the questions that are read.
func (r Reads) Questions() []*survey.Question {
	questions := make([]*survey.Question, len(r))
	for i, f := range r {
		questions[i] = f.Question
	}
	return questions
}

func union[T comparable](to, more []T) []T {
	for _, v := range more {
		if !slices.Contains(to, v) {
			to = append(to, v)
		}
	}
	return to
}
