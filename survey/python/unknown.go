package python

import "slices"

// Unknown stands for a value that cannot be known.
type Unknown struct {
	Line   int
	Reason string

	// The truth may be known though the value is not, as in `unknown and 0`.
	decided, truth bool
	// among holds the values that it may be, when they can be listed, so that
	// a write through it reaches each of them.
	among []Value
	// anything is set when it may be any of the host's objects.
	anything bool
}

// Unknown makes an unknown value at the line being run and reports it to the Env.
func (t *Thread) Unknown(reason string) *Unknown {
	unknown := &Unknown{Line: t.line, Reason: reason}
	t.Env.Met(unknown)
	return unknown
}

// Unmodelled makes the unknown value of something that is valid but not run here.
func (t *Thread) Unmodelled(what string) *Unknown { return t.Unknown(what + " is not modelled") }

// OneOf returns an unknown of the same cause that is one of values.
func (u *Unknown) OneOf(values []Value) *Unknown {
	return &Unknown{Line: u.Line, Reason: u.Reason, among: slices.Clone(values)}
}

// Anything returns an unknown of the same cause that may be any of the host's objects.
func (u *Unknown) Anything() *Unknown {
	return &Unknown{Line: u.Line, Reason: u.Reason, anything: true}
}

func (u *Unknown) withTruth(truth bool) *Unknown {
	return &Unknown{Line: u.Line, Reason: u.Reason, decided: true, truth: truth}
}

// cause returns an unknown for something computed from u, to which nothing
// that is known of u applies.
func (u *Unknown) cause() *Unknown {
	if !u.decided && u.among == nil && !u.anything {
		return u
	}
	return &Unknown{Line: u.Line, Reason: u.Reason}
}

// part returns the unknown for an attribute or item of u: what get gives for
// one of the values that u may be.
func (t *Thread) part(u *Unknown, get func(Value) Value) *Unknown {
	if u.anything {
		return u
	}
	var parts []Value
	t.charge(len(u.among))
	for _, v := range u.among {
		_ = t.catch(func() { // a value that lacks the part cannot be the one
			part := get(v)
			if nested, ok := part.(*Unknown); ok {
				parts = append(parts, nested.among...)
			} else {
				parts = append(parts, part)
			}
		})
	}
	t.charge(len(parts))
	return u.OneOf(parts)
}

// writeThrough makes a write, in doubt, to each value that u may be.
func (t *Thread) writeThrough(u *Unknown, write func(Value)) {
	if u.anything {
		t.Env.WroteBlind(u.cause())
	}
	t.charge(len(u.among))
	for _, v := range u.among {
		t.perhaps(u, func() { write(v) })
	}
}

// unknownOf returns why v is not known, or nil when it is. A known container
// may still hold unknown items.
func unknownOf(v Value) *Unknown {
	switch v := v.(type) {
	case *Unknown:
		return v.cause()
	case *List:
		return v.Unknown
	case *Dict:
		return v.unknown
	}
	return nil
}

// taint notes that something unknown may have changed a container.
func taint(v Value, why *Unknown) {
	switch v := v.(type) {
	case *List:
		if !v.Tuple {
			v.Unknown = why
		}
	case *Dict:
		v.unknown = why
	}
}

// strictly runs an operation whose result is unknown as soon as it needs a
// value that is.
func strictly(operation func() Value) (result Value) {
	switch signal := signalOf(func() { result = operation() }).(type) {
	case nil:
		return result
	case *Unknown:
		return signal.cause()
	default:
		panic(signal)
	}
}

// signalOf returns what run panicked with. Its callers pass on what is not
// theirs only once the stack has unwound: panicking again from a deferred call
// takes time that grows with the square of the depth.
func signalOf(run func()) (signal any) {
	defer func() { signal = recover() }()
	run()
	return nil
}

// A doubt is a stretch of code that may or may not run. Within it, variables
// take their new values, so that the code can be followed; when it ends, each
// that changed becomes unknown. Other writes are unknown at once.
type doubt struct {
	why     *Unknown
	changes []change
}

type change struct {
	variable *variable
	before   variable
}

// Doubt returns why the code being run may not run at all, or nil when it
// surely does. A Func with an effect must consult it.
func (t *Thread) Doubt() *Unknown {
	if len(t.doubts) == 0 {
		return nil
	}
	return t.doubts[len(t.doubts)-1].why
}

func (t *Thread) openDoubt(why *Unknown) {
	if why != nil {
		t.doubts = append(t.doubts, doubt{why: why.cause()})
	}
}

// closeDoubts ends every doubt but the first depth.
func (t *Thread) closeDoubts(depth int) {
	for len(t.doubts) > depth {
		last := t.doubts[len(t.doubts)-1]
		t.doubts = t.doubts[:len(t.doubts)-1]
		for _, c := range last.changes {
			if c.before.bound != c.variable.bound || c.before.value != c.variable.value {
				*c.variable = variable{value: last.why.OneOf(alternatives(c.before.value, c.variable.value)), bound: true}
			}
		}
	}
}

// alternatives lists the objects and containers that values may be, up to a
// number past which following them costs more than it tells.
func alternatives(values ...Value) []Value {
	var all []Value
	for _, v := range values {
		switch v := v.(type) {
		case *Unknown:
			all = append(all, v.among...)
		case Object, *List, *Dict:
			all = append(all, v)
		}
	}
	return all[:min(len(all), 256)]
}

func (t *Thread) assign(v *variable, to variable) {
	if n := len(t.doubts); n > 0 {
		t.doubts[n-1].changes = append(t.doubts[n-1].changes, change{v, *v})
	}
	*v = to
}

// perhaps runs code that may or may not run. An exception in it may or may not
// be raised, so it is dropped.
func (t *Thread) perhaps(why *Unknown, run func()) {
	depth := len(t.doubts)
	t.openDoubt(why)
	_ = t.catch(run)
	t.closeDoubts(depth)
}

// catch runs code and returns the exception that it raised, if any.
func (t *Thread) catch(run func()) *Exception {
	depth := t.depth
	switch signal := signalOf(run).(type) {
	case nil:
		return nil
	case *Exception:
		t.depth = depth
		t.steps -= 50 // raising is slower than a step
		return signal
	default:
		panic(signal)
	}
}
