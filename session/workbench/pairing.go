package workbench

import (
	"context"

	"canvass/session/api"
	"canvass/survey"
	"canvass/survey/audit/pair"
	"canvass/survey/program"
	"canvass/survey/questionnaire"
)

// Pairing is how the questionnaire's questions are paired with the tip's.
type Pairing struct {
	*pair.Pairing
	Questionnaire, Program *survey.Survey
}

// readQuestionnaire reads one revision of the questionnaire.
func (w *Workbench) readQuestionnaire(ctx context.Context, q api.Questionnaire) (*survey.Survey, error) {
	data, err := w.backend.QuestionnaireContent(ctx, q.Revision)
	if w.observe(err) != nil {
		return nil, err
	}
	return questionnaire.Read(ctx, q.FileName, data, w.opts.Reading)
}

// Pairing pairs the questions as the next audit will.
func (w *Workbench) Pairing(ctx context.Context) (Pairing, error) {
	var p Pairing
	q, err := w.backend.Questionnaire(ctx)
	if api.HasCode(w.observe(err), api.NotFound) {
		return p, api.Errorf(api.NoQuestionnaire, "there is no questionnaire to pair the program with; name one with -q FILE")
	} else if err != nil {
		return p, err
	}
	if p.Questionnaire, err = w.readQuestionnaire(ctx, q); err != nil {
		return p, err
	}
	if p.Program, err = program.Read(w.State().Tip.Text); err != nil {
		return p, err
	}
	corrections, err := w.backend.Corrections(ctx)
	p.Pairing = pair.Match(p.Questionnaire, p.Program, corrections)
	return p, w.observe(err)
}

// CorrectPairing remembers which question of the program stands for one of
// p's questionnaire: the one with a label, or with "" none. A nil label leaves
// it to the rules again. An audit that was run before is run again.
func (w *Workbench) CorrectPairing(ctx context.Context, p Pairing, spec *survey.Question, label *string) error {
	corrections, err := w.backend.Corrections(ctx)
	if w.observe(err) != nil {
		return err
	}
	if corrections = corrections.Without(p.Questionnaire, spec); label != nil {
		corrections = corrections.With(p.Questionnaire, spec, *label)
	}
	if err := w.backend.SetCorrections(ctx, corrections); w.observe(err) != nil {
		return err
	}
	if err := w.Refresh(ctx); err != nil || w.State().Audit == nil {
		return err
	}
	_, err = w.RunAudit(ctx, AuditOptions{})
	return err
}

// Paired is one line of a Pairing, for showing.
type Paired struct {
	Label     string   `json:"label"`
	Wording   string   `json:"wording"`
	Program   []string `json:"program"`
	Doubt     string   `json:"doubt,omitempty"`
	Corrected bool     `json:"corrected,omitempty"`
}

// Describe says how one of the questionnaire's questions is paired.
func (p Pairing) Describe(spec *survey.Question) Paired {
	row := Paired{Label: spec.Label, Wording: spec.Text.Plain, Program: []string{}, Corrected: p.Corrected(spec)}
	for _, paired := range p.Of(spec) {
		row.Program, row.Doubt = append(row.Program, paired.Program.Label), paired.Doubt
	}
	return row
}

// Counterpart names the program's side in a few words.
func (p Paired) Counterpart() string {
	text := "not programmed"
	if n := len(p.Program); n > 1 {
		text = p.Program[0] + " to " + p.Program[n-1]
	} else if n == 1 {
		text = p.Program[0]
	}
	if p.Corrected {
		return text + " (corrected)"
	} else if p.Doubt != "" {
		return text + " (in doubt)"
	}
	return text
}
