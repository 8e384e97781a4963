package web

import (
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"canvass/survey/interview"
	"canvass/survey/program"
)

func start(t *testing.T, flow string) *Server {
	t.Helper()
	s, err := program.Read(`<survey extraVariables="name">` + flow + "</survey>")
	if err != nil {
		t.Fatal(err)
	}
	server, err := Serve(interview.Compile(s, interview.Options{}))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { server.Close() })
	return server
}

// fetch gets a page or, with a form, posts it.
func fetch(t *testing.T, address, host string, form url.Values) (int, string) {
	t.Helper()
	method := http.MethodGet
	if form != nil {
		method = http.MethodPost
	}
	request, _ := http.NewRequestWithContext(t.Context(), method, address, strings.NewReader(form.Encode()))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Host = host
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(body)
}

func TestProgramTextCannotRunOrLoadAnything(t *testing.T) {
	const hostile = `<b onclick="run()">Bold</b><script>run()</script><img src="/outside"/><a href="javascript:run()">link</a>` +
		`<style>@import "/outside";</style><iframe src="/outside"></iframe>&lt;/form&gt;&lt;svg onload=run()&gt;<input name="state"/>`
	s := start(t, `<html label="h">${name}`+hostile+`</html><select label='Q"x'><title>`+hostile+`</title><row label="r1">`+hostile+
		`</row><col label="c1">"`+hostile+`</col><choice label="ch1">`+hostile+`</choice></select>`)
	_, page := fetch(t, s.URL()+"?name="+url.QueryEscape(`<img src=/outside onerror=run()>`), "", nil)
	_, body, _ := strings.Cut(page, "<body>")
	for _, tag := range regexp.MustCompile(`<[^>]*>`).FindAllString(body, -1) {
		if regexp.MustCompile(`^<(script|img|a |style|iframe|svg)|/outside|run\(\)|Q"x`).MatchString(regexp.MustCompile(`aria-label="[^"]*"`).ReplaceAllString(tag, "")) {
			t.Errorf("the page has %s", tag)
		}
	}
	if !strings.Contains(body, "<b>Bold</b>") || strings.Count(page, "</form>") != 1 || strings.Count(page, `name="state"`) != 1 {
		t.Errorf("got %s", page)
	}
}

func TestAPageSentAgainReplacesWhatFollowedIt(t *testing.T) {
	s := start(t, `<number label="Age" optional="0" title="Age?"/><suspend/><term cond="Age.val lt 18"/><text label="Job" title="At [pipe: Age]?"/>`)
	_, page := fetch(t, s.URL(), "", nil)
	state := regexp.MustCompile(`name="state" value="([^"]+)"`).FindStringSubmatch(page)[1]
	for _, c := range [][2]string{{"x", `label_Age hasError`}, {"9", `data-end="terminate"`}, {"40", "At 40?"}, {"41", "At 41?"}} {
		if _, page := fetch(t, s.URL(), "", url.Values{"state": {state}, "ans0.0.0": {c[0]}}); !strings.Contains(page, c[1]) {
			t.Errorf("after %s: got %s", c[0], page)
		}
	}
}

func TestOnlyTheSurveysOwnLinkAnswers(t *testing.T) {
	s := start(t, "")
	for _, c := range []struct {
		address, host string
		form          url.Values
		want          int
	}{
		{s.URL(), "localhost:9000", nil, http.StatusOK},
		{s.URL(), "rebound.example", nil, http.StatusForbidden},
		{s.URL() + "x", "", nil, http.StatusNotFound},
		{s.URL(), "", url.Values{"state": {"gone.1"}}, http.StatusGone},
	} {
		if got, _ := fetch(t, c.address, c.host, c.form); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
