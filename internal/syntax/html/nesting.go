package html

import "github.com/toolform/toolform/internal/dom"

// nesting follows the parser's stack of open elements through tidy markup, in
// which the parser repairs nothing. Its methods return false at the first tag
// that isn't tidy; what the parser does from there on is not modelled.
type nesting struct {
	// stack starts with an entry for the document.
	stack  []openElement
	inBody bool
}

type openElement struct {
	name   string
	traits traits
	// within is the traits of this element and those around it that bear on later tags.
	within traits
	// runStart is where the markup that can be dropped from this element starts,
	// and dropsBefore is how many ranges were dropped before that.
	runStart, dropsBefore int
}

type traits uint32

const (
	// These pass down to descendants.
	paragraph traits = 1 << iota
	listItem
	definition
	link
	button
	form
	selectList
	table
	foreign
	rawText
	inherited traits = 1<<iota - 1

	block traits = 1 << iota // Its start tag closes a paragraph; its end tag closes optional elements.
	optionalEnd
	label
	void
	heading
	headContent
	tablePart
	cell
	leavesForeign // In SVG or MathML, its start tag closes the foreign elements.
	untidy
)

func traitsOf(name string) traits {
	switch name {
	case "a":
		return link
	case "b", "big", "code", "em", "font", "i", "ruby", "s", "small", "span", "strike", "strong", "sub", "sup", "tt", "u", "var":
		return leavesForeign
	case "p":
		return paragraph | block | optionalEnd | leavesForeign
	case "li":
		return listItem | block | optionalEnd | leavesForeign
	case "dd", "dt":
		return definition | block | optionalEnd | leavesForeign
	case "blockquote", "center", "div", "dl", "listing", "menu", "ol", "pre", "ul":
		return block | leavesForeign
	case "address", "article", "aside", "details", "dialog", "dir", "fieldset", "figcaption", "figure",
		"footer", "header", "hgroup", "main", "nav", "search", "section", "summary":
		return block
	case "h1", "h2", "h3", "h4", "h5", "h6":
		return heading | block | leavesForeign
	case "hr":
		return void | block | leavesForeign
	case "br", "embed", "img":
		return void | leavesForeign
	case "area", "input", "param", "source", "track", "wbr":
		return void
	case "base", "link":
		return void | headContent
	case "meta":
		return void | headContent | leavesForeign
	case "noscript", "script", "style", "title":
		return rawText | headContent
	case "iframe", "textarea":
		return rawText
	case "template":
		return headContent
	case "form":
		return form | block
	case "label":
		return label
	case "button":
		return button
	case "select":
		return selectList
	case "option", "optgroup":
		return optionalEnd
	case "table":
		return table | leavesForeign
	case "td", "th", "caption":
		return tablePart | cell
	case "tr", "tbody", "thead", "tfoot", "colgroup", "col":
		return tablePart
	case "svg", "math":
		return foreign
	case "html", "head", "body", "frameset", "frame", "plaintext", "xmp", "noembed", "noframes",
		"image", "nobr", "keygen", "basefont", "bgsound", "rb", "rtc":
		return untidy
	}
	return 0
}

func (n *nesting) top() *openElement { return &n.stack[len(n.stack)-1] }

func (n *nesting) within(t traits) bool { return n.top().within&t != 0 }

func (n *nesting) pop() { n.stack = n.stack[:len(n.stack)-1] }

// popIf closes the current element if it has any of the traits.
func (n *nesting) popIf(t traits) {
	if n.top().traits&t != 0 {
		n.pop()
	}
}

func (n *nesting) push(name string, own traits) bool {
	within := n.top().within
	switch {
	case own&cell != 0 || name == "template":
		within &^= paragraph | listItem | definition
	case name == "ul" || name == "ol" || name == "dl":
		within &^= listItem | definition
	}
	n.stack = append(n.stack, openElement{name: name, traits: own, within: within | own&inherited, runStart: -1})
	return len(n.stack) < dom.MaxDepth/2 // Implied rows and sections add to the depth.
}

// startBody closes the head, as the first body content does.
func (n *nesting) startBody() bool {
	if !n.inBody {
		if n.top().name == "head" {
			n.pop()
		}
		n.inBody = true
		return len(n.stack) == 1
	}
	return true
}

func (n *nesting) start(name string, selfClosing bool) bool {
	own := traitsOf(name)
	if n.within(foreign) {
		if own&(leavesForeign|untidy) != 0 || holdsHTML(n.top().name) {
			return false
		}
		return selfClosing || n.push(name, 0)
	}
	switch {
	case n.inBody && mayOpenNothing(name):
		// Stray text in a head starts the body early, and then these open nothing.
		return !n.within(table | selectList)
	case own&untidy != 0, own&headContent == 0 && !n.startBody():
		return false
	case own&tablePart != 0:
		return n.closeCell() && (own&cell == 0 || n.push(name, own))
	case name == "option" || name == "optgroup":
		return n.closeOption(name) && n.push(name, own)
	case n.top().traits&table != 0, n.within(selectList), !n.closeImplied(name, own):
		return false
	}
	return own&void != 0 || own&foreign != 0 && selfClosing || n.push(name, own)
}

// mayOpenNothing names the elements that the parser implies, and so may have made before their tags.
func mayOpenNothing(name string) bool { return name == "html" || name == "head" || name == "body" }

func holdsHTML(foreignName string) bool {
	switch foreignName {
	case "foreignobject", "desc", "title", "mi", "mo", "mn", "ms", "mtext", "annotation-xml":
		return true
	}
	return false
}

// closeImplied closes what a start tag implies the end of, if that is the current element.
func (n *nesting) closeImplied(name string, own traits) bool {
	conflicts := own & (listItem | definition | link | button | form)
	if own&block != 0 {
		n.popIf(paragraph)
		n.popIf(own & (listItem | definition))
	}
	if own&(block|table) != 0 {
		conflicts |= paragraph // Whether a table closes one depends on the doctype.
	}
	if name == "rt" || name == "rp" {
		return n.top().name == "ruby"
	}
	return !n.within(conflicts) && own&n.top().traits&heading == 0
}

func (n *nesting) closeOption(name string) bool {
	if n.top().name == "option" {
		n.pop()
	}
	if name == "optgroup" && n.top().name == "optgroup" {
		n.pop()
	}
	parent := n.top().name
	return parent == "select" || name == "option" && (parent == "optgroup" || parent == "datalist")
}

// closeCell returns to the table. Rows and sections aren't tracked, so nothing
// is ever dropped directly from a table.
func (n *nesting) closeCell() bool {
	n.popIf(paragraph)
	n.popIf(cell)
	return n.top().traits&table != 0
}

func (n *nesting) end(name string) bool {
	if n.top().name == name {
		n.pop()
		return true
	}
	own := traitsOf(name)
	switch {
	case n.within(foreign), !n.inBody, own&untidy != 0 && name != "head", name == "br":
		return false
	case own&tablePart != 0 && n.top().traits&table != 0:
		return true
	case name == "table":
		return n.closeCell() && n.end(name)
	case name == "tr":
		n.popIf(paragraph)
		return n.top().name != "caption" && n.closeCell()
	case n.top().traits&table != 0:
		return false
	case name == "p" && !n.within(paragraph):
		return !n.within(selectList)
	}

	closesOptional := own&(block|cell|selectList) != 0 || n.top().name == "option"
	for i := len(n.stack) - 1; i > 0; i-- {
		if n.stack[i].name == name {
			n.stack = n.stack[:i]
			return closesOptional
		}
		closesOptional = closesOptional && n.stack[i].traits&optionalEnd != 0
	}
	// The parser ignores the end tag of an element that isn't open.
	return own&(heading|tablePart) == 0
}
