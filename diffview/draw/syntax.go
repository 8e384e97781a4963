package draw

import (
	"strings"

	"canvass/diffview"
)

// Token is the part that a byte plays in XML.
type Token uint8

// The tokens.
const (
	Plain Token = iota
	Tag
	Attribute
	Value
	Comment
	Code // the body of an element that holds Python
	Tokens
)

type mode uint8

const (
	inText mode = iota
	inCode
	inName
	inTag
	inValue
	inComment
	inData
)

// lexer is the state before a byte.
type lexer struct {
	mode  mode
	quote byte
	code  bool  // the tag being read opens Python
	ahead uint8 // bytes left of a closing "-->" or "]]>"
}

const (
	checkpointGap = 512
	lookahead     = 16
)

// Highlighter colours XML, broken or not. It keeps the lexer's state at
// intervals, so that after an edit only the text from there to the view is read.
type Highlighter struct {
	text        diffview.Text
	checkpoints []lexer
}

// SetText moves on to another text.
func (h *Highlighter) SetText(t diffview.Text) {
	valid := max(h.text.SameUpTo(t)-lookahead, 0)/checkpointGap + 1
	h.text, h.checkpoints = t, h.checkpoints[:min(valid, len(h.checkpoints))]
}

// Append appends the token of each byte from start up to end.
func (h *Highlighter) Append(tokens []Token, start, end int) []Token {
	if len(h.checkpoints) == 0 {
		h.checkpoints = append(h.checkpoints, lexer{})
	}
	k := start / checkpointGap
	for n := len(h.checkpoints); n <= k; n++ {
		state := h.checkpoints[n-1]
		state.skip(h.text.Slice((n-1)*checkpointGap, n*checkpointGap+lookahead), checkpointGap)
		h.checkpoints = append(h.checkpoints, state)
	}
	state, from := h.checkpoints[k], k*checkpointGap
	s := h.text.Slice(from, end+lookahead)
	state.skip(s, start-from)
	for i := start - from; i < end-from; i++ {
		tokens = append(tokens, state.next(s[i:]))
	}
	return tokens
}

func (l *lexer) skip(s string, n int) {
	for i := 0; i < n; i++ {
		if l.mode == inText {
			plain := strings.IndexByte(s[i:n], '<')
			if plain < 0 {
				return
			}
			i += plain
		}
		l.next(s[i:])
	}
}

// next reads the first byte of s.
func (l *lexer) next(s string) Token {
	c := s[0]
	switch {
	case l.mode == inComment:
		l.until(s, "-->")
		return Comment
	case l.mode == inData:
		token := l.body()
		l.until(s, "]]>")
		return token
	case c == '<' && l.open(s):
		return [...]Token{inName: Tag, inComment: Comment, inData: l.body()}[l.mode]
	case l.mode <= inCode:
		return l.body()
	case l.mode == inValue:
		if c == l.quote {
			l.mode = inTag
		}
		return Value
	case c == '>':
		l.leave()
		return Tag
	case c == '/':
		l.code = false
		return Tag
	case l.mode == inName && c > ' ':
		return Tag
	case c == '"' || c == '\'':
		l.mode, l.quote = inValue, c
		return Value
	}
	l.mode = inTag
	return Attribute
}

func (l *lexer) body() Token {
	if l.code {
		return Code
	}
	return Plain
}

func (l *lexer) leave() {
	if l.mode = inText; l.code {
		l.mode = inCode
	}
}

func (l *lexer) until(s, end string) {
	if l.ahead == 0 && strings.HasPrefix(s, end) {
		l.ahead = uint8(len(end))
	}
	if l.ahead > 0 {
		if l.ahead--; l.ahead == 0 {
			l.leave()
		}
	}
}

// open starts the markup that s begins with. A tag starts one even inside a
// value, so that a missing quote discolours little.
func (l *lexer) open(s string) bool {
	switch {
	case len(s) < 2:
		return false
	case s[1] == '!' && strings.HasPrefix(s, "<!--"):
		l.mode = inComment
	case s[1] == '!' && strings.HasPrefix(s, "<![CDATA["):
		l.mode = inData
	case s[1] == '/' || l.mode != inCode && ((s[1]|0x20)-'a' < 26 || s[1] == '?'):
		l.mode, l.code = inName, strings.HasPrefix(s, "<exec") || strings.HasPrefix(s, "<validate") || strings.HasPrefix(s, "<virtual")
	default:
		return false
	}
	return true
}
