package pair

import (
	"cmp"
	"slices"

	"canvass/survey"
)

// Bounds on the candidates that one question is compared with, which keep
// matching close to linear.
const (
	nearby     = 8  // unpaired questions after the last pair
	commonWord = 12 // a word in more questions than this suggests none of them
)

type candidate struct {
	spec, program *entry
	score         float64
	doubt         string
}

// matchLikely pairs the remaining questions, best first. It goes round again
// because each new pair says where its neighbours should be.
func (m *matcher) matchLikely() {
	for _, least := range []float64{0.85, 0.6, 0} {
		candidates := m.candidates()
		slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
		for _, c := range candidates {
			if c.score >= least && !c.spec.settled && !c.program.settled {
				m.join(c.spec, link{to: c.program, doubt: c.doubt})
			}
		}
	}
}

// gap is where a spec's neighbours say that it should be in the program.
type gap struct {
	after, before int // exclusive indexes
	offset        int // unpaired specs between the last pair and this one
}

func (m *matcher) gaps() []gap {
	gaps := make([]gap, len(m.specs))
	g := gap{after: -1}
	for i, spec := range m.specs {
		gaps[i] = g
		if g.offset++; len(spec.links) > 0 {
			g = gap{after: spec.links[len(spec.links)-1].to.index}
		}
	}
	before := len(m.programs)
	for i, spec := range slices.Backward(m.specs) {
		if gaps[i].before = before; len(spec.links) > 0 {
			before = spec.links[0].to.index
		}
	}
	return gaps
}

func (m *matcher) candidates() []candidate {
	var free []*entry
	byLabel, byWord := map[string][]*entry{}, map[string][]*entry{}
	for _, e := range m.programs {
		if e.settled {
			continue
		}
		byLabel[e.label] = append(byLabel[e.label], e)
		if passes := m.passes[e.q.Origin.Element]; len(passes) > commonWord && passes[0] != e {
			continue // a long loop's first pass speaks for the rest
		}
		for _, w := range slices.Concat(e.set, e.options) {
			byWord[w] = append(byWord[w], e)
		}
		if !e.unseen {
			free = append(free, e)
		}
	}
	var all []candidate
	for i, g := range m.gaps() {
		spec := m.specs[i]
		if spec.settled {
			continue
		}
		expected, _ := slices.BinarySearchFunc(free, g.after+1, byIndex)
		expected = min(expected+g.offset, len(free))
		suggested := slices.Clone(free[max(0, expected-nearby):min(len(free), expected+nearby)])
		suggested = append(suggested, byLabel[spec.label][:min(len(byLabel[spec.label]), commonWord)]...)
		for _, w := range slices.Concat(spec.set, spec.options) {
			if len(byWord[w]) <= commonWord {
				suggested = append(suggested, byWord[w]...)
			}
		}
		slices.SortFunc(suggested, func(a, b *entry) int { return byIndex(a, b.index) })
		for _, e := range slices.Compact(suggested) {
			if c, ok := weigh(spec, e, g.after < e.index && e.index < g.before); ok {
				at, _ := slices.BinarySearchFunc(free, e.index, byIndex)
				c.score += 0.02 / float64(1+max(at-expected, expected-at))
				all = append(all, c)
			}
		}
	}
	return all
}

func byIndex(e *entry, index int) int { return cmp.Compare(e.index, index) }

// weigh scores two questions as a pair, and reports whether they could be one.
func weigh(spec, program *entry, inPlace bool) (candidate, bool) {
	text := titleSimilarity(spec, program)
	options := spec.options.Similarity(program.options)
	listed := len(spec.options) > 0 && len(program.options) > 0
	if len(spec.options)+len(program.options) == 0 {
		options = text
	}
	labelled := spec.label != "" && (spec.label == program.label || spec.label == program.whole)
	if len(program.set) == 0 && (labelled || inPlace) {
		text = max(text, 0.4) // its wording is piped in, or stands above it
	}
	distinctive := listed && options >= 0.7 && len(spec.options) > 3

	c := candidate{spec: spec, program: program, score: 0.6*text + 0.25*options}
	if labelled {
		c.score += 0.25
	}
	if inPlace {
		c.score += 0.12
	}
	switch {
	case program.unseen != spec.unseen:
		c.score -= 0.3
		return c, labelled && (text >= 0.5 || spec.unseen) || text >= 0.9 && (options >= 0.5 || !listed)
	case labelled && (text >= 0.6 || text >= 0.4 && (!listed || options > 0) || listed && options >= 0.5 || spec.unseen):
	case text >= 0.8, text >= 0.6 && (options >= 0.5 || inPlace), text >= 0.4 && inPlace && options >= 0.4:
	case inPlace && distinctive && text >= 0.2:
	case labelled && inPlace, inPlace && distinctive:
		c.doubt = "their wording has little in common"
		if labelled && len(spec.options) == 0 && family(spec.q.Type) == family(program.q.Type) && text >= 0.2 {
			c.doubt = ""
		}
	default:
		return c, false
	}
	return c, true
}

// titleSimilarity also credits a title that holds the other whole, as when one
// side has an introduction or a loop's item in it.
func titleSimilarity(a, b *entry) float64 {
	if a.key == b.key && (a.key != "" || a.whole == b.whole) {
		return 1
	}
	similarity := a.set.Similarity(b.set)
	if shorter := min(len(a.set), len(b.set)); shorter >= 4 {
		return max(similarity, 0.85*float64(a.set.Shared(b.set))/float64(shorter)-0.02)
	}
	return similarity
}

// family groups the types that are typed in, as against picked.
func family(t survey.Type) survey.Type {
	if t == survey.Number || t == survey.Decimal || t == survey.OpenText {
		return survey.OpenText
	}
	return survey.Single
}
