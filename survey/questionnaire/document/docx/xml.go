package docx

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strconv"

	"canvass/survey/questionnaire/document"
)

// node is an XML element. Names have no prefix, so that the strict and the
// transitional flavours of the format read alike. A nil node is an empty one.
type node struct {
	name     string
	attrs    []xml.Attr
	children []*node
	text     string
}

func (n *node) child(name string) *node {
	for _, c := range n.all() {
		if c.name == name {
			return c
		}
	}
	return nil
}

func (n *node) all() []*node {
	if n == nil {
		return nil
	}
	return n.children
}

// find returns the first element of that name at any depth.
func (n *node) find(name string) *node {
	for _, c := range n.all() {
		if c.name == name {
			return c
		}
		if found := c.find(name); found != nil {
			return found
		}
	}
	return nil
}

func (n *node) attr(name string) string {
	if n != nil {
		for _, a := range n.attrs {
			if a.Name.Local == name {
				return a.Value
			}
		}
	}
	return ""
}

// val returns the value of a child such as <w:pStyle w:val="Heading1"/>.
func (n *node) val(name string) string { return n.child(name).attr("val") }

// on reports whether a switch such as <w:b/> is present and not turned off.
func (n *node) on() bool {
	v := n.attr("val")
	return n != nil && v != "0" && v != "false" && v != "off"
}

func number(s string, otherwise int) int {
	if s == "" {
		return otherwise
	}
	n, err := strconv.ParseInt(s, 10, 32)
	if err != nil {
		return otherwise
	}
	return int(n)
}

// eachElement calls visit with every element at a depth, the root's being 1.
// Only one of them is in memory at a time.
func eachElement(r io.Reader, depth int, visit func(*node) error) error {
	decoder := xml.NewDecoder(r)
	var open []*node
	var text []byte // of the open <w:t>, which may come in any number of pieces
	for {
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			if len(open) > 0 {
				return io.ErrUnexpectedEOF
			}
			return nil
		}
		if err != nil {
			return err
		}
		switch t := token.(type) {
		case xml.StartElement:
			if len(open) == document.MaxDepth {
				return document.ErrTooDeep
			}
			n := &node{name: t.Name.Local, attrs: t.Attr}
			if len(open) >= depth {
				parent := open[len(open)-1]
				parent.children = append(parent.children, n)
			}
			open = append(open, n)
		case xml.CharData:
			if len(open) > 0 && open[len(open)-1].name == "t" {
				text = append(text, t...)
			}
		case xml.EndElement:
			if len(open) == 0 {
				return errors.New("an element is closed that was not opened")
			}
			if n := open[len(open)-1]; n.name == "t" {
				n.text, text = string(text), text[:0]
			}
			if len(open) == depth {
				if err := visit(open[depth-1]); err != nil {
					return err
				}
			}
			open = open[:len(open)-1]
		}
	}
}

// firstElement returns the element that source starts with, or nil.
func firstElement(source []byte) *node {
	var first *node
	_ = eachElement(bytes.NewReader(source), 1, func(n *node) error {
		first = n
		return io.EOF // stops the scan
	})
	return first
}
