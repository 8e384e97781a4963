package workbench_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"canvass/diffview"
	"canvass/session/workbench"
)

// study returns a program of about so many lines and its questionnaire, which
// differ in one question of every 25.
func study(lines int) (program, questionnaire string) {
	var p, q strings.Builder
	for n := 1; n <= lines/10; n++ {
		verb := "buy"
		if n%25 == 0 {
			verb = "see"
		}
		fmt.Fprintf(&p, "<radio label=\"Q%d\">\n  <title>Which brand did you %s in week %[1]d?</title>\n", n, verb)
		fmt.Fprintf(&q, "Q%d. Which brand did you buy in week %[1]d?\n[SINGLE CODE]\n", n)
		for r := 1; r <= 5; r++ {
			fmt.Fprintf(&p, "  <row label=\"r%d\">Brand %[1]d of week %d</row>\n", r, n)
			fmt.Fprintf(&q, "%d. Brand %[1]d of week %d\n", r, n)
		}
		p.WriteString("</radio>\n<suspend/>\n\n")
		q.WriteString("\n")
	}
	return "<survey>\n" + p.String() + "</survey>\n", q.String()
}

// eachSize runs a benchmark on a workbench that has a draft.
func eachSize(b *testing.B, run func(b *testing.B, p process, path string)) {
	b.Helper()
	for _, lines := range []int{5_000, 50_000} {
		b.Run(fmt.Sprint(lines), func(b *testing.B) {
			program, questionnaire := study(lines)
			path := writeProgram(b, program)
			check(b, os.WriteFile(filepath.Join(filepath.Dir(path), "q.txt"), []byte(questionnaire), 0o644))
			p := opened(b, path)
			check(b, p.Load(b.Context(), strings.ReplaceAll(program, "of week 12<", "of week twelve<")))
			b.ReportAllocs()
			run(b, p, path)
		})
	}
}

func BenchmarkOpen(b *testing.B) {
	eachSize(b, func(b *testing.B, _ process, path string) { //nolint:thelper // it is the benchmark
		for b.Loop() {
			p := launch(b, path)
			b.StopTimer()
			check(b, p.quit())
			b.StartTimer()
		}
	})
}

func BenchmarkWriteDraft(b *testing.B) {
	eachSize(b, func(b *testing.B, p process, _ string) { //nolint:thelper // it is the benchmark
		for b.Loop() {
			check(b, p.Document().Type(diffview.Edit{New: " "}))
			check(b, p.Flush(b.Context()))
		}
	})
}

func BenchmarkSave(b *testing.B) {
	eachSize(b, func(b *testing.B, p process, _ string) { //nolint:thelper // it is the benchmark
		for b.Loop() {
			check(b, p.Document().Type(diffview.Edit{New: " "}))
			_, err := p.save(workbench.SaveOptions{})
			check(b, err)
		}
	})
}

func BenchmarkFixAll(b *testing.B) {
	eachSize(b, func(b *testing.B, p process, path string) { //nolint:thelper // it is the benchmark
		check(b, p.SetQuestionnaire(b.Context(), filepath.Join(filepath.Dir(path), "q.txt")))
		a, err := p.RunAudit(b.Context(), workbench.AuditOptions{})
		check(b, err)
		var ids []string
		for _, f := range a.Findings {
			ids = append(ids, f.ID)
		}
		for b.Loop() {
			if fixed := p.Fix(ids...); len(fixed.Applied) == 0 || len(fixed.Stale) > 0 {
				b.Fatalf("got %+v", fixed)
			}
			p.Document().Undo()
		}
	})
}
