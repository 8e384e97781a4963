package survey

import (
	"iter"
	"slices"
)

// Tested yields the question of each test in a rule, with the cells that the test names.
func Tested(rule Rule) iter.Seq2[*Question, []*Cell] {
	return func(yield func(*Question, []*Cell) bool) { tested(rule, yield) }
}

func tested(rule Rule, yield func(*Question, []*Cell) bool) bool {
	var parts []Rule
	switch r := rule.(type) {
	case All:
		parts = r
	case Any:
		parts = r
	case Not:
		parts = []Rule{r.Rule}
	case Picked:
		return yield(r.Question, slices.Concat(r.Items, r.Options))
	case Count:
		return yield(r.Question, r.Options)
	case Answered:
		return yield(r.Question, nil)
	case Compare:
		if r.Item == nil {
			return yield(r.Question, nil)
		}
		return yield(r.Question, []*Cell{r.Item})
	}
	return !slices.ContainsFunc(parts, func(part Rule) bool { return !tested(part, yield) })
}
