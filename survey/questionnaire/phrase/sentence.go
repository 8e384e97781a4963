package phrase

import (
	"slices"

	"canvass/survey"
)

// directive is one thing that a sentence says. Parsing changes nothing; the
// model changes only when apply is called, once the words around it are known
// not to alter its meaning.
type directive struct {
	topics []survey.Topic
	apply  func()
}

func says(apply func(), topics ...survey.Topic) *directive { return &directive{topics, apply} }

// nothing is the directive of words that are understood and need no checking.
func nothing() *directive { return says(func() {}) }

func (d *directive) routes() bool {
	return slices.ContainsFunc(d.topics, func(t survey.Topic) bool {
		return t == survey.AboutBase || t == survey.AboutTerminate || t == survey.AboutSkip || t == survey.AboutMask || t == survey.AboutRepeat
	})
}

// production consumes one directive from the front of its argument, or
// returns nil, in which case what it consumed is of no account.
type production func(*words) *directive

func (r *reader) productions() []production {
	if r.question == nil {
		return []production{r.loop, r.routing, r.defaults, r.aside}
	}
	return append(r.settings(), r.pipe, r.mask, r.loop, r.routing, r.aside)
}

// longestOf consumes the directive that accounts for the most words; the first wins a tie.
func longestOf(w *words, productions []production) *directive {
	var best *directive
	start := *w
	for _, p := range productions {
		rest := start
		if d := p(&rest); d != nil && len(rest) < len(*w) {
			best, *w = d, rest
		}
	}
	return best
}

// clause is the words between two commas, with the directives that they hold.
type clause struct {
	words      words
	directives []*directive
	leftover   bool // some of its words belong to no directive
}

// maxSentence is the most tokens that are parsed as one sentence. The cost grows
// with their square, so a longer one is left unread.
const maxSentence = 500

func (r *reader) clauses(w words, productions []production) []clause {
	if len(w) > maxSentence {
		return []clause{{words: w, leftover: true}}
	}
	var out []clause
	for len(w) > 0 {
		start := w
		var c clause
		for len(w) > 0 && (!w.at("pause") || w.negative()) {
			if d := longestOf(&w, productions); d != nil {
				c.directives = append(c.directives, d)
			} else if !w.eat("note", "filler", "and", "bracket", "colon", "is", "validate", "people", "must", "this", "allow", "aside", "then", "but", "apply") {
				c.leftover = true
				for len(w) > 0 && !w.is(",") {
					w = w[max(1, w.closing()):]
				}
			}
		}
		c.words = start.upTo(w)
		out = append(out, c)
		w.eat("pause")
	}
	return out
}

// readSentence applies what a sentence says and records what it could not read.
func (r *reader) readSentence(w words) {
	r.steps = 0
	if r.defines(w) {
		return
	}
	if rest := w; rest.eat("notekey") && rest.eatSign(":") { // "note" is also French for a score
		w = rest
	}
	if r.cell != nil {
		w.eat("ifpicked")
	}
	w = r.withoutReason(w)
	clauses := r.clauses(w, r.productions())
	if len(w) == 1 && w.at("filler") { // a house's own mark, such as "[A]"
		clauses[0].leftover = true
	}
	// Leftover words may narrow any routing in the sentence, and a leftover
	// "if" or "except" may narrow anything.
	leftover := slices.ContainsFunc(clauses, func(c clause) bool { return c.leftover })
	qualified := slices.ContainsFunc(clauses, func(c clause) bool {
		return c.leftover && c.words.at("if", "unless", "except", "butnot", "only", "for")
	})
	var unread []words
	joined := false
	for _, c := range clauses {
		if c.leftover || qualified || leftover && slices.ContainsFunc(c.directives, (*directive).routes) {
			if n := len(unread) - 1; joined && len(c.words) > 0 {
				unread[n] = unread[n][:cap(unread[n])-cap(c.words)+len(c.words)]
			} else if len(c.words) > 0 {
				unread, joined = append(unread, c.words), true
			}
			continue
		}
		joined = false
		for _, d := range c.directives {
			d.apply()
			r.instruction.Topics = addTopics(r.instruction.Topics, d.topics...)
		}
	}
	for _, part := range unread {
		r.leaveUnread(part)
	}
}

func addTopics(topics []survey.Topic, more ...survey.Topic) []survey.Topic {
	for _, t := range more {
		if !slices.Contains(topics, t) {
			topics = append(topics, t)
		}
	}
	return topics
}

// aside consumes words that say nothing to check, such as "NEW SCREEN" and "READ OUT".
func (r *reader) aside(w *words) *directive {
	if w.eat("ignore", "display", "complete") {
		w.skip("filler", "display", "complete")
		return nothing()
	}
	if w.eat("show", "keep", "ask") && r.questionList(w) != nil && w.eat("together") {
		return nothing()
	}
	return nil
}
