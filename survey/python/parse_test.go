package python

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestParseBodyAcceptsPython2(t *testing.T) {
	for _, source := range []string{
		"", "\n  # nothing\n", "print", "print 'a', b,", "if a: print >>log, b; print c",
		"\n    x = 1\n    if x lt 2:\n\ty = 010 + 5L\n  ", "x = `y` <> ur'\\d'", "exec code in scope",
		"try:\n  f()\nexcept (A, B), e:\n  raise ValueError, 'no'\r\n", "gt = le.lt gt 1", `path = "C:\users"`,
		"s = sorted(d.items(), key=lambda (k, v): v)", "x = '''a\nlt'''", "x = (1 +\n 2) + \\\n 3", "x = d[1:2] le 1e-3",
	} {
		if _, err := ParseBody(source); err != nil {
			t.Errorf("%q: %v", source, err)
		}
	}
}

func TestSyntaxErrorsNameTheirLine(t *testing.T) {
	for _, c := range []struct {
		parse        func(string) (*Program, error)
		source, want string
	}{
		{ParseExpr, "Q1.val = 1", "line 1: invalid syntax in `Q1.val = 1`"},
		{ParseExpr, "\n a and\n b c", "line 3: invalid syntax in `b c`"},
		{ParseExpr, "a) or (b", "line 1: `)` has no `(` to close"},
		{ParseExpr, "x == “a”", "line 1: the character '“' cannot stand outside a string"},
		{ParseExpr, "Q1.r1 or\n", "line 1: invalid syntax in `Q1.r1 or`"},
		{ParseExpr, " ", "line 1: the expression is empty"},
		{ParseExpr, strings.Repeat("(", 300), "line 1: brackets are nested more than 200 deep"},
		{ParseBody, "\nx = f(1,\ny = 2\n", "line 2: `(` is never closed"},
		{ParseBody, "a = 1\nif a\n  b = 2", "line 2: invalid syntax in `if a`"},
		{ParseBody, "a = 1\nb = 'x\n", "line 2: a string is never closed"},
		{ParseBody, "if a:\n    b\n  c", "line 3: inconsistent indent in `c`"},
	} {
		_, err := c.parse(c.source)
		if _, ok := errors.AsType[*SyntaxError](err); !ok || err.Error() != c.want {
			t.Errorf("%q: got %v, want %s", c.source, err, c.want)
		}
	}
}

func TestFacts(t *testing.T) {
	program, err := ParseBody(`
import math
def score(row, k=base):
    global seen
    return Q3[row].val * k
for r in Q1.rows:
    if Age.check('18-24') and Q2.attr('r1').val gt -2.5:
        H.r2.val += max(x for x in Q4.values)
try:
    p.n = [c for c in r.cols]
except KeyError, e:
    print e`)
	if err != nil {
		t.Fatal(err)
	}
	facts := program.Facts()
	var refs []string
	for _, r := range facts.Refs {
		refs = append(refs, fmt.Sprint(r, " ", r.Line, " ", r.Write, " ", r.Guarded, " ", r.Function))
	}
	want := []string{
		"base 3 false false ", "Q3[].val 5 false false score", "Q1.rows 6 false false ", "Age.check() 7 false false ",
		"Q2.r1.val 7 false false ", "H.r2.val 8 true false ", "max() 8 false false ", "Q4.values 8 false false ",
		"p.n 10 true true ", "KeyError 11 false false ",
	}
	if !slices.Equal(refs, want) {
		t.Errorf("refs\n got %q\nwant %q", refs, want)
	}
	if got := fmt.Sprint(facts.Binds, facts.Imports, facts.Numbers, facts.Checks); got != "[c e math r score seen] [{math 2 false}] [-2.5] [18-24]" {
		t.Errorf("got %s", got)
	}
}

func TestPlaceholders(t *testing.T) {
	got := Placeholders(`a ${ {1: '}'}[x] } b ${y} $5 ${open`)
	if want := []Placeholder{{2, 18, ` {1: '}'}[x] `}, {21, 25, "y"}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
