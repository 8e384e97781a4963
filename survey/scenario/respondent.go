package scenario

import (
	"context"
	"slices"
	"strings"

	"canvass/survey"
)

// maxPages ends a walk through a survey that goes round and round.
const maxPages = 2000

// expected is a question that a walk knows by its words.
type expected struct {
	Input
	planned bool // it is an input, and not only named by a check
	seen    bool
	given   bool // its answer was entered as planned, and taken
	item    survey.Item
}

// respondent enters planned answers on whatever pages come.
type respondent struct {
	*Trail
	*reader
	known []*expected // the inputs, in order, then the other questions that matter
	// byWording finds most questions without comparing them with all. It has nil for a wording that two share.
	byWording map[string]*expected
	due       int // the first input that no page has shown yet
}

func newRespondent(t *Trail, texts *reader, inputs []Input) *respondent {
	r := &respondent{Trail: t, reader: texts, byWording: make(map[string]*expected, len(inputs))}
	for _, in := range inputs {
		r.expect(&expected{Input: in, planned: true})
	}
	return r
}

func (r *respondent) expect(e *expected) {
	r.known = append(r.known, e)
	if _, shared := r.byWording[e.Wording]; shared {
		r.byWording[e.Wording] = nil
	} else if e.Wording != "" {
		r.byWording[e.Wording] = e
	}
}

// sighting is a question on the page, with what it was taken for, if anything.
type sighting struct {
	item *survey.Item
	as   *expected
}

// recognise finds which known question each one on the page is.
func (r *respondent) recognise() []sighting {
	var sightings []sighting
	for _, item := range questionsOf(r.page) {
		s := sighting{item, r.byWording[item.Text]}
		if s.as == nil || s.as.seen {
			s.as = r.likeliest(item, sightings)
		}
		sightings = append(sightings, s)
	}
	for _, s := range sightings {
		if s.as != nil {
			s.as.seen, s.as.item = true, *s.item
		}
	}
	return sightings
}

func (r *respondent) likeliest(item *survey.Item, taken []sighting) (found *expected) {
	for r.due < len(r.known) && r.known[r.due].seen {
		r.due++
	}
	// Piped text keeps a question from being found by its wording, but it is nearly always the one that is due.
	if r.due < len(r.known) && len(taken) == 0 {
		if e := r.known[r.due]; r.byWording[e.Wording] == e && r.likeness(item, e.Question, e.Wording) >= 1 {
			return e
		}
	}
	best := recognised
	for _, e := range r.known {
		if slices.ContainsFunc(taken, func(s sighting) bool { return s.as == e }) {
			continue
		}
		score := r.likeness(item, e.Question, e.Wording)
		if e.seen { // it may come again, as a grid shown one row at a time does
			score -= 0.1
		}
		if score > best {
			found, best = e, score
		}
	}
	return found
}

// answerFor returns what to enter for a question, and the first part of its planned answer that it does not show.
func (r *respondent) answerFor(s sighting) (answer survey.Answer, missing string) {
	if s.as == nil || !s.as.planned {
		return complete(s.item, nil), ""
	}
	if s.as.Answer == "" {
		return nil, ""
	}
	answer, missing = r.marks(s.item, s.as.Answer)
	if len(answer) > 0 && !isGrid(s.item) && len(parseAnswer(s.as.Answer)[0]) > 1 && !typed(s.item) {
		missing = "" // the other rows of this grid have pages of their own
	}
	if s.as.Incidental && s.item.Type == survey.Single && !isGrid(s.item) {
		answer = answer[:min(1, len(answer))]
	}
	return complete(s.item, answer), missing
}

// submit presses Next and reads what comes. It reports whether the page was taken.
func (r *respondent) submit(ctx context.Context) (bool, error) {
	pages := len(r.path)
	if err := r.Next(ctx); err != nil {
		return false, err
	}
	page, err := r.Page(ctx)
	// A page of text cannot refuse, though the next may look just the same.
	return len(r.path) > pages || questionsOf(page) == nil, err
}

// filler is a session that can work out an answer that its page will take.
type filler interface {
	Fill()
	Entered(label string) survey.Answer
}

// retry gets past a page that refused an answer which does not matter.
func (r *respondent) retry(ctx context.Context, sightings []sighting) (bool, error) {
	f, canFill := r.Session.(filler)
	for _, s := range sightings {
		if canFill && (s.as == nil || s.as.Incidental || !s.as.planned) {
			if err := r.Session.Answer(ctx, s.item.Label, nil); err != nil {
				return false, err
			}
		}
	}
	if canFill {
		f.Fill()
	}
	for _, s := range sightings {
		answer := complete(s.item, r.answers[s.item.Label])
		if canFill {
			answer = f.Entered(s.item.Label)
		} else if s.as == nil || s.as.Incidental || !s.as.planned {
			answer = heed(r.page, s.item, answer)
		}
		if err := r.Answer(ctx, s.item.Label, answer); err != nil {
			return false, err
		}
	}
	return r.submit(ctx) // a second press also gets past a check that only warns
}

// heed enters the first number of a page's complaint about a number, such as
// "from 0 to 20", which is the least that it takes.
func heed(page survey.Page, item *survey.Item, answer survey.Answer) survey.Answer {
	at := slices.IndexFunc(page.Items, func(shown survey.Item) bool { return shown.Label == item.Label })
	if at < 0 || len(answer) != 1 || item.Type != survey.Number && item.Type != survey.Decimal {
		return answer
	}
	for word := range strings.FieldsSeq(strings.Join(page.Items[at].Errors, " ")) {
		if number := strings.TrimRight(word, ".,"); strings.ContainsAny(number, "0123456789") && strings.Trim(number, "-.0123456789") == "" {
			mark := answer[0]
			mark.Text = number
			return survey.Answer{mark}
		}
	}
	return answer
}
