package markup

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	space       = " \t\r\n"
	curlyQuotes = "“”„‘’"
)

func (p *parser) startTag() {
	start := p.pos
	name := nameAt(p.Text, start+1)
	p.pos = start + 1 + len(name)
	if name == "" || !p.atTagBody() {
		p.fail(p.open, Range{start, start + 1}, "a bare < must be written &lt;")
		return
	}
	e := &Element{Name: name, Parent: p.open}
	e.Tag.Start = start
	closed := p.tagBody(e)
	e.Tag.End = p.pos
	e.Range, e.Inner = e.Tag, Range{p.pos, p.pos}
	p.open.Children = append(p.open.Children, e)
	p.elements++
	if !closed {
		p.open, p.depth = e, p.depth+1
	}
}

// atTagBody tells a tag from a comparison in code, such as "a<b and c>d".
func (p *parser) atTagBody() bool {
	at := skipSpace(p.Text, p.pos)
	rest := p.Text[at:]
	if strings.HasPrefix(rest, ">") || strings.HasPrefix(rest, "/>") {
		return true
	}
	name := nameAt(rest, 0)
	after := rest[skipSpace(rest, len(name)):]
	return name != "" && after != "" && strings.IndexByte(`="'`, after[0]) >= 0 && !strings.HasPrefix(after, "==")
}

// tagBody reads attributes to the end of the tag, and reports whether it was "/>".
func (p *parser) tagBody(e *Element) bool {
	p.attrs = p.attrs[:0]
	defer func() { e.Attrs = slices.Clone(p.attrs) }()
	for {
		last := p.pos
		p.pos = skipSpace(p.Text, p.pos)
		switch name := nameAt(p.Text, p.pos); {
		case p.take("/>"):
			return true
		case p.take(">"):
			return false
		case p.pos == len(p.Text) || p.Text[p.pos] == '<':
			p.pos = last
			p.fail(e, Range{e.Tag.Start, last}, "<%s lacks its >", e.Name)
			return false
		case name == "":
			r, size := utf8.DecodeRuneInString(p.Text[p.pos:])
			p.fail(e, Range{p.pos, p.pos + size}, "<%s> has a stray %q", e.Name, r)
			p.pos += size
		default:
			if last == p.pos {
				p.fail(e, Range{p.pos, p.pos + len(name)}, "a space is missing before %s", name)
			}
			p.attribute(e, name)
		}
	}
}

// maxAttrs bounds the search for a repeated attribute.
const maxAttrs = 256

func (p *parser) attribute(e *Element, name string) {
	at := Range{p.pos, p.pos + len(name)}
	p.pos = skipSpace(p.Text, at.End)
	if !p.take("=") {
		p.fail(e, at, `%s has no ="value"`, name)
		if !strings.HasPrefix(p.Text[p.pos:], `"`) {
			p.pos = at.End
			return
		}
	}
	p.pos = skipSpace(p.Text, p.pos)
	inner := p.value(e, at)
	p.checkEntities(e, inner)
	if slices.ContainsFunc(p.attrs[:min(len(p.attrs), maxAttrs)], func(a Attr) bool { return a.Name == name }) {
		p.fail(e, at, "<%s> has %s twice", e.Name, name)
		return
	}
	p.attrs = append(p.attrs, Attr{name, attrValue(inner.Of(p.Text)), Range{at.Start, p.pos}, inner})
}

// value reads the value of the attribute whose name is at name, and returns
// the range between its quotes.
func (p *parser) value(e *Element, name Range) Range {
	quote, size := utf8.DecodeRuneInString(p.Text[p.pos:])
	closers := string(quote)
	switch {
	case quote == '"', quote == '\'':
	case strings.ContainsRune(curlyQuotes, quote):
		p.fail(e, name, "%s is in curly quotes", name.Of(p.Text))
		closers = curlyQuotes + `"`
	default:
		p.fail(e, name, "the value of %s needs quotes", name.Of(p.Text))
		return p.advance(indexAnyOrEnd(p.Text[p.pos:], space+"<>/"))
	}
	p.pos += size
	rest := p.Text[p.pos:]
	n := indexAnyOrEnd(rest, closers)
	value := rest[:n]
	_, size = utf8.DecodeRuneInString(rest[n:])
	endsWell := n+size < len(rest) && strings.IndexByte(space+"/>", rest[n+size]) >= 0
	if n == len(rest) || !endsWell && strings.HasSuffix(value, "=") || !endsWell && strings.Contains(value, "<") {
		p.fail(e, name, "the value of %s lacks its closing quote", name.Of(p.Text))
		return p.advance(unclosedLength(value))
	}
	if i := strings.IndexByte(value, '<'); i >= 0 {
		p.fail(e, Range{p.pos + i, p.pos + i + 1}, "a bare < must be written &lt;")
	}
	inner := p.advance(n)
	p.pos += size
	return inner
}

// unclosedLength guesses where a value that ran on was meant to end: at the
// end of its tag, or else before the next attribute.
func unclosedLength(value string) int {
	if lt := strings.IndexByte(value, '<'); lt >= 0 {
		return len(strings.TrimSuffix(value[:indexAnyOrEnd(value[:lt], ">")], "/"))
	}
	if i := strings.LastIndexAny(value, space); i >= 0 {
		return len(strings.TrimRight(value[:i], space))
	}
	return len(value)
}

func (p *parser) advance(n int) Range {
	p.pos += n
	return Range{p.pos - n, p.pos}
}

func indexAnyOrEnd(s, chars string) int {
	if i := strings.IndexAny(s, chars); i >= 0 {
		return i
	}
	return len(s)
}

func skipSpace(s string, at int) int {
	for at < len(s) && (s[at] == ' ' || s[at] == '\n' || s[at] == '\t' || s[at] == '\r') {
		at++
	}
	return at
}

// nameAt returns the XML name that starts at byte at, or "".
func nameAt(s string, at int) string {
	if at >= len(s) {
		return ""
	}
	for i, r := range s[at:] {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || r != ':' && r != '-' && r != '.' && !unicode.IsDigit(r)) {
			return s[at : at+i]
		}
	}
	return s[at:]
}
