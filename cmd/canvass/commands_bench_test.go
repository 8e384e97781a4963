package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"canvass/survey/testenv"
)

// releaseBinary builds canvass as it is shipped: the test binary starts more slowly.
func releaseBinary(b *testing.B) string {
	b.Helper()
	path := filepath.Join(b.TempDir(), "canvass")
	if out, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", path, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return path
}

// BenchmarkCommands times each command as a whole process: on a study of 28
// questions with a DOCX questionnaire, and on generated ones dense with routing.
func BenchmarkCommands(b *testing.B) {
	canvass := releaseBinary(b)
	tracker := filepath.Join(testenv.Studies(b), "brand-tracker")
	type study struct {
		name, questionnaire string
		spec, program       []byte
	}
	studies := []study{{"tracker", "q.docx", testenv.Read(b, filepath.Join(tracker, "questionnaire.docx")), testenv.Read(b, filepath.Join(tracker, "faulty.xml"))}}
	for _, n := range []int{100, 1000} {
		spec, program := testenv.RoutedStudy(n)
		studies = append(studies, study{fmt.Sprint(n, "_questions"), "q.txt", []byte(spec), []byte(program)})
	}
	for _, s := range studies {
		for _, line := range []string{
			"outline survey.xml", "outline Q", "audit survey.xml -q Q", "draft fix survey.xml -q Q", "simulate survey.xml -n 1000",
			"scenarios -q Q", "test survey.xml -q Q", "changes Q Q survey.xml", "report survey.xml -q Q -o report.xlsx",
		} {
			args := strings.Fields(strings.ReplaceAll(line, "Q", s.questionnaire))
			b.Run(s.name+"/"+args[0]+"_"+args[1], func(b *testing.B) {
				for b.Loop() {
					b.StopTimer()
					cmd := exec.CommandContext(b.Context(), canvass, args...)
					cmd.Dir = b.TempDir()
					err := errors.Join(
						os.WriteFile(filepath.Join(cmd.Dir, "survey.xml"), s.program, 0o600),
						os.WriteFile(filepath.Join(cmd.Dir, s.questionnaire), s.spec, 0o600))
					b.StartTimer()
					if out, _ := cmd.CombinedOutput(); err != nil || cmd.ProcessState.ExitCode() != exitClean && cmd.ProcessState.ExitCode() != exitFaults {
						b.Fatalf("%v %s", err, out)
					}
				}
			})
		}
	}
}
