package phrase

import (
	"reflect"
	"slices"

	"canvass/survey"
)

// routes gathers the routing at one question, since its parts depend on each
// other: "otherwise" is everyone whom the lines above did not take.
type routes struct {
	exits     []exit
	taken     []survey.Rule // whom the routing so far has dealt with
	continues []exit        // whom it lets go on
	base      bool          // the last of taken is the question's own base
	unread    bool
}

// take notes whom one line deals with. A question's own base and the routing
// after its answer are two matters, each with its own "otherwise".
func (r *routes) take(rule survey.Rule, base bool) {
	if base || r.base {
		r.taken = nil
	}
	r.taken, r.base = append(r.taken, rule), base
}

// exit is a terminate or a jump.
type exit struct {
	terminates bool
	target     string
	rule       survey.Rule // nil when it was not understood
	words      string
	origin     survey.Origin
	at         *survey.Question
	before     bool // it acts before that question is asked
	firm       bool // a continue that is for nobody else
	beside     bool // it stands beside an option
}

// perform returns the directive that does act to those whom rule selects; a
// nil rule means that the instruction gave no condition.
func (r *reader) perform(act action, rule survey.Rule, text string) *directive {
	own := (act.verb == "ask" || act.verb == "hide") && act.subjects == nil
	if r.cell != nil && !own {
		beside := picked(r.question, r.cell)
		if beside == nil || act.verb == "continue" && rule != nil {
			return nil
		}
		rule, text = allOf(beside, rule), r.cell.Text.Plain+": "+text
	}
	switch act.verb {
	case "ask", "hide":
		return r.base(act, rule, text)
	case "continue":
		return says(func() {
			if rule != nil {
				r.routes.take(rule, false)
			}
			if rule != nil && r.cell == nil {
				r.routes.continues = append(r.routes.continues, r.exitAt(exit{rule: rule, words: text, firm: act.firm}))
			}
		})
	}
	if rule == nil {
		return r.unconditional(act, text)
	}
	return r.leave(act, rule, text)
}

// unconditional reads a bare "GO TO Q9" below a question, and "THANK AND CLOSE" below the last.
func (r *reader) unconditional(act action, text string) *directive {
	last := r.place >= len(r.questions)-btoi(r.question != nil)
	switch {
	case last && (act.verb == "terminate" || act.target == ""):
		return nothing()
	case act.verb == "terminate" || r.question == nil:
		return nil
	case r.neighbour(1) != nil && r.neighbour(1).Label == act.target:
		return nothing()
	}
	return r.leave(act, survey.Always(true), text)
}

func (r *reader) leave(act action, rule survey.Rule, text string) *directive {
	e := r.exitAt(exit{terminates: act.verb == "terminate", target: act.target, rule: rule, words: text, beside: r.cell != nil})
	if e.at == nil {
		return nil
	}
	topic := survey.AboutSkip
	if e.terminates {
		topic = survey.AboutTerminate
	}
	return says(func() {
		r.routes.exits = append(r.routes.exits, e)
		r.routes.take(rule, false)
	}, topic)
}

// exitAt says where an exit acts: at its own question, or, when it stands
// apart or reads a later answer, at the last question that it reads.
func (r *reader) exitAt(e exit) exit {
	e.origin, e.at = r.instruction.Origin, r.question
	if e.at == nil && r.node != nil {
		e.at = r.neighbour(-1)
	}
	read := tested(e.rule)
	for _, q := range read {
		if e.at == nil || r.position[q] > r.position[e.at] {
			e.at = q
		}
	}
	if q := r.question; e.at == q && q != nil && read != nil && !slices.Contains(read, q) && r.place > 0 {
		// A jump that stands above a question, or goes just past it, passes it by.
		e.before = r.instruction.Origin.Line < q.Origin.Line || !e.terminates && r.neighbour(1) != nil && r.neighbour(1).Label == e.target
	}
	return e
}

// addExit records an exit that was not understood.
func (r *reader) addExit(e exit, w words) {
	if r.cell != nil {
		e.words = r.cell.Text.Plain + ": " + e.words
	}
	if e = r.exitAt(e); e.at == nil {
		refs := r.references(w[:len(w)-btoi(!e.terminates)])
		if refs == nil {
			return
		}
		e.at = refs[0]
	}
	r.routes.exits, r.routes.unread = append(r.routes.exits, e), true
}

// otherwise reads "otherwise go to Q9".
func (r *reader) otherwise(act action, text string) *directive {
	if act.verb == "continue" || act.verb == "hide" && act.subjects == nil {
		return says(func() { r.routes.continues = nil })
	}
	if r.cell != nil {
		return nil
	}
	topic := map[term]survey.Topic{"terminate": survey.AboutTerminate, "goto": survey.AboutSkip}[act.verb]
	if topic == "" {
		topic = survey.AboutBase
	}
	return says(func() {
		var d *directive
		taken, base := anyOf(r.routes.taken...), r.routes.base
		if taken != nil && !r.routes.unread {
			d = r.perform(act, not(taken), text)
		}
		if d == nil {
			r.leaveUnread(r.scan(text))
			return
		}
		d.apply()
		r.routes.continues = nil
		if n := len(r.routes.exits); base && n > 0 && r.place > 0 && act.verb != "ask" {
			r.routes.exits[n-1].before = true
		}
	}, topic)
}

// base returns the directive that asks or hides its subjects.
func (r *reader) base(act action, rule survey.Rule, text string) *directive {
	subjects := act.subjects
	if subjects == nil {
		subjects = r.here()
	}
	switch {
	case always(rule) || rule == nil && act.verb == "ask":
		return says(func() {}, survey.AboutBase)
	case rule == nil || subjects == nil || r.readsAhead(rule, subjects):
		return nil
	}
	selected := rule
	if act.verb == "hide" {
		rule = not(rule)
	}
	offered := r.cell != nil && act.subjects != nil && act.verb == "ask"
	return says(func() {
		for _, h := range subjects {
			if offered && r.widen(h, rule, text) {
				continue
			}
			restrict(h, rule, text)
		}
		if r.cell == nil || offered {
			r.routes.take(selected, r.question != nil && slices.Contains(subjects, r.question.Head()))
		}
	}, survey.AboutBase)
}

// widen adds to a base that another option of this question has given: "ASK
// Q5" beside two options means either.
func (r *reader) widen(h *survey.Header, rule survey.Rule, text string) bool {
	if h.Cond == nil || !slices.Equal(tested(h.Cond.Rule), []*survey.Question{r.question}) {
		return false
	}
	h.Cond = &survey.Condition{Rule: anyOf(h.Cond.Rule, rule), Words: h.Cond.Words + "; " + text}
	return true
}

// readsAhead reports whether a base would depend on its own question or a later one.
func (r *reader) readsAhead(rule survey.Rule, subjects []*survey.Header) bool {
	first := r.place
	if i := slices.IndexFunc(r.questions, func(q *survey.Question) bool { return q.Head() == subjects[0] }); i >= 0 {
		first = i
	} else if i := slices.IndexFunc(r.blocks, func(b *survey.Block) bool { return b.Head() == subjects[0] }); i >= 0 {
		if qs := questionsOf(r.blocks[i]); len(qs) > 0 {
			first = r.position[qs[0]]
		}
	}
	return slices.ContainsFunc(tested(rule), func(q *survey.Question) bool { return r.position[q] >= first })
}

// here returns what a base that names no subject is for.
func (r *reader) here() []*survey.Header {
	switch {
	case r.cell != nil:
		return []*survey.Header{r.cell.Head()}
	case r.node != nil:
		return []*survey.Header{r.node.Head()}
	}
	return nil
}

// restrict narrows who gets to h. A nil rule stands for words that were not understood.
func restrict(h *survey.Header, rule survey.Rule, text string) {
	if h.Cond == nil {
		h.Cond = &survey.Condition{Rule: rule, Words: text}
		return
	}
	if rule != nil && reflect.DeepEqual(rule, h.Cond.Rule) { // said at the question and again in a routing table
		return
	}
	known := func(rule survey.Rule, words string) survey.Rule {
		if rule == nil {
			return survey.Unknown{Words: words}
		}
		return rule
	}
	both := &survey.Condition{Words: h.Cond.Words + "; " + text}
	if rule != nil || h.Cond.Rule != nil {
		both.Rule = allOf(known(h.Cond.Rule, h.Cond.Words), known(rule, text))
	}
	h.Cond = both
}

// closeRoutes turns the routing at a question into nodes, terminates first.
func (r *reader) closeRoutes() {
	exits := mergeExits(r.routes.exits)
	for _, e := range r.routes.continues {
		if e.firm {
			e.terminates, e.rule = true, not(e.rule)
			exits = append(exits, e)
		}
	}
	if len(exits) == 0 && len(r.routes.continues) > 0 {
		// With no other way out, "continue if X" screens out everyone else.
		e := r.routes.continues[0]
		e.terminates, e.rule = true, nil
		if !r.routes.unread && r.question != nil && r.question.Cond == nil {
			var passing []survey.Rule
			for _, c := range r.routes.continues {
				passing = append(passing, c.rule)
			}
			e.rule = not(anyOf(passing...))
		}
		exits = append(exits, e)
	}
	slices.SortStableFunc(exits, func(a, b exit) int { return btoi(b.terminates) - btoi(a.terminates) })
	for _, e := range exits {
		if e.at == nil {
			continue
		}
		head := survey.Header{Cond: &survey.Condition{Rule: e.rule, Words: e.words}, Origin: e.origin}
		place, after := r.after, e.at
		if e.before {
			place, after = r.before, r.questions[r.position[e.at]-1]
		}
		// An exit acts on those who were asked After, so one that only stands near a question with a base is not tied to it.
		if read := tested(e.rule); after.Cond != nil && len(read) > 0 && !slices.Contains(read, after) {
			after = read[0]
		}
		if e.terminates {
			place[e.at] = append(place[e.at], &survey.Terminate{Header: head, After: after})
		} else {
			place[e.at] = append(place[e.at], &survey.Jump{Header: head, Target: e.target, After: after})
		}
	}
}

// mergeExits makes one exit of the same mark beside several options.
func mergeExits(exits []exit) []exit {
	var out []exit
	for _, e := range exits {
		p, simple := e.rule.(survey.Picked)
		i := slices.IndexFunc(out, func(o exit) bool {
			_, alike := o.rule.(survey.Picked)
			return alike && o.beside && o.terminates == e.terminates && o.target == e.target
		})
		if !simple || !e.beside || i < 0 {
			out = append(out, e)
			continue
		}
		p.Options = slices.Concat(out[i].rule.(survey.Picked).Options, p.Options)
		out[i].rule, out[i].words = p, out[i].words+"; "+e.words
	}
	return out
}

func always(rule survey.Rule) bool {
	yes, ok := rule.(survey.Always)
	return ok && bool(yes)
}

// tested returns the questions that a rule reads.
func tested(rule survey.Rule) []*survey.Question {
	var questions []*survey.Question
	for q := range survey.Tested(rule) {
		if !slices.Contains(questions, q) {
			questions = append(questions, q)
		}
	}
	return questions
}

// counted reports whether a rule only counts picks.
func counted(rule survey.Rule) bool {
	if all, ok := rule.(survey.All); ok {
		return !slices.ContainsFunc(all, func(part survey.Rule) bool { return !counted(part) })
	}
	_, ok := rule.(survey.Count)
	return ok
}
