package docx_test

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"canvass/survey/questionnaire/document"
	"canvass/survey/questionnaire/document/docx"
)

const numbering = `
<abstractNum abstractNumId="1">
  <lvl ilvl="0"><start val="1"/><numFmt val="decimal"/><pStyle val="Question"/><lvlText val="Q%1."/></lvl>
  <lvl ilvl="1"><start val="1"/><numFmt val="lowerLetter"/><pStyle val="Part"/><lvlText val="Q%1%2"/></lvl>
  <lvl ilvl="2"><start val="1"/><numFmt val="lowerRoman"/><lvlRestart val="0"/><lvlText val="(%3)"/></lvl>
</abstractNum>
<abstractNum abstractNumId="2"><styleLink val="Answers"/>
  <lvl ilvl="0"><start val="1"/><numFmt val="decimal"/><lvlText val="%1)"/></lvl>
</abstractNum>
<abstractNum abstractNumId="3"><numStyleLink val="Answers"/></abstractNum>
<abstractNum abstractNumId="4">
  <lvl ilvl="0"><numFmt val="bullet"/><lvlText val="&#xF0A8;"/><rPr><rFonts ascii="Wingdings"/></rPr></lvl>
</abstractNum>
<num numId="1"><abstractNumId val="1"/></num>
<num numId="2"><abstractNumId val="2"/></num>
<num numId="3"><abstractNumId val="2"/><lvlOverride ilvl="0"><startOverride val="98"/></lvlOverride></num>
<num numId="4"><abstractNumId val="3"/></num>
<num numId="5"><abstractNumId val="4"/></num>
<num numId="6"><abstractNumId val="2"/><lvlOverride ilvl="0">
  <lvl ilvl="0"><start val="1"/><numFmt val="decimalZero"/><lvlText val="[%1]"/></lvl></lvlOverride></num>`

const styles = `
<style styleId="Question"><pPr><numPr><numId val="1"/></numPr></pPr></style>
<style styleId="Part"><basedOn val="Question"/></style>
<style styleId="berschrift2"><name val="heading 2"/></style>
<style styleId="Contents"><name val="toc 1"/></style>
<style styleId="Loop"><basedOn val="Loop"/></style>
<style styleId="Gone"><rPr><strike/></rPr></style>
<style styleId="Note"><rPr><i/><color val="C00000"/></rPr></style>`

func archive(tb testing.TB, parts map[string]string) []byte {
	tb.Helper()
	var b bytes.Buffer
	z := zip.NewWriter(&b)
	for name, content := range parts {
		w, err := z.Create(name)
		if err == nil {
			_, err = w.Write([]byte(content))
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
	if err := z.Close(); err != nil {
		tb.Fatal(err)
	}
	return b.Bytes()
}

func file(tb testing.TB, body, numbering, styles string) []byte {
	tb.Helper()
	return archive(tb, map[string]string{
		"word/document.xml":  "<document><body>" + body + "</body></document>",
		"word/numbering.xml": "<numbering>" + numbering + "</numbering>",
		"word/styles.xml":    "<styles>" + styles + "</styles>",
		"word/footnotes.xml": `<footnotes><footnote id="2">` + p("", "See wave 3") + `</footnote></footnotes>`,
		"word/comments.xml":  `<comments><comment id="1">` + p("", "Is this right?") + `</comment></comments>`,
	})
}

func r(text string) string            { return "<r><t>" + text + "</t></r>" }
func p(settings, text string) string  { return "<p><pPr>" + settings + "</pPr>" + r(text) + "</p>" }
func style(id string) string          { return `<pStyle val="` + id + `"/>` }
func cell(settings, in string) string { return "<tc><tcPr>" + settings + "</tcPr>" + in + "</tc>" }
func item(list, level int, text string) string {
	return p(fmt.Sprintf(`<numPr><ilvl val="%d"/><numId val="%d"/></numPr>`, level, list), text)
}

var bodies = []struct{ name, body, want string }{
	{"numbers through styles and levels",
		p(style("Question"), "A") + p(style("Part"), "B") + p(style("Part"), "C") + p(style("Question"), "D") + p(style("Part"), "E"),
		"Q1. A\nQ1a B\nQ1b C\nQ2. D\nQ2a E\n"},
	{"numbering turned off", p(style("Question")+`<numPr><numId val="0"/></numPr>`, "A") + p(style("Question"), "B"), "A\nQ1. B\n"},
	{"a level that never restarts", item(1, 0, "A") + item(1, 2, "B") + item(1, 0, "C") + item(1, 2, "D"), "Q1. A\n(i) B\nQ2. C\n(ii) D\n"},
	{"restart at 98", item(2, 0, "A") + item(2, 0, "B") + item(3, 0, "C") + item(3, 0, "D"), "1) A\n2) B\n98) C\n99) D\n"},
	{"list style and level override", item(4, 0, "A") + item(6, 0, "B"), "1) A\n[02] B\n"},
	{"tick boxes", item(5, 0, "A") + `<p><r><sym font="Wingdings" char="F0A1"/></r>` + r(" B") + "</p>", "☐ A\n○ B\n"},
	{"tracked text", "<p>" + r("A") + "<del><r><delText>B</delText></r></del><ins>" + r("C") + "</ins></p>", "AC\n"},
	{"a deleted paragraph takes no number",
		"<p><pPr>" + style("Question") + "<rPr><del/></rPr></pPr><del><r><delText>A</delText></r></del></p>" + p(style("Question"), "B"),
		"Q1. B\n"},
	{"a deleted mark joins two paragraphs", p("<rPr><del/></rPr>", "A") + p("", "B"), "AB\n"},
	{"moved text",
		"<p><pPr><rPr><moveFrom/></rPr></pPr><moveFrom>" + r("A") + "</moveFrom></p>" + p("", "B") + "<p><moveTo>" + r("A") + "</moveTo></p>",
		"B\nA\n"},
	{"struck text keeps its number",
		item(2, 0, "A") + `<p><pPr><numPr><numId val="2"/></numPr></pPr><r><rPr><rStyle val="Gone"/></rPr><t>B</t></r></p>` + item(2, 0, "C"),
		"1) A\n3) C\n"},
	{"hidden text and comments", "<p>" + r("A") + `<r><rPr><vanish/></rPr><t>B</t></r><r><commentReference id="1"/></r></p>`, "A\n"},
	{"a field shows its result",
		`<p><r><fldChar fldCharType="begin"/></r><r><instrText>REF x</instrText><t>x</t></r><r><fldChar fldCharType="separate"/></r>` +
			r("Q4") + `<r><fldChar fldCharType="end"/></r>` + r("!") + "</p>", "Q4!\n"},
	{"headings and contents", p(style("Contents"), "A 3") + p(style("berschrift2"), "A") + "<p/>" + p(style("Loop"), "B"), "## A\n\nB\n"},
	{"content controls", "<sdt><sdtContent><p><sdt><sdtContent>" + r("A") + "</sdtContent></sdt></p></sdtContent></sdt>", "A\n"},
	{"a text box is read once",
		"<p>" + r("A") + "<r><AlternateContent><Choice><drawing><txbxContent>" + p("", "B") + "</txbxContent></drawing></Choice>" +
			"<Fallback><pict><txbxContent>" + p("", "B") + "</txbxContent></pict></Fallback></AlternateContent></r></p>", "A\nB\n"},
	{"footnotes", "<p>" + r("A") + `<r><footnoteReference id="2"/></r></p>`, "A\nSee wave 3\n"},
	{"merged, deleted and nested cells",
		"<tbl><tr>" + cell(`<gridSpan val="2"/>`, p("", "A")) + "</tr><tr><trPr><del/></trPr>" + cell("", p("", "B")) + "</tr>" +
			`<tr><trPr><gridBefore val="1"/></trPr>` + cell("", "<tbl><tr>"+cell("", p("", "C"))+cell("", p("", "D"))+"</tr></tbl>") + "</tr></tbl>",
		"| A | |\n|  | C ¶ D |\n"},
}

func TestRead(t *testing.T) {
	for _, c := range bodies {
		t.Run(c.name, func(t *testing.T) {
			blocks, err := docx.Read(t.Context(), file(t, c.body, numbering, styles))
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(c.want, document.Text(blocks)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestFormatAddsUpFromStyleAndRun(t *testing.T) {
	body := "<p><pPr>" + style("Note") + "</pPr>" + r("A") + `<r><rPr><b/><i val="0"/><color val="222222"/></rPr><t>B</t></r></p>`
	blocks, err := docx.Read(t.Context(), file(t, body, "", styles))
	if err != nil {
		t.Fatal(err)
	}
	want := []document.Run{
		{Text: "A", Format: document.Format{Italic: true, Color: 0xC00000}},
		{Text: "B", Format: document.Format{Bold: true}},
	}
	if diff := cmp.Diff(want, blocks[0].(*document.Paragraph).Runs); diff != "" {
		t.Error(diff)
	}
}

func TestRefusals(t *testing.T) {
	nested := func(depth int) []byte {
		return file(t, strings.Repeat("<customXml>", depth-2)+strings.Repeat("</customXml>", depth-2), "", "")
	}
	if _, err := docx.Read(t.Context(), nested(document.MaxDepth)); err != nil {
		t.Errorf("at the nesting limit: %v", err)
	}
	var huge bytes.Buffer
	z := zip.NewWriter(&huge)
	_, err := z.CreateRaw(&zip.FileHeader{Name: "word/document.xml", UncompressedSize64: 500<<20 + 1})
	if err := errors.Join(err, z.Close()); err != nil {
		t.Fatal(err)
	}
	whole := file(t, p("", "A"), "", "")
	for want, data := range map[string][]byte{
		"limit of 200":     nested(document.MaxDepth + 1),
		"limit of 500 MB":  huge.Bytes(),
		"damaged (zip":     whole[:len(whole)/2],
		"damaged (unexp":   archive(t, map[string]string{"word/document.xml": "<document><body>"}),
		"no Word document": archive(t, map[string]string{"a.txt": "A"}),
	} {
		if _, err := docx.Read(t.Context(), data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want %q in it", err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := docx.Read(ctx, whole); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: error = %v", err)
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range bodies {
		f.Add(c.body, numbering, styles)
	}
	f.Fuzz(func(t *testing.T, body, numbering, styles string) {
		blocks, err := docx.Read(t.Context(), file(t, body, numbering, styles))
		if err != nil {
			return
		}
		lines := strings.Count(document.Text(blocks), "\n")
		for p := range document.Paragraphs(blocks) {
			if p.Line < 1 || p.EndLine > lines {
				t.Errorf("lines %d-%d are not among the text's %d", p.Line, p.EndLine, lines)
			}
		}
	})
}
