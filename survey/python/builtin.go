package python

import (
	"errors"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/go-python/gpython/ast"
)

// absent is the fallback for an argument of which None is a value.
type absent struct{}

type native = func(t *Thread, a Args) Value

// standardLibrary is built on first use and never changed.
type standardLibrary struct {
	builtins         map[string]Value
	methods          map[methodKey]methodDefinition
	modules          map[module]map[string]Value
	exceptionParents map[string]string
}

var (
	libraryOnce  sync.Once
	builtLibrary standardLibrary
)

// library cannot be a sync.OnceValue, since what it holds refers back to it.
func library() *standardLibrary {
	libraryOnce.Do(func() {
		builtLibrary = standardLibrary{newBuiltins(), newMethods(), newModules(), exceptionParents()}
	})
	return &builtLibrary
}

func builtins() map[string]Value { return library().builtins }

// IsBuiltin reports whether Python itself defines a name.
func IsBuiltin(name string) bool {
	_, ok := builtins()[name]
	return ok
}

func functions(tables ...map[string]native) map[string]Value {
	all := map[string]Value{}
	for _, table := range tables {
		for name, call := range table {
			all[name] = &Func{Name: name, Call: call}
		}
	}
	return all
}

func newBuiltins() map[string]Value {
	all := functions(conversions(), sequenceFunctions(), otherFunctions())
	for _, name := range []string{"bool", "getattr", "setattr", "eval"} {
		all[name].(*Func).Lenient = true
	}
	for alias, name := range map[string]string{
		"long": "int", "unicode": "str", "basestring": "str", "bytes": "str", "xrange": "range", "frozenset": "set", "iter": "list",
	} {
		all[alias] = all[name]
	}
	for name := range strings.FieldsSeq(`__import__ apply bin bytearray callable classmethod compile complex delattr dir exec
		execfile file globals hash hex id input issubclass locals object oct open property raw_input reload slice
		staticmethod super vars`) {
		all[name] = &Func{Name: name, Call: func(t *Thread, _ Args) Value { return t.Unmodelled(name + "()").Anything() }}
	}
	for name := range exceptionParents() {
		all[name] = exceptionClass(name)
	}
	return all
}

func conversions() map[string]native {
	return map[string]native{
		"bool":  func(t *Thread, a Args) Value { return t.Bool(a.Or(0, "", false)) },
		"int":   func(t *Thread, a Args) Value { return t.toInt(a.Or(0, "", 0), t.Int(a.Or(1, "base", 10))) },
		"float": func(t *Thread, a Args) Value { return t.toFloat(a.Or(0, "", 0)) },
		"str":   func(t *Thread, a Args) Value { return t.Str(a.Or(0, "", "")) },
		"repr":  func(t *Thread, a Args) Value { return t.repr(t.Arg(a, 0)) },
		"list":  func(t *Thread, a Args) Value { return NewList(slices.Clone(t.Items(a.Or(0, "", "")))...) },
		"tuple": func(t *Thread, a Args) Value { return NewTuple(slices.Clone(t.Items(a.Or(0, "", "")))...) },
		"set":   func(t *Thread, a Args) Value { return t.newSet(t.Items(a.Or(0, "", ""))) },
		"dict": func(t *Thread, a Args) Value {
			d := newDict(0)
			t.update(d, a)
			return d
		},
		"format": func(t *Thread, a Args) Value { return t.format(t.Arg(a, 0), t.Text(a.Or(1, "", ""))) },
		"chr":    character,
		"unichr": character,
		"ord": func(t *Thread, a Args) Value {
			s := t.Text(t.Arg(a, 0))
			r, n := utf8.DecodeRuneInString(s)
			if n == 0 || n < len(s) {
				t.Raise("TypeError", "ord() expected a character")
			}
			return int(r)
		},
	}
}

func character(t *Thread, a Args) Value { return string(rune(t.Int(t.Arg(a, 0)))) }

// truncate returns the whole part of a number.
func (t *Thread) truncate(v Value) int {
	if n, ok := AsInt(v); ok {
		return n
	}
	f := t.finite(t.Float(v))
	if math.Abs(f) >= 1<<63 {
		panic(t.Unmodelled(hugeInteger))
	}
	return int(f)
}

func (t *Thread) toInt(v Value, base int) int {
	s, ok := v.(string)
	if !ok {
		return t.truncate(v)
	}
	n, err := strconv.ParseInt(strings.TrimSpace(t.Text(s)), base, 64)
	if errors.Is(err, strconv.ErrRange) {
		panic(t.Unmodelled(hugeInteger))
	} else if err != nil {
		t.Raise("ValueError", "invalid literal for int() with base %d: %s", base, t.repr(s))
	}
	return int(n)
}

func (t *Thread) toFloat(v Value) float64 {
	s, ok := v.(string)
	if !ok {
		return t.Float(v)
	}
	f, err := strconv.ParseFloat(strings.TrimSpace(t.Text(s)), 64)
	if errors.Is(err, strconv.ErrSyntax) || strings.ContainsAny(s, "_xX") {
		t.Raise("ValueError", "could not convert string to float: %s", t.repr(s))
	}
	return f
}

func otherFunctions() map[string]native {
	return map[string]native{
		"abs": func(t *Thread, a Args) Value {
			return t.unary(choose(math.Signbit(t.Float(t.Arg(a, 0))), ast.USub, ast.UAdd), t.Arg(a, 0))
		},
		"round": func(t *Thread, a Args) Value {
			f, places := t.Float(t.Arg(a, 0)), max(-320, min(t.Int(a.Or(1, "ndigits", 0)), 320))
			_, exponent := math.Frexp(f)
			t.charge(50 + max(exponent, -exponent) + max(places, -places)) // the size of the exact fraction
			return round(f, places)
		},
		"pow": func(t *Thread, a Args) Value {
			power := t.binary(ast.Pow, t.Arg(a, 0), t.Arg(a, 1))
			if len(a.Positional) > 2 {
				return t.binary(ast.Modulo, power, a.Positional[2])
			}
			return power
		},
		"divmod": func(t *Thread, a Args) Value {
			return NewTuple(t.binary(ast.FloorDiv, t.Arg(a, 0), t.Arg(a, 1)), t.binary(ast.Modulo, t.Arg(a, 0), t.Arg(a, 1)))
		},
		"cmp":        func(t *Thread, a Args) Value { return t.compare(t.Arg(a, 0), t.Arg(a, 1)) },
		"eval":       func(t *Thread, a Args) Value { return (&compiler{}).eval(&frame{thread: t}, t.Arg(a, 0)) },
		"getattr":    getattr,
		"isinstance": isinstance,
		"hasattr": func(t *Thread, a Args) Value {
			return t.catch(func() { Known(t.attr(t.Arg(a, 0), t.Text(t.Arg(a, 1)))) }) == nil
		},
		"setattr": func(t *Thread, a Args) Value {
			if unknown := unknownOf(t.Arg(a, 1)); unknown != nil {
				t.Env.WroteBlind(unknown)
			}
			t.setAttr(t.Arg(a, 0), t.Text(t.Arg(a, 1)), t.Arg(a, 2))
			return nil
		},
		"type": func(t *Thread, a Args) Value {
			if class, ok := builtins()[typeName(t.Arg(a, 0))]; ok && typeName(a.Positional[0]) != "object" {
				return class
			}
			return t.Unmodelled("the type of an object")
		},
	}
}

// round rounds halves away from zero, judging a half by the float's exact value.
func round(f float64, places int) float64 {
	if math.IsInf(f, 0) || math.IsNaN(f) || places == 0 {
		return math.Round(f)
	}
	scale := new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(places, -places))), nil))
	if places < 0 {
		scale.Inv(scale)
	}
	exact := new(big.Rat).SetFloat64(math.Abs(f))
	exact.Add(exact.Mul(exact, scale), big.NewRat(1, 2))
	exact.SetInt(new(big.Int).Quo(exact.Num(), exact.Denom()))
	rounded, _ := exact.Quo(exact, scale).Float64()
	return math.Copysign(rounded, f)
}

func getattr(t *Thread, a Args) (result Value) {
	if unknown := unknownOf(t.Arg(a, 1)); unknown != nil {
		return unknown.Anything()
	}
	raised := t.catch(func() { result = t.attr(t.Arg(a, 0), t.Text(t.Arg(a, 1))) })
	if raised == nil {
		return result
	}
	if raised.Class != "AttributeError" || len(a.Positional) < 3 {
		panic(raised)
	}
	return a.Positional[2]
}

func isinstance(t *Thread, a Args) Value {
	name, classes := typeName(t.Arg(a, 0)), []Value{t.Arg(a, 1)}
	if tuple, ok := classes[0].(*List); ok {
		classes = t.Items(tuple)
	}
	return slices.ContainsFunc(classes, func(class Value) bool {
		fn, ok := Known(class).(*Func)
		return ok && (fn.Name == name || fn.Name == "int" && name == "bool")
	})
}
