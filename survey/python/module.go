package python

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// module is one of the few modules that code may import, by name. None reaches the host.
type module string

// Import returns a module, or an unknown for one that is not provided.
func (t *Thread) Import(name string) Value {
	if library().modules[module(name)] == nil {
		return t.Unknown("the module " + name + " is not available")
	}
	return module(name)
}

func (t *Thread) importAll(name string) {
	if m, ok := t.Import(name).(module); ok {
		for member, v := range library().modules[m] {
			t.assign(t.global(member), variable{v, true})
		}
	}
}

func (m module) Attr(t *Thread, name string) Value {
	if v, ok := library().modules[m][name]; ok {
		return v
	}
	return t.Unmodelled(string(m) + "." + name)
}

func newModules() map[module]map[string]Value {
	now := func(t *Thread, _ Args) Value { return moment(t.Now.UTC()) }
	clock := functions(map[string]native{"now": now, "utcnow": now, "today": now})
	return map[module]map[string]Value{
		"math":   mathModule(),
		"random": randomModule(),
		"re":     regexpModule(),
		"time": functions(map[string]native{
			"time": func(t *Thread, _ Args) Value { return float64(t.Now.Unix()) },
		}),
		"datetime":          {"datetime": module("datetime.datetime"), "date": module("datetime.date")},
		"datetime.datetime": clock,
		"datetime.date":     clock,
		"string": {
			"digits": "0123456789", "ascii_lowercase": "abcdefghijklmnopqrstuvwxyz", "ascii_uppercase": "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
		},
	}
}

func mathModule() map[string]Value {
	table := map[string]native{
		"pow": func(t *Thread, a Args) Value { return t.finite(math.Pow(t.Float(t.Arg(a, 0)), t.Float(t.Arg(a, 1)))) },
		"log": func(t *Thread, a Args) Value {
			return t.finite(math.Log(t.Float(t.Arg(a, 0))) / math.Log(t.Float(a.Or(1, "", math.E))))
		},
		"trunc": func(t *Thread, a Args) Value { return t.truncate(t.Arg(a, 0)) },
	}
	for name, fn := range map[string]func(float64) float64{
		"floor": math.Floor, "ceil": math.Ceil, "sqrt": math.Sqrt, "exp": math.Exp, "log10": math.Log10, "fabs": math.Abs,
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "atan": math.Atan,
	} {
		table[name] = func(t *Thread, a Args) Value { return t.finite(fn(t.Float(t.Arg(a, 0)))) }
	}
	members := functions(table)
	maps.Copy(members, map[string]Value{"pi": math.Pi, "e": math.E})
	return members
}

func randomModule() map[string]Value {
	between := func(t *Thread, from, to, step int) Value {
		if step < 1 || to <= from || to-from < 0 {
			t.Raise("ValueError", "empty range for a random number")
		}
		return from + step*t.Random.IntN((to-from-1)/step+1)
	}
	shuffled := func(t *Thread, sequence Value) []Value {
		items := slices.Clone(t.Items(sequence))
		t.Random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
		return items
	}
	return functions(map[string]native{
		"seed":    func(*Thread, Args) Value { return nil },
		"random":  func(t *Thread, _ Args) Value { return t.Random.Float64() },
		"randint": func(t *Thread, a Args) Value { return between(t, t.Int(t.Arg(a, 0)), t.Int(t.Arg(a, 1))+1, 1) },
		"randrange": func(t *Thread, a Args) Value {
			if len(a.Positional) == 1 {
				return between(t, 0, t.Int(a.Positional[0]), 1)
			}
			return between(t, t.Int(t.Arg(a, 0)), t.Int(t.Arg(a, 1)), t.Int(a.Or(2, "step", 1)))
		},
		"uniform": func(t *Thread, a Args) Value {
			low := t.Float(t.Arg(a, 0))
			return low + (t.Float(t.Arg(a, 1))-low)*t.Random.Float64()
		},
		"choice": func(t *Thread, a Args) Value { return t.index(NewList(shuffled(t, t.Arg(a, 0))...), 0) },
		"sample": func(t *Thread, a Args) Value {
			items, count := shuffled(t, t.Arg(a, 0)), t.Int(t.Arg(a, 1))
			if count < 0 || count > len(items) {
				t.Raise("ValueError", "sample larger than population")
			}
			return NewList(items[:count]...)
		},
		"shuffle": func(t *Thread, a Args) Value {
			list := t.mutableList(t.Arg(a, 0))
			return t.change(list, func() Value { return t.splice(list, slice{}, shuffled(t, list)) })
		},
	})
}

// moment is a datetime that can be read, but not computed with.
type moment time.Time

func (m moment) Attr(t *Thread, name string) Value {
	at := time.Time(m)
	fields := []int{at.Year(), int(at.Month()), at.Day(), at.Hour(), at.Minute(), at.Second()}
	if i := slices.Index([]string{"year", "month", "day", "hour", "minute", "second"}, name); i >= 0 {
		return fields[i]
	}
	if name != "strftime" {
		return t.Unmodelled("a date's ." + name)
	}
	return &Func{Name: name, Call: func(t *Thread, a Args) Value {
		text := strings.NewReplacer(
			"%Y", strconv.Itoa(at.Year()), "%y", at.Format("06"), "%m", at.Format("01"), "%d", at.Format("02"),
			"%H", at.Format("15"), "%M", at.Format("04"), "%S", at.Format("05"),
		).Replace(t.Text(t.Arg(a, 0)))
		if strings.Contains(text, "%") {
			return t.Unmodelled("the date format " + text)
		}
		return text
	}}
}
