// Package layout finds the questions in a document.
package layout

import (
	"canvass/survey"
	"canvass/survey/questionnaire/document"
)

// Read returns the questionnaire that blocks lay out.
func Read([]document.Block) *survey.Survey { return &survey.Survey{Format: survey.Questionnaire} }
