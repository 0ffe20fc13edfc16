// Package component reads the templates of Vue, Svelte, Astro and Angular. Their compilers build the
// elements themselves, so none of the HTML parser's repairs apply.
//
// A file is first parsed into a template: a tree of parts, whose code forms one program with the file's scripts.
// One renderer then turns the parts into nodes, with those of the components that they use. Package js evaluates the code.
package component

import (
	"path"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/markup"
	"github.com/toolform/toolform/internal/syntax/script"
)

// Read returns the document of a component, or nil if syntax is not a framework's.
func Read(file *markup.Reader, syntax string) *dom.Document {
	t := parse(file, syntax, 0, astroSpacingOf(file.Project, file.File, syntax))
	if t == nil {
		return nil
	}
	document := &dom.Document{File: file.File, Project: file.Project, Syntax: syntax, Root: &dom.Node{}}
	if file.Recorder != nil {
		return document
	}
	if r := renderPage(file, t, document.Root, nil); len(r.calls) > 0 {
		script.ReadMarkupCalls(document, r.Evaluator, t.program, r.calls)
	}
	return document
}

// template is a parsed component. One that is loaded for a use never changes, so pages share it.
type template struct {
	syntax  string
	program *js.Program
	// function stands for the component, and is the program's default export. Its body has the script that each use runs.
	function *js.Node
	parts    []*part
	// contents has the parts of each piece of markup that is a value in the program.
	contents map[*js.Node][]*part
	// forms are the parts that may be tools.
	forms []*part
	// isBroken is set if a script or the markup is in a form that can't be read, so that what a use renders is unknown.
	isBroken bool

	// lacksMarkup is set for a Vue component that renders by a function, if at all.
	lacksMarkup bool
	// boundKeys has, by the name of a list, the properties of its items that two-way bindings write.
	boundKeys map[string][]string
	// handed has, by the name of a variable or a prop, the components that are given it or one of its items.
	handed map[string][]handover
	// scripts are the places of the file's scripts.
	scripts []source.Span
	// options is the object that a Vue component exports, or nil.
	options *js.Node
	// hidesModule is set without <script setup>. The markup then sees what the options give it, and no variable.
	hidesModule bool
	// handsOutThis is set if the options use "this" other than to name a property, or a router may set their data.
	handsOutThis bool
	// exported are the props that a Svelte component declares with "export let".
	exported []string
}

func (t *template) file() *source.File { return t.program.File }

// defaultSlot is the name of the slot that has none.
const defaultSlot = "default"

type partKind uint8

const (
	textPart partKind = iota
	// holePart is a hole, or a comment to toolform.
	holePart
	// valuePart is code that gives text, and markupPart code that gives markup.
	valuePart
	markupPart
	// htmlPart is code that gives the source of some markup.
	htmlPart
	// groupPart renders its children.
	groupPart
	// ifPart renders its children if its code passes, and else otherwise.
	ifPart
	// loopPart renders its body for each item of its code, and otherwise if there is none.
	loopPart
	elementPart
	// slotPart renders what the component's user gave for a slot, or else its children.
	slotPart
	// fillPart is such content, as a body, in the user's template.
	fillPart
)

// part is a piece of a template. Its spans are offsets into its own file's text.
type part struct {
	kind partKind
	span source.Span
	// text is that of a textPart or a comment, or the name that a fillPart has unless its code gives it.
	text string
	hole markup.Kind
	// code is nil where the value can't be known.
	code *js.Node
	// body is a function that gives markup.
	body      *js.Node
	element   *element
	children  []*part
	otherwise *part
	// mayHoldTool is set if there is a form, a component or a slot in the part.
	mayHoldTool bool
	// mayRepeat is set for a fill that is there to be rendered for each item, or for some: one with props, or a snippet.
	mayRepeat bool
	// isRendered is only ever set in a page's own template.
	isRendered bool
}

// element is what a framework makes of a start tag.
type element struct {
	*markup.Tag
	// name is what the element is rendered as.
	name     string
	bindings []binding
	// code gives the component, or the name of the element, that the tag stands for. It is nil for plain HTML.
	code *js.Node
	// isDynamic is set if code is the value of an attribute such as "is".
	isDynamic bool
	// isRoot is set for the one element of a Vue component, which gets the attributes that are no props.
	isRoot bool
	// model is a two-way binding of the value, or nil.
	model *markup.Attr
	// writesValue is set if that writes the attribute in the browser too.
	writesValue bool
	// content, if not nil, replaces what the element holds.
	content *part
	actions []action
	// ref is the variable that the framework puts the element in, or nil.
	ref *js.Node
}

// binding is an attribute, a prop or a spread.
type binding struct {
	markup.Attr
	// code is nil if the Attr says all there is.
	code *js.Node
	// literal is the place of the value if code is a literal, which a fix can rewrite.
	literal source.Span
	// isText is set if the attribute is written as text even if it is a boolean one.
	isText bool
}

// parse returns nil if syntax is not a framework's.
func parse(file *markup.Reader, syntax string, from int, spacing astroSpacing) *template {
	r := newReader(file, syntax)
	switch syntax {
	case dom.Vue:
		r.parseVue()
	case dom.Svelte:
		r.parseSvelte()
	case dom.Astro:
		r.parseAstro(spacing)
	case dom.Angular:
		r.parseAngular(from)
	default:
		return nil
	}
	return r.finish()
}

// syntaxOf returns the syntax of a component that can be imported, or "".
func syntaxOf(file *source.File) string {
	switch extension := strings.TrimPrefix(path.Ext(file.Path), "."); extension {
	case dom.Vue, dom.Svelte, dom.Astro:
		return extension
	}
	return ""
}

// load returns the shared parse of a component that a page has led to, or nil if it can't be parsed.
func load(page *markup.Reader, file *source.File) *template {
	spacing := astroSpacingOf(page.Project, page.File, syntaxOf(file))
	return source.Derive(page.Project, file.Path+"\x00"+string(spacing), func() *template {
		reader := &markup.Reader{File: file, Text: file.Text}
		if t := parse(reader, syntaxOf(file), 0, spacing); reader.Fault == nil && !t.isBroken && len(t.parts) > 0 {
			return t
		}
		return nil
	})
}
