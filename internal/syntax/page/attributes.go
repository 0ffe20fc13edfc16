package page

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/js"
)

func isSetter(method string) bool {
	return method == "setAttribute" || method == "toggleAttribute" || method == "removeAttribute"
}

// change is one run of a call that sets or removes an attribute.
type change struct {
	call *js.Node
	// element is nil, and the attribute's name "", if it can't be told.
	element *dom.Node
	attr    dom.Attr
	removes bool
	// keepsValue is set for toggleAttribute, which leaves an attribute that is there as it is.
	keepsValue bool
	// condition is the arm, the loop or the function that may not run as the page loads, or nil.
	condition *js.Node
	// named is where the attribute's name is written.
	named source.Span
}

// setAttributes applies the changes of the scripts that set any of WebMCP's attributes, and returns their places.
func (r *reader) setAttributes() (read []source.Span) {
	var changes []change
	for _, one := range r.scripts {
		if one.sets && one.program != nil {
			changes = append(changes, finder{reader: r, pageScript: one, mustBeSure: true}.changes()...)
		}
	}
	read, unseen := applyAll(changes)
	if len(read) > 0 && unseen != nil {
		unknown := dom.Unknown{Reason: "a script sets an attribute that can't be placed", Span: unseen.Span}
		r.document.Unmodelled = append(r.document.Unmodelled, unknown)
	}
	r.document.Freeze(read)
	// An attribute that was set may change what a selector finds.
	clear(r.selected)
	return read
}

// applyAll makes the changes, and returns their places. unseen is one that may bear on a tool and couldn't be made, or nil.
func applyAll(changes []change) (read []source.Span, unseen *js.Node) {
	// A form that gets its name under a condition is a tool only then, and so has all else that is set with it.
	namedUnder := map[*dom.Node]*js.Node{}
	for _, c := range changes {
		if c.element.Is("form") && c.attr.Name == "toolname" && !c.removes && c.element.Attr("toolname") == nil {
			if earlier, isNamed := namedUnder[c.element]; !isNamed || earlier != nil && c.condition == nil {
				namedUnder[c.element] = c.condition
			}
		}
	}
	for form, condition := range namedUnder {
		if condition != nil {
			start := source.Span{Start: condition.Span.Start, End: condition.Span.Start + 1}
			form.Branch = &dom.Branch{Parent: form.Branch, Span: start, Reason: "a script names it under a condition"}
		}
	}
	for _, c := range changes {
		if c.element == nil || c.attr.Name == "" {
			if !c.removes && (dom.IsToolAttribute(c.attr.Name) || c.element != nil) {
				unseen = c.call
			}
			continue
		}
		form := c.element
		if !form.Is("form") {
			form = form.Closest("form")
		}
		if under := namedUnder[form]; under != nil && c.condition != nil && under.Within(c.condition) {
			c.condition = nil
		}
		if apply(c) {
			read = append(read, c.call.Span, c.named)
		}
	}
	return read, unseen
}

// apply makes a change to its element, and reports whether it did.
func apply(c change) bool {
	element, attr := c.element, c.attr
	old := element.Attr(attr.Name)
	isScripted := old != nil && old.NameSpan.End == 0
	isCertain := c.condition == nil && !attr.Optional
	switch {
	// What a handler does later is the page's state, as when it disables a button. The tool is that of the page as it loads.
	case c.condition != nil && c.condition.Kind == js.Function && !dom.IsToolAttribute(attr.Name),
		!isCertain && c.removes && !isScripted,
		!isCertain && attr.Name == "toolname" && old != nil && !c.removes:
		return false
	case c.removes && isCertain:
		element.Attrs = slices.DeleteFunc(slices.Clone(element.Attrs), func(a dom.Attr) bool { return a.Name == attr.Name })
	case c.removes:
		old.Optional = old.Optional || attr.Name != "toolname" && attr.Name != "tooldescription"
	case old == nil:
		attr.Optional = !isCertain
		element.Attrs = append(slices.Clip(element.Attrs), attr)
	case c.keepsValue:
		old.Optional = attr.Optional || old.Optional && !isCertain
	case isCertain && !isScripted:
		*old = attr
	default:
		// Which of two calls runs last isn't worked out.
		if attr.Computed || attr.Value != old.Value {
			old.Computed, old.Span, old.NameSpan, old.ValueSpan = true, attr.Span, source.Span{}, source.Span{}
		}
		old.Optional = old.Optional && !isCertain
	}
	return true
}

// changes lists what the script's calls do, in source order.
func (f finder) changes() (changes []change) {
	f.program.Root.Walk(func(n *js.Node) bool {
		target, method := n.Method()
		if !isSetter(method) || len(n.Kids) < 2 {
			return true
		}
		// The callers of a helper are looked at until all of the call is known.
		named := func(env *js.Env) js.Value {
			c, element := f.readChange(n, method, env), f.find(target, env)
			if element == nil || c.attr.Name == "" || c.attr.Computed {
				return js.Value{}
			}
			name := fmt.Sprint(element.Span, c.attr.Name, c.attr.Value)
			return js.RecordOf(n, nil, []js.Field{{Key: "name", Value: js.TextOf(n, name)}})
		}
		for _, run := range f.Runs(n, named) {
			c := f.readChange(n, method, run.Env)
			var isAtOnce bool
			c.element = f.find(target, run.Env)
			c.condition, isAtOnce = f.timing(n, run)
			// A script that runs before an element is parsed doesn't find it.
			if isAtOnce && c.element != nil && f.isBlocking() && f.compare(f.element, c.element) < 0 {
				c.element = nil
			}
			changes = append(changes, c)
		}
		return true
	})
	return changes
}

// isBlocking reports whether the script runs as soon as the parser meets it.
func (f finder) isBlocking() bool {
	if f.element == nil || f.document.Syntax != dom.HTML || dom.Lower(f.element.Literal("type")) == "module" {
		return false
	}
	return f.element.Attr("src") == nil || f.element.Attr("defer") == nil && f.element.Attr("async") == nil
}

func (f finder) readChange(call *js.Node, method string, env *js.Env) change {
	c := change{call: call, attr: dom.Attr{Span: call.Span}, removes: method == "removeAttribute", named: call.Span}
	if name := f.Eval(call.Kids[1], env); name.Type == dom.StringType {
		c.attr.Name = dom.Lower(name.Text)
	}
	var argument js.Value
	if code := call.Kid(2); code != nil {
		argument = f.Eval(code, env)
	}
	switch {
	case c.removes:
	case method == "toggleAttribute":
		c.toggle(argument)
	default:
		f.setValue(&c, argument)
	}
	return c
}

// toggle makes it the change of a boolean attribute.
func (c *change) toggle(isOn js.Value) {
	c.keepsValue, c.attr.Optional = true, !isOn.Known()
	c.removes = isOn.Known() && !isOn.Truthy()
}

func (f finder) setValue(c *change, argument js.Value) {
	// A wrapper's attribute is declared at its use.
	if n := argument.Node; n != nil && n.Kind == js.String && f.FileOf(n) != f.FileOf(c.call) && source.IsElsewhere(c.call.Span) {
		c.attr.Span = n.Span
	}
	c.attr.Span = cmp.Or(argument.Given, c.attr.Span)
	switch {
	case argument.Primitive():
		c.attr.Value = argument.Text
		// In a list of attributes, the property stands for the call.
		if holder := argument.Node.Parent; holder != nil && holder.Is(js.Property, c.attr.Name) {
			c.named = holder.Span
		}
	default:
		c.attr.Value, c.attr.Computed = "{"+strings.Clone(f.file.Slice(c.call.Body().Span))+"}", true
	}
}
