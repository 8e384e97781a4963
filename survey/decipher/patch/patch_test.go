package patch_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"canvass/survey"
	"canvass/survey/decipher"
	"canvass/survey/decipher/patch"
	"canvass/survey/finding"
	"canvass/survey/wording"
)

func read(tb testing.TB, text string) (*patch.File, *survey.Question) {
	tb.Helper()
	model, err := decipher.Read(text)
	if err != nil || len(model.Problems) > 0 {
		tb.Fatalf("%s: %v, %v", text, err, model.Problems)
	}
	return patch.New(model), model.Questions()[0]
}

func apply(text string, patches ...[]finding.Edit) (string, []string) {
	findings := make([]finding.Finding, len(patches))
	for i, edits := range patches {
		findings[i] = finding.Finding{ID: strconv.Itoa(i), Patch: edits}
	}
	return patch.Apply(text, findings)
}

func TestAnAttributeFollowsTheFilesStyle(t *testing.T) {
	for text, want := range map[string]string{
		`<radio label="Q1"/>`:                         `<radio label="Q1" cond="a &lt; 'b'"/>`,
		`<radio label='Q1'/>`:                         `<radio label='Q1' cond='a &lt; &apos;b&apos;'/>`,
		`<radio label="Q1" cond = "x" />`:             `<radio label="Q1" cond = "a &lt; 'b'" />`,
		`<radio label="Q1" alt="a" size="2"/>`:        `<radio label="Q1" alt="a" cond="a &lt; 'b'" size="2"/>`,
		"<radio \r\n\tlabel=\"Q1\">\r\n</radio>":      "<radio \r\n\tlabel=\"Q1\"\r\n\tcond=\"a &lt; 'b'\">\r\n</radio>",
		`<radio label="Q1" cond="Q0.r[loopvar: n]"/>`: `<radio label="Q1" cond="Q0.r[loopvar: n]"/>`,
	} {
		f, q := read(t, text)
		if got, _ := apply(text, f.SetAttr(q.Origin.Element, "cond", "a < 'b'")); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestReplaceTextChangesOnlyTheWords(t *testing.T) {
	for _, c := range [][3]string{
		{"It&#8217;s <b>very</b> hot", "It's quite hot", "It&#8217;s <b>quite</b> hot"},
		{"A &lt;u&gt;hot&lt;/u&gt; cup&amp;nbsp;now", "A cold cup now", "A &lt;u&gt;cold&lt;/u&gt; cup&amp;nbsp;now"},
		{"A <i>big</i> hot cup", "A cup", "A <i></i>cup"},
		{"\n  Tea<br/>or milk?\n", "Tea or cream?", "\n  Tea<br/>or cream?\n"},
		{"Buy [pipe: Q0] weekly?", "Buy [BRAND] daily?", "Buy [pipe: Q0] daily?"},
		{"Tea", "Tea & <5 cakes", "Tea &amp; &amp;lt;5 cakes"},
		{"25&#8211;35", "25-34", "25&#8211;34"},
		{"Buy [pipe: Q0]?", "Buy tea?", "Buy [pipe: Q0]?"},
	} {
		wrap := func(title string) string { return `<text label="Q1"><title>` + title + "</title></text>" }
		f, q := read(t, wrap(c[0]))
		if got, _ := apply(wrap(c[0]), f.ReplaceText(q.Text, c[1])); got != wrap(c[2]) {
			t.Errorf("got %q, want %q", got, wrap(c[2]))
		}
	}
}

func TestPatchesThatMeet(t *testing.T) {
	lines := func(rows ...string) string {
		return "<radio label=\"Q1\">\n  " + strings.Join(rows, "\n  ") + "\n</radio>"
	}
	const a, b, c, d = `<row label="a"/>`, `<row label="b"/>`, `<row label="c"/>`, `<row label="d"/>`
	text := lines(a, b, c)
	f, q := read(t, text)
	first, second, third := q.Rows.Cells[0].Origin.Element, q.Rows.Cells[1].Origin.Element, q.Rows.Cells[2].Origin.Element
	type patches = [][]finding.Edit
	for name, test := range map[string]struct {
		patches patches
		want    string
		left    int
	}{
		"two attributes":  {patches{f.SetAttr(first, "x", "1"), f.SetAttr(first, "y", "2")}, lines(`<row label="a" x="1" y="2"/>`, b, c), 0},
		"the same twice":  {patches{f.SetAttr(first, "x", "1"), f.SetAttr(first, "x", "1")}, lines(`<row label="a" x="1"/>`, b, c), 0},
		"contradiction":   {patches{f.SetAttr(first, "x", "1"), f.SetAttr(first, "x", "2")}, lines(`<row label="a" x="1"/>`, b, c), 1},
		"one spot":        {patches{f.Insert(f.After(third), d), f.Insert(f.After(third), "<e/>")}, lines(a, b, c, d, "<e/>"), 0},
		"after what goes": {patches{f.Remove(second, second), f.Insert(f.After(second), d)}, lines(a, d, c), 0},
		"in what goes":    {patches{f.SetAttr(second, "x", "1"), f.Remove(second, second)}, lines(a, c), 0},
		"in what moves": {
			patches{f.Move(first, first, f.After(third)), f.SetAttr(first, "label", "z"), f.Insert(f.After(first), d)}, lines(b, c, `<row label="z"/>`, d), 0,
		},
		"into what goes": {patches{f.Remove(second, third), f.Move(first, first, f.After(second))}, lines(a), 1},
		"another text":   {patches{{{Start: 3, Old: "zz"}}, {{Start: 999, New: "x"}}}, text, 2},
	} {
		if got, applied := apply(text, test.patches...); got != test.want || len(applied) != len(test.patches)-test.left {
			t.Errorf("%s: applied %v, got\n%s", name, applied, got)
		}
	}
}

func FuzzReplaceText(f *testing.F) {
	f.Add("A <b>hot</b>&amp;nbsp;cup<br/>now", "A cold & 5 cups")
	f.Fuzz(func(t *testing.T, title, want string) {
		text := `<text label="Q1"><title>` + title + "</title></text>"
		model, err := decipher.Read(text)
		if err != nil || len(model.Problems) > 0 || slices.ContainsFunc([]rune(want), func(r rune) bool { return r < ' ' || r > 0xD7FF }) {
			return
		}
		edits := patch.New(model).ReplaceText(model.Questions()[0].Text, want)
		if mended, applied := apply(text, edits); len(applied) > 0 {
			if _, q := read(t, mended); len(wording.Words(want)) > 0 && q.Text.Plain == "" {
				t.Fatalf("%q has no words left", mended)
			}
		}
	})
}
