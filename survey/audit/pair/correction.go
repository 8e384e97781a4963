package pair

import (
	"slices"

	"canvass/survey"
	"canvass/survey/wording"
)

// Correction is a user's word on which question of the program stands for one
// of the questionnaire. It keeps the wording, so that it follows its question
// through a renumbering and lapses when the number comes to mean another.
type Correction struct {
	Label   string `json:"label"`
	Wording string `json:"wording"`
	Program string `json:"program"` // its label; "" when the question is not programmed
}

// Corrections are all that the user has made. One that names a question which
// is no longer there is ignored.
type Corrections []Correction

// find returns the index of the question that a correction is about, or -1.
func (c Correction) find(specs []*survey.Question) int {
	set := wording.SetOf(wording.Words(c.Wording))
	for _, matches := range []func(q *survey.Question) bool{
		func(q *survey.Question) bool { return q.Text.Plain == c.Wording && q.Label == c.Label },
		func(q *survey.Question) bool { return q.Text.Plain == c.Wording },
		func(q *survey.Question) bool {
			return q.Label == c.Label && set.Similarity(wording.SetOf(wording.Words(q.Text.Plain))) >= 0.6
		},
	} {
		if i := slices.IndexFunc(specs, matches); i >= 0 {
			return i
		}
	}
	return -1
}

// Without drops what was said of one of a questionnaire's questions.
func (all Corrections) Without(questionnaire *survey.Survey, spec *survey.Question) Corrections {
	specs := questionnaire.Questions()
	return slices.DeleteFunc(slices.Clone(all), func(c Correction) bool {
		i := c.find(specs)
		return i >= 0 && specs[i] == spec
	})
}

// With pairs one of a questionnaire's questions with a label of the program,
// or with "" for none, in place of what was said of either before.
func (all Corrections) With(questionnaire *survey.Survey, spec *survey.Question, program string) Corrections {
	rest := slices.DeleteFunc(all.Without(questionnaire, spec), func(c Correction) bool { return c.Program == program && program != "" })
	return append(rest, Correction{Label: spec.Label, Wording: spec.Text.Plain, Program: program})
}

func (m *matcher) correct(specs []*survey.Question, corrections Corrections) {
	for _, c := range corrections {
		at := c.find(specs)
		if at < 0 || m.specs[at].settled {
			continue
		}
		spec := m.specs[at]
		if i := slices.IndexFunc(m.programs, func(e *entry) bool { return e.q.Label == c.Program && !e.settled }); c.Program == "" {
			spec.settled, spec.corrected = true, true
		} else if i >= 0 {
			m.join(spec, link{to: m.programs[i]})
			spec.corrected = true
		}
	}
}
