package compile

import (
	"slices"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/webmcp"
)

// Route is the tags, includes and calls that lead from a page to a form or to a call of registerTool.
type Route struct {
	// page is the path of the file that it starts in.
	page  string
	stops []stop
	// unfollowed is, for a route without stops, the path or the stem of a file that the page uses in a way that wasn't followed.
	unfollowed string
}

// stop is a place in a project's file.
type stop struct {
	path   string
	offset int
}

func (p *Page) routeTo(node *dom.Node) Route {
	route := Route{page: p.Document.File.Path}
	add := func(span source.Span) {
		file, within := p.Document.File.Resolve(span)
		route.stops = append(route.stops, stop{file.Path, within.Start})
	}
	if node.Is("form") {
		add(node.Span)
	}
	for use := range node.Uses() {
		add(use.Span)
	}
	return route
}

// own returns the stops that lie in the route's own page.
func (r Route) own() []stop {
	return slices.DeleteFunc(slices.Clone(r.stops), func(at stop) bool { return at.path != r.page })
}

// Routes returns the routes of the page's tools that lead through other files.
func (p *Page) Routes() (routes []Route) {
	add := func(node *dom.Node) {
		if node == nil || node.Via == nil {
			return
		}
		if route := p.routeTo(node); len(route.own()) < len(route.stops) {
			routes = append(routes, route)
		}
	}
	for _, tool := range p.Tools {
		add(tool.Node)
	}
	for _, omitted := range p.OmittedForms {
		add(omitted.Node)
	}
	for _, span := range p.Document.Accounted {
		if file, within := p.Document.File.Resolve(span); source.IsElsewhere(span) {
			routes = append(routes, Route{page: p.Document.File.Path, stops: []stop{{file.Path, within.Start}}})
		}
	}
	for _, path := range p.Document.Unfollowed {
		routes = append(routes, Route{page: p.Document.File.Path, unfollowed: path})
	}
	return routes
}

// WithoutUsed returns the page without each tool of unknown name that the routes of other pages lead to. It only stood for their tools.
func (p *Page) WithoutUsed(uses []Route) *Page {
	path := p.Document.File.Path
	if slices.ContainsFunc(uses, func(use Route) bool {
		return use.unfollowed != "" && (use.unfollowed == path || use.unfollowed == mention.Stem(path))
	}) {
		return p
	}
	isUsed := func(node *dom.Node) bool {
		own := p.routeTo(node).own()
		return len(own) > 0 && slices.ContainsFunc(uses, func(use Route) bool {
			return use.page != p.Document.File.Path && !slices.ContainsFunc(own, func(at stop) bool { return !slices.Contains(use.stops, at) })
		})
	}
	hadForm := false
	isStandIn := func(tool *Tool) bool {
		if tool == nil || tool.Knows(webmcp.PartName) || !isUsed(tool.Node) {
			return false
		}
		hadForm = hadForm || tool.Kind == webmcp.FormTool
		return true
	}
	rest := *p
	rest.Document = new(*p.Document)
	rest.Tools = slices.DeleteFunc(slices.Clone(p.Tools), isStandIn)
	rest.OmittedForms = slices.DeleteFunc(slices.Clone(p.OmittedForms), func(omitted OmittedForm) bool { return isStandIn(omitted.Tool) })
	rest.Document.Unread = slices.DeleteFunc(slices.Clone(p.Document.Unread), func(unread dom.Unread) bool {
		at := stop{p.Document.File.Path, unread.Span.Start}
		if slices.ContainsFunc(uses, func(use Route) bool { return slices.Contains(use.stops, at) }) {
			return true
		}
		// Beside such a form, code that sets a tool's attributes is taken for the form's own.
		return unread.Name == "" && (hadForm && !unread.Listed || unread.Node != nil && isUsed(unread.Node))
	})
	return &rest
}
