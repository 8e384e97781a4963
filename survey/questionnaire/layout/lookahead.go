package layout

import "canvass/survey"

const (
	// lookahead bounds how far below a line its answers are looked for.
	lookahead = 12
	// indentSlack is how many points the items of one list may be out of line.
	indentSlack = 8
)

// below is what the lines under a possible question show.
type below struct {
	answers bool // options or a blank
	typed   bool // an instruction or hint says what kind of answer it takes
	asks    bool // further wording asks something
}

// lookBelow reads on to the first line that could not belong to a question's
// head, over at most that many lines of further wording.
func (c *caster) lookBelow(l *line, wordings int) below {
	_, inlineHint := cutHint(l.wording)
	b := below{typed: l.statesType() || inlineHint != "", answers: l.blank && !l.listed}
	for i := 1; i <= lookahead; i++ {
		switch next := c.line(i); {
		case next.role == hint:
			b.typed = true
		case next.leads() && !next.broken && (next.gap || c.line(i+1).asks()) && l.level == 0 && l.wording != "":
			return b // the next question's base
		case next.role == instruction:
			b.typed = b.typed || next.statesType()
		case next.role == answerSpace || c.opensList(i, l):
			b.answers = true
			return b
		case wordings > 0 && next.role == undecided && !next.marker.firm && next.marker.kind != labelMarker && next.level == 0:
			wordings--
			b.asks = b.asks || next.asks()
		default:
			return b
		}
	}
	return b
}

// led reports whether a base stands just above the current line.
func (c *caster) led() bool {
	for i := -1; i >= -3 && c.line(i).role == instruction; i-- {
		if c.line(i).leads() {
			return true
		}
	}
	return false
}

// opensList reports whether the line at an offset is the first option of a
// list other than the one that above may be in.
func (c *caster) opensList(offset int, above *line) bool {
	l, next := c.line(offset), c.nextItem(offset)
	switch m := l.marker; {
	case l.role == listHeading || l.role == option:
		return true
	case l.role != undecided || l.level > 0 || l.list != 0 && l.list == above.list:
		return false
	case m.kind == bulletMarker || l.implies != survey.Unstated:
		return above.marker.kind != bulletMarker || l.indent > above.indent || m.shape != above.marker.shape
	case l.code != "" && !l.asks():
		return above.code == ""
	case m.kind == letterMarker || m.kind == numberMarker:
		if siblings(l, next) && (!l.asks() || m.kind == letterMarker || above.invites()) {
			return !siblings(above, l)
		}
		// Codes may jump, as from 1 to 99.
		first := m.value <= 1 && m.firm && !l.asks() && !c.heads(offset)
		return first && next.marker.kind == m.kind && !next.asks() && !siblings(above, l)
	case m.kind == labelMarker && siblings(l, next):
		questions := l.asks() || next.asks() || l.blank || l.statesType()
		return !questions && !siblings(above, l) && (above.asks() || endsSentence(above.wording))
	}
	return l.couldBeOption() && next.couldBeOption() && (above.asks() || !above.marker.enumerates() && !above.couldBeOption())
}

// nextItem returns the line after the one at an offset, passing over the
// remarks that may stand between the items of a list.
func (c *caster) nextItem(offset int) *line {
	const mostRemarks = 3
	next := c.line(offset + 1)
	for i := range points(c.line(offset).marker.enumerates(), mostRemarks) {
		if next.role != instruction && (next.role != undecided || next.marker.firm || !mostlyShouts(next.text())) {
			break
		}
		next = c.line(offset + 2 + i)
	}
	return next
}

// heads reports whether the line at an offset has a list of its own below it.
func (c *caster) heads(offset int) bool {
	l, next := c.line(offset), c.line(offset+1)
	return next.role == listHeading || next.role == option || next.marker.enumerates() && next.marker.value <= 1 && !siblings(l, next)
}

// siblings reports whether b is marked as the item after a in one list.
func siblings(a, b *line) bool {
	x, y := a.marker, b.marker
	if x.kind != y.kind || a.level != b.level {
		return false
	}
	switch x.kind {
	case numberMarker:
		if x.value == 2 && y.value == 1 { // the end of a scale that counts down, or a new list
			return x.shape == y.shape && a.indent == b.indent && a.list == b.list && !b.gap
		}
		return (y.value == x.value+1 || y.value == x.value-1) && b.indent >= a.indent-indentSlack
	case letterMarker:
		return y.value > x.value || isRoman(y.label)
	case labelMarker:
		return x.prefix() == y.prefix() && x.shape == y.shape && b.role != question
	}
	return x.kind == bulletMarker && x.shape == y.shape
}
