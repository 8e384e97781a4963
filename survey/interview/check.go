package interview

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"canvass/survey"
	"canvass/survey/python"
)

// check applies a question's answer checks, and then its validate code.
func (p *Prompt) check() {
	if len(p.Errors) > 0 || p.checkOptOuts() {
		return
	}
	q := p.node.question
	for group := range p.groups() {
		switch q.Type {
		case survey.Single:
			p.checkSingle(group)
		case survey.Multi:
			p.checkTicks(group)
		case survey.Ranking:
			p.checkRanks(group)
		default:
			p.checkEntries(group)
		}
	}
	if q.Limits.Unique {
		p.checkUnique()
	}
	p.checkBoxes()
	if len(p.Errors) == 0 && len(q.validators) > 0 {
		p.validate()
	}
}

// group is the spots on which a pick, a count of ticks or a total is checked:
// a row or column of a grid, or the whole of any other question.
type group struct {
	head    *cell // nil for a whole question
	members []*cell
	axis    survey.Axis // of members
}

func (g group) size() int { return max(1, len(g.members)) }

func (g group) spot(i int) spot {
	if g.axis == survey.Rows {
		return spot{cellAt(g.members, i), g.head}
	}
	return spot{g.head, cellAt(g.members, i)}
}

// in names the group within a message.
func (g group) in() string {
	if g.head == nil {
		return ""
	}
	return " for “" + g.head.Text.Plain + "”"
}

func (p *Prompt) groups() iter.Seq[group] {
	return func(yield func(group) bool) {
		axis := p.node.question.pickAxis()
		heads := p.cells[p.node.question.groupAxis()]
		for i := range max(1, len(heads)) {
			if !yield(group{cellAt(heads, i), p.cells[axis], axis}) {
				return
			}
		}
	}
}

func (p *Prompt) filled(s spot) bool {
	filled, _ := p.Respondent.filled(p.node.question, s)
	return filled
}

func (p *Prompt) value(s spot) python.Value { return p.Respondent.values[p.node.question.slot(s)] }

func (p *Prompt) count(g group) (count int) {
	for i := range g.size() {
		if p.filled(g.spot(i)) {
			count++
		}
	}
	return count
}

// checkOptOuts reports whether an opt-out box is ticked, which waives the other checks.
func (p *Prompt) checkOptOuts() bool {
	extras := p.Respondent.state(p.node.question).extras
	i := slices.IndexFunc(p.cells[optOuts], func(c *cell) bool { return extras[extra{cell: c}] == true })
	if i < 0 {
		return false
	}
	for group := range p.groups() {
		if p.count(group) > 0 {
			p.refuse("“%s” cannot go with another answer.", p.cells[optOuts][i].Text.Plain)
		}
	}
	return true
}

func (p *Prompt) checkSingle(g group) {
	if len(g.members) > 0 && p.value(g.spot(0)) == nil && p.required(spot{row: g.head}) {
		p.refuse("Select an answer%s.", g.in())
	}
}

// limitsAt returns the checks that apply at a spot: a cell's own come before the question's.
func (p *Prompt) limitsAt(s spot) survey.Limits {
	l := p.Question.Limits
	for _, c := range [...]*cell{s.col, s.row} {
		if c == nil {
			continue
		}
		own := &c.Limits
		l.AtLeast, l.AtMost, l.Total = cmp.Or(own.AtLeast, l.AtLeast), cmp.Or(own.AtMost, l.AtMost), cmp.Or(own.Total, l.Total)
		l.Min, l.Max = cmp.Or(own.Min, l.Min), cmp.Or(own.Max, l.Max)
		l.MinLength, l.MaxLength = cmp.Or(own.MinLength, l.MinLength), cmp.Or(own.MaxLength, l.MaxLength)
		if len(own.Formats) > 0 {
			l.Formats = own.Formats
		}
	}
	return l
}

func (p *Prompt) checkTicks(g group) {
	count := p.count(g)
	for i := range g.size() {
		if s := g.spot(i); p.filled(s) && p.checkExclusive(s) && s.on(g.axis) != nil && s.on(g.axis).Exclusive {
			return
		}
	}
	fewest, most := p.tickBounds(g)
	switch {
	case count == 0 && !p.required(spot{row: g.head}):
	case fewest == most && count != fewest:
		p.refuse("Select exactly %d%s.", fewest, g.in())
	case count < fewest:
		p.refuse("Select at least %d%s.", fewest, g.in())
	case count > most:
		p.refuse("Select at most %d%s.", most, g.in())
	}
}

// checkExclusive refuses an exclusive tick that is not alone along its axis,
// and reports whether the tick at s is in order.
func (p *Prompt) checkExclusive(s spot) bool {
	for _, g := range [...]group{{s.col, p.cells[survey.Rows], survey.Rows}, {s.row, p.cells[survey.Cols], survey.Cols}} {
		if c := s.on(g.axis); c != nil && c.Exclusive && p.count(g) > 1 {
			p.refuse("“%s” cannot go with another answer.", c.Text.Plain)
			return false
		}
	}
	return true
}

func (p *Prompt) checkRanks(g group) {
	count := p.count(g)
	switch fewest, most := p.rankBounds(g); {
	case count < fewest && (count > 0 || p.required(spot{row: g.head})):
		p.refuse("Rank at least %d%s.", fewest, g.in())
	case count > most:
		p.refuse("Rank at most %d%s.", most, g.in())
	}
}

func (p *Prompt) checkEntries(g group) {
	sum, amount := 0.0, p.limitsAt(spot{row: g.head}).Total
	for i := range g.size() {
		s := g.spot(i)
		if p.filled(s) {
			p.checkEntry(s)
			number, _ := python.AsFloat(p.value(s))
			sum += number
		} else if p.required(s) {
			p.refuse("Give an answer%s.", group{head: cmp.Or(s.row, s.col)}.in())
		}
	}
	if amount != nil && math.Abs(sum-*amount) > 1e-9 && (p.count(g) > 0 || p.required(spot{row: g.head})) {
		p.refuse("The answers%s must add up to %s, not %s.", g.in(), numberText(*amount), numberText(sum))
	}
}

func numberText(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) }

func (p *Prompt) checkEntry(s spot) {
	if p.node.question.takesChoice() {
		return
	}
	limits := p.limitsAt(s)
	text, isText := p.value(s).(string)
	number, _ := python.AsFloat(p.value(s))
	if isText {
		p.checkText(text, limits)
	} else if low, high := numberBounds(p.Question.Type, limits); number < low || number > high {
		p.refuseRange(low, high)
	} else if limits.MinLength != nil || limits.MaxLength != nil || len(limits.Formats) > 0 {
		p.checkText(numberText(number), limits)
	}
}

func (p *Prompt) refuseRange(low, high float64) {
	switch {
	case math.IsInf(high, 1):
		p.refuse("Enter a number of at least %s.", numberText(low))
	case math.IsInf(low, -1):
		p.refuse("Enter a number of at most %s.", numberText(high))
	default:
		p.refuse("Enter a number from %s to %s.", numberText(low), numberText(high))
	}
}

func (p *Prompt) checkText(text string, limits survey.Limits) {
	length := utf8.RuneCountInString(text)
	if limits.MinLength != nil && length < *limits.MinLength {
		p.refuse("Enter at least %d characters.", *limits.MinLength)
	}
	if limits.MaxLength != nil && length > *limits.MaxLength {
		p.refuse("Enter at most %d characters.", *limits.MaxLength)
	}
	if limits.Min != nil || limits.Max != nil {
		low, high := numberBounds(survey.Decimal, limits)
		if number, err := strconv.ParseFloat(text, 64); err != nil || !(number >= low && number <= high) {
			p.refuseRange(low, high)
		}
	}
	for _, name := range limits.Formats {
		if format, known := formatOf(name); !known {
			p.Respondent.unknown(p.Question.Origin.Line, "the answer check "+name+" is not modelled")
		} else if !format.accepts(text) {
			p.refuse("Enter %s.", format.description)
		}
	}
}

// checkUnique refuses an answer given twice: in two groups of a single choice,
// or in two spots of a line of any other question.
func (p *Prompt) checkUnique() {
	q := p.node.question
	type use struct {
		line  *cell
		value python.Value
	}
	seen := map[use]bool{}
	for s := range spots(p.cells[survey.Rows], p.cells[survey.Cols]) {
		if !p.filled(s) || q.Type == survey.Multi || p.repeatable(s) {
			continue
		}
		key := use{value: p.value(s)}
		if q.Type != survey.Single {
			key.line = s.on(q.groupAxis())
		}
		if seen[key] {
			p.refuse("Give each answer only once.")
		}
		seen[key] = true
	}
}

func (p *Prompt) repeatable(s spot) bool {
	q := p.node.question
	if position, ok := p.value(s).(int); ok && q.takesChoice() && q.cells[survey.Choices][position].Repeatable {
		return true
	}
	return s.row != nil && s.row.Repeatable || s.col != nil && s.col.Repeatable
}

// checkBoxes makes each "other" option and its text box go together.
func (p *Prompt) checkBoxes() {
	r, q := p.Respondent, p.node.question
	for _, cells := range p.cells[:optOuts] {
		for _, c := range cells {
			if !c.Open {
				continue
			}
			picked, typed := r.any(view{q: q}.with(c)) == true, r.state(q).extras[extra{c, true}] != nil
			if picked && !typed && !c.OpenOptional && !p.blankAmount(c) {
				p.refuse("Fill in the box beside “%s”.", c.Text.Plain)
			} else if typed && !picked && !c.OpenAlone {
				p.refuse("Answer “%s”, or clear its box.", c.Text.Plain)
			}
		}
	}
}

// blankAmount reports whether an "other" row of numbers holds only zeros, which need no words.
func (p *Prompt) blankAmount(c *cell) bool {
	q := p.node.question
	total, _ := python.AsFloat(p.Respondent.sum(view{q: q}.with(c)))
	return (q.Type == survey.Number || q.Type == survey.Decimal) && total == 0
}
