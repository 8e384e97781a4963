package decipher

import (
	"slices"
	"strconv"
	"strings"

	"canvass/survey"
	"canvass/survey/markup"
)

func (r *reader) question(e *markup.Element) *survey.Question {
	q := &survey.Question{
		Header:   r.header(e),
		Text:     r.part(e, "title"),
		Hint:     r.part(e, "comment"),
		Limits:   r.limits(e),
		Hidden:   !r.shown(e) || e.Name == "autofill",
		Long:     e.Name == "textarea",
		Anchored: r.off(e, "randomize"),
		Widget:   r.attr(e, "uses"),
		Virtual:  r.attrCode(e, "virtual"),
	}
	if code := r.attrCode(e, "exec"); code != nil {
		q.Scripts = append(q.Scripts, &survey.Script{Header: survey.Header{Origin: code.Origin}, Code: *code})
	}
	r.copyOnLoad(q, e)
	for _, c := range e.Children {
		r.questionPart(q, c)
	}
	q.Hidden = q.Hidden || q.Virtual != nil
	q.PerColumn = q.IsGrid() && r.attr(e, "grouping") == "cols"
	q.Type = typeOf(e.Name, q)
	q.Required = r.required(q, e)
	for _, axis := range survey.Axes() {
		r.arrange(q.List(axis), e, axis)
		numbering := ""
		if axis == answerAxis(q) {
			numbering = r.attr(e, "values")
		}
		setCodes(q.List(axis).Cells, numbering)
	}
	setCodes(q.NoAnswers, "")
	r.questions[q.Label] = q
	return q
}

func (r *reader) questionPart(q *survey.Question, e *markup.Element) {
	switch e.Name {
	case "row", "col", "choice", "noanswer", "group":
		addCell(q, e.Name, r.cell(e))
	case "insert":
		r.insert(q, e)
	case "exec":
		q.Scripts = append(q.Scripts, r.script(e))
	case "validate", "validateRow", "validateCol", "validateCell":
		scope := slices.Index([]string{"validate", "validateRow", "validateCol", "validateCell"}, e.Name)
		q.Validators = append(q.Validators, survey.Validator{Header: r.header(e), Per: survey.ValidatorScope(scope), Code: r.bodyCode(e)})
	case "res":
		q.Resources = append(q.Resources, r.resource(e))
	case "virtual":
		q.Virtual = new(r.bodyCode(e))
	case "style":
		q.BrowserCode = q.BrowserCode || r.hasBrowserCode(e)
	}
}

func addCell(q *survey.Question, tag string, c *survey.Cell) {
	switch tag {
	case "row":
		q.Rows.Cells = append(q.Rows.Cells, c)
	case "col":
		q.Cols.Cells = append(q.Cols.Cells, c)
	case "choice":
		q.Choices.Cells = append(q.Choices.Cells, c)
	case "noanswer":
		c.Exclusive, c.Anchored = true, true
		q.NoAnswers = append(q.NoAnswers, c)
	case "group":
		q.Groups = append(q.Groups, c)
	}
}

func typeOf(tag string, q *survey.Question) survey.Type {
	switch tag {
	case "radio":
		return survey.Single
	case "checkbox", "autofill":
		return survey.Multi
	case "number":
		return survey.Number
	case "float":
		return survey.Decimal
	case "select":
		if len(q.Rows.Cells) > 0 && (q.Limits.Unique || q.Limits.AtLeast != nil || strings.HasPrefix(q.Widget, "ranksort")) {
			return survey.Ranking
		}
		return survey.Dropdown
	}
	return survey.OpenText
}

func (r *reader) required(q *survey.Question, e *markup.Element) survey.Flag {
	minimum := q.Limits.AtLeast != nil && *q.Limits.AtLeast > 0
	switch {
	case q.Type == survey.Ranking && minimum:
		return survey.Yes // "optional" there is for the items left unranked
	case r.on(e, "optional"):
		return survey.No
	case q.Type == survey.Multi:
		return survey.FlagOf(minimum)
	}
	return survey.FlagOf(r.off(e, "optional") || e.Name == "radio" || e.Name == "select")
}

// answerAxis returns the axis whose codes are stored as the answer.
func answerAxis(q *survey.Question) survey.Axis {
	switch {
	case len(q.Choices.Cells) > 0:
		return survey.Choices
	case q.IsGrid() && !q.PerColumn:
		return survey.Cols
	}
	return q.OptionAxis()
}

// Tag returns the element name of a cell on an axis, which also starts the
// names of the attributes about that axis: "row", "rowCond".
func Tag(axis survey.Axis) string { return [...]string{"row", "col", "choice"}[axis] }

// arrange reads how a list is masked and ordered.
func (r *reader) arrange(list *survey.List, e *markup.Element, axis survey.Axis) {
	list.Order = survey.Fixed
	if len(list.Cells) == 0 {
		return
	}
	tag := Tag(axis)
	if code := r.attrCode(e, tag+"Cond"); code != nil {
		list.Mask = &survey.Mask{Code: code}
	}
	sorting := r.names(e, [...]string{"sortRows", "sortCols", "sortChoices"}[axis])
	shuffled := r.names(e, "shuffle")
	switch {
	case slices.Contains(sorting, "survey"):
		list.Order = survey.Sorted
	case slices.Contains(shuffled, tag+"s"), axis == survey.Rows && slices.Contains(shuffled, "groups"):
		list.OrderBy = r.attr(e, "shuffleBy")
		switch r.attr(e, tag+"Shuffle") {
		case "flip", "rflip":
			list.Order = survey.Flipped
		case "rotate", "rrotate":
			list.Order = survey.Rotated
		default:
			list.Order = survey.Shuffled
		}
	}
}

func (r *reader) cell(e *markup.Element) *survey.Cell {
	c := &survey.Cell{
		Header:       r.header(e),
		Text:         r.text(e),
		Code:         r.attr(e, "value"),
		Anchored:     r.off(e, "randomize"),
		Exclusive:    r.on(e, "exclusive"),
		Open:         r.on(e, "open"),
		Limits:       r.limits(e),
		OpenOptional: r.on(e, "openOptional"),
		OpenAlone:    r.off(e, "extraError"),
		Repeatable:   r.on(e, "okUnique"),
		Hidden:       !r.shown(e),
		Groups:       r.names(e, "groups"),
		Autofill:     r.attrCode(e, "autofill"),
	}
	if e.Attr("optional") != nil {
		c.Required = survey.FlagOf(r.off(e, "optional"))
	}
	return c
}

// setCodes gives a code to each cell that has no value of its own.
func setCodes(cells []*survey.Cell, numbering string) {
	for i, c := range cells {
		if c.Code != "" {
			continue
		}
		code := i + 1
		switch numbering {
		case "order":
		case "reverse":
			code = len(cells) - i
		default:
			c.CodeImplied = true
			if n, err := strconv.Atoi(c.Label[len(strings.TrimRight(c.Label, "0123456789")):]); err == nil {
				code = n
			}
		}
		c.Code = strconv.Itoa(code)
	}
}
