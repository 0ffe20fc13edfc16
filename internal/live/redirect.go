package live

import (
	"fmt"
	"net/url"
	"strings"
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

// checkArrival returns an error if a request led to another page than it named.
// It is for a page without tools, such as a sign-in page, which says nothing of the one that was meant.
func checkArrival(requested, reached string) error {
	from, err := url.Parse(requested)
	if err != nil {
		return err
	}
	to, err := from.Parse(reached)
	if err != nil || pageOf(from) == pageOf(to) {
		return err
	}
	// A sign-in page's query is long, and may hold a token.
	to.User, to.RawQuery = nil, ""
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
