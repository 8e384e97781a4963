package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"canvass/survey"
	"canvass/survey/decipher/patch"
	"canvass/survey/finding"
	"canvass/survey/wording"
)

// bound reads a limit on a count, which is 0 when not set.
func bound(n *int) int {
	if n == nil {
		return 0
	}
	return *n
}

func figure(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

func span(low, high *float64) string {
	switch {
	case low != nil && high != nil:
		return figure(*low) + " to " + figure(*high)
	case low != nil:
		return figure(*low) + " or more"
	case high != nil:
		return "up to " + figure(*high)
	}
	return "any number"
}

// agrees reports whether a limit is as the questionnaire says, if it says.
func agrees[T comparable](want, have *T) bool { return want == nil || have != nil && *want == *have }

func (c *comparison) checkRange() {
	if isPicked(c.have.Type) {
		return
	}
	c.checkBounds()
	c.checkFormats()
	want, have := c.want.Limits, c.have.Limits
	if !agrees(want.Total, have.Total) && c.Item == nil {
		f := c.settingFault(finding.RangeMismatch, survey.AboutRange, "", patch.Total(*want.Total))
		if f.subject = "total"; have.Total == nil {
			f.message = fmt.Sprintf("Accepts any total; the numbers should add up to %s.", figure(*want.Total))
			c.lax(f)
		} else {
			f.message = fmt.Sprintf("The numbers must add up to %s; the questionnaire says %s.", figure(*have.Total), figure(*want.Total))
			c.found(f)
		}
	}
	c.checkLength("least", want.MinLength, have.MinLength)
	c.checkLength("most", want.MaxLength, have.MaxLength)
}

func (c *comparison) checkLength(end string, want, have *int) {
	if agrees(want, have) {
		return
	}
	f := c.settingFault(finding.RangeMismatch, survey.AboutRange, "", nil)
	if f.subject = end; have == nil {
		f.message = fmt.Sprintf("Accepts text of any length; the questionnaire asks for at %s %d characters.", end, *want)
		if len(c.have.Limits.Formats) == 0 {
			c.lax(f)
		}
		return
	}
	f.message = fmt.Sprintf("Takes at %s %d characters; the questionnaire says %d.", end, *have, *want)
	c.found(f)
}

// checkBounds compares the range of each box. A range may be set on the
// question or on its rows, on either side.
func (c *comparison) checkBounds() {
	boxes := slices.Concat(c.have.Rows.Cells, c.have.Cols.Cells)
	ranged := func(cell *survey.Cell) bool { return cell != nil && (cell.Limits.Min != nil || cell.Limits.Max != nil) }
	if !slices.ContainsFunc(boxes, func(box *survey.Cell) bool { return ranged(box) || ranged(c.Other(box)) }) {
		c.checkBox(c.Item, nil)
		return
	}
	if c.have.IsGrid() {
		if boxes = c.have.Rows.Cells; slices.ContainsFunc(c.have.Cols.Cells, ranged) {
			boxes = c.have.Cols.Cells
		}
	}
	for _, box := range boxes {
		if spec := c.Other(box); spec != nil || len(boxes) == 1 {
			c.checkBox(spec, box)
		}
	}
}

func boundsOf(q *survey.Question, cell *survey.Cell) (low, high *float64) {
	if cell == nil {
		return q.Limits.Min, q.Limits.Max
	}
	return cmp.Or(cell.Limits.Min, q.Limits.Min), cmp.Or(cell.Limits.Max, q.Limits.Max)
}

func (c *comparison) checkBox(spec, box *survey.Cell) {
	wantLow, wantHigh := boundsOf(c.want, spec)
	low, high := boundsOf(c.have, box)
	unset := low == nil || high == nil
	if c.have.Type == survey.Number && c.Input.Program.Format == survey.Decipher {
		low = cmp.Or(low, new(float64))
	}
	if high == nil && wantHigh != nil && agrees(wantHigh, c.have.Limits.Total) {
		high = wantHigh
	}
	if agrees(wantLow, low) && agrees(wantHigh, high) {
		return
	}
	f := c.settingFault(finding.RangeMismatch, survey.AboutRange,
		fmt.Sprintf("Accepts %s; the questionnaire allows %s.", span(low, high), span(wantLow, wantHigh)), nil)
	if box != nil {
		f.subject, f.at, f.cause, f.message = box.Label, box.Origin, box.Origin.Element, quoted(box.Text.Plain)+" a"+f.message[1:]
	}
	if from, to := cmp.Or(wantLow, low), cmp.Or(wantHigh, high); from != nil && to != nil && *from <= *to {
		f.patch = c.file.Set(f.cause, patch.Range(f.cause, *from, *to))
	}
	if wider := (wantLow == nil || low == nil || *low <= *wantLow) && (wantHigh == nil || high == nil || *high >= *wantHigh); wider && unset {
		c.lax(f)
	} else {
		c.found(f)
	}
}

func picks(least, most int) string {
	switch {
	case most == 0 && least > 1:
		return fmt.Sprintf("at least %d", least)
	case most == 0:
		return "any number"
	case least == most:
		return fmt.Sprintf("exactly %d", most)
	case least > 1:
		return fmt.Sprintf("%d to %d", least, most)
	}
	return fmt.Sprintf("up to %d", most)
}

// checkPicks compares how many options may be ticked. A minimum of one is a
// matter of being required, and a maximum of all of them is no limit.
func (c *comparison) checkPicks() {
	if c.have.Type == survey.Ranking && c.want.Type == survey.Ranking {
		c.checkRanks()
	}
	if c.have.Type != survey.Multi || c.want.Type != survey.Multi && c.want.Type != survey.Unstated {
		return
	}
	wantLeast, wantMost := bound(c.want.Limits.AtLeast), bound(c.want.Limits.AtMost)
	least, most := bound(c.have.Limits.AtLeast), bound(c.have.Limits.AtMost)
	// A limit that the wording states is wanted, though no instruction repeats it.
	stated := counts(wording.Words(c.want.Text.Plain + " " + c.want.Hint.Plain))
	unsure := !c.saysAll(survey.AboutSelection)
	if wantLeast == 0 && (least <= 1 || unsure || wantMost == 0 && slices.Contains(stated, least)) {
		wantLeast = least
	}
	if wantMost == 0 && (most >= c.pickable() || unsure || slices.Contains(stated, most) || c.want.Type == survey.Unstated) {
		wantMost = most
	}
	if max(wantLeast, 1) == max(least, 1) && (wantMost == most || most == 0 && wantMost >= c.pickable()) {
		return
	}
	if wantLeast == 0 && c.want.Required != survey.No {
		wantLeast = min(least, 1)
	}
	f := c.settingFault(finding.SelectionLimitMismatch, survey.AboutSelection,
		fmt.Sprintf("Takes %s of the options; the questionnaire asks for %s.", picks(least, most), picks(wantLeast, wantMost)), patch.Picks(wantLeast, wantMost))
	if least <= 1 && most == 0 || wantMost == most && least < wantLeast {
		c.lax(f)
	} else {
		c.found(f)
	}
}

// pickable counts the options that can be ticked together.
func (c *comparison) pickable() int {
	cells := c.have.List(c.have.OptionAxis()).Cells
	if c.have.IsGrid() && !c.have.PerColumn {
		cells = c.have.Cols.Cells
	}
	return len(slices.DeleteFunc(slices.Clone(cells), func(cell *survey.Cell) bool { return cell.Exclusive }))
}

func (c *comparison) checkRanks() {
	wantLeast, wantMost := bound(c.want.Limits.AtLeast), bound(c.want.Limits.AtMost)
	most := min(len(c.have.Choices.Cells), len(c.have.Rows.Cells))
	if limit := bound(c.have.Limits.AtMost); limit > 0 {
		most = min(most, limit)
	}
	least := min(cmp.Or(bound(c.have.Limits.AtLeast), wantLeast), most)
	if most == 0 || (wantLeast == 0 || wantLeast == least) && (wantMost == 0 || wantMost == most) {
		return
	}
	var mend patch.Attrs
	if wantMost == 0 || wantMost == most {
		mend = patch.Attrs{"minRanks", strconv.Itoa(wantLeast)}
	}
	c.found(c.settingFault(finding.SelectionLimitMismatch, survey.AboutSelection,
		fmt.Sprintf("Ranks %s of the items; the questionnaire asks for %s.", picks(least, most), picks(wantLeast, wantMost)), mend))
}
