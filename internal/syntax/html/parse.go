// Package html reads HTML as a browser does, and adds what the parser
// library leaves out: positions, the form element pointer and shadow roots.
package html

import (
	"bytes"
	"fmt"

	"golang.org/x/net/html"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
)

// Parse reads the whole of a file, or of a fragment, into a tree.
func Parse(file *source.File) (*dom.Document, error) {
	return parseRanges(file, []source.Span{{End: len(file.Text)}})
}

// parseRanges parses the given parts of a file as if the rest were not there.
func parseRanges(file *source.File, ranges []source.Span) (*dom.Document, error) {
	tree, err := build(file, ranges, false)
	if err != nil {
		return nil, err
	}
	if strays := tree.replayFormPointer(); len(strays) > 0 {
		probed, err := build(file, ranges, true)
		if err != nil {
			return nil, err
		}
		probed.releaseMoved(strays)
	}
	tree.noteUnmodelled()
	tree.document.Parts = ranges
	return tree.document, nil
}

func build(file *source.File, ranges []source.Span, probeAll bool) (*builder, error) {
	size := 0
	for _, span := range ranges {
		size += span.End - span.Start
	}
	marked := marker{text: file.Text, probeAll: probeAll, out: make([]byte, 0, size+size/2)}
	for _, span := range ranges {
		marked.markRange(span)
	}
	if marked.size.elements > MaxElements {
		return nil, fmt.Errorf("the file has more elements than the limit of %d, counting the copies that unclosed formatting tags cause", MaxElements)
	}
	parsed, err := html.Parse(bytes.NewReader(marked.out))
	if err != nil {
		return nil, fmt.Errorf("elements are nested deeper than the limit of %d, or the markup is beyond repair: %w", dom.MaxDepth, err)
	}

	tree := &builder{
		document: &dom.Document{File: file, Root: &dom.Node{}, Syntax: dom.HTML},
		inert:    map[int]bool{},
		closed:   map[*dom.Node]bool{},
	}
	tree.convertChildren(parsed, tree.document.Root)
	// The parser ignores everything from a template inside SVG or MathML on.
	for _, offset := range marked.templates {
		if tree.sawForeign && offset > tree.lastOffset && ReadTag(file.Text, offset, nil) > 0 {
			return nil, file.Errorf(offset, "a <template> inside SVG or MathML can't be parsed, nor can the rest of the file")
		}
	}
	return tree, nil
}
