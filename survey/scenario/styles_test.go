package scenario_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"canvass/survey"
	"canvass/survey/questionnaire"
	"canvass/survey/scenario"
	"canvass/survey/testenv"
)

// The program differs from this questionnaire in every harmless way that we
// could think of: labels, page breaks, opt-out boxes, hints and extra questions.
const gardenQuestionnaire = `All questions are required.

S1. How old are you?
SINGLE CODE
1. Under 18 [CLOSE]
2. 18-39
3. 40 or over

S2. Do you have a garden?
SINGLE CODE
1. Yes
2. No

Section B: Gardens
ASK THIS SECTION IF S2=1

B1. Which of these do you grow?
MULTICODE. RANDOMISE
1. Beans; runner or broad
2. Roses
3. Apples
97. Other (please specify)
99. None of these [EXCLUSIVE]

ASK IF B1=1
B2. Why do you say that?
OPEN

ASK IF B1=2
B3. Why do you say that?
OPEN

B4. Please put these jobs in order.
RANK TOP 2
1. Weeding
2. Mowing
3. Pruning

ASK B5-B6 FOR EACH OPTION SELECTED AT B1
B5. How many years have you grown [INSERT PLANT] for?
NUMERIC 0-50

B6. Will you keep growing [INSERT PLANT]?
SINGLE CODE
1. Yes
2. No

Section C: Shops

C1. Which of these shops have you heard of?
MULTICODE
1. Greenfingers
2. Potting Shed
3. Seedbank

C2. Which one is nearest to you?
SINGLE CODE. SHOW ONLY SHOPS SELECTED AT C1
1. Greenfingers
2. Potting Shed
3. Seedbank

C3. How likely are you to go to [INSERT C2 ANSWER] next month?
SINGLE CODE
1. Likely
2. Unlikely [GO TO END]

C4. What will you buy there?
OPEN. OPTIONAL
`

const gardenProgram = `<survey>
<html label="hello" where="survey">Welcome</html><suspend/>
<select label="age"><title>How old are you?</title><choice label="ch1">Under 18</choice><choice label="ch2">18 to 39</choice><choice label="ch3">40 or over</choice></select>
<radio label="garden"><title>S2. Do you have a <b>garden</b>? Select one.</title><col label="c1">Yes</col><col label="c2">No</col></radio>
<suspend/>
<term label="young" cond="age.ch1">young</term>
<number label="check" optional="0" verify="range(7,7)"><title>Type the number seven.</title></number><suspend/>
<block label="gardens" cond="garden.c1">
<checkbox label="grow" atleast="1" shuffle="rows"><title>Which of these do you grow?</title>
<row label="r1">Beans; runner or broad</row><row label="r2">Roses</row><row label="r3">Apples</row><row label="r97" open="1">Other</row><noanswer label="r99">None of these</noanswer></checkbox><suspend/>
<text label="QB2" cond="grow.r1" optional="0"><title>Why do you say that?</title></text>
<text label="QB3" cond="grow.r2" optional="0"><title>Why do you say that?</title></text><suspend/>
<select label="jobs" uses="ranksort.4" minRanks="2" unique="none,cols" optional="1"><title>Please put these jobs in order.</title>
<row label="r1">Weeding</row><row label="r2">Mowing</row><row label="r3">Pruning</row><choice label="ch1">1st</choice><choice label="ch2">2nd</choice></select><suspend/>
<loop label="plants" vars="plant"><block label="each"><number label="years_[loopvar: label]" optional="0" verify="range(0,50)"><title>How many years have you grown [loopvar: plant] for?</title></number><suspend/>
<radio label="keep_[loopvar: label]"><title>Will you keep growing [loopvar: plant]?</title><row label="r1">Yes</row><row label="r2">No</row></radio><suspend/></block>
<looprow label="1" cond="grow.r1"><loopvar name="plant">Beans; runner or broad</loopvar></looprow><looprow label="2" cond="grow.r2"><loopvar name="plant">roses</loopvar></looprow>
<looprow label="3" cond="grow.r3"><loopvar name="plant">apples</loopvar></looprow><looprow label="4" cond="grow.r97"><loopvar name="plant">${grow.r97.open}</loopvar></looprow></loop>
</block>
<checkbox label="heard" atleast="1"><title>Which of these shops have you heard of?</title><row label="r1">Greenfingers</row><row label="r2">Potting Shed</row><row label="r3">Seedbank</row></checkbox><suspend/>
<radio label="near" rowCond="heard[row]"><title>Which one is nearest to you?</title><row label="r1">Greenfingers</row><row label="r2">Potting Shed</row><row label="r3">Seedbank</row></radio><suspend/>
<radio label="visit"><title>How likely are you to go to [pipe: near] next month?</title><row label="r1">Likely</row><row label="r2">Unlikely</row></radio><suspend/>
<text label="buy" cond="visit.r1" optional="1"><title>What will you buy there?</title></text><suspend/>
</survey>`

func readText(tb testing.TB, text string) *survey.Survey {
	tb.Helper()
	return must(questionnaire.Read(tb.Context(), "questionnaire.txt", []byte(text), questionnaire.Options{}))
}

func TestHarmlessDifferencesPassAndFaultsFail(t *testing.T) {
	plan := discover(t, readText(t, gardenQuestionnaire))
	results, _ := run(t, plan.Scenarios, engine(gardenProgram))
	for _, r := range results {
		if r.Outcome != scenario.Passed {
			t.Errorf("%s: %s: %s", r.ScenarioID, r.Outcome, r.Reason)
		}
	}
	for right, wrong := range map[string]string{
		`cond="age.ch1"`:            `cond="age.ch1 or age.ch3"`,
		` cond="garden.c1"`:         ``,
		`"QB3" cond="grow.r2"`:      `"QB3" cond="grow.r3"`,
		`"QB2" cond="grow.r1"`:      `"QB2"`,
		`label="2" cond="grow.r2"`:  `label="2"`,
		`label="3" cond="grow.r3"`:  `label="3" cond="grow.r3 or grow.r1"`,
		`"heard[row]"`:              `"not heard[row]"`,
		`[pipe: near]`:              `Seedbank`,
		`cond="visit.r1"`:           `cond="visit.r2"`,
		`range(0,50)`:               `range(0,51)`,
		`label="heard" atleast="1"`: `label="heard" optional="1"`,
	} {
		results, _ := run(t, plan.Scenarios, engine(strings.Replace(gardenProgram, right, wrong, 1)))
		if !strings.Contains(outcomes(results), ":failed") {
			t.Errorf("no scenario fails with %q for %q", wrong, right)
		}
	}
}

func TestWhatWasNotUnderstoodIsAGapAndFailsNothing(t *testing.T) {
	vague := strings.NewReplacer("ASK IF B1=2", "ASK KEEN GROWERS", "SHOW ONLY SHOPS SELECTED AT C1", "SHOW ONLY SHOPS IN THEIR REGION").Replace(gardenQuestionnaire)
	plan := discover(t, readText(t, vague))
	for _, want := range []string{"the base of B3", "KEEN GROWERS", "the mask of C2"} {
		if !strings.Contains(fmt.Sprint(plan.Uncovered), want) {
			t.Errorf("%q is not among the gaps %v", want, plan.Uncovered)
		}
	}
	results, _ := run(t, plan.Scenarios, engine(gardenProgram))
	for _, r := range results {
		if r.Outcome == scenario.Failed {
			t.Errorf("%s: %s", r.ScenarioID, r.Reason)
		}
	}
}

// BenchmarkLongSurvey has a base on every third question.
func BenchmarkLongSurvey(b *testing.B) {
	for _, size := range []int{30, 300} {
		text, program := testenv.RoutedStudy(size)
		q := readText(b, text)
		b.Run(fmt.Sprint(size, "-questions"), func(b *testing.B) {
			for b.Loop() {
				run(b, discover(b, q).Scenarios, engine(program))
			}
		})
	}
}

func TestNoScenarioFailsOnTheHouseStyles(t *testing.T) {
	for _, path := range must(filepath.Glob("../audit/testdata/styles/*/questionnaire.*")) {
		t.Run(filepath.Base(filepath.Dir(path)), func(t *testing.T) {
			q := must(questionnaire.Read(t.Context(), path, must(os.ReadFile(path)), questionnaire.Options{CacheDir: t.TempDir()}))
			results, _ := run(t, discover(t, q).Scenarios, engine(string(must(os.ReadFile(filepath.Join(filepath.Dir(path), "clean.xml"))))))
			for _, r := range results {
				if r.Outcome != scenario.Passed {
					t.Errorf("%s: %s: %s", r.ScenarioID, r.Outcome, r.Reason)
				}
			}
		})
	}
}
