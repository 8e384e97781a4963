package layout

import (
	"slices"
	"strings"
	"unicode"

	"canvass/survey"
	"canvass/survey/questionnaire/document"
	"canvass/survey/questionnaire/phrase"
)

// This file reads documents that give each question as lines of "Key: value".

// keyOf returns the key that a line opens with, in words, and where it starts and ends.
func keyOf(text string) (key string, from, to int) {
	const longestKey = 30
	from = skipSpace(text, 0)
	from = skipSpace(text, from+bulletLength(text[from:]))
	key, _, found := strings.Cut(text[from:min(len(text), from+longestKey+1)], ":")
	if !found || !unicode.IsLetter(firstRune(key)) || strings.ContainsAny(key, digits+"([\n\t") || wordCount(key) > 3 {
		return "", 0, 0
	}
	return strings.ReplaceAll(key, "_", " "), from, from + len(key)
}

// isKeyed reports whether a document states its questions' types in such lines.
func isKeyed(blocks []document.Block) bool {
	const fewest = 3
	counts := map[string]int{}
	for p := range document.Paragraphs(blocks) {
		for text := range strings.Lines(p.Text()) {
			if key, _, _ := keyOf(text); key != "" {
				if counts[key]++; counts[key] == fewest && phrase.ColumnOf(key) == phrase.TypeColumn {
					return true
				}
			}
		}
	}
	return false
}

// asField rewrites a line of a keyed document with a bold key and a bare value.
// It also reports whether the line is a setting, such as "Range: 1 to 9".
func asField(s styled) (field styled, setting bool) {
	key, from, to := keyOf(s.text)
	if key == "" || strings.Contains(s.text, "__") {
		return s, false
	}
	value := s.from(to + 1).trim()
	if n := len(value.text); n > 2 && value.text[0] == '"' && strings.IndexByte(value.text[1:], '"') == n-2 {
		value = value.slice(1, n-1)
	}
	field = styled{
		strings.TrimSpace(s.text[:from] + key + ": " + value.text),
		slices.Concat(s.marks[:from], slices.Repeat([]mark{bold}, len(key)+2), value.marks),
	}
	if _, heads := phrase.ListHeading(key); heads || phrase.ColumnOf(key) != phrase.NoColumn {
		return field, false
	}
	if value.text == "" || strings.Contains(value.text, "?") || !namesSetting(key) && !phrase.IsInstruction(value.text) {
		return s, false
	}
	if text := settingOf(key, value.text); text != "" {
		return unstyled(text), true
	}
	return styled{}, false
}

// namesSetting reports whether a key or a header says what its values set.
func namesSetting(name string) bool {
	name = strings.TrimRight(name, "? ")
	return wordCount(name) <= 3 && (len(phrase.Topics(name)) > 0 || len(phrase.Topics(name+" 1-9")) > 0)
}

// settingOf returns the instruction that a value gives under a name, or "" if it gives none.
func settingOf(name, value string) string {
	name = strings.TrimRight(name, "?: ")
	if answer, remark, found := strings.Cut(value, " ("); found && phrase.FlagOf(answer) != survey.Unsaid {
		return strings.TrimSuffix(remark, ")")
	}
	switch flag := phrase.FlagOf(value); {
	case flag == survey.Yes, strings.ContainsAny(value, "✓✔☑☒✅") || strings.EqualFold(value, "x"):
		return name
	case flag == survey.No && slices.Contains(phrase.Topics(name), survey.AboutRequired):
		return name + ": " + value
	case flag == survey.No, strings.EqualFold(value, "false"), isVoid(value):
		return ""
	case phrase.IsInstruction(value) && !slices.Contains(phrase.Topics(name), survey.AboutTerminate):
		return value
	}
	return name + ": " + value
}

// isVoid reports whether a value only says that there is none, as "–" and "n/a" do.
func isVoid(value string) bool {
	return !hasContent(value) || len(value) == 3 && value[1] == '/' && !hasDigit(value)
}

// typeNote returns the instruction in a field that holds a question's type.
// There even an everyday word, such as "Intro", announces a text page.
func typeNote(value string) string {
	if loud := strings.ToUpper(value); phrase.AnnouncesText(loud) && !phrase.AnnouncesText(value) {
		return loud
	}
	return value
}

// splitHeader rewrites "Q1 | Single | Ask all" as "Q1: [Single] [Ask all]".
func splitHeader(s styled) styled {
	for _, separator := range [...]string{" | ", " · ", " — ", " – "} {
		label, rest, found := strings.Cut(s.text, separator)
		if !found {
			continue
		}
		m := readMarker(label + "\t")
		if !m.lettered() {
			continue
		}
		// Dashes also stand in wording, and before a name such as "Number of rooms".
		last := strings.LastIndex(rest, separator)
		if strings.ContainsAny(separator, dashes) && (last < 0 || strings.Contains(rest, "?") || !phrase.IsInstruction(rest[last+len(separator):])) {
			continue
		}
		wording, notes := label[min(len(label), len(m.typed)):], ""
		for part := range strings.SplitSeq(rest, separator) {
			switch {
			case strings.Contains(part, "?"):
				wording = part
			case phrase.IsInstruction(part) || isTypeName(part):
				notes += " [" + part + "]"
			default:
				wording += " " + part
			}
		}
		return unstyled(m.label + ": " + strings.TrimSpace(wording+notes))
	}
	return s
}

// isTypeName reports whether a few words name a type of question.
func isTypeName(text string) bool {
	return wordCount(text) <= 3 && !endsSentence(text) && slices.Contains(phrase.Topics(text), survey.AboutType)
}

// cutAnnouncement splits "Text screen. Now some questions about you." after its first words.
func cutAnnouncement(s styled) (head, text styled, ok bool) {
	const longestHead, shortestText = 30, 5
	i := strings.IndexAny(s.text[:min(len(s.text), longestHead)], ".:")
	if i < 0 || !strings.Contains(s.text[:i], " ") {
		return s, s, false
	}
	head, text = s.slice(0, i), s.from(i+1).trim()
	return head, text, wordCount(text.text) >= shortestText && lastRune(text.text) == '.' && !shouts(text.text) &&
		phrase.AnnouncesText(head.text) && !opensWithInstruction(text.text)
}

// withColon rewrites "Type ....... Single" as "Type: Single".
func withColon(s styled) styled {
	key, rest, found := strings.Cut(s.text, " ....")
	value := strings.TrimLeft(rest, ". ")
	if !found || wordCount(key) > 3 || !hasLetter(value) || isCode(strings.Fields(value)[0]) {
		return s
	}
	if _, heads := phrase.ListHeading(key); !heads && phrase.ColumnOf(key) == phrase.NoColumn {
		return s
	}
	return unstyled(key + ": " + value)
}

// isLimit reports whether text gives a setting in numbers alone, as "Min: 16" does.
func isLimit(text string) bool {
	key, value, found := strings.Cut(text, ": ")
	return found && hasDigit(value) && !hasLetter(value) && wordCount(key) <= 2 && slices.Contains(phrase.Topics(text), survey.AboutRange)
}
