package route

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"canvass/survey"
)

// Bounds returns the least and the greatest number that a question takes for
// an item, which may be nil. An end that is not set is infinite.
func Bounds(q *survey.Question, item *survey.Cell) (low, high float64) {
	own := q.Limits
	if item != nil {
		own = item.Limits
	}
	low, high = math.Inf(-1), math.Inf(1)
	if q.Type == survey.Number {
		low = 0
	}
	return *cmp.Or(own.Min, q.Limits.Min, &low), *cmp.Or(own.Max, q.Limits.Max, &high)
}

// FormatNumber writes a number as a respondent would type it.
func FormatNumber(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

// numbers fills every box with an ordinary value, but for the items in set,
// which get value. Where a total is asked for, the others make it up.
func numbers(q *survey.Question, s Shape, set []*survey.Cell, value float64) Response {
	const ordinary = 30 // an age that most screeners let through
	left := 0.0
	if q.Limits.Total != nil {
		left = *q.Limits.Total
		for _, item := range s.lines() {
			if low, _ := Bounds(q, item); slices.Contains(set, item) {
				left -= value
			} else {
				left -= max(low, 0)
			}
		}
	}
	return everyBox(s, func(item *survey.Cell) string {
		low, high := Bounds(q, item)
		switch {
		case slices.Contains(set, item):
			return FormatNumber(value)
		case q.Limits.Total != nil && len(s.Options) == 0:
			more := max(0, min(left, high-max(low, 0)))
			left -= more
			return FormatNumber(max(low, 0) + more)
		case low <= ordinary && ordinary <= high:
			return FormatNumber(ordinary)
		case math.IsInf(high-low, 0):
			return FormatNumber(max(low, min(high, ordinary)))
		}
		return FormatNumber(max(low, math.Floor((low+high)/2)))
	})
}

// numberCandidates tries each number in focus with its neighbours, and both ends.
func numberCandidates(f Focus, s Shape) ([]Response, bool) {
	q := f.Question
	step := 1.0
	if s.Type == survey.Decimal {
		step = 0.5
	}
	var values []float64
	for _, n := range f.Numbers {
		if s.Type == survey.Number {
			n = math.Floor(n)
		}
		values = union(values, []float64{n, n - step, n + step})
	}
	groups := [][]*survey.Cell{s.lines()}
	if len(s.Items) > 1 {
		named := among(s.Items, f.Cells)
		if len(named) == 0 {
			named = s.Items
		}
		for i := range named[:min(len(named), maxGridLines)] {
			groups = append(groups, named[i:i+1])
		}
	}
	var responses []Response
	for _, group := range groups {
		low, high := Bounds(q, group[0])
		for _, n := range union(slices.Clone(values), []float64{low, high, 0}) {
			if math.IsInf(n, 0) {
				continue
			}
			r := numbers(q, s, group, n)
			responses = append(responses, r)
			if len(group) < len(s.Items) && q.Limits.Total == nil {
				responses = append(responses, othersLeast(q, r, group[0]))
			}
		}
	}
	return append(responses, numbers(q, s, nil, 0)), s.Type == survey.Number && len(s.Items) < 2 && len(s.Options) < 2
}

// othersLeast returns r with every item but one at its least.
func othersLeast(q *survey.Question, r Response, but *survey.Cell) Response {
	r = slices.Clone(r)
	for i, e := range r {
		if low, _ := Bounds(q, e.Item); e.Item != but {
			r[i].Text = FormatNumber(max(low, 0))
		}
	}
	return r
}
