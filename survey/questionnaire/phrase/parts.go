package phrase

import (
	"slices"
	"strings"

	"canvass/survey"
)

func mentions(text, list string) bool {
	return slices.ContainsFunc(words(text), func(w string) bool { return slices.Contains(strings.Fields(list), w) })
}

// Topics returns what an instruction is about.
func Topics(text string) []survey.Topic {
	var topics []survey.Topic
	if mentions(text, "single multi multicode multiple open numeric number grid sc mc ss pick dropdown drop ranking free") {
		topics = append(topics, survey.AboutType)
	}
	if mentions(text, "terminate close term") {
		topics = append(topics, survey.AboutTerminate)
	}
	if mentions(text, "skip go goto jump") {
		topics = append(topics, survey.AboutSkip)
	}
	return topics
}

// IsPipe reports whether the inside of a bracket stands for piped text.
func IsPipe(text string) bool { return opens(text, "insert pipe brand answer") }

// AnnouncesText reports whether an instruction says that a text page follows.
func AnnouncesText(text string) bool {
	return len(words(text)) < 7 && mentions(text, "intro concept welcome") && mentions(text, "screen page text")
}

// IsMatterHeading reports whether text heads a part that holds no questions.
func IsMatterHeading(text string) bool {
	return mentions(text, "notes quota quotas appendix history specification routing requirements scenarios messages")
}

// Column is the part of a question that a table's column, or a "Key:" field, holds.
type Column int8

// The columns.
const (
	NoColumn Column = iota
	LabelColumn
	WordingColumn
	TypeColumn
	OptionsColumn
	CodeColumn
	BaseColumn
	NoteColumn
)

// ColumnOf returns what a table header or a field's key names.
func ColumnOf(text string) Column {
	for i, list := range [...]string{"id", "question wording", "type", "options response", "code", "base condition", "routing display action logic"} {
		if len(words(text)) <= 3 && opens(text, list) {
			return Column(i + 1)
		}
	}
	return NoColumn
}
