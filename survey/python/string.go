package python

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const whitespace = " \t\n\r\v\f"

type stringMethod = func(t *Thread, s string, a Args) Value

func stringMethods() methodsOf[string] {
	return methodsOf[string]{
		"lower": recase(strings.ToLower), "upper": recase(strings.ToUpper), "title": recase(titleCase),
		"capitalize": recase(capitalize), "swapcase": recase(swapCase),
		"encode": recase(strings.Clone), "decode": recase(strings.Clone),
		"strip": trimmer(strings.Trim), "lstrip": trimmer(strings.TrimLeft), "rstrip": trimmer(strings.TrimRight),
		"find": finder(strings.Index, false), "rfind": finder(strings.LastIndex, false),
		"index": finder(strings.Index, true), "rindex": finder(strings.LastIndex, true),
		"ljust": padder('<'), "rjust": padder('>'), "center": padder('^'),
		"split": split, "rsplit": splitFromEnd, "splitlines": splitLines,
		"partition": partitioner(strings.Index, 0), "rpartition": partitioner(strings.LastIndex, 2),
		"format":    func(t *Thread, s string, a Args) Value { return t.braces(t.Text(s), a) },
		"join":      func(t *Thread, s string, a Args) Value { return t.join(s, t.Arg(a, 0)) },
		"count":     func(t *Thread, s string, a Args) Value { return strings.Count(t.Text(s), t.Text(t.Arg(a, 0))) },
		"translate": func(t *Thread, _ string, _ Args) Value { return t.Unmodelled("translate()") },
		"replace": func(t *Thread, s string, a Args) Value {
			old, with := t.Text(t.Arg(a, 0)), t.Text(t.Arg(a, 1))
			t.chargeProduct(strings.Count(t.Text(s), old), len(with)/16+1)
			return strings.Replace(s, old, with, t.Int(a.Or(2, "", -1)))
		},
		"zfill": func(t *Thread, s string, a Args) Value {
			l, sign := layout{fill: "0", align: '=', width: t.Int(t.Arg(a, 0))}, 0
			t.chargeBytes(max(l.width, len(s)))
			if strings.HasPrefix(s, "-") || strings.HasPrefix(s, "+") {
				sign = 1
			}
			return l.pad(s[:sign], s[sign:])
		},
	}
}

func stringTests() methodsOf[string] {
	every := func(test func(rune) bool) stringMethod {
		return func(t *Thread, s string, _ Args) Value {
			return s != "" && !strings.ContainsFunc(t.Text(s), func(r rune) bool { return !test(r) })
		}
	}
	cased := func(convert func(string) string) stringMethod {
		return func(t *Thread, s string, _ Args) Value {
			return convert(t.Text(s)) == s && strings.ToLower(s) != strings.ToUpper(s)
		}
	}
	affix := func(has func(s, affix string) bool) stringMethod {
		return func(t *Thread, s string, a Args) Value {
			s = t.substring(s, slice{lower: a.Or(1, "", nil), upper: a.Or(2, "", nil)})
			if tuple, ok := t.Arg(a, 0).(*List); ok {
				return slices.ContainsFunc(t.Items(tuple), func(v Value) bool { return has(s, t.Text(v)) })
			}
			return has(s, t.Text(a.Positional[0]))
		}
	}
	return methodsOf[string]{
		"isdigit": every(unicode.IsDigit), "isdecimal": every(unicode.IsDigit), "isnumeric": every(unicode.IsNumber),
		"isalpha": every(unicode.IsLetter), "isspace": every(unicode.IsSpace),
		"isalnum": every(func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }),
		"islower": cased(strings.ToLower), "isupper": cased(strings.ToUpper), "istitle": cased(titleCase),
		"startswith": affix(strings.HasPrefix), "endswith": affix(strings.HasSuffix),
	}
}

func recase(convert func(string) string) stringMethod {
	return func(t *Thread, s string, _ Args) Value { return convert(t.Text(s)) }
}

func titleCase(s string) string {
	inWord := false
	return strings.Map(func(r rune) rune {
		convert := choose(inWord, unicode.ToLower, unicode.ToUpper)
		inWord = unicode.IsLetter(r)
		return convert(r)
	}, s)
}

func capitalize(s string) string {
	_, n := utf8.DecodeRuneInString(s)
	return strings.ToUpper(s[:n]) + strings.ToLower(s[n:])
}

func swapCase(s string) string {
	return strings.Map(func(r rune) rune { return choose(unicode.IsUpper(r), unicode.ToLower, unicode.ToUpper)(r) }, s)
}

func trimmer(trim func(s, chars string) string) stringMethod {
	return func(t *Thread, s string, a Args) Value {
		chars := whitespace
		if given := a.Or(0, "", nil); given != nil {
			chars = t.Text(given)
		}
		t.chargeProduct(len(s)/16, 1+len(chars)/16)
		return trim(s, chars)
	}
}

func finder(find func(s, part string) int, raises bool) stringMethod {
	return func(t *Thread, s string, a Args) Value {
		within := slice{lower: a.Or(1, "", nil), upper: a.Or(2, "", nil)}
		from, _, _ := t.bounds(within, utf8.RuneCountInString(s))
		s = t.substring(s, within)
		if at := find(s, t.Text(t.Arg(a, 0))); at >= 0 {
			return from + utf8.RuneCountInString(s[:at])
		}
		if raises {
			t.Raise("ValueError", "substring not found")
		}
		return -1
	}
}

func padder(align byte) stringMethod {
	return func(t *Thread, s string, a Args) Value {
		l := layout{fill: t.substring(t.Text(a.Or(1, "", " ")), 0), align: align, width: max(0, t.Int(t.Arg(a, 0)))}
		t.charge(max(l.width, len(s)) / 4)
		if missing := l.width - utf8.RuneCountInString(s); align == '^' && missing > 0 && missing&l.width&1 == 1 {
			s = l.fill + s // center() puts the odd space first when the width is odd
		}
		return l.pad("", s)
	}
}

func partitioner(find func(s, part string) int, wholeAt int) stringMethod {
	return func(t *Thread, s string, a Args) Value {
		separator := t.Text(t.Arg(a, 0))
		if at := find(t.Text(s), separator); at >= 0 {
			return NewTuple(s[:at], separator, s[at+len(separator):])
		}
		parts := NewTuple("", "", "")
		parts.Items[wholeAt] = s
		return parts
	}
}

func split(t *Thread, s string, a Args) Value {
	separator, limit := a.Or(0, "sep", nil), t.Int(a.Or(1, "maxsplit", -1))
	if separator == "" {
		t.Raise("ValueError", "empty separator")
	}
	parts := NewList()
	for s, more := t.Text(s), true; more; limit-- {
		t.charge(2)
		part := s
		if separator == nil {
			if s = strings.TrimLeft(s, whitespace); s == "" {
				break
			}
			at := strings.IndexAny(s, whitespace)
			if part, more = s, at >= 0 && limit != 0; more {
				part, s = s[:at], s[at:]
			}
		} else if more = limit != 0; more {
			part, s, more = strings.Cut(s, t.Text(separator))
		}
		parts.Items = append(parts.Items, part)
	}
	return parts
}

// splitFromEnd splits the mirror image.
func splitFromEnd(t *Thread, s string, a Args) Value {
	mirror := func(v Value) Value { return t.index(v, slice{step: -1}) }
	separator := a.Or(0, "sep", nil)
	if separator != nil {
		separator = mirror(separator)
	}
	parts := split(t, t.Text(mirror(s)), Args{Positional: []Value{separator, a.Or(1, "maxsplit", -1)}}).(*List)
	for i, part := range parts.Items {
		parts.Items[i] = mirror(part)
	}
	return mirror(parts)
}

func splitLines(t *Thread, s string, a Args) Value {
	lines, keepEnds := NewList(), t.Bool(a.Or(0, "keepends", false))
	for line := range strings.Lines(t.Text(s)) {
		t.charge(2)
		lines.Items = append(lines.Items, choose(keepEnds, line, strings.TrimRight(line, "\r\n")))
	}
	return lines
}

func (t *Thread) join(separator string, sequence Value) string {
	items := t.Items(sequence)
	t.chargeProduct(len(items), len(separator)/16+1)
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = t.Text(item)
	}
	return strings.Join(parts, separator)
}
