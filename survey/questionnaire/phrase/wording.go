package phrase

import (
	"slices"
	"strings"

	"canvass/survey"
)

// readWording reads what the respondent's own text says: the type in a hint,
// the pipes, and the options that ask for words.
func (r *reader) readWording() {
	q := r.question
	for _, d := range r.hints() {
		if slices.Contains(d.topics, survey.AboutType) {
			d.apply()
		}
	}
	if w := r.scan(q.Text.Plain); len(q.Rows.Cells)+len(q.Cols.Cells) == 0 && (w.mentions("asksnumber") || r.asksAge(q)) && q.Type == survey.Unstated && len(q.Instructions) == 0 {
		r.implyType(survey.Number)
	}
	for _, b := range brackets(q.Text.Plain) {
		if inner := b.inner(q.Text.Plain); b.mark != '(' && IsPipe(inner) || r.pipesInParentheses(b, inner) || b.mark != '(' && b.embedded(q.Text.Plain) && !IsHint(inner) {
			q.Inserts = append(q.Inserts, survey.Insert{Placeholder: q.Text.Plain[b.start:b.end], From: r.pipeSource(r.scan(inner))})
		}
	}
	if numeric(q) || q.Type == survey.OpenText && !q.TypeImplied {
		return
	}
	for _, c := range slices.Concat(q.Rows.Cells, q.Cols.Cells) {
		w := r.scan(c.Text.Plain)
		c.Open = c.Open || w.has("invite") || w.at("other") && (w.mentions("specify") || strings.Contains(c.Text.Plain, "___"))
	}
}

// readHints applies the limits in hints, which yield to the instructions'.
func (r *reader) readHints() {
	for _, d := range r.hints() {
		d.apply()
	}
}

// hints returns what the hint line says, and what the wording says in passing.
func (r *reader) hints() []*directive {
	var out []*directive
	q := r.question
	for _, text := range []string{q.Hint.Plain, q.Text.Plain} {
		for _, sentence := range r.scan(strings.ReplaceAll(text, "?", ".")).sentences() {
			if found, ok := r.hint(sentence); ok {
				out = append(out, found...)
			} else {
				out = append(out, r.inPassing(sentence)...)
			}
		}
	}
	return out
}

// hint reads all of a sentence as telling the respondent how to answer.
func (r *reader) hint(w words) ([]*directive, bool) {
	if !w.has("pick", "enter", "ranking", "multi", "single", "optional", "total", "atmost", "atleast", "option", "number", "courtesy") || !w.only("optional") && len(w) < 2 && w.match("multi", "single").weak {
		return nil, false
	}
	var out []*directive
	courtesy := func(w *words) *directive {
		if w.eat("courtesy") {
			return nothing()
		}
		return nil
	}
	for _, c := range r.clauses(w, []production{r.questionType, r.limit, r.total, r.required, courtesy}) {
		if c.leftover {
			return nil, false
		}
		out = append(out, c.directives...)
	}
	return out, out != nil
}

// inPassing finds "select up to three" and the like inside a longer sentence.
func (r *reader) inPassing(w words) []*directive {
	var out []*directive
	for i := range w {
		rest := w[i:]
		opens := w[:i].only("filler", "then") || w[i-1:].at("pause", "bracket", "please")
		var d *directive
		switch {
		case rest.at("pick", "ranking") && opens && !w.has("if"):
			d = longestOf(&rest, []production{r.limit, r.questionType})
			if rest.at("or", "and") && slices.ContainsFunc(rest, isNumber) {
				d = nil
			}
		case rest.at("total") && numeric(r.question) && w.has("must"):
			d = r.total(&rest)
		case rest.closing() > 1:
			found, _ := r.hint(rest[1:rest.closing()])
			out = append(out, found...)
		}
		if d != nil {
			out = append(out, d)
		}
	}
	return out
}

// pipeSource returns the one earlier question that a placeholder names, unless
// other words pick a part of its answer, as in "second brand at Q3".
func (r *reader) pipeSource(w words) *survey.Question {
	refs := r.references(w)
	if len(refs) != 1 || refs[0] == r.question || w.has("if", "otherwise", "not") {
		return nil
	}
	return refs[0]
}

// pipe reads "pipe in the answer from Q5" as the source of the wording's placeholder.
func (r *reader) pipe(w *words) *directive {
	q := r.question
	end := w.ends()[0]
	said := (*w)[:end]
	if !said.has("pipe") && !said.has("means") || len(q.Inserts) != 1 || said.has("row", "column", "only") || r.cell != nil {
		return nil
	}
	from := r.pipeSource(said)
	if from == nil || q.Inserts[0].From != nil && q.Inserts[0].From != from || from.Type == survey.Multi && len(r.twins(q.Rows.Cells, from.Rows.Cells)) > 0 {
		return nil
	}
	placeholder := r.scan(q.Inserts[0].Placeholder).plain()
	for rest := said; len(rest) > 0; {
		if _, ok := r.reference(&rest); ok || rest.eat("pipe", "filler", "noun", "option", "picked", "answered", "from", "at", "of", "is", "colon", "for", "bracket", "score", "means") {
			continue
		}
		if !slices.Contains(placeholder, rest[0].text) && !r.topical(&atom{question: from}, &words{rest[0]}) {
			return nil
		}
		rest = rest[1:]
	}
	*w = (*w)[end:]
	return says(func() { q.Inserts[0].From = from }, survey.AboutPipe)
}

// pipesInParentheses reports whether an aside stands for an answer, as in "your
// stay at (hotel from Q5)?". After a noun, it would only be a reminder.
func (r *reader) pipesInParentheses(b bracket, inner string) bool {
	before, w := r.scan(r.question.Text.Plain[:b.start]), r.scan(inner)
	if b.mark != '(' || len(before) == 0 || r.pipeSource(w) == nil || !IsPipe(inner) {
		return false
	}
	return w.at("pipe") || w.has("from") && before[len(before)-1:].at("at", "of", "from", "for", "filler")
}
