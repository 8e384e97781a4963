package audit_test

import (
	"slices"
	"strings"
	"testing"

	"canvass/survey"
	"canvass/survey/audit"
	"canvass/survey/decipher/patch"
	"canvass/survey/finding"
	"canvass/survey/program"
	"canvass/survey/questionnaire"
)

func readSpec(tb testing.TB, name string, data []byte) *survey.Survey {
	tb.Helper()
	spec, err := questionnaire.Read(tb.Context(), name, data, questionnaire.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return spec
}

func readProgram(tb testing.TB, text string) *survey.Survey {
	tb.Helper()
	model, err := program.Read(text)
	if err != nil {
		tb.Fatal(err)
	}
	return model
}

func run(tb testing.TB, spec *survey.Survey, text string) finding.Report {
	tb.Helper()
	report, err := audit.Run(tb.Context(), audit.Input{Program: readProgram(tb, text), Questionnaire: spec}, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return report
}

func keys(findings []finding.Finding) []string {
	var all []string
	for _, f := range findings {
		all = append(all, f.Key)
	}
	return all
}

func describe(findings []finding.Finding) string {
	var text strings.Builder
	for _, f := range findings {
		text.WriteString("\n  " + f.Key + ": " + f.Message)
	}
	return text.String()
}

// mend applies every patch, and checks that each removes its finding and makes no other.
func mend(tb testing.TB, spec *survey.Survey, text string, found []finding.Finding) string {
	tb.Helper()
	mended, applied := patch.Apply(text, found)
	var left []finding.Finding
	for _, f := range found {
		if !slices.Contains(applied, f.ID) {
			left = append(left, f)
		}
	}
	for _, f := range run(tb, spec, mended).Issues {
		if !slices.Contains(keys(left), f.Key) {
			tb.Errorf("after mending%s\nthere is %s: %s", describe(found), f.Key, f.Message)
		}
	}
	return mended
}
