package confirmit

import (
	"slices"
	"strings"
	"unicode"

	"canvass/survey"
	"canvass/survey/markup"
)

// Ref is one use of a variable in a script, as f('q1').any('2', '3').
type Ref struct {
	Name   string
	Method string   // "any"; "" when none is called
	Args   []string // the method's arguments that are quoted
	Line   int      // 1-based, within the script
}

// Pipes returns each ^expression^ in a text.
func Pipes(text string) []string {
	parts := strings.Split(text, "^")
	var pipes []string
	for i := 1; i < len(parts)-1; i += 2 {
		pipes = append(pipes, parts[i])
	}
	return pipes
}

type token struct {
	text   string
	quoted bool
	line   int
}

// tokens splits JavaScript into names, strings and signs, without its comments.
func tokens(script string) []token {
	var all []token
	line := 1
	for rest := script; rest != ""; {
		n := 1
		switch c := rest[0]; {
		case strings.HasPrefix(rest, "//"):
			n = until(rest, "\n")
		case strings.HasPrefix(rest, "/*"):
			n = until(rest, "*/")
		case c == '\'' || c == '"' || c == '`':
			for n < len(rest) && rest[n] != c && (rest[n] != '\n' || c == '`') {
				if n++; rest[n-1] == '\\' && n < len(rest) {
					n++
				}
			}
			all = append(all, token{rest[1:n], true, line})
			n = min(n+1, len(rest))
		case isNameRune(rune(c)):
			n = max(1, len(rest)-len(strings.TrimLeftFunc(rest, isNameRune)))
			fallthrough
		case c > ' ':
			all = append(all, token{rest[:n], false, line})
		}
		line, rest = line+strings.Count(rest[:n], "\n"), rest[n:]
	}
	return all
}

func isNameRune(r rune) bool {
	return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r)
}

// until returns the length of text up to and with an ending, or all of it.
func until(text, ending string) int {
	if i := strings.Index(text, ending); i >= 0 {
		return i + len(ending)
	}
	return len(text)
}

// Refs returns the variables that a script names outright. One whose name is
// put together while it runs is not among them.
func Refs(script string) []Ref {
	all := tokens(script)
	is := func(i int, signs ...string) bool {
		return i >= 0 && i < len(all) && !all[i].quoted && slices.Contains(signs, all[i].text)
	}
	var refs []Ref
	for i := range all {
		if !is(i, "f") || is(i-1, ".") || !is(i+1, "(") || !is(i+3, ")", ",") || !all[i+2].quoted {
			continue
		}
		ref := Ref{Name: all[i+2].text, Line: all[i].line}
		if is(i+3, ")") && is(i+4, ".") && is(i+6, "(") {
			ref.Method = all[i+5].text
			for j := i + 7; is(j+1, ",", ")") && all[j].quoted && is(j-1, "(", ","); j += 2 {
				ref.Args = append(ref.Args, all[j].text)
			}
		}
		refs = append(refs, ref)
	}
	return refs
}

// placedCode is a script and how far into the routing it stands.
type placedCode struct {
	text    string
	element *markup.Element
	place   int
	anytime bool // it may hold functions, or check its own question
}

// The variables that every survey has.
const systemVariables = " respid responseid status interview_start interview_end last_touched lastcomplete last_handled userid "

func (r *reader) checkReferences() {
	questions := map[string]*survey.Question{}
	for _, q := range r.survey.Questions() {
		questions[strings.ToLower(q.Label)] = q
	}
	for _, code := range r.codes {
		for _, ref := range Refs(code.text) {
			name := strings.ToLower(ref.Name)
			q := questions[name]
			switch {
			case !r.isVariable(name):
				r.problem(survey.UndefinedReference, code.element, code.element.Range, "there is no question %q", ref.Name)
			case q == nil:
			case !code.anytime && !q.Hidden && r.places[q] > code.place && !repeats(code.element):
				r.problem(survey.ForwardReference, code.element, code.element.Range, "it reads %s, which is asked later", q.Label)
			case slices.Contains([]string{"any", "all", "none", "inc"}, ref.Method) && len(q.Rows.Cells) > 0:
				r.checkCodes(code.element, q, ref.Args)
			}
		}
	}
}

// isVariable allows for the names made from a question's, such as q1_3 for a row of q1.
func (r *reader) isVariable(name string) bool {
	for r.names[name] == nil && !strings.Contains(systemVariables, " "+name+" ") {
		i := strings.LastIndexByte(name, '_')
		if i < 0 {
			return false
		}
		name = name[:i]
	}
	return true
}

// repeats reports whether an element may be reached again, after what follows it.
func repeats(e *markup.Element) bool {
	for ; e != nil; e = e.Parent {
		if e.Name == "Loop" || e.Name == "CallableBlock" || e.Name == "StartBlock" {
			return true
		}
	}
	return false
}

func (r *reader) checkCodes(e *markup.Element, q *survey.Question, codes []string) {
	for _, code := range codes {
		has := func(c *survey.Cell) bool { return strings.EqualFold(c.Code, code) }
		if !slices.ContainsFunc(q.Rows.Cells, has) && !slices.ContainsFunc(q.Cols.Cells, has) {
			r.problem(survey.UndefinedReference, e, e.Range, "%s has no answer with the code %q", q.Label, code)
		}
	}
}
