package session_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"canvass/session"
	"canvass/session/ordered"
	"canvass/session/sessiontest"
	"canvass/survey/finding"
	"canvass/survey/testenv"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func apply(tb testing.TB, f *session.File, changes ...session.Change) *session.Session {
	tb.Helper()
	s, err := f.Apply(tb.Context(), nil, changes...)
	must(tb, err)
	return s
}

func accept(item string) session.Change { return session.Change{Item: item, Decision: session.Accept} }

func withSnapshot(t *testing.T, data []byte, key string, v ordered.Value) []byte {
	t.Helper()
	doc, err := ordered.Parse(data)
	must(t, err)
	return doc.With("snapshot", doc.Get("snapshot").With(key, v)).Pretty()
}

// Each writer parses only what the other added, and must end where a full read does.
func TestTwoWritersAgreeWithAFreshRead(t *testing.T) {
	path := sessiontest.Write(t, sessiontest.Queue(t, 3))
	files := []*session.File{{Path: path}, {Path: path}}
	rapid.Check(t, func(r *rapid.T) {
		note := rapid.StringN(0, 2000, -1).Draw(r, "note")
		c := session.Change{
			Item:     rapid.SampledFrom([]string{"q1", "q2", "q3"}).Draw(r, "item"),
			Decision: rapid.SampledFrom([]session.Decision{"", session.Accept, session.Keep, session.Reject, session.Undo}).Draw(r, "decision"),
			Note:     &note,
		}
		got := apply(t, rapid.SampledFrom(files).Draw(r, "writer"), c)
		data := testenv.Read(t, path)
		doc, _ := ordered.Parse(data)
		fresh := parse(t, data)
		if !bytes.Equal(doc.Pretty(), data) || got.Rewrite != nil || got.Revision != fresh.Revision || stateOf(got) != stateOf(fresh) {
			r.Fatalf("the writer has %s, a fresh read %s", stateOf(got), stateOf(fresh))
		}
	})
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := sessiontest.Input(t, "four-decisions")
	compact, _ := ordered.Parse(clean)
	for name, data := range map[string][]byte{
		"BOM": append([]byte("\ufeff"), clean...), "CRLF": bytes.ReplaceAll(clean, []byte("\n"), []byte("\r\n")), "compact": []byte(compact),
	} {
		f := &session.File{Path: sessiontest.Write(t, data)}
		first, err := f.Load()
		must(t, err)
		if again, _ := f.Load(); again != first || first.Revision != parse(t, clean).Revision {
			t.Errorf("%s is read differently", name)
		}
	}
}

func TestABrokenFileIsNeverOverwritten(t *testing.T) {
	good := sessiontest.Input(t, "undo")
	for want, data := range map[string][]byte{
		"cut short":        good[:len(good)-40],
		"short at line 1":  nil,
		"snapshot.items":   []byte(`{"events":[]}`),
		`no "events"`:      []byte(`[]`),
		`has no "spec"`:    bytes.Replace(good, []byte(`"events": [`), []byte(`"events": [null,`), 1),
		"out of sequence":  sessiontest.Input(t, "bad-sequence"),
		"items are named":  sessiontest.Queue(t, 1, sessiontest.Item("q1", "again", "1", "2")),
		"queue diverges":   sessiontest.Input(t, "import-mismatch"),
		"has applied it":   append(bytes.TrimSuffix(sessiontest.Queue(t, 1), []byte("}")), `,"producerApplication":{}}`...),
		"of the kind \"ag": withSnapshot(t, good, "reviewerKind", `"agent"`),
	} {
		f := &session.File{Path: sessiontest.Write(t, data)}
		if _, err := f.Apply(t.Context(), nil, accept("q1")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if !bytes.Equal(testenv.Read(t, f.Path), data) {
			t.Errorf("%s: the file was changed", want)
		}
		must(t, os.WriteFile(f.Path, good, 0o600))
		apply(t, f, accept("q1"))
	}
}

func TestAFilePastTheLimitIsRefusedUnread(t *testing.T) {
	f := &session.File{Path: sessiontest.Write(t, nil)}
	must(t, os.Truncate(f.Path, session.MaxSize+1))
	if _, err := f.Load(); err == nil || !strings.Contains(err.Error(), "256 MB") {
		t.Errorf("got %v", err)
	}
}

func TestRewrittenHistoryIsKept(t *testing.T) {
	empty := sessiontest.Queue(t, 2)
	f := &session.File{Path: sessiontest.Write(t, empty)}
	apply(t, f, accept("q1"))
	before := testenv.Read(t, f.Path)
	rewritten, err := parse(t, empty).With(accept("q2"), accept("q1"))
	must(t, err)
	must(t, os.WriteFile(f.Path, rewritten.Bytes(), 0o600))
	s := apply(t, f, session.Change{Item: "q2", Decision: session.Undo})
	if s.Rewrite == nil || s.Rewrite.Err != nil || !bytes.Equal(testenv.Read(t, s.Rewrite.Copy), before) {
		t.Errorf("got %+v", s.Rewrite)
	}
}

func TestDecisionsCarryTheSessionsConditions(t *testing.T) {
	data := withSnapshot(t, withSnapshot(t, sessiontest.Queue(t, 1), "presentation", `{"scoreBlind":true}`), "reviewerKind", `"agent"`)
	c := session.Change{Item: "q1", Decision: session.CouldNotConfirm, Reason: " No source. ", Evidence: []string{"a"}, Actor: "someone"}
	s := apply(t, &session.File{Path: sessiontest.Write(t, data)}, c)
	spec := s.Log().Elements()[1].Get("spec")
	same(t, spec.Get("data"), `{"workbenchDecision":"could-not-confirm","attemptEvidenceIds":["a"],"sessionConditions":{"presentation":{"scoreBlind":true}}}`)
	if spec.Get("reviewerKind") != `"agent"` || s.States[0].By.Actor() != "rk" || s.States[0].Note != "No source." {
		t.Errorf("got %s", spec)
	}
}

func TestTypedEdits(t *testing.T) {
	for _, c := range []struct{ descriptor, typed, want ordered.Value }{
		{`{"type":"number"}`, " 7.50 ", "7.5"},
		{`{"type":"number"}`, "9007199254740991", "9007199254740991"},
		{`{"type":"number"}`, "9007199254740993", ""},
		{`{"type":"number"}`, "1,5", ""},
		{`{"type":"number"}`, "1e999", ""},
		{`{"type":"boolean"}`, "true", "true"},
		{`{"type":"date"}`, " 2028-02-29", `"2028-02-29"`},
		{`{"type":"date"}`, "2027-02-29", ""},
		{`{"type":"enum","enumValues":["a","b"]}`, "b ", `"b"`},
		{`{"type":"enum","enumValues":["a","b"]}`, "c", ""},
		{`{"type":"string"}`, "007", `"007"`},
		{`{"type":"array"}`, "[1, 2]", "[1,2]"},
		{`{"type":"array"}`, "{}", ""},
		{"", "12", "12"},
		{"", "a dozen", `"a dozen"`},
	} {
		item := sessiontest.Item("q", "Q", "1", "2")
		s := parse(t, sessiontest.Queue(t, 0, item.With("spec", item.Get("spec").With("valueDescriptor", c.descriptor))))
		if got, err := s.Items[0].ParseEdit(string(c.typed)); got != c.want || (err == nil) != (c.want != "") {
			t.Errorf("%s as %s: got %s, %v; want %s", c.typed, c.descriptor, got, err, c.want)
		}
	}
}

func TestFindingsToASessionAndBack(t *testing.T) {
	const text = "<survey>\r\n  <title>By tram?</title>\r\n</survey>"
	found := []finding.Finding{
		{ID: "a", Code: finding.TextMismatch, Message: "<b> differs", StartLine: 2, Patch: []finding.Edit{{Start: 22, Old: "tram", New: "rail"}}},
		{ID: "b", Code: finding.DeadEnd, StartLine: 3, EndLine: 9},
		{ID: "c", Code: finding.MissingQuestion},
	}
	s, err := session.FromAudit(session.Audit{Text: text, Findings: found})
	must(t, err)
	s, err = s.With(accept("a"), session.Change{Item: "b", Decision: session.Accept, Applied: true}, session.Change{Item: "c", Decision: session.Reject})
	must(t, err)
	s = parse(t, s.Bytes())
	for i, want := range []string{
		`text_mismatch (lines 2 to 2) "  <title>By tram?</title>" "  <title>By rail?</title>" resolved true`,
		`dead_end (lines 3 to 9) "</survey>" null resolved false`,
		`missing_question "" null dismissed false`,
	} {
		item, st := &s.Items[i], s.States[i]
		if got := fmt.Sprintf("%s %s %s %s %v", item.Target, item.Candidates[0].Value, item.Candidates[1].Value, st.Outcome(), st.Outside()); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
		if back, ok := item.Finding(); !ok || fmt.Sprint(back) != fmt.Sprint(found[i]) {
			t.Errorf("got %+v back", back)
		}
	}
}

func TestAStaleViewWritesNothing(t *testing.T) {
	f := &session.File{Path: sessiontest.Write(t, sessiontest.Queue(t, 2))}
	view, err := f.Load()
	must(t, err)
	// Another queue, with a log of the same revision.
	must(t, os.WriteFile(f.Path, sessiontest.Queue(t, 3), 0o600))
	if s, err := f.Apply(t.Context(), view, accept("q1")); !errors.Is(err, session.ErrStale) || len(s.Events) > 0 {
		t.Errorf("got %v", err)
	}
}

func FuzzSession(f *testing.F) {
	for _, name := range []string{"conflict-select", "edit-converted", "import-match"} {
		f.Add(sessiontest.Input(f, name))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := session.Parse(data)
		if err != nil {
			return
		}
		if again := parse(t, s.Bytes()); again.Revision != s.Revision || again.Summary() != s.Summary() {
			t.Fatal("the session changed by being written")
		}
		for _, item := range s.Items {
			if next, err := s.With(accept(item.Name)); err == nil {
				must(t, parse(t, next.Bytes()).Validate())
			}
		}
	})
}
