package phrase

import (
	"slices"

	"canvass/survey"
)

// order reads "RANDOMIZE ROWS", "rotate 1-6", "do not shuffle" and "Antworten randomisieren".
func (r *reader) order(w *words) *directive {
	if r.cell != nil {
		return nil
	}
	if !w.at("shuffle", "keeporder") {
		w.skip("show", "keep")
	}
	start := *w
	axes := w.axes()
	var negated bool
	var moving words // named before the verb: "codes 1-3 rotated"
	if rest := *w; r.cellList(&rest, r.question.Rows.Cells) != nil && rest.at("shuffle", "rotate") {
		moving, *w = w.upTo(rest), rest
	}
	for !w.at("shuffle", "rotate", "flip", "sort", "keeporder") {
		if w.eat("not", "no") {
			negated = true
		} else if more := w.axes(); more != nil {
			axes = append(axes, more...)
		} else if !w.eat("colon", "is", "must", "show", "filler", "keep", "at") {
			return nil
		}
	}
	verb := w.take("shuffle", "rotate", "flip", "sort", "keeporder")
	if verb == "" || negated && verb == "keeporder" || w.at("pick") && !w.at("code") && verb == "shuffle" && start.upTo(*w).match("shuffle").weak {
		return nil
	}
	if rest := *w; rest.eat("colon") && len(rest) == 1 && rest.at("yes", "not") { // a form's "Randomize: no"
		negated, *w = rest.at("not"), nil
	}
	order := map[term]survey.Order{"shuffle": survey.Shuffled, "rotate": survey.Rotated, "flip": survey.Flipped, "sort": survey.Sorted}[verb]
	if negated || verb == "keeporder" {
		order = survey.Fixed
	}
	w.skip("colon")
	lists := r.lists(append(axes, w.axes()...), order)
	if lists == nil {
		return nil
	}
	w.skip("only", "show", "aside")
	if len(*w) == 1 {
		w.eat("each")
	}
	var still []*survey.List
	if rest := *w; order != survey.Fixed && rest.after([]term{"pause"}, "not", "butnot") != "" {
		if axes := rest.axes(); slices.Contains(axes, "column") && len(r.question.Cols.Cells) > 0 {
			still, *w = r.lists(axes, order), rest
		}
	}
	held, ok := r.held(w, lists[0].Cells, order)
	if moving != nil {
		held, ok = r.held(&moving, lists[0].Cells, order)
	}
	if !ok {
		return nil
	}
	return says(func() {
		for _, l := range lists {
			l.Order = order
		}
		for _, l := range still {
			l.Order = survey.Fixed
		}
		for _, c := range held {
			c.Anchored = true
		}
	}, []survey.Topic{survey.AboutOrder, survey.AboutAnchor}[:1+btoi(held != nil)]...)
}

// axes consumes "the order of the rows and columns".
func (w *words) axes() []term {
	var axes []term
	for rest := *w; ; {
		if rest.at("keeporder", "shuffle") {
			return axes
		}
		t := rest.after([]term{"filler", "of", "each"}, "row", "column", "option", "noun", "code", "order")
		if t == "" && axes == nil && rest.eatItems() {
			t = "noun"
		}
		if t == "" || t == "code" && len(rest) > 0 && isNumber(rest[0]) {
			return axes
		}
		axes, *w = append(axes, t), rest
		rest.eat("and")
	}
}

// eatItems consumes an unknown plural that names a list's items, as in "the gyms".
func (w *words) eatItems() bool {
	rest := *w
	if !rest.eat("the") || len(rest) == 0 || rest[0].kind != wordToken || rest.longest() > 0 || singular(rest[0].text) == rest[0].text {
		return false
	}
	*w = rest[1:]
	return true
}

// lists returns the lists that an order is for, or nil when that is in doubt.
func (r *reader) lists(axes []term, order survey.Order) []*survey.List {
	q := r.question
	rows, cols := slices.Contains(axes, "row"), slices.Contains(axes, "column")
	switch {
	case len(q.Cols.Cells) == 0:
		return []*survey.List{&q.Rows}
	case rows && cols:
		return []*survey.List{&q.Rows, &q.Cols}
	case cols || !rows && order == survey.Flipped:
		return []*survey.List{&q.Cols}
	case !rows && slices.Contains(axes, "option"):
		return nil // a grid's "answers" may be its statements or its scale
	case !rows && slices.Contains(axes, "noun") && q.Type == survey.Multi:
		return nil // and its "brands" may run across or down
	}
	return []*survey.List{&q.Rows}
}

// held consumes "1-6" or "except 97 and 99", and returns the cells that stay in place.
func (r *reader) held(w *words, cells []*survey.Cell, order survey.Order) ([]*survey.Cell, bool) {
	rest := *w
	if rest.after([]term{"pause", "bracket", "all"}, "except", "butnot") != "" {
		held := r.targets(&rest, cells)
		*w = rest
		return held, held != nil
	}
	rest = *w
	moving := r.targets(&rest, cells)
	if order == survey.Fixed && moving != nil { // "do not randomize 97 or 99" says nothing of the rest
		return nil, false
	}
	if moving == nil || rest.at("anchor", "last", "exclusive", "is") {
		return nil, true
	}
	if order == survey.Flipped && rest.eatSign(";") {
		r.cellList(&rest, cells)
	}
	rest.eat("only")
	*w = rest
	return without(cells, moving), true
}

// sameOrder reads "in the same order as Q2".
func (r *reader) sameOrder(w *words) *directive {
	start := *w
	w.skip("filler", "keep", "show", "shuffle", "noun", "option", "row", "at")
	if !w.eat("sameorder") {
		return nil
	}
	w.skip("as", "at", "filler", "from", "of")
	q := r.question
	ref, named := r.reference(w)
	text := start.upTo(*w).String()
	return says(func() {
		if !named && q.Rows.Mask != nil {
			ref.question = q.Rows.Mask.From
		}
		if from := ref.question; from != nil {
			q.Rows.Order, q.Rows.OrderBy = from.Rows.Order, from.Label
		} else if r.instruction != nil {
			r.noteUnread(text, survey.AboutOrder, survey.AboutAnchor)
		}
	}, survey.AboutOrder)
}
