package draw_test

import (
	"slices"
	"strings"
	"testing"

	"canvass/diffview"
	"canvass/diffview/draw"
)

func layout(before, after string, split bool) *draw.Layout {
	return draw.NewLayout(diffview.Compare(diffview.NewText(before), diffview.NewText(after)), split)
}

func TestEntries(t *testing.T) {
	const no = draw.None
	for split, want := range map[bool][]draw.Entry{
		false: {{no, 0, 0}, {0, no, no}, {0, 1, no}, {0, 2, no}, {0, no, 1}, {no, 3, 2}},
		true:  {{no, 0, 0}, {0, no, no}, {0, 1, 1}, {0, 2, no}, {no, 3, 2}},
	} {
		l := layout("a\nb\nc\nd", "a\nB\nd", split)
		var got []draw.Entry
		for n := range l.Len() {
			if got = append(got, l.Entry(n)); got[n].New != no && l.EntryOf(got[n].New) != n {
				t.Errorf("line %d is at entry %d, want %d", got[n].New, l.EntryOf(got[n].New), n)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("split %v: got %v, want %v", split, got, want)
		}
	}
}

func TestAHunkIsNamedAfterItsQuestion(t *testing.T) {
	const program = "<radio\n  label=\"Q1\">\n<row label=\"r1\">Tea</row>\n</radio>\n<term cond=\"x\"/>\n<text altlabel=\"no\" label='Q2'>\n</text>\n"
	for _, c := range [][3]string{
		{"Tea", "Milk", "Q1"},
		{"<radio\n", "<checkbox\n", "Q1"},
		{`cond="x"`, `cond="y"`, "Q1"},
		{"</text>", "</text >", "Q2"},
		{"<text ", "<suspend/>\n<number label=\"New\"/>\n<text ", "New"},
		{"<text altlabel=\"no\" label='Q2'>\n</text>\n", "", "Q2"},
	} {
		if got := layout(program, strings.Replace(program, c[0], c[1], 1), false).Label(0); got != c[2] {
			t.Errorf("%q to %q: got %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestColours(t *testing.T) {
	for text, want := range map[string]string{
		`<a b="c>">d</a>`:           `ttaaavvvvt.tttt`,
		`<!-- <a> -->x`:             `------------.`,
		`<exec>a<b</exec>c`:         `ttttttcccttttttt.`,
		`<exec/>a`:                  `ttttttt.`,
		`<a b="c><d>e`:              `ttaaavvvttt.`,
		`<exec><![CDATA[</a>]]>x</`: `ttttttccccccccccccccccctt`,
	} {
		var h draw.Highlighter
		h.SetText(diffview.NewText(text))
		got := ""
		for _, token := range h.Append(nil, 0, len(text)) {
			got += string(".tav-c"[token])
		}
		if got != want {
			t.Errorf("got\n%s\n%s, want\n%s", text, got, want)
		}
	}
}

func FuzzColoursAndWrappingHoldAfterAnEdit(f *testing.F) {
	f.Add("<a b='c'>茶 e\u0301\t</a>", "<!--", 700)
	f.Fuzz(func(t *testing.T, piece, inserted string, at int) {
		before := strings.Repeat(piece, 1+2000/(len(piece)+1))
		at = max(at, 0) % (len(before) + 1)
		after := before[:at] + inserted + before[at:]
		var kept, fresh draw.Highlighter
		kept.SetText(diffview.NewText(before))
		kept.Append(nil, len(before), len(before))
		kept.SetText(diffview.NewText(after))
		fresh.SetText(diffview.NewText(after))
		if from := len(after) * 3 / 4; !slices.Equal(kept.Append(nil, from, len(after)), fresh.Append(nil, 0, len(after))[from:]) {
			t.Fatal("the colours depend on what was shown before")
		}
		end := 0
		for _, row := range draw.Wrap(after, 20) {
			if row.Start != end {
				t.Fatalf("a row starts at %d, after one that ended at %d", row.Start, end)
			}
			end = row.End
		}
		if end != len(after) {
			t.Fatalf("the rows end at %d of %d", end, len(after))
		}
	})
}
