package layout

import (
	"strings"
	"unicode"

	"canvass/survey/questionnaire/phrase"
)

// isQuestion weighs whether a line opens a question. What counts depends on
// its marker: "Q7." needs little else, and "7." or no marker needs much more.
func (c *caster) isQuestion(l *line) bool {
	switch m := l.marker; m.kind {
	case labelMarker:
		return c.isLabelled(l) || (!m.firm || m.shape == "()") && c.withoutMarker(l)
	case nameMarker:
		return c.isNamed(l) || c.withoutMarker(l)
	case wordedMarker:
		return c.isWorded(l)
	case letterMarker, bulletMarker:
		if !l.asks() || c.matter || c.last != nil && siblings(c.last, l) && c.last.indent <= l.indent {
			return false
		}
		b := c.lookBelow(l, 0)
		return b.answers || b.typed
	case numberMarker:
		if m.firm || startsWord(l.wording) && l.asks() && !c.labelled {
			return c.numberScore(l) >= convincing
		}
		if c.last != nil && isSpecialCode(m.label) {
			return false
		}
	}
	return c.withoutMarker(l)
}

// isWorded tells "Question 3:" from "Section 3:" and "Level 3".
func (c *caster) isWorded(l *line) bool {
	m := l.marker
	if !hasDigit(m.label) || l.asks() {
		return hasDigit(m.label)
	}
	column := phrase.ColumnOf(m.word)
	known := c.prefixes[m.word] || column == phrase.WordingColumn || column == phrase.LabelColumn
	return known && (endsSentence(l.wording) || c.lookBelow(l, 2) != below{})
}

func (c *caster) isLabelled(l *line) bool {
	m := l.marker
	own := c.lookBelow(l, 0)
	known := c.prefixes[m.prefix()]
	switch {
	case m.typed == "" && known && shouts(m.prefix()) && !extends(m.label, c.openLabel()):
		return true // numbered automatically, as the questions before it
	case c.matter:
		return l.asks() && (own.answers || own.typed) || own.answers && own.typed
	case c.labels[m.label] || l.listed && m.typed != "":
		// More often a remark on a question than another question.
		return l.asks() && (own.answers || own.typed || m.firm) || own.answers && (own.typed || m.firm && !l.listed)
	case !m.firm && !m.lettered() && !m.dotted():
		return false // "2nd", "4K"
	case c.isStatement(l, own):
		return false
	case l.asks() && startsLower(l.wording):
		return m.firm && m.shape != "()"
	case l.asks():
		return m.firm || known || len(m.prefix()) <= 3 || own.answers || c.led()
	}
	return c.isLabelledRequest(l, own)
}

// isLabelledRequest weighs a labelled line that has no question mark.
func (c *caster) isLabelledRequest(l *line, own below) bool {
	const mostParagraphs = 6
	m, b := l.marker, c.lookBelow(l, mostParagraphs)
	known := c.prefixes[m.prefix()]
	switch {
	case l.wording == "" && strings.Contains(m.typed, ": "+m.label) && c.line(1).anchor == toQuestionAbove:
		return true // "ID: Q1" over its type
	case !c.begun && !m.firm && !b.answers && !b.asks && !endsSentence(l.wording) && (l.wording != "" || !c.line(1).leads()):
		return false // a job number on the cover
	case l.wording == "":
		return (b != below{} || c.line(1).leads()) && (m.firm || l.bold || l.level > 0 || l.gap || c.led() || c.last == nil)
	case startsLower(l.wording) || !hasLetter(l.wording):
		return m.firm && own.answers
	case !m.lettered():
		inSeries := sameStem(m.label, c.openLabel()) || c.labelled && known && m.dotted()
		return own.typed || own.answers && (l.level == 0 || l.invites()) || m.firm && l.blank || inSeries && endsSentence(l.wording)
	case own.answers || own.typed:
		return true
	case l.level > 0:
		return b.asks && (known || b.answers || b.typed)
	case b.asks && m.firm, c.led(), l.blank:
		return true
	}
	if c.asking[m.prefix()] && m.firm && !extends(m.label, c.openLabel()) && startsWord(l.wording) && !phrase.IsInstruction(l.wording) &&
		(len(l.notes) > 0 || c.line(1).role == instruction && !c.line(1).gap) {
		return true // it has instructions, though none that gives its type
	}
	sentence := wordCount(l.wording) >= 3 && endsSentence(l.wording) && !phrase.IsInstruction(l.wording)
	return sentence && (m.firm || known && l.gap) && (len(c.labels) > 0 || b.answers || c.asking[m.prefix()])
}

// isStatement reports whether a labelled line is a row of the open question,
// as Q5a and Q5b may be of Q5.
func (c *caster) isStatement(l *line, own below) bool {
	if c.open == nil || c.open.role != question {
		return false
	}
	m, above := l.marker, c.line(-1)
	part, foreign := extends(m.label, c.open.marker.label), !c.prefixes[m.prefix()]
	if above.role == option && siblings(above, l) {
		return part || foreign && sameSeries(above.marker.label, m.label)
	}
	return (part || foreign) && siblings(l, c.line(1)) && !own.typed && !l.blank && (!l.asks() || c.open.invites())
}

func (c *caster) openLabel() string {
	if c.open == nil {
		return ""
	}
	return c.open.marker.label
}

// extends reports whether a label is that of a part of parent, as Q5a is of Q5.
func extends(label, parent string) bool {
	rest, ok := strings.CutPrefix(label, parent)
	return ok && parent != "" && rest != "" && !unicode.IsDigit(firstRune(rest))
}

// sameStem reports whether two labels differ only in their last character, as 2a and 2b do.
func sameStem(a, b string) bool {
	return len(a) > 1 && len(a) == len(b) && a != b && a[:len(a)-1] == b[:len(b)-1]
}

// sameSeries reports whether two labels differ only in their last number.
func sameSeries(a, b string) bool {
	return strings.TrimRight(a, digits) == strings.TrimRight(b, digits)
}

// isNamed tells a variable's name from a first word in capitals.
func (c *caster) isNamed(l *line) bool {
	m := l.marker
	switch {
	case phrase.IsInstruction(m.label):
		return false
	case c.awaiting() && c.line(-1) == c.open && !l.gap && c.open.marker.kind != nameMarker:
		return false
	case l.wording == "":
		b := c.lookBelow(l, 2)
		field := strings.Contains(m.typed, ":") // "ID: age"
		return (b.asks || field && b.typed) && (field || m.firm && isVariableName(m.label) || c.led() && b.answers)
	case shouts(l.wording) || startsLower(l.wording):
		return false
	}
	b := c.lookBelow(l, 0)
	score := points(l.asks() || l.invites(), 3) + points(b.answers, 2) + points(b.typed, 2) + points(c.led(), 2)
	return score-points(!m.firm, 4)-points(m.firm && c.matter, 2) >= convincing
}

// withoutMarker reports whether a line is a question with no number. If so, a
// first word that looked like a marker goes back into its wording.
func (c *caster) withoutMarker(l *line) bool {
	if !c.isUnnumbered(l) {
		return false
	}
	l.wording, l.marker = l.text(), marker{}
	return true
}

func (c *caster) isUnnumbered(l *line) bool {
	if !hasLetter(l.text()) || !l.asks() && (l.code != "" || shouts(l.text())) || c.awaiting() && !c.endsOpen(l) {
		return false
	}
	b, above := c.lookBelow(l, points(l.asks() && l.level > 0, 1)), c.line(-1)
	customary := c.labels[""] // an unnumbered question has come before
	switch {
	case c.matter:
		return l.asks() && b.typed && b.answers
	case l.asks():
		alone := customary && wordCount(l.wording) < 40 && lastRune(l.wording) == '?'
		return b.answers || b.typed || alone || len(c.labels) > 0 && c.led()
	case above.unmarkedOption() && !l.gap && !l.invites():
		return l.statesType() && b.answers
	case l.blank && !l.statesType():
		return c.begun && (above.role != option || l.gap || above.listed) && wordCount(l.wording) < 25
	case l.level > 0 || l.bold && l.short() && !l.invites():
		return b.typed && b.answers // or else a heading
	case b.typed:
		return b.answers || c.begun
	case c.last != nil && !l.gap && !c.led():
		return false // a heading inside a list, or over a grid's scale
	}
	return b.answers && (c.led() || l.invites() && len(c.labels) > 0 || customary && endsSentence(l.wording))
}

// endsOpen reports whether a line cannot be more of the open question, though
// that has no options.
func (c *caster) endsOpen(l *line) bool {
	above, typed := c.line(-1), c.open.statesType()
	complete := typed || above.role == instruction || above.role == hint
	switch {
	case !c.stemAsks && !typed, l.broken && !l.gap:
		return false
	case !c.stemAsks && c.open.marker.lettered() && (c.open.level > 0 || c.open.bold) && c.open.short() && !c.open.invites():
		return false // its line holds only its name
	case above.leads() && above.gap, typed && l.statesType():
		return true
	case c.open.marker.kind == noMarker:
		return l.asks() && (complete || l.gap) || l.invites() && l.gap
	}
	return l.asks() && complete && l.gap
}
