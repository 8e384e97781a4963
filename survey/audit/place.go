package audit

import (
	"cmp"
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/audit/pair"
	"canvass/survey/audit/uses"
	"canvass/survey/decipher/patch"
	"canvass/survey/finding"
	"canvass/survey/markup"
)

// writeQuestion programs a missing question between its neighbours, unless
// other logic would have to change with it.
func (a *auditor) writeQuestion(spec *survey.Question, before, after *pair.Pair) []finding.Edit {
	label := cmp.Or(a.orphanedLabel(spec, before), a.labelFor(spec, before, after))
	spot, like, ok := a.spotFor(spec, label, before, after)
	if !ok || label == "" || len(a.uses.Naming(label)) == 0 && (a.habits.tested[spec] || a.isJumpTarget(spec)) {
		return nil
	}
	q := patch.NewQuestion{Spec: spec, Label: label, Like: like, Pairing: a.pairing}
	var base survey.All
	heads := []*survey.Header{&spec.Header}
	for _, b := range a.spec.blocks(spec) {
		heads = append(heads, &b.Header)
	}
	for _, h := range heads {
		if h.Cond != nil && h.Cond.Rule != survey.Rule(survey.Always(true)) {
			base = append(base, h.Cond.Rule)
			q.Base = base
		}
	}
	for _, n := range a.spec.until(spec) {
		// Routing that reads the label was left behind when the question went.
		left := func(role uses.Role) bool {
			return slices.ContainsFunc(a.uses.Naming(label), func(u uses.Use) bool { return u.Role == role && u.Code.Text != label })
		}
		_, terminates := n.(*survey.Terminate)
		if _, jumps := n.(*survey.Jump); terminates && !left(uses.Terminate) || jumps && !left(uses.Jump) {
			q.Routing = append(q.Routing, n)
		}
	}
	if lines := a.file.Question(q); lines != nil && !slices.ContainsFunc(spec.Instructions, func(i survey.Instruction) bool { return i.Unread != "" }) {
		return a.file.Insert(spot, lines...)
	}
	return nil
}

func (a *auditor) isJumpTarget(spec *survey.Question) bool {
	return slices.ContainsFunc(a.spec.nodes, func(n survey.Node) bool {
		jump, ok := n.(*survey.Jump)
		if !ok {
			return false
		}
		section, _ := a.spec.labels[jump.Target].(*survey.Block)
		return jump.Target == spec.Label || section != nil && slices.Index(section.Children, survey.Node(spec)) == 0
	})
}

// orphanedLabel returns the label that a question had before it was deleted, if
// its terminate or jump was left behind and still reads it.
func (a *auditor) orphanedLabel(spec *survey.Question, before *pair.Pair) string {
	if before == nil || !a.spec.follows(spec, before.Spec) {
		return ""
	}
	left := a.program.until(before.Program)
	for _, u := range a.uses.All {
		routes := u.Role == uses.Terminate || u.Role == uses.Jump
		if routes && len(u.Path) > 0 && a.program.labels[u.Name] == nil && slices.Contains(left, u.Node) &&
			(slices.Contains([]string{"r", "ch", "val", "ival", "check", "any", "count"}, stem(u.Path[0]))) {
			return u.Name
		}
	}
	return ""
}

// labelFor labels a new question as its neighbours are labelled.
func (a *auditor) labelFor(spec *survey.Question, neighbours ...*pair.Pair) string {
	own := strings.NewReplacer(".", "_", " ", "", "-", "_").Replace(strings.Trim(spec.Label, "."))
	var labels []string
	for _, p := range neighbours {
		if p == nil || p.Spec.Label == "" {
			continue
		}
		if prefix, ok := strings.CutSuffix(p.Program.Label, p.Spec.Label); ok {
			labels = append(labels, prefix+own)
		} else if prefix, ok := strings.CutSuffix(p.Program.Label, strings.ToLower(p.Spec.Label)); ok {
			labels = append(labels, prefix+strings.ToLower(own))
		}
	}
	for _, label := range append(labels, own, "Q"+own, "Q"+own+"_new") {
		if own != "" && isName(label) && a.program.labels[label] == nil {
			return label
		}
	}
	return ""
}

// spotFor finds where a question belongs: on a page of its own after the
// routing of the one before, or else just before the next. It must not land
// in a loop, or under a condition that is not its own.
func (a *auditor) spotFor(spec *survey.Question, label string, before, after *pair.Pair) (spot patch.Spot, like *markup.Element, ok bool) {
	sameSection := func(p *pair.Pair) bool { return p != nil && a.spec.parent[p.Spec] == a.spec.parent[spec] }
	admits := func(p *pair.Pair) bool {
		return p != nil && !slices.ContainsFunc(a.program.blocks(p.Program), func(b *survey.Block) bool {
			inSection := sameSection(p) && slices.ContainsFunc(a.spec.blocks(spec), func(s *survey.Block) bool { return s.Cond != nil })
			return b.Loop || b.Shuffle || b.Cond != nil && !inSection
		})
	}
	if admits(before) && (sameSection(before) || !sameSection(after) || !admits(after)) {
		e := before.Program.Origin.Element
		if last := a.pageEnd(before.Program, label); last != nil {
			return a.file.After(last), e, true
		}
	}
	if admits(after) && a.startsPage(after.Program) && len(a.program.introduction(after.Program)) == 0 && !a.readBefore(label, after.Program) {
		e := after.Program.Origin.Element
		return a.file.Before(e), e, true
	}
	return spot, nil, false
}

// pageEnd returns the last element of a question's page break and the routing
// that follows it, short of any that reads a label. It returns nil when the
// question does not end a page.
func (a *auditor) pageEnd(q *survey.Question, label string) (last *markup.Element) {
	for _, n := range a.program.until(q) {
		e := n.Head().Origin.Element
		if e == nil || e.Parent != q.Origin.Element.Parent || slices.ContainsFunc(a.uses.Naming(label), func(u uses.Use) bool { return u.Node == n && u.Code.Text != label }) {
			return last
		}
		switch n.(type) {
		case *survey.PageBreak:
			last = e
		case *survey.Terminate, *survey.Jump, *survey.Quota:
			if last != nil {
				last = e
			}
		case *survey.Display, *survey.Block, *survey.Landmark:
			return last
		}
	}
	return last
}

// readBefore reports whether code reads a label before the flow comes to a question.
func (a *auditor) readBefore(label string, q *survey.Question) bool {
	return slices.ContainsFunc(a.uses.Naming(label), func(u uses.Use) bool {
		return u.Node != nil && !u.Deferred && u.Code.Text != label && a.program.index[u.Node] < a.program.index[q]
	})
}

// startsPage reports whether nothing is shown between the last page break and a question.
func (a *auditor) startsPage(q *survey.Question) bool {
	for _, n := range slices.Backward(a.program.nodes[:a.program.index[q]]) {
		switch n := n.(type) {
		case *survey.PageBreak:
			return true
		case *survey.Display:
			return false
		case *survey.Question:
			if !n.Hidden {
				return false
			}
		}
	}
	return true
}

// ownBreak returns the page break of a question that has a page to itself, or nil.
func (a *auditor) ownBreak(q *survey.Question) *markup.Element {
	if rest := a.program.until(q); len(rest) > 0 && a.startsPage(q) {
		if b, ok := rest[0].(*survey.PageBreak); ok && b.Origin.Element != nil && b.Origin.Element.Parent == q.Origin.Element.Parent {
			return b.Origin.Element
		}
	}
	return nil
}

// dropQuestion deletes a question with its page, or switches it off when answers or code depend on it.
func (a *auditor) dropQuestion(q *survey.Question) []finding.Edit {
	e := q.Origin.Element
	read := slices.ContainsFunc(a.uses.Naming(q.Label), func(u uses.Use) bool { return u.Node != survey.Node(q) })
	lends := slices.ContainsFunc(cellsOf(q), func(c *survey.Cell) bool { return !c.Shared && a.file.Copies(c.Origin.Element) > a.file.Copies(e) })
	switch {
	case read || len(q.Scripts) > 0:
		return nil
	case a.Program.State.Fielded() || lends:
		return a.file.SetAttr(e, "cond", "0")
	case a.ownBreak(q) != nil:
		return a.file.Remove(e, a.ownBreak(q))
	}
	return a.file.Remove(e, e)
}

// moveQuestions moves whole pages, when no routing depends on where they are.
func (a *auditor) moveQuestions(run []*pair.Pair, before, after *pair.Pair) []finding.Edit {
	first, last := run[0].Program, run[len(run)-1].Program
	spot, _, ok := a.spotFor(run[0].Spec, first.Label, before, after)
	end := a.ownBreak(last)
	if !ok || end == nil || !a.startsPage(first) || end.Parent != first.Origin.Element.Parent || len(a.program.introduction(first)) > 0 {
		return nil
	}
	for _, p := range run {
		bound := slices.ContainsFunc(a.uses.Naming(p.Program.Label), func(u uses.Use) bool {
			_, isQuestion := u.Node.(*survey.Question)
			return !isQuestion || u.Role == uses.Script
		})
		if bound || slices.ContainsFunc(a.program.blocks(p.Program), func(b *survey.Block) bool { return b.Loop || b.Cond != nil }) {
			return nil
		}
	}
	return a.file.Move(first.Origin.Element, end, spot)
}
