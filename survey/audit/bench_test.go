package audit_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"canvass/survey/audit"
	"canvass/survey/testenv"
)

// longStudy writes a study whose program has its own labels and rewords every
// tenth question, so that pairing cannot rest on labels or on equal text.
func longStudy(questions int) (spec, program string) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func() string {
		return string(rune('a'+random.IntN(26))) + string(rune('a'+random.IntN(26))) + "ora"
	}
	var md, xml strings.Builder
	for i := range questions {
		title := fmt.Sprintf("How often do you use %s %s when you %s?", word(), word(), word())
		fmt.Fprintf(&md, "Q%d. %s [SINGLE SELECT]\n", i+1, title)
		if i%10 == 0 {
			title = strings.Replace(title, "often", "seldom", 1)
		}
		fmt.Fprintf(&xml, "<radio label=\"use_%d\">\n  <title>%s</title>\n", i, title)
		for code, option := range []string{"Daily", "Weekly", "Monthly", "Less often", "Never"} {
			fmt.Fprintf(&md, "%d. %s\n", code+1, option)
			fmt.Fprintf(&xml, "  <row label=\"r%d\">%s</row>\n", code+1, option)
		}
		md.WriteString("\n")
		xml.WriteString("</radio>\n<suspend/>\n")
	}
	return md.String(), "<survey>\n" + xml.String() + "</survey>\n"
}

func benchmarkRun(b *testing.B, in audit.Input) {
	b.Helper()
	for b.Loop() {
		if _, err := audit.Run(b.Context(), in, nil); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkRun(b *testing.B) {
	b.Run("study", func(b *testing.B) {
		dir := filepath.Join(testenv.Studies(b), "brand-tracker")
		benchmarkRun(b, audit.Input{
			Program:       readProgram(b, string(testenv.Read(b, filepath.Join(dir, "faulty.xml")))),
			Questionnaire: readSpec(b, "q.docx", testenv.Read(b, filepath.Join(dir, "questionnaire.docx"))),
		})
	})
	for _, n := range []int{100, 1000, 10_000} {
		b.Run(fmt.Sprint(n, " questions"), func(b *testing.B) {
			spec, program := longStudy(n)
			benchmarkRun(b, audit.Input{Program: readProgram(b, program), Questionnaire: readSpec(b, "q.txt", []byte(spec))})
		})
	}
}
