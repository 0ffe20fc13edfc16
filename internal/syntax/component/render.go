package component

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/memo"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/markup"
	"github.com/toolform/toolform/internal/syntax/modules"
	"github.com/toolform/toolform/internal/syntax/script"
)

// renderer turns one page's template into nodes, with those of the components that it uses.
type renderer struct {
	*js.Evaluator
	page *markup.Reader
	// templates are the components that were loaded, by their functions, and instances their uses, by their contexts.
	templates map[*js.Node]*template
	instances map[*js.Context]*instance
	// own is the page's template, which no other page shares.
	own *template
	// rendered are the parts of other templates that were rendered, and used the other components.
	rendered map[*part]bool
	used     []*template
	// alone has what each of some components renders when nothing is known of its use.
	alone    memo.Map[*template, *dom.Node]
	declared memo.Map[*template, *declaredProps]
	globals  memo.Map[string, js.Value]
	// spareProps are lists that no tag needs any more. To make one for each tag took a tenth of all memory.
	spareProps [][]prop
	// calls are the tags and the actions that may register a script tool.
	calls []script.MarkupCall
	// changed says whether a component's children may change what it has under a name.
	changed memo.Map[ownName, bool]
}

// place is where the next node goes.
type place struct {
	parent *dom.Node
	branch *dom.Branch
	// via is the tag of the innermost component that is being rendered, and around that component.
	via    *dom.Node
	around *instance
	// owner is the component in whose template the parts are written, and env what their variables hold.
	owner *instance
	env   *js.Env
	depth int
	// inTool is set inside a form that may be a tool, and isProbe while a component is rendered alone.
	inTool, isProbe bool
}

func (at place) add(n *dom.Node) {
	n.Branch, n.Via = at.branch, at.via
	at.parent.Append(n)
}

// span returns a span of the owner's text as the page knows it.
func (at place) span(span source.Span) source.Span { return at.owner.file().Place(span) }

func (at place) maybe(span source.Span) place {
	at.branch = &dom.Branch{Parent: at.branch, Span: at.span(span)}
	return at
}

func (at place) repeated(span source.Span) place {
	at.branch = &dom.Branch{Parent: at.branch, Span: at.span(span), Loop: true}
	return at
}

func (at place) addHole(kind dom.Kind, span source.Span) {
	at.add(&dom.Node{Kind: kind, Span: at.span(span)})
}

// renderPage adds the nodes of a page's own template to root. Its props and slots are unknown.
func renderPage(page *markup.Reader, t *template, root *dom.Node, branch *dom.Branch) *renderer {
	r := &renderer{
		page: page, own: t, templates: map[*js.Node]*template{t.function: t}, instances: map[*js.Context]*instance{}, rendered: map[*part]bool{},
	}
	r.Evaluator = js.NewEvaluator(t.program, &host{Host: modules.Host(page.Project), renderer: r})
	own := &instance{template: t, isPage: true}
	if t.syntax == dom.Svelte && path.Base(page.File.Path) == "+page.svelte" {
		own.given = r.loadedProps(t)
	}
	at := r.enter(own, place{parent: root, branch: branch})
	r.addParts(t.parts, at)
	// A form that this rendering leaves out is still the file's, and another may show it.
	for _, form := range slices.Backward(t.forms) {
		if !form.isRendered {
			r.addPart(form, at.maybe(form.span))
		}
	}
	for _, other := range r.used {
		script.AddComments(root, other.program)
	}
	if t.syntax == dom.Angular {
		bindMultipleSelects(root)
	} else if root.IsWrapper() {
		page.Offers = offersOf(page.Project, page.File)
	}
	return r
}

func (r *renderer) addParts(parts []*part, at place) {
	for _, next := range parts {
		r.addPart(next, at)
	}
}

// deepestPart bounds the nesting of parts across components. One element may be several: a condition, a loop and itself.
const deepestPart = 4 * dom.MaxDepth

func (r *renderer) addPart(p *part, at place) {
	const cost = 8
	isOwn := at.owner.template == r.own
	isRepeat := p.isRendered || !isOwn && r.rendered[p]
	if at.depth++; at.depth > deepestPart || isRepeat && !r.Spend(cost+len(p.text)/8) {
		at.addHole(dom.MarkupHole, p.span)
		return
	}
	switch {
	case at.isProbe && !r.Spend(cost):
		return
	case at.isProbe:
	case isOwn:
		p.isRendered = true
	default:
		r.rendered[p] = true
	}
	if isRepeat && at.owner.isPage && p.element != nil {
		r.page.Frozen = append(r.page.Frozen, p.span) // A fix would reach each rendering.
	}
	switch p.kind {
	case textPart:
		at.add(&dom.Node{Kind: dom.Text, Text: strings.Clone(p.text)})
	case holePart:
		n := &dom.Node{Parent: at.parent}
		if (!isRepeat || p.hole != markup.Suppression) && r.page.Fill(n, markup.Token{Kind: p.hole, Span: at.span(p.span), Text: p.text}) {
			at.add(n)
		}
	case valuePart, htmlPart:
		r.addText(p, at)
	case markupPart:
		r.addMarkup(p, at)
	case groupPart:
		r.addParts(p.children, at)
	case ifPart:
		r.addCondition(p, at)
	case loopPart:
		r.addLoop(p, at)
	case elementPart:
		calls, first := len(r.calls), len(at.parent.Children)
		r.addElement(p, at)
		placeCalls(r.calls[calls:], at.parent, first)
	case slotPart:
		r.addSlot(p, at)
	case fillPart:
		r.addUnusedFill(p, at)
	}
}

// valueOf returns what code gives, which may be nil.
func (r *renderer) valueOf(code *js.Node, at place) js.Value {
	if code == nil {
		return js.Value{}
	}
	value := r.Eval(code, at.env)
	if value.Primitive() && !r.Spend(value.Size()/8) {
		return js.Value{Node: code, Env: at.env}
	}
	return value
}

func (r *renderer) addText(p *part, at place) {
	switch value := unwrapped(r.valueOf(p.code, at)); {
	case value.Nullish():
		at.add(&dom.Node{Kind: dom.Text})
	case value.Primitive() && (p.kind == valuePart || !at.parent.Is("script") && !strings.ContainsAny(value.Text, "<&\r")):
		at.add(&dom.Node{Kind: dom.Text, Text: strings.Clone(value.Text)})
	case p.kind == valuePart:
		at.addHole(dom.TextHole, p.span)
	default:
		at.addHole(dom.MarkupHole, p.span)
	}
}

func (r *renderer) addCondition(p *part, at place) {
	passes, known := r.valueOf(p.code, at).Test()
	switch {
	case passes:
		r.addParts(p.children, at)
		return
	case !known:
		r.addParts(p.children, at.maybe(p.span))
	}
	if p.otherwise != nil && known {
		r.addPart(p.otherwise, at)
	} else if p.otherwise != nil {
		r.addPart(p.otherwise, at.maybe(p.otherwise.span))
	}
}

func (r *renderer) addElement(p *part, at place) {
	e := p.element
	if !at.owner.isPage && (e.name == "script" || e.name == "style") {
		if e.name == "script" && at.owner.syntax == dom.Astro {
			r.addPart(&part{kind: holePart, hole: markup.LooseText, span: p.span}, at) // Astro may write its code here.
		}
		return
	}
	given, name, isComponent := r.propsOf(e, at), e.name, e.Component
	if e.isRoot && !at.owner.isPage && r.declaredBy(at.owner.template).inheritsAttrs {
		r.spread(&given, r.attrsOf(at.owner), at.via.Span, at)
	}
	if isComponent && (e.code != nil && (at.inTool || r.mayBeWrapper(e, given, at)) || r.configuredElement(e) != "") {
		component, element, origin := r.resolve(e, at)
		if component != nil {
			r.noteRegistering(p, component, given, at)
		}
		switch element = cmp.Or(element, packageElement(origin, e, given)); {
		case element != "":
			p, name, isComponent = withPackageState(p, origin), element, false
		case component != nil && !component.lacksMarkup && r.addComponent(p, component, given, at):
			return
		}
	}
	r.noteActions(e, at)
	r.addNode(p, name, isComponent, given, at)
	r.spareProps = append(r.spareProps, given.list[:0])
}

// addNode adds an element, or a component that we can't see into, with its content.
func (r *renderer) addNode(p *part, name string, isComponent bool, given props, at place) {
	n := &dom.Node{Kind: dom.Element, Name: dom.Lower(name), Span: at.span(p.span), Spread: given.open}
	switch {
	case isComponent:
		n.Kind, n.Name = dom.Component, name
	case n.Name == "svg", n.Name == "math", at.parent.Kind == dom.Foreign && at.parent.Name != "foreignobject":
		n.Kind = dom.Foreign
	}
	r.setAttrs(n, p.element, given, at)
	if n.IsListed() {
		n.Outlet = given.outletOf("name")
	} else if n.Is("label") {
		n.Outlet = given.outletOf("for")
	}
	markup.OwnStrings(n)
	at.add(n)
	if r.setThroughRefs(n, p.element, at); isComponent && given.find("toolname") != nil && given.find("tooldescription") != nil {
		n.TakeForForm()
	}
	at.parent, at.branch = n, n.Branch
	if n.Is("form") {
		if at.isProbe {
			return
		}
		// A wrapper's tool is declared at its use, also if the name is looked up elsewhere.
		for use := range n.Uses() {
			if name := n.Attr("toolname"); name != nil && source.IsElsewhere(name.Span) {
				name.Span, name.NameSpan, name.ValueSpan = use.Span, source.Span{}, source.Span{}
			}
		}
		at.inTool = at.inTool || n.DeclaresTool() || n.Spread != nil
	}
	if n.Is("template") {
		n.Content = &dom.Node{Parent: n, Span: n.Span}
		at.parent = n.Content
	}
	// In Svelte the content may be among the props.
	if content := given.find("children"); content != nil && !content.value.Nullish() && len(p.children) == 0 &&
		at.owner.syntax == dom.Svelte && p.element.Component && p.element.name != "svelte:element" {
		r.addResult(content.value, js.Value{}, p.span, at)
	}
	for _, child := range p.children {
		if child.kind == fillPart && !isComponent && child.text == defaultSlot {
			r.addResult(r.valueOf(child.body, at), js.Value{}, child.span, at)
		} else {
			r.addPart(child, at)
		}
	}
}

// addUnusedFill adds the content for a slot where it is written, as for a component that we can't see into.
func (r *renderer) addUnusedFill(p *part, at place) {
	switch {
	case p.mayRepeat:
		at = at.repeated(p.span)
	case p.text != defaultSlot && (p.text != "" || p.code != nil):
		at = at.maybe(p.span)
	}
	r.addResult(r.valueOf(p.body, at), js.Value{}, p.span, at)
}
