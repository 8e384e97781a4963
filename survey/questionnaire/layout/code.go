package layout

import (
	"strconv"
	"strings"
	"unicode"

	"canvass/survey/questionnaire/phrase"
)

// isCode reports whether text is a number that could be an answer's code.
func isCode(text string) bool { return len(text) <= 4 && allDigits(strings.TrimPrefix(text, "-")) }

// codeIn returns the code that is all of text, brackets and tick boxes aside.
func codeIn(text string) (string, bool) {
	text = strings.Trim(text, "()[]{}.= \t"+circles+boxes)
	if !isCode(text) {
		return "", false
	}
	n, _ := strconv.Atoi(text)
	return strconv.Itoa(n), true
}

// cutCode splits an option from the code that ends it: in brackets, or after
// a dot leader, a tab, a dash, a tick box or an equals sign.
func cutCode(text string) (bare, code string) {
	text = withoutCodeWord(strings.TrimRight(text, " \t"+circles+boxes))
	if last := lastRune(text); last == ')' || last == ']' || last == '}' {
		if open := strings.LastIndexAny(text, "([{"); open > 0 {
			if code, ok := codeIn(text[open:]); ok && len(code) <= 3 {
				return trimLeader(text[:open]), code
			}
		}
		return text, ""
	}
	head := strings.TrimRightFunc(text, unicode.IsDigit)
	if strings.HasSuffix(head, "-") && !unicode.IsDigit(lastRune(head[:len(head)-1])) {
		head = head[:len(head)-1]
	}
	code, ok := codeIn(text[len(head):])
	bare = trimLeader(head)
	if ok && strings.HasSuffix(head, "...") {
		bare = strings.TrimRight(bare, ".")
	}
	if undashed := strings.TrimRight(bare, dashes); ok && strings.HasSuffix(undashed, " ") && !unicode.IsDigit(lastRune(strings.TrimSpace(undashed))) {
		bare = strings.TrimSpace(undashed)
	}
	leader := head[len(bare):]
	if ok && bare != "" && !isCondition(text) && (len(leader) > 2 || strings.ContainsAny(leader, "\t=")) {
		return bare, code
	}
	return trimLeader(text), ""
}

// withoutCodeWord rewrites "Yes (code 1)" and "Yes – code 1" as "Yes (1)".
func withoutCodeWord(text string) string {
	open := strings.LastIndexAny(text, "([–—")
	if open <= 0 {
		return text
	}
	word, code, _ := strings.Cut(strings.Trim(text[open:], "()[]–— "), " ")
	if !isCode(code) || phrase.ColumnOf(word) != phrase.CodeColumn {
		return text
	}
	return text[:open] + "(" + code + ")"
}

// trimLeader takes off the dots and spaces that lead the eye to a code. It
// keeps a full stop or an ellipsis.
func trimLeader(text string) string {
	text = strings.TrimRight(text, " \t="+circles+boxes)
	bare := strings.TrimRight(text, ".…·_ \t")
	if leader := text[len(bare):]; leader == "." || leader == "..." || leader == "…" {
		return text
	}
	return bare
}

// isLeader reports whether text is only a dot leader and some codes, as what
// follows "[BRANDS FROM Q2]" in a list may be.
func isLeader(text string) bool {
	return (strings.HasPrefix(text, "...") || strings.HasPrefix(text, "……")) && wordCount(text) <= 4
}

// cutBlanks takes the spaces to write in out of text.
func cutBlanks(text string) (string, bool) {
	if !strings.Contains(text, "__") && !strings.Contains(text, "-----") {
		return text, false
	}
	text = strings.NewReplacer("|_", "__", "_|", "__", "/__", "___").Replace(text) // boxes for digits
	text = strings.ReplaceAll(text, "__/ ", "__ ")
	var kept strings.Builder
	for i := 0; i < len(text); i++ {
		c := text[i]
		run := 0
		if c == '_' || c == '-' {
			run = len(text[i:]) - len(strings.TrimLeft(text[i:], string(c)))
		}
		if c == '_' && run < 2 || c != '_' && run < 5 {
			kept.WriteByte(c)
			continue
		}
		i += run - 1
		if rest := text[i+1:]; !hasContent(rest) && !strings.ContainsAny(rest, ")?") {
			break // with the unit after it, such as "%"
		} else if isCode(strings.TrimSpace(rest)) {
			kept.WriteByte('\t')
		}
	}
	return strings.NewReplacer(": )", ")", "?:", "?").Replace(strings.TrimRight(kept.String(), " \t$£€")), true
}

// isCondition reports whether text compares a question with a value, as
// "Q3 = 1" does in any language.
func isCondition(text string) bool {
	i := strings.IndexAny(text, "=≠")
	if i < 0 {
		return false
	}
	left, right := strings.TrimRight(text[:i], " <>!"), strings.TrimLeft(text[i:], " =≠")
	subject := left[strings.LastIndexAny(left, " (")+1:]
	return hasDigit(subject) && hasLetter(left) && unicode.IsDigit(firstRune(right))
}

// isSpecialCode reports whether a code is one of those kept for "other",
// "don't know" and the like, which stand outside a list's sequence.
func isSpecialCode(code string) bool { return len(code) >= 2 && code[0] == '9' }

// isTarget reports whether a row of a table gives a number of interviews or a
// share of them, as a quota does, in place of a code.
func (l *line) isTarget() bool {
	if len(l.notes) > 0 && (strings.HasSuffix(l.notes[0], "%") || strings.HasPrefix(strings.ToLower(l.notes[0]), "n=")) {
		return true
	}
	return len(l.code) >= 3 && strings.HasSuffix(l.code, "0") && !isSpecialCode(l.code)
}
