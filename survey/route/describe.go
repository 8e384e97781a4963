package route

import (
	"fmt"
	"strings"

	"canvass/survey"
)

// Name returns a question's label, or the start of its wording if it has none.
func Name(q *survey.Question) string {
	if q.Label != "" {
		return q.Label
	}
	return quoted(q.Text.Plain)
}

func quoted(text string) string {
	const most = 40
	if runes := []rune(text); len(runes) > most {
		text = strings.TrimSpace(string(runes[:most-1])) + "…"
	}
	return "“" + text + "”"
}

// Describe writes a rule with the questionnaire's numbers and codes.
func Describe(rule survey.Rule) string {
	switch r := rule.(type) {
	case survey.All:
		return describeParts(r, " and ")
	case survey.Any:
		return describeParts(r, " or ")
	case survey.Not:
		return "not (" + Describe(r.Rule) + ")"
	case survey.Always:
		if r {
			return "always"
		}
		return "never"
	case survey.Picked:
		if r.Items != nil {
			return fmt.Sprintf("%s statement %s = %s", Name(r.Question), codes(r.Items), codes(r.Options))
		}
		return Name(r.Question) + " = " + codes(r.Options)
	case survey.Compare:
		name := Name(r.Question)
		if r.Item != nil {
			name += " line " + r.Item.Code
		}
		return fmt.Sprintf("%s %s %s", name, r.Op, FormatNumber(r.Value))
	case survey.Count:
		return fmt.Sprintf("picks at %s %s %d", strings.TrimSpace(Name(r.Question)+" "+codes(r.Options)), r.Op, r.Value)
	case survey.Answered:
		return Name(r.Question) + " is answered"
	case survey.Unknown:
		return "⟨" + r.Words + "⟩"
	}
	return ""
}

func describeParts(rules []survey.Rule, between string) string {
	parts := make([]string, len(rules))
	for i, rule := range rules {
		parts[i] = Describe(rule)
		switch rule.(type) {
		case survey.All, survey.Any:
			parts[i] = "(" + parts[i] + ")"
		}
	}
	return strings.Join(parts, between)
}

func codes(cells []*survey.Cell) string {
	parts := make([]string, len(cells))
	for i, c := range cells {
		parts[i] = c.Code
	}
	return strings.Join(parts, ",")
}

// Summary writes a response in a few words: "S1 = 65", "Q2 = “Oolong”". Of a
// grid it gives the statements in focus, or else the first few.
func Summary(f Focus, r Response) string {
	const most = 3
	var parts []string
	named := among(ShapeOf(f.Question).Items, f.Cells)
	for _, e := range r {
		if len(named) > 0 && e.Item != nil && len(among(named, []*survey.Cell{e.Item})) == 0 {
			continue
		}
		part := e.Text
		if e.Option != nil && (e.Text == "" || e.Option.Open) {
			part = cellName(e.Option)
		}
		if e.Item != nil {
			part = cellName(e.Item) + ": " + part
		}
		parts = append(parts, part)
	}
	switch {
	case len(parts) == 0:
		return Name(f.Question) + " left blank"
	case len(parts) > most+1:
		parts = append(parts[:most], fmt.Sprintf("%d more", len(parts)-most))
	}
	return Name(f.Question) + " = " + strings.Join(parts, ", ")
}

func cellName(c *survey.Cell) string {
	if c.Text.Plain == "" || c.Text.Plain == c.Code {
		return c.Code
	}
	return quoted(c.Text.Plain)
}
