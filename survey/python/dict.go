package python

import "math"

// Dict is a dict or a set. It is laid out as CPython 2.7 lays out its own, so
// that a loop meets the keys in the same order.
type Dict struct {
	slots        []slot
	used, filled int // filled counts deleted keys too
	set          bool
	unknown      *Unknown
}

type slot struct {
	hash          int64
	key, value    Value
	used, deleted bool
}

// newDict makes a dict for a literal of that many pairs.
func newDict(pairs int) *Dict {
	d := &Dict{}
	d.resize(choose(pairs > 5, pairs, 0))
	return d
}

// NewDict makes a dict of strings.
func (t *Thread) NewDict(keys, values []string) *Dict {
	d := newDict(0)
	for i := range min(len(keys), len(values)) {
		t.store(d, keys[i], values[i])
	}
	return d
}

func (t *Thread) newSet(keys []Value) *Dict {
	d := newDict(0)
	d.set = true
	for _, key := range keys {
		t.store(d, key, nil)
	}
	return d
}

func (d *Dict) keys() []Value {
	keys := make([]Value, 0, d.used)
	for _, s := range d.slots {
		if s.used {
			keys = append(keys, s.key)
		}
	}
	return keys
}

// probe returns the first slot on hash's path for which stop is true.
func (d *Dict) probe(hash int64, stop func(*slot) bool) *slot {
	mask := uint64(len(d.slots) - 1)
	for i, perturb := uint64(hash)&mask, uint64(hash); ; i, perturb = i*5+perturb+1, perturb>>5 {
		if s := &d.slots[i&mask]; stop(s) {
			return s
		}
	}
}

func (d *Dict) resize(atLeast int) {
	size := 8
	for size <= atLeast {
		size *= 2
	}
	old := d.slots
	d.slots, d.filled = make([]slot, size), d.used
	for _, s := range old {
		if s.used {
			*d.probe(s.hash, func(s *slot) bool { return !s.used }) = s
		}
	}
}

// find returns the key's slot, or else the unused one that it would take.
func (t *Thread) find(d *Dict, key Value) *slot {
	hash := t.hash(key)
	var free *slot
	found := d.probe(hash, func(s *slot) bool {
		t.charge(1)
		if s.deleted && free == nil {
			free = s
		}
		return !s.used && !s.deleted || s.used && s.hash == hash && t.equal(s.key, key)
	})
	return choose(found.used || free == nil, found, free)
}

func (t *Thread) has(d *Dict, key Value) bool { return t.find(d, key).used }

// store sets a key. An unknown key makes the whole dict unknown.
func (t *Thread) store(d *Dict, key, value Value) {
	result := strictly(func() Value { return t.find(d, key) })
	s, ok := result.(*slot)
	switch {
	case !ok:
		d.unknown = unknownOf(result)
	case s.used:
		s.value = value
	default:
		t.charge(12) // a slot, in a table that is mostly empty
		d.used, d.filled = d.used+1, d.filled+choose(s.deleted, 0, 1)
		*s = slot{hash: t.hash(key), key: key, value: value, used: true}
		if d.filled*3 >= len(d.slots)*2 {
			d.resize(d.used * choose(d.used > 50000, 2, 4))
		}
	}
}

// remove deletes a key and returns what it held.
func (t *Thread) remove(d *Dict, key Value) (Value, bool) {
	s := t.find(d, key)
	if !s.used {
		return nil, false
	}
	value := s.value
	*s = slot{deleted: true}
	d.used--
	return value, true
}

func (t *Thread) hash(key Value) int64 {
	var hash int64
	switch k := Known(key).(type) {
	case bool, int:
		hash = int64(t.Int(k))
	case float64:
		hash = floatHash(k)
	case string:
		t.chargeBytes(len(k))
		hash = stringHash(k)
	case *List:
		hash = t.tupleHash(k)
	case *Dict:
		t.Raise("TypeError", "unhashable type: '%s'", typeName(k))
	}
	return choose(hash == -1, -2, hash)
}

func floatHash(f float64) int64 {
	if f == math.Trunc(f) {
		return int64(f)
	}
	fraction, exponent := math.Frexp(f)
	high, low := math.Modf(fraction * (1 << 31))
	return int64(high) + int64(low*(1<<31)) + int64(exponent)<<15
}

func stringHash(s string) int64 {
	if s == "" {
		return 0
	}
	hash := int64(s[0]) << 7
	for i := range len(s) {
		hash = 1000003*hash ^ int64(s[i])
	}
	return hash ^ int64(len(s))
}

func (t *Thread) tupleHash(tuple *List) int64 {
	if !tuple.Tuple {
		t.Raise("TypeError", "unhashable type: 'list'")
	}
	t.enter()
	defer t.leave()
	hash, factor := int64(0x345678), int64(1000003)
	for i, item := range t.Items(tuple) {
		hash = (hash ^ t.hash(item)) * factor
		factor += int64(82520 + 2*(len(tuple.Items)-1-i))
	}
	return hash + 97531
}
