package interview

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"canvass/survey"
	"canvass/survey/markup"
	"canvass/survey/python"
)

// Attr gives a cell by its label, or one of the platform's properties.
func (v view) Attr(t *python.Thread, name string) python.Value {
	if c := v.q.cellNamed(name); c != nil {
		return v.narrowed(c)
	}
	if value, ok := v.answerAttr(t, name); ok {
		respondentOf(t).reading(v.q, t.Line())
		return value()
	}
	if value, ok := v.staticAttr(t, name); ok {
		return value
	}
	if LooksLikeCell(name) {
		t.Raise("AttributeError", "%s has no option %s", v.q.Label, name)
	}
	return t.Unmodelled("." + name + " of a question")
}

// LooksLikeCell reports whether an attribute of a question can only be meant as
// a cell's label. None of the platform's own properties has a digit.
func LooksLikeCell(name string) bool { return strings.ContainsAny(name, "0123456789") }

// answerAttr finds the properties that read the answer.
func (v view) answerAttr(t *python.Thread, name string) (func() python.Value, bool) {
	r := respondentOf(t)
	switch name {
	case "val", "unsafe_val":
		return func() python.Value { return v.val(t) }, true
	case "ival":
		return func() python.Value { return known(v.val(t), integerValue) }, true
	case "any":
		return func() python.Value { return r.any(v) }, true
	case "empty":
		return func() python.Value {
			return known(r.any(v), func(picked python.Value) python.Value { return picked == false })
		}, true
	case "count", "all":
		return func() python.Value { return v.count(r, name == "all") }, true
	case "sum":
		return func() python.Value { return r.sum(v) }, true
	case "values":
		return func() python.Value { return python.NewList(r.slotValues(v)...) }, true
	case "selected":
		return func() python.Value { return r.selected(v) }, true
	case "open", "unsafe_open":
		return func() python.Value { return r.extra(v, extra{cmp.Or(v.openCell(), v.cell()), true}, blankText) }, true
	case "check":
		return func() python.Value { return &python.Func{Name: name, Call: v.check} }, true
	case "inrange":
		return func() python.Value { return &python.Func{Name: name, Call: v.inRange} }, true
	}
	return nil, false
}

// known applies convert to a value, unless that is unknown.
func known(value python.Value, convert func(python.Value) python.Value) python.Value {
	if _, unknown := value.(*python.Unknown); unknown {
		return value
	}
	return convert(value)
}

func (v view) val(t *python.Thread) python.Value {
	value, single := respondentOf(t).val(v)
	if !single {
		return t.Unmodelled(".val of several cells of " + v.q.Label + " at once")
	}
	return value
}

func (v view) count(r *Respondent, all bool) python.Value {
	picked, of, unknown := r.counted(v)
	if unknown != nil {
		return unknown
	}
	if all {
		return picked == of && of > 0
	}
	return picked
}

func (v view) check(t *python.Thread, args python.Args) python.Value {
	ranges, value := t.Str(t.Arg(args, 0)), python.Known(v.val(t))
	number, answered := python.AsFloat(value)
	if text, ok := value.(string); ok {
		parsed, err := strconv.ParseFloat(text, 64)
		number, answered = parsed, err == nil
	}
	met, valid := inRanges(ranges, number)
	if !valid {
		return t.Unmodelled("the range " + strconv.Quote(ranges))
	}
	return met && answered
}

func (v view) inRange(t *python.Thread, args python.Args) python.Value {
	number, answered := python.AsFloat(python.Known(v.val(t)))
	return answered && number >= t.Float(t.Arg(args, 0)) && number <= t.Float(t.Arg(args, 1))
}

// staticAttr finds the properties that do not read the answer.
func (v view) staticAttr(t *python.Thread, name string) (python.Value, bool) {
	r, c := respondentOf(t), v.cell()
	switch name {
	case "rows", "cols", "choices":
		return cellList{v, survey.Axis(slices.Index([]string{"rows", "cols", "choices"}, name))}, true
	case "attr":
		return &python.Func{Name: name, Lenient: true, Call: v.cellByLabel}, true
	case "but":
		return &python.Func{Name: name, Call: v.but}, true
	case "displayed":
		return v.displayed(r), true
	case "title":
		return r.wording(v.q.Text), true
	case "comment":
		return r.wording(v.q.Hint), true
	case "label":
		return v.header().Label, true
	case "o":
		return elementObject{v.header().Origin.Element, v.header().Label}, true
	}
	if c == nil {
		return nil, false
	}
	switch name {
	case "text":
		return r.cellWording(c), true
	case "index":
		return c.index, true
	case "value":
		if code, err := strconv.Atoi(c.Code); err == nil {
			return code, true
		}
		return c.Code, true
	case "disabled":
		return !r.state(v.q).visibilityOf(c).shown(), true
	}
	return nil, false
}

func (v view) header() *survey.Header {
	if c := v.cell(); c != nil {
		return &c.Header
	}
	return &v.q.Header
}

func (v view) displayed(r *Respondent) python.Value {
	state := r.state(v.q)
	if state.unknown != nil {
		return state.unknown
	}
	return state.status != unseen && !slices.ContainsFunc(v.cells[:], func(c *cell) bool { return !state.visibilityOf(c).shown() })
}

func (v view) cellByLabel(t *python.Thread, args python.Args) python.Value {
	if unknown, ok := t.Arg(args, 0).(*python.Unknown); ok {
		var cells []python.Value
		for _, c := range slices.Concat(v.q.cells[:]...) {
			cells = append(cells, v.narrowed(c))
		}
		return unknown.OneOf(cells)
	}
	label := t.Text(t.Arg(args, 0))
	if v.q.cellNamed(label) == nil {
		t.Raise("AttributeError", "%s has no option %s", v.q.Label, label)
	}
	return v.Attr(t, label)
}

func (v view) but(t *python.Thread, args python.Args) python.Value {
	without := slices.Clone(valueOr(v.without, nil))
	for _, arg := range args.Positional {
		if other, ok := python.Known(v.Index(t, arg)).(view); ok {
			without = append(without, other.cell())
		}
	}
	v.without = &without
	return v
}

// elementObject is .o: the attributes that were written in the source.
type elementObject struct {
	element *markup.Element
	label   string
}

func (e elementObject) Attr(t *python.Thread, name string) python.Value {
	if name == "label" {
		return e.label
	}
	if attr := e.element.Attr(name); attr != nil && !strings.Contains(attr.Value, "[loopvar:") {
		return attr.Value
	}
	return t.Unmodelled("the default of the attribute " + name)
}

// blockObject is a block or a loop.
type blockObject struct{ node *node }

func (b blockObject) Attr(t *python.Thread, name string) python.Value {
	switch name {
	case "label":
		return b.node.Head().Label
	case "order":
		return respondentOf(t).readOrder(orderKey{node: b.node}, func(i int) python.Value { return i })
	}
	return t.Unmodelled("." + name + " of a block")
}

func (b blockObject) SetAttr(t *python.Thread, name string, value python.Value) {
	if name != "order" {
		t.Unmodelled("setting ." + name + " on a block")
		return
	}
	respondentOf(t).setOrder(t, orderKey{node: b.node}, value)
}

// opaqueObject is the label of a plug-in.
type opaqueObject struct{ source *survey.Opaque }

func (o opaqueObject) Attr(t *python.Thread, _ string) python.Value { return o.Truth(t) }

func (o opaqueObject) Truth(t *python.Thread) python.Value {
	return respondentOf(t).unknown(o.source.Origin.Line, o.source.What+" is not run")
}
