package audit

import (
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/audit/pair"
	"canvass/survey/markup"
)

// habits are what the two surveys do throughout. They say what a
// questionnaire means by saying nothing.
type habits struct {
	marksOptional bool // it says so when a question is optional
	unforced      int  // questions that are optional with nothing said of it

	showings map[*markup.Element]int   // how many pairs show each question and cell
	named    map[*survey.Cell]bool     // the options that the questionnaire's logic tests
	tested   map[*survey.Question]bool // and the questions
}

func habitsOf(questionnaire *survey.Survey, pairing *pair.Pairing) habits {
	h := habits{showings: map[*markup.Element]int{}, named: map[*survey.Cell]bool{}, tested: map[*survey.Question]bool{}}
	for _, p := range pairing.Pairs {
		h.marksOptional = h.marksOptional || p.Spec.Required == survey.No
		if p.Spec.Required == survey.Unsaid && p.Program.Required == survey.No {
			h.unforced++
		}
		h.showings[p.Program.Origin.Element]++
		for _, c := range cellsOf(p.Program) {
			h.showings[c.Origin.Element]++
		}
	}
	for n := range questionnaire.All() {
		var own *survey.Question
		switch n := n.(type) {
		case *survey.Terminate:
			own = n.After
		case *survey.Jump:
			own = n.After
		}
		h.noteRule(n.Head().Cond, own, true)
		if q, ok := n.(*survey.Question); ok {
			for _, c := range cellsOf(q) {
				h.noteRule(c.Cond, nil, false)
			}
			for _, insert := range q.Inserts {
				h.tested[insert.From] = true
			}
		}
	}
	return h
}

// noteRule records what a condition tests. Routing that is written at a
// question comes and goes with it, so its test of that question does not count.
func (h habits) noteRule(cond *survey.Condition, own *survey.Question, routes bool) {
	if cond == nil {
		return
	}
	for q, cells := range survey.Tested(cond.Rule) {
		h.tested[q] = h.tested[q] || q != own
		for _, c := range cells {
			h.named[c] = h.named[c] || routes
		}
	}
}

func mentions(text string, stems ...string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(stems, func(s string) bool { return strings.Contains(text, s) })
}

func cellsOf(q *survey.Question) []*survey.Cell {
	return slices.Concat(q.Rows.Cells, q.Cols.Cells, q.Choices.Cells, q.NoAnswers)
}
