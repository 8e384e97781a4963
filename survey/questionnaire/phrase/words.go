package phrase

import (
	"slices"
	"strings"
)

// words is a run of tokens. The grammar reads by shortening one from the
// front, and backtracks by keeping a copy.
type words []token

// match returns the longest phrase at the front that means one of terms.
func (w words) match(terms ...term) meaning {
	var best meaning
	if len(w) == 0 {
		return best
	}
	for _, m := range w[0].meanings {
		if m.length > best.length && m.length <= len(w) && slices.Contains(terms, m.term) {
			best = m
		}
	}
	return best
}

func (w words) at(terms ...term) bool { return w.match(terms...).length > 0 }

// longest returns the length of the longest phrase at the front, whatever it means.
func (w words) longest() int {
	n := 0
	if len(w) > 0 {
		for _, m := range w[0].meanings {
			if m.length <= len(w) && !m.quiet {
				n = max(n, m.length)
			}
		}
	}
	return n
}

// take consumes the longest phrase that means one of terms and returns which.
func (w *words) take(terms ...term) term {
	m := w.match(terms...)
	*w = (*w)[m.length:]
	return m.term
}

func (w *words) eat(terms ...term) bool { return w.take(terms...) != "" }

// skip consumes phrases of terms, but none that only begins a longer phrase.
func (w *words) skip(terms ...term) {
	for {
		n := w.match(terms...).length
		if n == 0 || n < w.longest() {
			return
		}
		*w = (*w)[n:]
	}
}

// after consumes one of terms, passing over phrases of before to reach it. It
// consumes nothing when there is none.
func (w *words) after(before []term, terms ...term) term {
	for rest := *w; ; {
		if t := rest.take(terms...); t != "" {
			*w = rest
			return t
		}
		if !rest.eat(before...) {
			return ""
		}
	}
}

// next is after, passing over filler.
func (w *words) next(terms ...term) term { return w.after([]term{"filler"}, terms...) }

func (w words) is(sign string) bool {
	return len(w) > 0 && w[0].kind == signToken && w[0].text == sign
}

func (w *words) eatSign(sign string) bool {
	ok := w.is(sign)
	if ok {
		*w = (*w)[1:]
	}
	return ok
}

// index returns where a phrase of terms first begins, or -1. A phrase inside a
// longer one does not count: there is no "not" in "not applicable".
func (w words) index(terms ...term) int {
	for i := 0; i < len(w); {
		n := w[i:].longest()
		if m := w[i:].match(terms...); m.length > 0 && m.length >= n {
			return i
		}
		i += max(n, 1)
	}
	return -1
}

func (w words) has(terms ...term) bool { return w.index(terms...) >= 0 }

// mentions reports whether a phrase of terms stands anywhere, even inside another.
func (w words) mentions(terms ...term) bool {
	for i := range w {
		if w[i:].at(terms...) {
			return true
		}
	}
	return false
}

// only reports whether w holds nothing but phrases of terms.
func (w words) only(terms ...term) bool {
	for w.eat(terms...) {
	}
	return len(w) == 0
}

// upTo returns what stands before rest, which must be a tail of w.
func (w words) upTo(rest words) words { return w[:len(w)-len(rest)] }

// String returns the words as they were written.
func (w words) String() string {
	if len(w) == 0 {
		return ""
	}
	return w[0].source[w[0].start:w[len(w)-1].end]
}

// capitals reports whether the words are written in capitals.
func (w words) capitals() bool {
	s := w.String()
	return s == strings.ToUpper(s) && s != strings.ToLower(s)
}

// closing returns the index of the bracket that closes the one at the front, or -1.
func (w words) closing() int {
	depth := 0
	for i := range w {
		if w[i:].is("(") {
			depth++
		} else if w[i:].is(")") {
			depth--
		}
		if depth <= 0 {
			return max(-1, i-btoi(i == 0))
		}
	}
	return -1
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}

// bare drops the brackets that enclose all of w.
func (w words) bare() words {
	for len(w) > 1 {
		angled := w.is("<") && w[len(w)-1:].is(">")
		if !angled && w.closing() != len(w)-1 {
			break
		}
		w = w[1 : len(w)-1]
	}
	return w
}

// sentences splits at full stops, semicolons and line ends outside brackets.
func (w words) sentences() []words {
	var out []words
	from := 0
	for i := 0; i <= len(w); i++ {
		if end := w[i:].closing(); end > 0 {
			i += end
			continue
		}
		if n := w[i:].longest(); n > 1 { // "max. 3", "no. of"
			i += n - 1
			continue
		}
		if i < len(w) && (w[i].kind != signToken || !slices.Contains([]string{".", ";", "\n", "!", "|", "·"}, w[i].text)) {
			continue
		}
		if i > 0 && i+1 < len(w) && w[i:].is(";") && isNumber(w[i-1]) && isNumber(w[i+1]) { // "flip 1-4; 4-1"
			continue
		}
		if i > from {
			out = append(out, w[from:i].bare())
		}
		from = i + 1
	}
	return out
}

// plain returns the words and numbers alone, with quotations opened up.
func (w words) plain() []string {
	var out []string
	for _, t := range w {
		switch t.kind {
		case quoteToken:
			out = append(out, tokenize(t.text).plain()...)
		case wordToken, numberToken:
			out = append(out, t.text)
		case signToken:
		}
	}
	return out
}

// spells returns how many tokens at the front spell name, ignoring signs
// between them and plural endings, or 0.
func (w words) spells(name []string) int {
	i := 0
	for k, word := range name {
		for k > 0 && i < len(w) && w[i].kind == signToken {
			i++
		}
		if i == len(w) || w[i].kind == quoteToken || singular(w[i].text) != singular(word) {
			return 0
		}
		i++
	}
	return i
}

func singular(word string) string {
	if len(word) > 2 {
		return strings.TrimSuffix(word, "s")
	}
	return word
}

// stem is enough of a word to tell that two forms of it are the same.
func stem(word string) string {
	word = singular(word)
	return word[:min(len(word), 5)]
}
