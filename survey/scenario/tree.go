package scenario

import (
	"fmt"
	"slices"
	"strings"
)

// Node is a scenario's place in a Tree.
type Node struct {
	Index int // among the scenarios
	Depth int
}

// Tree puts each scenario under its first dependency. A screener's chain of
// terminates would run off the side, so when the last of some siblings has
// dependents of its own, it goes on at its parent's depth.
func Tree(all []Scenario) []Node {
	known, children := map[string]bool{}, map[string][]int{}
	for _, s := range all {
		known[s.ID] = true
	}
	for i, s := range all {
		parent := ""
		if len(s.DependsOn) > 0 && known[s.DependsOn[0]] {
			parent = s.DependsOn[0]
		}
		children[parent] = append(children[parent], i)
	}
	gate := func(i int) bool { return all[i].Kind == Termination && len(children[all[i].ID]) > 0 }
	nodes := make([]Node, 0, len(all))
	var visit func(parent string, depth int)
	visit = func(parent string, depth int) {
		siblings := children[parent]
		delete(children, parent) // so that a repeated id cannot loop
		slices.SortStableFunc(siblings, func(a, b int) int { return rank(gate(a)) - rank(gate(b)) })
		for n, i := range siblings {
			at := depth
			if n == len(siblings)-1 && gate(i) {
				at = max(0, depth-1)
			}
			nodes = append(nodes, Node{i, at})
			visit(all[i].ID, at+1)
		}
	}
	visit("", 0)
	return nodes
}

// Tally counts outcomes in words: "12 passed, 1 failed".
func Tally(outcomes []Outcome) string {
	var parts []string
	for _, o := range Outcomes() {
		n := 0
		for _, got := range outcomes {
			n += rank(got == o)
		}
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, o))
		}
	}
	return strings.Join(parts, ", ")
}
