package layout

import (
	"slices"
	"strconv"
	"strings"

	"canvass/survey"
)

// draft is a question, or a named list, whose lines are still being gathered.
type draft struct {
	*survey.Question
	head       *line
	wording    []string
	hints      []string
	lists      []*list
	blank      bool
	strayTicks int  // tick boxes with no option beside them
	parted     bool // something other than an option came last
}

func (d *draft) add(l *line, origin survey.Origin, above []*line) {
	d.Origin.EndLine = max(d.Origin.EndLine, l.EndLine)
	switch l.role {
	case moreWording:
		d.wording, d.blank = append(d.wording, l.text()), d.blank || l.blank
	case hint:
		d.hints = append(d.hints, l.text())
	case answerSpace:
		d.blank = true
		d.strayTicks += points(l.implies != survey.Unstated, 1)
	case listHeading:
		d.lists = append(d.lists, &list{axis: l.axis, headed: true, table: l.table})
	case option:
		if hasContent(l.bare) || l.marker.kind == numberMarker && len(l.notes) == 0 {
			cell := d.addOption(l, origin)
			for _, note := range append(above, l) {
				d.instruct(note, cell)
			}
			return
		}
	}
	d.instruct(l, nil) // with a row that only stands for a piped list
}

func (d *draft) instruct(l *line, cell *survey.Cell) {
	origin := l.origin()
	origin.Section = d.Origin.Section
	for _, text := range l.notes {
		d.Instructions = append(d.Instructions, survey.Instruction{Text: text, Origin: origin, Cell: cell})
	}
	d.Origin.EndLine = max(d.Origin.EndLine, l.EndLine)
	d.parted = cell == nil
}

func (d *draft) addOption(l *line, origin survey.Origin) *survey.Cell {
	if len(d.lists) == 0 {
		d.lists = append(d.lists, &list{table: l.table})
	} else if last := d.lists[len(d.lists)-1]; last.endsBefore(l, d.parted) {
		d.lists = append(d.lists, last.cutCountdown(l))
	}
	last := d.lists[len(d.lists)-1]
	cell := &survey.Cell{Header: survey.Header{Origin: origin}}
	if last.codes == nil {
		last.codes = map[string]bool{}
	}
	last.codes[l.statedCode()] = true
	last.lines, last.cells = append(last.lines, l), append(last.cells, cell)
	return cell
}

func (d *draft) lastCell() *survey.Cell {
	if len(d.lists) == 0 || len(d.lists[len(d.lists)-1].cells) == 0 {
		return nil
	}
	cells := d.lists[len(d.lists)-1].cells
	return cells[len(cells)-1]
}

// distinctLists leaves out the lists that add no options.
func (d *draft) distinctLists() []*list {
	var lists []*list
	moved := map[*survey.Cell]*survey.Cell{}
	for _, s := range d.lists {
		switch i := slices.IndexFunc(lists[:min(len(lists), 4)], s.restates); {
		case i >= 0:
			for j, cell := range s.cells {
				moved[cell] = lists[i].cells[j]
			}
		case len(lists) > 0 && s.table != 0 && len(s.lines) > 0 && !slices.ContainsFunc(s.lines, func(l *line) bool { return !l.isTarget() }):
			d.Instructions = slices.DeleteFunc(d.Instructions, func(in survey.Instruction) bool { return slices.Contains(s.cells, in.Cell) })
		case len(lists) > 0 && len(s.cells) == 1 && !s.headed && s.lines[0].marker.kind != noMarker && s.lines[0].marker.value <= 1:
			moved[s.cells[0]] = nil // a numbered note
			d.Instructions = append(d.Instructions, survey.Instruction{Text: s.cells[0].Text.Plain, Origin: s.cells[0].Origin})
		case len(lists) > 0 && lists[len(lists)-1].standsIn() && s.headed && s.axis == survey.Rows && s.table == 0:
			for _, cell := range lists[len(lists)-1].cells {
				moved[cell] = nil
			}
			lists[len(lists)-1] = s
		default:
			lists = append(lists, s)
		}
	}
	for i, in := range d.Instructions {
		if to, ok := moved[in.Cell]; ok {
			d.Instructions[i].Cell = to
		}
	}
	return lists
}

// finish settles the question's wording, lists and type.
func (d *draft) finish(named []*draft, circles bool) {
	d.settleWording()
	d.lists = slices.DeleteFunc(d.lists, func(s *list) bool { return len(s.cells) == 0 && (s.table == 0 || s.axis == survey.Cols) })
	for _, s := range d.lists {
		d.takeTotal(s)
		s.fill()
	}
	d.settleAxes()
	d.takeNamedLists(named)
	d.implyType(circles)
	if d.strayTicks > 2 {
		d.Doubt = "its tick boxes stand apart from its options, as when a table is saved as text"
	}
	if d.Text.Plain == "" {
		d.Doubt = "no wording was found for it"
	}
}

// takeTotal makes an instruction of a last row that gives the sum of the others.
func (d *draft) takeTotal(s *list) {
	last := len(s.lines) - 1
	if last < 2 {
		return
	}
	l := s.lines[last]
	text := squeeze(strings.Join(slices.Concat([]string{l.bare, l.code}, l.notes), " "))
	numbered := l.marker.enumerates() && l.marker.kind != bulletMarker
	sums := hasLetter(l.bare) && wordCount(text) <= 6 && strings.HasSuffix(strings.TrimRight(text, " %"), " 100")
	if numbered || !sums || slices.ContainsFunc(s.lines[:last], func(l *line) bool { return hasDigit(l.bare) || len(l.code) > 1 }) {
		return
	}
	d.Instructions = slices.DeleteFunc(d.Instructions, func(in survey.Instruction) bool { return in.Cell == s.cells[last] })
	d.Instructions = append(d.Instructions, survey.Instruction{Text: text, Origin: s.cells[last].Origin})
	s.lines, s.cells = s.lines[:last], s.cells[:last]
}

// withoutName takes off a variable's name that stands between a question's
// number and its wording, as in "Q1 (age): How old are you?".
func withoutName(wording string) string {
	name, rest, _ := strings.Cut(wording, " ")
	rest = strings.TrimLeft(rest, "-–—: ")
	m := readMarker(wording)
	bracketed := strings.HasPrefix(name, "(") && strings.HasSuffix(strings.TrimRight(name, ":."), ")")
	if startsWord(rest) && (bracketed || m.kind == nameMarker && m.firm && m.shape != ":" && m.shape != "[]") {
		return rest
	}
	return wording
}

// unquote takes off quotation marks that stand around all of a question.
func unquote(text string) string {
	const marks = "\"“”„«»"
	inner := strings.Trim(text, marks)
	if strings.ContainsRune(marks, firstRune(text)) && strings.ContainsRune(marks, lastRune(text)) && !strings.ContainsAny(inner, marks) {
		return strings.TrimSpace(inner)
	}
	return text
}

func (d *draft) settleWording() {
	wording := slices.DeleteFunc(d.wording, func(s string) bool { return s == "" })
	h := d.head
	titled := h.wording != "" && h.short() && !h.invites() && wordCount(h.wording) <= 6 && lastRune(h.wording) != ','
	if titled && len(wording) > 1 && !startsLower(wording[1]) {
		if _, hint := cutHint(wording[0]); hint != "" {
			d.hints = append(d.hints, hint)
		}
		wording = wording[1:] // the question's name, which respondents do not see
	}
	stem, hint := cutHint(unquote(strings.Join(wording, " ")))
	stem = unquote(stem)
	if d.Label != "" {
		stem = withoutName(stem)
	}
	if hint != "" {
		d.hints = slices.Insert(d.hints, 0, hint)
	}
	for i, text := range d.hints {
		d.hints[i] = unbracket(text)
	}
	d.Text.Plain, d.Hint.Plain = stem, strings.Join(d.hints, " ")
	if stem == "" {
		d.Text, d.Hint = d.Hint, survey.Text{}
	}
}

// settleAxes deals the lists out to rows and columns.
func (d *draft) settleAxes() {
	lists := d.distinctLists()
	if len(lists) == 1 {
		d.Rows.Cells = lists[0].cells
		return
	}
	if len(lists) == 2 && !lists[1].headed {
		first, second := lists[0], lists[1]
		if !first.headed && len(second.lines) > 0 && second.lines[0].marker.kind == letterMarker && first.lines[0].marker.kind != letterMarker {
			first.axis = survey.Cols
		}
		second.axis = survey.Cols - first.axis
	} else if len(lists) == 2 && !lists[0].headed {
		lists[0].axis = survey.Cols - lists[1].axis
	}
	var counts [2]int
	for _, s := range lists {
		to := d.List(s.axis)
		for _, cell := range s.cells {
			if to.Cells = append(to.Cells, cell); cell.CodeImplied {
				cell.Code = strconv.Itoa(len(to.Cells))
			}
		}
		counts[s.axis] += points(s.table == 0 || !s.headed || counts[s.axis] > 0, 1)
	}
	const longestScale = 15
	if counts[survey.Rows] > 1 || counts[survey.Cols] > 1 || counts[survey.Cols] == 1 && len(d.Cols.Cells) > longestScale {
		d.Doubt = "it has " + strconv.Itoa(len(lists)) + " lists of options, and the layout does not show how they go together"
	}
}

// implyType takes the type from radio buttons, or from a blank to write in.
// Tick boxes mean several answers only in a document that has circles too: on
// paper they stand for both kinds of choice.
func (d *draft) implyType(circles bool) {
	for _, s := range d.lists {
		for _, l := range s.lines {
			if circles && l.implies != survey.Unstated && d.Type != survey.Multi {
				d.Type, d.TypeImplied = l.implies, true
			}
		}
	}
	if d.blank && len(d.lists) == 0 {
		d.Type, d.TypeImplied = survey.OpenText, true
	}
}
