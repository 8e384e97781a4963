package pair

import (
	"slices"
	"sort"
)

// OutOfOrder marks the fewest places to take out so that the rest never descend.
func OutOfOrder(places []int) []bool {
	var ends []int // ends[n] is the index that ends the best run of length n+1
	previous := make([]int, len(places))
	for i, place := range places {
		n := sort.Search(len(ends), func(n int) bool { return places[ends[n]] > place })
		if previous[i] = -1; n > 0 {
			previous[i] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, i)
		}
		ends[n] = i
	}
	strayed := slices.Repeat([]bool{true}, len(places))
	if len(ends) > 0 {
		for i := ends[len(ends)-1]; i >= 0; i = previous[i] {
			strayed[i] = false
		}
	}
	return strayed
}
