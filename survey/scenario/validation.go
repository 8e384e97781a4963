package scenario

import (
	"fmt"
	"math"
	"slices"

	"canvass/survey"
	"canvass/survey/route"
	"canvass/survey/wording"
)

func optsOut(c *survey.Cell) bool { return wording.IsOptOut(wording.Words(c.Text.Plain)) }

// probe is a good answer at the edge of what a question takes, with the bad ones just past it.
type probe struct {
	label string
	good  route.Response
	bad   []route.Response
}

// planValidation tries each limit of a question from both sides.
func (p *planner) planValidation(q *survey.Question) {
	var shown survey.All
	for _, c := range slices.Concat(q.Rows.Cells, q.Cols.Cells) {
		if c.Cond != nil && route.Understood(c.Cond) {
			shown = append(shown, c.Cond.Rule)
		}
	}
	if probes(q, route.ShapeOf(q)) == nil {
		return
	}
	path, step := p.meeting(q, shown, survey.Always(true))
	if path == nil {
		p.gap("the limits of "+p.names[q], noRespondent)
		return
	}
	usual := step.Response
	defer func() { step.Response = usual }()
	for _, pr := range probes(q, step.Shown.Only(func(c *survey.Cell) bool { return route.Understood(c.Cond) })) {
		var checks []Check
		for _, bad := range pr.bad {
			c := p.check(Refuses, q, step)
			c.Answer = responseText(bad)
			checks = append(checks, c)
		}
		step.Response = pr.good
		p.add(draft{
			label: p.names[q] + " " + pr.label, kind: Validation, path: path, point: q, last: q, needs: []*survey.Question{q},
			checks: append(checks, p.check(Accepts, q, step)), covers: "the limits of " + p.names[q],
		})
	}
}

func probes(q *survey.Question, s route.Shape) []probe {
	var all []probe
	if q.Required == survey.No {
		all = append(all, probe{label: "may be left blank"})
	}
	unread := survey.InDoubt(q.Instructions, survey.AboutRange) || survey.InDoubt(q.Instructions, survey.AboutSelection)
	switch {
	case unread: // an answer that we call good may break a limit that was not read
	case s.Type == survey.Multi:
		all = append(all, pickProbes(q, s)...)
	case s.Type == survey.Number || s.Type == survey.Decimal:
		all = append(all, numberProbes(q, s)...)
	}
	for i := range all {
		all[i].bad = slices.DeleteFunc(all[i].bad, func(r route.Response) bool { return route.Accepts(q, r) })
	}
	return slices.DeleteFunc(all, func(pr probe) bool { return !route.Accepts(q, pr.good) })
}

func pickProbes(q *survey.Question, s route.Shape) []probe {
	plain := slices.DeleteFunc(slices.Clone(s.Options), func(c *survey.Cell) bool { return c.Exclusive || c.Open || optsOut(c) })
	ticks := func(options ...*survey.Cell) route.Response {
		var r route.Response
		for i := range max(1, len(s.Items)) {
			for _, o := range options {
				e := route.Entry{Option: o}
				if len(s.Items) > 0 {
					e.Item = s.Items[i]
				}
				r = append(r, e)
			}
		}
		return r
	}
	least, most := 1, len(plain)
	var all []probe
	if n := q.Limits.AtLeast; n != nil && *n > 1 && *n <= len(plain) {
		least = *n
		all = append(all, probe{fmt.Sprintf("needs at least %d picks", least), ticks(plain[:least]...), []route.Response{ticks(plain[:least-1]...)}})
	}
	if n := q.Limits.AtMost; n != nil && *n > 0 && *n < len(plain) {
		most = *n
		all = append(all, probe{fmt.Sprintf("takes at most %d picks", most), ticks(plain[:most]...), []route.Response{ticks(plain[:most+1]...)}})
	}
	// The good answer has as many ticks as it may, which finds an option that is wrongly exclusive.
	combined := probe{label: "takes several picks", good: ticks(plain[:most]...)}
	for _, c := range s.Options {
		if c.Exclusive && len(plain) > 0 && !c.Open {
			combined.label = fmt.Sprintf("keeps “%s” on its own", clip(cellText(c), 30))
			combined.bad = append(combined.bad, ticks(append(slices.Clone(plain[:max(1, least-1)]), c)...))
		}
	}
	doubted := survey.InDoubt(q.Instructions, survey.AboutExclusive) || q.TypeImplied
	if !doubted && (combined.bad != nil || most > 1 && q.Limits.AtMost == nil) {
		all = append(all, combined)
	}
	return all
}

func numberProbes(q *survey.Question, s route.Shape) []probe {
	usual := route.Usual(q, s, false)
	if len(usual) == 0 {
		return nil
	}
	with := func(value float64) route.Response {
		r := slices.Clone(usual)
		r[0].Text = route.FormatNumber(value)
		return r
	}
	if total := q.Limits.Total; total != nil {
		first, _ := usual[0].Number()
		over := slices.Clone(usual)
		last, _ := over[len(over)-1].Number()
		over[len(over)-1].Text = route.FormatNumber(last + 1)
		return []probe{{"must add up to " + route.FormatNumber(*total), usual, []route.Response{with(first - 1), over}}}
	}
	var all []probe
	low, high := route.Bounds(q, usual[0].Item)
	if q.Limits.Min != nil {
		all = append(all, probe{"takes nothing below " + route.FormatNumber(low), with(low), []route.Response{with(low - 1)}})
	}
	if !math.IsInf(high, 0) {
		all = append(all, probe{"takes nothing above " + route.FormatNumber(high), with(high), []route.Response{with(high + 1)}})
	}
	return all
}

func mustAnswer(q *survey.Question) bool { return q.Required == survey.Yes && q.Doubt == "" }

// planBlanks tries to leave blank each required question on a path that has not been tried yet.
func (p *planner) planBlanks(path *route.Path, tried map[*survey.Question]bool) {
	d := draft{kind: Validation, path: path}
	var names []string
	for i, step := range path.Steps {
		if q, ok := step.Node.(*survey.Question); ok && step.Holds == route.True && mustAnswer(q) && !tried[q] {
			tried[q], d.last, names = true, q, append(names, p.names[q])
			d.checks = append(d.checks, p.check(Refuses, q, &path.Steps[i]))
		}
	}
	if d.label = names[0] + " cannot be left blank"; len(names) > 1 {
		d.label = fmt.Sprintf("%s and %d more cannot be left blank", names[0], len(names)-1)
	}
	p.add(d)
}
