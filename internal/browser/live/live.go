// Package live reads pages from a server or through the browser: it is the
// reader behind --browser, and does the work of verify and call.
package live

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/toolform/toolform/internal/browser"
	"github.com/toolform/toolform/internal/browser/gate"
)

// Options say how pages are loaded.
type Options struct {
	// WaitFor is a CSS selector that an element must match before a page is read, or "".
	WaitFor string
	// Timeout is the time that each page gets.
	Timeout time.Duration
	// AllowNetwork lets a local page reach other origins, and a public one private addresses.
	AllowNetwork bool
}

// Target is a page to load.
type Target struct {
	// Name is what reports call it.
	Name string
	// URL is its address. It is "" for a local page, which has a Site.
	URL  string
	Site *browser.Site
}

// Reader loads pages in a browser, each in a tab with storage of its own. It is
// safe for concurrent use.
type Reader struct {
	Browser *browser.Browser
	Options Options

	mu               sync.Mutex
	blocked, missing map[string]bool
}

// NewReader returns a reader that uses b.
func NewReader(b *browser.Browser, options Options) *Reader {
	return &Reader{Browser: b, Options: options, blocked: map[string]bool{}, missing: map[string]bool{}}
}

// Blocked returns the origins that pages asked for while loading, and were refused.
func (r *Reader) Blocked() []string { return r.sorted(r.blocked) }

// Missing returns the scripts and frames that local pages asked for and their folder lacks.
func (r *Reader) Missing() []string { return r.sorted(r.missing) }

func (r *Reader) sorted(set map[string]bool) []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Sorted(maps.Keys(set))
}

func (r *Reader) add(set map[string]bool, items []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, item := range items {
		set[item] = true
	}
}

// open returns an empty tab that may reach what target's page may.
func (r *Reader) open(ctx context.Context, target Target) (*browser.Tab, error) {
	var site http.Handler
	reach := gate.LikeFirst
	if target.Site != nil {
		site, reach = target.Site, gate.Nowhere
	}
	if r.Options.AllowNetwork {
		reach = gate.Anywhere
	}
	return r.Browser.Open(ctx, site, reach)
}

// load returns the documents of target once it has settled in tab, the main one first.
func (r *Reader) load(ctx context.Context, tab *browser.Tab, target Target) ([]browser.Frame, error) {
	address := target.URL
	if target.Site != nil {
		address = target.Site.URL()
		defer func() { r.add(r.missing, target.Site.Missing()) }()
	}
	err := tab.Load(ctx, address, r.Options.WaitFor)
	r.add(r.blocked, tab.Blocked())
	if err != nil {
		return nil, err
	}
	frames, err := tab.Snapshot(ctx)
	if err != nil {
		return nil, err
	}
	if frames[0].Unreachable && target.Site == nil {
		return nil, fmt.Errorf("%s, which could not be loaded", wentOn(frames[0]))
	}
	return frames, checkHTML(frames[0].Headers)
}

// hasLeft reports whether main is another document than the local page that was loaded.
func (t Target) hasLeft(main browser.Frame) bool {
	return t.Site != nil && !t.Site.IsPage(main.URL)
}

// checkArrival returns an error if the target is a URL that a server or a router turned into another page's.
// A local page may lead elsewhere: a built site has such stubs, and the page that they lead to is checked too.
func (t Target) checkArrival(main browser.Frame) error {
	if t.Site != nil {
		return nil
	}
	// The browser shows what it could unpack of a broken body, and doesn't say that it was broken.
	const nodesOfEmptyPage = 4 // The document, html, head and body.
	if packing := main.Headers.Get("Content-Encoding"); packing != "" && len(main.Source) == 0 && len(main.Nodes) <= nodesOfEmptyPage {
		return undecodable(main.URL, fmt.Errorf("nothing came of its %s", packing))
	}
	return checkToolless(t.URL, main.Location, main.Source, main.Headers)
}

func wentOn(main browser.Frame) string { return "the page went on to " + shortURL(main.URL) }

// shortURL leaves out the origin that local pages are served from.
func shortURL(address string) string { return strings.TrimPrefix(address, "http://"+gate.SiteHost) }

// inTab runs work with a fresh tab and the time that one page gets.
func inTab[T any](ctx context.Context, r *Reader, target Target, work func(context.Context, *browser.Tab) (T, error)) (T, error) {
	ctx, cancel := withTimeout(ctx, r.Options.Timeout)
	defer cancel()
	// Chromium 156 sometimes crashes on a page that navigates while a tool form is being parsed.
	const attempts = 4
	for attempt := 1; ; attempt++ {
		tab, err := r.open(ctx, target)
		if err != nil {
			var none T
			return none, err
		}
		result, err := work(ctx, tab)
		tab.Close()
		if attempt == attempts || !errors.Is(err, browser.ErrPageCrashed) {
			return result, err
		}
	}
}
