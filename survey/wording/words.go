// Package wording compares text as a respondent reads it. Case, punctuation,
// quotation marks, dashes and spacing make no difference; letters, numbers and
// signs such as $ and % do. Piped text is a Pipe, which stands for any words.
package wording

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Pipe is the word that stands for piped text or a bracketed placeholder.
const Pipe = "\x00"

// Token is a word and the bytes of the text that it was read from.
type Token struct {
	Word       string
	Start, End int
}

// Words returns the words of a text, folded for comparison.
func Words(text string) []string {
	tokens := Tokens(text)
	words := make([]string, len(tokens))
	for i, t := range tokens {
		words[i] = t.Word
	}
	return words
}

// Tokens returns the words of a text with their places.
func Tokens(text string) []Token {
	tokens := make([]Token, 0, len(text)/5+1)
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		end, word := i+size, ""
		switch n := pipeLen(text[i:]); {
		case n > 0:
			end, word = i+n, Pipe
		case isDigit(r):
			end, word = number(text, i)
			if sign := strings.TrimSpace(text[:min(i, len("− "))]); i <= len("−") && (sign == "-" || sign == "−") && text[i-1] != ' ' {
				word = "-" + word
			}
			if n := len(tokens); n > 1 && tokens[n-1].Word == "to" && (IsNumber(tokens[n-2].Word)) {
				tokens = tokens[:n-1] // "18 to 24" reads as "18-24"
			}
		case isIdeograph(r), isSign(r):
			word = fold(text[i:end])
		case unicode.IsLetter(r) || unicode.IsNumber(r):
			end = i + lettersLen(text[i:])
			word = fold(text[i:end])
		case r == '&':
			word = "and"
		}
		if word != "" {
			tokens = append(tokens, Token{word, i, end})
		}
		i = end
	}
	return tokens
}

// IsNumber reports whether one of Words is a number.
func IsNumber(word string) bool {
	word = strings.TrimPrefix(word, "-")
	return word != "" && isDigit(rune(word[0]))
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isSign(r rune) bool {
	return strings.ContainsRune("%+<>≤≥°", r) || r >= '$' && unicode.Is(unicode.Sc, r)
}

// isIdeograph reports whether r is from a script that puts no space between words.
func isIdeograph(r rune) bool {
	return r >= 0x2E80 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

// isSilent reports whether r can stand inside a word without changing it.
func isSilent(r rune) bool { return strings.ContainsRune("'’‘`´ʼ\u00ad\u200b", r) }

func lettersLen(text string) int {
	end := 0
	for i, r := range text {
		switch {
		case isDigit(r) || isIdeograph(r):
			return end
		case unicode.IsLetter(r) || r > unicode.MaxASCII && (unicode.IsMark(r) || unicode.IsNumber(r)):
			end = i + utf8.RuneLen(r)
		case !isSilent(r):
			return end
		}
	}
	return end
}

func fold(word string) string {
	if !strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII || r == '\'' || r == '`' }) {
		return strings.ToLower(word)
	}
	return strings.ToLower(norm.NFKC.String(strings.Map(func(r rune) rune {
		if isSilent(r) {
			return -1
		}
		return r
	}, word)))
}

// number reads the number that starts at an offset. Commas that group
// thousands are dropped.
func number(text string, start int) (end int, word string) {
	digits := func(at int) int { return len(text) - len(strings.TrimLeftFunc(text[at:], isDigit)) }
	end = digits(start)
	word = text[start:end]
	for end < len(text) && (text[end] == '.' || text[end] == ',') {
		next := digits(end + 1)
		switch {
		case next == end+1:
			return end, word
		case text[end] == ',' && next-end == len(",000"):
			word += text[end+1 : next]
		default:
			word += text[end:next]
		}
		end = next
	}
	return end, word
}

// pipeLen returns the length of the pipe or placeholder that text starts with, or 0.
func pipeLen(text string) int {
	switch text[0] {
	case '$':
		if strings.HasPrefix(text, "${") {
			return bracketedLen(text, '{', '}')
		}
	case '{':
		return bracketedLen(text, '{', '}')
	case '[':
		return bracketedLen(text, '[', ']')
	case '<':
		if r, _ := utf8.DecodeRuneInString(text[1:]); unicode.IsLetter(r) || r == '<' {
			return bracketedLen(text, '<', '>')
		}
	case '^':
		if i := strings.IndexByte(text[1:], '^'); i > 0 {
			return i + len("^^")
		}
	}
	return 0
}

// longestPipe bounds the search for a closing bracket, which keeps reading linear.
const longestPipe = 1000

func bracketedLen(text string, left, right byte) int {
	depth := 0
	for i := range min(len(text), longestPipe) {
		switch text[i] {
		case left:
			depth++
		case right:
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}

// Sentences splits a text after each full stop, question mark or colon, and
// around each remark in round brackets.
func Sentences(text string) []string {
	var sentences []string
	start := 0
	cut := func(at int) {
		if s := strings.TrimSpace(text[start:at]); strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsPunct(r) }) {
			sentences = append(sentences, s)
		}
		start = at
	}
	skip := 0
	for i, r := range text {
		if i < skip {
			continue
		}
		skip = i + pipeLen(text[i:])
		_, size := utf8.DecodeRuneInString(text[i:])
		switch after := i + size; {
		case r == '(':
			cut(i)
		case strings.ContainsRune(")?!…。？", r), (r == '.' || r == ':') && strings.HasPrefix(text[after:], " "):
			cut(after)
		}
	}
	cut(len(text))
	return sentences
}

// Label folds a question's label, so that S1, QS1 and s01 are the same, and so
// are 3.2 and Q3_2.
func Label(label string) string {
	parts := Words(strings.Map(func(r rune) rune {
		if r == '.' || r == '[' || r == ']' {
			return ' '
		}
		return r
	}, label))
	var folded strings.Builder
	for i, part := range parts {
		if i == 0 && (len(parts) > 1 || len(part) > 1) {
			part = strings.TrimPrefix(part, "q")
		}
		if IsNumber(part) {
			if i > 0 && IsNumber(parts[i-1]) {
				folded.WriteByte('.')
			}
			part = strings.TrimLeft(part[:len(part)-1], "0") + part[len(part)-1:]
		}
		folded.WriteString(part)
	}
	return folded.String()
}

// Literal returns a text's words with those in brackets and its signs of
// comparison spelled out, for text whose placeholders matter in themselves.
func Literal(text string) []string {
	return Words(strings.NewReplacer(
		"[", " ", "]", " ", "{", " ", "}", " ", "^", " ", "<", " lt ", ">", " gt ", "!=", " ne ", "≠", " ne ", "=", " eq ",
	).Replace(text))
}
