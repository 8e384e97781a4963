package diffview

import (
	"slices"
	"sort"
	"time"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// searchBudget bounds the search for the shortest edit script, which is
// quadratic on heavily repeated, shuffled text. Past it the hunks are larger
// than they need be, and still exact.
const searchBudget = time.Second

// matcher finds the differences between two lists of lines or words.
type matcher struct {
	a, b     []int32 // equal items have equal ids
	ids      int
	deadline time.Time

	hunks  []Hunk
	atA    int // items before these are settled
	atB    int
	inA    []int32 // by id: the last gap that had it
	inB    []int32
	symbol []rune
	gap    int32
}

// differences returns the hunks that turn a into b, in order and not touching.
// Items found once on each side anchor the rest, which reads better than the
// shortest script alone and keeps the quadratic search to the gaps.
func differences(a, b []string) []Hunk {
	m := matcher{deadline: time.Now().Add(searchBudget)}
	m.intern(a, b)
	for _, p := range m.anchors() {
		m.search(int(p.a), int(p.b))
		m.match(int(p.a), int(p.b), 1)
	}
	m.search(len(a), len(b))
	m.match(len(a), len(b), 0)
	return m.slide()
}

func (m *matcher) intern(a, b []string) {
	first := make(map[string]int32, len(a))
	m.a, m.b, m.ids = make([]int32, len(a)), make([]int32, len(b)), len(a)+1
	for i, s := range a {
		id, ok := first[s]
		if !ok {
			id = int32(i)
			first[s] = id
		}
		m.a[i] = id
	}
	next := 0 // most items follow the one before, which saves hashing them
	for j, s := range b {
		if next < len(a) && a[next] == s {
			m.b[j], next = m.a[next], next+1
		} else if id, ok := first[s]; ok {
			m.b[j], next = id, int(id)+1
		} else {
			m.b[j] = int32(len(a))
		}
	}
}

type anchor struct{ a, b, before int32 }

// anchors returns the longest ordered run of items that each side has once.
func (m *matcher) anchors() []anchor {
	countA, countB := make([]uint8, m.ids), make([]uint8, m.ids)
	for _, id := range m.a {
		countA[id] = min(countA[id]+1, 2)
	}
	for _, id := range m.b {
		countB[id] = min(countB[id]+1, 2)
	}
	all := make([]anchor, 0, len(m.b))
	ends := make([]int32, 0, len(m.b)) // the best run of each length ends at all[ends[length-1]]
	for j, id := range m.b {
		if countA[id] != 1 || countB[id] != 1 {
			continue
		}
		k := len(ends)
		if k > 0 && all[ends[k-1]].a > id {
			k = sort.Search(k, func(k int) bool { return all[ends[k]].a > id })
		}
		p := anchor{a: id, b: int32(j), before: -1}
		if k > 0 {
			p.before = ends[k-1]
		}
		if k == len(ends) {
			ends = append(ends, 0)
		}
		ends[k], all = int32(len(all)), append(all, p)
	}
	run := make([]anchor, len(ends))
	for k := len(run) - 1; k >= 0; k-- {
		if k == len(run)-1 {
			run[k] = all[ends[k]]
		} else {
			run[k] = all[run[k+1].before]
		}
	}
	return run
}

// match records that n items are equal from a[i] and b[j] on.
func (m *matcher) match(i, j, n int) {
	if i > m.atA || j > m.atB {
		m.hunks = append(m.hunks, Hunk{m.atA, i, m.atB, j})
	}
	m.atA, m.atB = i+n, j+n
}

// search matches what it can up to a[endA] and b[endB].
func (m *matcher) search(endA, endB int) {
	for m.atA < endA && m.atB < endB && m.a[m.atA] == m.b[m.atB] {
		m.atA, m.atB = m.atA+1, m.atB+1
	}
	tail := 0
	for m.atA < endA-tail && m.atB < endB-tail && m.a[endA-tail-1] == m.b[endB-tail-1] {
		tail++
	}
	if m.atA < endA-tail && m.atB < endB-tail {
		m.shortest(endA-tail, endB-tail)
	}
	if tail > 0 {
		m.match(endA-tail, endB-tail, tail)
	}
}

// shortest runs Myers' search over the items that both sides of a gap have.
// Leaving out the others makes a rewritten file as cheap as an unchanged one.
func (m *matcher) shortest(endA, endB int) {
	if m.inA == nil {
		m.inA, m.inB, m.symbol = make([]int32, m.ids), make([]int32, m.ids), make([]rune, m.ids)
	}
	m.gap++
	for _, id := range m.b[m.atB:endB] {
		m.inB[id] = m.gap
	}
	next := rune(0xE000) // past the surrogates, which would not survive as runes
	for _, id := range m.a[m.atA:endA] {
		if m.inB[id] == m.gap && m.inA[id] != m.gap && next <= utf8.MaxRune {
			m.inA[id], m.symbol[id] = m.gap, next
			next++
		}
	}
	a, indexA := m.shared(m.a, m.atA, endA)
	b, indexB := m.shared(m.b, m.atB, endB)
	if len(a) == 0 {
		return
	}
	differ := diffmatchpatch.New()
	differ.DiffTimeout = max(time.Until(m.deadline), time.Microsecond)
	for _, d := range differ.DiffMainRunes(a, b, false) {
		n := utf8.RuneCountInString(d.Text)
		if d.Type == diffmatchpatch.DiffEqual {
			for k := range n {
				m.match(indexA[k], indexB[k], 1)
			}
		}
		if d.Type != diffmatchpatch.DiffInsert {
			indexA = indexA[n:]
		}
		if d.Type != diffmatchpatch.DiffDelete {
			indexB = indexB[n:]
		}
	}
}

func (m *matcher) shared(ids []int32, start, end int) (symbols []rune, indexes []int) {
	for i := start; i < end; i++ {
		if m.inA[ids[i]] == m.gap {
			symbols, indexes = append(symbols, m.symbol[ids[i]]), append(indexes, i)
		}
	}
	return symbols, indexes
}

// slide moves each pure insertion or removal as far down as it can go, so that
// one change has one place however it was found.
func (m *matcher) slide() []Hunk {
	for k := range m.hunks {
		h := &m.hunks[k]
		limit := len(m.a)
		if k+1 < len(m.hunks) {
			limit = m.hunks[k+1].OldStart
		}
		for h.OldEnd < limit && (h.OldStart == h.OldEnd && m.b[h.NewStart] == m.b[h.NewEnd] ||
			h.NewStart == h.NewEnd && m.a[h.OldStart] == m.a[h.OldEnd]) {
			*h = h.shift(1, 1)
		}
		if k+1 < len(m.hunks) && h.OldEnd == limit {
			m.hunks[k+1].OldStart, m.hunks[k+1].NewStart = h.OldStart, h.NewStart
			*h = Hunk{}
		}
	}
	return slices.DeleteFunc(m.hunks, func(h Hunk) bool { return h == Hunk{} })
}
