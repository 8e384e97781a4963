// Package ordered is JSON as JavaScript reads and writes it: keys keep their
// order, and numbers and strings have one spelling. A session file's hashes are
// taken over these forms, in which encoding/json differs at several points.
//
// A value is held as its compact text, so a parsed document costs no more
// memory than its bytes, and a part of it is a substring.
package ordered

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"
)

// MaxDepth is the deepest nesting that Parse accepts.
const MaxDepth = 200

// Parse reads one JSON value. An error names the line at fault.
func Parse(data []byte) (Value, error) {
	if !utf8.Valid(data) {
		return "", errors.New("it is not UTF-8 text")
	}
	p := parser{in: data, out: make([]byte, 0, len(data)*2/3)}
	err := p.value(0)
	if p.space(); err == nil && p.at < len(data) {
		err = p.fail("the end of the text")
	}
	return Value(unsafe.String(unsafe.SliceData(p.out), len(p.out))), err //nolint:gosec // nothing else holds the bytes, and a copy would be as large as the document
}

type parser struct {
	in, out []byte
	at      int
	members []member // of every open object
}

// member is where a key and its value stand in the output.
type member struct{ start, keyEnd, end int }

func (p *parser) fail(want string) error {
	line := 1 + bytes.Count(p.in[:min(p.at, len(p.in))], []byte{'\n'})
	if p.at >= len(p.in) {
		return fmt.Errorf("the JSON is cut short at line %d", line)
	}
	r, _ := utf8.DecodeRune(p.in[p.at:])
	return fmt.Errorf("the JSON is broken at line %d: found %q, expected %s", line, r, want)
}

// space skips white space and returns the next byte, or 0 at the end.
func (p *parser) space() byte {
	for i, c := range p.in[p.at:] {
		if c != ' ' && c != '\n' && c != '\r' && c != '\t' {
			p.at += i
			return c
		}
	}
	p.at = len(p.in)
	return 0
}

// take copies c to the output if it comes next.
func (p *parser) take(c byte) bool {
	if p.space() != c {
		return false
	}
	p.out = append(p.out, c)
	p.at++
	return true
}

func (p *parser) value(depth int) error {
	switch c := p.space(); {
	case c == '"':
		return p.string()
	case (c == '{' || c == '[') && depth == MaxDepth:
		return fmt.Errorf("the JSON is nested deeper than the limit of %d", MaxDepth)
	case p.take('{'):
		return p.object(depth + 1)
	case p.take('['):
		return p.array(depth + 1)
	case c == '-' || c >= '0' && c <= '9':
		return p.number()
	}
	for _, word := range [...]string{"true", "false", "null"} {
		if bytes.HasPrefix(p.in[p.at:], []byte(word)) {
			p.out = append(p.out, word...)
			p.at += len(word)
			return nil
		}
	}
	return p.fail("a value")
}

func (p *parser) array(depth int) error {
	for first := true; !p.take(']'); first = false {
		if !first && !p.take(',') {
			return p.fail("a comma or ]")
		}
		if err := p.value(depth); err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) object(depth int) error {
	base := len(p.members)
	for !p.take('}') {
		if len(p.members) > base && !p.take(',') {
			return p.fail("a comma or }")
		}
		m := member{start: len(p.out)}
		if p.space() != '"' {
			return p.fail("a key")
		}
		if err := p.string(); err != nil {
			return err
		}
		m.keyEnd = len(p.out)
		if !p.take(':') {
			return p.fail("a colon")
		}
		if err := p.value(depth); err != nil {
			return err
		}
		m.end = len(p.out)
		p.members = append(p.members, m)
	}
	if members := p.members[base:]; !p.inOrder(members) {
		p.reorder(members)
	}
	p.members = p.members[:base]
	return nil
}

func (p *parser) key(m member) []byte { return p.out[m.start+1 : m.keyEnd-1] }

// inOrder is the quick check that an object needs no reordering.
func (p *parser) inOrder(members []member) bool {
	const pairwiseLimit = 24
	if len(members) > pairwiseLimit {
		return false
	}
	for i, m := range members {
		key := p.key(m)
		if len(key) > 0 && key[0] >= '0' && key[0] <= '9' {
			return false
		}
		for _, earlier := range members[:i] {
			if bytes.Equal(key, p.key(earlier)) {
				return false
			}
		}
	}
	return true
}

// reorder gives a repeated key its first place and last value, and moves
// array-index keys to the front.
func (p *parser) reorder(members []member) {
	place := make(map[string]int, len(members))
	var kept []member
	for _, m := range members {
		if i, seen := place[string(p.key(m))]; seen {
			kept[i] = m
			continue
		}
		place[string(p.key(m))] = len(kept)
		kept = append(kept, m)
	}
	slices.SortStableFunc(kept, func(a, b member) int {
		return cmp.Compare(rank(string(p.key(a))), rank(string(p.key(b))))
	})
	var body []byte
	for _, m := range kept {
		body = append(append(body, p.out[m.start:m.end]...), ',')
	}
	body[len(body)-1] = '}'
	p.out = append(p.out[:members[0].start], body...)
}

// rank is an array-index key's number. Every other key ranks after those.
func rank(key string) uint64 {
	if key == "" || key[0] > '9' || key[0] == '0' && key != "0" {
		return math.MaxUint32
	}
	n, err := strconv.ParseUint(key, 10, 32)
	if err != nil {
		return math.MaxUint32
	}
	return n
}

func (p *parser) accept(set string) bool {
	for i := range len(set) {
		if p.at < len(p.in) && p.in[p.at] == set[i] {
			p.at++
			return true
		}
	}
	return false
}

func (p *parser) digits() bool {
	start := p.at
	for p.at < len(p.in) && p.in[p.at] >= '0' && p.in[p.at] <= '9' {
		p.at++
	}
	return p.at > start
}

func (p *parser) number() error {
	start := p.at
	p.accept("-")
	ok := p.accept("0") || p.digits()
	if ok && p.accept(".") {
		ok = p.digits()
	}
	if ok && p.accept("eE") {
		p.accept("+-")
		ok = p.digits()
	}
	if !ok {
		return p.fail("a digit")
	}
	f, _ := strconv.ParseFloat(string(p.in[start:p.at]), 64) // an overflow gives an infinity
	p.out = appendNumber(p.out, f)
	return nil
}

func (p *parser) string() error {
	from := p.at
	for p.at++; p.at < len(p.in); {
		switch c := p.in[p.at]; {
		case c == '"':
			p.at++
			p.out = append(p.out, p.in[from:p.at]...)
			return nil
		case c == '\\':
			p.out = append(p.out, p.in[from:p.at]...)
			r, size := unescape(string(p.in[p.at:min(p.at+12, len(p.in))]))
			if size == 0 {
				return p.fail("an escape")
			}
			p.out = appendRune(p.out, r)
			p.at += size
			from = p.at
		case c < ' ':
			return p.fail("a closing quote")
		default:
			p.at++
		}
	}
	return p.fail("a closing quote")
}

// unescape reads the escape that starts s, or a surrogate pair of them. The
// size is 0 if there is none.
func unescape(s string) (r rune, size int) {
	const letters, meanings = `"\/bfnrt`, "\"\\/\b\f\n\r\t"
	for i := range len(letters) {
		if len(s) > 1 && s[1] == letters[i] {
			return rune(meanings[i]), 2
		}
	}
	r, ok := codeUnit(s)
	if !ok {
		return 0, 0
	}
	if low, ok := codeUnit(s[6:]); ok && utf16.DecodeRune(r, low) != utf8.RuneError {
		return utf16.DecodeRune(r, low), 12
	}
	return r, 6
}

func codeUnit(s string) (rune, bool) {
	if len(s) < 6 || s[:2] != `\u` {
		return 0, false
	}
	n, err := strconv.ParseUint(s[2:6], 16, 16)
	return rune(n), err == nil
}
