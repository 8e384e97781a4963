package confirmit_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"canvass/survey/audit"
	"canvass/survey/confirmit"
	"canvass/survey/decipher/patch"
	"canvass/survey/finding"
	"canvass/survey/program"
	"canvass/survey/questionnaire"
	"canvass/survey/testenv"
)

func bread(tb testing.TB) string {
	tb.Helper()
	return string(testenv.Read(tb, "testdata/bread.xml"))
}

func run(t *testing.T, text string) finding.Report {
	t.Helper()
	var in audit.Input
	var err error
	if in.Program, err = program.Read(text); err != nil {
		t.Fatal(err)
	}
	if in.Questionnaire, err = questionnaire.Read(t.Context(), "q.txt", testenv.Read(t, "testdata/bread.txt"), questionnaire.Options{}); err != nil {
		t.Fatal(err)
	}
	report, err := audit.Run(t.Context(), in, nil)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestACorrectExportPassesWithItsLogicUnchecked(t *testing.T) {
	report := run(t, bread(t))
	if len(report.Issues) > 0 || report.Coverage.Paired != 3 {
		t.Errorf("got %+v", report)
	}
	for _, label := range []string{"s1", "q2"} {
		if !slices.ContainsFunc(report.Unchecked, func(u finding.Unchecked) bool { return u.Label == label && strings.Contains(u.Reason, "ConfirmIt") }) {
			t.Errorf("the logic of %s is not in %+v", label, report.Unchecked)
		}
	}
}

func TestFindingsLandOnTheElement(t *testing.T) {
	for _, c := range []struct {
		old, faulty string
		code        finding.Code
		at          string
	}{
		{"last week", "last month", finding.TextMismatch, "<Text>Which breads"},
		{"Sourdough", "Sourdogh", finding.OptionTextMismatch, `<Answer Precode="2">`},
		{` Punch="Single"`, "", finding.ExclusiveMismatch, `<Answer Precode="99"`},
		{`"Greater"`, `"GreaterOrEqual"`, finding.RangeMismatch, "<Open "},
		{`"Randomize"`, `"InOrder"`, finding.RandomizationMismatch, "<Multi "},
		{"f('s1')", "f('s9')", finding.UndefinedReference, "<Expression>"},
		{"f('s1')", "f('q1')", finding.ForwardReference, "<Expression>"},
		{"none('99')", "none('98')", finding.UndefinedReference, "<QuestionMask>"},
		{`<MultiAnswers><Predefined ListSource="20"/>`, `<MultiAnswers><Predefined ListSource="21"/>`, finding.UndefinedReference, "<Predefined "},
		{"<Name>h1", "<Name>s1", finding.DuplicateLabel, `<Single EntityId="7"`},
	} {
		text := strings.Replace(bread(t), c.old, c.faulty, 1)
		found := run(t, text).Issues
		if len(found) != 1 || found[0].Code != c.code {
			t.Errorf("%s: want one %s, got %+v", c.faulty, c.code, found)
			continue
		}
		if line := strings.Split(text, "\n")[found[0].StartLine-1]; !strings.HasPrefix(line[found[0].StartColumn:], c.at) {
			t.Errorf("%s: lands on %.30q", c.faulty, line[found[0].StartColumn:])
		}
		if mended, _ := patch.Apply(text, found); found[0].Fixable && mended != bread(t) {
			t.Errorf("%s: mended to %s", c.faulty, mended)
		}
	}
}

func TestRefs(t *testing.T) {
	got := confirmit.Refs("/* f('a') */ x.f('b'); f('c' + n); 'f(\\'d\\')';\nf( \"e\" ).any('1', '2', n) || f('g', i).get()")
	want := []confirmit.Ref{{Name: "e", Method: "any", Args: []string{"1", "2"}, Line: 2}, {Name: "g", Line: 2}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(bread(f))
	f.Add(`<Project><Questionnaire><Routing><Nodes><CallBlock BlockToCallEntityId="1"/><Loop/><Condition/><Grid3D><Nodes><Single/></Nodes></Grid3D></Nodes></Routing>` +
		`<CallableBlock EntityId="1"><CallBlock BlockToCallEntityId="1"/><Multi><MultiAnswers EntityId="2"><Predefined ListSource="2"/></MultiAnswers></Multi>`)
	f.Fuzz(func(t *testing.T, text string) {
		model, err := confirmit.Read(text)
		if err != nil {
			return
		}
		report, err := audit.Run(t.Context(), audit.Input{Program: model}, nil)
		for _, found := range report.Issues {
			if err != nil || found.StartLine > strings.Count(text, "\n")+1 {
				t.Errorf("%+v, %v", found, err)
			}
		}
	})
}
