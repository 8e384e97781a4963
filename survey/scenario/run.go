package scenario

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"canvass/survey"
)

// Session is one respondent's interview, which holds something until it is closed.
type Session interface {
	survey.Interview
	Close()
}

// ErrPrevented is for a Session's Answer to wrap when the page itself would not
// hold the answer, as when ticking "None" clears the other boxes. The judge
// counts that as a refusal.
var ErrPrevented = errors.New("the page does not let that answer be given")

// Walker is a way to take a survey.
type Walker struct {
	// Open starts a new respondent on the first page.
	Open func(context.Context) (Session, error)
	// Parallel is how many sessions may be open at once.
	Parallel int
	// Photograph, if set, saves a picture of the page on which a scenario did
	// not pass, and returns the file's path or "".
	Photograph func(ctx context.Context, s Session, scenarioID string) string
	// Agent, if set, takes over the scenarios that the judge cannot run: from
	// the first page when they have no checks, else from the page that it could
	// not work. Of its result, the Outcome, Reason, Expected and Actual count.
	Agent func(ctx context.Context, s Scenario, t *Trail) Result
	// AgentOnly gives Agent every scenario.
	AgentOnly bool
}

// Events receives what happens in a run. Several goroutines call it at once.
type Events interface {
	Started(scenarioID string)
	Observed(Observation)
	Judged(Verdict)
	Finished(Result)
}

// Queue returns the scenarios to run, dependencies first: those with the given
// ids, or all, and what they depend on that has not passed. It refuses a cycle,
// a repeated id and an unknown one, by name.
func Queue(all []Scenario, ids, passed []string) ([]Scenario, error) {
	byID := make(map[string]*Scenario, len(all))
	for i, s := range all {
		switch {
		case s.ID == "":
			return nil, fmt.Errorf("scenario %d has no id", i+1)
		case byID[s.ID] != nil:
			return nil, fmt.Errorf("two scenarios have the id %q", s.ID)
		}
		if err := s.validate(); err != nil {
			return nil, err
		}
		byID[s.ID] = &all[i]
	}
	ordered, err := sorted(all, byID)
	if err != nil {
		return nil, err
	}
	wanted, met := map[string]bool{}, map[string]bool{}
	for i, id := range slices.Concat(ids, passed) {
		if byID[id] == nil {
			return nil, fmt.Errorf("there is no scenario %q", id)
		}
		wanted[id], met[id] = wanted[id] || i < len(ids), i >= len(ids)
	}
	for _, s := range slices.Backward(ordered) {
		for _, id := range s.DependsOn {
			wanted[id] = wanted[id] || wanted[s.ID] && !met[id]
		}
	}
	return slices.DeleteFunc(ordered, func(s Scenario) bool { return len(ids) > 0 && !wanted[s.ID] }), nil
}

// sorted puts dependencies first, and otherwise keeps the order.
func sorted(all []Scenario, byID map[string]*Scenario) ([]Scenario, error) {
	ordered := make([]Scenario, 0, len(all))
	done := make(map[string]bool, len(all)) // false while it is being visited
	var visit func(s *Scenario, chain []string) error
	visit = func(s *Scenario, chain []string) error {
		if finished, seen := done[s.ID]; finished {
			return nil
		} else if seen {
			return fmt.Errorf("scenarios depend on each other in a cycle: %s -> %s", strings.Join(chain[slices.Index(chain, s.ID):], " -> "), s.ID)
		}
		done[s.ID], chain = false, append(chain, s.ID)
		for _, id := range s.DependsOn {
			if byID[id] == nil {
				return fmt.Errorf("scenario %q depends on %q, which does not exist", s.ID, id)
			}
			if err := visit(byID[id], chain); err != nil {
				return err
			}
		}
		done[s.ID], ordered = true, append(ordered, *s)
		return nil
	}
	for i := range all {
		if err := visit(&all[i], nil); err != nil {
			return nil, err
		}
	}
	return ordered, nil
}

// walked is what one scenario's goroutine hands back.
type walked struct {
	index  int
	result Result
	edges  []Edge
}

// Run walks a Queue, independent scenarios in parallel, and returns the results
// in the queue's order with the edges that their verdicts made. When ctx ends
// it returns what had finished, once every session is closed.
func Run(ctx context.Context, queue []Scenario, walker Walker, events Events) ([]Result, []Edge) {
	d := newDAG(queue)
	done := make([]*walked, len(queue))
	finished := make(chan walked)
	texts := &reader{}
	for running := 0; ; running-- {
		for ; len(d.ready) > 0 && running < max(1, walker.Parallel) && ctx.Err() == nil; running++ {
			i, blockers := d.take()
			go func() {
				w := walked{index: i, result: blocked(queue[i], blockers)}
				if blockers == nil {
					w.result, w.edges = walker.walk(ctx, queue[i], texts, events)
				}
				finished <- w
			}()
		}
		if running == 0 {
			break
		}
		// A walk that was cut short has no outcome.
		if w := <-finished; ctx.Err() == nil || w.result.Outcome == Passed || w.result.Outcome == Failed {
			done[w.index] = &w
			d.finish(w.index, w.result.Outcome == Passed)
			events.Finished(w.result)
		}
	}
	results := []Result{}
	var edges []Edge
	for _, w := range done {
		if w != nil {
			results, edges = append(results, w.result), append(edges, w.edges...)
		}
	}
	return results, Merge(nil, edges)
}

func blocked(s Scenario, by []string) Result {
	return Result{ScenarioID: s.ID, Outcome: Blocked, BlockedBy: by, Reason: "it depends on " + strings.Join(by, " and ") + ", which did not pass"}
}

// dag tracks which scenarios of a queue are ready. A dependency outside the queue has passed.
type dag struct {
	queue      []Scenario
	dependents map[string][]int
	waiting    []int
	blockers   [][]string
	ready      []int
}

func newDAG(queue []Scenario) *dag {
	d := &dag{queue: queue, dependents: map[string][]int{}, waiting: make([]int, len(queue)), blockers: make([][]string, len(queue))}
	queued := map[string]bool{}
	for i, s := range queue {
		for _, id := range s.DependsOn {
			if queued[id] {
				d.dependents[id] = append(d.dependents[id], i)
				d.waiting[i]++
			}
		}
		if queued[s.ID] = true; d.waiting[i] == 0 {
			d.ready = append(d.ready, i)
		}
	}
	return d
}

func (d *dag) take() (index int, blockers []string) {
	index, d.ready = d.ready[0], d.ready[1:]
	return index, d.blockers[index]
}

func (d *dag) finish(index int, passed bool) {
	id := d.queue[index].ID
	for _, i := range d.dependents[id] {
		if !passed {
			d.blockers[i] = append(d.blockers[i], id)
		}
		if d.waiting[i]--; d.waiting[i] == 0 {
			d.ready = append(d.ready, i)
		}
	}
}

// open starts a session with a trail over it.
func (w Walker) open(ctx context.Context, s Scenario, events Events) (*Trail, error) {
	session, err := w.Open(ctx)
	if err != nil {
		return nil, err
	}
	return newTrail(session, s, events), nil
}

// walk runs one scenario in a session of its own.
func (w Walker) walk(ctx context.Context, s Scenario, texts *reader, events Events) (result Result, edges []Edge) {
	started := time.Now()
	defer func() {
		if p := recover(); p != nil {
			result = broke(fmt.Errorf("canvass itself failed, which is a bug: %v", p))
		}
		result.ScenarioID, result.Seconds = s.ID, time.Since(started).Round(time.Millisecond).Seconds()
	}()
	if len(s.Checks) == 0 && w.Agent == nil {
		return Result{Outcome: Error, Reason: "it has no checks, so only the agent walker can judge it"}, nil
	}
	events.Started(s.ID)
	t, err := w.open(ctx, s, events)
	if err != nil {
		return broke(err), nil
	}
	defer t.Session.Close()

	handOver := w.Agent != nil && (w.AgentOnly || len(s.Checks) == 0)
	if !handOver {
		j := newJudge(t, texts)
		result, handOver = j.run(ctx), w.Agent != nil && j.baffled
	}
	if handOver && ctx.Err() == nil {
		result = w.Agent(ctx, s, t)
	}
	if result.Path = t.path; result.Outcome != Passed {
		if result.PageKey == "" {
			result.PageKey = t.key
		}
		if w.Photograph != nil && ctx.Err() == nil {
			result.Screenshot = w.Photograph(ctx, t.Session, s.ID)
		}
	}
	return result, t.edges
}

func broke(err error) Result { return Result{Outcome: Error, Reason: err.Error()} }
