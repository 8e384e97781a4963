package logic

import (
	"slices"
	"strconv"
	"strings"

	"canvass/survey"
	"canvass/survey/audit/pair"
	"canvass/survey/audit/uses"
	"canvass/survey/python"
	"canvass/survey/route"
)

// graph traces a program's code back to the answers that it depends on.
type graph struct {
	*route.Layout
	codes        map[survey.Node][]*uses.Parsed
	suppliers    map[string][]survey.Node // the nodes that may give a name its value
	cones, masks map[survey.Node]*cone
	gated        map[survey.Node][]survey.Node
}

// cone is all that some code depends on.
type cone struct {
	reads   route.Reads   // the questions that respondents answer
	helpers []survey.Node // the scripts, hidden questions and the like in between
	// intricate is set when the code does more than test answers against
	// constants, so that trying each side of each constant may miss a case.
	intricate bool
}

// markers stands for the names of all markers, which code finds by pattern.
const markers = "<markers>"

func newGraph(program *survey.Survey, index *uses.Index) *graph {
	g := &graph{
		Layout: route.NewLayout(program), codes: map[survey.Node][]*uses.Parsed{},
		suppliers: map[string][]survey.Node{}, cones: map[survey.Node]*cone{}, masks: map[survey.Node]*cone{},
		gated: map[survey.Node][]survey.Node{},
	}
	for i := range index.Codes {
		if code := &index.Codes[i]; code.Node != nil {
			g.codes[code.Node] = append(g.codes[code.Node], code)
		}
	}
	for _, n := range g.Nodes {
		switch n.(type) {
		case *survey.Marker, *survey.Quota:
			g.supply(markers, n)
		}
		for _, code := range g.codes[n] {
			if code.Role == uses.Script || code.Role == uses.Validation {
				g.addSupplier(n, code, 0)
			}
		}
	}
	return g
}

func (g *graph) supply(name string, n survey.Node) {
	if list := g.suppliers[name]; len(list) == 0 || list[len(list)-1] != n {
		g.suppliers[name] = append(list, n)
	}
}

// addSupplier notes what n may set by running code, or a function that it calls.
func (g *graph) addSupplier(n survey.Node, code *uses.Parsed, depth int) {
	for _, name := range code.Facts.Binds {
		if depth == 0 {
			g.supply(name, n)
		}
	}
	for _, u := range code.Uses {
		if _, isQuestion := g.Labelled(u.Name).(*survey.Question); u.Write || u.Name == "setMarker" || isQuestion && handsOver(u.Path) {
			g.supply(key(u), n)
		}
		if depth > 0 || !slices.Contains(u.Path, python.Called) {
			continue
		}
		for _, definer := range g.suppliers[u.Name] {
			for _, definition := range g.codes[definer] {
				if definer != n && definition.Body {
					g.addSupplier(n, definition, depth+1)
				}
			}
		}
	}
}

// handsOver reports whether a path yields a question or its cells as objects,
// which code may then write to under another name.
func handsOver(path []string) bool {
	return len(path) == 0 || slices.Contains([]string{"rows", "cols", "choices", python.Subscripted, python.Called}, path[len(path)-1]) && !slices.Contains(path, "check")
}

// key names what a use reads or writes.
func key(u uses.Use) string {
	switch {
	case u.Name == "hasMarker", u.Name == "setMarker", u.Name == "p" && slices.Contains(u.Path, "markers"):
		return markers
	case u.Name == "p" && len(u.Path) > 0:
		return "p." + u.Path[0]
	}
	return u.Name
}

// gates returns the nodes whose conditions decide who gets past n's own, with
// those that decide who gets to them. It stops looking once past maxGates.
func (g *graph) gates(n survey.Node) []survey.Node {
	if gates, known := g.gated[n]; known {
		return gates
	}
	gates := g.Gates(n)
	if len(gates) > maxGates {
		return gates
	}
	seen := make(map[survey.Node]bool, len(gates))
	for _, gate := range gates {
		seen[gate] = true
	}
	for i := 0; i < len(gates) && len(gates) <= maxGates; i++ {
		if _, ok := gates[i].(*survey.Jump); !ok || gates[i] == n {
			continue
		}
		for _, gate := range g.Gates(gates[i]) {
			if !seen[gate] {
				gates, seen[gate] = append(gates, gate), true
			}
		}
	}
	g.gated[n] = slices.Clip(gates)
	return g.gated[n]
}

// lastAsked returns the nearest question before a node that respondents see, or nil.
func (g *graph) lastAsked(n survey.Node) *survey.Question {
	for _, before := range slices.Backward(g.Nodes[:g.Index(n)]) {
		if isAsked(before) {
			return before.(*survey.Question)
		}
	}
	return nil
}

// retired reports whether a node, or a block around it, is switched off.
func (g *graph) retired(n survey.Node) bool {
	return pair.Retired(n.Head()) || slices.ContainsFunc(g.Blocks(n), func(b *survey.Block) bool { return pair.Retired(&b.Header) })
}

// own returns what a node's own condition depends on.
func (g *graph) own(n survey.Node) *cone {
	if g.cones[n] == nil {
		g.cones[n] = g.trace(n, g.codesOf(n, func(code *uses.Parsed) bool { return isCondition(n, code) }))
	}
	return g.cones[n]
}

func isCondition(n survey.Node, code *uses.Parsed) bool {
	return n.Head().Cond != nil && n.Head().Cond.Code == code.Code
}

// mask returns what decides the cells of a question that are shown.
func (g *graph) mask(q *survey.Question) *cone {
	if known := g.masks[q]; known != nil {
		return known
	}
	t := tracer{graph: g, from: q}
	t.codes(g.codesOf(q, func(code *uses.Parsed) bool { return code.Role == uses.Mask && !switchesOff(code) }))
	if t.intricate || g.disables(q, q) { // its own scripts may prepare the mask, or be it
		t.codes(g.codesOf(q, func(code *uses.Parsed) bool { return code.Role == uses.Script }))
	}
	for _, n := range g.suppliers[q.Label] {
		if n != q && g.Index(n) < g.Index(q) && g.disables(n, q) {
			t.helper(n)
		}
	}
	g.masks[q] = t.finish()
	return g.masks[q]
}

func switchesOff(code *uses.Parsed) bool { return code.Cell != nil && isRetired(code.Cell) }

// disables reports whether a node's code, or a function that it calls, may hide
// cells of a question.
func (g *graph) disables(n survey.Node, q *survey.Question) bool {
	says := func(code *uses.Parsed) bool { return strings.Contains(code.Code.Text, ".disabled") }
	return slices.ContainsFunc(g.codes[n], func(code *uses.Parsed) bool {
		return says(code) || slices.ContainsFunc(code.Uses, func(u uses.Use) bool {
			return slices.Contains(u.Path, python.Called) && u.Name != q.Label &&
				slices.ContainsFunc(g.suppliers[u.Name], func(definer survey.Node) bool { return slices.ContainsFunc(g.codes[definer], says) })
		})
	})
}

func (g *graph) codesOf(n survey.Node, keep func(*uses.Parsed) bool) []*uses.Parsed {
	return slices.DeleteFunc(slices.Clone(g.codes[n]), func(code *uses.Parsed) bool { return !keep(code) })
}

// trace follows code that runs at a node.
func (g *graph) trace(from survey.Node, codes []*uses.Parsed) *cone {
	t := tracer{graph: g, from: from}
	t.codes(codes)
	return t.finish()
}

type tracer struct {
	*graph
	cone
	from    survey.Node
	numbers []float64
	counts  bool
}

const (
	maxNumbers = 16
	maxHelpers = 300
	maxGates   = 200
)

func (t *tracer) finish() *cone {
	t.intricate = t.intricate || len(t.numbers) > maxNumbers
	for i, f := range t.reads {
		if shape := route.ShapeOf(f.Question); !shape.Picks() || t.counts && shape.Type == survey.Multi {
			t.reads[i].Numbers = t.numbers[:min(len(t.numbers), maxNumbers)]
		}
	}
	return &t.cone
}

func (t *tracer) codes(codes []*uses.Parsed) {
	for _, code := range codes {
		text := code.Code.Text
		t.intricate = t.intricate || code.Broken || strings.ContainsAny(text, "+*/%[") || strings.Contains(text, " - ") || strings.Contains(text, "for ")
		t.counts = t.counts || strings.Contains(text, "count") || strings.Contains(text, "sum") || strings.Contains(text, "len(") || strings.Contains(text, "+")
		t.numbers = union(t.numbers, code.Facts.Numbers)
		for _, check := range code.Facts.Checks {
			for bound := range strings.FieldsFuncSeq(check, func(r rune) bool { return r != '.' && (r < '0' || r > '9') }) {
				if n, err := strconv.ParseFloat(bound, 64); err == nil {
					t.numbers = union(t.numbers, []float64{n})
				}
			}
		}
		for _, u := range code.Uses {
			t.use(u)
		}
	}
}

func (t *tracer) use(u uses.Use) {
	switch n := t.Labelled(u.Name).(type) {
	case *survey.Question:
		if n == t.from || n == u.Node {
			return
		}
		if !n.Hidden {
			t.reads.Add(route.Focus{Question: n, Cells: cellsNamed(n, u.Path)})
			return
		}
		t.helper(n)
	case nil:
		t.intricate = t.intricate || !slices.Contains([]string{"True", "False", "None", "row", "col", "choice"}, u.Name)
	default:
		t.helper(n)
	}
	for _, supplier := range t.suppliers[key(u)] {
		if script, ok := supplier.(*survey.Script); t.Index(supplier) < t.Index(t.from) || ok && script.When != survey.WhenReached {
			t.helper(supplier)
		}
	}
}

func (t *tracer) helper(n survey.Node) {
	switch n.(type) {
	case *survey.Block:
		t.intricate = true // code that names a block reads its order
		return
	case *survey.Opaque, *survey.Quota:
		t.intricate = true
	}
	if slices.Contains(t.helpers, n) {
		return
	}
	if len(t.helpers) >= maxHelpers {
		t.intricate = true
		return
	}
	t.helpers = append(t.helpers, n)
	if q, ok := n.(*survey.Question); ok && !q.Hidden { // its scripts set something
		t.reads.Add(route.Focus{Question: q})
	}
	t.codes(t.graph.codes[n])
	gates := t.gates(n)
	t.intricate = t.intricate || len(gates) > maxGates
	for _, gate := range gates {
		if gate != n && !slices.Contains(t.helpers, gate) {
			t.helpers = append(t.helpers, gate)
			t.codes(t.graph.codes[gate])
		}
	}
}

func cellsNamed(q *survey.Question, path []string) []*survey.Cell {
	var cells []*survey.Cell
	for _, list := range [...][]*survey.Cell{q.Rows.Cells, q.Cols.Cells, q.Choices.Cells, q.NoAnswers} {
		for _, c := range list {
			if slices.Contains(path, c.Label) {
				cells = append(cells, c)
			}
		}
	}
	return cells
}

// add merges another cone into this one.
func (c *cone) add(other *cone) {
	c.reads.Add(other.reads...)
	c.helpers = union(c.helpers, other.helpers)
	c.intricate = c.intricate || other.intricate
}

func union[T comparable](to, more []T) []T {
	for _, v := range more {
		if !slices.Contains(to, v) {
			to = append(to, v)
		}
	}
	return to
}

func lineBreaks(s string) int { return strings.Count(s, "\n") }
