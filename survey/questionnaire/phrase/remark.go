package phrase

import "slices"

// IsRemark reports whether text is a note to the programmer in ordinary
// sentences: it speaks about respondents, or about how the page must behave,
// and never to the person answering.
func IsRemark(text string) bool {
	w := scan(text).bare()
	if len(w) < 3 || len(w) > maxCondition || w.addresses() {
		return false
	}
	cites := namesQuestion(w)
	return w.mentions("thirdperson") || w.technical("terminate", "goto", "shuffle", "exclusive", "dropdown") ||
		w.mentions("behaviour") && (cites || w.mentions("pagepart")) || cites && w.mentions("people", "ask", "only", "if")
}

// MayBeRemark reports whether text is about answering, yet tells the respondent nothing.
// One such line proves little; a document full of them is written for the programmer.
func MayBeRemark(text string) bool {
	w := scan(text).bare()
	return !w.addresses() && !w.at("please", "pick", "enter", "ranking", "show", "hide") &&
		(w.mentions("pagepart", "they", "pick", "between", "atmost") || namesQuestion(w) || w.mentions(settingTerms()...))
}

// chatty reports whether w is an ordinary sentence and not trade shorthand.
func (w words) chatty() bool {
	return len(w) > 4 && !w.capitals() && !w.technical(settingTerms()...) && !w.leads()
}

// Addresses reports whether text speaks to the respondent, or for them.
func Addresses(text string) bool { return scan(text).addresses() }

// NamesQuestion reports whether text has something shaped like a question's label or number.
func NamesQuestion(text string) bool { return namesQuestion(scan(text)) }

func (w words) addresses() bool { return w.mentions("addressed") || w.is("?") }

// saysWho reports whether a sentence says who gets a question, however it opens:
// "Lapsed members (code 2 at Q2) get this question".
func (w words) saysWho() bool {
	if w.has("mask", "loop") {
		return false
	}
	listed := w.mentions("noun", "option", "row", "column", "those")
	if namesQuestion(w) {
		return w.mentions("audience") || !listed && (w.mentions("group") || w.mentions("only") && !w.mentions("code", "show"))
	}
	return w.mentions("group") && w[len(w)-1:].at("only") && !listed || w.mentions("audience") && w.at("otherwise")
}

// withoutReason drops the reason from "We only want adults, so close if under 18".
// A reason that could be the rule itself, or a part of it, stays.
func (r *reader) withoutReason(w words) words {
	i := w.index("therefore")
	if i < 1 {
		return w
	}
	reason, rest := w[:i], w[i:]
	rest.eat("therefore")
	selects := r.cell != nil || rest.has("if") || rest.has("people") && slices.ContainsFunc(rest, isNumber)
	if reason.known() || r.references(reason) != nil || reason.has("if", "unless", "except") || r.cell == nil && reason.has(routingTerms()...) ||
		!selects && rest.has(append(routingTerms(), "show", "hide", "skip")...) {
		return w
	}
	if slices.ContainsFunc(r.clauses(rest, r.productions()), func(c clause) bool { return c.leftover }) {
		return w
	}
	return rest
}

// IsNoteKey reports whether the words before a colon only announce a note, as "NB" does.
func IsNoteKey(key string) bool {
	w := scan(key)
	return w.eat("notekey") && len(w) == 0
}

// withoutParaphrase keeps the exact half of "for owners, i.e. those who said Yes at Q2".
func (r *reader) withoutParaphrase(w words) words {
	i := w.index("thatis")
	if i < 1 || r.references(w[:i]) != nil || w[:i].has("not", "no", "notfor", "except", "unless", "and", "or", "butnot") {
		return w
	}
	exact := w[i:]
	if exact.eat("thatis"); r.references(exact) == nil {
		return w
	}
	return exact
}
