package live

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html/charset"

	"github.com/toolform/toolform/internal/source/mention"
)

// nameAfterRedirects returns what reports call the page that was read at reached, when requested was asked for.
func nameAfterRedirects(requested, reached string) string {
	from, fromErr := url.Parse(requested)
	to, toErr := url.Parse(reached)
	if fromErr != nil || toErr != nil || from.Scheme == to.Scheme && strings.EqualFold(from.Host, to.Host) && from.RequestURI() == to.RequestURI() {
		return NameOf(requested)
	}
	return NameOf(reached)
}

// checkToolless returns an error if a page without tools says nothing of the one that was requested:
// it is no text, or is another page such as a sign-in page, or only leads on to one. content is its decoded body.
func checkToolless(requested, reached string, content []byte, headers http.Header) error {
	if _, name, _ := charset.DetermineEncoding(nil, headers.Get("Content-Type")); name == "replacement" {
		return undecodable(reached, errors.New("browsers refuse its charset"))
	}
	if !mention.In(content) && !strings.HasPrefix(http.DetectContentType(content), "text/") {
		return undecodable(reached, errors.New("it is not text"))
	}
	if err := checkArrival(requested, reached); err != nil {
		return err
	}
	if next := refreshTarget(content, headers); next != "" && checkArrival(reached, next) != nil {
		return fmt.Errorf("it sends the browser on to %s; name that page", strings.Split(next, "?")[0])
	}
	return nil
}

func undecodable(address string, cause error) error {
	return fmt.Errorf("the body that %s sent can't be decoded: %w", NameOf(address), cause)
}

// refreshTarget returns where a Refresh header or its meta element sends the browser at once, or "".
func refreshTarget(content []byte, headers http.Header) string {
	refresh := headers.Get("Refresh")
	if refresh == "" {
		if page, err := goquery.NewDocumentFromReader(bytes.NewReader(content)); err == nil {
			refresh = page.Find(`meta[http-equiv="refresh" i]`).AttrOr("content", "")
		}
	}
	// A longer wait is a session's time-out, on a page that is read until then.
	const longestWait = 5
	wait, target, _ := strings.Cut(strings.Replace(refresh, ",", ";", 1), ";")
	if seconds, err := strconv.ParseFloat(strings.TrimSpace(wait), 64); err != nil || seconds > longestWait {
		return ""
	}
	if key, value, found := strings.Cut(target, "="); found && strings.EqualFold(strings.TrimSpace(key), "url") {
		target = value
	}
	return strings.Trim(target, ` "'`)
}

// checkArrival returns an error if a request led to another page than it named.
func checkArrival(requested, reached string) error {
	from, err := url.Parse(requested)
	if err != nil {
		return err
	}
	to, err := from.Parse(reached)
	if err != nil {
		return err
	}
	// Some sites pick the page by the query, as in index.php?page=account.
	changed, query := url.Values{}, to.Query()
	for key, values := range from.Query() {
		if query.Has(key) && query.Get(key) != values[0] {
			changed.Set(key, query.Get(key))
		}
	}
	if pageOf(from) == pageOf(to) && len(changed) == 0 {
		return nil
	}
	// The rest of a sign-in page's query is long, and may hold a token.
	to.User, to.RawQuery = nil, changed.Encode()
	to.Fragment, _, _ = strings.Cut(routeOf(to), "?")
	return fmt.Errorf("it led to %s, which has no tools, so the page that was named wasn't checked", to)
}

// pageOf returns an address without what servers add or drop on the way to one and the same page.
func pageOf(address *url.URL) string {
	path := strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(address.Path), ".html"), "/index")
	route, _, _ := strings.Cut(routeOf(address), "?")
	return strings.TrimPrefix(strings.ToLower(address.Hostname()), "www.") + strings.TrimSuffix(path, "/") + strings.TrimSuffix(route, "/")
}

// routeOf returns the fragment if a router keeps its path there, as in /#/sign-in.
func routeOf(address *url.URL) string {
	if route := strings.TrimPrefix(address.Fragment, "!"); strings.HasPrefix(route, "/") {
		return route
	}
	return ""
}
