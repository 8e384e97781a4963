// Package audit checks a program against itself and against its questionnaire,
// by rule. What it cannot compare it lists as unchecked.
package audit

import (
	"cmp"
	"context"
	"math"
	"slices"

	"canvass/survey"
	"canvass/survey/audit/pair"
	"canvass/survey/audit/query"
	"canvass/survey/audit/uses"
	"canvass/survey/decipher/patch"
	"canvass/survey/finding"
	"canvass/survey/interview"
)

// Input is what an audit reads.
type Input struct {
	Program       *survey.Survey
	Questionnaire *survey.Survey // nil checks the program alone
	Corrections   pair.Corrections
	Engine        interview.Options // the survey's data files and quota workbook
}

// Run audits a program. It passes each finding to emit, which may be nil, as
// soon as it is final; the report holds the same findings, in line order.
func Run(ctx context.Context, in Input, emit func(finding.Finding)) (finding.Report, error) {
	a := newAuditor(in, emit)
	checkLogic := func() { a.checkLogic(ctx) }
	stages := []func(){a.checkSyntax, a.checkLabels, a.compareQuestions, a.checkQuestionList, a.checkDisplays, checkLogic, a.listLogic, a.listUnread, a.listQueries}
	switch {
	case in.Program.Format == survey.PlainText:
		a.unchecked("", "", "the file is not a Decipher or ConfirmIt program")
		stages = nil
	case in.Questionnaire == nil:
		a.unchecked("", "", "there is no questionnaire, so the program was checked only against itself")
		stages = []func(){a.checkSyntax, a.checkLabels, checkLogic, a.listLogic}
	}
	for _, stage := range stages {
		if err := ctx.Err(); err != nil {
			return finding.Report{}, err
		}
		stage()
		a.flush()
	}
	if err := ctx.Err(); err != nil {
		return finding.Report{}, err
	}
	slices.SortStableFunc(a.report.Issues, func(x, y finding.Finding) int {
		return cmp.Compare(cmp.Or(x.StartLine, math.MaxInt), cmp.Or(y.StartLine, math.MaxInt))
	})
	return a.report, nil
}

type auditor struct {
	Input
	pairing *pair.Pairing // empty without a questionnaire
	uses    *uses.Index
	file    *patch.File
	program outline
	spec    outline
	habits  habits

	pending []fault
	keys    map[string]int
	listed  map[finding.Unchecked]bool
	emit    func(finding.Finding)
	report  finding.Report
}

func newAuditor(in Input, emit func(finding.Finding)) *auditor {
	a := &auditor{
		Input: in, pairing: &pair.Pairing{}, uses: uses.Of(in.Program), file: patch.New(in.Program), program: outlineOf(in.Program),
		keys: map[string]int{}, listed: map[finding.Unchecked]bool{}, emit: emit,
		report: finding.Report{Issues: []finding.Finding{}, Unchecked: []finding.Unchecked{}, Queries: []finding.Query{}},
	}
	if in.Questionnaire != nil {
		a.pairing, a.spec = pair.Match(in.Questionnaire, in.Program, in.Corrections), outlineOf(in.Questionnaire)
		a.habits = habitsOf(in.Questionnaire, a.pairing)
		questions := len(in.Questionnaire.Questions())
		a.report.Coverage = finding.Coverage{Questions: questions, Paired: questions - len(a.pairing.Missing)}
	}
	return a
}

// unchecked lists something that was not compared, once.
func (a *auditor) unchecked(label, text, reason string) {
	if u := (finding.Unchecked{Label: label, Text: text, Reason: reason}); !a.listed[u] {
		a.listed[u] = true
		a.report.Unchecked = append(a.report.Unchecked, u)
	}
}

// listUnread lists the instructions that the questionnaire's reader did not understand.
func (a *auditor) listUnread() {
	const reason = "this instruction was not understood"
	for _, note := range a.Questionnaire.Notes {
		if note.Unread != "" {
			a.unchecked("", note.Unread, reason)
		}
	}
	for _, q := range a.Questionnaire.Questions() {
		for _, instruction := range q.Instructions {
			if instruction.Unread != "" {
				a.unchecked(a.labelOf(q), instruction.Unread, reason)
			}
		}
	}
	if a.report.Coverage.Questions == 0 {
		a.unchecked("", "", "no question was found in the questionnaire")
	}
}

func (a *auditor) listQueries() {
	a.report.Queries = append(a.report.Queries, query.Find(a.Questionnaire)...)
}

// labelOf returns the program's label for a questionnaire's question, or for want of one its own.
func (a *auditor) labelOf(spec *survey.Question) string {
	if pairs := a.pairing.Of(spec); len(pairs) > 0 {
		return pairs[0].Program.Label
	}
	return spec.Label
}
