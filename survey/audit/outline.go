package audit

import (
	"slices"

	"canvass/survey"
	"canvass/survey/wording"
)

// outline is a survey's flow, flattened for questions about what is near what.
type outline struct {
	nodes  []survey.Node
	index  map[survey.Node]int
	parent map[survey.Node]*survey.Block
	labels map[string]survey.Node // the first with each label
}

func outlineOf(s *survey.Survey) outline {
	o := outline{index: map[survey.Node]int{}, parent: map[survey.Node]*survey.Block{}, labels: map[string]survey.Node{}}
	for n := range s.All() {
		o.index[n] = len(o.nodes)
		o.nodes = append(o.nodes, n)
		if label := n.Head().Label; label != "" && o.labels[label] == nil {
			o.labels[label] = n
		}
		if b, ok := n.(*survey.Block); ok {
			for _, child := range b.Children {
				o.parent[child] = b
			}
		}
	}
	return o
}

// blocks returns the blocks around a node, innermost first.
func (o outline) blocks(n survey.Node) []*survey.Block {
	var around []*survey.Block
	for b := o.parent[n]; b != nil; b = o.parent[b] {
		around = append(around, b)
	}
	return around
}

func (o outline) shuffled(n survey.Node) bool {
	return slices.ContainsFunc(o.blocks(n), func(b *survey.Block) bool { return b.Shuffle })
}

// introduction returns the words shown between a question and the one before it.
func (o outline) introduction(q *survey.Question) []string {
	var words []string
	for _, n := range slices.Backward(o.nodes[:o.index[q]]) {
		switch n := n.(type) {
		case *survey.Question:
			if !n.Hidden {
				return words
			}
		case *survey.Display:
			words = append(wording.Words(n.Text.Plain), words...)
		}
	}
	return words
}

// until returns the nodes after a question, up to the next that is shown.
func (o outline) until(q *survey.Question) []survey.Node {
	rest := o.nodes[o.index[q]+1:]
	end := slices.IndexFunc(rest, func(n survey.Node) bool {
		next, isQuestion := n.(*survey.Question)
		return isQuestion && !next.Hidden
	})
	if end < 0 {
		return rest
	}
	return rest[:end]
}

// follows reports whether no question is shown between two others.
func (o outline) follows(q, earlier *survey.Question) bool {
	return o.index[q] == o.index[earlier]+len(o.until(earlier))+1
}
