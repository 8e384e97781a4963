package preview

import (
	"slices"

	"canvass/survey"
)

// control is how a cell is answered.
type control int

const (
	radio control = iota
	checkbox
	entry
)

// cell is one thing that can be ticked or typed in.
type cell struct {
	control control
	mark    survey.Mark // without its Text
	text    string      // what it is called on the page
	group   string      // one radio of a group can be on
	opens   string      // for an option's text box: the label of that option

	on    bool
	typed string
}

// line is a stop for the cursor: an option, or a grid's row with its cells.
type line struct {
	question *question
	heading  string // the row's text, when its cells are the columns or choices
	cells    []*cell
}

// question is an item of the page with what has been entered for it.
type question struct {
	survey.Item
	cells []*cell
}

// form is a page laid out for answering.
type form struct {
	questions []*question
	lines     []line // each question has at least one, which may have no cells
}

func newForm(page survey.Page, entered func(label string) survey.Answer) *form {
	f := &form{}
	for _, item := range page.Items {
		q := &question{Item: item}
		lines := q.layOut()
		if len(lines) == 0 {
			lines = []line{{}}
		}
		for _, l := range lines {
			l.question, q.cells = q, append(q.cells, l.cells...)
			f.lines = append(f.lines, l)
		}
		q.fill(entered(q.Label))
		f.questions = append(f.questions, q)
	}
	return f
}

// orOne gives an axis that a question lacks one nameless option.
func orOne(options []survey.Option) []survey.Option {
	if len(options) == 0 {
		return []survey.Option{{}}
	}
	return options
}

func (q *question) layOut() []line {
	var lines []line
	switch {
	case q.Type == survey.Unstated:
	case len(q.Choices) > 0:
		lines = q.choiceLines()
	case len(q.Rows) > 0 && len(q.Cols) > 0:
		lines = q.gridLines()
	default:
		for _, row := range orOne(q.Rows) {
			for _, col := range orOne(q.Cols) {
				c := q.cell(survey.Mark{Row: row.Label, Col: col.Label}, row.Text+col.Text, "")
				lines = append(lines, line{cells: withBox([]*cell{c}, c.mark, row, col)})
			}
		}
	}
	for _, o := range q.NoAnswers {
		lines = append(lines, line{cells: []*cell{{control: checkbox, mark: survey.Mark{Row: o.Label}, text: o.Text}}})
	}
	return lines
}

func (q *question) cell(mark survey.Mark, text, group string) *cell {
	c := &cell{control: entry, mark: mark, text: text, group: group}
	switch q.Type {
	case survey.Multi:
		c.control = checkbox
	case survey.Single, survey.Dropdown, survey.Ranking:
		c.control = radio
	}
	return c
}

// withBox adds the text box of whichever option has one.
func withBox(cells []*cell, mark survey.Mark, options ...survey.Option) []*cell {
	if i := slices.IndexFunc(options, func(o survey.Option) bool { return o.Open }); i >= 0 {
		return append(cells, &cell{control: entry, mark: mark, opens: options[i].Label})
	}
	return cells
}

// gridLines gives a line to each row, or to each column if that takes the one answer.
func (q *question) gridLines() []line {
	outer, inner := q.Rows, q.Cols
	if q.PerColumn {
		outer, inner = inner, outer
	}
	lines := make([]line, len(outer))
	for i, o := range outer {
		lines[i].heading = o.Text
		mark := func(other string) survey.Mark {
			if q.PerColumn {
				return survey.Mark{Row: other, Col: o.Label}
			}
			return survey.Mark{Row: o.Label, Col: other}
		}
		lines[i].cells = withBox(nil, mark(""), o)
		for _, in := range inner {
			lines[i].cells = withBox(append(lines[i].cells, q.cell(mark(in.Label), in.Text, o.Label)), mark(in.Label), in)
		}
	}
	return lines
}

// choiceLines lists a lone menu's choices downwards, and otherwise gives each menu a line.
func (q *question) choiceLines() []line {
	var lines []line
	for _, row := range orOne(q.Rows) {
		for _, col := range orOne(q.Cols) {
			l := line{heading: row.Text + col.Text, cells: withBox(nil, survey.Mark{Row: row.Label, Col: col.Label}, row, col)}
			if row.Text != "" && col.Text != "" {
				l.heading = row.Text + " · " + col.Text
			}
			for _, choice := range q.Choices {
				mark := survey.Mark{Row: row.Label, Col: col.Label, Choice: choice.Label}
				cells := withBox([]*cell{q.cell(mark, choice.Text, row.Label+" "+col.Label)}, mark, choice)
				if len(q.Rows)+len(q.Cols) == 0 {
					lines = append(lines, line{cells: cells})
				} else {
					l.cells = append(l.cells, cells...)
				}
			}
			if len(l.cells) > 0 {
				lines = append(lines, l)
			}
		}
	}
	return lines
}

// toggle ticks or clears a cell, as a browser would.
func (q *question) toggle(c *cell) {
	on := !c.on
	for _, other := range q.cells {
		if c.control == radio && other.control == radio && other.group == c.group {
			other.on = false
		}
	}
	c.on = on
}

// belongsTo reports whether a mark is of the option that has this text box.
func (c *cell) belongsTo(m survey.Mark) bool {
	return (c.mark.Row == "" || c.mark.Row == m.Row) && (c.mark.Col == "" || c.mark.Col == m.Col) &&
		(c.mark.Choice == "" || c.mark.Choice == m.Choice)
}

func (q *question) takesTyping() bool { return q.cell(survey.Mark{}, "", "").control == entry }

// answer collects the question's marks. The words in an option's box go with
// its tick, or in a question that is typed, as a further mark.
func (q *question) answer() survey.Answer {
	var answer survey.Answer
	for _, c := range q.cells {
		if c.opens == "" && (c.on || c.typed != "") {
			mark := c.mark
			mark.Text = c.typed
			answer = append(answer, mark)
		}
	}
	for _, box := range q.cells {
		if box.opens == "" || box.typed == "" {
			continue
		}
		switch i := slices.IndexFunc(answer, box.belongsTo); {
		case i < 0:
		case q.takesTyping():
			mark := answer[i]
			mark.Text = box.typed
			answer = append(answer, mark)
		default:
			answer[i].Text = box.typed
		}
	}
	return answer
}

// fill is the reverse of answer.
func (q *question) fill(answer survey.Answer) {
	for _, m := range answer {
		text := m.Text
		m.Text = ""
		if i := slices.IndexFunc(q.cells, func(c *cell) bool { return c.opens == "" && c.mark == m }); i >= 0 {
			if c := q.cells[i]; c.control != entry {
				c.on = true
			} else if c.typed == "" {
				c.typed, text = text, ""
			}
		}
		if i := slices.IndexFunc(q.cells, func(c *cell) bool { return c.opens != "" && c.belongsTo(m) }); i >= 0 && text != "" {
			q.cells[i].typed = text
		}
	}
}

// typedIn ticks the one option whose box has been typed in, as the platform's pages do.
func (q *question) typedIn(box *cell) {
	if i := slices.IndexFunc(q.cells, func(c *cell) bool { return c.control != entry && c.mark == box.mark }); i >= 0 && box.typed != "" && !q.cells[i].on {
		q.toggle(q.cells[i])
	}
}
