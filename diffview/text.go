// Package diffview owns the buffer, its undo history, the reviewed base and the
// hunks between the two. It keeps every byte as given, line endings included,
// and does no I/O.
//
// Offsets count bytes and lines are 0-based indexes. Text, Diff and Snapshot
// are immutable values that any goroutine may keep.
package diffview

import (
	"sort"
	"strings"
)

// chunkSize bounds the bytes that an edit copies, unless one line is longer.
const chunkSize = 8 << 10

// Text is an immutable text, indexed by line. An edited Text shares all but the
// edited part with the one it came from. The zero value is empty.
type Text struct {
	chunks      []chunk
	size, lines int
	whole       string // all of it, until it is edited
}

// chunk is a run of whole lines.
type chunk struct {
	text         string
	starts       []uint32 // of each line, within text
	offset, line int      // of its first line, within the Text
}

// NewText indexes s.
func NewText(s string) Text {
	t := join(split(nil, s))
	t.whole = s
	return t
}

func split(chunks []chunk, s string) []chunk {
	for s != "" {
		end := len(s)
		if end > chunkSize+chunkSize/2 {
			end = chunkSize + lineLength(s[chunkSize:])
		}
		c := chunk{text: s[:end], starts: make([]uint32, 0, strings.Count(s[:end], "\n")+1)}
		for at := 0; at < end; at += lineLength(s[at:]) {
			c.starts = append(c.starts, uint32(at))
		}
		chunks, s = append(chunks, c), s[end:]
	}
	return chunks
}

// lineLength measures the first line of s, with its ending.
func lineLength(s string) int {
	if i := strings.IndexByte(s, '\n'); i >= 0 {
		return i + 1
	}
	return len(s)
}

func join(chunks []chunk) Text {
	t := Text{chunks: chunks}
	for i := range chunks {
		chunks[i].offset, chunks[i].line = t.size, t.lines
		t.size += len(chunks[i].text)
		t.lines += len(chunks[i].starts)
	}
	return t
}

// Len is the size in bytes.
func (t Text) Len() int { return t.size }

// Lines counts the lines. A final line ending does not start another.
func (t Text) Lines() int { return t.lines }

// String returns the whole text.
func (t Text) String() string { return t.Slice(0, t.size) }

// Line returns line i with its ending, or "" past the end.
func (t Text) Line(i int) string { return t.Slice(t.LineStart(i), t.LineStart(i+1)) }

// Content returns line i without its ending.
func (t Text) Content(i int) string {
	line, ended := strings.CutSuffix(t.Line(i), "\n")
	if ended {
		line = strings.TrimSuffix(line, "\r")
	}
	return line
}

// LineStart is the offset of line i, or Len past the end.
func (t Text) LineStart(i int) int {
	if i >= t.lines {
		return t.size
	}
	if i <= 0 {
		return 0
	}
	c := &t.chunks[sort.Search(len(t.chunks), func(k int) bool { return t.chunks[k].line > i })-1]
	return c.offset + int(c.starts[i-c.line])
}

// LineAt is the line that holds offset. After a final line ending it is Lines,
// the empty line on which a cursor can stand.
func (t Text) LineAt(offset int) int {
	if offset <= 0 || t.size == 0 {
		return 0
	}
	c := &t.chunks[t.chunkAt(offset)]
	if offset >= t.size && strings.HasSuffix(c.text, "\n") {
		return t.lines
	}
	return c.line + sort.Search(len(c.starts), func(k int) bool { return int(c.starts[k]) > offset-c.offset }) - 1
}

func (t Text) chunkAt(offset int) int {
	return sort.Search(len(t.chunks), func(k int) bool { return t.chunks[k].offset > offset }) - 1
}

// Slice returns the bytes from start up to end, both clamped to the text.
func (t Text) Slice(start, end int) string {
	start, end = max(start, 0), min(end, t.size)
	if start >= end {
		return ""
	}
	if t.whole != "" {
		return t.whole[start:end]
	}
	k := t.chunkAt(start)
	if c := &t.chunks[k]; end <= c.offset+len(c.text) {
		return c.text[start-c.offset : end-c.offset]
	}
	var b strings.Builder
	b.Grow(end - start)
	for ; k < len(t.chunks) && t.chunks[k].offset < end; k++ {
		c := &t.chunks[k]
		b.WriteString(c.text[max(start-c.offset, 0):min(end-c.offset, len(c.text))])
	}
	return b.String()
}

// Span returns the lines from first up to end, with their endings.
func (t Text) Span(first, end int) string { return t.Slice(t.LineStart(first), t.LineStart(end)) }

// lineList returns the lines from first up to end without copying them.
func (t Text) lineList(first, end int) []string {
	lines := make([]string, 0, end-first)
	if first == end {
		return lines
	}
	for _, c := range t.chunks[t.chunkAt(t.LineStart(first)):] {
		for i := max(first-c.line, 0); i < len(c.starts); i++ {
			stop := len(c.text)
			if i+1 < len(c.starts) {
				stop = int(c.starts[i+1])
			}
			if lines = append(lines, c.text[c.starts[i]:stop]); len(lines) == end-first {
				return lines
			}
		}
	}
	return lines
}

// Newline is the ending that a line added at line i should get: that of the
// line itself, or else of the one before.
func (t Text) Newline(i int) string {
	line := t.Line(i)
	if !strings.HasSuffix(line, "\n") {
		line = t.Line(i - 1)
	}
	if strings.HasSuffix(line, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// Equal reports whether both hold the same bytes.
func (t Text) Equal(u Text) bool { return t.size == u.size && commonHead(t, u) == t.size }

// SameUpTo counts the bytes at the start that both have alike.
func (t Text) SameUpTo(u Text) int { return commonHead(t, u) }

// replace returns the text with s in place of the bytes from start up to end.
func (t Text) replace(start, end int, s string) Text {
	if t.size == 0 {
		return NewText(s)
	}
	// The chunk that holds end is rebuilt too, so chunks still end with a line.
	first, last := t.chunkAt(start), t.chunkAt(end)
	head, tail := t.chunks[first], t.chunks[last]
	chunks := append(make([]chunk, 0, len(t.chunks)+1), t.chunks[:first]...)
	chunks = split(chunks, head.text[:start-head.offset]+s+tail.text[end-tail.offset:])
	return join(append(chunks, t.chunks[last+1:]...))
}

// commonHead counts the bytes that both start with. Shared chunks compare at once.
func commonHead(a, b Text) int {
	n := 0
	for i := 0; i < min(len(a.chunks), len(b.chunks)) && a.chunks[i].text == b.chunks[i].text; i++ {
		n += len(a.chunks[i].text)
	}
	for n < a.size && n < b.size {
		x, y := &a.chunks[a.chunkAt(n)], &b.chunks[b.chunkAt(n)]
		s, t := x.text[n-x.offset:], y.text[n-y.offset:]
		same := commonPrefix(s, t)
		if n += same; same < min(len(s), len(t)) {
			break
		}
	}
	return n
}

// commonTail counts the bytes that both end with, up to limit.
func commonTail(a, b Text, limit int) int {
	n := 0
	for i, j := len(a.chunks)-1, len(b.chunks)-1; min(i, j) >= 0 && a.chunks[i].text == b.chunks[j].text; i, j = i-1, j-1 {
		n += len(a.chunks[i].text)
	}
	for n < limit {
		x, y := &a.chunks[a.chunkAt(a.size-n-1)], &b.chunks[b.chunkAt(b.size-n-1)]
		s, t := x.text[:a.size-n-x.offset], y.text[:b.size-n-y.offset]
		same := commonSuffix(s, t)
		if n += same; same < min(len(s), len(t)) {
			break
		}
	}
	return min(n, limit)
}

// commonPrefix halves its stride, so that long equal runs go at memcmp's speed.
func commonPrefix(a, b string) int {
	n, limit := 0, min(len(a), len(b))
	for stride := min(limit, chunkSize); stride > 0; stride /= 2 {
		for n+stride <= limit && a[n:n+stride] == b[n:n+stride] {
			n += stride
		}
	}
	return n
}

func commonSuffix(a, b string) int {
	n, limit := 0, min(len(a), len(b))
	for stride := min(limit, chunkSize); stride > 0; stride /= 2 {
		for n+stride <= limit && a[len(a)-n-stride:len(a)-n] == b[len(b)-n-stride:len(b)-n] {
			n += stride
		}
	}
	return n
}
