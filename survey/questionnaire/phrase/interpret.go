// Package phrase reads what a questionnaire's instructions mean.
//
// A tokenizer cuts an instruction into words, a lexicon (the files under
// words/) says which term each phrase stands for, and one grammar over those
// terms serves every language. The grammar never guesses: a clause counts only
// when every word of it has been accounted for. The rest is kept as Unread,
// with a placeholder in the model wherever it may affect routing.
package phrase

import (
	"slices"
	"strings"

	"canvass/survey"
)

// reader interprets one questionnaire.
type reader struct {
	*index
	definitions   []*definition
	before, after map[survey.Node][]survey.Node // the terminates and jumps to put into the flow

	choiceIsMulti bool // "multiple choice" means several answers here
	scope
	routes routes
	typing bool             // only types are being read
	looped *survey.Question // the last question that a loop was given at
	steps  int              // spent on the sentence being read
}

// scope is where the instruction being read stands.
type scope struct {
	instruction *survey.Instruction
	node        survey.Node      // what it governs; nil for a cover note
	question    *survey.Question // node, when that is a question
	cell        *survey.Cell
	place       int // index of question, or of the first question after the instruction
}

// Interpret fills in everything that the instructions, hints and wording of a
// laid-out questionnaire say. It must be called once, before s is shared.
// An instruction among restated is read in its restated form.
func Interpret(s *survey.Survey, restated ...Restatement) {
	r := &reader{index: newIndex(s), before: map[survey.Node][]survey.Node{}, after: map[survey.Node][]survey.Node{}}
	restate(s, restated)
	r.choiceIsMulti = r.contrastsChoices()
	notes := r.placeNotes(s)
	r.collectDefinitions(notes)
	for i, q := range r.questions {
		r.readQuestion(i, q)
	}
	for _, note := range notes {
		r.routes = routes{}
		r.read(note)
		r.closeRoutes()
	}
	s.Flow = r.splice(s.Flow)
}

func (r *reader) scopes(place int, q *survey.Question) []scope {
	var out []scope
	for i := range q.Instructions {
		out = append(out, scope{&q.Instructions[i], q, q, q.Instructions[i].Cell, place})
	}
	return out
}

// collectDefinitions finds named bases first, since one may be used above its definition.
func (r *reader) collectDefinitions(notes []scope) {
	all := slices.Clone(notes)
	for i, q := range r.questions {
		all = append(all, r.scopes(i, q)...)
	}
	for _, r.scope = range all {
		for _, sentence := range r.sentences() {
			r.definitions = append(r.definitions, r.parseDefinitions(sentence)...)
		}
	}
}

func (r *reader) sentences() []words {
	text := r.instruction.Restated
	if text == "" {
		text = r.instruction.Text
	}
	if r.question == nil && strings.Contains(text, " | ") {
		text = r.routingRow(text)
	}
	return r.scan(text).bare().sentences()
}

func (r *reader) readQuestion(place int, q *survey.Question) {
	own := scope{node: q, question: q, place: place}
	scopes := r.scopes(place, q)
	r.routes = routes{}

	// The type comes first, because "max 3" and "Q1 > 3" depend on it.
	for _, r.scope = range scopes {
		for _, sentence := range r.sentences() {
			r.readType(sentence)
		}
	}
	r.scope = own
	r.readWording()
	for _, s := range scopes {
		r.read(s)
	}
	r.scope = own
	r.readHints()
	r.closeRoutes()
}

func (r *reader) read(s scope) {
	r.scope = s
	for _, sentence := range r.sentences() {
		r.readSentence(sentence)
	}
}

// splice puts the terminates and jumps into the flow.
func (r *reader) splice(flow []survey.Node) []survey.Node {
	var out []survey.Node
	for _, n := range flow {
		if b, ok := n.(*survey.Block); ok {
			b.Children = r.splice(b.Children)
		}
		out = append(append(append(out, r.before[n]...), n), r.after[n]...)
	}
	return out
}

// placeNotes says what each note governs: the section that it opens, the text
// or question that it stands above, or the whole questionnaire.
func (r *reader) placeNotes(s *survey.Survey) []scope {
	nodes := slices.Collect(s.All())
	places := make([]int, len(nodes)+1) // how many questions come before each node
	for i, n := range nodes {
		_, isQuestion := n.(*survey.Question)
		places[i+1] = places[i] + btoi(isQuestion)
	}
	var out []scope
	for i := range s.Notes {
		line := s.Notes[i].Origin.Line
		next, _ := slices.BinarySearchFunc(nodes, line, func(n survey.Node, line int) int {
			if _, isBlock := n.(*survey.Block); isBlock {
				return 2*(n.Head().Origin.Line-line) - 1 // a note in a heading is inside its section
			}
			return max(n.Head().Origin.Line, n.Head().Origin.EndLine) - line
		})
		note := scope{instruction: &s.Notes[i], place: places[next]}
		if next < len(nodes) {
			if d, ok := nodes[next].(*survey.Display); ok {
				note.node = d
			}
		}
		if next > 0 {
			if b, ok := nodes[next-1].(*survey.Block); ok && len(b.Children) > 0 {
				note.node = b
			}
		}
		out = append(out, note)
	}
	return out
}
