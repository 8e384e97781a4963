package markup

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"
	"testing"
)

func parse(tb testing.TB, text string) *Document {
	tb.Helper()
	doc, err := Parse(text, Options{MaxElements: 1000, Holds: func(parent, child string) bool { return parent != child }})
	if err != nil {
		tb.Fatal(err)
	}
	return doc
}

// shape writes a tree as "a(b c)".
func shape(e *Element) string {
	var children []string
	for _, c := range e.Children {
		children = append(children, shape(c))
	}
	if children == nil {
		return e.Name
	}
	return e.Name + "(" + strings.Join(children, " ") + ")"
}

func TestRanges(t *testing.T) {
	const text = "<?xml version='1.0'?>\r\n<q ss:x = 'a &lt;\n b'>x<!-- <no>\n --><b>&amp;amp;</b><![CDATA[<&amp;]]><e/></q>"
	doc := parse(t, text)
	q := doc.Top.Child("q")
	a := q.Attr("ss:x")
	for _, c := range [][2]string{
		{shape(doc.Top), "(q(b e))"},
		{a.Value, "a <  b"},
		{a.Range.Of(text), "ss:x = 'a &lt;\n b'"},
		{a.Inner.Of(text), "a &lt;\n b"},
		{q.Child("b").Range.Of(text), "<b>&amp;amp;</b>"},
		{doc.Content(q), "x\n<b>&amp;</b><&amp;<e/>"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
	if len(doc.Errors) > 0 || !q.Child("e").SelfClosing() || doc.Lines.Of(q.Range.End-1) != 4 {
		t.Errorf("errors %v, last line %d", doc.Errors, doc.Lines.Of(q.Range.End-1))
	}
}

func TestEachFaultIsOneErrorAndTheTreeSurvives(t *testing.T) {
	for broken, want := range map[string]string{
		`<r>one`:                    "<r> is never closed",
		`<r>one</rw>`:               "<r> is closed by </rw>",
		`<r>one</R>`:                "<r> is closed by </R>",
		`<r>one</r`:                 "</r lacks its >",
		`<r>one</r></b>`:            "</b> closes nothing",
		`<r>a & b</r>`:              "a bare & must be written &amp;",
		`<r>a&nbsp;b</r>`:           "XML has no entity &nbsp; (write &amp;nbsp;)",
		`<r>a < b</r>`:              "a bare < must be written &lt;",
		`<r>if a<b and c>d</r>`:     "a bare < must be written &lt;",
		`<r c="a < b">one</r>`:      "a bare < must be written &lt;",
		`<r a="1 b="2">one</r>`:     "the value of a lacks its closing quote",
		`<r a="1>one</r>`:           "the value of a lacks its closing quote",
		`<r a=“1”>one</r>`:          "a is in curly quotes",
		`<r a=1>one</r>`:            "the value of a needs quotes",
		`<r a="1" a="2">one</r>`:    "<r> has a twice",
		`<r a="1"b="2">one</r>`:     "a space is missing before b",
		`<r a="1" one</r>`:          `one has no ="value"`,
		`<?xml version="1.0"?><r/>`: "an XML declaration can only be the first thing in the file",
	} {
		doc := parse(t, "<q>\n"+broken+"\n<r z=\"9\">two</r></q>")
		if len(doc.Errors) != 1 || doc.Errors[0].Message != want || doc.Lines.Of(doc.Errors[0].Range.Start) != 2 {
			t.Errorf("%s: errors %+v, want %q on line 2", broken, doc.Errors, want)
		}
		if got := shape(doc.Top); got != "(q(r r))" {
			t.Errorf("%s: tree %s", broken, got)
		}
	}
}

func TestLimits(t *testing.T) {
	o := Options{MaxElements: 300}
	for text, want := range map[string]string{
		strings.Repeat("<a>", MaxDepth):   "",
		strings.Repeat("<a>", MaxDepth+1): "nested more than 200 deep",
		strings.Repeat("<a/>", 300):       "",
		strings.Repeat("<a/>", 301):       "more than 300 elements",
	} {
		if _, err := Parse(text, o); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%d bytes: got %v, want %q", len(text), err, want)
		}
	}
}

func TestPlain(t *testing.T) {
	for source, want := range map[string]string{
		" a\n  b ":                               "a b",
		"<b>Tea</b>s&nbsp;&amp; more<br/>now":    "Teas & more now",
		"<18 years":                              "<18 years",
		"a<style>p{}</style><script>x</script>b": "ab",
	} {
		if got := Plain(source); got != want {
			t.Errorf("Plain(%q) = %q, want %q", source, got, want)
		}
	}
}

// FuzzParse checks that ranges nest, and that a document with no error has the
// elements that encoding/xml finds.
func FuzzParse(f *testing.F) {
	f.Add(`<a b="1"><c>x &amp; y</c><!-- z --><d e='2'/></a>`)
	f.Add(`<a><a b="1 c="2"><d></x></a <![CDATA[`)
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := Parse(text, Options{MaxElements: 1000, Holds: func(parent, child string) bool { return parent != child }})
		if err != nil {
			return
		}
		elements := checkNesting(t, doc, doc.Top)
		if want, err := countElements(text); err == nil && len(doc.Errors) == 0 && !strings.Contains(text, "<!D") && elements != want {
			t.Errorf("%d elements, want %d", elements, want)
		}
	})
}

func checkNesting(t *testing.T, doc *Document, e *Element) (elements int) {
	t.Helper()
	Plain(doc.Content(e))
	at := e.Inner.Start
	for _, c := range e.Children {
		if c.Parent != e || c.Range.Start < at || c.Range.End > e.Inner.End || c.Inner.Start > c.Inner.End {
			t.Fatalf("<%s> at %v is out of place in <%s> at %v", c.Name, c.Range, e.Name, e.Inner)
		}
		at = c.Range.End
		elements += 1 + checkNesting(t, doc, c)
	}
	return elements
}

func countElements(text string) (n int, err error) {
	for d := xml.NewDecoder(strings.NewReader(text)); ; {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			return n, nil
		} else if err != nil {
			return 0, err
		}
		if _, ok := token.(xml.StartElement); ok {
			n++
		}
	}
}
