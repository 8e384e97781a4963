package logic

import (
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/audit/pair"
	"canvass/survey/audit/uses"
	"canvass/survey/finding"
	"canvass/survey/route"
	"canvass/survey/wording"
)

// checkPipes compares where the words put into a question come from.
func (c *checker) checkPipes(p *pair.Pair) {
	q := p.Program
	if len(p.Spec.Inserts) == 0 || c.faulty[q] || p.Row != nil {
		return
	}
	codes := c.graph.codesOf(q, func(code *uses.Parsed) bool { return code.Role == uses.Pipe && code.Cell == nil })
	piped := c.graph.trace(q, codes)
	looped := strings.Contains(q.Origin.Element.Inner.Of(c.Program.Source), "[loopvar:")
	for _, insert := range p.Spec.Inserts {
		var sources route.Reads
		if insert.From != nil {
			sources = c.inProgram(route.Reads{{Question: insert.From}}, q)
		}
		switch {
		case strings.Contains(q.Text.Plain, insert.Placeholder):
			c.reportPipe(p, insert, sources, piped, "Shows the placeholder “"+insert.Placeholder+"” to respondents.")
		case len(codes) == 0 && (looped || p.Item != nil || len(c.Pairing.Of(p.Spec)) > 1):
		case len(codes) == 0 && (insert.From != nil || !c.unread(p.Spec)):
			c.reportPipe(p, insert, sources, piped, "Pipes nothing in for “"+insert.Placeholder+"”.")
		case len(sources) == 0 && looped:
		case len(sources) == 0 || len(piped.reads) == 0:
			c.cannotCheck(q, insert.Placeholder, "the source of this pipe could not be compared")
		case !slices.ContainsFunc(sources, func(f route.Focus) bool { return piped.reads.Of(f.Question) != nil }):
			c.reportPipe(p, insert, sources, piped, "Pipes "+piped.reads[0].Question.Label+" in place of "+sources[0].Question.Label+".")
		case len(p.Spec.Inserts) == 1:
			c.checkPipedOption(p, insert, sources[0].Question, piped)
		}
	}
}

func pipeCause(q *survey.Question) cause {
	return cause{code: finding.PipingMismatch, element: q.Origin.Element}
}

// pipeProbe finds respondents who see a question, with its wording as they see it.
func (c *checker) pipeProbe(q *survey.Question, sources route.Reads, piped *cone, judge func(r *run, text string) bool) *search {
	p := probe{at: q, nodes: []survey.Node{q}, alone: true, renders: true}
	p.add(piped)
	p.reads.Add(sources...)
	p.judge = func(r *run) *verdict {
		if r.prompts[q] == nil || !judge(r, r.wording) {
			return nil
		}
		return &verdict{cause: pipeCause(q), at: q, story: "the program asks “" + r.wording + "”"}
	}
	return c.newSearch(p)
}

func (c *checker) reportPipe(p *pair.Pair, insert survey.Insert, sources route.Reads, piped *cone, message string) {
	q := p.Program
	f := finding.Finding{Message: message, Quote: p.Spec.Text.Plain, Place: p.Spec.Origin.Place()}
	if len(sources) == 1 {
		f.Patch = c.pipePatch(q, insert, sources[0].Question)
	}
	if _, known := c.reported[pipeCause(q)]; !known {
		for w := range c.pipeProbe(q, sources, piped, func(*run, string) bool { return true }).witnesses {
			f.Example = w.example
			f = withExample(f)
			break
		}
	}
	c.report(pipeCause(q), q, f)
}

// checkPipedOption finds a pipe that names another option than the one picked.
func (c *checker) checkPipedOption(p *pair.Pair, insert survey.Insert, source *survey.Question, piped *cone) {
	shape := route.ShapeOf(source)
	if shape.Type != survey.Single || len(shape.Items) > 0 || len(piped.helpers) == 0 {
		return
	}
	around := wording.Words(p.Spec.Text.Plain)
	names := func(words []string, option *survey.Cell) bool {
		name := wording.Words(option.Text.Plain)
		return len(name) > 0 && wording.Index(words, name) >= 0
	}
	s := c.pipeProbe(p.Program, nil, piped, func(r *run, text string) bool {
		response, _ := r.response(source)
		words := wording.Words(text)
		return len(response) == 1 && response[0].Option != nil && !response[0].Option.Open && !response[0].Option.Exclusive && !names(words, response[0].Option) &&
			slices.ContainsFunc(shape.Options, func(other *survey.Cell) bool { return names(words, other) && !names(around, other) })
	})
	for w := range s.witnesses {
		c.report(w.cause, p.Program, withExample(finding.Finding{
			Message: "Pipes the wrong option of " + source.Label + ".", Example: w.example, Quote: insert.Placeholder, Place: p.Spec.Origin.Place(),
		}))
		return
	}
}
