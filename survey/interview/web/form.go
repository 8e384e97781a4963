package web

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"canvass/survey"
)

// fieldKind is the kind of control that a field is.
type fieldKind int8

const (
	radioField fieldKind = iota
	checkboxField
	selectField
	entryField
	boxField // the text box of an option
	optOutField
)

// field is one control of the form, and the mark that it stands for.
type field struct {
	kind            fieldKind
	id, name, value string
	mark            survey.Mark     // without what is chosen or typed
	choices         []survey.Option // of a select
}

// orOne returns options, or one blank option for an axis that the question lacks.
func orOne(options []survey.Option) []survey.Option {
	if len(options) == 0 {
		return make([]survey.Option, 1)
	}
	return options
}

// fieldsOf lists the controls of the nth item of a page: one for each row and
// column, row by row, then the text boxes, then the opt-outs.
func fieldsOf(n int, item survey.Item) (fields []field) {
	if item.Type == survey.Unstated {
		return nil
	}
	for r, row := range orOne(item.Rows) {
		for c, col := range orOne(item.Cols) {
			f := cellField(n, item, r, c)
			f.mark = survey.Mark{Row: row.Label, Col: col.Label}
			fields = append(fields, f)
		}
	}
	for axis, options := range [][]survey.Option{item.Rows, item.Cols, item.Choices} {
		for _, option := range options {
			if labels := [3]string{}; option.Open {
				labels[axis] = option.Label
				name := fmt.Sprintf("oe%d.%d", n, len(fields))
				fields = append(fields, field{kind: boxField, id: name, name: name, mark: survey.Mark{Row: labels[0], Col: labels[1], Choice: labels[2]}})
			}
		}
	}
	for i, option := range item.NoAnswers {
		name := fmt.Sprintf("na%d.%d", n, i)
		fields = append(fields, field{kind: optOutField, id: name, name: name, value: "1", mark: survey.Mark{Row: option.Label}})
	}
	return fields
}

func cellField(n int, item survey.Item, row, col int) field {
	name := func(col, row int) string { return fmt.Sprintf("ans%d.%d.%d", n, col, row) }
	f := field{kind: entryField, id: name(col, row), name: name(col, row)}
	switch item.Type {
	case survey.Single:
		if f.kind = radioField; item.PerColumn || len(item.Cols) == 0 {
			f.name, f.value = name(col, 0), strconv.Itoa(row)
		} else {
			f.name, f.value = name(0, row), strconv.Itoa(col)
		}
	case survey.Multi:
		f.kind, f.value = checkboxField, "1"
	case survey.Dropdown, survey.Ranking:
		f.kind, f.choices = selectField, item.Choices
	default:
	}
	return f
}

// readAnswer turns what the form holds for a question into marks.
func readAnswer(fields []field, form url.Values) (answer survey.Answer) {
	for _, f := range fields {
		sent, mark := form.Get(f.name), f.mark
		switch choice, err := strconv.Atoi(sent); f.kind {
		case radioField, checkboxField, optOutField:
			if sent == f.value {
				answer = append(answer, mark)
			}
		case selectField:
			if err == nil && choice >= 0 && choice < len(f.choices) {
				mark.Choice = f.choices[choice].Label
				answer = append(answer, mark)
			}
		case entryField:
			if mark.Text = strings.TrimSpace(sent); mark.Text != "" {
				answer = append(answer, mark)
			}
		case boxField:
			answer = withBox(answer, f, strings.TrimSpace(sent), fields[0].kind == entryField)
		}
	}
	return answer
}

func (f field) covers(mark survey.Mark) bool {
	same := func(own, other string) bool { return own == "" || own == other }
	return same(f.mark.Row, mark.Row) && same(f.mark.Col, mark.Col) && same(f.mark.Choice, mark.Choice)
}

// withBox adds the words in an option's text box to the mark that picks it or,
// where marks hold entries, as a mark of their own. Words beside an option that
// was not answered are dropped.
func withBox(answer survey.Answer, box field, words string, entries bool) survey.Answer {
	i := slices.IndexFunc(answer, box.covers)
	if i < 0 || words == "" {
		return answer
	}
	if !entries {
		answer[i].Text = words
		return answer
	}
	box.mark.Text = words
	return append(answer, box.mark)
}

// held returns what a field shows for an answer: its text, its choice, or "1" for a tick.
func (f field) held(answer survey.Answer, entries bool) string {
	matches := slices.DeleteFunc(slices.Clone(answer), func(mark survey.Mark) bool { return !f.covers(mark) })
	switch {
	case len(matches) == 0:
		return ""
	case f.kind == selectField:
		return matches[0].Choice
	case f.kind == entryField && f.mark.Row == matches[0].Row, f.kind == boxField && !entries:
		return matches[0].Text
	case f.kind == boxField && len(matches) > 1:
		return matches[len(matches)-1].Text
	case f.kind == boxField, f.kind == entryField:
		return ""
	}
	return "1"
}
