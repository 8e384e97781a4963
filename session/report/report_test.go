package report_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"canvass/session/api"
	"canvass/session/report"
	"canvass/survey/finding"
	"canvass/survey/scenario"
)

func TestTextStaysTextAndNothingOpenLooksSettled(t *testing.T) {
	const formula = `=HYPERLINK("x")`
	found := func(status api.FindingStatus) report.Finding {
		return report.Finding{Finding: api.Finding{Finding: finding.Finding{Label: formula, Message: "a\x00b" + strings.Repeat("é", 40_000)}, Status: status}}
	}
	data, err := report.Record{
		ProgramName: formula, Revisions: []api.Revision{{Number: 1}}, Findings: []report.Finding{found(api.Open), found(api.Resolved)},
		Tests: report.Tests{
			Plan:    scenario.Plan{Scenarios: []scenario.Scenario{{ID: "a"}, {ID: "b"}}},
			Results: map[string]report.Result{"a": {Result: scenario.Result{Outcome: scenario.Passed}, Outdated: true}},
		},
	}.Bytes()
	if err != nil || !report.IsReport(data) {
		t.Fatalf("not a report: %v", err)
	}
	f, err := excelize.OpenReader(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	text, _ := f.GetCellValue("Findings", "A2")
	if code, _ := f.GetCellFormula("Findings", "A2"); text != formula || code != "" {
		t.Errorf("got the text %q and the formula %q", text, code)
	}
	for _, want := range []string{"1 open; 1 resolved, but still in the saved program", "1 out of date; 1 not run"} {
		if cells, _ := f.SearchSheet("Summary", want); len(cells) != 1 {
			t.Errorf("%q is not in the summary", want)
		}
	}
	for _, name := range f.GetSheetList() {
		if props, _ := f.GetSheetProps(name); props.FitToPage == nil || !*props.FitToPage {
			t.Errorf("%s does not fit the page", name)
		}
	}
}
