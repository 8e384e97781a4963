package audit_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"canvass/survey/audit"
	"canvass/survey/finding"
)

// study is a questionnaire and a program, in which "|" ends a line.
type study struct{ spec, program string }

func (s study) audit(t *testing.T) (report finding.Report, mended string) {
	t.Helper()
	spec := readSpec(t, "q.txt", []byte(strings.ReplaceAll(s.spec, "|", "\n")))
	text := "<survey>\n" + strings.ReplaceAll(s.program, "|", "\n") + "\n</survey>\n"
	report = run(t, spec, text)
	return report, strings.ReplaceAll(mend(t, spec, text, report.Issues), "\n", "|")
}

const (
	teas    = "1. Green|2. Black|3. Oolong|"
	teaRows = `<row label="r1">Green</row>|<row label="r2">Black</row>|<row label="r3">Oolong</row>|`
	teaCols = `<col label="c1">Green</col><col label="c2">Black</col><col label="c3">Oolong</col>`
	pickTea = "Q1. Which tea do you like best? [SINGLE SELECT]|" + teas
	title   = "<title>Which tea do you like best?</title>|"
	teaPage = `<radio label="Q1">|` + title + teaRows + "</radio>|<suspend/>|"

	grid      = "Q1. How good is each of these? [GRID, ONE ANSWER PER ROW]|STATEMENTS|" + teas + "SCALE|1. Poor|2. Fair|3. Fine|"
	scaleRows = `<row label="r1">Poor</row><row label="r2">Fair</row><row label="r3">Fine</row>`
	scaleCols = `<col label="c1">Poor</col><col label="c2">Fair</col><col label="c3">Fine</col>`

	age     = "|Q2. How old are you? [NUMERIC; RANGE 18-99]|"
	agePage = `<number label="Q2" optional="0" size="2" verify="range(18,99)"><title>How old are you?</title></number>|<suspend/>|`
)

func radio(attrs, body string) string {
	return `<radio label="Q1"` + attrs + ">" + body + "</radio><suspend/>"
}

func TestDifferencesThatAreNotFaults(t *testing.T) {
	for name, s := range map[string]study{
		"markup and typography": {
			"Q1. What’s your “usual” tea – hot & sweet…? [SINGLE SELECT]|1. 1,000–2,000|2. Full-time",
			radio("", `<title>What's your "<b>USUAL</b>"&amp;nbsp;tea - hot &amp; sweet...?</title><row label="r1">1000 - 2000</row><row label="r2">Full time</row>`),
		},
		"an aside that respondents see": {
			strings.Replace(pickTea, "Oolong", "Oolong [wulong]", 1), strings.Replace(teaPage, "Oolong", "Oolong [wulong]", 1),
		},
		"another label":      {pickTea, `<radio label="fave">` + title + teaRows + "</radio>"},
		"label in the title": {pickTea, radio("", "<title>Q1. Which tea do you like best?</title>"+teaRows)},
		"stock hint in the title": {
			pickTea, radio("", "<title>Which tea do you like best?<br/><i>Please select one answer only</i></title>"+teaRows),
		},
		"sentence moved to the comment": {
			"Q1. Which tea do you like best? Think about last winter. [SINGLE SELECT]|" + teas,
			radio("", title+"<comment>Think about last winter.</comment>"+teaRows),
		},
		"introduction on its own page": {
			"Q1. Now for hot drinks. Which tea do you like best? [SINGLE SELECT]|" + teas,
			`<html label="i">Now for hot drinks.</html><suspend/>` + teaPage,
		},
		"values hold the codes": {
			"Q1. Which tea do you like best? [SINGLE SELECT]|5. Green|99. None of these",
			radio("", title+`<row label="r1" value="5">Green</row><row label="r2" value="99">None of these</row>`),
		},
		"dropdown":     {pickTea, `<select label="Q1">` + title + strings.ReplaceAll(teaRows, "row", "choice") + "</select>"},
		"only columns": {pickTea, radio("", title+teaCols)},
		"hidden and retired": {
			pickTea,
			radio("", title+teaRows+`<row label="r4" cond="0">Mate</row>`) + `<text label="h" where="execute"><title>Hidden</title></text>` +
				`<block label="old" cond="Q1.r1 and False"><text label="Q9"><title>Why?</title></text></block>`,
		},
		"shared list": {pickTea, `<define label="teas">` + teaRows + "</define>" + radio("", title+`<insert source="teas"/>`)},
		"opt-out box": {
			"Q1. Which teas do you like? [MULTI-SELECT]|" + teas + "99. Don't know [EXCLUSIVE]",
			`<checkbox label="Q1" atleast="1"><title>Which teas do you like?</title>` + teaRows + `<noanswer label="r99">Don't know</noanswer></checkbox>`,
		},
		"other and none treated as usual": {
			"Q1. Which teas do you like? [MULTI-SELECT; RANDOMIZE]|" + teas + "4. Other|5. None of these",
			`<checkbox label="Q1" atleast="1" shuffle="rows"><title>Which teas do you like?</title>` + teaRows +
				`<row label="r4" open="1" randomize="0">Other (please specify)</row><row label="r5" exclusive="1" randomize="0">None of these</row></checkbox>`,
		},
		"text box as a follow-up": {
			pickTea + "4. Other (please specify)",
			radio("", title+teaRows+`<row label="r4">Other</row>`) + `<text label="Q1x" cond="Q1.r4"><title>Which other?</title></text>`,
		},
		"rotate means shuffle": {strings.Replace(pickTea, "]", "; ROTATE]", 1), radio(` shuffle="rows"`, title+teaRows)},
		"written order of a shuffled list": {
			strings.Replace(pickTea, "]", "; RANDOMIZE]", 1),
			radio(` shuffle="rows"`, title+`<row label="r2">Black</row><row label="r1">Green</row><row label="r3">Oolong</row>`),
		},
		"transposed grid": {grid, radio(` grouping="cols"`, "<title>How good is each of these?</title>"+scaleRows+teaCols)},
		"grid of dropdowns": {
			grid, `<select label="Q1"><title>How good is each of these?</title>` + teaRows + strings.ReplaceAll(scaleCols, "col", "choice") + "</select>",
		},
		"grid row by row": {
			grid,
			`<radio label="Q1a"><title>How good is Green?</title>` + scaleRows + `</radio><radio label="Q1b"><title>How good is Black?</title>` + scaleRows +
				`</radio><radio label="Q1c"><title>How good is Oolong?</title>` + scaleRows + "</radio>",
		},
		"grid as a loop": {
			grid,
			`<loop label="l" vars="tea"><block label="b"><radio label="Q1_[loopvar: label]"><title>How good is each of these? [loopvar: tea]</title>` + scaleRows + `</radio></block>` +
				`<looprow label="1"><loopvar name="tea">Green</loopvar></looprow><looprow label="2"><loopvar name="tea">Black</loopvar></looprow>` +
				`<looprow label="3"><loopvar name="tea">Oolong</loopvar></looprow></loop>`,
		},
		"grid over two pages": {
			strings.Replace(grid, "3. Oolong|", "3. Oolong|4. White|", 1),
			radio("", `<title>How good is each of these?</title><row label="r1">Green</row><row label="r2">Black</row>`+scaleCols) +
				`<radio label="Q1b"><title>How good is each of these?</title><row label="r3">Oolong</row><row label="r4">White</row>` + scaleCols + "</radio>",
		},
		"questions as one grid": {
			"Q1. How good is the aroma? [SINGLE SELECT]|1. Poor|2. Fair|3. Fine||Q2. How good is the colour? [SINGLE SELECT]|1. Poor|2. Fair|3. Fine",
			radio("", `<title>How good is each of these?</title><row label="r1">The aroma</row><row label="r2">The colour</row>`+scaleCols),
		},
		"number as a scale": {
			"Q1. How strong do you like it? [NUMERIC; RANGE 1-3]",
			radio("", `<title>How strong do you like it?</title><row label="r1">1</row><row label="r2">2</row><row label="r3">3</row>`),
		},
		"range on the only row": {
			age, `<number label="Q2" optional="0"><title>How old are you?</title><row label="r1" verify="range(18,99)">years</row></number>`,
		},
		"exactly as two bounds": {
			"Q1. Which teas do you like? [MULTI-SELECT; EXACTLY 2]|" + teas,
			`<checkbox label="Q1" atleast="2" atmost="2"><title>Which teas do you like?</title>` + teaRows + "</checkbox>",
		},
		"lettered options":        {pickTea, radio("", title+strings.NewReplacer("Green", "a) Green", "Black", "ii. Black").Replace(teaRows))},
		"wording from a resource": {age, `<res label="age">How old are you?</res>` + strings.Replace(agePage, "How old are you?", "${res.age}", 1)},
		"a loop names this tea": {
			"Q1. Why do you like this tea so much? [OPEN END]",
			`<loop label="l" vars="tea"><block label="b"><text label="Q1_[loopvar: label]"><title>Why do you like [loopvar: tea] so much?</title></text></block>` +
				`<looprow label="1"><loopvar name="tea">green tea</loopvar></looprow><looprow label="2"><loopvar name="tea">oolong</loopvar></looprow></loop>`,
		},
		"shuffled block": {pickTea + age, `<block label="b" randomizeChildren="1">` + agePage + teaPage + "</block>"},
	} {
		t.Run(name, func(t *testing.T) {
			if report, _ := s.audit(t); len(report.Issues) > 0 || report.Coverage.Paired == 0 {
				t.Errorf("%+v, false alarms:%s", report.Coverage, describe(report.Issues))
			}
		})
	}
}

func TestFaults(t *testing.T) {
	loop := func(body string, items ...string) string {
		text := `<loop label="l" vars="tea"><block label="b">` + body + "</block>"
		for i, item := range items {
			text += `<looprow label="` + string(rune('1'+i)) + `"><loopvar name="tea">` + item + "</loopvar></looprow>"
		}
		return text + "</loop>"
	}
	twice := pickTea + "|Q2. Which tea did you buy last? [SINGLE SELECT]|"
	sharing := func(rows string) string {
		return `<define label="teas">|` + rows + "</define>|" + radio("", title+`<insert source="teas"/>`) +
			`<radio label="Q2">|<title>Which tea did you buy last?</title>|<insert source="teas"/>|</radio>`
	}
	for name, c := range map[string]struct {
		study
		key    string // of the only finding
		mended string // is in the program after its patch; "" when there is none
	}{
		"wording keeps its markup": {
			study{"Q1. Which tea did you buy in the past month? [SINGLE SELECT]|" + teas, radio("", "<title>Which tea did you buy in the <b>past 3 months</b>? Select one.</title>"+teaRows)},
			"text_mismatch/Q1", "<title>Which tea did you buy in the <b>past month</b>? Select one.</title>",
		},
		"a lost not": {
			study{"Q1. Which tea do you not like? [SINGLE SELECT]|" + teas, radio(` title="Which tea do you like?"`, teaRows)},
			"text_mismatch/Q1", `title="Which tea do you not like?"`,
		},
		"a lost sentence": {
			study{"Q1. Which tea do you like best? Leave out iced tea. [SINGLE SELECT]|" + teas, teaPage},
			"text_mismatch/Q1", "best? Leave out iced tea.</title>",
		},
		"another question in its place": {
			study{pickTea + age, `<text label="Q1"><title>Name a famous painter.</title></text><suspend/>` + agePage}, "text_mismatch/Q1", "",
		},
		"once for a loop": {
			study{grid, loop(`<radio label="Q1_[loopvar: label]"><title>How good is [loopvar: tea]?</title>`+strings.Replace(scaleRows, "Fair", "Fare", 1)+"</radio>", "Green", "Black", "Oolong")},
			"option_text_mismatch/Q1_1/r2", `<row label="r2">Fair</row>`,
		},
		"an item misspelt in a loop": {
			study{grid, loop(`<radio label="Q1_[loopvar: label]"><title>How good is [loopvar: tea]?</title>`+scaleRows+"</radio>", "Green", "Black", "Oolang")},
			"option_text_mismatch/Q1_3/3", "",
		},
		"an item left out of a loop": {
			study{grid, loop(`<radio label="Q1_[loopvar: label]"><title>How good is [loopvar: tea]?</title>`+scaleRows+"</radio>", "Green", "Oolong")},
			"missing_option/Q1_1/2", "",
		},
		"once for a shared list": {
			study{twice + teas, sharing(strings.Replace(teaRows, `<row label="r2">Black</row>|`, "", 1))}, "missing_option/Q1/2", `<define label="teas">|` + teaRows,
		},
		"a shared list is not changed for one question": {
			study{twice + "1. Green|2. Black", sharing(teaRows)}, "extra_option/Q2/r3", "",
		},
		"an option after a shared list": {
			study{twice + teas + "99. None", sharing(teaRows)}, "missing_option/Q2/99", `<insert source="teas"/>|<row label="r99">None</row>|</radio>`,
		},
		"an extra option that logic names is hidden": {
			study{pickTea, radio("", title+teaRows+`<row label="r4">Mate</row>`) + `<exec>x = Q1.r4</exec>`}, "extra_option/Q1/r4", `<row label="r4" cond="0">`,
		},
		"an option switched off": {
			study{pickTea, strings.Replace(teaPage, `"r2"`, `"r2" cond="0"`, 1)}, "missing_option/Q1/r2", teaRows,
		},
		"another list altogether": {study{pickTea + "4. White", radio("", title+scaleRows)}, "option_text_mismatch/Q1/row", ""},
		"99 stored as 4": {
			study{pickTea + "99. None", radio("", title+teaRows+`<row label="r4">None</row>`)}, "option_code_mismatch/Q1/row", `<row label="r4" value="99">`,
		},
		"a list backwards": {
			study{pickTea, radio("", title+`<row label="r3">Oolong</row>|<row label="r2">Black</row>|<row label="r1">Green</row>|`)}, "option_order/Q1/row", teaRows,
		},
		"columns shuffled for rows": {
			study{strings.Replace(grid, "]", "; RANDOMIZE ROWS]", 1), radio(` shuffle="cols"`, "<title>How good is each of these?</title>"+teaRows+scaleCols)},
			"randomization_mismatch/Q1", `shuffle="rows"`,
		},
		"one answer per column": {
			study{grid, radio(` grouping="cols"`, "<title>How good is each of these?</title>"+teaRows+scaleCols)}, "type_mismatch/Q1", `<radio label="Q1">`,
		},
		"text for a number": {
			study{age, `<text label="Q2" optional="0"><title>How old are you?</title></text>`}, "type_mismatch/Q2", `verify="range(18,99)"><title>How old are you?</title></number>`,
		},
		"box on the wrong row": {
			study{pickTea + "4. Other (please specify)", radio("", title+strings.Replace(teaRows, `"r3"`, `"r3" open="1"`, 1)+`<row label="r4">Other</row>`)},
			"open_end_mismatch/Q1/r4", `<row label="r3">Oolong</row>|<row label="r4" open="1" openSize="25">`,
		},
		"a brand is exclusive": {
			study{strings.Replace(pickTea, "SINGLE ", "MULTI-", 1), `<checkbox label="Q1" atleast="1">` + title + strings.Replace(teaRows, `"r2"`, `"r2" exclusive="1"`, 1) + "</checkbox>"},
			"exclusive_mismatch/Q1/r2", teaRows,
		},
		"exactly two takes one": {
			study{strings.Replace(pickTea, "SINGLE SELECT", "MULTI-SELECT; EXACTLY 2", 1), `<checkbox label="Q1" atleast="1" atmost="2">` + title + teaRows + "</checkbox>"},
			"selection_limit_mismatch/Q1", `<checkbox label="Q1" exactly="2">`,
		},
		"no range": {study{age, strings.Replace(agePage, ` verify="range(18,99)"`, "", 1)}, "range_mismatch/Q2", agePage},
		"no opt-out box on a number": {
			study{age + "99. Prefer not to say [EXCLUSIVE]", agePage}, "missing_option/Q2/99", `<noanswer label="r99">Prefer not to say</noanswer>`,
		},
		"a missing question with its base and terminate": {
			study{pickTea + "|[ASK IF Q1 = 1 OR 2]" + age + "[TERMINATE IF OVER 64]", teaPage},
			"missing_question/Q2", `cond="Q1.r1 or Q1.r2">|  <title>How old are you?</title>|</number>|<suspend/>||<term label="Q2_term" cond="Q2.ival gt 64">`,
		},
		"a missing first question": {study{pickTea + age, agePage}, "missing_question/Q1", `<survey>||<radio label="Q1">`},
		"an extra question":        {study{pickTea, teaPage + agePage}, "extra_question/Q2", "<survey>|" + teaPage + "|</survey>"},
		"two questions swapped":    {study{pickTea + age, agePage + teaPage}, "question_order/Q1", teaPage + agePage},
		"operators in capitals": {
			study{pickTea, teaPage + `<marker name="m" cond="Q1.r1 OR Q1.r2"/>`}, "syntax_error//condition", `cond="Q1.r1 or Q1.r2"`,
		},
		"a copied label": {study{pickTea + age, teaPage + strings.Replace(agePage, "Q2", "Q1", 1)}, "duplicate_label/Q1", agePage},
	} {
		t.Run(name, func(t *testing.T) {
			report, mended := c.audit(t)
			if !slices.Equal(keys(report.Issues), []string{c.key}) {
				t.Fatalf("want only %s, got:%s", c.key, describe(report.Issues))
			}
			if report.Issues[0].Fixable != (c.mended != "") || !strings.Contains(mended, c.mended) {
				t.Errorf("want %q in\n%s", c.mended, mended)
			}
		})
	}
}

func TestWhatIsNotComparedIsListed(t *testing.T) {
	for want, s := range map[string]study{
		"was not understood":   {pickTea + "[PN: WEIGH THE MOON FIRST]", teaPage},
		"own code may enforce": {age, `<number label="Q2" optional="0"><title>How old are you?</title><validate>check(this)</validate></number>`},
		"no list to compare":   {"Q1. Which tea do you like best? [SINGLE SELECT]", teaPage},
		"could not be read":    {pickTea, radio("", title+`<insert source="nowhere"/>`)},
	} {
		report, _ := s.audit(t)
		if !slices.ContainsFunc(report.Unchecked, func(u finding.Unchecked) bool { return strings.Contains(u.Reason, want) }) || len(structural(report.Issues)) > 0 {
			t.Errorf("want %q and no finding, got %v%s", want, report.Unchecked, describe(report.Issues))
		}
	}
}

func TestAWrongQuestionnaireIsSaidOnce(t *testing.T) {
	spec, _ := longStudy(20)
	if report, _ := (study{spec, teaPage}).audit(t); len(report.Issues) != 1 {
		t.Errorf("got:%s", describe(report.Issues))
	}
}

func TestIdentityOutlivesEditsElsewhere(t *testing.T) {
	faulty := strings.Replace(agePage, "99", "90", 1)
	only := func(s study) finding.Finding {
		report, _ := s.audit(t)
		if len(report.Issues) != 1 {
			t.Fatalf("got:%s", describe(report.Issues))
		}
		return report.Issues[0]
	}
	first := only(study{age, faulty})
	if moved := only(study{pickTea + age, teaPage + faulty}); moved.ID != first.ID || moved.Basis != first.Basis || moved.StartLine == first.StartLine {
		t.Errorf("moved: %+v, was %+v", moved, first)
	}
	if changed := only(study{strings.Replace(age, "99", "95", 1), faulty}); changed.Key != first.Key || changed.Basis == first.Basis {
		t.Errorf("instruction changed: %+v, was %+v", changed, first)
	}
}

func TestRunStreamsAndStops(t *testing.T) {
	in := audit.Input{Program: readProgram(t, "<survey>"+teaPage+teaPage+"</survey>")}
	var streamed []finding.Finding
	report, err := audit.Run(t.Context(), in, func(f finding.Finding) { streamed = append(streamed, f) })
	if err != nil || !slices.Equal(keys(streamed), []string{"duplicate_label/Q1"}) || len(report.Issues) != 1 {
		t.Errorf("streamed %v, reported %v, %v", streamed, report.Issues, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := audit.Run(ctx, in, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
