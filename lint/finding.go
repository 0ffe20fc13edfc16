package lint

import (
	"cmp"
	"slices"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/source"
)

// Finding is one problem. It holds no reference to its page.
type Finding struct {
	Rule     string   `json:"rule"`
	Category Category `json:"category"`
	Severity Severity `json:"severity"`
	// Message says what the agent gets, and Help what to write instead.
	Message string `json:"message"`
	Help    string `json:"help"`
	File    string `json:"file"`
	// Lines and columns count from 1, in code points. The end is exclusive.
	Line      int `json:"line"`
	Column    int `json:"column"`
	EndLine   int `json:"endLine"`
	EndColumn int `json:"endColumn"`
	// Tool is the declared name of the tool that the finding is about, or "".
	Tool string `json:"tool"`
	// Notes give the cause and the evidence.
	Notes []string `json:"notes,omitempty"`
	// Fix is nil if the problem can't be mended mechanically.
	Fix *Fix `json:"fix,omitempty"`

	// Span is the place in bytes of the decoded text.
	Span compiler.Span `json:"-"`
	// Subject is the same for findings about one form or tool in several files, as in a shared
	// header, and differs between different ones. It is 0 for a finding about neither.
	Subject uint64 `json:"-"`
	// Excerpt is the source line there, shortened.
	Excerpt Excerpt `json:"-"`
}

// at returns the finding placed at a span of file.
func (f Finding) at(file *source.File, span compiler.Span) Finding {
	start, end := file.Position(span.Start), file.Position(span.End)
	f.Line, f.Column, f.EndLine, f.EndColumn = start.Line, start.Column, end.Line, end.Column
	f.Span, f.Excerpt = span, file.Excerpt(span)
	return f
}

// Excerpt is the Marked text of a finding, with what stands Before and After it on the line.
type Excerpt = source.Excerpt

// Fix is a change to the file that mends a finding.
type Fix struct {
	// Title is a short imperative, such as "Remove toolautosubmit".
	Title  string `json:"title"`
	Safety Safety `json:"safety"`
	// Edits don't overlap, and are applied all or none.
	Edits []Edit `json:"edits"`
}

// Edit replaces a range of a file with Text.
type Edit struct {
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
	Text      string `json:"text"`

	// Span is the range in bytes of the decoded text.
	Span compiler.Span `json:"-"`
}

// Sort orders findings by file, place, rule and message.
func Sort(findings []Finding) {
	slices.SortStableFunc(findings, func(a, b Finding) int {
		if a.File != b.File {
			return cmp.Compare(a.File, b.File)
		}
		if a.Span.Start != b.Span.Start {
			return cmp.Compare(a.Span.Start, b.Span.Start)
		}
		return cmp.Or(cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	})
}
