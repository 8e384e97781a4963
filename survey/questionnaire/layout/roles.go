package layout

import (
	"cmp"
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/questionnaire/phrase"
)

// caster goes down the lines and gives each its role, from the line itself,
// the question that is open above it and the lines below it.
type caster struct {
	lines []*line
	at    int

	// Of the whole document.
	labelled  bool  // its questions mostly have labels such as Q1, not bare numbers
	nextAsked []int // for each line, the next bare number below it that asks something
	cited     citations
	asking    map[string]bool // the prefixes of the labels that ask something
	slotted   bool            // its questions mostly have an instruction right below their wording

	// Of the lines so far.
	labels   map[string]bool // of the questions; "" for an unnumbered one
	prefixes map[string]bool // the letters or the word that those labels start with
	previous *line           // the last question with a bare number
	matter   bool            // in a part that holds no questions
	begun    bool            // past the cover

	open     *line // the question or named list that options would belong to
	answered bool  // it has options or a blank
	stemAsks bool  // its wording has asked something
	last     *line // its last option
}

func assignRoles(lines []*line) {
	c := caster{
		lines: lines, labelled: mostlyLabelled(lines), nextAsked: nextAsked(lines), cited: citationsIn(lines),
		labels: map[string]bool{}, prefixes: map[string]bool{}, asking: askingPrefixes(lines),
		slotted: mostlySlotted(lines),
	}
	for c.at = range lines {
		l := lines[c.at]
		switch {
		case (l.role == undecided || l.role == instruction) && c.namesList(l):
			l.role = listName
		case l.role == undecided:
			c.cast(l)
		case l.role == question && c.matter && !l.asks() && !c.lookBelow(l, 0).typed:
			l.role = prose // a numbered row of a table of test cases or changes
		}
		c.follow(l)
	}
}

func mostlyLabelled(lines []*line) bool {
	balance := 0
	for _, l := range lines {
		if m := l.marker; l.asks() {
			balance += points(m.lettered() || m.dotted(), 1) - points(m.kind == numberMarker, 1)
		}
	}
	return balance > 1
}

func askingPrefixes(lines []*line) map[string]bool {
	prefixes := map[string]bool{}
	for _, l := range lines {
		if l.marker.lettered() && l.asks() {
			prefixes[l.marker.prefix()] = true
		}
	}
	return prefixes
}

func mostlySlotted(lines []*line) bool {
	asked, slotted := 0, 0
	for i, l := range lines[:max(0, len(lines)-1)] {
		if l.asks() {
			asked++
			slotted += points(lines[i+1].role == instruction, 1)
		}
	}
	return slotted > 2 && slotted*2 > asked
}

// fillsSlot reports whether a line stands where the document's other questions
// have their instruction, and has an instruction's words.
func (c *caster) fillsSlot(l *line) bool {
	next := c.line(1)
	return c.slotted && c.line(-1) == c.open && endsSentence(c.open.wording) && !c.open.statesType() &&
		!l.marker.enumerates() && !l.listed && l.code == "" && !l.asks() && !next.statesType() && phrase.NamesType(l.text())
}

func nextAsked(lines []*line) []int {
	numbers := make([]int, len(lines))
	for i := len(lines) - 2; i >= 0; i-- {
		numbers[i] = numbers[i+1]
		if next := lines[i+1]; next.role == undecided && next.marker.kind == numberMarker && next.asks() {
			numbers[i] = next.marker.value
		}
	}
	return numbers
}

// line returns the line that many below the current one, or an empty heading.
func (c *caster) line(offset int) *line {
	if i := c.at + offset; i >= 0 && i < len(c.lines) {
		return c.lines[i]
	}
	return &line{role: heading}
}

// awaiting reports whether a question is open that has nothing to answer with yet.
func (c *caster) awaiting() bool { return c.open != nil && !c.answered }

func (c *caster) cast(l *line) {
	switch {
	case c.fillsSlot(l):
		l.makeInstruction()
	case c.isQuestion(l):
		l.role = question
	case c.isOption(l):
		l.marker.firm = l.marker.firm || l.marker.kind == labelMarker && extends(l.marker.label, c.open.marker.label)
		l.makeOption()
	case c.isHeading(l):
		l.role = heading
	case c.isUnmarkedInstruction(l):
		l.makeInstruction()
	case !c.awaiting() || !c.continuesWording(l):
		l.role = prose
	case (l.italic && !c.open.italic || l.isNote()) && c.stemAsks && !l.asks():
		l.role = hint
	default:
		l.role = moreWording
	}
}

func (l *line) makeInstruction() {
	l.role, l.notes = instruction, []string{strings.TrimSpace(l.text() + " " + strings.Join(l.notes, " "))}
}

// follow brings the state up to date with a line that has its role.
func (c *caster) follow(l *line) {
	switch l.role {
	case question:
		c.matter, c.begun = false, true
		c.labels[l.marker.label], c.prefixes[cmp.Or(l.marker.word, l.marker.prefix())] = true, true
		if l.marker.kind == numberMarker {
			c.previous = l
		}
		fallthrough
	case listName:
		c.open, c.answered, c.stemAsks, c.last = l, l.blank, l.asks(), nil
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

func (c *caster) isOption(l *line) bool {
	if c.open == nil || l.level > 0 || !hasContent(l.text()) {
		return false
	}
	m, above := l.marker, c.line(-1)
	inSeries := siblings(l, c.line(1)) || c.last != nil && siblings(c.last, l)
	switch {
	case m.enumerates() && !hasContent(l.wording):
		return m.kind == numberMarker && len(l.notes) == 0 && !l.listed // a point of a scale
	case m.enumerates() && l.bold && !inSeries && l.code == "":
		return c.last != nil && c.last.bold || isSpecialCode(m.label) // or else a numbered heading
	case m.enumerates() || l.listed || l.code != "":
		return true
	case m.kind == numberMarker && (inSeries || c.answered && isSpecialCode(m.label)):
		return true
	case m.kind == labelMarker && inSeries:
		return true
	case above.role == option && l.blank && wordCount(l.wording) <= 5:
		return !shouts(l.wording) && !above.listed // "Other: ____"
	case above.unmarkedOption():
		return !l.asks() && (!l.gap || above.gap && l.couldBeOption()) && l.bold == above.bold && l.tint == above.tint
	case above.role == listHeading:
		return true
	}
	worded := hasContent(c.open.wording+above.wording) && (!endsSentence(l.wording) || !phrase.IsRemark(l.text()))
	return worded && l.couldBeOption() && c.line(1).couldBeOption() && (c.last == nil || above.role == instruction)
}

func (c *caster) isHeading(l *line) bool {
	const longestStyled, longestPlain = 20, 5
	text, next := l.text(), c.line(1)
	switch {
	case l.level > 0 || l.title:
		return wordCount(text) <= longestStyled
	case !l.short() || !hasLetter(text) || l.listed && !l.bold || l.marker.firm && startsLower(l.wording):
		return false
	case c.line(-1) == c.open && c.open.wording == "":
		return false // the wording under a label
	case l.invites() && next.broken && next.role != instruction && !next.italic:
		return false // the opening words of a paragraph
	case c.dividesOptions(l):
		return false
	case l.marker.kind == wordedMarker:
		return true
	case c.begun && shouts(text) && (len(l.notes) > 0 || hasDigit(l.wording)):
		return false // an instruction
	case l.bold:
		return true
	case wordCount(text) > longestPlain:
		return false
	}
	apart := l.gap && next.gap && next.marker.firm && startsWord(text) && !strings.ContainsRune(",:", lastRune(text))
	return shouts(text) || apart || (l.gap || c.open == nil) && !isField(text) && phrase.IsMatterHeading(text)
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
	case c.answered && (next.table != 0 && l.bold && !shouts(l.text()) || phrase.IsMatterHeading(l.text())):
		return false
	case c.opensList(1, l):
		return true
	}
	return c.last != nil && c.last.marker.enumerates() && !next.gap && next.couldBeOption() && c.line(2).couldBeOption()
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
		return !c.awaiting() // it opens the base on the next line
	case c.open == nil:
		return false
	case c.answered && l.marker.lettered():
		// It is about a question, or else it is a text page with a label.
		return !l.gap || !startsWord(l.wording) || c.prefixes[l.marker.prefix()]
	case c.dividesOptions(l) && (c.last != nil || l.bold && !c.open.bold && c.stemAsks):
		return true
	}
	return (c.stemAsks || c.answered || c.open.invites()) && speaksOfProgramming(l)
}

// speaksOfProgramming reports whether a sentence at a question is about
// something that respondents are never told.
func speaksOfProgramming(l *line) bool {
	const longest = 25
	if wordCount(l.wording) > longest {
		return false
	}
	if phrase.IsRemark(l.text()) || (l.italic || l.tint) && (l.routes() || phrase.Leads(l.text()) && !endsSentence(l.wording)) {
		return true
	}
	return slices.ContainsFunc(phrase.Topics(l.text()), func(t survey.Topic) bool {
		switch t {
		case survey.AboutOrder, survey.AboutAnchor, survey.AboutExclusive:
			return true
		case survey.AboutRange:
			return isField(l.text()) && hasDigit(l.wording) && !endsSentence(l.wording)
		case survey.AboutType:
			return wordCount(l.wording) <= 4 && hasDigit(l.wording)
		case survey.AboutBase, survey.AboutTerminate, survey.AboutSkip, survey.AboutMask:
			return (l.italic || l.tint) && hasDigit(l.wording) // their words are everyday ones
		}
		return false
	})
}

// continuesWording reports whether a line under a question that has no options
// yet is part of it, and not a text page after it.
func (c *caster) continuesWording(l *line) bool {
	above := c.line(-1)
	switch {
	case c.open.role != question || above.announcesText() && (above.anchor != toQuestionAbove || c.open.wording != "") || above.leads() && above.gap && c.stemAsks:
		return false
	case c.open.wording == "" && !c.stemAsks, l.broken, l.asks(), startsLower(l.text()):
		return true
	}
	b := c.lookBelow(l, 3)
	return b.answers || b.typed || !l.gap && above.role != instruction && !c.open.statesType()
}
