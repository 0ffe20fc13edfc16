package script

import (
	"slices"
	"strings"
	"unicode"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/syntax/html"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/modules"
)

// ReadInline adds what the document's script elements do, and returns those that it parsed. holes are the
// places of a template's syntax, in order. wrappers are script files whose globals they may register tools with,
// and loaded the others that the page loads. It is an error if a script that may register a tool can't be parsed.
func ReadInline(document *dom.Document, holes []source.Span, wrappers, loaded []*source.File) ([]Program, error) {
	var linker js.Linker
	unseen := unseenCode{words: map[string]bool{}}
	holders := map[int]*dom.Node{}
	parse := func(element *dom.Node, body source.Span) error {
		isClassic := dom.Lower(element.Literal("type")) != "module"
		err := linker.Parse(Source(document.File, body, holes), isClassic, DialectsOf(document, element)...)
		if err == nil {
			holders[body.Start] = element
		} else {
			unseen.addWords(document.File.Slice(body))
		}
		return err
	}
	var others []*dom.Node
	var otherCode []string
	for _, element := range runningScripts(document.Root, nil) {
		body := html.ScriptBody(document.File.Text, element.Span.End)
		if code := document.File.Slice(body); element.Attr("src") != nil {
			unseen.external = append(unseen.external, element.Span.Start)
		} else if !mention.OfAPI(code) && !mention.InText(code) && !mention.OfRegistering(code) && !mayImport(document, code) &&
			len(wrappers) == 0 && !mayHoldTool(code) && !(&page{document: document}).namesRegistrar(code) {
			others, otherCode = append(others, element), append(otherCode, code)
		} else if err := parse(element, body); err != nil && mention.OfRegisterTool(code) {
			return nil, err
		}
	}
	if len(holders) == 0 {
		return nil, nil
	}
	// Any script of a page that registers a tool may hold a part of it, or change one.
	if len(others) > 0 && mention.OfRegisterTool(document.File.Text) && linker.MayShareNames(otherCode) {
		for i, element := range others {
			_ = parse(element, source.Span{Start: element.Span.End, End: element.Span.End + len(otherCode[i])}) // It is noted as unseen.
		}
	}
	// With wrappers, every inline script was parsed.
	if len(wrappers) > 0 {
		linker.IsNamedElsewhere = func(name string) bool {
			return unseen.words[name] || slices.ContainsFunc(loaded, func(file *source.File) bool { return strings.Contains(file.Text, name) })
		}
	}
	for _, file := range wrappers {
		_ = linker.Parse(Source(file, source.Span{End: len(file.Text)}, nil), true, js.Plain) // Its own check reports that.
	}
	var programs []Program
	for _, program := range linker.Link(unseen.mayChange) {
		if program.File == document.File {
			programs = append(programs, Program{program, holders[program.Root.Span.Start]})
		}
	}
	Read(document, modules.Evaluator(document.Project, programs[0].Program), programs...)
	return programs, nil
}

// unseenCode is what is known of the scripts of a page that weren't read.
type unseenCode struct {
	// words are those of the scripts that couldn't be parsed.
	words map[string]bool
	// external has the offsets of the scripts that load a file, in order.
	external []int
}

func (u *unseenCode) addWords(code string) {
	for word := range strings.FieldsFuncSeq(code, func(r rune) bool { return r != '_' && r != '$' && !unicode.In(r, unicode.L, unicode.N) }) {
		u.words[word] = true
	}
}

// mayChange reports whether unparsed code names a top-level variable, or it is used after an external script has run.
func (u *unseenCode) mayChange(program *js.Program, variable *js.Binding) bool {
	next, _ := slices.BinarySearch(u.external, program.Root.Span.End)
	isLater := func(use *js.Node) bool { return next < len(u.external) && use.Span.Start > u.external[next] }
	return !IsFinal(variable) && (u.words[variable.Name.Text] || slices.ContainsFunc(variable.Uses, isLater))
}

// IsFinal reports whether no other script can change a top-level variable or what it holds.
func IsFinal(variable *js.Binding) bool {
	init := variable.Init()
	return variable.IsFixed() && init != nil && (init.Kind == js.String || init.Kind == js.Number || init.Kind == js.Function)
}

// DialectsOf returns those to try for a script element. It allows types in any
// template, since some compile their scripts without saying so.
func DialectsOf(document *dom.Document, element *dom.Node) []js.Dialect {
	switch {
	case document.Syntax == dom.HTML:
		return []js.Dialect{js.Plain}
	case strings.HasSuffix(element.Literal("lang"), "sx"):
		return []js.Dialect{js.Types | js.JSX}
	}
	return []js.Dialect{js.Types, js.Plain, js.Types | js.JSX}
}

// Running returns the script elements of the page's own file that hold or load code for the browser.
func Running(root *dom.Node) []*dom.Node { return runningScripts(root, nil) }

// runningScripts appends the script elements of the page's own file, below n, that hold or load code for the browser.
func runningScripts(n *dom.Node, found []*dom.Node) []*dom.Node {
	n.Walk(func(below *dom.Node) bool {
		// A script in a string's markup doesn't run with the page.
		if below.Shadow != nil && below.Kind != dom.Script {
			found = runningScripts(below.Shadow, found)
		}
		if below.Name == "script" && below.Span.End > 0 && !source.IsElsewhere(below.Span) && runs(below) {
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

// mayImport reports whether a script may call a function of another module. Nuxt's need no import for that.
func mayImport(document *dom.Document, code string) bool {
	return strings.Contains(code, "import") || document.Syntax == dom.Vue
}

// mayHoldTool reports whether a script has the keys of a tool, which it may hand to a wrapper that its layout loads.
func mayHoldTool(code string) bool {
	return strings.Contains(code, "execute") && strings.Contains(code, "description")
}
