package python

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"canvass/survey/testenv"
)

// testEnv has one name, U, whose value is unknown.
type testEnv struct{ met []*Unknown }

func (e *testEnv) Lookup(_ *Thread, name string) (Value, bool) {
	return &Unknown{Reason: "U"}, name == "U"
}
func (e *testEnv) Met(u *Unknown)    { e.met = append(e.met, u) }
func (*testEnv) WroteBlind(*Unknown) {}

func newThread() *Thread { return &Thread{Env: &testEnv{}, Random: rand.New(rand.NewPCG(1, 1))} }

func run(thread *Thread, source string, budget int) (string, error) {
	body, err := ParseBody(source)
	if err != nil {
		return "", err
	}
	if _, err = thread.Run(body.Compile(1), &budget, nil); err != nil {
		return "", err
	}
	result, _ := ParseExpr("repr(r)")
	value, err := thread.Run(result.Compile(1), &budget, nil)
	if text, ok := value.(string); ok {
		return text, nil
	}
	return "unknown", err
}

// resultOf returns repr(r) after source has run, "unknown", or the class of the exception.
func resultOf(t *testing.T, source string) string {
	t.Helper()
	result, err := run(newThread(), source, 1_000_000)
	if raised, ok := errors.AsType[*Exception](err); ok {
		return raised.Class
	} else if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	return result
}

func TestUnknownSpreadsOnlyToWhatDependsOnIt(t *testing.T) {
	for source, want := range map[string]string{
		"r = bool(U and False), bool(U or 1), not (U and 0), 0 and U, 1 or U": "(False, True, True, 0, 1)",
		"r = bool(U and True)":                            "unknown",
		"r = (U and 0) + 1":                               "unknown",
		"r = not (U or 1) + 1":                            "unknown",
		"r = 2 lt 1 lt U, any([U, 1]), all([U, 0])":       "(False, True, False)",
		"r = 1 in [U, 1], len([U]), [U, 2][1]":            "(True, 1, 2)",
		"r = 2 in [U, 1]":                                 "unknown",
		"r = sorted([U, 1])":                              "unknown",
		"r = '%s' % U":                                    "unknown",
		"r = {'a': U, 'b': 1}['b'], 3 if U else 3":        "(1, 3)",
		"r = [x for x in (1, 2) if U]":                    "unknown",
		"r = 1\nif U: other = 2":                          "1",
		"r = 1\nif U: r = 1":                              "1",
		"r = 1\nif U: r = 2":                              "unknown",
		"r = 1\nif U: pass\nelse: r = 2":                  "unknown",
		"r = 1\nif U:\n  if 0: r = 2":                     "1",
		"if U: r = 2\nr = 3":                              "3",
		"r = 1\nif U: 1 / 0":                              "1",
		"r = []\nif U: r.append(1)":                       "unknown",
		"r = []\nr.extend(U)":                             "unknown",
		"a = [0, 0]\nif U: a[0] = 1\nr = a[1]":            "0",
		"a = [0, 0]\na[U] = 1\nr = a[1]":                  "unknown",
		"r = {}\nr[U] = 1":                                "unknown",
		"r = []\n[r, []][U].append(1)":                    "unknown",
		"r = []\nplug_in(r)":                              "unknown",
		"r = a = 0\nfor x in U:\n  r = a\n  a = 1":        "unknown",
		"r = 0\nfor x in (1, 2):\n  if U: break\n  r = x": "unknown",
		"for x in (1, 2):\n  if U: break\nr = 5":          "5",
		"while True:\n  if U: break\nr = 5":               "5",
		"def f():\n  if U: return 1\n  return 2\nr = f()": "unknown",
		"def f():\n  if U: return 1\nf()\nr = 2":          "2",
		"r = 0\ndef f():\n  global r\n  for x in [1]:\n    if U: return\n  r = 1\nf()": "unknown",
		"try:\n  int(U)\n  r = 1\nexcept ValueError:\n  r = 2":                         "unknown",
		"try:\n  r = 1\n  int(U)\nexcept ValueError:\n  pass":                          "1",
		"r = 2 ** 64": "unknown",
	} {
		if got := resultOf(t, source); got != want {
			t.Errorf("%s\n got %s, want %s", source, got, want)
		}
	}
}

func TestTheHostIsOutOfReach(t *testing.T) {
	for _, source := range []string{
		"import os\nr = os.getcwd()", "from subprocess import call\nr = call('true')", "r = __import__('os')",
		"r = open('cases.py').read()", "exec 'r = 1'\nr = globals()", "r = eval('file')('cases.py')",
	} {
		thread := newThread()
		got, err := run(thread, source, 10_000)
		if met := thread.Env.(*testEnv).met; got != "unknown" || err != nil || len(met) == 0 || met[0].Line != 1 {
			t.Errorf("%s: got %s, %v, %v", source, got, err, met)
		}
	}
}

func TestTheBudgetStopsRunawayCode(t *testing.T) {
	for _, source := range []string{
		"while True: pass", "r = [0] * 10 ** 12", "r = 'x' * 10 ** 12", "r = range(10 ** 12)", "r = '%999999999999d' % 1",
		"r = 'x'\nwhile True: r += r", "r = [1]\nfor x in r: r.append(x)", "r = 'x'.ljust(10 ** 12)", "r = 'x'.zfill(10 ** 12)",
		"while True:\n  try: pass\n  except: pass", "r = ('x' * 99999).replace('x', 'y' * 99999)", "r = ('x' * 99999).join('y' * 99999)",
		"r = []\nfor i in range(99): r = [r, r]", "r = ()\nfor i in range(99): r = (r, r)\nr = {r: 1}", "r = '{:9999999999}'.format(1)",
		"def f():\n  try: f()\n  finally: f()\nf()", "r = [x for x in range(9999) for y in range(9999)]",
	} {
		if _, err := run(newThread(), source, 200_000); !errors.Is(err, ErrBudget) {
			t.Errorf("%s: got %v", source, err)
		}
	}
}

func TestThreadsDoNotChangeSharedGlobals(t *testing.T) {
	first := newThread()
	if _, err := run(first, "r = 0\nseen = {'n': []}\nalias = seen['n']\ndef add(x, log=[]):\n  log.append(x)\n  alias.extend(log)", 1000); err != nil {
		t.Fatal(err)
	}
	shared := first.Globals()
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			thread := newThread()
			thread.Shared = shared
			if got, err := run(thread, "add(1)\nadd(2)\nr = seen", 1000); got != "{'n': [1, 1, 2]}" {
				t.Errorf("got %s, %v", got, err)
			}
		})
	}
	group.Wait()
}

func TestAnExceptionNamesTheLineInTheFile(t *testing.T) {
	body, _ := ParseBody("\ndef f():\n  return None + 1\nf()")
	_, err := newThread().Run(body.Compile(40), new(1000), nil)
	if raised, ok := errors.AsType[*Exception](err); !ok || raised.Line != 42 {
		t.Errorf("got %#v", err)
	}
}

func FuzzRun(f *testing.F) {
	for line := range strings.Lines(string(testenv.Read(f, "testdata/cases.py"))) {
		f.Add("import math, re, random\n" + strings.TrimSpace(line))
	}
	f.Add("for x in U:\n  try:\n    if U: break\n  finally: r = [x][U]")
	f.Fuzz(func(t *testing.T, source string) {
		body, err := ParseBody(source)
		if _, ok := errors.AsType[*SyntaxError](err); ok {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		body.Facts()
		thread := newThread()
		if _, err = thread.Run(body.Compile(1), new(20_000), nil); errors.Is(err, ErrInternal) {
			t.Error(err)
		}
	})
}

func BenchmarkParseCondition(b *testing.B) {
	for b.Loop() {
		if _, err := ParseExpr("not S1.check('18-64') and (Q2.r1 or Q3.r2.val gt 3)"); err != nil {
			b.Fatal(err)
		}
	}
}

// TestNoCallPanics calls every built-in and method with every awkward kind of argument.
func TestNoCallPanics(t *testing.T) {
	values := strings.Fields(`None 0 -1 3 9223372036854775807 (-9223372036854775807-1) 1e300 float('nan') '' 'é%' '{0:é^3}' [] [U,1] (1,'a') {} {1:[]} {1} U len re`)
	var callees []string
	for name := range builtins() {
		callees = append(callees, name)
	}
	for key := range library().methods {
		callees = append(callees, map[string]string{"str": "' é,{:5}'", "list": "[2,1]", "tuple": "(1,)", "dict": "{1:2}", "set": "{1}", "float": "1.5"}[key.typeName]+"."+key.name)
	}
	for name, members := range library().modules {
		for member := range members {
			callees = append(callees, string(name)+"."+member)
		}
	}
	for _, operator := range strings.Fields("+ - * / % ** << >> & < == in") {
		callees = append(callees, "(lambda a=1, b=2, c=3: a "+operator+" b)")
	}
	callees = append(callees, "(lambda a='ab', b=0, c=None: (a[b:c], a[::b], a[b]))", "re.match('(a)|b', 'b').group", "re.compile('').sub")
	slices.Sort(callees)
	source := "import math, re, random, time, datetime, string\nvalues = [" + "lambda: " + strings.Join(values, ", lambda: ") + "]"
	thread := newThread()
	if _, err := run(thread, source+"\nr = 0", 10_000); err != nil {
		t.Fatal(err)
	}
	for _, callee := range callees {
		call, err := ParseExpr(callee + "(*[random.choice(values)() for i in range(random.randint(0, 3))])")
		if err != nil {
			t.Fatal(err)
		}
		for code, n := call.Compile(1), 0; n < 600; n++ {
			if _, err := thread.Run(code, new(5_000), nil); errors.Is(err, ErrInternal) {
				t.Errorf("%s: %v", callee, err)
				break
			}
		}
	}
}
