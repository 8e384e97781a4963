package python

import "fmt"

// Value is nil (None), a bool, int, float64 or string, a *List, *Dict, *Func
// or *Unknown, a function that the code defined, or an Object.
type Value = any

// List is a list or a tuple.
type List struct {
	Items []Value
	Tuple bool
	// Unknown is set once something unknown may have changed the list.
	Unknown *Unknown
}

// NewList returns a list that owns items.
func NewList(items ...Value) *List { return &List{Items: items} }

// NewTuple returns a tuple that owns items.
func NewTuple(items ...Value) *List { return &List{Items: items, Tuple: true} }

// Object is a value that the host provides. It must be comparable, and may also
// implement AttrSetter, Indexer, IndexSetter, Sequence, Truther or Stringer.
type Object interface {
	Attr(t *Thread, name string) Value
}

// AttrSetter is an Object whose attributes can be assigned. An assignment that
// may or may not happen passes an *Unknown.
type AttrSetter interface {
	SetAttr(t *Thread, name string, value Value)
}

// Indexer is an Object that can be subscripted. The key may be an *Unknown.
type Indexer interface {
	Index(t *Thread, key Value) Value
}

// IndexSetter is an Object whose items can be assigned.
type IndexSetter interface {
	SetIndex(t *Thread, key, value Value)
}

// Sequence is an Object that can be iterated.
type Sequence interface {
	Items(t *Thread) []Value
}

// Truther is an Object that may be false. Truth returns a bool or an *Unknown.
type Truther interface {
	Truth(t *Thread) Value
}

// Stringer is an Object that str() can spell.
type Stringer interface {
	Str(t *Thread) string
}

// Func is a function written in Go.
type Func struct {
	Name string
	Call func(t *Thread, args Args) Value
	// Lenient functions are called with unknown arguments too. A call of any
	// other is unknown when an argument is.
	Lenient bool
}

// Args are the arguments of a call.
type Args struct {
	Positional []Value
	Keywords   []Keyword
}

// Keyword is an argument passed by name.
type Keyword struct {
	Name  string
	Value Value
}

// Or returns the argument with that position or name, or else fallback.
func (a Args) Or(position int, name string, fallback Value) Value {
	if position >= 0 && position < len(a.Positional) {
		return a.Positional[position]
	}
	for _, keyword := range a.Keywords {
		if keyword.Name == name {
			return keyword.Value
		}
	}
	return fallback
}

// Arg returns a required positional argument.
func (t *Thread) Arg(args Args, position int) Value {
	if position >= len(args.Positional) {
		t.Raise("TypeError", "the call needs at least %d arguments (%d given)", position+1, len(args.Positional))
	}
	return args.Positional[position]
}

// Exception is an error that the code raised.
type Exception struct {
	Class   string // "NameError"
	Message string
	Line    int
}

func (e *Exception) Error() string { return e.Class + ": " + e.Message }

// Attr gives a caught exception its message.
func (e *Exception) Attr(t *Thread, name string) Value {
	if name == "message" {
		return e.Message
	}
	return t.Unmodelled("an exception's ." + name)
}

// Str returns the message.
func (e *Exception) Str(*Thread) string { return e.Message }

// Raise raises an exception and does not return. Like the conversions below,
// it is for a Func or an Object to call while the thread runs.
func (t *Thread) Raise(class, format string, args ...any) Value {
	panic(&Exception{Class: class, Message: fmt.Sprintf(format, args...), Line: t.line})
}

func typeName(v Value) string {
	switch v := v.(type) {
	case nil:
		return "NoneType"
	case bool:
		return "bool"
	case int:
		return "int"
	case float64:
		return "float"
	case string:
		return "str"
	case *List:
		return choose(v.Tuple, "tuple", "list")
	case *Dict:
		return choose(v.set, "set", "dict")
	case *Func, *function:
		return "function"
	}
	return "object"
}

func choose[T any](test bool, yes, no T) T {
	if test {
		return yes
	}
	return no
}

// Truth returns whether v is true, or else why that is not known.
func (t *Thread) Truth(v Value) (bool, *Unknown) {
	switch v := v.(type) {
	case nil:
		return false, nil
	case bool:
		return v, nil
	case int:
		return v != 0, nil
	case float64:
		return v != 0, nil
	case string:
		return v != "", nil
	case *List:
		return len(v.Items) > 0, v.Unknown
	case *Dict:
		return v.used > 0, v.unknown
	case *Unknown:
		if v.decided {
			return v.truth, nil
		}
		return false, v
	case Truther:
		return t.Truth(v.Truth(t))
	}
	return true, nil
}

// Bool is Truth for a caller whose result is unknown when v's truth is.
func (t *Thread) Bool(v Value) bool {
	truth, unknown := t.Truth(v)
	if unknown != nil {
		panic(unknown)
	}
	return truth
}

// Known returns v, unless it is unknown: then the operation in progress ends,
// with an unknown result.
func Known(v Value) Value {
	if unknown := unknownOf(v); unknown != nil {
		panic(unknown)
	}
	return v
}

// AsInt returns the value of an int or a bool.
func AsInt(v Value) (int, bool) {
	switch v := v.(type) {
	case int:
		return v, true
	case bool:
		return choose(v, 1, 0), true
	}
	return 0, false
}

// AsFloat returns the value of any number.
func AsFloat(v Value) (float64, bool) {
	if f, ok := v.(float64); ok {
		return f, true
	}
	n, ok := AsInt(v)
	return float64(n), ok
}

// Int returns v, which must be an integer.
func (t *Thread) Int(v Value) int {
	n, ok := AsInt(Known(v))
	if !ok {
		t.Raise("TypeError", "an integer is required, not '%s'", typeName(v))
	}
	return n
}

// Float returns v, which must be a number.
func (t *Thread) Float(v Value) float64 {
	f, ok := AsFloat(Known(v))
	if !ok {
		t.Raise("TypeError", "a number is required, not '%s'", typeName(v))
	}
	return f
}

// Text returns v, which must be a string.
func (t *Thread) Text(v Value) string {
	s, ok := Known(v).(string)
	if !ok {
		t.Raise("TypeError", "a string is required, not '%s'", typeName(v))
	}
	t.chargeBytes(len(s))
	return s
}

// Items returns what iterating over v gives. The caller must not change it.
func (t *Thread) Items(v Value) []Value {
	var items []Value
	switch v := Known(v).(type) {
	case *List:
		items = v.Items
	case *Dict:
		t.charge(len(v.slots) / 8)
		items = v.keys()
	case string:
		t.charge(len(v))
		for _, r := range v {
			items = append(items, string(r))
		}
	case Sequence:
		items = v.Items(t)
	default:
		t.Raise("TypeError", "'%s' object is not iterable", typeName(v))
	}
	t.charge(len(items))
	return items
}
