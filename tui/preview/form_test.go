package preview

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"canvass/survey"
)

func TestAnAnswerComesBackFromTheFormAsItWentIn(t *testing.T) {
	rows := []survey.Option{{Label: "r1"}, {Label: "r2", Open: true}}
	cols, choices := []survey.Option{{Label: "c1"}, {Label: "c2"}}, []survey.Option{{Label: "ch1"}, {Label: "ch2"}}
	for name, c := range map[string]struct {
		item   survey.Item
		answer survey.Answer
	}{
		"open option": {survey.Item{Type: survey.Single, Rows: rows}, survey.Answer{{Row: "r2", Text: "own"}}},
		"columns":     {survey.Item{Type: survey.Multi, Cols: cols}, survey.Answer{{Col: "c1"}, {Col: "c2"}}},
		"grid":        {survey.Item{Type: survey.Single, Rows: rows, Cols: cols}, survey.Answer{{Row: "r1", Col: "c2"}, {Row: "r2", Col: "c1", Text: "own"}}},
		"per column":  {survey.Item{Type: survey.Single, Rows: rows, Cols: cols, PerColumn: true}, survey.Answer{{Row: "r1", Col: "c1"}, {Row: "r2", Col: "c2", Text: "own"}}},
		"menu":        {survey.Item{Type: survey.Dropdown, Choices: choices}, survey.Answer{{Choice: "ch2"}}},
		"ranking":     {survey.Item{Type: survey.Ranking, Rows: rows, Choices: choices}, survey.Answer{{Row: "r1", Choice: "ch2"}, {Row: "r2", Choice: "ch1"}}},
		"text":        {survey.Item{Type: survey.OpenText}, survey.Answer{{Text: "words"}}},
		"open number": {survey.Item{Type: survey.Number, Rows: rows}, survey.Answer{{Row: "r2", Text: "4"}, {Row: "r2", Text: "own"}}},
		"number grid": {survey.Item{Type: survey.Decimal, Rows: rows, Cols: cols}, survey.Answer{{Row: "r1", Col: "c2", Text: "0.5"}}},
		"opt-out":     {survey.Item{Type: survey.Number, NoAnswers: []survey.Option{{Label: "na"}}}, survey.Answer{{Row: "na"}}},
	} {
		f := newForm(survey.Page{Items: []survey.Item{c.item}}, func(string) survey.Answer { return c.answer })
		if diff := cmp.Diff(c.answer, f.questions[0].answer()); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
