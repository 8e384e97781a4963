package python

import (
	"cmp"

	"github.com/go-python/gpython/ast"
)

// exit is how a statement ended.
type exit int8

const (
	fellThrough exit = iota
	broke
	continued
	returned
)

// stmt is a compiled statement.
type stmt func(f *frame) exit

// target is the compiled left side of an assignment.
type target func(f *frame, v Value)

func (c *compiler) block(nodes []ast.Stmt) stmt {
	statements, lines := make([]stmt, len(nodes)), make([]int, len(nodes))
	for i, node := range nodes {
		statements[i], lines[i] = c.stmt(node), node.GetLineno()+c.offset
	}
	return func(f *frame) exit {
		for i, statement := range statements {
			f.thread.line = lines[i]
			f.thread.charge(1)
			if how := statement(f); how != fellThrough {
				return how
			}
		}
		return fellThrough
	}
}

func simple(run func(f *frame)) stmt {
	return func(f *frame) exit {
		run(f)
		return fellThrough
	}
}

func (c *compiler) stmt(node ast.Stmt) stmt {
	switch n := node.(type) {
	case *ast.ExprStmt:
		return assignment(c.expr(n.Value))
	case *ast.Assign:
		return assignment(c.expr(n.Value), c.targets(n.Targets)...)
	case *ast.AugAssign:
		return c.augmented(n)
	case *ast.FunctionDef:
		value := c.function(string(n.Name), n.Args, n.Body)
		if len(n.DecoratorList) > 0 {
			value = unmodelled("a decorator")
		}
		return assignment(value, c.binding(string(n.Name)))
	case *ast.ClassDef:
		return assignment(unmodelled("a class"), c.binding(string(n.Name)))
	case *ast.If:
		return branch(c.expr(n.Test), c.block(n.Body), c.block(n.Orelse))
	case *ast.For:
		return forLoop(c.target(n.Target), c.expr(n.Iter), c.block(n.Body), c.block(n.Orelse))
	case *ast.While:
		return whileLoop(c.expr(n.Test), c.block(n.Body), c.block(n.Orelse))
	case *ast.Break:
		return func(*frame) exit { return broke }
	case *ast.Continue:
		return func(*frame) exit { return continued }
	case *ast.Return:
		value := c.expr(n.Value)
		return func(f *frame) exit {
			f.result = value(f)
			return returned
		}
	case *ast.With:
		return c.with(n)
	case *ast.Try:
		return c.try(n)
	case *ast.Raise:
		return raise(c.expr(n.Exc), c.expr(n.Cause))
	case *ast.Assert:
		return branch(c.expr(n.Test), c.block(nil), raise(constant(builtins()["AssertionError"]), c.expr(n.Msg)))
	case *ast.Delete:
		return c.deletion(n.Targets)
	case *ast.Import:
		return c.imports("", n.Names)
	case *ast.ImportFrom:
		return c.imports(string(n.Module), n.Names)
	}
	return c.block(nil) // pass, global
}

func assignment(value expr, targets ...target) stmt {
	return simple(func(f *frame) {
		v := value(f)
		for _, target := range targets {
			target(f, v)
		}
	})
}

func (c *compiler) targets(nodes []ast.Expr) []target {
	targets := make([]target, len(nodes))
	for i, node := range nodes {
		targets[i] = c.target(node)
	}
	return targets
}

// place returns a function that finds the variable that an assignment changes.
func (c *compiler) place(name string) func(f *frame) *variable {
	if local := c.variable(name); local != nil {
		return local
	}
	return func(f *frame) *variable { return f.thread.global(name) }
}

func (c *compiler) binding(name string) target {
	place := c.place(name)
	return func(f *frame, v Value) { f.thread.assign(place(f), variable{v, true}) }
}

func (c *compiler) target(node ast.Expr) target {
	switch n := node.(type) {
	case *ast.Name:
		return c.binding(string(n.Id))
	case *ast.Attribute:
		object := c.expr(n.Value)
		return func(f *frame, v Value) { f.thread.setAttr(object(f), string(n.Attr), v) }
	case *ast.Subscript:
		object, key := c.expr(n.Value), c.subscript(n.Slice)
		return func(f *frame, v Value) { f.thread.setIndex(object(f), key(f), v) }
	}
	return unpacking(c.targets(targetParts(node)))
}

func unpacking(parts []target) target {
	return func(f *frame, v Value) {
		if unknown := unknownOf(v); unknown != nil {
			for _, part := range parts {
				part(f, unknown)
			}
			return
		}
		items := f.thread.Items(v)
		if len(items) != len(parts) {
			f.thread.Raise("ValueError", "%d values to unpack into %d names", len(items), len(parts))
		}
		for i, part := range parts {
			part(f, items[i])
		}
	}
}

func (c *compiler) augmented(n *ast.AugAssign) stmt {
	operand := c.expr(n.Value)
	apply := func(f *frame, old Value) Value {
		if list, ok := old.(*List); ok && !list.Tuple && n.Op == ast.Add {
			f.thread.Call(f.thread.attr(list, "extend"), operand(f))
			return list
		}
		return f.thread.touch(f.thread.binary(n.Op, old, operand(f)))
	}
	switch left := n.Target.(type) {
	case *ast.Attribute:
		object, name := c.expr(left.Value), string(left.Attr)
		return simple(func(f *frame) {
			o := object(f)
			f.thread.setAttr(o, name, apply(f, f.thread.attr(o, name)))
		})
	case *ast.Subscript:
		object, key := c.expr(left.Value), c.subscript(left.Slice)
		return simple(func(f *frame) {
			o, k := object(f), key(f)
			f.thread.setIndex(o, k, apply(f, f.thread.index(o, k)))
		})
	}
	old := c.expr(n.Target)
	return assignment(func(f *frame) Value { return apply(f, old(f)) }, c.target(n.Target))
}

func (c *compiler) deletion(nodes []ast.Expr) stmt {
	var steps []stmt
	for _, node := range nodes {
		switch n := node.(type) {
		case *ast.Name:
			place := c.place(string(n.Id))
			steps = append(steps, simple(func(f *frame) { f.thread.assign(place(f), variable{}) }))
		case *ast.Subscript:
			object, key := c.expr(n.Value), c.subscript(n.Slice)
			steps = append(steps, simple(func(f *frame) { f.thread.deleteIndex(object(f), key(f)) }))
		case *ast.Attribute:
			steps = append(steps, assignment(constant(nil), c.target(n)))
		default:
			steps = append(steps, c.deletion(targetParts(n)))
		}
	}
	return sequence(steps)
}

// sequence runs steps of which only the last may exit.
func sequence(steps []stmt) stmt {
	return func(f *frame) (how exit) {
		for _, step := range steps {
			how = step(f)
		}
		return how
	}
}

// with binds its objects as they are: the only ones here are files, which need no closing.
func (c *compiler) with(n *ast.With) stmt {
	var steps []stmt
	for _, item := range n.Items {
		if item.OptionalVars == nil {
			steps = append(steps, assignment(c.expr(item.ContextExpr)))
		} else {
			steps = append(steps, assignment(c.expr(item.ContextExpr), c.target(item.OptionalVars)))
		}
	}
	return sequence(append(steps, c.block(n.Body)))
}

// perhaps runs blocks that may or may not run. If one may have left its loop or
// function, the rest of that is in doubt too.
func (f *frame) perhaps(why *Unknown, blocks ...stmt) {
	returnedBefore, leftBefore := f.returned, f.left
	for _, block := range blocks {
		f.thread.perhaps(why, func() { f.mayExit(block(f), why) })
	}
	if f.returned != returnedBefore || f.left != leftBefore {
		f.thread.openDoubt(why)
	}
}

// mayExit notes an exit that may or may not have been taken.
func (f *frame) mayExit(how exit, why *Unknown) {
	switch how {
	case returned:
		f.returned = why.OneOf(nil)
	case broke, continued:
		f.left = why.OneOf(nil)
	case fellThrough:
	}
}

func branch(test expr, yes, no stmt) stmt {
	return func(f *frame) exit {
		truth, unknown := f.thread.Truth(test(f))
		if unknown != nil {
			f.perhaps(unknown, yes, no)
			return fellThrough
		}
		return choose(truth, yes, no)(f)
	}
}

// loop runs body while more says so. When more cannot tell, the body runs twice
// in doubt, so that what one turn changes reaches the next.
func (f *frame) loop(more func() (bool, *Unknown), body, otherwise stmt) exit {
	t := f.thread
	depth, outerLeft, returnedBefore := len(t.doubts), f.left, f.returned
	f.left = nil
	how := fellThrough
	for how == fellThrough || how == continued {
		t.charge(1)
		again, unknown := more()
		if unknown != nil {
			f.perhaps(unknown, body, body)
		}
		if unknown != nil || !again {
			break
		}
		how = body(f)
	}
	left := f.left
	f.left = outerLeft
	t.closeDoubts(depth)
	if f.returned != returnedBefore {
		t.openDoubt(f.returned)
	}
	switch {
	case how == broke:
		return fellThrough
	case left != nil && how == returned:
		f.perhaps(left, func(*frame) exit { return returned })
		return fellThrough
	case left != nil:
		f.perhaps(left, otherwise)
		return fellThrough
	case how == returned:
		return returned
	}
	return otherwise(f)
}

func whileLoop(test expr, body, otherwise stmt) stmt {
	return func(f *frame) exit {
		turns := 0
		return f.loop(func() (bool, *Unknown) {
			// A loop that may have been left already need not be followed for ever.
			if doubt := cmp.Or(f.left, f.returned); doubt != nil {
				if turns++; turns > 2 {
					return false, doubt
				}
			}
			return f.thread.Truth(test(f))
		}, body, otherwise)
	}
}

func forLoop(target target, source expr, body, otherwise stmt) stmt {
	return func(f *frame) exit {
		v := source(f)
		list, ok := v.(*List) // a list is read as it is on each turn, since the body may change it
		if unknown := unknownOf(v); unknown != nil && !ok {
			list = &List{Unknown: unknown}
		} else if !ok {
			list = NewList(f.thread.Items(v)...)
		}
		next := 0
		return f.loop(func() (bool, *Unknown) {
			if list.Unknown != nil {
				target(f, list.Unknown.OneOf(alternatives(list.Items...)))
				return false, list.Unknown
			}
			if next++; next <= len(list.Items) {
				target(f, list.Items[next-1])
			}
			return next <= len(list.Items), nil
		}, body, otherwise)
	}
}

func (c *compiler) imports(from string, names []*ast.Alias) stmt {
	var steps []stmt
	for _, alias := range names {
		value := func(f *frame) Value {
			if from == "" {
				return f.thread.Import(string(alias.Name))
			}
			return f.thread.attr(f.thread.Import(from), string(alias.Name))
		}
		if alias.Name == "*" {
			steps = append(steps, simple(func(f *frame) { f.thread.importAll(from) }))
		} else {
			steps = append(steps, assignment(value, c.binding(aliasName(alias))))
		}
	}
	return sequence(steps)
}
