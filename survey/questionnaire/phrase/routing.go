package phrase

import (
	"slices"

	"canvass/survey"
)

// action is what happens to the respondents that a condition selects.
type action struct {
	verb     term             // "terminate", "goto", "continue", "ask" or "hide"
	target   string           // of a goto
	subjects []*survey.Header // of an ask or a hide; nil means what the instruction stands at
}

// routing reads a base, a terminate or a jump, with its condition on either side.
func (r *reader) routing(w *words) *directive {
	start := *w
	if len(start) > 2*maxCondition {
		return nil
	}
	for _, end := range slices.Backward(start.ends()) {
		if d := r.route(start[:end]); d != nil {
			*w = start[end:]
			return d
		}
	}
	return nil
}

// ends returns the places where a clause that begins at the front may end.
func (w words) ends() []int {
	var ends []int
	for i := 1; i < len(w); i++ {
		if n := w[i-1:].closing(); n > 0 {
			if i += n; i >= len(w) {
				break
			}
		}
		if w[i:].at("pause", "otherwise", "plus") && !w[i:].is("-") || w[i:].is(")") || w[i:].is("-") && (i+1 == len(w) || !isNumber(w[i+1])) ||
			w[i:].at("colon", "bracket") && w[i+1:].at("single", "multi", "shuffle", "number", "opentext") {
			ends = append(ends, i)
		}
	}
	return append(ends, len(w))
}

// route reads all of w as one piece of routing.
func (r *reader) route(w words) *directive {
	text := w.String()
	if rest := w; rest.eat("otherwise") {
		rest.skip("pause", "colon")
		if act, ok := r.action(&rest); ok && rest.only("filler") {
			return r.otherwise(act, text)
		}
		return nil
	}
	if d := r.actionFirst(w, text); d != nil {
		return d
	}
	if d := r.conditionFirst(w, text); d != nil {
		return d
	}
	if rest := w; rest.after([]term{"filler", "people", "only", "option"}, "must") != "" && r.question != nil {
		if i := rest.index("qualify"); i >= 0 && rest[i:].only("qualify") {
			rest = rest[:i]
		}
		if rule := r.condition(rest, r.question); rule != nil && r.cell == nil {
			return r.perform(action{verb: "terminate"}, not(rule), text)
		}
		return nil
	}
	return r.bareBase(w, text)
}

// action consumes "thank and close", "go to Q7", "ask Q5-Q8" or "do not show".
func (r *reader) action(w *words) (action, bool) {
	w.skip("filler", "then", "people", "is")
	negated := w.match("not").length == w.longest() && w.eat("not")
	act := action{verb: w.take("terminate", "goto", "continue", "qualify", "ask", "show", "base", "hide", "skip")}
	switch act.verb {
	case "terminate":
		w.skip("terminate", "howend")
	case "goto":
		if rest := *w; rest.next("terminate") != "" {
			act.verb, *w = "terminate", rest
			break
		}
		var ok bool
		if act.target, ok = r.destination(w); !ok {
			return act, false
		}
	case "continue", "qualify":
		act.verb = "continue"
	case "ask", "show", "base":
		act.verb, act.subjects = "ask", r.subjects(w)
		if negated {
			act.verb, negated = "hide", false
		}
	case "hide", "skip":
		act.verb, act.subjects = "hide", r.subjects(w)
	}
	return act, act.verb != "" && !negated
}

// destination consumes where a jump goes, and returns its label: "" for the end.
func (r *reader) destination(w *words) (string, bool) {
	rest := *w
	rest.skip("colon")
	for _, from := range []words{rest, rest[rest.match("filler").length:]} {
		if ref, ok := r.reference(&from); ok {
			*w = from
			return ref.question.Label, ref.item == nil && ref.question.Label != ""
		}
	}
	if len(rest) > 0 && isNumber(rest[0]) {
		if q := r.numbered(rest[0].text); q != nil {
			*w = rest[1:]
			return q.Label, true
		}
	}
	if b := r.section(&rest); b != nil {
		*w = rest
		if b.Label != "" && r.labels[labelKey(b.Label)] == nil {
			return b.Label, true
		}
		if qs := questionsOf(b); len(qs) > 0 {
			return qs[0].Label, qs[0].Label != ""
		}
		return "", false
	}
	if rest.next("end") != "" {
		*w = rest
		return "", true
	}
	return "", false
}

// subjects consumes the questions, section or options that a base is for.
func (r *reader) subjects(w *words) []*survey.Header {
	rest := *w
	var out []*survey.Header
	for _, q := range r.questionList(&rest) {
		out = append(out, q.Head())
	}
	if out == nil && (rest.at("section", "thissection", "nextsection") || rest.at("filler")) {
		if b := r.section(&rest); b != nil {
			out = append(out, b.Head())
		}
	}
	if out == nil && r.question != nil && r.cell == nil {
		cells := r.cellList(&rest, r.question.Rows.Cells)
		if probe := rest; probe.after([]term{"only", "filler"}, "if", "unless", "for") == "" {
			return nil
		}
		for _, c := range cells {
			out = append(out, c.Head())
		}
	}
	// In "ask Q3=1" and "base: Q3 code 1" the question begins the condition.
	if probe := rest; out == nil || len(rest) > 0 && probe.after([]term{"only", "filler"}, "if", "unless", "for", "of", "people", "all", "pause", "otherwise", "foreach") == "" && !rest.is(":") && !rest.only("filler", "only") {
		return nil
	}
	*w = rest
	return out
}

// actionFirst reads "TERMINATE IF …", "ask all who …" and a bare "GO TO Q7".
func (r *reader) actionFirst(w words, text string) *directive {
	w.skip("filler")
	only := w.eat("only")
	act, ok := r.action(&w)
	if !ok {
		return nil
	}
	if act.verb == "terminate" {
		w.disposition()
	}
	w.skip("colon", "filler", "then")
	if act.verb == "ask" && act.subjects == nil && w.at("ask", "show") { // "BASE: ASK IF …"
		return r.actionFirst(w, text)
	}
	if len(w) == 0 {
		return r.perform(act, nil, text)
	}
	only = only || w.at("only")
	if act.verb == "ask" && w.everyone() {
		return r.perform(act, survey.Always(true), text)
	}
	rule := r.guard(w, r.subjectOf(act))
	if rule == nil {
		return nil
	}
	if act.verb == "continue" && only && r.cell == nil {
		return r.perform(action{verb: "terminate"}, not(rule), text)
	}
	return r.perform(act, rule, text)
}

// disposition consumes the ", code 10" that files a terminate under a reason.
func (w *words) disposition() {
	if rest := *w; rest.eatSign(",") && rest.eat("code") && len(rest) == 1 && isNumber(rest[0]) {
		*w = nil
	}
}

func (w words) everyone() bool {
	return w.has("all") && w.only("all", "people", "filler", "for", "of", "qualified", "bracket", "colon")
}

// guard reads "if …", "unless …", "all except …" and "only those who …".
func (r *reader) guard(w words, subject *survey.Question) survey.Rule {
	for rest := w; ; {
		switch rest.take("if", "unless", "except", "butnot", "all", "only", "for", "people", "of", "colon", "filler", "pause") {
		case "unless", "except", "butnot":
			if rest.skip("if", "for"); rest.at("all") {
				return nil
			}
			if rule := r.condition(rest, subject); rule != nil {
				return not(rule)
			}
			return nil
		case "if":
			rest.skip("colon")
			return r.condition(rest, subject)
		case "":
			// "All" and "only" are said of the people here, not of the answers.
			w.skip("all", "only", "for", "colon", "filler", "of")
			if n := len(w) - 1; n > 0 && w[n:].at("only") && r.references(w) == nil {
				w = w[:n]
			}
			return r.condition(w, subject)
		}
	}
}

// subjectOf returns the question that a condition is about when it names none.
func (r *reader) subjectOf(act action) *survey.Question {
	if (act.verb == "ask" || act.verb == "hide") && (act.subjects == nil || r.question == nil || slices.Contains(act.subjects, r.question.Head())) {
		if r.cell != nil {
			return nil
		}
		return r.neighbour(-1)
	}
	if r.question == nil {
		return r.neighbour(-1)
	}
	return r.question
}

// conditionFirst reads "IF Q1=2, SKIP TO Q7" and "codes 1-2 close".
func (r *reader) conditionFirst(w words, text string) *directive {
	for cut := 1; cut < len(w); cut++ {
		rest := w[cut:]
		if !rest.at("terminate", "goto", "continue", "qualify", "ask", "show", "hide", "skip", "pause", "then", "colon", "not") && r.references(rest[:1]) == nil {
			continue
		}
		rest.skip("pause", "colon")
		act, ok := r.trailingAction(rest)
		if !ok {
			continue
		}
		if rule := r.guard(w[:cut], r.subjectOf(act)); rule != nil {
			return r.perform(act, rule, text)
		}
	}
	return nil
}

// trailingAction reads all of w as an action, or as the arrow's target in "No -> Q7".
func (r *reader) trailingAction(w words) (action, bool) {
	rest := w
	act, ok := r.action(&rest)
	if act.verb == "terminate" {
		rest.disposition()
	}
	return act, ok && rest.only("filler", "pause")
}

// bareBase reads a base that has no verb: "only if Q1=2", "all respondents", "Q3=1".
func (r *reader) bareBase(w words, text string) *directive {
	act := action{verb: "ask"}
	if w.everyone() {
		return r.perform(act, survey.Always(true), text)
	}
	if n := len(w) - 1; n > 1 && w[n:].at("ask", "show") { // "nur wenn F3=1 stellen"
		w = w[:n]
	}
	subject := r.subjectOf(act)
	marked := w.at("if", "unless", "only", "all", "people", "for") || w[len(w)-1:].at("only")
	if !marked && r.namedBase(w) == nil && r.references(w) == nil {
		return nil
	}
	if slices.Contains(r.references(w), r.question) {
		return nil
	}
	if !w.has("if") {
		subject = nil
	}
	if rule := r.guard(w, subject); rule != nil {
		return r.perform(act, rule, text)
	}
	return nil
}
