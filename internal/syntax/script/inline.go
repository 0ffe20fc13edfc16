package script

import (
	"slices"
	"strings"
	"unicode"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/syntax/js"
)

// ReadInline adds what the document's script elements do. holes are the places
// of a template's syntax, in order. It is an error if a script that may
// register a tool can't be parsed.
func ReadInline(document *dom.Document, holes []source.Span) error {
	var programs []*js.Program
	var unparsed []string
	holders := map[*js.Program]*dom.Node{}
	parse := func(element *dom.Node, body source.Span) error {
		program, err := Parse(document.File, body, holes, dialectsOf(document, element)...)
		if err == nil {
			programs, holders[program] = append(programs, program), element
		} else {
			unparsed = append(unparsed, document.File.Slice(body))
		}
		return err
	}
	var others []*dom.Node
	var otherCode []string
	var external []int
	for _, element := range runningScripts(document.Root, nil) {
		body := BodyAfter(document.File, element.Span)
		if code := document.File.Slice(body); element.Attr("src") != nil {
			external = append(external, element.Span.Start)
		} else if !MayUse(code) && !mention.InText(code) && !mention.OfRegistering(code) {
			others, otherCode = append(others, element), append(otherCode, code)
		} else if err := parse(element, body); err != nil && MayRegister(code) {
			return err
		}
	}
	// Any script of a page that registers a tool may hold a part of it, or change one.
	if len(programs) > 0 && len(others) > 0 && MayRegister(document.File.Text) && js.MayShareNames(programs, otherCode) {
		for i, element := range others {
			_ = parse(element, source.Span{Start: element.Span.End, End: element.Span.End + len(otherCode[i])}) // It is noted as unparsed.
		}
		slices.SortFunc(programs, func(a, b *js.Program) int { return holders[a].Span.Start - holders[b].Span.Start })
	}
	js.Link(programs, func(program *js.Program) bool { return dom.Lower(holders[program].Literal("type")) != "module" })
	doubtExposed(programs, unparsed, external)
	for _, program := range programs {
		Read(document, holders[program], program, js.NewEvaluator(program))
	}
	return nil
}

// doubtExposed makes unknown the top-level variables that unseen code may change: those that are named in code which
// couldn't be parsed, and those that are used after an external script has run. external has the offsets of those, in order.
func doubtExposed(programs []*js.Program, unparsed []string, external []int) {
	named := map[string]bool{}
	for _, code := range unparsed {
		for word := range strings.FieldsFuncSeq(code, func(r rune) bool { return r != '_' && r != '$' && !unicode.In(r, unicode.L, unicode.N) }) {
			named[word] = true
		}
	}
	for _, program := range programs {
		next, _ := slices.BinarySearch(external, program.Root.Span.End)
		isLater := func(use *js.Node) bool { return next < len(external) && use.Span.Start > external[next] }
		for _, variable := range program.Variables {
			init := variable.Init()
			isFinal := variable.IsFixed() && init != nil && (init.Kind == js.String || init.Kind == js.Number || init.Kind == js.Function)
			if !isFinal && (named[variable.Name.Text] || slices.ContainsFunc(variable.Uses, isLater)) {
				variable.Doubt()
			}
		}
	}
}

// dialectsOf allows types in any template, since some compile their scripts without saying so.
// element is the script's, or nil if that isn't known.
func dialectsOf(document *dom.Document, element *dom.Node) []js.Dialect {
	switch {
	case document.Syntax == "html":
		return []js.Dialect{js.Plain}
	case element != nil && strings.HasSuffix(element.Literal("lang"), "sx"):
		return []js.Dialect{js.Types | js.JSX}
	}
	return []js.Dialect{js.Types, js.Plain, js.Types | js.JSX}
}

// runningScripts appends the script elements below n that hold or load code for the browser.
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
	if element.Attr("nomodule") != nil {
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

// BodyAfter returns the content of the script element with this start tag.
func BodyAfter(file *source.File, tag source.Span) source.Span {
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
