package layout_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"canvass/survey"
	"canvass/survey/questionnaire/document"
	"canvass/survey/questionnaire/document/markdown"
	"canvass/survey/questionnaire/document/plain"
	"canvass/survey/questionnaire/layout"
)

var (
	update = flag.Bool("update", false, "rewrite the outlines in testdata")
	mixes  = flag.Int("mixes", 200, "how many mixed-up documents to read")
)

// Each archive holds pairs of files: a document, then its outline.
func TestLayouts(t *testing.T) {
	for path, archive := range archives(t) {
		for i := 0; i < len(archive.Files); i += 2 {
			source, want := archive.Files[i], &archive.Files[i+1]
			t.Run(source.Name, func(t *testing.T) {
				got := outline(layout.Read(blocks(t, source.Name, string(source.Data))))
				if *update {
					want.Data = []byte(got)
				}
				if diff := cmp.Diff(string(want.Data), got); diff != "" {
					t.Errorf("outline (-want +got):\n%s", diff)
				}
			})
		}
		if *update {
			if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, archive := range archives(f) {
		for i := 0; i < len(archive.Files); i += 2 {
			f.Add(archive.Files[i].Name, string(archive.Files[i].Data))
		}
	}
	f.Fuzz(func(t *testing.T, name, source string) { checkModel(t, name, source) })
}

func TestMixedUpDocumentsGiveASoundModel(t *testing.T) {
	var lines []string
	all := archives(t)
	for _, path := range slices.Sorted(maps.Keys(all)) {
		for i, file := range all[path].Files {
			if i%2 == 0 {
				lines = slices.AppendSeq(lines, strings.Lines(string(file.Data)))
			}
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range *mixes {
		var source strings.Builder
		for range 8 {
			from := random.IntN(len(lines) - 6)
			part := strings.Join(lines[from:from+1+random.IntN(6)], "")
			source.WriteString(part[random.IntN(2)*random.IntN(len(part)):])
		}
		checkModel(t, "mixed.txt", source.String())
		checkModel(t, "mixed.md", source.String())
	}
}

func checkModel(t *testing.T, name, source string) {
	t.Helper()
	for _, q := range layout.Read(blocks(t, name, source)).Questions() {
		cells := map[*survey.Cell]bool{nil: true}
		for _, cell := range append(q.Rows.Cells, q.Cols.Cells...) {
			if cells[cell] = true; cell.Code == "" {
				t.Errorf("%s: option %q has no code", q.Label, cell.Text.Plain)
			}
		}
		for _, in := range q.Instructions {
			if !cells[in.Cell] {
				t.Errorf("%s: %q stands beside an option that it does not have", q.Label, in.Text)
			}
		}
	}
}

func archives(tb testing.TB) map[string]*txtar.Archive {
	tb.Helper()
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		tb.Fatal("no test data: ", err)
	}
	all := map[string]*txtar.Archive{}
	for _, path := range paths {
		if all[path], err = txtar.ParseFile(path); err != nil {
			tb.Fatal(err)
		}
	}
	return all
}

// blocks reads a test document. Markdown has neither colours nor merged cells,
// so ***this*** stands for red text, and a cell of "<" joins the one before it.
func blocks(t *testing.T, name, source string) []document.Block {
	t.Helper()
	if filepath.Ext(name) != ".md" {
		return plain.Text(source)
	}
	read, err := markdown.Read(source)
	if err != nil {
		t.Skip(err)
	}
	for p := range document.Paragraphs(read) {
		for i, run := range p.Runs {
			if run.Bold && run.Italic {
				p.Runs[i].Format = document.Format{Color: 0xFF0000}
			}
		}
	}
	for _, b := range read {
		if table, ok := b.(*document.Table); ok {
			for i := range table.Rows {
				table.Rows[i].Cells = merged(table.Rows[i].Cells)
			}
		}
	}
	return read
}

func merged(cells []document.Cell) []document.Cell {
	var out []document.Cell
	for _, c := range cells {
		if c.Text() == "<" && len(out) > 0 {
			out[len(out)-1].Extra++
		} else {
			out = append(out, c)
		}
	}
	return out
}

// outline shows instructions in braces, and "~" for a code that is not stated.
func outline(s *survey.Survey) string {
	var b strings.Builder
	if s.Title != "" {
		fmt.Fprintln(&b, "title:", s.Title)
	}
	for n := range s.All() {
		switch n := n.(type) {
		case *survey.Block:
			fmt.Fprintf(&b, "section %s: %s\n", n.Label, n.Title)
		case *survey.Display:
			fmt.Fprintln(&b, "text:", n.Text.Plain)
		case *survey.Question:
			writeQuestion(&b, n)
		}
	}
	for _, note := range s.Notes {
		fmt.Fprintln(&b, "note:", note.Text)
	}
	return b.String()
}

func writeQuestion(b *strings.Builder, q *survey.Question) {
	beside := map[*survey.Cell]string{}
	for _, in := range q.Instructions {
		beside[in.Cell] += " {" + in.Text + "}"
	}
	fmt.Fprintf(b, "%s) %s%s\n", q.Label, q.Text.Plain, beside[nil])
	for _, field := range [][2]string{{"hint", q.Hint.Plain}, {"type", string(q.Type)}, {"doubt", q.Doubt}} {
		if field[1] != "" {
			fmt.Fprintf(b, "  %s: %s\n", field[0], field[1])
		}
	}
	for _, axis := range survey.Axes() {
		var cells []string
		for _, c := range q.List(axis).Cells {
			code := c.Code
			if c.CodeImplied {
				code = c.Label + "~"
			}
			cells = append(cells, code+"="+c.Text.Plain+beside[c])
		}
		if len(cells) > 0 {
			fmt.Fprintf(b, "  %ss: %s\n", axis, strings.Join(cells, " | "))
		}
	}
}
