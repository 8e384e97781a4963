package browser

import (
	"context"
	"errors"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"canvass/agent/browser/browsertest"
)

func walkFirstPage(t *testing.T, b *Browser) {
	t.Helper()
	_, url := preview(t, "testdata/types.xml")
	s := open(t, b, url)
	submit(t, s, answers{"one": {{Row: "Red"}}, "many": {{Row: "Cats"}}})
	if got := describe(t, s); !strings.HasPrefix(got, "grid single") {
		t.Errorf("the page shows\n%s", got)
	}
	s.Close()
}

func TestRemoteBrowsers(t *testing.T) {
	second := browsertest.StartChromium(t)
	t.Run("CDP", func(t *testing.T) {
		b := New(Config{CDPURL: second.URL})
		walkFirstPage(t, b)
		b.Close()
		second.AwaitPages(t, 1)
	})
	t.Run("Browserbase", func(t *testing.T) {
		service := browsertest.StartBrowserbase(t, second)
		service.BusyOnce()
		b := New(Config{Browserbase: Browserbase{Key: browsertest.Key, BaseURL: service.URL}})
		walkFirstPage(t, b)
		if _, err := b.Open(t.Context(), Target{URL: serve(t, http.NotFound)}); err == nil {
			t.Error("a page that is not found opened")
		}
		service.RefuseConnections()
		_, err := b.Open(t.Context(), Target{URL: service.URL})
		if err == nil || strings.Contains(err.Error(), browsertest.SigningKey) {
			t.Errorf("got %v, want an error without the connection's key", err)
		}
		if created, released := service.Sessions(); created != 3 || released != 3 {
			t.Errorf("%d sessions were created and %d released, want 3 and 3", created, released)
		}
		_, err = New(Config{Browserbase: Browserbase{Key: "wrong", BaseURL: service.URL}}).Open(t.Context(), Target{URL: service.URL})
		if err == nil || !strings.Contains(err.Error(), "BROWSERBASE_API_KEY was refused") {
			t.Errorf("got %v", err)
		}
	})
}

func TestAKilledBrowserIsAnErrorAndLeavesNothing(t *testing.T) {
	scratch, err := os.MkdirTemp("", "b") // short, since Chromium puts a socket in it
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(scratch)
	t.Setenv("TMPDIR", scratch)
	b := New(Config{})
	defer b.Close()
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			_ = chromedp.FromContext(b.root).Browser.Process().Kill()
			_ = r.ParseForm()
			<-r.Context().Done()
		}
		html(w, `<form method=post><button>Next</button></form>`)
	})
	s := open(t, b, url)
	if err := s.Next(t.Context()); !errors.Is(err, errStopped) {
		t.Errorf("got %v", err)
	}
	s.Close()
	walkFirstPage(t, b) // in a new one
	b.Close()
	if left, _ := os.ReadDir(scratch); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestACancelledStepReturnsAtOnce(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			cancel()
			_ = r.ParseForm()
			<-r.Context().Done()
		}
		html(w, `<form method=post><button>Next</button></form>`)
	})
	if err := open(t, sharedBrowser(), url).Next(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
