// Package client is api.Catalog and api.Backend over HTTP.
//
// Credentials go to the server's own origin and nowhere else, and never over
// plain HTTP off loopback. Only GET is retried. A request that got no answer
// fails with api.Offline.
package client

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"canvass/session/api"
)

const (
	connectTimeout = 10 * time.Second
	maxRedirects   = 5
)

// Credentials say who the user is. Either may be empty.
type Credentials struct{ Key, Org string }

// Client talks to one server.
type Client struct {
	base *url.URL // the origin, and any path before /v1
	http *http.Client
}

var _ api.Catalog = (*Client)(nil)

// IsURL reports whether a SURVEY argument names a server rather than a file.
func IsURL(arg string) bool {
	scheme, _, found := strings.Cut(strings.ToLower(arg), "://")
	return found && (scheme == "https" || scheme == "http")
}

// New returns a client for the server in address, and the id of the survey
// that the address names, which is "" for a server alone. It sends nothing.
func New(address string, who Credentials) (c *Client, surveyID string, err error) {
	base, err := url.Parse(address)
	switch {
	case err != nil || base.Hostname() == "" || !IsURL(address):
		// The address is not repeated, since it may hold a password.
		return nil, "", errors.New("that is not a server's URL; a survey's looks like https://HOST/v1/surveys/ID")
	case base.User != nil:
		return nil, "", errors.New("a URL must not hold credentials; set CANVASS_API_KEY instead")
	case base.Scheme == "http" && !api.IsLoopback(base.Hostname()):
		return nil, "", fmt.Errorf("%s would get your key and the survey over plain HTTP; use https://, or an SSH tunnel to localhost", base.Host)
	}
	prefix, rest, _ := strings.Cut(strings.TrimRight(base.Path, "/"), api.SurveysPath)
	if surveyID = strings.TrimPrefix(rest, "/"); strings.Contains(surveyID, "/") || surveyID == rest && rest != "" {
		return nil, "", fmt.Errorf("%s is not a survey; its URL looks like https://HOST/v1/surveys/ID", base.Path)
	}
	base = &url.URL{Scheme: base.Scheme, Host: strings.ToLower(base.Host), Path: strings.TrimSuffix(prefix, "/v1")}
	transport := &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: connectTimeout}).DialContext,
		TLSHandshakeTimeout: connectTimeout,
		ForceAttemptHTTP2:   true,
		IdleConnTimeout:     time.Minute,
		MaxIdleConnsPerHost: 4,
	}
	c = &Client{base: base}
	c.http = &http.Client{Transport: signer{base, who, transport}, CheckRedirect: c.checkRedirect}
	return c, surveyID, nil
}

func sameOrigin(a, b *url.URL) bool {
	port := func(u *url.URL) string {
		if p := u.Port(); p != "" {
			return p
		}
		return map[string]string{"http": "80", "https": "443"}[u.Scheme]
	}
	return a.Scheme == b.Scheme && strings.EqualFold(a.Hostname(), b.Hostname()) && port(a) == port(b)
}

// signer adds the credentials beneath http.Client, hop by hop, so that neither
// a redirect nor a stream_url can carry them off.
type signer struct {
	origin *url.URL
	who    Credentials
	*http.Transport
}

func (s signer) RoundTrip(req *http.Request) (*http.Response, error) {
	if sameOrigin(req.URL, s.origin) {
		req = req.Clone(req.Context())
		if s.who.Key != "" {
			req.Header.Set("Authorization", "Bearer "+s.who.Key)
		}
		if s.who.Org != "" {
			req.Header.Set("X-Org-Id", s.who.Org)
		}
	}
	return s.Transport.RoundTrip(req)
}

// checkRedirect lets a write be redirected only as the same write to the same
// server: as a GET it would look like a success.
func (c *Client) checkRedirect(req *http.Request, via []*http.Request) error {
	method := via[0].Method
	if len(via) > maxRedirects || method != http.MethodGet && (req.Method != method || !sameOrigin(req.URL, c.base)) {
		return http.ErrUseLastResponse
	}
	return nil
}

// Host returns the server's name, with its port.
func (c *Client) Host() string { return c.base.Host }

// SurveyURL returns the address of one of the server's surveys.
func (c *Client) SurveyURL(id string) string { return c.base.String() + api.RouteSurvey.Path(id) }

// Close lets go of idle connections.
func (c *Client) Close() { c.http.CloseIdleConnections() }

// Surveys lists the server's surveys.
func (c *Client) Surveys(ctx context.Context) ([]api.Survey, error) {
	return list[api.Survey](ctx, c.request(api.RouteSurveys))
}

// CreateSurvey adds a survey to the server.
func (c *Client) CreateSurvey(ctx context.Context, req api.NewSurvey) (api.Survey, error) {
	return call[api.Survey](ctx, c.request(api.RouteCreateSurvey).with(req))
}

// Backend returns one survey's backend. It does not ask whether there is such a survey.
func (c *Client) Backend(_ context.Context, id string) (api.Backend, error) {
	return &backend{client: c, id: id}, nil
}
