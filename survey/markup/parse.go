package markup

import (
	"fmt"
	"slices"
	"strings"
)

// MaxDepth is the deepest nesting that Parse reads.
const MaxDepth = 200

// Document is a parsed file.
type Document struct {
	Text   string
	Top    *Element // nameless; its children are the root, or a fragment's elements
	Errors []Error  // in source order
	Lines  Lines
}

// Error is a place where the text is not well-formed.
type Error struct {
	Range   Range
	Message string
	In      *Element // the element that it is in or about; may be the Top
}

// Options tells Parse about the language of the file.
type Options struct {
	// MaxElements is the most elements to read.
	MaxElements int
	// Holds reports whether parent can contain child. It only decides where an
	// element that was never closed ends. Nil means that any can.
	Holds func(parent, child string) bool
}

// Parse reads text. It fails only past a limit.
func Parse(text string, o Options) (*Document, error) {
	whole := Range{0, len(text)}
	doc := &Document{Text: text, Top: &Element{Range: whole, Inner: whole}, Lines: NewLines(text)}
	p := parser{Document: doc, options: o, open: doc.Top}
	for p.pos < len(text) {
		p.step()
		if p.depth > MaxDepth {
			return nil, fmt.Errorf("line %d: elements are nested more than %d deep, which is the limit", doc.Lines.Of(p.pos), MaxDepth)
		}
		if p.elements > o.MaxElements {
			return nil, fmt.Errorf("the file has more than %d elements, which is the limit", o.MaxElements)
		}
	}
	for p.open != doc.Top {
		p.abandon(len(text))
	}
	slices.SortStableFunc(doc.Errors, func(a, b Error) int { return a.Range.Start - b.Range.Start })
	return doc, nil
}

// maxErrors bounds the work on a file that is not XML at all.
const maxErrors = 500

type parser struct {
	*Document
	options  Options
	pos      int
	open     *Element
	depth    int
	elements int
	attrs    []Attr           // scratch space for the tag being read
	faulty   map[*Element]int // the index of each element's one error
	strays   map[*Element]Range
}

// fail records an error. An element gets one, since the rest usually follow from it.
func (p *parser) fail(in *Element, r Range, format string, args ...any) {
	if _, seen := p.faulty[in]; seen && in != p.Top || len(p.Errors) >= maxErrors {
		return
	}
	if p.faulty == nil {
		p.faulty = map[*Element]int{}
	}
	p.faulty[in] = len(p.Errors)
	p.Errors = append(p.Errors, Error{r, fmt.Sprintf(format, args...), in})
}

func (p *parser) step() {
	rest := p.Text[p.pos:]
	switch {
	case rest[0] != '<':
		n := strings.IndexByte(rest, '<')
		if n < 0 {
			n = len(rest)
		}
		p.checkEntities(p.open, Range{p.pos, p.pos + n})
		p.pos += n
	case strings.HasPrefix(rest, commentOpen):
		p.skipSection(commentOpen, commentClose)
	case strings.HasPrefix(rest, cdataOpen):
		p.skipSection(cdataOpen, cdataClose)
	case strings.HasPrefix(rest, "<?"):
		if nameAt(rest, 2) == "xml" && strings.TrimSpace(p.Text[:p.pos]) != "" {
			p.fail(p.Top, Range{p.pos, p.pos + len("<?xml")}, "an XML declaration can only be the first thing in the file")
		}
		p.skipSection("<?", "?>")
	case strings.HasPrefix(rest, "<!DOCTYPE"):
		p.skipSection("<!", ">")
	case strings.HasPrefix(rest, "</"):
		p.endTag()
	default:
		p.startTag()
	}
}

func (p *parser) skipSection(opening, closing string) {
	body := p.pos + len(opening)
	n := strings.Index(p.Text[body:], closing)
	if n < 0 {
		p.fail(p.open, Range{p.pos, body}, "%s is never closed by %s", opening, closing)
		p.pos = len(p.Text)
		return
	}
	p.pos = body + n + len(closing)
}

func (p *parser) checkEntities(in *Element, r Range) {
	for at := r.Start; ; at++ {
		n := strings.IndexByte(p.Text[at:r.End], '&')
		if n < 0 {
			return
		}
		at += n
		if _, size := entity(p.Text[at:r.End]); size > 0 {
			continue
		}
		if name := nameAt(p.Text[:r.End], at+1); name != "" && strings.HasPrefix(p.Text[at+1+len(name):], ";") {
			p.fail(in, Range{at, at + 1}, "XML has no entity &%s; (write &amp;%[1]s;)", name)
		} else {
			p.fail(in, Range{at, at + 1}, "a bare & must be written &amp;")
		}
	}
}

func (p *parser) endTag() {
	start := p.pos
	name := nameAt(p.Text, start+2)
	p.pos = skipSpace(p.Text, start+2+len(name))
	ended := p.take(">")
	tag := Range{start, p.pos}

	e := p.open
	for e != p.Top && e.Name != name {
		e = e.Parent
	}
	if e == p.Top {
		p.fail(p.open, tag, "</%s> closes nothing", name)
		if p.strays == nil {
			p.strays = map[*Element]Range{}
		}
		p.strays[p.open] = tag
		return
	}
	if !ended {
		p.fail(e, tag, "</%s lacks its >", name)
	}
	for p.open != e {
		p.abandon(start)
	}
	e.Inner.End, e.Range.End = tag.Start, tag.End
	p.open, p.depth = e.Parent, p.depth-1
}

// abandon ends the open element, which has no end tag before limit. The
// children that it only swallowed go back to its parent.
func (p *parser) abandon(limit int) {
	e := p.open
	p.open, p.depth = e.Parent, p.depth-1

	stray, misnamed := p.strays[e]
	own := slices.IndexFunc(e.Children, func(c *Element) bool {
		return misnamed && c.Range.Start > stray.Start || p.options.Holds != nil && !p.options.Holds(e.Name, c.Name)
	})
	if own >= 0 {
		limit = e.Children[own].Range.Start
		for _, c := range e.Children[own:] {
			c.Parent = e.Parent
		}
		e.Parent.Children = append(e.Parent.Children, e.Children[own:]...)
		e.Children = e.Children[:own]
	}
	if misnamed && stray.End <= limit {
		e.Inner.End, e.Range.End = stray.Start, stray.End
		if i, ok := p.faulty[e]; ok && p.Errors[i].Range == stray {
			p.Errors[i].Message = fmt.Sprintf("<%s> is closed by %s", e.Name, stray.Of(p.Text))
		}
		return
	}
	e.Inner.End = e.Inner.Start + len(strings.TrimRight(p.Text[e.Inner.Start:limit], space))
	e.Range.End = e.Inner.End
	p.fail(e, e.Tag, "<%s> is never closed", e.Name)
}

func (p *parser) take(s string) bool {
	if !strings.HasPrefix(p.Text[p.pos:], s) {
		return false
	}
	p.pos += len(s)
	return true
}
