package python

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"canvass/survey/testenv"
)

// reference runs each source from standard input and prints repr(r), or the
// class of the exception. A long is written as an int, as the evaluator has no other.
const reference = `
import json, re, sys, StringIO
out, sys.stdout, results = sys.stdout, StringIO.StringIO(), []
for source in json.load(sys.stdin):
    scope = {}
    try:
        exec source.encode('utf-8') in scope
        results.append(re.sub(r'(?<=\d)L\b', '', repr(scope['r'])))
    except Exception as e:
        results.append(type(e).__name__)
json.dump(results, out)
`

func TestResultsMatchPython27(t *testing.T) {
	var sources []string
	paragraphs := strings.Split(string(testenv.Read(t, "testdata/cases.py")), "\n\n")
	for line := range strings.Lines(paragraphs[1]) {
		sources = append(sources, "import math, re\nr = "+line)
	}
	written := len(sources) + len(paragraphs[2:])
	sources = append(sources, paragraphs[2:]...)
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		sources = append(sources, "r = "+randomExpression(random, 3))
	}
	unknown := 0
	for i, want := range python27(t, sources) {
		switch got := resultOf(t, sources[i]); {
		case got == "unknown" && i >= written:
			unknown++
		case got != want:
			t.Errorf("%s\n got %s\nwant %s", sources[i], got, want)
		}
	}
	if unknown > 30 {
		t.Errorf("%d random expressions were unknown, want at most 1%%", unknown)
	}
}

func python27(t *testing.T, sources []string) (results []string) {
	t.Helper()
	input, _ := json.Marshal(sources)
	cmd := exec.CommandContext(t.Context(), testenv.Program(t, "python2.7"), "-c", reference)
	cmd.Stdin = strings.NewReader(string(input))
	output, err := cmd.Output()
	if err = errors.Join(err, json.Unmarshal(output, &results)); err != nil || len(results) != len(sources) {
		t.Fatalf("python2.7: %v", err)
	}
	return results
}

func randomExpression(random *rand.Rand, depth int) string {
	pick := func(list string) string {
		options := strings.Split(list, "|")
		return options[random.IntN(len(options))]
	}
	if depth == 0 || random.IntN(6) == 0 {
		return pick("0|1|2|3|(-1)|(-7)|18|0.5|2.5|(-3.25)|0.0|True|False|None|''|'9'|'10'|[]|[1, 2]|(0,)")
	}
	a, b := randomExpression(random, depth-1), randomExpression(random, depth-1)
	switch random.IntN(8) {
	case 0:
		return fmt.Sprintf("%s(%s)", pick("int|float|str|abs|round|bool|len"), a)
	case 1:
		return fmt.Sprintf("%s(%s, %s)", pick("min|max|cmp"), a, b)
	case 2:
		return fmt.Sprintf("(%s %s)", pick("not|-"), a)
	}
	return fmt.Sprintf("(%s %s %s)", a, pick("+|-|*|/|//|%|<|<=|==|!=|>|>=|and|or|and|or|in"), b)
}
