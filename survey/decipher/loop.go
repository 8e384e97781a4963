package decipher

import (
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/markup"
)

const loopVariable = "[loopvar:"

func (r *reader) loop(e *markup.Element) *survey.Block {
	loop := r.group(e)
	loop.Loop = true
	body := &markup.Element{Children: slices.DeleteFunc(slices.Clone(e.Children), isLoopRow)}
	for _, row := range e.Children {
		if isLoopRow(row) && !r.overLimit() {
			loop.Children = append(loop.Children, r.pass(e, row, body))
		}
	}
	return loop
}

func isLoopRow(e *markup.Element) bool { return e.Name == "looprow" }

func (r *reader) pass(loop, row, body *markup.Element) *survey.Block {
	pass := &survey.Pass{Label: r.attr(row, "label"), Vars: map[string]string{}}
	for _, name := range r.names(loop, "vars") {
		pass.Vars[name] = ""
	}
	for _, v := range row.Children {
		if v.Name == "loopvar" {
			pass.Vars[r.attr(v, "name")] = strings.TrimSpace(r.fill(r.doc.Content(v)))
		}
	}
	r.passes = append(r.passes, pass)
	defer func() { r.passes = r.passes[:len(r.passes)-1] }()

	b := &survey.Block{Header: r.header(row), Pass: pass, Moves: !r.off(row, "randomize"), Children: r.flow(body)}
	b.Label = "" // a row's label is local to its loop
	r.labelCopies(b.Children, pass)
	if !r.off(loop, "suspend") {
		b.Children = append(b.Children, &survey.PageBreak{Header: survey.Header{Origin: r.origin(row)}})
	}
	return b
}

// labelCopies tells apart the copies of a block whose label has no loop variable.
func (r *reader) labelCopies(nodes []survey.Node, pass *survey.Pass) {
	for _, n := range nodes {
		if b, ok := n.(*survey.Block); ok {
			if b.Label != "" && !strings.Contains(b.Origin.Element.Get("label"), loopVariable) {
				b.Label += "_" + pass.Label
			}
			r.labelCopies(b.Children, pass)
		}
	}
}

// fill puts the values of loop variables into text. One that no loop around it
// sets stays as it was written.
func (r *reader) fill(text string) string {
	if len(r.passes) == 0 || !strings.Contains(text, loopVariable) {
		r.bytes += len(text)
		return text
	}
	var b strings.Builder
	for r.bytes+b.Len() <= maxExpandedBytes {
		before, rest, found := strings.Cut(text, loopVariable)
		name, after, closed := strings.Cut(rest, "]")
		if !found || !closed {
			break
		}
		value, ok := r.variable(strings.TrimSpace(name))
		if !ok {
			value = text[len(before) : len(text)-len(after)]
		}
		b.WriteString(before)
		b.WriteString(value)
		text = after
	}
	b.WriteString(text)
	r.bytes += b.Len()
	return b.String()
}

func (r *reader) variable(name string) (string, bool) {
	for _, pass := range slices.Backward(r.passes) {
		if value, ok := pass.Vars[name]; ok {
			return value, true
		}
		if name == "label" {
			return pass.Label, true
		}
	}
	return "", false
}
