package scenario

import (
	"slices"
	"sync"

	"canvass/survey"
	"canvass/survey/wording"
)

// reading is a text prepared for comparison.
type reading struct {
	words  []string
	option []string // without a "please specify"
	key    string
	set    wording.Set
	label  string
}

// reader prepares each text once for all the walks of a run.
type reader struct{ texts sync.Map }

func (r *reader) read(text string) *reading {
	if t, ok := r.texts.Load(text); ok {
		return t.(*reading)
	}
	words := wording.Words(text)
	t := &reading{words: words, option: wording.WithoutSpecify(slices.Clone(words)), set: wording.SetOf(words), label: wording.Label(text)}
	t.key = wording.Key(t.option)
	r.texts.Store(text, t)
	return t
}

// recognised is the least likeness at which an item is taken for a question.
const recognised = 0.62

// likeness says how surely an item is the question with this name and wording.
// A shared label helps, but programs number their questions as they please, so
// it decides only when there is no wording to go by.
func (r *reader) likeness(item *survey.Item, name, text string) float64 {
	labelled := item.Label != "" && r.read(item.Label).label == r.read(name).label
	if text == "" {
		if labelled {
			return 1
		}
		text = name
	}
	want, got := r.read(text), r.read(item.Text)
	score := want.set.Similarity(got.set)
	switch {
	case score > 0.2 && wording.Same(want.words, got.words):
		if score = 1; slices.Contains(want.words, wording.Pipe) {
			score = 0.95 // a pipe fits anything, so the same words in full are likelier
		}
	case len(want.set) > 2 && want.set.Shared(got.set) == len(want.set): // a hint, a number or piped text was added
		score = max(score, 0.8)
	}
	if labelled && score > 0.25 {
		score += 0.4
	}
	return score
}

// find returns the option with these words, or nil. With near, it sees past a
// slip of spelling, but never past a different number.
func (r *reader) find(options []survey.Option, text string, near bool) *survey.Option {
	want := r.read(text)
	if i := slices.IndexFunc(options, func(o survey.Option) bool { return o.Text == text }); i >= 0 {
		return &options[i]
	}
	for _, same := range []func(got *reading) bool{
		func(got *reading) bool { return got.key == want.key },
		func(got *reading) bool { return wording.Same(want.option, got.option) && len(want.set) > 0 },
		func(got *reading) bool {
			return samePoint(want.option, got.option) || samePoint(got.option, want.option)
		},
		func(got *reading) bool { return near && wording.OnlyTypos(want.option, got.option) },
	} {
		if i := slices.IndexFunc(options, func(o survey.Option) bool { return same(r.read(o.Text)) }); i >= 0 {
			return &options[i]
		}
	}
	return nil
}

// samePoint reports whether full is a point of a scale, such as "5 Very good",
// of which short is only the number or only the words.
func samePoint(short, full []string) bool {
	if len(short) == 0 || len(full) < 2 {
		return false
	}
	last := len(full) - 1
	for _, split := range [][2][]string{{full[:1], full[1:]}, {full[last:], full[:last]}} {
		number, words := split[0], split[1]
		if wording.IsNumber(number[0]) && !slices.ContainsFunc(words, wording.IsNumber) && (slices.Equal(short, number) || slices.Equal(short, words)) {
			return true
		}
	}
	return false
}

// allOptions returns every list of an item as one.
func allOptions(item *survey.Item) []survey.Option {
	return slices.Concat(item.Rows, item.Cols, item.Choices, item.NoAnswers)
}
