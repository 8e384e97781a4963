package audit_test

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"canvass/survey"
	"canvass/survey/decipher/patch"
	"canvass/survey/finding"
	"canvass/survey/interview"
	"canvass/survey/testenv"
	"canvass/survey/textfile"
)

// mutant is a program with one change to its logic.
type mutant struct {
	what string
	node survey.Node
	text string
}

// mutantsOf changes each condition, mask and jump of a program in several ways.
func mutantsOf(program *survey.Survey) []mutant {
	file, word := patch.New(program), regexp.MustCompile(`\d+|\b(and|or|not|lt|le|gt|ge)\b`)
	swaps := map[string]string{"and": "or", "or": "and", "not": "", "lt": "le", "le": "lt", "gt": "ge", "ge": "gt"}
	var mutants []mutant
	for n := range program.All() {
		e := n.Head().Origin.Element
		add := func(what string, edits []finding.Edit) {
			if text, applied := patch.Apply(program.Source, []finding.Finding{{Patch: edits}}); len(applied) > 0 {
				mutants = append(mutants, mutant{fmt.Sprintf("line %d: %s", n.Head().Origin.Line, what), n, text})
			}
		}
		for _, attr := range []string{"cond", "rowCond"} {
			code := e.Get(attr)
			if _, breaks := n.(*survey.PageBreak); code == "" || breaks {
				continue
			}
			switch n.(type) {
			case *survey.NamedCondition:
			case *survey.Terminate, *survey.Jump:
				add("removed", file.Remove(e, e))
			default:
				add("no "+attr, file.RemoveAttr(e, attr))
			}
			for _, at := range word.FindAllStringIndex(code, 4) {
				other := swaps[code[at[0]:at[1]]]
				if number, err := strconv.Atoi(code[at[0]:at[1]]); err == nil {
					other = strconv.Itoa(number + 1)
				}
				changed := strings.TrimSpace(code[:at[0]] + other + code[at[1]:])
				add(changed, file.SetAttr(e, attr, changed))
			}
		}
	}
	return mutants
}

// behaviour digests what some seeded respondents are shown. It is the oracle:
// a mutant that changes it has a fault.
func behaviour(tb testing.TB, text string) uint64 {
	tb.Helper()
	program, sum := interview.Compile(readProgram(tb, text), interview.Options{}), fnv.New64()
	for seed := range uint64(150) {
		r := program.Run(interview.Driver{Traits: interview.Traits{Seed: seed}, Answer: func(p *interview.Prompt) survey.Answer {
			fmt.Fprint(sum, p.Question.Label, len(p.Visible(survey.Rows)))
			return p.Random()
		}})
		fmt.Fprint(sum, r.End)
	}
	return sum.Sum64()
}

// checkLogicMutants demands one finding for each mutant that behaves differently,
// and that its fix brings back the behaviour of the correct program.
func checkLogicMutants(t *testing.T, spec *survey.Survey, text string) {
	t.Helper()
	clean := behaviour(t, text)
	for _, m := range mutantsOf(readProgram(t, text)) {
		found := run(t, spec, m.text).Issues
		_, shared := m.node.(*survey.NamedCondition)
		switch {
		case len(found) == 0 && behaviour(t, m.text) != clean:
			t.Errorf("%s: missed", m.what)
		case len(found) > 1 && !shared:
			t.Errorf("%s: one cause, but:%s", m.what, describe(found))
		case len(found) == 1 && found[0].Fixable && behaviour(t, mend(t, spec, m.text, found)) != clean:
			t.Errorf("%s: the fix %v leaves another behaviour", m.what, found[0].Patch)
		}
	}
}

func TestSeededLogicFaultsInStudies(t *testing.T) {
	programs, _ := filepath.Glob(filepath.Join(testenv.Studies(t), "*", "clean.xml"))
	for _, path := range programs {
		t.Run(filepath.Base(filepath.Dir(path)), func(t *testing.T) {
			t.Parallel()
			spec, text := readStudy(t, path)
			checkLogicMutants(t, spec, text)
		})
	}
}

func TestSeededLogicFaultsInRealPrograms(t *testing.T) {
	programs, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "corpus"), "decipher", "*", "survey.xml"))
	seeded := 0
	for _, path := range programs {
		text, _ := textfile.Decode(testenv.Read(t, path))
		program := readProgram(t, text)
		plain := slices.DeleteFunc(program.Questions(), func(q *survey.Question) bool {
			return q.Hidden || q.Cond != nil || q.Type != survey.Single || q.IsGrid() || len(q.Rows.Cells) < 2 || q.Origin.Element.Parent.Name != "survey"
		})
		if len(plain) < 3 {
			continue
		}
		at := 1 + rand.New(rand.NewPCG(1, 1)).IntN(len(plain)-2)
		earlier, q, later := plain[0], plain[at], plain[len(plain)-1]
		pick := func(q *survey.Question, row int) string { return q.Label + "." + q.Rows.Cells[row].Label }
		for code, fault := range map[finding.Code]string{
			finding.UndefinedReference: earlier.Label + ".r7777",
			finding.ForwardReference:   pick(later, 0),
			finding.Unreachable:        pick(earlier, 0) + " and " + pick(earlier, 1),
		} {
			faulty, _ := patch.Apply(text, []finding.Finding{{Patch: patch.New(program).SetAttr(q.Origin.Element, "cond", fault)}})
			found := run(t, nil, faulty).Issues
			if seeded++; !slices.ContainsFunc(found, func(f finding.Finding) bool { return f.Code == code && f.Label == q.Label }) {
				t.Errorf("%s: missed %s in %s:%s", path, code, q.Label, describe(found))
			}
		}
	}
	if seeded == 0 {
		t.Error("no fault was seeded")
	}
}
