package python

import (
	"slices"
	"strings"

	"github.com/go-python/gpython/ast"
	"github.com/go-python/gpython/py"
)

// Facts are what can be told of a program without running it.
type Facts struct {
	Refs    []Ref     // each use of a name that the program does not bind, built-ins included
	Binds   []string  // the names that it assigns, imports or defines at its top level
	Imports []Import  // the modules that it asks for
	Numbers []float64 // its numeric literals, with their signs
	Checks  []string  // the literal arguments of .check(…)
	Strings []string  // its string literals
}

// Ref is one use of a free name.
type Ref struct {
	Name string
	// Path is what follows the name: attributes, Subscripted and Called.
	// Q1.attr('r2').val has the path of Q1.r2.val.
	Path     []string
	Line     int    // 1-based, within the source
	Write    bool   // the path is assigned to or deleted
	Function string // the def or "lambda" that holds it, and so runs it later; "" at the top level
	Guarded  bool   // it is in the body of a try
}

// The steps of a Ref's Path that are not attributes.
const (
	Subscripted = "[]"
	Called      = "()"
)

// String spells the reference as source: "Q1.r2.val".
func (r Ref) String() string {
	text := r.Name
	for _, step := range r.Path {
		if step != Subscripted && step != Called {
			text += "."
		}
		text += step
	}
	return text
}

// Import is a module that a program asks for.
type Import struct {
	Module string
	Line   int
	Star   bool // from Module import *, which binds names that cannot be listed
}

// Facts lists what the program reads and writes.
func (p *Program) Facts() Facts {
	var facts Facts
	facts.Binds, _ = boundNames(p.body)
	finder := factFinder{facts: &facts, bound: []map[string]bool{setOf(facts.Binds)}}
	finder.walk(p.expr)
	finder.walkAll(p.body)
	return facts
}

// factFinder is passed by value, so that what it knows of the enclosing code
// ends with that code.
type factFinder struct {
	facts    *Facts
	bound    []map[string]bool
	function string
	guarded  bool
}

func (f factFinder) walk(node ast.Ast) { ast.Walk(node, f.visit) }

func (f factFinder) walkAll(body []ast.Stmt) {
	for _, statement := range body {
		f.walk(statement)
	}
}

func (f factFinder) binding(names []string) factFinder {
	f.bound = append(slices.Clip(f.bound), setOf(names))
	return f
}

func (f factFinder) visit(node ast.Ast) bool {
	switch n := node.(type) {
	case *ast.Name, *ast.Attribute, *ast.Subscript, *ast.Call:
		f.chain(n.(ast.Expr))
	case *ast.Num, *ast.UnaryOp:
		value, ok := numberLiteral(n)
		if ok {
			f.facts.Numbers = append(f.facts.Numbers, value)
		}
		return !ok
	case *ast.Str:
		f.facts.Strings = append(f.facts.Strings, string(n.S))
	case *ast.FunctionDef:
		locals, globals := boundNames(n.Body)
		f.facts.Binds = append(f.facts.Binds, globals...)
		f.inFunction(string(n.Name), n.Args).binding(locals).walkAll(n.Body)
	case *ast.ClassDef:
		locals, _ := boundNames(n.Body)
		f.binding(locals).walkAll(n.Body)
	case *ast.Lambda:
		f.inFunction("lambda", n.Args).walk(n.Body)
	case *ast.ListComp:
		f.comprehension(n.Generators, n.Elt)
	case *ast.GeneratorExp:
		f.comprehension(n.Generators, n.Elt)
	case *ast.SetComp:
		f.comprehension(n.Generators, n.Elt)
	case *ast.DictComp:
		f.comprehension(n.Generators, n.Key, n.Value)
	case *ast.Try:
		f.try(n)
	case *ast.Import:
		for _, alias := range n.Names {
			f.facts.Imports = append(f.facts.Imports, Import{Module: string(alias.Name), Line: n.Lineno})
		}
	case *ast.ImportFrom:
		f.facts.Imports = append(f.facts.Imports, Import{Module: string(n.Module), Line: n.Lineno, Star: n.Names[0].Name == "*"})
	default:
		return true
	}
	return false
}

func (f factFinder) try(n *ast.Try) {
	guarded := f
	guarded.guarded = f.guarded || len(n.Handlers) > 0
	guarded.walkAll(n.Body)
	for _, handler := range n.Handlers {
		f.walk(handler.ExprType)
		f.walkAll(handler.Body)
	}
	f.walkAll(n.Orelse)
	f.walkAll(n.Finalbody)
}

func (f factFinder) inFunction(name string, args *ast.Arguments) factFinder {
	for _, value := range args.Defaults {
		f.walk(value)
	}
	if f.function == "" {
		f.function = name
	}
	return f.binding(parameterNames(args))
}

func (f factFinder) comprehension(loops []ast.Comprehension, results ...ast.Expr) {
	for _, loop := range loops {
		f.walk(loop.Iter)
		f = f.binding(targetNames(nil, loop.Target))
		for _, test := range loop.Ifs {
			f.walk(test)
		}
	}
	for _, result := range results {
		f.walk(result)
	}
}

// chain records the name at the root of a run of attributes, subscripts and
// calls, then walks the subscripts and arguments.
func (f factFinder) chain(outer ast.Expr) {
	var path []string
	var inner []ast.Ast
	root := outer
	for {
		step, next, parts := f.step(root)
		if next == nil {
			break
		}
		path, inner, root = append(path, step), append(inner, parts...), next
	}
	slices.Reverse(path)
	if name, ok := root.(*ast.Name); !ok {
		f.walk(root)
	} else if id := string(name.Id); !slices.ContainsFunc(f.bound, func(names map[string]bool) bool { return names[id] }) {
		f.facts.Refs = append(f.facts.Refs, Ref{
			Name: id, Path: path, Line: name.Lineno, Write: isTarget(outer), Function: f.function, Guarded: f.guarded,
		})
	}
	for _, part := range inner {
		f.walk(part)
	}
}

// step takes the last link off a chain. next is nil when there is none.
func (f factFinder) step(e ast.Expr) (step string, next ast.Expr, parts []ast.Ast) {
	switch n := e.(type) {
	case *ast.Attribute:
		return string(n.Attr), n.Value, nil
	case *ast.Subscript:
		return Subscripted, n.Value, []ast.Ast{n.Slice}
	case *ast.Call:
		if method, ok := n.Func.(*ast.Attribute); ok && len(n.Args) == 1 {
			if text, ok := n.Args[0].(*ast.Str); ok && method.Attr == "attr" {
				return string(text.S), method.Value, nil
			} else if ok && method.Attr == "check" {
				f.facts.Checks = append(f.facts.Checks, string(text.S))
			}
		}
		for _, arg := range n.Args {
			parts = append(parts, arg)
		}
		for _, keyword := range n.Keywords {
			parts = append(parts, keyword.Value)
		}
		return Called, n.Func, append(parts, n.Starargs, n.Kwargs)
	}
	return "", nil, nil
}

func isTarget(e ast.Expr) bool {
	switch n := e.(type) {
	case *ast.Name:
		return n.Ctx != ast.Load
	case *ast.Attribute:
		return n.Ctx != ast.Load
	case *ast.Subscript:
		return n.Ctx != ast.Load
	}
	return false
}

func numberLiteral(node ast.Ast) (float64, bool) {
	sign := 1.0
	if minus, ok := node.(*ast.UnaryOp); ok && minus.Op == ast.USub {
		sign, node = -1, minus.Operand
	}
	if literal, ok := node.(*ast.Num); ok {
		switch n := literal.N.(type) {
		case py.Int:
			return sign * float64(n), true
		case py.Float:
			return sign * float64(n), true
		}
	}
	return 0, false
}

// boundNames returns the names that statements bind in their own scope, and
// those that they declare global.
func boundNames(body []ast.Stmt) (locals, globals []string) {
	visit := func(node ast.Ast) bool {
		switch n := node.(type) {
		case *ast.Name:
			if n.Ctx != ast.Load {
				locals = append(locals, string(n.Id))
			}
		case *ast.FunctionDef:
			locals = append(locals, string(n.Name))
			return false
		case *ast.ClassDef:
			locals = append(locals, string(n.Name))
			return false
		case *ast.Lambda, *ast.GeneratorExp, *ast.SetComp, *ast.DictComp:
			return false
		case *ast.ListComp: // its variables outlive it in Python 2
			for _, loop := range n.Generators {
				locals = targetNames(locals, loop.Target)
			}
		case *ast.For:
			locals = targetNames(locals, n.Target)
		case *ast.WithItem:
			locals = targetNames(locals, n.OptionalVars)
		case *ast.ExceptHandler:
			locals = append(locals, string(n.Name))
		case *ast.Alias:
			locals = append(locals, aliasName(n))
		case *ast.Global:
			for _, name := range n.Names {
				globals = append(globals, string(name))
			}
		}
		return true
	}
	for _, statement := range body {
		ast.Walk(statement, visit)
	}
	slices.Sort(locals)
	return slices.DeleteFunc(slices.Compact(locals), func(name string) bool {
		return name == "" || name == "*" || slices.Contains(globals, name)
	}), globals
}

// aliasName returns the name that an import binds.
func aliasName(alias *ast.Alias) string {
	if alias.AsName != "" {
		return string(alias.AsName)
	}
	name, _, _ := strings.Cut(string(alias.Name), ".")
	return name
}

func targetNames(names []string, target ast.Expr) []string {
	if name, ok := target.(*ast.Name); ok {
		return append(names, string(name.Id))
	}
	for _, part := range targetParts(target) {
		names = targetNames(names, part)
	}
	return names
}

// targetParts returns the members of a target that unpacks a sequence.
func targetParts(target ast.Expr) []ast.Expr {
	switch n := target.(type) {
	case *ast.Tuple:
		return n.Elts
	case *ast.List:
		return n.Elts
	}
	return nil
}

func parameterNames(args *ast.Arguments) []string {
	var names []string
	for _, arg := range append(slices.Clip(args.Args), args.Vararg, args.Kwarg) {
		if arg != nil {
			names = append(names, strings.Split(string(arg.Arg), tupleParameter)...)
		}
	}
	return names
}

func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}
