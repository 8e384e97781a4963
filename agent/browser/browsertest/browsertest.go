// Package browsertest gives tests a Chromium that the code under test did not
// start, and a stand-in for Browserbase in front of it. Both are on loopback.
package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/remote"

	"canvass/survey/testenv"
)

// The stand-in's API key, and the secret in the addresses that it hands out.
const (
	Key        = "bb-test-key"
	SigningKey = "signing-secret"
)

// Chromium is a browser that listens for CDP connections.
type Chromium struct {
	URL  string // http://127.0.0.1:PORT
	path string // of its websocket
	ctx  context.Context
}

// StartChromium starts one, with one blank page, for the length of the test.
func StartChromium(tb testing.TB) *Chromium {
	tb.Helper()
	profile := tb.TempDir()
	options := append(chromedp.DefaultExecAllocatorOptions[:], remote.WebSocket, chromedp.DisableGPU,
		chromedp.ExecPath(testenv.Program(tb, "chromium")), chromedp.UserDataDir(profile), chromedp.StartTimeout(2*time.Minute),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, _ := chromedp.NewContext(allocator)
	tb.Cleanup(func() {
		_ = chromedp.Cancel(ctx) // it may have been killed
		release()
	})
	if err := chromedp.Do(ctx); err != nil {
		tb.Fatal(err)
	}
	listening, err := os.ReadFile(filepath.Join(profile, "DevToolsActivePort"))
	if err != nil {
		tb.Fatal(err)
	}
	port, path, _ := strings.Cut(strings.TrimSpace(string(listening)), "\n")
	return &Chromium{URL: "http://127.0.0.1:" + port, path: path, ctx: ctx}
}

// Kill ends the browser as a crash would.
func (c *Chromium) Kill() { _ = chromedp.FromContext(c.ctx).Browser.Process().Kill() }

// AwaitPages waits until the browser has that many pages.
func (c *Chromium) AwaitPages(tb testing.TB, want int) {
	tb.Helper()
	pages := 0
	for deadline, tick := time.Now().Add(time.Minute), time.Tick(20*time.Millisecond); time.Now().Before(deadline); <-tick {
		targets, err := chromedp.Targets(c.ctx)
		if err != nil {
			tb.Fatal(err)
		}
		pages = 0
		for _, target := range targets {
			if target.Type == "page" {
				pages++
			}
		}
		if pages == want {
			return
		}
	}
	tb.Fatalf("the browser has %d pages, want %d", pages, want)
}

// Browserbase answers the session calls of that service. Every session is the one Chromium.
type Browserbase struct {
	URL               string
	created, released atomic.Int32
	busy, refusing    atomic.Bool
}

// StartBrowserbase starts the stand-in, for the length of the test.
func StartBrowserbase(tb testing.TB, c *Chromium) *Browserbase {
	tb.Helper()
	b, mux := &Browserbase{}, http.NewServeMux()
	mux.HandleFunc("POST /v1/sessions", b.keyed(b.create))
	mux.HandleFunc("POST /v1/sessions/{id}", b.keyed(b.release))
	socket, _ := url.Parse(c.URL + c.path)
	forward := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.Out.URL, r.Out.Host = socket, socket.Host }}
	mux.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("signingKey") != SigningKey || b.refusing.Load() {
			http.Error(w, "refused", http.StatusForbidden)
		} else {
			forward.ServeHTTP(w, r)
		}
	})
	server := httptest.NewServer(mux)
	tb.Cleanup(server.Close)
	b.URL = server.URL
	return b
}

func (b *Browserbase) keyed(handle http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-BB-API-Key") != Key {
			http.Error(w, `{"message":"Unauthorized"}`, http.StatusUnauthorized)
			return
		}
		handle(w, r)
	}
}

func (b *Browserbase) create(w http.ResponseWriter, r *http.Request) {
	var request struct{ BrowserSettings struct{ SolveCaptchas *bool } }
	switch err := json.NewDecoder(r.Body).Decode(&request); {
	case b.busy.Swap(false):
		http.Error(w, `{"message":"Too many sessions"}`, http.StatusTooManyRequests)
	case err != nil || request.BrowserSettings.SolveCaptchas == nil || *request.BrowserSettings.SolveCaptchas:
		http.Error(w, `{"message":"captcha solving was left on"}`, http.StatusBadRequest)
	default:
		fmt.Fprintf(w, `{"id":"s%d","connectUrl":"ws://%s/?signingKey=%s"}`, b.created.Add(1), r.Host, SigningKey)
	}
}

func (b *Browserbase) release(w http.ResponseWriter, r *http.Request) {
	var request struct{ Status string }
	if json.NewDecoder(r.Body).Decode(&request) == nil && request.Status == "REQUEST_RELEASE" {
		b.released.Add(1)
	}
	fmt.Fprint(w, "{}")
}

// BusyOnce makes the next request for a session get 429.
func (b *Browserbase) BusyOnce() { b.busy.Store(true) }

// RefuseConnections makes the addresses of sessions fail from now on.
func (b *Browserbase) RefuseConnections() { b.refusing.Store(true) }

// Sessions returns how many were created and how many released.
func (b *Browserbase) Sessions() (created, released int) {
	return int(b.created.Load()), int(b.released.Load())
}
