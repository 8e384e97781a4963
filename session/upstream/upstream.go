// Package upstream talks to the survey platforms, and remembers which project
// each survey is linked to. Credentials go only to the configured host, never
// over plain HTTP off loopback, and never into an error. No call overwrites a
// survey that is in the field.
package upstream

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"canvass/session/api"
)

// timeout allows for a platform that compiles a large program before it answers.
const timeout = 2 * time.Minute

// Integration is an account on a platform, as the user's settings describe it.
type Integration struct {
	Platform api.Platform `toml:"platform"`
	// Host is a host name, or an origin such as https://example.com:8443.
	Host     string `toml:"host"`
	APIKey   string `toml:"api_key"`  // Decipher
	Username string `toml:"username"` // ConfirmIt
	Password string `toml:"password"` // ConfirmIt
}

// Project is one survey on a platform: a *Decipher or a *ConfirmIt.
type Project interface {
	// Program downloads the survey's source.
	Program(ctx context.Context) ([]byte, error)
}

// Open returns the client for one of the account's projects. It sends nothing.
func (in Integration) Open(project string) (Project, error) {
	if project == "" || strings.ContainsFunc(project, func(r rune) bool { return !plain(r) }) ||
		strings.Contains("/"+project+"/", "//") {
		return nil, fmt.Errorf("%q is not a project's id, which is like selfserve/1a/123456 or p1234567", project)
	}
	switch in.Platform {
	case api.Decipher:
		origin, err := originOf(cmp.Or(in.Host, "selfserve.decipherinc.com"))
		if err == nil && in.APIKey == "" {
			err = errors.New("there is no Decipher key: set DECIPHER_API_KEY, or api_key in the settings")
		}
		return &Decipher{origin: origin, key: strings.TrimSpace(in.APIKey), path: project}, err
	case api.ConfirmIt:
		origin, err := originOf(in.Host)
		if err == nil && (in.Username == "" || in.Password == "") {
			err = errors.New("a ConfirmIt integration needs a username and a password in the settings")
		}
		return &ConfirmIt{origin: origin, username: in.Username, password: in.Password, project: project}, err
	default:
		return nil, fmt.Errorf("an integration's platform must be %s or %s, not %q", api.Decipher, api.ConfirmIt, in.Platform)
	}
}

func plain(r rune) bool {
	return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || r == '/' || r == '_' || r == '-'
}

func originOf(host string) (string, error) {
	if !strings.Contains(host, "://") {
		host = "https://" + host
	}
	u, err := url.Parse(host)
	if err != nil || u.Host == "" || u.User != nil {
		return "", errors.New("the platform's host must be a plain host name, such as selfserve.decipherinc.com")
	}
	if u.Scheme != "https" && (u.Scheme != "http" || !api.IsLoopback(u.Hostname())) {
		return "", fmt.Errorf("%s must be reached over https, or the credentials would travel in the clear", u.Host)
	}
	return u.Scheme + "://" + u.Host, nil
}

// Error is a platform's refusal, or a refusal on its behalf.
type Error struct {
	Status  int // of the platform's answer; 0 if there was none
	Message string
	// Faults are the platform's reasons for refusing a program.
	Faults []api.PlatformError
}

func (e *Error) Error() string { return e.Message }

// answer is a whole HTTP response.
type answer struct {
	status   int
	location string
	body     []byte
}

// send makes one request. It follows no redirect, which could carry a key elsewhere.
func send(ctx context.Context, method, address string, header http.Header, body io.Reader) (answer, error) {
	req, err := http.NewRequestWithContext(ctx, method, address, body)
	if err != nil {
		return answer{}, err
	}
	req.Header = header
	client := http.Client{Timeout: timeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	resp, err := client.Do(req)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return answer{}, fmt.Errorf("no answer from %s: %w", req.URL.Host, failure.Err)
	} else if err != nil {
		return answer{}, err
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(io.LimitReader(resp.Body, api.MaxJSONSize+1))
	if err != nil {
		return answer{}, fmt.Errorf("the answer from %s was cut short: %w", req.URL.Host, err)
	} else if len(data) > api.MaxJSONSize {
		return answer{}, fmt.Errorf("the answer from %s is larger than the limit of %d MB", req.URL.Host, api.MaxJSONSize>>20)
	}
	return answer{resp.StatusCode, resp.Header.Get("Location"), data}, nil
}

// conceal takes a secret out of what a platform said, should it echo one.
func conceal(text, secret string) string { return strings.ReplaceAll(text, secret, "…") }
