package pair

import "canvass/survey"

// Match pairs the questions of a questionnaire with those of a program.
func Match(questionnaire, program *survey.Survey, corrections Corrections) *Pairing {
	return &Pairing{}
}
