package survey

import (
	"iter"
	"slices"
)

// Leaves yields each rule inside a rule that is not made of others.
func Leaves(rule Rule) iter.Seq[Rule] {
	return func(yield func(Rule) bool) { leaves(rule, yield) }
}

func leaves(rule Rule, yield func(Rule) bool) bool {
	var parts []Rule
	switch r := rule.(type) {
	case All:
		parts = r
	case Any:
		parts = r
	case Not:
		return leaves(r.Rule, yield)
	default:
		return yield(rule)
	}
	return !slices.ContainsFunc(parts, func(part Rule) bool { return !leaves(part, yield) })
}

// Subject returns the question that a leaf tests, or nil if it tests none.
func Subject(leaf Rule) *Question {
	switch r := leaf.(type) {
	case Picked:
		return r.Question
	case Compare:
		return r.Question
	case Count:
		return r.Question
	case Answered:
		return r.Question
	}
	return nil
}

// Tested yields the question of each test in a rule, with the cells that the test names.
func Tested(rule Rule) iter.Seq2[*Question, []*Cell] {
	return func(yield func(*Question, []*Cell) bool) {
		for leaf := range Leaves(rule) {
			if q := Subject(leaf); q != nil && !yield(q, named(leaf)) {
				return
			}
		}
	}
}

func named(leaf Rule) []*Cell {
	switch r := leaf.(type) {
	case Picked:
		return slices.Concat(r.Items, r.Options)
	case Count:
		return r.Options
	case Compare:
		if r.Item != nil {
			return []*Cell{r.Item}
		}
	}
	return nil
}
