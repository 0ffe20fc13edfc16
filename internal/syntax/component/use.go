package component

import (
	"cmp"
	"path"
	"slices"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/support/memo"
	"github.com/toolform/toolform/internal/syntax/js"
)

// instance is one use of a component.
type instance struct {
	*template
	// isPage is set for the page's own file.
	isPage bool
	// user is the component in whose template the tag is written, and around the one that renders the tag. Either may be nil.
	user, around *instance
	// given are the attributes of the tag and slots the functions that give its content, as objects. They are unknown for a page.
	given, slots js.Value

	// env is the run of the component's script. Every call that it makes sees context.
	env     *js.Env
	context *js.Context
	// values has what the framework derives from all this, by name.
	values   memo.Map[string, js.Value]
	provided memo.Map[bool, []provision]
}

// enter runs a component's script, and returns the place for its template.
func (r *renderer) enter(use *instance, at place) place {
	use.context = new(js.Context)
	r.instances[use.context] = use
	use.env = r.Enter(js.Value{Node: use.function, Env: r.Top}, js.Value{}, use.context)
	at.owner, at.around, at.env = use, use, use.env
	return at
}

// instanceOf returns the use of a component that a run belongs to, if code is written in that component's file; or nil.
func (r *renderer) instanceOf(code *js.Node, env *js.Env) *instance {
	if use := r.instances[env.Provided()]; use != nil && use.program.Root.Span.Contains(code.Span.Start) {
		return use
	}
	return nil
}

// mayBeWrapper reports whether a component outside any tool is worth a look. One that is given nothing is the same at each use.
func (r *renderer) mayBeWrapper(e *element, given props, at place) bool {
	isForTool := func(p prop) bool {
		return ascii.HasPrefixFold(p.Name, "tool") && !ascii.HasPrefixFold(p.Name, "toolt")
	}
	switch {
	case slices.ContainsFunc(given.list, isForTool), given.find("name") != nil && given.find("description") != nil:
		return true
	case e.isDynamic:
		return false
	case ascii.ContainsAnyOf(dom.Lower(e.name), "form", "tool", "agent", "mcp"):
		return true
	}
	// A page that never mentions WebMCP is only read since it names a wrapper.
	if at.owner.isPage && len(r.page.File.Mentions()) == 0 {
		return true
	}
	// Behind a barrel, or among the components that an app registers, there may be any.
	file := r.fileOfTag(e, at)
	if file == nil || syntaxOf(file) == "" {
		return len(given.list) > 0
	}
	return len(file.Mentions()) > 0 || ascii.ContainsAnyOf(file.Text, "Form", "-form")
}

// deepestRecursion is how often a component is followed within itself.
const deepestRecursion = 4

// addComponent adds what a component renders, and reports whether it did. Outside a tool that is only
// a wrapper: any other stands alone, in its own file, since its tools are the same at each use.
func (r *renderer) addComponent(p *part, component *template, given props, at place) bool {
	recursion, depth := 0, 0
	for user := at.owner; user != nil; user = user.user {
		if depth++; user.template == component {
			recursion++
		}
	}
	if recursion == deepestRecursion || !r.Spend(depth+len(given.list)*len(given.list)) {
		return false
	}
	var alone *dom.Node
	if !at.inTool {
		mayName := given.open != nil || slices.ContainsFunc(given.list, func(p prop) bool {
			return ascii.HasPrefixFold(p.Name, "tool") || p.value.Field("toolname") != nil
		})
		if alone = r.renderAlone(component, at); alone == nil || !alone.IsWrapper() && (!mayName || alone.Below((*dom.Node).IsOpenForm) == nil) {
			return false
		}
	}
	if !at.isProbe && !slices.Contains(r.used, component) {
		r.used = append(r.used, component)
	}
	use := &instance{template: component, user: at.owner, around: at.around}
	first, tag := len(at.parent.Children), &dom.Node{Kind: dom.Script, Span: at.span(p.span)}
	at.add(tag)
	var slots props
	r.collectFills(p.children, &slots, false, at)
	if component.syntax == dom.Svelte {
		given.list = slices.Concat(given.list, snippetsAmong(slots, at.owner.syntax))
	}
	use.given, use.slots = r.record(given, p.element.code), r.record(slots, p.element.code)
	use.given.Given, at.via = cmp.Or(given.outlet, tag.Span), tag
	r.addParts(component.parts, r.enter(use, at))
	if alone != nil {
		(&dom.Node{Children: at.parent.Children[first:]}).DropToolsOf(alone)
	}
	return true
}

// renderAlone returns what a component renders when nothing is known of its use, or nil while it is being rendered so.
func (r *renderer) renderAlone(component *template, at place) *dom.Node {
	return r.alone.Get(component, func() *dom.Node {
		root := &dom.Node{}
		r.addParts(component.parts, r.enter(&instance{template: component}, place{parent: root, via: root, depth: at.depth, isProbe: true}))
		return root
	})
}

// collectFills lists the content that a component's tag has for each slot.
func (r *renderer) collectFills(parts []*part, slots *props, isOptional bool, at place) {
	for _, p := range parts {
		switch p.kind {
		case fillPart:
			fill := prop{value: r.valueOf(p.body, at), isSpread: true, isSnippet: p.mayRepeat}
			fill.Name, fill.Span, fill.Optional = p.text, at.span(p.span), isOptional
			if p.code != nil {
				name := r.valueOf(p.code, at)
				if fill.Name = name.Text; !name.Primitive() {
					slots.addUnknown(fill.Span)
					continue
				}
			}
			slots.list = append(slots.list, fill)
		case ifPart:
			passes, known := r.valueOf(p.code, at).Test()
			if passes || !known {
				r.collectFills(p.children, slots, isOptional || !known, at)
			}
			if !passes && p.otherwise != nil {
				r.collectFills([]*part{p.otherwise}, slots, isOptional || !known, at)
			}
		case groupPart:
			r.collectFills(p.children, slots, isOptional, at)
		case loopPart:
			runs := r.runsOf(r.valueOf(p.code, at), at.owner.syntax)
			if runs.Type != dom.ArrayType {
				slots.addUnknown(at.span(p.span))
			}
			for _, arguments := range runs.Items {
				inside := at
				inside.env = r.Enter(js.Value{Node: p.body, Env: at.env}, arguments, at.owner.context)
				r.collectFills(at.owner.contents[p.body.Body()], slots, isOptional || arguments.Optional, inside)
			}
		default:
			r.addPart(p, at)
		}
	}
}

// snippetsAmong returns the content that a Svelte component gets as props.
func snippetsAmong(slots props, userSyntax string) (snippets []prop) {
	for _, fill := range slots.list {
		if fill.Name == defaultSlot {
			fill.Name = "children"
		} else if !fill.isSnippet && userSyntax == dom.Svelte {
			continue
		}
		snippets = append(snippets, fill)
	}
	return snippets
}

// addSlot adds the content that the owner was given for a slot, or else the slot's own.
func (r *renderer) addSlot(p *part, at place) {
	use, given := at.owner, r.propsOf(p.element, at)
	name := js.TextOf(use.function, defaultSlot)
	if named := given.find("name"); named != nil && !named.isSpread {
		name = named.value
	}
	fill, isOptional := use.slots.Get(name.Text), false
	if field := use.slots.Field(name.Text); field != nil && field.Optional != nil {
		fill, isOptional = *field.Optional, true
	}
	if children := use.given.Field("children"); fill.Nullish() && name.Text == defaultSlot && use.syntax == dom.Svelte && children != nil {
		fill = children.Value
	}
	switch {
	case !name.Primitive() || !fill.Known():
		r.addNode(p, p.element.name, true, given, at)
		return
	case fill.Nullish():
		r.addParts(p.children, at)
		return
	}
	given.list = slices.DeleteFunc(given.list, func(p prop) bool { return p.Name == "name" && !p.isSpread })
	if use.syntax == dom.Vue {
		for i := range given.list {
			given.list[i].Name = camelCase(given.list[i].Name)
		}
	}
	inside, first := at, len(at.parent.Children)
	if isOptional {
		inside = at.maybe(p.span)
	}
	r.addResult(fill, js.ListOf(use.function, r.slotProps(given, use.function)), p.span, inside)
	// Vue falls back also where the content renders nothing.
	added := slices.DeleteFunc(slices.Clone(at.parent.Children[first:]), func(n *dom.Node) bool { return n.Kind == dom.Comment })
	switch isCertain := slices.ContainsFunc(added, func(n *dom.Node) bool { return n.Branch == at.branch }); {
	case use.syntax == dom.Vue && len(added) == 0:
		r.addParts(p.children, at)
	case isOptional, use.syntax == dom.Vue && !isCertain:
		r.addParts(p.children, at.maybe(p.span))
	}
}

// slotProps is [renderer.record] for a slot. Its values come from where the component got them, or else from no argument.
func (r *renderer) slotProps(given props, at *js.Node) js.Value {
	for i := range given.list {
		given.list[i].Span = source.Span{}
	}
	return r.record(given, at)
}

// offersOf returns words of which any file that uses a component must hold one.
func offersOf(project *source.Project, file *source.File) []string {
	stem := mention.Stem(file.Name)
	words := []string{stem, pascalCase(stem), kebabCase(stem)}
	// A barrel may pass it on under any name.
	if folder := path.Dir(file.Path); project.Has(path.Join(folder, "index.ts")) || project.Has(path.Join(folder, "index.js")) {
		words = append(words, path.Base(folder))
	}
	slices.Sort(words)
	return slices.DeleteFunc(slices.Compact(words), func(word string) bool { return word == "." || word == "" })
}
