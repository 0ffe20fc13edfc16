package unread

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/support/memo"
	"github.com/toolform/toolform/internal/syntax/html"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/markdown"
	"github.com/toolform/toolform/internal/syntax/markup"
	"github.com/toolform/toolform/internal/syntax/modules"
	"github.com/toolform/toolform/internal/syntax/script"
)

// Surroundings say how to tell a file's code from its prose. The zero value is for a file that is all code.
type Surroundings struct {
	// IsMarkup is set if text is prose, unless it is in a tag, a script or a template's syntax.
	IsMarkup bool
	// IsTemplate is set for a template in a language that has no reader.
	IsTemplate bool
	// Programs are the scripts that were parsed, in order.
	Programs []script.Program
	// TemplateTokens, if not nil, returns the tokens of a template.
	TemplateTokens func() []source.Token
	// Samples are the places of an MDX file's code samples, in order.
	Samples []source.Span
	// Read are the places in strings that were read as markup or as a script, in order.
	Read []source.Span
}

// judge decides which of one document's signs are declarations.
type judge struct {
	*dom.Document
	Surroundings
	// tags are the nodes that have a place, by their start.
	tags []*dom.Node
	// hasOpenForm is set if a form without a tool's name may have more attributes than it shows.
	hasOpenForm bool
	// arguments are the places that hand a form its attributes, in order.
	arguments []source.Span
	// scripts are the contents of the script elements.
	scripts   memo.Map[*dom.Node, source.Span]
	evaluator *js.Evaluator
}

// Add adds to the document's Unread each of the signs that declares a tool which wasn't read.
func Add(document *dom.Document, signs []Sign, surroundings Surroundings) {
	if len(signs)+len(document.Unread) == 0 {
		return
	}
	// A test's forms and calls are its input.
	if modules.IsTest(document.File.Name) {
		document.Unread = nil
		return
	}
	j := newJudge(document, surroundings)
	for _, sign := range signs {
		if found, holder, declares := j.read(sign); declares {
			if holder != nil {
				holder.Append(found.Node)
			}
			document.Unread = append(document.Unread, found)
		}
	}
	if len(document.Unread)+len(j.Read) > 0 && !j.IsMarkup && len(j.Programs) == 0 {
		addSuppressions(document)
	}
	slices.SortStableFunc(document.Unread, func(a, b dom.Unread) int { return a.Span.Start - b.Span.Start })
}

// InStrings returns the offsets of the signs that declare a tool which wasn't read so far:
// those in a form's tag, and the calls. They are what a reader of strings has to look at.
func InStrings(document *dom.Document, signs []Sign, surroundings Surroundings) (forms, calls []int) {
	if modules.IsTest(document.File.Name) {
		return nil, nil
	}
	j := newJudge(document, surroundings)
	for _, sign := range signs {
		if sign.shape != inFormTag && sign.shape != asCall {
			continue
		}
		if _, _, declares := j.read(sign); declares && sign.shape == asCall {
			calls = append(calls, sign.span.Start)
		} else if declares {
			forms = append(forms, sign.span.Start)
		}
	}
	return forms, calls
}

func newJudge(document *dom.Document, surroundings Surroundings) *judge {
	j := &judge{Document: document, Surroundings: surroundings}
	j.tags = document.InSourceOrder(dom.Element, dom.Foreign, dom.Component)
	j.hasOpenForm = slices.ContainsFunc(j.tags, (*dom.Node).IsOpenForm)
	for _, form := range j.tags {
		if name := form.Attr("toolname"); name != nil && form.Is("form") && (form.Via != nil || name.NameSpan.End == 0) {
			for _, attr := range form.Attrs {
				j.arguments = append(j.arguments, attr.Span)
			}
			for use := range form.Uses() {
				j.arguments = append(j.arguments, use.Span)
			}
		}
	}
	j.arguments = source.Union(slices.Concat(j.arguments, document.Accounted))
	if j.TemplateTokens != nil {
		j.TemplateTokens = sync.OnceValue(j.TemplateTokens)
	}
	return j
}

// tagBefore returns the last element that starts at or before an offset, or nil.
func (j *judge) tagBefore(at int) *dom.Node {
	i, _ := slices.BinarySearchFunc(j.tags, at+1, func(n *dom.Node, at int) int { return n.Span.Start - at })
	if i == 0 {
		return nil
	}
	return j.tags[i-1]
}

// read returns the declaration that a sign stands for, if it does. If its node is a new one, that belongs in holder.
func (j *judge) read(sign Sign) (found dom.Unread, holder *dom.Node, declares bool) {
	text, at := j.File.Text, sign.span.Start
	found = dom.Unread{Span: sign.span, Description: literalAt(text, sign.description).text, Reason: j.reasonFor(sign)}
	if name := literalAt(text, sign.value); name.whole {
		found.Name = name.text
	}
	// Documentation writes toolname="...".
	if found.Name != "" && strings.Trim(found.Name, ". ") == "" {
		return found, nil, false
	}
	holder, tag := j.Root, j.tagBefore(at)
	inTag := tag != nil && tag.Span.Contains(at)
	program := j.programAt(at)
	switch {
	// The rules report an attribute that is only misspelt.
	case inTag && tag.Is("form") && sign.shape != asCall && (tag.Attr("toolname") != nil || tag.Attr(dom.Lower(j.File.Slice(sign.span))) != nil):
		return found, nil, false
	case covers(j.Samples, at), covers(j.Read, at), covers(j.arguments, at):
		return found, nil, false
	case program != nil && (j.Syntax != dom.MDX || program.Root.At(at) != program.Root):
		holder, declares = program.Holder, j.inProgram(program.Program, sign, &found)
	case inTag && tag.Is("iframe") && tag.AttrSpan("srcdoc").Contains(at):
		found.Reason, found.Framed, declares = "it is in the srcdoc of a frame", true, true
	case inTag && sign.shape == inComponentTag && sign.tag == tag.Span.Start:
		declares = true
	case inTag && tag.Is("form") && sign.shape == inFormTag && sign.tag == tag.Span.Start:
		// As with th:attr or x-bind:toolname.
		found.Name, found.Reason = "", "a template or a script sets its attributes"
		declares = strings.Contains(attributeAt(tag, at), ":") && tag.Attr("tooldescription") == nil
	case inTag && sign.shape == asCall:
		declares = ascii.HasAnyPrefix(attributeAt(tag, at), "on", "x-", "@", "hx-on")
	case j.Syntax == dom.MDX:
		// MDX that couldn't be parsed. Its prose has no bare tags.
		declares = sign.shape <= inComponentTag && !covers(j.Programs[0].AllComments, at)
	case !j.IsMarkup:
		declares = !inComment(text, at, j.File.Name) && (j.IsTemplate && followsText(text, sign) || !isSample(text, sign))
	case tag != nil && tag.Name == "script" && j.bodyOf(tag).Contains(at):
		// Data, such as a page's content for its client, repeats what the page shows.
		holder, declares = tag, !strings.Contains(tag.Literal("type"), "json") && !strings.Contains(tag.Literal("type"), "plain") &&
			!inComment(text, at, "a.js") && !isSample(text, sign)
	default:
		// A template may capture text, and print it among a form's attributes.
		declares = j.inTemplateCode(at, sign.shape == asKey && j.hasOpenForm) && !isSample(text, sign)
	}
	if found.Node = tag; inTag {
		return found, nil, declares
	}
	found.Node = &dom.Node{Kind: dom.Script, Span: sign.span}
	return found, holder, declares
}

// attributeAt returns the name of the attribute that an offset lies in, or "".
func attributeAt(tag *dom.Node, at int) string {
	for _, attr := range tag.Attrs {
		if attr.Span.Contains(at) {
			return attr.Name
		}
	}
	return ""
}

func covers(spans []source.Span, at int) bool {
	_, found := source.Covering(spans, at)
	return found
}

func (j *judge) bodyOf(element *dom.Node) source.Span {
	return j.scripts.Get(element, func() source.Span { return html.ScriptBody(j.File.Text, element.Span.End) })
}

func (j *judge) programAt(at int) *script.Program {
	for i, program := range j.Programs {
		if program.Root.Span.Contains(at) {
			return &j.Programs[i]
		}
	}
	return nil
}

// inTemplateCode reports whether an offset is in a template's own code, such as the arguments of a helper, and in no comment.
// With orText, its text counts too.
func (j *judge) inTemplateCode(at int, orText bool) bool {
	if j.TemplateTokens == nil {
		return false
	}
	inCode := orText || j.Syntax == dom.Astro && at < markdown.FrontMatterEnd(j.File.Text)
	for _, token := range j.TemplateTokens() {
		switch {
		case !token.Span.Contains(at):
		case token.Kind == source.Comment:
			return false
		case token.Kind == source.Template:
			inCode = token.Reading != markup.Inert
		}
	}
	return inCode && !inComment(j.File.Text, at, "a.php")
}

func (j *judge) reasonFor(sign Sign) string {
	switch extension := path.Ext(j.File.Name); {
	case extension == ".go" && sign.shape == inFormTag:
	case !j.IsMarkup && len(j.Programs) == 0 && j.Syntax != dom.JSX:
		return "toolform doesn't read " + extension + " files"
	case sign.shape == inComponentTag:
		return "<" + sign.component + "> renders its form"
	case sign.shape == asKey:
		return "code builds its form"
	case sign.shape == asAutosubmit:
		return "code switches autosubmit on"
	case sign.shape == asCall:
		return "its script isn't one that toolform parses"
	case j.Syntax == dom.MDX:
		return "the MDX around it can't be parsed"
	}
	return "its form is written in a string"
}

// addSuppressions adds the comments to toolform of a file whose language has no reader. Each runs to the end of its line.
func addSuppressions(document *dom.Document) {
	text := document.File.Text
	var inMarkup []source.Span
	for _, comment := range document.InSourceOrder(dom.Comment) {
		inMarkup = append(inMarkup, comment.Span)
	}
	for _, at := range document.File.Mentions() {
		if strings.HasPrefix(text[at:], html.Directive) && !covers(inMarkup, at) && inComment(text, at, document.File.Name) {
			const longest = 1000
			line := text[at:min(at+longest, len(text))]
			if end := strings.IndexAny(line, "\r\n"); end >= 0 {
				line = line[:end]
			}
			line = strings.TrimRight(line, " \t*/@%#}->")
			document.Root.Append(&dom.Node{Kind: dom.Comment, Text: line, Span: source.Span{Start: at, End: at + len(line)}})
		}
	}
}
