package dom

import "github.com/toolform/toolform/internal/source"

// Document is what a front end makes of one file.
type Document struct {
	File *source.File
	Root *Node
	// Syntax names the front end that read the file, such as "html".
	Syntax string
	// Inferred is set when the file's content, not its name or the user, chose the syntax.
	Inferred bool
	// LostForms are form tags that the HTML parser made no element of. Each
	// has the Parent that it was written in, but is not among its children.
	// Its ParserForm is the form that was still open, or nil in a noscript.
	LostForms []*Node
	// Doubts are markup whose effect on the page's tools isn't modelled.
	Doubts []Unknown
	// Scripts is what the page's scripts are seen to do.
	Scripts Scripts
	// Headers are the response headers of a page that was served, by canonical name.
	Headers map[string][]string

	// frozen are the parts of the source that no fix may change, in order.
	frozen []source.Span
}
