package browser

import (
	"bytes"
	"io/fs"
	"mime"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/toolform/toolform/internal/browser/gate"
)

// Site serves one page, and the folder around it as the root of a web site.
// Nothing outside the folder or hidden in it can be reached, by a link either.
type Site struct {
	// Root is the folder. If it is empty, only the page is served.
	Root string
	// Page is the page's path below Root, with slashes.
	Page string
	// Markup is served for Page, whatever the file's name.
	Markup []byte

	mu      sync.Mutex
	missing []string
}

// URL returns the page's address. An index page has its folder's, as routers expect.
func (s *Site) URL() string {
	return (&url.URL{Scheme: "http", Host: gate.SiteHost, Path: s.pagePath()}).String()
}

// IsPage reports whether address is the page's, whatever its query.
func (s *Site) IsPage(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && parsed.Host == gate.SiteHost && parsed.Path == s.pagePath()
}

func (s *Site) pagePath() string {
	if folder, name := path.Split("/" + s.Page); name == "index.html" {
		return folder
	}
	return "/" + s.Page
}

// Missing returns the paths of scripts and frames that were asked for and not served.
func (s *Site) Missing() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Compact(slices.Sorted(slices.Values(s.missing)))
}

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == s.pagePath() {
		serveHTML(w, s.Markup)
		return
	}
	// Static hosts serve /about from about/index.html or about.html.
	for _, suffix := range []string{"", "/index.html", ".html"} {
		name := path.Clean("/" + r.URL.Path + suffix)[1:]
		content, err := s.readFile(name)
		switch {
		case err != nil:
			continue
		case suffix == "/index.html" && !strings.HasSuffix(r.URL.Path, "/"):
			http.Redirect(w, r, (&url.URL{Path: "/" + path.Dir(name) + "/", RawQuery: r.URL.RawQuery}).String(), http.StatusFound)
		case strings.HasPrefix(mime.TypeByExtension(path.Ext(name)), "text/html"):
			serveHTML(w, content)
		default:
			http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
		}
		return
	}
	if destination := r.Header.Get("Sec-Fetch-Dest"); destination == "script" || destination == "iframe" {
		s.mu.Lock()
		s.missing = append(s.missing, r.URL.EscapedPath())
		s.mu.Unlock()
	}
	http.NotFound(w, r)
}

// serveHTML declares valid UTF-8 as such, and leaves other bytes to the page's
// BOM or <meta>, which is how the static check reads a file.
func serveHTML(w http.ResponseWriter, markup []byte) {
	w.Header().Set("Content-Type", "text/html")
	if utf8.Valid(markup) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
	}
	_, _ = w.Write(markup)
}

// maxAsset is the size of the largest file served. Only media, which no tool depends on, is larger.
const maxAsset = 128 << 20

func (s *Site) readFile(name string) ([]byte, error) {
	local, err := filepath.Localize(name)
	if err != nil || s.Root == "" || isHidden(local) {
		return nil, fs.ErrNotExist
	}
	root, err := filepath.EvalSymlinks(s.Root)
	if err != nil {
		return nil, err
	}
	resolved, err := filepath.EvalSymlinks(filepath.Join(root, local))
	if err != nil {
		return nil, err
	}
	// A way out of the folder starts with "..", so it counts as hidden.
	if inside, err := filepath.Rel(root, resolved); err != nil || isHidden(inside) {
		return nil, fs.ErrNotExist
	}
	if info, err := os.Stat(resolved); err != nil || !info.Mode().IsRegular() || info.Size() > maxAsset {
		return nil, fs.ErrNotExist
	}
	return os.ReadFile(resolved)
}

func isHidden(local string) bool {
	const separator = string(filepath.Separator)
	return strings.Contains(separator+local, separator+".")
}
