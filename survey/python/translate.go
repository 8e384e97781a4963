package python

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

const (
	maxNesting = 200
	maxTokens  = 500_000 // bounds the depth of the tree, and so of the stack that walks it

	// tupleParameter joins the names of `lambda (k, v):` into one parameter,
	// since the parser knows no such form. Python 2 names are ASCII, so no
	// source can hold it.
	tupleParameter = "ǁ"
)

// translator rewrites the survey dialect of Python 2 as the Python 3 that the
// parser reads, token by token, and keeps every token on its line.
type translator struct {
	source     string
	expression bool
	at, line   int
	out        []byte

	open         []bracket
	margin       int    // the indent of the first statement, or -1 before it
	statement    string // the first word of the current statement
	atStart      bool   // no token of the current statement has been read
	afterOperand bool
	afterDot     bool
}

type bracket struct {
	char byte
	line int
}

func translate(source string, expression bool) (string, error) {
	t := &translator{
		source:     strings.ReplaceAll(source, "\r\n", "\n"),
		expression: expression,
		line:       1,
		margin:     -1,
		atStart:    true,
		out:        make([]byte, 0, len(source)+8),
	}
	t.indent()
	for tokens := 0; t.at < len(t.source); tokens++ {
		if tokens > maxTokens {
			return "", t.errorf("the code is longer than %d tokens", maxTokens)
		}
		if err := t.token(); err != nil {
			return "", err
		}
	}
	if len(t.open) > 0 {
		last := t.open[len(t.open)-1]
		return "", &SyntaxError{Line: last.line, Message: fmt.Sprintf("`%c` is never closed", last.char)}
	}
	return strings.TrimRight(string(t.out), " \t\n\\") + "\n", nil
}

func (t *translator) errorf(format string, args ...any) error {
	return &SyntaxError{Line: t.line, Message: fmt.Sprintf(format, args...)}
}

// put writes text in place of the next n bytes.
func (t *translator) put(text string, n int) {
	t.out = append(t.out, text...)
	t.at += n
}

func (t *translator) token() error {
	rest := t.source[t.at:]
	switch c := rest[0]; {
	case c == ' ' || c == '\t' || c == '\f' || c == '\r':
		t.put(" ", len(rest)-len(strings.TrimLeft(rest, " \t\f\r")))
		return nil
	case c == '#':
		comment, _, _ := strings.Cut(rest, "\n")
		t.put("", len(comment))
		return nil
	case c == '\n':
		t.newline()
		return nil
	case strings.HasPrefix(rest, "\\\n"):
		t.line++
		t.put("\\\n", 2)
		return nil
	case c == '"' || c == '\'':
		return t.text("")
	case isDigit(c) || c == '.' && len(rest) > 1 && isDigit(rest[1]):
		t.number()
		return nil
	case isLetter(c):
		return t.word()
	case c >= utf8.RuneSelf || c < ' ' || c == '$' || c == '?':
		r, _ := utf8.DecodeRuneInString(rest)
		return t.errorf("the character %q cannot stand outside a string", r)
	}
	return t.symbol()
}

// took notes that a token was read, and whether an operator may follow it.
func (t *translator) took(operand bool) {
	t.atStart, t.afterOperand, t.afterDot = false, operand, false
}

func (t *translator) endStatement() {
	t.took(false)
	t.atStart, t.statement = true, ""
}

func (t *translator) newline() {
	t.line++
	switch {
	case len(t.open) > 0:
		t.put("\n", 1)
	case t.expression && !t.atStart:
		t.put("\\\n", 1)
	default:
		t.put("\n", 1)
		t.endStatement()
		t.indent()
	}
}

// indent rewrites a line's indentation relative to the first statement's.
func (t *translator) indent() {
	width := 0
	for ; t.at < len(t.source) && (t.source[t.at] == ' ' || t.source[t.at] == '\t'); t.at++ {
		width++
		if t.source[t.at] == '\t' {
			width = (width + 7) / 8 * 8
		}
	}
	if t.at == len(t.source) || t.source[t.at] == '\n' || t.source[t.at] == '#' {
		return
	}
	if t.margin < 0 {
		t.margin = width
	}
	t.put(strings.Repeat(" ", max(0, width-t.margin)), 0)
}

func (t *translator) word() error {
	end := t.at
	for end < len(t.source) && (isLetter(t.source[end]) || isDigit(t.source[end])) {
		end++
	}
	word := t.source[t.at:end]
	if end < len(t.source) && (t.source[end] == '"' || t.source[end] == '\'') {
		switch prefix := strings.ToLower(word); prefix {
		case "u", "b", "r", "ur", "br":
			t.at = end
			return t.text(prefix)
		}
	}
	if t.atStart {
		t.statement = word
	}
	text, operand := t.respell(word)
	t.put(text, len(word))
	t.took(operand)
	if word == "lambda" {
		t.tupleParameters()
	}
	return nil
}

// respell returns what stands for a word, and whether that ends an operand.
func (t *translator) respell(word string) (text string, operand bool) {
	if t.afterDot {
		return word, true
	}
	switch word {
	case "lt", "le", "gt", "ge":
		if t.afterOperand {
			return comparisonFor(word), false
		}
	case "print":
		// A tuple of the things to print has the same effect on a survey.
		if t.atStart && !t.expression {
			return "(),", false
		}
	case "exec":
		if t.atStart && !t.expression {
			return "exec(),", false
		}
	case "and", "or", "not", "in", "is", "if", "elif", "else", "for", "while", "return", "lambda", "assert", "del":
		return word, false
	}
	return word, true
}

func comparisonFor(word string) string {
	switch word {
	case "lt":
		return "<"
	case "le":
		return "<="
	case "gt":
		return ">"
	}
	return ">="
}

func (t *translator) tupleParameters() {
	rest := strings.TrimLeft(t.source[t.at:], " ")
	if !strings.HasPrefix(rest, "(") {
		return
	}
	names, after, closed := strings.Cut(rest[1:], ")")
	if !closed || strings.ContainsAny(names, "(\n") {
		return
	}
	names = strings.Trim(strings.ReplaceAll(names, " ", ""), ",")
	t.put(" "+strings.ReplaceAll(names, ",", tupleParameter), len(t.source)-len(after)-t.at)
}

// number drops the L of a long and spells 017 as 0o17.
func (t *translator) number() {
	rest := t.source[t.at:]
	n := numberLength(rest)
	text := rest[:n]
	if len(text) > 1 && text[0] == '0' && strings.Trim(text, "01234567") == "" {
		text = "0o" + text[1:]
	}
	if n < len(rest) && rest[n]|0x20 == 'l' && (n+1 == len(rest) || !isLetter(rest[n+1])) {
		n++
	}
	t.put(text, n)
	t.took(true)
}

func numberLength(s string) int {
	skip := func(from int, chars string) int { return len(s) - len(strings.TrimLeft(s[from:], chars)) }
	const digits = "0123456789"
	if len(s) > 2 && s[0] == '0' && strings.IndexByte("xXoObB", s[1]) >= 0 {
		return skip(2, digits+"abcdefABCDEF")
	}
	n := skip(0, digits)
	if n < len(s) && s[n] == '.' {
		n = skip(n+1, digits)
	}
	if n+1 < len(s) && s[n]|0x20 == 'e' {
		if exponent := skip(n+1, "+-"); skip(exponent, digits) > exponent {
			n = skip(exponent, digits)
		}
	}
	return n
}

// text copies a string literal without its u or b: the evaluator has one kind
// of string.
func (t *translator) text(prefix string) error {
	quote := t.source[t.at : t.at+1]
	if triple := quote + quote + quote; strings.HasPrefix(t.source[t.at:], triple) {
		quote = triple
	}
	raw, first := strings.Contains(prefix, "r"), t.line
	if raw {
		t.put("r", 0)
	}
	t.put(quote, len(quote))
	for rest := t.source[t.at:]; !strings.HasPrefix(rest, quote); rest = t.source[t.at:] {
		if rest == "" || rest[0] == '\n' && len(quote) == 1 {
			return &SyntaxError{Line: first, Message: "a string is never closed"}
		}
		n := 1
		if rest[0] == '\\' && len(rest) > 1 {
			n = 2
			if !raw && prefix != "u" && strings.IndexByte("uUN", rest[1]) >= 0 {
				t.put(`\`, 0) // only a unicode literal has these escapes
			}
		}
		t.line += strings.Count(rest[:n], "\n")
		t.put(rest[:n], n)
	}
	t.put(quote, len(quote))
	t.took(true)
	return nil
}

func (t *translator) symbol() error {
	rest := t.source[t.at:]
	c, top := rest[0], len(t.open) == 0
	switch {
	case c == '`' && !top && t.open[len(t.open)-1].char == c, c == ')', c == ']', c == '}':
		return t.closeBracket(c)
	case c == '(' || c == '[' || c == '{' || c == '`':
		return t.openBracket(c)
	case top && (c == ';' || c == ':'):
		t.put(rest[:1], 1)
		t.endStatement()
		return nil
	case strings.HasPrefix(rest, "<>"):
		t.put("!=", 2)
	case strings.HasPrefix(rest, ">>") && t.statement == "print" && !t.afterOperand:
		t.put("", 2)
	case top && c == ',' && t.statement == "except":
		t.put(" as ", 1)
	case top && c == ',' && t.statement == "raise":
		t.put(" from ", 1)
		t.statement = ""
	default:
		t.put(rest[:1], 1)
	}
	t.took(false)
	t.afterDot = c == '.'
	return nil
}

func (t *translator) openBracket(c byte) error {
	if len(t.open) == maxNesting {
		return t.errorf("brackets are nested more than %d deep", maxNesting)
	}
	t.open = append(t.open, bracket{c, t.line})
	if c == '`' {
		t.put("repr(", 1)
	} else {
		t.put(string(c), 1)
	}
	t.took(false)
	return nil
}

func (t *translator) closeBracket(c byte) error {
	opener := "([{`"[strings.IndexByte(")]}`", c)]
	if len(t.open) == 0 || t.open[len(t.open)-1].char != opener {
		return t.errorf("`%c` has no `%c` to close", c, opener)
	}
	t.open = t.open[:len(t.open)-1]
	if c == '`' {
		c = ')'
	}
	t.put(string(c), 1)
	t.took(true)
	return nil
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' }
