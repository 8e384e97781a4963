package route_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"canvass/survey"
	"canvass/survey/questionnaire"
	"canvass/survey/route"
)

const teas = `Q1. How old are you? [NUMERIC; RANGE 10-99]
[TERMINATE IF UNDER 18]

Q2. Which teas do you drink? [MULTI-SELECT]
1. Green
2. Black
3. Oolong
9. None of these [EXCLUSIVE; SKIP TO Q5]

Q3. Which do you like best? [SINGLE SELECT] [SHOW ONLY THOSE SELECTED AT Q2]
1. Green
2. Black
3. Oolong

Q4. Why oolong? [OPEN END] [ASK IF Q3=3 AND Q1 > 70]

Q5. Why none? [OPEN END] [ASK IF Q2=9 AND Q3=1]

Q6. How is school? [OPEN END] [ASK IF Q1 < 16]
`

func guide(t *testing.T) (*route.Guide, []*survey.Question) {
	t.Helper()
	s, err := questionnaire.Read(t.Context(), "q.txt", []byte(teas), questionnaire.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return route.NewGuide(s), s.Questions()
}

func story(p *route.Path) string {
	var parts []string
	for _, step := range p.Steps {
		if q, ok := step.Node.(*survey.Question); ok && step.Holds == route.True {
			parts = append(parts, route.Summary(route.Focus{Question: q}, step.Response))
		}
	}
	return strings.Join(append(parts, string(p.End)), "; ")
}

func TestFindTakesANarrowPath(t *testing.T) {
	g, q := guide(t)
	path, outcome := g.Find(route.Goal{Reach: q[3], Asked: true})
	if want := "Q1 = 71; Q2 = “Oolong”; Q3 = “Oolong”; Q4 = abc; complete"; outcome != route.Found || story(path) != want {
		t.Errorf("got %v, %s; want %s", outcome, story(path), want)
	}
}

func TestBasesThatNobodyMeets(t *testing.T) {
	g, questions := guide(t)
	for _, q := range questions[4:] {
		if outcome := g.Exists(route.Goal{Reach: q, Asked: true}); outcome != route.Impossible {
			t.Errorf("%s: got %v", q.Label, outcome)
		}
	}
}

// TestCompleteCandidatesMissNothing holds the candidates of a multi-select
// against every set of ticks.
func TestCompleteCandidatesMissNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		q := &survey.Question{Type: survey.Multi, Required: survey.Yes}
		for i := range rapid.IntRange(1, 7).Draw(t, "options") {
			q.Rows.Cells = append(q.Rows.Cells, &survey.Cell{Exclusive: i == 6})
		}
		q.Limits.AtLeast = new(rapid.IntRange(1, 3).Draw(t, "at least"))
		cell := rapid.SampledFrom(q.Rows.Cells)
		rule := survey.All{
			survey.Picked{Question: q, Options: rapid.SliceOfN(cell, 1, 2).Draw(t, "picked")},
			survey.Not{Rule: survey.Picked{Question: q, Options: rapid.SliceOfN(cell, 1, 2).Draw(t, "not picked")}},
			survey.Count{Question: q, Op: rapid.SampledFrom([]survey.Op{survey.Less, survey.Equal, survey.Greater}).Draw(t, "op"), Value: rapid.IntRange(0, 6).Draw(t, "count")},
		}
		meets := func(r route.Response) bool {
			answers := route.Answers(func(*survey.Question) (route.Response, route.Truth) { return r, route.True })
			return route.Accepts(q, r) && answers.Meet(rule) == route.True
		}
		possible := false
		for bits := range 1 << len(q.Rows.Cells) {
			var r route.Response
			for i, c := range q.Rows.Cells {
				if bits>>i&1 == 1 {
					r = append(r, route.Entry{Option: c})
				}
			}
			possible = possible || meets(r)
		}
		var reads route.Reads
		reads.AddCondition(&survey.Condition{Rule: rule})
		candidates, complete := route.Candidates(reads[0], route.ShapeOf(q))
		if found := slices.ContainsFunc(candidates, meets); !complete || found != possible {
			t.Fatalf("complete %t, found %t, possible %t", complete, found, possible)
		}
	})
}
