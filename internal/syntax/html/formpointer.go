package html

import (
	"cmp"
	"slices"

	"github.com/toolform/toolform/internal/dom"
)

// replayFormPointer works out the parser's form element pointer at each
// control, from the forms and form end tags in source order. It returns the
// strays: controls outside their form that bad nesting may have moved.
func (b *builder) replayFormPointer() (strays []*dom.Node) {
	slices.SortFunc(b.listed, func(x, y *dom.Node) int { return cmp.Compare(x.Span.Start, y.Span.Start) })
	slices.SortFunc(b.probes, func(x, y probe) int { return cmp.Compare(x.offset, y.offset) })

	var pointer, lastForm *dom.Node
	probes := b.probes
	replayProbesBefore := func(offset int) {
		for ; len(probes) > 0 && probes[0].offset < offset; probes = probes[1:] {
			switch at := probes[0]; {
			case b.inert[at.offset]:
			case b.tagNameAt(at.offset) == "/form":
				if inTemplate(at.parent) {
					b.noteEarlyFormEnd(at)
				} else if !at.closedForeignForm() {
					b.closeOuterForm(at, pointer)
					pointer = nil
				}
			case b.tagNameAt(at.offset) != "form":
			case lastForm == nil || lastForm.Span.Start != at.offset:
				b.addIgnoredForm(at, pointer)
			}
		}
	}
	for _, element := range b.listed {
		replayProbesBefore(element.Span.Start)
		if element.Is("form") {
			lastForm = element
		}
		switch {
		case inTemplate(element):
		case element.Is("form"):
			pointer = element
		case pointer != nil:
			element.ParserForm = pointer
			if element.Closest("form") != pointer && element.Above(isFormattingElement) != nil {
				strays = append(strays, element)
			}
		}
	}
	replayProbesBefore(len(b.document.File.Text))
	return strays
}

// closedForeignForm reports whether the end tag closed an SVG or MathML element named form.
func (p probe) closedForeignForm() bool {
	return p.before != nil && p.before.Kind == dom.Foreign && p.before.Name == "form"
}

// addIgnoredForm handles a form start tag that gave no HTML element.
func (b *builder) addIgnoredForm(at probe, pointer *dom.Node) {
	if at.parent.Kind == dom.Foreign && at.parent.Span.Start == at.offset || at.closedForeignForm() {
		return
	}
	switch {
	case inTemplate(at.parent):
		// The library ignores a form in a table in a template; Chromium adds an empty one.
		at.parent.Append(b.lostForm(at.offset, at.parent))
	case pointer != nil:
		form := b.lostForm(at.offset, at.parent)
		form.ParserForm = pointer
		b.document.LostForms = append(b.document.LostForms, form)
	}
}

func isFormattingElement(n *dom.Node) bool { return n.Kind == dom.Element && isFormatting(n.Name) }

// releaseMoved unties each stray that the adoption agency moved apart from its
// form. b must be built with a probe after every start tag: the agency moves a
// block's children, probe and all, into a clone of the formatting element.
func (b *builder) releaseMoved(strays []*dom.Node) {
	clones := map[*dom.Node]bool{}
	for _, at := range b.probes {
		block := at.parent
		for isFormattingElement(block) {
			block = block.Parent
		}
		if block.Span.Start == at.offset {
			for clone := at.parent; clone != block; clone = clone.Parent {
				clones[clone] = true
			}
		}
	}
	twins := make(map[int]*dom.Node, len(b.listed))
	for _, element := range b.listed {
		twins[element.Span.Start] = element
	}
	for _, stray := range strays {
		moved, form := twins[stray.Span.Start], twins[stray.ParserForm.Span.Start]
		for moved != nil && !clones[moved.Parent] {
			moved = moved.Parent
		}
		if moved != nil && !form.Within(moved) {
			stray.ParserForm = nil
		}
	}
}
