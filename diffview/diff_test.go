package diffview_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"canvass/diffview"
)

func compare(a, b string) diffview.Diff {
	return diffview.Compare(diffview.NewText(a), diffview.NewText(b))
}

func TestUnchangedLinesMapToThemselves(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := compare(texts(12).Draw(t, "old"), texts(12).Draw(t, "new"))
		checkDiff(t, d)
		line := rapid.IntRange(0, max(d.Old.Lines()-1, 0)).Draw(t, "line")
		mapped, unchanged := d.MapLine(line)
		if mapped < 0 || mapped > d.New.Lines() || unchanged && d.Old.Line(line) != d.New.Line(mapped) {
			t.Fatalf("line %d maps to %d", line, mapped)
		}
	})
}

func TestScatteredChangesInALargeTextAreFoundExactly(t *testing.T) {
	base := strings.SplitAfter(program(3000, 0), "\n")
	rapid.Check(t, func(t *rapid.T) {
		lines, added, removed := slices.Clone(base), 0, 0
		for _, i := range rapid.SliceOfNDistinct(rapid.IntRange(0, 2999), 0, 40, rapid.ID).Draw(t, "lines") {
			n := rapid.SampledFrom([]int{0, 1, 1, 3, 400}).Draw(t, "added")
			lines[i], added, removed = strings.Repeat("new\n", n), added+n, removed+1
		}
		d := compare(strings.Join(base, ""), strings.Join(lines, ""))
		checkDiff(t, d)
		if a, r := d.Stat(); a != added || r != removed {
			t.Fatalf("+%d -%d, want +%d -%d", a, r, added, removed)
		}
	})
}

func TestWordsRebuildTheNewString(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := texts(12).Draw(t, "a"), texts(12).Draw(t, "b")
		got, at := "", 0
		for _, c := range diffview.Words(a, b) {
			got, at = got+a[at:c.Old.Start]+b[c.New.Start:c.New.End], c.Old.End
		}
		if got+a[at:] != b {
			t.Fatalf("rebuilt %q", got+a[at:])
		}
	})
}

func TestWordsFindsFarApartChangesInALongLine(t *testing.T) {
	a := strings.ReplaceAll(program(40_000, 0), "\n", "")
	b := strings.NewReplacer(`"r17"`, `"first"`, `"r20000"`, `"second"`, `"r39000"`, `"third"`).Replace(a)
	var got []string
	for _, c := range diffview.Words(a, b) {
		got = append(got, b[c.New.Start:c.New.End])
	}
	if strings.Join(got, " ") != "first second third" {
		t.Errorf("changed words: %.200q", got)
	}
}

func TestRebase(t *testing.T) {
	const tip = "<q label=\"Q1\" min=\"1\">\n<row/>\n</q>\n"
	minimum := diffview.Edit{Start: strings.Index(tip, `1">`), Old: "1", New: "2"}
	row := diffview.Edit{Start: strings.Index(tip, "</q>"), New: "<new/>\n"}
	for _, c := range []struct {
		name, buffer string
		edit         diffview.Edit
		want         string // empty when stale
	}{
		{"lines above", "\n\n" + tip, minimum, "\n\n<q label=\"Q1\" min=\"2\">\n<row/>\n</q>\n"},
		{"same line", "<q shuffle=\"rows\" label=\"Q1\" min=\"1\">\n", minimum, "<q shuffle=\"rows\" label=\"Q1\" min=\"2\">\n"},
		{"same word", "<q label=\"Q1\" min=\"5\">\n", minimum, ""},
		{"insertion", "<q>\n<row/>\n</q>\n", row, "<q>\n<row/>\n<new/>\n</q>\n"},
		{"insertion into what is gone", "", row, ""},
	} {
		edits, err := compare(tip, c.buffer).Rebase([]diffview.Edit{c.edit})
		if c.want == "" {
			if !errors.Is(err, diffview.ErrStale) {
				t.Errorf("%s: got %v, want ErrStale", c.name, err)
			}
			continue
		}
		doc := diffview.New(tip, c.buffer)
		if err = errors.Join(err, doc.Apply(edits...)); err != nil || doc.Snapshot().New.String() != c.want {
			t.Errorf("%s: got %q, %v", c.name, doc.Snapshot().New, err)
		}
	}
}

func TestUnified(t *testing.T) {
	got := compare("1\n2\n3\n4\n5\n6\n7\n8\n9\n10", "0\n1\n2\n3\n4\n5\n6\n7\n8\n9\nten\n").Unified("a", "b")
	want := "--- a\n+++ b\n@@ -1,3 +1,4 @@\n+0\n 1\n 2\n 3\n@@ -7,4 +8,4 @@\n 7\n 8\n 9\n-10\n\\ No newline at end of file\n+ten\n"
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestReplay(t *testing.T) {
	for _, c := range []struct {
		name, base, draft, tip, want string
		conflicts                    int
	}{
		{"apart", "a\nb\nc\n", "A\nb\nc\n", "a\nb\nC\n", "A\nb\nC\n", 0},
		{"neighbours", "a\nb\n", "A\nb\n", "a\nB\n", "A\nB\n", 0},
		{"alike", "a\n", "b\n", "b\n", "b\n", 0},
		{"one line", "a b c\n", "A b c\n", "a b C\n", "A b C\n", 0},
		{"conflict", "a\r\n", "b\r\n", "c\r\n", "<<<<<<< draft\r\nb\r\n=======\r\nc\r\n>>>>>>> saved\r\n", 1},
		{"edited and removed", "a\nb\nc\n", "a\nB\nc\n", "a\nc\n", "a\n<<<<<<< draft\nB\n=======\n>>>>>>> saved\nc\n", 1},
	} {
		if got, n := diffview.Replay(c.base, c.draft, c.tip); got != c.want || n != c.conflicts {
			t.Errorf("%s: got %q with %d conflicts", c.name, got, n)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		base, other := texts(10).Draw(t, "base"), texts(10).Draw(t, "other")
		for _, sides := range [][2]string{{base, other}, {other, base}, {other, other}} {
			if got, n := diffview.Replay(base, sides[0], sides[1]); got != other || n != 0 {
				t.Fatalf("got %q with %d conflicts", got, n)
			}
		}
	})
}

// program returns lines of XML, with every so many of them changed.
func program(lines, every int) string {
	var b strings.Builder
	for i := range lines {
		word := "Option"
		if every > 0 && i%every == every/2 {
			word = "Changed"
		}
		fmt.Fprintf(&b, "  <row label=\"r%d\">%s number %d</row>\n", i, word, i)
	}
	return b.String()
}

func eachShape(b *testing.B, run func(b *testing.B, base, buffer string)) {
	b.Helper()
	base := program(50_000, 0)
	for _, c := range [][3]string{
		{"200 hunks", base, program(50_000, 250)},
		{"5000 hunks", base, program(50_000, 10)},
		{"rewritten", base, program(50_000, 1)},
		{"one line", strings.ReplaceAll(base, "\n", ""), strings.ReplaceAll(program(50_000, 250), "\n", "")},
	} {
		b.Run(c[0], func(b *testing.B) { run(b, c[1], c[2]) })
	}
}

func BenchmarkOpen(b *testing.B) {
	eachShape(b, func(b *testing.B, base, buffer string) {
		b.Helper()
		for b.Loop() {
			diffview.New(base, buffer)
		}
	})
}

func BenchmarkType(b *testing.B) {
	eachShape(b, func(b *testing.B, base, buffer string) {
		b.Helper()
		doc := diffview.New(base, buffer)
		for b.Loop() {
			if err := doc.Type(diffview.Edit{Start: len(buffer) / 2, New: "x"}); err != nil {
				b.Fatal(err)
			}
		}
	})
}
