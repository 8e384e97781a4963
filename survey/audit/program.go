package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"canvass/survey"
	"canvass/survey/audit/uses"
	"canvass/survey/finding"
	"canvass/survey/python"
)

// checkSyntax reports what the reader could not read, and code that does not parse.
func (a *auditor) checkSyntax() {
	for i, p := range a.Program.Problems {
		if i > 0 && p.Kind == survey.SyntaxError && p.Origin.Line == a.Program.Problems[i-1].Origin.Line && a.Program.Format == survey.Decipher {
			continue // what follows a slip on its line is its echo
		}
		a.found(fault{code: finding.Code(p.Kind), label: p.Label, message: sentence(p.Message), at: p.Origin, cause: p.Origin.Element})
	}
	for _, b := range a.uses.Broken {
		at := b.Code.Origin
		if b.Body {
			at.Line += max(b.Err.Line-1, 0)
			at.EndLine = at.Line
		}
		f := fault{
			code: finding.SyntaxError, label: b.Label(), subject: string(b.Role), at: at, cause: at.Element,
			message: fmt.Sprintf("The %s does not parse: %s.", b.Role, strings.TrimSuffix(b.Err.Message, ".")),
		}
		if b.Role == uses.Terminate || b.Role == uses.Jump || b.Role == uses.Quota {
			f.message = strings.Replace(f.message, " does", "'s condition does", 1)
		}
		if attr := at.Element.Attr(b.Code.Attr); attr != nil && attr.Value == b.Code.Text {
			if mended := mendExpression(b.Code.Text); mended != "" && !b.Body {
				f.local = a.file.SetAttr(at.Element, attr.Name, mended)
				f.patch = f.local
			}
		}
		a.found(f)
	}
}

// mendExpression undoes the slips that have only one reading, or returns "".
func mendExpression(code string) string {
	if strings.Count(code, "(") == strings.Count(code, ")")+1 && !strings.ContainsAny(strings.ReplaceAll(code, "not ", ""), " \n") {
		code += ")"
	} else if !strings.ContainsAny(code, `'"`) {
		code = strings.NewReplacer(
			" AND ", " and ", " OR ", " or ", "NOT ", "not ", "NOT(", "not(", " && ", " and ", " || ", " or ", " = ", " == ",
		).Replace(code)
	}
	if _, err := python.ParseExpr(code); err != nil {
		return ""
	}
	return code
}

// isBroken reports whether malformed XML or a missing list may have changed how a question was read.
func (a *auditor) isBroken(q *survey.Question) bool {
	return slices.ContainsFunc(a.Program.Problems, func(p survey.Problem) bool {
		e := p.Origin.Element
		if e == nil || p.Kind != survey.SyntaxError && !slices.Contains([]string{"insert", "Predefined", q.Origin.Element.Name}, e.Name) {
			return false
		}
		return q.Origin.Element.Range.Start <= e.Range.Start && e.Range.Start < q.Origin.Element.Range.End
	})
}

// checkLabels reports each second use of a label.
func (a *auditor) checkLabels() {
	first := map[string]survey.Node{}
	for _, n := range a.program.nodes {
		q, isQuestion := n.(*survey.Question)
		if isQuestion {
			a.checkCellLabels(q)
		}
		h := n.Head()
		name := namespace(n) + h.Label
		earlier, taken := first[name]
		switch {
		case h.Label == "" || h.Origin.Element == nil || h.Origin.Element.Name == "style":
		case !taken:
			first[name] = n
		case earlier.Head().Origin.Element != h.Origin.Element:
			a.found(fault{
				code: finding.DuplicateLabel, label: h.Label, at: h.Origin, cause: h.Origin.Element, patch: a.relabel(n, earlier),
				message: fmt.Sprintf("An earlier <%s> has the same label.", earlier.Head().Origin.Element.Name),
			})
		case isQuestion:
			a.found(fault{
				code: finding.DuplicateLabel, label: h.Label, at: h.Origin, cause: h.Origin.Element,
				message: "More than one pass of the loop gives this question the same label.",
			})
		}
	}
}

// namespace keeps apart the labels that code reads through a prefix.
func namespace(n survey.Node) string {
	switch n.(type) {
	case *survey.Resource:
		return "res."
	case *survey.NamedCondition:
		return "condition."
	}
	return ""
}

// relabel gives a node a label of its own, where no code can mean it by the old one.
func (a *auditor) relabel(n, earlier survey.Node) []finding.Edit {
	h := n.Head()
	if a.file.Copies(h.Origin.Element) > 1 || len(a.uses.Naming(h.Label)) > 0 {
		return nil
	}
	label := h.Label + "_" + strconv.Itoa(h.Origin.Line)
	if q, ok := n.(*survey.Question); ok {
		other, _ := earlier.(*survey.Question)
		mine, theirs := a.pairing.Of(q), a.pairing.Of(other)
		if len(mine) == 0 || len(theirs) == 0 || !strings.HasSuffix(h.Label, theirs[0].Spec.Label) {
			return nil
		}
		label = strings.TrimSuffix(h.Label, theirs[0].Spec.Label) + mine[0].Spec.Label
	}
	if a.program.labels[label] != nil || !isName(label) {
		return nil
	}
	return a.file.SetAttr(h.Origin.Element, "label", label)
}

func isName(label string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	lower := strings.ToLower(label)
	return lower != "" && strings.Contains(letters, lower[:1]) && strings.Trim(lower, letters+"0123456789_") == ""
}

func (a *auditor) checkCellLabels(q *survey.Question) {
	for _, cells := range [][]*survey.Cell{slices.Concat(q.Rows.Cells, q.NoAnswers), q.Cols.Cells, q.Choices.Cells} {
		first := make(map[string]*survey.Cell, len(cells))
		for _, c := range cells {
			earlier := first[c.Label]
			if first[c.Label] = cmp.Or(earlier, c); earlier == nil || c.Label == "" {
				continue
			}
			a.found(fault{
				code: finding.DuplicateLabel, label: q.Label, subject: c.Label, at: c.Origin, cause: c.Origin.Element, owner: q.Origin.Element,
				message: fmt.Sprintf("%s and %s are both labelled %s.", quoted(earlier.Text.Plain), quoted(c.Text.Plain), c.Label),
				patch:   a.relabelCell(q, cells, c, earlier),
			})
		}
	}
}

// relabelCell labels one of two cells by its code, if that label is free.
func (a *auditor) relabelCell(q *survey.Question, cells []*survey.Cell, twins ...*survey.Cell) []finding.Edit {
	for _, c := range twins {
		codes := []string{strconv.Itoa(slices.Index(cells, c) + 1)}
		if !c.CodeImplied {
			codes = append([]string{c.Code}, codes...)
		} else if pairs := a.pairing.Of(q); len(pairs) > 0 && pairs[0].Other(c) != nil {
			codes = []string{pairs[0].Other(c).Code}
		}
		for _, code := range codes {
			if label := stem(c.Label) + code; isName(label) && !hasLabel(cells, label) {
				return a.file.SetAttr(c.Origin.Element, "label", label)
			}
		}
	}
	return nil
}

// stem returns a label without its number.
func stem(label string) string { return strings.TrimRight(label, "0123456789") }

func hasLabel(cells []*survey.Cell, label string) bool {
	return slices.ContainsFunc(cells, func(c *survey.Cell) bool { return c.Label == label })
}
