package phrase

import (
	"slices"
	"strings"

	"canvass/survey"
)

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
		// A comma before more codes or another question is inside the condition.
		if rest := w[i+1:]; w[i:].is(",") && len(rest) > 0 && (isNumber(rest[0]) || labelShaped(rest[0])) && !rest.has(routingTerms()...) {
			continue
		}
		if w[i:].is("(") && w[i+1:].at("plus") || w[i:].at("pause", "otherwise", "plus") && !w[i:].is("-") || w[i:].is(")") || w[i:].is("-") && (i+1 == len(w) || !isNumber(w[i+1])) ||
			w[i:].at("colon", "bracket") && w[i+1:].at("single", "multi", "shuffle", "number", "opentext") {
			ends = append(ends, i)
		}
	}
	return append(ends, len(w))
}

// route reads all of w as one piece of routing.
func (r *reader) route(w words) *directive {
	text := w.String()
	if rest := w; rest.eat("this") { // "This question is only for …"
		rest.skip("is", "must", "filler")
		w = rest
	}
	if rest := w; rest.eat("base") && rest.eat("colon") && (rest.has("terminate", "goto") || w.at("note") && rest.at("must")) {
		w = rest // "Filter:" heads any routing
	}
	if len(w) == 0 {
		return nil
	}
	if d := r.send(w, text); d != nil {
		return d
	}
	if rest := w; rest.eat("otherwise") {
		rest.skip("pause", "colon")
		if act, ok := r.action(&rest); ok && rest.only("filler") {
			return r.otherwise(act, text)
		}
		return nil
	}
	if rest := w; rest.after([]term{"ask", "base", "colon", "filler"}, "samebase") != "" {
		rest.skip("at", "for")
		if ref, ok := r.reference(&rest); ok && len(rest) == 0 && ref.question.Cond != nil && ref.question.Cond.Rule != nil {
			return r.perform(action{verb: "ask"}, ref.question.Cond.Rule, text)
		}
	}
	if d := r.subjectFirst(w, text); d != nil {
		return d
	}
	if d := r.actionFirst(w, text); d != nil {
		return d
	}
	if d := r.conditionFirst(w, text); d != nil {
		return d
	}
	if rest := w; rest.after([]term{"filler", "people", "only", "option", "qualify", "pause"}, "must") != "" && r.question != nil {
		if i := rest.index("qualify"); i >= 0 && rest[i:].only("qualify") {
			rest = rest[:i]
		}
		if rule := r.condition(rest, r.question); rule != nil && r.cell == nil {
			if counted(rule) { // most often a limit on the picks, which the page enforces
				return nil
			}
			return r.perform(action{verb: "continue", firm: true}, rule, text)
		}
		if r.cell != nil && rest.only("pick", "picked", "is", "filler") {
			return r.insist(action{verb: "terminate"}, text)
		}
		return nil
	}
	return r.bareBase(w, text)
}

// send reads "send those who pick 9 to Q7".
func (r *reader) send(w words, text string) *directive {
	if !w.eat("send") {
		return nil
	}
	for cut := len(w) - 1; cut > 0; cut-- {
		rest := w[cut:]
		if rest.next("to") == "" {
			continue
		}
		if target, ok := r.destination(&rest); ok && len(rest) == 0 && target != "" {
			if rule := r.guard(w[:cut], r.question); rule != nil {
				return r.perform(action{verb: "goto", target: target}, rule, text)
			}
		}
	}
	return nil
}

// subjectFirst reads "Q5-Q8: ask if …", and a bare "Q7" in the routing column beside an option.
func (r *reader) subjectFirst(w words, text string) *directive {
	questions := r.questionList(&w)
	if len(questions) == 1 && len(w) == 0 && r.cell != nil && r.position[questions[0]] > r.place {
		return r.perform(action{verb: "goto", target: questions[0].Label}, nil, text)
	}
	act := action{verb: "ask"}
	for _, q := range questions {
		act.subjects = append(act.subjects, q.Head())
	}
	if questions == nil && w.at("section", "thissection", "filler") {
		if b := r.section(&w); b != nil {
			act.subjects = []*survey.Header{b.Head()}
		}
	}
	only := w.has("only")
	w.skip("colon", "pause", "is", "must", "filler", "only", "aside")
	if only && w.at("for") && act.subjects != nil {
		if n := len(w) - 1; w[n:].at("only") {
			w = w[:n]
		}
	} else if act.subjects == nil || !w.eat("ask", "show", "base") || !w.has("if", "unless", "only", "all", "people", "colon") {
		return nil
	}
	if rule := r.guard(w, nil); rule != nil {
		return r.perform(act, rule, text)
	}
	return nil
}

// actionFirst reads "TERMINATE IF …", "ask all who …" and a bare "GO TO Q7".
func (r *reader) actionFirst(w words, text string) *directive {
	w.skip("filler", "this", "is")
	only := w.eat("only")
	act, ok := r.action(&w)
	if !ok {
		return nil
	}
	if act.verb == "terminate" {
		w.disposition()
		if r.cell != nil && w.is(":") && !w.has("if", "unless", "only", "people") && r.references(w) == nil && !w.capitals() && len(w) > 3 && !slices.ContainsFunc(w, isNumber) { // a reason
			w = nil
		}
	}
	w.skip("colon", "filler", "then")
	if act.verb == "ask" && act.subjects == nil && w.at("ask", "show") { // "BASE: ASK IF …"
		return r.actionFirst(w, text)
	}
	if len(w) == 0 || act.verb == "terminate" && r.cell != nil && r.isReason(w) {
		return r.perform(act, nil, text)
	}
	only = only || w.at("only")
	if n := len(w) - 1; act.verb == "continue" && w[n:].at("only") {
		only, w = true, w[:n]
	}
	if act.verb == "ask" && w.everyone() {
		return r.perform(act, survey.Always(true), text)
	}
	if r.cell != nil && (act.verb == "terminate" || act.verb == "goto") && w.has("not", "unless") && w.only("if", "unless", "not", "picked", "filler", "is") {
		return r.insist(act, text)
	}
	subject := r.subjectOf(act)
	if (act.verb == "ask" || act.verb == "hide") && !w.has("if", "unless", "people") && slices.ContainsFunc(w, isNumber) {
		subject = nil // "do not show code 3" is about this list, not the last answer
	}
	rule := r.guard(w, subject)
	if rule == nil {
		return nil
	}
	act.firm = only
	return r.perform(act, rule, text)
}

// isReason reports whether w only says why an option terminates, as in "TERMINATE - NON-BUYER".
func (r *reader) isReason(w words) bool {
	const most = 5
	return len(w) <= most && (w.is("-") || w.is("(")) && r.references(w) == nil && !slices.ContainsFunc(w, isNumber) &&
		!w.has("if", "unless", "except", "only", "quota", "end", "and", "or", "picked", "then", "anchor", "exclusive", "specify", "last", "screener")
}

// insist does act to those who did not pick the option that the instruction stands beside.
func (r *reader) insist(act action, text string) *directive {
	rule := picked(r.question, r.cell)
	if rule == nil {
		return nil
	}
	return r.leave(act, not(rule), r.cell.Text.Plain+": "+text)
}

// disposition consumes the ", code 10" that files a terminate under a reason.
func (w *words) disposition() {
	if rest := w.bare(); (len(rest) < len(*w) || rest.eatSign(",")) && rest.eat("code") && len(rest) == 1 && isNumber(rest[0]) {
		*w = nil
	}
}

func (w words) everyone() bool {
	return w.has("all") && w.only("all", "people", "filler", "for", "of", "qualified", "bracket", "colon", "answered", "this", "show", "then", "code", "ask", "is")
}

// guard reads "if …", "unless …", "all except …" and "only those who …".
func (r *reader) guard(w words, subject *survey.Question) survey.Rule {
	w = r.withoutParaphrase(w)
	for rest := w; ; {
		switch rest.take("if", "unless", "except", "butnot", "notfor", "all", "only", "for", "people", "of", "colon", "filler", "pause", "this", "is", "aside") {
		case "unless", "except", "butnot", "notfor":
			if rest.skip("if", "for", "from"); rest.at("all") {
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
		if !rest.at("terminate", "goto", "continue", "qualify", "ask", "show", "hide", "skip", "pause", "then", "colon", "not", "must") {
			continue
		}
		rest.skip("pause", "colon", "question", "this") // "…, Frage überspringen"
		act, ok := r.trailingAction(rest)
		if !ok {
			continue
		}
		if w[:cut].everyone() && act.verb == "goto" {
			return r.perform(act, nil, text)
		}
		if w[:cut].everyone() && act.verb == "ask" {
			return r.perform(act, survey.Always(true), text)
		}
		if rule := r.guard(w[:cut], r.subjectOf(act)); rule != nil {
			act.firm = w.at("only")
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
	if w.skip("this", "is", "aside"); len(w) == 0 {
		return nil
	}
	if n := len(w) - 1; n > 1 && w[n:].at("ask", "show") { // "nur wenn F3=1 stellen"
		w = w[:n]
	}
	subject := r.subjectOf(act)
	marked := w.at("if", "unless", "only", "all", "people", "for", "notfor") || w[len(w)-1:].at("only")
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

// routingRow rewords a row of a routing table, "R1 | Q5 = 2 | skip | Q7", as a sentence.
func (r *reader) routingRow(row string) string {
	var condition, verb, target words
	for cell := range strings.SplitSeq(row, " | ") {
		w := r.scan(cell)
		rest := w
		_, acts := r.action(&rest)
		switch {
		case len(w) == 0:
		case condition == nil && len(w) > 1 && r.references(w) != nil && !acts:
			condition = w
		case verb == nil && (acts || w.only("goto")):
			verb = w
		case verb != nil && target == nil:
			target = w
		}
	}
	condition.eat("if")
	action := verb.String()
	switch {
	case condition == nil || verb == nil || verb.at("terminate") && verb.match("terminate").weak && r.references(target) != nil:
		return row
	case verb.only("skip"):
		action = "skip to " + target.String()
	case !verb.at("terminate") && r.references(verb) == nil:
		action += " " + target.String()
	}
	return action + " if " + condition.String()
}
