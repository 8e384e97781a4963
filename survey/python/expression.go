package python

import (
	"slices"

	"github.com/go-python/gpython/ast"
	"github.com/go-python/gpython/py"
)

// expr is a compiled expression.
type expr func(f *frame) Value

// compiler turns the syntax of one scope into closures.
type compiler struct {
	offset  int       // added to a line of the source to give a line of the file
	outer   *compiler // nil at the top level, whose names are all global
	locals  []string
	globals []string // declared so
}

// frame holds the variables of one running scope.
type frame struct {
	thread *Thread
	outer  *frame
	locals []variable
	result Value
	// These say why the function may already have returned, or the innermost
	// loop may already have been left.
	returned, left *Unknown
	handling       *Exception
}

func (c *compiler) exprs(nodes []ast.Expr) []expr {
	compiled := make([]expr, len(nodes))
	for i, node := range nodes {
		compiled[i] = c.expr(node)
	}
	return compiled
}

func evalAll(f *frame, exprs []expr) []Value {
	f.thread.charge(len(exprs))
	values := make([]Value, len(exprs))
	for i, e := range exprs {
		values[i] = e(f)
	}
	return values
}

func constant(v Value) expr { return func(*frame) Value { return v } }

func unmodelled(what string) expr {
	return func(f *frame) Value { return f.thread.Unmodelled(what) }
}

// expr compiles an expression. An absent one is None.
func (c *compiler) expr(node ast.Expr) expr {
	switch n := node.(type) {
	case nil:
		return constant(nil)
	case *ast.Num:
		return number(n)
	case *ast.Str:
		return constant(string(n.S))
	case *ast.NameConstant:
		if truth, ok := n.Value.(py.Bool); ok {
			return constant(bool(truth))
		}
		return constant(nil)
	case *ast.Name:
		return c.name(string(n.Id), func(t *Thread, name string) Value {
			return t.Raise("NameError", "name '%s' is not defined", name)
		})
	case *ast.Attribute:
		object, name := c.expr(n.Value), string(n.Attr)
		return func(f *frame) Value { return f.thread.attr(object(f), name) }
	case *ast.Subscript:
		object, key := c.expr(n.Value), c.subscript(n.Slice)
		return func(f *frame) Value { return f.thread.touch(f.thread.index(object(f), key(f))) }
	case *ast.BinOp:
		left, right := c.expr(n.Left), c.expr(n.Right)
		return func(f *frame) Value { return f.thread.touch(f.thread.binary(n.Op, left(f), right(f))) }
	case *ast.UnaryOp:
		operand := c.expr(n.Operand)
		return func(f *frame) Value { return f.thread.unary(n.Op, operand(f)) }
	case *ast.BoolOp:
		return shortCircuit(c.exprs(n.Values), n.Op == ast.Or)
	case *ast.Compare:
		return c.comparison(n)
	case *ast.IfExp:
		return c.conditional(n)
	case *ast.Call:
		return c.call(n)
	case *ast.Lambda:
		return c.function("<lambda>", n.Args, []ast.Stmt{&ast.Return{StmtBase: ast.StmtBase{Pos: n.Pos}, Value: n.Body}})
	}
	return c.collection(node)
}

func number(n *ast.Num) expr {
	switch value := n.N.(type) {
	case py.Int:
		return constant(int(value))
	case py.Float:
		return constant(float64(value))
	}
	return unmodelled(hugeInteger)
}

// touch notes an unknown result, in whose place there may have been an exception.
func (t *Thread) touch(v Value) Value {
	t.steps--
	if unknown, ok := v.(*Unknown); ok {
		t.touched = unknown
	}
	return v
}

// variable returns a function that finds a local variable, or nil for a global.
func (c *compiler) variable(name string) func(f *frame) *variable {
	for hops, scope := 0, c; scope != nil && !slices.Contains(scope.globals, name); hops, scope = hops+1, scope.outer {
		if slot := slices.Index(scope.locals, name); slot >= 0 {
			return func(f *frame) *variable {
				for range hops {
					f = f.outer
				}
				return &f.locals[slot]
			}
		}
	}
	return nil
}

func (c *compiler) name(name string, missing func(t *Thread, name string) Value) expr {
	local := c.variable(name)
	if local == nil {
		return func(f *frame) Value {
			f.thread.steps--
			if v, ok := f.thread.lookup(name); ok {
				return v
			}
			return missing(f.thread, name)
		}
	}
	return func(f *frame) Value {
		f.thread.steps--
		v := local(f)
		if !v.bound {
			f.thread.Raise("UnboundLocalError", "local variable '%s' referenced before assignment", name)
		}
		return v.value
	}
}

func (c *compiler) subscript(node ast.Slicer) expr {
	switch n := node.(type) {
	case *ast.Index:
		return c.expr(n.Value)
	case *ast.Slice:
		lower, upper, step := c.expr(n.Lower), c.expr(n.Upper), c.expr(n.Step)
		return func(f *frame) Value { return slice{lower(f), upper(f), step(f)} }
	}
	return unmodelled("a slice of several dimensions")
}

// shortCircuit gives the first operand whose truth is stop, or else the last.
func shortCircuit(operands []expr, stop bool) expr {
	return func(f *frame) Value {
		for i, operand := range operands[:len(operands)-1] {
			v := operand(f)
			truth, unknown := f.thread.Truth(v)
			if unknown != nil {
				return pastUnknown(f, unknown, operands[i+1:], stop)
			}
			if truth == stop {
				return v
			}
		}
		return operands[len(operands)-1](f)
	}
}

// pastUnknown finishes an `and` or `or` after an unknown operand: a later one
// may still decide its truth.
func pastUnknown(f *frame, unknown *Unknown, rest []expr, stop bool) Value {
	result := unknown.cause()
	f.thread.perhaps(unknown, func() {
		for _, operand := range rest {
			if truth, why := f.thread.Truth(operand(f)); why == nil && truth == stop {
				result = unknown.withTruth(stop)
				return
			}
		}
	})
	return result
}

func (c *compiler) comparison(n *ast.Compare) expr {
	first, rest := c.expr(n.Left), c.exprs(n.Comparators)
	return func(f *frame) Value {
		var result Value = true
		left := first(f)
		for i, op := range n.Ops {
			right := rest[i](f)
			switch link := f.thread.comparison(op, left, right); link {
			case false:
				return false
			case true:
			default:
				result = link
			}
			left = right
		}
		return result
	}
}

func (c *compiler) conditional(n *ast.IfExp) expr {
	test, yes, no := c.expr(n.Test), c.expr(n.Body), c.expr(n.Orelse)
	return func(f *frame) Value {
		truth, unknown := f.thread.Truth(test(f))
		if unknown == nil {
			return choose(truth, yes, no)(f)
		}
		var a, b Value = unknown, unknown
		f.thread.perhaps(unknown, func() { a = yes(f) })
		f.thread.perhaps(unknown, func() { b = no(f) })
		if a == b {
			return a
		}
		return unknown.OneOf(alternatives(a, b))
	}
}

func (c *compiler) collection(node ast.Expr) expr {
	switch n := node.(type) {
	case *ast.List:
		items := c.exprs(n.Elts)
		return func(f *frame) Value { return NewList(evalAll(f, items)...) }
	case *ast.Tuple:
		items := c.exprs(n.Elts)
		return func(f *frame) Value { return NewTuple(evalAll(f, items)...) }
	case *ast.Set:
		return asSet(c.collection(&ast.List{Elts: n.Elts}))
	case *ast.Dict:
		keys, values := c.exprs(n.Keys), c.exprs(n.Values)
		return func(f *frame) Value {
			dict := newDict(len(keys))
			for i := range keys {
				value := values[i](f)
				f.thread.store(dict, keys[i](f), value)
			}
			return dict
		}
	case *ast.ListComp:
		return c.comprehension(n.Generators, n.Elt)
	case *ast.GeneratorExp:
		return c.scopedComprehension(n.Generators, n.Elt)
	case *ast.SetComp:
		return asSet(c.scopedComprehension(n.Generators, n.Elt))
	case *ast.DictComp:
		pairs := c.scopedComprehension(n.Generators, &ast.Tuple{Elts: []ast.Expr{n.Key, n.Value}})
		return func(f *frame) Value { return f.thread.Call(builtins()["dict"], pairs(f)) }
	}
	return unmodelled("this kind of expression")
}

func asSet(items expr) expr {
	return func(f *frame) Value { return f.thread.Call(builtins()["set"], items(f)) }
}

// scopedComprehension keeps its variables to itself. A generator is run to its
// end at once, and is then a list.
func (c *compiler) scopedComprehension(loops []ast.Comprehension, item ast.Expr) expr {
	inner := &compiler{offset: c.offset, outer: c}
	for _, loop := range loops {
		inner.locals = targetNames(inner.locals, loop.Target)
	}
	// The first iterable belongs to the enclosing scope; it is handed in
	// through a variable that no source can name.
	first := c.expr(loops[0].Iter)
	loops = slices.Clone(loops)
	loops[0].Iter = &ast.Name{Id: ".0"}
	inner.locals = append(inner.locals, ".0")
	run := inner.comprehension(loops, item)
	return func(f *frame) Value {
		scope := &frame{thread: f.thread, outer: f, locals: make([]variable, len(inner.locals))}
		scope.locals[len(scope.locals)-1] = variable{first(f), true}
		return run(scope)
	}
}

func (c *compiler) comprehension(loops []ast.Comprehension, item ast.Expr) expr {
	value := c.expr(item)
	step := func(f *frame, list *List) { list.Items = append(list.Items, value(f)) }
	for _, loop := range slices.Backward(loops) {
		for _, test := range slices.Backward(loop.Ifs) {
			step = filterStep(c.expr(test), step)
		}
		step = loopStep(c.target(loop.Target), c.expr(loop.Iter), step)
	}
	return func(f *frame) Value {
		list := &List{}
		step(f, list)
		return list
	}
}

func filterStep(test expr, next func(*frame, *List)) func(*frame, *List) {
	return func(f *frame, list *List) {
		if truth, unknown := f.thread.Truth(test(f)); unknown != nil {
			list.Unknown = unknown.cause()
		} else if truth {
			next(f, list)
		}
	}
}

func loopStep(target target, source expr, next func(*frame, *List)) func(*frame, *List) {
	return func(f *frame, list *List) {
		items := source(f)
		if unknown := unknownOf(items); unknown != nil {
			list.Unknown = unknown
			return
		}
		for _, item := range f.thread.Items(items) {
			f.thread.charge(1)
			target(f, item)
			next(f, list)
		}
	}
}
