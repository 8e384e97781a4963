package questionnaire_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"canvass/survey/testenv"
)

const questionsPerPage = 4

// pageLines returns the 44 lines of a full page.
func pageLines(page int) []string {
	var lines []string
	for q := range questionsPerPage {
		n := page*questionsPerPage + q + 1
		lines = append(lines, fmt.Sprintf("[ASK IF Q%d = 1 OR 2]", max(1, n-1)),
			fmt.Sprintf("Q%d. Thinking about your last journey, which of these mattered to you? [MULTI-SELECT; RANDOMIZE]", n))
		for i := range 8 {
			lines = append(lines, fmt.Sprintf("%d. The comfort of seat number %d on the train", i+1, i))
		}
		lines = append(lines, "99. None of these [ANCHOR, EXCLUSIVE]")
	}
	return lines
}

// longDOCX is as wordy as Word's own XML: each line is in three formatted runs.
func longDOCX(b *testing.B, pages int) []byte {
	b.Helper()
	const format = `<w:rPr><w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:cs="Arial"/><w:sz w:val="20"/><w:szCs w:val="20"/></w:rPr>`
	var body strings.Builder
	for page := range pages {
		for _, line := range pageLines(page) {
			body.WriteString(`<w:p w:rsidR="00A1B2C3" w:rsidRDefault="00A1B2C3"><w:pPr><w:spacing w:after="0"/>` + format + `</w:pPr>`)
			for _, text := range strings.SplitAfterN(line, " ", 3) {
				body.WriteString(`<w:r w:rsidRPr="00A1B2C3">` + format + `<w:t xml:space="preserve">` + text + `</w:t></w:r>`)
			}
			body.WriteString(`</w:p>`)
		}
	}
	var file bytes.Buffer
	z := zip.NewWriter(&file)
	w, err := z.Create("word/document.xml")
	if err == nil {
		_, err = w.Write([]byte(`<w:document><w:body>` + body.String() + `</w:body></w:document>`))
	}
	if err := errors.Join(err, z.Close()); err != nil {
		b.Fatal(err)
	}
	return file.Bytes()
}

func longPDF(_ *testing.B, pages int) []byte {
	contents := make([]string, pages)
	for page := range contents {
		contents[page] = at(72, 40, "Rail survey") + at(60, 130, pageLines(page)...) + at(290, 810, fmt.Sprint(page+1))
	}
	return pdfFile("", contents...)
}

func BenchmarkRead(b *testing.B) {
	b.Run("study", func(b *testing.B) {
		data := testenv.Read(b, filepath.Join(testenv.Studies(b), "brand-tracker", "questionnaire.docx"))
		for b.Loop() {
			read(b, "q.docx", data)
		}
	})
	for _, format := range []struct {
		name string
		file func(*testing.B, int) []byte
	}{{"docx", longDOCX}, {"pdf", longPDF}} {
		for _, pages := range []int{10, 100} {
			b.Run(fmt.Sprintf("%s/%d-pages", format.name, pages), func(b *testing.B) {
				data := format.file(b, pages)
				if got := len(read(b, "q."+format.name, data).Questions()); got != pages*questionsPerPage {
					b.Fatalf("read %d questions", got)
				}
				for b.Loop() {
					read(b, "q."+format.name, data)
				}
			})
		}
	}
}
