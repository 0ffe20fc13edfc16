package syntax

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/component"
	"github.com/toolform/toolform/internal/syntax/html"
	"github.com/toolform/toolform/internal/syntax/jsx"
	"github.com/toolform/toolform/internal/syntax/markdown"
	"github.com/toolform/toolform/internal/syntax/markup"
	"github.com/toolform/toolform/internal/syntax/page"
	"github.com/toolform/toolform/internal/syntax/script"
	"github.com/toolform/toolform/internal/syntax/template"
	"github.com/toolform/toolform/internal/syntax/unread"
)

// Parse runs the reader of the file's syntax.
func (d *Draft) Parse() (*dom.Document, error) {
	if d.syntax == "" {
		return &dom.Document{File: d.File, Root: &dom.Node{}}, nil
	}
	signs := unread.Signs(d.File)
	document, found, err := d.read(len(signs) > 0 || d.options.MayUseWrapper)
	if err != nil && d.isUnmentioned {
		return &dom.Document{File: d.File, Root: &dom.Node{}}, nil // Nothing shows that it has to do with WebMCP.
	} else if err != nil {
		return nil, err
	}
	inStrings := d.readStrings(document, signs, found)
	found.Read = source.Union(append(inStrings, page.Read(document, found.Programs)...))
	unread.Add(document, signs, found)
	if len(document.Unread) > 0 && (d.File.IsMinified() || strings.Contains(d.File.Name, ".min.") || d.isBuilt()) {
		for i := range document.Unread {
			document.Unread[i].Built = true
		}
	}
	document.Inferred = d.inferred
	document.Tokens = func(text string) ([]source.Token, error) {
		edited := &Draft{File: &source.File{Name: d.File.Name, Text: text}, syntax: d.syntax}
		if d.syntax == dom.JSX && text == d.File.Text {
			return edited.tokens(found.Programs)
		}
		return edited.tokens(nil)
	}
	return document, nil
}

// read returns the document, and what tells its code from its prose. With always, a script is parsed whatever its words.
func (d *Draft) read(always bool) (document *dom.Document, found unread.Surroundings, err error) {
	document = &dom.Document{File: d.File, Project: d.project, Root: &dom.Node{}, Syntax: d.syntax}
	var holes []source.Span
	switch {
	case d.syntax == dom.NoReader:
		found.IsTemplate = hasExtensionIn(otherTemplates, d.File.Name)
		return document, found, nil
	case d.syntax == dom.MDX:
		found.Samples = markdown.MDXCode(d.File)
		found.Programs, err = jsx.ReadMDX(document, found.Samples)
		return document, found, err
	case d.syntax == dom.JSX:
		if found.Programs, err = jsx.Read(document, d.parseScript, d.options.WholePage, always); err == nil {
			err = component.AddInlineTemplates(document)
		}
		return document, found, err
	case d.skim() != nil:
		document, err = d.outline.Parse()
	case d.syntax == dom.HTML:
		document, err = html.Parse(d.File)
	default:
		document, holes, err = parseMarkup(d.File, d.project, d.syntax)
		found.TemplateTokens = func() []source.Token {
			tokens, _ := markupTokens(d.File, d.syntax) // Those before a fault are as good as any.
			return tokens
		}
	}
	if found.IsMarkup = true; err == nil {
		document.Project = d.project
		wrappers, loaded := page.Wrappers(document)
		found.Programs, err = script.ReadInline(document, holes, wrappers, loaded)
		component.OffersTools(document)
	}
	if err == nil {
		err = jsx.AddScriptMarkup(document, found.Programs)
	}
	return document, found, err
}

// tokens returns those of the file in order, each once and without the white space around it.
// programs are its scripts if they are parsed already, or nil.
func (d *Draft) tokens(programs []script.Program) (tokens []source.Token, err error) {
	switch d.syntax {
	case dom.HTML:
		tokens = html.Tokens(d.File.Text)
		// The page may be a template all the same, or become one by an edit.
		for piece := range template.Pieces(d.File.Text) {
			tokens = append(tokens, source.Token{Kind: source.Template, Span: piece})
		}
	case dom.JSX, dom.MDX, dom.NoReader:
	default:
		tokens, err = markupTokens(d.File, d.syntax)
	}
	if programs == nil && err == nil {
		programs, err = d.programs()
	}
	if err != nil {
		return nil, err
	}
	for _, program := range programs {
		tokens = append(tokens, jsx.Tokens(program.Program)...)
	}
	return source.Tidy(d.File, tokens), nil
}

// programs returns the scripts that the file's reader parses.
func (d *Draft) programs() ([]script.Program, error) {
	if d.syntax == dom.JSX {
		program, err := d.parseScript()
		return []script.Program{{Program: program}}, err
	}
	if d.syntax != dom.MDX && !strings.Contains(dom.Lower(d.File.Text), "<script") {
		return nil, nil
	}
	_, found, err := d.read(true)
	return found.Programs, err
}

// parseMarkup reads a component or a template. It also returns the spans of a server template's own syntax, in order.
func parseMarkup(file *source.File, project *source.Project, syntax string) (*dom.Document, []source.Span, error) {
	r := &markup.Reader{File: file, Project: project, Text: file.Text, Live: file.Text}
	document := cmp.Or(readMarkup(r, syntax), &dom.Document{File: file, Root: &dom.Node{}})
	document.Syntax = syntax
	return document, r.Islands, r.Finish(document)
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
	if document := component.Read(r, syntax); document != nil {
		return document
	}
	return template.Read(r, syntax)
}
