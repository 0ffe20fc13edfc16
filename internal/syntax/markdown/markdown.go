// Package markdown finds the parts of a Markdown or MDX file that are no markup: code, front matter and the marks of blocks.
package markdown

import (
	"bytes"
	"iter"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	gtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// blockReader finds the parts of a Markdown file that don't reach the page as they are written.
type blockReader struct {
	*markup.Reader
	found []*markup.Island
	// blanked is the text with its code replaced by dots, and the marks of its blocks by spaces.
	blanked []byte
	// done is the end of the last line that was kept.
	done   int
	inForm bool
}

// Islands returns the parts of a Markdown file that are no markup, and blanks them in the reader's live text.
func Islands(r *markup.Reader) []*markup.Island {
	m := &blockReader{Reader: r, blanked: []byte(r.Text)}
	for block := range m.blocks(m.withoutPreamble(), parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...))) {
		m.readBlock(block)
	}
	m.keep(source.Span{Start: len(r.Text), End: len(r.Text)}, false)
	for _, own := range m.found {
		own.Inert = true
	}
	r.Live = string(m.blanked)
	return m.found
}

// MDXCode returns the front matter, the code samples and the escapes of an MDX file, in order.
func MDXCode(file *source.File) []source.Span {
	m := &blockReader{Reader: &markup.Reader{File: file, Text: file.Text}, blanked: []byte(file.Text)}
	// MDX has no HTML blocks and no indented code, so a fence may stand at any depth.
	content := m.withoutPreamble()
	for line := range bytes.Lines(content) {
		if fence := bytes.TrimLeft(line, " \t"); bytes.HasPrefix(fence, []byte("```")) || bytes.HasPrefix(fence, []byte("~~~")) {
			fence = bytes.TrimRight(fence, "\r\n")
			length := len(bytes.TrimRight(line, "\r\n"))
			copy(line[copy(line, fence):length], bytes.Repeat([]byte(" "), length))
		}
	}
	fences := parser.NewParser(parser.WithBlockParsers(
		util.Prioritized(parser.NewFencedCodeBlockParser(), 1), util.Prioritized(parser.NewBlockquoteParser(), 2),
		util.Prioritized(parser.NewParagraphParser(), 3),
	))
	for block := range m.blocks(content, fences) {
		if lines := linesOf(block); block.Kind() == ast.KindFencedCodeBlock {
			m.hide(lines[0].Start, lines[len(lines)-1].End)
		}
	}
	m.Text = string(m.blanked)
	for start := 0; start < len(m.Text); {
		end := ascii.LineEnd(m.Text, start)
		for end < len(m.Text) && strings.Trim(m.Text[end:ascii.LineEnd(m.Text, end)], ascii.Spaces) != "" {
			end = ascii.LineEnd(m.Text, end)
		}
		m.readInline(start, end)
		start = end
	}
	var code []source.Span
	for _, found := range m.found {
		if found.Span.Start < found.Span.End {
			code = append(code, found.Span)
		}
	}
	return source.Union(code)
}

// withoutPreamble hides the front matter, and the code between the highlight tags of Jekyll and
// Hugo, which Markdown never sees. It returns the text with blank lines in their place.
func (m *blockReader) withoutPreamble() []byte {
	content := []byte(m.Text)
	remove := func(start, end int, tokens ...markup.Token) {
		m.hide(start, end, tokens...)
		copy(content[start:end], strings.Repeat("\n", end-start))
	}
	at := FrontMatterEnd(m.Text)
	remove(0, at)
	for at = ascii.Index(m.Text, at, "highlight"); at >= 0; at = ascii.Index(m.Text, at, "highlight") {
		start := len(strings.TrimRight(m.Text[:at], "{%<- "))
		opener := strings.TrimSpace(m.Text[start:at])
		closer := "/highlight"
		if strings.HasPrefix(opener, "{%") {
			closer = "endhighlight"
		}
		at += len("highlight")
		if !strings.HasPrefix(opener, "{") || ascii.WordAt(m.Text, at) != "" || start > 0 && m.Text[start-1] != '\n' {
			continue
		}
		end := ascii.Index(m.Text, at, closer)
		if end < 0 {
			break
		}
		at = ascii.LineEnd(m.Text, end)
		remove(start, at, markup.TokenOf(markup.LooseText)...)
	}
	return content
}

// blocks yields the blocks of a document that hold lines of its text, in order.
func (m *blockReader) blocks(content []byte, blockParser parser.Parser) iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		// The parser's time grows with the square of the nesting.
		for at := 0; at < len(m.Text); at = ascii.LineEnd(m.Text, at) {
			if marks := m.Text[at:ascii.Skip(m.Text, at, " \t>-+*.)0123456789")]; strings.Count(marks, ">")+len(strings.Fields(marks)) > dom.MaxDepth {
				m.FailTooDeep(at)
				return
			}
		}
		_ = ast.Walk(blockParser.Parse(gtext.NewReader(content)), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
			if entering && n.Type() == ast.TypeBlock && n.Lines().Len() > 0 && !yield(n) {
				return ast.WalkStop, nil
			}
			return ast.WalkContinue, nil
		})
	}
}

// linesOf returns the lines of a block, without the marks of the lists and quotes around it.
func linesOf(block ast.Node) []source.Span {
	var lines []source.Span
	for i := range block.Lines().Len() {
		line := block.Lines().At(i)
		lines = append(lines, source.Span{Start: line.Start, End: line.Stop})
	}
	if markup, isHTML := block.(*ast.HTMLBlock); isHTML && markup.HasClosure() {
		lines = append(lines, source.Span{Start: markup.ClosureLine.Start, End: markup.ClosureLine.Stop})
	}
	return lines
}

func (m *blockReader) readBlock(block ast.Node) {
	lines := linesOf(block)
	start, end := lines[0].Start, lines[len(lines)-1].End
	isIndented := block.Kind() == ast.KindCodeBlock
	if block.Kind() == ast.KindFencedCodeBlock || isIndented && !m.inForm {
		m.keep(source.Span{Start: start, End: end}, false)
		m.hide(start, end, markup.TokenOf(markup.LooseText)...)
		return
	}
	for _, line := range lines {
		m.keep(line, block.Kind() == ast.KindHTMLBlock)
	}
	if isIndented {
		// CommonMark shows this as code, and kramdown keeps it as part of the form.
		m.mark(start, markup.Opens("markdown", markup.IfBlock))
		m.mark(end, markup.Closes("markdown"))
	} else if block.Kind() != ast.KindHTMLBlock {
		m.readInline(start, end)
	}
	markup := strings.ToLower(string(m.blanked[start:end]))
	if opened, closed := strings.LastIndex(markup, "<form"), strings.LastIndex(markup, "</form"); opened != closed {
		m.inForm = opened > closed
	}
}

// keep takes what stands between the last line that was kept and this one out of the markup: the
// marks of lists, quotes, headings and fences. An indent alone stays, unless exact says that it is a list's.
func (m *blockReader) keep(line source.Span, exact bool) {
	for at := m.done; at < line.Start; at = ascii.LineEnd(m.Text, at) {
		end := at + len(strings.TrimRight(m.Text[at:min(ascii.LineEnd(m.Text, at), line.Start)], "\r\n"))
		isHidden := string(m.blanked[at:end]) != m.Text[at:end]
		if !isHidden && at < end && (exact && end == line.Start || ascii.Skip(m.Text, at, " \t") < end) {
			m.found = append(m.found, markup.NewIsland(source.Span{Start: at, End: end}))
			copy(m.blanked[at:end], strings.Repeat(" ", end-at))
		}
	}
	m.done = max(m.done, line.End)
}

// hide takes code, or front matter, out of the markup.
func (m *blockReader) hide(start, end int, tokens ...markup.Token) {
	if start < end {
		m.found = append(m.found, markup.NewIsland(source.Span{Start: start, End: end}, tokens...))
		copy(m.blanked[start:end], strings.Repeat(".", end-start))
	}
}

// mark adds a token at an offset, and leaves the text as it is.
func (m *blockReader) mark(at int, tokens []markup.Token) {
	tokens[0].Span = source.Span{Start: at, End: min(at+1, len(m.Text))}
	m.found = append(m.found, &markup.Island{Span: source.Span{Start: at, End: at}, Tokens: tokens})
}

// readInline hides a paragraph's code spans, and marks what Markdown or its typographer may rewrite.
func (m *blockReader) readInline(start, end int) {
	text := m.Text[:end]
	unmatched := map[int]bool{}
	inTag := false
	for at := start; at < end; at++ {
		switch c, rest := text[at], text[at:]; {
		case m.blanked[at] != c: // The mark of a quote around the paragraph.
		case inTag:
			inTag = c != '>'
		case c == '<':
			inTag = len(rest) > 1 && (ascii.IsLetter(rest[1]) || rest[1] == '/' || rest[1] == '!')
		case c == '\\' && len(rest) > 1:
			m.hide(at, at+2, markup.TokenOf(markup.LooseText)...)
			at++
		case c == '`':
			length := ascii.Skip(rest, 0, "`")
			if closer := findTicks(text, at+length, length, unmatched); closer >= 0 {
				m.hide(at, closer+length, markup.TokenOf(markup.LooseText)...)
				at = closer
			}
			at += length - 1
		case c == '\n' && len(rest) > 1 && ascii.IsSpace(rest[1]):
			m.mark(at+1, markup.TokenOf(markup.LooseSpace))
		case m.inForm && (strings.IndexByte(`*_['"~`, c) >= 0 || ascii.HasAnyPrefix(rest, "--", "...")):
			m.mark(at, markup.TokenOf(markup.LooseText))
		}
	}
}

// findTicks returns the next run of exactly this many backticks, or -1.
func findTicks(text string, from, length int, unmatched map[int]bool) int {
	for at := from; !unmatched[length]; {
		if at = ascii.Index(text, at, "`"); at < 0 {
			unmatched[length] = true
			break
		}
		end := ascii.Skip(text, at, "`")
		if end-at == length {
			return at
		}
		at = end
	}
	return -1
}

// Inline returns the markup of one line of Markdown, without a paragraph around it.
func Inline(line string) string {
	var out strings.Builder
	_ = goldmark.Convert([]byte(line), &out) // A builder takes all that is written.
	return strings.TrimSuffix(strings.TrimPrefix(out.String(), "<p>"), "</p>\n")
}

// FrontMatterEnd returns the offset after the front matter that text starts with, or 0.
func FrontMatterEnd(text string) int {
	start := ascii.Skip(text, 0, ascii.Spaces)
	fence := strings.TrimRight(text[start:ascii.LineEnd(text, start)], ascii.Spaces)
	if fence != "---" && fence != "+++" {
		return 0
	}
	for at := ascii.LineEnd(text, start); at < len(text); {
		line := text[at:ascii.LineEnd(text, at)]
		if at += len(line); strings.Trim(line, ascii.Spaces) == fence {
			return at
		}
	}
	return 0
}

// FrontMatterBody returns what lies between the "---" lines that a text starts with, or the zero span.
func FrontMatterBody(text string) source.Span {
	end := FrontMatterEnd(text)
	if end == 0 {
		return source.Span{}
	}
	start := ascii.LineEnd(text, ascii.Skip(text, 0, ascii.Spaces))
	return source.Span{Start: start, End: max(strings.LastIndex(text[:end], "---"), start)}
}
