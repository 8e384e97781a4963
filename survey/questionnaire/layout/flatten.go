package layout

import (
	"strings"
	"unicode"

	"canvass/survey"
	"canvass/survey/questionnaire/document"
	"canvass/survey/questionnaire/phrase"
)

// flattener turns blocks into lines. It gives a line its role where that
// needs no look at the lines around it.
type flattener struct {
	house  *houseStyle
	lines  []*line
	tables int
}

func (f *flattener) blocks(blocks []document.Block) {
	for i := 0; i < len(blocks); i++ {
		if table, n := tabbedGrid(blocks[i:]); n > 0 {
			f.table(table)
			i += n - 1
			continue
		}
		switch b := blocks[i].(type) {
		case *document.Paragraph:
			f.lines = append(f.lines, f.paragraph(b)...)
		case *document.Table:
			f.table(b)
		}
	}
}

func (f *flattener) paragraph(p *document.Paragraph) []*line {
	var lines []*line
	whole := f.house.styled(p)
	instructs := p.Aside || f.house.instructs(p)
	number, gap := p.Number, p.Gap
	for _, s := range splitLines(whole) {
		if s = s.trim(); s.text == "" && (number == "" || strings.TrimSpace(whole.text) != "") {
			gap = true
			continue
		}
		for _, part := range splitOptions(s) {
			l := &line{
				Place: p.Place, indent: p.Indent, level: p.Heading, title: p.Title,
				gap: gap, broken: len(lines) > 0, listed: number != "",
				bold: part.all(bold), italic: part.all(italic), tint: part.all(tinted),
			}
			if l.listed {
				l.list = p.List
			}
			lines = append(lines, l.read(number, part, instructs)...)
			number, gap = "", false
		}
	}
	return lines
}

// splitLines cuts s at its line breaks, except those inside a sentence.
func splitLines(s styled) []styled {
	var lines []styled
	start := 0
	for i := range len(s.text) {
		if s.text[i] != '\n' {
			continue
		}
		before, after := strings.TrimSpace(s.text[start:i]), strings.TrimLeft(s.text[i+1:], " \t")
		unclosed := document.Unclosed(before) || inParentheses(before)
		runsOn := before != "" && !endsSentence(before) && unicode.IsLower(firstRune(after)) && !readMarker(after).firm
		if !unclosed && !runsOn || i-start > longestSpan {
			lines, start = append(lines, s.slice(start, i)), i+1
		}
	}
	return append(lines, s.from(start))
}

func splitOptions(s styled) []styled {
	var parts []styled
	at := 0
	for _, start := range sideBySide(s.text) {
		if start > 0 {
			parts, at = append(parts, s.slice(at, start).trim()), start
		}
	}
	return append(parts, s.from(at))
}

// read fills in the line from its text. A line that lists options after a
// heading, as in "Scale: Poor; Fair; Good", gives several.
func (l *line) read(number string, s styled, instructs bool) []*line {
	if key, value, found := strings.Cut(s.text, ":"); number == "" && found && len(key) < 30 && unicode.IsLetter(firstRune(key)) && !hasDigit(key) && strings.TrimSpace(value) != "" {
		if lines := l.readField(key, s.from(len(key)+1).trim()); lines != nil {
			return lines
		}
	}
	rest := l.readMarkers(number, s)
	m := l.marker
	numbered := m.kind == labelMarker && m.firm || m.enumerates()
	if axis, ok := phrase.ListHeading(unbracket(strings.TrimRight(s.text, ": "))); ok && !numbered && len(s.text) < 40 {
		l.role, l.axis, l.wording = listHeading, axis, squeeze(rest.text)
		return []*line{l}
	}
	if !numbered && (instructs || isWhollyInstruction(s, m)) || instructs && m.kind == bulletMarker {
		l.instruct(s)
		return []*line{l}
	}
	l.readWording(rest)
	switch {
	case len(l.notes) > 0 && isLeader(l.wording):
		l.instruct(s)
	case l.blank && m.kind == noMarker && strings.HasPrefix(s.text, "__") && wordCount(l.wording) <= 2:
		l.role = answerSpace // with its unit
	case hasContent(l.wording) || numbered || m.kind == labelMarker || m.kind == wordedMarker || m.kind == numberMarker:
	case m.kind == nameMarker && len(l.notes) == 0:
	case l.bold && s.all(aside) && isTitle(s.text):
		l.marker, l.wording, l.notes = marker{}, squeeze(s.text), nil
	case len(l.notes) > 0:
		l.instruct(s)
	case l.blank:
		l.role = answerSpace
	default:
		return nil // a rule, or a row of stars
	}
	return []*line{l}
}

// isTitle reports whether text in the colour of instructions only names a section.
func isTitle(text string) bool {
	return wordCount(text) <= 3 && unicode.IsLetter(firstRune(text)) && !strings.ContainsAny(text, ":.0123456789") && len(phrase.Topics(text)) == 0
}

// isWhollyInstruction reports whether words or colour show a line to be an instruction.
func isWhollyInstruction(s styled, m marker) bool {
	if phrase.IsHint(s.text) && !shouts(s.text) && !s.all(aside) {
		return false
	}
	if strings.Contains(s.text, "?") && !shouts(s.text) && !s.all(aside) {
		return false
	}
	if isBracket(s.text[0]) && closing(s.text) == len(s.text) {
		return m.kind != numberMarker && !(m.kind == nameMarker && isVariableName(m.label)) && m.kind != labelMarker
	}
	head, routing := cutTrailingNotes(s.text)
	if bare, code := cutCode(head); code != "" && !shouts(bare) ||
		routing != nil && !shouts(head) && !isCondition(head) && !phrase.Leads(head) && !opensWithInstruction(head) && !endsSentence(head) {
		return false // an option
	}
	if found := spans(s); len(found) > 0 && found[0].opener != '(' && !s.all(aside) && (found[0].from == 0 || !shouts(s.text)) {
		return found[0].from > 0 && opensWithInstruction(s.text[:found[0].from])
	}
	return opensWithInstruction(s.text) || isCondition(s.text) && !strings.ContainsAny(s.text, "(\t"+arrows)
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
		l.implies, l.listed, l.marker.typed = glyphType(l.marker.shape), true, ""
		if inner := readMarker(s.text); inner.firm && inner.kind != nameMarker && inner.kind != wordedMarker {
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
	wording, notes := dissect(s)
	if !hasContent(wording) && len(notes) == 1 && l.marker.enumerates() && phrase.IsPipe(notes[0]) {
		wording, notes = s.text, nil
	}
	wording, l.blank = cutBlanks(wording)
	if t := glyphType(string(lastRune(wording))); t != survey.Unstated {
		l.implies, l.listed = t, true
	}
	bare, code := cutCode(wording)
	l.wording, l.bare, l.code, l.notes = squeeze(wording), squeeze(bare), code, notes
}

// readField reads a line of the form "Key: value" whose key names a part of a question.
func (l *line) readField(key string, value styled) []*line {
	axis, heads := phrase.ListHeading(key)
	column := phrase.ColumnOf(key)
	if heads || column == phrase.OptionsColumn {
		options := l.inlineOptions(value)
		if len(options) < 2 || phrase.IsInstruction(value.text) && !options[0].marker.enumerates() {
			return nil
		}
		if !heads {
			return options
		}
		l.role, l.axis = listHeading, axis
		return append([]*line{l}, options...)
	}
	switch column {
	case phrase.WordingColumn:
		return l.read("", value, false)
	case phrase.TypeColumn:
		l.role, l.notes, l.anchor = instruction, []string{squeeze(value.text)}, toQuestionAbove
		return []*line{l}
	}
	return nil
}

// inlineOptions reads options that stand on one line with a separator between them.
func (l *line) inlineOptions(s styled) []*line {
	separator := ";"
	for _, other := range [...]string{"|", " / ", ", "} {
		if !strings.Contains(s.text, separator) && (other != ", " || readMarker(s.text).enumerates()) {
			separator = other
		}
	}
	var options []*line
	at := 0
	for part := range strings.SplitSeq(s.text, separator) {
		if hasContent(part) {
			options = append(options, newOption(l.Place, "", s.slice(at, at+len(part)).trim()))
		}
		at += len(part) + len(separator)
	}
	return options
}

// newOption reads text that is known to be an option.
func newOption(place document.Place, number string, s styled) *line {
	l := &line{Place: place, role: option}
	rest := l.readMarkers(number, s)
	if !l.marker.enumerates() && l.marker.kind != numberMarker && (number == "" || l.marker.typed != "") && !(l.marker.kind == labelMarker && l.marker.firm) {
		l.marker, rest = marker{}, s
	}
	l.readWording(rest)
	if !hasLetter(l.wording) && len(l.notes) > 0 && rest.all(aside) && !isBracket(rest.text[0]) {
		l.readWording(styled{rest.text, make([]mark, len(rest.text))}) // an option needs words, whatever their colour
		l.tint = true
	}
	return l
}
