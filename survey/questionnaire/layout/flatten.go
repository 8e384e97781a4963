package layout

import (
	"strings"

	"canvass/survey/questionnaire/document"
	"canvass/survey/questionnaire/phrase"
)

// flattener turns blocks into lines. It gives a line its role where that
// needs no look at the lines around it.
type flattener struct {
	house  *houseStyle
	lines  []*line
	tables int
	asked  bool // the last line, instructions aside, asks something
}

func (f *flattener) blocks(blocks []document.Block) {
	for i := 0; i < len(blocks); i++ {
		if table, n := tabbedGrid(blocks[i:]); n > 0 {
			f.table(table)
			i += n - 1
			continue
		}
		switch b := blocks[i].(type) {
		case *document.Paragraph:
			f.lines = append(f.lines, f.paragraph(b)...)
		case *document.Table:
			f.table(b)
		}
	}
}

func (f *flattener) paragraph(p *document.Paragraph) []*line {
	var lines []*line
	whole := f.house.styled(p)
	instructs := f.house.setsApart(p) || f.house.instructs(p)
	number, gap := p.Number, p.Gap
	for _, s := range splitLines(whole, f.house.keyed) {
		if s = s.trim(); s.text == "" && (number == "" || strings.TrimSpace(whole.text) != "") {
			gap = true
			continue
		}
		s, banner := cutBanner(s)
		setting := false
		if f.house.keyed {
			s, setting = asField(s)
		}
		instructs := instructs || setting || number == "" && p.Heading == 0 && f.house.remarks(s)
		for _, part := range splitOptions(f.house.withAsideMarked(s)) {
			l := &line{
				Place: p.Place, indent: p.Indent, level: p.Heading, title: p.Title,
				gap: gap, broken: len(lines) > 0, listed: number != "",
				bold: banner || part.all(bold), italic: part.all(italic), tint: part.all(tinted),
			}
			if setting && !phrase.Leads(part.text) {
				l.anchor = toQuestionAbove
			}
			if l.listed {
				l.list = p.List
			}
			var answers []*line
			if !instructs {
				part, answers = l.cutAnswers(part, f.asked)
			}
			if part.text != "" || answers == nil && number != "" {
				lines = append(lines, l.read(number, part, instructs)...)
			}
			lines = append(lines, answers...)
			f.asked = answers == nil && (l.asks() || f.asked && l.role == instruction)
			number, gap = "", false
		}
	}
	return lines
}

// cutBanner takes off the signs that make a heading of plain text, as in "== Part 2 ==".
func cutBanner(s styled) (styled, bool) {
	const signs = "=*#-~"
	inner := strings.Trim(s.text, signs)
	start := strings.Index(s.text, inner)
	if start < 2 || len(s.text)-start-len(inner) < 2 || !hasLetter(inner) {
		return s, false
	}
	return s.slice(start, start+len(inner)).trim(), true
}

// splitLines cuts s at its line breaks, except those inside a sentence.
func splitLines(s styled, keyed bool) []styled {
	var lines []styled
	start := 0
	for i := range len(s.text) {
		if s.text[i] != '\n' {
			continue
		}
		before, after := strings.TrimSpace(s.text[start:i]), strings.TrimLeft(s.text[i+1:], " \t")
		unclosed := document.Unclosed(before) || inParentheses(before)
		runsOn := before != "" && !endsSentence(before) && startsLower(after) && !readMarker(after).firm
		if keyed && runsOn {
			key, _, _ := keyOf(after)
			runsOn = key == ""
		}
		if !unclosed && !runsOn || i-start > longestSpan {
			lines, start = append(lines, s.slice(start, i)), i+1
		}
	}
	return append(lines, s.from(start))
}
