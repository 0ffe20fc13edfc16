// Package embedded reads the markup and the scripts that a program holds in strings: Lit's templates, what is
// given to innerHTML or set:html, and the html/template of a Go file.
//
// It works out a string's value, with a hole for each unknown part, reads that as it would a file,
// and then moves every span to where the part is written.
package embedded

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/jsx"
	"github.com/toolform/toolform/internal/syntax/markup"
	"github.com/toolform/toolform/internal/syntax/script"
	"github.com/toolform/toolform/internal/syntax/template"
)

// reader reads the strings of one program.
type reader struct {
	*js.Evaluator
	document *dom.Document
	program  script.Program
	views    []*view
	// refused are the expressions that were found to be no markup that can be read.
	refused map[*js.Node]bool
}

// view is the markup of one string, in one run of the code around it.
type view struct {
	*composer
	root   *js.Node
	parsed *dom.Document
	// handlers has the function that is bound to the submit event of the form at each offset of the text.
	handlers map[int]*js.Node
}

// AddForms adds the strings of a program that have a form's tag at any of some offsets, and returns those that it read.
func AddForms(document *dom.Document, program script.Program, evaluator *js.Evaluator, offsets []int) (read []int) {
	r := &reader{Evaluator: evaluator, document: document, program: program, refused: map[*js.Node]bool{}}
	taken := map[*js.Node]bool{}
	for _, at := range offsets {
		literal := program.Root.At(at)
		if literal.Kind != js.String {
			continue
		}
		for _, root := range wholesOf(literal) {
			if taken[literal] {
				break
			}
			for _, v := range r.readRuns(root, at) {
				r.keep(v)
				for _, part := range v.literals {
					taken[part] = true
				}
			}
		}
		if taken[literal] {
			read = append(read, at)
		}
	}
	for _, v := range r.views {
		r.add(v)
	}
	return read
}

// wholesOf lists the strings that a literal is a part of, the largest first.
// It lists none if something that isn't modelled is done to one.
func wholesOf(literal *js.Node) (wholes []*js.Node) {
	for n := literal; n.Kind < js.Block; n = n.Parent {
		_, method := n.Method()
		isPart := n.Parent.Is(js.Binary, "+") || n.Parent.Kind == js.Template || isTagged(n.Parent)
		switch {
		case isTagged(n) && !isLitTemplate(n), isRewritten(n), n.Is(js.Property, "template"):
			return nil
		case isPart:
		case n == literal, isLitTemplate(n), isConcatenation(n), method == "join":
			wholes = append(wholes, n)
		}
		if declarator := accumulatorOf(n.Parent); declarator != nil {
			wholes = append(wholes, declarator)
		}
	}
	slices.Reverse(wholes)
	return wholes
}

// isRewritten reports whether a string, or the variable that it is given to, has placeholders that a method fills in.
func isRewritten(n *js.Node) bool {
	isReceiver := func(use *js.Node) bool {
		return use.Parent.Kind == js.Member && ascii.HasAnyPrefix(use.Parent.Text, "replace", "format", "split")
	}
	if holder := n.Parent; holder.Kind == js.Declarator && holder.Kids[0].Binding != nil {
		return slices.ContainsFunc(holder.Kids[0].Binding.Uses, isReceiver)
	}
	return isReceiver(n)
}

// readRuns returns the views of a string that has a form's tag at an offset. If the
// function around it is given the tool's name, there is one for each of the file's calls.
func (r *reader) readRuns(root *js.Node, at int) []*view {
	if r.refused[root] {
		return nil
	}
	alone := r.read(root, r.Top)
	if r.refused[root] = alone == nil; alone == nil || !alone.hasFormAt(alone.parsed, at) {
		return nil
	}
	if !alone.parsed.Root.IsWrapper() {
		return []*view{alone}
	}
	var views []*view
	named := func(env *js.Env) js.Value {
		if v := r.read(root, env); v != nil && !v.parsed.Root.IsWrapper() {
			return js.RecordOf(root, nil, []js.Field{{Key: "name", Value: js.TextOf(root, string(v.content))}})
		}
		return js.Value{}
	}
	for _, run := range r.Runs(root, named) {
		v := r.read(root, run.Env)
		if v == nil {
			return []*view{alone}
		}
		if !slices.ContainsFunc(views, func(other *view) bool { return string(other.content) == string(v.content) }) {
			views = append(views, v)
		}
	}
	return views
}

// read returns the view of a string, or nil if it can't be read.
func (r *reader) read(root *js.Node, env *js.Env) *view {
	v := &view{composer: newComposer(r.document.File, r.Evaluator), root: root, handlers: map[int]*js.Node{}}
	if v.add(root, env); v.gaveUp || len(v.literals) == 0 || v.leavesFormOpen() {
		return nil
	}
	if !isLitTemplate(root) && isForAnEngine(v.literals) {
		return nil
	}
	file := v.asFile()
	scanner := &markup.Reader{File: file, Text: file.Text, Live: file.Text}
	var tokens []markup.Token
	for _, token := range scanner.ScanAround(0, v.islands) {
		tokens = append(tokens, token)
		if token.Kind == markup.StartTag && len(v.bindings) > 0 {
			content, onSubmit := v.bind(token.Tag)
			tokens, v.handlers[token.Span.Start] = append(tokens, content...), onSubmit
		}
	}
	var err error
	if v.parsed, err = template.Build(scanner, tokens); err != nil {
		return nil
	}
	return v
}

// isForAnEngine reports whether strings are written in a template language, which something renders later.
func isForAnEngine(literals []*js.Node) bool {
	return slices.ContainsFunc(literals, func(n *js.Node) bool {
		return ascii.ContainsAnyOf(n.Text, "{{", "{%", "<%", "${", " v-", "*ngFor", "*ngIf", "[attr.")
	})
}

// keep adds a view, in the place of those whose strings have turned out to be parts of it.
func (r *reader) keep(v *view) {
	r.views = slices.DeleteFunc(r.views, func(other *view) bool {
		return other.root != v.root && len(other.literals) < len(v.literals) && slices.Contains(v.literals, other.literals[0])
	})
	r.views = append(r.views, v)
}

// add puts a view in the document.
func (r *reader) add(v *view) {
	facts := &r.document.Scripts
	for n := range v.parsed.Root.All() {
		if code := v.holes[n.Span.Start]; n.Kind == dom.MarkupHole && code != nil && r.isText(code, n.Parent) {
			n.Kind = dom.TextHole
		}
		if function := v.handlers[n.Span.Start]; function != nil && n.Is("form") {
			handler := script.ReadHandler(function, false)
			handler.Form = n
			facts.Handlers = append(facts.Handlers, handler)
		}
	}
	branch := &dom.Branch{Parent: r.program.Holder.Branch, Apart: true}
	if test := script.ConditionOf(v.root); test != nil {
		branch = &dom.Branch{Parent: branch, Span: test.Span}
	}
	start := source.Span{Start: v.root.Span.Start, End: v.root.Span.Start + 1}
	v.addView(r.document, v.parsed, r.program.Holder, start, branch)
}

// isText reports whether an unknown expression, or its place, shows that it gives no controls.
func (r *reader) isText(code *js.Node, parent *dom.Node) bool {
	if callee := strings.ToLower(code.CalleeName()); callee == "esc" || callee == "msg" || strings.HasPrefix(callee, "escape") {
		return true
	}
	return !code.IsLogical() && jsx.IsText(r.document, code, parent)
}
