package python

import "slices"

// Globals are variables that one thread defined for others to start from.
type Globals map[string]Value

// Globals returns the thread's variables. The thread must not run again.
func (t *Thread) Globals() Globals {
	globals := make(Globals, len(t.globals))
	for name, v := range t.globals {
		if v.bound {
			globals[name] = v.value
		}
	}
	return globals
}

// copies are a thread's own versions of the shared variables that it has used.
type copies struct {
	variables map[string]*variable
	values    map[any]any // by original, so that two names for one list stay one list
}

func (t *Thread) shared(name string) *variable {
	original, ok := t.Shared[name]
	if !ok {
		return nil
	}
	c := &t.copies
	if c.variables == nil {
		*c = copies{map[string]*variable{}, map[any]any{}}
	}
	if c.variables[name] == nil {
		c.variables[name] = &variable{c.value(original), true}
	}
	return c.variables[name]
}

func (c *copies) value(v Value) Value {
	switch v := v.(type) {
	case *List:
		return copyOnce(c, v, func(list *List) { list.Items = c.all(v.Items) })
	case *Dict:
		return copyOnce(c, v, func(dict *Dict) {
			dict.slots = slices.Clone(v.slots)
			for i := range dict.slots {
				dict.slots[i].value = c.value(dict.slots[i].value)
			}
		})
	case *function:
		return copyOnce(c, v, func(fn *function) { fn.defaults, fn.outer = c.all(v.defaults), c.frame(v.outer) })
	case *method:
		return copyOnce(c, v, func(m *method) { m.receiver = c.value(v.receiver) })
	case *Unknown:
		if v.among != nil {
			return copyOnce(c, v, func(u *Unknown) { u.among = c.all(v.among) })
		}
	}
	return v
}

func (c *copies) all(values []Value) []Value {
	copied := make([]Value, len(values))
	for i, v := range values {
		copied[i] = c.value(v)
	}
	return copied
}

func (c *copies) frame(original *frame) *frame {
	if original == nil {
		return nil
	}
	return copyOnce(c, original, func(f *frame) {
		f.outer, f.locals = c.frame(original.outer), slices.Clone(original.locals)
		for i := range f.locals {
			f.locals[i].value = c.value(f.locals[i].value)
		}
	})
}

// copyOnce returns the one copy of original, which deepen finishes when it is new.
func copyOnce[T any](c *copies, original *T, deepen func(*T)) *T {
	if done, ok := c.values[original]; ok {
		return done.(*T)
	}
	copied := *original
	c.values[original] = &copied
	deepen(&copied)
	return &copied
}
