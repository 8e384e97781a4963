package audit_test

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"canvass/survey"
	"canvass/survey/audit"
	"canvass/survey/audit/guard"
	"canvass/survey/audit/pair"
	"canvass/survey/decipher/patch"
	"canvass/survey/finding"
	"canvass/survey/testenv"
	"canvass/survey/textfile"
	"canvass/survey/wording"
)

// mutation seeds one fault into a question, or returns nil where it does not apply.
type mutation struct {
	code finding.Code
	seed func(f *patch.File, q *survey.Question, c *survey.Cell) []finding.Edit
}

func onlyIf(ok bool, edits []finding.Edit) []finding.Edit {
	if ok {
		return edits
	}
	return nil
}

func mutations() []mutation {
	type (
		file     = *patch.File
		question = *survey.Question
		cell     = *survey.Cell
		edits    = []finding.Edit
	)
	return []mutation{
		{finding.MissingQuestion, func(f file, q question, _ cell) edits { return f.Remove(q.Origin.Element, q.Origin.Element) }},
		{finding.TextMismatch, func(f file, q question, _ cell) edits {
			first, rest, ok := strings.Cut(q.Text.Plain, " ")
			return onlyIf(ok, f.ReplaceText(q.Text, first+" hardly "+rest))
		}},
		{finding.TypeMismatch, func(f file, q question, _ cell) edits {
			return onlyIf(q.Type == survey.Single && len(q.Rows.Cells) > 1, f.Rename(q.Origin.Element, "checkbox"))
		}},
		{finding.MissingOption, func(f file, q question, c cell) edits {
			return onlyIf(len(q.Rows.Cells) > 2, f.Remove(c.Origin.Element, c.Origin.Element))
		}},
		{finding.ExtraOption, func(f file, q question, c cell) edits {
			return onlyIf(len(q.Rows.Cells) > 1, f.Insert(f.After(c.Origin.Element), f.Element("row", "Zeppelin rides", "label", "r777")))
		}},
		{finding.OptionTextMismatch, func(f file, _ question, c cell) edits {
			return onlyIf(len(c.Text.Plain) > 8, f.ReplaceText(c.Text, "Hardly "+c.Text.Plain))
		}},
		{finding.OptionCodeMismatch, func(f file, q question, c cell) edits {
			return onlyIf(q.Type == survey.Single, f.SetAttr(c.Origin.Element, "value", "777"))
		}},
		{finding.OptionOrder, func(f file, q question, c cell) edits {
			first := q.Rows.Cells[0]
			return onlyIf(q.Rows.Order == survey.Fixed && first != c && !first.Shared, f.Move(c.Origin.Element, c.Origin.Element, f.Before(first.Origin.Element)))
		}},
		{finding.RandomizationMismatch, func(f file, q question, _ cell) edits {
			return onlyIf(q.Rows.Order == survey.Shuffled && q.Rows.OrderBy == "", f.RemoveAttr(q.Origin.Element, "shuffle"))
		}},
		{finding.AnchorMismatch, func(f file, q question, c cell) edits {
			return onlyIf(q.Rows.Order == survey.Shuffled && c.Anchored, f.RemoveAttr(c.Origin.Element, "randomize"))
		}},
		{finding.ExclusiveMismatch, func(f file, q question, c cell) edits {
			return onlyIf(q.Type == survey.Multi && c.Exclusive, f.RemoveAttr(c.Origin.Element, "exclusive"))
		}},
		{finding.OpenEndMismatch, func(f file, _ question, c cell) edits { return onlyIf(c.Open, f.RemoveAttr(c.Origin.Element, "open")) }},
		{finding.RequiredMismatch, func(f file, q question, _ cell) edits {
			return onlyIf(q.Type == survey.Single && q.Required == survey.Yes, f.SetAttr(q.Origin.Element, "optional", "1"))
		}},
		{finding.SelectionLimitMismatch, func(f file, q question, _ cell) edits {
			return onlyIf(q.Type == survey.Multi && q.Limits.AtMost != nil && q.Origin.Element.Attr("atmost") != nil, f.SetAttr(q.Origin.Element, "atmost", "77"))
		}},
		{finding.RangeMismatch, func(f file, q question, _ cell) edits {
			e := q.Origin.Element
			return onlyIf(q.Limits.Max != nil, f.Set(e, patch.Range(e, 0, 77777)))
		}},
	}
}

// isPlain reports whether a fault in a question can only be its own: no code
// may be making its checks, and no other question has its words or its cells.
func isPlain(f *patch.File, titles []wording.Set, q *survey.Question) bool {
	twins, title := 0, wording.SetOf(pair.TitleWords(q))
	for _, other := range titles {
		if title.Similarity(other) > 0.9 {
			twins++
		}
	}
	return twins == 1 && len(q.Validators)+len(q.Scripts) == 0 && !q.BrowserCode && f.Copies(q.Origin.Element) == 1 && !slices.ContainsFunc(q.Rows.Cells,
		func(c *survey.Cell) bool {
			return c.Shared || c.Hidden || c.Cond != nil || c.Text.Plain == "" || f.Copies(c.Origin.Element) > 1
		})
}

// seed puts faults into some different questions, and returns the code expected for each label.
func seed(tb testing.TB, text string, asked []*survey.Question, model *survey.Survey, random *rand.Rand) (string, map[string]finding.Code) {
	tb.Helper()
	f, all := patch.New(model), mutations()
	seeded := map[string]finding.Code{}
	var titles []wording.Set
	for _, q := range model.Questions() {
		titles = append(titles, wording.SetOf(pair.TitleWords(q)))
	}
	var patches []finding.Finding
	for _, i := range random.Perm(len(asked)) {
		q := asked[i]
		if len(seeded) > len(asked)/3 || !isPlain(f, titles, q) {
			continue
		}
		for _, m := range random.Perm(len(all)) {
			var c *survey.Cell
			if n := len(q.Rows.Cells); n > 0 {
				c = q.Rows.Cells[max(random.IntN(n), random.IntN(n))]
			} else if code := all[m].code; code != finding.TextMismatch && code != finding.RangeMismatch && code != finding.MissingQuestion {
				continue
			}
			if edits := all[m].seed(f, q, c); edits != nil {
				seeded[q.Label], patches = all[m].code, append(patches, finding.Finding{Patch: edits})
				break
			}
		}
	}
	faulty, _ := patch.Apply(text, patches)
	return faulty, seeded
}

// mirror writes the questionnaire that a program follows, without its logic.
func mirror(model *survey.Survey) *survey.Survey {
	spec := &survey.Survey{Format: survey.Questionnaire}
	shown := pair.Match(spec, model, nil).Extra
	for _, q := range shown {
		asked := &survey.Question{Header: survey.Header{Label: q.Label}, Type: q.Type, Text: survey.Text{Plain: q.Text.Plain}, PerColumn: q.PerColumn, Required: q.Required, Limits: q.Limits}
		for _, a := range survey.Axes() {
			list := asked.List(a)
			list.Order = q.List(a).Order
			cells := q.List(a).Cells
			if a == q.OptionAxis() {
				cells = slices.Concat(cells, q.NoAnswers)
			}
			for _, c := range cells {
				if !c.Hidden && !pair.Retired(&c.Header) {
					list.Cells = append(list.Cells, &survey.Cell{
						Text: survey.Text{Plain: c.Text.Plain},
						Code: c.Code, Anchored: c.Anchored, Exclusive: c.Exclusive, Open: c.Open, Limits: c.Limits,
					})
				}
			}
		}
		spec.Flow = append(spec.Flow, asked)
	}
	return spec
}

func isStructural(f finding.Finding) bool {
	return f.Code == finding.ExtraQuestion || f.Code == finding.QuestionOrder ||
		slices.ContainsFunc(mutations(), func(m mutation) bool { return m.code == f.Code })
}

func structural(findings []finding.Finding) []finding.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool { return !isStructural(f) })
}

// checkMutants seeds faults into a correct program, round after round. Each
// must be found, nothing else may be, and every patch must mend its own.
func checkMutants(t *testing.T, spec *survey.Survey, text string, rounds int, run func(testing.TB, *survey.Survey, string) finding.Report) {
	t.Helper()
	if found := structural(run(t, spec, text).Issues); len(found) > 0 {
		t.Fatalf("false alarms:%s", describe(found))
	}
	model := readProgram(t, text)
	var asked []*survey.Question
	names := map[string]string{}
	for _, p := range pair.Match(spec, model, nil).Pairs {
		asked, names[p.Program.Label] = append(asked, p.Program), p.Spec.Label
	}
	for round := range rounds {
		faulty, seeded := seed(t, text, asked, model, rand.New(rand.NewPCG(1, uint64(round))))
		report := run(t, spec, faulty)
		found := structural(report.Issues)
		for label, code := range seeded {
			reported := slices.ContainsFunc(found, func(f finding.Finding) bool { return f.Code == code && (f.Label == label || f.Label == names[label]) })
			if !reported && !slices.ContainsFunc(report.Unchecked, func(u finding.Unchecked) bool { return u.Label == label }) {
				t.Errorf("round %d: missed %s in %s", round, code, label)
			}
		}
		for _, f := range found {
			if seeded[f.Label] == "" && f.Code != finding.MissingQuestion {
				t.Errorf("round %d: stray %s: %s", round, f.Key, f.Message)
			}
		}
		mended, applied := patch.Apply(faulty, found)
		for _, f := range run(t, spec, mended).Issues {
			if slices.Contains(applied, f.ID) || !slices.Contains(keys(report.Issues), f.Key) {
				t.Errorf("round %d: after mending there is %s: %s (seeded %s)", round, f.Key, f.Message, seeded[f.Label])
			}
		}
		if harms := guard.Check(readProgram(t, faulty), readProgram(t, mended)).Harms; len(harms) > 0 {
			t.Errorf("round %d: the fixes harm a live survey: %v", round, harms)
		}
	}
}

func TestSeededFaultsInStudies(t *testing.T) {
	programs, _ := filepath.Glob(filepath.Join(testenv.Studies(t), "*", "clean.xml"))
	styles := map[string]*strings.Replacer{
		"as written": strings.NewReplacer(),
		"CRLF, tabs": strings.NewReplacer("\n", "\r\n", "  ", "\t"),
		"live":       strings.NewReplacer(`state="testing"`, `state="live"`),
	}
	for _, path := range programs {
		names, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "questionnaire.*"))
		spec := readSpec(t, names[0], testenv.Read(t, names[0]))
		for name, style := range styles {
			t.Run(filepath.Base(filepath.Dir(path))+"/"+name, func(t *testing.T) {
				checkMutants(t, spec, style.Replace(string(testenv.Read(t, path))), 4, run)
			})
		}
	}
}

func TestSeededFaultsInRealPrograms(t *testing.T) {
	programs, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "corpus"), "*", "*", "survey.xml"))
	for _, path := range programs {
		t.Run(filepath.Base(filepath.Dir(path)), func(t *testing.T) {
			text, _ := textfile.Decode(testenv.Read(t, path))
			checkMutants(t, mirror(readProgram(t, text)), text, 2, func(tb testing.TB, spec *survey.Survey, text string) finding.Report {
				tb.Helper()
				return audit.Structure(audit.Input{Program: readProgram(tb, text), Questionnaire: spec})
			})
		})
	}
}
