package patch

import (
	"html"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"canvass/survey"
	"canvass/survey/finding"
	"canvass/survey/markup"
	"canvass/survey/wording"
)

// ReplaceText makes some wording read as wanted by changing only the words that
// differ, so its markup and pipes stay. It declines to add or remove a pipe.
func (f *File) ReplaceText(t survey.Text, want string) []finding.Edit {
	e := t.Origin.Element
	if e == nil || t.Attr == "" && e.SelfClosing() {
		return nil
	}
	r, escape := e.Inner, escapeText
	if a := e.Attr(t.Attr); a != nil {
		r = a.Inner
		escape = func(s string) string { return escapeAttr(s, f.source[r.Start-1:r.Start]) }
	}
	if strings.Contains(r.Of(f.source), "<![CDATA[") {
		return nil
	}
	v := newView(f.source, r)
	have, wanted := wording.Tokens(v.text), wording.Tokens(want)
	a, b := wording.Words(v.text), wording.Words(want)
	var edits []finding.Edit
	for _, c := range wording.Changes(a, b) {
		if slices.Contains(a[c.A:c.AEnd], wording.Pipe) || slices.Contains(b[c.B:c.BEnd], wording.Pipe) || len(v.text) == 0 {
			return nil
		}
		from, to := between(v.text, have, c.A, c.AEnd), between(want, wanted, c.B, c.BEnd)
		from, to = trimShared(v.text, from, want, to)
		for i, run := range v.runs(from) {
			text := ""
			if i == 0 {
				text = escape(to.Of(want))
			}
			edits = append(edits, f.replace(run, text)...)
		}
	}
	return edits
}

// between covers some tokens and the punctuation on both sides of them.
func between(text string, tokens []wording.Token, start, end int) markup.Range {
	r := markup.Range{End: len(text)}
	if start > 0 {
		r.Start = tokens[start-1].End
	}
	if end < len(tokens) {
		r.End = tokens[end].Start
	}
	return r
}

// trimShared narrows two ranges by the spaces and punctuation that both start or end with.
func trimShared(a string, ra markup.Range, b string, rb markup.Range) (markup.Range, markup.Range) {
	shared := func(decode func(string) (rune, int)) (int, int) {
		x, n := decode(ra.Of(a))
		y, m := decode(rb.Of(b))
		if n > 0 && m > 0 && (x == y && (unicode.IsSpace(x) || unicode.IsPunct(x)) || unicode.Is(unicode.Pd, x) && unicode.Is(unicode.Pd, y)) {
			return n, m
		}
		return 0, 0
	}
	for n, m := shared(utf8.DecodeRuneInString); n > 0; n, m = shared(utf8.DecodeRuneInString) {
		ra.Start, rb.Start = ra.Start+n, rb.Start+m
	}
	for n, m := shared(utf8.DecodeLastRuneInString); n > 0; n, m = shared(utf8.DecodeLastRuneInString) {
		ra.End, rb.End = ra.End-n, rb.End-m
	}
	return ra, rb
}

// view is the text that some XML shows, with the source of each of its bytes.
type view struct {
	text   string
	source []markup.Range
}

func newView(source string, r markup.Range) view {
	var text []byte
	var from []markup.Range
	for at := r.Start; at < r.End; {
		shown, n := nextShown(source[at:r.End])
		origin := markup.Range{Start: at, End: at + n}
		if shown == lineBreak {
			shown, origin.End = " ", at // it parts words, and is never deleted
		}
		if shown != " " || len(text) > 0 && text[len(text)-1] != ' ' {
			text = append(text, shown...)
			from = append(from, slices.Repeat([]markup.Range{origin}, len(shown))...)
		}
		at += n
	}
	shown := strings.TrimSuffix(string(text), " ")
	return view{shown, from[:len(shown)]}
}

const lineBreak = "\n"

// nextShown returns what the start of some XML shows, and how long that start is.
func nextShown(xml string) (shown string, n int) {
	if rest := strings.TrimLeft(xml, " \t\r\n"); len(rest) < len(xml) {
		return " ", len(xml) - len(rest)
	}
	for _, brackets := range [][2]string{{"<!--", "-->"}, {"<", ">"}, {"&lt;", "&gt;"}, {"&lt;", ">"}} {
		inside, ok := strings.CutPrefix(xml, brackets[0])
		if !ok {
			continue
		}
		inside, _, closed := strings.Cut(inside, brackets[1])
		name := strings.TrimPrefix(inside, "/")
		if first, _ := utf8.DecodeRuneInString(name); closed && (brackets[0][0] == '<' || unicode.IsLetter(first)) {
			name, _, _ = strings.Cut(strings.TrimSuffix(name, "/"), " ")
			if slices.Contains([]string{"br", "p", "div", "li", "td", "tr", "hr"}, strings.ToLower(name)) {
				shown = lineBreak
			}
			return shown, len(brackets[0]) + len(inside) + len(brackets[1])
		}
	}
	if xml[0] == '&' {
		return entity(xml)
	}
	_, n = utf8.DecodeRuneInString(xml)
	return xml[:n], n
}

// entity decodes the entity that some XML starts with, which may be escaped twice.
func entity(xml string) (shown string, n int) {
	const longest = len("&amp;thetasym;")
	shown, n = "&", 1
	for i := range min(len(xml), longest) {
		if xml[i] == ';' {
			if decoded := html.UnescapeString(html.UnescapeString(xml[:i+1])); utf8.RuneCountInString(decoded) == 1 {
				shown, n = strings.ReplaceAll(decoded, "\u00a0", " "), i+1
			}
		}
	}
	return shown, n
}

// runs returns the pieces of source behind a range of the text, without the
// markup between them. An empty range gives the one spot where it lies.
func (v view) runs(r markup.Range) []markup.Range {
	if r.Start == r.End {
		at := v.source[max(r.Start-1, 0)].End
		if r.Start == 0 || r.Start < len(v.text) && v.text[r.Start-1] == ' ' {
			at = v.source[r.Start].Start
		}
		return []markup.Range{{Start: at, End: at}}
	}
	var runs []markup.Range
	for _, s := range v.source[r.Start:r.End] {
		if n := len(runs); n > 0 && s.Start <= runs[n-1].End {
			runs[n-1].End = s.End
		} else {
			runs = append(runs, s)
		}
	}
	return runs
}
