// Package program reads a survey program in whichever language it is written.
package program

import (
	"fmt"
	"strings"

	"canvass/survey"
	"canvass/survey/confirmit"
	"canvass/survey/decipher"
	"canvass/survey/markup"
)

// Read reads a program. Text in no known language gives an empty survey of the
// format PlainText. It fails only past a limit.
func Read(text string) (*survey.Survey, error) {
	if len(text) > survey.MaxProgramBytes {
		return nil, fmt.Errorf("the program is larger than %d MB, which is the limit", survey.MaxProgramBytes>>20)
	}
	switch FormatOf(text) {
	case survey.Decipher:
		return decipher.Read(text)
	case survey.ConfirmIt:
		return confirmit.Read(text)
	default:
		return &survey.Survey{Format: survey.PlainText, Source: text}, nil
	}
}

// FormatOf tells a program's language from how it starts.
func FormatOf(text string) survey.Format {
	switch first := markup.FirstElement(text); {
	case first == confirmit.Root && strings.Contains(text, "<Questionnaire"):
		return survey.ConfirmIt
	case first == "html" && !strings.Contains(text, "<html label") && !strings.Contains(text, "<suspend"):
		return survey.PlainText // a web page
	case decipher.IsElement(first), strings.Contains(text, "\n<suspend") && strings.Contains(text, "label="):
		return survey.Decipher
	}
	return survey.PlainText
}
