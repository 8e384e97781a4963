package interview

import (
	"fmt"
	"strings"
	"testing"

	"canvass/survey"
)

const teas = `<samplesources><samplesource list="0"><exit cond="terminated" url="https://panel.example/?key=secret"/>
<exit cond="qualified">Thanks</exit></samplesource></samplesources>
<checkbox label="Teas" atleast="1" title="Which?">` + abc + `</checkbox><suspend/>
<term label="onlyC" cond="Teas.r3"/>
<marker label="m" name="drinker"/><number label="Count" where="execute" title="?"><exec>Count.val = Teas.count; p["a b"] = [None, "&lt;i&gt;"]</exec></number>
<text label="Why" cond="Teas.count == 1" title="Why?"/>
<radio label="Best" rowCond="Teas[row]" title="Best of [pipe: Teas]?">` + abc + `</radio><suspend/>
<number label="Code" optional="0" title="?"><validate>if this.val != 42: error('No')</validate></number>`

func answerAndGo(t *testing.T, i *Interview, label string, rows ...string) survey.Page {
	t.Helper()
	var answer survey.Answer
	for _, row := range rows {
		answer = append(answer, survey.Mark{Row: row})
	}
	if err := i.Answer(t.Context(), label, answer); err != nil {
		t.Fatal(err)
	}
	if err := i.Next(t.Context()); err != nil {
		t.Fatal(err)
	}
	page, _ := i.Page(t.Context())
	return page
}

func TestAnInterviewByHand(t *testing.T) {
	i := compileFlow(t, teas).Interview(Traits{})
	if page := answerAndGo(t, i, "Teas"); len(page.Items[0].Errors) != 1 || i.Back() {
		t.Fatalf("got %+v", page)
	}
	if page := answerAndGo(t, i, "Teas", "r3"); page.End != survey.Terminated || strings.Contains(page.Reason, "secret") || !i.Back() {
		t.Fatalf("got %+v", page)
	}
	page := answerAndGo(t, i, "Teas", "r1", "r2")
	if item := page.Items[0]; item.Text != "Best of A, B?" || len(item.Rows) != 2 || i.Answer(t.Context(), "Best", survey.Answer{{Row: "r3"}}) == nil {
		t.Fatalf("got %+v", page)
	}
	r := i.Respondent()
	got := fmt.Sprint(r.Variables(), r.Markers(), r.Explain())
	for _, want := range []string{"{Count 2 5} {p.a b [None, '<i>'] 0}", "[drinker]", "Why 6 skipped Teas.count == 1 is false (Teas: r1 (A), r2 (B))", "Best.r3 7 hidden Teas[row] is false"} {
		if !strings.Contains(got, want) {
			t.Errorf("got %s, without %s", got, want)
		}
	}
	answerAndGo(t, i, "Best", "r2")
	if i.Back(); len(i.Entered("Best")) != 1 || !i.Back() || len(i.Respondent().Markers()) > 0 {
		t.Fatal("Back must remember answers and undo their effects")
	}
	if answerAndGo(t, i, "Teas", "r1"); len(i.Entered("Best")) > 0 {
		t.Error("an option that is now masked is still entered")
	}
	for range 2 {
		i.Fill()
		_ = i.Next(t.Context())
	}
	if page, _ := i.Page(t.Context()); page.End != survey.Complete || page.Reason != "Thanks" || i.Next(t.Context()) == nil {
		t.Errorf("got %+v", page)
	}
}

func TestResumeStaysOnThePage(t *testing.T) {
	i := compileFlow(t, teas).Interview(Traits{})
	answerAndGo(t, i, "Teas", "r1", "r2")
	for _, c := range []struct{ old, edit, want string }{
		{"Best of", "Top of", "Top of A, B?"},
		{`<checkbox label="Teas"`, `<text label="New" optional="0" title="?"/><suspend/><checkbox label="Teas"`, "Best of A, B?"},
		{`label="Best"`, `label="Best" cond="0"`, "?"},
	} {
		page, _ := i.Resume(compileFlow(t, strings.Replace(teas, c.old, c.edit, 1))).Page(t.Context())
		if len(page.Items) != 1 || page.Items[0].Text != c.want {
			t.Errorf("after %q: got %+v", c.edit, page)
		}
	}
}

func TestSeekSaysWhatStandsInTheWay(t *testing.T) {
	p := compileFlow(t, teas+"\n"+ask("Never if Teas.r3"))
	if _, err := p.Seek(t.Context(), p.LabelAt(9)); err == nil || !strings.HasSuffix(err.Error(), "shown Never; the nearest was turned away at line 9") {
		t.Errorf("got %v", err)
	}
}
