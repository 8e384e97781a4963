package docx

import (
	"bytes"
	"strconv"
	"strings"

	"canvass/survey/questionnaire/document"
)

// properties are the settings of a paragraph and of its text, as they add up
// from styles and direct formatting.
type properties struct {
	name           string // of the style, in lower case
	list           string // numId
	level          int    // in the list; -1 when not stated
	outline        int
	left, hanging  int // twentieths of a point
	indented       bool
	format         document.Format
	font           string
	caps           bool
	struck, hidden bool
}

func (p *properties) setParagraph(pPr *node) {
	for _, n := range pPr.all() {
		switch n.name {
		case "numPr":
			if id := n.val("numId"); id != "" {
				p.list = id
			}
			p.level = number(n.val("ilvl"), p.level)
		case "outlineLvl":
			p.outline = max(0, number(n.attr("val"), 9)+1) % 10
		case "ind":
			p.indented = true
			p.left = number(n.attr("left"), number(n.attr("start"), p.left))
			p.hanging = number(n.attr("hanging"), -number(n.attr("firstLine"), -p.hanging))
		}
	}
}

func (p *properties) setRun(rPr *node) {
	for _, n := range rPr.all() {
		switch n.name {
		case "b":
			p.format.Bold = n.on()
		case "i":
			p.format.Italic = n.on()
		case "color":
			rgb, _ := strconv.ParseUint(n.attr("val"), 16, 24) // "auto" is black
			p.format.Color = document.RGB(uint8(rgb>>16), uint8(rgb>>8), uint8(rgb))
		case "rFonts":
			p.font = n.attr("ascii")
		case "caps":
			p.caps = n.on()
		case "strike":
			p.struck = n.on()
		case "dstrike":
			p.struck = p.struck || n.on()
		case "vanish":
			p.hidden = n.on()
		}
	}
}

// styles decodes a style when it is first used. Templates carry hundreds of
// unused ones, which would take longer to decode than the document.
type styles struct {
	source map[string][]byte
	chains map[string][]*node
}

func indexStyles(source []byte) *styles {
	s := &styles{source: map[string][]byte{}, chains: map[string][]*node{}}
	for {
		at := bytes.Index(source, []byte(`styleId=`))
		if at < 0 {
			return s
		}
		start := bytes.LastIndexByte(source[:at], '<')
		rest := source[at+len(`styleId=`):]
		if start < 0 || len(rest) == 0 {
			return s
		}
		id, _, _ := bytes.Cut(rest[1:], rest[:1])
		s.source[string(id)] = source[start:]
		source = rest
	}
}

// chain returns a style after the styles that it is based on.
func (s *styles) chain(id string) []*node {
	if chain, known := s.chains[id]; known || s.source[id] == nil {
		return chain
	}
	s.chains[id] = nil // ends a cycle
	style := firstElement(s.source[id])
	base := s.chain(style.val("basedOn"))
	base = base[max(0, len(base)-document.MaxDepth):len(base):len(base)]
	s.chains[id] = append(base, style)
	return s.chains[id]
}

// paragraph returns the properties that a paragraph style gives.
func (s *styles) paragraph(id string) properties {
	p := properties{level: -1}
	for _, style := range s.chain(id) {
		p.name = strings.ToLower(style.val("name"))
		if level, ok := strings.CutPrefix(p.name, "heading "); ok {
			p.outline = max(0, number(level, 0)) % 10
		}
		p.setParagraph(style.child("pPr"))
		p.setRun(style.child("rPr"))
	}
	return p
}
