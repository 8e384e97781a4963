package document

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// RunsOn reports whether next may be the rest of the paragraph that line is
// in, given that line is full. It may not when it opens as a list item does,
// or when line ends as a list item does.
func RunsOn(line, next string) bool {
	if Unclosed(line) || ClosesParenthesis(line, next) {
		return true
	}
	end := line[max(0, len(line)-40):]
	coded := strings.HasSuffix(end, ")") && strings.HasSuffix(strings.TrimRight(end, "0123456789)"), " (")
	if coded || strings.Contains(end, "....") || strings.Contains(end, "……") || strings.Contains(end, "__") || opensItem(next) {
		return false
	}
	first, _ := utf8.DecodeRuneInString(next)
	lastWord := end[strings.LastIndexByte(end, ' ')+1:]
	return unicode.IsLower(first) || shouts(next) == shouts(end) || shouts(next) && shouts(lastWord) && !strings.ContainsAny(lastWord, ".?:)]") ||
		strings.ContainsAny(line[max(0, len(line)-1):], ",abcdefghijklmnopqrstuvwxyz")
}

// Unclosed reports whether text ends inside square or angle brackets.
func Unclosed(text string) bool {
	angle := strings.LastIndexByte(text, '<')
	next, _ := utf8.DecodeRuneInString(text[angle+1:])
	return strings.LastIndexByte(text, '[') > strings.LastIndexByte(text, ']') ||
		angle > strings.LastIndexByte(text, '>') && unicode.IsUpper(next)
}

// ClosesParenthesis reports whether next closes a parenthesis that text leaves
// open. The one after an item's number, as in "1)", does not count.
func ClosesParenthesis(text, next string) bool {
	end := strings.IndexAny(next, "()")
	return strings.LastIndexByte(text, '(') > strings.LastIndexByte(text, ')') && end > 2 && next[end] == ')'
}

func shouts(text string) bool { return !strings.ContainsFunc(text, unicode.IsLower) }

// opensItem reports whether text starts with a bullet, or a number set off
// from what follows.
func opensItem(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	if !unicode.IsLetter(first) && !unicode.IsDigit(first) && !strings.ContainsRune(`("'“‘«„¿$£€`, first) {
		return true
	}
	end := strings.IndexAny(text, " \t")
	if end < 1 {
		return false
	}
	word := text[:end]
	numbered := strings.ContainsFunc(word, unicode.IsDigit) && len(word) <= 8 || len(word) == 2
	return text[end] == '\t' || numbered && (strings.ContainsAny(word[end-1:], ".):-") || strings.HasPrefix(text[end:], "  "))
}
