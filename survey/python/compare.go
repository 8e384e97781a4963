package python

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-python/gpython/ast"
)

// comparison returns a bool or an *Unknown.
func (t *Thread) comparison(op ast.CmpOp, a, b Value) Value {
	if unknown, ok := a.(*Unknown); ok {
		return unknown.cause()
	}
	if unknown, ok := b.(*Unknown); ok {
		return unknown.cause()
	}
	switch op {
	case ast.Is, ast.IsNot:
		return (a == b) == (op == ast.Is)
	case ast.In:
		return t.contains(b, a)
	case ast.NotIn:
		return t.unary(ast.Not, t.contains(b, a))
	}
	return strictly(func() Value {
		if op == ast.Eq || op == ast.NotEq {
			return t.equal(a, b) == (op == ast.Eq)
		}
		if op == ast.Gt || op == ast.GtE {
			a, b = b, a
		}
		orEqual := op == ast.LtE || op == ast.GtE
		if x, ok := a.(*Dict); ok && x.set && typeName(b) == "set" {
			return t.subset(x, b.(*Dict)) && (orEqual || x.used < b.(*Dict).used)
		}
		order := t.compare(a, b)
		return order < 0 || orEqual && order == 0
	})
}

// contains returns a bool or an *Unknown. An unknown item does not matter when
// another is the one sought.
func (t *Thread) contains(container, v Value) Value {
	return strictly(func() Value {
		switch c := Known(container).(type) {
		case string:
			t.chargeBytes(len(c))
			return strings.Contains(c, t.Text(v))
		case *Dict:
			return t.has(c, v)
		}
		var result Value = false
		for _, item := range t.Items(container) {
			if unknown := unknownOf(item); unknown != nil {
				result = unknown
			} else if t.equal(item, v) {
				return true
			}
		}
		return result
	})
}

func (t *Thread) equal(a, b Value) bool {
	Known(b)
	switch x := Known(a).(type) {
	case bool, int, float64:
		_, ok := AsFloat(b)
		return ok && t.compare(a, b) == 0
	case string:
		t.chargeBytes(len(x))
	case *List:
		y, ok := b.(*List)
		t.enter()
		defer t.leave()
		return ok && x.Tuple == y.Tuple && slices.EqualFunc(x.Items, y.Items, t.equalItem)
	case *Dict:
		y, ok := b.(*Dict)
		t.enter()
		defer t.leave()
		return ok && x.set == y.set && x.used == y.used && t.subset(x, y) &&
			!slices.ContainsFunc(x.keys(), func(key Value) bool { return !t.equal(t.find(x, key).value, t.find(y, key).value) })
	}
	return a == b
}

func (t *Thread) equalItem(a, b Value) bool {
	t.charge(1)
	return t.equal(a, b)
}

func (t *Thread) leave() { t.depth-- }

func (t *Thread) subset(a, b *Dict) bool {
	Known(b)
	return !slices.ContainsFunc(t.Items(a), func(key Value) bool { return !t.has(b, key) })
}

// compare orders any two values as Python 2 does: None first, then numbers,
// then the rest by the name of their type.
func (t *Thread) compare(a, b Value) int {
	t.charge(1)
	if x, ok := AsInt(a); ok {
		if y, ok := AsInt(b); ok {
			return cmp.Compare(x, y)
		}
	}
	if order := strings.Compare(rank(Known(a)), rank(Known(b))); order != 0 || a == nil {
		return order
	}
	switch x := a.(type) {
	case bool, int, float64:
		return cmp.Compare(t.Float(a), t.Float(b))
	case string:
		return strings.Compare(x, t.Text(b))
	case *List:
		t.enter()
		defer t.leave()
		return slices.CompareFunc(x.Items, b.(*List).Items, t.compare)
	}
	if t.equal(a, b) {
		return 0
	}
	panic(t.Unmodelled("the order of two " + typeName(a) + "s"))
}

func rank(v Value) string {
	switch v.(type) {
	case nil:
		return ""
	case bool, int, float64:
		return "0"
	}
	return typeName(v)
}
