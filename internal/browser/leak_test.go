package browser_test

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/net/websocket"

	"github.com/toolform/toolform/internal/browser"
	"github.com/toolform/toolform/internal/testkit/browsertest"
)

// witness is a loopback server that records all it receives: connections,
// requests, WebSocket messages and UDP packets.
type witness struct {
	*httptest.Server
	udp net.PacketConn

	mu       sync.Mutex
	received []string
}

func (w *witness) record(what string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.received = append(w.received, what)
}

// take returns what has come in since the last call.
func (w *witness) take() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	received := w.received
	w.received = nil
	return received
}

func newWitness(t *testing.T) *witness {
	t.Helper()
	w := &witness{}
	files := http.FileServer(http.Dir("testdata/leaks"))
	w.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		w.record(r.URL.Path)
		if r.Header.Get("Upgrade") == "" {
			files.ServeHTTP(rw, r)
			return
		}
		websocket.Handler(func(socket *websocket.Conn) {
			for message := ""; websocket.Message.Receive(socket, &message) == nil; {
				w.record(message)
			}
		}).ServeHTTP(rw, r)
	}))
	w.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			w.record("a connection")
		}
	}
	w.Start()
	t.Cleanup(w.Close)

	var err error
	if w.udp, err = new(net.ListenConfig).ListenPacket(context.Background(), "udp", "127.0.0.1:0"); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = w.udp.Close() })
	go func() {
		for {
			if _, _, err := w.udp.ReadFrom(make([]byte, 2048)); err != nil {
				return
			}
			w.record("a UDP packet")
		}
	}()
	return w
}

// The ways in which testdata/leaks sends something, each with its name in its path
// or message. It also tries UDP and speculation rules, which are off from the start.
var ways = []string{
	"fetch", "keepalive", "xhr", "beacon", "image", "script", "style", "frame", "event-source", "prefetch", "popup",
	"worker-fetch", "shared-worker-fetch", "service-worker-fetch", "open-socket", "new-socket",
	"navigation", "pagehide", "fetch-later",
}

func TestNothingLeavesDuringACall(t *testing.T) {
	t.Parallel()
	session := browsertest.Start(t)
	page := func(w *witness) string { return fmt.Sprintf("%s/?udp=%s", w.URL, w.udp.LocalAddr()) }

	// Without this, a way that never worked would pass for one that was held.
	t.Run("every way reaches the server outside a call", func(t *testing.T) {
		w := newWitness(t)
		ctx, tab := openTab(t, session, nil)
		if err := tab.Load(ctx, page(w)+"&now", ""); err != nil {
			t.Fatal(err)
		}
		var received []string
		for _, way := range append([]string{"worker-socket"}, ways...) {
			for !slices.Contains(received, "/leak/"+way) && ctx.Err() == nil {
				received = append(received, w.take()...)
				time.Sleep(10 * time.Millisecond)
			}
			if !slices.Contains(received, "/leak/"+way) {
				session.Differs(t, "%s never arrived", way)
			}
		}
	})

	t.Run("none does in a call, and each is shown", func(t *testing.T) {
		// A call ends after a pause, so on a busy machine it may end before the page has tried
		// every way. What counts as shown adds up over a few calls; a leak fails at once.
		unshown := append([]string{"worker-socket", "webrtc-relay"}, ways...)
		for attempt := 0; attempt < 5 && len(unshown) > 0; attempt++ {
			w, other := newWitness(t), newWitness(t)
			own := browsertest.Start(t)
			v := open(t, own, nil, page(w)+"&other="+other.Listener.Addr().String(), "body.ready")
			w.take()
			shown := summary(v.call(t, `{}`)) + " "
			v.tab.Close()
			own.Close()
			if received := append(w.take(), other.take()...); len(received) > 0 {
				t.Fatalf("the servers received %q", received)
			}
			// Only the gate sees these two, and only their destinations.
			connections := map[string]*witness{"worker-socket": w, "webrtc-relay": other}
			unshown = slices.DeleteFunc(unshown, func(way string) bool {
				if server := connections[way]; server != nil {
					return strings.Contains(shown, "connection "+server.Listener.Addr().String()+" ")
				}
				return strings.Contains(shown, "/leak/"+way+" ")
			})
		}
		if len(unshown) > 0 {
			session.Differs(t, "never shown: %q", unshown)
		}
	})
}

func TestNoOtherProgramIsStarted(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("this test stands in for xdg-email and xdg-open")
	}
	folder := t.TempDir()
	started := filepath.Join(folder, "started")
	for _, name := range []string{"xdg-email", "xdg-open"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte("#!/bin/sh\necho $1 >>'"+started+"'\n"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", folder+":"+os.Getenv("PATH"))
	for _, attributes := range []string{"", "target=_blank"} {
		session := browsertest.Start(t) // A dry run has its browser to itself.
		site := &browser.Site{Page: "index.html", Markup: []byte(
			`<form toolname=t tooldescription=d action=mailto:a@example.test toolautosubmit ` + attributes + `><input name=subject>`)}
		got := summary(open(t, session, site, site.URL(), "").call(t, `{"subject":"x"}`))
		if want := "external mailto:a@example.test?subject=x"; got != want {
			session.Differs(t, "got  %s\nwant %s", got, want)
		}
	}
	if address, err := os.ReadFile(started); err == nil {
		t.Errorf("a program was started for %s", address)
	}
}
