// Package pair finds which questions and cells of a program stand for which
// of a questionnaire. It says nothing about whether they agree.
//
// Throughout, "spec" is the questionnaire's side of a pair.
package pair

import (
	"slices"

	"canvass/survey"
)

// Pairing is the result of Match.
type Pairing struct {
	Pairs   []*Pair            // in the questionnaire's order
	Missing []*survey.Question // the questionnaire's, with no counterpart
	Extra   []*survey.Question // the program's, shown to respondents, with no counterpart

	of        map[*survey.Question][]*Pair
	corrected map[*survey.Question]bool
}

// Corrected reports whether the user said how a questionnaire's question is paired.
func (p *Pairing) Corrected(spec *survey.Question) bool { return p.corrected[spec] }

// Of returns the pairs that a question of either survey is in. A
// questionnaire's question has several when it is programmed as a loop or row
// by row, and a program's when it is a grid made of several questions.
func (p *Pairing) Of(q *survey.Question) []*Pair { return p.of[q] }

// Pair is one question on each side.
type Pair struct {
	Spec, Program *survey.Question

	// Item is the one of Spec.Repeat.Items or Spec.Rows that Program asks
	// about, when Spec is programmed as several questions.
	Item *survey.Cell
	// Row is the row of Program that asks Spec, when several questions are
	// programmed as one grid.
	Row *survey.Cell

	Lists      []Lists
	Transposed bool   // Spec's rows are Program's columns
	Doubt      string // why they may not belong together; empty when it is sure

	other map[*survey.Cell]*survey.Cell
}

// Lists says which list of the program stands for one of the questionnaire.
type Lists struct{ Spec, Program survey.Axis }

// Other returns the counterpart of a cell of either question, or nil. An
// option's counterpart may be one of Program.NoAnswers.
func (p *Pair) Other(c *survey.Cell) *survey.Cell { return p.other[c] }

// Axis returns the list of Program that holds one of its cells. An opt-out box
// counts as a row, as it does in a survey.Mark.
func (p *Pair) Axis(c *survey.Cell) survey.Axis {
	for _, a := range survey.Axes() {
		if slices.Contains(p.Program.List(a).Cells, c) {
			return a
		}
	}
	return survey.Rows
}
