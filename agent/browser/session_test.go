package browser

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"canvass/survey"
	"canvass/survey/interview"
	"canvass/survey/interview/web"
	"canvass/survey/program"
	"canvass/survey/scenario"
	"canvass/survey/testenv"
)

// sharedBrowser saves each test the second that Chromium takes to start.
var sharedBrowser = sync.OnceValue(func() *Browser { return New(Config{}) })

func TestMain(m *testing.M) {
	status := m.Run()
	sharedBrowser().Close()
	os.Exit(status)
}

func open(tb testing.TB, b *Browser, url string) *Session {
	tb.Helper()
	testenv.Program(tb, "chromium")
	s, err := b.Open(tb.Context(), Target{URL: url})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(s.Close)
	return s
}

func preview(tb testing.TB, path string) (*interview.Program, string) {
	tb.Helper()
	s, err := program.Read(string(testenv.Read(tb, path)))
	if err != nil {
		tb.Fatal(err)
	}
	p := interview.Compile(s, interview.Options{})
	server, err := web.Serve(p)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { server.Close() })
	return p, server.SeededURL(0)
}

func serve(tb testing.TB, handler http.HandlerFunc) string {
	tb.Helper()
	server := httptest.NewServer(handler)
	tb.Cleanup(server.Close)
	return server.URL
}

// describe writes a page on one line for each item.
func describe(tb testing.TB, i survey.Interview) string {
	tb.Helper()
	page, err := i.Page(tb.Context())
	if err != nil {
		tb.Fatal(err)
	}
	var lines []string
	for _, item := range page.Items {
		parts := []string{item.Label, string(item.Type), item.Text, item.Hint, map[bool]string{true: "per column"}[item.PerColumn]}
		for _, options := range [][]survey.Option{item.Rows, item.Cols, item.Choices, item.NoAnswers} {
			var texts []string
			for _, o := range options {
				texts = append(texts, o.Text+map[bool]string{true: "_"}[o.Open])
			}
			if len(texts) > 0 {
				parts = append(parts, "["+strings.Join(texts, ",")+"]")
			}
		}
		if len(item.Errors) > 0 {
			parts = append(parts, "!"+strings.Join(item.Errors, " "))
		}
		lines = append(lines, strings.Join(strings.Fields(strings.Join(parts, " ")), " "))
	}
	if page.End != survey.NotEnded {
		lines = append(lines, strings.TrimSpace(fmt.Sprint(page.End, ": ", page.Reason)))
	}
	return strings.Join(lines, "\n")
}

func expect(tb testing.TB, i survey.Interview, want ...string) {
	tb.Helper()
	if got := describe(tb, i); got != strings.Join(want, "\n") {
		tb.Fatalf("the page shows\n%s\nwant\n%s", got, strings.Join(want, "\n"))
	}
}

type answers = map[string]survey.Answer

func submit(tb testing.TB, i survey.Interview, given answers) {
	tb.Helper()
	for label, answer := range given {
		if err := i.Answer(tb.Context(), label, answer); err != nil {
			tb.Fatal(err)
		}
	}
	if err := i.Next(tb.Context()); err != nil {
		tb.Fatal(err)
	}
}

func TestEveryQuestionTypeOfThePreview(t *testing.T) {
	p, url := preview(t, "testdata/types.xml")
	s := open(t, sharedBrowser(), url)
	expect(t, s, describe(t, p.Interview(interview.Traits{})))
	submit(t, s, answers{"one": {{Row: "Other"}}, "many": {{Row: "No idea"}}})
	if got := describe(t, s); !strings.Contains(got, "!Fill in the box beside “Other”.") || strings.Count(got, "!") != 1 {
		t.Fatalf("the page shows\n%s", got)
	}
	if err := s.Answer(t.Context(), "one", survey.Answer{{Row: "Green"}}); err == nil || err.Error() != `one does not show the option "Green"` {
		t.Errorf("got %v", err)
	}
	submit(t, s, answers{"one": {{Row: "Other", Text: "<i>Teal"}}, "many": {{Row: "Cats"}, {Row: "Dogs"}}})
	controls, err := s.Controls(t.Context())
	if err != nil || controls[len(controls)-1].Text != "Back" || s.Work(t.Context(), len(controls)-1, "") != nil {
		t.Fatalf("could not go back: %v, %v", controls, err)
	}
	submit(t, s, nil)
	expect(t, s,
		"grid single Rate <i>Teal [Taste,Else_] [Good,Poor]", "best single Best and worst per column [Tea,Coffee] [Best,Worst]",
		"ticks multi Which apply? [Home,Work] [Day,Night]", "region dropdown Where? [North,South]", "rank dropdown Rank [Cup,Mug,Glass] [1,2]")
	submit(t, s, answers{
		"grid":   {{Row: "Taste", Col: "Good"}, {Row: "Else", Col: "Poor", Text: "Smell"}},
		"best":   {{Row: "Coffee", Col: "Best"}, {Row: "Tea", Col: "Worst"}},
		"ticks":  {{Row: "Home", Col: "Day"}, {Row: "Home", Col: "Night"}, {Row: "Work", Col: "Day"}},
		"region": {{Choice: "South"}},
		"rank":   {{Row: "Glass", Choice: "1"}, {Row: "Cup", Choice: "2"}},
	})
	expect(t, s, "split number Split [Rent,Food,Other costs_]", "price decimal Price", "why text Why South?")
	submit(t, s, answers{
		"split": {{Row: "Rent", Text: "60"}, {Row: "Food", Text: "30"}, {Row: "Other costs", Text: "10"}, {Row: "Other costs", Text: "Bus"}},
		"price": {{Text: "2.5"}}, "why": {{Text: "Sun & sea"}},
	})
	expect(t, s, "summary <i>Teal / Cats, Dogs / Smell Good, Poor / Tea, Coffee / 3 / 2, 1 / 60, 30, 10 Bus / 2.5 / Sun & sea")
	shot, err := s.Screenshot(t.Context())
	if _, decodeErr := png.Decode(bytes.NewReader(shot)); err != nil || decodeErr != nil {
		t.Errorf("screenshot: %v, %v", err, decodeErr)
	}
	submit(t, s, nil)
	expect(t, s, "complete:")
}

func surveyJS(tb testing.TB) (url string, done <-chan string) {
	tb.Helper()
	modules, sent := http.FileServer(http.Dir(testenv.NodeModules(tb))), make(chan string, 16)
	return serve(tb, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/":
			http.ServeFile(w, r, filepath.Join("testdata", "surveyjs.html"))
		case "/done":
			body, _ := io.ReadAll(r.Body)
			sent <- string(body)
		default:
			modules.ServeHTTP(w, r)
		}
	}), sent
}

func TestSurveyJS(t *testing.T) {
	url, done := surveyJS(t)
	s := open(t, sharedBrowser(), url)
	expect(t, s, "intro A few questions about tea.", "age number How old are you?")
	submit(t, s, nil)
	expect(t, s, "intro A few questions about tea.", "age number How old are you? !Response required.")
	submit(t, s, answers{"age": {{Text: "40"}}})
	expect(t, s, "teas multi Which teas do you drink? [Green,Black,Oolong,Another tea_]", "milk single Do you take milk? Select one [Yes,No]")
	submit(t, s, answers{"teas": {{Row: "Black"}, {Row: "Another tea", Text: "Mint"}}, "milk": {{Row: "Yes"}}})
	expect(t, s, "rate single How do you rate each? [Taste,Price] [Good,Poor]", "region dropdown Where do you live? [North,South]",
		"score single Overall? [1,2,3]", "order ranking Rank these. [Cup,Mug,Glass] [1,2,3]", "why text Why milk?")
	submit(t, s, answers{
		"rate": {{Row: "Taste", Col: "Good"}, {Row: "Price", Col: "Poor"}}, "region": {{Choice: "South"}}, "score": {{Row: "2"}},
		"order": {{Row: "Glass", Choice: "1"}, {Row: "Cup", Choice: "2"}}, "why": {{Text: "Habit"}},
	})
	expect(t, s, "ended: That is all, thank you.")
	sent := <-done
	for _, want := range []string{
		`"age":40`, `"teas":["Black","other"]`, `"teas-Comment":"Mint"`, `"rate":{"Taste":"Good","Price":"Poor"}`,
		`"region":"South"`, `"score":2`, `"order":["Glass","Cup","Mug"]`, `"why":"Habit"`,
	} {
		if !strings.Contains(sent, want) {
			t.Errorf("SurveyJS sent %s, without %s", sent, want)
		}
	}
}

func TestAnOrdinaryForm(t *testing.T) {
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		switch {
		case r.Method == http.MethodPost && r.ParseForm() == nil:
			fmt.Fprintf(w, "<h1>Thanks</h1><pre>%s</pre>", strings.ReplaceAll(r.PostForm.Encode(), "&", " "))
		case r.URL.Path == "/form":
			fmt.Fprint(w, `<form method=post>
				<label>Your age <input name=age type=number required></label>
				<fieldset><legend>Pets</legend><label><input type=checkbox name=cat>Cat</label><label><input type=checkbox name=dog>Dog <input name=breed></label></fieldset>
				<p>Do you drive?</p><input type=radio name=car value=y id=y><label for=y>Yes</label><input type=radio name=car value=n> No
				<label for=town>Town</label><select id=town name=town><option value="">Choose<option value=1>Ely<option value=2>Rye</select>
				<h3>Rate</h3><table><tr><th><th>Good<th>Poor<tr><td>Bus<td><input type=radio name=bus value=g><td><input type=radio name=bus value=p></table>
				<input name=trap style="display:none"><button name=back>Back</button><button>Go on</button></form>`)
		default:
			fmt.Fprint(w, `<p>Welcome.</p><button onclick="location='/form'">Start</button>`)
		}
	})
	s := open(t, sharedBrowser(), url)
	expect(t, s, "Welcome. Start")
	submit(t, s, nil)
	submit(t, s, nil)
	expect(t, s, "age number Your age !Please fill out this field.", "cat multi Pets [Cat,Dog_]", "car single Do you drive? [Yes,No]",
		"town dropdown Town [Ely,Rye]", "bus single Rate [Bus] [Good,Poor]")
	submit(t, s, answers{
		"age": {{Text: "7"}}, "cat": {{Row: "Dog", Text: "Pug"}}, "car": {{Row: "No"}}, "town": {{Choice: "Rye"}}, "bus": {{Row: "Bus", Col: "Poor"}},
	})
	expect(t, s, "ended: Thanks age=7 breed=Pug bus=p car=n dog=on town=2 trap=")
}

func TestAPageThatNeverGoesOnIsAnError(t *testing.T) {
	s := open(t, sharedBrowser(), serve(t, func(w http.ResponseWriter, _ *http.Request) {
		html(w, `<form method=post><div class="comment-text">Drag the card.</div><button>Next</button></form>`)
	}))
	for range 10 {
		describe(t, s)
		if err := s.Next(t.Context()); err != nil {
			return
		}
	}
	t.Error("Next was pressed ten times on the same page")
}

func TestAnAnswerThatThePageUndoesIsPrevented(t *testing.T) {
	s := open(t, sharedBrowser(), serve(t, func(w http.ResponseWriter, _ *http.Request) {
		html(w, `<form><input name=code maxlength=3><input name=age type=number><fieldset><label><input type=checkbox name=a>Tea</label>
			<label><input type=checkbox name=b onclick="a.checked=false">None</label></fieldset><button>Next</button></form>`)
	}))
	for label, answer := range (answers{"code": {{Text: "1234"}}, "age": {{Text: "old"}}, "a": {{Row: "Tea"}, {Row: "None"}}}) {
		if err := s.Answer(t.Context(), label, answer); !errors.Is(err, scenario.ErrPrevented) {
			t.Errorf("%s: got %v", label, err)
		}
	}
}

func TestStyledInputsAreWorkedThroughTheirLabels(t *testing.T) {
	s := open(t, sharedBrowser(), serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			html(w, `<div class="exit-message"><p class="exit-message-text">Got %s, %s</p></div>`, r.FormValue("ans7.0.0"), r.FormValue("pressed"))
			return
		}
		html(w, `<style>.fir-hidden { display: none }</style><form id=primary method=post><input type=hidden name=pressed>
			<div id=question_Q1 class="question radio label_Q1"><h1 class=question-text>Tea?</h1><div class=answers-list>
			<div class=element><input type=radio class="radio fir-hidden" name=ans7.0.0 id=a value=0><label for=a>Yes</label></div>
			<div class=element><input type=radio class="radio fir-hidden" name=ans7.0.0 id=b value=1><label for=b>No</label></div>
			</div></div><input type=submit id=btn_finish value=Fertig onclick="pressed.value='pressed'"></form>`)
	}))
	expect(t, s, "Q1 single Tea? [Yes,No]")
	submit(t, s, answers{"Q1": {{Row: "No"}}})
	expect(t, s, "ended: Got 1, pressed")
}
