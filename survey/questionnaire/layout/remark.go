package layout

import (
	"slices"
	"strings"
	"unicode"

	"canvass/survey/questionnaire/phrase"
)

// remarkForm is a way to set a sentence apart that authors use both for notes
// to the programmer and for asides to respondents.
type remarkForm int8

const (
	noForm remarkForm = iota
	afterNoteKey
	parenthesised
	inItalics
	plainSentence // not set apart at all
	remarkForms   // how many there are
)

// remarkFormOf returns how all of a line is set apart, and its words.
func remarkFormOf(s styled) (remarkForm, string) {
	if s.text == "" || len(s.text) > longestSpan || strings.HasSuffix(strings.TrimRight(s.text, ")"), "?") {
		return noForm, ""
	}
	if key, value, ok := cutField("", s); ok && value.text != "" && bulletLength(s.text) == 0 && phrase.IsNoteKey(key) {
		return afterNoteKey, value.text
	}
	if s.text[0] == '(' && closing(s.text) >= len(strings.TrimSuffix(s.text, ".")) {
		return parenthesised, unbracket(s.text)
	}
	if strings.Contains(s.text, "?") {
		return noForm, "" // a question, and what follows it
	}
	if s.all(italic) && !readMarker(s.text).enumerates() {
		return inItalics, s.text
	}
	if strings.HasSuffix(s.text, ".") && unicode.IsUpper(firstRune(s.text)) && !s.all(bold) && !readMarker(s.text).firm && !strings.ContainsAny(s.text, "\t[") {
		return plainSentence, s.text
	}
	return noForm, ""
}

// sampleRemarks counts, for each form, the lines that are plainly for the programmer.
func (h *houseStyle) sampleRemarks(paragraph styled) {
	for _, s := range splitLines(paragraph, false) {
		s = s.trim()
		form, text := remarkFormOf(s)
		switch v := &h.forms[form]; {
		case form == noForm || v.all >= enough || form == plainSentence && !h.asked || phrase.IsHint(text):
		case form == plainSentence: // those in trade words need no vote, and say nothing of the others
			*v = v.with(!opensWithInstruction(text) && (phrase.IsRemark(text) || phrase.MayBeRemark(text)))
		default:
			*v = v.with(phrase.IsRemark(text) || phrase.IsInstruction(text) || phrase.MayBeRemark(text))
		}
		h.asked = strings.HasSuffix(s.text, "?")
	}
}

// remarks reports whether a line is a note to the programmer in plain words.
// Where most lines of its form are, so is any that does not address respondents.
func (h *houseStyle) remarks(s styled) bool {
	form, text := remarkFormOf(s)
	if form == noForm || form == plainSentence && !h.writesNotes(form) {
		return false
	}
	if strings.Contains(text, "?") { // "No claim? Jump to Q7."
		return h.writesNotes(form) && phrase.NamesQuestion(text) && !phrase.Addresses(text)
	}
	return phrase.IsRemark(text) || h.writesNotes(form) && endsSentence(text) && !phrase.Addresses(text) && !phrase.IsHint(text)
}

func (h *houseStyle) writesNotes(form remarkForm) bool {
	v := h.forms[form]
	return v.yes >= 3 && v.yes*3 >= v.all
}

func (h *houseStyle) writesUnformattedNotes() bool {
	return h.writesNotes(parenthesised) || h.writesNotes(afterNoteKey) || h.writesNotes(plainSentence)
}

// withAsideMarked gives the parenthesis that ends a line the italics of a note,
// in a document whose notes have no format to tell them by.
func (h *houseStyle) withAsideMarked(s styled) styled {
	open := strings.LastIndexByte(s.text, '(')
	if open < 1 || !strings.HasSuffix(s.text, ")") || !h.writesUnformattedNotes() || !couldBeRemark(unbracket(s.text[open:])) {
		return s
	}
	s.marks = slices.Clone(s.marks)
	for i := open; i < len(s.marks); i++ {
		s.marks[i] |= italic
	}
	return s
}

// couldBeRemark reports whether an aside is long enough for a note, and not plainly for respondents.
func couldBeRemark(aside string) bool {
	return (wordCount(aside) > 2 && !hasDigit(aside) || phrase.NamesQuestion(aside)) && !isExample(aside) && !phrase.Addresses(aside)
}

// isRemark reports whether an aside beside wording or an option is for the programmer.
func isRemark(aside string) bool {
	if form, text := remarkFormOf(unstyled(aside)); form == afterNoteKey {
		return !phrase.Addresses(text)
	}
	return !isExample(aside) && phrase.IsRemark(aside)
}

// cutRemark takes off the italics that follow an option and a dash, when a code
// has ended the option or their words are for the programmer.
func cutRemark(s styled) (styled, []string) {
	i := strings.LastIndexAny(s.text, "–—")
	if i < 0 || !s.from(i).all(italic) || s.slice(0, i).all(italic) {
		return s, nil
	}
	head, remark := s.slice(0, i).trim(), unbracket(s.text[i:])
	_, code := cutCode(head.text)
	_, codeAfter := cutCode(remark)
	worded := codeAfter == "" && (isRemark(remark) || startsLower(remark) && couldBeRemark(remark))
	if code == "" && !worded {
		return s, nil
	}
	return head, []string{remark}
}

// isNote reports whether a line opens with "Note:", or may be for the programmer.
// Whoever it is for, it is no part of the wording.
func (l *line) isNote() bool {
	form, _ := remarkFormOf(unstyled(l.text()))
	return form == afterNoteKey || !startsLower(l.text()) && endsSentence(l.wording) && phrase.MayBeRemark(l.text())
}
