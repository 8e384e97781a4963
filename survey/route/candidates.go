package route

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"canvass/survey"
)

// These bound the answers tried at one question.
const (
	maxSubsetCells = 5  // every subset is tried of up to this many options that logic names
	maxPairCells   = 8  // every pair, of up to this many
	maxGridLines   = 12 // statements varied one at a time
	maxLineProduct = 128
)

// sampleText is what a made-up respondent types.
const sampleText = "abc"

// Usual returns an ordinary valid response for a question as it is shown. With
// most, it picks all it can, which keeps the lists that depend on it full.
func Usual(q *survey.Question, s Shape, most bool) Response {
	switch s.Type {
	case survey.Ranking:
		return ranked(q, s.Items)
	case survey.Number, survey.Decimal:
		return numbers(q, s, nil, 0)
	case survey.OpenText:
		return everyBox(s, func(*survey.Cell) string { return sampleText })
	}
	if len(s.Options) == 0 {
		return nil
	}
	options := plain(s.Options)
	n := 1
	if s.Type == survey.Multi {
		if most {
			n = len(options)
		}
		n = clampCount(q.Limits, n)
	}
	if n > len(options) {
		options = append(options, slices.DeleteFunc(slices.Clone(s.Options), func(c *survey.Cell) bool { return c.Exclusive || !c.Open })...)
	}
	if len(options) == 0 {
		options = s.Options[:1]
	}
	return everyLine(s, options[:min(n, len(options))])
}

// plain returns the options that combine with others and need no text.
func plain(options []*survey.Cell) []*survey.Cell {
	return slices.DeleteFunc(slices.Clone(options), func(c *survey.Cell) bool { return c.Exclusive || c.Open })
}

func clampCount(l survey.Limits, n int) int {
	if l.AtLeast != nil {
		n = max(n, *l.AtLeast)
	}
	if l.AtMost != nil {
		n = min(n, *l.AtMost)
	}
	return max(n, 1)
}

func everyLine(s Shape, options []*survey.Cell) Response {
	var r Response
	for _, item := range s.lines() {
		r = appendPicks(r, item, options)
	}
	return r
}

func appendPicks(r Response, item *survey.Cell, options []*survey.Cell) Response {
	for _, option := range options {
		e := Entry{Item: item, Option: option}
		if option.Open {
			e.Text = sampleText
		}
		r = append(r, e)
	}
	return r
}

func everyBox(s Shape, text func(item *survey.Cell) string) Response {
	var r Response
	for _, item := range s.lines() {
		if item != nil && item.Exclusive {
			continue
		}
		for _, column := range orOne(s.Options) {
			r = append(r, Entry{item, column, text(item)})
		}
	}
	return r
}

func ranked(q *survey.Question, items []*survey.Cell) Response {
	n := min(len(items), cmp.Or(len(q.Choices.Cells), len(items)))
	if q.Limits.AtMost != nil {
		n = max(0, min(n, *q.Limits.AtMost))
	}
	r := make(Response, n)
	for i := range r {
		r[i] = Entry{Item: items[i], Text: strconv.Itoa(i + 1)}
	}
	return r
}

// Candidates lists valid responses that between them take each side of each
// test in focus, simplest first. Complete reports that no other response could
// make such tests come out differently.
func Candidates(f Focus, s Shape) (responses []Response, complete bool) {
	q := f.Question
	switch s.Type {
	case survey.Ranking:
		for i := range s.Items {
			responses = append(responses, ranked(q, slices.Concat(s.Items[i:], s.Items[:i])))
		}
	case survey.Number, survey.Decimal:
		responses, complete = numberCandidates(f, s)
	case survey.OpenText:
		responses = []Response{Usual(q, s, false)}
	default:
		responses, complete = pickCandidates(f, s)
	}
	for _, out := range q.NoAnswers {
		responses = append(responses, Response{{Option: out}})
	}
	responses = append(responses, nil)
	return slices.DeleteFunc(responses, func(r Response) bool { return !Accepts(q, r) }), complete
}

func pickCandidates(f Focus, s Shape) ([]Response, bool) {
	var sets [][]*survey.Cell
	for i := range s.Options {
		sets = append(sets, s.Options[i:i+1])
	}
	complete := true
	if s.Type == survey.Multi {
		sets, complete = optionSets(f, s.Options)
	}
	var responses []Response
	for _, set := range sets {
		responses = append(responses, everyLine(s, set))
	}
	if len(s.Items) < 2 || len(sets) < 2 {
		return responses, complete
	}
	named := among(s.Items, f.Cells)
	if len(named) > 1 && math.Pow(float64(len(sets)), float64(len(named))) <= maxLineProduct {
		return append(responses, lineProduct(s, named, sets)...), false
	}
	// One statement at a time differs from the rest, which stay at either end.
	if len(named) == 0 {
		named = s.Items
	}
	for _, item := range named[:min(len(named), maxGridLines)] {
		for _, rest := range []int{0, min(len(sets), len(s.Options)) - 1} {
			for i, set := range sets {
				if i != rest {
					responses = append(responses, withLines(s, sets[rest], map[*survey.Cell][]*survey.Cell{item: set}))
				}
			}
		}
	}
	return responses, false
}

func lineProduct(s Shape, items []*survey.Cell, sets [][]*survey.Cell) []Response {
	var responses []Response
	for at := range Product(slices.Repeat([]int{len(sets)}, len(items)), maxLineProduct) {
		lines := map[*survey.Cell][]*survey.Cell{}
		for i, item := range items {
			lines[item] = sets[at[i]]
		}
		responses = append(responses, withLines(s, sets[0], lines))
	}
	return responses
}

func withLines(s Shape, rest []*survey.Cell, lines map[*survey.Cell][]*survey.Cell) Response {
	var r Response
	for _, item := range s.Items {
		set, ok := lines[item]
		if !ok {
			set = rest
		}
		r = appendPicks(r, item, set)
	}
	return r
}

// optionSets lists the sets of ticks to try: each option alone, combinations
// of those that logic names, and each of these filled up to the counts it names.
func optionSets(f Focus, options []*survey.Cell) (sets [][]*survey.Cell, complete bool) {
	free := slices.DeleteFunc(slices.Clone(options), func(c *survey.Cell) bool { return c.Exclusive })
	named := among(free, f.Cells)
	others := slices.DeleteFunc(slices.Clone(free), func(c *survey.Cell) bool { return slices.Contains(named, c) })
	complete = len(named) <= maxSubsetCells

	cores := [][]*survey.Cell{nil, named}
	if complete {
		for bits := 1; bits < 1<<len(named); bits++ {
			var core []*survey.Cell
			for i, c := range named {
				if bits>>i&1 == 1 {
					core = append(core, c)
				}
			}
			cores = append(cores, core)
		}
	} else {
		for i, c := range named {
			cores = append(cores, []*survey.Cell{c}, slices.Concat(named[:i], named[i+1:]), named[:i])
			for _, d := range named[min(i+1, maxPairCells, len(named)):min(maxPairCells, len(named))] {
				cores = append(cores, []*survey.Cell{c, d})
			}
		}
	}
	limits := f.Question.Limits
	counts := []int{clampCount(limits, 1)}
	for _, n := range f.Numbers {
		if n >= 0 && n <= float64(len(free)) {
			counts = union(counts, []int{int(n) - 1, int(n), int(n) + 1})
		}
	}
	seen := map[string]bool{}
	add := func(set []*survey.Cell) {
		key := make([]byte, len(options))
		for _, c := range set {
			key[slices.Index(options, c)] = 1
		}
		if len(set) > 0 && !seen[string(key)] {
			seen[string(key)] = true
			sets = append(sets, among(options, set))
		}
	}
	for i := range options {
		add(options[i : i+1])
	}
	for _, core := range cores {
		add(core)
		for _, n := range counts {
			if fill := n - len(core); fill > 0 && fill <= len(others) {
				add(slices.Concat(core, others[:fill]))
			}
		}
	}
	for i, c := range others { // each in turn, where one tick is too few
		if n := counts[0]; n > 1 && n <= len(others) {
			add(append(slices.Concat(others[i+1:], others[:i])[:n-1], c))
		}
	}
	add(free[:min(len(free), clampCount(limits, 2))])
	add(free[:min(len(free), clampCount(limits, len(free)))])
	slices.SortStableFunc(sets, func(a, b []*survey.Cell) int { return len(a) - len(b) })
	return sets, complete
}

// among returns the cells of a list that are in some, in the list's order.
func among(list, some []*survey.Cell) []*survey.Cell {
	var found []*survey.Cell
	for _, c := range list {
		if slices.Contains(some, c) {
			found = append(found, c)
		}
	}
	return found
}
