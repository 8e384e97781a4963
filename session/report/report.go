// Package report writes the sign-off record of a survey as one workbook. Every
// cell holds text or a number, so nothing from a file or a user can become a formula.
package report

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"canvass/session/api"
	"canvass/survey/audit/changes"
	"canvass/survey/scenario"
)

// Record is all that a report says.
type Record struct {
	Title, ProgramName string
	By                 string
	At                 time.Time

	Revisions      []api.Revision      // of the program, newest first; the first is signed off
	Questionnaires []api.Questionnaire // likewise; there may be none
	Unsaved        bool                // the buffer differs from the tip

	Audit    api.Audit
	Findings []Finding
	Tests    Tests
	Rounds   []Round // newest first
}

// Finding is a finding of the signed-off revision, or a decided one of an earlier revision.
type Finding struct {
	api.Finding
	Revision int
	Earlier  bool // the signed-off revision no longer has it
}

// Tests are the scenarios and their latest results.
type Tests struct {
	scenario.Plan
	Results map[string]Result // by scenario id
}

// Result is a scenario's latest result.
type Result struct {
	scenario.Result
	Walker   string
	Outdated bool // it is of another text than the signed-off revision
}

// Round is what one revision of the questionnaire changed.
type Round struct {
	Questionnaire api.Questionnaire
	Changes       []changes.Change
	Error         string // why the revisions could not be compared
}

// Bytes returns the workbook.
func (r Record) Bytes() ([]byte, error) {
	return write([]table{r.summary(), r.findings(), r.unchecked(), r.scenarios(), r.queries(), r.changeLog()})
}

func when(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format("2006-01-02 15:04") + " UTC"
}

// figure leaves a cell empty for 0.
func figure(n int) any {
	if n == 0 {
		return ""
	}
	return n
}

func decisionOf(f Finding) marked {
	switch {
	case f.Status == api.Dismissed:
		return marked{"dismissed", caution}
	case f.Earlier:
		return marked{"resolved", good}
	case f.Status == api.Resolved:
		return marked{"resolved, but still in the saved program", bad}
	}
	return marked{"open", bad}
}

func (t Tests) outcomeOf(id string) marked {
	switch result, ran := t.Results[id]; {
	case !ran:
		return marked{"not run", caution}
	case result.Outdated:
		return marked{"out of date", caution}
	case result.Outcome == scenario.Passed:
		return marked{"passed", good}
	default:
		return marked{string(result.Outcome), bad}
	}
}

// tally counts marks by their text, and takes the worst of their tones.
func tally(marks []marked, none marked) marked {
	if len(marks) == 0 {
		return none
	}
	counts := map[string]int{}
	var order []string
	total := marked{tone: good}
	for _, m := range marks {
		if counts[m.text]++; counts[m.text] == 1 {
			order = append(order, m.text)
		}
		total.tone = max(total.tone, m.tone)
	}
	for i, text := range order {
		order[i] = fmt.Sprintf("%d %s", counts[text], text)
	}
	total.text = strings.Join(order, "; ")
	return total
}

func remark(n int) marked {
	if n == 0 {
		return marked{"none", good}
	}
	return marked{fmt.Sprint(n), caution}
}

func (r Record) summary() table {
	var decisions, outcomes []marked
	for _, f := range r.Findings {
		decisions = append(decisions, decisionOf(f))
	}
	for _, s := range r.Tests.Scenarios {
		outcomes = append(outcomes, r.Tests.outcomeOf(s.ID))
	}
	tip := r.Revisions[0]
	t := table{name: "Summary", title: "Sign-off record: " + cmp.Or(r.Title, r.ProgramName), columns: []column{{width: 26}, {width: 84}}}
	t.add("Written", when(r.At)+", by "+r.By)
	t.section("Program")
	t.add("File", r.ProgramName)
	t.add("Revision", fmt.Sprintf("%d, saved %s", tip.Number, when(tip.CreatedAt)))
	t.add("SHA-256", tip.SHA256)
	if r.Unsaved {
		t.add("Draft", marked{"There are unsaved edits, which this record does not cover.", caution})
	}
	t.section("Questionnaire")
	if len(r.Questionnaires) == 0 {
		t.add("File", marked{"None: the program was checked only against itself.", caution})
	} else {
		q := r.Questionnaires[0]
		t.add("File", q.FileName)
		t.add("Revision", fmt.Sprintf("%d, set %s", q.Revision, when(q.CreatedAt)))
		t.add("SHA-256", q.SHA256)
		t.add("Questions programmed", fmt.Sprintf("%d of %d", r.Audit.Coverage.Paired, r.Audit.Coverage.Questions))
	}
	t.section("Results")
	t.add("Findings", tally(decisions, marked{"none", good}))
	t.add("Not checked", remark(len(r.Audit.Unchecked)))
	t.add("Scenarios", tally(outcomes, marked{"none were run", caution}))
	if len(outcomes) > 0 {
		t.add("Covered by no scenario", remark(len(r.Tests.Uncovered)))
	}
	t.add("Queries for the client", remark(len(r.Audit.Queries)))
	t.section("Approval")
	for _, field := range []string{"Approved by", "Date", "Signature"} {
		t.add(field, "")
	}
	return t
}

func (r Record) findings() table {
	t := table{name: "Findings", empty: "The audit found nothing.", columns: []column{
		{"Label", 13}, {"Severity", 10}, {"Kind", 24}, {"Finding", 46}, {"Questionnaire", 36}, {"Revision", 10}, {"Line", 8},
		{"Decision", 13}, {"Reason", 30}, {"Who", 12}, {"When", 21},
	}}
	for _, f := range r.Findings {
		kind := string(f.Code)
		if f.FromModel {
			kind += " (from a model)"
		}
		t.add(f.Label, string(f.Severity), kind, f.Message, f.Quote, f.Revision, figure(f.StartLine), decisionOf(f), f.Note, f.DecidedBy, when(f.DecidedAt))
	}
	return t
}

func (r Record) unchecked() table {
	t := table{name: "Not checked", empty: "The audit lists nothing as unchecked. It never compares emphasis, images or layout.", columns: []column{{"Label", 14}, {"What", 70}, {"Why", 60}}}
	for _, u := range r.Audit.Unchecked {
		t.add(u.Label, u.Text, u.Reason)
	}
	return t
}

func (r Record) scenarios() table {
	t := table{name: "Scenarios", empty: "No scenario was run.", columns: []column{
		{"Scenario", 44}, {"Kind", 13}, {"Outcome", 13}, {"Walker", 10}, {"Expected", 52}, {"Reason", 44},
	}}
	for _, s := range r.Tests.Scenarios {
		result := r.Tests.Results[s.ID]
		if result.Outcome == scenario.Passed {
			result.Reason = "" // it only repeats what was expected
		}
		t.add(s.Label, string(s.Kind), r.Tests.outcomeOf(s.ID), result.Walker, s.Expect, result.Reason)
	}
	for _, gap := range r.Tests.Uncovered {
		t.add(gap.What, "", marked{"not covered", caution}, "", "", gap.Reason)
	}
	return t
}

func (r Record) queries() table {
	t := table{name: "Queries", empty: "There is no query for the client.", columns: []column{
		{"Question", 12}, {"Query", 56}, {"Questionnaire", 44}, {"Where", 18}, {"Client's answer", 36},
	}}
	for _, q := range r.Audit.Queries {
		t.add(q.Label, q.Message, q.Quote, q.Place, "")
	}
	return t
}

func (r Record) changeLog() table {
	t := table{name: "Change log", columns: []column{{"File", 22}, {"Revision", 10}, {"When", 21}, {"Question", 12}, {"Change", 80}, {"Status", 17}}}
	tones := map[changes.Status]tone{changes.Programmed: good, changes.Unchecked: caution, changes.NotProgrammed: bad}
	for _, round := range r.Rounds {
		q := round.Questionnaire
		if len(round.Changes) == 0 {
			t.add(q.FileName, q.Revision, when(q.CreatedAt), "", cmp.Or(round.Error, "No question changed."), "")
		}
		for _, c := range round.Changes {
			lines := []string{string(c.Kind) + ": " + c.Wording}
			if len(c.Details) > 0 {
				lines = nil
			}
			for _, d := range c.Details {
				lines = append(lines, d.String())
			}
			t.add(q.FileName, q.Revision, when(q.CreatedAt), c.Label, strings.Join(lines, "\n"), marked{string(c.Status), tones[c.Status]})
		}
	}
	for _, revision := range r.Revisions {
		t.add(r.ProgramName, revision.Number, when(revision.CreatedAt), "", cmp.Or(revision.Message, "Saved."), "")
	}
	return t
}
