package phrase_test

import (
	"fmt"
	"strings"

	"canvass/survey"
	"canvass/survey/route"
)

// describe writes what was read into a node in a few words, for tables to compare.
func describe(n survey.Node) string {
	var parts []string
	add := func(when bool, format string, args ...any) {
		if when {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	switch n := n.(type) {
	case *survey.Terminate:
		add(true, "terminate")
	case *survey.Jump:
		add(true, "jump %s", n.Target)
	case *survey.Question:
		parts = describeQuestion(n)
	}
	add(n.Head().Cond != nil, "if %s", describeCondition(n.Head().Cond))
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

func describeCondition(c *survey.Condition) string {
	if c == nil || c.Rule == nil {
		return "?"
	}
	return strings.ReplaceAll(route.Describe(c.Rule), " = ", "=")
}

func describeQuestion(q *survey.Question) []string {
	var parts []string
	add := func(when bool, format string, args ...any) {
		if when {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	add(true, "%s", q.Type)
	add(q.PerColumn, "per-column")
	add(q.Required == survey.Yes, "required")
	add(q.Required == survey.No, "optional")
	l := q.Limits
	add(l.AtLeast != nil || l.AtMost != nil, "picks %s..%s", bound(l.AtLeast), bound(l.AtMost))
	add(l.Min != nil || l.Max != nil, "range %s..%s", bound(l.Min), bound(l.Max))
	add(l.MinLength != nil || l.MaxLength != nil, "length %s..%s", bound(l.MinLength), bound(l.MaxLength))
	add(l.Total != nil, "total %s", bound(l.Total))
	for _, axis := range []survey.Axis{survey.Rows, survey.Cols} {
		list, prefix := q.List(axis), []string{"", "col-"}[axis]
		add(list.Order != survey.OrderUnsaid, "%s%s", prefix, list.Order)
		add(list.Mask != nil && list.Mask.From == nil, "%smask ?", prefix)
		for _, c := range list.Cells {
			add(c.Anchored, "anchor %s%s", prefix, c.Code)
			add(c.Exclusive, "exclusive %s%s", prefix, c.Code)
			add(c.Open, "open %s%s", prefix, c.Code)
			add(c.Cond != nil, "%s%s:[%s]", prefix, c.Code, describeCondition(c.Cond))
		}
	}
	for _, in := range q.Inserts {
		if add(true, "pipe"); in.From != nil {
			add(true, "%s", in.From.Label)
		}
	}
	if add(q.Repeat != nil, "loop"); q.Repeat != nil {
		for _, c := range q.Repeat.Items {
			add(true, "[%s]", describeCondition(c.Cond))
		}
	}
	return parts
}

func bound[T any](x *T) string {
	if x == nil {
		return ""
	}
	return fmt.Sprint(*x)
}
