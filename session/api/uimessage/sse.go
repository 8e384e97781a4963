package uimessage

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
)

const (
	maxEvent = 64 << 20
	doneData = "[DONE]"
)

var errEventSize = errors.New("an event of the chat stream is larger than the limit of 64 MB")

// Read passes each chunk of an event stream to emit, until the stream ends.
// Whether it ended well is for a Reducer to say.
func Read(r io.Reader, emit func(Chunk) error) error {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxEvent)
	var data []byte
	for lines.Scan() {
		line := bytes.TrimPrefix(lines.Bytes(), []byte("\xef\xbb\xbf"))
		if value, ok := bytes.CutPrefix(line, []byte("data:")); ok {
			if data = append(append(data, value...), '\n'); len(data) > maxEvent {
				return errEventSize
			}
		}
		if len(line) > 0 {
			continue
		}
		if event := bytes.TrimSpace(data); len(event) > 0 && string(event) != doneData {
			var c Chunk
			if err := json.Unmarshal(event, &c); err != nil {
				return fmt.Errorf("the chat stream holds an event that is not a chunk: %w", err)
			}
			if err := emit(c); err != nil {
				return err
			}
		}
		data = data[:0]
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return errEventSize
	}
	return lines.Err()
}

// A Writer sends chunks as an HTTP response. It writes nothing before the
// first chunk, so a handler can still refuse the request until then.
type Writer struct {
	w       http.ResponseWriter
	started bool
}

// NewWriter returns a Writer that answers through w.
func NewWriter(w http.ResponseWriter) *Writer { return &Writer{w: w} }

// Started reports whether the response has begun.
func (w *Writer) Started() bool { return w.started }

// Write sends one chunk at once.
func (w *Writer) Write(c Chunk) error {
	data, err := c.MarshalJSON()
	if err != nil {
		return err
	}
	// Keys that were only passed through may hold the line breaks that they came with.
	return w.event(bytes.ReplaceAll(data, []byte("\n"), nil))
}

// Close ends the stream.
func (w *Writer) Close() error { return w.event([]byte(doneData)) }

func (w *Writer) event(data []byte) error {
	if !w.started {
		w.started = true
		h := w.w.Header()
		h.Set("Content-Type", "text/event-stream")
		h.Set("Cache-Control", "no-cache")
		h.Set("Connection", "keep-alive")
		h.Set("X-Vercel-Ai-Ui-Message-Stream", "v1")
		h.Set("X-Accel-Buffering", "no")
	}
	if _, err := fmt.Fprintf(w.w, "data: %s\n\n", data); err != nil {
		return err
	}
	return http.NewResponseController(w.w).Flush()
}
