// Package browser takes a survey in a real Chromium: one on this machine, one
// behind a CDP URL, or one hired from Browserbase.
//
// A [Session] is a survey.Interview over whatever the page shows. It has a clean
// context, never leaves the survey's origin, and releases all it holds on Close.
package browser

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/remote"
)

// patience is how long the browser may take to start, or to do any one thing.
const patience = 60 * time.Second

// Config says where browsers come from: CDPURL if it is set, else Browserbase if
// it has a key, else this machine.
type Config struct {
	Chromium    string // the program; by default it is looked for on PATH
	CDPURL      string
	Browserbase Browserbase
	Parallel    int // sessions at once; 0 suits the source

	// PublicOnly keeps the browser away from loopback, private and link-local
	// addresses, for a server whose clients choose the URL.
	PublicOnly bool
}

// Target is a survey to take.
type Target struct {
	URL string
	// Preview is set for the engine's own web pages, which are on loopback and
	// request nothing.
	Preview bool
	// Live says that the survey is in the field, and AllowLive that the user
	// asked to take it all the same.
	Live, AllowLive bool
}

// ErrLive refuses a live survey that the user has not asked to take.
var ErrLive = errors.New("the survey is live, so a walk would be recorded as a real response")

// ErrNoBrowser says that this machine has no browser.
var ErrNoBrowser = errors.New("no browser was found: install Chromium (apt install chromium, or Chrome), or set CANVASS_CDP_URL, or CANVASS_BROWSER=browserbase")

// Browser opens sessions. It starts nothing until the first, and is safe for concurrent use.
type Browser struct {
	config Config
	public addressRule

	mu     sync.Mutex
	root   context.Context // of the shared browser; nil until it is started
	stop   func()
	proxy  *proxy
	closed bool
}

// New returns a Browser. Close it when done.
func New(config Config) *Browser { return &Browser{config: config, public: isPublic} }

func (b *Browser) hosted() bool { return b.config.CDPURL == "" && b.config.Browserbase.Key != "" }

// isElsewhere reports whether the browser is on another machine.
func (b *Browser) isElsewhere() bool {
	if b.hosted() {
		return !b.config.Browserbase.isLocal()
	}
	return b.config.CDPURL != "" && !isLoopbackURL(b.config.CDPURL)
}

// parallel returns how many sessions should be open at once.
func (b *Browser) parallel() int {
	switch {
	case b.config.Parallel > 0:
		return b.config.Parallel
	case b.hosted():
		return 2 // which every plan allows
	}
	return max(2, min(runtime.NumCPU(), 8))
}

// Check returns why a target cannot be taken, as far as can be told without
// starting a browser.
func (b *Browser) Check(ctx context.Context, t Target) error {
	u, err := url.Parse(t.URL)
	switch {
	case err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https":
		return errors.New("the survey's URL must start with http:// or https://")
	case t.Live && !t.AllowLive && !t.Preview:
		return ErrLive
	case b.isElsewhere() && isLoopbackURL(t.URL):
		return errors.New("a browser on another machine cannot reach an address on this one: use a local Chromium, or give the URL of a test link")
	case b.config.PublicOnly && !t.Preview:
		if err := b.public.check(ctx, u); err != nil {
			return err
		}
	}
	if b.config.CDPURL == "" && !b.hosted() {
		_, err = b.findChromium()
	}
	return err
}

// Open starts a survey in a clean context and returns once its first page is shown.
func (b *Browser) Open(ctx context.Context, t Target) (*Session, error) {
	if err := b.Check(ctx, t); err != nil {
		return nil, err
	}
	s := newSession(t)
	open := b.openShared
	if b.hosted() {
		open = b.config.Browserbase.open
	} else if b.config.PublicOnly && !t.Preview {
		s.guard.public = b.public
	}
	err := open(ctx, s)
	if err == nil {
		err = s.begin(ctx)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// openShared gives a session its own context in the one browser.
func (b *Browser) openShared(ctx context.Context, s *Session) error {
	root, proxyAddress, err := b.shared(ctx, s.guard.public != nil)
	if err != nil {
		return err
	}
	return s.attach(ctx, root, chromedp.WithNewBrowserContext(func(p *target.CreateBrowserContextParams) {
		if proxyAddress != "" {
			p.ProxyServer, p.ProxyBypassList = proxyAddress, "<-loopback>"
		}
	}))
}

// shared returns the running browser, which it starts anew if it has died, and
// for a guarded session on this machine the proxy to use.
func (b *Browser) shared(ctx context.Context, guarded bool) (root context.Context, proxyAddress string, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return nil, "", errors.New("the browser is closed")
	}
	if b.root == nil || b.root.Err() != nil {
		b.shutDown()
		if b.root, b.stop, err = b.start(ctx); err != nil {
			return nil, "", err
		}
	}
	if !guarded || b.config.CDPURL != "" {
		return b.root, "", nil
	}
	if b.proxy == nil {
		if b.proxy, err = startProxy(b.public); err != nil {
			return nil, "", err
		}
	}
	return b.root, b.proxy.address, nil
}

func (b *Browser) start(ctx context.Context) (context.Context, func(), error) {
	if b.config.CDPURL != "" {
		return connect(ctx, b.config.CDPURL)
	}
	path, err := b.findChromium()
	if err != nil {
		return nil, nil, err
	}
	// chromedp's defaults turn background networking off, and the sandbox only for root.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.StartTimeout(patience), chromedp.WindowSize(1100, 800),
		chromedp.Flag("disable-popup-blocking", false), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true), chromedp.Flag("no-pings", true), chromedp.Flag("mute-audio", true),
		chromedp.Flag("force-webrtc-ip-handling-policy", "disable_non_proxied_udp"),
		chromedp.Flag("disable-features", "Translate,AutofillServerCommunication,OptimizationHints,MediaRouter,NetworkTimeServiceQuerying,BackForwardCache,RenderDocument"),
	)
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	root, stop, err := allocate(ctx, allocator, release)
	if err != nil {
		return nil, nil, fmt.Errorf("start %s: %w", path, err)
	}
	socket := singletonSocket(ctx, root)
	return root, func() {
		if stop(); socket != "" {
			_ = os.Remove(socket)
			_ = os.Remove(filepath.Join(filepath.Dir(socket), "SingletonCookie"))
			_ = os.Remove(filepath.Dir(socket))
		}
	}, nil
}

// singletonSocket returns the socket that Chromium keeps in a temporary folder
// outside its profile, and leaves there when it is killed. It is "" if there is none.
func singletonSocket(ctx, root context.Context) string {
	line, _ := cdp.Call(ctx, chromedp.FromContext(root).Browser, browser.GetBrowserCommandLine, cdp.Empty{})
	for _, argument := range line.Arguments {
		if profile, ok := strings.CutPrefix(argument, "--user-data-dir="); ok {
			socket, _ := os.Readlink(filepath.Join(profile, "SingletonSocket"))
			return socket
		}
	}
	return ""
}

// connect attaches to a running browser. Its URL may hold a key, which no error repeats.
func connect(ctx context.Context, cdpURL string) (context.Context, func(), error) {
	allocator, release := remote.NewAllocator(context.Background(), cdpURL)
	root, stop, err := allocate(ctx, allocator, release)
	if err == nil || ctx.Err() != nil {
		return root, stop, err
	}
	u, parseErr := url.Parse(cdpURL)
	if parseErr != nil {
		return nil, nil, errors.New("the browser's CDP URL is not a URL")
	}
	reason := err.Error()
	for _, secret := range []string{u.RawQuery, u.User.String(), strings.Trim(u.EscapedPath(), "/")} {
		if secret != "" {
			reason = strings.ReplaceAll(reason, secret, "…")
		}
	}
	return nil, nil, fmt.Errorf("connect to the browser at %s: %s", u.Host, reason)
}

// allocate starts or reaches a browser, which then outlives ctx, without opening a tab.
func allocate(ctx, allocator context.Context, release context.CancelFunc) (context.Context, func(), error) {
	quiet := func(string, ...any) {}
	root, cancel := chromedp.NewContext(allocator, chromedp.WithLogf(quiet), chromedp.WithErrorf(quiet))
	stop := func() {
		cancel()
		release()
	}
	if err := within(ctx, release, func() error { _, err := chromedp.Targets(root); return err }); err != nil {
		stop()
		return nil, nil, err
	}
	return root, stop, nil
}

// within runs work that takes no context of its own, and aborts it when ctx ends or patience runs out.
func within(ctx context.Context, abort func(), work func() error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, errSlow)
	defer cancel()
	stop := context.AfterFunc(ctx, abort)
	err := work()
	if !stop() {
		return context.Cause(ctx)
	}
	return err
}

func (b *Browser) findChromium() (string, error) {
	if b.config.Chromium != "" {
		path, err := exec.LookPath(b.config.Chromium)
		if err != nil {
			return "", fmt.Errorf("the chosen browser cannot be run: %w", err)
		}
		return path, nil
	}
	names := []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge"}
	// These systems keep their browsers off PATH.
	switch runtime.GOOS {
	case "darwin":
		names = append(names, "/Applications/Chromium.app/Contents/MacOS/Chromium", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
	case "windows":
		names = append(names, filepath.Join(os.Getenv("ProgramFiles"), `Google\Chrome\Application\chrome.exe`),
			filepath.Join(os.Getenv("ProgramFiles(x86)"), `Microsoft\Edge\Application\msedge.exe`))
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", ErrNoBrowser
}

func (b *Browser) shutDown() {
	if b.stop != nil {
		b.stop()
	}
	b.root, b.stop = nil, nil
}

// Close ends a browser that was started here and removes its profile, or leaves
// one that was connected to. Close each Session first.
func (b *Browser) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.closed = true
	if b.shutDown(); b.proxy != nil {
		b.proxy.close()
	}
}
