package audit_test

import (
	"path/filepath"
	"testing"

	"canvass/survey"
	"canvass/survey/testenv"
)

// TestHouseStyles audits correct programs against invented questionnaires in
// other agencies' styles and languages, then seeds faults into each.
func TestHouseStyles(t *testing.T) {
	programs, _ := filepath.Glob(filepath.Join("testdata", "styles", "*", "clean.xml"))
	for _, path := range programs {
		t.Run(filepath.Base(filepath.Dir(path)), func(t *testing.T) {
			t.Parallel()
			spec, text := readStudy(t, path)
			report := run(t, spec, text)
			if len(report.Issues)+len(report.Unchecked)+len(report.Queries) > 0 {
				t.Fatalf("false alarms:%s\nunchecked: %v\nqueries: %v", describe(report.Issues), report.Unchecked, report.Queries)
			}
			checkMutants(t, spec, text, 3, run)
			checkLogicMutants(t, spec, text)
		})
	}
}

// readStudy reads a program and the questionnaire beside it.
func readStudy(t *testing.T, program string) (*survey.Survey, string) {
	t.Helper()
	names, _ := filepath.Glob(filepath.Join(filepath.Dir(program), "questionnaire.*"))
	return readSpec(t, names[0], testenv.Read(t, names[0])), string(testenv.Read(t, program))
}
