package diffview_test

import (
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"canvass/diffview"
)

// texts draws from few pieces, so that repeated lines and odd endings are common.
// The long piece makes texts span several chunks.
func texts(most int) *rapid.Generator[string] {
	pieces := []string{"a\n", "a\n", "b\n", "c\r\n", "\n", "x", "é ", "<row/>\n", strings.Repeat("long ", 1500) + "\n", strings.Repeat("a\n", 600)}
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, most), func(p []string) string { return strings.Join(p, "") })
}

func checkDiff(t *rapid.T, d diffview.Diff) {
	var rebuilt strings.Builder
	at := 0
	for i, h := range d.Hunks {
		if h.Added()+h.Removed() == 0 || i > 0 && h.OldStart <= at {
			t.Fatalf("hunk %d is empty or touches the one before: %v", i, d.Hunks)
		}
		rebuilt.WriteString(d.Old.Span(at, h.OldStart))
		if rebuilt.Len() != d.New.LineStart(h.NewStart) {
			t.Fatalf("hunk %d is out of place: %v", i, d.Hunks)
		}
		rebuilt.WriteString(d.New.Span(h.NewStart, h.NewEnd))
		at = h.OldEnd
	}
	rebuilt.WriteString(d.Old.Span(at, d.Old.Lines()))
	if rebuilt.String() != d.New.String() {
		t.Fatalf("hunks %v do not turn the old text into the new", d.Hunks)
	}
	if d.Old.String() == d.New.String() && len(d.Hunks) > 0 {
		t.Fatalf("equal texts have hunks %v", d.Hunks)
	}
}

// model is the document as plain strings.
type model struct {
	base, buffer string
	undo, redo   []string
}

func (m *model) edit(buffer string) {
	if buffer != m.buffer {
		m.undo, m.redo, m.buffer = append(m.undo, m.buffer), nil, buffer
	}
}

func (m *model) travel(from, to *[]string) {
	if n := len(*from); n > 0 {
		*to, m.buffer, *from = append(*to, m.buffer), (*from)[n-1], (*from)[:n-1]
	}
}

func splice(t diffview.Text, first, end int, s string) string {
	return t.Span(0, first) + s + t.Span(end, t.Lines())
}

func TestDocumentFollowsTheReviewTable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := model{base: texts(25).Draw(t, "tip")}
		m.buffer = m.base
		doc := diffview.New(m.base, m.buffer)
		must := func(err error) {
			if err != nil {
				t.Fatal(err)
			}
		}
		pick := func(t *rapid.T) (diffview.Snapshot, int) {
			s := doc.Snapshot()
			if len(s.Hunks) == 0 {
				t.Skip("no hunk")
			}
			return s, rapid.IntRange(0, len(s.Hunks)-1).Draw(t, "hunk")
		}
		edit := func(t *rapid.T) {
			start := rapid.IntRange(0, len(m.buffer)).Draw(t, "start")
			end := rapid.IntRange(start, min(start+12, len(m.buffer))).Draw(t, "end")
			text := texts(2).Draw(t, "text")
			must(doc.Apply(diffview.Edit{Start: start, Old: m.buffer[start:end], New: text}))
			m.edit(m.buffer[:start] + text + m.buffer[end:])
		}
		t.Repeat(map[string]func(*rapid.T){
			"edit": edit, "edit again": edit, "edit more": edit,
			"load": func(t *rapid.T) { m.edit(texts(25).Draw(t, "text")); doc.SetBuffer(m.buffer) },
			"accept": func(t *rapid.T) {
				s, i := pick(t)
				h := s.Hunks[i]
				must(doc.Accept(s, i))
				m.base = splice(s.Old, h.OldStart, h.OldEnd, s.New.Span(h.NewStart, h.NewEnd))
			},
			"discard": func(t *rapid.T) {
				s, i := pick(t)
				h := s.Hunks[i]
				must(doc.Discard(s, i))
				m.edit(splice(s.New, h.NewStart, h.NewEnd, s.Old.Span(h.OldStart, h.OldEnd)))
			},
			"accept all":  func(*rapid.T) { doc.AcceptAll(); m.base = m.buffer },
			"discard all": func(*rapid.T) { doc.DiscardAll(); m.edit(m.base) },
			"undo":        func(*rapid.T) { doc.Undo(); m.travel(&m.undo, &m.redo) },
			"redo":        func(*rapid.T) { doc.Redo(); m.travel(&m.redo, &m.undo) },
			"restart":     func(*rapid.T) { doc, m.undo, m.redo = diffview.New(m.base, m.buffer), nil, nil },
			"": func(t *rapid.T) {
				s := doc.Snapshot()
				if s.Old.String() != m.base || s.New.String() != m.buffer {
					t.Fatalf("base %q buffer %q, want %q and %q", s.Old, s.New, m.base, m.buffer)
				}
				checkDiff(t, s.Diff)
			},
		})
	})
}

func TestTypingIsOneUndoStepUntilItEnds(t *testing.T) {
	doc := diffview.New("\n", "\n")
	for i, s := range []string{"a", "b", "c"} {
		if s == "c" {
			doc.EndTyping()
		}
		if err := doc.Type(diffview.Edit{Start: i, New: s}); err != nil {
			t.Fatal(err)
		}
	}
	for _, step := range []struct {
		do   func() (int, bool)
		want string
	}{{doc.Undo, "ab\n"}, {doc.Undo, "\n"}, {doc.Redo, "ab\n"}, {doc.Redo, "abc\n"}} {
		if step.do(); doc.Snapshot().New.String() != step.want {
			t.Fatalf("buffer %q, want %q", doc.Snapshot().New, step.want)
		}
	}
}

func TestStaleChangesDoNothing(t *testing.T) {
	doc := diffview.New("a\nb\n", "a\nB\n")
	seen := doc.Snapshot()
	doc.SetBuffer("a\nC\n")
	for name, err := range map[string]error{
		"accept":  doc.Accept(seen, 0),
		"discard": doc.Discard(seen, 0),
		"apply":   doc.Apply(diffview.Edit{Old: "a", New: "z"}, diffview.Edit{Start: 2, Old: "B"}),
	} {
		if !errors.Is(err, diffview.ErrStale) {
			t.Errorf("%s: got %v, want ErrStale", name, err)
		}
	}
	if s := doc.Snapshot(); s.New.String() != "a\nC\n" || s.Old.String() != "a\nb\n" {
		t.Errorf("base %q, buffer %q", s.Old, s.New)
	}
}
