package markup

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

const (
	commentOpen, commentClose = "<!--", "-->"
	cdataOpen, cdataClose     = "<![CDATA[", "]]>"
)

// Lines holds the byte at which each line of a text starts.
type Lines []int

// NewLines indexes text.
func NewLines(text string) Lines {
	starts := make(Lines, 1, strings.Count(text, "\n")+1)
	for at := 0; ; {
		n := strings.IndexByte(text[at:], '\n')
		if n < 0 {
			return starts
		}
		at += n + 1
		starts = append(starts, at)
	}
}

// Of returns the 1-based line that holds a byte.
func (l Lines) Of(offset int) int {
	n, _ := slices.BinarySearch(l, offset+1)
	return n
}

// Content returns what is inside an element, with entities and CDATA decoded
// and the tags of its children kept. Comments go but their line breaks stay, so
// that lines can be counted in the result. A nil element has no content.
func (d *Document) Content(e *Element) string {
	if e == nil {
		return ""
	}
	s := e.Inner.Of(d.Text)
	if !strings.ContainsAny(s, "&<\r") {
		return s
	}
	var b strings.Builder
	for s != "" {
		n := indexAnyOrEnd(s, "<")
		b.WriteString(unescape(s[:n]))
		s = s[n:]
		var section string
		switch {
		case strings.HasPrefix(s, cdataOpen):
			section, s, _ = strings.Cut(s[len(cdataOpen):], cdataClose)
			b.WriteString(section)
		case strings.HasPrefix(s, commentOpen):
			section, s, _ = strings.Cut(s[len(commentOpen):], commentClose)
			b.WriteString(strings.Repeat("\n", strings.Count(section, "\n")))
		case s != "":
			b.WriteByte('<')
			s = s[1:]
		}
	}
	return strings.ReplaceAll(b.String(), "\r\n", "\n")
}

// Plain returns the words that a browser shows for a piece of HTML, with single
// spaces between them.
func Plain(source string) string {
	if !strings.ContainsAny(source, "<&") {
		return collapse(source)
	}
	var b strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(source))
	for hidden := false; ; {
		switch kind := tokens.Next(); kind {
		case html.ErrorToken:
			return collapse(b.String())
		case html.TextToken:
			if !hidden {
				b.Write(tokens.Text())
			}
		default:
			name, _ := tokens.TagName()
			switch atom.Lookup(name) {
			case atom.Script, atom.Style:
				hidden = kind == html.StartTagToken
			case atom.Br, atom.Hr, atom.P, atom.Div, atom.Li, atom.Td, atom.Th, atom.Center,
				atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
				b.WriteByte(' ')
			}
		}
	}
}

func collapse(s string) string {
	for i := range len(s) {
		c := s[i]
		if c < ' ' || c >= utf8.RuneSelf || c == ' ' && (i == 0 || i == len(s)-1 || s[i-1] == ' ') {
			return strings.Join(strings.Fields(s), " ")
		}
	}
	return s
}

// attrValue decodes a value, in which XML reads line breaks and tabs as spaces.
func attrValue(s string) string {
	if strings.ContainsAny(s, "\t\r\n") {
		s = strings.NewReplacer("\r\n", " ", "\n", " ", "\r", " ", "\t", " ").Replace(s)
	}
	return unescape(s)
}

// unescape decodes XML's entities and leaves any other & as it is.
func unescape(s string) string {
	if !strings.Contains(s, "&") {
		return s
	}
	var b strings.Builder
	for {
		n := indexAnyOrEnd(s, "&")
		b.WriteString(s[:n])
		if n == len(s) {
			return b.String()
		}
		r, size := entity(s[n:])
		b.WriteRune(r)
		s = s[n+max(size, 1):]
	}
}

// entity decodes the entity that s starts with, or returns '&' and size 0.
func entity(s string) (r rune, size int) {
	const longest = len("&#x0010FFFF;")
	name, _, ok := strings.Cut(s[1:min(len(s), longest)], ";")
	if !ok {
		return '&', 0
	}
	size = len(name) + 2
	if i := slices.Index([]string{"amp", "lt", "gt", "quot", "apos"}, name); i >= 0 {
		return rune(`&<>"'`[i]), size
	}
	digits, numeric := strings.CutPrefix(name, "#")
	base := 10
	if hex, ok := strings.CutPrefix(digits, "x"); ok {
		digits, base = hex, 16
	}
	if n, err := strconv.ParseUint(digits, base, 31); numeric && err == nil && utf8.ValidRune(rune(n)) {
		return rune(n), size
	}
	return '&', 0
}
