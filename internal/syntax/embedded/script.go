package embedded

import (
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/markdown"
	"github.com/toolform/toolform/internal/syntax/modules"
	"github.com/toolform/toolform/internal/syntax/script"
)

// AddScripts adds what the strings of a program do that are scripts, and have a call at any
// of some offsets. It returns the offsets that it read.
func AddScripts(document *dom.Document, program script.Program, evaluator *js.Evaluator, offsets []int) (read []int) {
	isRead := map[*js.Node]bool{}
	for _, at := range offsets {
		literal := program.Root.At(at)
		if literal.Kind != js.String {
			continue
		}
		wholes := wholesOf(literal)
		if len(wholes) == 0 {
			continue
		}
		root := wholes[len(wholes)-1]
		if _, isTried := isRead[root]; !isTried {
			isRead[root] = addScript(document, program.Holder, evaluator, root) != nil
		}
		if isRead[root] {
			read = append(read, at)
		}
	}
	return read
}

// AddSetHTML adds what the scripts do that an Astro component writes with set:html. It returns the places of their strings.
func AddSetHTML(document *dom.Document) (read []source.Span) {
	const directive = "set:html"
	file := document.File
	if document.Syntax != dom.Astro || !mention.OfRegisterTool(file.Text) || !strings.Contains(file.Text, directive) {
		return nil
	}
	for _, element := range script.Running(document.Root) {
		if len(element.Children) == 0 || !strings.HasPrefix(file.Slice(element.Children[0].Span), directive) {
			continue
		}
		attr := element.Children[0].Span
		value := source.Span{Start: ascii.Skip(file.Text, attr.Start+len(directive), ascii.Spaces+"="), End: attr.End}
		if strings.HasPrefix(file.Text[value.Start:], "{") {
			value = source.Span{Start: value.Start + len("{"), End: value.End - len("}")}
		} else if !strings.HasPrefix(file.Text[value.Start:], "`") {
			continue
		}
		pieces := js.Composer{File: file}
		frontMatter, _ := pieces.Script(markdown.FrontMatterBody(file.Text), js.Types)
		if code := pieces.Expression(value); frontMatter != nil && code != nil {
			frontMatter.Kids = append(frontMatter.Kids, &js.Node{Kind: js.Slot, Span: value, Kids: []*js.Node{code}})
			evaluator := modules.Evaluator(document.Project, pieces.Program(frontMatter))
			read = append(read, addScript(document, element, evaluator, js.Follow(code))...)
		}
	}
	return read
}

// addScript adds what the script in a string does, and returns the places of its parts. It returns nil if it can't be read.
func addScript(document *dom.Document, holder *dom.Node, evaluator *js.Evaluator, root *js.Node) []source.Span {
	c := newComposer(document.File, evaluator)
	c.isScript = true
	if c.add(root, evaluator.Top); c.gaveUp || !mention.OfRegisterTool(string(c.content)) {
		return nil
	}
	var holes []source.Span
	for _, island := range c.islands {
		holes = append(holes, island.Span)
	}
	program, err := js.Parse(script.Source(c.asFile(), source.Span{End: len(c.content)}, holes), js.Plain)
	if err != nil {
		return nil
	}
	// Nothing else has this parse yet, so it can still be changed.
	program.Root.Walk(func(n *js.Node) bool {
		n.Span = c.inSource(n.Span)
		return true
	})
	for i := range program.Comments {
		program.Comments[i].Span = c.inSource(program.Comments[i].Span)
	}
	for i := range program.AllComments {
		program.AllComments[i] = c.inSource(program.AllComments[i])
	}
	program.File, program.Root.Span = document.File, root.Span
	document.Freeze(c.spans())
	script.Read(document, modules.Evaluator(document.Project, program), script.Program{Program: program, Holder: holder})
	return c.spans()
}
