package script

import (
	"strings"
	"sync"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/js"
	"github.com/toolform/toolform/internal/mention"
	"github.com/toolform/toolform/internal/source"
)

// ReadInline adds what the document's script elements do. holes are the places
// of a template's syntax, in order. It is an error if a script that may
// register a tool can't be parsed.
func ReadInline(document *dom.Document, holes []source.Span) error {
	changes := sync.OnceValue(func() map[string]source.Span { return changesIn(document.File) })
	for _, element := range runningScripts(document.Root, nil) {
		body := bodyAfter(document.File, element.Span)
		code := document.File.Slice(body)
		if !MayUse(code) {
			continue
		}
		program, err := Parse(document.File, body, holes, dialectsOf(document)...)
		if err == nil {
			if dom.Lower(element.Literal("type")) != "module" && MayRegister(code) {
				doubtShared(program, changes())
			}
			Read(document, element, program, js.NewEvaluator(program))
		} else if MayRegister(code) {
			return err
		}
	}
	if len(document.Scripts.Uses) > 0 && NamesPolyfill(document.File.Text) {
		document.Scripts.Polyfilled = true
	}
	return nil
}

// dialectsOf allows types in any template, since some compile their scripts without saying so.
func dialectsOf(document *dom.Document) []js.Dialect {
	if document.Syntax == "html" {
		return []js.Dialect{js.Plain}
	}
	return []js.Dialect{js.Types, js.Plain, js.Types | js.JSX}
}

// runningScripts appends the script elements below n that hold code for the browser.
func runningScripts(n *dom.Node, found []*dom.Node) []*dom.Node {
	n.Walk(func(below *dom.Node) bool {
		if below.Shadow != nil {
			found = runningScripts(below.Shadow, found)
		}
		if below.Name == "script" && below.Span.End > 0 && runs(below) {
			found = append(found, below)
		}
		return true
	})
	return found
}

func runs(element *dom.Node) bool {
	if element.Attr("src") != nil || element.Attr("nomodule") != nil {
		return false
	}
	kind := dom.Lower(element.Literal("type"))
	if language := element.Literal("language"); element.Attr("type") == nil && language != "" {
		kind = "text/" + dom.Lower(language)
	}
	family, name, _ := strings.Cut(strings.TrimSpace(kind), "/")
	name = strings.TrimRight(strings.TrimPrefix(name, "x-"), ".012345")
	return kind == "" || kind == "module" ||
		(family == "text" || family == "application") && (name == "javascript" || name == "ecmascript" || name == "jscript")
}

// bodyAfter returns the content of the script element with this start tag.
func bodyAfter(file *source.File, tag source.Span) source.Span {
	rest := file.Text[tag.End:]
	// "</script>" ends the element, unless it closes a "<script>" that follows "<!--".
	nested, from := false, 0
	commented := false
	for at := range mention.Word(rest, "script") {
		between := rest[from:at]
		if opened, closed := strings.LastIndex(between, "<!--"), strings.LastIndex(between, "-->"); closed > opened {
			commented, nested = false, false
		} else if opened >= 0 {
			commented = true
		}
		from = at
		switch after := at + len("script"); {
		case after < len(rest) && !strings.ContainsRune(" \t\r\n\f/>", rune(rest[after])):
		case strings.HasSuffix(between, "</") && !nested:
			return source.Span{Start: tag.End, End: tag.End + at - len("</")}
		case strings.HasSuffix(between, "</"):
			nested = false
		case strings.HasSuffix(between, "<"):
			nested = commented
		}
	}
	return source.Span{Start: tag.End, End: len(file.Text)}
}
