package logic

import (
	"cmp"
	"slices"

	"canvass/survey"
	"canvass/survey/audit/pair"
	"canvass/survey/finding"
	"canvass/survey/route"
)

func specCells(spec *survey.Question) []*survey.Cell {
	return slices.Concat(spec.Rows.Cells, spec.Cols.Cells, spec.Choices.Cells)
}

// checkMask compares the options that a question shows.
func (c *checker) checkMask(p *pair.Pair) {
	q := p.Program
	probe := probe{at: q, nodes: []survey.Node{q}, masks: true}
	probe.add(c.graph.mask(q))
	var theirs route.Reads
	for _, cell := range specCells(p.Spec) {
		if p.Other(cell) != nil {
			theirs.AddCondition(cell.Cond)
		}
	}
	probe.reads.Add(c.inProgram(theirs, q)...)
	if c.faulty[q] || p.Row != nil || len(probe.reads)+len(probe.helpers) == 0 {
		return
	}
	probe.judge = func(r *run) *verdict { return c.judgeMask(r, p) }
	s := c.newSearch(probe)
	for w := range s.witnesses {
		f := finding.Finding{Example: w.example, Message: "Shows the wrong options.", Patch: c.maskPatch(p)}
		if len(c.graph.mask(q).reads) == 0 {
			f.Message = "Has no mask."
		}
		f.Quote, f.Place = maskWords(p.Spec), p.Spec.Origin.Place()
		c.report(w.cause, q, withExample(f))
		return
	}
	if from := c.unreadSource(p); from != nil && s.unsettled != "" {
		c.report(maskCause(q), q, finding.Finding{
			Message: "Takes its options from " + c.graph.mask(q).reads[0].Question.Label + ", not from " + from.Label + ".",
			Quote:   maskWords(p.Spec), Place: p.Spec.Origin.Place(), Patch: c.maskPatch(p),
		})
	}
	if _, known := c.reported[maskCause(q)]; s.unsettled != "" && !known {
		c.cannotCheck(q, maskWords(p.Spec), "which options it shows: "+s.unsettled)
	}
}

// unreadSource returns the question that a mask should draw on, when it reads
// just one other that lacks some of its options. No run can settle such a mask.
func (c *checker) unreadSource(p *pair.Pair) *survey.Question {
	mask := c.graph.mask(p.Program)
	want := cmp.Or(p.Spec.Rows.Mask, p.Spec.Cols.Mask)
	if want == nil || want.From == nil || len(mask.reads) != 1 || len(mask.helpers) > 0 || c.unread(p.Spec) {
		return nil
	}
	sources, read := c.sure(want.From), mask.reads[0].Question
	if len(sources) != 1 || sources[0].Program == read || len(c.sure(read)) == 0 {
		return nil
	}
	lacks := func(row *survey.Cell) bool {
		return !slices.ContainsFunc(read.Rows.Cells, func(o *survey.Cell) bool { return o.Label == row.Label })
	}
	if !slices.ContainsFunc(p.Program.Rows.Cells, lacks) {
		return nil
	}
	return sources[0].Program
}

func maskCause(q *survey.Question) cause {
	return cause{code: finding.MaskingMismatch, element: q.Origin.Element}
}

func maskWords(spec *survey.Question) string {
	for _, axis := range survey.Axes() {
		if mask := spec.List(axis).Mask; mask != nil && mask.Words != "" {
			return mask.Words
		}
	}
	for _, cell := range specCells(spec) {
		if cell.Cond != nil {
			return cell.Cond.Words
		}
	}
	return instructionOn(spec, survey.AboutMask)
}

func (c *checker) judgeMask(r *run, p *pair.Pair) *verdict {
	q, answers := p.Program, c.told(r, p.Program)
	if r.passes(q) == route.Maybe {
		return &verdict{doubt: whyUnknown(r)}
	}
	if r.passes(q) != route.True || c.judgeBase(r, c.baseOf(p)) != nil && r.steps[q].Shown && !r.model.bare {
		return nil
	}
	prompt := r.prompts[q]
	if prompt == nil && (r.steps[q].Shown || c.moot(answers, p)) {
		return nil
	}
	for _, axis := range survey.Axes() {
		list := p.Spec.List(axis)
		if list.Mask != nil && !slices.ContainsFunc(list.Cells, func(cell *survey.Cell) bool { return cell.Cond != nil }) {
			return nil // the mask was not understood
		}
	}
	var unsure *verdict
	if prompt != nil && prompt.Unsure() {
		unsure = &verdict{doubt: whyUnknown(r)} // of the cells that are shown; the others are surely hidden
	}
	for _, cell := range specCells(p.Spec) {
		ours := p.Other(cell)
		if ours == nil || ours.Hidden || pair.Retired(&ours.Header) {
			continue
		}
		should, is := answers.Holds(cell.Cond), route.TruthOf(prompt != nil && shows(prompt, ours))
		if should == route.Maybe || should == is || unsure != nil && is == route.True {
			continue
		}
		name := "“" + cmp.Or(ours.Text.Plain, ours.Label) + "”"
		v := &verdict{cause: maskCause(q), at: q, story: "the questionnaire hides " + name + ", the program shows it"}
		switch {
		case prompt == nil:
			v.story = "the questionnaire asks " + q.Label + ", the program has no option left to show"
		case should == route.True:
			v.story = "the questionnaire shows " + name + ", the program hides it"
		}
		if should == route.True && c.unread(p.Spec) {
			v.doubt = "the program hides some options, perhaps for an instruction that was not understood"
		}
		return v
	}
	return unsure
}

// misledByMask reports whether a wrong mask changed a run's answer: it picked an
// option that the questionnaire hides, or was left with none to pick.
func (c *checker) misledByMask(r *run, p *pair.Pair) bool {
	if r.passes(p.Program) == route.True && !r.steps[p.Program].Shown {
		return c.judgeMask(r, p) != nil
	}
	response, _ := r.response(p.Program)
	answers := c.told(r, p.Program)
	return slices.ContainsFunc(response, func(e route.Entry) bool {
		spec := p.Other(e.Option)
		return e.Option != nil && spec != nil && answers.Holds(spec.Cond) == route.False
	})
}
