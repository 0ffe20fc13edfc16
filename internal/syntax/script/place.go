package script

import (
	"cmp"
	"slices"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/js"
)

// This file gives a tool its nodes and spans, where its author declares it.

// routeOf returns a node for a sink, whose Via leads out through the run's callers.
func (r *reader) routeOf(call *js.Node, run js.Run) (via *dom.Node) {
	for _, step := range slices.Backward(append([]*js.Node{call}, run.Callers...)) {
		if !r.FileOf(step).IsModel {
			via = &dom.Node{Kind: dom.Script, Span: headOf(step), Via: via}
		}
	}
	return via
}

// traceFields moves each property that a wrapper only hands on to where its value is written, and a name that it puts together to the call.
func (r *reader) traceFields(fact *dom.Value, tool js.Value, call source.Span) {
	for i, field := range tool.Fields {
		if n := field.Value.Node; field.Key == "name" && field.Value.Known() && n != nil && (n.Kind == js.Binary || n.Kind == js.Template) &&
			source.IsElsewhere(n.Span) && r.DependsOnArgument(n) {
			fact.Fields[i].Span, fact.Fields[i].Value.Span = call, call
		} else if written := writtenAs(field.Value); written != nil && !r.FileOf(written).IsModel {
			fact.Fields[i].Span = written.Span
		} else if given := field.Value.Given; given.End > 0 && field.Value.Type != dom.UndefinedType {
			fact.Fields[i].Span = given
		} else if n := field.Value.Node; n != nil && field.Value.Type != dom.UndefinedType && n.Parent != nil && n.Parent.Kind == js.Call {
			fact.Fields[i].Span = n.Span
		}
	}
}

// writtenAs returns the property or the prop whose own expression gives a value, or nil.
func writtenAs(value js.Value) *js.Node {
	if value.Node == nil || value.Node.Parent == nil || value.Type == dom.UndefinedType {
		return nil
	}
	holder := value.Node.Parent
	if holder.Kind == js.Slot {
		holder = holder.Parent
	}
	if holder.Kind == js.Property || holder.Kind == js.Attribute {
		return holder
	}
	return nil
}

// leaveModels moves the spans that lie in a package's model to the call that leads there.
func (r *reader) leaveModels(value *dom.Value, call source.Span) {
	move := func(span *source.Span) {
		if span != nil {
			if file, _ := r.document.File.Resolve(*span); file.IsModel {
				*span = call
			}
		}
	}
	move(&value.Span)
	move(value.Open)
	for i := range value.Items {
		r.leaveModels(&value.Items[i], call)
	}
	for i := range value.Fields {
		move(&value.Fields[i].Span)
		r.leaveModels(&value.Fields[i].Value, call)
	}
}

// toolNode places a tool below nodes for the other pieces of code that are
// about it, so that a suppression above or inside any of them covers it.
func (r *reader) toolNode(site *js.Node, run js.Run, tool js.Value) *dom.Node {
	own, other, literal := site, site, tool.Node
	if name := writtenAs(tool.Get("name")); name != nil && len(run.Callers) > 0 {
		literal = name.Parent
	}
	switch {
	case run.Item != nil && !r.FileOf(run.Item).IsModel:
		own = run.Item
	case tool.Type == dom.ObjectType && !site.Span.Contains(literal.Span.Start) && !r.FileOf(literal).IsModel:
		other = literal
	}
	parent := r.holder
	if tag := r.sites[site]; tag != nil {
		parent = tag
	} else if other != own {
		parent = r.wrappers.Get(other, func() *dom.Node { return r.placeCode(r.holder, other) })
	}
	return r.placeCode(parent, own)
}

// headOf returns the start of a call, an element or a literal.
func headOf(code *js.Node) source.Span {
	head := code.Span
	if code.Kind == js.Call || code.Kind == js.New || code.Kind == js.Element || code.Kind == js.Object && len(code.Kids) > 0 {
		head.End = code.Kids[0].Span.End
	}
	return head
}

// addCommentsOf returns the comments to toolform of the program that a node is in, and sees that the document has them.
func (r *reader) addCommentsOf(n *js.Node) []js.Comment {
	if !source.IsElsewhere(n.Span) {
		return r.program.Comments
	}
	module := r.ProgramOf(n)
	if !r.commented[module] {
		r.commented[module] = true
		AddComments(r.holder, module)
	}
	return module.Comments
}

// placeCode adds a node for the start of a call or a literal, below one for each suppression inside that.
func (r *reader) placeCode(parent *dom.Node, code *js.Node) *dom.Node {
	comments := r.addCommentsOf(code)
	first, _ := slices.BinarySearchFunc(comments, code.Span.Start, func(c js.Comment, at int) int { return cmp.Compare(c.Span.Start, at) })
	const most = 64 // Keeps the tree shallow.
	for _, comment := range comments[first:min(first+most, len(comments))] {
		if comment.Span.End <= code.Span.End {
			parent = place(parent, source.Span{Start: comment.Span.End, End: comment.Span.End})
		}
	}
	head := headOf(code)
	node := place(parent, head)
	r.starts[head.Start] = cmp.Or(r.starts[head.Start], node)
	return node
}
