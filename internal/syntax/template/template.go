// Package template reads the sources that pages are rendered from: components
// of Vue, Svelte, Astro and Angular, server and static-site templates, and
// Markdown. It runs nothing. What only rendering can tell is marked unknown.
//
// Every syntax goes through one scanner, which knows HTML and asks the syntax
// for its islands. A framework's tokens are then built into a tree directly, as
// its compiler does; a server template's go through the HTML parser.
package template

import (
	"fmt"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
)

// MaxSize is the size in bytes of the largest template that is parsed. It bounds memory.
const MaxSize = 8 << 20

// Parse reads a file in one of the syntaxes. It also returns the spans of a
// server template's own syntax, in order, for those who read the scripts in it.
// What can't be parsed is an error only if the file declares a tool.
func Parse(file *source.File, syntax string) (*dom.Document, []source.Span, error) {
	r := &reader{file: file, text: file.Text, live: file.Text}
	document := r.parse(syntax)
	if r.fault != nil && (r.holdsTool || holdsToolForm(document) || declaresTool(r.live) || registersTool(r.live)) {
		return nil, nil, r.fault
	}
	r.dropEdgeSpace()
	document.Freeze(r.frozen)
	return document, r.islands, nil
}

func (r *reader) parse(syntax string) *dom.Document {
	document := &dom.Document{File: r.file, Root: &dom.Node{}}
	switch {
	case len(r.text) > MaxSize:
		r.fault = fmt.Errorf("the template is larger than the limit of %d MiB", MaxSize>>20)
	case syntax == dom.Vue:
		r.parseVue(document.Root)
	case syntax == dom.Svelte:
		r.parseSvelte(document.Root)
	case syntax == dom.Astro:
		r.parseAstro(document.Root)
	case syntax == dom.Angular:
		r.parseAngular(document.Root, 0, nil)
	default:
		if parsed := r.parseServerTemplate(syntax); parsed != nil {
			document = parsed
		}
	}
	document.Syntax = syntax
	return document
}

func holdsToolForm(document *dom.Document) bool {
	for n := range document.Root.All() {
		if n.Is("form") && n.DeclaresTool() {
			return true
		}
	}
	return false
}

func (r *reader) parseServerTemplate(syntax string) *dom.Document {
	var islands []*island
	table := engineOf(syntax)
	if syntax == dom.Markdown {
		islands = r.markdownIslands()
	} else {
		islands, r.componentPrefixes = findIslands(r, table, r.text), table.components
	}
	// Only where tags name their blocks can we be sure that one is left open.
	strict := table != nil && table.language == expressions
	tokens := r.weave(r.scanAround(0, islands), strict)
	if r.recorder != nil {
		return nil // Only the tokens are wanted.
	}
	document, err := r.parseStandIn(tokens)
	if err != nil {
		if r.fault == nil {
			r.fault = err
		}
		return nil
	}
	if table != nil && table.richValues {
		r.suspectControls(document.Root)
	}
	return document
}

// scanAround scans the markup around islands that are already found, and in order.
func (r *reader) scanAround(from int, islands []*island) []token {
	s := &scanner{reader: r, at: from}
	var taken *island
	s.islandAt = func(at int, _ context) *island {
		// Markdown's islands may be empty, or lie within those of a template.
		for len(islands) > 0 && (islands[0].span.Start < s.at || islands[0] == taken) {
			islands = islands[1:]
		}
		if len(islands) == 0 || islands[0].span.Start != at {
			return nil
		}
		if at == s.at {
			taken = islands[0]
		}
		return islands[0]
	}
	return s.scan()
}
