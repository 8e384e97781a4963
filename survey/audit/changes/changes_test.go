package changes_test

import (
	"fmt"
	"strings"
	"testing"

	"canvass/survey"
	"canvass/survey/audit"
	"canvass/survey/audit/changes"
	"canvass/survey/program"
	"canvass/survey/questionnaire"
	"canvass/survey/sheet"
)

const (
	age  = "S1. How old are you? [NUMERIC; RANGE 1-99]\n[TERMINATE IF UNDER 18]\n\n"
	tea  = "Q1. Which tea do you like best? [SINGLE SELECT]\n1. Green\n2. Black\n\n"
	why  = "Q2. What makes it your favourite? [OPEN END]\n\n"
	base = age + tea + why

	programmed = `<survey><number label="age" optional="0" verify="range(1,99)"><title>How old are you?</title></number><suspend/>
<term label="young" cond="age.ival lt 18">out</term>
<radio label="band" where="execute"><title>Band</title><exec>band.val = 0 if age.ival lt 40 else 1</exec><row label="r1">Young</row><row label="r2">Old</row></radio>
<radio label="tea"><title>Which tea do you like best?</title><row label="r1">Green</row><row label="r2">Black</row></radio><suspend/>
<textarea label="why" optional="0"><title>What makes it your favorite?</title></textarea></survey>`
)

func read(t *testing.T, text string) *survey.Survey {
	t.Helper()
	spec, err := questionnaire.Read(t.Context(), "q.txt", []byte(text), questionnaire.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return spec
}

func review(t *testing.T, old, revised string) changes.Round {
	t.Helper()
	model, err := program.Read(programmed)
	if err != nil {
		t.Fatal(err)
	}
	in := audit.Input{Program: model, Questionnaire: read(t, revised)}
	in.Engine.Quotas = []sheet.Sheet{{Name: "Defines", Rows: [][]string{{"older", "band.r2"}}}}
	round, err := changes.Review(t.Context(), read(t, old), in)
	if err != nil {
		t.Fatal(err)
	}
	return round
}

func brief(round changes.Round) string {
	var all []string
	for _, c := range round.Changes {
		all = append(all, fmt.Sprint(c.Label, " ", c.Kind, " ", c.Details, " ", c.Status))
	}
	return strings.Join(all, "; ")
}

func TestEachKindOfChange(t *testing.T) {
	edit := func(old, text string) string { return strings.Replace(base, old, text, 1) }
	for revised, want := range map[string]string{
		edit("Which tea", "Which  TEA"):                  "",
		edit("18", "21"):                                 "S1 changed [instruction: TERMINATE IF UNDER 18 → TERMINATE IF UNDER 21] not programmed",
		edit("2. Black", "2. White"):                     "Q1 changed [option 2: Black → White] not programmed",
		edit("2. Black", "9. Black"):                     "Q1 changed [code of Black: 2 → 9] not programmed",
		edit("Black", "Black [TERMINATE]"):               "Q1 changed [option 2's instruction added: TERMINATE] not programmed",
		edit("Q2.", "Q3."):                               "Q3 renumbered [number: Q2 → Q3] programmed",
		edit("favourite", "favorite"):                    "Q2 changed [wording: What makes it your favourite? → What makes it your favorite?] programmed",
		age + tea:                                        "Q2 removed [] not programmed",
		age + why + tea:                                  "Q2 moved [position: after Q1 → after S1] not programmed",
		base + "Q3. Any more? [OPEN END]":                "Q3 added [] not programmed",
		edit("Black\n", "Black\n[PN: WEIGH THE MOON]\n"): "Q1 changed [instruction added: PN: WEIGH THE MOON] unchecked",
	} {
		if got := brief(review(t, base, revised)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestWhatAChangeTouches(t *testing.T) {
	round := review(t, strings.Replace(base, "18", "16", 1), base)
	c := round.Changes[0]
	var readers []string
	for _, l := range c.Dependents {
		readers = append(readers, l.Label+": "+l.How())
	}
	if got, want := strings.Join(readers, "; "), "young: terminate; band: script; older: quota, through band"; got != want || c.Status != changes.Programmed {
		t.Errorf("got %s, %s; want %s", c.Status, got, want)
	}
	if len(c.Scenarios) == 0 || len(c.Scenarios) != len(round.Scenarios) {
		t.Errorf("the change has %v of %v", c.Scenarios, round.Scenarios)
	}
}
