package browser

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httputil"
	"net/netip"
	"syscall"
	"time"
)

// proxy carries all of a local browser's connections and refuses those to an
// address that is not allowed. Since it checks the address as it connects, it
// also stops sockets, workers, and a name that resolves differently the second time.
type proxy struct {
	address   string
	server    http.Server
	dialer    net.Dialer
	transport http.Transport
}

func startProxy(allowed addressRule) (*proxy, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("start the browser's proxy: %w", err)
	}
	p := &proxy{address: listener.Addr().String()}
	p.dialer = net.Dialer{Timeout: 30 * time.Second, Control: func(_, address string, _ syscall.RawConn) error {
		if to, err := netip.ParseAddrPort(address); err != nil || !allowed(to) {
			return ErrPrivateAddress
		}
		return nil
	}}
	p.transport = http.Transport{DialContext: p.dialer.DialContext, IdleConnTimeout: 30 * time.Second}
	forward := &httputil.ReverseProxy{
		Rewrite:      func(r *httputil.ProxyRequest) { r.Out.URL.RawQuery = r.In.URL.RawQuery },
		Transport:    &p.transport,
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) { refuse(w, err) },
	}
	p.server = http.Server{ReadHeaderTimeout: 10 * time.Second, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodConnect {
			p.tunnel(r.Context(), w, r.Host)
		} else {
			forward.ServeHTTP(w, r)
		}
	})}
	go p.server.Serve(listener) //nolint:errcheck // it returns only when close is called
	return p, nil
}

func refuse(w http.ResponseWriter, err error) { http.Error(w, err.Error(), http.StatusBadGateway) }

// tunnel joins the browser to a host until either hangs up.
func (p *proxy) tunnel(ctx context.Context, w http.ResponseWriter, host string) {
	far, err := p.dialer.DialContext(ctx, "tcp", host)
	if err != nil {
		refuse(w, err)
		return
	}
	defer far.Close()
	near, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer near.Close()
	go func() {
		_, _ = io.Copy(far, buffered)
		far.Close()
	}()
	if _, err := io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n"); err == nil {
		_, _ = io.Copy(near, far)
	}
}

func (p *proxy) close() {
	p.server.Close()
	p.transport.CloseIdleConnections()
}
