package browser

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"canvass/session/api"
)

// ErrPrivateAddress refuses an address on the network that the browser itself is in.
var ErrPrivateAddress = errors.New("the address is on this server's own network, which its browser may not visit")

// addressRule says whether a browser may connect to an address.
type addressRule func(netip.AddrPort) bool

func isPublic(address netip.AddrPort) bool {
	ip := address.Addr().Unmap()
	// Shared, reserved and benchmarking ranges, and IPv6 forms that wrap an IPv4 address.
	internal := []string{"0.0.0.0/8", "100.64.0.0/10", "192.0.0.0/24", "198.18.0.0/15", "240.0.0.0/4", "::/96", "64:ff9b::/32", "2002::/16", "fec0::/10"}
	return ip.IsGlobalUnicast() && !ip.IsPrivate() &&
		!slices.ContainsFunc(internal, func(prefix string) bool { return netip.MustParsePrefix(prefix).Contains(ip.WithZone("")) })
}

// check resolves a URL's host and refuses it unless every address is allowed.
func (allowed addressRule) check(ctx context.Context, u *url.URL) error {
	ips, err := net.DefaultResolver.LookupNetIP(ctx, "ip", u.Hostname())
	if err != nil {
		return fmt.Errorf("find %s: %w", u.Hostname(), err)
	}
	port, _ := strconv.ParseUint(portOf(u), 10, 16)
	for _, ip := range ips {
		if !allowed(netip.AddrPortFrom(ip.Unmap(), uint16(port))) {
			return fmt.Errorf("%s: %w", u.Host, ErrPrivateAddress)
		}
	}
	return nil
}

func portOf(u *url.URL) string {
	switch {
	case u.Port() != "":
		return u.Port()
	case u.Scheme == "https":
		return "443"
	}
	return "80"
}

func isLoopbackURL(address string) bool {
	u, err := url.Parse(address)
	return err == nil && api.IsLoopback(u.Hostname())
}

// guard decides which of a session's requests go out.
type guard struct {
	start  *url.URL
	public addressRule // nil allows any address
}

// onOrigin reports whether a URL is the survey's. Moving up to HTTPS on the usual ports stays on it.
func (g guard) onOrigin(u *url.URL) bool {
	upgraded := g.start.Scheme == "http" && portOf(g.start) == "80" && u.Scheme == "https" && portOf(u) == "443"
	return strings.EqualFold(u.Hostname(), g.start.Hostname()) && (upgraded || u.Scheme == g.start.Scheme && portOf(u) == portOf(g.start))
}
