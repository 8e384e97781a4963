package uimessage

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"canvass/survey/testenv"
)

func wantJSON(t *testing.T, got any, want []byte) {
	t.Helper()
	var g, w any
	if err := errors.Join(json.Unmarshal(JSON(got), &g), json.Unmarshal(want, &w)); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(w, g); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func recordings(tb testing.TB) []string {
	tb.Helper()
	paths, _ := filepath.Glob("testdata/*.sse")
	if len(paths) == 0 {
		tb.Fatal("no recordings")
	}
	return paths
}

func TestRecordedStreams(t *testing.T) {
	feeds := map[string]func([]byte) io.Reader{
		"whole":   func(b []byte) io.Reader { return bytes.NewReader(b) },
		"by byte": func(b []byte) io.Reader { return iotest.OneByteReader(bytes.NewReader(b)) },
		"CRLF":    func(b []byte) io.Reader { return bytes.NewReader(bytes.ReplaceAll(b, []byte("\n"), []byte("\r\n"))) },
		"relayed": func(b []byte) io.Reader {
			rec := httptest.NewRecorder()
			w := NewWriter(rec)
			if err := errors.Join(Read(bytes.NewReader(b), w.Write), w.Close()); err != nil {
				return iotest.ErrReader(err)
			}
			return rec.Body
		},
	}
	for _, path := range recordings(t) {
		name := strings.TrimSuffix(path, ".sse")
		for how, feed := range feeds {
			t.Run(filepath.Base(name)+"/"+how, func(t *testing.T) {
				var from Message
				if data, err := os.ReadFile(name + ".initial.json"); err == nil {
					if err := json.Unmarshal(data, &from); err != nil {
						t.Fatal(err)
					}
				}
				r := NewReducer(from)
				if err := Read(feed(testenv.Read(t, path)), r.Apply); err != nil {
					t.Fatal(err)
				}
				wantJSON(t, r.Message, testenv.Read(t, name+".expected.json"))
				fails := strings.HasSuffix(name, "stream-error") || strings.HasSuffix(name, "abort")
				if (r.Err() != nil) != fails {
					t.Errorf("Err() = %v", r.Err())
				}
			})
		}
	}
}

func TestUnknownPartsAndKeysSurvive(t *testing.T) {
	data := []byte(`{"id":"m","role":"user","later":[1],"parts":[
		{"type":"text","text":"","citations":[{"a":1}]},
		{"type":"hologram","text":{"depth":3},"state":7},
		{"type":"tool-x","toolCallId":"c","state":"output-available","input":{},"output":null,"title":"X"}]}`)
	var m Message
	if err := json.Unmarshal(data, &m); err != nil {
		t.Fatal(err)
	}
	wantJSON(t, m, data)
}

func reduce(chunks ...string) (*Reducer, error) {
	r := NewReducer(Message{ID: "m"})
	return r, Read(strings.NewReader("data: "+strings.Join(chunks, "\n\ndata: ")+"\n\n"), r.Apply)
}

func TestChunksThatTheRecordingsLack(t *testing.T) {
	r, err := reduce(
		`{"type":"start-step"}`, `{"type":"text-start","id":"t"}`, `{"type":"reset-step"}`, `{"type":"from-the-future"}`,
		"{\"type\":\"source-url\",\ndata: \"sourceId\":\"s\",\"url\":\"u\"}",
		`{"type":"tool-input-available","toolCallId":"c","toolName":"x","input":1,"dynamic":true}`,
		`{"type":"tool-approval-request","toolCallId":"c","approvalId":"a"}`,
		`{"type":"tool-approval-response","approvalId":"a","approved":true}`, `{"type":"start-step"}`,
		`{"type":"tool-output-available","toolCallId":"c","output":1,"preliminary":true}`,
		`{"type":"tool-output-available","toolCallId":"c","output":2,"providerMetadata":{"p":{"k":1}}}`)
	if err != nil || !errors.Is(r.Err(), ErrLost) {
		t.Fatal(err, r.Err())
	}
	wantJSON(t, r.Message.Parts, []byte(`[{"type":"step-start"},{"type":"source-url","sourceId":"s","url":"u"},
		{"type":"dynamic-tool","toolName":"x","toolCallId":"c","state":"output-available","input":1,"output":2,
		 "approval":{"id":"a","approved":true},"resultProviderMetadata":{"p":{"k":1}}},{"type":"step-start"}]`))
}

func TestBrokenStreamsFail(t *testing.T) {
	for _, chunk := range []string{
		`{"type":`,
		`{"type":"text-delta","id":"t","delta":"x"}`,
		`{"type":"tool-input-delta","toolCallId":"c","inputTextDelta":"x"}`,
		`{"type":"tool-output-available","toolCallId":"c","output":1}`,
	} {
		if _, err := reduce(chunk); err == nil {
			t.Errorf("%s was taken", chunk)
		}
	}
}

func TestRequiredKeysAreWrittenWhenEmpty(t *testing.T) {
	wantJSON(t, []Chunk{{Type: TextDelta, ID: "t"}, {Type: ToolOutputAvailable, ToolCallID: "c"}},
		[]byte(`[{"type":"text-delta","id":"t","delta":""},{"type":"tool-output-available","toolCallId":"c","output":null}]`))
}

func FuzzRead(f *testing.F) {
	for _, path := range recordings(f) {
		f.Add(testenv.Read(f, path))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		r := NewReducer(Message{})
		_ = Read(bytes.NewReader(data), r.Apply)
		var again Message
		if err := json.Unmarshal(JSON(r.Message), &again); err != nil || len(again.Parts) != len(r.Message.Parts) {
			t.Errorf("the message does not load again: %v", err)
		}
	})
}
