package interview

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"canvass/survey"
	"canvass/survey/program"
	"canvass/survey/sheet"
	"canvass/survey/testenv"
	"canvass/survey/textfile"
)

func compileFile(tb testing.TB, path string) *Program {
	tb.Helper()
	text, _ := textfile.Decode(testenv.Read(tb, path))
	var options Options
	if data, err := os.ReadFile(filepath.Join(filepath.Dir(path), "quota.xls")); err == nil {
		if options.Quotas, err = sheet.Read("quota.xls", data); err != nil {
			tb.Fatal(err)
		}
	}
	return compileText(tb, text, options)
}

func compileText(tb testing.TB, text string, options Options) *Program {
	tb.Helper()
	s, err := program.Read(text)
	if err != nil {
		tb.Fatal(err)
	}
	return Compile(s, options)
}

func eachStudy(t *testing.T, test func(t *testing.T, dir string, p *Program)) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(testenv.Studies(t), "*", "clean.xml"))
	if len(paths) == 0 {
		t.Fatal("no studies")
	}
	for _, path := range paths {
		dir := filepath.Dir(path)
		t.Run(filepath.Base(dir), func(t *testing.T) { test(t, dir, compileFile(t, path)) })
	}
}

func TestStudyWalks(t *testing.T) {
	eachStudy(t, func(t *testing.T, dir string, p *Program) {
		t.Helper()
		var walks []struct {
			Name    string
			Answers json.RawMessage
			Expect  Walk
		}
		if err := json.Unmarshal(testenv.Read(t, filepath.Join(dir, "walks.json")), &walks); err != nil {
			t.Skip("the study has no walks")
		}
		for _, w := range walks {
			answers, err := p.ReadAnswers(w.Answers)
			if err != nil {
				t.Fatal(err)
			}
			got := p.Walk(Traits{}, answers, false)
			if got.End != w.Expect.End || !slices.Equal(got.Shown, w.Expect.Shown) {
				t.Errorf("%s: got %s (%s) after %v, want %s after %v", w.Name, got.End, got.Reason, got.Shown, w.Expect.End, w.Expect.Shown)
			}
		}
	})
}

func TestMadeAnswersAreAcceptedAtOnce(t *testing.T) {
	eachStudy(t, func(t *testing.T, _ string, p *Program) {
		t.Helper()
		for seed := range uint64(300) {
			r := p.Run(Driver{Traits: Traits{Seed: seed}, Answer: func(prompt *Prompt) survey.Answer {
				if len(prompt.Errors) > 0 && len(prompt.Question.Validators) == 0 {
					t.Fatalf("%s refused %v: %v", prompt.Question.Label, prompt.answer, prompt.Errors)
				}
				return prompt.Random()
			}})
			if r.End != survey.Complete && r.End != survey.Terminated {
				t.Fatalf("seed %d: %s: %s", seed, r.End, r.Reason)
			}
		}
	})
}

func TestSeekReachesEveryQuestion(t *testing.T) {
	eachStudy(t, func(t *testing.T, _ string, p *Program) {
		t.Helper()
		for _, q := range p.survey.Questions() {
			if i, err := p.Seek(t.Context(), q.Label); !q.Hidden && (err != nil || !i.Shows(q.Label)) {
				t.Errorf("%s: %v", q.Label, err)
			}
		}
	})
}

func TestCorpusRespondentsReachAnEnd(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "corpus/decipher"), "*", "survey.xml"))
	const each = 30
	ended := 0
	for _, path := range paths {
		s, err := compileFile(t, path).Simulate(t.Context(), each, 1, nil)
		if err != nil {
			t.Fatal(err)
		}
		ended += s.Ends[survey.Complete] + s.Ends[survey.Terminated] + s.Ends[survey.Overquota]
		t.Log(filepath.Base(filepath.Dir(path)), s.Ends)
		for _, e := range s.Endings {
			if e.Reason != "" {
				t.Log("  ", e.Count, e.End, e.Reason)
			}
		}
	}
	if share := 100 * ended / (each * len(paths)); share < 90 {
		t.Errorf("%d%% of respondents reached an end, want 90%%", share)
	}
}

// longFlow has no screener, so that each respondent goes through all its questions.
func longFlow(questions int) string {
	var flow strings.Builder
	for i := range questions {
		fmt.Fprintf(&flow, `<checkbox label="Q%d" atleast="1" shuffle="rows" title="?" rowCond="row.index or Q%d[row]">%s</checkbox><suspend/>
<goto cond="Q%[1]d.r1 and Q%[1]d.count gt 2" target="L%[1]d"/><exec>p.n = Q%[1]d.count</exec><label label="L%[1]d"/>
`, i, max(i-1, 0), abc)
	}
	return flow.String()
}

func BenchmarkLongProgram(b *testing.B) {
	for _, questions := range []int{100, 1000} {
		flow := longFlow(questions)
		p := compileFlow(b, flow)
		b.Run(fmt.Sprint("compile/", questions), func(b *testing.B) {
			for b.Loop() {
				Compile(p.survey, Options{})
			}
		})
		b.Run(fmt.Sprint("respondent/", questions), func(b *testing.B) {
			b.ReportAllocs()
			for seed := uint64(0); b.Loop(); seed++ {
				if r := p.Run(Driver{Traits: Traits{Seed: seed}, Answer: (*Prompt).Random}); r.End != survey.Complete {
					b.Fatal(r.End, r.Reason)
				}
			}
		})
	}
}

func BenchmarkSimulate(b *testing.B) {
	for _, study := range []string{"brand-tracker", "concept-test", "employee-engagement"} {
		p := compileFile(b, filepath.Join(testenv.Studies(b), study, "clean.xml"))
		b.Run(study+"/10000", func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := p.Simulate(b.Context(), 10_000, 1, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
