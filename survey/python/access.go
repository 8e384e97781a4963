package python

import (
	"cmp"
	"slices"
)

// slice is the key of x[lower:upper:step].
type slice struct{ lower, upper, step Value }

func (t *Thread) attr(object Value, name string) Value {
	switch o := object.(type) {
	case Object:
		return o.Attr(t, name)
	case *Unknown:
		return t.part(o, func(v Value) Value { return t.attr(v, name) })
	case *Func:
		return t.Unmodelled(o.Name + "." + name)
	}
	if definition, ok := library().methods[methodKey{typeName(object), name}]; ok {
		return &method{definition, object}
	}
	return t.Raise("AttributeError", "'%s' object has no attribute '%s'", typeName(object), name)
}

// written returns what a write of v stores: unknown, when it may not happen.
func (t *Thread) written(v Value) Value {
	if doubt := t.Doubt(); doubt != nil {
		return doubt
	}
	return v
}

func (t *Thread) setAttr(object Value, name string, v Value) {
	switch o := object.(type) {
	case AttrSetter:
		if unknown := strictly(func() Value { o.SetAttr(t, name, t.written(v)); return nil }); unknown != nil {
			o.SetAttr(t, name, unknown)
		}
	case *Unknown:
		t.writeThrough(o, func(each Value) { t.setAttr(each, name, v) })
	default:
		t.Raise("AttributeError", "cannot set '%s' of a '%s' object", name, typeName(object))
	}
}

func (t *Thread) index(object, key Value) Value {
	switch o := object.(type) {
	case *Unknown:
		return t.part(o, func(v Value) Value { return t.index(v, key) })
	case Indexer:
		if sequence, ok := o.(Sequence); ok && isSlice(key) {
			return t.index(NewList(sequence.Items(t)...), key)
		}
		return strictly(func() Value { return o.Index(t, key) })
	case *List:
		if unknown := cmp.Or(o.Unknown, unknownOf(key)); unknown != nil {
			return unknown.OneOf(alternatives(o.Items...))
		}
		if s, ok := key.(slice); ok {
			return strictly(func() Value { return &List{Items: cut(t, o.Items, s), Tuple: o.Tuple} })
		}
		return o.Items[t.Position(key, len(o.Items))]
	case string:
		return strictly(func() Value { return t.substring(o, key) })
	case *Dict:
		if !o.set {
			return strictly(func() Value { return t.lookupKey(o, key) })
		}
	}
	return t.Raise("TypeError", "'%s' object cannot be subscripted", typeName(object))
}

func isSlice(key Value) bool {
	_, ok := key.(slice)
	return ok
}

func (t *Thread) substring(s string, key Value) string {
	t.charge(len(s) / 4)
	runes := []rune(s)
	if bounds, ok := key.(slice); ok {
		return string(cut(t, runes, bounds))
	}
	return string(runes[t.Position(key, len(runes))])
}

func (t *Thread) lookupKey(d *Dict, key Value) Value {
	Known(d)
	s := t.find(d, key)
	if !s.used {
		t.Raise("KeyError", "%s", t.repr(key))
	}
	return s.value
}

// Position returns the 0-based place that an index names in a sequence of that length.
func (t *Thread) Position(index Value, length int) int {
	i := t.Int(index)
	if i < -length || i >= length {
		t.Raise("IndexError", "index %d is out of range", i)
	}
	return (i + length) % length
}

// bounds resolves a slice of a sequence of that length.
func (t *Thread) bounds(s slice, length int) (from, to, step int) {
	step = 1
	if s.step != nil {
		if step = max(-1<<31, min(t.Int(s.step), 1<<31)); step == 0 {
			t.Raise("ValueError", "slice step cannot be zero")
		}
	}
	lowest, highest := choose(step > 0, 0, -1), choose(step > 0, length, length-1)
	resolve := func(v Value, absent int) int {
		if v == nil {
			return absent
		}
		i := t.Int(v)
		return max(lowest, min(choose(i < 0, i+length, i), highest))
	}
	return resolve(s.lower, choose(step > 0, lowest, highest)), resolve(s.upper, choose(step > 0, highest, lowest)), step
}

func cut[T any](t *Thread, items []T, s slice) []T {
	var part []T
	for i, to, step := t.bounds(s, len(items)); (to-i)*step > 0; i += step {
		part = append(part, items[i])
	}
	t.charge(len(part))
	return part
}

func (t *Thread) setIndex(object, key, v Value) {
	switch o := object.(type) {
	case *Unknown:
		t.writeThrough(o, func(each Value) { t.setIndex(each, key, v) })
	case IndexSetter:
		strictly(func() Value { o.SetIndex(t, key, t.written(v)); return nil })
	case *Dict:
		if doubt := t.Doubt(); doubt != nil && t.contains(o, key) != true {
			o.unknown = doubt
		}
		t.store(o, key, t.written(v))
	default:
		list := t.mutableList(object)
		if s, ok := key.(slice); ok {
			t.change(list, func() Value { return t.splice(list, s, t.Items(v)) })
		} else if unknown := cmp.Or(list.Unknown, unknownOf(key)); unknown != nil {
			list.Unknown = unknown
		} else {
			list.Items[t.Position(key, len(list.Items))] = t.written(v)
		}
	}
}

func (t *Thread) deleteIndex(object, key Value) {
	switch o := object.(type) {
	case *Unknown:
		t.writeThrough(o, func(each Value) { t.deleteIndex(each, key) })
	case IndexSetter:
		t.setIndex(o, key, nil)
	default:
		if s, ok := key.(slice); ok {
			list := t.mutableList(object)
			t.change(list, func() Value { return t.splice(list, s, nil) })
		} else {
			t.Call(t.attr(object, "pop"), key)
		}
	}
}

func (t *Thread) mutableList(object Value) *List {
	list, ok := object.(*List)
	if !ok || list.Tuple {
		t.Raise("TypeError", "'%s' object does not support item assignment", typeName(object))
	}
	return list
}

func (t *Thread) splice(list *List, s slice, items []Value) Value {
	from, to, step := t.bounds(s, len(list.Items))
	if step != 1 {
		panic(t.Unmodelled("changing a slice with a step"))
	}
	t.charge(len(list.Items))
	list.Items = slices.Concat(list.Items[:from], items, list.Items[max(from, to):])
	return nil
}

// change makes a change to a container, which becomes unknown if the change
// may not happen or needs something unknown.
func (t *Thread) change(container Value, apply func() Value) Value {
	why := cmp.Or(unknownOf(container), t.Doubt())
	if why == nil {
		var result Value
		if why = unknownOf(strictly(func() Value { result = apply(); return nil })); why == nil {
			return result
		}
	}
	taint(container, why)
	return why
}
