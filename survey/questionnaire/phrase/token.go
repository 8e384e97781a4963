package phrase

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

type kind int8

const (
	wordToken   kind = iota // letters, perhaps with digits: "ask", "q12b"
	numberToken             // digits, perhaps with separators: "18", "1,200", "3.2"
	signToken               // punctuation or an operator
	quoteToken              // what stands between quotation marks
)

// token is one word, number, sign or quotation.
type token struct {
	kind       kind
	text       string // in lower case and without accents
	source     string // the whole text that it was cut from
	start, end int
	meanings   []meaning // of the phrases that begin here
}

func (t token) raw() string { return t.source[t.start:t.end] }

// tokenize cuts text into tokens without looking them up.
func tokenize(text string) words {
	out := make(words, 0, len(text)/4+1)
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		t := token{source: text, start: i, end: i + size}
		switch {
		case alphanumeric(r):
			t.end = endOfWord(text, i)
			t.text = fold(t.raw())
			if digits := strings.TrimSuffix(t.text, "s"); digitAt(digits, 0) && strings.Trim(digits, "0123456789") == "" {
				t.text = digits // "under 18s"
			}
			if strings.Trim(t.text, "0123456789.,") == "" {
				t.kind = numberToken
			}
		case closingQuote(text, i, r) > 0:
			t.kind, t.end = quoteToken, closingQuote(text, i, r)
			t.text = strings.TrimFunc(t.raw(), isQuote)
		case silent(text, i, r):
			i += size
			continue
		default:
			t.kind = signToken
			t.text, t.end = sign(text, i, r)
		}
		if n := len(out); n > 0 && t.text == "t" && contract(&out[n-1], t) {
			t.text = "not"
		}
		out, i = append(out, t), t.end
	}
	return out
}

// contract turns the "don" of "don't" into "do", given the "t" after it.
func contract(stem *token, t token) bool {
	gap := t.source[stem.end:t.start]
	if gap != "'" && gap != "’" || !strings.HasSuffix(stem.text, "n") {
		return false
	}
	if stem.text != "can" {
		stem.text = strings.TrimSuffix(stem.text, "n")
	}
	return true
}

func alphanumeric(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.Is(unicode.Mn, r)
}

func digitAt(text string, i int) bool {
	return i >= 0 && i < len(text) && '0' <= text[i] && text[i] <= '9'
}

func endOfRun(text string, i int) int {
	if n := strings.IndexFunc(text[i:], func(r rune) bool { return !alphanumeric(r) }); n >= 0 {
		return i + n
	}
	return len(text)
}

// endOfWord keeps labels ("Q.7", "R5.1.A", "Q20_1") and numbers ("1,200") whole.
func endOfWord(text string, start int) int {
	end := endOfRun(text, start)
	for end+1 < len(text) {
		next := endOfRun(text, end+1)
		size := next - end - 1
		var joins bool
		switch text[end] {
		case '_':
			joins = size > 0 && !strings.HasPrefix(text[next:], `":`)
		case '.':
			joins = digitAt(text, end+1) && (digitAt(text, end-1) || end-start == 1) ||
				digitAt(text, end-1) && !digitAt(text, start) && (size == 1 || size > 1 && text[end+1] == 'r' && digitAt(text, end+2))
		case ',':
			joins = digitAt(text, start) && size == 3 && digitAt(text, end+1) && text[next-1] == '0' || text[start] != '0' && strings.HasPrefix(text[end:], ",999")
		}
		if !joins {
			break
		}
		end = next
	}
	return end
}

func isQuote(r rune) bool { return strings.ContainsRune(`"'“”„‘’‚«»`, r) }

// closingQuote returns the end of the quotation that r opens at i, or 0.
func closingQuote(text string, i int, r rune) int {
	if !isQuote(r) {
		return 0
	}
	if before, _ := utf8.DecodeLastRuneInString(text[:i]); alphanumeric(before) {
		return 0
	}
	single := strings.ContainsRune("'‘’‚", r)
	from := i + utf8.RuneLen(r)
	for j, c := range text[from:min(len(text), from+maxQuotation)] {
		end := from + j + utf8.RuneLen(c)
		if !isQuote(c) || single != strings.ContainsRune("'‘’‚", c) {
			continue
		}
		if after, _ := utf8.DecodeRuneInString(text[end:]); !alphanumeric(after) {
			return end * btoi(after != ':') // a key such as "min": is read as words
		}
	}
	return 0
}

const maxQuotation = 300 // bytes

// silent reports whether r only separates tokens: space, emphasis, a currency
// sign, an apostrophe, or the hyphen inside a word.
func silent(text string, i int, r rune) bool {
	if r == '-' || r == '‑' {
		before, _ := utf8.DecodeLastRuneInString(text[:i])
		after, _ := utf8.DecodeRuneInString(text[i+utf8.RuneLen(r):])
		return unicode.IsLetter(before) && unicode.IsLetter(after)
	}
	return r != '\n' && unicode.IsSpace(r) || isQuote(r) || unicode.In(r, unicode.Sc, unicode.Cf) || strings.ContainsRune("*_`¿¡•°", r)
}

// sign returns the usual spelling of the sign at i, and its end.
func sign(text string, i int, r rune) (string, int) {
	for _, pair := range [...][2]string{
		{"-->", "->"}, {"==", "="}, {"!=", "!="}, {"<>", "!="}, {"=/=", "!="}, {"<=", "<="}, {">=", ">="}, {"=<", "<="},
		{"->", "->"}, {"=>", "->"}, {"&&", "&"}, {"||", "or"}, {"...", "…"}, {"..", "-"},
		{"≠", "!="}, {"≤", "<="}, {"≥", ">="}, {"→", "->"}, {"⇒", "->"}, {"➔", "->"}, {"►", "->"},
		{"–", "-"}, {"—", "-"}, {"−", "-"}, {"‑", "-"}, {"[", "("}, {"]", ")"}, {"{", "("}, {"}", ")"},
	} {
		if strings.HasPrefix(text[i:], pair[0]) {
			return pair[1], i + len(pair[0])
		}
	}
	_, size := utf8.DecodeRuneInString(text[i:])
	return string(r), i + size
}

// fold drops case and accents, which instructions in capitals often lack.
func fold(word string) string {
	word = strings.ToLower(word)
	if strings.ContainsFunc(word, func(r rune) bool { return r >= utf8.RuneSelf }) {
		word = strings.Map(func(r rune) rune {
			if unicode.Is(unicode.Mn, r) {
				return -1
			}
			return r
		}, norm.NFD.String(strings.ReplaceAll(word, "ß", "ss")))
	}
	return word
}
