package local_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"canvass/agent/local"
	"canvass/session/api"
	"canvass/session/upstream"
	"canvass/session/upstream/upstreamtest"
	"canvass/survey/testenv"
)

const linkedProgram = "<survey>\r\n<text label=\"Q1\"/>\r\n</survey>\r\n"

// linked is a survey on disk that is tied to a stand-in.
type linked struct {
	*local.Backend
	t       *testing.T
	path    string
	account upstream.Integration
}

func link(t *testing.T, account upstream.Integration) *linked {
	t.Helper()
	l := &linked{t: t, path: filepath.Join(t.TempDir(), "study.xml"), account: account}
	l.check(os.WriteFile(l.path, []byte(linkedProgram), 0o600))
	var err error
	l.Backend, err = local.Open(l.path, local.Options{Upstream: local.Upstream{
		Links:       upstream.Links(filepath.Join(t.TempDir(), "links.json")),
		Integration: func(string) (upstream.Integration, error) { return l.account, nil },
	}})
	l.check(err)
	t.Cleanup(l.Close)
	_, err = l.UpdateSurvey(t.Context(), api.SurveyPatch{IntegrationID: api.To("main"), UpstreamSurveyID: api.To(upstreamtest.Project)})
	l.check(err)
	return l
}

func linkToDecipher(t *testing.T) (*linked, *upstreamtest.Decipher) {
	t.Helper()
	d := upstreamtest.NewDecipher(t, strings.ReplaceAll(linkedProgram, "\r", ""))
	return link(t, upstream.Integration{Platform: api.Decipher, Host: d.URL, APIKey: upstreamtest.Key}), d
}

func (l *linked) check(err error) {
	l.t.Helper()
	if err != nil {
		l.t.Fatal(err)
	}
}

func (l *linked) save(text string) (api.Saved, error) {
	l.t.Helper()
	tip, err := l.Tip(l.t.Context())
	l.check(err)
	return l.Save(l.t.Context(), api.SaveRequest{Text: text, BaseRevision: tip.Number})
}

// refused checks that a Save fails for a reason, and leaves the file alone.
func (l *linked) refused(text, reason string) api.Details {
	l.t.Helper()
	before := string(testenv.Read(l.t, l.path))
	_, err := l.save(text)
	if !api.HasCode(err, api.UpstreamPushFailed) || !strings.Contains(err.Error(), reason) || strings.Contains(err.Error(), l.account.APIKey) {
		l.t.Fatalf("got %v, want a failed push that says %q", err, reason)
	}
	if after := string(testenv.Read(l.t, l.path)); after != before {
		l.t.Errorf("the file became %q", after)
	}
	return api.AsError(err).Details
}

func (l *linked) pushes(d *upstreamtest.Decipher, text string) {
	l.t.Helper()
	if saved, err := l.save(text); err != nil || !saved.Pushed || d.File("survey.xml") != text || string(testenv.Read(l.t, l.path)) != text {
		l.t.Fatalf("got %+v, %v; the platform has %q", saved, err, d.File("survey.xml"))
	}
}

func TestLinkedSaveNeverOverwritesAnUpstreamEdit(t *testing.T) {
	l, d := linkToDecipher(t)
	l.pushes(d, "one")
	l.check(os.WriteFile(l.path, []byte("changed by git"), 0o600))
	l.pushes(d, "two")

	for _, theirs := range []string{"one", "theirs"} { // going back is an edit too
		d.SetFile("survey.xml", theirs)
		l.refused("three", "canvass pull")
	}
	if tip, err := l.Pull(t.Context()); err != nil || tip.Text != "theirs" {
		t.Fatalf("got %+v, %v", tip, err)
	}
	l.pushes(d, "three")

	d.LoseNextReply()
	l.refused("four", "no answer")
	l.pushes(d, "five")
}

func TestLinkedSaveLeavesAFieldedSurvey(t *testing.T) {
	l, d := linkToDecipher(t)
	for _, state := range []string{"live", "closed"} {
		d.SetState(state)
		l.refused("new", "is "+state)
	}
}

func TestEachDecipherErrorIsExplained(t *testing.T) {
	l, d := linkToDecipher(t)
	for status, reason := range map[int]string{
		302: "redirect", 402: "calls are spent", 403: "no access", 404: "no project", 428: "hibernated", 429: "too many", 500: "500",
	} {
		d.Refuse(status, "null")
		if got := l.refused("new", reason); got.UpstreamStatus != status || got.Platform != api.Decipher {
			t.Errorf("%d gave %+v", status, got)
		}
	}
	for extra, want := range map[string][]api.PlatformError{
		`null`:                   nil,
		`{"error":"No survey."}`: {{Message: "No survey."}},
		`[{"type":"parse","message":"Bad tag.","line":0,"column":4,"file":"survey.xml"},{"type":"survey","error":"No rows.","label":"Q1","line":"6"},
		  {"type":"survey","error":"No title.","label":null},{"type":"parse","message":"Bad.","line":2,"file":"lib.xml"}]`: {
			{Message: "Bad tag.", Line: 1, Column: 5}, {Message: "Q1: No rows.", Line: 7, Label: "Q1"}, {Message: "No title."}, {Message: "lib.xml, line 3: Bad."},
		},
	} {
		d.Refuse(400, extra)
		if diff := cmp.Diff(want, l.refused("new", "refused the file").Errors); diff != "" {
			t.Error(diff)
		}
	}
	l.account.APIKey = "a-wrong-key"
	l.refused("new", "does not accept the API key")
}

func TestLinksAreCheckedBeforeTheyAreKept(t *testing.T) {
	l, _ := linkToDecipher(t)
	for _, patch := range []api.SurveyPatch{{UpstreamSurveyID: api.To("a/../b")}, {UpstreamSurveyID: api.To("a?b")}, {PreviewURL: api.To("file:///x")}} {
		if _, err := l.UpdateSurvey(t.Context(), patch); !api.HasCode(err, api.InvalidRequest) {
			t.Errorf("%+v gave %v", patch, err)
		}
	}
	l.account.Host = "http://decipher.invalid"
	if _, err := l.account.Open(upstreamtest.Project); err == nil || !strings.Contains(err.Error(), "https") {
		t.Errorf("plain HTTP off loopback gave %v", err)
	}
	s, err := l.UpdateSurvey(t.Context(), api.SurveyPatch{UpstreamSurveyID: api.To("")})
	if _, pullErr := l.Pull(t.Context()); err != nil || s.Linked() || !api.HasCode(pullErr, api.NotLinked) {
		t.Errorf("after unlinking: %+v, %v, %v", s, err, pullErr)
	}
}

func TestFilesMoveToThePlatformAndBack(t *testing.T) {
	l, d := linkToDecipher(t)
	ctx := t.Context()
	css, err := l.AddFile(ctx, api.Upload{Name: "a b.css", Data: []byte("one"), Visibility: api.Public, Hosting: api.OnPlatform})
	if err != nil || string(css.URL) != d.URL+"/survey/"+upstreamtest.Project+"/a%20b.css" || d.File("static/a b.css") != "one" {
		t.Fatalf("got %+v, %v", css, err)
	}
	_, err = l.AddFile(ctx, api.Upload{Name: css.Name, Data: []byte("two"), Overwrite: true})
	if l.check(err); d.File("static/a b.css") != "two" {
		t.Error("a write did not reach the platform")
	}
	d.SetFile("static/a b.css", "theirs")
	if _, err := l.RestoreFile(ctx, css.ID, 1); !api.HasCode(err, api.UpstreamPushFailed) {
		t.Errorf("writing over their edit gave %v", err)
	}
	d.SetState("live")
	if _, err := l.MoveFile(ctx, css.ID, api.OwnStore); !api.HasCode(err, api.UpstreamPushFailed) {
		t.Errorf("taking a file from a live survey gave %v", err)
	}
	d.SetState("dev")
	css, err = l.MoveFile(ctx, css.ID, api.OwnStore)
	if data, _ := l.FileContent(ctx, css.ID); err != nil || css.URL != "" || string(data) != "theirs" || d.File("static/a b.css") != "" {
		t.Errorf("got %+v holding %q, %v", css, data, err)
	}
	if _, err := l.AddFile(ctx, api.Upload{Name: "survey.xml", Data: []byte("x"), Hosting: api.OnPlatform}); !api.HasCode(err, api.Forbidden) {
		t.Errorf("a file in the program's place gave %v", err)
	}
}

// previews checks a preview, written as its status, then its URL or else its reason.
func (l *linked) previews(want string) func(api.Preview, error) api.Preview {
	return func(p api.Preview, err error) api.Preview {
		l.t.Helper()
		status, rest, _ := strings.Cut(want, " ")
		if err != nil || string(p.Status) != status || !strings.Contains(fmt.Sprint(p.URL, p.Reason), rest) || (p.URL != "") != (status == "ready") {
			l.t.Errorf("got %+v, %v; want %s", p, err, want)
		}
		return p
	}
}

func TestDecipherPreview(t *testing.T) {
	l, d := linkToDecipher(t)
	ctx := t.Context()
	l.previews("ready /survey/" + upstreamtest.Project)(l.StartPreview(ctx, false))
	d.SetPage(`<input type="password">`)
	l.previews("blocked login")(l.StartPreview(ctx, false))
	l.previews("blocked login")(l.Preview(ctx))
	d.SetState("closed")
	l.previews("blocked closed")(l.Preview(ctx))
	d.SetState("live")
	_, err := l.UpdateSurvey(ctx, api.SurveyPatch{PreviewURL: api.To(d.URL + "/mine")})
	if l.check(err); !l.previews("ready /mine")(l.StartPreview(ctx, true)).Live {
		t.Error("the survey is not marked as live")
	}
}

func TestConfirmItIsPulledAndPreviewedButNotPushed(t *testing.T) {
	const export = `<Project ID="p1"><Name>Tea &amp; more</Name></Project>`
	c, ctx := upstreamtest.NewConfirmIt(t, export), t.Context()
	l := link(t, upstream.Integration{Platform: api.ConfirmIt, Host: c.URL, Username: "me", Password: upstreamtest.Password})
	if tip, err := l.Pull(ctx); err != nil || tip.Text != export {
		t.Fatalf("got %+v, %v", tip, err)
	}
	l.previews("blocked launched")(l.Preview(ctx))
	l.previews("preparing")(l.StartPreview(ctx, false))
	l.previews("preparing")(l.Preview(ctx))
	c.Finish("Complete")
	l.previews("ready /test/1")(l.Preview(ctx))
	l.previews("ready /test/1")(l.StartPreview(ctx, false))
	l.previews("preparing")(l.StartPreview(ctx, true))
	c.Finish("Error")
	l.previews("blocked q3 has no answers")(l.Preview(ctx))

	if saved, err := l.save(export + "\n"); err != nil || saved.Pushed || !strings.Contains(saved.Notice, "ConfirmIt was not updated") {
		t.Errorf("got %+v, %v", saved, err)
	}
	l.account.Password = "wrong"
	l.previews("blocked Access denied")(l.StartPreview(ctx, false))
}
