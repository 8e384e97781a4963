package layout

import (
	"strconv"
	"strings"
	"unicode"

	"canvass/survey"
	"canvass/survey/questionnaire/phrase"
)

// markerKind is the form of what opens a line. The form alone does not say
// whether it numbers a question or an option, or is just the first word.
type markerKind int8

const (
	noMarker     markerKind = iota
	bulletMarker            // •, ☐
	letterMarker            // a., (iv)
	numberMarker            // 3., [3], 3 =
	labelMarker             // Q3, S1a, 3.2
	nameMarker              // AGE_BAND, [qAge]
	wordedMarker            // Frage 3:, Section B.
)

type marker struct {
	kind  markerKind
	label string // without brackets and closing punctuation
	value int    // of a number, or of a letter's place in the alphabet
	word  string // before a worded marker's label
	shape string // its punctuation, which the items of one list share
	firm  bool   // punctuation or a tab sets it off from the text
	typed string // the characters that it took from the text
}

// prefix returns the letters that a label starts with.
func (m marker) prefix() string {
	return m.label[:len(m.label)-len(strings.TrimLeftFunc(m.label, unicode.IsLetter))]
}

// lettered reports whether the marker is a label that starts with letters, as Q3 does.
func (m marker) lettered() bool { return m.kind == labelMarker && m.prefix() != "" }

// dotted reports whether the marker is a label such as 3.2.
func (m marker) dotted() bool { return m.kind == labelMarker && strings.Contains(m.label, ".") }

// enumerates reports whether the marker can only be that of a list item.
func (m marker) enumerates() bool {
	return m.kind == bulletMarker || m.firm && (m.kind == letterMarker || m.kind == numberMarker)
}

const (
	circles = "○◯❍⚪◌⭘〇🔘◉🔾"
	boxes   = "☐□❑❏❒◻⬜▢☑☒"
	bullets = "•◦▪■●·‣⁃➢➤►✓✔❖◆▫"
	arrows  = "→➔➜⇒⇨➡⟶"
)

// glyphType returns the type of question that a tick box or radio button implies.
func glyphType(text string) survey.Type {
	switch {
	case strings.ContainsAny(text, circles) || strings.HasPrefix(text, "( )"):
		return survey.Single
	case strings.ContainsAny(text, boxes) || strings.HasPrefix(text, "[ ]"):
		return survey.Multi
	}
	return survey.Unstated
}

// readMarker returns the marker that text opens with.
func readMarker(text string) marker {
	if n := bulletLength(text); n > 0 {
		return marker{kind: bulletMarker, firm: true, shape: text[:n], typed: text[:skipSpace(text, n)]}
	}
	end := tokenEnd(text)
	if m, ok := readWorded(text, end); ok {
		return m
	}
	token := text[:end]
	core := strings.TrimRight(strings.TrimLeft(strings.Replace(token, ".-", ".", 1), "[(#"), ".:)]=．、）：")
	if core == "" || len(core) > 32 || strings.Contains(token, "...") || token[0] == '[' && !strings.Contains(token, "]") ||
		token[0] == '(' && !strings.Contains(token, ")") {
		return marker{}
	}
	m := marker{label: core, shape: strings.Replace(token, core, "", 1)}
	next, separated := skipSeparator(text, end)
	m.firm, m.typed = m.shape != "" || separated, text[:next]
	if m.classify(); m.kind == noMarker {
		return marker{}
	}
	return m
}

func (m *marker) classify() {
	core := m.label
	switch {
	case allDigits(strings.TrimPrefix(core, "-")) && len(core) <= 3 || allDigits(core) && m.shape == "[]":
		m.kind = numberMarker
		m.value, _ = strconv.Atoi(core)
	case len(core) == 1 && hasLetter(core) || isRoman(core) && m.shape != "":
		if m.firm && m.shape != ":" {
			m.kind, m.value = letterMarker, int(unicode.ToLower(rune(core[0]))-'a')+1
		}
	case strings.ContainsFunc(core, func(r rune) bool { return !isIdentifier(r) }) && !isIdeographLabel(core) || allDigits(core):
	case hasDigit(core):
		if letters := m.prefix(); letters != "" {
			m.kind, m.label = labelMarker, letters+strings.TrimLeft(core[len(letters):], ". ")
		} else if !strings.ContainsAny(core, "- ") && len(core) <= 8 {
			m.kind = labelMarker
		}
	case len(core) >= 3 && !strings.ContainsAny(core, ".-") && hasLetter(core) && (shouts(core) || m.shape == "[]" || isVariableName(core)):
		m.kind = nameMarker
		m.firm = m.firm || isVariableName(core)
	}
}

func isIdentifier(r rune) bool {
	return r < 0x530 && (unicode.IsLetter(r) || unicode.IsDigit(r)) || strings.ContainsRune("._- ", r)
}

// isIdeographLabel reports whether a word is one character and a number, as 問3 is.
func isIdeographLabel(word string) bool {
	first := firstRune(word)
	return unicode.IsLetter(first) && allDigits(word[len(string(first)):])
}

// isVariableName reports whether a word is written as in_this or inThis.
func isVariableName(word string) bool {
	return strings.Contains(strings.Trim(word, "_"), "_") ||
		startsLower(word) && strings.ContainsFunc(word, unicode.IsUpper)
}

func isRoman(s string) bool {
	return s != "" && len(s) <= 4 && (strings.Trim(s, "ivx") == "" || strings.Trim(s, "IVX") == "")
}

func bulletLength(text string) int {
	for _, pair := range [...]string{"( )", "[ ]", "[]", "()"} {
		if strings.HasPrefix(text, pair) {
			return len(pair)
		}
	}
	r := firstRune(text)
	size := len(string(r))
	switch {
	case r > unicode.MaxASCII && strings.ContainsRune(circles+boxes+bullets, r):
		return size
	case len(text) < size+2 || text[size] != ' ' && text[size] != '\t':
		return 0
	case strings.ContainsRune(dashes+"*+", r), r == 'o' && !startsLower(text[2:]), (r == 'o' || r == 'O') && text[1] == '\t':
		return size
	}
	return 0
}

func skipSpace(text string, i int) int { return len(text) - len(strings.TrimLeft(text[i:], " \t")) }

// skipSeparator steps over what stands between a marker and its text, and
// reports whether that is more than a space.
func skipSeparator(text string, i int) (next int, separated bool) {
	next = skipSpace(text, i)
	for _, dash := range [...]string{"- ", "– ", "— ", "=", ": "} {
		rest, ok := strings.CutPrefix(text[next:], dash)
		span := dash != "=" && !hasLetter(text[:i]) && unicode.IsDigit(firstRune(rest)) // "1 - 2 times"
		if ok && !span {
			return skipSpace(text, next+len(dash)), true
		}
	}
	if rest := text[next:]; next > i && hasLetter(text[:i]) && hasDigit(text[:i]) && (strings.HasPrefix(rest, "/ ") || strings.HasPrefix(rest, "| ")) {
		return skipSpace(text, next+1), true
	}
	return next, next-i > 1 || next > i && text[i] == '\t'
}

// tokenEnd returns the end of the first word. "Q 7" is one word, and
// "35.How" is two.
func tokenEnd(text string) int {
	for i, r := range text {
		rest := text[i+1:]
		switch r {
		case ' ':
			if letter := strings.TrimSuffix(text[:i], "."); letter == "Q" && unicode.IsDigit(firstRune(rest)) {
				continue
			}
			return i
		case '\t', '\n':
			return i
		case '．', '、', '）', '：':
			return i + len(string(r))
		case ']', ')', '=', '.', ':':
			numbers := hasDigit(text[:i]) || i == 1 && startsLower(text)
			if numbers && startsWord(rest) || r == '=' && allDigits(text[:i]) && hasContent(rest[:min(1, len(rest))]) || r == ']' && hasLetter(rest[:min(1, len(rest))]) {
				return i + 1
			}
		}
		if i > 40 {
			return 0
		}
	}
	return len(text)
}

// startsWord reports whether text starts with a capitalised word.
func startsWord(text string) bool {
	first := firstRune(text)
	return first == '¿' || unicode.IsUpper(first) && unicode.IsLower(firstRune(text[len(string(first)):]))
}

// readWorded reads a marker such as "Pregunta 3." or "PART B:", whose word ends at end.
func readWorded(text string, end int) (marker, bool) {
	word := text[:end]
	if len(word) < 4 || end == len(text) || text[end] != ' ' || !unicode.IsUpper(firstRune(word)) ||
		strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) }) {
		return marker{}, false
	}
	rest := text[end+1:]
	size := tokenEnd(rest)
	core := strings.TrimRight(rest[:size], ".:)")
	next, separated := skipSeparator(text, end+1+size)
	if unicode.IsUpper(firstRune(core)) && hasDigit(core) && !startsLower(text[next:]) && phrase.ColumnOf(word) == phrase.WordingColumn {
		m := readMarker(core + "\t") // "Question S1"
		m.typed = text[:next]
		return m, m.lettered()
	}
	numbered := unicode.IsDigit(firstRune(core)) && len(core) <= 5 && !strings.ContainsAny(core, "-–%,+")
	lettered := shouts(core) && (len(core) == 1 || isRoman(core))
	setOff := separated || len(core) < size || next == len(text)
	setOff = setOff || numbered && startsWord(text[next:]) && strings.ContainsAny(text, "?.:…") && phrase.ColumnOf(word) == phrase.WordingColumn
	if !setOff || !numbered && !lettered {
		return marker{}, false
	}
	if isCode(core) && next < len(text) && phrase.ColumnOf(word) == phrase.CodeColumn && startsWord(text[next:]) && !opensWithInstruction(text[next:]) {
		m := readMarker(core + ":") // "Code 1: Yes"
		m.typed = text[:next]
		return m, m.kind == numberMarker
	}
	return marker{kind: wordedMarker, word: word, label: core, firm: true, typed: text[:next]}, true
}
