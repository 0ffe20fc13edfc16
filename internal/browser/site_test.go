package browser_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/toolform/toolform/internal/browser"
)

func TestSiteServesOnlyWhatIsPublic(t *testing.T) {
	top := t.TempDir()
	// The folder itself may be hidden, as .output/public is.
	root := filepath.Join(top, ".site")
	for _, name := range []string{"../outside.txt", ".env", ".git/config", "js/.map", "js/app.js", "about.html", "blog/index.html"} {
		file := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(name), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for link, target := range map[string]string{"out.txt": "../outside.txt", "up": "..", "env.txt": ".env", "git": ".git", "alias.js": "js/app.js"} {
		if err := os.Symlink(target, filepath.Join(root, link)); err != nil {
			t.Skipf("this test needs symbolic links: %v", err)
		}
	}
	site := &browser.Site{Root: root, Page: "docs/a b.txt", Markup: []byte("page")}
	get := func(path string) *httptest.ResponseRecorder {
		recorder := httptest.NewRecorder()
		request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil)
		if path == "/gone.js" {
			request.Header.Set("Sec-Fetch-Dest", "script")
		}
		site.ServeHTTP(recorder, request)
		return recorder
	}

	for path, want := range map[string]string{
		site.URL(): "page", "/js/app.js": "js/app.js", "/alias.js": "js/app.js", "/about": "about.html", "/blog/": "blog/index.html",
	} {
		if got := get(path).Body.String(); got != want {
			t.Errorf("%s gave %q, want %q", path, got, want)
		}
	}
	if got := get("/blog").Header().Get("Location"); got != "/blog/" {
		t.Errorf("/blog leads to %q", got)
	}
	if got := get("/js/app.js").Header().Get("Content-Type"); !strings.Contains(got, "javascript") {
		t.Errorf("a module is served as %q", got)
	}
	for _, path := range []string{
		"/.env", "/%2eenv", "/.git/config", "/js/.map", "/../outside.txt", "/js/..%2f..%2foutside.txt", "/..%5coutside.txt",
		"/out.txt", "/up/outside.txt", "/env.txt", "/git/config", "/js/", "/", "/gone.js",
	} {
		if response := get(path); response.Code != http.StatusNotFound {
			t.Errorf("%s gave %d %q", path, response.Code, response.Body)
		}
	}
	if got := site.Missing(); !slices.Equal(got, []string{"/gone.js"}) {
		t.Errorf("missing scripts: %q", got)
	}
}
