//go:build unix

package main

import (
	"bufio"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"canvass/agent/model"
	"canvass/agent/model/modeltest"
	"canvass/session/api"
	"canvass/session/api/client"
	"canvass/session/upstream/upstreamtest"
	"canvass/survey/testenv"
	"canvass/tui/termtest"
)

const (
	serverKey  = "CANVASS_API_KEY=test-key"
	townSurvey = "<survey alt=\"Towns\">\n<text label=\"Q1\">\n  <title>Which town?</title>\n</text>\n<suspend/>\n<text label=\"Q2\">\n  <title>Why there?</title>\n</text>\n</survey>\n"
)

// served is canvass serve on a desk's folder.
type served struct {
	desk
	cmd     *exec.Cmd
	printed string
	log     string // the path of its standard error
	origin  string
	url     string // of its first survey
}

func serve(d desk, program string, args ...string) *served {
	d.tb.Helper()
	s := &served{desk: d, log: filepath.Join(d.tb.TempDir(), "log")}
	s.cmd = exec.Command(program, append([]string{"serve", d.dir, "--addr", "127.0.0.1:0"}, args...)...)
	log, err := os.Create(s.log)
	if err != nil {
		d.tb.Fatal(err)
	}
	defer log.Close()
	s.cmd.Env, s.cmd.Stderr = d.env, log
	out, err := s.cmd.StdoutPipe()
	if err == nil {
		err = s.cmd.Start()
	}
	if err != nil {
		d.tb.Fatal(err)
	}
	d.tb.Cleanup(s.kill)
	for lines := bufio.NewScanner(out); lines.Scan(); {
		s.printed += lines.Text() + "\n"
		if origin, _, found := strings.Cut(lines.Text(), "/v1/"); found {
			s.origin, s.url = strings.TrimSpace(origin), strings.Fields(lines.Text())[0]
			return s
		}
	}
	d.tb.Fatalf("serve printed %q and %q", s.printed, testenv.Read(d.tb, s.log))
	return nil
}

func serveWithKey(d desk, env ...string) *served {
	d.tb.Helper()
	d.env = append(append(d.env, serverKey), env...)
	return serve(d, binary(d.tb))
}

func (s *served) kill() {
	_ = s.cmd.Process.Kill()
	_ = s.cmd.Wait()
}

func (s *served) restart() {
	_, addr, _ := strings.Cut(s.origin, "//")
	*s = *serve(s.desk, binary(s.tb), "--addr", addr)
}

// reviewer is a user on another machine, who has the key.
func reviewer(tb testing.TB) desk {
	tb.Helper()
	d := emptyDesk(tb)
	d.env = append(d.env, serverKey)
	return d
}

func (d desk) says(want string, args ...string) {
	d.tb.Helper()
	if out := d.run(args...); !strings.Contains(out, want) {
		d.tb.Fatalf("canvass %v printed %q, want %q", args, out, want)
	}
}

// drafts puts the town survey, with one word replaced, in the user's buffer.
func (d desk) drafts(survey, old, replacement string) string {
	d.tb.Helper()
	text := strings.Replace(townSurvey, old, replacement, 1)
	d.write("edited.xml", text)
	d.says("Loaded", "draft", "load", survey, "edited.xml")
	return text
}

func TestMainJobOnARemoteSurvey(t *testing.T) {
	s, user := serveWithKey(demoDesk(t)), reviewer(t)
	want := fixedDemo(s.read(programName))
	if err := os.Rename(filepath.Join(s.dir, demoQuestionnaire), filepath.Join(user.dir, demoQuestionnaire)); err != nil {
		t.Fatal(err)
	}
	playMainJob(t, user, termtest.Options{}, s.url)
	wantText(t, s.read(programName), want)
}

func TestPickerAndEditingWhileTheServerIsDown(t *testing.T) {
	s, user := serveWithKey(newDesk(t, townSurvey)), reviewer(t)
	user.says(s.url+"  Towns", "audit", s.origin)
	term := termtest.Start(t, termtest.Options{Width: 80, Height: 24, Env: user.env}, binary(t), s.origin)
	term.WaitFor("Choose a survey", "Towns", "rev 1")
	term.Shot("picker")
	term.Type("tow\r")
	term.WaitFor("Which town?", "online")

	s.kill()
	term.WaitFor("offline")
	typeAt(term, "town?", "big ")
	term.WaitFor("1 unreviewed")
	term.Press("ctrl+s")
	term.WaitFor("enter save")
	term.Press("enter")
	term.WaitFor("Your draft is kept")
	term.Shot("offline")
	term.Kill()

	term = user.open(termtest.Options{}, s.url)
	term.WaitFor("offline", "big town")
	s.restart()
	term.WaitFor("online")
	saveByKeys(term)
	wantText(t, s.read(programName), strings.Replace(townSurvey, "town?", "big town?", 1))
}

func TestTwoReviewersSaveAtOnce(t *testing.T) {
	s := serveWithKey(newDesk(t, townSurvey))
	users, said := []desk{reviewer(t), reviewer(t)}, make([]string, 2)
	users[0].drafts(s.url, "town?", "city?")
	users[1].drafts(s.url, "there?", "that one?")
	var wg sync.WaitGroup
	for i, user := range users {
		wg.Go(func() { said[i] = user.run("draft", "save", s.url) })
	}
	wg.Wait()
	late := 0
	if strings.Contains(said[0], "Saved") {
		late = 1
	}
	if !strings.Contains(said[1-late], "as revision 2") || !strings.Contains(said[late], "not saved") || !strings.Contains(said[late], "set aside") {
		t.Fatalf("they were told %q", said)
	}
	users[late].says("1 unreviewed hunk", "draft", "restore", s.url)
	users[late].says("as revision 3", "draft", "save", s.url)
	wantText(t, s.read(programName), strings.NewReplacer("town?", "city?", "there?", "that one?").Replace(townSurvey))
}

func TestSaveWhoseAnswerIsLost(t *testing.T) {
	for _, when := range []string{"answer lost", "killed before", "killed after"} {
		t.Run(when, func(t *testing.T) {
			s, user := serveWithKey(newDesk(t, townSurvey)), reviewer(t)
			target, _ := url.Parse(s.origin)
			forward := httputil.NewSingleHostReverseProxy(target)
			forward.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
			var struck atomic.Bool
			process := s.cmd.Process
			proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.Method != http.MethodPut || struck.Swap(true) {
					forward.ServeHTTP(w, r)
					return
				}
				if when != "killed before" {
					forward.ServeHTTP(httptest.NewRecorder(), r)
				}
				if when != "answer lost" {
					_ = process.Kill()
					_, _ = process.Wait()
				}
				panic(http.ErrAbortHandler)
			}))
			defer proxy.Close()
			survey := strings.Replace(s.url, s.origin, proxy.URL, 1)
			want := user.drafts(survey, "town?", "city?")

			if when == "answer lost" {
				user.says("as revision 2", "draft", "save", survey)
			} else {
				user.says("Your draft is kept", "draft", "save", survey)
				s.restart()
				user.says("revision 2", "draft", "save", survey)
			}
			user.says("revision 2. The draft has 0 unsaved changes and 0 unreviewed hunks.\n", "draft", "status", survey)
			user.says(`"set_aside": []`, "draft", "status", survey, "--json")
			wantText(t, s.read(programName), want)
		})
	}
}

func TestServerKilledDuringChat(t *testing.T) {
	llm := modeltest.Start(t, model.Responses, patchReply("town?", "city?"))
	s, user := serveWithKey(newDesk(t, townSurvey), llm.Env()...), reviewer(t)
	process := s.cmd.Process
	llm.Add(modeltest.Reply{From: func(modeltest.Request) modeltest.Reply {
		_ = process.Kill()
		return modeltest.Reply{Cut: true}
	}}, modeltest.Say("Still here."))
	user.says("the connection was lost", "chat", s.url, "Say city")
	user.says("+  <title>Which city?", "draft", "diff", s.url)
	s.kill()
	s.restart()
	user.says("Still here.", "chat", s.url, "Go on")
	if last := llm.Last(); len(last.Users) != 2 || len(last.Results) != 1 {
		t.Errorf("after the restart the model saw %q and %q", last.Users, last.Results)
	}
}

func TestServeAlwaysNeedsAKey(t *testing.T) {
	d := newDesk(t, townSurvey)
	s, user := serve(d, binary(t)), reviewer(t)
	user.says("refused the key; set CANVASS_API_KEY", "draft", "status", s.url)
	_, rest, _ := strings.Cut(s.printed, "CANVASS_API_KEY=")
	key, _, _ := strings.Cut(rest, "\n")
	user.env = append(user.env, "CANVASS_API_KEY="+key)
	user.says("revision 1", "draft", "status", s.url)

	_ = s.cmd.Process.Signal(syscall.SIGTERM)
	err, log := s.cmd.Wait(), string(testenv.Read(t, s.log))
	if err != nil || len(key) < 20 || strings.Contains(log, key) || !strings.Contains(log, "status=401") || !strings.Contains(log, "status=200") {
		t.Errorf("it ended with %v, the key %q and the log %s", err, key, log)
	}
}

func TestServeOverTLS(t *testing.T) {
	if runtime.GOOS == "darwin" {
		t.Skip("macOS does not read SSL_CERT_FILE")
	}
	donor := httptest.NewTLSServer(nil) // for its certificate, which is valid on loopback
	donor.Close()
	key, err := x509.MarshalPKCS8PrivateKey(donor.TLS.Certificates[0].PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	d, user := newDesk(t, townSurvey), reviewer(t)
	user.write("cert.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: donor.Certificate().Raw})))
	user.write("key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
	d.env = append(d.env, serverKey)
	s := serve(d, binary(t), "--tls-cert", filepath.Join(user.dir, "cert.pem"), "--tls-key", filepath.Join(user.dir, "key.pem"))
	user.says("is not trusted", "audit", s.url)
	user.env = append(user.env, "SSL_CERT_FILE=cert.pem")
	user.says("0 findings", "audit", s.url)
}

func TestDecipherErrorsReachARemoteUser(t *testing.T) {
	platform := upstreamtest.NewDecipher(t, townSurvey)
	s, user := serveWithKey(newDesk(t, townSurvey), "DECIPHER_HOST="+platform.URL, "DECIPHER_API_KEY="+upstreamtest.Key), reviewer(t)
	user.says("is linked to", "link", s.url, upstreamtest.Project)
	want := user.drafts(s.url, "town?", "city?")
	platform.Refuse(http.StatusBadRequest, `[{"type":"survey","error":"Too short.","label":"Q1","line":2}]`)
	user.says("line 3: Q1: Too short.", "draft", "save", s.url)
	told := map[string]bool{}
	for _, status := range []int{401, 402, 403, 404, 428, 429} {
		platform.Refuse(status, "null")
		said := user.run("draft", "save", s.url)
		if !strings.Contains(said, "your draft is kept") || told[said] || s.read(programName) != townSurvey {
			t.Errorf("%d gave %q", status, said)
		}
		told[said] = true
	}
	platform.Refuse(0, "")
	user.says("The platform has it too", "draft", "save", s.url)
	wantText(t, platform.File(programName), want)
}

func TestAISDKClientCompletesATurn(t *testing.T) {
	node, modules := testenv.Program(t, "node"), testenv.NodeModules(t)
	llm := modeltest.Start(t, model.Responses,
		modeltest.Call("list_survey_files", "{}"), modeltest.Call("read_document", "{}"),
		modeltest.Reply{From: func(r modeltest.Request) modeltest.Reply {
			return modeltest.Reply{Reasoning: "It is short.", Text: fmt.Sprintf("I read %s", r.Result())}
		}})
	s, user := serveWithKey(newDesk(t, townSurvey), llm.Env()...), reviewer(t)
	user.write("turn.mjs", string(testenv.Read(t, filepath.Join("testdata", "ai_turn.mjs"))))
	if err := os.Symlink(modules, filepath.Join(user.dir, "node_modules")); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), node, "turn.mjs", s.url)
	cmd.Dir, cmd.Env = user.dir, user.env
	if out, err := cmd.CombinedOutput(); err != nil || string(out) != "I read the client's buffer\n" {
		t.Errorf("got %v: %s", err, out)
	}
}

func TestPreviewSaysWhenAPlatformIsUnsupported(t *testing.T) {
	s, user := serveWithKey(newDesk(t, townSurvey)), reviewer(t)
	c, _, err := client.New(s.origin, client.Credentials{Key: strings.TrimPrefix(serverKey, "CANVASS_API_KEY=")})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	made, err := c.CreateSurvey(t.Context(), api.NewSurvey{Name: "Elsewhere", Platform: api.Qualtrics, Content: "Which town?\n"})
	if err != nil {
		t.Fatal(err)
	}
	term := user.open(termtest.Options{Width: 200}, c.SurveyURL(made.ID))
	term.WaitFor("Which town?")
	term.Press("4")
	term.WaitFor("upstream unsupported")
	term.Press("u")
	term.WaitFor("no preview for qualtrics")
}
