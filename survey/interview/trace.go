package interview

import (
	"fmt"

	"canvass/survey"
	"canvass/survey/python"
)

// Verdict is what a condition gave.
type Verdict int8

// The verdicts.
const (
	True Verdict = iota
	False
	Undecided // it depends on something unknown
	Failed    // it is not Python, or it raised an exception
)

// String returns the verdict as a word.
func (v Verdict) String() string { return [...]string{"true", "false", "unknown", "error"}[v] }

// Trace is what has happened to a respondent.
type Trace struct {
	Steps []Step
	Notes []Note // each distinct one once

	End    survey.End  // NotEnded while the interview goes on, or if it was stopped
	EndAt  survey.Node // the terminate, quota or other node that ended it; nil at the end of the flow
	Reason string      // why the End is Stuck or EndUnknown
	// Arrived is the end that the flow came to. End is EndUnknown instead when
	// something unknown may have ended the interview otherwise.
	Arrived survey.End
}

// Step is a node that the flow came to. A terminate or a jump was taken when
// its Cond is True and the step is not InDoubt.
type Step struct {
	Node survey.Node
	Cond Verdict // True when it has no condition
	// Shown is set for a question or text that was put on a page. A question
	// with a true condition is not shown when it is hidden or has no visible
	// cell, and none is shown on an unknown condition: its answer is unknown.
	Shown bool
	// InDoubt is set under a block, or past a jump, whose condition is unknown.
	InDoubt bool
}

// NoteKind says what a Note is about.
type NoteKind string

// The kinds of note.
const (
	Unknown     NoteKind = "unknown"      // something that the engine cannot know
	Fault       NoteKind = "fault"        // an error that would stop the survey
	EarlyRead   NoteKind = "early_read"   // an answer read on its own page, before it was submitted
	ForwardRead NoteKind = "forward_read" // an answer read before the flow came to its question
)

// Note is something that a run met and went on past.
type Note struct {
	Kind     NoteKind         `json:"kind"`
	Line     int              `json:"line"`
	Reason   string           `json:"reason"`
	Node     survey.Node      `json:"-"` // the node being run
	Question *survey.Question `json:"-"` // the one that was read too soon
}

// String gives the note's line and reason.
func (n Note) String() string { return fmt.Sprintf("line %d: %s", n.Line, n.Reason) }

// Shown returns the questions that were shown, in order.
func (t *Trace) Shown() []*survey.Question {
	var shown []*survey.Question
	for _, step := range t.Steps {
		if q, ok := step.Node.(*survey.Question); ok && step.Shown {
			shown = append(shown, q)
		}
	}
	return shown
}

// maxNotes bounds what code that makes a new unknown on each turn of a loop can record.
const maxNotes = 500

func (r *Respondent) note(n Note) {
	if r.current != nil {
		n.Node = r.current.Node
	}
	if r.noted[n] || len(r.Notes) >= maxNotes {
		return
	}
	if r.noted == nil {
		r.noted = map[Note]bool{}
	}
	r.noted[n] = true
	r.Notes = append(r.Notes, n)
}

func (r *Respondent) unknown(line int, reason string) *python.Unknown {
	r.note(Note{Kind: Unknown, Line: line, Reason: reason})
	return &python.Unknown{Line: line, Reason: reason}
}

// fault records an error that the platform would stop at, and stops there too
// unless the driver goes past faults or the error may not be reached.
func (r *Respondent) fault(line int, reason string, doubt *python.Unknown) *python.Unknown {
	note := Note{Kind: Fault, Line: line, Reason: reason}
	r.note(note)
	if !r.driver.PastFaults && !r.aside && doubt == nil {
		r.finish(survey.Stuck, note.String())
	}
	return &python.Unknown{Line: line, Reason: reason}
}
