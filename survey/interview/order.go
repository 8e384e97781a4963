package interview

import (
	"cmp"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/python"
)

// orderKey names a block's members, or one axis of a question.
type orderKey struct {
	node *node
	axis survey.Axis
}

// order is an arrangement for one respondent: 0-based positions in the source.
type order struct {
	positions []int
	unknown   *python.Unknown // code set it to something unknown; positions is then the one before
}

// order returns the arrangement, which is drawn when it is first needed. It
// depends only on the seed and the label, so an edit elsewhere leaves it alone.
func (r *Respondent) order(key orderKey) *order {
	if o := r.orders[key]; o != nil {
		return o
	}
	if r.orders == nil {
		r.orders = map[orderKey]*order{}
	}
	o := &order{}
	r.orders[key] = o
	if q := key.node.question; q != nil {
		o.positions = r.arrangeCells(q, key.axis)
	} else {
		members := key.node.members()
		o.positions = r.arrange(key, len(members), shuffling(key.node), func(i int) bool { return moves(members[i]) })
	}
	return o
}

func shuffling(block *node) survey.Order {
	if block.Node.(*survey.Block).Shuffle {
		return survey.Shuffled
	}
	return survey.Fixed
}

func (r *Respondent) arrange(key orderKey, count int, how survey.Order, moving func(int) bool) []int {
	positions := make([]int, count)
	var free []int
	for i := range positions {
		if positions[i] = i; moving(i) {
			free = append(free, i)
		}
	}
	if len(free) < 2 {
		return positions
	}
	hash := fnv.New64a()
	hash.Write([]byte(key.node.Head().Label))
	random, drawn := rand.New(rand.NewPCG(r.driver.Seed, hash.Sum64()+uint64(key.axis))), slices.Clone(free)
	switch how {
	case survey.Shuffled:
		random.Shuffle(len(drawn), func(i, j int) { drawn[i], drawn[j] = drawn[j], drawn[i] })
	case survey.Rotated:
		by := random.IntN(len(drawn))
		drawn = append(drawn[by:], drawn[:by]...)
	case survey.Flipped:
		if random.IntN(2) == 0 {
			slices.Reverse(drawn)
		}
	case survey.Sorted:
		sortByText(drawn, key.node.question, key.axis)
	case survey.Fixed, survey.OrderUnsaid:
	}
	for i, place := range free {
		positions[place] = drawn[i]
	}
	return positions
}

func sortByText(positions []int, q *question, axis survey.Axis) {
	text := func(i int) string { return strings.ToLower(q.cells[axis][i].Text.Plain) }
	slices.SortStableFunc(positions, func(a, b int) int { return strings.Compare(text(a), text(b)) })
	if strings.Contains(q.Origin.Element.Get([...]string{"sortRows", "sortCols", "sortChoices"}[axis]), "desc") {
		slices.Reverse(positions)
	}
}

func (r *Respondent) arrangeCells(q *question, axis survey.Axis) []int {
	list, cells := q.List(axis), q.cells[axis]
	key := orderKey{q.node, axis}
	if model, ok := r.program.names[list.OrderBy].(view); ok {
		// Drawing as the model draws gives its order to a list of the same shape.
		if key.node = model.q.node; len(model.q.cells[axis]) == len(cells) && model.q.index < q.index {
			return r.order(key).positions
		}
	}
	positions := r.arrange(key, len(cells), list.Order, func(i int) bool { return !cells[i].Anchored })
	if list.Order != survey.Fixed && len(q.Groups) > 0 {
		keepGroups(positions, cells)
	}
	return positions
}

// keepGroups brings the cells under each heading back together.
func keepGroups(positions []int, cells []*cell) {
	first := map[string]int{}
	for i, c := range slices.Backward(cells) {
		first[strings.Join(c.Groups, ",")] = i
	}
	place := func(i int) int {
		if len(cells[i].Groups) == 0 && cells[i].Anchored {
			return i
		}
		return first[strings.Join(cells[i].Groups, ",")]
	}
	slices.SortStableFunc(positions, func(a, b int) int { return cmp.Compare(place(a), place(b)) })
}

// members returns the children of a block that its order counts.
func (n *node) members() []*node {
	return slices.DeleteFunc(slices.Clone(n.children), func(child *node) bool { return !child.isMember() })
}

func (n *node) isMember() bool {
	_, block := n.Node.(*survey.Block)
	return block || n.isShown()
}

// children returns a block's children in this respondent's order. Page breaks,
// scripts and the like keep their places.
func (r *Respondent) children(block *node) []*node {
	key := orderKey{node: block}
	if shuffling(block) == survey.Fixed && r.orders[key] == nil {
		return block.children
	}
	members, positions := block.members(), r.order(key).positions
	children := slices.Clone(block.children)
	for i, child := range children {
		if child.isMember() {
			children[i], positions = members[positions[0]], positions[1:]
		}
	}
	return children
}

// readOrder gives an order to code, each position as spell has it.
func (r *Respondent) readOrder(key orderKey, spell func(position int) python.Value) python.Value {
	o := r.order(key)
	list := &python.List{Unknown: o.unknown}
	for _, position := range o.positions {
		list.Items = append(list.Items, spell(position))
	}
	return list
}

// setOrder takes a list of positions or cells. What it leaves out follows.
func (r *Respondent) setOrder(t *python.Thread, key orderKey, value python.Value) {
	o := r.order(key)
	if unknown, ok := value.(*python.Unknown); ok {
		o.unknown = unknown
		return
	}
	placed := make([]bool, len(o.positions))
	var positions []int
	place := func(position int) {
		if position >= 0 && position < len(placed) && !placed[position] {
			placed[position], positions = true, append(positions, position)
		}
	}
	for _, item := range t.Items(value) {
		if v, ok := item.(view); ok && v.cell() != nil {
			place(v.cell().index)
		} else {
			place(t.Int(item))
		}
	}
	for position := range placed {
		place(position)
	}
	*o = order{positions: positions}
}
