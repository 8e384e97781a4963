package layout

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"canvass/survey"
	"canvass/survey/questionnaire/phrase"
)

// caster goes down the lines and gives each its role, from the line itself,
// the question that is open above it and the lines below it.
type caster struct {
	lines []*line
	at    int

	open     *line // the question or named list that options would belong to
	answered bool  // it has options or a blank, or a base for the next one has come
	stemAsks bool  // its wording has asked something
	last     *line // its last option

	nextAsked []int           // for each line, the next bare number below it that asks something
	previous  *line           // the last question with a bare number
	labels    map[string]bool // of the questions so far
	prefixes  map[string]bool
	labelled  bool // the document's questions mostly have labels such as Q1
	matter    bool // in a part that holds no questions
	begun     bool // past the cover
	cited     citations
}

// joinLabels gives a label that stands alone the wording on the line below.
func joinLabels(lines []*line) []*line {
	var joined []*line
	for i := 0; i < len(lines); i++ {
		l := lines[i]
		if i+1 < len(lines) && l.role == undecided && l.wording == "" && l.marker.kind == labelMarker {
			if next := lines[i+1]; next.role == undecided && !next.marker.firm && !next.listed && next.level == 0 && !next.short() {
				l.marker.firm, l.wording, l.bare, l.EndLine = true, next.text(), next.text(), next.EndLine
				l.notes, l.blank, l.level = append(l.notes, next.notes...), next.blank, 0
				i++
			}
		}
		joined = append(joined, l)
	}
	return joined
}

// settleBullets finds the instructions and hints that are written as items of
// a list. An item between two options is an option, whatever its words.
func settleBullets(lines []*line) {
	item := func(i int) bool {
		return i >= 0 && i < len(lines) && lines[i].role == undecided && lines[i].marker.kind == bulletMarker && lines[i].implies == survey.Unstated
	}
	instructs := func(l *line) bool {
		return l.code == "" && l.wording != "" && isWhollyInstruction(unstyled(l.wording), marker{})
	}
	for i, l := range lines {
		if !item(i) || item(i-1) && lines[i-1].indent == l.indent && item(i+1) && !instructs(lines[i+1]) {
			continue
		}
		if instructs(l) {
			l.role, l.notes = instruction, append([]string{l.wording}, l.notes...)
		} else if !item(i-1) && wordCount(l.wording) > 1 && phrase.IsHint(l.wording) {
			l.role = hint
		}
	}
}

func assignRoles(lines []*line) {
	c := caster{lines: lines, labels: map[string]bool{}, prefixes: map[string]bool{}, cited: citationsIn(lines)}
	balance := 0
	for _, l := range lines {
		if l.role == undecided && l.marker.kind == noMarker && l.code == "" && len(l.wording) < longestSpan && phrase.IsHint(unbracket(l.wording)) {
			l.role = hint
		}
		if l.asks() && l.marker.kind == labelMarker && (l.marker.prefix() != "" || strings.Contains(l.marker.label, ".")) {
			balance++
		} else if l.asks() && l.marker.kind == numberMarker {
			balance--
		}
	}
	c.labelled = balance > 1
	c.nextAsked = make([]int, len(lines))
	for i := len(lines) - 2; i >= 0; i-- {
		c.nextAsked[i] = c.nextAsked[i+1]
		if next := lines[i+1]; next.role == undecided && next.marker.kind == numberMarker && next.asks() {
			c.nextAsked[i] = next.marker.value
		}
	}
	for c.at = range lines {
		l := lines[c.at]
		if (l.role == undecided || l.role == instruction) && c.namesList(l) {
			l.role = listName
		} else if l.role == undecided {
			c.cast(l)
		} else if l.role == question && c.matter && !l.asks() && !c.lookBelow(l, 0).typed {
			l.role = prose // a numbered row of a table of test cases or changes
		}
		c.follow(l)
	}
}

// line returns the line that many below the current one, or an empty heading.
func (c *caster) line(offset int) *line {
	if i := c.at + offset; i >= 0 && i < len(c.lines) {
		return c.lines[i]
	}
	return &line{role: heading}
}

func (c *caster) cast(l *line) {
	switch {
	case c.isQuestion(l):
		l.role = question
	case c.isOption(l):
		l.makeOption()
	case c.isHeading(l):
		l.role = heading
	case c.isUnmarkedInstruction(l):
		l.role, l.notes = instruction, []string{strings.TrimSpace(l.text() + " " + strings.Join(l.notes, " "))}
	case c.open != nil && !c.answered && c.continuesWording(l):
		l.role = moreWording
		if l.italic && c.stemAsks && !l.asks() && !c.open.italic {
			l.role = hint
		}
	default:
		l.role = prose
	}
}

// isUnmarkedInstruction reports whether a line that neither its words nor its
// format show to be an instruction must be one, from where it stands.
func (c *caster) isUnmarkedInstruction(l *line) bool {
	switch {
	case !hasContent(l.wording) && l.marker.enumerates():
		return true
	case l.asks():
		return false
	case mostlyShouts(l.text()):
		return c.open == nil || c.open.wording != ""
	case l.short() && l.invites() && c.line(1).leads() && !c.line(1).gap:
		return c.open == nil || c.answered // it opens the base on the next line
	case c.open == nil:
		return false
	case c.answered && l.marker.kind == labelMarker && l.marker.prefix() != "":
		return true // it is about a question, and is none
	case c.dividesOptions(l) && (c.last != nil || l.bold && !c.open.bold && c.stemAsks):
		return true
	}
	return (c.stemAsks || c.answered || c.open.invites()) && wordCount(l.wording) <= 25 && slices.ContainsFunc(phrase.Topics(l.text()), func(t survey.Topic) bool {
		routes := t == survey.AboutBase || t == survey.AboutTerminate || t == survey.AboutSkip || t == survey.AboutMask
		return t == survey.AboutOrder || holdsInPlace(t) || routes && (l.italic || l.tint) && hasDigit(l.wording)
	})
}

// follow brings the state up to date with a line that has its role.
func (c *caster) follow(l *line) {
	switch l.role {
	case question, listName:
		c.open, c.answered, c.stemAsks, c.last = l, l.blank, l.asks(), nil
		if l.role == question {
			c.matter, c.begun = false, true
			c.labels[l.marker.label], c.prefixes[cmp.Or(l.marker.word, l.marker.prefix())] = true, true
		}
		if l.role == question && l.marker.kind == numberMarker {
			c.previous = l
		}
	case moreWording:
		c.stemAsks, c.answered = c.stemAsks || l.asks(), l.blank
	case option:
		c.answered, c.last = true, l
	case answerSpace:
		c.answered = true
	case listHeading:
		c.last = nil
	case heading:
		c.open, c.last = nil, nil
		c.matter = phrase.IsMatterHeading(l.text())
		c.begun = c.begun || l.marker.kind == wordedMarker
	case prose:
		if c.last == nil || !c.opensList(1, l) {
			c.open, c.last = nil, nil
		}
	}
}

// lookahead bounds how far below a line its answers are looked for.
const lookahead = 12

// below is what the lines under a possible question show.
type below struct {
	answers bool // options or a blank
	typed   bool // an instruction or hint says what kind of answer it takes
	asks    bool // further wording asks something
}

// lookBelow reads on to the first line that could not belong to a question's
// head, over at most that many lines of further wording.
func (c *caster) lookBelow(l *line, wordings int) below {
	b := below{typed: statesType(l), answers: l.blank && !l.listed}
	if _, hint := cutHint(l.wording); hint != "" {
		b.typed = true
	}
	for i := 1; i <= lookahead; i++ {
		switch next := c.line(i); {
		case next.role == hint:
			b.typed = true
		case next.role == instruction:
			if next.leads() && (next.gap || c.line(i+1).asks()) && l.level == 0 && l.wording != "" {
				return b
			}
			b.typed = b.typed || statesType(next)
		case next.role == answerSpace || c.opensList(i, l):
			b.answers = true
			return b
		case next.role == undecided && !next.marker.firm && next.marker.kind != labelMarker && next.level == 0 && wordings > 0:
			wordings--
			b.asks = b.asks || next.asks()
		default:
			return b
		}
	}
	return b
}

func statesType(l *line) bool { return l.about(survey.AboutType) }

// opensList reports whether the line at an offset is the first option of a
// list other than the one that above may be in.
func (c *caster) opensList(offset int, above *line) bool {
	l, next := c.line(offset), c.line(offset+1)
	m := l.marker
	for i := 2; i < 5 && m.enumerates() && (next.role == instruction || next.role == undecided && !next.marker.firm && mostlyShouts(next.text())); i++ {
		next = c.line(offset + i)
	}
	switch {
	case l.role == listHeading || l.role == option:
		return true
	case l.role != undecided || l.level > 0 || l.list != 0 && l.list == above.list:
		return false
	case m.kind == bulletMarker || l.implies != survey.Unstated:
		return above.marker.kind != bulletMarker || l.indent > above.indent || l.marker.shape != above.marker.shape
	case l.code != "" && !l.asks():
		return above.code == ""
	case m.kind == letterMarker || m.kind == numberMarker:
		return !siblings(above, l) && (siblings(l, next) && (!l.asks() || m.kind == letterMarker || above.invites()) ||
			m.value <= 1 && m.firm && !l.asks() && !c.heads(offset) && next.marker.kind == m.kind && !next.asks())
	case m.kind == labelMarker && siblings(l, next):
		return !siblings(above, l) && (above.asks() || above.invites() || endsSentence(above.wording)) && !l.asks() && !next.asks() && !l.blank && !statesType(l)
	}
	return !above.marker.enumerates() && !plainOption(above) && plainOption(l) && plainOption(next) || above.asks() && plainOption(l) && plainOption(next)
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
		return (y.value == x.value+1 || y.value == x.value-1 && y.value != 1 || x.value == 2 && y.value == 1 && x.shape == y.shape && a.indent == b.indent && !b.gap && b.list == a.list) && b.indent >= a.indent-indentSlack
	case letterMarker:
		return y.value > x.value || isRoman(y.label)
	case labelMarker:
		return x.prefix() == y.prefix() && x.shape == y.shape && b.role != question
	}
	return x.kind == bulletMarker && x.shape == y.shape
}

// indentSlack is how many points the items of one list may be out of line.
const indentSlack = 8

// plainOption reports whether a line could be an option with no marker.
func plainOption(l *line) bool {
	return (l.role == undecided || l.role == option) && l.level == 0 && l.code == "" && !l.listed && !l.marker.enumerates() && (!l.marker.firm || l.marker.kind == wordedMarker) &&
		!l.asks() && !l.invites() && wordCount(l.wording) <= 16 && !l.bold && (l.short() || wordCount(l.wording) <= 8 && !l.gap)
}

func (c *caster) isOption(l *line) bool {
	if c.open == nil || l.level > 0 || !hasContent(l.text()) {
		return false
	}
	m, above := l.marker, c.line(-1)
	switch {
	case m.enumerates() && !hasContent(l.wording):
		return len(l.notes) == 0 && m.kind == numberMarker && !l.listed
	case m.enumerates() || l.listed || l.code != "":
		return !(c.last != nil && l.bold && !c.last.bold && !siblings(c.last, l) && !l.listed && l.code == "")
	case m.kind == numberMarker && c.last != nil && (siblings(c.last, l) || m.value > 90) || m.kind == numberMarker && siblings(l, c.line(1)):
		return true
	case m.kind == labelMarker && (siblings(l, c.line(1)) || above.role == option && siblings(above, l)):
		l.marker.firm = m.firm || extends(m.label, c.open.marker.label)
		return true
	case above.role == option && l.blank && wordCount(l.wording) <= 5:
		return !shouts(l.wording) && !above.listed
	case above.role == option && !above.marker.enumerates() && above.code == "" && above.table == 0:
		return !l.asks() && (!l.gap || above.gap && plainOption(l)) && l.bold == above.bold && l.tint == above.tint
	case above.role == listHeading:
		return true
	}
	return plainOption(l) && plainOption(c.line(1)) && hasContent(c.open.wording+above.wording) && (c.last == nil || above.role == instruction)
}

func (c *caster) isHeading(l *line) bool {
	const longest = 20
	text := l.text()
	if l.level > 0 || l.title {
		return wordCount(text) <= longest
	}
	if !l.short() || l.listed && !l.bold || unicode.IsLower(firstRune(l.wording)) && l.marker.firm || !hasLetter(text) || c.open != nil && c.open.wording == "" && c.line(-1) == c.open {
		return false
	}
	if c.line(1).broken && c.line(1).role != instruction && !c.line(1).italic && l.invites() || c.dividesOptions(l) {
		return false
	}
	if l.marker.kind == wordedMarker {
		return true
	}
	if c.open != nil && shouts(text) && (len(l.notes) > 0 || hasDigit(l.wording) || c.opensList(1, l) && !phrase.IsMatterHeading(text)) {
		return false
	}
	return l.bold || shouts(text) && wordCount(text) <= 5 || (l.gap || c.open == nil) && phrase.IsMatterHeading(text) && wordCount(text) <= 5 && !strings.Contains(strings.TrimRight(text, ":"), ":")
}

// dividesOptions reports whether a short line stands over options of the open
// question, as the name of a group or of a grid's scale does.
func (c *caster) dividesOptions(l *line) bool {
	next := c.line(1)
	switch {
	case c.open == nil || !l.short() || l.marker.kind == wordedMarker && c.answered:
		return false
	case c.last != nil && next.role == undecided && !next.asks() && siblings(c.last, next):
		return true
	case c.answered && (next.table != 0 && l.bold || phrase.IsMatterHeading(l.text())):
		return false
	}
	return c.opensList(1, l) || c.last != nil && c.last.marker.enumerates() && plainOption(next) && plainOption(c.line(2)) && !next.gap
}

// continuesWording reports whether a line under a question that has no options
// yet is part of it, and not a text page after it.
func (c *caster) continuesWording(l *line) bool {
	if c.open.role != question {
		return false
	}
	if above := c.line(-1); above.leads() && c.stemAsks && above.gap || above.role == instruction && slices.ContainsFunc(above.notes, phrase.AnnouncesText) {
		return false
	}
	b := c.lookBelow(l, 3)
	return c.open.wording == "" && !c.stemAsks || l.broken || l.asks() || b.answers || b.typed ||
		!l.gap && c.line(-1).role != instruction && !statesType(c.open) || unicode.IsLower(firstRune(l.text()))
}
