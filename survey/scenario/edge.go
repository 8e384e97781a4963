package scenario

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"sync"

	"canvass/survey"
)

// Edge is a step from one page to another that was once judged right.
type Edge struct {
	ID          string `json:"id"`
	ScenarioID  string `json:"scenario_id"`
	Label       string `json:"label,omitempty"` // of that scenario
	FromPageKey string `json:"from_page_key"`
	// Actions are all the answers from the first page on, since what a page leads to depends on them.
	Actions         []Input  `json:"actions"`
	ToPageKey       string   `json:"to_page_key"`
	Goldens         []Golden `json:"goldens"`
	ContentRevision int      `json:"content_revision"`
	LastOutcome     Outcome  `json:"last_outcome"`
	// Last is the last replay, if it did not pass.
	Last *Replayed `json:"last,omitempty"`
}

// Golden is one axis of a page as it was accepted.
type Golden struct {
	Axis     Axis   `json:"axis"`
	Expected string `json:"expected"`
}

// Change is where an edge leads now.
type Change struct {
	ToPageKey string   `json:"to_page_key"`
	Goldens   []Golden `json:"goldens"`
}

// Replayed is what one replay of an edge found.
type Replayed struct {
	EdgeID   string  `json:"edge_id"`
	Outcome  Outcome `json:"outcome"`
	Expected string  `json:"expected,omitempty"`
	Actual   string  `json:"actual,omitempty"`
	Change   *Change `json:"change,omitempty"`
}

// identity is the same for the same answers, whichever scenario or walker gave them.
func (e Edge) identity() string {
	h := sha256.New()
	for _, in := range e.Actions {
		entries := parseAnswer(in.Answer)
		slices.SortFunc(entries, slices.Compare)
		h.Write([]byte(in.Question + "\x00" + FormatAnswer(entries) + "\x00"))
	}
	return hex.EncodeToString(h.Sum(nil)[:6])
}

// String names an edge by its pages and its last answer.
func (e Edge) String() string {
	from, to := cmp.Or(e.FromPageKey, "start"), e.ToPageKey
	if n := len(e.Actions); n > 0 {
		from += " " + quoteAnswer(clip(e.Actions[n-1].Answer, 40))
	}
	if to == e.FromPageKey {
		to = "refused"
	}
	return from + " → " + to
}

// Reason says in a sentence why a replay did not pass.
func (r Replayed) Reason() string {
	if r.Expected == "" {
		return r.Actual
	}
	return fmt.Sprintf("Expected: %s. Actual: %s.", r.Expected, r.Actual)
}

// Record keeps what a replay of the edge found.
func (e *Edge) Record(r Replayed) {
	if e.LastOutcome, e.Last = r.Outcome, &r; r.Outcome == Passed {
		e.Last = nil
	}
}

// Accept makes an edge's change its new goldens.
func (e *Edge) Accept() error {
	if e.Last == nil || e.Last.Change == nil {
		return errors.New("the edge has no change to accept; replay it first")
	}
	e.ToPageKey, e.Goldens, e.Last, e.LastOutcome = e.Last.Change.ToPageKey, e.Last.Change.Goldens, nil, Passed
	return nil
}

// Merge adds new edges to a suite, and new axes to the edges that it has. It
// never replaces a golden: only a person accepts a change.
func Merge(suite, more []Edge) []Edge {
	at := make(map[string]int, len(suite))
	for i, e := range suite {
		at[e.ID] = i
	}
	for _, e := range more {
		i, known := at[e.ID]
		if !known {
			at[e.ID], suite = len(suite), append(suite, e)
			continue
		}
		for _, g := range e.Goldens {
			if suite[i].ToPageKey == e.ToPageKey && !slices.ContainsFunc(suite[i].Goldens, func(o Golden) bool { return o.Axis == g.Axis }) {
				suite[i].Goldens = append(suite[i].Goldens, g)
			}
		}
	}
	return suite
}

// Replay gives each edge's answers again, with no model, and compares the page
// that follows with its goldens. It calls report from several goroutines. When
// ctx ends it returns what had finished.
func Replay(ctx context.Context, edges []Edge, walker Walker, report func(Replayed)) []Replayed {
	results := make([]Replayed, len(edges))
	texts := &reader{}
	slots := make(chan struct{}, max(1, walker.Parallel))
	var wg sync.WaitGroup
	for i, e := range edges {
		if slots <- struct{}{}; ctx.Err() != nil {
			break
		}
		wg.Go(func() {
			defer func() { <-slots }()
			if r := walker.replay(ctx, e, texts); ctx.Err() == nil {
				r.EdgeID = e.ID
				results[i] = r
				report(r)
			}
		})
	}
	wg.Wait()
	return slices.DeleteFunc(results, func(r Replayed) bool { return r.EdgeID == "" })
}

type silence struct{}

func (silence) Started(string)       {}
func (silence) Observed(Observation) {}
func (silence) Judged(Verdict)       {}
func (silence) Finished(Result)      {}

func (w Walker) replay(ctx context.Context, e Edge, texts *reader) Replayed {
	t, err := w.open(ctx, Scenario{}, silence{})
	if err != nil {
		return Replayed{Outcome: Error, Actual: err.Error()}
	}
	defer t.Session.Close()
	r := newRespondent(t, texts, e.Actions)
	obstacle, err := r.retrace(ctx, e.ToPageKey)
	switch {
	case err != nil:
		return Replayed{Outcome: Error, Actual: err.Error()}
	case t.page.End == survey.EndUnknown:
		return Replayed{Outcome: Error, Actual: describe(t.page)}
	case obstacle != "":
		return Replayed{Outcome: Unreachable, Expected: "the answers lead to " + e.FromPageKey, Actual: obstacle}
	}
	result, now := Replayed{Outcome: Passed}, &Change{ToPageKey: t.key}
	for _, g := range e.Goldens {
		actual := t.observe(g.Axis)
		now.Goldens = append(now.Goldens, Golden{g.Axis, actual})
		if actual != g.Expected && result.Outcome == Passed {
			result = Replayed{Outcome: Failed, Expected: g.Expected, Actual: actual, Change: now}
		}
	}
	return result
}

// retrace gives every planned answer, and stops on the next page with a
// question, or on the page goal. It says what kept it from doing so.
func (r *respondent) retrace(ctx context.Context, goal string) (obstacle string, err error) {
	if _, err = r.Page(ctx); err != nil {
		return "", err
	}
	for range maxPages {
		done := len(r.known) == 0 || r.known[len(r.known)-1].seen
		switch {
		case done && (r.page.End != survey.NotEnded || r.key == goal || questionsOf(r.page) != nil):
			return "", nil
		case r.page.End != survey.NotEnded:
			return describe(r.page), nil
		}
		sightings := r.recognise()
		for _, s := range sightings {
			answer, missing := r.answerFor(s)
			if missing != "" {
				return fmt.Sprintf("%s no longer offers “%s”", s.item.Label, missing), nil
			}
			if s.as != nil { // a bad answer is replayed as it was, with nothing added
				answer, _ = r.marks(s.item, s.as.Answer)
			}
			if err = r.Answer(ctx, s.item.Label, answer); err != nil && !errors.Is(err, ErrPrevented) {
				return "", err
			}
		}
		taken, err := r.submit(ctx)
		if err == nil && !taken && !r.known[len(r.known)-1].seen {
			if taken, err = r.retry(ctx, sightings); err == nil && !taken {
				return r.key + " " + refusal(r.page), nil
			}
		}
		if err != nil {
			return "", err
		}
	}
	return "the survey does not end", nil
}
