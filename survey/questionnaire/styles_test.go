package questionnaire_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"canvass/survey"
	"canvass/survey/route"
	"canvass/survey/testenv"
)

const drinks = `S1 number 16..99: How old are you?
terminate if S1 < 18
S2 multi shuffled: Which of these have you bought in the past month? | 1=Coffee | 2=Tea | 97=Other (please specify) anchored | 99=None of these anchored exclusive
terminate if S2 = 99
Q1 single if S2 = 1: How many cups do you drink a day? | 1=1 to 2 | 2=3 to 4 | 3=5 or more
Q2 single: How would you rate your usual shop on each of these? | 1=Price | 2=Service || 3=Good || 2=Fair || 1=Poor
Q3 text: What could the shop do better?
`

func TestHouseStylesMeanTheSame(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/drinks.txtar")
	if err != nil {
		t.Fatal(err)
	}
	paths, err := filepath.Glob("testdata/drinks/*")
	if err != nil || len(paths) == 0 {
		t.Fatal("no Word files: ", err)
	}
	for _, path := range paths {
		archive.Files = append(archive.Files, txtar.File{Name: filepath.Base(path), Data: testenv.Read(t, path)})
	}
	for _, file := range archive.Files {
		t.Run(file.Name, func(t *testing.T) {
			if got := logic(read(t, file.Name, file.Data)); got != drinks {
				t.Errorf("read as:\n%s", got)
			}
		})
	}
}

// logic writes a line for each question and terminate, with all that an audit compares.
func logic(s *survey.Survey) string {
	var b strings.Builder
	add := func(when bool, format string, args ...any) {
		if when {
			fmt.Fprintf(&b, format, args...)
		}
	}
	for n := range s.All() {
		cond := ""
		if c := n.Head().Cond; c != nil && c.Rule == nil {
			cond = " if ?"
		} else if c != nil {
			cond = " if " + route.Describe(c.Rule)
		}
		switch n := n.(type) {
		case *survey.Terminate:
			add(true, "terminate%s\n", cond)
		case *survey.Jump:
			add(true, "jump%s\n", cond)
		case *survey.Question:
			add(true, "%s %s", n.Label, n.Type)
			if l := n.Limits; l.Min != nil && l.Max != nil {
				add(true, " %v..%v", *l.Min, *l.Max)
			}
			add(n.Rows.Order == survey.Shuffled, " shuffled")
			add(true, "%s: %s", cond, n.Text.Plain)
			for i, c := range append(n.Rows.Cells, n.Cols.Cells...) {
				add(i >= len(n.Rows.Cells), " |")
				add(i < len(n.Rows.Cells), " ")
				add(true, "| %s=%s", c.Code, c.Text.Plain)
				add(c.Anchored, " anchored")
				add(c.Exclusive, " exclusive")
			}
			add(n.Doubt != "", " (doubt: %s)", n.Doubt)
			add(true, "\n")
		}
	}
	return b.String()
}
