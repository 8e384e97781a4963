package questionnaire_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"canvass/survey"
	"canvass/survey/questionnaire"
	"canvass/survey/sheet"
	"canvass/survey/testenv"
)

// shape lists each question's label and how many rows and columns it has.
func shape(s *survey.Survey) string {
	var parts []string
	for _, q := range s.Questions() {
		part := fmt.Sprintf("%s:%d", q.Label, len(q.Rows.Cells))
		if len(q.Cols.Cells) > 0 {
			part += fmt.Sprintf("x%d", len(q.Cols.Cells))
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

func read(tb testing.TB, name string, data []byte) *survey.Survey {
	tb.Helper()
	s, err := questionnaire.Read(tb.Context(), name, data, questionnaire.Options{CacheDir: cacheDir})
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func TestStudies(t *testing.T) {
	for name, count := range map[string]int{
		"brand-tracker/questionnaire.docx": 28, "concept-test/questionnaire.docx": 25, "employee-engagement/questionnaire.md": 26,
	} {
		t.Run(name, func(t *testing.T) {
			data := testenv.Read(t, filepath.Join(testenv.Studies(t), name))
			text, err := questionnaire.Text(t.Context(), name, data, questionnaire.Options{})
			if err != nil {
				t.Fatal(err)
			}
			lines, questions := strings.Split(text, "\n"), read(t, name, data).Questions()
			if len(questions) != count {
				t.Errorf("read %d questions, want %d", len(questions), count)
			}
			for _, q := range questions {
				if line := lines[q.Origin.Line-1]; !strings.Contains(line, q.Label) || !strings.Contains(line, q.Text.Plain[:3]) || q.Doubt != "" {
					t.Errorf("%s %q (doubt: %q) points at the line %q", q.Label, q.Text.Plain, q.Doubt, line)
				}
			}
		})
	}
}

func TestWorkbook(t *testing.T) {
	sheets := []sheet.Sheet{
		{Name: "Questions", Rows: [][]string{
			{"Rail survey"},
			{},
			{"ID", "Question", "Type", "Options", "Code", "Routing"},
			{"Q1", "Do you travel by train?", "Single", "Yes", "1"},
			{"", "", "", "No", "2", "Terminate"},
			{"Q2", "Why?", "Multi", "1 = Price\n2 = Speed\n3 = Habit"},
			{"Q3", "Anything else?", "Open"},
		}},
		{Name: "Quotas", Rows: [][]string{{"Cell", "Target"}, {"Men", "200"}, {"Women", "200"}}},
	}
	for name, sheets := range map[string][]sheet.Sheet{"q.xlsx": sheets, "q.xls": sheets, "q.csv": sheets[:1]} {
		data, err := sheet.Write(name, nil, sheets...)
		if err != nil {
			t.Fatal(err)
		}
		s := read(t, name, data)
		if got := shape(s); got != "Q1:2 Q2:3 Q3:0" {
			t.Fatalf("%s: read %s", name, got)
		}
		q := s.Questions()[0]
		if last := q.Instructions[len(q.Instructions)-1]; last.Text != "Terminate" || last.Cell != q.Rows.Cells[1] {
			t.Errorf("%s: the routing was read as %+v", name, last)
		}
	}
}

func wide(text string) []byte {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = append(data, byte(unit), byte(unit>>8))
	}
	return data
}

func TestTextAsPeopleSaveIt(t *testing.T) {
	const clean = "Q1. Café or tea?\n\n1. Café\n2. Tea\n"
	for how, data := range map[string][]byte{
		"CRLF":         []byte(strings.ReplaceAll(clean, "\n", "\r\n")),
		"CR":           []byte(strings.ReplaceAll(clean, "\n", "\r")),
		"BOM":          []byte("\uFEFF" + clean),
		"UTF-16":       wide("\uFEFF" + clean),
		"Windows-1252": []byte(strings.ReplaceAll(clean, "é", "\xE9")),
		"hard spaces":  []byte(strings.ReplaceAll(clean, "Café ", "Café\u00A0\u200B")),
		"control code": []byte(strings.ReplaceAll(clean, "Café", "Ca\x1Bfé")),
	} {
		for _, name := range []string{"q.txt", "Q.MD"} {
			s := read(t, name, data)
			if shape(s) != "Q1:2" || s.Questions()[0].Text.Plain != "Café or tea?" {
				t.Errorf("%s with %s: read %s", name, how, shape(s))
			}
		}
	}
}

func TestRefusalsSayWhatToDo(t *testing.T) {
	const compound = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"
	key := strings.Repeat("ab", 32)
	locked := "/ID [<01> <01>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <" + key + "> /U <" + key + "> >>"
	for _, c := range []struct {
		name string
		data []byte
		want string
	}{
		{"old.doc", append([]byte(compound), wide("WordDocument")...), "save it as .docx"},
		{"locked.docx", append([]byte(compound), wide("EncryptedPackage")...), "save a copy without one"},
		{"locked.pdf", pdfFile(locked, at(72, 80, "Q1. Why?")), "save a copy without one"},
		{"scan.pdf", pdfFile("", "500 0 0 700 40 40 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"), "OCR"},
		{"cut.pdf", []byte("%PDF-1.7\n1 0 obj"), "ask for another copy"},
		{"rich.doc", []byte(`{\rtf1 Q1}`), "save it as .docx"},
		{"page.docx", []byte("<html>Sign in</html>"), "not a .docx file"},
		{"picture.png", []byte("\x89PNG\r\n\x1A\n\x00\x00\x00\rIHDR"), "can be DOCX, PDF"},
		{"empty.md", nil, "is empty"},
		{"deep.md", []byte(strings.Repeat("> ", 201) + "Q1"), "limit of 200"},
		{"huge.txt", bytes.Repeat([]byte{'a'}, questionnaire.MaxSize+1), "limit of 50 MB"},
	} {
		_, err := questionnaire.Read(t.Context(), c.name, c.data, questionnaire.Options{CacheDir: cacheDir})
		if err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), c.name) {
			t.Errorf("%s: error = %v, want %q in it", c.name, err, c.want)
		}
	}
}

// One study is laid out in eight house styles, each as LibreOffice writes it
// in DOCX and in PDF.
func TestEveryLayoutOfOneStudyReadsAlike(t *testing.T) {
	paths, err := filepath.Glob("testdata/rail/*")
	if err != nil || len(paths) != 16 {
		t.Fatalf("found %d files: %v", len(paths), err)
	}
	want := string(testenv.Read(t, "testdata/rail.txt"))
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			if diff := cmp.Diff(want, meaning(read(t, path, testenv.Read(t, path)))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func meaning(s *survey.Survey) string {
	var b strings.Builder
	for n := range s.All() {
		switch n := n.(type) {
		case *survey.Terminate:
			fmt.Fprintln(&b, "terminate after", n.After.Label)
		case *survey.Jump:
			fmt.Fprintln(&b, "jump to", n.Target)
		case *survey.Question:
			fmt.Fprintf(&b, "%s %s, based=%t, shuffled=%t: %s\n", n.Label, n.Type, n.Cond != nil, n.Rows.Order == survey.Shuffled, n.Text.Plain)
			for _, c := range append(n.Rows.Cells, n.Cols.Cells...) {
				fmt.Fprintf(&b, "  %s %s\n", c.Code, c.Text.Plain)
			}
		}
	}
	return b.String()
}
