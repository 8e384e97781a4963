package phrase

import (
	"cmp"
	"math"
	"slices"

	"canvass/survey"
)

// quantity is a bound with the words around it that say what it bounds.
type quantity struct {
	interval
	picks, ranks, length, value bool
	announced                   bool // a word such as "allow" or "range" came with it
	permitted                   bool // it is said to be allowed or possible
	per                         term
}

// quantity consumes "select up to 3", "RANGE 0-100", "max. 3 Nennungen" or "at least 10 characters".
func (w *words) quantity() (quantity, bool) {
	var n quantity
	cues := []term{"pick", "ranking", "top", "range", "allow", "validate", "enter", "option", "noun", "character", "number", "must", "only", "filler", "colon", "is", "of", "people", "required", "aside", "each", "any"}
	note := func(t term) {
		n.picks = n.picks || t == "pick" || t == "option" || t == "noun" || t == "code" || t == "picked"
		n.permitted = n.permitted || t == "allow" || t == "apply"
		n.ranks = n.ranks || t == "ranking"
		n.length = n.length || t == "character"
		n.value = n.value || t == "range" || t == "number" || t == "unit"
		n.announced = n.announced || t == "allow" || t == "validate" || t == "enter" || t == "top"
	}
	var ok bool
	for {
		if w.match(cues...).length <= 1 && (!w.at("filler") || !(*w)[1:].at("number", "filler")) {
			if n.interval, ok = w.bound(note); ok {
				break
			}
		}
		if per := w.per(); per != "" {
			n.per = per
			continue
		}
		t := w.take(cues...)
		if t == "" {
			return n, false
		}
		note(t)
	}
	for rest := *w; ; {
		t := rest.take("option", "noun", "code", "column", "character", "unit", "pick", "picked", "allow", "only", "atmost", "atleast", "apply", "inorder", "of", "filler", "is", "required", "each", "best")
		if t == "" || (t == "atmost" || t == "atleast") && (!n.point() || len(rest) > 0 && !rest.at("pause", "bracket")) {
			break
		}
		switch t {
		case "atmost":
			n.low = math.Inf(-1)
		case "atleast":
			n.high = math.Inf(1)
		}
		if note(t); t != "of" && t != "filler" && t != "is" {
			*w = rest
		}
	}
	if rest := *w; rest.eat("or") && n.point() { // "two or three"
		if x, _, ok := rest.number(); ok && x == n.low+1 && (n.picks && n.spelled || rest.eat("option")) {
			n.high, n.picks, *w = x, true, rest
		}
	}
	n.per = cmp.Or(w.per(), n.per)
	return n, true
}

// bound is interval that also reads "min selections: 1".
func (w *words) bound(note func(term)) (interval, bool) {
	if v, ok := w.interval(); ok {
		return v, true
	}
	rest := *w
	side := rest.take("atleast", "atmost")
	subject := rest.take("option", "character", "number", "range")
	rest.skip("colon", "of", "is")
	x, _, ok := rest.number()
	if side == "" || subject == "" || !ok {
		return interval{}, false
	}
	note(subject)
	*w = rest
	if side == "atleast" {
		return interval{low: x, high: math.Inf(1)}, true
	}
	return interval{low: math.Inf(-1), high: x}, true
}

// mostPicks is where a number is no longer likely to be a count of picks.
const mostPicks = 12

// limit reads a bound on the picks, the value or the length, whichever the question takes.
func (r *reader) limit(w *words) *directive {
	q := r.question
	start := *w
	n, ok := w.quantity()
	if ok && numeric(q) && len(*w) > 0 {
		r.topical(&atom{question: q, values: []interval{n.interval}}, w) // "1 to 30 cups"
		if len(*w) == 1 && n.bounded() {
			r.unit(w)
		}
	}
	cells := len(q.Rows.Cells)+len(q.Cols.Cells) > 0
	beyond := func(x float64) bool { return x > mostPicks && x > float64(len(answers(q))) && !math.IsInf(x, 1) }
	limits := &q.Limits
	if r.cell != nil {
		limits = &r.cell.Limits
	}
	switch {
	case !ok || w.at("qualify") && r.screens() || w.at("at", "from") && r.references(*w) != nil:
		return nil
	case n.low == 1 && n.openLow && math.IsInf(n.high, 1) && cells && !numeric(q) && !start.has("must"):
		return says(func() { r.setType(survey.Multi) }, survey.AboutType) // "more than one" allows, and does not demand
	case n.length:
		return says(func() { r.setCounts(&limits.MinLength, &limits.MaxLength, n.interval) }, survey.AboutRange)
	case numeric(q) || q.Type == survey.Unstated && start.at("each") && n.bounded() && beyond(n.high) || !cells && (!n.picks || n.value || start.has("is")) && !n.ranks && (q.Type != survey.OpenText || q.TypeImplied || n.value):
		if n.point() || start.upTo(*w).has("must") && r.screens() && !n.value {
			return nil
		}
		return says(func() { r.implyType(survey.Number); r.setRange(limits, n.interval) }, survey.AboutRange)
	case beyond(n.low), beyond(n.high) && n.bounded(), start.at("code") && n.bounded() && !n.spelled && !n.exact:
		return nil
	case r.cell != nil || n.value && !n.picks || q.Type == survey.OpenText:
		return nil
	case n.point() && !n.picks && !n.ranks && !n.exact && (!n.announced || q.Type == survey.Single), n.bounded() && !n.point() && !n.picks && !n.ranks && !n.announced:
		return nil // a bare "3" or "1-3" is as likely to be codes
	}
	return r.selection(n)
}

// refusal reads a range that is given by what lies outside it: "do not accept
// numbers above 20".
func (r *reader) refusal(w *words) *directive {
	if !numeric(r.question) || r.cell != nil || !w.eat("refuse") {
		return nil
	}
	w.skip("number", "option", "range", "any")
	outside := w.intervals(new(joiner))
	if outside == nil || slices.ContainsFunc(outside, interval.bounded) {
		return nil
	}
	return says(func() {
		for _, v := range outside {
			inside := interval{low: v.high, high: math.Inf(1), openLow: !v.openHigh}
			if math.IsInf(v.high, 1) {
				inside = interval{low: math.Inf(-1), high: v.low, openHigh: !v.openLow}
			}
			r.setRange(&r.question.Limits, inside)
		}
	}, survey.AboutRange)
}

func (r *reader) selection(n quantity) *directive {
	q := r.question
	// "Rank 1 to 3" and "3 answers allowed" give only the most.
	if n.ranks && n.low == 1 && n.bounded() || n.point() && n.permitted && !n.exact {
		n.low = math.Inf(-1)
	}
	_, high := n.whole()
	if high == 1 && !n.ranks && q.Type != survey.Ranking && (q.Type != survey.Multi || q.TypeImplied) {
		return says(func() {
			r.setType(survey.Single)
			q.PerColumn = q.PerColumn || n.per == "column"
		}, survey.AboutType)
	}
	if !q.TypeImplied && (q.Type == survey.Single || q.Type == survey.Dropdown) && !n.ranks {
		return nil
	}
	return says(func() {
		if !q.TypeImplied && (q.Type == survey.OpenText || numeric(q)) && !n.ranks {
			return // "open end, at least one" counts boxes
		}
		if n.ranks {
			r.setType(survey.Ranking)
		} else if high > 1 && (!math.IsInf(high, 1) || n.low > 1 || q.Type == survey.Unstated) {
			r.setType(survey.Multi)
		}
		if !r.typing {
			r.setCounts(&q.Limits.AtLeast, &q.Limits.AtMost, n.interval)
		}
	}, survey.AboutType, survey.AboutSelection)
}

// set stores a bound. One from a hint never replaces one from an instruction.
func set[T int | float64](r *reader, field **T, x float64) {
	if !math.IsInf(x, 0) && (*field == nil || r.instruction != nil) {
		v := T(x)
		*field = &v
	}
}

func (r *reader) setCounts(least, most **int, v interval) {
	low, high := v.whole()
	set(r, least, low)
	set(r, most, high)
}

func (r *reader) setRange(limits *survey.Limits, v interval) {
	low, high := v.low, v.high
	if r.question.Type != survey.Decimal {
		low, high = v.whole()
	}
	set(r, &limits.Min, low)
	set(r, &limits.Max, high)
}

// total reads "must sum to 100" and "TOTAL = 100%".
func (r *reader) total(w *words) *directive {
	idle := []term{"filler", "row", "option", "noun", "number", "must", "is", "colon", "each", "of", "validate", "exactly", "to", "total", "pick", "range"}
	if w.after(idle, "total") == "" {
		return nil
	}
	w.skip(append(idle, "bracket")...)
	sum, _, ok := w.number()
	if !ok {
		return nil
	}
	w.skip("unit", "total", "is")
	return says(func() {
		r.implyType(survey.Number)
		set(r, &r.question.Limits.Total, sum)
	}, survey.AboutRange)
}

// screens reports whether "must be 18-64" here says who qualifies, and not what may be typed.
func (r *reader) screens() bool {
	q := r.question
	return r.asksAge(q) || len(q.Label) > 1 && (fold(q.Label)[0] == 's' || fold(q.Label)[:2] == "qs") || r.scan(q.Origin.Section).mentions("screener")
}

// unit consumes a word that is not known, right after a number: the "km" of "20 km".
func (r *reader) unit(w *words) {
	if len(*w) > 0 && (*w)[0].kind == wordToken && len((*w)[0].meanings) == 0 && !labelShaped((*w)[0]) &&
		r.references((*w)[:1]) == nil {
		*w = (*w)[1:]
	}
}
