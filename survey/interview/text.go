package interview

import (
	"cmp"
	"html"
	"slices"
	"strconv"
	"strings"

	"canvass/survey"
	"canvass/survey/markup"
	"canvass/survey/python"
)

// UnknownText stands in wording where what is piped in is not known.
const UnknownText = "‹unknown›"

// maxPipes bounds the texts filled into one text, at any depth.
const maxPipes = 500

// Render returns wording as the respondent would see it now, without markup.
// sure is false when a part of it is UnknownText.
func (r *Respondent) Render(text survey.Text) (plain string, sure bool) {
	plain = markup.Plain(r.markup(text))
	return plain, !strings.Contains(plain, UnknownText)
}

// markup returns wording as HTML, which is not yet sanitised.
func (r *Respondent) markup(text survey.Text) string {
	defer r.stepAside()()
	return r.substitute(text)
}

// wording gives a text to code.
func (r *Respondent) wording(text survey.Text) python.Value {
	filled := r.substitute(text)
	if strings.Contains(filled, UnknownText) {
		return &python.Unknown{Line: text.Origin.Line, Reason: "something unknown is piped into this text"}
	}
	return filled
}

func (r *Respondent) cellWording(c *cell) python.Value {
	if replaced, ok := r.texts[c]; ok {
		return replaced
	}
	return r.wording(c.Text)
}

func textOf(value python.Value) string {
	if text, ok := value.(string); ok {
		return text
	}
	return UnknownText
}

// substitute fills in each ${…}, [pipe: …] and [res …].
func (r *Respondent) substitute(text survey.Text) string {
	defer r.filling()()
	if r.pipes--; r.pipes < 0 {
		return UnknownText
	}
	source, line := cmp.Or(text.HTML, html.EscapeString(text.Plain)), text.Origin.Line
	var out strings.Builder
	from := 0
	for _, p := range python.Placeholders(source) {
		r.substituteBrackets(&out, source[from:p.Start], line)
		origin := survey.Origin{Line: line + strings.Count(source[:p.Start], "\n")}
		value, _ := r.run(r.program.code(&survey.Code{Text: html.UnescapeString(p.Source), Origin: origin}, piped), nil)
		out.WriteString(r.escapeTyped(textOf(value)))
		from = p.End
	}
	r.substituteBrackets(&out, source[from:], line)
	return out.String()
}

// escapeTyped keeps what a respondent typed from becoming markup.
func (r *Respondent) escapeTyped(text string) string {
	typed := func(p *Prompt) bool {
		return slices.ContainsFunc(p.answer, func(mark survey.Mark) bool { return strings.TrimSpace(mark.Text) == text })
	}
	if strings.ContainsAny(text, "<&") && slices.ContainsFunc(r.asked, typed) {
		return html.EscapeString(text)
	}
	return text
}

func (r *Respondent) substituteBrackets(out *strings.Builder, source string, line int) {
	for {
		before, rest, _ := strings.Cut(source, "[")
		inner, after, closed := strings.Cut(rest, "]")
		if !closed {
			out.WriteString(source)
			return
		}
		out.WriteString(before)
		if target, ok := strings.CutPrefix(inner, "pipe:"); ok {
			out.WriteString(r.pipe(target, line))
		} else if label, ok := strings.CutPrefix(inner, "res "); ok {
			value, _ := r.resource(strings.TrimSpace(label))
			out.WriteString(textOf(value))
		} else {
			out.WriteString("[")
			after = rest
		}
		source = after
	}
}

// resource returns a named string. Within a question, its own come first.
func (r *Respondent) resource(label string) (python.Value, bool) {
	resource := r.program.resources[label]
	if r.current != nil {
		resource = cmp.Or(r.program.resources[r.current.Head().Label+","+label], resource)
	}
	if resource == nil {
		return nil, false
	}
	return r.wording(resource.Text), true
}

// filling marks a text as being filled in, until the function that it returns is
// called. A fault in a text does not end the interview.
func (r *Respondent) filling() (done func()) {
	aside, within := r.aside, r.withinText
	if !within {
		r.pipes = maxPipes
	}
	r.aside, r.withinText = true, true
	return func() { r.aside, r.withinText = aside, within }
}

// pipe gives [pipe: target]: a label, perhaps with cells and a change of case,
// as in "Q1.r2 lower".
func (r *Respondent) pipe(target string, line int) string {
	defer r.filling()()
	words := append(strings.Fields(target), "", "")
	path := strings.Split(words[0], ".")
	n, text := r.program.labels[path[0]], UnknownText
	switch {
	case n == nil && r.program.isVariable(path[0]):
		text = html.EscapeString(r.driver.Variables[path[0]])
	case n == nil:
		r.note(Note{Kind: Fault, Line: line, Reason: "the pipe names " + words[0] + ", which does not exist"})
	case n.question != nil:
		v := view{q: n.question}
		for _, label := range path[1:] {
			if c := v.q.cellNamed(label); c != nil {
				v = v.with(c)
			}
		}
		text = r.piped(v, line)
	default:
		if pipe, ok := n.Node.(*survey.Pipe); ok {
			text = r.firstCase(pipe)
		}
	}
	if words[1] == "lower" {
		return strings.ToLower(text)
	}
	return text
}

func (r *Respondent) firstCase(pipe *survey.Pipe) string {
	for _, c := range pipe.Cases {
		if verdict, _ := r.holds(r.program.condition(c.Cond), nil); verdict == True {
			return r.substitute(c.Text)
		} else if verdict != False {
			return UnknownText
		}
	}
	return ""
}

// piped returns an answer as HTML: the wording of what was picked, with what was
// typed in place of an "other", or the entries.
func (r *Respondent) piped(v view, line int) string {
	defer r.filling()()
	r.reading(v.q, line)
	var parts []string
	for s := range r.seen(v) {
		picked, unknown := r.picked(v, s)
		if unknown != nil || r.pipes < 0 {
			return UnknownText
		}
		if picked {
			parts = append(parts, r.spotText(v.q, s))
		}
	}
	return strings.Join(parts, ", ")
}

func (r *Respondent) spotText(q *question, s spot) string {
	c := s.on(q.pickAxis())
	switch value := r.values[q.slot(s)].(type) {
	case string:
		return html.EscapeString(value)
	case float64:
		return python.FormatFloat(value)
	case int:
		if q.takesChoice() {
			c = q.cells[survey.Choices][value]
		} else if q.takesEntry() {
			return strconv.Itoa(value)
		}
	}
	if typed, ok := r.state(q).extras[extra{c, true}].(string); ok {
		return html.EscapeString(typed)
	}
	if c == nil {
		return ""
	}
	return textOf(r.cellWording(c))
}

// closing returns the text of the first exit of the respondent's sample source
// whose condition holds. An exit's address may hold secrets and is never given.
func (r *Respondent) closing() string {
	for _, exit := range r.source().Exits {
		if exit.Cond != nil && r.Test(exit.Cond.Code) != True {
			continue
		}
		if text := r.markup(exit.Text); exit.URL == "" || markup.Plain(text) != "" {
			return text
		}
		return "The respondent is sent on to the sample provider."
	}
	return ""
}
