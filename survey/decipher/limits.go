package decipher

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"canvass/survey"
	"canvass/survey/markup"
)

// limits reads the answer checks of a question or a cell.
func (r *reader) limits(e *markup.Element) survey.Limits {
	exactly := integer(r.attr(e, "exactly"))
	unique := r.attr(e, "unique")
	l := survey.Limits{
		AtLeast: cmp.Or(exactly, integer(r.attr(e, "atleast")), integer(r.attr(e, "minRanks"))),
		AtMost:  cmp.Or(exactly, integer(r.attr(e, "atmost"))),
		Total:   number(r.attr(e, "amount")),
		Unique:  unique != "" && unique != "0" && unique != "none",
	}
	if low, high, ok := strings.Cut(r.attr(e, "range"), ","); ok {
		l.Min, l.Max = number(low), number(high)
	}
	for check := range strings.SplitSeq(r.attr(e, "verify"), ";") {
		if check = strings.TrimSpace(check); check != "" && !readBounds(&l, check) {
			l.Formats = append(l.Formats, check)
		}
	}
	return l
}

// readBounds reads range(a,b), len(n) or len(a,b), and reports whether check was one.
func readBounds(l *survey.Limits, check string) bool {
	name, arguments, _ := strings.Cut(strings.TrimSuffix(check, ")"), "(")
	first, second, two := strings.Cut(arguments, ",")
	switch name = strings.TrimSpace(name); {
	case name == "range" && number(first) != nil && number(second) != nil:
		l.Min, l.Max = number(first), number(second)
	case name == "len" && integer(first) != nil && integer(second) != nil:
		l.MinLength, l.MaxLength = integer(first), integer(second)
	case name == "len" && integer(first) != nil && !two:
		l.MaxLength = integer(first)
	default:
		return false
	}
	return true
}

func integer(s string) *int {
	if s == "" {
		return nil
	}
	n, err := strconv.Atoi(strings.TrimSpace(s))
	if err != nil {
		return nil
	}
	return &n
}

func number(s string) *float64 {
	if s == "" {
		return nil
	}
	n, err := strconv.ParseFloat(strings.TrimSpace(s), 64)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		return nil
	}
	return &n
}
