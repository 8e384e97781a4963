package browser

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// Browserbase is an account with that service.
type Browserbase struct {
	Key     string
	Project string // optional
	BaseURL string // by default the service's own
}

// busyFor is how long to keep asking while the account has no browser free.
const busyFor = 5 * time.Minute

func (b Browserbase) base() string {
	return strings.TrimSuffix(cmp.Or(b.BaseURL, "https://api.browserbase.com"), "/")
}

func (b Browserbase) isLocal() bool { return isLoopbackURL(b.base()) }

// open hires a browser for one session, which takes its default page.
func (b Browserbase) open(ctx context.Context, s *Session) error {
	var hired struct {
		ID         string `json:"id"`
		ConnectURL string `json:"connectUrl"`
	}
	request := map[string]any{"browserSettings": map[string]any{"solveCaptchas": false, "recordSession": false}}
	if b.Project != "" {
		request["projectId"] = b.Project
	}
	if err := b.post(ctx, "/v1/sessions", request, &hired); err != nil {
		return err
	}
	s.onClose(func() {
		// The session ends by itself on disconnect, so a failure here loses nothing.
		ctx, cancel := context.WithTimeout(context.Background(), 15*time.Second)
		defer cancel()
		_ = b.post(ctx, "/v1/sessions/"+url.PathEscape(hired.ID), map[string]any{"status": "REQUEST_RELEASE"}, &struct{}{})
	})
	root, stop, err := connect(ctx, hired.ConnectURL)
	if err != nil {
		return err
	}
	s.onClose(stop)
	var targets []*target.Info
	if err := within(ctx, stop, func() (err error) { targets, err = chromedp.Targets(root); return err }); err != nil {
		return fmt.Errorf("list the hosted browser's pages: %w", err)
	}
	if i := slices.IndexFunc(targets, func(t *target.Info) bool { return t.Type == "page" }); i >= 0 {
		return s.attach(ctx, root, chromedp.WithTargetID(targets[i].TargetID), chromedp.WithDetachOnCancel())
	}
	return s.attach(ctx, root)
}

// post calls the service, and waits while it says that there are too many sessions.
func (b Browserbase) post(ctx context.Context, path string, request, answer any) error {
	if !strings.HasPrefix(b.base(), "https://") && !b.isLocal() {
		return errors.New("the Browserbase key is sent only over HTTPS")
	}
	for deadline := time.Now().Add(busyFor); ; {
		if err := ctx.Err(); err != nil {
			return err
		}
		wait, err := b.postOnce(ctx, path, request, answer)
		if wait == 0 || time.Now().Add(wait).After(deadline) {
			return err
		}
		select {
		case <-ctx.Done():
		case <-time.After(wait):
		}
	}
}

func (b Browserbase) postOnce(ctx context.Context, path string, request, answer any) (retryAfter time.Duration, err error) {
	// A request that is under way is seen through: its answer may name a session to release.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 15*time.Second)
	defer cancel()
	body, _ := json.Marshal(request)
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, b.base()+path, bytes.NewReader(body))
	if err != nil {
		return 0, fmt.Errorf("call Browserbase: %w", err)
	}
	req.Header.Set("X-BB-API-Key", b.Key)
	req.Header.Set("Content-Type", "application/json")
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	resp, err := client.Do(req)
	if err != nil {
		return 0, fmt.Errorf("call Browserbase: %w", err)
	}
	defer resp.Body.Close()
	decoder := json.NewDecoder(io.LimitReader(resp.Body, 1<<20))
	switch {
	case resp.StatusCode == http.StatusTooManyRequests:
		seconds, _ := strconv.Atoi(resp.Header.Get("Retry-After"))
		return time.Duration(max(1, min(seconds, 60))) * time.Second, errors.New("the Browserbase plan has no browser free; try again later, or run fewer at once")
	case resp.StatusCode == http.StatusUnauthorized:
		return 0, errors.New("the key in BROWSERBASE_API_KEY was refused")
	case resp.StatusCode >= 300:
		var failure struct{ Message string }
		_ = decoder.Decode(&failure) // the status is enough
		return 0, fmt.Errorf("call Browserbase: %s", strings.TrimSpace(resp.Status+" "+failure.Message))
	}
	if err := decoder.Decode(answer); err != nil {
		return 0, fmt.Errorf("read Browserbase's answer: %w", err)
	}
	return 0, nil
}
