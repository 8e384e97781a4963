package docx

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"canvass/survey/questionnaire/document"
)

const levels = 9

// numbering counts automatic numbers as Word does: lists with one abstract
// definition share their counters, and a list that overrides a level's start
// restarts that level when it first uses it.
type numbering struct {
	abstracts map[string]*node
	linked    map[string]*node // abstract definitions by the list style that they define
	lists     map[string]*node
	counters  map[*node]*[levels]counter
	begun     map[listLevel]bool
}

type counter struct {
	value   int
	running bool
}

type listLevel struct {
	list  string
	level int
}

func newNumbering() *numbering {
	return &numbering{
		abstracts: map[string]*node{}, linked: map[string]*node{}, lists: map[string]*node{},
		counters: map[*node]*[levels]counter{}, begun: map[listLevel]bool{},
	}
}

func (n *numbering) define(e *node) {
	switch e.name {
	case "abstractNum":
		n.abstracts[e.attr("abstractNumId")] = e
		if style := e.val("styleLink"); style != "" {
			n.linked[style] = e
		}
	case "num":
		n.lists[e.attr("numId")] = e
	}
}

// list is one numbered list with the definition behind it.
type list struct{ own, abstract *node }

func (n *numbering) list(id string) list {
	own := n.lists[id]
	abstract := n.abstracts[own.val("abstractNumId")]
	if linked := n.linked[abstract.val("numStyleLink")]; linked != nil {
		abstract = linked
	}
	return list{own, abstract}
}

func atLevel(parent *node, name string, level int) *node {
	for _, c := range parent.all() {
		if c.name == name && number(c.attr("ilvl"), 0) == level {
			return c
		}
	}
	return nil
}

func (l list) level(level int) *node {
	if own := atLevel(l.own, "lvlOverride", level).child("lvl"); own != nil {
		return own
	}
	return atLevel(l.abstract, "lvl", level)
}

// levelOf returns the level that is tied to a paragraph style, or the first.
func (l list) levelOf(style string) int {
	for i := range levels {
		if style != "" && l.level(i).val("pStyle") == style {
			return i
		}
	}
	return 0
}

func (l list) override(level int) string {
	return atLevel(l.own, "lvlOverride", level).val("startOverride")
}

func (l list) start(level int) int {
	return number(l.override(level), number(l.level(level).val("start"), 0))
}

// number counts a paragraph, and gives it its number and the indent of its level.
func (n *numbering) number(p *document.Paragraph, props properties) {
	l := n.list(props.list)
	if l.abstract == nil {
		return
	}
	level := min(props.level, levels-1)
	if level < 0 {
		level = l.levelOf(p.Style)
	}
	counts := n.count(l, listLevel{props.list, level})
	p.Number = l.label(level, counts)
	if p.Number != "" {
		p.List = number(props.list, 0)*levels + level + 1
	}
	if !props.indented {
		props.setParagraph(l.level(level).child("pPr"))
		p.Indent = props.indent()
	}
}

func (n *numbering) count(l list, at listLevel) *[levels]counter {
	counts := n.counters[l.abstract]
	if counts == nil {
		counts = new([levels]counter)
		n.counters[l.abstract] = counts
	}
	if !n.begun[at] && l.override(at.level) != "" {
		counts[at.level].running = false
	}
	n.begun[at] = true
	for i := range at.level + 1 {
		if !counts[i].running {
			counts[i] = counter{l.start(i), true}
		} else if i == at.level {
			counts[i].value++
		}
	}
	for i := at.level + 1; i < levels; i++ {
		if counts[i].running && at.level < number(l.level(i).val("lvlRestart"), i) {
			counts[i].running = false
		}
	}
	return counts
}

// label fills in a level's pattern, such as "Q%1.%2".
func (l list) label(level int, counts *[levels]counter) string {
	definition := l.level(level)
	pattern := definition.val("lvlText")
	if definition.val("numFmt") == "bullet" {
		return bullet(pattern, definition.child("rPr").child("rFonts").attr("ascii"))
	}
	for i := range level + 1 {
		if field := "%" + strconv.Itoa(i+1); strings.Contains(pattern, field) {
			format := l.level(i).find("numFmt").attr("val")
			if definition.child("isLgl").on() {
				format = "decimal"
			}
			pattern = strings.ReplaceAll(pattern, field, formatNumber(counts[i].value, format))
		}
	}
	return strings.TrimSpace(pattern)
}

func bullet(pattern, font string) string {
	code, _ := utf8.DecodeRuneInString(pattern)
	if r := document.Symbol(font, code); pattern != "" && r != 'o' {
		return string(r)
	}
	return "•" // also for Word's second-level "o", which says nothing of the answer
}

func formatNumber(n int, format string) string {
	switch {
	case format == "none":
		return ""
	case n < 1 || n >= 4000:
	case format == "lowerLetter":
		return strings.Repeat(string(rune('a'+(n-1)%26)), (n-1)/26+1)
	case format == "upperLetter":
		return strings.ToUpper(formatNumber(n, "lowerLetter"))
	case format == "lowerRoman":
		return strings.ToLower(roman(n))
	case format == "upperRoman":
		return roman(n)
	case format == "decimalZero" && n < 10:
		return "0" + strconv.Itoa(n)
	}
	return strconv.Itoa(n)
}

func roman(n int) string {
	var out string
	numerals := strings.Fields("M CM D CD C XC L XL X IX V IV I")
	for i, value := range [...]int{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1} {
		out += strings.Repeat(numerals[i], n/value)
		n %= value
	}
	return out
}
