package interview

import (
	"cmp"
	"iter"

	"canvass/survey"
	"canvass/survey/python"
)

// An answer is held in slots. A single-choice question has one for each group
// of options, holding the position picked. Any other has one for each row and
// column: a bool, the position of a choice, a number or a string. A blank slot
// holds nil, and any slot may hold a *python.Unknown.

// status is how far a question has come.
type status int8

const (
	unseen status = iota
	onPage
	submitted
)

// visibility says whether a cell is shown, and if not, why.
type visibility int8

const (
	visible visibility = iota
	perhapsVisible
	hiddenByCond
	hiddenByMask
	hiddenAlways
	disabled
	perhapsDisabled
)

func (v visibility) shown() bool {
	return v == visible || v == perhapsVisible || v == perhapsDisabled
}

type answerState struct {
	status     status
	written    bool            // by code
	unknown    *python.Unknown // whether it was asked at all, or what it showed
	visibility []visibility    // by cell id; nil when every cell is visible
	extras     map[extra]python.Value
}

// extra names an opt-out box's tick or a cell's typed text.
type extra struct {
	cell *cell
	open bool
}

func (s *answerState) visibilityOf(c *cell) visibility {
	if c == nil || s.visibility == nil {
		return visible
	}
	return s.visibility[c.id]
}

func (s *answerState) setVisibility(q *question, c *cell, v visibility) {
	if s.visibility == nil && v != visible {
		s.visibility = make([]visibility, q.cellCount)
	}
	if s.visibility != nil {
		s.visibility[c.id] = v
	}
}

func (s *answerState) setExtra(key extra, value python.Value) {
	if s.extras == nil {
		s.extras = map[extra]python.Value{}
	}
	s.extras[key] = value
}

func (r *Respondent) state(q *question) *answerState { return &r.states[q.index] }

// pickAxis returns the axis along which a question's options lie: the one that
// a single choice picks from and on which ticks and amounts are counted.
func (q *question) pickAxis() survey.Axis {
	if len(q.cells[survey.Rows]) > 0 && (q.PerColumn || len(q.cells[survey.Cols]) == 0) {
		return survey.Rows
	}
	return survey.Cols
}

// groupAxis returns the other of rows and columns.
func (q *question) groupAxis() survey.Axis { return survey.Cols - q.pickAxis() }

func (q *question) slotCount() int {
	if q.Type == survey.Single {
		return max(1, len(q.cells[q.groupAxis()]))
	}
	return max(1, len(q.cells[survey.Rows])) * max(1, len(q.cells[survey.Cols]))
}

// spot is one place for a tick or an entry. A cell is nil where the question lacks that axis.
type spot struct{ row, col *cell }

func (s spot) on(axis survey.Axis) *cell {
	if axis == survey.Rows {
		return s.row
	}
	return s.col
}

func (c *cell) position() int {
	if c == nil {
		return 0
	}
	return c.index
}

func (q *question) slot(s spot) int {
	if q.Type == survey.Single {
		return q.first + s.on(q.groupAxis()).position()
	}
	return q.first + s.row.position()*max(1, len(q.cells[survey.Cols])) + s.col.position()
}

// spots yields each row with each column. An empty list counts as one nil cell.
func spots(rows, cols []*cell) iter.Seq[spot] {
	return func(yield func(spot) bool) {
		for i := range max(1, len(rows)) {
			for j := range max(1, len(cols)) {
				if !yield(spot{cellAt(rows, i), cellAt(cols, j)}) {
					return
				}
			}
		}
	}
}

func cellAt(cells []*cell, i int) *cell {
	if len(cells) == 0 {
		return nil
	}
	return cells[i]
}

// filled reports whether a spot is ticked or holds an entry.
func (r *Respondent) filled(q *question, s spot) (bool, *python.Unknown) {
	switch value := r.values[q.slot(s)].(type) {
	case nil:
		return false, nil
	case *python.Unknown:
		return false, value
	case bool:
		return value, nil
	case string:
		return value != "", nil
	case int:
		return q.Type != survey.Single || value == s.on(q.pickAxis()).position(), nil
	}
	return true, nil
}

func (r *Respondent) fill(q *question, value python.Value) {
	for i := range q.slotCount() {
		r.values[q.first+i] = value
	}
	r.state(q).extras = nil
}

// forget makes a question's whole answer unknown.
func (r *Respondent) forget(q *question, why *python.Unknown) {
	r.fill(q, why)
	r.state(q).unknown = why
}

// reading is called before code reads a question's answer.
func (r *Respondent) reading(q *question, line int) {
	state := r.state(q)
	switch {
	case state.status == submitted || state.written || r.current == q.node:
	case q.Hidden:
		if r.blind != nil && !r.program.digest().written[q.Label] {
			r.forget(q, r.blind)
			state.written = true
		}
	case state.status == onPage:
		r.note(Note{Kind: EarlyRead, Line: line, Question: q.Question, Reason: q.Label + " is read before its page is submitted"})
	case r.current != nil && q.node.index > r.current.index && r.End == survey.NotEnded:
		r.note(Note{Kind: ForwardRead, Line: line, Question: q.Question, Reason: q.Label + " is read before it is asked"})
	}
}

// present runs a question's scripts and puts it on the page, if it is to be shown.
func (r *Respondent) present(q *question, doubt *python.Unknown) {
	for _, s := range q.scripts {
		r.runScript(s, doubt)
	}
	if q.Hidden {
		r.autofill(q, doubt)
		return
	}
	if doubt != nil {
		r.forget(q, doubt)
		return
	}
	prompt := &Prompt{Question: q.Question, Respondent: r, node: q.node}
	for axis, cells := range q.cells {
		prompt.cells[axis] = r.narrow(q, survey.Axis(axis), prompt)
		if len(prompt.cells[axis]) == 0 && len(cells) > 0 && survey.Axis(axis) != optOuts {
			return
		}
	}
	if !r.going() {
		return
	}
	if q.BrowserCode {
		r.unknown(q.Origin.Line, r.program.unchecked(q.node))
	}
	if state := r.state(q); state.status == submitted {
		r.fill(q, nil)
	}
	r.state(q).status = onPage
	r.show(prompt)
}

// narrow returns the cells of an axis that are shown. One whose condition is
// unknown is shown, and picking it makes the answer unknown.
func (r *Respondent) narrow(q *question, axis survey.Axis, prompt *Prompt) []*cell {
	all, state := q.cells[axis], r.state(q)
	shown := all
	for i, c := range all {
		v := r.visibility(q, c, prompt)
		state.setVisibility(q, c, v)
		if whole := len(shown) == len(all); whole && !v.shown() {
			shown = append(make([]*cell, 0, len(all)), all[:i]...)
		} else if !whole && v.shown() {
			shown = append(shown, c)
		}
	}
	return shown
}

func (r *Respondent) visibility(q *question, c *cell, prompt *Prompt) visibility {
	result := r.state(q).visibilityOf(c)
	switch {
	case c.Hidden:
		return hiddenAlways
	case result == disabled:
		return disabled
	case result == perhapsDisabled:
		prompt.doubt = r.state(q).unknown
	default:
		result = visible
	}
	var mask *code
	if c.axis != optOuts {
		mask = q.masks[c.axis]
	}
	if c.cond == nil && mask == nil {
		return result
	}
	defer r.bind(c)()
	for i, condition := range [...]*code{c.cond, mask} {
		if verdict, why := r.holds(condition, nil); verdict == False {
			return hiddenByCond + visibility(i)
		} else if why != nil {
			result, prompt.doubt = max(result, perhapsVisible), why
		}
	}
	return result
}

func (r *Respondent) autofill(q *question, doubt *python.Unknown) {
	for _, c := range q.cells[survey.Rows] {
		if c.autofill == nil {
			continue
		}
		unbind := r.bind(c)
		verdict, why := r.holds(c.autofill, doubt)
		unbind()
		if why = cmp.Or(why, doubt); verdict != False && why != nil {
			r.tick(q, spot{row: c}, why)
		} else {
			r.tick(q, spot{row: c}, verdict == True)
		}
	}
}

// tick sets or clears one option of a single or multiple choice, as code does.
// value is a bool or an unknown.
func (r *Respondent) tick(q *question, s spot, value python.Value) {
	r.state(q).written = true
	slot := &r.values[q.slot(s)]
	if q.Type == survey.Single && value == true {
		*slot = s.on(q.pickAxis()).position()
	} else if value != false {
		*slot = value
	} else if picked, _ := r.filled(q, s); picked || q.Type != survey.Single {
		*slot = nil
	}
}
