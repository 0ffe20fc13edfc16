// Package syntax picks the reader for a file and gives its one DOM.
package syntax

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/support/origintrial"
	"github.com/toolform/toolform/internal/syntax/html"
	"github.com/toolform/toolform/internal/syntax/modules"
	"github.com/toolform/toolform/internal/syntax/page"
)

// Options say how to read a file.
type Options struct {
	// Syntax is one of Syntaxes, or "" to go by the file's name.
	Syntax string
	// Path is the file's path within its project, or "" if its name is that.
	Path string
	// WholePage asks for every element, even in a file that doesn't mention WebMCP.
	WholePage bool
	// FS, if not nil, holds the project in which the file lies at Path.
	FS fs.FS
	// MayUseWrapper asks for a parse even if the file doesn't mention WebMCP.
	MayUseWrapper bool
}

// ErrBinary is the refusal of a file that is no text.
var ErrBinary = errors.New("the file is binary, or UTF-16 without a byte order mark")

// Draft is a file that is decoded and whose syntax is settled, but that isn't parsed yet.
type Draft struct {
	File    *source.File
	project *source.Project
	options Options
	// syntax is "" if there is nothing to parse.
	syntax   string
	inferred bool
	// isUnmentioned is set if the file is parsed only because it may use a wrapper, or for its trial token.
	isUnmentioned bool
	// maySkim is set for a plain HTML file until it is settled whether its outline will do.
	maySkim bool
	outline *html.Outline
}

// Open decodes a file and picks its syntax. It looks at no other file.
func Open(name string, content []byte, options Options) (*Draft, error) {
	if len(content) > source.MaxSize {
		return nil, source.ErrTooLarge
	}
	if err := CheckName(cmp.Or(options.Syntax, dom.HTML)); err != nil {
		return nil, err
	}
	searched := OnlySearches(name, options)
	options.WholePage = options.WholePage && !searched
	options.MayUseWrapper = options.MayUseWrapper && !searched && options.FS != nil
	// UTF-16 hides its words from a byte search, and shows by its byte order mark or as NUL bytes.
	mayBeUTF16 := bytes.HasPrefix(content, []byte("\xff\xfe")) || bytes.HasPrefix(content, []byte("\xfe\xff")) || !searched && hasEarlyNUL(content)
	isCode := MayImport(name, options)
	// A token is all that a page shows of WebMCP if a script file has its tools.
	hasToken := false
	if !options.WholePage && !options.MayUseWrapper && !mayBeUTF16 && !mention.In(content) && (!isCode || !mention.RegisteringIn(content)) {
		if hasToken = options.FS != nil && !IsScriptOrProse(name) && origintrial.MayHaveExpired(content); !hasToken {
			return &Draft{File: &source.File{Name: name}}, nil
		}
	}
	if isVideo(content) {
		return &Draft{File: &source.File{Name: name}}, nil
	}
	file, err := source.Decode(name, content)
	if err != nil {
		return nil, err
	}
	draft := &Draft{File: file, project: file.Join(options.FS, cmp.Or(options.Path, name)), options: options}
	// What a test or a story gives to a wrapper is no tool of the site's.
	if modules.IsTest(name) || strings.Contains(name, ".stories.") {
		draft.project = nil
	}
	mentioned := len(file.Mentions()) > 0 || isCode && mention.OfRegistering(file.Text)
	switch draft.isUnmentioned = !mentioned && !options.WholePage; {
	case !mentioned && !searched && hasEarlyNUL([]byte(file.Text)):
		return nil, ErrBinary
	case mentioned || options.WholePage || options.MayUseWrapper || hasToken:
		draft.syntax, draft.inferred = draft.pickSyntax()
	}
	draft.maySkim = draft.syntax == dom.HTML && !options.WholePage
	return draft, nil
}

// skim returns the outline of a plain HTML file, or nil if all of the file must be parsed.
func (d *Draft) skim() *html.Outline {
	if d.maySkim {
		d.maySkim = false
		need := page.NeedOf(d.File, d.project)
		if d.options.MayUseWrapper && strings.Contains(d.File.Text, "import ") {
			need = max(need, page.NeedsScripts)
		}
		switch need {
		case page.NeedsOutline:
			d.outline = html.Skim(d.File)
		case page.NeedsScripts:
			d.outline = html.SkimWithScripts(d.File)
		case page.NeedsAll:
		}
	}
	return d.outline
}

// IsParsed reports whether the file has anything to parse.
func (d *Draft) IsParsed() bool { return d.syntax != "" }

// Outline returns the parts of a plain HTML file that alone decide its document. It is
// nil for other files, and where it has scripts, whose readers look at the rest of the file too.
func (d *Draft) Outline() *html.Outline {
	if d.skim() == nil || strings.Contains(dom.Lower(d.outline.Text()), "<script") {
		return nil
	}
	return d.outline
}

// isVideo reports whether content is an MPEG transport stream, which shares ".ts" with TypeScript.
func isVideo(content []byte) bool {
	const packet, sync = 188, 0x47
	return len(content) > packet && content[0] == sync && content[packet] == sync && hasEarlyNUL(content)
}

func hasEarlyNUL(content []byte) bool {
	return bytes.IndexByte(content[:min(len(content), 1024)], 0) >= 0
}
