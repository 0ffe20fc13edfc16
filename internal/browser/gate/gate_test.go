package gate

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

func open(t *testing.T, reach Reach) *Gate {
	t.Helper()
	g, err := Open(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "site") }), reach)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(g.Close)
	return g
}

func mustParse(t *testing.T, address string) *url.URL {
	t.Helper()
	parsed, err := url.Parse(address)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

// servers starts a plain and a TLS server, and returns a function that posts
// through the gate and gives the answer, or "" if none came.
func servers(t *testing.T, g *Gate) (plain, secure string, hits *atomic.Int32, post func(string) string) {
	t.Helper()
	hits = new(atomic.Int32)
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		hits.Add(1)
		_, _ = io.WriteString(w, "server "+r.URL.RawQuery)
	})
	plainServer, secureServer := httptest.NewServer(handler), httptest.NewTLSServer(handler)
	t.Cleanup(plainServer.Close)
	t.Cleanup(secureServer.Close)
	client := secureServer.Client()
	client.Transport.(*http.Transport).Proxy = http.ProxyURL(mustParse(t, g.URL()))
	return plainServer.URL, secureServer.URL, hits, func(address string) string {
		response, err := client.Post(address, "text/plain", strings.NewReader("data")) //nolint:noctx // Loopback answers or refuses.
		if err != nil {
			return ""
		}
		defer response.Body.Close() //nolint:errcheck // Only read.
		body, _ := io.ReadAll(response.Body)
		return string(body)
	}
}

func TestNowhereServesOnlyTheSite(t *testing.T) {
	g := open(t, Nowhere)
	plain, secure, hits, post := servers(t, g)
	if got := post("http://"+SiteHost) + post(plain+"/a") + post(secure); got != "site" || hits.Load() != 0 {
		t.Errorf("got %q, and the servers were reached %d times", got, hits.Load())
	}
	want := []Refusal{{"POST", plain + "/a", "text/plain", "data"}, {Method: "CONNECT", URL: strings.TrimPrefix(secure, "https://")}}
	if got := g.Refusals(); !slices.Equal(got, want) {
		t.Errorf("refused %v, want %v", got, want)
	}
}

func TestSealEndsForwarding(t *testing.T) {
	g := open(t, LikeFirst)
	plain, secure, hits, post := servers(t, g)
	if got := post(plain + "/?a;b=%zz"); got != "server a;b=%zz" {
		t.Errorf("before the seal: %q", got)
	}
	g.Seal()
	if got := post("http://"+SiteHost) + post(plain) + post(secure); got != "" || hits.Load() != 1 {
		t.Errorf("after the seal: %q, and the servers were reached %d times", got, hits.Load())
	}
}

func TestTunnelCarriesTLS(t *testing.T) {
	_, secure, _, post := servers(t, open(t, Anywhere))
	if got := post(secure + "/?q"); got != "server q" {
		t.Errorf("got %q", got)
	}
}

func TestTunnelThroughTheUsersProxy(t *testing.T) {
	g, upstream := open(t, Anywhere), open(t, Anywhere)
	plain, _, _, _ := servers(t, g)
	conn, err := g.connectVia(t.Context(), mustParse(t, upstream.URL()), mustParse(t, plain).Host)
	if err != nil {
		t.Fatal(err)
	}
	_, _ = io.WriteString(conn, "GET /?q HTTP/1.0\r\n\r\n")
	if answer, _ := io.ReadAll(conn); !strings.HasSuffix(string(answer), "server q") {
		t.Errorf("got %q", answer)
	}
	upstream.Seal()
	if _, err := g.connectVia(t.Context(), mustParse(t, upstream.URL()), mustParse(t, plain).Host); err == nil || !strings.Contains(err.Error(), "502") {
		t.Errorf("a proxy's refusal gave %v", err)
	}
}

// admit only decides, so no connection is made to these addresses.
func TestPublicPageCannotReachPrivateAddresses(t *testing.T) {
	const public = "192.0.2.1"
	for _, private := range []string{"127.0.0.1", "::1", "10.0.0.1", "::ffff:192.168.0.1", "169.254.0.1", "0.0.0.0"} {
		for first, refused := range map[string]bool{public: true, "127.0.0.1": false} {
			g := &Gate{reach: LikeFirst}
			if err := errors.Join(g.admit(netip.MustParseAddr(first)), g.admit(netip.MustParseAddr(public))); err != nil {
				t.Fatal(err)
			}
			if err := g.admit(netip.MustParseAddr(private)); (err != nil) != refused {
				t.Errorf("a page at %s asking for %s: %v", first, private, err)
			}
		}
	}
}
