package layout

import (
	"strings"
	"unicode"

	"canvass/survey/questionnaire/phrase"
)

// isQuestion weighs whether a line opens a question. What counts depends on
// its marker: "Q7." needs little else, and "7." or no marker needs much more.
func (c *caster) isQuestion(l *line) bool {
	m := l.marker
	switch {
	case m.kind == labelMarker:
		return c.isLabelled(l) || (!m.firm || m.shape == "()") && c.withoutMarker(l)
	case m.kind == numberMarker && (m.firm || startsWord(l.wording) && l.asks() && !c.labelled):
		return c.numberScore(l) >= 3
	case m.kind == numberMarker && c.last != nil && isSpecialCode(m.label):
		return false
	case m.kind == nameMarker:
		return c.isNamed(l) || c.withoutMarker(l)
	case m.kind == wordedMarker:
		b := c.lookBelow(l, 2)
		column := phrase.ColumnOf(m.word)
		known := c.prefixes[m.word] || column == phrase.WordingColumn || column == phrase.LabelColumn
		return hasDigit(m.label) && (l.asks() || known && (b != below{} || endsSentence(l.wording)))
	case m.kind == letterMarker || m.kind == bulletMarker:
		b := c.lookBelow(l, 0)
		inList := c.last != nil && siblings(c.last, l) && c.last.indent <= l.indent
		return l.asks() && (b.answers || b.typed) && !inList && !c.matter
	}
	return c.withoutMarker(l)
}

func (c *caster) led() bool {
	for i := -1; i >= -3 && c.line(i).role == instruction; i-- {
		if c.line(i).leads() {
			return true
		}
	}
	return false
}

func (c *caster) isLabelled(l *line) bool {
	m, above, next := l.marker, c.line(-1), c.line(1)
	b := c.lookBelow(l, 6)
	own := c.lookBelow(l, 0)
	switch {
	case m.typed == "" && len(m.prefix()) > 0 && shouts(m.prefix()) && !extends(m.label, c.openLabel()) && c.prefixes[m.prefix()]:
		return true // numbered automatically, as the questions before it
	case c.matter || c.labels[m.label] || l.listed && m.typed != "":
		return l.asks() && (own.answers || own.typed || m.firm && !c.matter) || own.answers && own.typed
	case m.prefix() == "" && !m.firm && !strings.Contains(m.label, "."):
		return false // "2nd", "4K"
	case c.isStatement(l, above, next, own):
		return false
	case l.asks():
		return m.firm && (m.shape != "()" || !unicode.IsLower(firstRune(l.wording))) || !unicode.IsLower(firstRune(l.wording)) && (c.prefixes[m.prefix()] || len(m.prefix()) <= 3 || own.answers || c.led())
	case !c.begun && !m.firm && !b.answers && !b.asks:
		return false // a job number on the cover
	case l.wording == "":
		return b != below{} && (m.firm || l.bold || l.level > 0 || l.gap || c.led() || c.last == nil)
	case unicode.IsLower(firstRune(l.wording)) || !hasLetter(l.wording):
		return m.firm && own.answers
	case m.prefix() == "":
		return own.typed || own.answers && (l.level == 0 || l.invites()) || m.firm && l.blank ||
			endsSentence(l.wording) && (sameStem(m.label, c.openLabel()) || c.labelled && c.prefixes[""] && strings.Contains(m.label, "."))
	case l.level > 0 && !own.answers && !own.typed:
		return b.asks && c.prefixes[m.prefix()] || b.asks && (b.answers || b.typed)
	}
	return own.answers || own.typed || b.asks && m.firm || c.led() || l.blank ||
		(m.firm || c.prefixes[m.prefix()] && l.gap) && wordCount(l.wording) >= 3 && (len(c.labels) > 0 || b.answers) && endsSentence(l.wording) && !phrase.IsInstruction(l.wording)
}

// isStatement reports whether a labelled line is a row of the open question,
// as Q5a and Q5b may be of Q5.
func (c *caster) isStatement(l, above, next *line, own below) bool {
	if c.open == nil || c.open.role != question {
		return false
	}
	if above.role == option && above.marker.kind == labelMarker && siblings(above, l) {
		return sameSeries(above.marker.label, l.marker.label) && !c.prefixes[l.marker.prefix()] || extends(l.marker.label, c.open.marker.label)
	}
	related := extends(l.marker.label, c.open.marker.label) || !c.prefixes[l.marker.prefix()]
	return related && siblings(l, next) && !own.typed && !l.blank && (!l.asks() || c.open.invites())
}

func (c *caster) openLabel() string {
	if c.open == nil {
		return ""
	}
	return c.open.marker.label
}

func extends(label, parent string) bool {
	rest, ok := strings.CutPrefix(label, parent)
	return ok && parent != "" && rest != "" && !unicode.IsDigit(firstRune(rest))
}

// sameStem reports whether two labels differ only in their last character, as 2a and 2b do.
func sameStem(a, b string) bool {
	return len(a) > 1 && len(a) == len(b) && a != b && a[:len(a)-1] == b[:len(b)-1]
}

func sameSeries(a, b string) bool {
	return strings.TrimRight(a, "0123456789") == strings.TrimRight(b, "0123456789")
}

func (c *caster) isNamed(l *line) bool {
	m := l.marker
	if phrase.IsInstruction(m.label) || phrase.IsPipe(m.label) && !isVariableName(m.label) && unicode.IsLower(firstRune(l.wording)) {
		return false
	}
	if c.open != nil && !c.answered && c.open.marker.kind != nameMarker && c.line(-1) == c.open && !l.gap {
		return false
	}
	if l.wording == "" {
		b := c.lookBelow(l, 2)
		return m.firm && isVariableName(m.label) && b.asks || c.led() && b.asks && b.answers
	}
	if shouts(l.wording) || unicode.IsLower(firstRune(l.wording)) {
		return false
	}
	b := c.lookBelow(l, 0)
	return points(l.asks() || l.invites(), 3)+points(b.answers, 2)+points(b.typed, 2)+points(c.led(), 2)+points(m.firm, 2) >= 5+points(!m.firm || c.matter, 2)
}

func points(yes bool, n int) int {
	if yes {
		return n
	}
	return 0
}

// numberScore weighs a bare number, which options have too: what speaks for a
// question, less what speaks for an option or a numbered note.
func (c *caster) numberScore(l *line) int {
	b := c.lookBelow(l, points(l.level > 0 || l.bold || l.wording == "" || c.open == nil, 3))
	asks := l.asks() || b.asks && (l.wording == "" || b.answers || b.typed)
	score := points(asks, 3) + points(b.answers && statesType(l), 3) + points(b.answers, 2) + points(b.typed, 2) + points(c.led(), 2) +
		points(l.invites() || l.blank && !c.continuesList(l), 1) + points(l.level > 0 && (asks || b.answers || b.typed), 3)
	if score == 0 && (c.previous == nil || !endsSentence(l.wording)) || !hasLetter(l.wording) && !b.asks {
		return 0
	}
	outOfPlace := c.labelled && (!asks || c.open == nil || l.marker.value <= 1 || c.continuesList(l))
	return score + c.sequenceScore(l) - c.optionScore(l) - points(outOfPlace, 3) - points(c.matter, 2) - points(l.code != "" && !asks, 2)
}

// sequenceScore weighs how well a number follows the questions before it.
func (c *caster) sequenceScore(l *line) int {
	n, p := l.marker.value, c.previous
	if p == nil {
		return points(n == 1 && c.open == nil, 1)
	}
	score := points(l.list != 0 && l.list == p.list, 4) + points(l.level > 0 && l.level == p.level, 1) +
		points(l.bold && p.bold, 2) - points(p.level > 0 && l.level == 0, 4) - points(p.bold && !l.bold, 1) -
		points(l.indent > p.indent+indentSlack, 1) - points(l.marker.shape != p.marker.shape, 1)
	switch step := n - p.marker.value; {
	case step == 1:
		// The next number that asks something shows whether this one is still to come.
		next := c.nextAsked[c.at]
		return score + 2 + points(next == n+1, 3) - points(next == n && !l.asks(), 2) +
			points(l.asks() && c.continuesList(l) && !c.last.asks() && wordCount(l.wording) > 3, 3)
	case step > 1 && step < 10, n == 1 && c.open == nil:
		return score + 1
	}
	return score - 1
}

func (c *caster) continuesList(l *line) bool {
	return c.last != nil && siblings(c.last, l) && c.last.marker.shape == l.marker.shape && (c.last.list == l.list || l.list == 0)
}

// optionScore weighs how well a number fits the open question's options.
func (c *caster) optionScore(l *line) int {
	next := c.line(1)
	score := points(siblings(l, next) && !next.asks() && l.list == next.list && l.marker.shape == next.marker.shape && !c.heads(1), 2)
	switch {
	case c.open == nil:
	case c.continuesList(l):
		score += 4 + points(c.last.asks(), 3) + points(l.list != 0, 2) - points(l.gap && !c.last.gap, 2)
	case c.last == nil && l.marker.value <= 1:
		score += 4
	case l.marker.value >= 90 && !l.asks():
		score += 3
	}
	return score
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
	if l.code != "" && !l.asks() || !hasLetter(l.text()) || shouts(l.text()) && !l.asks() {
		return false
	}
	b := c.lookBelow(l, points(l.asks() && l.level > 0, 1))
	if c.open != nil && !c.answered && !c.endsOpen(l) {
		return false
	}
	above := c.line(-1)
	switch {
	case c.matter:
		return l.asks() && b.typed && b.answers
	case l.asks():
		return b.answers || b.typed || len(c.labels) > 0 && (c.led() || c.labels[""] && wordCount(l.wording) < 40 && lastRune(l.wording) == '?')
	case above.role == option && !l.gap && !above.marker.enumerates() && above.table == 0 && above.code == "" && !l.invites():
		return statesType(l) && b.answers
	case l.blank && !statesType(l):
		return c.begun && (above.role != option || l.gap || above.listed) && wordCount(l.wording) < 25
	case l.level > 0 || l.bold && l.short() && !l.invites():
		return b.typed && b.answers
	case c.last != nil && !b.typed && !l.gap && !c.led():
		return false // a heading inside a list, or over a grid's scale
	}
	return b.typed && (b.answers || c.begun) || b.answers && (c.led() || c.labels[""] && (l.invites() || endsSentence(l.wording)) || l.invites() && len(c.labels) > 0)
}

// endsOpen reports whether a line cannot be more of the open question, though
// that has no options.
func (c *caster) endsOpen(l *line) bool {
	if !c.stemAsks && !statesType(c.open) || l.broken && !l.gap {
		return false
	}
	above := c.line(-1)
	complete := statesType(c.open) || above.role == instruction || above.role == hint
	unnumbered := c.open.marker.kind == noMarker
	return l.asks() && (unnumbered && (complete || l.gap) || complete && l.gap) || unnumbered && l.gap && l.invites() || above.leads() && above.gap || statesType(l) && statesType(c.open)
}
