package python

import (
	"slices"

	"github.com/go-python/gpython/ast"
)

type methodKey struct{ typeName, name string }

type methodDefinition struct {
	call    func(t *Thread, receiver Value, a Args) Value
	changes bool // it changes its receiver
}

// method is a method of a built-in type, bound to a value.
type method struct {
	methodDefinition
	receiver Value
}

// Attr makes a method an Object, so that an unknown value can be one of several.
func (*method) Attr(t *Thread, name string) Value { return t.Unmodelled("a method's ." + name) }

func (t *Thread) callMethod(m *method, args Args) Value {
	if m.changes {
		return t.change(m.receiver, func() Value { return m.call(t, m.receiver, args) })
	}
	return strictly(func() Value { return m.call(t, Known(m.receiver), args) })
}

type methodsOf[T any] = map[string]func(t *Thread, receiver T, a Args) Value

func define[T any](all map[methodKey]methodDefinition, typeName string, changes bool, methods methodsOf[T]) {
	for name, call := range methods {
		all[methodKey{typeName, name}] = methodDefinition{
			call:    func(t *Thread, receiver Value, a Args) Value { return call(t, receiver.(T), a) },
			changes: changes,
		}
	}
}

func newMethods() map[methodKey]methodDefinition {
	all := map[methodKey]methodDefinition{}
	define(all, "str", false, stringMethods())
	define(all, "str", false, stringTests())
	define(all, "tuple", false, listReaders())
	define(all, "list", false, listReaders())
	define(all, "list", true, listWriters())
	define(all, "dict", false, dictReaders())
	define(all, "dict", true, dictWriters())
	define(all, "set", false, setReaders())
	define(all, "set", true, setWriters())
	define(all, "float", false, methodsOf[float64]{
		"is_integer": func(_ *Thread, f float64, _ Args) Value { return f == round(f, 0) },
	})
	return all
}

func (t *Thread) indexOf(list *List, v Value) int {
	i := slices.IndexFunc(list.Items, func(item Value) bool { return t.equalItem(item, v) })
	if i < 0 {
		t.Raise("ValueError", "the value is not in the list")
	}
	return i
}

func listReaders() methodsOf[*List] {
	return methodsOf[*List]{
		"index": func(t *Thread, l *List, a Args) Value {
			from, _, _ := t.bounds(slice{lower: a.Or(1, "", nil)}, len(l.Items))
			return from + t.indexOf(NewList(l.Items[from:]...), t.Arg(a, 0))
		},
		"count": func(t *Thread, l *List, a Args) Value {
			count := 0
			for _, item := range l.Items {
				count += choose(t.equalItem(item, t.Arg(a, 0)), 1, 0)
			}
			return count
		},
	}
}

func listWriters() methodsOf[*List] {
	removeAt := func(t *Thread, l *List, i int) Value {
		item := l.Items[i]
		if i == len(l.Items)-1 {
			l.Items = l.Items[:i]
		} else {
			t.splice(l, slice{lower: i, upper: i + 1}, nil)
		}
		return item
	}
	return methodsOf[*List]{
		"append": func(t *Thread, l *List, a Args) Value {
			l.Items = append(l.Items, t.Arg(a, 0))
			return nil
		},
		"extend": func(t *Thread, l *List, a Args) Value {
			l.Items = append(l.Items, t.Items(t.Arg(a, 0))...)
			return nil
		},
		"insert": func(t *Thread, l *List, a Args) Value {
			return t.splice(l, slice{lower: t.Arg(a, 0), upper: t.Arg(a, 0)}, []Value{t.Arg(a, 1)})
		},
		"pop": func(t *Thread, l *List, a Args) Value {
			return removeAt(t, l, t.Position(a.Or(0, "", -1), len(l.Items)))
		},
		"remove": func(t *Thread, l *List, a Args) Value {
			removeAt(t, l, t.indexOf(l, t.Arg(a, 0)))
			return nil
		},
		"reverse": func(t *Thread, l *List, _ Args) Value {
			slices.Reverse(t.Items(l))
			return nil
		},
		"sort": func(t *Thread, l *List, a Args) Value {
			l.Items = t.sorted(t.Items(l), a)
			return nil
		},
	}
}

func dictReaders() methodsOf[*Dict] {
	each := func(pick func(s slot) Value) func(*Thread, *Dict, Args) Value {
		return func(t *Thread, d *Dict, _ Args) Value {
			t.charge(len(d.slots))
			list := NewList()
			for _, s := range d.slots {
				if s.used {
					list.Items = append(list.Items, pick(s))
				}
			}
			return list
		}
	}
	keys := each(func(s slot) Value { return s.key })
	values := each(func(s slot) Value { return s.value })
	items := each(func(s slot) Value { return NewTuple(s.key, s.value) })
	return methodsOf[*Dict]{
		"keys": keys, "iterkeys": keys, "values": values, "itervalues": values, "items": items, "iteritems": items,
		"copy":    copyDict,
		"has_key": func(t *Thread, d *Dict, a Args) Value { return t.has(d, t.Arg(a, 0)) },
		"get": func(t *Thread, d *Dict, a Args) Value {
			s := t.find(d, t.Arg(a, 0))
			return choose(s.used, s.value, a.Or(1, "", nil))
		},
	}
}

func copyDict(t *Thread, d *Dict, _ Args) Value {
	t.charge(3 * len(d.slots))
	copied := *d
	copied.slots = slices.Clone(d.slots)
	return &copied
}

func clearDict(_ *Thread, d *Dict, _ Args) Value {
	d.slots, d.used = nil, 0
	d.resize(0)
	return nil
}

func dictWriters() methodsOf[*Dict] {
	return methodsOf[*Dict]{
		"clear": clearDict,
		"update": func(t *Thread, d *Dict, a Args) Value {
			t.update(d, a)
			return nil
		},
		"setdefault": func(t *Thread, d *Dict, a Args) Value {
			if !t.has(d, t.Arg(a, 0)) {
				t.store(d, a.Positional[0], a.Or(1, "", nil))
			}
			return t.lookupKey(d, a.Positional[0])
		},
		"pop": func(t *Thread, d *Dict, a Args) Value {
			if v, ok := t.remove(d, t.Arg(a, 0)); ok || len(a.Positional) > 1 {
				return choose(ok, v, a.Or(1, "", nil))
			}
			return t.lookupKey(d, a.Positional[0])
		},
	}
}

// update takes the arguments of dict().
func (t *Thread) update(d *Dict, a Args) {
	source := a.Or(0, "", "")
	for _, item := range t.Items(source) {
		if typeName(source) == "dict" {
			t.store(d, item, t.index(source, item))
		} else if pair := t.Items(item); len(pair) == 2 {
			t.store(d, pair[0], pair[1])
		} else {
			t.Raise("ValueError", "a dict is made from pairs")
		}
	}
	for _, keyword := range a.Keywords {
		t.store(d, keyword.Name, keyword.Value)
	}
}

func setReaders() methodsOf[*Dict] {
	other := func(t *Thread, a Args) *Dict { return Known(t.newSet(t.Items(t.Arg(a, 0)))).(*Dict) }
	combine := func(op ast.OperatorNumber) func(*Thread, *Dict, Args) Value {
		return func(t *Thread, d *Dict, a Args) Value {
			var result Value = d
			for _, operand := range a.Positional {
				result = t.binary(op, result, t.newSet(t.Items(operand)))
			}
			return result
		}
	}
	return methodsOf[*Dict]{
		"union": combine(ast.BitOr), "intersection": combine(ast.BitAnd),
		"difference": combine(ast.Sub), "symmetric_difference": combine(ast.BitXor),
		"copy":       copyDict,
		"issubset":   func(t *Thread, d *Dict, a Args) Value { return t.subset(d, other(t, a)) },
		"issuperset": func(t *Thread, d *Dict, a Args) Value { return t.subset(other(t, a), d) },
		"isdisjoint": func(t *Thread, d *Dict, a Args) Value { return !t.Bool(t.combineSets(ast.BitAnd, d, other(t, a))) },
	}
}

func setWriters() methodsOf[*Dict] {
	return methodsOf[*Dict]{
		"clear": clearDict,
		"add": func(t *Thread, d *Dict, a Args) Value {
			t.store(d, t.Arg(a, 0), nil)
			return nil
		},
		"update": func(t *Thread, d *Dict, a Args) Value {
			for _, key := range t.Items(t.Arg(a, 0)) {
				t.store(d, key, nil)
			}
			return nil
		},
		"discard": func(t *Thread, d *Dict, a Args) Value {
			t.remove(d, t.Arg(a, 0))
			return nil
		},
		"remove": func(t *Thread, d *Dict, a Args) Value {
			t.lookupKey(d, t.Arg(a, 0))
			t.remove(d, a.Positional[0])
			return nil
		},
		"pop": func(t *Thread, d *Dict, _ Args) Value {
			if d.used == 0 {
				t.Raise("KeyError", "pop from an empty set")
			}
			key := t.Items(d)[0]
			t.remove(d, key)
			return key
		},
	}
}
