package template

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/ascii"
	"github.com/toolform/toolform/internal/source"
)

// markdown finds the parts of a Markdown file that don't reach the page as they are written.
type markdown struct {
	*reader
	found []*island
	// blanked is the text with its code replaced by dots.
	blanked []byte
	inForm  bool
}

// markdownIslands returns the islands of the Markdown itself and of the template syntax outside its code.
func (r *reader) markdownIslands() []*island {
	m := &markdown{reader: r, blanked: []byte(r.text)}
	at := frontMatterEnd(r.text)
	m.hide(0, at)
	for at < len(r.text) {
		at = m.readBlock(at)
	}
	found, blanked := m.found, string(m.blanked)
	r.live = blanked
	if syntax := engineIn(blanked); syntax != "" {
		found = append(findIslands(r, engineOf(syntax), blanked), found...)
		slices.SortStableFunc(found, func(a, b *island) int { return cmp.Compare(a.span.Start, b.span.Start) })
	}
	return found
}

// hide takes code, or front matter, out of the markup.
func (m *markdown) hide(start, end int, tokens ...token) {
	if start < end {
		m.found = append(m.found, newIsland(source.Span{Start: start, End: end}, tokens...))
		copy(m.blanked[start:end], strings.Repeat(".", end-start))
	}
}

// mark adds a token at an offset, and leaves the text as it is.
func (m *markdown) mark(at int, tokens []token) {
	tokens[0].span = source.Span{Start: at, End: min(at+1, len(m.text))}
	m.found = append(m.found, &island{source.Span{Start: at, End: at}, tokens})
}

func (m *markdown) line(at int) string { return m.text[at:lineEnd(m.text, at)] }

func isBlank(line string) bool { return skip(line, 0, spaces) == len(line) }

// readBlock reads the block whose first line starts at start, and returns its end.
func (m *markdown) readBlock(start int) int {
	line := m.line(start)
	content := strings.TrimLeft(line, " \t")
	if isBlank(line) {
		return start + len(line)
	}
	if end := m.codeEnd(start); end > start {
		m.hide(start, end, only(looseText)...)
		return end
	}
	if !isShallow(line) && !m.inForm {
		end := start
		for end < len(m.text) && !isShallow(m.line(end)) {
			end = lineEnd(m.text, end)
		}
		m.hide(start, end)
		return end
	}
	isHTML := opensHTMLBlock(content)
	end := m.blockEnd(start, content, isHTML)
	switch {
	case !isShallow(line):
		// CommonMark shows this as code, and kramdown keeps it as part of the form.
		m.mark(start, opens("markdown", conditional))
		m.mark(end, closes("markdown"))
	case !isHTML:
		m.readInline(start, end)
	}
	block := strings.ToLower(string(m.blanked[start:end]))
	if opened, closed := strings.LastIndex(block, "<form"), strings.LastIndex(block, "</form"); opened != closed {
		m.inForm = opened > closed
	}
	return end
}

// isShallow reports whether a line has text before the column that makes it code.
func isShallow(line string) bool {
	return !isBlank(line) && !strings.HasPrefix(line, "    ") && !strings.HasPrefix(strings.TrimLeft(line, " "), "\t")
}

func (m *markdown) blockEnd(start int, content string, isHTML bool) int {
	closer := ""
	if strings.HasPrefix(content, "<!--") {
		closer = "-->"
	} else if name := wordAt(content, 1); isHTML && among(name, "script style pre textarea") {
		closer = "</" + name
	}
	if closer != "" {
		if end := index(m.text, start, closer); end >= 0 {
			return lineEnd(m.text, end)
		}
		return len(m.text)
	}
	end := lineEnd(m.text, start)
	for ; end < len(m.text); end = lineEnd(m.text, end) {
		next := strings.TrimLeft(m.line(end), " \t")
		if isBlank(next) || !isHTML && (content[0] == '#' || fenceOf(next) != "" || highlights(next) != "" || opensHTMLBlock(next)) {
			break
		}
	}
	return end
}

// opensHTMLBlock reports whether a line starts a stretch that CommonMark leaves alone.
func opensHTMLBlock(line string) bool {
	rest, isTag := strings.CutPrefix(line, "<")
	name := strings.ToLower(wordAt(strings.TrimPrefix(rest, "/"), 0))
	return isTag && (strings.HasPrefix(rest, "!") || name != "" && strings.IndexByte(rest, '>') == len(strings.TrimRight(rest, spaces))-1 ||
		among(name, "form fieldset legend option optgroup div p section article aside nav header footer main search details summary "+
			"dialog figure table tbody thead tfoot tr td th ul ol li dl dt dd h1 h2 h3 h4 h5 h6 hr blockquote iframe html head body "+
			"script style pre textarea"))
}

// fenceOf returns the fence that a line holds after any marks of quotes and lists, or "".
func fenceOf(line string) string {
	line = strings.TrimLeft(line, " \t>-*+0123456789.)")
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return ""
	}
	end := skip(line, 0, line[:1])
	if line[0] == '`' && strings.Contains(line[end:], "`") {
		return ""
	}
	return line[:end]
}

// highlights returns what ends the code that a line starts with a tag of Jekyll or Hugo, or "".
func highlights(line string) string {
	if !strings.HasPrefix(line, "{") || wordAt(line, skip(line, 0, "{%<- ")) != "highlight" {
		return ""
	}
	if strings.HasPrefix(line, "{%") {
		return "endhighlight"
	}
	return "/highlight"
}

// codeEnd returns the end of the fenced or highlighted code that starts at start, or start.
func (m *markdown) codeEnd(start int) int {
	if closer := highlights(strings.TrimLeft(m.line(start), " \t")); closer != "" {
		if end := index(m.text, start, closer); end >= 0 {
			return lineEnd(m.text, end)
		}
		return len(m.text)
	}
	fence := fenceOf(m.line(start))
	if fence == "" {
		return start
	}
	at := lineEnd(m.text, start)
	for at < len(m.text) {
		line := strings.Trim(m.line(at), spaces+">")
		if at = lineEnd(m.text, at); strings.HasPrefix(line, fence) && strings.Trim(line, fence[:1]) == "" {
			break
		}
	}
	return at
}

// readInline hides a paragraph's code spans, and marks what Markdown or its typographer may rewrite.
func (m *markdown) readInline(start, end int) {
	text := m.text[:end]
	unmatched := map[int]bool{}
	inTag := false
	for at := start; at < end; at++ {
		switch c, rest := text[at], text[at:]; {
		case inTag:
			inTag = c != '>'
		case c == '<':
			inTag = len(rest) > 1 && (ascii.IsLetter(rest[1]) || rest[1] == '/' || rest[1] == '!')
		case c == '\\' && len(rest) > 1:
			m.hide(at, at+2, only(looseText)...)
			at++
		case c == '`':
			length := skip(rest, 0, "`")
			if closer := findTicks(text, at+length, length, unmatched); closer >= 0 {
				m.hide(at, closer+length, only(looseText)...)
				at = closer
			}
			at += length - 1
		case c == '\n' && len(rest) > 1 && ascii.IsSpace(rest[1]):
			m.mark(at+1, only(looseSpace))
		case m.inForm && (strings.IndexByte(`*_['"~`, c) >= 0 || strings.HasPrefix(rest, "--") || strings.HasPrefix(rest, "...")):
			m.mark(at, only(looseText))
		}
	}
}

// findTicks returns the next run of exactly this many backticks, or -1.
func findTicks(text string, from, length int, unmatched map[int]bool) int {
	for at := from; !unmatched[length]; {
		if at = index(text, at, "`"); at < 0 {
			unmatched[length] = true
			break
		}
		end := skip(text, at, "`")
		if end-at == length {
			return at
		}
		at = end
	}
	return -1
}

// frontMatterEnd returns the offset after the front matter that text starts with, or 0.
func frontMatterEnd(text string) int {
	start := skip(text, 0, spaces)
	fence := strings.TrimRight(text[start:lineEnd(text, start)], spaces)
	if fence != "---" && fence != "+++" {
		return 0
	}
	for at := lineEnd(text, start); at < len(text); {
		line := text[at:lineEnd(text, at)]
		if at += len(line); strings.Trim(line, spaces) == fence {
			return at
		}
	}
	return 0
}
