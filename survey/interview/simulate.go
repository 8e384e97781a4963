package interview

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"canvass/survey"
)

// Simulation is what happened to many random respondents.
type Simulation struct {
	Respondents int
	Ends        map[survey.End]int
	Bases       []Base   // of every question that can be shown, in source order
	Endings     []Ending // other than completing, commonest first
	Notes       []Note   // each distinct one once, by line
}

// Base is how many respondents were shown a question.
type Base struct {
	Question *survey.Question
	Shown    int
	Unknown  int // for how many more that cannot be told
	// Rare is set when none of them was shown it, but a search found a respondent who is.
	Rare bool
}

// Ending is one way in which interviews ended.
type Ending struct {
	End    survey.End
	At     survey.Node // nil when the end is unknown
	Reason string
	Count  int
}

// Simulate runs count random respondents, one after another, so that those who
// complete fill the quotas. progress, if not nil, is told how many are
// done. When ctx ends, it returns what it has with the context's error.
func (p *Program) Simulate(ctx context.Context, count int, seed uint64, progress func(done int)) (Simulation, error) {
	s := simulator{
		Simulation: Simulation{Ends: map[survey.End]int{}, Notes: p.Problems()},
		bases:      map[*survey.Question]*countedBase{},
		endings:    map[Ending]int{},
		notes:      map[Note]bool{},
	}
	for _, q := range p.questions {
		s.bases[q.Question] = &countedBase{Base: Base{Question: q.Question}}
	}
	seeds, counts := rand.NewPCG(seed, 3), tally{}
	for s.Respondents < count && ctx.Err() == nil {
		r := p.Run(Driver{Traits: p.randomTraits(seeds.Uint64()), Answer: (*Prompt).Random, tally: counts})
		if s.add(r); r.End == survey.Complete {
			counts.add(r.cells)
		}
		if progress != nil {
			progress(s.Respondents)
		}
	}
	s.findRare(ctx, p)
	return s.result(p), ctx.Err()
}

// findRare searches for each question that nobody reached, so that a narrow path
// is not taken for a dead one. All the searches share one budget.
func (s *simulator) findRare(ctx context.Context, p *Program) {
	left := seekSteps / 2
	for _, q := range p.questions {
		if base := s.bases[q.Question]; q.Hidden || base.Shown+base.Unknown > 0 || base.Rare || left <= 0 {
			continue
		}
		search := p.newSeeker(q.node)
		found := search.climb(ctx, min(left, seekSteps/10))
		if left -= search.steps; !found.arrived {
			continue
		}
		for found.r.going() {
			found.r.answerPage()
		}
		for _, shown := range found.r.Shown() {
			s.bases[shown].Rare = s.bases[shown].Shown == 0
		}
	}
}

// randomTraits gives a respondent a device and a sample source by their seed.
func (p *Program) randomTraits(seed uint64) Traits {
	traits := Traits{Seed: seed, Device: [...]Device{Desktop, Desktop, Desktop, Smartphone, Smartphone, Tablet}[seed%6]}
	if sources := p.survey.Entry.Sources; len(sources) > 1 {
		traits.Variables = map[string]string{"list": sources[seed/6%uint64(len(sources))].List}
	}
	return traits
}

type simulator struct {
	Simulation
	bases   map[*survey.Question]*countedBase
	endings map[Ending]int
	notes   map[Note]bool
}

type countedBase struct {
	Base
	last int // the respondent counted last, so that one who is asked twice counts once
}

func (s *simulator) add(r *Respondent) {
	s.Respondents++
	s.Ends[r.End]++
	for _, step := range r.Steps {
		q, ok := step.Node.(*survey.Question)
		if !ok || step.Cond == False || s.bases[q].last == s.Respondents {
			continue
		}
		if base := s.bases[q]; step.Shown {
			base.Shown, base.last = base.Shown+1, s.Respondents
		} else if step.Cond == Undecided || step.InDoubt {
			base.Unknown, base.last = base.Unknown+1, s.Respondents
		}
	}
	if r.End == survey.EndUnknown {
		s.endings[Ending{End: r.End, Reason: r.Reason}]++
	} else if r.End != survey.Complete {
		ending := Ending{End: r.End, At: r.EndAt}
		if s.endings[ending]++; s.endings[ending] == 1 {
			s.Endings = append(s.Endings, Ending{End: r.End, At: r.EndAt, Reason: r.Reason})
		}
	}
	for _, note := range r.Notes {
		if key := (Note{Kind: note.Kind, Line: note.Line, Reason: note.Reason}); !s.notes[key] && len(s.Notes) < maxNotes {
			s.notes[key], s.Notes = true, append(s.Notes, note)
		}
	}
}

func (s *simulator) result(p *Program) Simulation {
	for _, q := range p.questions {
		if !q.Hidden {
			s.Bases = append(s.Bases, s.bases[q.Question].Base)
		}
	}
	for i, e := range s.Endings {
		s.Endings[i].Count = s.endings[Ending{End: e.End, At: e.At}]
	}
	for e, count := range s.endings {
		if e.End == survey.EndUnknown {
			s.Endings = append(s.Endings, Ending{End: e.End, Reason: e.Reason, Count: count})
		}
	}
	slices.SortStableFunc(s.Endings, func(a, b Ending) int { return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Reason, b.Reason)) })
	slices.SortStableFunc(s.Notes, func(a, b Note) int { return cmp.Compare(a.Line, b.Line) })
	return s.Simulation
}
