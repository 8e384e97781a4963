package ordered

import (
	"cmp"
	"slices"
	"sync"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
)

// Pretty returns v indented by two spaces, with no final newline.
func (v Value) Pretty() []byte { return v.AppendPretty(make([]byte, 0, 2*len(v)), 0) }

// AppendPretty appends v as it stands at a depth within a pretty document.
func (v Value) AppendPretty(out []byte, depth int) []byte {
	for at := 0; at < len(v); at++ {
		switch c := v[at]; c {
		case '"':
			end := v.stringEnd(at)
			out = append(out, v[at:end]...)
			at = end - 1
		case '{', '[':
			if next := v[at+1]; next == '}' || next == ']' {
				out = append(out, c, next)
				at++
				continue
			}
			depth++
			out = newline(append(out, c), depth)
		case '}', ']':
			depth--
			out = append(newline(out, depth), c)
		case ',':
			out = newline(append(out, c), depth)
		case ':':
			out = append(out, ':', ' ')
		default:
			out = append(out, c)
		}
	}
	return out
}

// PrettyAround returns the pretty form of the object v in two parts: what comes
// before the value of key, and what comes after it. It writes them over room,
// as far as they fit.
func (v Value) PrettyAround(key string, room []byte) (before, after []byte) {
	quoted, separator, out := String(key), byte('{'), room[:0]
	v.members(func(k, member Value) bool {
		out = append(append(newline(append(out, separator), 1), k...), ':', ' ')
		separator = ','
		if k == quoted {
			before, out = slices.Clip(out), out[len(out):]
		} else {
			out = member.AppendPretty(out, 1)
		}
		return true
	})
	return before, append(out, "\n}"...)
}

func newline(out []byte, depth int) []byte {
	out = append(out, '\n')
	for range depth {
		out = append(out, ' ', ' ')
	}
	return out
}

// Canonical returns v with every object's keys in Unicode root collation order,
// array-index keys still first. Equal values have equal canonical forms.
func (v Value) Canonical() Value {
	if t := v.Type(); t != "object" && t != "array" {
		return v
	}
	s, ok := sorters.Get().(*sorter)
	if !ok {
		s = &sorter{collator: collate.New(language.Und), sortKeys: map[string]string{}}
	}
	defer sorters.Put(s)
	return Value(s.append(make([]byte, 0, len(v)), v))
}

// sorters keeps collators between calls: one is costly to make, and a queue
// repeats the same few keys in every item.
var sorters sync.Pool

type sorter struct {
	collator *collate.Collator
	sortKeys map[string]string
}

func (s *sorter) sortKey(key string) string {
	sortKey, ok := s.sortKeys[key]
	if !ok {
		sortKey = string(s.collator.KeyFromString(new(collate.Buffer), key))
		s.sortKeys[key] = sortKey
	}
	return sortKey
}

func (s *sorter) append(out []byte, v Value) []byte {
	if len(v) <= len("{}") || v[0] != '{' && v[0] != '[' {
		return append(out, v...)
	}
	type entry struct {
		rank       uint64
		sortKey    string
		key, value Value
	}
	entries := make([]entry, 0, 12)
	for _, e := range v.Elements() {
		entries = append(entries, entry{value: e})
	}
	v.members(func(key, member Value) bool {
		entries = append(entries, entry{rank(key.Text()), s.sortKey(key.Text()), key, member})
		return true
	})
	slices.SortStableFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.sortKey, b.sortKey))
	})
	separator := v[0]
	for _, e := range entries {
		out, separator = append(out, separator), ','
		if e.key != "" {
			out = append(append(out, e.key...), ':')
		}
		out = s.append(out, e.value)
	}
	return append(out, v[len(v)-1])
}
