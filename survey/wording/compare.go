package wording

import (
	"slices"
	"strings"
)

// Key joins words so that two texts which read the same have the same key.
// Only numbers are kept apart: "full time" is "fulltime", but "1 2" is not "12".
func Key(words []string) string {
	var key strings.Builder
	for i, w := range words {
		if i > 0 && IsNumber(w) && IsNumber(words[i-1]) {
			key.WriteByte(' ')
		}
		key.WriteString(w)
	}
	return key.String()
}

// Same reports whether two runs of words read the same. Where one has more
// pipes than the other, a pipe stands for any words.
func Same(a, b []string) bool {
	if Key(a) == Key(b) {
		return true
	}
	switch na, nb := pipes(a), pipes(b); {
	case na > nb:
		return fits(a, b)
	case nb > na:
		return fits(b, a)
	}
	return false
}

func pipes(words []string) int {
	n := 0
	for _, w := range words {
		if w == Pipe {
			n++
		}
	}
	return n
}

// fits reports whether words are the pattern with its pipes filled in.
func fits(pattern, words []string) bool {
	parts, rest := strings.Split(Key(pattern), Pipe), Key(words)
	rest, ok := strings.CutPrefix(rest, parts[0])
	for _, part := range parts[1 : len(parts)-1] {
		if ok {
			_, rest, ok = strings.Cut(rest, part)
		}
	}
	return ok && strings.HasSuffix(rest, parts[len(parts)-1])
}

// Index returns where part first stands in words, or -1. An empty part is nowhere.
func Index(words, part []string) int {
	for i := 0; len(part) > 0 && i+len(part) <= len(words); i++ {
		if slices.Equal(words[i:i+len(part)], part) {
			return i
		}
	}
	return -1
}

// Set is the distinct words of a text, without its pipes, sorted.
type Set []string

// SetOf returns the set of some words.
func SetOf(words []string) Set {
	set := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return w == Pipe })
	slices.Sort(set)
	return slices.Compact(set)
}

// Shared counts the words that are in both sets.
func (s Set) Shared(t Set) int {
	n := 0
	for len(s) > 0 && len(t) > 0 {
		switch c := strings.Compare(s[0], t[0]); {
		case c < 0:
			s = s[1:]
		case c > 0:
			t = t[1:]
		default:
			n, s, t = n+1, s[1:], t[1:]
		}
	}
	return n
}

// Similarity is the share of their words that two sets have in common, from 0 to 1.
func (s Set) Similarity(t Set) float64 {
	if len(s)+len(t) == 0 {
		return 0
	}
	return 2 * float64(s.Shared(t)) / float64(len(s)+len(t))
}

// Spelling returns the pairs of neighbouring letters in some words. Their
// Similarity suits texts too short to compare by words, and sees past a typo.
func Spelling(words []string) Set {
	letters := []rune(" " + strings.Join(words, " ") + " ")
	pairs := make([]string, len(letters)-1)
	for i := range pairs {
		pairs[i] = string(letters[i : i+2])
	}
	return SetOf(pairs)
}

// Change is a difference between two runs of words: a[A:AEnd] became b[B:BEnd].
type Change struct{ A, AEnd, B, BEnd int }

// largestTable bounds the work of Changes; past it the middle is one change.
const largestTable = 1 << 20

// Changes returns the fewest changes that turn a into b.
func Changes(a, b []string) []Change {
	head := 0
	for head < len(a) && head < len(b) && a[head] == b[head] {
		head++
	}
	n, m := len(a), len(b)
	for n > head && m > head && a[n-1] == b[m-1] {
		n, m = n-1, m-1
	}
	if (n-head)*(m-head) > largestTable {
		return []Change{{head, n, head, m}}
	}
	common := commonLengths(a[head:n], b[head:m])
	var changes []Change
	for i, j := head, head; i < n || j < m; {
		if i < n && j < m && a[i] == b[j] {
			i, j = i+1, j+1
			continue
		}
		if k := len(changes) - 1; k < 0 || changes[k].AEnd != i || changes[k].BEnd != j {
			changes = append(changes, Change{i, i, j, j})
		}
		if j == m || i < n && common[i+1-head][j-head] >= common[i-head][j+1-head] {
			i++
		} else {
			j++
		}
		last := &changes[len(changes)-1]
		last.AEnd, last.BEnd = i, j
	}
	return changes
}

// commonLengths tabulates the longest common subsequence of a[i:] and b[j:].
func commonLengths(a, b []string) [][]int32 {
	table := make([][]int32, len(a)+1)
	for i := len(a); i >= 0; i-- {
		table[i] = make([]int32, len(b)+1)
		for j := len(b) - 1; j >= 0 && i < len(a); j-- {
			table[i][j] = max(table[i+1][j], table[i][j+1])
			if a[i] == b[j] {
				table[i][j] = table[i+1][j+1] + 1
			}
		}
	}
	return table
}

// OnlyTypos reports whether two runs of words differ by nothing but slips of spelling.
func OnlyTypos(a, b []string) bool {
	return Key(a) == Key(b) || len(a) == len(b) && slices.EqualFunc(a, b, func(x, y string) bool { return x == y || isTypo(x, y) })
}

// isTypo reports whether two words are one slip apart: a letter added, changed
// or swapped with its neighbour. Numbers and very short words never are.
func isTypo(a, b string) bool {
	x, y := strings.Split(a, ""), strings.Split(b, "")
	if IsNumber(a) || IsNumber(b) || max(len(x), len(y)) < 4 {
		return false
	}
	edits := 0
	for _, c := range Changes(x, y) {
		edits += max(c.AEnd-c.A, c.BEnd-c.B)
	}
	return edits == 1 || edits == 2 && slices.Equal(SetOf(x), SetOf(y))
}
