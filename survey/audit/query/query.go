// Package query finds the faults of a questionnaire itself, which its
// programmer must raise with the client. It never reads a program.
package query

import (
	"fmt"
	"slices"

	"canvass/survey"
	"canvass/survey/finding"
	"canvass/survey/route"
	"canvass/survey/wording"
)

// Find returns a questionnaire's queries, in its own order.
func Find(questionnaire *survey.Survey) []finding.Query {
	f := finder{guide: route.NewGuide(questionnaire), labels: map[string]survey.Node{}}
	for n := range questionnaire.All() {
		if label := n.Head().Label; f.labels[label] == nil {
			f.labels[label] = n
		}
	}
	for n := range questionnaire.All() {
		switch n := n.(type) {
		case *survey.Jump:
			f.jump(n)
		case *survey.Question:
			f.question(n)
		}
	}
	return f.queries
}

type finder struct {
	guide   *route.Guide
	labels  map[string]survey.Node // the first with each label
	queries []finding.Query
}

func (f *finder) raise(label string, at survey.Origin, quote, format string, args ...any) {
	q := finding.Query{Label: label, Message: fmt.Sprintf(format, args...), Quote: quote, Place: at.Place()}
	if n := len(f.queries); n == 0 || f.queries[n-1].Label != q.Label || f.queries[n-1].Message != q.Message {
		f.queries = append(f.queries, q)
	}
}

func (f *finder) jump(j *survey.Jump) {
	if j.Target == "" || f.labels[j.Target] != nil {
		return
	}
	label, words := "", ""
	if j.After != nil {
		label = j.After.Label
	}
	if j.Cond != nil {
		words = j.Cond.Words
	}
	f.raise(label, j.Origin, words, "It jumps to %s, which is not in the questionnaire.", j.Target)
}

func (f *finder) question(q *survey.Question) {
	if q.Doubt != "" {
		return
	}
	// Plain numbers often start again in each section.
	if first, ok := f.labels[q.Label].(*survey.Question); ok && first != q && q.Label != "" &&
		(first.Origin.Section == q.Origin.Section || !wording.IsNumber(q.Label)) {
		f.raise(q.Label, q.Origin, q.Text.Plain, "An earlier question has the same number: %q", first.Text.Plain)
	}
	for _, a := range survey.Axes() {
		f.repeats(q, q.List(a).Cells)
		if q.Type != survey.Multi && q.Type != survey.Ranking && (a == survey.Cols || !q.IsGrid()) {
			f.bands(q, q.List(a).Cells)
		}
	}
	f.limits(q)
	if q.Cond != nil && route.Understood(q.Cond) && f.guide.Exists(route.Goal{Reach: q, Asked: true}) == route.Impossible {
		f.raise(q.Label, q.Origin, q.Cond.Words, "Nobody can meet its base, so it is never asked.")
	}
}

func (f *finder) repeats(q *survey.Question, cells []*survey.Cell) {
	codes, texts := map[string]*survey.Cell{}, map[string]bool{}
	for _, c := range cells {
		if first := codes[c.Code]; first != nil && !c.CodeImplied {
			f.raise(q.Label, c.Origin, c.Text.Plain, "%q and %q both have code %s.", first.Text.Plain, c.Text.Plain, c.Code)
			return // a list that starts again repeats them all
		}
		words := wording.Words(c.Text.Plain)
		key := wording.Key(words)
		if texts[key] && key != "" && !c.Open && !slices.Contains(words, wording.Pipe) && !wording.IsOther(words) {
			f.raise(q.Label, c.Origin, c.Text.Plain, "%q is listed twice.", c.Text.Plain)
			return
		}
		if texts[key] = true; !c.CodeImplied {
			codes[c.Code] = c
		}
	}
}

func (f *finder) limits(q *survey.Question) {
	l, options := q.Limits, len(q.Rows.Cells)
	switch {
	case l.Min != nil && l.Max != nil && *l.Min > *l.Max:
		f.raise(q.Label, q.Origin, q.Text.Plain, "Its minimum, %g, is above its maximum, %g.", *l.Min, *l.Max)
	case l.AtLeast != nil && options > 0 && *l.AtLeast > options && !q.IsGrid() && q.Rows.Mask == nil:
		f.raise(q.Label, q.Origin, q.Text.Plain, "It asks for %d answers from %d options.", *l.AtLeast, options)
	case l.Total != nil && l.Max != nil && options > 0 && *l.Max*float64(options) < *l.Total:
		f.raise(q.Label, q.Origin, q.Text.Plain, "Its %d numbers of up to %g cannot add up to %g.", options, *l.Max, *l.Total)
	}
}
