// Package finding holds what an audit reports. The checks that make findings
// and the screens that show them share it and need not know each other.
package finding

import "canvass/survey"

// Finding is one fault. Its lines and its patch refer to the audited text.
type Finding struct {
	// ID is the same in every audit of the same program and questionnaire.
	ID       string   `json:"id"`
	Code     Code     `json:"code"`
	Severity Severity `json:"severity"`
	// Label is the program element's, or the questionnaire's for a missing question.
	Label     string `json:"label"`
	Message   string `json:"message"`
	StartLine int    `json:"start_line,omitempty"` // 1-based
	EndLine   int    `json:"end_line,omitempty"`   // inclusive
	// StartColumn is the 0-based byte in StartLine, for programs with very long lines.
	StartColumn int `json:"start_column,omitempty"`

	Quote string `json:"quote,omitempty"` // the questionnaire's words
	Place string `json:"place,omitempty"` // where they stand in it

	// Key names the fault by code, question and subject, but not by line, so
	// the same fault has the same Key in an audit of an edited program.
	Key string `json:"key,omitempty"`
	// Basis digests the question and instructions that it rests on. A
	// dismissal holds while Key and Basis both stay the same.
	Basis string `json:"basis,omitempty"`

	Fixable   bool     `json:"fixable"`
	Patch     []Edit   `json:"patch,omitempty"`
	Example   *Example `json:"example,omitempty"`
	FromModel bool     `json:"from_model,omitempty"`
}

// Edit replaces Old, which starts at byte Start of the audited text, with New.
// The edits of a patch are in order and do not overlap.
type Edit struct {
	Start int    `json:"start"`
	Old   string `json:"old"`
	New   string `json:"new"`
}

// Example is a respondent who shows the fault.
type Example struct {
	Summary string                   `json:"summary"` // "aged 65: the questionnaire terminates, the program continues"
	Answers map[string]survey.Answer `json:"answers"` // by program label
}

// Unchecked is something that an audit did not compare. It is not a pass.
type Unchecked struct {
	Label  string `json:"label"`
	Text   string `json:"text"`
	Reason string `json:"reason"`
}

// Query is a fault in the questionnaire itself, to raise with the client.
type Query struct {
	Label   string `json:"label"`
	Message string `json:"message"`
	Quote   string `json:"quote,omitempty"`
	Place   string `json:"place,omitempty"`
}

// Coverage counts the questionnaire's questions, and those found in the program.
type Coverage struct {
	Questions int `json:"questions"`
	Paired    int `json:"paired"`
}

// Empty reports whether there was a questionnaire and none of it was compared,
// so that a lack of findings says nothing.
func (c Coverage) Empty() bool { return c.Questions > 0 && c.Paired == 0 }

// Report is the whole result of an audit.
type Report struct {
	Issues    []Finding   `json:"issues"`
	Unchecked []Unchecked `json:"unchecked"`
	Queries   []Query     `json:"queries"`
	Coverage  Coverage    `json:"coverage"`
}
