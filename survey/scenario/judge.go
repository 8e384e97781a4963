package scenario

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"canvass/survey"
)

// judge takes one scenario through an interview and settles its checks.
//
// A check fails only when the walk has arrived at its point: every answer that
// matters was entered as planned, and the question before was met. Whatever
// goes wrong sooner makes the scenario unreachable, not failed.
type judge struct {
	*respondent
	open    []Check
	detour  string // how it had to leave the plan, if it did
	baffled bool   // it met a page that it could not work
}

func newJudge(t *Trail, texts *reader) *judge {
	j := &judge{respondent: newRespondent(t, texts, t.scenario.Inputs), open: slices.Clone(t.scenario.Checks)}
	for _, c := range j.open {
		if c.Question != "" && j.question(c.Question) == nil {
			j.expect(&expected{Input: Input{Question: c.Question, Wording: c.Wording}})
		}
	}
	return j
}

func (j *judge) question(name string) *expected {
	if i := j.index(name); i >= 0 {
		return j.known[i]
	}
	return nil
}

func (j *judge) index(name string) int {
	return slices.IndexFunc(j.known, func(e *expected) bool { return e.Question == name })
}

func (j *judge) run(ctx context.Context) Result {
	if _, err := j.Page(ctx); err != nil {
		return broke(err)
	}
	for range maxPages {
		if err := ctx.Err(); err != nil {
			return broke(err)
		}
		sightings := j.recognise()
		result := j.inspect(sightings)
		if result == nil && len(j.open) > 0 {
			result = j.answer(ctx, sightings)
		}
		if result != nil {
			return *result
		}
		if len(j.open) == 0 {
			return Result{Outcome: Passed, Reason: j.scenario.Expect}
		}
	}
	return *j.lost(fmt.Sprintf("the survey had not ended after %d pages", maxPages))
}

// arrived reports whether the walk has come to a check's point in the way that was planned.
func (j *judge) arrived(c Check) bool {
	after := j.index(c.After)
	if c.Test == Ends && c.End == survey.Complete { // its point is the whole path
		return j.page.End != survey.Complete || j.unmet(c) == nil
	}
	return j.unmet(c) == nil && (after < 0 || j.known[after].given || j.beyond(c) || j.page.End == survey.Complete)
}

// unmet returns the first answer that a check rests on which has not been given.
func (j *judge) unmet(c Check) *expected {
	for _, e := range j.known[:j.index(c.After)+1] {
		if !e.Incidental && !e.given {
			return e
		}
	}
	return nil
}

// beyond reports whether an input that comes after a check's point has been met.
func (j *judge) beyond(c Check) bool {
	return slices.ContainsFunc(j.known[j.index(c.After)+1:], func(e *expected) bool { return e.planned && e.seen })
}

// inspect settles the checks that the page as it is shown can settle.
func (j *judge) inspect(sightings []sighting) *Result {
	if j.page.End == survey.EndUnknown {
		return &Result{Outcome: Error, Reason: "could not tell: " + describe(j.page)}
	}
	for _, c := range slices.Clone(j.open) {
		settled, actual := j.examine(c, sightings)
		switch {
		case !settled:
		case !j.arrived(c):
			return j.lost(describe(j.page))
		case actual != "":
			return j.fail(c, actual)
		default:
			j.pass(c)
		}
	}
	if j.page.End != survey.NotEnded && len(j.open) > 0 {
		return j.lost(describe(j.page))
	}
	return nil
}

// examine reports whether the page settles a check and, if it fails, what happened instead.
func (j *judge) examine(c Check, sightings []sighting) (settled bool, actual string) {
	end := j.page.End
	ended := end != survey.NotEnded && end != survey.Overquota
	at := slices.IndexFunc(sightings, func(s sighting) bool { return s.as != nil && s.as.Question == c.Question })
	instead := func(wrong bool) (bool, string) {
		if wrong {
			return true, describe(j.page)
		}
		return true, ""
	}
	switch {
	case c.Test == Ends && c.End == end:
		return true, ""
	case c.Test == Ends && c.End == survey.Complete:
		if !ended {
			return false, ""
		}
		return instead(end != survey.Ended || !j.lastInputSeen())
	case c.Test == Ends || c.Test == Continues:
		if !ended && (sightings == nil || !j.arrived(c)) {
			return false, ""
		}
		if c.Test == Ends {
			return instead(end != survey.Ended)
		}
		return instead(end == survey.Terminated || end == survey.Stuck || end == survey.Ended && j.index(c.After)+1 < len(j.scenario.Inputs))
	case c.Test == Hidden:
		if at < 0 && !ended && !j.through(c) {
			return false, ""
		}
		return instead(at >= 0 || end == survey.Stuck)
	case c.Test == Offers && c.Options == nil && at < 0 && (ended || j.through(c)): // a list masked to nothing may be passed over
		return instead(end == survey.Stuck)
	case at < 0 && ended && (c.Test == Shown || end == survey.Stuck && !j.question(c.Question).seen):
		return true, j.missed(c)
	case at < 0 || c.Test == Refuses || c.Test == Accepts:
		return false, ""
	}
	return true, j.compare(c, sightings[at].item)
}

// through reports whether the last input, which comes after a check's point, has
// been met. An earlier one proves nothing: a loop's passes come in any order.
func (j *judge) through(c Check) bool { return j.beyond(c) && j.lastInputSeen() }

func (j *judge) lastInputSeen() bool {
	n := len(j.scenario.Inputs)
	return n == 0 || j.known[n-1].seen
}

// missed says what came in place of a question that was never asked.
func (j *judge) missed(c Check) string {
	if next := j.pageAfter(c); next != j.key {
		return "it is not asked: the survey goes on to " + next
	}
	return "it is not asked: " + describe(j.page)
}

// pageAfter returns the key of the page that followed a check's point.
func (j *judge) pageAfter(c Check) string {
	at := -1
	if e := j.question(c.After); e != nil {
		at = slices.IndexFunc(j.path, func(key string) bool { return slices.Contains(strings.Split(key, "+"), nameOf(&e.item)) })
	}
	for _, key := range j.path[at+1:] {
		if !strings.HasPrefix(key, "text:") {
			return key
		}
	}
	return j.key
}

// compare returns how a question on the page differs from what a check asks of it.
func (j *judge) compare(c Check, item *survey.Item) string {
	if c.Test == Pipes && !j.names(item.Text, c.Text) {
		return fmt.Sprintf("it reads “%s”", item.Text)
	}
	options := allOptions(item)
	var wrong []string
	for _, text := range c.Options {
		if j.find(options, text, true) == nil && !j.names(item.Text, text) {
			wrong = append(wrong, fmt.Sprintf("“%s” is not shown", text))
		}
	}
	for _, text := range c.Withheld {
		if j.find(options, text, false) != nil {
			wrong = append(wrong, fmt.Sprintf("“%s” is shown", text))
		}
	}
	return strings.Join(wrong, ", ")
}

// answer tries the page's bad answers, then gives the planned ones and moves on.
func (j *judge) answer(ctx context.Context, sightings []sighting) *Result {
	planned := make([]survey.Answer, len(sightings))
	for i, s := range sightings {
		var missing string
		planned[i], missing = j.answerFor(s)
		if missing != "" && !s.as.Incidental {
			return j.lost(fmt.Sprintf("%s does not offer “%s”", s.as.Question, missing))
		}
	}
	for _, c := range slices.Clone(j.open) {
		if at := slices.IndexFunc(sightings, func(s sighting) bool { return s.as != nil && s.as.Question == c.Question }); at >= 0 && c.Test == Refuses {
			if result := j.tryBad(ctx, c, sightings, planned, at); result != nil || len(j.open) == 0 {
				return result
			}
		}
	}
	taken, err := j.enter(ctx, sightings, planned)
	if err != nil {
		return j.baffle(err)
	}
	if result := j.settleAccepts(sightings, taken); result != nil {
		return result
	}
	if !taken {
		complaint := refusal(j.page)
		if taken, err = j.retry(ctx, sightings); err != nil {
			return j.baffle(err)
		} else if !taken {
			j.baffled = !slices.ContainsFunc(sightings, func(s sighting) bool { return s.as != nil && s.as.planned })
			return j.lost(j.key + " " + complaint)
		}
		j.detour = cmp.Or(j.detour, fmt.Sprintf(" On the way, %s %s, so another was given.", j.from, complaint))
	}
	for _, s := range sightings {
		if s.as != nil {
			s.as.given = true
		}
	}
	return nil
}

func (j *judge) enter(ctx context.Context, sightings []sighting, answers []survey.Answer) (bool, error) {
	for i, s := range sightings {
		if err := j.Answer(ctx, s.item.Label, answers[i]); err != nil {
			return false, err
		}
	}
	return j.submit(ctx)
}

func refusal(page survey.Page) string {
	if errs := problems(page); errs != nil {
		return fmt.Sprintf("refuses the answer: “%s”", errs[0])
	}
	return "does not go on"
}

// tryBad submits the page with one answer that it must refuse.
func (j *judge) tryBad(ctx context.Context, c Check, sightings []sighting, planned []survey.Answer, at int) *Result {
	item := sightings[at].item
	bad, missing := j.marks(item, c.Answer)
	if missing != "" {
		return j.lost(fmt.Sprintf("%s does not offer “%s”", c.Question, missing))
	}
	if len(bad) > 1 && item.Type == survey.Single && !isGrid(item) { // two radio buttons cannot both be on
		j.drop(c)
		return nil
	}
	answers := slices.Clone(planned)
	answers[at] = bad
	taken, err := j.enter(ctx, sightings, answers)
	switch {
	case errors.Is(err, ErrPrevented):
		j.drop(c)
	case err != nil:
		return j.baffle(err)
	case taken:
		return j.fail(c, "it is accepted")
	default:
		j.pass(c)
	}
	return nil
}

func (j *judge) settleAccepts(sightings []sighting, taken bool) *Result {
	for _, c := range slices.Clone(j.open) {
		at := slices.IndexFunc(sightings, func(s sighting) bool { return s.as != nil && s.as.Question == c.Question })
		if c.Test != Accepts || at < 0 {
			continue
		}
		blamed := slices.ContainsFunc(j.page.Items, func(item survey.Item) bool { return item.Label == sightings[at].item.Label && item.Errors != nil })
		switch {
		case taken:
			j.pass(c)
		case blamed || len(sightings) == 1:
			return j.fail(c, "it "+refusal(j.page))
		}
	}
	return nil
}
