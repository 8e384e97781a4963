package scenario

import (
	"context"
	"runtime"
	"strings"

	"canvass/survey"
	"canvass/survey/interview"
)

// Engine returns the walker that runs a program in this process.
func Engine(program *interview.Program) Walker {
	return Walker{
		Parallel: runtime.GOMAXPROCS(0),
		Open: func(context.Context) (Session, error) {
			return engineSession{program.Interview(interview.Traits{}), program}, nil
		},
	}
}

type engineSession struct {
	*interview.Interview
	program *interview.Program
}

func (engineSession) Close() {}

// locate finds a question that was not asked in the program, if a condition of
// its own may be why. It only says where to look; no verdict rests on it.
func (s engineSession) locate(texts *reader, e *expected) *survey.Item {
	var found *survey.Item
	best := recognised
	for _, q := range s.program.Survey().Questions() {
		item := &survey.Item{Label: q.Label, Text: q.Text.Plain, Line: q.Origin.Line}
		if score := texts.likeness(item, e.Question, e.Wording); score > best && q.Cond != nil {
			found, best = item, score
		}
	}
	return found
}

// Rehearsal is what it takes to show a scenario to someone.
type Rehearsal struct {
	Answers map[string]survey.Answer // by the program's labels
	StopAt  string                   // the label of the page to stop on; "" for the end
	Line    int                      // in the program, of what is under test
}

// Rehearse runs a scenario on the engine, only to see where it goes.
func Rehearse(ctx context.Context, s Scenario, program *interview.Program) Rehearsal {
	t := newTrail(engineSession{program.Interview(interview.Traits{}), program}, s, silence{})
	j := newJudge(t, &reader{})
	if len(s.Checks) == 0 {
		j.open = []Check{{Test: Ends, End: survey.Complete}}
	}
	first := j.open[0]
	result := j.run(ctx)
	r := Rehearsal{Answers: t.answers, Line: result.Line}
	if items := questionsOf(t.page); items != nil {
		r.StopAt = items[0].Label
	}
	if e := j.subject(first); e != nil && r.Line == 0 {
		r.Line = e.item.Line
	}
	if e := j.question(first.Question); first.axis() == ValidationAxis && e != nil && e.seen {
		r.StopAt = e.item.Label
	}
	if result.Outcome == Failed {
		r.StopAt, _, _ = strings.Cut(result.PageKey, "+")
	}
	return r
}
