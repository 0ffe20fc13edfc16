package syntax

import (
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/html"
	"github.com/toolform/toolform/internal/syntax/jsx"
	"github.com/toolform/toolform/internal/syntax/script"
	"github.com/toolform/toolform/internal/syntax/template"
	"github.com/toolform/toolform/internal/syntax/unread"
)

// Parse is the second half of Read.
func (d *Draft) Parse() (*dom.Document, error) {
	if d.syntax == "" {
		return &dom.Document{File: d.File, Root: &dom.Node{}}, nil
	}
	signs := unread.Signs(d.File)
	document, err := d.parse(len(signs) > 0)
	if err != nil {
		return nil, err
	}
	document.Inferred = d.inferred
	unread.Add(document, signs, d.surroundings(document))
	if len(document.Unread) > 0 && (d.File.IsMinified() || strings.Contains(d.File.Name, ".min.") || isBuilt(d.File.Name)) {
		for i := range document.Unread {
			document.Unread[i].Built = true
		}
	}
	return document, nil
}

// parse runs the reader of the file's syntax. With always, a script is parsed whatever its words.
func (d *Draft) parse(always bool) (*dom.Document, error) {
	var document *dom.Document
	var holes []source.Span
	var err error
	switch {
	case d.syntax == unknownLanguage:
		return &dom.Document{File: d.File, Root: &dom.Node{}, Syntax: unknownLanguage}, nil
	case d.syntax == jsx.MDX:
		d.mdxCode = template.MDXCode(d.File)
		return jsx.ParseMDX(d.File, d.mdxCode)
	case d.syntax == jsx.Syntax:
		if document, err = jsx.Parse(d.File, d.options.WholePage, always); err != nil {
			return nil, err
		}
		return document, template.AddInlineTemplates(document)
	case d.syntax != HTML:
		document, holes, err = template.Parse(d.File, d.syntax)
	case d.outline == nil:
		document, err = html.Parse(d.File)
	default:
		document, err = d.outline.Parse()
	}
	if err == nil {
		err = script.ReadInline(document, holes)
	}
	if err != nil {
		return nil, err
	}
	return document, jsx.AddScriptMarkup(document)
}

// surroundings returns what tells the code of a document from its prose.
func (d *Draft) surroundings(document *dom.Document) unread.Surroundings {
	switch document.Syntax {
	case HTML:
		return unread.Surroundings{IsMarkup: true}
	case jsx.Syntax, unknownLanguage:
		return unread.Surroundings{}
	case jsx.MDX:
		return unread.Surroundings{Samples: func() []source.Span { return d.mdxCode }}
	}
	return unread.Surroundings{IsMarkup: true, Tokens: func() []source.Token {
		tokens, _ := template.Tokens(d.File, d.syntax) // Those before a fault are as good as any.
		return tokens
	}}
}

// Tokens reads a text in a syntax, and returns its tokens in order, each once and without the white space around it.
// programs are its scripts if they are parsed already, or nil.
func Tokens(file *source.File, syntax string, programs []dom.Program) ([]source.Token, error) {
	var err error
	var tokens []source.Token
	switch syntax {
	case HTML:
		tokens = html.Tokens(file.Text)
		// The page may be a template all the same, or become one by an edit.
		for piece := range template.Pieces(file.Text) {
			tokens = append(tokens, source.Token{Kind: source.Template, Span: piece})
		}
	case jsx.Syntax, jsx.MDX, unknownLanguage:
	default:
		if tokens, err = template.Tokens(file, syntax); err != nil {
			return nil, err
		}
	}
	if programs == nil {
		if programs, err = programsOf(file, syntax); err != nil {
			return nil, err
		}
	}
	for _, program := range programs {
		tokens = append(tokens, jsx.Tokens(program.Program)...)
	}
	return source.Tidy(file, tokens), nil
}

// programsOf returns the scripts that the reader of a syntax parses.
func programsOf(file *source.File, syntax string) ([]dom.Program, error) {
	if syntax == jsx.Syntax {
		program, err := jsx.ParseProgram(file)
		return []dom.Program{{Program: program}}, err
	}
	if syntax != jsx.MDX && !strings.Contains(dom.Lower(file.Text), "<script") {
		return nil, nil
	}
	document, err := (&Draft{File: file, syntax: syntax}).parse(true)
	if err != nil {
		return nil, err
	}
	return document.Scripts.Programs, nil
}
