package ordered

import (
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Value is a JSON value in compact form. The empty Value is an absent one:
// reading from it gives absent values, and objects leave it out.
type Value string

// The literals.
const (
	Null  Value = "null"
	True  Value = "true"
	False Value = "false"
)

// Type returns "object", "array", "string", "number", "boolean", "null", or ""
// for an absent value.
func (v Value) Type() string {
	if v == "" {
		return ""
	}
	switch v[0] {
	case '{':
		return "object"
	case '[':
		return "array"
	case '"':
		return "string"
	case 't', 'f':
		return "boolean"
	case 'n':
		return "null"
	}
	return "number"
}

// Text returns the text of a string, and "" for anything else.
func (v Value) Text() string {
	if v == "" || v[0] != '"' {
		return ""
	}
	s := string(v[1 : len(v)-1])
	i := strings.IndexByte(s, '\\')
	if i < 0 {
		return s
	}
	text := make([]byte, 0, len(s))
	for ; i >= 0; i = strings.IndexByte(s, '\\') {
		r, size := unescape(s[i:])
		text = utf8.AppendRune(append(text, s[:i]...), r)
		s = s[i+size:]
	}
	return string(append(text, s...))
}

// Float returns a number, and whether v is one.
func (v Value) Float() (float64, bool) {
	if v.Type() != "number" {
		return 0, false
	}
	f, err := strconv.ParseFloat(string(v), 64)
	return f, err == nil
}

// Get follows keys through nested objects.
func (v Value) Get(keys ...string) Value {
	for _, key := range keys {
		var found Value
		for k, member := range v.Members() {
			if k == key {
				found = member
				break
			}
		}
		v = found
	}
	return v
}

// Members yields the keys and values of an object, in order.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		v.members(func(key, member Value) bool { return yield(key.Text(), member) })
	}
}

func (v Value) members(yield func(key, member Value) bool) {
	if v == "" || v[0] != '{' {
		return
	}
	for at := 1; at < len(v)-1; {
		colon := v.stringEnd(at)
		end := v.end(colon + 1)
		if !yield(v[at:colon], v[colon+1:end]) {
			return
		}
		at = end + 1
	}
}

// Elements returns the elements of an array, and nil for anything else.
func (v Value) Elements() []Value {
	if v == "" || v[0] != '[' {
		return nil
	}
	var elements []Value
	for at := 1; at < len(v)-1; {
		end := v.end(at)
		elements = append(elements, v[at:end])
		at = end + 1
	}
	return elements
}

// end returns the offset just past the value that starts at offset at.
func (v Value) end(at int) int {
	for depth := 0; ; at++ {
		switch v[at] {
		case '"':
			at = v.stringEnd(at) - 1
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth < 0 {
				return at
			}
		case ',':
			if depth == 0 {
				return at
			}
		}
	}
}

func (v Value) stringEnd(at int) int {
	for at++; v[at] != '"'; at++ {
		if v[at] == '\\' {
			at++
		}
	}
	return at + 1
}

// With returns the object v with key set to member: in its old place, else
// last. An absent member removes the key.
func (v Value) With(key string, member Value) Value {
	quoted, found := String(key), false
	var b builder
	v.members(func(k, old Value) bool {
		if k == quoted {
			old, found = member, true
		}
		b.add(k, old)
		return true
	})
	if !found {
		b.add(quoted, member)
	}
	return b.object()
}

// Field is a member of an object that is being built.
type Field struct {
	key   string
	value Value
}

// F pairs a key with its value.
func F(key string, value Value) Field { return Field{key, value} }

// S pairs a key with a string, which is left out if it is empty.
func S(key, text string) Field {
	if text == "" {
		return Field{}
	}
	return Field{key, String(text)}
}

// Object builds an object of the fields that are present, in the order given.
// Their keys must differ.
func Object(fields ...Field) Value {
	var b builder
	for _, f := range fields {
		if f.value != "" {
			b.add(String(f.key), f.value)
		}
	}
	return b.object()
}

type builder []byte

func (b *builder) add(key, member Value) {
	if member != "" {
		*b = append(append(append(append(*b, ','), key...), ':'), member...)
	}
}

func (b *builder) object() Value {
	if len(*b) == 0 {
		return "{}"
	}
	(*b)[0] = '{'
	return Value(append(*b, '}'))
}

// Array builds an array.
func Array(elements ...Value) Value {
	size := 2
	for _, e := range elements {
		size += len(e) + 1
	}
	var b strings.Builder
	b.Grow(size)
	b.WriteByte('[')
	for i, e := range elements {
		if i > 0 {
			b.WriteByte(',')
		}
		b.WriteString(string(e))
	}
	b.WriteByte(']')
	return Value(b.String())
}

// String builds a string.
func String(text string) Value {
	out := append(make([]byte, 0, len(text)+2), '"')
	for _, r := range text {
		out = appendRune(out, r)
	}
	return Value(append(out, '"'))
}

// Strings builds an array of strings, or an absent value if there are none.
func Strings(texts []string) Value {
	if len(texts) == 0 {
		return ""
	}
	elements := make([]Value, len(texts))
	for i, text := range texts {
		elements[i] = String(text)
	}
	return Array(elements...)
}

// Int builds a number.
func Int(n int) Value { return Value(appendNumber(nil, float64(n))) }

func appendRune(out []byte, r rune) []byte {
	if r >= ' ' && r != '"' && r != '\\' && !utf16.IsSurrogate(r) {
		return utf8.AppendRune(out, r)
	}
	if i := strings.IndexRune("\"\\\b\f\n\r\t", r); i >= 0 {
		return append(out, '\\', `"\bfnrt`[i])
	}
	return fmt.Appendf(out, `\u%04x`, r)
}

func appendNumber(out []byte, f float64) []byte {
	switch size := math.Abs(f); {
	case size == 0:
		return append(out, '0')
	case math.IsInf(size, 0):
		return append(out, Null...)
	case size >= 1e-6 && size < 1e21:
		return strconv.AppendFloat(out, f, 'f', -1, 64)
	}
	return append(out, strings.Replace(strconv.FormatFloat(f, 'e', -1, 64), "e-0", "e-", 1)...)
}
