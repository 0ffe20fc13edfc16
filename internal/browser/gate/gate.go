// Package gate is the browser's only way to the network: an HTTP proxy on
// loopback that serves the local site, forwards or refuses everything else,
// and can be sealed for good.
//
// The guarantee rests on one fact: every outgoing connection is made by dial,
// and Seal closes them all and lets dial make no more.
package gate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// SiteHost is the host that local pages have. Names under localhost are secure
// contexts, which WebMCP requires, and without a port the URLs in reports are
// the same in every run.
const SiteHost = "toolform.localhost"

// Reach says which servers a gate connects to.
type Reach int

const (
	// Nowhere refuses everything but the local site.
	Nowhere Reach = iota
	// LikeFirst keeps a page on the internet away from private addresses. The
	// browser does that itself only when it can see addresses, which a proxy hides.
	LikeFirst
	// Anywhere forwards everything.
	Anywhere
)

// maxBody bounds the body that is kept of a refused request.
const maxBody = 1 << 20

// Refusal is something the browser tried to send and the gate kept back.
type Refusal struct {
	// Method is CONNECT for TLS and WebSocket traffic, of which only the
	// destination is visible. URL is then host:port.
	Method, URL       string
	ContentType, Body string
}

// Origin returns where the refused traffic was going.
func (r Refusal) Origin() string {
	if r.Method != http.MethodConnect {
		scheme, rest, _ := strings.Cut(r.URL, "://")
		host, _, _ := strings.Cut(rest, "/")
		return scheme + "://" + host
	}
	if host, ok := strings.CutSuffix(r.URL, ":443"); ok {
		return "https://" + host
	}
	return r.URL
}

// Covers reports whether the refusal may be of a request for address.
func (r Refusal) Covers(address string) bool {
	to, err := url.Parse(address)
	if err != nil || r.Method != http.MethodConnect {
		return address == r.URL
	}
	return to.Scheme != "http" && slices.Contains([]string{to.Host, to.Host + ":443", to.Host + ":80"}, r.URL)
}

// Gate is a running proxy. Its methods are safe for concurrent use.
type Gate struct {
	site    http.Handler
	server  *http.Server
	address string
	forward *httputil.ReverseProxy
	used    atomic.Bool

	mu        sync.Mutex
	reach     Reach
	dialed    bool
	sealed    bool
	outgoing  map[net.Conn]struct{}
	refusals  []Refusal
	dialError error
}

// Open starts a gate. site answers for SiteHost and may be nil.
func Open(site http.Handler, reach Reach) (*Gate, error) {
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("listening on loopback: %w", err)
	}
	quiet := log.New(io.Discard, "", 0)
	g := &Gate{site: site, reach: reach, address: listener.Addr().String(), outgoing: map[net.Conn]struct{}{}}
	g.forward = &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) { r.Out.URL.RawQuery = r.In.URL.RawQuery },
		Transport: &http.Transport{
			Proxy:              http.ProxyFromEnvironment,
			DialContext:        g.dial,
			DisableCompression: true,
		},
		FlushInterval: -1,
		ErrorLog:      quiet,
		ErrorHandler: func(_ http.ResponseWriter, r *http.Request, err error) {
			if errors.Is(err, errRefused) {
				g.refuse(Refusal{Method: r.Method, URL: r.URL.String()})
			}
			// A dropped connection reads as a network error; a 502 would pass for the server's.
			panic(http.ErrAbortHandler)
		},
	}
	g.server = &http.Server{Handler: http.HandlerFunc(g.serve), ReadHeaderTimeout: time.Minute, ErrorLog: quiet}
	go g.server.Serve(listener) //nolint:errcheck // It returns only when Close is called.
	return g, nil
}

// URL is the value for the browser's proxy setting.
func (g *Gate) URL() string { return "http://" + g.address }

// Used reports whether any request has come to the gate.
func (g *Gate) Used() bool { return g.used.Load() }

// Seal ends all traffic, to the local site too. The browser's side of each
// tunnel stays open, so that a page goes on to write what it would have sent.
func (g *Gate) Seal() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.sealed = true
	for conn := range g.outgoing {
		_ = conn.Close()
	}
	clear(g.outgoing)
}

// Close seals the gate and stops it.
func (g *Gate) Close() {
	g.Seal()
	_ = g.server.Close()
}

// Refusals returns what was kept back so far, oldest first.
func (g *Gate) Refusals() []Refusal {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Clone(g.refusals)
}

// DialError returns why the last connection failed, which says more than the
// browser's "tunnel connection failed".
func (g *Gate) DialError() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.dialError
}

func (g *Gate) refuse(refusal Refusal) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.refusals = append(g.refusals, refusal)
}

func (g *Gate) state() (sealed bool, reach Reach) {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.sealed, g.reach
}

func (g *Gate) serve(w http.ResponseWriter, r *http.Request) {
	g.used.Store(true)
	sealed, reach := g.state()
	switch {
	case r.Method == http.MethodConnect:
		g.tunnel(w, r)
	case !r.URL.IsAbs():
		// Not a proxy request: some other program, or a page that found the port.
		http.NotFound(w, r)
	case !sealed && g.site != nil && r.URL.Host == SiteHost:
		g.site.ServeHTTP(w, r)
	case sealed || reach == Nowhere:
		body, _ := io.ReadAll(io.LimitReader(r.Body, maxBody))
		g.refuse(Refusal{r.Method, r.URL.String(), r.Header.Get("Content-Type"), string(body)})
		panic(http.ErrAbortHandler)
	default:
		g.forward.ServeHTTP(w, r)
	}
}
