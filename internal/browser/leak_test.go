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
	"github.com/toolform/toolform/internal/browser/browsertest"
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
		w, other := newWitness(t), newWitness(t)
		v := open(t, session, nil, page(w)+"&other="+other.Listener.Addr().String(), "body.ready")
		w.take()
		outcome := v.call(t, `{}`)
		v.tab.Close()
		session.Close()
		if received := append(w.take(), other.take()...); len(received) > 0 {
			t.Errorf("the servers received %q", received)
		}
		shown := summary(outcome)
		for _, way := range ways {
			if !strings.Contains(shown+" ", "/leak/"+way+" ") {
				session.Differs(t, "%s is not shown in %s", way, shown)
			}
		}
		// Only the gate sees the worker's socket, and WebRTC's connection to a relay.
		for _, server := range []*witness{w, other} {
			if address := server.Listener.Addr().String(); !slices.Contains(outcome.Requests, browser.Request{Kind: "connection", URL: address}) {
				session.Differs(t, "the connection to %s is not shown in %s", address, shown)
			}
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
	session := browsertest.Start(t)
	for _, attributes := range []string{"", "target=_blank"} {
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
