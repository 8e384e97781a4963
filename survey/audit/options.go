package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"canvass/survey"
	"canvass/survey/audit/pair"
	"canvass/survey/decipher"
	"canvass/survey/decipher/patch"
	"canvass/survey/finding"
	"canvass/survey/wording"
)

// lists compares one list on each side.
type lists struct {
	*comparison
	axes         pair.Lists
	specs, cells *survey.List
}

func (c *comparison) checkLists(retyped bool) {
	var all []lists
	for _, axes := range c.Lists {
		l := lists{c, axes, c.want.List(axes.Spec), c.have.List(axes.Program)}
		if l.checkMembers() {
			l.checkTexts()
			l.checkOrder(l.checkCodes())
			l.checkFlags(retyped)
			all = append(all, l)
		}
	}
	c.checkShuffling(all)
	c.checkUnpairedLists()
}

// isItems reports whether the list holds what is asked about, not the answers.
func (l lists) isItems() bool {
	return l.want.IsGrid() && l.axes.Spec == survey.Rows || !isPicked(l.have.Type) || l.have.Type == survey.Ranking
}

func (l lists) noun() string {
	if l.have.IsGrid() {
		return l.axes.Program.String()
	}
	return "option"
}

func isShown(cell *survey.Cell) bool {
	return cell != nil && !cell.Hidden && !pair.Retired(&cell.Header)
}

// isCited reports whether an option was copied from another question's list.
// Whether "None" and "Other" are meant to come along is then anyone's guess.
func (c *comparison) isCited(spec *survey.Cell) bool { return spec.Origin.Line < c.want.Origin.Line }

func isCatchAll(cell *survey.Cell) bool {
	words := wording.Words(cell.Text.Plain)
	return cell.Open && !cell.Exclusive || wording.IsOther(words) || wording.IsOptOut(words)
}

// checkMembers reports missing and extra options. When the lists have little
// in common it says so once, and returns false.
func (l lists) checkMembers() bool {
	if slices.ContainsFunc(l.specs.Cells, func(s *survey.Cell) bool {
		return l.Other(s) == nil && isPiped(s.Text)
	}) {
		l.unchecked(l.have.Label, l.want.Text.Plain, "the questionnaire does not spell out this list")
		return false
	}
	if survey.InDoubt(l.want.Instructions, survey.AboutList) && slices.ContainsFunc(l.cells.Cells, func(cell *survey.Cell) bool { return l.Other(cell) == nil }) {
		l.unchecked(l.have.Label, l.want.Text.Plain, "an instruction that was not understood may add to this list")
		return false
	}
	missing := slices.DeleteFunc(slices.Clone(l.specs.Cells), func(s *survey.Cell) bool {
		return isShown(l.Other(s)) || l.isCited(s) && isCatchAll(s) || l.isSplit() || l.isHeading(s)
	})
	extra := slices.DeleteFunc(slices.Clone(l.cells.Cells), func(cell *survey.Cell) bool { return l.Other(cell) != nil || !isShown(cell) })
	if l.reportOtherList(len(missing), len(extra)) {
		return false
	}
	if len(l.specs.Cells) == 1 && len(missing) == 0 && len(extra) > 2 {
		l.unchecked(l.have.Label, l.want.Text.Plain, "the questionnaire does not spell out this list")
		return false
	}
	for _, s := range missing {
		l.reportMissing(s)
	}
	for _, cell := range extra {
		l.reportExtra(cell)
	}
	return true
}

// reportOtherList says once that most of the options differ, if they do.
func (l lists) reportOtherList(missing, extra int) bool {
	const fewMissing = 8
	alike := 0
	for spec, cell := range l.paired {
		if l.sameText(spec, cell) || wording.SetOf(wording.Words(spec.Text.Plain)).Similarity(wording.SetOf(wording.Words(cell.Text.Plain))) >= 0.6 {
			alike++
		} else {
			missing, extra = missing+1, extra+1
		}
	}
	if 2*alike >= len(l.specs.Cells) || missing+extra <= 4 || extra == 0 && missing <= fewMissing || l.isSplit() {
		return false
	}
	f := l.fault(finding.OptionTextMismatch, fmt.Sprintf("The %ss are not the questionnaire's: %d of its %d match, among %d programmed.",
		l.noun(), alike, len(l.specs.Cells), len(l.cells.Cells)))
	if f.subject = l.axes.Program.String(); extra == 0 {
		f.code = finding.MissingOption
	}
	l.found(f)
	return true
}

// isHeading reports whether a line of the questionnaire's list is programmed as a group's heading.
func (c *comparison) isHeading(spec *survey.Cell) bool {
	return slices.ContainsFunc(c.have.Groups, func(group *survey.Cell) bool { return pair.SameOption(spec, group) })
}

// isSplit reports whether the list's rows are spread over several questions.
func (l lists) isSplit() bool {
	return l.axes.Spec == survey.Rows && l.isItems() && l.want.Repeat == nil && len(l.pairing.Of(l.want)) > 1 &&
		!slices.Contains(pair.TitleWords(l.want), wording.Pipe)
}

func capitalised(noun string) string { return strings.ToUpper(noun[:1]) + noun[1:] }

func (l lists) reportMissing(spec *survey.Cell) {
	name := capitalised(l.noun()) + " "
	if !spec.CodeImplied {
		name += spec.Code + " "
	}
	if off := l.Other(spec); off != nil {
		f := l.cellFault(finding.MissingOption, spec, off, name+quoted(spec.Text.Plain)+" is switched off, so nobody sees it.")
		if spec.Cond == nil && !off.Hidden && !strings.Contains(off.Cond.Code.Text, " ") {
			f.patch = l.file.RemoveAttr(f.cause, "cond")
		}
		l.found(f)
		return
	}
	f := l.cellFault(finding.MissingOption, spec, nil, name+quoted(spec.Text.Plain)+" is missing.")
	before, after := l.neighbours(spec)
	if line := l.writeCell(spec, before, after); line != "" {
		l.placeCell(&f, line, before, after)
	} else if beside := cmp.Or(before, after); beside != nil && beside.Shared {
		f.cause = beside.Origin.Element
	}
	l.found(f)
}

// neighbours returns the program's cells for the nearest options above and below.
func (l lists) neighbours(spec *survey.Cell) (before, after *survey.Cell) {
	passed := false
	for _, s := range l.specs.Cells {
		cell := l.Other(s)
		switch {
		case s == spec:
			passed = true
		case cell == nil || slices.Contains(l.have.NoAnswers, cell):
		case passed:
			return before, cell
		default:
			before = cell
		}
	}
	return before, nil
}

// placeCell puts a new cell beside its neighbours: in their shared list if
// every user of that lacks it, or else in the question itself.
func (l lists) placeCell(f *fault, line string, before, after *survey.Cell) {
	e := l.have.Origin.Element
	switch {
	case before != nil && !before.Shared:
		f.local = l.file.Insert(l.file.After(before.Origin.Element), line)
	case after != nil && !after.Shared:
		f.local = l.file.Insert(l.file.Before(after.Origin.Element), line)
	case after == nil && l.axes.Program == survey.Rows && e.Child("insert") != nil:
		f.local = l.file.Insert(l.file.After(e.Children[len(e.Children)-1]), line)
	}
	f.patch = f.local
	beside, spot := before, l.file.After
	if before == nil {
		beside, spot = after, l.file.Before
	}
	if shared := beside.Origin.Element; beside.Shared && shared.Name == decipher.Tag(l.axes.Program) {
		f.cause, f.patch = shared, l.file.Insert(spot(shared), line)
	}
}

// writeCell writes a missing option, or returns "" when adding it would not be
// the whole repair: logic tests it, or counts on the places of the others.
func (l lists) writeCell(spec, before, after *survey.Cell) string {
	like := cmp.Or(before, after)
	if l.Input.Program.Format != survey.Decipher {
		return ""
	}
	numbered := l.have.Origin.Element.Attr("values") != nil || like != nil && like.CodeImplied && stem(like.Label) == like.Label
	if like == nil || numbered && after != nil && l.Input.Program.State.Fielded() || l.uses.ByPosition(l.have) || len(l.have.Groups) > 0 || slices.Contains(wording.Words(spec.Text.Plain), wording.Pipe) {
		return ""
	}
	label, all := stem(like.Label)+spec.Code, cellsOf(l.have)
	_, err := strconv.Atoi(spec.Code)
	cell := patch.NewCell{Spec: spec, Shuffled: isShuffled(l.cells.Order) || isShuffled(l.specs.Order), Several: l.have.Type == survey.Multi}
	if stem(like.Label) == like.Label {
		label = like.Origin.Element.Name[:1] + spec.Code
	}
	cell.Coded = err == nil && like.Origin.Element.Attr("value") != nil
	for n := len(l.cells.Cells) + 1; hasLabel(all, label) || !isName(label); n++ {
		label, cell.Coded = like.Origin.Element.Name[:1]+strconv.Itoa(n), err == nil && (cell.Coded || !spec.CodeImplied)
	}
	if cell.Coded && spec.CodeImplied && slices.ContainsFunc(l.cells.Cells, func(c *survey.Cell) bool { return c.Code == spec.Code }) {
		return ""
	}
	cell.Label = label
	if l.habits.named[spec] && !l.uses.Steps(l.have.Label, label) {
		return ""
	}
	if masked := l.cells.Mask != nil; spec.Cond != nil && !masked {
		var ok bool
		if cell.Cond, ok = patch.Expression(spec.Cond.Rule, l.pairing); !ok {
			return ""
		}
	} else if masked && spec.Cond == nil && !strings.Contains(l.cells.Mask.Code.Text, label) {
		return ""
	}
	return l.file.Cell(decipher.Tag(l.axes.Program), cell)
}

func (l lists) reportExtra(cell *survey.Cell) {
	if isPiped(cell.Text) && l.cells.Mask != nil || l.isCited(l.specs.Cells[0]) && isCatchAll(cell) && !cell.Exclusive {
		return // what was typed under "Other" is carried forward
	}
	f := l.extraFault(cell, l.noun())
	// A mask may keep a shared list's other members from ever showing here.
	if f.quiet = cell.Shared && (l.cells.Mask != nil || cell.Cond != nil); f.quiet {
		l.unchecked(l.have.Label, cell.Text.Plain, "this option is not in the questionnaire, but a mask may always hide it")
	}
	l.found(f)
}

func (c *comparison) extraFault(cell *survey.Cell, noun string) fault {
	f := c.cellFault(finding.ExtraOption, nil, cell, fmt.Sprintf("%s %s is not in the questionnaire.", capitalised(noun), quoted(cell.Text.Plain)))
	if c.Input.Program.State.Fielded() || c.uses.ByPosition(c.have) || c.uses.Steps(c.have.Label, cell.Label) || c.have.Origin.Element.Attr("values") != nil {
		f.patch = c.file.SetAttr(f.cause, "cond", "0")
	} else {
		f.patch = c.file.Remove(f.cause, f.cause)
	}
	return f
}

// checkUnpairedLists looks at the lists that only one side has.
func (c *comparison) checkUnpairedLists() {
	for _, box := range c.have.NoAnswers {
		if c.Other(box) == nil && isShown(box) && !c.offersSkip() && !strings.Contains(c.aroundSpec(), wording.Key(wording.Words(box.Text.Plain))) {
			c.found(c.extraFault(box, "opt-out box"))
		}
	}
	for _, a := range survey.Axes() {
		if !slices.ContainsFunc(c.Lists, func(l pair.Lists) bool { return l.Spec == a }) && (c.Item == nil || a != survey.Rows || c.want.Repeat != nil) {
			c.checkAbsentList(a)
		}
		spare := len(c.have.List(a).Cells) < 2 || c.Row != nil || c.have.Type == survey.Ranking || isScale(c.have, c.want.Limits)
		if !spare && !slices.ContainsFunc(c.Lists, func(l pair.Lists) bool { return l.Program == a }) {
			c.unchecked(c.have.Label, c.want.Text.Plain, fmt.Sprintf("the questionnaire has no list to compare the %ss with", a))
		}
	}
}

func (c *comparison) checkAbsentList(a survey.Axis) {
	var absent []*survey.Cell
	for _, spec := range c.want.List(a).Cells {
		switch {
		case c.Other(spec) != nil:
		case !isPicked(c.have.Type) && (spec.Exclusive || wording.IsOptOut(wording.Words(spec.Text.Plain))):
			f := c.cellFault(finding.MissingOption, spec, nil, fmt.Sprintf("There is no %s box.", quoted(spec.Text.Plain)))
			if children := f.cause.Children; len(children) > 0 && isName("r"+spec.Code) && !hasLabel(cellsOf(c.have), "r"+spec.Code) && !c.habits.named[spec] {
				f.patch = c.file.Insert(c.file.After(children[len(children)-1]), c.file.Element("noanswer", spec.Text.Plain, "label", "r"+spec.Code))
			}
			c.found(f)
		default:
			absent = append(absent, spec)
		}
	}
	if len(absent) > 1 && !isScale(c.want, c.have.Limits) {
		f := c.fault(finding.MissingOption, fmt.Sprintf("The questionnaire's %d %ss, from %s on, are missing.", len(absent), a, quoted(absent[0].Text.Plain)))
		f.subject = a.String()
		c.found(f)
	}
}

// checkItems reports the rows or loop items that none of a question's several parts asks about.
func (c *comparison) checkItems() {
	pairs := c.pairing.Of(c.want)
	if c.Pair != pairs[0] {
		return
	}
	items := c.want.Rows.Cells
	switch itemised := slices.ContainsFunc(pairs, func(p *pair.Pair) bool { return p.Item != nil }); {
	case c.want.Repeat != nil && itemised:
		items = c.want.Repeat.Items
	case c.want.Repeat != nil:
		c.checkRepeated(pairs)
		return
	case len(pairs) == 1 || !itemised && !c.want.IsGrid():
		return
	}
	for _, item := range items {
		if !slices.ContainsFunc(pairs, func(p *pair.Pair) bool { return p.Item == item || p.Other(item) != nil }) && !isCatchAll(item) {
			c.found(c.cellFault(finding.MissingOption, item, nil, fmt.Sprintf("It is never asked about %s.", quoted(item.Text.Plain))))
		}
	}
	for _, p := range pairs {
		if p.Item == nil && c.Item != nil && !slices.ContainsFunc(c.program.blocks(p.Program), func(b *survey.Block) bool { return pair.Retired(&b.Header) }) {
			f := c.fault(finding.ExtraOption, "It is also asked about an item that the questionnaire does not list.")
			f.label, f.at, f.cause = p.Program.Label, p.Program.Origin, nil
			c.found(f)
		}
	}
}

func (c *comparison) checkRepeated(pairs []*pair.Pair) {
	looped := slices.ContainsFunc(c.program.blocks(c.have), func(b *survey.Block) bool { return b.Loop })
	if len(pairs) == 1 && !looped && !c.have.IsGrid() && len(c.want.Repeat.Items) > 1 {
		c.found(c.settingFault(finding.MissingQuestion, survey.AboutRepeat,
			fmt.Sprintf("It is asked once; the questionnaire repeats it for %d items.", len(c.want.Repeat.Items)), nil))
	} else {
		c.unchecked(c.have.Label, c.want.Repeat.Words, "the items that this is repeated for were not compared")
	}
}
