package component

import (
	"path"
	"slices"
	"strconv"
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
	// rendered are the parts that were rendered, and used the other components.
	rendered map[*part]bool
	used     []*template
	// alone has what each of some components renders when nothing is known of its use.
	alone    memo.Map[*template, *dom.Node]
	declared memo.Map[*template, *declaredProps]
	globals  memo.Map[string, js.Value]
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
	// inOpaque is set inside a component of a tool that we can't see into.
	inOpaque bool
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
func renderPage(page *markup.Reader, t *template, root *dom.Node, branch *dom.Branch) {
	r := &renderer{
		page: page, templates: map[*js.Node]*template{t.function: t}, instances: map[*js.Context]*instance{}, rendered: map[*part]bool{},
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
		if !r.rendered[form] {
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
	isRepeat := r.rendered[p]
	if at.depth++; at.depth > deepestPart || isRepeat && !r.Spend(cost+len(p.text)/8) {
		at.addHole(dom.MarkupHole, p.span)
		return
	}
	if r.rendered[p] = isRepeat || !at.isProbe; at.isProbe && !r.Spend(cost) {
		return
	}
	if isRepeat && at.owner.isPage && p.element != nil {
		r.page.Frozen = append(r.page.Frozen, p.span) // A fix would reach each rendering.
	}
	switch p.kind {
	case textPart:
		at.add(&dom.Node{Kind: dom.Text, Text: strings.Clone(p.text)})
	case holePart:
		n := &dom.Node{Parent: at.parent}
		if !(isRepeat && p.hole == markup.Suppression) && r.page.Fill(n, markup.Token{Kind: p.hole, Span: at.span(p.span), Text: p.text}) {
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
		r.addElement(p, at)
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

func (r *renderer) addLoop(p *part, at place) {
	var list js.Value
	// A list of posts or of links may be long, and has nothing to do with a tool.
	if at.inTool || p.mayHoldTool {
		list = r.valueOf(p.code, at)
	}
	choices := r.Choices(list)
	runs := make([]js.Value, len(choices))
	for i, choice := range choices {
		if runs[i] = r.runsOf(choice, at.owner.syntax); runs[i].Type != dom.ArrayType {
			runs = nil
			break
		}
	}
	body := r.valueOf(p.body, at)
	if runs == nil {
		r.addResult(body, js.Value{}, p.span, at.repeated(p.span))
	}
	for _, choice := range runs {
		inside := at
		if len(runs) > 1 {
			inside = at.maybe(p.span)
		}
		for _, arguments := range choice.Items {
			if arguments.Optional {
				r.addResult(body, arguments, p.span, inside.maybe(p.span))
			} else {
				r.addResult(body, arguments, p.span, inside)
			}
		}
	}
	switch isSettled := len(runs) == 1 && list.Open == nil; {
	case p.otherwise == nil:
	case !isSettled:
		r.addPart(p.otherwise, at.maybe(p.otherwise.span))
	case len(runs[0].Items) == 0:
		r.addPart(p.otherwise, at)
	}
}

// runsOf returns a list with the arguments for each run of a loop over a value, or the zero value.
func (r *renderer) runsOf(list js.Value, syntax string) js.Value {
	const longestRange = 1000
	var runs []js.Value
	index := func(i int) js.Value {
		if list.Open != nil {
			return js.Value{}
		}
		return js.NumberOf(list.Node, float64(i))
	}
	count := list
	if syntax == dom.Svelte && list.Type == dom.ObjectType && len(list.Fields) == 1 {
		count = list.Get("length")
	}
	switch {
	case !list.IsListed() || !r.Spend(len(list.Items)+len(list.Fields)):
		return js.Value{}
	case list.Nullish():
	case list.Type == dom.ArrayType:
		for i, item := range list.Items {
			runs = append(runs, js.ListOf(list.Node, item, index(i)))
			runs[i].Optional = item.Optional
		}
	case count.Type == dom.NumberType:
		length, err := strconv.Atoi(count.Text)
		if err != nil || length > longestRange || !r.Spend(max(length, 0)) {
			return js.Value{}
		}
		for i := range length {
			item := js.Value{}
			if syntax == dom.Vue {
				item = js.NumberOf(list.Node, float64(i+1))
			}
			runs = append(runs, js.ListOf(list.Node, item, index(i)))
		}
	case list.Type == dom.ObjectType && list.Open == nil && syntax == dom.Vue:
		for i, field := range list.Fields {
			runs = append(runs, js.ListOf(list.Node, field.Value, js.TextOf(list.Node, field.Key), index(i)))
		}
	default:
		return js.Value{}
	}
	return js.ListOf(list.Node, runs...)
}

// addResult adds the markup that a function gives. span is what asks for it.
func (r *renderer) addResult(function, arguments js.Value, span source.Span, at place) {
	if function.Type != dom.FunctionType || !r.addFragment(r.Apply(function, arguments), at) {
		at.addHole(dom.MarkupHole, span)
	}
}

// addFragment adds a value that is a piece of a template, and reports whether it is one.
func (r *renderer) addFragment(value js.Value, at place) bool {
	if value.Type != dom.ElementType {
		return false
	}
	if at.owner, at.env = r.instanceOf(value.Node, value.Env), value.Env; at.owner == nil {
		return false
	}
	parts, isFragment := at.owner.contents[value.Node]
	r.addParts(parts, at)
	return isFragment
}

// addMarkup adds what Svelte's {@render} or an expression of Astro gives.
func (r *renderer) addMarkup(p *part, at place) {
	if at.owner.syntax == dom.Astro {
		if at.inTool || p.mayHoldTool {
			r.addValue(r.valueOf(p.code, at), p.span, at)
		} else {
			r.addValue(js.Value{Node: p.code, Env: at.env}, p.span, at)
		}
		return
	}
	call := p.code
	if call.Kind != js.Array || len(call.Kids) == 0 {
		at.addHole(dom.MarkupHole, p.span)
		return
	}
	snippets, arguments := r.Choices(r.valueOf(call.Kids[0], at)), r.lend(r.Arguments(call, at.env))
	for _, snippet := range snippets {
		switch {
		case snippet.Known() && !snippet.Truthy():
		case len(snippets) > 1:
			r.addResult(snippet, arguments, p.span, at.maybe(p.span))
		default:
			r.addResult(snippet, arguments, p.span, at)
		}
	}
}

// addValue adds what Astro makes of a value.
func (r *renderer) addValue(value js.Value, span source.Span, at place) {
	if at.depth++; at.depth > deepestPart {
		at.addHole(dom.MarkupHole, span)
		return
	}
	switch {
	case value.Nullish(), value.Type == dom.BooleanType && !value.Truthy():
	case value.Primitive() && r.Spend(value.Size()/8):
		at.add(&dom.Node{Kind: dom.Text, Text: strings.Clone(value.Text)})
	case value.Type == dom.ArrayType && r.Spend(len(value.Items)):
		for _, item := range value.Items {
			if item.Optional {
				r.addValue(item, span, at.maybe(span))
			} else {
				r.addValue(item, span, at)
			}
		}
		if !value.IsListed() {
			at.addHole(dom.MarkupHole, span)
		}
	case r.addFragment(value, at):
	case value.Type == dom.ElementType, value.Type == dom.ArrayType:
		at.addHole(dom.MarkupHole, span)
	default:
		r.addUnknown(value, span, at)
	}
}

// addUnknown adds the arms of a condition or the body of a loop, or else a hole.
func (r *renderer) addUnknown(value js.Value, span source.Span, at place) {
	code := value.Node
	if code == nil || value.Env == nil {
		at.addHole(dom.TextHole, span)
		return
	}
	if choices := r.Choices(value); len(choices) > 1 {
		for _, choice := range choices {
			r.addValue(choice, span, at.maybe(span))
		}
		return
	}
	if callback := code.Kid(1); callback != nil && callback.IteratedBy() != nil {
		if body := r.Eval(callback, value.Env); body.Type == dom.FunctionType {
			r.addValue(r.Apply(body, js.Value{}), span, at.repeated(span))
			return
		}
	}
	hasMarkup := false
	code.Walk(func(n *js.Node) bool {
		if n.Kind == js.Element {
			hasMarkup = true
			r.addValue(js.Value{Type: dom.ElementType, Node: n, Env: value.Env}, span, at.repeated(span))
		}
		return n.Kind != js.Element
	})
	if !hasMarkup {
		at.addHole(dom.TextHole, span)
	}
}

func (r *renderer) addElement(p *part, at place) {
	e := p.element
	if !at.owner.isPage && (e.name == "script" || e.name == "style") {
		return
	}
	given, name, isComponent := r.propsOf(e, at), e.name, e.Component
	if e.isRoot && !at.owner.isPage && r.declaredBy(at.owner.template).inheritsAttrs {
		r.spread(&given, r.attrsOf(at.owner), at.via.Span, at)
	}
	if isComponent && (e.code != nil && (at.inTool || r.mayBeWrapper(e, given, at)) || r.configuredElement(e) != "") {
		switch component, element := r.resolve(e, given, at); {
		case element != "":
			name, isComponent = element, false
		case component != nil && r.addComponent(p, component, given, at):
			return
		}
	}
	r.addNode(p, name, isComponent, given, at)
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
	if isComponent && given.find("toolname") != nil && given.find("tooldescription") != nil {
		n.TakeForForm()
	}
	at.parent, at.branch, at.inOpaque = n, n.Branch, at.inOpaque || at.inTool && isComponent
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
