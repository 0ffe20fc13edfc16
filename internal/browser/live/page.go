package live

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/browser"
	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

// Pages loads target and returns its document, then each frame that has to do
// with tools. Their tools are the browser's.
//
// Where the source says all there is to say, a page is the compiled source, so
// that findings point into it. Otherwise it is the live document, under a name
// that ends in "(rendered)".
func (r *Reader) Pages(ctx context.Context, target Target) ([]*compile.Page, error) {
	return inTab(ctx, r, target, func(ctx context.Context, tab *browser.Tab) ([]*compile.Page, error) {
		frames, err := r.load(ctx, tab, target)
		if err != nil {
			return nil, err
		}
		main, err := target.read(frames[0])
		if err != nil {
			return nil, err
		}
		// A race with the parser would make the result differ from run to run.
		if main.mayHaveRaced() {
			if frames, err = retake(ctx, tab); err != nil {
				return nil, err
			}
			if main, err = target.read(frames[0]); err != nil {
				return nil, err
			}
		}
		if target.hasLeft(frames[0]) && main.source != nil && main.source.Declares() {
			return nil, errors.New(wentOn(frames[0]) + " before its tools could be read")
		}
		pages, err := appendFrames([]*compile.Page{main.page()}, main.rendered.Document.File.Name, frames[1:])
		if err == nil && !slices.ContainsFunc(pages, (*compile.Page).Declares) {
			err = target.checkArrival(frames[0])
		}
		if err != nil {
			return nil, err
		}
		return pages, nil
	})
}

func retake(ctx context.Context, tab *browser.Tab) ([]browser.Frame, error) {
	if err := tab.RetakeSchemas(ctx); err != nil {
		return nil, err
	}
	return tab.Snapshot(ctx)
}

func appendFrames(pages []*compile.Page, parent string, frames []browser.Frame) ([]*compile.Page, error) {
	seen := map[string]int{}
	for _, frame := range frames {
		address, _, _ := strings.Cut(shortURL(frame.URL), "?")
		label := "frame " + address
		if seen[address]++; seen[address] > 1 {
			label += fmt.Sprintf(" #%d", seen[address])
		}
		reading, err := newReading(parent, label, label, frame, frame.Source)
		if err != nil {
			return nil, err
		}
		if page := reading.page(); page.Declares() {
			pages = append(pages, page)
		}
	}
	return pages, nil
}

// reading is one document three ways: as its source compiles, as its live DOM
// compiles, and as the browser has registered it.
type reading struct {
	// source is nil if there is none or it can't be compiled; sourceError says which.
	source      *compile.Page
	sourceError error
	rendered    *compile.Page
	rendering   *rendering
	frame       browser.Frame
	// formsUnchanged is set if the live forms, and the tools that they compile to, are as in the source.
	formsUnchanged bool
}

func (t Target) read(main browser.Frame) (*reading, error) {
	if t.Site != nil {
		label := ""
		if address, _, _ := strings.Cut(shortURL(main.URL), "?"); t.hasLeft(main) {
			label = "went on to " + address
		}
		return newReading(t.Name, "", label, main, t.Site.Markup)
	}
	return newReading(nameAfterRedirects(t.URL, main.URL), "", "", main, main.Source)
}

// newReading compiles a document of the page called name, which settings go by.
// The labels say what its source and its live DOM are of, where that isn't the page itself.
func newReading(name, sourceLabel, liveLabel string, frame browser.Frame, markup []byte) (*reading, error) {
	r := &reading{frame: frame, sourceError: errors.New("the browser did not keep the page's source")}
	if markup != nil {
		r.source, r.sourceError = compileServed(name, sourceLabel, markup, frame.Headers, true)
	}
	var lost []*dom.Node
	if r.source != nil {
		lost = r.source.Document.LostForms
	}
	r.rendering = render(name, frame, lost)
	r.rendering.document.Label = name + " (" + strings.TrimPrefix(liveLabel+", rendered)", ", ")
	var err error
	if r.rendered, err = r.rendering.compile(frame.Tools); err != nil {
		return nil, err
	}
	r.formsUnchanged = r.source != nil && outline(r.source.Document.Root) == outline(r.rendered.Document.Root) &&
		slices.EqualFunc(formTools(r.source), formTools(r.rendered), func(a, b browser.Tool) bool { return len(differences(a.Tool, b.Tool)) == 0 })
	return r, nil
}

// sourceAgrees reports whether the source gives exactly the browser's tools.
func (r *reading) sourceAgrees() bool {
	return slices.EqualFunc(r.source.Tools, r.frame.Tools, func(ours *compile.Tool, theirs browser.Tool) bool {
		return ours.Complete() && ours.Kind == theirs.Kind && len(differences(ours.Tool, theirs.Tool)) == 0
	})
}

func (r *reading) mayHaveRaced() bool {
	return r.formsUnchanged && slices.ContainsFunc(formTools(r.source), func(ours browser.Tool) bool {
		theirs, found := find(r.frame.Tools, ours.Name)
		return found && !schema.Equal(ours.InputSchema, theirs.InputSchema)
	})
}

// page returns the page whose tools are the browser's. The reading is spent afterwards.
func (r *reading) page() *compile.Page {
	switch {
	case r.formsUnchanged && r.frame.Off != "":
		return keepRegistered(r.source, r.frame, nil)
	case r.formsUnchanged && r.sourceAgrees():
		r.source.Document.Unread = nil
		return r.source
	}
	return keepRegistered(r.rendered, r.frame, r.rendering.declarations)
}

// keepRegistered gives the browser the last word on which declarations are tools, and on their schemas.
func keepRegistered(page *compile.Page, frame browser.Frame, declarations map[string]*dom.Node) *compile.Page {
	candidates := page.Tools
	// The browser gives a name to the first that registers, which need not be the first in the tree.
	page.OmittedForms = slices.DeleteFunc(page.OmittedForms, func(form compile.OmittedForm) bool {
		open := form.Reason == webmcp.DuplicateName || form.Node == declarations[form.Name]
		if open {
			candidates = append(candidates, form.Tool)
		}
		return open
	})
	// What the page's code declares and the browser has is listed. The rest doesn't register.
	page.Tools, page.Document.Unread = nil, nil
	winners := map[string]*compile.Tool{}
	for _, tool := range candidates {
		if registered, found := find(frame.Tools, tool.Name); found && tool.Node == declarations[tool.Name] {
			tool.InputSchema = registered.InputSchema
			tool.Unknowns = slices.DeleteFunc(tool.Unknowns, func(unknown webmcp.Unknown) bool {
				return unknown.Part&(webmcp.PartExposure|webmcp.PartOutputSchema) == 0
			})
			page.Tools, winners[tool.Name] = append(page.Tools, tool), tool
		}
	}
	slices.SortFunc(page.Tools, func(a, b *compile.Tool) int { return strings.Compare(a.Name, b.Name) })

	for _, tool := range candidates {
		omitted := compile.OmittedForm{Node: tool.Node, Name: tool.Name, Tool: tool, Winner: winners[tool.Name]}
		switch {
		case omitted.Winner == tool:
			continue
		case omitted.Winner != nil:
			omitted.Reason = webmcp.DuplicateName
		case frame.Off != "":
			omitted.Reason = webmcp.SwitchedOff
		default:
			omitted.Reason = webmcp.NotRegistered
		}
		page.OmittedForms = append(page.OmittedForms, omitted)
	}
	slices.SortStableFunc(page.OmittedForms, func(a, b compile.OmittedForm) int { return a.Node.Span.Start - b.Node.Span.Start })
	return page
}

// outline writes down the forms below root with all that they hold, for comparison.
func outline(root *dom.Node) string {
	var text strings.Builder
	for node := range root.All() {
		if !node.Is("form") {
			continue
		}
		outlineTag(&text, node)
		node.Walk(func(below *dom.Node) bool {
			switch below.Kind {
			case dom.Text:
				text.WriteString(below.Text)
			case dom.Element, dom.Foreign:
				outlineTag(&text, below)
			default:
			}
			return !below.Is("form")
		})
	}
	return text.String()
}

func outlineTag(text *strings.Builder, element *dom.Node) {
	attrs := make([]string, len(element.Attrs))
	for i, attr := range element.Attrs {
		attrs[i] = attr.Name + "=" + attr.Value
	}
	slices.Sort(attrs)
	fmt.Fprintf(text, "<%s %q>", dom.Lower(element.Name), attrs)
}
