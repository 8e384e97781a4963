package layout

import (
	"strings"

	"canvass/survey/questionnaire/document"
	"canvass/survey/questionnaire/phrase"
)

// houseStyle is how one document sets its instructions apart. It is learned
// from the instructions that are plain to see, and then finds the others.
type houseStyle struct {
	colors map[document.Color]vote
	looks  map[look]vote
	forms  [remarkForms]vote
	quotes vote // of the paragraphs set apart, those that ask something
	asked  bool // the line last sampled asks something
	keyed  bool // questions are given as lines of "Key: value"
}

// look is the format of a paragraph that is in one format throughout.
type look struct {
	style string
	document.Format
}

// vote counts the samples of a format, and those that are instructions.
type vote struct{ yes, all int }

func (v vote) with(yes bool) vote {
	if v.all++; yes {
		v.yes++
	}
	return v
}

// enough is how many samples settle what a format means.
const enough = 60

func learnHouseStyle(blocks []document.Block) *houseStyle {
	h := &houseStyle{colors: map[document.Color]vote{}, looks: map[look]vote{}, keyed: isKeyed(blocks)}
	for p := range document.Paragraphs(blocks) {
		if p.Heading > 0 || p.Title {
			continue
		}
		if l, ok := lookOf(p); ok && h.looks[l].all < enough {
			text := p.Text()
			// "Pick one" may be said to respondents or to the programmer, so it has no vote.
			if evident := p.Number == "" && evidentInstruction(text); evident || !phrase.IsHint(text) {
				h.looks[l] = h.looks[l].with(evident)
			}
		}
		if p.Aside {
			h.quotes = h.quotes.with(strings.Contains(p.Text(), "?"))
		}
		h.sampleColors(p)
		if p.Number == "" {
			h.sampleRemarks(h.styled(p))
		}
	}
	return h
}

func (h *houseStyle) sampleColors(p *document.Paragraph) {
	for i := 0; i < len(p.Runs); {
		color := p.Runs[i].Color
		var text strings.Builder
		for ; i < len(p.Runs) && p.Runs[i].Color == color; i++ {
			if color != 0 && h.colors[color].all < 4*enough {
				text.WriteString(p.Runs[i].Text)
			}
		}
		sample := text.String()
		if m := readMarker(sample); m.kind == labelMarker {
			sample = sample[len(m.typed):]
		}
		if hasLetter(sample) {
			evident := evidentInstruction(sample)
			v := h.colors[color].with(evident)
			v.all += points(!evident && strings.Contains(sample, "?"), 4) // a question in it counts heavily against
			h.colors[color] = v
		}
	}
}

func evidentInstruction(text string) bool {
	text = strings.TrimSpace(text)
	bracketed := text != "" && isBracket(text[0]) && closing(text) > len("<br/>")
	return bracketed || shouts(text) && wordCount(text) > 1 || opensWithInstruction(text)
}

// opensWithInstruction reports whether text, after any hint, opens with an instruction.
func opensWithInstruction(text string) bool {
	if phrase.IsInstruction(text) {
		return true
	}
	first, rest, more := strings.Cut(text, ". ")
	if more && phrase.IsHint(first) {
		return !phrase.IsHint(rest) && phrase.IsInstruction(rest)
	}
	return more && phrase.IsInstruction(first)
}

func lookOf(p *document.Paragraph) (look, bool) {
	l, seen := look{style: p.Style}, false
	for _, run := range p.Runs {
		if !hasLetter(run.Text) {
			continue
		}
		run.Bold = false // instructions stress their key words
		if seen && run.Format != l.Format {
			return look{}, false
		}
		l.Format, seen = run.Format, true
	}
	return l, seen && l != look{}
}

// instructs reports whether the whole paragraph is formatted as instructions are.
func (h *houseStyle) instructs(p *document.Paragraph) bool {
	l, ok := lookOf(p)
	v := h.looks[l]
	return ok && v.yes >= 3 && v.yes*5 >= v.all*3
}

// setsApart reports whether the paragraph is a quotation or a footnote in a
// document that does not put its questions' wording in those.
func (h *houseStyle) setsApart(p *document.Paragraph) bool {
	return p.Aside && (h.quotes.yes < 2 || h.quotes.yes*4 < h.quotes.all)
}

func (h *houseStyle) mark(f document.Format) mark {
	var m mark
	if f.Bold {
		m |= bold
	}
	if f.Italic {
		m |= italic
	}
	if f.Color != 0 {
		m |= tinted
		if v := h.colors[f.Color]; v.yes > 0 && v.yes*5 >= v.all*2 {
			m |= aside
		}
	}
	return m
}
