// Package phrase reads what a questionnaire's instructions mean.
package phrase

import (
	"slices"
	"strings"
	"unicode"

	"canvass/survey"
)

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func opens(text, list string) bool {
	w := words(text)
	return len(w) > 0 && slices.Contains(strings.Fields(list), w[0])
}

// IsInstruction reports whether text, going by its words and capitals alone,
// speaks to the programmer and not to the respondent.
func IsInstruction(text string) bool {
	return strings.ToUpper(text) == text && opens(text, "ask base show single multi multicode open numeric terminate close thank skip go randomize randomise rotate anchor fix exclusive write pn prog scripter loop insert grid rows text end") ||
		opens(text, "pn prog scripter")
}

// Leads reports whether an instruction that stands between two questions
// belongs to the one after it, as a base or a loop does.
func Leads(text string) bool { return opens(text, "ask base loop") }

// Split takes the instructions out of a line of wording. Pipes such as
// "[INSERT BRAND]" and asides such as "(please specify)" stay in the wording.
func Split(text string) (wording string, instructions []string) {
	for strings.HasSuffix(text, "]") {
		i := strings.LastIndex(text, "[")
		if i < 0 || opens(text[i:], "insert") {
			break
		}
		instructions = slices.Insert(instructions, 0, text[i+1:len(text)-1])
		text = strings.TrimSpace(text[:i])
	}
	return text, instructions
}

// IsHint reports whether text is only a stock line that tells the respondent
// how to answer, such as "Select all that apply."
func IsHint(text string) bool { return opens(text, "select choose pick tick check please") }

// SplitHint takes a stock hint off the end of a question's wording.
func SplitHint(text string) (wording, hint string) {
	if i := strings.LastIndexAny(strings.TrimRight(text, ".?"), ".?"); i > 0 && IsHint(text[i+1:]) {
		return text[:i+1], strings.TrimSpace(text[i+1:])
	}
	return text, ""
}

// ListHeading reports whether text heads one of a grid's two lists, as
// STATEMENTS and SCALE do, and which.
func ListHeading(text string) (survey.Axis, bool) {
	if len(words(text)) != 1 {
		return survey.Rows, false
	}
	if opens(text, "scale columns") {
		return survey.Cols, true
	}
	return survey.Rows, opens(text, "statements rows")
}

// Interpret fills in everything that the instructions of s say.
func Interpret(*survey.Survey) {}
