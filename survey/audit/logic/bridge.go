package logic

import (
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/audit/pair"
	"canvass/survey/route"
)

// pairsNear returns the pairs of a questionnaire's question as seen from a node
// of the program: from inside a loop, only the same pass counts.
func (c *checker) pairsNear(spec *survey.Question, from survey.Node) []*pair.Pair {
	pairs := c.sure(spec)
	if len(pairs) < 2 {
		return pairs
	}
	for _, b := range slices.Backward(c.graph.Blocks(from)) {
		for i, p := range pairs {
			if b.Pass != nil && slices.Contains(c.graph.Blocks(p.Program), b) {
				return pairs[i : i+1]
			}
		}
	}
	return pairs
}

// inProgram returns what the questionnaire reads, as the program's questions.
func (c *checker) inProgram(spec route.Reads, from survey.Node) route.Reads {
	var reads route.Reads
	for _, f := range spec {
		for _, p := range c.pairsNear(f.Question, from) {
			if p.Program.Hidden {
				continue
			}
			mapped := route.Focus{Question: p.Program, Numbers: f.Numbers}
			for _, cell := range f.Cells {
				if other := p.Other(cell); other != nil {
					mapped.Cells = append(mapped.Cells, other)
				}
			}
			if p.Row != nil {
				mapped.Cells = append(mapped.Cells, p.Row)
			}
			reads.Add(mapped)
		}
	}
	return reads
}

// told gives the questionnaire's logic the answers of a run of the program. Both
// then judge the same respondent, so a fault upstream does not echo downstream.
func (c *checker) told(r *run, from survey.Node) route.Answers {
	return func(spec *survey.Question) (route.Response, route.Truth) {
		pairs := c.pairsNear(spec, from)
		if len(pairs) == 0 {
			return nil, route.Maybe
		}
		var all route.Response
		asked := route.False
		for _, p := range pairs {
			response, was := r.response(p.Program)
			mapped, ok := inSpec(p, response)
			if was == route.Maybe || !ok || p.Program.Hidden {
				return nil, route.Maybe
			}
			all, asked = append(all, mapped...), max(asked, was)
		}
		return all, asked
	}
}

// inSpec rewrites a response with the questionnaire's cells. It fails when the
// questionnaire has no such answer.
func inSpec(p *pair.Pair, response route.Response) (route.Response, bool) {
	shape := route.ShapeOf(p.Spec)
	mapped := make(route.Response, 0, len(response))
	for _, e := range response {
		if p.Row != nil && e.Item != p.Row {
			continue
		}
		entry := route.Entry{Text: e.Text}
		var cells [3]*survey.Cell
		if e.Item != nil && p.Row == nil {
			if cells[0] = p.Other(e.Item); cells[0] == nil {
				continue
			}
		}
		if e.Option != nil {
			if cells[1] = p.Other(e.Option); cells[1] == nil && len(shape.Options)+len(shape.Items) > 0 {
				return nil, false
			} else if cells[1] == nil { // a number, programmed as a row of buttons
				entry.Text = leadingNumber(e.Option.Text.Plain)
			}
		}
		cells[2] = p.Item
		for _, cell := range cells {
			if slices.Contains(shape.Items, cell) {
				entry.Item = cell
			} else if slices.Contains(shape.Options, cell) {
				entry.Option = cell
			}
		}
		if entry.Option == nil && entry.Item == nil && entry.Text == "" {
			return nil, false
		}
		if entry.Text == "" && entry.Option != nil {
			entry.Text = scalePoint(entry.Option)
		}
		mapped = append(mapped, entry)
	}
	return mapped, len(response) == 0 || len(shape.Options) == 0 || slices.ContainsFunc(mapped, func(e route.Entry) bool { return e.Option != nil }) || p.Row != nil
}

// scalePoint returns the number of a scale's point, so that "Q5 < 7" can test it.
func scalePoint(option *survey.Cell) string {
	if n := leadingNumber(option.Text.Plain); n == option.Code {
		return n
	}
	return ""
}

func leadingNumber(text string) string {
	first, _, _ := strings.Cut(text, " ")
	if strings.Trim(first, "0123456789") != "" {
		return ""
	}
	return first
}

// candidates lists the responses to try at a question of the program. Those that
// the questionnaire does not allow are left to the checks of options and limits.
func (c *checker) candidates(f route.Focus) (responses []route.Response, complete bool) {
	q := f.Question
	all, complete := route.Candidates(f, route.ShapeOf(q).Only(func(cell *survey.Cell) bool { return !cell.Hidden && !pair.Retired(&cell.Header) }))
	responses = all
	if pairs := c.sure(q); len(pairs) == 1 && pairs[0].Row == nil && pairs[0].Item == nil {
		responses = slices.DeleteFunc(slices.Clone(all), func(r route.Response) bool {
			mapped, ok := inSpec(pairs[0], r)
			return !ok || !route.Accepts(pairs[0].Spec, mapped)
		})
	}
	if len(responses) == 0 {
		responses = all
	}
	return responses, complete && len(responses) == len(all) && (len(q.Choices.Cells) == 0 || !q.IsGrid())
}

// unread reports whether something that the questionnaire says about one of its
// questions was not understood, and so might explain what the program does.
func (c *checker) unread(spec *survey.Question) bool {
	names := func(i survey.Instruction) bool {
		return spec.Label != "" && slices.Contains(strings.FieldsFunc(i.Unread, isSeparator), spec.Label)
	}
	return slices.ContainsFunc(spec.Instructions, func(i survey.Instruction) bool { return i.Unread != "" }) ||
		slices.ContainsFunc(c.Questionnaire.Notes, names)
}

func isSeparator(r rune) bool {
	return r != '_' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
}

// quote returns the questionnaire's words for a node, and their place.
func quote(spec survey.Node) (words, place string) {
	if spec == nil {
		return "", ""
	}
	head := spec.Head()
	if head.Cond != nil {
		words = head.Cond.Words
	}
	if q, ok := spec.(*survey.Question); ok && words == "" {
		words = instructionOn(q, survey.AboutBase)
	}
	return words, head.Origin.Place()
}

// instructionOn returns the words in which a question says something on a
// topic, or for want of them its wording.
func instructionOn(spec *survey.Question, topic survey.Topic) string {
	for _, instruction := range spec.Instructions {
		if slices.Contains(instruction.Topics, topic) {
			return instruction.Text
		}
	}
	return spec.Text.Plain
}
