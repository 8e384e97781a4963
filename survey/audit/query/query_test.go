package query_test

import (
	"fmt"
	"strings"
	"testing"

	"canvass/survey/audit/query"
	"canvass/survey/questionnaire"
)

func bands(options ...string) string {
	text := "Q1. Which is yours? [SINGLE SELECT]"
	for i, option := range options {
		text += fmt.Sprintf("|[%d] %s", i+1, option)
	}
	return text
}

func TestQueries(t *testing.T) {
	const tea = "Q1. Do you drink tea? [SINGLE SELECT]|1. Yes|2. No"
	for text, want := range map[string]string{
		tea + " [SKIP TO Q9]||Q2. Why? [OPEN END]":                         "jumps to Q9",
		tea + "||Q2. Why? [OPEN END]||Q2. And why else? [OPEN END]":        "same number",
		tea + "|2. Not sure":                                               "both have code 2",
		tea + "|3. Yes":                                                    "listed twice",
		tea + "||[ASK IF Q1 = 1 AND Q1 = 2]|Q2. Why? [OPEN END]":           "Nobody can meet",
		tea + " [TERMINATE]||[ASK IF Q1 = 2]|Q2. Why not? [OPEN END]":      "Nobody can meet",
		tea + "||[ASK IF Q1 = 2]|Q2. Why not? [OPEN END]":                  "",
		"Q1. Which? [MULTI-SELECT; EXACTLY 3]|1. Green|2. Black":           "3 answers from 2",
		bands("18-25", "25-34"):                                            "25 fits both",
		bands("Under 18", "19-34"):                                         "18 fits neither",
		bands("55-64", "Over 65"):                                          "65 fits neither",
		bands("$50,000 or more", "$25,000 - $50,000"):                      "50000 fits both",
		bands("Under 18", "18 to 24", "25-64", "65+", "Prefer not to say"): "",
		bands("17 or under", "18-64", "Over 64"):                           "",
		bands("Less than 6 months", "6 months to under 2 years", "2 to under 5 years", "5 years or more"): "",
		bands("Every day", "4–6 days a week", "1–3 days a week", "2–3 times a month"):                     "",
		bands("Fewer visits were made in 2020", "More visits were made in 2020"):                          "",
		bands("Up to 10", "11-20", "More than 20"):                                                        "",
		bands("10-sheet pack", "30-sheet pack"):                                                           "",
		bands("Unter 18", "18 bis 29", "30 und älter"):                                                    "",
	} {
		spec, err := questionnaire.Read(t.Context(), "q.txt", []byte(strings.ReplaceAll(text, "|", "\n")), questionnaire.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := query.Find(spec); len(got) != min(len(want), 1) || !strings.Contains(fmt.Sprint(got), want) {
			t.Errorf("%s: want %q, got %v", text, want, got)
		}
	}
}
