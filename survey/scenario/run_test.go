package scenario_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"canvass/survey"
	"canvass/survey/scenario"
)

const ageProgram = `<survey>
<number label="age" verify="range(0,99)"><title>How old are you?</title></number>
<suspend/>
<term label="young" cond="age.val lt 18">young</term>
<radio label="tea"><title>Do you drink tea?</title><row label="r1">Yes</row><row label="r2">No</row></radio>
<suspend/>
<text label="why" cond="tea.r2"><title>Why not tea, then?</title></text>
<suspend/>
</survey>`

// aged is a scenario, as someone would write it by hand, that expects an end at an age.
func aged(id, age string, end survey.End, dependsOn ...string) scenario.Scenario {
	return scenario.Scenario{
		ID: id, DependsOn: dependsOn,
		Inputs: []scenario.Input{{Question: "age", Answer: age}},
		Checks: []scenario.Check{{Test: scenario.Ends, After: "age", End: end}},
	}
}

// counted is a session that counts itself closed.
type counted struct {
	scenario.Session
	open *atomic.Int32
}

func (c counted) Close() { c.open.Add(-1) }

func counting(w scenario.Walker, opened func(context.Context, int32) error) (_ scenario.Walker, open, total *atomic.Int32) {
	open, total = new(atomic.Int32), new(atomic.Int32)
	inner := w.Open
	w.Open = func(ctx context.Context) (scenario.Session, error) {
		if err := opened(ctx, total.Add(1)); err != nil {
			return nil, err
		}
		open.Add(1)
		return counted{must(inner(ctx)), open}, nil
	}
	return w, open, total
}

func outcomes(results []scenario.Result) string {
	var parts []string
	for _, r := range results {
		parts = append(parts, r.ScenarioID+":"+string(r.Outcome))
	}
	return strings.Join(parts, " ")
}

func TestTheFiveOutcomesStayDistinct(t *testing.T) {
	lost := scenario.Scenario{
		ID:     "lost",
		Inputs: []scenario.Input{{Question: "age", Answer: "9"}, {Question: "tea", Answer: "No"}},
		Checks: []scenario.Check{{Test: scenario.Shown, Question: "why", After: "tea"}},
	}
	w, open, total := counting(engine(ageProgram), func(context.Context, int32) error { return nil })
	results, _ := run(t, []scenario.Scenario{
		aged("grandchild", "40", survey.Complete, "child"), aged("child", "40", survey.Complete, "right", "wrong"),
		aged("right", "17", survey.Terminated), aged("wrong", "18", survey.Terminated), lost, {ID: "prose", Expect: "It looks good."},
	}, w)
	if got, want := outcomes(results), "right:passed wrong:failed child:blocked grandchild:blocked lost:unreachable prose:error"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if wrong := results[1]; wrong.PageKey != "tea" || wrong.Line != 2 || !strings.Contains(wrong.Actual, "tea is asked") || !slices.Equal(results[2].BlockedBy, []string{"wrong"}) {
		t.Errorf("failure %+v blocks %+v", wrong, results[2])
	}
	if total.Load() != 3 || open.Load() != 0 {
		t.Errorf("%d sessions were opened and %d left open", total.Load(), open.Load())
	}
}

func TestOurOwnTroubleIsAnError(t *testing.T) {
	broken, _, _ := counting(engine(ageProgram), func(context.Context, int32) error { return errors.New("no browser") })
	unknown := engine(strings.Replace(ageProgram, `<term label="young" cond="age.val lt 18">`, `<exec>young = open("absent.dat").read()</exec><term label="young" cond="young">`, 1))
	for _, w := range []scenario.Walker{broken, unknown} {
		if results, _ := run(t, []scenario.Scenario{aged("a", "40", survey.Complete)}, w); results[0].Outcome != scenario.Error {
			t.Errorf("got %+v", results[0])
		}
	}
}

func TestQueue(t *testing.T) {
	chain := []scenario.Scenario{{ID: "c", DependsOn: []string{"b"}}, {ID: "b", DependsOn: []string{"a"}}, {ID: "a"}, {ID: "other"}}
	for _, c := range []struct {
		all         []scenario.Scenario
		ids, passed []string
		want        string
	}{
		{chain, nil, nil, "a b c other"},
		{chain, []string{"c"}, nil, "a b c"},
		{chain, []string{"c"}, []string{"b"}, "c"},
		{chain, []string{"c"}, []string{"a", "c"}, "b c"},
		{chain, []string{"z"}, nil, `there is no scenario "z"`},
		{chain[:2], nil, nil, `scenario "b" depends on "a", which does not exist`},
		{append(chain[:2:2], scenario.Scenario{ID: "a", DependsOn: []string{"b"}}), nil, nil, "scenarios depend on each other in a cycle: b -> a -> b"},
		{append(chain[:4:4], chain[2]), nil, nil, `two scenarios have the id "a"`},
		{[]scenario.Scenario{{ID: "a", Checks: []scenario.Check{{Test: "shwon"}}}}, nil, nil, `scenario "a" has the unknown test "shwon"`},
	} {
		queue, err := scenario.Queue(c.all, c.ids, c.passed)
		var got []string
		for _, s := range queue {
			got = append(got, s.ID)
		}
		if err != nil {
			got = []string{err.Error()}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestIndependentScenariosRunAtOnce(t *testing.T) {
	var both sync.WaitGroup
	both.Add(2)
	w, _, _ := counting(engine(ageProgram), func(context.Context, int32) error { both.Done(); both.Wait(); return nil })
	w.Parallel = 2
	if results, _ := run(t, []scenario.Scenario{aged("a", "9", survey.Terminated), aged("b", "40", survey.Complete)}, w); outcomes(results) != "a:passed b:passed" {
		t.Error(outcomes(results))
	}
}

func TestStopKeepsWhatHasFinished(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	w, open, total := counting(engine(ageProgram), func(_ context.Context, n int32) error {
		if n == 2 {
			stop()
		}
		return nil
	})
	w.Parallel = 1
	queue := []scenario.Scenario{aged("a", "9", survey.Terminated), aged("b", "40", survey.Complete), aged("c", "40", survey.Complete)}
	if results, _ := scenario.Run(ctx, queue, w, quiet{}); outcomes(results) != "a:passed" || open.Load() != 0 || total.Load() != 2 {
		t.Errorf("%s, with %d of %d sessions open", outcomes(results), open.Load(), total.Load())
	}
}

func TestEdgesShowAChangeUntilItIsAccepted(t *testing.T) {
	scenarios := []scenario.Scenario{aged("a", "17", survey.Terminated), aged("same", "17", survey.Terminated)}
	_, edges := run(t, scenarios, engine(ageProgram))
	_, again := run(t, scenarios, engine(ageProgram))
	if edges = scenario.Merge(edges, again); len(edges) != 1 || edges[0].String() != "age “17” → end:terminate" {
		t.Fatalf("edges: %+v", edges)
	}
	changed := engine(strings.Replace(ageProgram, "lt 18", "lt 16", 1))
	replay := func() scenario.Replayed {
		return scenario.Replay(t.Context(), edges, changed, func(scenario.Replayed) {})[0]
	}
	r := replay()
	if r.Outcome != scenario.Failed || r.Expected != "end:terminate" || r.Actual != "tea" {
		t.Fatalf("replay: %+v", r)
	}
	edges[0].Record(r)
	if err := edges[0].Accept(); err != nil || replay().Outcome != scenario.Passed {
		t.Errorf("after accepting: %v, %+v", err, replay())
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`{"scenarios":[{"id":"a","inputs":[{"question":"age","answer":"20"},{"question":"tea","answer":"\"No\" -> x; Yes"}],"checks":[{"test":"shown","question":"why","after":"tea"}]}]}`)
	f.Add(`[{"id":"a","inputs":[{"question":"age","answer":"->;"}],"checks":[{"test":"refuses","question":"age","answer":"; ->"},{"test":"continues"}]}]`)
	walker := engine(ageProgram)
	f.Fuzz(func(t *testing.T, text string) {
		plan, err := scenario.Parse([]byte(text))
		if err != nil {
			return
		}
		results, _ := run(t, plan.Scenarios, walker)
		if len(results) != len(plan.Scenarios) || len(scenario.Tree(plan.Scenarios)) != len(results) {
			t.Errorf("%d results for %d scenarios", len(results), len(plan.Scenarios))
		}
		for _, r := range results {
			if strings.Contains(r.Reason, "which is a bug") {
				t.Error(r.Reason)
			}
		}
	})
}
