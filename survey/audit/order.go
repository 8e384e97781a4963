package audit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"canvass/survey"
	"canvass/survey/audit/pair"
	"canvass/survey/decipher/patch"
	"canvass/survey/finding"
	"canvass/survey/wording"
)

func isShuffled(o survey.Order) bool {
	return o == survey.Shuffled || o == survey.Rotated || o == survey.Flipped
}

// sequence returns the program's cells in the questionnaire's order, and which
// of them are out of place. Where a list is shuffled, only anchors have a place.
func (l lists) sequence() (cells []*survey.Cell, strayed []bool) {
	if l.cells.Order == survey.Sorted || l.specs.Order == survey.Sorted {
		return nil, nil
	}
	place := make(map[*survey.Cell]int, len(l.cells.Cells))
	for i, cell := range l.cells.Cells {
		place[cell] = i
	}
	mixed := l.specs.Order == survey.Shuffled || l.specs.Order == survey.Rotated || l.cells.Order == survey.Shuffled
	var places []int
	var anchored []bool
	for spec, cell := range l.paired {
		if at, ok := place[cell]; ok {
			cells, places, anchored = append(cells, cell), append(places, at), append(anchored, spec.Anchored)
		}
	}
	for i := 0; mixed && i < len(places); i++ {
		start := i
		for i < len(places) && !anchored[i] {
			i++
		}
		slices.Sort(places[start:i])
	}
	strayed = pair.OutOfOrder(places)
	if mixed && slices.Contains(strayed, true) {
		for i, cell := range cells {
			places[i] = place[cell]
		}
		strayed = pair.OutOfOrder(places)
	}
	return cells, strayed
}

// checkOrder compares the order of the options, unless their codes were found
// wrong: swapped words show as both, and are mended together.
func (l lists) checkOrder(recoded bool) {
	cells, strayed := l.sequence()
	i := slices.Index(strayed, true)
	if i < 0 || recoded {
		return
	}
	message := quoted(cells[i].Text.Plain) + " should come first."
	if i > 0 {
		message = fmt.Sprintf("%s should come after %s.", quoted(cells[i].Text.Plain), quoted(cells[i-1].Text.Plain))
	}
	if n := len(slices.DeleteFunc(slices.Clone(strayed), func(s bool) bool { return !s })); n == len(cells)-1 && n > 1 {
		message = fmt.Sprintf("The %ss are in reverse order; %s should come first.", l.noun(), quoted(cells[0].Text.Plain))
	} else if n > 1 {
		message += fmt.Sprintf(" %d %ss are out of place.", n, l.noun())
	}
	f := l.cellFault(finding.OptionOrder, l.Other(cells[i]), cells[i], message)
	if f.subject = l.axes.Program.String(); l.have.Origin.Element.Attr("values") == nil && !l.Input.Program.State.Fielded() {
		f.patch = l.reorder()
	}
	l.found(f)
}

// reorder moves each stray cell to follow the nearest one above it that stays.
func (l lists) reorder() []finding.Edit {
	cells, strayed := l.sequence()
	if !slices.Contains(strayed, true) || l.uses.ByPosition(l.have) {
		return nil
	}
	stays := cells[slices.Index(strayed, false)].Origin.Element
	spot := l.file.Before(stays)
	var moves [][]finding.Edit
	for i, cell := range cells {
		switch e := cell.Origin.Element; {
		case !strayed[i]:
			stays, spot = e, l.file.After(e)
		case e.Parent != stays.Parent:
			return nil
		default:
			moves = append(moves, l.file.Move(e, e, spot))
		}
	}
	return patch.Join(moves...)
}

// checkShuffling compares how the lists are arranged. Shuffling the wrong one is a single fault.
func (c *comparison) checkShuffling(all []lists) {
	orders := map[survey.Axis]survey.Order{}
	var parts [][]finding.Edit
	var message string
	for _, l := range all {
		problem := l.shufflingProblem()
		if problem == "" {
			l.checkAnchors()
			continue
		}
		if message != "" {
			message += " "
		}
		message += problem
		if orders[l.axes.Program] = l.specs.Order; !isShuffled(l.specs.Order) {
			orders[l.axes.Program] = survey.Fixed
		}
		for spec, cell := range l.paired {
			if isShuffled(l.specs.Order) && spec.Anchored && !cell.Anchored {
				parts = append(parts, c.file.Set(cell.Origin.Element, patch.Anchor(true)))
			}
		}
	}
	if message == "" {
		return
	}
	f := c.settingFault(finding.RandomizationMismatch, survey.AboutOrder, message, patch.Orders(c.have.Origin.Element, orders))
	f.patch = patch.Join(append(parts, f.patch)...)
	if slices.ContainsFunc(all, func(l lists) bool {
		return l.specs.OrderBy != "" || l.specs.Order == survey.Sorted || l.cells.Order == survey.Sorted
	}) {
		f.patch = nil
	}
	c.found(f)
}

func (l lists) shufflingProblem() string {
	want, have, subject := l.specs.Order, l.cells.Order, "The "+l.noun()+"s "
	if l.uses.Steps(l.have.Label, "order") && slices.ContainsFunc(l.uses.Naming(l.have.Label), isWrite) {
		if want != survey.OrderUnsaid {
			l.unchecked(l.have.Label, l.want.Text.Plain, "code sets the order of this question's options")
		}
		return ""
	}
	switch {
	case l.specs.OrderBy != "" && l.cells.OrderBy == "":
		if source, ok := l.spec.labels[l.specs.OrderBy].(*survey.Question); ok && isShuffled(source.List(source.OptionAxis()).Order) {
			return subject + "do not keep the order of " + l.labelOf(source) + "."
		}
		return ""
	case want == have, want == survey.Rotated && have == survey.Shuffled, l.specs.OrderBy != "", len(l.cells.Cells) < 2:
		return ""
	case want == survey.Sorted && have == survey.Fixed && (l.isAlphabetical() || strings.HasPrefix(l.have.Origin.Element.Get("sortRows"), "asc")):
		return ""
	case want == survey.OrderUnsaid && (!isShuffled(have) || !l.saysAll(survey.AboutOrder) || l.cells.OrderBy != "" || l.isCited(l.specs.Cells[0])):
		return ""
	case want == survey.OrderUnsaid:
		return subject + "are " + string(have) + "; the questionnaire does not ask for that."
	case have == survey.Fixed:
		return subject + "are not " + string(want) + "."
	}
	return subject + "are " + string(have) + "; they should be " + string(want) + "."
}

func (l lists) isAlphabetical() bool {
	var keys []string
	for _, cell := range l.cells.Cells {
		if !isCatchAll(cell) {
			keys = append(keys, wording.Key(wording.Words(cell.Text.Plain)))
		}
	}
	return slices.IsSorted(keys)
}

func (l lists) checkAnchors() {
	if !isShuffled(l.cells.Order) || !isShuffled(l.specs.Order) && l.specs.OrderBy == "" {
		return
	}
	for spec, cell := range l.paired {
		if spec.Anchored == cell.Anchored || slices.Contains(l.have.NoAnswers, cell) {
			continue
		}
		f := l.cellFault(finding.AnchorMismatch, spec, cell, quoted(cell.Text.Plain)+" moves with the list; it should stay in place.")
		f.patch = l.file.Set(f.cause, patch.Anchor(spec.Anchored))
		if cell.Anchored {
			code, _ := strconv.Atoi(spec.Code)
			words := wording.Words(spec.Text.Plain)
			if !l.saysAll(survey.AboutAnchor) || spec.Open || spec.Exclusive || code >= 90 || wording.IsOther(words) || l.isLastOptOut(spec, words) {
				continue
			}
			f.message = quoted(cell.Text.Plain) + " stays in place; it should move with the list."
		}
		l.found(f)
	}
}
