package phrase

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"canvass/survey"
)

// interval is a set of numbers: one value, a range, or all beyond a bound.
type interval struct {
	low, high         float64
	openLow, openHigh bool
	exact             bool // said with "exactly"
	symbolic          bool // said with a sign, such as ">="
	spelled           bool // said with a word, such as "two"
}

func (v interval) point() bool   { return v.low == v.high }
func (v interval) bounded() bool { return !math.IsInf(v.low, 0) && !math.IsInf(v.high, 0) }

func (v interval) holds(x float64) bool {
	return (x > v.low || x == v.low && !v.openLow) && (x < v.high || x == v.high && !v.openHigh)
}

// whole returns the least and greatest whole numbers in v.
func (v interval) whole() (low, high float64) {
	return v.low + float64(btoi(v.openLow)), v.high - float64(btoi(v.openHigh))
}

func (v interval) overlaps(o interval) bool {
	low, high := v.whole()
	otherLow, otherHigh := o.whole()
	return low <= otherHigh && otherLow <= high
}

// rule builds the test that a value lies in v from tests of single comparisons.
func (v interval) rule(test func(survey.Op, float64) survey.Rule) survey.Rule {
	if v.point() {
		return test(survey.Equal, v.low)
	}
	var rules []survey.Rule
	if !math.IsInf(v.low, 0) {
		rules = append(rules, test([]survey.Op{survey.GreaterEqual, survey.Greater}[btoi(v.openLow)], v.low))
	}
	if !math.IsInf(v.high, 0) {
		rules = append(rules, test([]survey.Op{survey.LessEqual, survey.Less}[btoi(v.openHigh)], v.high))
	}
	return allOf(rules...)
}

// parseNumber reads "18", "2.5", "1,200" and "1.200".
func parseNumber(text string) (float64, bool) {
	if !digitAt(text, 0) {
		return 0, false
	}
	text = strings.ReplaceAll(text, ",", "")
	if i := strings.LastIndexByte(text, '.'); i > 0 && len(text)-i == 4 && text[0] != '0' {
		text = strings.ReplaceAll(text, ".", "")
	}
	x, err := strconv.ParseFloat(text, 64)
	return x, err == nil && strings.Trim(text, "0123456789.") == ""
}

func (w words) negative() bool {
	return len(w) > 1 && w.is("-") && isNumber(w[1]) && w[0].end == w[1].start
}

// number consumes a number in digits or as a word.
func (w *words) number() (x float64, spelled, ok bool) {
	rest, factor := *w, 1.0
	if rest.negative() {
		rest, factor = rest[1:], -1
	}
	if len(rest) == 0 {
		return 0, false, false
	}
	if rest[0].kind == numberToken {
		x, ok = parseNumber(rest[0].text)
	}
	for _, m := range rest[0].meanings {
		if value, is := parseNumber(string(m.term)); is {
			x, ok, spelled = value, true, true
		}
	}
	if !ok {
		return 0, false, false
	}
	rest = rest[1:]
	if spelled && rest.closing() == 2 && rest[1].text == strconv.Itoa(int(x)) { // "two (2)"
		rest = rest[3:]
	}
	rest.eatSign("%")
	*w = rest
	return x * factor, spelled, true
}

// ordinal consumes "first" to "fifth", or returns 0.
func (w *words) ordinal() int {
	ordinals := []term{"1st", "2nd", "3rd", "4th", "5th"}
	return 1 + slices.Index(ordinals, w.take(ordinals...))
}

// interval consumes "3", "1-5", "between 1 and 5", "under 18" or "65 years or more".
func (w *words) interval() (interval, bool) {
	rest := *w
	symbolic := len(rest) > 0 && rest[0].kind == signToken
	prefix := rest.take("less", "atmost", "greater", "atleast", "exactly", "between", "from")
	if prefix != "" {
		if rest.negative() && rest[0].start == (*w)[0].end && !symbolic { // "under-18s"
			rest = rest[1:]
		}
		rest.skip("colon", "of")
		if prefix == "atmost" || prefix == "atleast" {
			rest.eat("is")
		}
	}
	x, spelled, ok := rest.number()
	if !ok {
		return interval{}, false
	}
	v := interval{low: x, high: x, spelled: spelled, symbolic: symbolic, exact: prefix == "exactly"}
	if prefix == "" || prefix == "between" || prefix == "from" {
		if high, ok := rest.upperEnd(prefix == "between"); ok {
			v.high, *w = high, rest
			return v, high >= x || v.swap()
		}
		if prefix == "between" {
			return v, false
		}
		prefix = rest.after([]term{"unit"}, "ormore", "orless")
	}
	switch prefix {
	case "less", "atmost", "orless":
		v.low, v.openHigh = math.Inf(-1), prefix == "less"
	case "greater", "atleast", "ormore":
		v.high, v.openLow = math.Inf(1), prefix == "greater"
	}
	*w = rest
	return v, true
}

// swap puts right a range written downwards, as on a scale that runs 5 to 1.
func (v *interval) swap() bool {
	v.low, v.high = v.high, v.low
	return true
}

func (w *words) upperEnd(between bool) (float64, bool) {
	rest := *w
	rest.eat("unit")
	if !rest.eat("to") && (!between || !rest.eat("and")) {
		return 0, false
	}
	rest.eat("code")
	under := rest.eat("less") // "2 to under 5 years"
	x, _, ok := rest.number()
	if ok {
		rest.eat("inclusive")
		*w = rest
	}
	return x - float64(btoi(under)), ok
}

// joiner is how the members of a list are joined.
type joiner struct{ and, or, comma bool }

func (j *joiner) eat(w *words) bool {
	comma := w.eatSign(",")
	switch w.take("and", "or") {
	case "and":
		j.and = true
	case "or":
		j.or = true
	default:
		j.comma = j.comma || comma
		return comma
	}
	return true
}

// intervals consumes a list such as "1, 2 or 5-7".
func (w *words) intervals(j *joiner) []interval {
	first, ok := w.interval()
	if !ok {
		return nil
	}
	list := []interval{first}
	for {
		rest, joined := *w, *j
		rest.eat("unit")
		if !joined.eat(&rest) {
			return list
		}
		rest.eat("code")
		v, ok := rest.interval()
		if !ok || joined.and && v.overlaps(list[len(list)-1]) { // "over 17 and under 65" is two tests
			return list
		}
		list, *w, *j = append(list, v), rest, joined
	}
}
