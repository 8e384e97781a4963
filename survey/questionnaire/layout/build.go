package layout

import (
	"cmp"
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/questionnaire/phrase"
)

// builder gathers lines that have their roles into a survey.
type builder struct {
	survey   *survey.Survey
	sections []section
	draft    *draft   // the question or named list being read
	drafts   []*draft // every question
	named    []*draft
	waiting  []*line // instructions for the question or option below
	display  *survey.Display
	previous *line
	matter   bool
	parent   string // the last label, which a question lettered "b)" extends
}

type section struct {
	block *survey.Block
	level int
}

// The levels of headings that have no heading style come after those that do.
const (
	wordedLevel = 10 + iota
	plainLevel
)

func build(lines []*line) *survey.Survey {
	b := builder{survey: &survey.Survey{Format: survey.Questionnaire}, previous: &line{}}
	if title := titleOf(lines); title != nil {
		b.survey.Title = title.text()
		lines = slices.DeleteFunc(lines, func(l *line) bool { return l == title })
	}
	for _, l := range lines {
		b.add(l)
		if l.role != heading {
			for _, s := range b.sections {
				s.block.Origin.EndLine = max(s.block.Origin.EndLine, l.EndLine)
			}
		}
		b.previous = l
	}
	circles := slices.ContainsFunc(lines, func(l *line) bool { return l.implies == survey.Single })
	for _, d := range b.drafts {
		d.finish(b.named, circles)
	}
	doubtStrays(b.drafts)
	b.settleTextPages()
	b.survey.Flow = withoutEmptyBlocks(b.survey.Flow)
	return b.survey
}

// doubtStrays marks the questions that have neither a number nor options, in a
// document that numbers nearly all of them.
func doubtStrays(drafts []*draft) {
	unnumbered := slices.DeleteFunc(slices.Clone(drafts), func(d *draft) bool { return d.Label != "" })
	if len(unnumbered)*5 > len(drafts) {
		return
	}
	for _, d := range unnumbered {
		if len(d.lists) == 0 {
			d.Doubt = cmp.Or(d.Doubt, "it has no number, unlike the other questions, and may be only text")
		}
	}
}

// titleOf returns the line in the title style, or else a first heading that
// has no equal and so is not a section's.
func titleOf(lines []*line) *line {
	if i := slices.IndexFunc(lines, func(l *line) bool { return l.title && l.role == heading }); i >= 0 {
		return lines[i]
	}
	if len(lines) < 2 || lines[0].role != heading || lines[0].marker.kind == wordedMarker || phrase.IsMatterHeading(lines[0].text()) {
		return nil
	}
	first := lines[0]
	equalled := slices.ContainsFunc(lines[1:], func(l *line) bool { return l.role == heading && l.level == first.level })
	if first.level > 0 && equalled || first.level == 0 && lines[1].role == question {
		return nil
	}
	return first
}

func (b *builder) add(l *line) {
	if l.role != prose {
		b.display = nil
	}
	switch l.role {
	case heading:
		b.openSection(l)
	case question:
		b.openQuestion(l)
	case listName:
		b.draft = &draft{Question: &survey.Question{}, head: l}
		b.named = append(b.named, b.draft)
	case instruction:
		b.instruct(l)
	case prose:
		b.prose(l)
	default:
		if d := b.owner(l); d != nil {
			d.add(l, b.origin(l), b.takeWaiting())
		} else if l.role == hint {
			b.prose(l)
		}
	}
}

// owner returns the question or named list that a line belongs to, or nil.
func (b *builder) owner(l *line) *draft {
	if l.owner != "" {
		for _, d := range slices.Backward(b.drafts[max(0, len(b.drafts)-2*lookahead):]) {
			if d.Label == l.owner {
				return d
			}
		}
	}
	return b.draft
}

func (b *builder) origin(l *line) survey.Origin {
	o := l.origin()
	if len(b.sections) > 0 {
		o.Section = b.sections[len(b.sections)-1].block.Title
	}
	return o
}

func (b *builder) append(n survey.Node) {
	if len(b.sections) == 0 {
		b.survey.Flow = append(b.survey.Flow, n)
		return
	}
	block := b.sections[len(b.sections)-1].block
	block.Children = append(block.Children, n)
}

func (b *builder) openSection(l *line) {
	level := l.level
	if level == 0 {
		level = plainLevel - points(l.marker.kind == wordedMarker, 1)
	}
	b.sections = slices.DeleteFunc(b.sections, func(s section) bool { return s.level >= level })
	block := &survey.Block{Title: l.text()}
	if l.marker.firm && l.marker.kind != nameMarker {
		block.Label = l.marker.label
	}
	b.append(block)
	b.sections = append(b.sections, section{block, level})
	block.Origin = b.origin(l)
	b.draft, b.matter = nil, phrase.IsMatterHeading(block.Title)
	b.note(l, l.notes...)
}

func (b *builder) note(l *line, texts ...string) {
	for _, text := range texts {
		b.survey.Notes = append(b.survey.Notes, survey.Instruction{Text: text, Origin: b.origin(l)})
	}
}

func (b *builder) takeWaiting() []*line {
	waiting := b.waiting
	b.waiting = nil
	return waiting
}

func (b *builder) openQuestion(l *line) {
	q := &survey.Question{Header: survey.Header{Label: l.marker.label, Origin: b.origin(l)}}
	if l.marker.kind == letterMarker {
		q.Label = b.parent + q.Label
	} else {
		b.parent = q.Label
	}
	if b.matter {
		b.leaveMatter()
		q.Origin = b.origin(l)
	}
	b.draft = &draft{Question: q, head: l, wording: []string{l.wording}, blank: l.blank}
	for _, above := range b.takeWaiting() {
		b.draft.instruct(above, nil)
	}
	b.draft.instruct(l, nil)
	b.drafts = append(b.drafts, b.draft)
	b.append(q)
}

// leaveMatter closes a section of notes that runs into the questions with no
// heading between.
func (b *builder) leaveMatter() {
	b.matter = false
	if last := len(b.sections) - 1; last >= 0 {
		b.sections = b.sections[:last]
	}
}

func (b *builder) instruct(l *line) {
	switch {
	case l.anchor == toQuestionBelow && !b.coversSection(l), l.anchor == toOptionBelow:
		b.waiting = append(b.waiting, l)
	case b.draft == nil || b.draft.head.role != question || l.anchor == toNothing || l.anchor == toQuestionBelow:
		b.note(l, l.notes...)
	case l.anchor == toOptionAbove:
		b.draft.instruct(l, b.draft.lastCell())
	default:
		b.draft.instruct(l, nil)
	}
}

// coversSection reports whether an instruction above the first question of a
// section, or of the document, is about more than that question.
func (b *builder) coversSection(l *line) bool {
	if b.draft != nil || len(b.waiting) > 0 || l.statesType() && !slices.ContainsFunc(l.notes, isLong) {
		return false
	}
	return !l.leads()
}

// isField reports whether text is a name and a value, as on a cover.
func isField(text string) bool {
	name, _, found := strings.Cut(text, ": ")
	return found && wordCount(name) <= 3
}

func isLong(text string) bool { return wordCount(text) > 8 }

// longestPage is the length in bytes past which text goes on to another page.
const longestPage = 8000

// prose adds text for respondents to a text page, and other text to the notes.
func (b *builder) prose(l *line) {
	announced := b.previous.announcesText()
	inSection := len(b.sections) > 0 && b.sections[0].level <= wordedLevel
	cover := len(b.drafts) == 0 && (!inSection || l.listed || l.marker.enumerates() || isField(l.text()))
	text := l.text()
	if l.marker.enumerates() {
		text = l.wording
	}
	switch {
	case b.display != nil && len(b.display.Text.Plain) < longestPage:
		b.display.Text.Plain += " " + text
		b.display.Origin.EndLine = l.EndLine
	case announced || !b.matter && !cover:
		b.display = &survey.Display{Header: survey.Header{Origin: b.origin(l)}, Text: survey.Text{Plain: text}}
		b.append(b.display)
	default:
		b.note(l, cmp.Or(text, l.text()))
	}
	b.note(l, l.notes...)
	if b.draft != nil && len(b.draft.lists) == 0 {
		b.draft = nil
	}
}

// withoutEmptyBlocks drops the sections that show respondents nothing.
func withoutEmptyBlocks(nodes []survey.Node) []survey.Node {
	return slices.DeleteFunc(nodes, func(n survey.Node) bool {
		block, ok := n.(*survey.Block)
		if ok {
			block.Children = withoutEmptyBlocks(block.Children)
		}
		return ok && len(block.Children) == 0
	})
}
