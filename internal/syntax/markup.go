package syntax

import (
	"cmp"
	"fmt"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/component"
	"github.com/toolform/toolform/internal/syntax/markup"
	"github.com/toolform/toolform/internal/syntax/template"
)

// parseMarkup reads a component or a template. It also returns the spans of a server template's own syntax, in order.
func parseMarkup(file *source.File, syntax string) (*dom.Document, []source.Span, error) {
	r := &markup.Reader{File: file, Text: file.Text, Live: file.Text}
	document := cmp.Or(readMarkup(r, syntax), &dom.Document{File: file, Root: &dom.Node{}})
	document.Syntax = syntax
	document, err := r.Finish(document)
	return document, r.Islands, err
}

// markupTokens returns the tags, attributes, comments and template syntax of a component or
// a template, in no set order and with repeats, and the first thing that couldn't be parsed.
func markupTokens(file *source.File, syntax string) ([]source.Token, error) {
	r := &markup.Reader{File: file, Text: file.Text, Live: file.Text, Recorder: &markup.Recorder{}}
	readMarkup(r, syntax)
	return r.Recorder.Tokens, r.Fault
}

func readMarkup(r *markup.Reader, syntax string) *dom.Document {
	if len(r.Text) > markup.MaxSize {
		r.Fault = fmt.Errorf("the template is larger than the limit of %d MiB", markup.MaxSize>>20)
		return nil
	}
	if root := component.Read(r, syntax); root != nil {
		return &dom.Document{File: r.File, Root: root}
	}
	return template.Read(r, syntax)
}
