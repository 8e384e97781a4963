package phrase

import (
	_ "embed"
	"iter"

	"canvass/survey"
)

// Canonical describes, for a model or a person, a way to word every kind of
// instruction that the grammar reads without doubt.
//
//go:embed canonical.md
var Canonical string

// Restatement is an instruction and what to read in its place.
type Restatement struct {
	Label  string `json:"label"`            // of its question; empty for a note
	Option string `json:"option,omitempty"` // the text of the option that it stands beside
	Text   string `json:"text"`             // as the questionnaire has it
	As     string `json:"as"`               // the whole of it, in the Canonical wording
}

// Unread returns the instructions of an interpreted questionnaire that were
// not read in full, each ready to be given its As.
func Unread(s *survey.Survey) []Restatement {
	var out []Restatement
	for key, in := range instructions(s) {
		if in.Unread != "" {
			out = append(out, key)
		}
	}
	return out
}

func restate(s *survey.Survey, restated []Restatement) {
	wording := map[Restatement]string{}
	for _, r := range restated {
		wording[Restatement{Label: r.Label, Option: r.Option, Text: r.Text}] = r.As
	}
	for key, in := range instructions(s) {
		in.Restated = wording[key]
	}
}

func instructions(s *survey.Survey) iter.Seq2[Restatement, *survey.Instruction] {
	return func(yield func(Restatement, *survey.Instruction) bool) {
		for _, q := range append([]*survey.Question{{Instructions: s.Notes}}, s.Questions()...) {
			for i := range q.Instructions {
				in := &q.Instructions[i]
				key := Restatement{Label: q.Label, Text: in.Text}
				if in.Cell != nil {
					key.Option = in.Cell.Text.Plain
				}
				if !yield(key, in) {
					return
				}
			}
		}
	}
}
