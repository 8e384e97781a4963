package pair

import (
	"cmp"
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/wording"
)

// optionWords leaves out a letter in front, as in "b) Tea", and a closing "please specify".
func optionWords(c *survey.Cell) []string {
	text := c.Text.Plain
	if first, rest, ok := strings.Cut(text, " "); ok && strings.ContainsAny(first[max(len(first)-1, 0):], ".)") {
		if letters := strings.Trim(first, "(.)"); letters != "" && (len(letters) == 1 && letters >= "a" || strings.Trim(letters, "ivx") == "") {
			text = rest
		}
	}
	return wording.WithoutSpecify(wording.Words(text))
}

// SameOption reports whether two options read the same. A "please specify" or
// the option's own code beside the words makes no difference.
func SameOption(spec, program *survey.Cell) bool {
	return sameOption(newOption(spec, 0), newOption(program, 0))
}

func sameOption(spec, program *option) bool {
	if spec.key == program.key || wording.Same(spec.words, program.words) {
		return true
	}
	for _, code := range []string{spec.cell.Code, program.cell.Code} {
		a, b := withoutCode(spec.words, code), withoutCode(program.words, code)
		if len(a)+len(b) < len(spec.words)+len(program.words) && len(a) > 0 && wording.Key(a) == wording.Key(b) {
			return true
		}
	}
	// A scale point with no words is written as its code.
	return len(spec.words) == 0 && program.key == spec.cell.Code
}

func withoutCode(words []string, code string) []string {
	switch n := len(words); {
	case n > 1 && words[0] == code && !wording.IsNumber(words[1]):
		return words[1:]
	case n > 1 && words[n-1] == code && !wording.IsNumber(words[n-2]):
		return words[:n-1]
	}
	return words
}

type option struct {
	cell    *survey.Cell
	index   int
	words   []string
	key     string
	partner *option
}

func newOption(c *survey.Cell, index int) *option {
	words := optionWords(c)
	return &option{cell: c, index: index, words: words, key: wording.Key(words)}
}

func options(cells []*survey.Cell) []*option {
	all := make([]*option, len(cells))
	for i, c := range cells {
		all[i] = newOption(c, i)
	}
	return all
}

func (p *Pair) matchCells() {
	p.other = map[*survey.Cell]*survey.Cell{}
	p.matchLists()
	boxes := options(p.Program.NoAnswers)
	var left []*option
	for _, l := range p.Lists {
		specs := options(p.Spec.List(l.Spec).Cells)
		programs := options(p.Program.List(l.Program).Cells)
		matchExact(specs, programs)
		matchExact(specs, boxes)
		matchClose(specs, programs, true)
		left = append(left, specs...)
	}
	if len(p.Lists) == 0 {
		left = options(p.Spec.List(p.Spec.OptionAxis()).Cells)
	}
	matchExact(left, boxes)
	matchClose(left, boxes, false)
	for _, o := range left {
		if o.partner != nil {
			p.other[o.cell], p.other[o.partner.cell] = o.partner.cell, o.cell
		}
	}
}

// matchLists decides which lists stand for each other, by the options that
// they share and otherwise by their places.
func (p *Pair) matchLists() {
	specs, programs := filled(p.Spec), filled(p.Program)
	if p.Item != nil && p.Spec.Repeat == nil {
		specs = slices.DeleteFunc(specs, func(a survey.Axis) bool { return a == survey.Rows })
	}
	if p.Row != nil {
		programs = slices.DeleteFunc(programs, func(a survey.Axis) bool { return a == survey.Rows })
	}
	type scored struct {
		Lists
		score float64
	}
	var all []scored
	for i, s := range specs {
		for j, g := range programs {
			score := listKeys(p.Spec.List(s)).Similarity(listKeys(p.Program.List(g)))
			switch {
			case len(specs) == len(programs) && i == j, s == g:
				score += 0.1
			case len(p.Spec.List(s).Cells) == len(p.Program.List(g).Cells):
				score += 0.05
			}
			all = append(all, scored{Lists{s, g}, score})
		}
	}
	slices.SortStableFunc(all, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	for _, c := range all {
		if !slices.ContainsFunc(p.Lists, func(l Lists) bool { return l.Spec == c.Spec || l.Program == c.Program }) {
			p.Lists = append(p.Lists, c.Lists)
		}
	}
	slices.SortFunc(p.Lists, func(a, b Lists) int { return cmp.Compare(a.Spec, b.Spec) })
	p.Transposed = len(p.Lists) > 1 && p.Lists[0].Program > p.Lists[1].Program
}

func filled(q *survey.Question) []survey.Axis {
	var axes []survey.Axis
	for _, a := range survey.Axes() {
		if len(q.List(a).Cells) > 0 {
			axes = append(axes, a)
		}
	}
	return axes
}

func listKeys(l *survey.List) wording.Set {
	keys := make([]string, len(l.Cells))
	for i, c := range l.Cells {
		keys[i] = wording.Key(optionWords(c))
	}
	return wording.SetOf(keys)
}

func unpaired(all []*option) []*option {
	return slices.DeleteFunc(slices.Clone(all), func(o *option) bool { return o.partner != nil })
}

// matchExact pairs options with the same words. Of several, it prefers the one
// that is shown and has the same code.
func matchExact(specs, programs []*option) {
	byKey := map[string][]*option{}
	for _, o := range unpaired(programs) {
		byKey[o.key] = append(byKey[o.key], o)
	}
	for _, accept := range []func(s, o *option) bool{
		func(s, o *option) bool { return s.cell.Code == o.cell.Code && !Retired(&o.cell.Header) },
		func(s, o *option) bool { return s.key != "" && !Retired(&o.cell.Header) },
		func(s, _ *option) bool { return s.key != "" },
	} {
		for _, s := range unpaired(specs) {
			if i := slices.IndexFunc(byKey[s.key], func(o *option) bool { return o.partner == nil && accept(s, o) }); i >= 0 {
				s.partner, byKey[s.key][i].partner = byKey[s.key][i], s
			}
		}
	}
}

// mostComparisons bounds matchClose; past it each option is compared with its neighbours only.
const mostComparisons = 10_000

// matchClose pairs the remaining options by spelling, code and, when both are
// lists of the same kind, place.
func matchClose(specs, programs []*option, placed bool) {
	type scored struct {
		spec, program *option
		score         float64
	}
	left, right := unpaired(specs), unpaired(programs)
	right = slices.DeleteFunc(right, func(o *option) bool { return o.cell.Hidden || Retired(&o.cell.Header) })
	if len(left) == 0 || len(right) == 0 {
		return
	}
	spellings := make([]wording.Set, len(right))
	for j, o := range right {
		spellings[j] = wording.Spelling(o.words)
	}
	specSlots := slots(specs, func(o *option) int { return o.partner.index })
	programSlots := slots(programs, func(o *option) int { return o.index })
	reach := max(nearby, mostComparisons/len(left))
	var all []scored
	for i, s := range left {
		spelling := wording.Spelling(s.words)
		for j := max(0, i-reach); j < min(len(right), i+reach); j++ {
			o := right[j]
			inPlace := placed && specSlots[s.index] == programSlots[o.index]
			if score, ok := weighOptions(s, o, spelling.Similarity(spellings[j]), inPlace); ok {
				all = append(all, scored{s, o, score})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	for _, c := range all {
		if c.spec.partner == nil && c.program.partner == nil {
			c.spec.partner, c.program.partner = c.program, c.spec
		}
	}
}

// slot places an unpaired option by the last pair above it.
type slot struct{ after, offset int }

func slots(all []*option, programIndex func(*option) int) []slot {
	places := make([]slot, len(all))
	at := slot{after: -1}
	for i, o := range all {
		places[i] = at
		if o.partner != nil {
			at = slot{after: programIndex(o)}
		} else if !Retired(&o.cell.Header) {
			at.offset++
		}
	}
	return places
}

func weighOptions(spec, program *option, similarity float64, inPlace bool) (float64, bool) {
	coded := spec.cell.Code == program.cell.Code
	if sameOption(spec, program) {
		piped := slices.Contains(spec.words, wording.Pipe) || slices.Contains(program.words, wording.Pipe)
		if similarity = 1; piped {
			similarity = 0.7
		}
	}
	score := similarity
	if coded {
		score += 0.25
	}
	if inPlace {
		score += 0.2
	}
	stated := coded && !spec.cell.CodeImplied
	return score, similarity >= 0.65 || similarity >= 0.4 && (stated || inPlace) || inPlace && (coded || spec.cell.CodeImplied)
}
