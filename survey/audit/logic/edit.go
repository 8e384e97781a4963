package logic

import (
	"slices"
	"strings"
	"unicode"

	"canvass/survey"
	"canvass/survey/interview"
	"canvass/survey/route"
)

// maxEdits bounds the small edits that are tried on one condition.
const maxEdits = 80

// smallEdit looks for a change of one word that makes a node's condition mean a
// rule, so that a fix keeps the author's way of writing it.
func (c *checker) smallEdit(n survey.Node, rule survey.Rule) (string, bool) {
	cond := n.Head().Cond
	if cond == nil || c.graph.Index(n) < 0 || strings.Contains(n.Head().Origin.Element.Get("cond"), "[loopvar") {
		return "", false
	}
	var wanted route.Reads
	wanted.AddCondition(&survey.Condition{Rule: rule})
	p := probe{at: n}
	p.add(c.graph.own(n))
	p.reads.Add(c.inProgram(wanted, n)...)
	edits := oneWordEdits(cond.Code.Text, p.reads)

	p.judge = func(r *run) *verdict {
		// Nobody gets to the node without the questions that share its gates.
		if slices.ContainsFunc(p.reads, func(f route.Focus) bool {
			_, asked := r.response(f.Question)
			return asked != route.True && len(c.graph.mask(f.Question).reads) == 0 &&
				!slices.ContainsFunc(c.graph.Gates(f.Question), func(gate survey.Node) bool { return !slices.Contains(c.graph.Gates(n), gate) })
		}) {
			return nil
		}
		want := c.told(r, n).Meet(rule)
		edits = slices.DeleteFunc(edits, func(text string) bool {
			got := r.Test(&survey.Code{Text: text})
			return want == route.Maybe || got != interview.True && got != interview.False || (got == interview.True) != (want == route.True)
		})
		return &verdict{}
	}
	tested := false
	for range c.newSearch(p).each {
		if tested = true; len(edits) == 0 {
			break
		}
	}
	if !tested || len(edits) == 0 {
		return "", false
	}
	return edits[0], true
}

// oneWordEdits returns code with one number or operator changed, or with the
// part after an "and" in brackets.
func oneWordEdits(code string, reads route.Reads) []string {
	var numbers []string
	for _, f := range reads {
		for _, n := range f.Numbers {
			numbers = union(numbers, []string{route.FormatNumber(n), route.FormatNumber(n - 1), route.FormatNumber(n + 1)})
		}
	}
	var edits, lastResort []string
	for start := 0; start < len(code); {
		class := classOf(rune(code[start]))
		end := start + 1
		for end < len(code) && class != 0 && (classOf(rune(code[end])) == class || class == 'a' && classOf(rune(code[end])) == '0') {
			end++
		}
		word := code[start:end]
		others := numbers
		if class != '0' {
			others = alternatives(word)
		}
		for _, other := range others {
			if other != word {
				edits = append(edits, code[:start]+other+code[end:])
			}
		}
		if word == "and" {
			lastResort = append(lastResort, code[:end]+" ("+strings.TrimSpace(code[end:])+")")
		}
		start = end
	}
	edits = append(edits, lastResort...)
	return edits[:min(len(edits), maxEdits)]
}

func classOf(r rune) rune {
	switch {
	case unicode.IsDigit(r):
		return '0'
	case unicode.IsLetter(r), r == '_':
		return 'a'
	case strings.ContainsRune("<>=!", r):
		return '<'
	}
	return 0
}

func alternatives(word string) []string {
	for _, family := range [][]string{{"and", "or"}, {"lt", "le", "gt", "ge"}, {"<", "<=", ">", ">="}, {"==", "!="}} {
		if slices.Contains(family, word) {
			return family
		}
	}
	return nil
}
