// Package page reads what a page's scripts do to its forms: the attributes that they set, and how
// they handle a submission. Those are its inline scripts, and the project's files that it loads.
// The tools that such a file registers are its own, and aren't added to the page.
package page

import (
	"path"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/html"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/modules"
	"github.com/toolform/toolform/internal/syntax/script"
)

// reader reads the scripts of one page.
type reader struct {
	document *dom.Document
	// scripts are those with code that can be seen, in order.
	scripts []*pageScript
	// loadsOthers is set if the page runs code that isn't its own inline scripts'.
	loadsOthers bool
	// isWhole is set if the tree has every element of the page.
	isWhole  bool
	selected map[string][]*dom.Node
	// order numbers the nodes. It is made when first needed.
	order map[*dom.Node]int
}

// pageScript is one of a page's scripts.
type pageScript struct {
	// element is nil for a file of code that has its forms in strings.
	element *dom.Node
	// file has the code, and code is its place there as the page knows it.
	file *source.File
	code source.Span
	traits
	// program is nil unless the code may set a tool's attributes or cancel a submission.
	program *js.Program
	*js.Evaluator
}

// Read applies the attributes that a document's scripts set, and adds their submit handlers. programs
// are the scripts that are parsed already. It returns the places of the code that this accounts for.
func Read(document *dom.Document, programs []script.Program) (read []source.Span) {
	r := &reader{document: document, selected: map[string][]*dom.Node{}}
	r.isWhole = document.Syntax == dom.HTML && slices.Equal(document.Parts, []source.Span{{End: len(document.File.Text)}})
	hasForm := document.Root.Below(func(n *dom.Node) bool { return n.Is("form") }) != nil
	r.findScripts(programs, hasForm)
	if hasForm {
		read = r.setAttributes()
		r.addHandlers()
	}
	// The pages that load this file need not mention WebMCP themselves.
	if document.Syntax == dom.JSX && !hasForm && document.ScriptSets("toolname") && !modules.IsTest(document.File.Name) {
		document.Offers = append(document.Offers, path.Base(document.File.Path))
	}
	return read
}

// ReadHandlers is [Read] for a page that the browser has rendered, whose attributes are set already.
func ReadHandlers(document *dom.Document) {
	r := &reader{document: document, selected: map[string][]*dom.Node{}}
	r.findScripts(nil, true)
	r.addHandlers()
}

func (r *reader) findScripts(programs []script.Program, hasForm bool) {
	document := r.document
	add := func(one *pageScript) {
		if r.scripts = append(r.scripts, one); one.program != nil {
			one.Evaluator = modules.Evaluator(document.Project, one.program)
		}
	}
	if document.Syntax == dom.JSX || document.Syntax == dom.MDX {
		own := &pageScript{file: document.File, code: source.Span{End: len(document.File.Text)}}
		if hasForm && len(programs) > 0 && document.Root.Below(isStringView) != nil {
			own.traits, own.program = traitsOf(document.File.Text), programs[0].Program
		}
		add(own)
		return
	}
	hasBase := document.Root.Below(func(n *dom.Node) bool { return n.Is("base") && n.Attr("href") != nil }) != nil
	for _, element := range script.Running(document.Root) {
		if element.Attr("src") != nil {
			r.loadsOthers = true
			src := element.Literal("src")
			if one := targetOf(document.Project, document.File.Path, src).load(document.Project); one != nil && (!hasBase || src[0] == '/') {
				add(&pageScript{element: element, file: one.file, code: one.file.Place(source.Span{End: len(one.file.Text)}), traits: one.traits, program: one.program})
				if one.registers && document.Scripts.Loader == nil {
					document.Scripts.Loader = element
				}
			}
			continue
		}
		one := &pageScript{element: element, file: document.File, code: html.ScriptBody(document.File.Text, element.Span.End)}
		code := document.File.Slice(one.code)
		if r.loadsOthers = r.loadsOthers || strings.Contains(code, "import"); !hasForm {
			continue
		}
		one.traits = traitsOf(code)
		if i := slices.IndexFunc(programs, func(p script.Program) bool { return p.Holder == element }); i >= 0 {
			one.program = programs[i].Program
		} else if one.cancels {
			// A script that can't be parsed shows no handler.
			one.program, _ = js.Parse(js.Source{File: document.File, Span: one.code}, script.DialectsOf(document, element)...)
		}
		add(one)
	}
}

// isStringView reports whether a node holds the markup of a string. That of JSX has no place of its own.
func isStringView(n *dom.Node) bool { return n.Kind == dom.Script && n.Shadow != nil && n.Span.End > 0 }

// traits are what the words of some code show.
type traits struct {
	// sets is for code that may set one of WebMCP's attributes, and cancels for a handler that may cancel a submission.
	sets, cancels bool
}

func traitsOf(code string) traits {
	return traits{
		sets:    strings.Contains(code, "Attribute(") && mayNameAttribute(code, slices.Collect(mention.All(code))),
		cancels: mention.OfCancelledSubmit(code),
	}
}

// mayNameAttribute reports whether any of the mentions in some code is one of WebMCP's attributes, as a string or a key.
func mayNameAttribute(code string, mentions []int) bool {
	return slices.ContainsFunc(mentions, func(at int) bool {
		word := ascii.WordAt(code, at)
		isString := at > 0 && strings.IndexByte("\"'`", code[at-1]) >= 0
		return dom.IsToolAttribute(dom.Lower(word)) && (isString || strings.HasPrefix(code[at+len(word):], ":"))
	})
}
