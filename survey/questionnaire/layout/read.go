package layout

import (
	"slices"
	"strings"
	"unicode"

	"canvass/survey"
	"canvass/survey/questionnaire/document"
	"canvass/survey/questionnaire/phrase"
)

// read fills in the line from its text. A line that lists options after a
// heading, as in "Scale: Poor; Fair; Good", gives several; one with no content
// gives none. The format of its paragraph may show it to be an instruction.
func (l *line) read(number string, s styled, instructs bool) []*line {
	if comment, ok := cutCommentSign(s); ok && number == "" {
		l.instruct(comment)
		return []*line{l}
	}
	if head, text, ok := cutAnnouncement(s); ok && !instructs {
		page := *l
		page.gap, page.listed, page.list, page.bold = false, false, 0, false
		l.instruct(head)
		return append([]*line{l}, page.read("", text, false)...)
	}
	if words := strings.TrimLeftFunc(s.text, isPictogram); words != s.text && bulletLength(s.text) == 0 && phrase.IsInstruction(words) {
		l.instruct(s)
		return []*line{l}
	}
	s = splitHeader(splitScriptMarker(withColon(s)))
	if key, value, ok := cutField(number, s); ok {
		if lines := l.readField(key, value); lines != nil {
			return lines
		}
	}
	rest := l.readMarkers(number, s)
	if l.marker.lettered() && l.level > 0 && wordCount(rest.text) == 1 && startsLower(rest.text) && rest.all(tinted) {
		rest = styled{} // its variable's name
	}
	numbered := l.marker.kind == labelMarker && l.marker.firm || l.marker.enumerates()
	bulleted := l.marker.kind == bulletMarker
	switch {
	case !numbered && l.readListHeading(s):
	case !numbered && (instructs || isWhollyInstruction(s, l.marker)):
		l.instruct(s)
		l.wordsOnly = !instructs && s.isUnmarked()
	case bulleted && rest.text == "" && l.implies != survey.Unstated:
		l.role = answerSpace
	case bulleted && rest.text != "" && instructs:
		l.instruct(rest)
	default:
		if l.readWording(rest); !l.settleWordless(s) {
			return nil
		}
	}
	return []*line{l}
}

// settleWordless gives a role to a line that has no wording to speak of. It
// returns false for one that holds nothing, such as a rule or a row of stars.
func (l *line) settleWordless(s styled) bool {
	switch kind := l.marker.kind; {
	case len(l.notes) > 0 && isLeader(l.wording):
		l.instruct(s)
	case l.blank && kind == noMarker && strings.HasPrefix(strings.TrimLeft(s.text, "|/$£€ "), "__") && wordCount(l.wording) <= 2:
		l.role = answerSpace // with its unit
	case hasContent(l.wording), kind != noMarker && (kind != nameMarker || len(l.notes) == 0):
	case l.bold && s.all(aside) && isTitle(s.text):
		l.marker, l.wording, l.notes = marker{}, squeeze(s.text), nil
	case len(l.notes) > 0:
		l.instruct(s)
	case l.blank:
		l.role = answerSpace
	default:
		return false
	}
	return true
}

// cutCommentSign takes off a sign with which plain text sets a remark apart.
func cutCommentSign(s styled) (styled, bool) {
	for _, sign := range [...]string{"//", "# ", ">>", "> ", "-- ", "!! ", ": "} {
		if rest, found := strings.CutPrefix(s.text, sign); found && unicode.IsLetter(firstRune(strings.TrimSpace(rest))) {
			return s.from(len(sign)).trim(), true
		}
	}
	return s, false
}

// cutField splits a line of the form "Key: value". In a list, where options
// may have that form too, the key must be bold.
func cutField(number string, s styled) (key string, value styled, ok bool) {
	const longestKey = 30
	if n := bulletLength(s.text); n > 0 {
		number, s = "•", s.from(n).trim()
	}
	key, _, found := strings.Cut(s.text, ":")
	if !found || len(key) > longestKey || !unicode.IsLetter(firstRune(key)) || hasDigit(key) ||
		number != "" && (number != "•" || !s.slice(0, len(key)).all(bold)) {
		return "", styled{}, false
	}
	return key, s.from(len(key) + 1).trim(), true
}

// splitScriptMarker rewrites "<99 fixed>" as "[99] [fixed]", and "[age if adult] {single}"
// as "[age] [if adult] {single}".
func splitScriptMarker(s styled) styled {
	if s.text == "" || !isBracket(s.text[0]) {
		return s
	}
	end := strings.IndexAny(s.text, "]>")
	if s.text[0] == '[' {
		end = strings.IndexByte(s.text, ']')
	}
	if end < 0 {
		return s
	}
	name, settings, _ := strings.Cut(s.text[1:end], " ")
	rest := s.text[end+1:]
	if s.text[0] == '[' && hasDigit(settings) && wordCount(settings) == 1 && strings.HasPrefix(rest, " ") && phrase.ColumnOf(name) == phrase.WordingColumn {
		return styled{s.text[1:end] + ":" + rest, s.marks[1:]} // "[Question 3]"
	}
	coded := s.text[0] == '<' && isCode(name)
	named := s.text[0] == '[' && settings != "" && startsLower(name) && strings.HasPrefix(rest, " {")
	if !coded && !named {
		return s
	}
	if settings != "" {
		rest = " [" + settings + "]" + rest
	}
	return unstyled("[" + name + "]" + rest)
}

// readListHeading reads a line such as "ROWS" or "Statements (rotate):".
func (l *line) readListHeading(s styled) bool {
	const longest = 40
	end := strings.IndexAny(s.text[min(1, len(s.text)):], "([:–—") + 1
	if end == 0 {
		end = len(s.text)
	}
	if end > longest {
		return false
	}
	axis, ok := phrase.ListHeading(strings.Trim(s.text[:end], "[]<> "))
	rest := unbracket(strings.Trim(s.text[end:], ": –—"))
	if isBracket(s.text[0]) && hasContent(rest) || !ok {
		return false
	}
	if hasContent(rest) {
		if s.text[end] == ':' && !strings.HasSuffix(s.text, ")") && !strings.HasSuffix(s.text, "]") || l.listed {
			return false // it cites a list, and has none below it
		}
		l.notes = []string{squeeze(s.text)}
	}
	l.role, l.axis, l.marker = listHeading, axis, marker{}
	return true
}

// isTitle reports whether text in the colour of instructions only names a section.
func isTitle(text string) bool {
	plain := unicode.IsLetter(firstRune(text)) && !strings.ContainsAny(text, ":."+digits)
	return plain && wordCount(text) <= 3 && len(phrase.Topics(text)) == 0
}

// isWhollyInstruction reports whether words or colour show a line to be an instruction.
func isWhollyInstruction(s styled, m marker) bool {
	s = s.slice(0, min(len(s.text), longestSpan))
	loud := shouts(s.text) || s.all(aside) || strings.HasPrefix(s.text, "[") && wordCount(s.text) == 1
	return (loud || !strings.Contains(s.text, "?")) && readsAsInstruction(s, m) && (loud || !phrase.IsHint(s.text))
}

func readsAsInstruction(s styled, m marker) bool {
	if isBracket(s.text[0]) && closing(s.text) == len(s.text) {
		return m.kind != numberMarker && m.kind != labelMarker && (m.kind != nameMarker || !isVariableName(m.label))
	}
	text := s.text
	if wording, notes := dissect(s); notes != nil && hasContent(wording) && (!shouts(wording) || isBracket(text[0])) {
		// Its instructions may stand beside an option or a question.
		text = wording
	} else if !hasContent(wording) && isBracket(text[0]) {
		return false // a label may be among its brackets
	}
	if bare, code := cutCode(text); code != "" && !shouts(bare) {
		return false
	}
	return text != s.text && !strings.Contains(text, "?") && phrase.Leads(text) && hasDigit(s.text) || opensWithInstruction(text) ||
		isCondition(text) && !strings.ContainsAny(text, "(\t"+arrows)
}

// instruct makes all of s the line's instructions.
func (l *line) instruct(s styled) {
	l.role, l.marker, l.wording, l.bare, l.code = instruction, marker{}, "", "", ""
	l.notes = nil
	for rest := s.text; rest != "" && !isLeader(rest); {
		end := 0
		if isBracket(rest[0]) {
			end = closing(rest)
		}
		if end == 0 {
			l.notes = []string{unbracket(s.text)}
			return
		}
		l.notes, rest = append(l.notes, unbracket(rest[:end])), strings.TrimSpace(rest[end:])
	}
}

// readMarkers takes the markers off s. A bullet may have a code after it.
func (l *line) readMarkers(number string, s styled) styled {
	if number != "" {
		l.marker = readMarker(number + "\t")
		if l.marker.kind == noMarker || l.marker.kind == nameMarker {
			l.marker = marker{kind: bulletMarker, firm: true, shape: number}
		}
		l.marker.typed = ""
	} else {
		l.marker = readMarker(s.text)
		s = s.from(len(l.marker.typed))
	}
	if l.marker.kind == bulletMarker {
		inner := readMarker(s.text)
		glued := l.marker.typed == l.marker.shape && inner.kind == numberMarker // "☐1 Yes"
		glued = glued || inner.kind == numberMarker && len(inner.typed) < len(s.text) && s.marks[0]&^s.marks[len(inner.typed)]&(tinted|bold) != 0 && !isSpan(s.text)
		inner.firm = inner.firm || glued && l.marker.typed != l.marker.shape // a code in a format of its own
		l.implies, l.listed, l.marker.typed = glyphType(l.marker.shape), true, ""
		if glued || inner.firm && inner.kind != nameMarker && inner.kind != wordedMarker {
			l.marker, s = inner, s.from(len(inner.typed))
		}
	}
	if n := bulletLength(s.text); n > 0 && l.marker.kind != noMarker && glyphType(s.text[:n]) != "" {
		l.implies, l.marker.firm, s = glyphType(s.text[:n]), true, s.from(n)
	}
	if l.marker.kind == bulletMarker {
		l.marker.typed = ""
		if t := glyphType(l.marker.shape); t != survey.Unstated {
			l.implies = t
		}
	}
	return s.trim()
}

func (l *line) readWording(s styled) {
	s, remark := cutRemark(s)
	wording, notes := dissect(s)
	notes = append(notes, remark...)
	if !hasContent(wording) && len(notes) == 1 && l.marker.enumerates() && phrase.IsPipe(notes[0]) {
		wording, notes = s.text, nil
	}
	wording, l.blank = cutBlanks(strings.TrimSuffix(wording, " *")) // a form's sign for a required answer
	if rest, found := strings.CutPrefix(wording, "⊗"); found {
		wording, notes = rest, append(notes, "⊗")
	}
	if t := glyphType(string(lastRune(wording))); t != survey.Unstated {
		l.implies, l.listed = t, true
	}
	if m := l.marker; m.kind == numberMarker && !m.firm && strings.HasPrefix(wording, "(") {
		if _, coded := codeIn(wording); coded { // "1 (1)": the number is the option
			wording, l.marker = m.typed+wording, marker{}
		}
	}
	bare, code := cutCode(wording)
	l.wording, l.bare, l.code, l.notes = squeeze(wording), squeeze(bare), code, notes
}

// readField reads a line of the form "Key: value" whose key names a part of a question.
func (l *line) readField(key string, value styled) []*line {
	axis, heads := phrase.ListHeading(key)
	column := phrase.ColumnOf(key)
	if value.text == "" {
		if !heads && column != phrase.OptionsColumn {
			return nil
		}
		if l.role, l.axis = listHeading, axis; !heads {
			l.axis = survey.Cols
		}
		return []*line{l}
	}
	if heads || column == phrase.OptionsColumn {
		options := l.inlineOptions(value)
		if !heads && len(options) > 0 && options[0].statedCode() == "" && l.describesAnswer(value.text) {
			l.role, l.notes, l.anchor = instruction, []string{squeeze(value.text)}, toQuestionAbove
			return []*line{l}
		}
		if len(options) == 1 && !options[0].marker.enumerates() && l.italic {
			l.role, l.notes = instruction, []string{squeeze(key + ": " + value.text)} // it cites a list
			return []*line{l}
		}
		if len(options) == 0 || len(options) < 2 && !options[0].marker.enumerates() || phrase.IsInstruction(value.text) && !options[0].marker.enumerates() {
			return nil
		}
		if !heads {
			return options
		}
		l.role, l.axis = listHeading, axis
		return append([]*line{l}, options...)
	}
	switch column {
	case phrase.LabelColumn:
		if m := readMarker("[" + value.text + "]"); len(m.typed) == len(value.text)+2 && m.kind != numberMarker {
			l.marker = m
			l.marker.typed = key + ": " + value.text
			return []*line{l}
		}
	case phrase.WordingColumn:
		return l.read("", value, false)
	case phrase.TypeColumn:
		l.role, l.notes, l.anchor = instruction, []string{typeNote(squeeze(value.text))}, toQuestionAbove
		return []*line{l}
	case phrase.BaseColumn, phrase.NoteColumn:
		terse := wordCount(value.text) <= 4 || wordCount(value.text) < 12 && hasDigit(value.text)
		whole := squeeze(key + ": " + value.text)
		switch {
		case column == phrase.BaseColumn || phrase.IsInstruction(whole):
			l.role, l.notes = instruction, []string{whole}
		case phrase.IsInstruction(value.text) || isCondition(value.text) || isSpan(value.text) || terse && len(phrase.Topics(value.text)) > 0:
			l.role, l.notes = instruction, []string{squeeze(value.text)}
		default:
			return nil // "Note: your answers are confidential"
		}
		return []*line{l}
	}
	return nil
}

// describesAnswer reports whether what follows "Answer:" gives a type in place of options.
func (l *line) describesAnswer(value string) bool {
	first, _, _ := strings.Cut(value, ";")
	return (l.italic || startsLower(value)) && slices.Contains(phrase.Topics(first), survey.AboutType)
}

// newOption reads text that is known to be an option.
func newOption(place document.Place, number string, s styled) *line {
	l := &line{Place: place, role: option}
	rest := l.readMarkers(number, s)
	m := l.marker
	automatic := number != "" && m.typed == ""
	if marks := automatic || m.enumerates() || m.kind == numberMarker || m.kind == labelMarker && m.firm; !marks {
		l.marker, rest = marker{}, s
	}
	l.readWording(rest)
	if !hasLetter(l.wording) && len(l.notes) > 0 && (rest.all(aside) || strings.HasPrefix(rest.text, "(")) && !isBracket(rest.text[0]) {
		// An option needs words, whatever their colour, and "(DK)" is one.
		l.readWording(unstyled(unbracket(rest.text)))
		l.tint = true
	}
	return l
}
