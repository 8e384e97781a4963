package python

import (
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/go-python/gpython/ast"
)

const hugeInteger = "a number beyond 64 bits"

func (t *Thread) unary(op ast.UnaryOpNumber, v Value) Value {
	if op == ast.Not {
		truth, unknown := t.Truth(v)
		if unknown != nil {
			return unknown.cause()
		}
		return !truth
	}
	if unknown := unknownOf(v); unknown != nil {
		return unknown
	}
	if op == ast.Invert {
		return ^t.Int(v)
	}
	if _, ok := AsFloat(v); !ok {
		t.Raise("TypeError", "bad operand type for a sign: '%s'", typeName(v))
	}
	return t.binary(ast.Mult, v, choose(op == ast.USub, -1, 1))
}

func (t *Thread) binary(op ast.OperatorNumber, a, b Value) Value {
	if x, ok := AsInt(a); ok {
		if y, ok := AsInt(b); ok {
			result := t.integers(op, x, y)
			if typeName(a) == "bool" && typeName(b) == "bool" && (op == ast.BitAnd || op == ast.BitOr || op == ast.BitXor) {
				return result != 0
			}
			return result
		}
	}
	x, aIsNumber := AsFloat(a)
	y, bIsNumber := AsFloat(b)
	if aIsNumber && bIsNumber {
		return t.floats(op, x, y)
	}
	if unknown := (Args{Positional: []Value{a, b}}).unknown(); unknown != nil {
		return unknown
	}
	if result := strictly(func() Value { return t.collections(op, a, b) }); result != nil {
		return result
	}
	if _, ok := a.(moment); ok {
		return t.Unmodelled("arithmetic on dates")
	}
	return t.Raise("TypeError", "unsupported operand types for %s: '%s' and '%s'", symbol(op), typeName(a), typeName(b))
}

func symbol(op ast.OperatorNumber) string {
	return [...]string{"+", "-", "*", "/", "%", "**", "<<", ">>", "|", "^", "&", "//"}[op-ast.Add]
}

func (t *Thread) integers(op ast.OperatorNumber, x, y int) Value {
	const small = 1 << 31 // two integers below it cannot overflow
	isSmall := -small < x && x < small && -small < y && y < small
	switch op {
	case ast.Add, ast.Sub, ast.Mult:
		if !isSmall {
			return t.exactly(op, x, y)
		}
		return choose(op == ast.Add, x+y, choose(op == ast.Sub, x-y, x*y))
	case ast.Div, ast.FloorDiv, ast.Modulo:
		if y == 0 {
			t.Raise("ZeroDivisionError", "integer division or modulo by zero")
		}
		quotient, remainder := x/y, x%y
		if remainder != 0 && (remainder < 0) != (y < 0) {
			quotient, remainder = quotient-1, remainder+y
		}
		return choose(op == ast.Modulo, remainder, quotient)
	case ast.Pow:
		if y < 0 {
			return t.floats(op, float64(x), float64(y))
		}
		return t.exactly(op, x, y)
	case ast.LShift, ast.RShift:
		if y < 0 {
			t.Raise("ValueError", "negative shift count")
		}
		if op == ast.RShift {
			return x >> y
		}
		return t.exactly(op, x, y)
	}
	return choose(op == ast.BitOr, x|y, choose(op == ast.BitAnd, x&y, x^y))
}

// exactly computes a result that may not fit an int.
func (t *Thread) exactly(op ast.OperatorNumber, x, y int) Value {
	t.charge(10)
	z, operand := big.NewInt(int64(x)), big.NewInt(int64(y))
	capped := min(y, 64+y%2) // past 64, a power or shift overflows unless only its parity matters
	switch op {
	case ast.Add:
		z.Add(z, operand)
	case ast.Sub:
		z.Sub(z, operand)
	case ast.Mult:
		z.Mul(z, operand)
	case ast.Pow:
		z.Exp(z, big.NewInt(int64(capped)), nil)
	default:
		z.Lsh(z, uint(capped))
	}
	if !z.IsInt64() {
		return t.Unmodelled(hugeInteger)
	}
	return int(z.Int64())
}

func (t *Thread) floats(op ast.OperatorNumber, x, y float64) Value {
	if y == 0 && (op == ast.Div || op == ast.FloorDiv || op == ast.Modulo) || op == ast.Pow && x == 0 && y < 0 {
		t.Raise("ZeroDivisionError", "float division by zero")
	}
	switch op {
	case ast.Add:
		return x + y
	case ast.Sub:
		return x - y
	case ast.Mult:
		return x * y
	case ast.Div:
		return x / y
	case ast.Modulo:
		return floatModulo(x, y)
	case ast.FloorDiv:
		return math.Round((x - floatModulo(x, y)) / y)
	case ast.Pow:
		return t.finite(math.Pow(x, y))
	}
	return t.Raise("TypeError", "unsupported operand type for %s: 'float'", symbol(op))
}

func floatModulo(x, y float64) float64 {
	remainder := math.Mod(x, y)
	if remainder == 0 {
		return math.Copysign(0, y)
	}
	if (remainder < 0) != (y < 0) {
		remainder += y
	}
	return remainder
}

// finite raises what Python does for a result that a function cannot give.
func (t *Thread) finite(f float64) float64 {
	if math.IsNaN(f) || math.IsInf(f, -1) {
		t.Raise("ValueError", "math domain error")
	}
	if math.IsInf(f, 1) {
		t.Raise("OverflowError", "math range error")
	}
	return f
}

// collections applies an operator to strings, lists or sets. It returns nil
// when the operator does not take such operands.
func (t *Thread) collections(op ast.OperatorNumber, a, b Value) Value {
	if _, ok := AsInt(a); ok && op == ast.Mult {
		a, b = b, a
	}
	times, repeats := AsInt(b)
	times, repeats = max(times, 0), repeats && op == ast.Mult
	switch a := a.(type) {
	case string:
		if other, ok := b.(string); ok && op == ast.Add {
			t.chargeBytes(len(a) + len(other))
			return a + other
		}
		if repeats {
			t.chargeProduct(times/16+1, len(a))
			return strings.Repeat(a, times)
		}
		if op == ast.Modulo {
			return t.percent(a, b)
		}
	case *List:
		if other, ok := b.(*List); ok && op == ast.Add && other.Tuple == a.Tuple {
			t.charge(len(a.Items) + len(other.Items))
			return &List{Items: slices.Concat(a.Items, other.Items), Tuple: a.Tuple}
		}
		if repeats {
			t.chargeProduct(times, len(a.Items))
			return &List{Items: slices.Repeat(a.Items, times), Tuple: a.Tuple}
		}
	case *Dict:
		if other, ok := b.(*Dict); ok && a.set && other.set {
			return t.combineSets(op, a, other)
		}
	}
	return nil
}

func (t *Thread) combineSets(op ast.OperatorNumber, a, b *Dict) Value {
	only := func(of, other *Dict, inOther bool) []Value {
		return slices.DeleteFunc(t.Items(of), func(key Value) bool { return t.has(other, key) != inOther })
	}
	switch op {
	case ast.BitOr:
		return t.newSet(append(t.Items(a), t.Items(b)...))
	case ast.BitAnd:
		return t.newSet(only(a, b, true))
	case ast.Sub:
		return t.newSet(only(a, b, false))
	case ast.BitXor:
		return t.newSet(append(only(a, b, false), only(b, a, false)...))
	}
	return nil
}
