package decipher

import (
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/markup"
)

// collectLists finds each <define>, so that one may follow its first use.
func (r *reader) collectLists(parent *markup.Element) {
	for _, e := range parent.Children {
		switch label := e.Get("label"); e.Name {
		case "define":
			if r.lists[label] == nil {
				r.lists[label] = e
			}
		case "survey", "block", "loop":
			r.collectLists(e)
		}
	}
}

// insert copies a shared list into a question.
func (r *reader) insert(q *survey.Question, e *markup.Element) {
	r.elements++
	source := r.attr(e, "source")
	list := r.lists[source]
	if from := r.questions[source]; list == nil && from != nil {
		list = from.Origin.Element
	}
	switch {
	case list == nil:
		r.problem(survey.UndefinedReference, e, "there is no list %q to insert", source)
		return
	case slices.Contains(r.inserting, list) || len(r.inserting) >= markup.MaxDepth:
		r.problem(survey.UndefinedReference, e, "the list %q is inserted into itself", source)
		return
	}
	r.inserting = append(r.inserting, list)
	defer func() { r.inserting = r.inserting[:len(r.inserting)-1] }()

	var shared survey.Question
	for _, c := range list.Children {
		switch {
		case r.overLimit():
			return
		case c.Name == "insert":
			r.insert(&shared, c)
		case isCell(c.Name):
			cell := r.cell(without(c, r.names(e, "strip")))
			cell.Origin.Element, cell.Text.Origin.Element, cell.Shared = c, c, true
			if cell.Cond != nil {
				cell.Cond.Code.Origin.Element = c
			}
			addCell(&shared, c.Name, cell)
		}
	}
	excluded := r.names(e, "exclude")
	for _, axis := range survey.Axes() {
		for _, c := range shared.List(axis).Cells {
			if !slices.Contains(excluded, c.Label) {
				addAs(q, c, axis, r.attr(e, "as"))
			}
		}
	}
	q.NoAnswers = append(q.NoAnswers, shared.NoAnswers...)
	q.Groups = append(q.Groups, shared.Groups...)
}

// addAs adds a cell to the list that "as" names. A row that becomes a column
// or a choice takes that kind of label, so that it cannot clash with the rows.
func addAs(q *survey.Question, c *survey.Cell, axis survey.Axis, as string) {
	prefixes := [...]string{"r", "c", "ch"}
	for _, to := range survey.Axes() {
		if to != axis && as == Tag(to)+"s" {
			if strings.TrimRight(c.Label, "0123456789") == prefixes[axis] {
				c.Label = prefixes[to] + c.Label[len(prefixes[axis]):]
			}
			axis = to
			break
		}
	}
	addCell(q, Tag(axis), c)
}

func without(e *markup.Element, attrs []string) *markup.Element {
	if len(attrs) == 0 {
		return e
	}
	stripped := *e
	stripped.Attrs = slices.DeleteFunc(slices.Clone(e.Attrs), func(a markup.Attr) bool { return slices.Contains(attrs, a.Name) })
	return &stripped
}

// copyOnLoad gives a question the cells that onLoad="copy('Q1', rows=True)" names.
func (r *reader) copyOnLoad(q *survey.Question, e *markup.Element) {
	for call := range strings.SplitSeq(strings.ReplaceAll(r.attr(e, "onLoad"), " ", ""), ";") {
		arguments, ok := strings.CutPrefix(call, "copy(")
		if !ok {
			continue
		}
		source, arguments, _ := strings.Cut(arguments, ",")
		source = strings.Trim(source, `'")`)
		from := r.questions[source]
		if from == nil {
			r.problem(survey.UndefinedReference, e, "there is no earlier question %q to copy", source)
			continue
		}
		_, excluded, _ := strings.Cut(arguments, "exclude=")
		labels := strings.FieldsFunc(excluded, func(c rune) bool { return strings.ContainsRune(`'",[]()`, c) })
		for _, axis := range survey.Axes() {
			if strings.Contains(arguments, Tag(axis)+"s=True") || strings.Contains(arguments, Tag(axis)+"s=1") {
				r.copyCells(q.List(axis), from.List(axis).Cells, labels)
			}
		}
	}
}

func (r *reader) copyCells(to *survey.List, cells []*survey.Cell, excluded []string) {
	for _, c := range cells {
		if r.elements++; !r.overLimit() && !slices.Contains(excluded, c.Label) {
			copied := *c
			copied.Shared = true
			to.Cells = append(to.Cells, &copied)
		}
	}
}
