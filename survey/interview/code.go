package interview

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"canvass/survey"
	"canvass/survey/python"
)

// Budgets are in the evaluator's steps, of which a million take some tens of
// milliseconds and at most 16 MB.
const (
	codeBudget       = 1_000_000
	initBudget       = 2_000_000
	respondentBudget = 5_000_000
	// retryBudget is for code that has overrun before, so that an endless loop
	// costs its full budget once and not once for each respondent.
	retryBudget = 2_000
)

// codeKind says how source is parsed and what running it gives.
type codeKind int8

const (
	statements codeKind = iota
	test                // an expression's truth
	piped               // an expression as text
)

type code struct {
	*parsed
	source   survey.Code
	compiled *python.Code // nil when it is not Python
	overran  atomic.Bool
}

type parsed struct {
	program *python.Program
	err     error
	facts   func() python.Facts
}

type codeKey struct {
	text string
	line int
	kind codeKind
}

func (p *Program) condition(c *survey.Condition) *code {
	if c == nil {
		return nil
	}
	return p.code(c.Code, test)
}

// code compiles source, once however often it is asked for. Absent code is nil.
func (p *Program) code(source *survey.Code, kind codeKind) *code {
	if source == nil {
		return nil
	}
	key := codeKey{source.Text, source.Origin.Line, kind}
	if known, ok := p.codes.Load(key); ok {
		return known.(*code)
	}
	c := &code{parsed: p.parse(source.Text, kind), source: *source}
	if c.err == nil {
		c.compiled = c.program.Compile(source.Origin.Line)
		switch kind {
		case test:
			c.compiled = c.compiled.Then(truthOf)
		case piped:
			c.compiled = c.compiled.Then(pipedText)
		case statements:
		}
	}
	p.codes.Store(key, c)
	return c
}

func (p *Program) parse(text string, kind codeKind) *parsed {
	key := codeKey{text: text, kind: kind}
	if known, ok := p.parsed.Load(key); ok {
		return known.(*parsed)
	}
	result := &parsed{}
	if kind == statements {
		result.program, result.err = python.ParseBody(text)
	} else {
		result.program, result.err = python.ParseExpr(text)
	}
	result.facts = sync.OnceValue(func() (facts python.Facts) {
		if result.err == nil {
			facts = result.program.Facts()
		}
		return facts
	})
	p.parsed.Store(key, result)
	return result
}

func truthOf(t *python.Thread, v python.Value) python.Value {
	truth, unknown := t.Truth(v)
	if unknown != nil {
		return unknown
	}
	return truth
}

func pipedText(t *python.Thread, v python.Value) python.Value {
	if v == nil {
		return ""
	}
	return t.Str(v)
}

// run runs code. When it fails, the failure is recorded and the result is unknown.
func (r *Respondent) run(c *code, doubt *python.Unknown) (python.Value, Verdict) {
	if syntax, ok := errors.AsType[*python.SyntaxError](c.err); ok {
		return r.failed(c, c.source.Origin.Line+syntax.Line-1, "SyntaxError: "+syntax.Message, doubt), Failed
	}
	if r.running {
		return verdictOf(r.thread.Inline(c.compiled))
	}
	budget := min(r.codeBudget, r.budget)
	if c.overran.Load() {
		budget = min(budget, retryBudget)
	}
	left := budget
	r.running = true
	value, err := r.thread.Run(c.compiled, &left, doubt)
	r.running = false
	r.budget -= budget - left
	if err == nil {
		return verdictOf(value)
	}
	if raised, ok := errors.AsType[*python.Exception](err); ok {
		return r.failed(c, raised.Line, raised.Error(), doubt), Failed
	}
	c.overran.CompareAndSwap(false, budget > retryBudget)
	unknown := r.unknown(c.source.Origin.Line, err.Error())
	r.abandon(c, unknown)
	r.mayEnd(survey.Stuck, unknown)
	return unknown, Undecided
}

func verdictOf(value python.Value) (python.Value, Verdict) {
	switch v := value.(type) {
	case *python.Unknown:
		return v, Undecided
	case bool:
		if !v {
			return v, False
		}
	}
	return value, True
}

// failed records a fault in code, and returns the unknown that stands for its result.
func (r *Respondent) failed(c *code, line int, reason string, doubt *python.Unknown) *python.Unknown {
	unknown := r.fault(line, reason, doubt)
	r.abandon(c, unknown)
	return unknown
}

// abandon makes unknown whatever code that stopped short might still have written.
func (r *Respondent) abandon(c *code, why *python.Unknown) {
	facts := c.facts()
	for _, name := range facts.Binds {
		r.thread.Set(name, why)
	}
	for _, ref := range facts.Refs {
		if v, ok := r.program.names[ref.Name].(view); ok && ref.Write {
			r.forget(v.q, why)
		} else if ref.Name == "p" && ref.Write && len(ref.Path) > 0 {
			r.persist(ref.Path[0], why)
		}
	}
}

// holds evaluates a condition, of which an absent one is true. why is set when
// the verdict is neither True nor False.
func (r *Respondent) holds(c *code, doubt *python.Unknown) (verdict Verdict, why *python.Unknown) {
	if c == nil {
		return True, nil
	}
	value, verdict := r.run(c, doubt)
	why, _ = value.(*python.Unknown)
	return verdict, why
}

// digest is what the program's code says as a whole.
type digest struct {
	written map[string]bool // labels that code assigns to by name
	markers map[string]bool // markers that something other than a quota sets
	numbers []float64       // literals, which make good guesses at an answer
}

func (p *Program) newDigest() *digest {
	d := &digest{written: map[string]bool{}, markers: map[string]bool{}}
	for _, n := range p.nodes {
		for _, name := range n.markers() {
			d.markers[name] = true
		}
		for _, c := range n.codes() {
			d.add(c.facts())
		}
	}
	slices.Sort(d.numbers)
	d.numbers = slices.Compact(d.numbers)
	return d
}

func (d *digest) add(facts python.Facts) {
	d.numbers = append(d.numbers, facts.Numbers...)
	for _, ref := range facts.Refs {
		d.written[ref.Name] = d.written[ref.Name] || ref.Write
	}
	if slices.ContainsFunc(facts.Refs, func(ref python.Ref) bool { return ref.Name == "setMarker" }) {
		for _, name := range facts.Strings {
			d.markers[name] = true
		}
	}
}

// markers returns the markers that the node itself names.
func (n *node) markers() []string {
	switch source := n.Node.(type) {
	case *survey.Marker:
		return source.Names
	case *survey.Terminate:
		return source.Markers
	}
	return nil
}

// codes returns the code that the node holds, apart from its children's.
func (n *node) codes() []*code {
	codes := []*code{n.cond, n.script}
	if q := n.question; q != nil {
		codes = append(codes, q.masks[:]...)
		for _, s := range slices.Concat(q.scripts, q.validators) {
			codes = append(codes, s.cond, s.body)
		}
		for _, c := range slices.Concat(q.cells[:]...) {
			codes = append(codes, c.cond, c.autofill)
		}
	}
	return slices.DeleteFunc(codes, func(c *code) bool { return c == nil })
}
