package browser

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// The scripts that run in each page, as one function's body.
var (
	//go:embed page/read.js
	readScript string
	//go:embed page/answer.js
	answerScript string
	//go:embed page/flow.js
	flowScript string
)

var (
	errSlow    = fmt.Errorf("the browser did not answer within %v", patience)
	errStopped = errors.New("the browser stopped or the connection to it was lost")
	// errReplaced says that the page was replaced while a script ran in it.
	errReplaced = errors.New("the page was replaced")
)

// tab is a session's hold on its browser.
type tab struct {
	ctx     context.Context // ends with the tab
	abort   func()
	target  *chromedp.Target
	guard   guard
	closers []func()
	workers sync.WaitGroup

	mu      sync.Mutex
	state   loadState
	changed chan struct{} // closed and replaced when state changes
}

// loadState is what the main frame has done.
type loadState struct {
	loading bool
	settled int    // how many navigations have finished or been given up
	leftFor string // the host of an address off the survey's origin that it was kept from
}

func (t *tab) onClose(release func()) { t.closers = append(t.closers, release) }

// Close closes the tab and its context, and releases a hired browser.
func (t *tab) Close() {
	for _, release := range slices.Backward(t.closers) {
		release()
	}
	t.closers = nil
	t.workers.Wait()
}

func (t *tab) attach(ctx, root context.Context, options ...chromedp.ContextOption) error {
	var closeTab func()
	root, t.abort = context.WithCancel(root)
	t.ctx, closeTab = chromedp.NewContext(root, append(options, chromedp.WithRuntimeDisabled())...)
	t.onClose(t.abort)
	t.onClose(closeTab)
	err := within(ctx, t.abort, func() error {
		if err := chromedp.Do(t.ctx); err != nil {
			return err
		}
		t.target = chromedp.FromContext(t.ctx).Target
		return errors.Join(chromedp.Listen(t.ctx, t.event), t.prepare())
	})
	if err != nil {
		return fmt.Errorf("open a browser tab: %w", err)
	}
	return nil
}

func call[P, R any](ctx context.Context, session cdp.Session, command cdp.Command[P, R], params P) error {
	_, err := cdp.Call(ctx, session, command, params)
	return err
}

func (t *tab) prepare() error {
	pattern := &fetch.RequestPattern{URLPattern: "*", ResourceType: network.ResourceTypeDocument}
	if t.guard.public != nil {
		pattern.ResourceType = ""
	}
	script := "(() => {'use strict';\n" + readScript + answerScript + flowScript + "\n})()"
	c := chromedp.FromContext(t.ctx)
	// A hosted browser may manage downloads itself and refuse this.
	_ = call(t.ctx, c.Browser, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorDeny, BrowserContextID: c.BrowserContextID,
	})
	return errors.Join(
		// The page is read by script, so these domains would only slow each load.
		call(t.ctx, t.target, css.Disable, cdp.Empty{}),
		call(t.ctx, t.target, dom.Disable, cdp.Empty{}),
		call(t.ctx, t.target, log.Disable, cdp.Empty{}),
		call(t.ctx, t.target, network.Disable, cdp.Empty{}),
		call(t.ctx, t.target, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script}),
		call(t.ctx, t.target, fetch.Enable, fetch.EnableParams{Patterns: []*fetch.RequestPattern{pattern}}),
	)
}

func (t *tab) isMain(frame cdp.FrameID) bool { return string(frame) == string(t.target.TargetID) }

// event runs on the connection's own goroutine, so it must not wait for the browser.
func (t *tab) event(event any) {
	switch e := event.(type) {
	case *fetch.EventRequestPaused:
		t.workers.Go(func() { t.screen(e) })
	case *page.EventJavascriptDialogOpening:
		t.workers.Go(func() {
			_ = call(t.ctx, t.target, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true})
		})
	case *page.EventFrameStartedLoading:
		if t.isMain(e.FrameID) {
			t.update(func(s *loadState) { s.loading = true })
		}
	case *page.EventDomContentEventFired:
		t.update((*loadState).settle)
	case *page.EventFrameStoppedLoading:
		if t.isMain(e.FrameID) {
			t.update((*loadState).settle)
		}
	case *inspector.EventTargetCrashed, *inspector.EventDetached:
		t.abort()
	}
}

func (s *loadState) settle() {
	if s.loading {
		s.loading, s.settled = false, s.settled+1
	}
}

// screen lets a request go out or stops it. No frame may load a page from
// another origin, which is how a survey sends a respondent back to a panel.
func (t *tab) screen(e *fetch.EventRequestPaused) {
	u, err := url.Parse(e.Request.URL)
	leaves := err != nil || e.ResourceType == network.ResourceTypeDocument && !t.guard.onOrigin(u)
	// A failure to answer means that the request or the tab has gone.
	if !leaves && (t.guard.public == nil || t.guard.public.check(t.ctx, u) == nil) {
		_ = call(t.ctx, t.target, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: e.RequestID})
		return
	}
	if leaves && err == nil && t.isMain(e.FrameID) {
		t.update(func(s *loadState) { s.leftFor = u.Host })
	}
	_ = call(t.ctx, t.target, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: network.ErrorReasonAborted})
}

func (t *tab) update(change func(*loadState)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	change(&t.state)
	close(t.changed)
	t.changed = make(chan struct{})
}

func (t *tab) load() (loadState, <-chan struct{}) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.state, t.changed
}

// await waits until the main frame is at rest after at least that many navigations.
func (t *tab) await(ctx context.Context, settled int) error {
	return t.do(ctx, func(ctx context.Context) error {
		for {
			state, changed := t.load()
			if !state.loading && state.settled >= settled {
				return nil
			}
			select {
			case <-changed:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
	})
}

// do runs work until ctx ends, the tab does, or patience runs out, and says which it was.
func (t *tab) do(ctx context.Context, work func(context.Context) error) error {
	bounded, cancel := context.WithTimeoutCause(ctx, patience, errSlow)
	defer cancel()
	defer context.AfterFunc(t.ctx, cancel)()
	switch err := work(bounded); {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case t.ctx.Err() != nil:
		return errStopped
	case bounded.Err() != nil:
		return context.Cause(bounded)
	default:
		if _, refused := errors.AsType[*cdproto.Error](err); refused {
			return err
		}
		return fmt.Errorf("%w: %w", errStopped, err)
	}
}

// run calls one of the page scripts' functions and decodes what it gives.
func (t *tab) run(ctx context.Context, result any, function string, args ...any) error {
	encoded, err := json.Marshal(append([]any{}, args...))
	if err != nil {
		return err
	}
	var answer runtime.EvaluateResult
	err = t.do(ctx, func(ctx context.Context) (err error) {
		answer, err = cdp.Call(ctx, t.target, runtime.Evaluate, runtime.EvaluateParams{
			Expression: "__canvass." + function + "(..." + string(encoded) + ")", AwaitPromise: new(true), ReturnByValue: new(true),
		})
		return err
	})
	if _, refused := errors.AsType[*cdproto.Error](err); refused {
		return fmt.Errorf("%w: %w", errReplaced, err)
	} else if err != nil {
		return err
	}
	if details := answer.ExceptionDetails; details != nil && details.Exception != nil {
		message, _, _ := strings.Cut(details.Exception.Description, "\n")
		return errors.New(strings.TrimPrefix(message, "Error: "))
	}
	return json.Unmarshal(answer.Result.Value, result)
}

// Screenshot returns the whole page as a PNG.
func (t *tab) Screenshot(ctx context.Context) (png []byte, err error) {
	err = t.do(ctx, func(ctx context.Context) (err error) {
		png, err = chromedp.FullScreenshot(100)(ctx, t.target)
		return err
	})
	return png, err
}
