package phrase

import "canvass/survey"

// action is what happens to the respondents that a condition selects.
type action struct {
	verb     term             // "terminate", "goto", "continue", "ask" or "hide"
	firm     bool             // a continue that is for nobody else
	target   string           // of a goto
	subjects []*survey.Header // of an ask or a hide; nil means what the instruction stands at
}

// action consumes "thank and close", "go to Q7", "ask Q5-Q8" or "do not show".
func (r *reader) action(w *words) (action, bool) {
	if arrow := *w; !w.is("->") || arrow.eatSign("->") && arrow.at("terminate", "goto", "continue", "ask", "show", "hide", "skip") {
		w.skip("filler", "then", "people", "is", "must", "aside", "only")
	}
	negated := w.match("not").length == w.longest() && w.eat("not")
	act := action{verb: w.take("terminate", "goto", "continue", "qualify", "ask", "show", "base", "hide", "skip")}
	switch act.verb {
	case "terminate":
		w.skip("terminate", "howend")
	case "goto":
		w.skip("then")
		// "Go to the end" screens out in a screener and completes elsewhere, if it is plain at all.
		screening := r.question != nil && r.screens()
		if rest := *w; rest.next("end") != "" && screening {
			return act, false
		}
		if rest := *w; rest.next("end", "terminate") == "terminate" && !w.mentions("end") {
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
		w.eat("this")
		if negated {
			act.verb, negated = "hide", false
		}
	case "hide", "skip":
		act.verb, act.subjects = "hide", r.subjects(w)
		w.eat("this")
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
	if next := rest; out == nil && r.question != nil && next.next("upcoming") != "" { // "the next two questions"
		if n, _, ok := next.number(); ok && next.eat("question") && n >= 1 && r.place+int(n) <= len(r.questions) {
			for _, q := range r.questions[r.place : r.place+int(n)] {
				out, rest = append(out, q.Head()), next
			}
		}
	}
	if out == nil && (rest.at("section", "thissection", "nextsection") || rest.at("filler")) {
		if b := r.section(&rest); b != nil {
			out = append(out, b.Head())
		}
	}
	if out == nil && r.question != nil && r.cell == nil {
		cells := r.cellList(&rest, r.question.Rows.Cells)
		if probe := rest; len(rest) > 0 && probe.after([]term{"only", "filler"}, "if", "unless", "for") == "" {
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
