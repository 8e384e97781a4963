package decipher

import (
	"encoding/xml"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"canvass/survey"
	"canvass/survey/testenv"
	"canvass/survey/textfile"
)

func read(tb testing.TB, body string) *survey.Survey {
	tb.Helper()
	s, err := Read("<survey>\n" + body + "\n</survey>")
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func cells(list []*survey.Cell) string {
	var parts []string
	for _, c := range list {
		parts = append(parts, c.Label+"="+c.Code+":"+c.Text.Plain)
	}
	return strings.Join(parts, " ")
}

func expect(t *testing.T, got, want any) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTypeAndRequired(t *testing.T) {
	for source, want := range map[string]string{
		`<radio/>`:                                          "single true false",
		`<radio optional="1"/>`:                             "single false false",
		`<radio where="survey,execute"/>`:                   "single true true",
		`<radio where="survey,notdp"/>`:                     "single true false",
		`<checkbox/>`:                                       "multi false false",
		`<checkbox exactly="2"/>`:                           "multi true false",
		`<number/>`:                                         "number false false",
		`<float optional="0"/>`:                             "decimal true false",
		`<text><virtual>x</virtual></text>`:                 "text false true",
		`<select><choice/></select>`:                        "dropdown true false",
		`<select minRanks="3" optional="1"><row/></select>`: "ranking true false",
	} {
		q := read(t, source).Questions()[0]
		if got := fmt.Sprint(q.Type, " ", q.Required == survey.Yes, " ", q.Hidden); got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}

func TestCodes(t *testing.T) {
	const rows = `<row label="r5">A</row><row label="us">B</row><row label="r3" value="99">C</row></radio>`
	for attrs, want := range map[string]string{
		``:                 "r5=5:A us=2:B r3=99:C",
		`values="order"`:   "r5=1:A us=2:B r3=99:C",
		`values="reverse"`: "r5=3:A us=2:B r3=99:C",
	} {
		expect(t, cells(read(t, "<radio "+attrs+">"+rows).Questions()[0].Rows.Cells), want)
	}
}

func TestLimitsAndOrder(t *testing.T) {
	q := read(t, `<number amount="100" verify="range(1, 50); email" shuffle="rows,cols" colShuffle="flip" rowCond="A[row]"><row/><col/></number>`).Questions()[0]
	expect(t, []any{*q.Limits.Min, *q.Limits.Max, *q.Limits.Total, q.Limits.Formats}, "[1 50 100 [email]]")
	expect(t, []any{q.Rows.Order, q.Cols.Order, q.Rows.Mask.Code.Text}, "[shuffled flipped A[row]]")
}

func TestLoopsExpandAndKeepTheirLines(t *testing.T) {
	s := read(t, `<loop label="L" vars="tea"><block label="B">
<number label="Cups_[loopvar: label]" cond="Q.r[loopvar:label]"><title>Cups of [loopvar: tea]? [loopvar: other]</title></number>
</block>
<looprow label="1" cond="S.r1"><loopvar name="tea">green &amp;amp; white</loopvar></looprow>
<looprow label="2"><loopvar name="tea"><b>oolong</b></loopvar></looprow></loop>`)
	var got []string
	for _, q := range s.Questions() {
		got = append(got, fmt.Sprint(q.Label, "|", q.Cond.Code.Text, "|", q.Text.Plain, "|", q.Origin.Line))
	}
	expect(t, got, "[Cups_1|Q.r1|Cups of green & white? [loopvar: other]|3 Cups_2|Q.r2|Cups of oolong? [loopvar: other]|3]")
	first := s.Flow[0].(*survey.Block).Children[0].(*survey.Block)
	expect(t, []any{first.Cond.Code.Text, first.Children[0].Head().Label, len(first.Children)}, "[S.r1 B_1 2]")
}

func TestSharedLists(t *testing.T) {
	s := read(t, `<radio label="A"><insert source="teas" exclude="r2" strip="cond"/><insert source="teas" as="cols"/></radio>
<define label="teas"><row label="r1" cond="x">Green</row><insert source="more"/></define>
<define label="more"><row label="r2">Black</row></define>
<radio label="B" onLoad="copy('A', cols=True)"><insert source="gone"/></radio>`)
	a, b := s.Questions()[0], s.Questions()[1]
	expect(t, cells(a.Rows.Cells), "r1=1:Green")
	expect(t, cells(a.Cols.Cells), "c1=1:Green c2=2:Black")
	expect(t, cells(b.Cols.Cells), "c1=1:Green c2=2:Black")
	expect(t, []any{a.Rows.Cells[0].Cond == nil, a.Cols.Cells[0].Cond.Code.Text, a.Cols.Cells[1].Origin.Line}, "[true x 4]")
	expect(t, []any{len(s.Problems), s.Problems[0].Kind, s.Problems[0].Label}, "[1 undefined_reference B]")
}

func TestAnUnclosedQuestionLeavesTheRestInPlace(t *testing.T) {
	s := read(t, "<radio label=\"A\"><title>T</title>\n<row label=\"r1\">One\n<row label=\"r2\">Two</row>\n<suspend/>\n<text label=\"B\"/>")
	expect(t, []any{len(s.Flow), cells(s.Questions()[0].Rows.Cells)}, "[3 r1=1:One r2=2:Two]")
	expect(t, []any{len(s.Problems), s.Problems[0].Label, s.Problems[1].Origin.Line}, "[2 A 3]")
}

func TestExpansionPastTheLimitIsRefused(t *testing.T) {
	rows := strings.Repeat(`<looprow label="1"/>`, 100)
	loops := strings.Repeat("<loop>", 5) + "<text/>" + strings.Repeat(rows+"</loop>", 5)
	var lists strings.Builder
	for i := range 40 {
		fmt.Fprintf(&lists, `<define label="d%d"><insert source="d%d"/><insert source="d%[2]d"/></define>`, i, i+1)
	}
	for _, text := range []string{loops, lists.String() + `<radio><insert source="d0"/></radio>`} {
		if _, err := Read(text); err == nil || !strings.Contains(err.Error(), "more than 200000 elements") {
			t.Errorf("got %v", err)
		}
	}
}

func TestEveryRealProgramOpens(t *testing.T) {
	err := filepath.WalkDir(testenv.Shared(t, "corpus"), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".xml" {
			return err
		}
		text, _ := textfile.Decode(testenv.Read(t, path))
		s, err := Read(text)
		if err != nil {
			return err
		}
		wellFormed := xml.Unmarshal([]byte(text), new(struct{})) == nil
		if wellFormed && strings.Contains(text, "<survey") && strings.Count(text, "<?xml") < 2 && len(s.Problems) > 0 {
			t.Errorf("%s: %s", path, s.Problems[0].Message)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`<survey><define label="d"><row label="r1"/></define><loop vars="v"><radio label="Q[loopvar: label]" verify="len(1,2)"><insert source="d" as="cols"/></radio><looprow label="1"><loopvar name="v">x</loopvar></looprow></loop></survey>`)
	f.Fuzz(func(t *testing.T, text string) {
		s, err := Read(text)
		if err != nil {
			return
		}
		for n := range s.All() {
			if o := n.Head().Origin; o.Line < 1 || o.EndLine < o.Line || o.Element.Range.End > len(text) {
				t.Fatalf("origin %+v", o)
			}
		}
	})
}
