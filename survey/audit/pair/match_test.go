package pair_test

import (
	"slices"
	"strings"
	"testing"

	"canvass/survey"
	"canvass/survey/audit/pair"
)

// asking makes a survey of open questions, each written "label:wording".
func asking(questions ...string) *survey.Survey {
	s := &survey.Survey{}
	for _, q := range questions {
		label, text, _ := strings.Cut(q, ":")
		s.Flow = append(s.Flow, &survey.Question{Header: survey.Header{Label: label}, Type: survey.OpenText, Text: survey.Text{Plain: text}})
	}
	return s
}

func pairs(p *pair.Pairing) string {
	var all []string
	for _, paired := range p.Pairs {
		all = append(all, paired.Spec.Label+"="+paired.Program.Label)
	}
	return strings.Join(all, " ")
}

const (
	price   = "What do you think of the price?"
	taste   = "What do you think of the taste?"
	packing = "What do you think of the packing?"
)

func TestMatch(t *testing.T) {
	for want, surveys := range map[string][2]*survey.Survey{
		"Q1=Q1 Q3=Q2":     {asking("Q1:"+price, "Q2:"+packing, "Q3:"+taste), asking("Q1:"+price, "Q2:"+taste)},
		"1=a 2=b 3=c 4=d": {asking("1:"+price, "2:Why?", "3:"+taste, "4:Why?"), asking("a:"+price, "b:Why?", "c:"+taste, "d:Why?")},
		"1=a 3=c 4=d":     {asking("1:"+price, "2:Why?", "3:"+taste, "4:Why?"), asking("a:"+price, "c:"+taste, "d:Why?")},
		"S1=QS1 S2=QS2":   {asking("S1:"+price, "S2:"+taste), asking("QS2:What did you make of the taste?", "QS1:What did you make of the price?")},
		"1=a":             {asking("1:"+price, "2:Where were you born?"), asking("a:"+price, "b:Name a famous painter.")},
	} {
		if got := pairs(pair.Match(surveys[0], surveys[1], nil)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestACorrectionFollowsItsQuestion(t *testing.T) {
	spec, program := asking("Q1:"+price, "Q2:Where were you born?"), asking("a:"+price, "b:Name your home town.")
	born := spec.Questions()[1]
	corrections := pair.Corrections{}.With(spec, born, "a").With(spec, born, "b")
	for want, revised := range map[string]*survey.Survey{
		"Q1=a Q2=b": spec,
		"Q1=a Q3=b": asking("Q1:"+price, "Q2:Do you own a kettle?", "Q3:Where were you born?"),
		"Q1=a":      asking("Q1:"+price, "Q2:Do you own a kettle?"),
	} {
		if got := pairs(pair.Match(revised, program, corrections)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if p := pair.Match(spec, program, corrections.Without(spec, born).With(spec, spec.Questions()[0], "")); len(p.Pairs) > 0 {
		t.Errorf("got %s", pairs(p))
	}
}

func TestOutOfOrder(t *testing.T) {
	if got := pair.OutOfOrder([]int{9, 1, 2, 2, 5, 0}); !slices.Equal(got, []bool{true, false, false, false, false, true}) {
		t.Errorf("got %v", got)
	}
}
