package compile

import (
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax"
)

// Options say how to read a file.
type Options = syntax.Options

// Draft is a file that is decoded and whose syntax is settled. Only compiling it parses it.
type Draft struct{ *syntax.Draft }

// Open decodes a file and picks its syntax.
func Open(name string, content []byte, options Options) (Draft, error) {
	draft, err := syntax.Open(name, content, options)
	return Draft{draft}, source.ErrorIn(name, err)
}

// Compile parses the file and returns its tools.
func (d Draft) Compile() (page *Page, err error) {
	document, err := d.Parse()
	if err == nil {
		page, err = Compile(document)
	}
	return page, source.ErrorIn(d.File.Name, err)
}

// File returns the tools of a file. An error is a [*webmcp.Error].
func File(name string, content []byte, options Options) (*Page, error) {
	draft, err := Open(name, content, options)
	if err != nil {
		return nil, err
	}
	return draft.Compile()
}

// Unrendered returns the first piece of a template language in a text that the agent gets as it is written, or "".
func (p *Page) Unrendered(text string) string {
	if p.Document.Syntax != dom.HTML {
		return ""
	}
	return syntax.Unrendered(text)
}
