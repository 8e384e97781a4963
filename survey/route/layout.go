package route

import (
	"maps"
	"slices"

	"canvass/survey"
)

// Layout is a survey's flow laid flat, with what stands in the way of each
// node. It holds for programs and questionnaires alike.
type Layout struct {
	Nodes []survey.Node // in source order, a block before its children

	places map[survey.Node]*place
	labels map[string]survey.Node
}

type place struct {
	index  int
	end    int // the index after its last descendant
	parent *survey.Block
	over   []*survey.Jump
}

// NewLayout indexes a survey.
func NewLayout(s *survey.Survey) *Layout {
	l := &Layout{places: map[survey.Node]*place{}, labels: map[string]survey.Node{}}
	l.add(s.Flow, nil)
	l.markJumps()
	return l
}

// markJumps notes the jumps over each node. Nodes share one list until a jump
// lands, so many jumps to one place take no more room than their number.
func (l *Layout) markJumps() {
	var aloft []*survey.Jump
	landing, landsAt := map[*survey.Jump]int{}, make([]bool, len(l.Nodes)+1)
	for i, n := range l.Nodes {
		if landsAt[i] {
			aloft = slices.DeleteFunc(slices.Clone(aloft), func(jump *survey.Jump) bool { return landing[jump] == i })
		}
		l.places[n].over = slices.Clip(aloft)
		if jump, ok := n.(*survey.Jump); ok {
			if at := l.Landing(jump); at > i+1 {
				aloft, landing[jump], landsAt[at] = append(aloft, jump), at, true
			}
		}
	}
}

func (l *Layout) add(nodes []survey.Node, parent *survey.Block) {
	for _, n := range nodes {
		p := &place{index: len(l.Nodes), parent: parent}
		l.Nodes, l.places[n] = append(l.Nodes, n), p
		if label := n.Head().Label; label != "" && l.labels[label] == nil {
			l.labels[label] = n
		}
		if b, ok := n.(*survey.Block); ok {
			l.add(b.Children, b)
		}
		p.end = len(l.Nodes)
	}
}

// Index returns a node's place in Nodes, or -1 for a node of another survey.
func (l *Layout) Index(n survey.Node) int {
	if p := l.places[n]; p != nil {
		return p.index
	}
	return -1
}

// End returns the index that follows a node and all inside it.
func (l *Layout) End(n survey.Node) int { return l.places[n].end }

// InOrder returns the questions that a respondent has responses for, first to last.
func (l *Layout) InOrder(r Respondent) []*survey.Question {
	return slices.SortedFunc(maps.Keys(r), func(a, b *survey.Question) int { return l.Index(a) - l.Index(b) })
}

// Labelled returns the first node with a label, or nil.
func (l *Layout) Labelled(label string) survey.Node { return l.labels[label] }

// Landing returns the index at which a jump goes on: len(Nodes) for the end,
// and -1 when its target does not exist.
func (l *Layout) Landing(jump *survey.Jump) int {
	if jump.Target == "" {
		return len(l.Nodes)
	}
	from := l.Index(jump)
	if at := l.Index(l.labels[jump.Target]); at < 0 || at > from {
		return at
	}
	// A label may stand twice, as in each pass of a loop: the next one is meant.
	if ahead := slices.IndexFunc(l.Nodes[from:], func(n survey.Node) bool { return n.Head().Label == jump.Target }); ahead >= 0 {
		return from + ahead
	}
	return l.Index(l.labels[jump.Target])
}

// Blocks returns the blocks around a node, outermost first.
func (l *Layout) Blocks(n survey.Node) []*survey.Block {
	var blocks []*survey.Block
	for b := l.places[n].parent; b != nil; b = l.places[b].parent {
		blocks = append(blocks, b)
	}
	slices.Reverse(blocks)
	return blocks
}

// Over returns the jumps that pass over a node, in order.
func (l *Layout) Over(n survey.Node) []*survey.Jump { return l.places[n].over }

// Gates returns the nodes whose conditions decide who gets to n and past its
// own: the jumps over it, the blocks around it, and itself.
func (l *Layout) Gates(n survey.Node) []survey.Node {
	var gates []survey.Node
	for _, jump := range l.Over(n) {
		gates = append(gates, jump)
	}
	for _, b := range l.Blocks(n) {
		if b.Cond != nil {
			gates = append(gates, b)
		}
	}
	if n.Head().Cond != nil {
		gates = append(gates, n)
	}
	return gates
}
