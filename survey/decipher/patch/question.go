package patch

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"canvass/survey"
	"canvass/survey/audit/pair"
	"canvass/survey/decipher"
	"canvass/survey/markup"
	"canvass/survey/wording"
)

// NewCell is a questionnaire's option as it is to be programmed.
type NewCell struct {
	Spec  *survey.Cell
	Label string
	Coded bool // its code is written as a value
	// Cond is its condition, if it has one of its own.
	Cond              string
	Shuffled, Several bool // of its list and question: whether anchors and exclusives matter
}

// Cell writes a row, column or choice, for Insert.
func (f *File) Cell(name string, c NewCell) string {
	attrs := slices.Concat(
		Attrs{"label", c.Label, "cond", c.Cond},
		Exclusive(c.Spec.Exclusive && c.Several), Open(c.Spec.Open), Anchor(c.Spec.Anchored && c.Shuffled),
		Attrs{"value", when(c.Coded, c.Spec.Code)},
	)
	return f.Element(name, cmp.Or(c.Spec.Text.Plain, c.Spec.Code), attrs...)
}

// NewQuestion is a questionnaire's question as it is to be programmed.
type NewQuestion struct {
	Spec    *survey.Question
	Label   string
	Base    survey.Rule   // nil for everyone
	Routing []survey.Node // the terminates and jumps written at it
	Like    *markup.Element
	Pairing *pair.Pairing
}

// Question writes a whole question with its page break and routing, laid out
// like another, for Insert. It returns nil when some part cannot be written.
func (f *File) Question(q NewQuestion) []string {
	w := &writer{pairing: q.Pairing, fresh: q.Spec, label: q.Label, labels: map[*survey.Cell]string{}}
	tag := Tag(q.Spec)
	picked := q.Spec.Type == survey.Single || q.Spec.Type == survey.Multi || q.Spec.Type == survey.Dropdown
	if tag == "" || q.Spec.Repeat != nil || picked && len(q.Spec.Rows.Cells) == 0 {
		return nil
	}
	step := f.indentStep(q.Like)
	lines := []string{""}
	lines = append(lines, f.startTag(tag, w.questionAttrs(q), q.Like, step)...)
	lines = append(lines, step+f.Element("title", w.title(q.Spec)))
	if hint := q.Spec.Hint.Plain; hint != "" {
		lines = append(lines, step+f.Element("comment", hint))
	}
	for _, cell := range f.cells(w, q, picked) {
		lines = append(lines, step+cell)
	}
	lines = append(lines, "</"+tag+">")
	if strings.Count(f.source[q.Like.Range.End:len(f.source)-len(strings.TrimLeft(f.source[q.Like.Range.End:], " \t\r\n"))], "\n") > 1 {
		lines = append(lines, "")
	}
	lines = append(lines, f.Element("suspend", ""))
	for i, n := range q.Routing {
		lines = append(lines, "", f.routing(w, n, i))
	}
	if w.failed {
		return nil
	}
	return lines
}

func (f *File) indentStep(like *markup.Element) string {
	if len(like.Children) > 0 {
		outer, _ := f.indent(like)
		if inner, _ := f.indent(like.Children[0]); len(inner) > len(outer) {
			return inner[len(outer):]
		}
	}
	return "  "
}

func (f *File) startTag(name string, attrs Attrs, like *markup.Element, step string) []string {
	written := f.attrs(attrs)
	if len(like.Attrs) == 0 || !strings.Contains(like.Tag.Of(f.source), "\n") {
		return []string{"<" + name + " " + strings.Join(written, " ") + ">"}
	}
	lines := []string{"<" + name}
	if space := f.spaceBefore(like.Attrs[0].Range.Start); strings.Contains(space, "\n") {
		lines[0] += space[:strings.IndexAny(space, "\r\n")]
	} else {
		lines[0], written = lines[0]+" "+written[0], written[1:]
	}
	for _, attr := range written {
		lines = append(lines, step+attr)
	}
	lines[len(lines)-1] += ">"
	return lines
}

// axisOf returns where a list goes: a dropdown's options are choices.
func axisOf(q *survey.Question, a survey.Axis) survey.Axis {
	if q.Type == survey.Dropdown && len(q.Choices.Cells) == 0 && (a == survey.Cols || !q.IsGrid()) {
		return survey.Choices
	}
	return a
}

func shuffled(l *survey.List) bool {
	return l.Order == survey.Shuffled || l.Order == survey.Rotated || l.Order == survey.Flipped
}

func (w *writer) questionAttrs(q NewQuestion) Attrs {
	spec := q.Spec
	checks, ok := Checks(spec, nil)
	if !ok {
		w.fail()
	}
	attrs := append(Attrs{"label", q.Label}, checks...)
	if q.Base != nil {
		attrs = append(attrs, "cond", w.rule(q.Base).text)
	}
	orders := map[survey.Axis]survey.Order{}
	for _, a := range survey.Axes() {
		l := spec.List(a)
		if shuffled(l) {
			orders[axisOf(spec, a)] = l.Order
		}
		if l.OrderBy != "" || l.Order == survey.Sorted || l.Mask != nil && l.Mask.From == nil {
			w.fail()
		}
	}
	return append(attrs, Orders(nil, orders)...)
}

func (w *writer) title(spec *survey.Question) string {
	title := spec.Text.Plain
	for _, insert := range spec.Inserts {
		if insert.From == nil {
			return w.fail().text
		}
		title = strings.ReplaceAll(title, insert.Placeholder, "[pipe: "+w.one(insert.From, nil)+"]")
	}
	if len(spec.Inserts) == 0 && slices.Contains(wording.Words(title), wording.Pipe) || title == "" {
		w.fail()
	}
	return title
}

func (f *File) cells(w *writer, q NewQuestion, picked bool) []string {
	var lines []string
	for _, a := range survey.Axes() {
		list, axis := q.Spec.List(a), axisOf(q.Spec, a)
		name, prefix := decipher.Tag(axis), [...]string{"r", "c", "ch"}[axis]
		taken := map[string]bool{}
		for i, c := range list.Cells {
			_, err := strconv.ParseUint(c.Code, 10, 32)
			cell := NewCell{Spec: c, Label: prefix + c.Code, Shuffled: shuffled(list), Several: q.Spec.Type == survey.Multi}
			if err != nil {
				cell.Label = prefix + strconv.Itoa(i+1)
			}
			// The platform numbers a single choice by position unless it is told the codes.
			answers := picked && q.Spec.Type != survey.Multi && (a == survey.Cols || !q.Spec.IsGrid())
			cell.Coded = answers && !c.CodeImplied && wording.IsNumber(c.Code)
			if c.Cond != nil {
				cell.Cond = w.rule(c.Cond.Rule).text
			}
			if taken[cell.Label] || slices.Contains(wording.Words(c.Text.Plain), wording.Pipe) {
				w.fail()
			}
			w.labels[c], taken[cell.Label] = cell.Label, true
			if !picked && c.Exclusive {
				lines = append(lines, f.Element("noanswer", c.Text.Plain, "label", cell.Label))
			} else {
				lines = append(lines, f.Cell(name, cell))
			}
		}
	}
	return lines
}

func (f *File) routing(w *writer, n survey.Node, index int) string {
	cond := "1"
	if c := n.Head().Cond; c != nil {
		cond = w.rule(c.Rule).text
	}
	if jump, ok := n.(*survey.Jump); ok {
		i := slices.IndexFunc(w.pairing.Pairs, func(p *pair.Pair) bool { return p.Spec.Label == jump.Target })
		if i < 0 {
			return w.fail().text
		}
		return f.Element("goto", "", "cond", cond, "target", w.pairing.Pairs[i].Program.Label)
	}
	label := w.label + "_term" + when(index > 0, strconv.Itoa(index+1))
	return f.Element("term", "Screened out at "+w.label, "label", label, "cond", cond)
}
