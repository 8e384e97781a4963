package layout

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"canvass/survey"
	"canvass/survey/questionnaire/phrase"
)

// longestName is the most words in the name of a list.
const longestName = 4

// citations counts the runs of words in a document's instructions.
type citations map[string]int

func nameWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func citationsIn(lines []*line) citations {
	c := citations{}
	for _, l := range lines {
		for _, note := range l.notes {
			words := nameWords(note)
			for i := range words {
				for n := 1; n <= longestName && i+n <= len(words); n++ {
					c[strings.Join(words[i:i+n], " ")]++
				}
			}
		}
	}
	return c
}

// name returns what a line would be cited as: its words before any colon or dash.
func (l *line) name() string {
	text := l.text()
	if text == "" && len(l.notes) > 0 {
		text = l.notes[0]
	}
	if i := strings.IndexAny(text, ":–—("); i > 0 {
		text = text[:i]
	}
	text, _, _ = strings.Cut(text, " - ")
	return strings.Join(nameWords(text), " ")
}

// namesList reports whether a line heads a list that stands outside any
// question and that an instruction cites.
func (c *caster) namesList(l *line) bool {
	if !c.headsLooseList(l) {
		return false
	}
	name := l.name()
	several := strings.Contains(name, " ")
	switch {
	case c.cited[name] == 0 || l.marker.kind != wordedMarker && phrase.Leads(name) || !several && phrase.ColumnOf(name) != phrase.NoColumn:
		return false
	case l.role == instruction: // which counts as a citation of itself
		return several && c.cited[name] > 1 && (c.open == nil || c.answered && l.gap && len(phrase.Topics(name)) == 0)
	case l.marker.kind == labelMarker && (c.prefixes[l.marker.prefix()] || l.statesType()):
		return false // a question
	}
	return len(name) > 4 && !startsLower(l.text()) && (several || l.marker.kind == nameMarker || l.level > 0 || l.bold)
}

// headsLooseList reports whether a short line stands over a list that need not
// be the open question's.
func (c *caster) headsLooseList(l *line) bool {
	first := c.line(1)
	switch {
	case l.asks() || l.code != "" || wordCount(l.wording) > 8 || l.marker.enumerates() || l.listed && l.level == 0:
		return false
	case c.awaiting() && l.level == 0 && (!l.gap || l.marker.kind == noMarker && !l.invites()):
		return false
	case c.last != nil && siblings(c.last, first) && first.marker.value > 1:
		return false // inside a list
	case c.last != nil && c.last.marker.kind == letterMarker && first.marker.kind == numberMarker:
		return false // over the scale of a grid
	}
	return c.opensList(1, l) || first.role == instruction && c.opensList(2, l)
}

// takeNamedLists puts copies of the lists that the question cites before its own options.
func (d *draft) takeNamedLists(named []*draft) {
	taken := map[string]bool{}
	for _, source := range named {
		name := " " + source.head.name() + " "
		cites := func(in survey.Instruction) bool {
			return strings.Contains(" "+strings.Join(nameWords(in.Text), " ")+" ", name) && !phrase.Leads(in.Text)
		}
		citation := slices.IndexFunc(d.Instructions, cites)
		if len(source.lists) == 0 || taken[name] || citation < 0 {
			continue
		}
		taken[name] = true
		source.lists[0].fill()
		to := d.listFor(source.lists[0], d.Instructions[citation].Text)
		to.Cells = append(d.copyCells(source), to.Cells...)
		for i, cell := range to.Cells {
			if cell.CodeImplied {
				cell.Code = strconv.Itoa(i + 1)
			}
		}
	}
}

// listFor returns the axis that a cited list goes on. Options of the question's
// own are either additions to it, such as "None", or the other side of a grid.
func (d *draft) listFor(cited *list, citation string) *survey.List {
	own := d.Rows.Cells
	key, _, _ := strings.Cut(citation, ":")
	axis, stated := phrase.ListHeading(key)
	if stated && axis == survey.Cols && len(own) > 0 {
		return &d.Cols
	}
	additions := len(own) > 0 && (own[0].CodeImplied && own[0].Label == "" && len(own) <= 2 || !own[0].CodeImplied &&
		!slices.ContainsFunc(cited.cells, func(c *survey.Cell) bool { return c.Code == own[0].Code }))
	if len(own) == 0 || additions || len(d.Cols.Cells) > 0 {
		return &d.Rows
	}
	if stated || len(d.lists) == 1 && d.lists[0].headed && d.lists[0].axis == survey.Cols {
		d.Rows.Cells, d.Cols.Cells = nil, own
		return &d.Rows
	}
	return &d.Cols
}

// copyCells copies a named list's options, with the instructions beside them.
func (d *draft) copyCells(source *draft) []*survey.Cell {
	copies := map[*survey.Cell]*survey.Cell{}
	var cells []*survey.Cell
	for _, cell := range source.lists[0].cells {
		c := *cell
		copies[cell], cells = &c, append(cells, &c)
	}
	for _, in := range source.Instructions {
		if in.Cell = copies[in.Cell]; in.Cell != nil {
			d.Instructions = append(d.Instructions, in)
		}
	}
	return cells
}
