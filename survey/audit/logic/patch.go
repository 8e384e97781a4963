package logic

import (
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/audit/pair"
	"canvass/survey/audit/uses"
	"canvass/survey/decipher"
	"canvass/survey/decipher/patch"
	"canvass/survey/finding"
	"canvass/survey/route"
)

func isRetired(c *survey.Cell) bool { return pair.Retired(&c.Header) }

// verifyPatches makes every patch, audits the result, and withdraws each patch
// that leaves a finding at its label.
func (c *checker) verifyPatches() {
	labels := map[string]bool{}
	trial := slices.Clone(c.findings)
	for i, f := range trial {
		if trial[i].ID = f.Label; len(f.Patch) > 0 {
			labels[f.Label] = true
		}
	}
	if len(labels) == 0 {
		return
	}
	text, applied := patch.Apply(c.Program.Source, trial)
	var left []finding.Finding
	program, err := decipher.Read(text)
	if err == nil {
		in := Input{Program: program, Uses: uses.Of(program), Engine: c.Engine, Questionnaire: c.Questionnaire}
		if c.guide != nil {
			in.Pairing = pair.Match(c.Questionnaire, program, c.Corrections)
		}
		again := newChecker(c.ctx, in, c.whole.program.Variant(program))
		again.only = labels
		again.check()
		left = again.findings
	}
	for i, f := range c.findings {
		stays := func(g finding.Finding) bool {
			old := slices.ContainsFunc(c.findings, func(h finding.Finding) bool { return h.Label == g.Label && h.Code == g.Code && len(h.Patch) == 0 })
			return g.Label == f.Label && (g.Code == f.Code || !old)
		}
		if err != nil || len(program.Problems) > len(c.Program.Problems) || !slices.Contains(applied, f.Label) || slices.ContainsFunc(left, stays) {
			c.findings[i].Patch = nil
		}
	}
}

// setCondition writes a rule as a node's condition. An empty All takes it away.
func (c *checker) setCondition(n survey.Node, rule survey.Rule) []finding.Edit {
	e := n.Head().Origin.Element
	if all, ok := rule.(survey.All); ok && len(all) == 0 {
		return c.file.RemoveAttr(e, "cond")
	}
	if code, ok := c.smallEdit(n, rule); ok {
		return c.file.SetAttr(e, "cond", code)
	}
	if code, ok := patch.Expression(rule, c.Pairing); ok {
		return c.file.SetAttr(e, "cond", code)
	}
	return nil
}

// trigger returns the rule under which a node of the questionnaire acts.
func (c *checker) trigger(spec survey.Node) survey.Rule {
	var rule survey.Rule = survey.Always(true)
	if cond := spec.Head().Cond; cond != nil {
		if rule = cond.Rule; rule == nil {
			return survey.Unknown{}
		}
	}
	// One that is written at a question must not catch those who were not asked it.
	unasked := route.Answers(func(*survey.Question) (route.Response, route.Truth) { return nil, route.False })
	if q := route.After(spec); q != nil && len(c.guide.Gates(q)) > 0 && unasked.Meet(rule) != route.False {
		return survey.All{survey.Answered{Question: q}, rule}
	}
	return rule
}

func (c *checker) anyOf(specs []survey.Node) survey.Rule {
	var rules survey.Any
	for _, spec := range specs {
		rules = append(rules, c.trigger(spec))
	}
	return rules
}

// basePatch mends the gate that lets the wrong people by to a question.
func (c *checker) basePatch(b *base, why cause, at survey.Node) []finding.Edit {
	if jump, ok := at.(*survey.Jump); ok {
		return c.jumpPatch(jump)
	}
	if jump, ok := why.spec.(*survey.Jump); ok && why.code == finding.SkipMismatch {
		return c.addJump(at.(*survey.Question), jump)
	}
	_, specGates := c.unmatched(b)
	rules := survey.All{}
	for _, gate := range specGates {
		_, own := gate.(*survey.Question)
		jump, isJump := gate.(*survey.Jump)
		switch {
		case own && at != survey.Node(b.Program) && b.Program.Cond != nil, isJump && c.counterpart(jump) != nil:
		case isJump:
			rules = append(rules, survey.Not{Rule: c.trigger(gate)})
		default:
			rules = append(rules, c.trigger(gate))
		}
	}
	return c.setCondition(at, rules)
}

// extendPatch adds a question to the patch for a condition that a whole section lacks.
func (c *checker) extendPatch(why cause, b *base) {
	if i, ok := c.reported[why]; ok && len(c.findings[i].Patch) > 0 {
		c.findings[i].Patch = patch.Join(c.findings[i].Patch, c.basePatch(b, why, b.Program))
	}
}

func (c *checker) jumpPatch(jump *survey.Jump) []finding.Edit {
	specs := c.jumpsFor(jump)
	if len(specs) == 0 {
		return c.remove(jump)
	}
	var target, condition []finding.Edit
	if !c.sameLanding(jump, specs[0]) {
		label := c.landingLabel(specs[0])
		if label == "" {
			return nil
		}
		target = c.file.SetAttr(jump.Origin.Element, "target", label)
	}
	if target == nil || len(specs) == 1 && !c.alike(jump, specs[0]) {
		condition = c.setCondition(jump, c.anyOf(nodesOf(specs)))
	}
	return patch.Join(target, condition)
}

// landingLabel returns the program's label for where a jump of the questionnaire lands.
func (c *checker) landingLabel(spec *survey.Jump) string {
	want := nextAsked(c.guide.Layout, c.guide.Landing(spec))
	if want == nil || len(c.sure(want)) == 0 {
		return ""
	}
	q := c.sure(want)[0].Program
	// Landing on a block that the question opens keeps that block's condition in force.
	for _, b := range c.graph.Blocks(q) {
		if b.Label != "" && nextAsked(c.graph.Layout, c.graph.Index(b)) == q {
			return b.Label
		}
	}
	return q.Label
}

func (c *checker) addJump(after *survey.Question, spec *survey.Jump) []finding.Edit {
	var specs []survey.Node
	for _, n := range c.guide.Nodes {
		if jump, ok := n.(*survey.Jump); ok && jump.After == spec.After && jump.Target == spec.Target {
			specs = append(specs, jump)
		}
	}
	code, ok := patch.Expression(c.anyOf(specs), c.Pairing)
	if label := c.landingLabel(spec); ok && label != "" {
		return c.insertAfterPage(after, c.file.Element("goto", "", "cond", code, "target", label))
	}
	return nil
}

func (c *checker) addTerminate(after *survey.Question, specs []*survey.Terminate) []finding.Edit {
	code, ok := patch.Expression(c.anyOf(nodesOf(specs)), c.Pairing)
	if !ok {
		return nil
	}
	label := after.Label + "_term"
	for c.graph.Labelled(label) != nil {
		label += "2"
	}
	return c.insertAfterPage(after, c.file.Element("term", after.Label+": does not qualify", "label", label, "cond", code))
}

// afterPage returns the spot that follows a question's page and its terminates.
func (c *checker) afterPage(q *survey.Question) (spot patch.Spot, ok bool) {
	for _, n := range c.graph.Nodes[c.graph.Index(q)+1:] {
		e := n.Head().Origin.Element
		_, ends := n.(*survey.Terminate)
		_, breaks := n.(*survey.PageBreak)
		if e.Parent != q.Origin.Element.Parent || ok && !ends {
			break
		}
		if breaks || ok {
			spot, ok = c.file.After(e), true
		}
	}
	return spot, ok && c.file.Copies(q.Origin.Element) == 1
}

func (c *checker) insertAfterPage(q *survey.Question, line string) []finding.Edit {
	if spot, ok := c.afterPage(q); ok {
		return c.file.Insert(spot, line)
	}
	return nil
}

func (c *checker) moveAfter(n survey.Node, q *survey.Question) []finding.Edit {
	if spot, ok := c.afterPage(q); ok {
		return c.file.Move(n.Head().Origin.Element, n.Head().Origin.Element, spot)
	}
	return nil
}

// remove deletes a node that nothing names.
func (c *checker) remove(n survey.Node) []finding.Edit {
	if len(c.Uses.Naming(n.Head().Label)) > 0 {
		return nil
	}
	return c.file.Remove(n.Head().Origin.Element, n.Head().Origin.Element)
}

// addPageBreak ends the page between a question and a node that reads it.
func (c *checker) addPageBreak(q, reader survey.Node) []finding.Edit {
	e := reader.Head().Origin.Element
	for up := e; up != nil; up = up.Parent {
		if up.Parent == q.Head().Origin.Element.Parent {
			e = up
		}
	}
	if e.Name == "looprow" {
		e = e.Parent
	}
	return c.file.Insert(c.file.Before(e), c.file.Element("suspend", ""))
}

// rewrite replaces faulty code with what the questionnaire asks for there.
func (c *checker) rewrite(u uses.Use) (edits []finding.Edit, words, place string) {
	if jump, ok := u.Node.(*survey.Jump); ok && c.guide != nil && len(c.jumpsFor(jump)) > 0 {
		words, place = quote(c.jumpsFor(jump)[0])
		return c.jumpPatch(jump), words, place
	}
	if specs := specsAt[*survey.Terminate](c, u.Node); isEnd(u.Node) && len(specs) > 0 {
		words, place = quote(specs[0])
		return c.setCondition(u.Node, c.anyOf(nodesOf(specs))), words, place
	}
	q, ok := u.Node.(*survey.Question)
	if !ok || len(c.sure(q)) != 1 {
		return nil, "", ""
	}
	p := c.sure(q)[0]
	switch {
	case u.Role == uses.Condition && p.Spec.Cond != nil:
		edits, words = c.basePatch(c.baseOf(p), cause{}, q), p.Spec.Cond.Words
	case u.Role == uses.Mask:
		edits, words = c.maskPatch(p), maskWords(p.Spec)
	case u.Role == uses.Pipe && u.Cell == nil && len(p.Spec.Inserts) == 1 && p.Spec.Inserts[0].From != nil:
		if insert := p.Spec.Inserts[0]; len(c.sure(insert.From)) == 1 {
			edits, words = c.pipePatch(q, insert, c.sure(insert.From)[0].Program), p.Spec.Text.Plain
		}
	}
	return edits, words, p.Spec.Origin.Place()
}

// maskPatch writes each list's mask anew: as one condition for the list where
// its labels match the source's, and otherwise cell by cell.
func (c *checker) maskPatch(p *pair.Pair) []finding.Edit {
	var edits []finding.Edit
	q := p.Program
	for _, lists := range p.Lists {
		cells, attr := q.List(lists.Program).Cells, decipher.Tag(lists.Program)+"Cond"
		byCell := slices.ContainsFunc(cells, func(cell *survey.Cell) bool { return cell.Cond != nil && !isRetired(cell) })
		if code, ok := c.listMask(p, lists); ok && !byCell {
			edits = patch.Join(edits, c.file.SetAttr(q.Origin.Element, attr, code))
			continue
		}
		edits = patch.Join(edits, c.file.RemoveAttr(q.Origin.Element, attr))
		for _, cell := range cells {
			spec := p.Other(cell)
			if spec == nil || isRetired(cell) || spec.Cond == nil && cell.Cond == nil {
				continue
			}
			if cell.Shared {
				return nil
			}
			rules := survey.All{}
			if spec.Cond != nil {
				rules = append(rules, c.trigger(spec))
			}
			edits = patch.Join(edits, c.setCondition(cell, rules))
		}
	}
	return edits
}

// listMask writes a mask as "Q2[row]", with the cells that always show named.
func (c *checker) listMask(p *pair.Pair, lists pair.Lists) (string, bool) {
	mask := p.Spec.List(lists.Spec).Mask
	if mask == nil || mask.From == nil || len(c.sure(mask.From)) != 1 {
		return "", false
	}
	source, tag := c.sure(mask.From)[0].Program.Label, decipher.Tag(lists.Program)
	negation := ""
	if mask.Exclude {
		negation = "not "
	}
	var parts []string
	for _, cell := range p.Program.List(lists.Program).Cells {
		spec := p.Other(cell)
		if spec == nil || spec.Cond == nil {
			parts = append(parts, tag+".label == '"+cell.Label+"'")
		} else if code, _ := patch.Expression(spec.Cond.Rule, c.Pairing); code != negation+source+"."+cell.Label {
			return "", false
		}
	}
	return strings.Join(append(parts, negation+source+"["+tag+"]"), " or "), true
}

// pipePatch points a question's one pipe, or its placeholder, at the right source.
func (c *checker) pipePatch(q *survey.Question, insert survey.Insert, source *survey.Question) []finding.Edit {
	if q.Text.Attr != "" || q.Text.Origin.Element == nil || len(route.ShapeOf(source).Items) > 0 {
		return nil
	}
	inner := q.Text.Origin.Element.Inner
	title, old := inner.Of(c.Program.Source), insert.Placeholder
	for _, marks := range [][2]string{{"[pipe:", "]"}, {"${", "}"}} {
		if _, rest, found := strings.Cut(title, marks[0]); found && strings.Count(title, "[pipe:")+strings.Count(title, "${") == 1 && !strings.Contains(title, insert.Placeholder) {
			body, _, _ := strings.Cut(rest, marks[1])
			old = marks[0] + body + marks[1]
		}
	}
	at := strings.Index(title, old)
	if at < 0 {
		return nil
	}
	return []finding.Edit{{Start: inner.Start + at, Old: old, New: "[pipe: " + source.Label + "]"}}
}
