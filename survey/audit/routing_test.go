package audit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"canvass/survey/finding"
	"canvass/survey/testenv"
)

// drinks writes a study of five questions. Each {slot} of either side takes
// its value from the pairs given, or else is empty.
func drinks(slots ...string) study {
	s := study{
		spec: "Q1. How old are you? [NUMERIC; RANGE 10-99]|{s1}||" +
			"Q2. Which drinks have you had this week? [MULTI-SELECT]|1. Tea|2. Coffee|3. Cocoa|9. None of these [EXCLUSIVE]|{s2}||" +
			"Q3. Which one do you like best? [SINGLE SELECT] {s3}|1. Tea|2. Coffee|3. Cocoa||" +
			"Q4. Would you pay more for {s4text}? [SINGLE SELECT] {s4}|1. Yes|2. Perhaps|3. No|{s4after}||" +
			"Q5. What else should we know? [OPEN END] {s5}|",
		program: `<number label="Q1" optional="0" verify="range(10,99)"><title>How old are you?</title></number>|<suspend/>|{after1}|` +
			`<checkbox label="Q2" atleast="1"{p2}><title>Which drinks have you had this week?</title>` +
			`<row label="r1">Tea</row><row label="r2">Coffee</row><row label="r3">Cocoa</row><row label="r9" exclusive="1">None of these</row></checkbox>|{break2}|{after2}|` +
			`<radio label="Q3"{p3}><title>Which one do you like best?</title><row label="r1">Tea</row><row label="r2">Coffee</row><row label="r3">Cocoa</row></radio>|<suspend/>|{after3}|` +
			`<radio label="Q4"{p4}><title>Would you pay more for {p4text}?</title><row label="r1">Yes</row><row label="r2">Perhaps</row><row label="r3">No</row></radio>|<suspend/>|{after4}|` +
			`<text label="Q5" optional="0"{p5}><title>What else should we know?</title></text>|<suspend/>|{after5}`,
	}
	slots = append(slots, "{break2}", "<suspend/>", "{s4text}", "it", "{p4text}", "it")
	for name := range strings.FieldsSeq("s1 s2 s3 s4 s4after s5 p2 p3 p4 p5 after1 after2 after3 after4 after5") {
		slots = append(slots, "{"+name+"}", "")
	}
	fill := strings.NewReplacer(slots...)
	return study{fill.Replace(s.spec), fill.Replace(s.program)}
}

func cond(code string) string { return ` cond="` + code + `"` }
func term(code string) string { return `<term label="t"` + cond(code) + `>out</term>` }
func jump(code, to string) string {
	return `<goto label="g"` + cond(code) + ` target="` + to + `"/>`
}

const (
	adults   = "[TERMINATE IF UNDER 18 OR OVER 64]"
	skipNone = "[IF Q2=9 SKIP TO Q5]"
	fromQ2   = "[SHOW ONLY THOSE SELECTED AT Q2]"
	ageBand  = `<radio label="band" where="execute"><title>Band</title><exec>band.val = 0 if Q1.ival %s 35 else 1</exec><row label="r1">Young</row><row label="r2">Old</row></radio>`
)

func TestLogicThatSelectsTheSamePeople(t *testing.T) {
	for name, s := range map[string]study{
		"other polarity":        drinks("{s1}", adults, "{after1}", term("not Q1.check('18-64')")),
		"split terminates":      drinks("{s1}", adults, "{after1}", term("Q1.ival le 17")+`<term label="u" cond="Q1.ival ge 65"/>`),
		"the other codes":       drinks("{s4}", "[ASK IF Q3=1,2]", "{p4}", cond("not Q3.r3")),
		"by position":           drinks("{s4}", "[ASK IF Q3=2]", "{p4}", cond("Q3.val == 1")),
		"conditions for a jump": drinks("{s2}", skipNone, "{p3}", cond("not Q2.r9"), "{p4}", cond("Q3.any")),
		"a block for a jump":    drinks("{s2}", skipNone, "{after2}", `<block label="b" cond="not Q2.r9">`, "{after4}", "</block>"),
		"a jump for conditions": drinks("{s3}", "[ASK IF Q2=1]", "{s4}", "[ASK IF Q2=1]", "{after2}", jump("not Q2.r1", "Q5")),
		"ensured by a jump":     drinks("{s2}", skipNone, "{s4}", "[ASK IF Q2=1,2,3]", "{after2}", jump("Q2.r9", "Q5")),
		"ensured by screening":  drinks("{s1}", adults, "{s4}", "[ASK IF Q1 >= 18]", "{after1}", term("Q1.ival lt 18 or Q1.ival gt 64")),
		"a hidden variable":     drinks("{s4}", "[ASK IF Q1 < 35]", "{after1}", fmt.Sprintf(ageBand, "lt"), "{p4}", cond("band.r1")),
		"a named condition":     drinks("{s4}", "[ASK IF Q2=1]", "{after1}", `<condition label="tea" cond="Q2.r1"/>`, "{p4}", cond("condition.tea")),
		"a function":            drinks("{s4}", "[ASK IF Q2=1]", "{after1}", "<exec when=\"init\">|def tea():|  return Q2.r1|</exec>", "{p4}", cond("tea()")),
		"a marker":              drinks("{s4}", "[ASK IF Q2=1]", "{after2}", `<marker name="tea" cond="Q2.r1"/>`, "{p4}", cond("hasMarker('tea')")),
		"a mask for a base":     drinks("{s3}", "[ASK IF Q2=1,2,3] "+fromQ2, "{p3}", ` rowCond="Q2[row]"`),
		"a base for a mask":     drinks("{s3}", fromQ2, "{p3}", ` cond="not Q2.r9" rowCond="Q2.rows[row.index]"`),
		"a speeder check":       drinks("{after5}", term("timeSpent() lt 60")),
		"asked until right":     drinks("{after4}", `<radio label="ok" where="execute"><title>x</title><row label="r1">x</row></radio>`+jump("ok.r1", "Q3")),
	} {
		t.Run(name, func(t *testing.T) {
			if report, _ := s.audit(t); len(report.Issues) > 0 {
				t.Errorf("false alarms:%s", describe(report.Issues))
			}
		})
	}
}

func TestLogicFaults(t *testing.T) {
	for name, c := range map[string]struct {
		study
		key, says, mended string
	}{
		"boundary": {
			drinks("{s1}", adults, "{after1}", term("not Q1.check('18-65')")),
			"terminate_mismatch/t", "Q1 = 65: the questionnaire terminates, the program continues", "not Q1.check('18-64')"},
		"no terminate": {
			drinks("{s2}", "[TERMINATE IF Q2=9]"),
			"terminate_mismatch/Q2/missing", "“None of these”", `<term label="Q2_term" cond="Q2.r9">`},
		"extra terminate": {
			drinks("{after3}", term("Q3.r3")),
			"terminate_mismatch/t", "the questionnaire continues, the program terminates", "</radio>|<suspend/>|<radio"},
		"late terminate": {
			drinks("{s1}", adults, "{after3}", term("not Q1.check('18-64')")),
			"terminate_mismatch/t/late", "the program asks Q2 first", "</number>|<suspend/>|<term"},
		"no condition": {
			drinks("{s4}", "[ASK IF Q3=1]"),
			"condition_mismatch/Q4", "Q3 = “Coffee”", `cond="Q3.r1"`},
		"and for or": {
			drinks("{s4}", "[ASK IF Q2=1 OR Q2=2]", "{p4}", cond("Q2.r1 and Q2.r2")),
			"condition_mismatch/Q4", "Q2 = “Tea”: the questionnaire asks Q4", `cond="Q2.r1 or Q2.r2"`},
		"position for code": {
			drinks("{s4}", "[ASK IF Q3=2]", "{p4}", cond("Q3.val == 2")),
			"condition_mismatch/Q4", "“Coffee”", `cond="Q3.r2"`},
		"true for those never asked": {
			drinks("{s3}", "[ASK IF Q2=1]", "{p3}", cond("Q2.r1"), "{s4}", "[ASK IF Q3=1,2]", "{p4}", cond("not Q3.r3")),
			"condition_mismatch/Q4", "not asked Q3", `cond="Q3.r1 or Q3.r2"`},
		"narrow path": {
			drinks("{s5}", "[ASK IF Q1 = 43 AND Q2=3 AND Q4=2]", "{p5}", cond("Q1.ival == 43 and Q2.r3 and Q4.r2 and not Q2.r1")),
			"condition_mismatch/Q5", "Q1 = 43; Q2 = “Tea”, “Cocoa”; Q4 = “Perhaps”", "Q2.r3 and Q4.r2\""},
		"in a hidden variable": {
			drinks("{s4}", "[ASK IF Q1 < 35]", "{after1}", fmt.Sprintf(ageBand, "le"), "{p4}", cond("band.r1")),
			"condition_mismatch/Q4", "Q1 = 35", ""},
		"one cause, not its echo": {
			drinks("{s3}", "[ASK IF Q2=1]", "{p3}", cond("Q2.r2"), "{s4}", "[ASK IF Q2=1]", "{p4}", cond("Q3.any")),
			"condition_mismatch/Q3", "", `cond="Q2.r1"`},
		"no jump": {
			drinks("{s2}", skipNone),
			"skip_mismatch/Q2", "The jump to Q5 is missing", `<goto cond="Q2.r9" target="Q5"/>`},
		"wrong target": {
			drinks("{s2}", skipNone, "{after2}", jump("Q2.r9", "Q4")),
			"skip_mismatch/g", "Jumps to Q4, not to Q5", `target="Q5"`},
		"wrong trigger": {
			drinks("{s2}", skipNone, "{after2}", jump("Q2.r3", "Q5")),
			"skip_mismatch/g", "Skips the wrong people", `cond="Q2.r9"`},
		"inverted mask": {
			drinks("{s3}", fromQ2, "{p3}", ` rowCond="not Q2[row]"`),
			"masking_mismatch/Q3", "shows “Tea”", `rowCond="Q2[row]"`},
		"mask not asked for": {
			drinks("{p3}", ` rowCond="Q2[row]"`),
			"masking_mismatch/Q3", "hides it", `<radio label="Q3">`},
		"wrong pipe": {
			drinks("{s4text}", "[INSERT Q3 ANSWER]", "{p4text}", "[pipe: Q2]"),
			"piping_mismatch/Q4", "Pipes Q2 in place of Q3", "[pipe: Q3]"},
		"placeholder on screen": {
			drinks("{s4text}", "[INSERT Q3 ANSWER]", "{p4text}", "[INSERT Q3 ANSWER]"),
			"piping_mismatch/Q4", "placeholder", "[pipe: Q3]"},
		"typed in": {
			drinks("{s4text}", "[INSERT Q3 ANSWER]", "{p4text}", "tea"),
			"piping_mismatch/Q4", "Pipes nothing", ""},
		"swapped cases": {
			drinks("{s4text}", "[INSERT Q3 ANSWER]", "{p4text}", "[pipe: best]", "{after3}",
				`<pipe label="best"><case label="a" cond="Q3.r1">tea</case><case label="b" cond="Q3.r3">coffee</case><case label="c" cond="1">cocoa</case></pipe>`),
			"piping_mismatch/Q4", "pay more for cocoa", ""},
		"no such label": {
			drinks("{s4}", "[ASK IF Q3=1]", "{p4}", cond("q3.r1")),
			"undefined_reference/Q4/q3", "there is Q3", `cond="Q3.r1"`},
		"a row without its question": {
			drinks("{p4}", cond("Q3.r1 or r2")),
			"undefined_reference/Q4/r2", "Nothing is labelled r2", ""},
		"no such target": {
			drinks("{s2}", skipNone, "{after2}", jump("Q2.r9", "Q6")),
			"undefined_reference/g/Q6", "Nothing is labelled Q6", `target="Q5"`},
		"asked later": {
			drinks("{p3}", cond("Q4.r1")),
			"forward_reference/Q3", "only asked later", ""},
		"same page": {
			drinks("{s2}", "[TERMINATE IF Q2=9]", "{break2}", "", "{after2}", term("Q2.r9")+"<suspend/>"),
			"missing_page_break/t", "Reads Q2 on its own page", "<suspend/>|<term"},
		"two answers at once": {
			drinks("{s4}", "[ASK IF Q3=1,2]", "{p4}", cond("Q3.r1 and Q3.r2")),
			"unreachable/Q4", "No respondent", `cond="Q3.r1 or Q3.r2"`},
		"screened out already": {
			drinks("{s1}", adults, "{after1}", term("not Q1.check('18-64')"), "{p4}", cond("Q1.ival gt 70")),
			"unreachable/Q4", "No respondent", `<radio label="Q4">`},
		"forever": {
			drinks("{after4}", jump("Q2.r1", "Q3")),
			"dead_end/g", "loops forever", ""},
	} {
		t.Run(name, func(t *testing.T) {
			report, mended := c.audit(t)
			if !slices.Equal(keys(report.Issues), []string{c.key}) || !strings.Contains(report.Issues[0].Message, c.says) {
				t.Fatalf("want %s saying %q, got:%s\nunchecked: %v", c.key, c.says, describe(report.Issues), report.Unchecked)
			}
			if mended = strings.ReplaceAll(mended, "||", "|"); !strings.Contains(mended, c.mended) {
				t.Errorf("the mended program lacks %s:\n%s", c.mended, mended)
			}
		})
	}
}

func TestAProgramAloneShowsItsDeadEnds(t *testing.T) {
	const source = `<checkbox label="A" atleast="1"><title>A</title>` + teaRows + `</checkbox><suspend/>`
	for body, want := range map[string][]string{
		`<checkbox label="B" atleast="4"><title>B</title>` + teaRows + `</checkbox>`:                                                        {"dead_end/B"},
		`<checkbox label="B" atleast="2" rowCond="A[row]"><title>B</title>` + teaRows + `</checkbox>`:                                       {"dead_end/B"},
		`<checkbox label="B" atleast="2" cond="A.count gt 1" rowCond="A[row]"><title>B</title>` + teaRows + `</checkbox>`:                   nil,
		`<number label="B" optional="0" amount="100" verify="range(0,30)"><title>B</title>` + teaRows + `</number>`:                         {"dead_end/B"},
		jump("1", "C") + `<text label="B" title="B"/><text label="B2" title="B"/><text label="C" title="C"/>`:                               {"unreachable/g"},
		term("A.r1 or not A.r1") + `<text label="B" title="B"/>`:                                                                            {"unreachable/t"},
		`<text label="B" title="B" cond="0"/><text label="C" title="C" cond="list == '4'"/><text label="D" title="D" cond="A.count == 3"/>`: nil,
	} {
		if found := run(t, nil, "<survey>"+source+body+"</survey>").Issues; !slices.Equal(keys(found), want) {
			t.Errorf("%s\nwant %v, got:%s", body, want, describe(found))
		}
	}
}

func TestLogicThatCannotBeKnownIsUnchecked(t *testing.T) {
	for name, s := range map[string]study{
		"an unread base":  drinks("{s4}", "[ASK IF THE MOON IS FULL]", "{p4}", cond("Q3.r1")),
		"a plug-in":       drinks("{s4}", "[ASK IF Q3=1]", "{after1}", `<logic label="geo" uses="geo.1"/>`, "{p4}", cond("Q3.r1 and geo.near")),
		"a library":       drinks("{s1}", adults, "{after1}", term("screened('age')")),
		"an endless loop": drinks("{after1}", "<exec>|while True:|  pass|</exec>"),
		"a huge list":     drinks("{after1}", "<exec>x = [0] * 10**10</exec>"),
		"the host":        drinks("{after1}", "<exec>|import os|p.x = os.getcwd()|</exec>"),
	} {
		t.Run(name, func(t *testing.T) {
			report, _ := s.audit(t)
			if len(report.Issues) > 0 || !slices.ContainsFunc(report.Unchecked, func(u finding.Unchecked) bool { return u.Reason != "" }) {
				t.Errorf("findings:%s\nunchecked: %v", describe(report.Issues), report.Unchecked)
			}
		})
	}
}

func TestALongStudyIsCheckedInFull(t *testing.T) {
	spec, program := testenv.RoutedStudy(300)
	report := run(t, readSpec(t, "q.txt", []byte(spec)), program)
	if got := strings.Join(keys(report.Issues), " "); got != "condition_mismatch/Q104 condition_mismatch/Q204 condition_mismatch/Q304" || len(report.Unchecked) > 0 {
		t.Errorf("findings: %s\nunchecked: %v", got, report.Unchecked)
	}
}

func TestAFaultThatTouchesEveryoneHidesNoOther(t *testing.T) {
	wrongBase := []string{"{s4}", "[ASK IF Q3=1]", "{p4}", cond("Q3.r2")}
	for first, slots := range map[string][]string{
		"masking_mismatch/Q3": {"{s3}", fromQ2, "{p3}", ` rowCond="not Q2[row]"`},
		"dead_end/X":          {"{after1}", `<checkbox label="X" atleast="4"><title>X</title>` + teaRows + "</checkbox><suspend/>"},
	} {
		report, _ := drinks(append(slots, wrongBase...)...).audit(t)
		found := keys(report.Issues)
		if !slices.Contains(found, first) || !slices.Contains(found, "condition_mismatch/Q4") {
			t.Errorf("want %s and condition_mismatch/Q4, got %v", first, found)
		}
	}
}

func TestAMaskOnAQuestionWithOtherOptions(t *testing.T) {
	report, mended := drinks("{s1}", "|Q1b. Which meals do you cook? [MULTI-SELECT]|1. Lunch|2. Dinner", "{s3}", fromQ2, "{p3}", ` rowCond="Q1b[row]"`,
		"{after1}", `<checkbox label="Q1b" atleast="1"><title>Which meals do you cook?</title><row label="r1">Lunch</row><row label="r2">Dinner</row></checkbox><suspend/>`).audit(t)
	if !slices.Equal(keys(report.Issues), []string{"masking_mismatch/Q3"}) || !strings.Contains(mended, "Q2[row]") {
		t.Errorf("got:%s\n%s", describe(report.Issues), mended)
	}
}
