package browser

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"canvass/survey"
	"canvass/survey/interview"
	"canvass/survey/testenv"
)

// playwrightStep is one action of testdata/playwright.cjs.
type playwrightStep struct {
	Selector string `json:"selector"`
	Action   string `json:"action"`
	Value    string `json:"value"`
}

// BenchmarkWalk takes one respondent through a study's preview, here and with
// Playwright. Each has its browser running already, and a new context for each walk.
func BenchmarkWalk(b *testing.B) {
	p, url := preview(b, filepath.Join(testenv.Studies(b), "brand-tracker", "clean.xml"))
	pages, steps := planWalk(b, p)
	b.Run("canvass", func(b *testing.B) {
		walk := func() {
			s := open(b, sharedBrowser(), url)
			for _, given := range pages {
				describe(b, s)
				submit(b, s, given)
			}
			if page, err := s.Page(b.Context()); page.End != survey.Complete {
				b.Fatalf("the walk ended %q: %v", page.End, err)
			}
			s.Close()
		}
		for walk(); b.Loop(); {
			walk()
		}
		b.ReportMetric(float64(len(pages)), "pages")
	})
	b.Run("playwright", func(b *testing.B) {
		walk := startPlaywright(b, map[string]any{"url": url, "pages": steps})
		for walk(); b.Loop(); {
			walk()
		}
	})
}

func startPlaywright(b *testing.B, job any) (walk func()) {
	b.Helper()
	cmd := exec.Command(testenv.Program(b, "node"), "testdata/playwright.cjs", testenv.Program(b, "chromium"))
	cmd.Env, cmd.Stderr = append(os.Environ(), "NODE_PATH="+testenv.NodeModules(b)), os.Stderr
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() {
		in.Close()
		_ = cmd.Wait()
	})
	ends := bufio.NewScanner(out)
	return func() {
		if err := json.NewEncoder(in).Encode(job); err != nil || !ends.Scan() || ends.Text() != "complete" {
			b.Fatalf("Playwright's walk ended %q: %v", ends.Text(), err)
		}
	}
}

// planWalk finds a respondent who completes, and spells out their answers for both walkers.
func planWalk(b *testing.B, p *interview.Program) (pages []answers, steps [][]playwrightStep) {
	b.Helper()
	found, err := p.Seek(b.Context(), "Q11")
	if err != nil {
		b.Fatal(err)
	}
	given := p.Replay(found.Traits(), found.Respondent().Answers(), "no page, so to the end").Respondent().Answers()
	i := p.Interview(interview.Traits{})
	for page, _ := i.Page(b.Context()); page.End == survey.NotEnded; page, _ = i.Page(b.Context()) {
		worded, byLabel := answers{}, answers{}
		var actions []playwrightStep
		for n, item := range page.Items {
			for _, mark := range given[item.Label] {
				wording, action := spell(n, item, mark)
				worded[item.Label], byLabel[item.Label], actions = append(worded[item.Label], wording), given[item.Label], append(actions, action)
			}
		}
		submit(b, i, byLabel)
		pages, steps = append(pages, worded), append(steps, actions)
	}
	return pages, steps
}

func spell(n int, item survey.Item, mark survey.Mark) (survey.Mark, playwrightStep) {
	find := func(options []survey.Option, label *string) int {
		i := slices.IndexFunc(options, func(o survey.Option) bool { return o.Label == *label })
		if i >= 0 {
			*label = options[i].Text
		}
		return max(i, 0)
	}
	step := playwrightStep{fmt.Sprintf(`[id="ans%d.%d.%d"]`, n, find(item.Cols, &mark.Col), find(item.Rows, &mark.Row)), "fill", mark.Text}
	if find(item.Choices, &mark.Choice); mark.Choice != "" {
		step.Action, step.Value = "select", mark.Choice
	} else if item.Type == survey.Single || item.Type == survey.Multi {
		step.Action = "check"
	}
	return mark, step
}
