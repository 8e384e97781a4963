package main

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"canvass/agent/local"
	"canvass/session/api"
	"canvass/session/api/server"
)

const (
	// On shutdown, requests get drainTime to end by themselves, and then
	// stopTime to store what they have.
	drainTime = 3 * time.Second
	stopTime  = 10 * time.Second

	headerTimeout = 10 * time.Second
	idleTimeout   = 2 * time.Minute
	maxHeaderSize = 64 << 10
)

type serveOptions struct {
	dir, addr       string
	tlsCert, tlsKey string
	privateURLs     bool
}

func serveCommand(a *app) *cobra.Command {
	var o serveOptions
	cmd := &cobra.Command{
		Use:   "serve DIR",
		Short: "Serve the surveys in a folder over the /v1 API",
		Long: "Serves each survey.xml in DIR or its folders. Every request needs the key in CANVASS_API_KEY;\n" +
			"if that is not set, one is made and printed once. Requests are logged to standard error.",
		Example: "  canvass serve ~/surveys\n  canvass serve /srv/surveys --addr :8443 --tls-cert cert.pem --tls-key key.pem",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			o.dir = args[0]
			return runServe(cmd.Context(), a, o)
		},
	}
	cmd.Flags().StringVar(&o.addr, "addr", "127.0.0.1:4280", "listen on `HOST:PORT`; port 0 takes a free one")
	cmd.Flags().StringVar(&o.tlsCert, "tls-cert", "", "serve HTTPS with the certificate in this PEM `FILE`")
	cmd.Flags().StringVar(&o.tlsKey, "tls-key", "", "the certificate's private key, a PEM `FILE`")
	cmd.Flags().BoolVar(&o.privateURLs, "allow-private-urls", false, "let clients point this server's browser at its own network")
	cmd.MarkFlagsRequiredTogether("tls-cert", "tls-key")
	return cmd
}

func runServe(ctx context.Context, a *app, o serveOptions) error {
	opts := a.backendOptions()
	opts.Questionnaire.Progress = nil // it would draw over the log
	opts.PublicOnly = !o.privateURLs
	catalog, err := local.OpenCatalog(o.dir, opts)
	if err != nil {
		return err
	}
	defer catalog.Close()
	listener, origin, err := a.listen(ctx, o)
	if err != nil {
		return err
	}
	defer listener.Close()

	key := strings.TrimSpace(a.getenv("CANVASS_API_KEY"))
	if key == "" {
		key = rand.Text()
		a.printf("This key is shown once, and lasts until the server stops:\n  CANVASS_API_KEY=%s\n", key)
	}
	surveys, err := catalog.Surveys(ctx)
	if err != nil {
		return err
	}
	a.printf("Serving %s at %s\n", count(len(surveys), "survey"), origin)
	if len(surveys) > 0 {
		a.printf("%s\n", surveyList(surveys, func(id string) string { return origin + api.RouteSurvey.Path(id) }))
	}
	log := slog.New(slog.NewTextHandler(a.stderr, nil))
	return serveUntil(ctx, listener, server.New(catalog, key, log), log)
}

func (a *app) listen(ctx context.Context, o serveOptions) (l net.Listener, origin string, err error) {
	var secure *tls.Config
	if o.tlsCert != "" {
		cert, err := tls.LoadX509KeyPair(o.tlsCert, o.tlsKey)
		if err != nil {
			return nil, "", fmt.Errorf("read the TLS certificate: %w", err)
		}
		secure = &tls.Config{Certificates: []tls.Certificate{cert}, NextProtos: []string{"h2", "http/1.1"}}
	}
	if l, err = new(net.ListenConfig).Listen(ctx, "tcp", o.addr); err != nil {
		return nil, "", fmt.Errorf("%w; name another address with --addr", err)
	}
	if secure != nil {
		return tls.NewListener(l, secure), "https://" + l.Addr().String(), nil
	}
	if at, ok := l.Addr().(*net.TCPAddr); ok && !at.IP.IsLoopback() {
		a.notef("Other machines can reach this address, and it has no TLS. canvass sends no key to it: use --tls-cert, or put a TLS proxy in front.\n")
	}
	return l, "http://" + l.Addr().String(), nil
}

// serveUntil serves until ctx ends, and then lets the requests under way finish.
func serveUntil(ctx context.Context, l net.Listener, handler http.Handler, log *slog.Logger) error {
	requests, stopRequests := context.WithCancel(context.WithoutCancel(ctx))
	defer stopRequests()
	srv := &http.Server{
		Handler: handler, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: headerTimeout, IdleTimeout: idleTimeout, MaxHeaderBytes: maxHeaderSize,
		BaseContext: func(net.Listener) context.Context { return requests },
	}
	failed := make(chan error, 1)
	go func() { failed <- srv.Serve(l) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	log.Info("stopping")
	defer time.AfterFunc(drainTime, stopRequests).Stop()
	limit, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTime+stopTime)
	defer cancel()
	if err := srv.Shutdown(limit); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return srv.Close()
}
