package uses

import (
	"iter"
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/confirmit"
	"canvass/survey/python"
)

// Role is what a piece of code is for.
type Role string

// The roles.
const (
	Condition  Role = "condition"
	Terminate  Role = "terminate"
	Jump       Role = "jump"
	Quota      Role = "quota"
	Mask       Role = "mask"
	Pipe       Role = "pipe"
	Script     Role = "script"
	Validation Role = "validation"
	Order      Role = "order"
)

// Site is one piece of code in a program.
type Site struct {
	Node survey.Node  // nil for a sample source's exit
	Cell *survey.Cell // when the code is a cell's
	Role Role
	Code *survey.Code
	Body bool // statements, not an expression
}

// Label returns the label of the node that the code belongs to.
func (s Site) Label() string {
	if s.Node == nil {
		return ""
	}
	return s.Node.Head().Label
}

// Sites yields every piece of code in a program, in source order. Piped text
// is code too: each ${…} and [pipe: …] is a site of its own.
func Sites(program *survey.Survey) iter.Seq[Site] {
	return func(yield func(Site) bool) {
		var exits collector
		for _, source := range program.Entry.Sources {
			for i := range source.Exits {
				exits.condition(&source.Exits[i].Header, Condition)
			}
		}
		if !exits.drain(yield) {
			return
		}
		c := collector{format: program.Format}
		for n := range program.All() {
			if c.node(n); !c.drain(yield) {
				return
			}
		}
	}
}

type collector struct {
	format survey.Format
	at     Site
	sites  []Site
}

func (c *collector) drain(yield func(Site) bool) bool {
	sites := c.sites
	c.sites = sites[:0]
	return !slices.ContainsFunc(sites, func(s Site) bool { return !yield(s) })
}

func (c *collector) add(code *survey.Code, role Role, body bool) {
	if code != nil && strings.TrimSpace(code.Text) != "" {
		c.sites = append(c.sites, Site{Node: c.at.Node, Cell: c.at.Cell, Role: role, Code: code, Body: body})
	}
}

func (c *collector) condition(h *survey.Header, role Role) {
	if h.Cond != nil {
		c.add(h.Cond.Code, role, false)
	}
}

func (c *collector) node(n survey.Node) {
	c.at = Site{Node: n}
	role := Condition
	switch n.(type) {
	case *survey.Terminate:
		role = Terminate
	case *survey.Jump:
		role = Jump
	case *survey.Quota:
		role = Quota
	}
	c.condition(n.Head(), role)
	switch n := n.(type) {
	case *survey.Question:
		c.question(n)
	case *survey.Display:
		c.text(n.Text)
	case *survey.Script:
		c.add(&n.Code, Script, true)
	case *survey.Pipe:
		c.cells(n.Cases, Pipe)
	}
}

func (c *collector) question(q *survey.Question) {
	for _, a := range survey.Axes() {
		if mask := q.List(a).Mask; mask != nil {
			c.add(mask.Code, Mask, false)
		}
	}
	for _, s := range q.Scripts {
		c.condition(&s.Header, Script)
		c.add(&s.Code, Script, true)
	}
	for i := range q.Validators {
		c.condition(&q.Validators[i].Header, Validation)
		c.add(&q.Validators[i].Code, Validation, true)
	}
	c.add(q.Virtual, Script, true)
	c.text(q.Text)
	c.text(q.Hint)
	c.cells(slices.Concat(q.Groups, q.Rows.Cells, q.Cols.Cells, q.Choices.Cells, q.NoAnswers), Mask)
}

func (c *collector) cells(cells []*survey.Cell, role Role) {
	for _, c.at.Cell = range cells {
		c.condition(&c.at.Cell.Header, role)
		c.add(c.at.Cell.Autofill, Script, false)
		c.text(c.at.Cell.Text)
	}
}

func (c *collector) text(t survey.Text) {
	add := func(source string) { c.add(&survey.Code{Text: source, Attr: t.Attr, Origin: t.Origin}, Pipe, false) }
	if c.format == survey.ConfirmIt {
		for _, source := range confirmit.Pipes(t.Plain) {
			add(source)
		}
		return
	}
	for _, p := range python.Placeholders(t.Plain) {
		add(p.Source)
	}
	for rest := t.Plain; strings.Contains(rest, "[pipe:"); {
		_, rest, _ = strings.Cut(rest, "[pipe:")
		// Options may follow the name: [pipe: Q5 lower].
		if inside, _, closed := strings.Cut(rest, "]"); closed {
			name, _, _ := strings.Cut(strings.TrimSpace(inside), " ")
			add(name)
		}
	}
}
