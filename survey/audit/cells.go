package audit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"canvass/survey"
	"canvass/survey/audit/guard"
	"canvass/survey/audit/pair"
	"canvass/survey/decipher/patch"
	"canvass/survey/finding"
	"canvass/survey/wording"
)

// paired yields each option that is programmed and shown, with its cell.
func (l lists) paired(yield func(spec, cell *survey.Cell) bool) {
	for _, spec := range l.specs.Cells {
		if cell := l.Other(spec); isShown(cell) && !yield(spec, cell) {
			return
		}
	}
}

// sameText also allows a picture in place of words, and the caption of a
// scale's end to stand somewhere else.
func (l lists) sameText(spec, cell *survey.Cell) bool {
	if spec.Text.Plain == cell.Text.Plain || spec.Text.Plain == "" {
		return true
	}
	if isPiped(cell.Text) && !isPiped(spec.Text) {
		l.unchecked(l.have.Label, spec.Text.Plain, "the program pipes in the words of this option")
	}
	if pair.SameOption(spec, cell) {
		return true
	}
	if cell.Text.Plain == "" && (cell.Text.HTML != "" || !isPicked(l.have.Type)) {
		l.unchecked(l.have.Label, spec.Text.Plain, "the program shows no words for this option")
		return true
	}
	want, have := wording.Words(spec.Text.Plain), wording.Words(cell.Text.Plain)
	if l.keepsAside(spec, have) {
		return true
	}
	if right := cell.Origin.Element.Get("rightLegend"); right != "" && wording.Same(want, slices.Concat(have, wording.Words(right))) {
		return true // the two ends of a scale between opposites
	}
	if caption := captionOf(have, want); caption != nil {
		return len(l.specs.Cells) > 4 && !mentions(strings.Join(caption, " "), "+", "more", "less", "over", "under", "fewer") ||
			strings.Contains(wording.Key(wording.Words(l.want.Text.Plain))+l.aroundSpec(), wording.Key(caption))
	}
	if caption := captionOf(want, have); caption != nil {
		return strings.Contains(wording.Key(wording.Words(l.have.Text.Plain))+l.aroundProgram(), wording.Key(caption))
	}
	// A unit beside a box may be set as the box's own caption.
	return !isPicked(l.have.Type) && wording.Same(withoutSigns(want), withoutSigns(have))
}

// isPiped reports whether some wording is nothing but a pipe or a placeholder.
func isPiped(t survey.Text) bool { return slices.Equal(wording.Words(t.Plain), []string{wording.Pipe}) }

// captionOf returns the words that one text has beside the other's bare number.
func captionOf(words, number []string) []string {
	switch n := len(words); {
	case len(number) != 1 || !wording.IsNumber(number[0]) || n < 2:
	case words[0] == number[0] && !wording.IsNumber(words[1]):
		return words[1:]
	case words[n-1] == number[0] && !wording.IsNumber(words[n-2]):
		return words[:n-1]
	}
	return nil
}

func withoutSigns(words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(w string) bool { return strings.ContainsAny(w, "%$£€") })
}

func (l lists) checkTexts() {
	for spec, cell := range l.paired {
		if l.sameText(spec, cell) {
			continue
		}
		f := l.cellFault(finding.OptionTextMismatch, spec, cell, "")
		f.message, f.severity = describe(cell.Text.Plain, spec.Text.Plain)
		// On a fielded survey, new words would give the answers so far a new meaning.
		if !l.Input.Program.State.Fielded() || !guard.Reuses(cell.Text.Plain, spec.Text.Plain) {
			f.patch = l.file.ReplaceText(cell.Text, spec.Text.Plain)
		}
		l.found(f)
	}
}

// checkCodes compares what the data records, and reports whether it differs.
// The numbers of a grid's statements name variables, so any labels will do for them.
func (l lists) checkCodes() bool {
	labels := map[string]int{}
	for _, cell := range l.cells.Cells {
		labels[cell.Label]++
	}
	var wrong []*survey.Cell
	for spec, cell := range l.paired {
		want, err := strconv.Atoi(spec.Code)
		have, _ := strconv.Atoi(cell.Code)
		unnumbered := cell.CodeImplied && (l.isItems() || labels[cell.Label] > 1 || stem(cell.Label) == cell.Label && l.have.Type == survey.Multi)
		box := cell.CodeImplied && slices.Contains(l.have.NoAnswers, cell)
		if err == nil && !spec.CodeImplied && want != have && !unnumbered && !box && (!l.isCited(spec) || !isCatchAll(spec)) {
			wrong = append(wrong, cell)
		}
	}
	if len(wrong) == 0 {
		return false
	}
	f := l.cellFault(finding.OptionCodeMismatch, l.Other(wrong[0]), wrong[0], l.describeCodes(wrong))
	f.subject = l.axes.Program.String()
	var parts [][]finding.Edit
	for _, cell := range wrong {
		parts = append(parts, l.file.SetAttr(cell.Origin.Element, "value", l.Other(cell).Code))
		if cell.Shared == wrong[0].Shared {
			f.at.Line, f.at.EndLine = min(f.at.Line, cell.Origin.Line), max(f.at.EndLine, cell.Origin.EndLine)
		} else if cell.Shared {
			f.cause = cell.Origin.Element
		}
	}
	if l.have.Origin.Element.Attr("values") == nil && !l.uses.Steps(l.have.Label, "value") {
		f.patch = patch.Join(append(parts, l.reorder())...)
	}
	l.found(f)
	return true
}

func (l lists) describeCodes(wrong []*survey.Cell) string {
	first, last := wrong[0], wrong[len(wrong)-1]
	mirrored := len(wrong) > 1
	for i, cell := range wrong {
		mirrored = mirrored && cell.Code == l.Other(wrong[len(wrong)-1-i]).Code
	}
	switch {
	case mirrored && len(wrong) == 2:
		return fmt.Sprintf("The codes of %s and %s are swapped: they should be %s and %s.", quoted(first.Text.Plain), quoted(last.Text.Plain), last.Code, first.Code)
	case mirrored:
		return fmt.Sprintf("The scale is stored in reverse, %s to %s; the questionnaire codes it %s to %s.", first.Code, last.Code, last.Code, first.Code)
	}
	message := fmt.Sprintf("%s is stored as %s; the questionnaire codes it %s.", quoted(first.Text.Plain), first.Code, l.Other(first).Code)
	if len(wrong) > 1 {
		message += fmt.Sprintf(" %d of the codes differ.", len(wrong))
	}
	return message
}

// checkFlags compares exclusives and text boxes. A programmer may give "None"
// or "Other" the usual treatment unasked.
func (l lists) checkFlags(retyped bool) {
	var boxless, boxed []*survey.Cell
	for spec, cell := range l.paired {
		if slices.Contains(l.have.NoAnswers, cell) {
			continue
		}
		words := wording.Words(spec.Text.Plain)
		if l.have.Type == survey.Multi && !retyped && l.want.Type != survey.Single {
			l.checkExclusive(spec, cell, words)
		}
		usual := wording.IsOther(words) || len(wording.WithoutSpecify(words)) < len(words) || mentions(spec.Text.Plain, "specif", "write in", "__")
		switch {
		case spec.Open && !cell.Open && !l.isCited(spec) && !l.followedUp(cell):
			boxless = append(boxless, cell)
		case !spec.Open && cell.Open && !usual && l.saysAll(survey.AboutOpenEnd) && spec.Text.Plain != "":
			boxed = append(boxed, cell)
		}
	}
	l.reportBoxes(boxless, boxed)
}

func (l lists) checkExclusive(spec, cell *survey.Cell, words []string) {
	code, _ := strconv.Atoi(spec.Code)
	f := l.cellFault(finding.ExclusiveMismatch, spec, cell, "")
	f.patch = l.file.Set(f.cause, patch.Exclusive(spec.Exclusive))
	switch {
	case spec.Exclusive && !cell.Exclusive:
		f.message = quoted(cell.Text.Plain) + " can be ticked with other options; it should stand alone."
		l.lax(f)
	case !spec.Exclusive && cell.Exclusive && l.saysAll(survey.AboutExclusive) && (!l.isLastOptOut(spec, words) && code < 90 || wording.IsOther(words) && cell.Open):
		f.message = quoted(cell.Text.Plain) + " cannot be ticked with other options; the questionnaire does not make it exclusive."
		l.found(f)
	}
}

// isLastOptOut reports whether an option declines the list and stands where
// such options do. In the middle of a list, "I don't like it" is just a reason.
func (l lists) isLastOptOut(spec *survey.Cell, words []string) bool {
	i := slices.Index(l.specs.Cells, spec)
	return wording.IsOptOut(words) && (i == 0 && len(words) < 4 || !slices.ContainsFunc(l.specs.Cells[i+1:], func(s *survey.Cell) bool { return !isCatchAll(s) }))
}

// followedUp reports whether a separate text question stands in for a cell's box.
func (c *comparison) followedUp(cell *survey.Cell) bool {
	return slices.ContainsFunc(c.pairing.Extra, func(q *survey.Question) bool { return standsInForBox(q, c.have, cell) })
}

func standsInForBox(q, owner *survey.Question, cell *survey.Cell) bool {
	return q.Type == survey.OpenText && q.Cond != nil && q.Cond.Code != nil && strings.Trim(q.Cond.Code.Text, "() ") == owner.Label+"."+cell.Label
}

func (l lists) reportBoxes(boxless, boxed []*survey.Cell) {
	for i, cell := range boxless {
		f := l.cellFault(finding.OpenEndMismatch, l.Other(cell), cell, quoted(cell.Text.Plain)+" has no text box.")
		f.patch = l.file.Set(f.cause, patch.Open(true))
		if i == 0 && len(boxed) > 0 && !boxed[0].Shared {
			f.message = fmt.Sprintf("The text box is on %s; it belongs on %s.", quoted(boxed[0].Text.Plain), quoted(cell.Text.Plain))
			f.patch, boxed = patch.Join(f.patch, l.file.Set(boxed[0].Origin.Element, patch.Open(false))), boxed[1:]
		}
		l.found(f)
	}
	for _, cell := range boxed {
		f := l.cellFault(finding.OpenEndMismatch, l.Other(cell), cell, quoted(cell.Text.Plain)+" has a text box that the questionnaire does not ask for.")
		if !l.uses.Steps(l.have.Label, "open") {
			f.patch = l.file.Set(f.cause, patch.Open(false))
		}
		l.found(f)
	}
}

// keepsAside reports whether the program shows an option with the words beside
// it that were not understood. They may always have been meant for respondents.
func (l lists) keepsAside(spec *survey.Cell, have []string) bool {
	return slices.ContainsFunc(l.want.Instructions, func(in survey.Instruction) bool {
		return in.Cell == spec && in.Unread != "" && wording.Same(wording.Words(spec.Text.Plain+" "+in.Text), have)
	})
}
