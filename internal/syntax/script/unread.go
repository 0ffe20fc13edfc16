package script

import (
	"cmp"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
)

// opaqueCall is code that registers tools which the reader can't list.
type opaqueCall struct {
	call *js.Node
	// item is the item of a list that it is given, or nil.
	item   *js.Node
	reason string
	// listed is set if the page's tools have one of unknown name that stands for them.
	listed bool
	// node is the call's, if it has one already.
	node *dom.Node
	// via is the route to where it registers, or nil.
	via *dom.Node
}

const unknownArgument = "the argument of registerTool is computed"

// isOpaque reports whether nothing shows which tool a value is.
func isOpaque(tool js.Value) bool {
	if tool.Type != dom.ObjectType {
		return tool.Type == dom.UnknownType
	}
	name := tool.Get("name")
	isSpread := tool.Open != nil && (tool.Field("name") == nil || name.Node == tool.Open)
	return isSpread || name.Type == dom.UnknownType && tool.Get("description").Type == dom.UnknownType && tool.Get("inputSchema").Type != dom.ObjectType
}

// readOtherCall notes a call that registers tools in another way than the reader follows.
func (r *reader) readOtherCall(call, callee *js.Node) {
	// The program's own functions are read by the calls in them.
	if len(call.Kids) < 2 || callee.Kind == js.Function {
		return
	}
	if callee.Is(js.Member, "call") || callee.Is(js.Member, "apply") {
		callee = js.Follow(callee.Kids[0])
	}
	reason := ""
	switch first := js.Follow(call.Kids[1]); {
	case r.isRegisterTool(callee), callee.Text == "forEach" && r.isRegisterTool(first), callee.Text == "map" && r.isRegisterTool(first):
		reason = "registerTool is called indirectly"
	case callee.Text == "registerTool" && !isOtherLibrary(callee) && r.mayBeTool(call):
		reason = "it isn't clear what registerTool is called on"
	case r.isLibraryCall(call, callee):
		reason = "it is registered through " + callee.Text + "()"
	}
	if reason != "" {
		r.opaque = append(r.opaque, opaqueCall{call: call, reason: reason})
	}
}

// isRegisterTool reports whether an expression is the API's method, taken off its object.
func (r *reader) isRegisterTool(n *js.Node) bool {
	if n.IsLogical() {
		n = n.Kids[0] // What follows is a fallback.
	}
	if bound, method := n.Method(); method == "bind" {
		n = bound
	}
	if n.Binding != nil && n.Binding.Name.Parent.Is(js.Property, "registerTool") {
		return r.givenRole(n.Binding.Name.Parent.Parent)&browserContext != 0
	}
	return n.Is(js.Member, "registerTool") && r.roleOf(n.Kids[0])&browserContext != 0
}

// mayBeTool reports whether a call's arguments suit WebMCP's registerTool. That of MCP's servers takes a name first.
func (r *reader) mayBeTool(call *js.Node) bool {
	tool := r.Eval(call.Kids[1], r.Top)
	if tool.Type == dom.ObjectType && tool.Open == nil {
		// In a file that never names the API, the tool must have just its shape, and there must be no server.
		return tool.Field("name") != nil && tool.Field("execute") != nil && tool.Field("parameters") == nil &&
			(r.wordsOf().browserAPI || r.wordsOf().library || (tool.Field("inputSchema") != nil || tool.Field("description") != nil) && !r.wordsOf().server)
	}
	// A registry of the program's own takes unknown tools too, so the program must reach for the browser's.
	return len(call.Kids) <= 3 && isOpaque(tool) && !js.Follow(call.Kids[1]).Is(js.Member, "name") && r.wordsOf().browserAPI
}

// fileWords is what a file speaks of.
type fileWords struct {
	// browserAPI is the API with the document or the navigator, library is WebMCP by name, and server MCP or any server.
	browserAPI, library, server bool
}

func (r *reader) wordsOf() fileWords {
	return r.words.Get(r.program.File, func() fileWords {
		text := r.program.File.Text
		return fileWords{
			browserAPI: strings.Contains(text, mention.API) && ascii.ContainsAnyOf(text, "document", "navigator"),
			library:    mention.OfLibrary(text),
			server:     ascii.ContainsAnyOf(strings.ToLower(text), "mcp", "server", "modelcontextprotocol"),
		}
	})
}

// isOtherLibrary reports whether a method belongs to something that is plainly not the browser's API.
func isOtherLibrary(callee *js.Node) bool {
	if callee.Kind != js.Member {
		return false
	}
	receiver := js.Follow(callee.Kids[0])
	if receiver.Kind == js.New {
		receiver = receiver.Kids[0]
	}
	return strings.HasSuffix(strings.ToLower(receiver.Text), "server") && !mention.OfLibrary(receiver.Text)
}

// isLibraryCall reports whether a call hands a tool to a hook or function that is named for WebMCP, or that comes from a package that is.
func (r *reader) isLibraryCall(call, callee *js.Node) bool {
	variable := callee
	if callee.Kind == js.Member {
		variable = js.Follow(callee.Kids[0])
	}
	if variable.Kind == js.New || variable.Kind == js.Call {
		variable = variable.Kids[0]
	}
	module, exported := variable.Binding.Imported()
	isPackage := module != "" && !isOwnModule(module)
	if !mention.OfLibrary(callee.Text) && !mention.OfLibrary(variable.Text) && !mention.OfLibrary(module) && !mention.OfLibrary(exported) {
		return false
	}
	words := strings.ToLower(callee.Text)
	if callee.Kind == js.Ident {
		words += " " + strings.ToLower(exported)
	}
	if !strings.Contains(words, "tool") && !mention.OfLibrary(words) && !strings.Contains(words, "register") ||
		ascii.ContainsAnyOf(words, "unregister", "field", "param", "prompt", "resource", "calltool", "execute", "validate", "remove") {
		return false
	}
	// With an argument that is unknown, only the name of a package's function can show what it takes.
	isForTools := isPackage && ascii.HasAnySuffix(strings.ToLower(callee.Text), "tool", "tools", "usewebmcp")
	return isForTools || len(r.toolLiterals(js.Follow(call.Kids[1]), false)) > 0
}

// isOwnModule reports whether a specifier has the form of a path or of a usual alias.
func isOwnModule(specifier string) bool {
	return ascii.HasAnyPrefix(specifier, ".", "/", "~", "#", "$", "@/")
}

// toolLiterals returns the object literals in some code that have a name and a description and, if strict, something to run.
func (r *reader) toolLiterals(code *js.Node, strict bool) (literals []*js.Node) {
	code.Walk(func(n *js.Node) bool {
		if n.Kind != js.Object || n.Parent.Assigned() == n || n.Parent.Kind == js.List {
			return r.Spend(1)
		}
		has := func(key string) bool { return n.Property(key) != nil }
		// What lists tools, such as a site's manifest, is none itself.
		if has("name") && has("description") && !has("tools") && (!strict || has("execute") || has("inputSchema") && has("handler")) {
			literals = append(literals, n)
			return false
		}
		return r.Spend(1)
	})
	return literals
}

// noteUnread adds a declaration for each opaque call. Where the program spells out tools
// that weren't read, those are what such calls register, and they are named instead.
func (r *reader) noteUnread(read []*dom.Registration) {
	if len(r.opaque) == 0 {
		return
	}
	done, names := map[*js.Node]bool{}, map[string]bool{}
	for _, registration := range read {
		names[registration.Tool.Get("name").Text] = true
	}
	addNamed := func(literals []*js.Node, reason string, node *dom.Node) (added bool) {
		for _, literal := range literals {
			name, description := literal.Property("name"), literal.Property("description")
			value := r.Eval(name.Kids[0], r.Top)
			if value.Type != dom.StringType || names[value.Text] && !done[literal] {
				continue
			}
			if added = true; !done[literal] {
				done[literal] = true
				r.document.Unread = append(r.document.Unread, dom.Unread{
					Node: node, Span: name.Span, Name: value.Text, Description: textOf(r.Eval(description.Kids[0], r.Top)), Reason: reason,
				})
			}
		}
		return added
	}
	var nameless []dom.Unread
	for _, one := range r.opaque {
		if one.item != nil && one.item.Kind == js.Object && addNamed(r.toolLiterals(one.item, false), one.reason, cmp.Or(one.node, r.placeCode(r.holder, one.item))) || done[one.call] {
			continue
		}
		done[one.call] = true
		node := one.node
		if node == nil {
			node = r.placeCode(r.holder, one.call)
			node.Via = one.via
		}
		if !addNamed(r.toolLiterals(js.Follow(cmp.Or(one.call.Kid(1), one.call)), false), one.reason, node) {
			nameless = append(nameless, dom.Unread{Node: node, Span: node.Span, Reason: one.reason, Listed: one.listed})
		}
	}
	// What a polyfill or a wrapper around the API passes on are other files' tools.
	if len(nameless) > 0 && !addNamed(r.toolLiterals(r.program.Root, true), nameless[0].Reason, nameless[0].Node) &&
		!r.definesAPI {
		r.document.Unread = append(r.document.Unread, nameless...)
	}
}

func textOf(value js.Value) string {
	if value.Type != dom.StringType {
		return ""
	}
	return value.Text
}
