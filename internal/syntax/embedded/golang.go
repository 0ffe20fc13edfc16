package embedded

import (
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/markup"
	"github.com/toolform/toolform/internal/syntax/template"
)

// AddGoTemplates adds the raw strings of a Go file that have a form's tag at any of
// some offsets, read as html/template reads them. It returns the offsets that it read.
func AddGoTemplates(document *dom.Document, offsets []int) (read []int) {
	file := document.File
	if len(file.Text) > markup.MaxSize || strings.Contains(file.Text, ".Delims(") {
		return nil
	}
	for _, inside := range rawStrings(file.Text) {
		within := slices.DeleteFunc(slices.Clone(offsets), func(at int) bool { return !inside.Contains(at) })
		// A format's verbs may stand for anything.
		if len(within) == 0 || ascii.ContainsAnyOf(file.Slice(inside), "%s", "%d", "%v", "%q", "%[") {
			continue
		}
		t := &text{file: file}
		if t.put(file.Slice(inside), inside); t.leavesFormOpen() {
			continue
		}
		alone := t.asFile()
		r := &markup.Reader{File: alone, Text: alone.Text, Live: alone.Text}
		parsed := template.Read(r, dom.Go)
		if parsed == nil || r.Fault != nil || r.Finish(parsed) != nil {
			continue
		}
		within = slices.DeleteFunc(within, func(at int) bool { return !t.hasFormAt(parsed, at) })
		if read = append(read, within...); len(within) > 0 {
			start := source.Span{Start: inside.Start - len("`"), End: inside.Start}
			t.addView(document, parsed, document.Root, start, &dom.Branch{Apart: true})
		}
	}
	return read
}

// rawStrings returns what lies between the quotes of each raw string in Go code that has a form.
func rawStrings(code string) (insides []source.Span) {
	file := token.NewFileSet().AddFile("", -1, len(code))
	var tokens scanner.Scanner
	tokens.Init(file, []byte(code), nil, 0)
	for {
		position, kind, literal := tokens.Scan()
		if kind == token.EOF {
			return insides
		}
		if kind == token.STRING && literal[0] == '`' && strings.Contains(dom.Lower(literal), "<form") {
			// The literal lacks the carriage returns of the source.
			start := file.Offset(position) + len("`")
			if end := ascii.Index(code, start, "`"); end >= 0 {
				insides = append(insides, source.Span{Start: start, End: end})
			}
		}
	}
}
