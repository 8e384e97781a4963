package python

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// The flags of the re module.
const (
	ignoreCase = 2
	multiline  = 8
	dotAll     = 16
	unicodeRE  = 32
)

// pattern is a compiled regular expression. Go's syntax covers Python's, apart
// from look-around and back-references, whose results are unknown.
type pattern struct{ *regexp.Regexp }

func regexpModule() map[string]Value {
	table := map[string]native{
		"compile": func(t *Thread, a Args) Value { return t.pattern(t.Arg(a, 0), a.Or(1, "flags", 0)) },
		"escape":  func(t *Thread, a Args) Value { return regexp.QuoteMeta(t.Text(t.Arg(a, 0))) },
	}
	for name, flagsAt := range map[string]int{"match": 2, "search": 2, "findall": 2, "split": 3, "sub": 4} {
		table[name] = func(t *Thread, a Args) Value {
			return t.pattern(t.Arg(a, 0), a.Or(flagsAt, "flags", 0)).apply(t, name, Args{a.Positional[1:], a.Keywords})
		}
	}
	members := functions(table)
	for name, flag := range map[string]int{"IGNORECASE": ignoreCase, "MULTILINE": multiline, "DOTALL": dotAll, "UNICODE": unicodeRE} {
		members[name], members[choose(flag == dotAll, "S", name[:1])] = flag, flag
	}
	return members
}

func (t *Thread) pattern(source, flags Value) pattern {
	if p, ok := source.(pattern); ok {
		return p
	}
	text := strings.ReplaceAll(t.Text(source), `\Z`, `\z`)
	t.charge(200 + 20*len(text) + 2000*strings.Count(text, "{"))
	for i, flag := range []int{ignoreCase, multiline, dotAll} {
		if t.Int(flags)&flag != 0 {
			text = "(?" + "ims"[i:i+1] + ")" + text
		}
	}
	compiled, err := regexp.Compile(text)
	if err != nil {
		panic(t.Unmodelled("the regular expression " + text))
	}
	return pattern{compiled}
}

func (p pattern) Attr(_ *Thread, name string) Value {
	return &Func{Name: name, Call: func(t *Thread, a Args) Value { return p.apply(t, name, a) }}
}

func (p pattern) apply(t *Thread, operation string, a Args) Value {
	text := t.Text(t.Arg(a, choose(operation == "sub", 1, 0)))
	t.chargeProduct(len(text)+1, len(p.String())/8+1)
	switch operation {
	case "match", "search":
		if at := p.FindStringSubmatchIndex(text); at != nil && (operation == "search" || at[0] == 0) {
			return &match{p, text, at}
		}
		return nil
	case "findall":
		found := NewList()
		for _, m := range p.matches(text, 0) {
			groups := m.groups("")
			found.Items = append(found.Items, choose[Value](len(groups) > 2, NewTuple(groups[1:]...), groups[len(groups)-1]))
		}
		return found
	case "split":
		parts, from := NewList(), 0
		for _, m := range p.matches(text, t.Int(a.Or(1, "maxsplit", 0))) {
			if m.at[1] > m.at[0] {
				parts.Items = append(append(parts.Items, text[from:m.at[0]]), m.groups(nil)[1:]...)
				from = m.at[1]
			}
		}
		return NewList(append(parts.Items, text[from:])...)
	case "sub":
		var out strings.Builder
		from := 0
		for _, m := range p.matches(text, t.Int(a.Or(2, "count", 0))) {
			out.WriteString(text[from:m.at[0]] + m.expand(t, a.Positional[0]))
			from = m.at[1]
		}
		return out.String() + text[from:]
	}
	return t.Unmodelled("a pattern's ." + operation)
}

// matches returns at most limit matches, or all of them for a limit of 0.
func (p pattern) matches(text string, limit int) (all []*match) {
	for _, at := range p.FindAllStringSubmatchIndex(text, choose(limit == 0, -1, limit)) {
		all = append(all, &match{p, text, at})
	}
	return all
}

type match struct {
	pattern pattern
	text    string
	at      []int
}

// groups returns the whole match and then each group.
func (m *match) groups(unmatched Value) (groups []Value) {
	for span := range slices.Chunk(m.at, 2) {
		if span[0] < 0 {
			groups = append(groups, unmatched)
		} else {
			groups = append(groups, m.text[span[0]:span[1]])
		}
	}
	return groups
}

func (m *match) expand(t *Thread, replacement Value) string {
	template, ok := replacement.(string)
	if !ok {
		return t.Text(t.Call(replacement, m))
	}
	var out strings.Builder
	for {
		before, rest, _ := strings.Cut(template, `\`)
		out.WriteString(t.Text(before))
		if rest == "" {
			return out.String()
		}
		if !isDigit(rest[0]) {
			panic(t.Unmodelled("the replacement " + template))
		}
		t.charge(len(m.at))
		out.WriteString(t.Text(t.index(NewList(m.groups("")...), int(rest[0]-'0'))))
		template = rest[1:]
	}
}

func (m *match) Attr(_ *Thread, name string) Value {
	return &Func{Name: name, Call: func(t *Thread, a Args) Value {
		switch {
		case name == "groups":
			return NewTuple(m.groups(a.Or(0, "default", nil))[1:]...)
		case name == "group" && len(a.Positional) < 2:
			which := a.Or(0, "", 0)
			if label, ok := which.(string); ok {
				which = slices.Index(m.pattern.SubexpNames(), label)
			}
			return t.index(NewList(m.groups(nil)...), which)
		case (name == "start" || name == "end") && len(a.Positional) == 0:
			return utf8.RuneCountInString(m.text[:m.at[choose(name == "start", 0, 1)]])
		}
		return t.Unmodelled("a match's ." + name)
	}}
}
