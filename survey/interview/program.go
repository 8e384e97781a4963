// Package interview runs a Decipher program for one respondent at a time. It is
// a model of the platform: what it infers is in rules.go, and what it cannot
// know is unknown, with a line and a reason, and is never guessed.
//
// [Compile] a survey once. [Program.Run] then drives a respondent without
// rendering any text, and [Program.Interview] shows pages to a person.
package interview

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"canvass/survey"
	"canvass/survey/python"
	"canvass/survey/sheet"
)

// Options are what a program needs besides its own text.
type Options struct {
	// Quotas are the sheets of quota.xls. Without them every quota is open.
	Quotas []sheet.Sheet
	// QuotaError is why quota.xls could not be read, if there is one.
	QuotaError error
	// Files are the data files that code may open, by name. What code reads
	// from any other is unknown.
	Files map[string][]byte
}

// Program is a compiled survey. It never changes, so goroutines may share it.
type Program struct {
	survey    *survey.Survey
	options   Options
	now       time.Time
	root      *node
	nodes     []*node // in source order
	labels    map[string]*node
	questions []*question
	slots     int                     // how many values a respondent's answers take
	names     map[string]python.Value // what code can name, besides its own variables
	resources map[string]*survey.Resource
	scripts   map[survey.When][]*node // those that do not run where they stand
	workbook  *workbook               // nil when there is none
	shared    python.Globals          // what the init scripts defined
	loading   []Note                  // what running those met

	codes  sync.Map  // of codeKey to *code
	parsed *sync.Map // of codeKey to *parsed, shared with the program's variants
	digest func() *digest
}

// node is a step of the flow with its code compiled.
type node struct {
	survey.Node
	index, after int // its place in Program.nodes, and the first place past its children
	parent       *node
	position     int // among its parent's children
	children     []*node
	cond         *code
	script       *code
	question     *question
}

// question is a question with its code compiled and its answer laid out.
type question struct {
	*survey.Question
	node       *node
	index      int
	first      int // the first of its slots
	cells      [4][]*cell
	cellCount  int
	byLabel    [4]map[string]*cell
	masks      [3]*code
	scripts    []script
	validators []script
	whole      python.Value
}

// optOuts is the axis of a question's opt-out boxes.
const optOuts survey.Axis = 3

type cell struct {
	*survey.Cell
	axis           survey.Axis
	index          int // on its axis
	id             int // among all the question's cells
	cond, autofill *code
	view           python.Value
}

type script struct{ cond, body *code }

// Compile prepares a program to run, and runs its init scripts. Code that is
// not valid Python becomes a fault for the respondents who reach it.
func Compile(s *survey.Survey, options Options) *Program {
	return compile(s, options, &sync.Map{})
}

// Variant compiles a cut-down or edited form of p's survey, with p's options.
// Code that the two have in common is parsed once.
func (p *Program) Variant(s *survey.Survey) *Program { return compile(s, p.options, p.parsed) }

func compile(s *survey.Survey, options Options, parsed *sync.Map) *Program {
	p := &Program{
		parsed:    parsed,
		survey:    s,
		options:   options,
		now:       time.Now(),
		labels:    map[string]*node{},
		names:     map[string]python.Value{},
		resources: map[string]*survey.Resource{},
		scripts:   map[survey.When][]*node{},
		workbook:  readWorkbook(options.Quotas),
	}
	p.digest = sync.OnceValue(p.newDigest)
	p.root = p.add(&survey.Block{Children: s.Flow}, nil)
	p.load()
	return p
}

// Survey returns what the program was compiled from.
func (p *Program) Survey() *survey.Survey { return p.survey }

func (p *Program) add(source survey.Node, parent *node) *node {
	head := source.Head()
	n := &node{Node: source, index: len(p.nodes), parent: parent, cond: p.condition(head.Cond)}
	p.nodes = append(p.nodes, n)
	if head.Label != "" && p.labels[head.Label] == nil {
		p.labels[head.Label] = n
	}
	switch source := source.(type) {
	case *survey.Question:
		n.question = p.addQuestion(source, n)
		p.name(head.Label, n.question.whole)
	case *survey.Block:
		p.name(head.Label, blockObject{n})
		if source.Loop {
			p.name(head.Label+"_expanded", blockObject{n})
		}
		for i, child := range source.Children {
			n.children = append(n.children, p.add(child, n))
			n.children[i].position = i
		}
	case *survey.Script:
		n.script = p.code(&source.Code, statements)
		if source.When != survey.WhenReached {
			p.scripts[source.When] = append(p.scripts[source.When], n)
		}
	case *survey.Resource:
		p.resources[head.Label] = source
	case *survey.Opaque:
		p.name(head.Label, opaqueObject{source})
	}
	n.after = len(p.nodes)
	return n
}

func (p *Program) name(label string, value python.Value) {
	if _, taken := p.names[label]; !taken && label != "" {
		p.names[label] = value
	}
}

func (p *Program) addQuestion(source *survey.Question, n *node) *question {
	q := &question{Question: source, node: n, index: len(p.questions), first: p.slots}
	q.whole = view{q: q}
	p.questions = append(p.questions, q)
	for _, axis := range survey.Axes() {
		p.addCells(q, axis, source.List(axis).Cells)
		if mask := source.List(axis).Mask; mask != nil {
			q.masks[axis] = p.code(mask.Code, test)
		}
	}
	p.addCells(q, optOuts, source.NoAnswers)
	p.slots += q.slotCount()
	for _, s := range source.Scripts {
		compiled := script{p.condition(s.Cond), p.code(&s.Code, statements)}
		if s.When == survey.WhenReached {
			q.scripts = append(q.scripts, compiled)
		} else {
			p.scripts[s.When] = append(p.scripts[s.When], &node{Node: s, index: n.index, cond: compiled.cond, script: compiled.body})
		}
	}
	for i := range source.Validators {
		v := &source.Validators[i]
		q.validators = append(q.validators, script{p.condition(v.Cond), p.code(&v.Code, statements)})
	}
	for _, resource := range source.Resources {
		p.resources[source.Label+","+resource.Label] = resource
		if p.resources[resource.Label] == nil {
			p.resources[resource.Label] = resource
		}
	}
	return q
}

func (p *Program) addCells(q *question, axis survey.Axis, sources []*survey.Cell) {
	if len(sources) > 0 {
		q.byLabel[axis] = make(map[string]*cell, len(sources))
	}
	for i, source := range sources {
		c := &cell{Cell: source, axis: axis, index: i, id: q.cellCount}
		c.cond, c.autofill, c.view = p.condition(source.Cond), p.code(source.Autofill, test), view{q: q}.with(c)
		q.cells[axis] = append(q.cells[axis], c)
		q.cellCount++
		if q.byLabel[axis][source.Label] == nil {
			q.byLabel[axis][source.Label] = c
		}
	}
}

// load runs the init scripts, as the platform does once for all respondents.
func (p *Program) load() {
	r := p.newRespondent(Driver{PastFaults: true})
	r.codeBudget = initBudget
	r.runScripts(survey.WhenInit)
	p.shared, p.loading = r.thread.Globals(), r.Notes
}

// Defines reports whether code may use a name without binding it: a label, a
// URL variable, or something that Python, the platform or an init script provides.
func (p *Program) Defines(name string) bool {
	_, labelled := p.names[name]
	_, shared := p.shared[name]
	_, platform := platformNames()[name]
	return labelled || shared || platform || isRespondentName(name) || p.isVariable(name) || python.IsBuiltin(name) ||
		isPreimported(name)
}

func (p *Program) isVariable(name string) bool {
	entry := p.survey.Entry
	return slices.Contains(standardVariables(), name) || slices.Contains(entry.Variables, name) ||
		slices.ContainsFunc(entry.Sources, func(s survey.SampleSource) bool { return slices.Contains(s.Variables, name) })
}

// Unchecked lists what no run of the program takes into account: plug-ins,
// browser script, quotas that have no table, and what the init scripts met.
func (p *Program) Unchecked() []Note {
	notes := slices.Clone(p.loading)
	for _, n := range p.nodes {
		if reason := p.unchecked(n); reason != "" {
			notes = append(notes, Note{Kind: Unknown, Line: n.Head().Origin.Line, Reason: reason, Node: n.Node})
		}
	}
	return notes
}

// Problems lists the faults that the reader met. The platform would refuse the
// program; the engine runs it as it was read.
func (p *Program) Problems() (notes []Note) {
	for _, problem := range p.survey.Problems {
		notes = append(notes, Note{Kind: Fault, Line: problem.Origin.Line, Reason: problem.Message})
	}
	return notes
}

func (p *Program) unchecked(n *node) string {
	switch source := n.Node.(type) {
	case *survey.Opaque:
		return source.What + " is not run"
	case *survey.Question:
		if source.BrowserCode {
			return "browser script in " + source.Label + " is not run"
		}
	case *survey.Quota:
		if err := p.options.QuotaError; err != nil {
			return fmt.Sprintf("the quota workbook cannot be read (%v), so the quota %q is taken as open", err, source.Sheet)
		}
		if p.workbook == nil {
			return fmt.Sprintf("there is no quota workbook, so the quota %q is taken as open", source.Sheet)
		}
		if _, ok := p.workbook.sheets[strings.ToLower(source.Sheet)]; !ok {
			return fmt.Sprintf("the quota workbook has no sheet %q, so that quota is taken as open", source.Sheet)
		}
	}
	return ""
}

// LabelAt returns the label of the question or text that holds a line of the
// source, or else of the next one. It is "" past the last.
func (p *Program) LabelAt(line int) string {
	for _, n := range p.nodes {
		if head := n.Head(); n.isShown() && head.Label != "" && head.Origin.EndLine >= line {
			return head.Label
		}
	}
	return ""
}

// isShown reports whether the node is something that a page can hold.
func (n *node) isShown() bool {
	_, display := n.Node.(*survey.Display)
	return display || n.question != nil && !n.question.Hidden
}

func (n *node) contains(other *node) bool { return n.index <= other.index && other.index < n.after }

// Runnable returns why running a survey would say nothing true of it, or nil.
func Runnable(s *survey.Survey) error {
	if s.Format != survey.Decipher {
		return errors.New("only a Decipher program can be run here")
	}
	return nil
}
