package cli_test

import (
	"bytes"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/toolform/toolform/internal/browser"
)

// ownTemp gives toolform a temporary folder of its own, and checks at the end
// of the test that nothing is left in it and that no process names it.
func ownTemp(t *testing.T) string {
	t.Helper()
	temp := t.TempDir()
	t.Cleanup(func() {
		if left, _ := os.ReadDir(temp); len(left) > 0 {
			t.Errorf("left behind: %v", left)
		}
		commands, _ := filepath.Glob("/proc/[0-9]*/cmdline")
		for _, file := range commands {
			if line, _ := os.ReadFile(file); bytes.Contains(line, []byte(temp+"/")) {
				t.Errorf("still running: %q", line)
			}
		}
	})
	return temp
}

// wrapper returns a program that runs the shell code and then the real browser.
func wrapper(t *testing.T, code string) string {
	t.Helper()
	installed, _ := browser.Find("")
	path := filepath.Join(t.TempDir(), "browser")
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+code+"\nexec '"+installed[0]+"' \"$@\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestNoBrowser(t *testing.T) {
	cmd, wait := command(t, folderOf(t, "a.html", plainForm), "verify")
	t.Setenv("PATH", "")
	t.Setenv(browser.PathVariable, "")
	if path, err := browser.Find(""); err == nil {
		t.Skipf("%s is installed in one of the usual places", path)
	}
	cmd.Env = append(os.Environ(), "TMPDIR="+ownTemp(t))
	wait().expect(t, 2, "no Chromium, Chrome or Edge found", "--browser-path")
}

func TestEveryEndIsClearAndLeavesNothing(t *testing.T) {
	expect := withBrowser(t)
	folder := folderOf(t, "a.html", plainForm, "b.html", plainForm, "hangs.html", `<script>for (;;);</script>`)
	verify := func(t *testing.T, args ...string) ending {
		cmd, wait := command(t, folder, append([]string{"verify"}, args...)...)
		cmd.Env = append(os.Environ(), "TMPDIR="+ownTemp(t))
		return wait()
	}
	t.Run("success", func(t *testing.T) { verify(t, "a.html").expect(t, 0, "agrees on 1 of 1") })
	t.Run("not a browser", func(t *testing.T) {
		verify(t, "--browser-path", wrapper(t, "echo no display >&2; exit 3"), "a.html").expect(t, 2, "did not start", "no display")
	})
	t.Run("the next browser starts", func(t *testing.T) {
		programs := t.TempDir()
		err := errors.Join(os.Rename(wrapper(t, "echo No usable sandbox >&2; exit 1"), filepath.Join(programs, "chromium")),
			os.Rename(wrapper(t, "PATH='"+os.Getenv("PATH")+"'"), filepath.Join(programs, "google-chrome")))
		if err != nil {
			t.Fatal(err)
		}
		cmd, wait := command(t, folder, "verify", "a.html")
		cmd.Env = append(os.Environ(), "TMPDIR="+ownTemp(t), "PATH="+programs, browser.PathVariable+"=")
		wait().expect(t, 0, "agrees on 1 of 1")
	})
	t.Run("no WebMCP", func(t *testing.T) {
		end := verify(t, "--browser-path", wrapper(t, `set -- "$@" --enable-features= --disable-blink-features=WebMCP`), "a.html", "b.html")
		expect(t, end, 2, "has no WebMCP; install a newer")
		if strings.Count(end.stderr, "has no WebMCP") > 1 {
			t.Errorf("said more than once:\n%s", end.stderr)
		}
	})
	t.Run("a page hangs", func(t *testing.T) {
		verify(t, "--timeout=5s", "hangs.html").expect(t, 2, "hangs.html: gave up after 5s (--timeout)")
	})

	// interrupt does something to a run once its page is spinning.
	interrupt := func(t *testing.T, program string, act func(toolform *os.Process)) ending {
		spinning := make(chan struct{}, 1)
		url := serveOn(t, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/spinning" {
				spinning <- struct{}{}
			}
			answer(w, `<script>const r = new XMLHttpRequest(); r.open('GET', '/spinning', false); r.send(); for (;;);</script>`)
		})
		cmd, wait := command(t, folder, "verify", "--browser-path", program, url)
		cmd.Env = append(os.Environ(), "TMPDIR="+ownTemp(t))
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		select {
		case <-spinning:
			act(cmd.Process)
		case <-time.After(2 * time.Minute):
			_ = cmd.Process.Signal(os.Interrupt)
		}
		return wait()
	}
	t.Run("Ctrl-C", func(t *testing.T) {
		interrupt(t, wrapper(t, ""), func(toolform *os.Process) { _ = toolform.Signal(os.Interrupt) }).expect(t, 2, "toolform: interrupted")
	})
	t.Run("the browser crashes", func(t *testing.T) {
		file := filepath.Join(t.TempDir(), "pid")
		interrupt(t, wrapper(t, "echo $$ >'"+file+"'"), func(*os.Process) {
			text, _ := os.ReadFile(file)
			if pid, err := strconv.Atoi(strings.TrimSpace(string(text))); err != nil || syscall.Kill(pid, syscall.SIGKILL) != nil {
				t.Errorf("could not end the browser %q", text)
			}
		}).expect(t, 2, "the browser crashed on http://")
	})
}
