package guard

import (
	"encoding/json"
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/audit/pair"
	"canvass/survey/audit/uses"
)

// checksOf spells out what a question accepts, for comparison.
func checksOf(q *survey.Question) string {
	checks := []any{q.Required, q.Limits}
	for _, c := range slices.Concat(q.Rows.Cells, q.Cols.Cells) {
		if c.Exclusive || c.Limits.Max != nil {
			checks = append(checks, c.Label, c.Exclusive, c.Limits)
		}
	}
	text, _ := json.Marshal(checks) //nolint:errchkjson // plain values, whose numbers are finite
	return string(text)
}

// rule is the logic that one node has in one role.
type rule struct {
	name string
	role uses.Role
}

// rules lists a program's logic, each with its code and its node.
type rules struct {
	order []rule
	code  map[rule]string
	node  map[rule]survey.Node
}

func rulesOf(program *survey.Survey) rules {
	all := rules{code: map[rule]string{}, node: map[rule]survey.Node{}}
	names := map[survey.Node]string{}
	last := "the start"
	for n := range program.All() {
		if names[n] = n.Head().Label; names[n] == "" {
			names[n] = "after " + last
		} else if _, ok := n.(*survey.Question); ok {
			last = names[n]
		}
		switch n := n.(type) {
		case *survey.Jump:
			all.add(rule{names[n], uses.Jump}, n, n.Target)
		case *survey.Terminate:
			all.add(rule{names[n], uses.Terminate}, n, "")
		}
	}
	for site := range uses.Sites(program) {
		if site.Node != nil && site.Role != uses.Pipe {
			all.add(rule{names[site.Node], site.Role}, site.Node, site.Code.Text)
		}
	}
	return all
}

func (all *rules) add(r rule, n survey.Node, code string) {
	if all.node[r] == nil {
		all.order, all.node[r] = append(all.order, r), n
	}
	all.code[r] += strings.Join(strings.Fields(code), "") + ";"
}

// routing points out each condition, terminate, jump, mask and script that changes.
func (c *checker) routing(tip *survey.Survey) {
	before, after := rulesOf(tip), rulesOf(c.edited)
	olds, news := byLabel(tip.Questions()), byLabel(c.edited.Questions())
	for _, r := range after.order {
		n := after.node[r]
		_, isQuestion := n.(*survey.Question)
		switch {
		case before.code[r] == after.code[r], isQuestion && olds[r.name] == nil:
		case r.role == uses.Condition && pair.Retired(n.Head()):
			c.caution(r.name, n.Head().Origin, "", "It is hidden from now on; its answers are kept.")
		case before.node[r] == nil:
			c.caution(r.name, n.Head().Origin, noteTime, "A %s is added.", r.role)
		default:
			c.caution(r.name, n.Head().Origin, noteTime, "The %s changes.", r.role)
		}
	}
	for _, r := range before.order {
		if after.node[r] == nil && (olds[r.name] == nil || news[r.name] != nil) {
			c.caution(r.name, survey.Origin{}, noteTime, "The %s is removed.", r.role)
		}
	}
}
