// Package browsertest gives tests a real browser.
package browsertest

import (
	"errors"
	"os"
	"testing"

	"github.com/toolform/toolform/internal/browser"
	"github.com/toolform/toolform/internal/compile"
)

// Session is a browser that lives as long as its test.
type Session struct {
	*browser.Browser
}

// Start launches the browser that TOOLFORM_BROWSER names, else the installed
// one. Where there is none with WebMCP it skips the test, or fails it if
// TOOLFORM_REQUIRE_BROWSER is 1. It also skips under -short.
func Start(t testing.TB) Session {
	t.Helper()
	if testing.Short() {
		t.Skip("-short leaves out the tests that need a browser")
	}
	b, err := browser.Launch(t.Context(), "")
	if err == nil {
		t.Cleanup(b.Close)
		err = hasWebMCP(t, b)
	}
	missing := errors.Is(err, browser.ErrNotFound) || errors.Is(err, browser.ErrNoWebMCP)
	if missing && os.Getenv("TOOLFORM_REQUIRE_BROWSER") != "1" {
		t.Skipf("this test needs Chromium: %v", err)
	}
	if err != nil {
		t.Fatal(err)
	}
	return Session{b}
}

func hasWebMCP(t testing.TB, b *browser.Browser) error {
	oracle, err := b.NewOracle(t.Context())
	if err != nil {
		return err
	}
	defer oracle.Close()
	_, err = oracle.Ask(t.Context(), nil)
	return err
}

// Modelled reports whether the browser has the major version that the compiler models.
func (s Session) Modelled() bool { return s.Major() == compile.ChromiumVersion }

// Differs reports that the browser does not behave as modelled. That fails the
// test only on the modelled version: on another, it is news about the browser.
func (s Session) Differs(t testing.TB, format string, args ...any) {
	t.Helper()
	if s.Modelled() {
		t.Errorf(format, args...)
		return
	}
	t.Logf("%s is not the modelled version and differs:", s.Version)
	t.Logf(format, args...)
}

// Oracle returns an oracle that lives as long as the test.
func (s Session) Oracle(t testing.TB) *browser.Oracle {
	t.Helper()
	oracle, err := s.NewOracle(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(oracle.Close)
	return oracle
}
