package scenario

import (
	"slices"
	"strconv"

	"canvass/survey"
)

// The words and the number that are typed where any would do.
const (
	anyText   = "abc"
	anyNumber = "1"
)

func typed(item *survey.Item) bool {
	return item.Type == survey.Number || item.Type == survey.Decimal || item.Type == survey.OpenText
}

// place is one of an item's lists, with the field of a mark that names its options.
type place struct {
	options []survey.Option
	field   *string
}

func places(item *survey.Item, m *survey.Mark) [4]place {
	return [4]place{{item.Rows, &m.Row}, {item.Cols, &m.Col}, {item.Choices, &m.Choice}, {item.NoAnswers, &m.Row}}
}

// marks turns an answer as text into the marks that give it on an item. It
// also returns the first part that the item does not show.
func (r *reader) marks(item *survey.Item, answer string) (marks survey.Answer, missing string) {
	for _, parts := range parseAnswer(answer) {
		m, absent := r.mark(item, parts)
		if absent == "" {
			marks = append(marks, m)
		} else if missing == "" {
			missing = absent
		}
	}
	return marks, missing
}

func (r *reader) mark(item *survey.Item, parts []string) (m survey.Mark, missing string) {
	if len(parts) == 1 && r.find(item.NoAnswers, parts[0], false) != nil {
		return survey.Mark{Row: r.find(item.NoAnswers, parts[0], false).Label}, ""
	}
	if n := len(parts) - 1; typed(item) {
		parts, m.Text = parts[:n], parts[n]
	}
	open := false
	lists := places(item, &m)
	for i, part := range parts {
		var o *survey.Option
		for _, near := range []bool{false, true} {
			for _, l := range lists[:3] {
				if o == nil && *l.field == "" {
					if o = r.find(l.options, part, near); o != nil {
						*l.field, open = o.Label, open || o.Open
					}
				}
			}
		}
		rank, _ := strconv.Atoi(part)
		switch last := i == len(parts)-1 && i > 0; {
		case o != nil:
		case last && m.Choice == "" && rank >= 1 && rank <= len(item.Choices):
			m.Choice = item.Choices[rank-1].Label
		case last && (open || item.Type == survey.Ranking):
			m.Text = part
		case last && whole(item, m): // words for a text box that this survey does not have
		case i == 0 && len(parts) > 1 && !isGrid(item) && r.names(item.Text, part): // a grid shown one row at a time
		default:
			return m, part
		}
	}
	if open && m.Text == "" {
		m.Text = anyText
	}
	if typed(item) && !whole(item, m) && len(item.Rows) == 1 {
		m.Row = item.Rows[0].Label
	}
	return m, ""
}

func (r *reader) names(text, part string) bool {
	want := r.read(part).set
	return len(want) > 0 && want.Shared(r.read(text).set) == len(want)
}

func isGrid(item *survey.Item) bool {
	return len(item.Rows) > 0 && len(item.Cols)+len(item.Choices) > 0
}

// whole reports whether a mark names an option of each list that the item has.
func whole(item *survey.Item, m survey.Mark) bool {
	lists := places(item, &m)
	return !slices.ContainsFunc(lists[:3], func(l place) bool { return len(l.options) > 0 && *l.field == "" })
}

// answerText is the reverse of marks.
func answerText(item *survey.Item, answer survey.Answer) string {
	entries := make([][]string, len(answer))
	for i, m := range answer {
		for _, l := range places(item, &m) {
			if at := slices.IndexFunc(l.options, func(o survey.Option) bool { return o.Label == *l.field }); at >= 0 {
				entries[i] = append(entries[i], l.options[at].Text)
			}
		}
		if m.Text != "" {
			entries[i] = append(entries[i], m.Text)
		}
	}
	return FormatAnswer(entries)
}

// complete adds to an answer whatever the item still needs: a pick, a row that
// the plan did not foresee, or something typed.
func complete(item *survey.Item, given survey.Answer) survey.Answer {
	if len(given) > 0 && (!isGrid(item) && !typed(item) || item.PerColumn || item.Type == survey.Ranking || item.Type == survey.Dropdown ||
		slices.ContainsFunc(item.NoAnswers, func(o survey.Option) bool { return o.Label == given[0].Row })) {
		return given
	}
	var m survey.Mark
	for _, l := range places(item, &m) {
		if *l.field == "" {
			*l.field = steady(l.options)
		}
	}
	if typed(item) {
		m.Text = anyNumber
		if item.Type == survey.OpenText {
			m.Text = anyText
		}
		if len(item.Rows) == 0 {
			m.Row = ""
		}
	}
	lines, field := item.Rows, &m.Row
	if item.PerColumn {
		lines, field = item.Cols, &m.Col
	}
	if len(lines) == 0 || !isGrid(item) && !typed(item) {
		return append(given, m)[:1]
	}
	for i, line := range lines {
		if line.Open || slices.ContainsFunc(given, func(o survey.Mark) bool { return o.Row == line.Label }) {
			continue
		}
		if *field = line.Label; item.Type == survey.Ranking {
			if i >= len(item.Choices) {
				break
			}
			m.Choice = item.Choices[i].Label
		}
		given = append(given, m)
	}
	return given
}

// steady picks an option that needs no text, and the same one however the list is shuffled.
func steady(options []survey.Option) string {
	var best *survey.Option
	for i, o := range options {
		if best == nil || best.Open && !o.Open || best.Open == o.Open && o.Text < best.Text {
			best = &options[i]
		}
	}
	if best == nil {
		return ""
	}
	return best.Label
}
