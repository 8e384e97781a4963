package route

import (
	"iter"
	"maps"
	"math/rand/v2"
	"slices"

	"canvass/survey"
)

// Outcome is how a search ended.
type Outcome int8

// The outcomes.
const (
	Found      Outcome = iota
	Impossible         // every combination of the values that could matter was ruled out
	GaveUp
)

// Problem is a search for a respondent.
type Problem struct {
	// Try runs a respondent, with defaults where they have no response. They
	// must be asked each question that they have a response for, and give it;
	// an empty one stands for a blank or for not being asked. If they fall short
	// of that or of the goal, Try names the questions whose responses decide it.
	Try func(Respondent) (met bool, culprits []*survey.Question)
	// Values lists the responses to try at a question.
	Values func(*survey.Question) []Response
	// Tries is the most respondents to run.
	Tries int
	// Spent, if set, is asked before each of them whether to give up.
	Spent func() bool
}

// Solve adds responses to those given until the goal is met. It changes only
// what is to blame for a miss, and backs up straight to the choice at fault, so
// its cost follows the logic involved and not the length of the survey.
//
// When the goal is Impossible, it returns those of the given responses that
// make it so.
func (p Problem) Solve(given Respondent) (Respondent, Outcome) {
	chosen := Respondent{}
	maps.Copy(chosen, given)
	met, blame := p.solve(chosen)
	switch {
	case met:
		return chosen, Found
	case p.Tries < 0:
		return nil, GaveUp
	}
	maps.DeleteFunc(chosen, func(q *survey.Question, _ Response) bool { return !slices.Contains(blame, q) })
	return chosen, Impossible
}

func (p *Problem) solve(chosen Respondent) (met bool, blame []*survey.Question) {
	if p.Tries--; p.Tries < 0 || p.Spent != nil && p.Spent() {
		p.Tries = -1
		return false, nil
	}
	if met, blame = p.Try(chosen); met {
		return true, nil
	}
	free := slices.IndexFunc(blame, func(q *survey.Question) bool { _, fixed := chosen[q]; return !fixed })
	if free < 0 {
		return false, blame
	}
	q := blame[free]
	values := p.Values(q)
	if len(values) == 0 {
		p.Tries = -1
	}
	blame = nil
	defer func() {
		if !met {
			delete(chosen, q)
		}
	}()
	for _, chosen[q] = range values {
		found, because := p.solve(chosen)
		if found || !slices.Contains(because, q) {
			return found, because
		}
		blame = union(blame, because)
	}
	return false, slices.DeleteFunc(blame, func(b *survey.Question) bool { return b == q })
}

// OrUnasked adds to a question's responses the empty one, if it may be skipped.
func OrUnasked(responses []Response, skippable bool) []Response {
	if skippable && !slices.ContainsFunc(responses, func(r Response) bool { return len(r) == 0 }) {
		return append(slices.Clip(responses), nil)
	}
	return responses
}

// Product yields one index for each of some lists of the given sizes: every
// combination if there are at most limit, else about that many. Those are each
// value against the first and the last of the other lists, then a seeded sample.
// The slice is reused.
func Product(sizes []int, limit int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		at := make([]int, len(sizes))
		if slices.Contains(sizes, 0) {
			return
		}
		if !Fits(sizes, limit) {
			sample(sizes, limit, at, yield)
			return
		}
		for yield(at) {
			i := 0
			for ; i < len(at) && at[i] == sizes[i]-1; i++ {
				at[i] = 0
			}
			if i == len(at) {
				return
			}
			at[i]++
		}
	}
}

// Fits reports whether Product yields every combination.
func Fits(sizes []int, limit int) bool {
	total := 1
	for _, n := range sizes {
		if total *= n; total > limit {
			return false
		}
	}
	return true
}

func sample(sizes []int, limit int, at []int, yield func([]int) bool) {
	for _, last := range []int{0, 1} {
		for i := range sizes {
			for j, n := range sizes {
				at[j] = last * (n - 1)
			}
			for at[i] = range sizes[i] {
				if !yield(at) {
					return
				}
			}
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range limit {
		for i, n := range sizes {
			at[i] = random.IntN(n)
		}
		if !yield(at) {
			return
		}
	}
}
