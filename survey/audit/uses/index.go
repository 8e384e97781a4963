// Package uses indexes the code in a program: which labels each piece reads,
// what reads each label, and what does not parse.
package uses

import (
	"errors"
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/confirmit"
	"canvass/survey/python"
)

// Use is one mention of a name.
type Use struct {
	Site
	Name  string
	Path  []string // as in a python.Ref
	Write bool
	Line  int // 1-based, in the program

	Under    string // "condition" or "res", when the name was reached through one
	Deferred bool   // it is in a function or a try, so it may never run, or may fail safely
}

// Parsed is one piece of code with what can be told of it without running it.
type Parsed struct {
	Site
	Facts  python.Facts
	Uses   []Use
	Broken bool
}

// Broken is code that does not parse.
type Broken struct {
	Site
	Err *python.SyntaxError
}

// Index holds every use in one program.
type Index struct {
	All    []Use // in source order
	Broken []Broken
	Codes  []Parsed // in source order

	byName  map[string][]int
	nodes   map[string]survey.Node
	written map[*survey.Code][]string // the labels that each script assigns to
}

type parsed struct {
	facts python.Facts
	err   *python.SyntaxError
}

// Of indexes a program.
func Of(program *survey.Survey) *Index {
	x := &Index{byName: map[string][]int{}, nodes: map[string]survey.Node{}, written: map[*survey.Code][]string{}}
	type source struct {
		text string
		body bool
	}
	seen := map[source]parsed{}
	for site := range Sites(program) {
		key := source{site.Code.Text, site.Body}
		p, ok := seen[key]
		if !ok {
			p = parse(site, program.Format)
			seen[key] = p
		}
		if p.err != nil {
			x.Broken = append(x.Broken, Broken{site, p.err})
		}
		first := len(x.All)
		for _, ref := range p.facts.Refs {
			use := Use{Site: site, Name: ref.Name, Path: ref.Path, Write: ref.Write, Line: site.Code.Origin.Line + ref.Line - 1}
			use.Deferred = ref.Function != "" || ref.Guarded
			if (use.Name == "condition" || use.Name == "res") && len(use.Path) > 0 {
				use.Under, use.Name, use.Path = use.Name, use.Path[0], use.Path[1:]
			}
			x.add(use)
		}
		x.Codes = append(x.Codes, Parsed{site, p.facts, slices.Clone(x.All[first:]), p.err != nil})
	}
	x.addNamed(program)
	return x
}

func parse(site Site, format survey.Format) parsed {
	if format == survey.ConfirmIt {
		var p parsed
		for _, ref := range confirmit.Refs(site.Code.Text) {
			p.facts.Refs = append(p.facts.Refs, python.Ref{Name: ref.Name, Path: ref.Args, Line: ref.Line, Write: ref.Method == "set"})
		}
		return p
	}
	read := python.ParseExpr
	if site.Body {
		read = python.ParseBody
	}
	program, err := read(site.Code.Text)
	if err != nil {
		syntax, _ := errors.AsType[*python.SyntaxError](err)
		return parsed{err: syntax}
	}
	return parsed{facts: program.Facts()}
}

// addNamed adds the nodes, and the labels that attributes name outside of code.
func (x *Index) addNamed(program *survey.Survey) {
	for n := range program.All() {
		if label := n.Head().Label; label != "" && x.nodes[label] == nil {
			x.nodes[label] = n
		}
		add := func(name string, role Role) {
			if origin := n.Head().Origin; name != "" {
				site := Site{Node: n, Role: role, Code: &survey.Code{Text: name, Origin: origin}}
				x.add(Use{Site: site, Name: name, Line: origin.Line})
			}
		}
		switch n := n.(type) {
		case *survey.Jump:
			add(n.Target, Jump)
		case *survey.Question:
			for _, a := range survey.Axes() {
				add(n.List(a).OrderBy, Order)
			}
		}
	}
}

func (x *Index) add(u Use) {
	x.byName[u.Name] = append(x.byName[u.Name], len(x.All))
	x.All = append(x.All, u)
	if u.Write && u.Name != "p" && !slices.Contains(x.written[u.Code], u.Name) { // p holds every persistent value
		x.written[u.Code] = append(x.written[u.Code], u.Name)
	}
}

// Naming returns the uses of a label.
func (x *Index) Naming(label string) []Use {
	found := make([]Use, len(x.byName[label]))
	for i, at := range x.byName[label] {
		found[i] = x.All[at]
	}
	return found
}

// Steps reports whether some use of a label has one of the steps in its path:
// a cell's label, say, or "order".
func (x *Index) Steps(label string, steps ...string) bool {
	return slices.ContainsFunc(x.byName[label], func(at int) bool {
		return slices.ContainsFunc(x.All[at].Path, func(step string) bool { return slices.Contains(steps, step) })
	})
}

// ByPosition reports whether code depends on where a question's cells stand,
// so that adding, removing or moving one would change what the code means.
func (x *Index) ByPosition(q *survey.Question) bool {
	picked := q.Type == survey.Single || q.Type == survey.Dropdown || q.Type == survey.Ranking
	if picked && x.Steps(q.Label, "val", "ival", "inrange", "check") {
		return true
	}
	return slices.ContainsFunc(x.Naming(q.Label), func(u Use) bool {
		if !slices.Contains(u.Path, python.Subscripted) {
			return false
		}
		return u.Role != Mask || len(u.Path) > 1 && u.Path[0] != python.Subscripted || strings.Contains(u.Code.Text, ".index")
	})
}
