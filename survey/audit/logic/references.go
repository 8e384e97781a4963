package logic

import (
	"fmt"
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/audit/uses"
	"canvass/survey/finding"
	"canvass/survey/interview"
	"canvass/survey/python"
)

// checkReferences reports code that names what does not exist, or reads an
// answer before there is one.
func (c *checker) checkReferences() {
	bound := map[string]bool{}
	for _, code := range c.Uses.Codes {
		if code.Broken && code.Node != nil {
			c.faulty[code.Node] = c.faulty[code.Node] || code.Role != uses.Validation
		}
		for _, name := range code.Facts.Binds {
			bound[name] = true
		}
		// After a star import or a script that does not parse, any name may exist.
		c.openNames = c.openNames || code.Broken && code.Body || slices.ContainsFunc(code.Facts.Imports, func(i python.Import) bool { return i.Star })
	}
	for _, u := range c.Uses.All {
		if u.Node == nil || c.graph.retired(u.Node) || u.Cell != nil && isRetired(u.Cell) {
			continue
		}
		if message := c.undefined(u, bound); message != "" {
			c.reportUse(finding.UndefinedReference, u, u.Name, message)
		} else if !u.Deferred && !u.Write && u.Role != uses.Order {
			c.checkTiming(u, u, 0)
		}
	}
}

// undefined says what is missing for a use, if anything.
func (c *checker) undefined(u uses.Use, bound map[string]bool) string {
	n := c.graph.Labelled(u.Name)
	q, isQuestion := n.(*survey.Question)
	switch {
	case u.Under == "res":
		if n == nil && !c.isResource(u.Name) && !u.Deferred && u.Name != python.Subscripted {
			return fmt.Sprintf("There is no resource %s.", u.Name)
		}
	case isQuestion && !u.Deferred:
		for _, step := range u.Path {
			if len(cellsNamed(q, []string{step})) > 0 {
				continue
			}
			if interview.LooksLikeCell(step) && q.Origin.Element.Attr("onLoad") == nil && !slices.ContainsFunc(q.Groups, func(g *survey.Cell) bool { return g.Label == step }) {
				return fmt.Sprintf("%s has no option %s.", q.Label, step)
			}
			break
		}
	case n != nil:
	case u.Code.Text == u.Name && (u.Role == uses.Jump && u.Code.Attr == "" || u.Role == uses.Order), u.Under == "condition":
		return c.noSuchLabel(u.Name)
	case bound[u.Name] || c.whole.program.Defines(u.Name) || u.Deferred:
	case c.meansLabel(u):
		return c.noSuchLabel(u.Name)
	}
	return ""
}

func (c *checker) isResource(name string) bool {
	return slices.ContainsFunc(c.graph.Nodes, func(n survey.Node) bool {
		q, ok := n.(*survey.Question)
		return ok && slices.ContainsFunc(q.Resources, func(r *survey.Resource) bool { return r.Label == name })
	})
}

// meansLabel tells a mistaken label from a name that a company's library, a
// quota sheet or the platform may provide, which the engine lists as unknown.
func (c *checker) meansLabel(u uses.Use) bool {
	if len(u.Path) > 0 {
		first := u.Path[0]
		return interview.LooksLikeCell(first) || isAnswer(first) || first == python.Subscripted && u.Role == uses.Mask
	}
	quotas := slices.ContainsFunc(c.graph.suppliers[markers], func(n survey.Node) bool { _, ok := n.(*survey.Quota); return ok })
	isCell := slices.Contains([]string{"r", "c", "ch"}, strings.TrimRight(u.Name, "0123456789"))
	return isCell && interview.LooksLikeCell(u.Name) || u.Role == uses.Pipe && u.Code.Text == u.Name && !c.openNames ||
		!quotas && !c.openNames && !u.Body && interview.LooksLikeCell(u.Name)
}

func isAnswer(attribute string) bool {
	return slices.Contains([]string{"val", "ival", "any", "all", "count", "sum", "selected", "check", "inrange", "empty", "open", "values", "but"}, attribute)
}

func (c *checker) noSuchLabel(name string) string {
	for _, n := range c.graph.Nodes {
		if label := n.Head().Label; strings.EqualFold(label, name) && label != name {
			return fmt.Sprintf("Nothing is labelled %s; there is %s.", name, label)
		}
	}
	return fmt.Sprintf("Nothing is labelled %s.", name)
}

// readsAnswer reports whether a use takes a question's answer, not its wording or layout.
func readsAnswer(u uses.Use, q *survey.Question) bool {
	if slices.ContainsFunc(u.Path, isAnswer) {
		return true
	}
	last := len(u.Path) - 1
	if last < 0 {
		return u.Role == uses.Pipe && u.Code.Text == u.Name
	}
	return !u.Body && (len(cellsNamed(q, u.Path[last:])) > 0 || u.Path[last] == python.Subscripted)
}

// checkTiming reports a use that comes too soon. A named condition is read where
// it is used, so at may be a use of the condition that holds u.
func (c *checker) checkTiming(at, u uses.Use, depth int) {
	const maxDepth = 8
	switch n := c.graph.Labelled(u.Name).(type) {
	case *survey.NamedCondition:
		for _, code := range c.graph.codes[n] {
			for _, inner := range code.Uses {
				if depth < maxDepth && len(code.Uses) < maxHelpers && inner.Name != n.Label && !c.faulty[at.Node] {
					c.checkTiming(at, inner, depth+maxDepth/2)
				}
			}
		}
	case *survey.Question:
		if readsAnswer(u, n) && c.runsInPlace(at) {
			c.checkAnswered(at, n)
		}
	}
}

func (c *checker) runsInPlace(u uses.Use) bool {
	switch n := u.Node.(type) {
	case *survey.NamedCondition:
		return false
	case *survey.Script:
		return n.When == survey.WhenReached
	case *survey.Question:
		late := slices.ContainsFunc(n.Scripts, func(s *survey.Script) bool { return &s.Code == u.Code && s.When != survey.WhenReached })
		return u.Code != n.Virtual && !late
	}
	return true
}

func (c *checker) checkAnswered(u uses.Use, q *survey.Question) {
	here, there := c.graph.Index(u.Node), c.graph.Index(q)
	samePage := !c.graph.pageBreakIn(min(here, there), max(here, there))
	switch {
	case u.Role == uses.Validation && samePage, q.Virtual != nil, c.graph.retired(q):
	case q.Hidden:
		setBefore := slices.ContainsFunc(c.graph.suppliers[q.Label], func(n survey.Node) bool { return c.graph.Index(n) <= here })
		if there > here && !setBefore && !c.comesRound(here, there) {
			c.reportUse(finding.ForwardReference, u, q.Label, fmt.Sprintf("Reads %s, which is only filled later, at line %d.", q.Label, q.Origin.Line))
		}
	case there == here:
		if u.Role != uses.Script {
			c.reportUse(finding.ForwardReference, u, q.Label, "Reads its own answer before it is asked.")
		}
	case there > here && !c.comesRound(here, there):
		c.reportUse(finding.ForwardReference, u, q.Label, fmt.Sprintf("Reads %s, which is only asked later, at line %d.", q.Label, q.Origin.Line))
	case there < here && samePage && !c.prefilled(q):
		c.reportUse(finding.MissingPageBreak, u, q.Label, fmt.Sprintf("Reads %s on its own page, before it is answered: there is no <suspend/> between them.", q.Label))
	}
}

// prefilled reports whether code gives a question a value before it is shown.
func (c *checker) prefilled(q *survey.Question) bool {
	return slices.ContainsFunc(c.Uses.Naming(q.Label), func(u uses.Use) bool {
		return u.Write && u.Node != nil && slices.Contains(u.Path, "val") && c.graph.Index(u.Node) <= c.graph.Index(q)
	})
}

// comesRound reports whether the node at a later index may run before an earlier
// one: in a shuffled block, or through a jump back.
func (c *checker) comesRound(earlier, later int) bool {
	for _, b := range c.graph.Blocks(c.graph.Nodes[earlier]) {
		if later < c.graph.End(b) && (b.Shuffle || len(c.graph.suppliers[b.Label])+len(c.graph.suppliers[b.Label+"_expanded"]) > 0) {
			return true
		}
	}
	return slices.ContainsFunc(c.graph.Nodes[later:], func(n survey.Node) bool {
		jump, ok := n.(*survey.Jump)
		return ok && c.graph.Landing(jump) >= 0 && c.graph.Landing(jump) <= earlier
	})
}

// pageBreakIn reports whether a page break stands between two indexes.
func (g *graph) pageBreakIn(from, to int) bool {
	return slices.ContainsFunc(g.Nodes[from:to], func(n survey.Node) bool { _, ok := n.(*survey.PageBreak); return ok })
}

func (c *checker) reportUse(code finding.Code, u uses.Use, name, message string) {
	f := finding.Finding{Message: message}
	why := cause{code: code, element: u.Node.Head().Origin.Element}
	switch {
	case code == finding.MissingPageBreak: // one break mends every reader on the page
		q := c.graph.Labelled(name)
		why.element, f.Patch = q.Head().Origin.Element, c.addPageBreak(q, u.Node)
	case len(c.graph.Blocks(u.Node)) == 0 || c.file.Copies(why.element) < 2:
		if code == finding.UndefinedReference && c.graph.Labelled(name) == nil { // all its uses have one cause
			why = cause{code: code, subject: name}
		}
		f.Patch, f.Quote, f.Place = c.rewrite(u)
	}
	if u.Body {
		f.StartLine, f.EndLine = u.Line, u.Line
	}
	c.faulty[u.Node] = c.faulty[u.Node] || u.Role != uses.Validation
	c.report(why, u.Node, f)
}
