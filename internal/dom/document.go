package dom

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/webmcp"
)

// Document is what a reader makes of one file.
type Document struct {
	File *source.File
	// Project has the other files that the reader may follow. It is nil if there are none.
	Project *source.Project
	// Offers are the words by which other files would use this one to make tools, such as the name of an
	// exported wrapper or of a partial. A reader sets them where a tool's name comes from an argument.
	Offers []string
	// Unfollowed are the paths, or else the stems, of files that this one uses without listing the tools that they may make for it.
	Unfollowed []string
	// Accounted are the places, in any file, that give a toolname which was followed from there. None is an unread tool.
	Accounted []source.Span
	// Label is set for what the browser shows and no file holds, such as "index.html (rendered)".
	Label string
	Root  *Node
	// Syntax names the reader that read the file, such as "html".
	Syntax string
	// Inferred is set when the file's content, not its name or the user, chose the syntax.
	Inferred bool
	// LostForms are form tags that the HTML parser made no element of. Each
	// has the Parent that it was written in, but is not among its children.
	// Its ParserForm is the form that was still open, or nil in a noscript.
	LostForms []*Node
	// Unmodelled are markup whose effect on the page's tools isn't modelled.
	Unmodelled []Unknown
	// Unread are the places that show a tool which no reader could make out.
	Unread []Unread
	// Parts are the ranges of an HTML file that were parsed, in order.
	Parts []source.Span
	// Tokens reads the file's text, or an edited one, as its reader does. It is nil for a live document.
	Tokens func(text string) ([]source.Token, error)
	// Scripts is what the page's scripts are seen to do.
	Scripts Scripts
	// Headers are the response headers of a page that was served, by canonical name.
	Headers map[string][]string

	// frozen are the parts of the source that no fix may change, in order.
	frozen []source.Span
}

// Name is what results call the document.
func (d *Document) Name() string { return cmp.Or(d.Label, d.File.Name) }

// Locate returns the location of a span of the document. Every location in a result comes from here.
func (d *Document) Locate(span source.Span) webmcp.Location {
	location := d.File.Locate(span)
	if !source.IsElsewhere(span) {
		location.File = d.Name()
	}
	return location
}

// Describe returns one of the document's Unread as a plain value.
func (d *Document) Describe(unread Unread) webmcp.Unread {
	return webmcp.Unread{Location: d.Locate(unread.Span), Name: strings.Clone(unread.Name), Reason: unread.Reason}
}

// Unread is a place that shows that it declares a tool, in a way that can't be read.
type Unread struct {
	// Node is what suppressions are aimed at, and Span the words that show the tool.
	Node *Node
	Span source.Span
	// Name is "" if it can't be told. Description is as much of its start as can be.
	Name, Description string
	// Reason is a clause such as "the form is written in a string".
	Reason string
	// Listed is set if the page's tools have one of unknown name for it.
	Listed bool
	// Built is set if the file is a bundler's or a generator's output.
	Built bool
	// Framed is set if the tool is a frame's, and so not the page's own.
	Framed bool
}

// Freeze keeps fixes out of these parts of the source, such as a component that several forms use.
func (d *Document) Freeze(spans []source.Span) {
	d.frozen = source.Union(slices.Concat(d.frozen, spans))
}

// Editable reports whether a fix may change span. None changes a file that was followed, since it has other uses.
func (d *Document) Editable(span source.Span) bool {
	i := sort.Search(len(d.frozen), func(i int) bool { return d.frozen[i].End > span.Start })
	return !source.IsElsewhere(span) && (i == len(d.frozen) || d.frozen[i].Start >= span.End)
}

// The syntaxes that a document can have, by the names that users know them by.
const (
	HTML       = "html"
	JSX        = "jsx"
	MDX        = "mdx"
	Vue        = "vue"
	Svelte     = "svelte"
	Astro      = "astro"
	Angular    = "angular"
	Go         = "go"
	Liquid     = "liquid"
	Jinja      = "jinja"
	Handlebars = "handlebars"
	ERB        = "erb"
	EJS        = "ejs"
	PHP        = "php"
	Blade      = "blade"
	Markdown   = "markdown"
	// NoReader is for a file in a language that no reader takes. It is only searched for tools.
	NoReader = "unknown"
)

// Nodes yields every node of the document, and the form tags that the parser dropped.
func (d *Document) Nodes(yield func(*Node) bool) {
	if d.Root.yieldAll(yield) {
		slices.Values(d.LostForms)(yield)
	}
}

// InSourceOrder returns the nodes of these kinds that have a place of their own, by its start.
func (d *Document) InSourceOrder(kinds ...Kind) (nodes []*Node) {
	for n := range d.Nodes {
		if n.Span.End > 0 && slices.Contains(kinds, n.Kind) {
			nodes = append(nodes, n)
		}
	}
	slices.SortStableFunc(nodes, func(a, b *Node) int { return a.Span.Start - b.Span.Start })
	return nodes
}
