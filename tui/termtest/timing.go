package termtest

import (
	"bytes"
	"strconv"
	"time"
)

// arrival says when the output first had so many bytes.
type arrival struct {
	size int
	at   time.Time
}

// LastOutput returns when the program's newest bytes arrived.
func (t *Terminal) LastOutput() time.Time {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.arrivals[len(t.arrivals)-1].at
}

// TimeTo returns how long after its start the program first wrote text.
func (t *Terminal) TimeTo(text string) time.Duration {
	t.tb.Helper()
	return t.arrivalOf(text, 0).Sub(t.started)
}

// Echo types text, and returns how long the program took to write it back.
func (t *Terminal) Echo(text string) time.Duration {
	t.tb.Helper()
	from, sent := len(t.Output()), time.Now()
	t.Type(text)
	return t.arrivalOf(text, from).Sub(sent)
}

// arrivalOf waits for text in the output after from, and returns when it came.
func (t *Terminal) arrivalOf(text string, from int) time.Time {
	t.tb.Helper()
	at := -1
	t.WaitUntil("the output "+strconv.Quote(text), func(string) bool {
		at = bytes.Index(t.Output()[from:], []byte(text))
		return at >= 0
	})
	t.mu.Lock()
	defer t.mu.Unlock()
	i := len(t.arrivals) - 1
	for t.arrivals[i-1].size >= from+at+len(text) {
		i--
	}
	return t.arrivals[i].at
}

// Settle waits until the program has drawn nothing for a while. It is for
// pictures and benchmarks; a test waits for what it expects to see.
func (t *Terminal) Settle(quiet time.Duration) {
	t.tb.Helper()
	t.WaitUntil("a still screen", func(string) bool { return time.Since(t.LastOutput()) > quiet })
}
