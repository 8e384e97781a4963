package python

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"time"
)

// Env is the world that code runs in.
type Env interface {
	// Lookup returns the value of a name that the code has not bound.
	Lookup(t *Thread, name string) (Value, bool)
	// Met is told of each unknown as it arises.
	Met(u *Unknown)
	// WroteBlind is told of a write that may have gone to any of the Env's objects.
	WroteBlind(u *Unknown)
}

// ErrBudget says that code was stopped for taking too many steps or too much memory.
var ErrBudget = errors.New("the code ran past its budget of steps and memory")

// ErrInternal says that the evaluator itself failed. Code comes from anyone, so
// that must cost one result and not the process.
var ErrInternal = errors.New("canvass failed to run this code")

const maxDepth = 1000 // Python's own limit on recursion

// Thread runs code, one piece at a time, and keeps its global variables.
type Thread struct {
	Env    Env
	Random *rand.Rand
	Now    time.Time
	Shared Globals // read through private copies, so threads may share them

	globals map[string]*variable
	expired map[string]bool
	copies  copies
	doubts  []doubt
	touched *Unknown // the last unknown result of something that might have raised instead
	top     frame

	steps, depth, line int
}

type variable struct {
	value Value
	bound bool
}

// Code is a compiled Program. Threads may share it.
type Code struct {
	line int
	run  func(f *frame) Value
}

// Compile prepares a program whose source starts at line firstLine of its file.
func (p *Program) Compile(firstLine int) *Code {
	return &Code{line: firstLine, run: p.compile(&compiler{offset: firstLine - 1})}
}

func (p *Program) compile(c *compiler) expr {
	if p.expr != nil {
		return c.expr(p.expr)
	}
	body := c.block(p.body)
	return func(f *frame) Value {
		body(f)
		return nil
	}
}

// Run runs code and returns an expression's value. budget bounds its steps, of
// which every 16 bytes allocated cost one, and is left holding what remains.
// When doubt is not nil the code may or may not run at all, so whatever it
// changes becomes unknown. The error is an *Exception, ErrBudget or ErrInternal.
func (t *Thread) Run(code *Code, budget *int, doubt *Unknown) (result Value, err error) {
	t.steps, t.depth, t.line, t.top = *budget, 0, code.line, frame{thread: t}
	t.openDoubt(doubt)
	defer func() {
		switch signal := recover().(type) {
		case nil:
		case *Unknown:
			result = signal
		case *Exception:
			if why := t.Doubt(); why != nil {
				result = why
			} else {
				err = signal
			}
		case outOfBudget:
			err = ErrBudget
		default:
			err = fmt.Errorf("%w: %v", ErrInternal, signal)
		}
		t.closeDoubts(0)
		*budget = max(t.steps, 0)
	}()
	return code.run(&t.top), nil
}

// Inline runs code from within a Func or an Object, on the budget of the Run
// in progress.
func (t *Thread) Inline(code *Code) Value {
	line := t.line
	t.enter()
	result := code.run(&frame{thread: t})
	t.depth, t.line = t.depth-1, line
	return result
}

// Then returns code that passes c's value through convert, which may raise.
func (c *Code) Then(convert func(t *Thread, v Value) Value) *Code {
	return &Code{line: c.line, run: func(f *frame) Value { return convert(f.thread, c.run(f)) }}
}

// Line returns the line being run.
func (t *Thread) Line() int { return t.line }

type outOfBudget struct{}

func (t *Thread) charge(steps int) {
	if steps < 0 || steps > t.steps {
		t.steps = 0
		panic(outOfBudget{})
	}
	t.steps -= steps
}

func (t *Thread) chargeBytes(n int) { t.charge(n / 16) }

// chargeProduct charges for count times size steps, a product that may overflow.
func (t *Thread) chargeProduct(count, size int) {
	t.charge(int(min(float64(max(count, 0))*float64(size), 1<<30)))
}

func (t *Thread) enter() {
	t.charge(1)
	if t.depth++; t.depth > maxDepth {
		t.Raise("RuntimeError", "maximum recursion depth exceeded")
	}
}

// Set binds a global variable.
func (t *Thread) Set(name string, value Value) {
	*t.global(name) = variable{value, true}
}

// Unset unbinds a global variable.
func (t *Thread) Unset(name string) { *t.global(name) = variable{} }

// Expire ends the life of the global variables, other than functions and
// modules. Reading one afterwards gives an unknown.
func (t *Thread) Expire() {
	for name, v := range t.globals {
		switch v.value.(type) {
		case *function, *Func, module:
			continue
		}
		if v.bound {
			if t.expired == nil {
				t.expired = map[string]bool{}
			}
			t.expired[name] = true
		}
		delete(t.globals, name)
	}
}

// global returns the variable that an assignment to name changes.
func (t *Thread) global(name string) *variable {
	if v := t.shared(name); v != nil {
		return v
	}
	v := t.globals[name]
	if v == nil {
		if t.globals == nil {
			t.globals = map[string]*variable{}
		}
		v = &variable{}
		t.globals[name] = v
	}
	return v
}

func (t *Thread) lookup(name string) (Value, bool) {
	if v := t.globals[name]; v != nil && v.bound {
		return v.value, true
	}
	if v := t.shared(name); v != nil && v.bound {
		return v.value, true
	}
	if v, ok := t.Env.Lookup(t, name); ok {
		return v, true
	}
	if v, ok := builtins()[name]; ok {
		return v, true
	}
	if t.expired[name] {
		return t.Unknown("`" + name + "` was set on an earlier page, and plain variables may not outlive their page"), true
	}
	return nil, false
}
