package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"canvass/survey"
	"canvass/survey/audit/uses"
	"canvass/survey/decipher/patch"
	"canvass/survey/finding"
	"canvass/survey/wording"
)

func typeName(t survey.Type) string {
	return map[survey.Type]string{
		survey.Single: "a single choice", survey.Multi: "a multiple choice", survey.Dropdown: "a dropdown", survey.Ranking: "a ranking",
		survey.Number: "a whole number", survey.Decimal: "a decimal number", survey.OpenText: "free text",
	}[t]
}

// checkType reports whether the question takes the wrong kind of answer.
func (c *comparison) checkType() (retyped bool) {
	if c.want.Type == survey.Unstated || c.want.Type == survey.Multi && len(cellsOf(c.want)) == 0 && !isPicked(c.have.Type) {
		c.unchecked(c.have.Label, c.want.Text.Plain, "the questionnaire does not give the type of this question")
		return false
	}
	if c.sameType() {
		c.checkGrouping()
		return false
	}
	f := c.settingFault(finding.TypeMismatch, survey.AboutType,
		fmt.Sprintf("Programmed as %s; the questionnaire asks for %s.", typeName(c.have.Type), typeName(c.want.Type)), nil)
	if c.want.Type == survey.Dropdown && c.have.Type == survey.Single {
		f.severity = finding.Minor
		c.found(f)
		return false
	}
	f.patch = c.retype()
	c.found(f)
	return true
}

// sameType allows the other ways of collecting the same answer.
func (c *comparison) sameType() bool {
	want, have := c.want, c.have
	if want.Type == have.Type {
		return true
	}
	switch want.Type {
	case survey.Single, survey.Dropdown:
		one := have.Type == survey.Multi && (bound(have.Limits.AtMost) == 1 || len(cellsOf(have)) == 1)
		implied := want.Type == survey.Single || want.TypeImplied
		return one || implied && (have.Type == survey.Dropdown || have.Type == survey.Single) ||
			isNumeric(have) && isScale(want, have.Limits) || want.TypeImplied && c.layoutMisleads()
	case survey.Multi:
		return want.TypeImplied && c.layoutMisleads()
	case survey.Ranking:
		return have.Type == survey.Dropdown || have.Limits.Unique || have.Type == survey.Single && have.IsGrid()
	case survey.Number:
		whole := c.instructed("whole", "integer", "no decimal", "ganz", "entier", "entero")
		return isNumeric(have) && (have.Type != survey.Decimal || !whole) || isScale(have, want.Limits) || want.TypeImplied && !isPicked(have.Type)
	case survey.Decimal:
		return have.Type == survey.OpenText && isNumeric(have) || want.TypeImplied && isNumeric(have)
	default:
		return want.TypeImplied && (!isPicked(have.Type) || len(cellsOf(want)) == 0)
	}
}

// layoutMisleads reports whether a list that looks like options is the rows of
// a question that takes an entry or a rank for each.
func (c *comparison) layoutMisleads() bool {
	return !isPicked(c.have.Type) || c.have.Type == survey.Ranking
}

func (c *comparison) instructed(stems ...string) bool {
	return mentions(c.want.Text.Plain+" "+c.want.Hint.Plain, stems...) ||
		slices.ContainsFunc(c.want.Instructions, func(i survey.Instruction) bool { return mentions(i.Text, stems...) })
}

func isNumeric(q *survey.Question) bool {
	return q.Type == survey.Number || q.Type == survey.Decimal || q.Type == survey.OpenText &&
		(q.Limits.Max != nil || slices.Contains(q.Limits.Formats, "number") || slices.Contains(q.Limits.Formats, "digits"))
}

// isScale reports whether a question offers just the whole numbers of a range.
func isScale(q *survey.Question, limits survey.Limits) bool {
	if limits.Min == nil || limits.Max == nil || q.Type != survey.Single && q.Type != survey.Dropdown {
		return false
	}
	var points []int
	for _, cell := range cellsOf(q) {
		words := wording.Words(cell.Text.Plain)
		if i := slices.IndexFunc(words, wording.IsNumber); i >= 0 {
			n, _ := strconv.Atoi(words[i])
			points = append(points, n)
		}
	}
	return len(points) > 0 && float64(slices.Min(points)) == *limits.Min && float64(slices.Max(points)) == *limits.Max &&
		float64(len(points)) > *limits.Max-*limits.Min
}

// checkGrouping compares whether a grid takes one answer per row or per column.
func (c *comparison) checkGrouping() {
	if c.want.Type != survey.Single || c.have.Type != survey.Single || !c.want.IsGrid() || !c.have.IsGrid() ||
		!c.want.PerColumn && (!c.saysAll(survey.AboutType) || c.want.TypeImplied) {
		return
	}
	if perColumn := c.want.PerColumn != c.Transposed; perColumn != c.have.PerColumn {
		have, want, grouping := survey.Rows, survey.Cols, "cols"
		if !perColumn {
			have, want, grouping = want, have, ""
		}
		c.found(c.settingFault(finding.TypeMismatch, survey.AboutType,
			fmt.Sprintf("Takes one answer per %s; it should take one per %s.", have, want), patch.Attrs{"grouping", grouping}))
	}
}

// retype changes the tag and the checks that go with it, unless code reads the
// answer in a way that the new type would not support.
func (c *comparison) retype() []finding.Edit {
	want, have, e := c.want, c.have, c.have.Origin.Element
	lists := want.Type == survey.Single && have.Type == survey.Multi || want.Type == survey.Multi && have.Type == survey.Single
	if !lists && (isPicked(want.Type) || isPicked(have.Type)) || have.Widget != "" || len(have.Validators) > 0 ||
		c.uses.Steps(have.Label, "val", "ival", "selected", "check", "inrange", "count") {
		return nil
	}
	attrs, ok := patch.Checks(want, e)
	if !ok {
		return nil
	}
	parts := [][]finding.Edit{c.file.Rename(e, patch.Tag(want)), c.file.Set(e, attrs)}
	for _, cell := range slices.Concat(have.Rows.Cells, have.Cols.Cells) {
		if spec := c.Other(cell); spec != nil && cell.Exclusive != (spec.Exclusive && want.Type == survey.Multi) {
			if cell.Shared {
				return nil
			}
			parts = append(parts, c.file.Set(cell.Origin.Element, patch.Exclusive(!cell.Exclusive)))
		}
	}
	return patch.Join(parts...)
}

func isWrite(u uses.Use) bool { return u.Write }

func (c *comparison) checkRequired() {
	want, have := c.want.Required, c.have.Required
	if want == survey.Unsaid && c.presumedRequired() {
		want = survey.Yes
	}
	mend := patch.Required(c.have.Type, want == survey.Yes)
	switch {
	case want == survey.Yes && have == survey.No:
		someRow := slices.ContainsFunc(cellsOf(c.have), func(cell *survey.Cell) bool { return cell.Required == survey.Yes })
		if someRow || cmp.Or(c.have.Limits.Total, c.want.Limits.Total) != nil || c.have.Type == survey.Multi && bound(c.want.Limits.AtLeast) > 1 {
			return
		}
		if c.have.Type == survey.Multi && c.have.Origin.Element.Get("optional") == "1" {
			mend = append(mend, "optional", "")
		}
		c.lax(c.settingFault(finding.RequiredMismatch, survey.AboutRequired, "It can be left blank; the questionnaire requires an answer.", mend))
	case want == survey.No && have == survey.Yes && !c.offersSkip():
		if c.have.Type == survey.Multi && (bound(c.have.Limits.AtLeast) > 1 || bound(c.have.Limits.AtMost) == 1) {
			mend = patch.Attrs{"optional", "1"}
		}
		c.found(c.settingFault(finding.RequiredMismatch, survey.AboutRequired, "An answer is forced; the questionnaire makes it optional.", mend))
	}
}

// presumedRequired reports whether silence means "required": the questionnaire
// marks its optional questions, or the program forces all the rest.
func (c *comparison) presumedRequired() bool {
	if !c.saysAll(survey.AboutRequired) || c.habits.unforced > max(2, len(c.pairing.Pairs)/10) ||
		c.instructed("optional", "if you wish", "if you like", "leave blank") {
		return false
	}
	return c.habits.marksOptional && c.have.Type != survey.Multi || c.have.Type == survey.Single ||
		c.have.Type == survey.Multi && slices.ContainsFunc(cellsOf(c.want), func(cell *survey.Cell) bool { return cell.Exclusive })
}

// offersSkip reports whether the program makes a question optional by adding a box to decline it.
func (c *comparison) offersSkip() bool {
	return c.want.Required == survey.No && slices.ContainsFunc(c.have.NoAnswers, func(box *survey.Cell) bool { return c.Other(box) == nil })
}

// checkFormats looks for each named format among the program's checks.
func (c *comparison) checkFormats() {
	name := func(format string) string {
		format, _, _ = strings.Cut(strings.ToLower(format), "(")
		return format
	}
	for _, format := range c.want.Limits.Formats {
		if !slices.ContainsFunc(c.have.Limits.Formats, func(f string) bool { return strings.HasPrefix(name(f), name(format)) }) {
			c.unchecked(c.have.Label, format, "no check for this format was recognised in the program")
		}
	}
}
