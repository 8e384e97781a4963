package main

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"os"
	"strings"

	"canvass/survey/scenario"
)

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string       `xml:"name,attr"`
	Class   string       `xml:"classname,attr"`
	Seconds float64      `xml:"time,attr"`
	Failure *junitDetail `xml:"failure"`
	Error   *junitDetail `xml:"error"`
	Skipped *junitDetail `xml:"skipped"`
}

// junitDetail keeps the outcome as its type, since JUnit has three for our four.
type junitDetail struct {
	Type    scenario.Outcome `xml:"type,attr"`
	Message string           `xml:"message,attr"`
	Text    string           `xml:",chardata"`
}

// writeJUnit replaces an earlier report but no other file, since a report's name
// is easily completed to the program's.
func writeJUnit(path, program string, cases []testCase) error {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		if old, _ := os.ReadFile(path); !bytes.Contains(old, []byte("<testsuite")) {
			return fmt.Errorf("%s exists and is not a JUnit report, so it was not replaced; choose another name", path)
		}
	}
	suite := junitSuite{Name: program, Tests: len(cases)}
	for _, c := range cases {
		out := junitCase{Name: fmt.Sprintf("%s [%s]", c.title, c.id), Class: c.class, Seconds: c.Seconds}
		detail := &junitDetail{c.Outcome, c.Reason, strings.Join(c.details(program), "\n")}
		switch c.Outcome {
		case scenario.Passed:
		case scenario.Failed:
			out.Failure, suite.Failures = detail, suite.Failures+1
		case scenario.Blocked:
			out.Skipped, suite.Skipped = detail, suite.Skipped+1
		default:
			out.Error, suite.Errors = detail, suite.Errors+1
		}
		suite.Cases = append(suite.Cases, out)
	}
	data, err := xml.MarshalIndent(struct {
		XMLName xml.Name `xml:"testsuites"`
		Suite   junitSuite
	}{Suite: suite}, "", "  ")
	if err == nil {
		err = os.WriteFile(path, []byte(xml.Header+string(data)+"\n"), 0o644) //nolint:gosec // a report, for CI to read
	}
	if err != nil {
		return fmt.Errorf("write the JUnit report: %w", err)
	}
	return nil
}
