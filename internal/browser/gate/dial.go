package gate

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"syscall"
)

var errRefused = errors.New("refused by toolform")

// dial makes every connection that leaves the gate.
func (g *Gate) dial(ctx context.Context, network, address string) (net.Conn, error) {
	// Checked before the name is looked up, since a DNS query leaves the machine too.
	if sealed, reach := g.state(); sealed || reach == Nowhere {
		return nil, errRefused
	}
	dialer := net.Dialer{Control: func(_, resolved string, _ syscall.RawConn) error {
		to, err := netip.ParseAddrPort(resolved)
		if err != nil {
			return err
		}
		return g.admit(to.Addr())
	}}
	conn, err := dialer.DialContext(ctx, network, address)

	g.mu.Lock()
	defer g.mu.Unlock()
	if err != nil {
		g.dialError = err
		return nil, err
	}
	if g.sealed {
		_ = conn.Close()
		return nil, errRefused
	}
	g.outgoing[conn] = struct{}{}
	return conn, nil
}

// admit decides on an address once its name is resolved.
func (g *Gate) admit(to netip.Addr) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	private := to.Unmap().IsPrivate() || !to.Unmap().IsGlobalUnicast()
	if !g.dialed && private && g.reach == LikeFirst {
		g.reach = Anywhere
	}
	g.dialed = true
	if g.sealed || private && g.reach != Anywhere {
		return errRefused
	}
	return nil
}

// connect opens a byte stream to host:port, through the user's proxy if the
// environment names one.
func (g *Gate) connect(ctx context.Context, address string) (net.Conn, error) {
	proxy, err := http.ProxyFromEnvironment(&http.Request{URL: &url.URL{Scheme: "https", Host: address}})
	if err != nil {
		return nil, err
	}
	if proxy == nil {
		return g.dial(ctx, "tcp", address)
	}
	return g.connectVia(ctx, proxy, address)
}

func (g *Gate) connectVia(ctx context.Context, proxy *url.URL, address string) (net.Conn, error) {
	conn, err := g.dial(ctx, "tcp", net.JoinHostPort(proxy.Hostname(), cmp.Or(proxy.Port(), proxy.Scheme)))
	if err != nil {
		return nil, err
	}
	if proxy.Scheme == "https" {
		conn = tls.Client(conn, &tls.Config{ServerName: proxy.Hostname(), MinVersion: tls.VersionTLS12})
	}
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: address}, Host: address, Header: http.Header{}}
	if password, ok := proxy.User.Password(); ok {
		request.SetBasicAuth(proxy.User.Username(), password)
		request.Header = http.Header{"Proxy-Authorization": request.Header["Authorization"]}
	}
	if err := handshake(conn, request); err != nil {
		_ = conn.Close()
		g.mu.Lock()
		defer g.mu.Unlock()
		g.dialError = fmt.Errorf("the proxy %s: %w", proxy.Host, err)
		return nil, g.dialError
	}
	return conn, nil
}

func handshake(conn net.Conn, request *http.Request) error {
	if err := request.Write(conn); err != nil {
		return err
	}
	// In TLS and WebSocket the client speaks first, so the buffer takes nothing past the answer.
	response, err := http.ReadResponse(bufio.NewReader(conn), request) //nolint:bodyclose // The body is the tunnel.
	if err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("it answered %d", response.StatusCode)
	}
	return nil
}

// tunnel answers CONNECT, which the browser uses for TLS and for every WebSocket.
func (g *Gate) tunnel(w http.ResponseWriter, r *http.Request) {
	refusal := Refusal{Method: http.MethodConnect, URL: r.Host}
	server, err := g.connect(r.Context(), r.Host)
	if err != nil {
		if errors.Is(err, errRefused) {
			g.refuse(refusal)
		}
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	defer server.Close() //nolint:errcheck // Seal may have closed it.
	browser, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer browser.Close() //nolint:errcheck // Nothing is left to flush.
	if _, err := io.WriteString(browser, "HTTP/1.1 200 OK\r\n\r\n"); err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(browser, server)
		if sealed, _ := g.state(); !sealed {
			_ = browser.Close()
		}
	}()
	// The wrappers keep io.Copy to plain reads and writes, so that it fails only
	// once the browser has written something.
	_, err = io.Copy(struct{ io.Writer }{server}, struct{ io.Reader }{browser})
	if sealed, _ := g.state(); sealed && errors.Is(err, net.ErrClosed) {
		g.refuse(refusal)
		_, _ = io.Copy(io.Discard, browser)
	}
}
