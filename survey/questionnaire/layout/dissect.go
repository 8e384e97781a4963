package layout

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"canvass/survey"
	"canvass/survey/questionnaire/phrase"
)

// span is a stretch of a line that brackets or colour set apart.
type span struct {
	from, to int
	opener   byte // 0 when only its colour sets it apart
}

// longestSpan bounds the search for a closing bracket.
const longestSpan = 2000

func isBracket(c byte) bool { return c == '[' || c == '<' || c == '{' }

// closing returns the end of the bracket that opens text, or 0.
func closing(text string) int {
	opener := text[0]
	closer := "]>})"[strings.IndexByte("[<{(", opener)]
	if opener == '<' && (len(text) < 2 || !strings.ContainsRune("< ", rune(text[1])) && !unicode.IsLetter(firstRune(text[1:]))) {
		return 0 // "<10 employees"
	}
	depth := 0
	for i := range min(len(text), longestSpan) {
		comparison := opener == '<' && i > 0 && i+1 < len(text) && strings.ContainsRune("=0123456789", rune(text[i+1]))
		switch {
		case comparison:
		case text[i] == opener:
			depth++
		case text[i] == closer:
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}

// spans returns the bracketed and the coloured stretches of s, in order.
func spans(s styled) []span {
	const mostUnclosed = 20 // each costs a search
	var found []span
	for i, unclosed := 0, 0; i < len(s.text); {
		c, colored := s.text[i], s.marks[i]&aside != 0
		end := 0
		if (isBracket(c) || c == '(') && unclosed < mostUnclosed {
			end = closing(s.text[i:])
			unclosed += points(end == 0, 1)
		}
		switch {
		case end > 0 && (!colored || c != '[' || s.marks[i+end/2]&aside != 0):
			found = append(found, span{i, i + end, c})
		case colored && c != ' ' && c != '\t':
			end = coloredLength(s.from(i))
			found = append(found, span{i, i + end, 0})
		default:
			end = 1
		}
		i += end
	}
	return found
}

// coloredLength returns the length of the coloured stretch that s opens with,
// up to the next bracket of its own.
func coloredLength(s styled) int {
	end := 1
	for i := 1; i < len(s.text); i++ {
		switch c := s.text[i]; {
		case c == '\t':
			return end
		case c == ' ':
		case s.marks[i]&aside == 0:
			return end
		case (c == '[' || c == '<') && closing(s.text[i:]) == len(s.text)-i && i < 4:
			return end
		default:
			end = i + 1
		}
	}
	return end
}

// unbracket takes off the brackets around an instruction.
func unbracket(text string) string {
	text = strings.TrimSpace(text)
	for text != "" && (isBracket(text[0]) || text[0] == '(') && closing(text) == len(text) {
		text = strings.TrimSpace(text[1 : len(text)-1])
	}
	return withoutLeadIn(text)
}

// withoutLeadIn takes off the dash or arrow that leads to an instruction,
// unless the arrow is the instruction, as in "→ Q5".
func withoutLeadIn(text string) string {
	if words := strings.TrimLeftFunc(text, isPictogram); hasContent(words) {
		text = strings.TrimSpace(words)
	}
	rest := strings.TrimLeft(text, dashes+">"+arrows)
	arrow := strings.ContainsAny(text[:len(text)-len(rest)], ">"+arrows)
	if rest = squeeze(rest); arrow && wordCount(rest) == 1 && hasDigit(rest) {
		return "→ " + rest
	}
	return rest
}

// isPictogram reports whether r is part of a warning sign or an emoji.
func isPictogram(r rune) bool {
	const variationSelector = 0xFE0F
	return r == variationSelector || unicode.Is(unicode.So, r) && !strings.ContainsRune(arrows, r)
}

// dissect returns the wording of s, with its tabs, and its instructions.
func dissect(s styled) (wording string, notes []string) {
	found := spans(s)
	// Whether wording follows each span, which decides if it is inside a sentence.
	followed := make([]bool, len(found))
	for i, end, more := len(found)-1, len(s.text), false; i >= 0; i-- {
		after := s.text[found[i].to:end]
		more = more || hasLetter(after) || strings.ContainsAny(after, "?…")
		followed[i], end = more, found[i].from
	}
	var kept []byte
	at := 0
	for i, sp := range found {
		kept = append(kept, s.text[at:sp.from]...)
		at = sp.to
		if !sp.instructs(s, string(bytes.TrimSpace(kept[max(0, len(kept)-longestSpan):])), followed[i]) {
			kept = append(kept, s.text[sp.from:sp.to]...)
			continue
		}
		if note := unbracket(s.text[sp.from:sp.to]); hasContent(note) {
			notes = append(notes, note)
		}
		if strings.ContainsRune(".,:;?", firstRune(s.text[at:])) {
			kept = bytes.TrimRight(kept, " ")
			at += points(bytes.HasSuffix(kept, []byte("?")), 1)
		}
	}
	wording, before := cutLeadingNote(strings.TrimSpace(string(kept) + s.text[at:]))
	wording, after := cutTrailingNotes(wording)
	if notes = slices.Concat(before, notes, after); len(notes) > 0 {
		wording = strings.TrimRight(wording, " \t,;"+dashes)
		wording = strings.TrimSuffix(wording, " **")
		if dash, rest, _ := strings.Cut(wording, " "); len(found) > 0 && found[0].from == 0 && strings.Trim(dash, dashes+":") == "" {
			wording = rest
		}
	}
	return wording, withoutSlashes(notes)
}

// withoutSlashes splits the notes that list settings, as "Fix / Exclusive" does.
func withoutSlashes(notes []string) []string {
	var split []string
	for _, note := range notes {
		parts := strings.Split(note, " / ")
		if len(parts) > 1 && slices.ContainsFunc(parts, func(p string) bool { return wordCount(p) > 2 || hasDigit(p) || len(phrase.Topics(p)) == 0 }) {
			parts = []string{note}
		}
		split = append(split, parts...)
	}
	return split
}

// instructs reports whether the span is for the programmer. One that is not
// stays in the wording: a code, a pipe, an aside for the respondent, emphasis.
func (sp span) instructs(s styled, before string, followed bool) bool {
	part := s.slice(sp.from, sp.to)
	inner := unbracket(part.text)
	alone := before == "" && !followed
	inSentence := before != "" && !endsSentence(before)
	rest := strings.TrimLeft(s.text[sp.to:], " ")
	switch {
	case !hasLetter(inner):
		return sp.opener == 0 && strings.ContainsAny(inner, "[]<>") || sp.opener == 0 && alone && !isCode(inner)
	case alone && (sp.opener != '(' || part.all(aside|italic) || shouts(inner) || phrase.NamesType(inner)):
		return true
	case (inSentence || followed) && sp.opener != '(' && phrase.IsPipe(inner):
		return false
	case inSentence && isVariableName(inner) && wordCount(inner) == 1 && !strings.Contains(inner, "_"):
		return false // an abbreviation, such as "[mRNA]"
	case part.all(aside) && (!followed || !inSentence && !startsLower(rest)):
		return true
	case sp.opener == '(' && !followed && (endsSentence(before) || strings.HasPrefix(rest, ":")) && isRemarkOnQuestion(before, inner):
		return true
	case sp.opener == '(' && !followed && isRemark(inner):
		return true
	case sp.opener == '(':
		return instructsInPart(inner, before == "", followed) || !followed && part.all(italic) && !s.slice(0, sp.from).all(italic) && !phrase.IsHint(inner) && !isExample(inner) ||
			phrase.IsInstruction(inner) && (shouts(inner) || !phrase.IsHint(inner) && !asksForDetail(inner))
	case followed && (inSentence || startsLower(rest) || strings.HasPrefix(rest, "’") || strings.HasPrefix(rest, "'")):
		return phrase.IsInstruction(inner) && !strings.Contains(inner, ":")
	}
	return sp.opener != 0 && (sp.opener != '<' || !inSentence || shouts(inner) || phrase.IsInstruction(inner) || instructsInPart(inner, false, followed))
}

// instructsInPart reports whether an aside that is not plainly an instruction
// holds one: a base before the wording, or a clause or a term after it.
func instructsInPart(aside string, opens, followed bool) bool {
	switch {
	case opens || followed:
		return opens && (phrase.Leads(aside) || phrase.NamesType(aside))
	case wordCount(aside) == 1:
		return slices.ContainsFunc(phrase.Topics(aside), holdsInPlace)
	}
	clauses := strings.Split(strings.ReplaceAll(aside, ". ", ";"), ";")
	return len(clauses) > 1 && !isExample(aside) && slices.ContainsFunc(clauses, phrase.IsInstruction)
}

// isRemarkOnQuestion reports whether an aside after a question's wording is in
// capitals or names its type.
func isRemarkOnQuestion(wording, aside string) bool {
	if shouts(aside) && len(aside) > 4 && strings.HasSuffix(wording, "?") {
		return true
	}
	terse := wordCount(aside) <= 3 || hasDigit(aside) && strings.Contains(aside, ";")
	return terse && !phrase.IsHint(aside) && !asksForDetail(aside) && slices.Contains(phrase.Topics(aside), survey.AboutType)
}

// asksForDetail reports whether an aside is the "please specify" that
// respondents see. A list or a hyphenated term is the programmer's.
func asksForDetail(text string) bool {
	return wordCount(text) <= 3 && !strings.ContainsAny(text, ",;-") && slices.Contains(phrase.Topics(text), survey.AboutOpenEnd)
}

// isExample reports whether an aside opens with an abbreviation, as "e.g." and "z. B." do.
func isExample(text string) bool {
	dot := strings.IndexByte(text, '.')
	return dot > 0 && dot <= 3
}

// cutLeadingNote takes off a base that shares its line with the wording, as
// in "ASK ALL: How old are you?".
func cutLeadingNote(text string) (string, []string) {
	head, rest, found := strings.Cut(text, ": ")
	if found && len(head) < 80 && strings.Contains(rest, "?") && !shouts(rest) && phrase.IsInstruction(head) {
		return strings.TrimSpace(rest), []string{squeeze(head)}
	}
	return text, nil
}

// cutTrailingNotes takes off the instructions that end a line without brackets
// or colour: after an arrow, a tab, a dash or a sentence, or in capitals.
func cutTrailingNotes(text string) (string, []string) {
	for _, arrow := range [...]string{"→", "➔", "➜", "⇒", "⇨", "➡", "⟶", "-->", "->", "=>", ">>"} {
		if head, tail, found := strings.Cut(text, arrow); found && hasContent(tail) && !strings.Contains(tail, "?") {
			if head = strings.TrimSpace(head); strings.ContainsRune("(<", lastRune(head)) {
				head, tail = head[:len(head)-1], strings.TrimRight(tail, ")>")
			}
			return strings.TrimSpace(head), []string{withoutLeadIn("→" + tail)}
		}
	}
	head, starred, _ := strings.Cut(text, " *") // "None *Fixed *Exclusive"
	if startsWord(starred) && !strings.ContainsAny(starred, ".?") && wordCount(starred) < 7 && !strings.HasSuffix(starred, "*") {
		return head, strings.Split(starred, " *")
	}
	// Instructions are short, and trying every word of a long text is slow.
	const reach = 300
	for i := max(1, len(text)-reach); i < len(text); i++ {
		if c := text[i-1]; c != ' ' && c != '\t' && c != '?' || text[i] == ' ' || text[i] == '\t' {
			continue
		}
		if head, tail := text[:i], text[i:]; hasContent(head) && !inParentheses(head) && isTrailingNote(head, tail) {
			return strings.TrimSpace(head), []string{squeeze(tail)}
		}
	}
	return text, nil
}

func inParentheses(text string) bool {
	return strings.LastIndexByte(text, '(') > strings.LastIndexByte(text, ')')
}

func isTrailingNote(head, tail string) bool {
	if !unicode.IsLetter(firstRune(tail)) {
		return false
	}
	trimmed := strings.TrimRight(head, " ")
	tabbed := strings.HasSuffix(trimmed, "\t") || len(head)-len(trimmed) > 2
	asked := strings.HasSuffix(trimmed, "?")
	dashed := strings.ContainsRune(dashes, lastRune(trimmed))
	word, _, _ := strings.Cut(tail, " ")
	switch {
	case !tabbed && !endsSentence(trimmed) && !dashed:
		return len(word) > 1 && shouts(word) && !shouts(head) && shouts(tail) && !strings.Contains(tail, "?") && phrase.IsInstruction(tail)
	case strings.Contains(tail, "?"):
		return false
	case dashed && wordCount(tail) <= 3 && slices.ContainsFunc(phrase.Topics(tail), holdsInPlace):
		return true
	case shouts(tail):
		return phrase.IsInstruction(tail) || (asked || tabbed) && !shouts(head) && len(tail) > 3
	}
	return !phrase.IsHint(tail) && phrase.IsInstruction(tail) && (tabbed || !strings.HasSuffix(trimmed, ":"))
}

func holdsInPlace(t survey.Topic) bool { return t == survey.AboutAnchor || t == survey.AboutExclusive }

// cutHint splits a question's wording from the stock hints that end it.
func cutHint(wording string) (stem, hint string) {
	stem = wording
	for end := len(wording); ; {
		start := lastSentence(wording[:end])
		if start == 0 || len(wording)-start > longestSpan || !phrase.IsHint(unbracket(wording[start:end])) {
			return stem, strings.TrimSpace(wording[len(stem):])
		}
		stem = strings.TrimSpace(wording[:start])
		end = len(stem)
	}
}

// lastSentence returns where the last sentence or closing aside of text starts.
func lastSentence(text string) int {
	if strings.HasSuffix(strings.TrimRight(text, "."), ")") {
		if open := strings.LastIndexByte(text, '('); open > 0 && hasLetter(text[open:]) {
			return open
		}
	}
	body := strings.TrimRight(text, ".!:)。 ")
	i := strings.LastIndexAny(body, ".?!:…。？")
	if i < 0 {
		return 0
	}
	return i + len(string(firstRune(body[i:])))
}
