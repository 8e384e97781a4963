package confirmit

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"canvass/survey"
	"canvass/survey/markup"
)

func (r *reader) question(e *markup.Element) *survey.Question {
	kind := r.setting(e, "VariableType")
	q := &survey.Question{
		Header:   r.header(e),
		Hidden:   kind == "Hidden" || kind == "Background",
		Required: survey.FlagOf(!r.on(e, "NotRequired")),
		Type:     r.typeOf(e),
	}
	r.places[q] = r.elements
	q.Cond = r.condition(e, "QuestionMask", "QuestionMaskPredicate")
	q.Text, q.Hint = r.formText(e)
	q.Limits = r.limits(e, q.Type)
	if code := r.code(e, "ValidationCode"); code != nil {
		q.Validators = []survey.Validator{{Header: survey.Header{Origin: code.Origin}, Code: *code}}
	}
	q.Rows = r.list(e, "AnswerlistOrder", "PrecodeMask", "SingleAnswers", "MultiAnswers", "GridAnswers", "Answers")
	q.Cols = r.list(e, "ScaleOrder", "ScalePrecodeMask", "ScaleAnswers")
	// A column of a 3D grid has the grid's rows, and its own answers across.
	if grid := e.Parent.Parent; grid != nil && grid.Name == "Grid3D" {
		if len(q.Cols.Cells) == 0 && e.Name == "Single" {
			q.Cols = q.Rows
		}
		if rows := r.list(grid, "AnswerlistOrder", "PrecodeMask", "Grid3DAnswers", "GridAnswers", "Answers"); len(rows.Cells) > 0 {
			q.Rows = rows
		}
	}
	return q
}

func (r *reader) typeOf(e *markup.Element) survey.Type {
	switch decimals, _ := strconv.Atoi(r.setting(e, "Scale")); {
	case r.on(e, "Numeric") && decimals > 0:
		return survey.Decimal
	case r.on(e, "Numeric"):
		return survey.Number
	case e.Name == "Open" || r.on(e, "OpenText"):
		return survey.OpenText
	case r.on(e, "Ordered"):
		return survey.Ranking
	case e.Name == "Multi":
		return survey.Multi
	case r.on(e, "DropDown"):
		return survey.Dropdown
	}
	return survey.Single
}

func (r *reader) number(e *markup.Element, name string) *float64 {
	n, err := strconv.ParseFloat(r.setting(e, name), 64)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		return nil
	}
	return &n
}

func (r *reader) count(e *markup.Element, name string) *int {
	n, err := strconv.Atoi(r.setting(e, name))
	if err != nil || n <= 0 {
		return nil
	}
	return &n
}

func (r *reader) limits(e *markup.Element, t survey.Type) survey.Limits {
	exactly := r.count(e, "MultiItemsSelectedEqual")
	l := survey.Limits{
		AtLeast: cmp.Or(exactly, r.count(e, "MultiItemsSelectedMinimum")), AtMost: cmp.Or(exactly, r.count(e, "MultiItemsSelectedMaximum")),
		Min: r.number(e, "LowerLimit"), Max: r.number(e, "UpperLimit"), Total: r.number(e, "MultiSumEqual"),
	}
	// The model's bounds are inclusive.
	if l.Min != nil && t == survey.Number && r.setting(e, "LowerLimitType") == "Greater" {
		*l.Min++
	}
	if l.Max != nil && t == survey.Number && r.setting(e, "UpperLimitType") == "Smaller" {
		*l.Max--
	}
	return l
}

// inLanguage returns the child of texts that is in the survey's language, or else the first.
func (r *reader) inLanguage(texts *markup.Element) *markup.Element {
	if texts == nil || len(texts.Children) == 0 {
		return nil
	}
	return texts.Children[max(0, slices.IndexFunc(texts.Children, func(e *markup.Element) bool { return e.Get("Language") == r.language }))]
}

func (r *reader) text(e *markup.Element) survey.Text {
	if e == nil {
		return survey.Text{}
	}
	source := r.doc.Content(e)
	for _, pipe := range Pipes(source) {
		r.codes = append(r.codes, placedCode{text: pipe, element: e, place: r.elements})
	}
	return survey.Text{Plain: markup.Plain(source), HTML: source, Origin: r.originAt(e, e.Inner)}
}

// formText returns a form's wording and its instruction. Its title is a
// caption for reports, and stands in only where there is no wording.
func (r *reader) formText(e *markup.Element) (text, hint survey.Text) {
	form := r.inLanguage(e.Child("FormTexts"))
	if text = r.text(form.Child("Text")); text.Plain == "" {
		text = r.text(form.Child("Title"))
	}
	return text, r.text(form.Child("Instruction"))
}

func (r *reader) list(e *markup.Element, order, mask string, holders ...string) survey.List {
	var l survey.List
	for _, name := range holders {
		if holder := e.Child(name); holder != nil {
			l.Cells = r.answers(l.Cells, holder, nil)
		}
	}
	if code := r.code(e, mask); code != nil {
		l.Mask = &survey.Mask{Code: code}
	}
	l.Order = cmp.Or(map[string]survey.Order{
		"Randomize": survey.Shuffled, "Rotate": survey.Rotated, "Flip": survey.Flipped, "Alphabetic": survey.Sorted,
	}[r.setting(e, order)], survey.Fixed)
	return l
}

// answers adds the answers in an element; within are the predefined lists being expanded.
func (r *reader) answers(cells []*survey.Cell, holder *markup.Element, within []*markup.Element) []*survey.Cell {
	for _, e := range holder.Children {
		if r.elements++; r.elements > survey.MaxElements {
			break
		}
		switch {
		case e.Name == "Answer":
			cells = append(cells, r.answer(e, len(within) > 0))
		case e.Name == "Predefined":
			id := r.setting(e, "ListSource")
			switch list := r.entities[id]; {
			case list == nil:
				r.problem(survey.UndefinedReference, e, e.Tag, "there is no predefined list with the id %q", id)
			case slices.Contains(within, list) || len(within) > markup.MaxDepth:
				r.problem(survey.UndefinedReference, e, e.Tag, "the predefined list %q holds itself", id)
			default:
				cells = r.answers(cells, list, append(slices.Clip(within), list))
			}
		case strings.HasSuffix(e.Name, "Answers") || e.Name == "HeaderAnswer":
			cells = r.answers(cells, e, within)
		}
	}
	return cells
}

func (r *reader) answer(e *markup.Element, shared bool) *survey.Cell {
	code := r.setting(e, "Precode")
	return &survey.Cell{
		Header: survey.Header{Label: code, Origin: r.originAt(e, e.Range)}, Code: code, Text: r.text(r.inLanguage(e.Child("Texts"))),
		Open: r.on(e, "Other"), Anchored: r.on(e, "KeepPosition"), Exclusive: r.setting(e, "Punch") == "Single", Shared: shared,
	}
}
