// Package markup is what the readers of components, templates and Markdown share: one scanner that
// knows HTML and asks a syntax for its islands, the tokens that it gives, and a lexer for the code in those.
package markup

import (
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
)

// MaxSize is the size in bytes of the largest template that is parsed. It bounds memory.
const MaxSize = 8 << 20

// Reader is what the passes over one file share.
type Reader struct {
	File *source.File
	// Project has the files that this one may use. It is nil if there are none, and where only tokens are wanted.
	Project *source.Project
	// Offers, Unfollowed and Accounted are as in [dom.Document].
	Offers, Unfollowed []string
	Accounted          []source.Span
	// Text is the file's text, cut off where the template ends.
	Text string
	// Fault is the first thing found that can't be parsed. Reading goes on past
	// it, since it matters only if the file holds a tool.
	Fault error
	// Live is the text that may reach a page: all of it, but for the code in Markdown.
	Live string
	// HoldsTool is set when the file declares a tool in a way that DeclaresTool misses.
	HoldsTool bool
	// Islands are the spans of the template syntax that was read, in order.
	Islands []source.Span
	// labelSpace are the holes that loose white space makes in labels.
	labelSpace []*dom.Node
	// Frozen are the parts of the source that a fix can't change safely.
	Frozen []source.Span
	// Variables are the holes that variables make.
	Variables []*dom.Node
	// ComponentPrefixes start the names of a server template's components.
	ComponentPrefixes []string
	// Escaped is set when the template is a JavaScript string.
	Escaped bool
	// Recorder is nil unless the tokens are wanted.
	Recorder *Recorder
}

// Fail records a fault at an offset, unless there is one already.
func (r *Reader) Fail(offset int, format string, args ...any) {
	if r.Fault == nil {
		r.Fault = r.File.Errorf(offset, format, args...)
	}
}

// FailUnclosed records that the delimiter or tag at an offset has no end.
func (r *Reader) FailUnclosed(offset int, what string) { r.Fail(offset, "%q is never closed", what) }

// FailTooDeep records that nesting passes dom.MaxDepth at an offset.
func (r *Reader) FailTooDeep(offset int) {
	r.Fail(offset, "elements and blocks are nested deeper than the limit of %d", dom.MaxDepth)
}

// Finish completes the document that was read. What can't be parsed is an error only if the file declares a tool.
func (r *Reader) Finish(document *dom.Document) error {
	if r.Fault != nil {
		isTool := func(n *dom.Node) bool { return n.Is("form") && n.DeclaresTool() }
		if r.HoldsTool || DeclaresTool(r.Live) || registersTool(r.Live) || document.Root.Below(isTool) != nil {
			return r.Fault
		}
	}
	r.dropEdgeSpace()
	document.Freeze(r.Frozen)
	document.Offers, document.Unfollowed, document.Accounted = r.Offers, r.Unfollowed, r.Accounted
	return nil
}
