package phrase

import (
	"slices"
	"strings"

	"canvass/survey"
)

// index finds the questions and sections that instructions name.
type index struct {
	questions  []*survey.Question
	position   map[*survey.Question]int
	labels     map[string][]*survey.Question // by labelKey
	firstWords map[*survey.Question][]string // of its options
	blocks     []*survey.Block
	texts      map[string]words // wording and options, scanned once
}

func newIndex(s *survey.Survey) *index {
	x := &index{position: map[*survey.Question]int{}, labels: map[string][]*survey.Question{}, texts: map[string]words{}}
	x.firstWords = map[*survey.Question][]string{}
	for n := range s.All() {
		switch n := n.(type) {
		case *survey.Question:
			x.position[n] = len(x.questions)
			x.questions = append(x.questions, n)
			if key := labelKey(n.Label); key != "" {
				x.labels[key] = append(x.labels[key], n)
			}
		case *survey.Block:
			x.blocks = append(x.blocks, n)
		}
	}
	return x
}

func (x *index) scan(text string) words {
	w, ok := x.texts[text]
	if !ok {
		w = scan(text)
		x.texts[text] = w
	}
	return w
}

// labelKey makes "Q.7", "q7" and "Q7." one.
func labelKey(label string) string {
	key := strings.Trim(fold(label), ". ")
	if len(key) > 2 && key[1] == '.' && !digitAt(key, 0) {
		return key[:1] + key[2:]
	}
	return key
}

// labelShaped reports whether a token looks like a question's label, such as "Q12b".
func labelShaped(t token) bool {
	digit := strings.IndexAny(t.text, "0123456789")
	return t.kind == wordToken && digit > 0 && (digit <= 3 || strings.ToUpper(t.raw()) == t.raw())
}

// namesQuestion reports whether something in w looks like a reference to a question.
func namesQuestion(w words) bool {
	for i, t := range w {
		if rest := w[i:]; labelShaped(t) || rest.eat("question") && len(rest) > 0 && rest[0].kind == numberToken {
			return true
		}
	}
	return false
}

// labelled returns the question with a label. Where a document starts its
// numbers afresh, that is the one nearest to the reader's place.
func (r *reader) labelled(key string) *survey.Question {
	var best *survey.Question
	distance := func(q *survey.Question) int { return max(r.position[q]-r.place, r.place-r.position[q]) }
	for _, q := range r.labels[key] {
		if best == nil || distance(q) < distance(best) {
			best = q
		}
	}
	return best
}

// numbered returns the question that "question 4" or "Q4" means, whichever
// way the document labels it.
func (r *reader) numbered(number string) *survey.Question {
	for _, prefix := range []string{"", "q", "f", "p"} {
		if q := r.labelled(prefix + number); q != nil {
			return q
		}
	}
	return nil
}

// reference is a question, or one of its rows.
type reference struct {
	question *survey.Question
	item     *survey.Cell
}

// reference consumes "Q3", "question 3", "Q3_2" or "the previous question".
func (r *reader) reference(w *words) (reference, bool) {
	rest := *w
	var ref reference
	switch rest.take("question", "this", "previous", "nextquestion") {
	case "this":
		ref.question = r.question
	case "previous":
		ref.question = r.neighbour(-1)
	case "nextquestion":
		ref.question = r.neighbour(1)
	case "question":
		if len(rest) > 0 {
			if ref.question = r.numbered(labelKey(rest[0].text)); ref.question == nil {
				ref = r.label(rest[0])
			}
			rest = rest[1:]
		}
	default:
		if len(rest) > 0 {
			ref, rest = r.label(rest[0]), rest[1:]
		}
	}
	if ref.question != nil {
		*w = rest
	}
	return ref, ref.question != nil
}

func (r *reader) neighbour(step int) *survey.Question {
	if i := r.place + step; i >= 0 && i < len(r.questions) {
		return r.questions[i]
	}
	return nil
}

func (r *reader) label(t token) reference {
	key := labelKey(t.text)
	if t.kind != wordToken && (t.kind != numberToken || !strings.Contains(key, ".")) {
		return reference{}
	}
	find := func(key string) *survey.Question {
		q := r.labelled(key)
		if q == nil && len(key) > 1 && strings.IndexByte("qfp", key[0]) >= 0 {
			if q = r.labelled(key[1:]); q == nil && digitAt(key, 1) {
				q = r.numbered(key[1:])
			}
		}
		// A label without a digit may be an ordinary word too.
		if q != nil && !strings.ContainsAny(key, "0123456789_") && (len(key) < 3 || !strings.HasPrefix(t.raw(), q.Label)) {
			return nil
		}
		return q
	}
	if q := find(key); q != nil {
		return reference{question: q}
	}
	for cut := len(key) - 1; cut > 1 && cut >= len(key)-5; cut-- {
		if q := find(key[:cut]); q != nil && !digitAt(key, cut) {
			code := strings.TrimLeft(key[cut:], "_.")
			if digitAt(code, 1) && code[0] == 'r' {
				code = code[1:]
			}
			if item := coded(q.Rows.Cells, code); item != nil {
				return reference{q, item}
			}
		}
	}
	return reference{}
}

// references returns the questions that w names, in order and once each.
func (r *reader) references(w words) []*survey.Question {
	var found []*survey.Question
	for len(w) > 0 {
		if ref, ok := r.reference(&w); !ok {
			w = w[1:]
		} else if !slices.Contains(found, ref.question) {
			found = append(found, ref.question)
		}
	}
	return found
}

// questionList consumes "Q5", "Q5 and Q7" or "Q17-21".
func (r *reader) questionList(w *words) []*survey.Question {
	var list []*survey.Question
	for rest := *w; ; {
		ref, ok := r.reference(&rest)
		if !ok && len(list) > 0 {
			ref.question = r.sibling(&rest, list[len(list)-1])
		}
		if ref.question == nil || ref.item != nil {
			return list
		}
		list, *w = append(list, ref.question), rest
		if rest.eat("to") {
			last, ok := r.reference(&rest)
			if !ok {
				last.question = r.sibling(&rest, ref.question)
			}
			if last.question == nil || r.position[last.question] < r.position[ref.question] {
				return list
			}
			list, *w = append(list, r.questions[r.position[ref.question]+1:r.position[last.question]+1]...), rest
		}
		if j := (joiner{}); !j.eat(&rest) || j.or {
			return list
		}
	}
}

// sibling consumes the "21" of "Q17-21".
func (r *reader) sibling(w *words, of *survey.Question) *survey.Question {
	if len(*w) == 0 || (*w)[0].kind != numberToken {
		return nil
	}
	q := r.labelled(strings.TrimRight(labelKey(of.Label), "0123456789") + (*w)[0].text)
	if q == nil || r.position[q] <= r.position[of] {
		return nil
	}
	*w = (*w)[1:]
	return q
}

// section consumes "section C", "this section", "the next section" or a section's title.
func (r *reader) section(w *words) *survey.Block {
	rest := *w
	switch rest.next("thissection", "nextsection", "section") {
	case "thissection":
		*w = rest
		return r.enclosing()
	case "nextsection":
		for _, b := range r.blocks {
			if qs := questionsOf(b); len(qs) > 0 && r.position[qs[0]] > r.place {
				*w = rest
				return b
			}
		}
	case "section":
		for _, b := range r.blocks {
			if len(rest) > 0 && rest[0].text == fold(b.Label) {
				rest = rest[1:]
				*w = rest
				if rest.eat("colon", "pause"); r.title(&rest, b) {
					*w = rest
				}
				return b
			}
		}
	}
	for _, b := range r.blocks {
		for _, named := range []words{rest, rest[rest.match("filler").length:]} {
			if r.title(&named, b) {
				named.eat("section")
				*w = named
				return b
			}
		}
	}
	return nil
}

// title consumes a section's title, with or without its "Section C:".
func (r *reader) title(w *words, b *survey.Block) bool {
	title := r.scan(b.Title)
	if title.eat("section") && len(title) > 1 || len(title) > 1 && title[0].text == fold(b.Label) {
		title = title[1:]
	}
	name := title.plain()
	n := w.spells(name)
	if len(*w) > 0 && (*w)[0].kind == quoteToken && slices.Equal((*w)[:1].plain(), name) {
		n = 1
	}
	*w = (*w)[n:]
	return n > 0
}

// enclosing returns the innermost section around the reader's place.
func (r *reader) enclosing() *survey.Block {
	if b, ok := r.node.(*survey.Block); ok {
		return b
	}
	for _, b := range slices.Backward(r.blocks) {
		if slices.Contains(questionsOf(b), r.neighbour(0)) {
			return b
		}
	}
	return nil
}

func questionsOf(b *survey.Block) []*survey.Question {
	return (&survey.Survey{Flow: b.Children}).Questions()
}
