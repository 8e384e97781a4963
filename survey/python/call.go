package python

import (
	"slices"
	"strings"

	"github.com/go-python/gpython/ast"
)

// function is a def or a lambda, with what it captured.
type function struct {
	*signature
	defaults []Value
	outer    *frame
}

type signature struct {
	name           string
	parameters     []string
	rest, keywords bool // it has *rest, **keywords; their slots follow the parameters'
	slots          int
	body           stmt
}

func (c *compiler) function(name string, args *ast.Arguments, body []ast.Stmt) expr {
	s := &signature{name: name, rest: args.Vararg != nil, keywords: args.Kwarg != nil}
	for _, arg := range args.Args {
		s.parameters = append(s.parameters, string(arg.Arg))
	}
	locals, globals := boundNames(body)
	inner := &compiler{offset: c.offset, outer: c, locals: slices.Clone(s.parameters), globals: globals}
	for _, arg := range []*ast.Arg{args.Vararg, args.Kwarg} {
		if arg != nil {
			inner.locals = append(inner.locals, string(arg.Arg))
		}
	}
	inner.locals = slices.Concat(inner.locals, parameterNames(args), locals)
	s.slots, s.body = len(inner.locals), sequence(append(inner.tupleParameters(s.parameters), inner.block(body)))
	if yields(body) {
		return unmodelled("a generator function")
	}
	defaults := c.exprs(args.Defaults)
	return func(f *frame) Value {
		// The top level's frame holds no variables, and is reused.
		return &function{signature: s, defaults: evalAll(f, defaults), outer: choose(c.outer != nil, f, nil)}
	}
}

// tupleParameters compiles the unpacking of parameters such as `(k, v)`.
func (c *compiler) tupleParameters(parameters []string) []stmt {
	var steps []stmt
	for slot, parameter := range parameters {
		if !strings.Contains(parameter, tupleParameter) {
			continue
		}
		var parts []target
		for name := range strings.SplitSeq(parameter, tupleParameter) {
			parts = append(parts, c.binding(name))
		}
		steps = append(steps, assignment(func(f *frame) Value { return f.locals[slot].value }, unpacking(parts)))
	}
	return steps
}

func yields(body []ast.Stmt) (found bool) {
	ast.Walk(&ast.Suite{Body: body}, func(node ast.Ast) bool {
		_, yield := node.(*ast.Yield)
		found = found || yield
		return !found
	})
	return found
}

func (c *compiler) call(n *ast.Call) expr {
	callee := c.expr(n.Func)
	if name, ok := n.Func.(*ast.Name); ok {
		// A company's own library, which no program shows, may define a function.
		callee = c.name(string(name.Id), func(t *Thread, name string) Value {
			return t.Unknown("the function " + name + "() is not defined in the program")
		})
	}
	arguments := c.arguments(n)
	evaluates := isNamed(n.Func, "eval") && len(n.Args) == 1
	return func(f *frame) Value {
		fn, args := callee(f), arguments(f)
		if evaluates && fn == builtins()["eval"] {
			return f.thread.touch(c.eval(f, args.Positional[0]))
		}
		return f.thread.touch(f.thread.call(fn, args))
	}
}

func isNamed(node ast.Expr, id ast.Identifier) bool {
	name, ok := node.(*ast.Name)
	return ok && name.Id == id
}

func (c *compiler) arguments(n *ast.Call) func(f *frame) Args {
	positional, rest, more := c.exprs(n.Args), c.expr(n.Starargs), c.expr(n.Kwargs)
	named := make([]expr, len(n.Keywords))
	for i, keyword := range n.Keywords {
		named[i] = c.expr(keyword.Value)
	}
	return func(f *frame) Args {
		t, args := f.thread, Args{Positional: evalAll(f, positional)}
		for i, value := range named {
			args.Keywords = append(args.Keywords, Keyword{string(n.Keywords[i].Arg), value(f)})
		}
		if n.Starargs != nil {
			args.Positional = append(args.Positional, t.Items(rest(f))...)
		}
		if n.Kwargs != nil {
			dict := more(f)
			for _, key := range t.Items(dict) {
				args.Keywords = append(args.Keywords, Keyword{t.Text(key), t.index(dict, key)})
			}
		}
		return args
	}
}

// eval runs source in the scope of the call.
func (c *compiler) eval(f *frame, source Value) Value {
	t := f.thread
	if unknown := unknownOf(source); unknown != nil {
		return unknown.Anything()
	}
	text := t.Text(source)
	t.charge(len(text))
	program := &Program{expr: dottedName(text)}
	if program.expr == nil {
		t.charge(200 + 20*len(text)) // parsing is far slower than a step
		var err error
		if program, err = ParseExpr(text); err != nil {
			t.Raise("SyntaxError", "eval: %v", err)
		}
	}
	scope := *c
	scope.offset = t.line - 1
	t.enter()
	result := program.compile(&scope)(f)
	t.depth--
	return result
}

// dottedName reads a label and its cells, such as Q1_2.r3, which is nearly all
// that survey code evaluates. It returns nil for anything else.
func dottedName(text string) (name ast.Expr) {
	for part := range strings.SplitSeq(text, ".") {
		// A word with a digit or an underscore in it is not a keyword.
		if !strings.ContainsAny(part, "0123456789_") || !isLetter(part[0]) ||
			slices.ContainsFunc([]byte(part), func(c byte) bool { return !isLetter(c) && !isDigit(c) }) {
			return nil
		}
		if name == nil {
			name = &ast.Name{Id: ast.Identifier(part)}
		} else {
			name = &ast.Attribute{Value: name, Attr: ast.Identifier(part)}
		}
	}
	return name
}

// Call calls a function from within a Func or an Object.
func (t *Thread) Call(fn Value, args ...Value) Value { return t.call(fn, Args{Positional: args}) }

func (t *Thread) call(callee Value, args Args) Value {
	t.charge(2)
	switch fn := callee.(type) {
	case *function:
		return t.callFunction(fn, args)
	case *method:
		return t.callMethod(fn, args)
	case *Func:
		if unknown := args.unknown(); unknown != nil && !fn.Lenient {
			return unknown
		}
		return strictly(func() Value { return fn.Call(t, args) })
	case exceptionClass:
		message, _ := strictly(func() Value { return t.Str(args.Or(0, "", "")) }).(string)
		return &Exception{Class: string(fn), Message: message, Line: t.line}
	case *Unknown:
		return t.callUnknown(fn, args)
	}
	return t.Raise("TypeError", "'%s' object is not callable", typeName(callee))
}

// callUnknown follows a call of one of several known functions. Of any other,
// it assumes only that it may change what it is given.
func (t *Thread) callUnknown(fn *Unknown, args Args) Value {
	if fn.among == nil {
		for _, arg := range args.Positional {
			taint(arg, fn.cause())
			if _, ok := arg.(Object); ok {
				t.Env.WroteBlind(fn.cause())
			}
		}
	}
	var result Value
	t.perhaps(fn, func() { result = t.part(fn, func(v Value) Value { return t.call(v, args) }) })
	return result
}

func (a Args) unknown() *Unknown {
	for _, v := range a.Positional {
		if unknown := unknownOf(v); unknown != nil {
			return unknown
		}
	}
	return nil
}

func (t *Thread) callFunction(fn *function, args Args) Value {
	t.charge(4 + fn.slots)
	f := &frame{thread: t, outer: fn.outer, locals: make([]variable, fn.slots)}
	t.bindArguments(fn, f.locals, args)
	line, doubts := t.line, len(t.doubts)
	t.enter()
	raised := t.catch(func() { fn.body(f) })
	t.closeDoubts(doubts)
	t.depth, t.line = t.depth-1, line
	if f.returned != nil {
		return f.returned
	}
	if raised != nil {
		panic(raised)
	}
	return f.result
}

func (t *Thread) bindArguments(fn *function, slots []variable, args Args) {
	count := len(fn.parameters)
	given := min(count, len(args.Positional))
	for i, v := range args.Positional[:given] {
		slots[i] = variable{v, true}
	}
	next := count
	if fn.rest {
		slots[next] = variable{NewTuple(args.Positional[given:]...), true}
		next++
	} else if given < len(args.Positional) {
		t.Raise("TypeError", "%s() takes at most %d arguments (%d given)", fn.name, count, len(args.Positional))
	}
	if fn.keywords {
		slots[next] = variable{newDict(0), true}
	}
	for _, keyword := range args.Keywords {
		switch i := slices.Index(fn.parameters, keyword.Name); {
		case i >= 0 && !slots[i].bound:
			slots[i] = variable{keyword.Value, true}
		case i < 0 && fn.keywords:
			t.store(slots[next].value.(*Dict), keyword.Name, keyword.Value)
		default:
			t.Raise("TypeError", "%s() got an unexpected keyword argument '%s'", fn.name, keyword.Name)
		}
	}
	for i := given; i < count; i++ {
		switch fallback := i - (count - len(fn.defaults)); {
		case slots[i].bound:
		case fallback >= 0:
			slots[i] = variable{fn.defaults[fallback], true}
		default:
			t.Raise("TypeError", "%s() lacks its argument '%s'", fn.name, fn.parameters[i])
		}
	}
}
