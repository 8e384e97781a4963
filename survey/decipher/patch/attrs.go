package patch

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"canvass/survey"
	"canvass/survey/decipher"
	"canvass/survey/finding"
	"canvass/survey/markup"
)

// Attrs are attributes, as name and value in turn. An empty value means that
// the attribute must be absent.
type Attrs []string

// Set gives an element these attributes.
func (f *File) Set(e *markup.Element, attrs Attrs) []finding.Edit {
	var parts [][]finding.Edit
	for attr := range slices.Chunk(attrs, 2) {
		if attr[1] == "" {
			parts = append(parts, f.RemoveAttr(e, attr[0]))
		} else {
			parts = append(parts, f.SetAttr(e, attr[0], attr[1]))
		}
	}
	return Join(parts...)
}

func when(yes bool, value string) string {
	if yes {
		return value
	}
	return ""
}

// Tag returns the name of the element for a questionnaire's question, or "" for
// a type that takes more than a tag.
func Tag(spec *survey.Question) string {
	if spec.Type == survey.OpenText && len(spec.Rows.Cells) > 1 {
		return "text"
	}
	return map[survey.Type]string{
		survey.Single: "radio", survey.Multi: "checkbox", survey.Dropdown: "select",
		survey.Number: "number", survey.Decimal: "float", survey.OpenText: "textarea",
	}[spec.Type]
}

// Anchor holds a cell in place when its list is shuffled, or frees it.
func Anchor(yes bool) Attrs { return Attrs{"randomize", when(yes, "0")} }

// Exclusive makes a cell the only one that may be ticked, or not.
func Exclusive(yes bool) Attrs { return Attrs{"exclusive", when(yes, "1")} }

// Open gives a cell a text box, or takes it away.
func Open(yes bool) Attrs { return Attrs{"open", when(yes, "1"), "openSize", when(yes, "25")} }

// Required makes a question of some type need an answer, or not.
func Required(t survey.Type, yes bool) Attrs {
	switch t {
	case survey.Multi:
		return Attrs{"atleast", when(yes, "1")}
	case survey.Single:
		return Attrs{"optional", when(!yes, "1")}
	}
	if yes {
		return Attrs{"optional", "0"}
	}
	return Attrs{"optional", "1"}
}

// Picks bounds the number of ticks; 0 is no bound.
func Picks(least, most int) Attrs {
	exact := least == most && most > 1
	return Attrs{
		"atleast", when(least > 0 && !exact, strconv.Itoa(least)),
		"atmost", when(most > 0 && !exact, strconv.Itoa(most)),
		"exactly", when(exact, strconv.Itoa(most)),
	}
}

// Total makes a question's numbers add up to a sum.
func Total(sum float64) Attrs { return Attrs{"amount", number(sum)} }

// Orders arranges a question's lists, whose element may be nil when it is not written yet.
func Orders(e *markup.Element, orders map[survey.Axis]survey.Order) Attrs {
	shuffled := strings.FieldsFunc(e.Get("shuffle"), func(r rune) bool { return r == ',' || r == ' ' })
	var attrs Attrs
	for _, a := range survey.Axes() {
		order, ok := orders[a]
		if !ok {
			continue
		}
		name := decipher.Tag(a)
		if order == survey.Fixed {
			shuffled = slices.DeleteFunc(shuffled, func(s string) bool { return s == name+"s" })
		} else if !slices.Contains(shuffled, name+"s") {
			shuffled = append(shuffled, name+"s")
		}
		attrs = append(attrs, name+"Shuffle", when(order == survey.Flipped, "flip"))
	}
	return append(Attrs{"shuffle", strings.Join(shuffled, ",")}, attrs...)
}

// Range bounds the numbers of a question or cell, whose element may be nil. It
// keeps the other checks and the spacing of the range that is there.
func Range(e *markup.Element, low, high float64) Attrs {
	if e.Attr("range") != nil {
		return Attrs{"range", number(low) + "," + number(high)}
	}
	comma := ","
	if strings.Contains(e.Get("verify"), ", ") {
		comma = ", "
	}
	check := "range(" + number(low) + comma + number(high) + ")"
	checks := strings.FieldsFunc(e.Get("verify"), func(r rune) bool { return r == ';' })
	if i := slices.IndexFunc(checks, func(c string) bool { return strings.HasPrefix(strings.TrimSpace(c), "range(") }); i >= 0 {
		checks[i] = check
	} else {
		checks = append(checks, check)
	}
	return Attrs{"verify", strings.Join(checks, ";")}
}

// Checks returns all that a questionnaire's question needs for its answers to
// be checked. Its element, of whatever type, may be nil. It fails when some
// check has no attribute.
func Checks(spec *survey.Question, e *markup.Element) (Attrs, bool) {
	limits := spec.Limits
	required := spec.Required != survey.No
	attrs := append(Picks(0, 0), Required(spec.Type, required)...)
	if spec.Type == survey.Multi {
		least := 0
		if required {
			least = 1
		}
		least = *cmp.Or(limits.AtLeast, &least)
		attrs = append(Picks(least, *cmp.Or(limits.AtMost, new(int))), "optional", when(least > 0 && !required, "1"))
	}
	if spec.IsGrid() {
		attrs = append(attrs, "grouping", cmp.Or(when(spec.PerColumn, "cols"), when(spec.Type == survey.Multi, "rows")))
	}
	low := *cmp.Or(limits.Min, new(float64))
	if spec.Type == survey.Number || spec.Type == survey.Decimal {
		attrs = append(attrs, "size", cmp.Or(e.Get("size"), "6"))
		if limits.Max != nil {
			attrs = append(attrs, Range(e, low, *limits.Max)...)
		}
	}
	if limits.Total != nil {
		attrs = append(attrs, Total(*limits.Total)...)
	}
	return attrs, limits.MinLength == nil && limits.MaxLength == nil && len(limits.Formats) == 0 && (limits.Max != nil || low == 0)
}
