// Package decipher reads a Decipher (Forsta Surveys) program into the neutral
// model. Loops and shared lists are expanded, and everything keeps a pointer to
// the element that it was written as. Python is carried as text.
package decipher

import (
	"fmt"
	"strings"

	"canvass/survey"
	"canvass/survey/markup"
)

// maxExpandedBytes bounds the text that loops and shared lists may multiply.
const maxExpandedBytes = 4 * survey.MaxProgramBytes

// Read reads a program, or a fragment of one. It fails only past a limit:
// whatever is broken in the text is among the survey's Problems.
func Read(text string) (*survey.Survey, error) {
	doc, err := markup.Parse(text, markup.Options{MaxElements: survey.MaxElements, Holds: holds})
	if err != nil {
		return nil, err
	}
	r := reader{
		doc:       doc,
		survey:    &survey.Survey{Format: survey.Decipher, Source: text},
		lists:     map[string]*markup.Element{},
		questions: map[string]*survey.Question{},
		reported:  map[*markup.Element]bool{},
	}
	for _, e := range doc.Errors {
		r.survey.Problems = append(r.survey.Problems, survey.Problem{
			Kind: survey.SyntaxError, Label: nearestLabel(e.In), Message: e.Message, Origin: r.originAt(e.In, e.Range),
		})
	}
	r.collectLists(doc.Top)
	r.survey.Flow = r.flow(doc.Top)
	r.checkRoot()
	switch {
	case r.elements > survey.MaxElements:
		return nil, fmt.Errorf("the program has more than %d elements once its loops and lists are expanded, which is the limit", survey.MaxElements)
	case r.overLimit():
		return nil, fmt.Errorf("the program has more than %d MB of text once its loops and lists are expanded, which is the limit", maxExpandedBytes>>20)
	}
	return r.survey, nil
}

type reader struct {
	doc       *markup.Document
	survey    *survey.Survey
	lists     map[string]*markup.Element  // each <define>, by label
	questions map[string]*survey.Question // those read so far
	passes    []*survey.Pass              // of the loops being expanded, outermost first
	inserting []*markup.Element           // the lists being expanded
	reported  map[*markup.Element]bool
	elements  int
	bytes     int
}

func (r *reader) overLimit() bool {
	return r.elements > survey.MaxElements || r.bytes > maxExpandedBytes
}

// checkRoot reports elements that stand beside <survey>. A fragment has no root.
func (r *reader) checkRoot() {
	root := r.doc.Top.Child("survey")
	if root == nil || len(r.doc.Errors) > 0 {
		return
	}
	for _, e := range r.doc.Top.Children {
		if e != root {
			r.problem(survey.SyntaxError, e, "<%s> stands outside <survey>", e.Name)
			return
		}
	}
}

// problem reports an element once, however many times it is expanded.
func (r *reader) problem(kind survey.ProblemKind, e *markup.Element, format string, args ...any) {
	if r.reported[e] {
		return
	}
	r.reported[e] = true
	r.survey.Problems = append(r.survey.Problems, survey.Problem{
		Kind: kind, Label: r.fill(nearestLabel(e)), Message: fmt.Sprintf(format, args...), Origin: r.originAt(e, e.Tag),
	})
}

// nearestLabel names the question, or else the labelled element, that e is part of.
func nearestLabel(e *markup.Element) string {
	for ; e != nil; e = e.Parent {
		if label := e.Get("label"); label != "" && !isCell(e.Name) {
			return label
		}
	}
	return ""
}

func (r *reader) originAt(e *markup.Element, at markup.Range) survey.Origin {
	return survey.Origin{Line: r.doc.Lines.Of(at.Start), EndLine: r.doc.Lines.Of(max(at.Start, at.End-1)), Element: e}
}

func (r *reader) origin(e *markup.Element) survey.Origin { return r.originAt(e, e.Range) }

func (r *reader) header(e *markup.Element) survey.Header {
	r.elements++
	h := survey.Header{Label: r.attr(e, "label"), Origin: r.origin(e)}
	if code := r.attrCode(e, "cond"); code != nil {
		h.Cond = &survey.Condition{Code: code}
	}
	return h
}

func (r *reader) attr(e *markup.Element, name string) string {
	return strings.TrimSpace(r.fill(e.Get(name)))
}

func (r *reader) on(e *markup.Element, name string) bool  { return r.attr(e, name) == "1" }
func (r *reader) off(e *markup.Element, name string) bool { return r.attr(e, name) == "0" }

// names reads an attribute that is a list with commas.
func (r *reader) names(e *markup.Element, name string) []string { return splitNames(r.attr(e, name)) }

func splitNames(list string) []string {
	if list == "" {
		return nil
	}
	return strings.FieldsFunc(list, func(c rune) bool { return c == ',' || c == ' ' })
}

// attrCode returns the expression in an attribute, or nil if there is none.
func (r *reader) attrCode(e *markup.Element, name string) *survey.Code {
	text := r.attr(e, name)
	if text == "" {
		return nil
	}
	return &survey.Code{Text: text, Attr: name, Origin: r.originAt(e, e.Attr(name).Inner)}
}

func (r *reader) bodyCode(e *markup.Element) survey.Code {
	return survey.Code{Text: r.fill(r.doc.Content(e)), Origin: r.originAt(e, e.Inner)}
}

// text reads an element's content as wording. A nil element has none.
func (r *reader) text(e *markup.Element) survey.Text {
	if e == nil {
		return survey.Text{}
	}
	source := r.fill(r.doc.Content(e))
	return survey.Text{Plain: markup.Plain(source), HTML: source, Origin: r.originAt(e, e.Inner)}
}

// part reads wording that is written as a child or as an attribute.
func (r *reader) part(e *markup.Element, name string) survey.Text {
	a := e.Attr(name)
	if child := e.Child(name); child != nil || a == nil {
		return r.text(child)
	}
	source := r.fill(a.Value)
	return survey.Text{Plain: markup.Plain(source), HTML: source, Attr: name, Origin: r.originAt(e, a.Inner)}
}
