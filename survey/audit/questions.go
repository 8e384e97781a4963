package audit

import (
	"fmt"
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/audit/pair"
	"canvass/survey/finding"
	"canvass/survey/wording"
)

// checkQuestionList reports the questions that are missing, extra or out of order.
func (a *auditor) checkQuestionList() {
	coverage := a.report.Coverage
	if coverage.Questions == 0 {
		return
	}
	if missing := a.pairing.Missing; a.areStrangers() {
		a.found(fault{code: finding.MissingQuestion, label: missing[0].Label, subject: "most", spec: missing[0], quote: missing[0].Text.Plain, message: fmt.Sprintf(
			"Only %d of the questionnaire's %d questions are in this program. Nothing more was compared: check that the two belong together.", coverage.Paired, coverage.Questions)})
		return
	}
	strayed := a.checkQuestionOrder()
	for _, spec := range a.pairing.Missing {
		a.reportMissing(spec, strayed)
	}
	unplaced := a.unplacedWords()
	for _, q := range a.pairing.Extra {
		a.reportExtra(q, unplaced)
	}
	a.checkSections()
}

// areStrangers reports whether so little is paired that the questionnaire must be another study's.
func (a *auditor) areStrangers() bool {
	return len(a.pairing.Missing) > 5 && 4*a.report.Coverage.Paired < a.report.Coverage.Questions
}

func (a *auditor) reportMissing(spec *survey.Question, strayed map[*survey.Question]bool) {
	switch {
	case spec.Hidden:
		a.unchecked(spec.Label, spec.Text.Plain, "this hidden variable was not found in the program")
	case spec.Doubt != "":
		a.unchecked(spec.Label, spec.Text.Plain, "it was not found in the program, but may have been misread ("+spec.Doubt+")")
	case a.mayBeUnread(spec):
		a.unchecked(spec.Label, spec.Text.Plain, "not compared, because the program could not be read here")
	default:
		f := fault{code: finding.MissingQuestion, label: spec.Label, spec: spec, quote: spec.Text.Plain, message: "This question is not programmed."}
		before, after := a.neighbours(spec, strayed)
		if before != nil {
			f.message += " It belongs after " + before.Program.Label + "."
		}
		f.patch = a.writeQuestion(spec, before, after)
		a.found(f)
	}
}

// mayBeUnread reports whether a question's words are in a part of the file that malformed XML hid.
func (a *auditor) mayBeUnread(spec *survey.Question) bool {
	return slices.ContainsFunc(a.Program.Problems, func(p survey.Problem) bool { return p.Kind == survey.SyntaxError }) &&
		spec.Text.Plain != "" && strings.Contains(a.Program.Source, spec.Text.Plain)
}

// unplacedWords returns what the questionnaire says outside of its questions' titles.
func (a *auditor) unplacedWords() string {
	if len(a.pairing.Extra) == 0 {
		return ""
	}
	var key strings.Builder
	add := func(text string) { key.WriteString(wording.Key(wording.Words(text))) }
	for _, note := range a.Questionnaire.Notes {
		add(note.Text)
	}
	for _, n := range a.spec.nodes {
		switch n := n.(type) {
		case *survey.Display:
			add(n.Text.Plain)
		case *survey.Question:
			add(n.Hint.Plain)
			for _, instruction := range n.Instructions {
				add(instruction.Text)
			}
		}
	}
	return key.String()
}

func (a *auditor) reportExtra(q *survey.Question, unplaced string) {
	words := pair.TitleWords(q)
	switch {
	case a.standsInForBox(q):
	case len(words) > 3 && strings.Contains(unplaced, wording.Key(words[:min(len(words), 12)])):
		a.unchecked(q.Label, q.Text.Plain, "the questionnaire has these words, but they were not read as a question")
	case q.BrowserCode || len(words) == 0 || a.onlyForTesters(q):
		a.unchecked(q.Label, q.Text.Plain, "it is not in the questionnaire, but respondents may never see it")
	default:
		e := q.Origin.Element
		a.found(fault{
			code: finding.ExtraQuestion, label: q.Label, at: q.Origin, cause: e, owner: e,
			message: quoted(q.Text.Plain) + " is not in the questionnaire.", patch: a.dropQuestion(q),
		})
	}
}

func (a *auditor) onlyForTesters(q *survey.Question) bool {
	return q.Cond != nil && q.Cond.Code != nil && strings.HasPrefix(q.Cond.Code.Text, "gv.")
}

func (a *auditor) standsInForBox(q *survey.Question) bool {
	if q.Cond == nil || q.Cond.Code == nil {
		return false
	}
	label, _, _ := strings.Cut(strings.Trim(q.Cond.Code.Text, "() "), ".")
	owner, _ := a.program.labels[label].(*survey.Question)
	return slices.ContainsFunc(a.pairing.Of(owner), func(p *pair.Pair) bool {
		return slices.ContainsFunc(cellsOf(p.Spec), func(spec *survey.Cell) bool {
			cell := p.Other(spec)
			return spec.Open && cell != nil && !cell.Open && standsInForBox(q, owner, cell)
		})
	})
}

// checkQuestionOrder reports the fewest questions that explain the order, and returns them.
func (a *auditor) checkQuestionOrder() map[*survey.Question]bool {
	var pairs []*pair.Pair
	var places []int
	for _, p := range a.pairing.Pairs {
		if p == a.pairing.Of(p.Spec)[0] && !p.Program.Hidden && !p.Spec.Hidden && !pair.Retired(&p.Program.Header) {
			pairs, places = append(pairs, p), append(places, a.placeOf(p))
		}
	}
	marks := pair.OutOfOrder(places)
	strayed := map[*survey.Question]bool{}
	for i, p := range pairs {
		strayed[p.Spec] = marks[i]
	}
	for i := 0; i < len(pairs); i++ {
		start := i
		for marks[i] && i+1 < len(pairs) && marks[i+1] && a.program.follows(pairs[i+1].Program, pairs[i].Program) {
			i++
		}
		if marks[start] {
			a.reportOrder(pairs[start:i+1], strayed)
		}
	}
	return strayed
}

// placeOf ranks a question in the program. Those that are shuffled together
// share a rank, since their written order means nothing.
func (a *auditor) placeOf(p *pair.Pair) int {
	place := a.program.index[p.Program]
	for _, b := range a.program.blocks(p.Program) {
		if b.Shuffle && !b.Loop {
			place = a.program.index[b]
		}
	}
	return place
}

// reportOrder reports a run of questions that have moved together.
func (a *auditor) reportOrder(run []*pair.Pair, strayed map[*survey.Question]bool) {
	first, last := run[0], run[len(run)-1]
	before, after := a.neighbours(first.Spec, strayed)
	f := fault{code: finding.QuestionOrder, label: first.Program.Label, at: first.Program.Origin, spec: first.Spec, quote: first.Spec.Text.Plain}
	other, early := after, before != nil && a.program.index[first.Program] < a.program.index[before.Program]
	if f.message = "Asked after %s; the questionnaire asks it before."; early || after == nil {
		other, f.message = before, "Asked before %s; the questionnaire asks it after."
	}
	f.message = fmt.Sprintf(f.message, other.Program.Label)
	if len(run) > 1 {
		f.message += " So are the questions up to " + last.Program.Label + "."
	} else if a.program.follows(first.Program, other.Program) || a.program.follows(other.Program, first.Program) {
		// Either of two neighbours may be the one that moved.
		f.at.Line, f.at.EndLine = min(f.at.Line, other.Program.Origin.Line), max(f.at.EndLine, other.Program.Origin.EndLine)
	}
	f.patch = a.moveQuestions(run, before, after)
	a.found(f)
}

// neighbours returns the nearest questions on each side that are programmed in their right places.
func (a *auditor) neighbours(spec *survey.Question, strayed map[*survey.Question]bool) (before, after *pair.Pair) {
	settled := func(n survey.Node) []*pair.Pair {
		if q, ok := n.(*survey.Question); ok {
			if moved, ranked := strayed[q]; ranked && !moved {
				return a.pairing.Of(q)
			}
		}
		return nil
	}
	at := a.spec.index[spec]
	for i := at - 1; i >= 0 && before == nil; i-- {
		if pairs := settled(a.spec.nodes[i]); pairs != nil {
			before = pairs[len(pairs)-1]
		}
	}
	for i := at + 1; i < len(a.spec.nodes) && after == nil; i++ {
		if pairs := settled(a.spec.nodes[i]); pairs != nil {
			after = pairs[0]
		}
	}
	return before, after
}

// checkSections reports the sections whose questions should come in random order and do not.
func (a *auditor) checkSections() {
	reported := map[*survey.Block]bool{}
	for _, p := range a.pairing.Pairs {
		blocks := a.spec.blocks(p.Spec)
		i := slices.IndexFunc(blocks, func(b *survey.Block) bool { return b.Shuffle })
		if i < 0 || reported[blocks[i]] || a.program.shuffled(p.Program) {
			continue
		}
		reported[blocks[i]] = true
		if slices.ContainsFunc(a.program.blocks(p.Program), func(b *survey.Block) bool { return a.uses.Steps(b.Label, "order") }) {
			a.unchecked(p.Program.Label, blocks[i].Title, "code sets the order of this section's questions")
			continue
		}
		a.found(fault{
			code: finding.RandomizationMismatch, label: p.Program.Label, subject: "section", at: p.Program.Origin, spec: p.Spec, quote: blocks[i].Title,
			message: "The questions of this section are asked in a fixed order; the questionnaire shuffles them.",
		})
	}
}
