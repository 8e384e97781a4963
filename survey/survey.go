// Package survey is the platform-neutral model that programs and
// questionnaires are both read into. A model is never changed once its reader
// has returned it, so goroutines may share one.
//
// A program states its logic as Code and a questionnaire as a Rule; a field
// that only one of them fills says so.
package survey

import "iter"

// Format names what a Survey was read from.
type Format string

// The formats.
const (
	Decipher      Format = "decipher"
	ConfirmIt     Format = "confirmit"
	PlainText     Format = "text" // no known language: edited and saved, not audited
	Questionnaire Format = "questionnaire"
)

// State is how far a program is in its life on the platform.
type State string

// The states. A program that names none has the empty State.
const (
	Dev     State = "dev"
	Testing State = "testing"
	Live    State = "live"
	Closed  State = "closed"
)

// Fielded reports whether real answers may be stored against the program.
func (s State) Fielded() bool { return s == Live || s == Closed }

// Survey is a program or a questionnaire as it was read.
type Survey struct {
	Format Format
	Title  string
	Flow   []Node // in source order, with loops and shared lists expanded

	// Program only.
	Source   string // the text that every Origin points into
	State    State
	Entry    Entry
	Problems []Problem

	// Questionnaire only.
	Notes []Instruction // those that belong to no question: cover notes, section notes
}

// All yields every node in source order, a block before its children.
func (s *Survey) All() iter.Seq[Node] {
	return func(yield func(Node) bool) { walk(s.Flow, yield) }
}

func walk(nodes []Node, yield func(Node) bool) bool {
	for _, n := range nodes {
		if !yield(n) {
			return false
		}
		if b, ok := n.(*Block); ok && !walk(b.Children, yield) {
			return false
		}
	}
	return true
}

// Questions returns every question in source order, hidden ones included.
func (s *Survey) Questions() []*Question {
	var questions []*Question
	for n := range s.All() {
		if q, ok := n.(*Question); ok {
			questions = append(questions, q)
		}
	}
	return questions
}

// ProblemKind says what a reader found wrong. Its values are finding codes.
type ProblemKind string

// The kinds of problem.
const (
	SyntaxError        ProblemKind = "syntax_error"
	UndefinedReference ProblemKind = "undefined_reference"
	ForwardReference   ProblemKind = "forward_reference"
)

// Problem is a fault that a reader met and read on past.
type Problem struct {
	Kind    ProblemKind
	Label   string // of the nearest labelled element, if any
	Message string
	Origin  Origin
}
