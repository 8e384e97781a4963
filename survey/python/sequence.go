package python

import (
	"slices"
	"unicode/utf8"

	"github.com/go-python/gpython/ast"
)

func sequenceFunctions() map[string]native {
	return map[string]native{
		"len":    length,
		"range":  numberRange,
		"zip":    func(t *Thread, a Args) Value { return NewList(t.zip(a.Positional)...) },
		"map":    mapItems,
		"filter": filter,
		"reduce": reduce,
		"any":    func(t *Thread, a Args) Value { return t.someItem(t.Arg(a, 0), true) },
		"all":    func(t *Thread, a Args) Value { return t.unary(ast.Not, t.someItem(t.Arg(a, 0), false)) },
		"min":    func(t *Thread, a Args) Value { return t.extreme(a, -1) },
		"max":    func(t *Thread, a Args) Value { return t.extreme(a, 1) },
		"sum": func(t *Thread, a Args) Value {
			total := a.Or(1, "", 0)
			for _, item := range t.Items(t.Arg(a, 0)) {
				total = t.binary(ast.Add, total, item)
			}
			return total
		},
		"sorted": func(t *Thread, a Args) Value {
			return NewList(t.sorted(t.Items(t.Arg(a, 0)), Args{a.Positional[1:], a.Keywords})...)
		},
		"reversed": func(t *Thread, a Args) Value { return NewList(cut(t, t.Items(t.Arg(a, 0)), slice{step: -1})...) },
		"enumerate": func(t *Thread, a Args) Value {
			pairs, first := NewList(), t.Int(a.Or(1, "start", 0))
			for i, item := range t.Items(t.Arg(a, 0)) {
				t.charge(4)
				pairs.Items = append(pairs.Items, NewTuple(first+i, item))
			}
			return pairs
		},
		// A generator is a list here, so next takes that list's first item.
		"next": func(t *Thread, a Args) Value {
			if len(t.Items(t.Arg(a, 0))) > 0 {
				return t.Call(t.attr(a.Positional[0], "pop"), 0)
			}
			if len(a.Positional) < 2 {
				t.Raise("StopIteration", "there is no next item")
			}
			return a.Positional[1]
		},
	}
}

func length(t *Thread, a Args) Value {
	switch v := t.Arg(a, 0).(type) {
	case string:
		return utf8.RuneCountInString(t.Text(v))
	case *List:
		return len(v.Items)
	case *Dict:
		return v.used
	case Sequence:
		return len(v.Items(t))
	}
	return t.Raise("TypeError", "object of type '%s' has no len()", typeName(a.Positional[0]))
}

func numberRange(t *Thread, a Args) Value {
	from, to, step := 0, t.Int(t.Arg(a, 0)), t.Int(a.Or(2, "", 1))
	if len(a.Positional) > 1 {
		from, to = to, t.Int(a.Positional[1])
	}
	if step == 0 {
		t.Raise("ValueError", "range() step argument must not be zero")
	}
	estimate := max(0, min((float64(to)-float64(from))/float64(step), 1<<30))
	t.charge(int(estimate))
	numbers := make([]Value, 0, int(estimate)+1)
	for n := from; len(numbers) < cap(numbers) && choose(step > 0, n < to, n > to); n += step {
		numbers = append(numbers, n)
	}
	return NewList(numbers...)
}

func (t *Thread) zip(sequences []Value) (tuples []Value) {
	lists := make([][]Value, len(sequences))
	for i, sequence := range sequences {
		lists[i] = t.Items(sequence)
	}
	for i := 0; len(lists) > 0; i++ {
		t.charge(4 + len(lists))
		tuple := NewTuple()
		for _, list := range lists {
			if i == len(list) {
				return tuples
			}
			tuple.Items = append(tuple.Items, list[i])
		}
		tuples = append(tuples, tuple)
	}
	return nil
}

func mapItems(t *Thread, a Args) Value {
	fn := t.Arg(a, 0)
	results := t.zip(a.Positional[1:])
	for i, tuple := range results {
		results[i] = t.Call(fn, tuple.(*List).Items...)
	}
	return NewList(results...)
}

func filter(t *Thread, a Args) Value {
	test, source := t.Arg(a, 0), t.Arg(a, 1)
	kept := &List{Tuple: typeName(source) == "tuple"}
	for _, item := range t.Items(source) {
		if test == nil && t.Bool(item) || test != nil && t.Bool(t.Call(test, item)) {
			kept.Items = append(kept.Items, item)
		}
	}
	if typeName(source) == "str" {
		return t.join("", kept)
	}
	return kept
}

func reduce(t *Thread, a Args) Value {
	items := t.Items(t.Arg(a, 1))
	if items = slices.Concat(a.Positional[2:], items); len(items) == 0 {
		t.Raise("TypeError", "reduce() of empty sequence with no initial value")
	}
	result := items[0]
	for _, item := range items[1:] {
		result = t.Call(a.Positional[0], result, item)
	}
	return result
}

// someItem returns whether an item has that truth: a bool or an *Unknown.
func (t *Thread) someItem(sequence Value, want bool) Value {
	var result Value = false
	for _, item := range t.Items(sequence) {
		if truth, unknown := t.Truth(item); unknown != nil {
			result = unknown.cause()
		} else if truth == want {
			return true
		}
	}
	return result
}

func (t *Thread) keyOf(key, item Value) Value {
	if key == nil {
		return item
	}
	return t.Call(key, item)
}

func (t *Thread) extreme(a Args, direction int) Value {
	items, key := a.Positional, a.Or(-1, "key", nil)
	if len(items) == 1 {
		items = t.Items(items[0])
	}
	if len(items) == 0 {
		t.Raise("ValueError", "%s() arg is an empty sequence", choose(direction > 0, "max", "min"))
	}
	best, bestKey := items[0], t.keyOf(key, items[0])
	for _, item := range items[1:] {
		if k := t.keyOf(key, item); t.compare(k, bestKey)*direction > 0 {
			best, bestKey = item, k
		}
	}
	return best
}

// sorted takes the arguments of list.sort.
func (t *Thread) sorted(items []Value, a Args) []Value {
	type keyed struct{ key, item Value }
	compare, key, direction := a.Or(0, "cmp", nil), a.Or(1, "key", nil), choose(t.Bool(a.Or(2, "reverse", false)), -1, 1)
	pairs := make([]keyed, len(items))
	for i, item := range items {
		pairs[i] = keyed{t.keyOf(key, item), item}
	}
	slices.SortStableFunc(pairs, func(x, y keyed) int {
		if compare != nil {
			return direction * t.Int(t.Call(compare, x.key, y.key))
		}
		return direction * t.compare(x.key, y.key)
	})
	result := make([]Value, len(pairs))
	for i, pair := range pairs {
		result[i] = pair.item
	}
	return result
}
