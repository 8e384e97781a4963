// Package markup reads XML the way survey platforms write it and keeps the
// byte range of every element and attribute, so that a patch can change
// nothing else. It reads on past errors: a broken file still gives a tree,
// along with what is wrong with it.
package markup

import "slices"

// Range is the half-open byte range [Start, End) of the source text.
type Range struct{ Start, End int }

// Of returns the part of text that the range covers.
func (r Range) Of(text string) string { return text[r.Start:r.End] }

// Attr is one attribute. A prefix is part of its name: "ss:preText".
type Attr struct {
	Name  string
	Value string // entities decoded
	Range Range  // from the name to the closing quote
	Inner Range  // between the quotes
}

// Element is one XML element.
type Element struct {
	Name     string
	Attrs    []Attr
	Children []*Element
	Parent   *Element
	Range    Range // the whole element
	Tag      Range // the start tag
	Inner    Range // between the tags; empty, at the end of Tag, when self-closing
}

// Attr returns the named attribute, or nil. A nil element has none.
func (e *Element) Attr(name string) *Attr {
	if e == nil {
		return nil
	}
	for i := range e.Attrs {
		if e.Attrs[i].Name == name {
			return &e.Attrs[i]
		}
	}
	return nil
}

// Get returns the named attribute's value, or "" when it is absent.
func (e *Element) Get(name string) string {
	if a := e.Attr(name); a != nil {
		return a.Value
	}
	return ""
}

// Child returns the first child of that name, or nil. A nil element has none.
func (e *Element) Child(name string) *Element {
	if e == nil {
		return nil
	}
	if i := slices.IndexFunc(e.Children, func(c *Element) bool { return c.Name == name }); i >= 0 {
		return e.Children[i]
	}
	return nil
}

// SelfClosing reports whether the element is a single tag, as in <suspend/>.
func (e *Element) SelfClosing() bool { return e.Tag == e.Range }
