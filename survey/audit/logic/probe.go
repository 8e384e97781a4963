package logic

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/finding"
	"canvass/survey/route"
)

// The bounds on one probe.
const (
	maxCombinations = 600
	maxSearchTries  = 400 // for one combination
	maxWholeTries   = 1500
	maxAncestors    = 40
)

// The bounds on the engine's work, which make an intricate program unchecked in
// places and never slow.
const (
	probeWork    = 60_000
	auditWork    = 400_000
	workEachNode = 500
)

const tooIntricate = "the logic is too intricate to search in full"

// probe looks for respondents who show something at some nodes of the program.
type probe struct {
	at    survey.Node   // the last of the nodes under test
	nodes []survey.Node // those nodes, with the gates in front of them
	cone                // what they, and the questionnaire's counterparts, depend on
	// judge says what a run shows, or returns nil for nothing. It is called only
	// for runs that get to the nodes under test.
	judge func(*run) *verdict
	// alone marks a probe of the program against itself.
	alone bool
	// masks and renders mark a probe of the options, or of the wording, of the question at.
	masks, renders bool
	// specEnds are the questionnaire's terminates under test.
	specEnds []*survey.Terminate
}

// verdict is what one respondent shows.
type verdict struct {
	cause
	at    survey.Node
	story string // "the questionnaire terminates, the program continues"
	// about, when set, narrows an example to the questions that the fault lies in.
	about route.Reads
	// doubt, when set, says why the run proves nothing.
	doubt string
}

// witness is a verdict with a respondent who shows it in the whole program.
type witness struct {
	*verdict
	example *finding.Example
}

// search is one probe under way.
type search struct {
	*checker
	probe
	near          *model      // the nodes, with every question that decides who gets to them
	wide          route.Reads // what all of those read
	inner         []survey.Node
	nearIntricate bool
	onRun         func(*run)
	values        map[*survey.Question][]route.Response
	ruledOut      []route.Respondent
	work          int

	// A fault upstream may touch everyone who gets here, and so hide a second one.
	// Excusable is set when such a respondent was refused, and lenient lets them in.
	excusable, lenient bool
	// thorough stays set while no case can have been missed.
	thorough bool
	// unsettled says why some difference could be neither shown nor ruled out.
	unsettled string
}

func (c *checker) newSearch(p probe) *search {
	p.nodes = union(slices.Clone(p.nodes), p.helpers)
	p.reads = slices.Clone(p.reads)
	slices.SortFunc(p.reads, func(a, b route.Focus) int { return c.graph.Index(a.Question) - c.graph.Index(b.Question) })
	return &search{checker: c, probe: p, thorough: !p.intricate, values: map[*survey.Question][]route.Response{}}
}

// each runs every combination of the answers that the nodes read, with nothing
// deciding who is asked those, and yields the ones that show something.
func (s *search) each(yield func(route.Respondent, *verdict) bool) {
	if s.spent() {
		return
	}
	quick := s.quickModel()
	lists, sizes := make([][]route.Response, len(s.reads)), make([]int, len(s.reads))
	for i, f := range s.reads {
		list, complete := s.candidates(f)
		if len(list) == 0 {
			list, complete = []route.Response{route.Usual(f.Question, route.ShapeOf(f.Question), false)}, false
		}
		list = route.OrUnasked(list, s.skippable(f.Question))
		lists[i], sizes[i], s.thorough = list, len(list), s.thorough && complete
	}
	s.thorough = s.thorough && route.Fits(sizes, maxCombinations)
	for at := range route.Product(sizes, maxCombinations) {
		who := make(route.Respondent, len(at))
		for i, f := range s.reads {
			who[f.Question] = lists[i][at[i]]
		}
		if v := s.verdictOf(s.run(quick, who)); v != nil && !yield(who, v) || s.spent() {
			return
		}
	}
}

// spent reports whether the search must stop short, and notes that it did.
func (s *search) spent() bool {
	if s.work < probeWork+100*len(s.graph.Nodes) && s.workLeft > 0 && s.ctx.Err() == nil {
		return false
	}
	s.thorough, s.unsettled = false, cmp.Or(s.unsettled, tooIntricate)
	return true
}

// quickModel holds the nodes under test and the questions that they read. Of a
// question under test it keeps only what is being tested.
func (s *search) quickModel() *model {
	return s.cut(s.nodes, s.reads.Questions(), func(q *survey.Question) {
		if q.Origin != s.at.Head().Origin || q.Label != s.at.Head().Label {
			return
		}
		if s.masks || s.renders {
			q.Cond = nil
		}
		if !s.masks {
			open(q)
		}
	})
}

// skippable reports whether some respondents may not be asked a question.
func (s *search) skippable(q *survey.Question) bool {
	return len(s.graph.Gates(q)) > 0 || len(s.graph.mask(q).reads) > 0 || s.graph.Index(q) > s.graph.Index(s.at)
}

func (s *search) verdictOf(r *run) *verdict {
	if r.endAt != nil && !slices.Contains(s.nodes, r.endAt) && s.graph.Index(r.endAt) < s.graph.Index(s.at) {
		return nil
	}
	return s.judge(r)
}

// witnesses yields a respondent for each new cause that the probe finds.
func (s *search) witnesses(yield func(witness) bool) {
	for who, v := range s.each {
		if _, known := s.reported[v.cause]; known || v.doubt != "" && s.unsettled != "" {
			continue
		}
		if v.doubt != "" && s.intricate { // only more doubt would follow
			s.unsettled = v.doubt
			return
		}
		found, outcome := s.possible(who, v.cause)
		if outcome == route.Impossible {
			continue
		}
		if s.thorough = false; v.doubt != "" {
			s.unsettled = v.doubt
			continue
		}
		if outcome == route.Found {
			if w, ok := s.confirm(found, v.cause); ok {
				if !yield(w) {
					return
				}
				continue
			}
		}
		s.unsettled = "it may differ, but no respondent was found who shows it"
	}
}

// possible looks for answers upstream with which who really gets to the nodes.
func (s *search) possible(who route.Respondent, why cause) (route.Respondent, route.Outcome) {
	for _, responses := range s.ruledOut {
		if agrees(who, responses) {
			return nil, route.Impossible
		}
	}
	if s.near == nil {
		s.widen()
	}
	s.excusable, s.lenient = false, false
	found, outcome := s.solve(s.near, who, why, maxSearchTries, nil)
	if outcome != route.Found && s.excusable && why.code != finding.SkipMismatch {
		s.lenient = true
		found, outcome = s.solve(s.near, who, why, maxSearchTries, nil)
	}
	if outcome == route.Impossible && len(found) > 0 && len(found) < len(who) {
		s.ruledOut = append(s.ruledOut, found)
	}
	return found, outcome
}

func agrees(who, with route.Respondent) bool {
	for q, response := range with {
		if !slices.Equal(who[q], response) {
			return false
		}
	}
	return true
}

// confirm takes a respondent through the whole program.
func (s *search) confirm(who route.Respondent, why cause) (witness, bool) {
	var shown *run
	found, outcome := s.solve(s.whole, who, why, maxWholeTries, func(r *run) { shown = r })
	if outcome != route.Found && s.cutOff() {
		found, outcome = s.solve(s.near, who, why, maxSearchTries, func(r *run) { shown = r })
	}
	if outcome != route.Found {
		return witness{}, false
	}
	maps.DeleteFunc(found, func(q *survey.Question, r route.Response) bool { _, given := who[q]; return given || len(r) == 0 })
	maps.Copy(s.usual, found)
	v := s.judge(shown)
	return witness{v, s.example(shown, v)}, true
}

// cutOff reports whether a fault upstream may keep everyone from the nodes under
// test. A respondent is then shown on the questions that matter to them alone.
func (s *search) cutOff() bool {
	return slices.ContainsFunc(s.findings, func(f finding.Finding) bool {
		stops := f.Code == finding.DeadEnd || f.Code == finding.TerminateMismatch
		return stops && f.EndLine < s.at.Head().Origin.Line
	})
}

func (s *search) example(r *run, v *verdict) *finding.Example {
	const most = 4
	var parts []string
	for _, f := range s.reads {
		if len(v.about) > 0 && v.about.Of(f.Question) == nil {
			continue
		}
		if response, asked := r.response(f.Question); asked == route.True {
			parts = append(parts, route.Summary(f, response))
		} else if s.graph.Index(f.Question) <= s.graph.Index(s.at) && (r.endAt == nil || s.graph.Index(f.Question) < s.graph.Index(r.endAt)) {
			parts = append(parts, "not asked "+f.Question.Label)
		}
	}
	if len(parts) > most {
		parts = append(parts[:most], "…")
	}
	if len(parts) == 0 {
		parts = []string{"anyone"}
	}
	answers := map[string]survey.Answer{}
	for q, answer := range r.answers {
		if s.graph.Index(q) < s.graph.Index(s.at) || s.reads.Of(q) != nil {
			answers[q.Label] = answer
		}
	}
	return &finding.Example{Summary: strings.Join(parts, "; ") + ": " + v.story, Answers: answers}
}

// withExample ends a finding's message with its respondent.
func withExample(f finding.Finding) finding.Finding {
	f.Message += " Example: " + f.Example.Summary + "."
	return f
}

// whyUnknown gives the last thing that a run could not know.
func whyUnknown(r *run) string {
	if len(r.Notes) == 0 {
		return "it depends on something unknown"
	}
	return "it depends on something unknown (" + r.Notes[len(r.Notes)-1].String() + ")"
}
