package interview

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"canvass/survey"
	"canvass/survey/python"
)

// view is what code sees of a question: the whole, a row, a column, a choice or
// a crossing of them. It holds no answers, so respondents share it.
type view struct {
	q       *question
	cells   [4]*cell // by axis
	without *[]*cell // what .but() took out
}

func respondentOf(t *python.Thread) *Respondent { return (*Respondent)(t.Env.(*environment)) }

func (v view) with(c *cell) view {
	v.cells[c.axis] = c
	return v
}

// narrowed returns the view with one more cell, without allocating when it is the first.
func (v view) narrowed(c *cell) python.Value {
	if v.cell() == nil && v.without == nil {
		return c.view
	}
	return v.with(c)
}

// cell returns the narrowest cell that the view names, or nil for a whole question.
func (v view) cell() *cell {
	return cmp.Or(v.cells[optOuts], v.cells[survey.Choices], v.cells[survey.Cols], v.cells[survey.Rows])
}

func (v view) openCell() *cell {
	if i := slices.IndexFunc(v.cells[:], func(c *cell) bool { return c != nil && c.Open }); i >= 0 {
		return v.cells[i]
	}
	return nil
}

func (v view) spot() spot { return spot{v.cells[survey.Rows], v.cells[survey.Cols]} }

// fixes reports whether the view leaves no choice of cell on an axis.
func (v view) fixes(axis survey.Axis) bool { return v.cells[axis] != nil || len(v.q.cells[axis]) == 0 }

func (v view) isSpot() bool { return v.fixes(survey.Rows) && v.fixes(survey.Cols) }

// along returns the view's cells on an axis.
func (v view) along(axis survey.Axis) []*cell {
	if c := v.cells[axis]; c != nil {
		return v.q.cells[axis][c.index : c.index+1]
	}
	return v.q.cells[axis]
}

func (v view) excludes(c *cell) bool {
	return v.without != nil && c != nil && slices.Contains(*v.without, c)
}

// seen yields the view's spots, without those that the respondent did not see.
func (r *Respondent) seen(v view) iter.Seq[spot] {
	return func(yield func(spot) bool) {
		state := r.state(v.q)
		counts := func(c *cell) bool { return state.written || state.visibilityOf(c).shown() }
		for s := range spots(v.along(survey.Rows), v.along(survey.Cols)) {
			if counts(s.row) && counts(s.col) && !v.excludes(s.row) && !v.excludes(s.col) && !yield(s) {
				return
			}
		}
	}
}

// picked reports whether a spot is filled, with the view's choice if it names one.
func (r *Respondent) picked(v view, s spot) (bool, *python.Unknown) {
	filled, unknown := r.filled(v.q, s)
	if position, ok := r.values[v.q.slot(s)].(int); ok && v.q.takesChoice() {
		choice := v.q.cells[survey.Choices][position]
		return !v.excludes(choice) && (v.cells[survey.Choices] == nil || v.cells[survey.Choices] == choice), nil
	}
	return filled, unknown
}

func (r *Respondent) extra(v view, key extra, blank python.Value) python.Value {
	state := r.state(v.q)
	if value := state.extras[key]; value != nil {
		return value
	}
	if unknown, ok := r.values[v.q.first].(*python.Unknown); ok && state.unknown != nil {
		return unknown
	}
	return blank
}

// any returns whether something in the view is picked: a bool or an unknown.
func (r *Respondent) any(v view) python.Value {
	if optOut := v.cells[optOuts]; optOut != nil {
		return r.extra(v, extra{cell: optOut}, false)
	}
	var result python.Value = false
	for s := range r.seen(v) {
		if picked, unknown := r.picked(v, s); picked {
			return true
		} else if unknown != nil {
			result = unknown
		}
	}
	return result
}

// counted returns how many of the view's spots are picked and how many could be.
func (r *Respondent) counted(v view) (picked, of int, unknown *python.Unknown) {
	for s := range r.seen(v) {
		is, why := r.picked(v, s)
		if unknown = cmp.Or(unknown, why); is {
			picked++
		}
		// A single choice has one answer for each group, however many options it has.
		if pick := v.q.pickAxis(); v.q.Type != survey.Single || v.fixes(pick) || s.on(pick) == r.firstSeen(v, pick) {
			of++
		}
	}
	return picked, of, unknown
}

func (r *Respondent) firstSeen(v view, axis survey.Axis) *cell {
	for s := range r.seen(v) {
		return s.on(axis)
	}
	return nil
}

// val returns the value of the one slot or option that the view names.
func (r *Respondent) val(v view) (value python.Value, single bool) {
	q := v.q
	if v.cells[optOuts] != nil || v.cells[survey.Choices] != nil || q.Type == survey.Single && v.cells[q.pickAxis()] != nil {
		return r.any(v), true
	}
	s, single := v.onlySpot()
	if value = r.values[q.slot(s)]; value == nil && q.Type == survey.OpenText {
		value = blankText
	} else if value == nil && q.Type == survey.Multi {
		value = false
	}
	return value, single
}

// onlySpot returns the view's first spot, and whether all its spots share that one's slot.
func (v view) onlySpot() (spot, bool) {
	rows, cols := v.along(survey.Rows), v.along(survey.Cols)
	first, last := spot{cellAt(rows, 0), cellAt(cols, 0)}, spot{cellAt(rows, len(rows)-1), cellAt(cols, len(cols)-1)}
	return first, v.q.slot(first) == v.q.slot(last)
}

// values returns one value for each slot or option of the view.
func (r *Respondent) slotValues(v view) (values []python.Value) {
	byGroup := v.q.Type == survey.Single && v.cells[v.q.pickAxis()] == nil && v.q.IsGrid() && v.cells[v.q.groupAxis()] == nil
	for s := range spots(v.along(survey.Rows), v.along(survey.Cols)) {
		one := view{q: v.q, cells: [4]*cell{s.row, s.col, v.cells[survey.Choices]}}
		if byGroup {
			one.cells[v.q.pickAxis()] = nil
		}
		if !v.excludes(s.row) && !v.excludes(s.col) && (!byGroup || s.on(v.q.pickAxis()).position() == 0) {
			value, _ := r.val(one)
			values = append(values, value)
		}
	}
	return values
}

func (r *Respondent) sum(v view) python.Value {
	total, whole := 0.0, true
	for _, value := range r.slotValues(v) {
		if unknown, ok := value.(*python.Unknown); ok {
			return unknown
		}
		number, _ := python.AsFloat(value)
		_, fractional := value.(float64)
		total, whole = total+number, whole && !fractional
	}
	if whole {
		return int(total)
	}
	return total
}

// selected returns the picked cell, None, or an unknown.
func (r *Respondent) selected(v view) python.Value {
	for s := range r.seen(v) {
		picked, unknown := r.picked(v, s)
		switch {
		case unknown != nil:
			return unknown
		case picked && v.q.takesChoice():
			return v.q.cells[survey.Choices][r.values[v.q.slot(s)].(int)].view
		case picked && v.cells[v.q.pickAxis()] != nil && s.on(v.q.groupAxis()) != nil:
			return s.on(v.q.groupAxis()).view
		case picked && s.on(v.q.pickAxis()) != nil:
			return s.on(v.q.pickAxis()).view
		}
	}
	return nil
}

// Truth is whether anything in the view is picked or entered.
func (v view) Truth(t *python.Thread) python.Value {
	r := respondentOf(t)
	r.reading(v.q, t.Line())
	return r.any(v)
}

// Str gives what piping the view would.
func (v view) Str(t *python.Thread) string { return respondentOf(t).piped(v, t.Line()) }

// freeAxis returns the axis that a position picks from.
func (v view) freeAxis() (survey.Axis, bool) {
	for _, axis := range survey.Axes() {
		if !v.fixes(axis) {
			return axis, true
		}
	}
	return survey.Rows, false
}

// Items gives the rows, or the cells of the next axis.
func (v view) Items(t *python.Thread) []python.Value {
	axis, _ := v.freeAxis()
	return cellList{v, axis}.Items(t)
}

// Index takes a cell, of this question or another, a position or a label.
func (v view) Index(t *python.Thread, key python.Value) python.Value {
	switch key := key.(type) {
	case view:
		result := v
		for _, other := range key.cells {
			if other == nil {
				continue
			}
			c := v.q.counterpart(other)
			if c == nil {
				return t.Unknown("what " + v.q.Label + "[…] gives for " + other.Label + ", an option that it lacks, is not known")
			}
			if key.cell() == other {
				return result.narrowed(c)
			}
			result = result.with(c)
		}
		return result
	case string:
		return v.Attr(t, key)
	}
	axis, free := v.freeAxis()
	if !free && key == 0 {
		return v
	}
	return cellList{v, axis}.Index(t, key)
}

// SetAttr writes an answer, or hides or rewords a cell.
func (v view) SetAttr(t *python.Thread, name string, value python.Value) {
	r, c := respondentOf(t), v.cell()
	unknown, _ := value.(*python.Unknown)
	switch {
	case name == "val" || name == "ival":
		r.write(t, v, value)
	case name == "open" && c != nil:
		r.state(v.q).setExtra(extra{cmp.Or(v.openCell(), c), true}, value)
	case name == "disabled" && c != nil && unknown != nil:
		r.state(v.q).setVisibility(v.q, c, perhapsDisabled)
		r.state(v.q).unknown = unknown
	case name == "disabled" && c != nil && t.Bool(value):
		r.state(v.q).setVisibility(v.q, c, disabled)
	case name == "disabled" && c != nil:
		r.state(v.q).setVisibility(v.q, c, visible)
	case name == "text" && c != nil:
		if r.texts == nil {
			r.texts = map[*cell]python.Value{}
		}
		if r.texts[c] = value; unknown == nil {
			r.texts[c] = t.Str(value)
		}
	default:
		t.Unmodelled("setting ." + name + " on a question")
	}
}

func (r *Respondent) write(t *python.Thread, v view, value python.Value) {
	q := v.q
	if optOut := v.cells[optOuts]; optOut != nil {
		r.state(q).setExtra(extra{cell: optOut}, truthOf(t, value))
		return
	}
	r.state(q).written = true
	for s := range spots(v.along(survey.Rows), v.along(survey.Cols)) {
		slot := &r.values[q.slot(s)]
		switch choice := v.cells[survey.Choices]; {
		case q.Type == survey.Multi || q.Type == survey.Single && v.cells[q.pickAxis()] != nil:
			r.tick(q, s, truthOf(t, value))
		case choice == nil:
			*slot = q.stored(t, value)
		case t.Bool(value):
			*slot = choice.index
		case *slot == choice.index:
			*slot = nil
		}
	}
}

// stored converts what code assigns to what the question's slots hold.
func (q *question) stored(t *python.Thread, value python.Value) python.Value {
	if _, unknown := value.(*python.Unknown); unknown || value == nil {
		return value
	}
	if q.Type == survey.OpenText {
		return t.Str(value)
	}
	number, ok := python.AsFloat(value)
	if text, isText := value.(string); isText {
		parsed, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if number, ok = parsed, err == nil; text == "" {
			return nil
		}
	}
	options := q.cells[q.pickAxis()]
	if q.takesChoice() {
		options = q.cells[survey.Choices]
	}
	switch {
	case !ok || q.Type != survey.Decimal && !(math.Abs(number) < 1<<62):
		return t.Unmodelled("storing something other than a number in " + q.Label)
	case q.Type == survey.Decimal:
		return number
	case q.Type != survey.Number && (number < 0 || int(number) >= len(options)):
		return t.Unmodelled("storing a position at which " + q.Label + " has no option")
	}
	return int(number)
}

// cellList is Q.rows, Q.cols or Q.choices.
type cellList struct {
	of   view
	axis survey.Axis
}

func (l cellList) Items(*python.Thread) []python.Value {
	var items []python.Value
	for _, c := range l.of.q.cells[l.axis] {
		if !l.of.excludes(c) {
			items = append(items, l.of.narrowed(c))
		}
	}
	return items
}

func (l cellList) Truth(*python.Thread) python.Value { return len(l.of.q.cells[l.axis]) > 0 }

func (l cellList) Index(t *python.Thread, key python.Value) python.Value {
	switch key := key.(type) {
	case *python.Unknown:
		return key.OneOf(l.Items(t))
	case view, string:
		return l.of.Index(t, key)
	}
	cells := l.of.q.cells[l.axis]
	return l.of.narrowed(cells[t.Position(key, len(cells))])
}

func (l cellList) Attr(t *python.Thread, name string) python.Value {
	if name != "order" {
		return t.Unmodelled("." + name + " of a question's cells")
	}
	cells := l.of.q.cells[l.axis]
	return respondentOf(t).readOrder(orderKey{l.of.q.node, l.axis}, func(i int) python.Value { return cells[i].view })
}

func (l cellList) SetAttr(t *python.Thread, name string, value python.Value) {
	if name != "order" {
		t.Unmodelled("setting ." + name + " on a question's cells")
		return
	}
	respondentOf(t).setOrder(t, orderKey{l.of.q.node, l.axis}, value)
}
