package cli_test

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/toolform/toolform/internal/testkit/browsertest"
)

const (
	formStart = `<form toolname="search" tooldescription="Search the catalogue" action="/find">`
	formRest  = `<label>Words <input name="q"></label><button>Search</button></form>`
	plainForm = formStart + formRest
)

// ending is how a run of toolform ended.
type ending struct {
	code           int
	stdout, stderr string
}

// command prepares a run of toolform in folder. wait ends it.
func command(t *testing.T, folder string, args ...string) (cmd *exec.Cmd, wait func() ending) {
	t.Helper()
	// A busy machine must not run into the default. A test's own --timeout comes later and wins.
	cmd = exec.CommandContext(t.Context(), "toolform", append([]string{args[0], "--timeout=3m"}, args[1:]...)...)
	var stdout, stderr bytes.Buffer
	cmd.Dir, cmd.Stdout, cmd.Stderr = folder, &stdout, &stderr
	return cmd, func() ending {
		t.Helper()
		var err error
		if cmd.Process == nil {
			err = cmd.Run()
		} else {
			err = cmd.Wait()
		}
		if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
			t.Fatal(err)
		}
		return ending{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
	}
}

func runIn(t *testing.T, folder string, args ...string) ending {
	t.Helper()
	_, wait := command(t, folder, args...)
	return wait()
}

// faults returns how the run differs from the code and the texts wanted. A text
// that starts with "!" must be absent. White space between words doesn't count.
func (e ending) faults(code int, texts ...string) string {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	var faults []string
	if e.code != code {
		faults = append(faults, "exit code "+strconv.Itoa(e.code)+", want "+strconv.Itoa(code))
	}
	for _, text := range texts {
		if bare, absent := strings.CutPrefix(text, "!"); strings.Contains(squeeze(e.stdout+e.stderr), squeeze(bare)) == absent {
			faults = append(faults, "want "+text)
		}
	}
	if len(faults) == 0 {
		return ""
	}
	return strings.Join(faults, "\n") + "\nin:\n" + e.stdout + e.stderr
}

func (e ending) expect(t *testing.T, code int, texts ...string) {
	t.Helper()
	if faults := e.faults(code, texts...); faults != "" {
		t.Error(faults)
	}
}

// withBrowser skips the test where there is no browser, and returns a check like ending.expect.
func withBrowser(t *testing.T) func(t *testing.T, e ending, code int, texts ...string) {
	t.Helper()
	t.Parallel() // These tests mostly wait for pages to settle.
	session := browsertest.Start(t)
	session.Close()
	return func(t *testing.T, e ending, code int, texts ...string) {
		t.Helper()
		if faults := e.faults(code, texts...); faults != "" {
			session.Differs(t, "%s", faults)
		}
	}
}

// folderOf writes pairs of a name and a content into a new folder.
func folderOf(t *testing.T, files ...string) string {
	t.Helper()
	folder := t.TempDir()
	for ; len(files) > 0; files = files[2:] {
		path := filepath.Join(folder, files[0])
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(files[1]), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func serveOn(t *testing.T, handler http.HandlerFunc) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// answer writes a response. headers are pairs of a name and a value.
func answer(w http.ResponseWriter, body string, headers ...string) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	for ; len(headers) > 0; headers = headers[2:] {
		w.Header().Set(headers[0], headers[1])
	}
	_, _ = io.WriteString(w, body)
}

func TestURLIsFetchedOnceWithoutABrowser(t *testing.T) {
	t.Setenv("TOOLFORM_BROWSER", "no-such-browser")
	var fetches atomic.Int32
	url := serveOn(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/page.php":
			fetches.Add(1)
			answer(w, `<script src="/page.php"></script>`+strings.Replace(plainForm, "Words", "{{ words }}", 1))
		case "/moved":
			http.Redirect(w, r, "/koi8", http.StatusFound)
		case "/koi8":
			answer(w, strings.Replace(plainForm, "Words", "\xf3\xcc\xcf\xd7\xcf", 1), "Content-Type", "text/html; charset=koi8-r")
		case "/data":
			answer(w, "{}", "Content-Type", "application/json")
		case "/endless":
			for chunk := bytes.Repeat([]byte("<p>"), 1<<16); ; {
				if _, err := w.Write(chunk); err != nil {
					return
				}
			}
		case "/stalled":
			<-r.Context().Done()
		default:
			http.NotFound(w, r)
		}
	})
	runIn(t, "", "schema", "--format=json", url+"/page.php", url+"/page.php").
		expect(t, 0, `"file": "`+url+`/page.php"`, `"description": "{{ words }}"`, `"complete": true`)
	if fetches.Load() != 1 {
		t.Errorf("fetched %d times", fetches.Load())
	}
	runIn(t, folderOf(t, "a.html", plainForm), "schema", "a.html", url+"/moved").expect(t, 0, "Слово", "2 tools in 2 files")
	runIn(t, "", "lint", strings.Replace(url, "//", "//me:secret@", 1)+"/gone").expect(t, 2, "/gone: the server answered 404 Not Found", "!secret")
	runIn(t, "", "lint", url+"/data").expect(t, 2, "the server sent application/json, not an HTML page")
	runIn(t, "", "lint", url+"/endless").expect(t, 2, "larger than the limit")
	runIn(t, "", "lint", "--timeout=100ms", url+"/stalled").expect(t, 2, "gave up after 100ms (--timeout)")
}

func TestBrowserUsageErrors(t *testing.T) {
	folder := folderOf(t, "a.html", plainForm, "a.jsx", "")
	for want, args := range map[string][]string{
		"--wait-for needs --browser":          {"lint", "--wait-for=form", "a.html"},
		"the browser loads built pages":       {"lint", "--browser", "a.jsx"},
		"cannot run the browser nowhere":      {"verify", "--browser-path=nowhere", "a.html"},
		"--args is not JSON":                  {"call", "a.html", "search", "--args={q}"},
		"--args must be a JSON object":        {"call", "a.html", "search", "--args=[]"},
		"call takes a page and a tool's name": {"call", "a.html"},
		". is a folder; name one page":        {"call", ".", "search"},
		"toolform: b.html: ":                  {"call", "b.html", "search"},
	} {
		runIn(t, folder, args...).expect(t, 2, want)
	}
}
