package audit

import "canvass/survey/finding"

// Structure is Run without the checks of logic, which take seconds on a large program.
func Structure(in Input) finding.Report {
	a := newAuditor(in, nil)
	a.compareQuestions()
	a.checkQuestionList()
	a.flush()
	return a.report
}
