package interview

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"canvass/survey"
	"canvass/survey/textfile"
)

// Walk is what happened to one respondent whose answers were given.
type Walk struct {
	Shown   []string   `json:"shown"`
	End     survey.End `json:"end"`
	EndAt   string     `json:"end_at,omitempty"` // the label of what ended it
	EndLine int        `json:"end_line,omitempty"`
	Reason  string     `json:"reason,omitempty"`

	Filled    []string      `json:"filled,omitempty"` // questions whose answers were made up
	Unused    []string      `json:"unused,omitempty"` // answers to questions that were not shown
	Variables []Variable    `json:"variables,omitempty"`
	Markers   []string      `json:"markers,omitempty"`
	Notes     []Note        `json:"notes,omitempty"`
	Steps     []Explanation `json:"steps,omitempty"`
}

// Walk takes one respondent through the program. A question that answers leaves
// out is left blank or, with fill, gets the simplest valid answer. The
// respondent is stuck where a page refuses what was given.
func (p *Program) Walk(traits Traits, answers map[string]survey.Answer, fill bool) Walk {
	w := Walk{Shown: []string{}}
	r := p.Run(Driver{Traits: traits, Answer: func(prompt *Prompt) survey.Answer {
		answer, given := answers[prompt.Question.Label]
		if given || !fill {
			return answer
		}
		if prompt.Attempt == 0 {
			w.Filled = append(w.Filled, prompt.Question.Label)
		}
		return prompt.Simplest()
	}})
	unused := maps.Clone(answers)
	for _, q := range r.Shown() {
		w.Shown = append(w.Shown, q.Label)
		delete(unused, q.Label)
	}
	if r.EndAt != nil {
		w.EndAt, w.EndLine = r.EndAt.Head().Label, r.EndAt.Head().Origin.Line
	}
	w.End, w.Reason, w.Notes = r.End, r.Reason, append(p.Problems(), r.Notes...)
	if term, ok := r.EndAt.(*survey.Terminate); ok {
		w.Reason = cmp.Or(w.Reason, term.Reason)
	}
	w.Unused, w.Variables, w.Markers, w.Steps = slices.Sorted(maps.Keys(unused)), r.Variables(), r.Markers(), r.ExplainAll()
	return w
}

// WalkThrough is Walk with the answers that are not given chosen so as to get the
// respondent to a question: the one labelled through, or else the last one
// answered. Where that cannot be done, it walks the respondent who came nearest.
func (p *Program) WalkThrough(ctx context.Context, answers map[string]survey.Answer, through string) (Walk, error) {
	target := p.labels[through]
	if through != "" && (target == nil || !target.isShown()) {
		return Walk{}, fmt.Errorf("the program shows no question %s", through)
	}
	for label := range answers {
		n := p.labels[label]
		if n == nil || !n.isShown() {
			return Walk{}, fmt.Errorf("the program shows no question %s", label)
		}
		if through == "" && (target == nil || n.index > target.index) {
			target = n
		}
	}
	if target == nil {
		return p.Walk(Traits{}, nil, true), nil
	}
	search := p.newSeeker(target)
	search.fixed = answers
	nearest := search.climb(ctx, seekSteps/5).r
	chosen := nearest.Answers()
	maps.Copy(chosen, answers)
	w := p.Walk(nearest.driver.Traits, chosen, true)
	w.Unused = slices.DeleteFunc(w.Unused, func(label string) bool { return answers[label] == nil })
	return w, ctx.Err()
}

// ReadAnswers reads a JSON object of answers by question label. An answer is an
// option's label, a number or a text, a list of labels, or an object of such
// answers by row or column. {"r9": "words"} fills the text box of an option.
func (p *Program) ReadAnswers(data []byte) (map[string]survey.Answer, error) {
	text, _ := textfile.Decode(data)
	var given map[string]any
	decoder := json.NewDecoder(bytes.NewReader([]byte(text)))
	decoder.UseNumber()
	if err := decoder.Decode(&given); err != nil || decoder.More() {
		return nil, fmt.Errorf(`the answers must be one JSON object such as {"S1": 34, "S2": "r1"}: %w`, cmp.Or(err, errors.New("more follows it")))
	}
	answers := make(map[string]survey.Answer, len(given))
	for _, label := range slices.Sorted(maps.Keys(given)) {
		v, ok := p.names[label].(view)
		if !ok {
			// It is reported as unused, since one file of answers serves many versions of a program.
			answers[label] = nil
			continue
		}
		answers[label] = v.marks(given[label])
	}
	return answers, nil
}

// marks reads the answer for the part of a question that the view names. A label
// that names no cell is kept, for the page to refuse if it is ever shown.
func (v view) marks(answer any) (marks survey.Answer) {
	switch answer := answer.(type) {
	case []any:
		for _, item := range answer {
			marks = append(marks, v.marks(item)...)
		}
	case map[string]any:
		for _, label := range slices.Sorted(maps.Keys(answer)) {
			if c := v.free(label); c != nil {
				marks = append(marks, v.with(c).marks(answer[label])...)
			} else {
				marks = append(marks, survey.Mark{Row: label})
			}
		}
	case bool:
		if answer {
			return survey.Answer{v.mark("")}
		}
	case json.Number:
		if f, err := answer.Float64(); err == nil && v.q.Type == survey.Number {
			return v.marks(strconv.FormatFloat(f, 'f', -1, 64))
		}
		return v.marks(answer.String())
	case string:
		c := v.free(answer)
		switch {
		case c != nil && (!v.q.takesEntry() || c.axis == optOuts):
			return survey.Answer{v.with(c).mark("")}
		case v.q.takesEntry() || v.openCell() != nil:
			return survey.Answer{v.mark(answer)}
		}
		return survey.Answer{{Row: answer}}
	}
	return marks
}

// free finds a cell on an axis that the view has not fixed.
func (v view) free(label string) *cell {
	for _, axis := range [...]survey.Axis{survey.Rows, survey.Cols, survey.Choices, optOuts} {
		if c := v.q.byLabel[axis][label]; c != nil && v.cells[axis] == nil {
			return c
		}
	}
	return nil
}

func (v view) mark(text string) survey.Mark {
	return survey.Mark{
		Row: labelOf(cmp.Or(v.cells[optOuts], v.cells[survey.Rows])), Col: labelOf(v.cells[survey.Cols]),
		Choice: labelOf(v.cells[survey.Choices]), Text: text,
	}
}
