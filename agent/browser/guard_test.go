package browser

import (
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"

	"canvass/survey"
	"canvass/survey/testenv"
)

// elsewhere is a second origin, which counts the requests that reach it.
func elsewhere(tb testing.TB) (url string, hits *atomic.Int32) {
	tb.Helper()
	hits = new(atomic.Int32)
	return serve(tb, func(http.ResponseWriter, *http.Request) { hits.Add(1) }), hits
}

func html(w http.ResponseWriter, format string, args ...any) {
	w.Header().Set("Content-Type", "text/html")
	fmt.Fprintf(w, format, args...)
}

func TestAPanelRedirectIsNeverFollowed(t *testing.T) {
	panel, hits := elsewhere(t)
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/link" || r.URL.Path == "/redirect" && r.Method == http.MethodPost:
			http.Redirect(w, r, panel+"/?token=secret", http.StatusSeeOther)
		case r.URL.Path == "/script" && r.Method == http.MethodPost:
			html(w, `<iframe src=%q></iframe><script>window.open(%[1]q); location = %[1]q</script>`, panel)
		case r.URL.Path == "/action":
			html(w, `<form action=%q target=_blank><input name=a><button>Next</button></form>`, panel)
		default:
			html(w, `<form method=post><input name=a><button>Next</button></form>`)
		}
	})
	host := strings.TrimPrefix(panel, "http://")
	for _, path := range []string{"/redirect", "/script", "/action"} {
		s := open(t, sharedBrowser(), url+path)
		submit(t, s, nil)
		expect(t, s, "ended: The survey sends the respondent on to "+host+", which was not followed.")
	}
	if _, err := sharedBrowser().Open(t.Context(), Target{URL: url + "/link"}); err == nil || !strings.Contains(err.Error(), "redirects to "+host+",") {
		t.Errorf("got %v", err)
	}
	if hits.Load() > 0 {
		t.Errorf("the panel got %d requests", hits.Load())
	}
}

func TestEachSessionHasACleanContext(t *testing.T) {
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "seen", Value: "1"})
		html(w, `<form method=post><label>%d cookies <input name=a></label><button>Next</button></form>`, len(r.Cookies()))
	})
	for range 2 {
		s := open(t, sharedBrowser(), url)
		expect(t, s, "a text 0 cookies")
		submit(t, s, nil)
		expect(t, s, "a text 1 cookies")
	}
}

func TestWhatIsNoSurveyIsAnError(t *testing.T) {
	testenv.Program(t, "chromium")
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/login" {
			html(w, `<form><input name=user><input type=password name=word><button>Sign in</button></form>`)
		} else {
			http.Error(w, "No such survey", http.StatusNotFound)
		}
	})
	for target, want := range map[Target]string{
		{URL: url + "/login"}:       "asks for a login",
		{URL: url + "/gone"}:        "status 404: No such survey",
		{URL: "file:///survey.xml"}: "must start with http",
		{URL: url, Live: true}:      ErrLive.Error(),
	} {
		if _, err := sharedBrowser().Open(t.Context(), target); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %s", target, err, want)
		}
	}
	if err := sharedBrowser().Check(t.Context(), Target{URL: url, Live: true, AllowLive: true}); err != nil {
		t.Error(err)
	}
}

func TestAMissingBrowserSaysHowToGetOne(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	url, _ := elsewhere(t)
	if _, err := New(Config{}).Open(t.Context(), Target{URL: url}); !errors.Is(err, ErrNoBrowser) {
		t.Skipf("a browser is installed off PATH: %v", err)
	}
	err := New(Config{Browserbase: Browserbase{Key: "key"}}).Check(t.Context(), Target{URL: url})
	if err == nil || !strings.Contains(err.Error(), "cannot reach an address on this one") {
		t.Errorf("got %v", err)
	}
}

func TestIsPublic(t *testing.T) {
	for want, addresses := range map[bool]string{
		true:  "203.0.113.7 2001:db8::1",
		false: "127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.0.1 100.64.0.1 224.0.0.1 ::1 :: fe80::1 fd00::1 ::ffff:10.1.2.3 64:ff9b::a01:203",
	} {
		for address := range strings.FieldsSeq(addresses) {
			if got := isPublic(netip.AddrPortFrom(netip.MustParseAddr(address), 80)); got != want {
				t.Errorf("%s: got %v", address, got)
			}
		}
	}
}

func TestPublicOnlyKeepsTheBrowserOffTheServersNetwork(t *testing.T) {
	testenv.Program(t, "chromium")
	inside, hits := elsewhere(t)
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			fmt.Fprint(w, "Done")
			return
		}
		// The form appears once each way in has been tried.
		html(w, `<body><script>
			const socket = new Promise(done => { new WebSocket(%q).onclose = done });
			const worker = new Promise(done => { new Worker(URL.createObjectURL(new Blob(["fetch('%s').finally(() => postMessage(0))"]))).onmessage = done });
			const image = new Promise(done => { Object.assign(new Image, {onerror: done, onload: done, src: %[2]q}) });
			Promise.allSettled([socket, worker, image, fetch(%[2]q)]).then(() => {
				document.body.innerHTML = '<form method=post><input name=a><button>Next</button></form>' });
			</script>`, "ws"+strings.TrimPrefix(inside, "http"), inside)
	})
	b := New(Config{PublicOnly: true})
	t.Cleanup(b.Close)
	if _, err := b.Open(t.Context(), Target{URL: url}); !errors.Is(err, ErrPrivateAddress) {
		t.Fatalf("got %v", err)
	}
	// The survey's own port now stands for the public network.
	b.public = func(to netip.AddrPort) bool { return "http://"+to.String() == url }
	s := open(t, b, url)
	submit(t, s, answers{"a": survey.Answer{{Text: "x"}}})
	if expect(t, s, "ended: Done"); hits.Load() > 0 {
		t.Errorf("the server's network got %d requests", hits.Load())
	}
}
