package scenario

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"canvass/survey"
)

// Observation is a page that a walk came to.
type Observation struct {
	ScenarioID string `json:"scenario_id"`
	PageKey    string `json:"page_key"`
	Summary    string `json:"summary"`
}

// Axis is a side of a page that a verdict is about.
type Axis string

// The axes.
const (
	RoutingAxis    Axis = "routing"    // which page it is
	OptionsAxis    Axis = "options"    // what its lists hold
	WordingAxis    Axis = "wording"    // what it says, with its pipes filled in
	ValidationAxis Axis = "validation" // whether it took the last answer
)

// Verdict is a judgement of one axis of a page.
type Verdict struct {
	ScenarioID string `json:"scenario_id"`
	PageKey    string `json:"page_key"`
	Axis       Axis   `json:"axis"`
	Accepted   bool   `json:"accepted"`
	Note       string `json:"note"`
}

// PageKey names a page by its questions, or by how the interview ended.
func PageKey(page survey.Page) string {
	if page.End != survey.NotEnded {
		return "end:" + string(page.End)
	}
	var names []string
	for _, item := range questionsOf(page) {
		names = append(names, nameOf(item))
	}
	if names == nil && len(page.Items) > 0 {
		return "text:" + clip(page.Items[0].Text, 24)
	}
	return strings.Join(names, "+")
}

func nameOf(item *survey.Item) string {
	if item.Label == "" {
		return clip(item.Text, 24)
	}
	return item.Label
}

func questionsOf(page survey.Page) []*survey.Item {
	var items []*survey.Item
	for i := range page.Items {
		if page.Items[i].Type != survey.Unstated {
			items = append(items, &page.Items[i])
		}
	}
	return items
}

func clip(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return strings.TrimSpace(string(runes[:most-1])) + "…"
	}
	return text
}

// describe says in a few words what a page shows.
func describe(page survey.Page) string {
	switch page.End {
	case survey.NotEnded:
	case survey.Complete:
		return "the survey is complete"
	case survey.Terminated:
		return "the respondent is screened out"
	case survey.Overquota:
		return "the respondent is over quota"
	case survey.Ended:
		return "the survey ends"
	case survey.Stuck:
		return "the survey stops: " + page.Reason
	case survey.EndUnknown:
		return "what follows is not known: " + page.Reason
	}
	if items := questionsOf(page); items != nil {
		return fmt.Sprintf("%s is asked (“%s”)", PageKey(page), clip(items[0].Text, 60))
	}
	return "a page of text is shown"
}

// Trail is an interview that keeps a record of itself. Whoever walks it, the
// judge or a model, each new page becomes an observation and each accepted
// verdict an edge. It is for one goroutine.
type Trail struct {
	// Session is the interview beneath, for what only its own kind can do.
	Session Session

	scenario Scenario
	events   Events
	page     survey.Page
	key      string
	path     []string
	from     string  // the key of the page last submitted
	actions  []Input // the answers that led to this page
	refused  []Input // the last ones, if the page did not take them
	pending  []Input // those entered on this page
	waiting  bool    // the page has been submitted, and not yet read again
	answers  map[string]survey.Answer
	edges    []Edge
}

var _ survey.Interview = (*Trail)(nil)

func newTrail(session Session, s Scenario, events Events) *Trail {
	return &Trail{Session: session, scenario: s, events: events, answers: map[string]survey.Answer{}}
}

// Page returns what the respondent sees now.
func (t *Trail) Page(ctx context.Context) (survey.Page, error) {
	page, err := t.Session.Page(ctx)
	if err != nil {
		return page, err
	}
	key := PageKey(page)
	// A looped question may come again under the same key, but then without errors.
	stayed := key == t.key && (len(problems(page)) > 0 || sameItems(page, t.page))
	if t.waiting || key != t.key {
		if t.from, t.refused = t.key, t.pending; !stayed {
			t.actions, t.refused = append(t.actions, t.pending...), nil
		}
		t.pending = nil
	}
	if !stayed {
		t.path = append(t.path, key)
		t.events.Observed(Observation{t.scenario.ID, key, describe(page)})
	}
	t.page, t.key, t.waiting = page, key, false
	return page, nil
}

func sameItems(a, b survey.Page) bool {
	return slices.EqualFunc(a.Items, b.Items, func(a, b survey.Item) bool { return a.Text == b.Text })
}

func problems(page survey.Page) []string {
	var all []string
	for _, item := range page.Items {
		all = append(all, item.Errors...)
	}
	return all
}

// Answer fills in one question of the page.
func (t *Trail) Answer(ctx context.Context, label string, answer survey.Answer) error {
	if err := t.Session.Answer(ctx, label, answer); err != nil {
		return err
	}
	for _, item := range questionsOf(t.page) {
		if item.Label == label {
			t.pending = slices.DeleteFunc(t.pending, func(in Input) bool { return in.Question == label })
			t.pending = append(t.pending, Input{Question: label, Wording: item.Text, Answer: answerText(item, answer)})
		}
	}
	t.answers[label] = answer
	return nil
}

// Next submits the page.
func (t *Trail) Next(ctx context.Context) error {
	t.waiting = true
	return t.Session.Next(ctx)
}

// Judge records a verdict on the page last read. An accepted one keeps that
// axis of the page as a golden of the edge that led to it.
func (t *Trail) Judge(axis Axis, accepted bool, note string) {
	t.events.Judged(Verdict{t.scenario.ID, t.key, axis, accepted, note})
	if !accepted || t.page.End == survey.Stuck || t.page.End == survey.EndUnknown {
		return
	}
	edge := Edge{
		ScenarioID: t.scenario.ID, Label: t.scenario.Label, FromPageKey: t.from, ToPageKey: t.key,
		Actions: append(append([]Input{}, t.actions...), t.refused...), Goldens: []Golden{{axis, t.observe(axis)}}, LastOutcome: Passed,
	}
	edge.ID = edge.identity()
	t.edges = Merge(t.edges, []Edge{edge})
}

// observe writes down one axis of the page. Lists are sorted, since they may be shuffled.
func (t *Trail) observe(axis Axis) string {
	var parts []string
	for _, item := range questionsOf(t.page) {
		if axis == WordingAxis {
			parts = append(parts, item.Text)
			continue
		}
		for _, o := range allOptions(item) {
			parts = append(parts, o.Text)
		}
	}
	switch {
	case axis == OptionsAxis || axis == WordingAxis:
		slices.Sort(parts)
		return strings.Join(parts, betweenEntries)
	case axis != ValidationAxis:
		return t.key
	case t.refused != nil:
		return "refused"
	}
	return "accepted"
}
