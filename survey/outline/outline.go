// Package outline writes out how a program or a questionnaire was read, so
// that a person can hold the reading against the source.
package outline

import (
	"cmp"
	"fmt"
	"strings"

	"canvass/survey"
	"canvass/survey/route"
)

// Text returns the outline of a survey: its questions with their options and
// settings, and the routing between them.
func Text(s *survey.Survey) string {
	var w writer
	if s.Title != "" {
		w.line("", s.Title)
	}
	for _, note := range s.Notes {
		w.unread("", note)
	}
	w.flow("", s.Flow)
	w.line("", "")
	for _, p := range s.Problems {
		w.line("", fmt.Sprintf("! line %d: %s", p.Origin.Line, p.Message))
	}
	fmt.Fprintf(&w, "Questions: %d", w.shown)
	if w.hidden > 0 {
		fmt.Fprintf(&w, ", and %d hidden", w.hidden)
	}
	return strings.TrimLeft(w.String(), "\n") + "\n"
}

type writer struct {
	strings.Builder
	shown, hidden int
}

const step = "  "

// line writes the parts that are not empty.
func (w *writer) line(indent string, parts ...string) {
	w.WriteString(strings.TrimRight(indent+join(step, parts...), " "))
	w.WriteByte('\n')
}

func join(separator string, parts ...string) string {
	var kept []string
	for _, p := range parts {
		if p != "" {
			kept = append(kept, p)
		}
	}
	return strings.Join(kept, separator)
}

func (w *writer) flow(indent string, nodes []survey.Node) {
	for _, n := range nodes {
		switch n := n.(type) {
		case *survey.Question:
			w.question(indent, n)
		case *survey.Terminate:
			w.line(indent+step, join(" ", "→ terminate", when(n.Cond)))
		case *survey.Jump:
			w.line(indent+step, join(" ", "→ go to", cmp.Or(n.Target, "the end"), when(n.Cond)))
		case *survey.Block:
			name := cmp.Or(n.Title, n.Label)
			if n.Pass != nil {
				name = "pass " + n.Pass.Label
			}
			w.line("", "")
			w.line(indent, "§ "+join(" · ", name, when(n.Cond)))
			w.flow(indent+step, n.Children)
		}
	}
}

func (w *writer) question(indent string, q *survey.Question) {
	if q.Hidden {
		w.hidden++
	} else {
		w.shown++
	}
	w.line("", "")
	w.line(indent, cmp.Or(q.Label, "(no number)"), q.Text.Plain)
	indent += step
	w.line(indent, join(" · ", append(settings(q), q.Origin.Place())...))
	if q.Cond != nil {
		w.line(indent, "asked "+when(q.Cond))
	}
	lists := 0
	for _, axis := range survey.Axes() {
		lists += min(1, len(q.List(axis).Cells))
	}
	for _, axis := range survey.Axes() {
		list := q.List(axis)
		if len(list.Cells) == 0 {
			continue
		}
		if notes := listSettings(list); lists > 1 || notes != "" {
			w.line(indent, join(" ", axis.String()+"s:", notes))
		}
		w.cells(indent, list.Cells)
	}
	w.cells(indent, q.NoAnswers)
	for _, instruction := range q.Instructions {
		w.unread(indent, instruction)
	}
	if q.Doubt != "" {
		w.line(indent, "? "+q.Doubt)
	}
}

func (w *writer) cells(indent string, cells []*survey.Cell) {
	for _, c := range cells {
		notes := join(", ", append(limits(c.Limits), word(c.Anchored, "anchored"), word(c.Exclusive, "exclusive"), word(c.Open, "text box"), when(c.Cond))...)
		w.line(indent, fmt.Sprintf("%4s", c.Code), c.Text.Plain, word(notes != "", "("+notes+")"))
	}
}

func (w *writer) unread(indent string, instruction survey.Instruction) {
	if instruction.Unread != "" {
		w.line(indent, "? not understood: "+instruction.Unread)
	}
}

func word(on bool, text string) string {
	if on {
		return text
	}
	return ""
}

func when(c *survey.Condition) string {
	switch {
	case c == nil:
		return ""
	case c.Code != nil:
		return "if " + c.Code.Text
	case c.Rule == nil:
		return "if ⟨" + c.Words + "⟩"
	}
	return "if " + route.Describe(c.Rule)
}

func settings(q *survey.Question) []string {
	parts := []string{
		string(cmp.Or(q.Type, "type not stated")) + word(q.IsGrid(), " grid"),
		word(q.Hidden, "hidden"),
		word(q.Required == survey.No && !q.Hidden, "optional"),
	}
	for _, insert := range q.Inserts {
		if insert.From != nil {
			parts = append(parts, "pipes "+route.Name(insert.From))
		}
	}
	if q.Repeat != nil {
		parts = append(parts, "repeated: "+q.Repeat.Words)
	}
	return append(parts, limits(q.Limits)...)
}

func listSettings(list *survey.List) string {
	mask := ""
	if m := list.Mask; m != nil && m.Code != nil {
		mask = "masked by " + m.Code.Text
	} else if m != nil {
		mask = "masked: " + m.Words
	}
	return join(", ", word(list.Order != survey.Fixed, string(list.Order)), mask)
}

func limits(l survey.Limits) []string {
	return append([]string{
		bound("at least", l.AtLeast), bound("at most", l.AtMost),
		bound("from", l.Min), bound("to", l.Max), bound("total", l.Total),
		bound("shortest", l.MinLength), bound("longest", l.MaxLength),
	}, l.Formats...)
}

func bound[T int | float64](name string, n *T) string {
	if n == nil {
		return ""
	}
	return name + " " + route.FormatNumber(float64(*n))
}
