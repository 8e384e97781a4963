package layout

// A bare number may be a question's, an option's or a note's, and no one sign
// tells which. So the signs are weighed: 3 or 4 points for one that is nearly
// enough alone, 2 for a good one, 1 for a slight one.

// convincing is the score at which a line is a question.
const convincing = 3

func points(yes bool, n int) int {
	if yes {
		return n
	}
	return 0
}

// numberScore is what speaks for a question, less what speaks against.
func (c *caster) numberScore(l *line) int {
	titled := l.level > 0 || l.bold || l.wording == "" || c.open == nil // its wording may be below it
	b := c.lookBelow(l, points(titled, 3))
	asks := l.asks() || b.asks && (l.wording == "" || b.answers || b.typed)
	score := points(asks, 3) +
		points(b.answers && l.statesType(), 3) +
		points(l.level > 0 && (asks || b.answers || b.typed), 3) +
		points(b.answers, 2) +
		points(b.typed, 2) +
		points(c.led(), 2) +
		points(l.invites() || l.blank && !c.continuesList(l), 1)
	if score == 0 && (c.previous == nil || !endsSentence(l.wording)) || !hasLetter(l.wording) && !b.asks {
		return 0
	}
	otherUse := !asks || c.open == nil || l.marker.value <= 1 || c.continuesList(l)
	return score + c.sequenceScore(l) - c.optionScore(l) -
		points(c.labelled && otherUse, 3) -
		points(c.matter, 2) -
		points(l.code != "" && !asks, 2)
}

// sequenceScore weighs how well a number follows the questions before it.
func (c *caster) sequenceScore(l *line) int {
	n, p := l.marker.value, c.previous
	if p == nil {
		return points(n == 1 && c.open == nil, 1)
	}
	switch step, format := n-p.marker.value, likeness(p, l); {
	case step == 1:
		// The next number that asks something shows whether this one is still to come.
		next := c.nextAsked[c.at]
		breaksList := l.asks() && c.continuesList(l) && !c.last.asks() && wordCount(l.wording) > 3
		apart := l.gap && c.last != nil && !c.last.gap && !c.continuesList(l) && endsSentence(l.wording) && wordCount(l.wording) > 3
		return format + 2 + points(apart, 3) + points(next == n+1, 3) - points(next == n && !l.asks(), 2) + points(breaksList, 3)
	case step > 1 && step < 10, n == 1 && c.open == nil:
		return format + 1
	default:
		return format - 1
	}
}

// likeness weighs how far a line is formatted as the last question was.
func likeness(last, l *line) int {
	return points(l.list != 0 && l.list == last.list, 4) +
		points(l.bold && last.bold, 2) +
		points(l.level > 0 && l.level == last.level, 1) -
		points(last.level > 0 && l.level == 0, 4) -
		points(last.bold && !l.bold, 1) -
		points(l.indent > last.indent+indentSlack, 1) -
		points(l.marker.shape != last.marker.shape, 1)
}

func (c *caster) continuesList(l *line) bool {
	return c.last != nil && siblings(c.last, l) && c.last.marker.shape == l.marker.shape && (c.last.list == l.list || l.list == 0)
}

// optionScore weighs how well a number fits the open question's options.
func (c *caster) optionScore(l *line) int {
	next := c.line(1)
	listGoesOn := siblings(l, next) && !next.asks() && l.list == next.list && l.marker.shape == next.marker.shape && !c.heads(1)
	score := points(listGoesOn, 2)
	switch {
	case c.open == nil:
	case c.continuesList(l):
		score += 4 + points(c.last.asks(), 3) + points(l.list != 0, 2) - points(l.gap && !c.last.gap, 2)
	case c.last == nil && l.marker.value <= 1:
		score += 4
	case isSpecialCode(l.marker.label) && (!l.asks() || c.previous == nil || c.previous.marker.value+1 != l.marker.value):
		score += 3
	}
	return score
}
