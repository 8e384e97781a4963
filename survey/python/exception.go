package python

import (
	"slices"

	"github.com/go-python/gpython/ast"
)

// exceptionClass is a built-in class of exception, by name.
type exceptionClass string

// exceptionParents gives each class the one that it derives from.
func exceptionParents() map[string]string {
	return map[string]string{
		"BaseException": "", "Exception": "BaseException", "StandardError": "Exception", "StopIteration": "Exception",
		"ArithmeticError": "StandardError", "ZeroDivisionError": "ArithmeticError", "OverflowError": "ArithmeticError",
		"LookupError": "StandardError", "IndexError": "LookupError", "KeyError": "LookupError",
		"NameError": "StandardError", "UnboundLocalError": "NameError", "AttributeError": "StandardError",
		"TypeError": "StandardError", "ValueError": "StandardError", "UnicodeError": "ValueError",
		"UnicodeDecodeError": "UnicodeError", "UnicodeEncodeError": "UnicodeError", "AssertionError": "StandardError",
		"EnvironmentError": "StandardError", "IOError": "EnvironmentError", "OSError": "EnvironmentError",
		"ImportError": "StandardError", "RuntimeError": "StandardError", "NotImplementedError": "RuntimeError",
		"SyntaxError": "StandardError",
	}
}

// matches reports whether an except clause that names classes catches e.
func (e *Exception) matches(classes Value) bool {
	if list, ok := classes.(*List); ok {
		return slices.ContainsFunc(list.Items, func(class Value) bool { return e.derivesFrom(class) })
	}
	return classes == nil || e.derivesFrom(classes)
}

func (e *Exception) derivesFrom(class Value) bool {
	for name := e.Class; name != ""; name = library().exceptionParents[name] {
		if class == exceptionClass(name) {
			return true
		}
	}
	return false
}

func raise(what, message expr) stmt {
	return func(f *frame) exit {
		t := f.thread
		switch v := what(f).(type) {
		case *Exception:
			panic(v)
		case exceptionClass:
			text, _ := message(f).(string)
			t.Raise(string(v), "%s", text)
		case nil:
			if f.handling != nil {
				panic(f.handling)
			}
		}
		t.Raise("Exception", "raised by the code")
		return fellThrough
	}
}

type handler struct {
	classes expr
	bind    target // nil when the clause names no variable
	body    stmt
}

func (h handler) run(f *frame, raised Value) exit {
	if h.bind != nil {
		h.bind(f, raised)
	}
	return h.body(f)
}

type tryStatement struct {
	body      []stmt
	handlers  []handler
	otherwise stmt
}

func (c *compiler) try(n *ast.Try) stmt {
	s := &tryStatement{otherwise: c.block(n.Orelse)}
	for _, statement := range n.Body {
		s.body = append(s.body, c.block([]ast.Stmt{statement}))
	}
	for _, clause := range n.Handlers {
		h := handler{classes: c.expr(clause.ExprType), body: c.block(clause.Body)}
		if clause.Name != "" {
			h.bind = c.binding(string(clause.Name))
		}
		s.handlers = append(s.handlers, h)
	}
	if len(n.Finalbody) == 0 {
		return s.run
	}
	finally := c.block(n.Finalbody)
	return func(f *frame) (how exit) {
		raised := f.thread.catch(func() { how = s.run(f) })
		if last := finally(f); last != fellThrough {
			return last
		}
		if raised != nil {
			panic(raised)
		}
		return how
	}
}

func (s *tryStatement) run(f *frame) (how exit) {
	t := f.thread
	for i, statement := range s.body {
		t.touched = nil
		if raised := t.catch(func() { how = statement(f) }); raised != nil {
			return s.handle(f, raised)
		}
		if t.touched != nil && len(s.handlers) > 0 {
			s.mayHaveRaised(f, t.touched, how, s.body[i+1:])
			return fellThrough
		}
		if how != fellThrough {
			return how
		}
	}
	return s.otherwise(f)
}

func (s *tryStatement) handle(f *frame, raised *Exception) exit {
	for _, h := range s.handlers {
		if raised.matches(h.classes(f)) {
			f.handling = raised
			return h.run(f, raised)
		}
	}
	panic(raised)
}

// mayHaveRaised follows both ways on from a statement that worked on something
// unknown: the rest of the body, and each handler.
func (s *tryStatement) mayHaveRaised(f *frame, why *Unknown, how exit, rest []stmt) {
	ways := []stmt{func(f *frame) exit {
		for _, statement := range append(slices.Clip(rest), s.otherwise) {
			if how == fellThrough {
				how = statement(f)
			}
		}
		return how
	}}
	for _, h := range s.handlers {
		ways = append(ways, func(f *frame) exit { return h.run(f, why.cause()) })
	}
	f.perhaps(why, ways...)
}
