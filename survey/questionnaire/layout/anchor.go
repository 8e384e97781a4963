package layout

import (
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/questionnaire/phrase"
)

// anchor is what an instruction on a line of its own belongs to.
type anchor int8

const (
	unanchored anchor = iota
	toQuestionAbove
	toQuestionBelow
	toOptionAbove
	toOptionBelow
	toNothing // a note on the cover, a section or a text page
)

// stretch is a run of instruction lines, with the lines on either side.
type stretch struct {
	lines        []*line
	above, below *line
	last         bool // it ends the document
}

func stretches(lines []*line) []stretch {
	var found []stretch
	edge := &line{role: heading}
	for i := 0; i < len(lines); i++ {
		if lines[i].role != instruction {
			continue
		}
		s, start := stretch{above: edge, below: edge}, i
		for i < len(lines) && lines[i].role == instruction {
			i++
		}
		if s.lines = lines[start:i]; start > 0 {
			s.above = lines[start-1]
		}
		if s.last = i == len(lines); !s.last {
			s.below = lines[i]
		}
		found = append(found, s)
	}
	return found
}

// habit is where a document's author puts things, counted where there is no doubt.
type habit struct {
	baseAbove, typeAbove int // above the wording, less below it
	opened               int // questions with a base right above them
	questions            int
}

// opensWithBase reports whether a good share of the questions have a base above them.
func (h habit) opensWithBase() bool {
	return h.baseAbove > 0 && h.opened > 1 && h.opened*4 >= h.questions
}

func habitOf(all []stretch) habit {
	var h habit
	for _, s := range all {
		side := 0
		switch {
		case s.below.role == question && !s.above.inHead():
			side = 1
		case s.above.inHead() && (s.below.role == option || s.below.role == listHeading):
			side = -1
		}
		h.opened += points(s.below.role == question && s.lines[len(s.lines)-1].leads(), 1)
		h.baseAbove += points(slices.ContainsFunc(s.lines, (*line).leads), side)
		h.typeAbove += points(slices.ContainsFunc(s.lines, (*line).statesType), side)
	}
	return h
}

// inHead reports whether the line is part of a question above its options.
func (l *line) inHead() bool { return l.role == question || l.role == moreWording || l.role == hint }

// placeInstructions anchors every instruction line.
func placeInstructions(lines []*line) {
	all := stretches(lines)
	h := habitOf(all)
	for _, l := range lines {
		h.questions += points(l.role == question, 1)
	}
	for _, s := range all {
		turn := s.turn(h)
		for i, l := range s.lines {
			if l.anchor == unanchored {
				l.anchor = s.anchorOf(l, i >= turn)
			}
		}
	}
}

func (s stretch) anchorOf(l *line, looksDown bool) anchor {
	inQuestion := s.above.inHead() || s.above.role == option || s.above.role == answerSpace || s.above.role == listHeading
	under := l.broken || l.indent > s.above.indent+indentSlack && s.above.table == 0
	switch {
	case s.above.role == option && l == s.lines[0] && under && !l.gap && !l.leads():
		return toOptionAbove
	case s.above.role == option && s.below.role == option && l.leads() && siblings(s.above, s.below) && s.below.marker.value != 1:
		return toOptionBelow
	case inQuestion && !looksDown:
		return toQuestionAbove
	case s.below.role == question:
		return toQuestionBelow
	}
	return toNothing
}

// turn returns the index of the first instruction that is about what stands
// below the stretch.
func (s stretch) turn(h habit) int {
	switch s.below.role {
	case question, prose, heading, listName:
	default:
		return len(s.lines)
	}
	if s.below.level > 0 && (s.below.role == heading || h.baseAbove <= 0) {
		return s.closingNote()
	}
	for i := range s.lines {
		if s.looksDown(i, h) {
			return i
		}
	}
	return len(s.lines)
}

// looksDown reports whether one instruction is about what stands below it.
func (s stretch) looksDown(i int, h habit) bool {
	l, text := s.lines[i], strings.Join(s.lines[i].notes, " ")
	last, beforeQuestion := i == len(s.lines)-1, s.below.role == question
	inBasesPlace := last && beforeQuestion && h.opensWithBase() && (l.gap || s.above.table != 0)
	switch {
	case s.last && i == 0 && s.above.inHead() && l.about(survey.AboutRequired):
		return false // it is said of the last question, not of them all
	case s.last && last && l.gap && !l.statesType() && !l.leads() && !hasDigit(text) && wordCount(text) <= 3:
		return true // the farewell
	case l.anchor == toQuestionAbove || l.routes() && !l.leads():
		return false
	case l.broken && !l.gap && s.above.inHead() && !s.below.broken && !l.names(s.below.marker):
		return false // it ends the paragraph of the wording above
	case l.announcesText():
		return s.below.role == prose || !s.above.inHead()
	case beforeQuestion && l.names(s.below.marker):
		return true
	case l.leads():
		return !s.above.inHead() || h.baseAbove > 0 || l.gap && !s.below.gap || h.baseAbove == 0 && (l.gap || !s.below.gap)
	case inBasesPlace && (!s.above.inHead() || i > 0 && !l.statesType()):
		// Unless it is plainly about the list above, it is a base in words that are not known.
		return !phrase.IsInstruction(text) || !l.about(survey.AboutRange, survey.AboutOrder, survey.AboutAnchor, survey.AboutExclusive)
	case l.statesType() && (h.typeAbove != 0 || !beforeQuestion):
		return h.typeAbove > 0 && beforeQuestion
	}
	parted := func(next *line) bool { return next.gap || next.routes() }
	return l.gap && !s.below.gap && !l.about(survey.AboutRange) && !slices.ContainsFunc(s.lines[i+1:], parted)
}

// names reports whether an instruction on the line holds a question's label.
func (l *line) names(m marker) bool {
	return m.kind != numberMarker && hasLetter(m.label) && slices.ContainsFunc(l.notes, func(note string) bool {
		return slices.Contains(nameWords(note), strings.ToLower(m.label))
	})
}

// closingNote returns the index of a note that announces a text page, and
// so is not about the last question.
func (s stretch) closingNote() int {
	for i, l := range s.lines {
		if l.announcesText() {
			return i
		}
	}
	return len(s.lines)
}
