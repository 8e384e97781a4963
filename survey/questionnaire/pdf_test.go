package questionnaire_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"canvass/survey/questionnaire"
)

// cacheDir spares each test the compiling of the PDF engine.
var cacheDir string

func TestMain(m *testing.M) {
	var err error
	if cacheDir, err = os.MkdirTemp("", "canvass-pdf"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(cacheDir)
	m.Run()
}

// pdfFile returns a PDF of A4 pages with the given drawing commands.
func pdfFile(trailer string, pages ...string) []byte {
	objects := []string{"<< /Type /Catalog /Pages 2 0 R >>", ""}
	var kids []string
	for _, content := range pages {
		kids = append(kids, fmt.Sprintf("%d 0 R", len(objects)+1))
		objects = append(objects,
			fmt.Sprintf("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents %d 0 R /Resources << /Font << "+
				"/F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> >>", len(objects)+2),
			fmt.Sprintf("<< /Length %d >>\nstream\n%s\nendstream", len(content), content))
	}
	objects[1] = fmt.Sprintf("<< /Type /Pages /Kids [%s] /Count %d >>", strings.Join(kids, " "), len(kids))
	out, index := []byte("%PDF-1.4\n"), ""
	for i, object := range objects {
		index += fmt.Sprintf("%010d 00000 n \n", len(out))
		out = fmt.Appendf(out, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(out, "xref\n0 %d\n0000000000 65535 f \n%strailer\n<< /Size %[1]d /Root 1 0 R %[3]s >>\nstartxref\n%d\n%%%%EOF\n",
		len(objects)+1, index, trailer, len(out))
}

// at draws lines of text down from a point, measured from the top of the page.
func at(x, y int, lines ...string) string { return sized(10, x, y, lines...) }

func sized(size, x, y int, lines ...string) string {
	var b strings.Builder
	for i, line := range lines {
		fmt.Fprintf(&b, "BT /F %d Tf %d %d Td (%s) Tj ET\n", size, x, 842-y-13*i, line)
	}
	return b.String()
}

// ruled draws a table with borders, its rows 30 points high.
func ruled(y int, rows ...[]string) string {
	var b strings.Builder
	for i, row := range rows {
		for j, text := range row {
			top := y + 30*i
			fmt.Fprintf(&b, "%d %d 100 30 re S\n%s", 72+100*j, 842-top-30, at(76+100*j, top+11, strings.Split(text, "\n")...))
		}
	}
	return b.String()
}

func TestPDFText(t *testing.T) {
	running := func(n int) string { return at(72, 40, "Otter Rail, draft 2") + at(280, 810, fmt.Sprint("Page ", n)) }
	header := []string{"", "Very\ngood", "Poor"}
	for _, c := range []struct {
		name, want string
		pages      []string
	}{
		{"running headers go and a repeated base stays",
			"ASK ALL\nQ1. Why?\nASK ALL\nQ2. Where?\n\nASK ALL\nQ3. When?\n",
			[]string{running(1) + at(72, 80, "ASK ALL", "Q1. Why?"), running(2) + at(72, 80, "ASK ALL", "Q2. Where?", "", "ASK ALL", "Q3. When?")}},
		{"wrapped lines",
			"Q1. Thinking about the last time that you travelled by train for more than an hour on a weekday in London, how did you pass the time?\n1. I read\n2. I slept\n",
			[]string{at(72, 80, "Q1. Thinking about the last time that you travelled by train for more than an hour on a weekday in",
				"London, how did you pass the time?", "1. I read", "2. I slept")}},
		{"a grid across pages",
			"Q1. How good?\n|  | Very good | Poor |\n| Price | 1 | 2 |\n|  | Very good | Poor |\n| Speed | 1 | 2 |\n",
			[]string{at(72, 600, "Q1. How good?") + ruled(620, header, []string{"Price", "1", "2"}), ruled(120, header, []string{"Speed", "1", "2"})}},
		{"a row split by a page break",
			"|  | Very good | Poor |\n| Room for your luggage | 1 | 2 |\n| Speed | 1 | 2 |\n",
			[]string{ruled(620, header, []string{"Room for your", "1", "2"}), ruled(120, []string{"luggage", "", ""}, []string{"Speed", "1", "2"})}},
		{"a table without borders",
			"| Q1 | Which line do you use? | Single |\n| Q2 | Why? | Open |\n",
			[]string{at(72, 120, "Q1") + at(120, 120, "Which line do", "you use?") + at(300, 120, "Single") +
				at(72, 155, "Q2") + at(120, 155, "Why?") + at(300, 155, "Open")}},
		{"a grid without borders",
			"Q1. How good?\n|  | Very good | Poor |\n| Price | 1 | 2 |\n| Speed of the train | 1 | 2 |\n",
			[]string{at(72, 120, "Q1. How good?", "", "", "Price", "Speed of", "the train") + at(290, 133, "Very", "good") + at(390, 146, "Poor") +
				at(298, 159, "1", "1") + at(398, 159, "2", "2")}},
		{"two columns",
			"Q1. Why?\n1. Price\n2. Speed\nQ2. When?\n1. Day\n2. Night\n",
			[]string{at(72, 120, "Q1. Why?", "1. Price", "2. Speed") + at(320, 120, "Q2. When?", "1. Day", "2. Night")}},
		{"headings, strikes, watermarks and footnote marks",
			"# Travel\nQ1. Why do you go?\n1. Price\n3. Habit\n",
			[]string{sized(16, 72, 105, "Travel") + at(72, 120, "Q1. Why do you go?", "1. Price", "2. Speed", "3. Habit") + sized(6, 165, 116, "1") +
				"70 699 m 115 699 l S\nBT /F 60 Tf 0.7 0.7 -0.7 0.7 150 300 Tm (DRAFT) Tj ET"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, err := questionnaire.Text(t.Context(), "q.pdf", pdfFile("", c.pages...), questionnaire.Options{CacheDir: cacheDir})
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(strings.Fields(c.want), strings.Fields(got)); diff != "" || lineCount(got) != lineCount(c.want) {
				t.Errorf("got:\n%s\nwant:\n%s", got, c.want)
			}
		})
	}
}

func lineCount(text string) int {
	return len(strings.FieldsFunc(text, func(r rune) bool { return r == '\n' }))
}

func TestPDFReportsProgressAndPages(t *testing.T) {
	var progress []string
	options := questionnaire.Options{CacheDir: cacheDir, Progress: func(done, pages int) {
		progress = append(progress, fmt.Sprint(done, "/", pages))
	}}
	data := pdfFile("", at(72, 300, "Q1. Why?", "1. Price"), at(72, 200, "2. Speed", "Q2. When?"))
	s, err := questionnaire.Read(t.Context(), "q.pdf", data, options)
	if err != nil {
		t.Fatal(err)
	}
	if got := strings.Join(progress, " "); got != "0/0 1/2 2/2" {
		t.Errorf("progress = %s", got)
	}
	if got := shape(s); got != "Q1:2 Q2:0" || s.Questions()[1].Origin.Place() != "page 2" {
		t.Errorf("read %s, the last on %s", got, s.Questions()[1].Origin.Place())
	}
}
