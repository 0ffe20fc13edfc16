package template

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
)

// delimiter is one pair of marks that sets template syntax off from markup.
type delimiter struct {
	open, close string
	// lead, if set, is what the closing mark must follow, but for a white-space control between them.
	lead string
	// read gives the tokens of what stands between the marks. It is nil for a comment.
	read func(f *finder, code source.Span) []token
	// blind is set when the first closing mark ends the code, even in quotes.
	blind bool
	// escapes, if set, is the text that the opening mark stands for.
	escapes string
}

// engine describes the syntax of a family of server templates.
type engine struct {
	// delimiters are tried in order, so longer marks come first.
	delimiters []delimiter
	language   language
	// trims are the characters that, just inside a mark, remove white space outside it.
	trims string
	// components are the prefixes of the tags that are components.
	components string
	// keepsLines is set if a line end after a statement stays, whatever the settings.
	keepsLines bool
	// richValues is set if a plain variable is often a control, as a form library's field is.
	richValues bool
}

// engineOf is the table of server templates. It returns nil for any other syntax.
func engineOf(syntax string) *engine {
	output := (*finder).readOutput
	phpCode := []delimiter{
		{open: "<?php", close: "?>", read: (*finder).readStatements},
		{open: "<?=", close: "?>", read: (*finder).readEcho},
		{open: "<?", close: "?>", read: (*finder).readStatements},
	}
	jinjaTags := []delimiter{{open: "{{", close: "}}", read: output}, {open: "{%", close: "%}", read: (*finder).readTag}}
	switch syntax {
	case dom.Go:
		return &engine{trims: "-", keepsLines: true, delimiters: []delimiter{
			{open: "{{", close: "}}", read: (*finder).readAction},
		}}
	case dom.Liquid:
		return &engine{trims: "-", keepsLines: true, delimiters: jinjaTags}
	case dom.Jinja:
		return &engine{trims: "-~+", components: "twig: c-", richValues: true, delimiters: append(jinjaTags,
			delimiter{open: "{#", close: "#}"},
		)}
	case dom.Handlebars:
		return &engine{trims: "~", delimiters: []delimiter{
			{open: `\{{`, escapes: "{{"},
			{open: "{{!--", close: "}}", lead: "--"},
			{open: "{{~!--", close: "}}", lead: "--"},
			{open: "{{!", close: "}}"},
			{open: "{{~!", close: "}}"},
			{open: "{{{{", close: "}}}}", read: (*finder).readUnknown},
			{open: "{{{", close: "}}}", read: (*finder).readUnknown},
			{open: "{{", close: "}}", read: (*finder).readMustache},
		}}
	case dom.ERB:
		return &engine{language: ruby, trims: "-", delimiters: []delimiter{
			{open: "<%%", escapes: "<%"},
			{open: "<%#", close: "%>"},
			{open: "<%==", close: "%>", blind: true, read: (*finder).readUnknown},
			{open: "<%=", close: "%>", blind: true, read: (*finder).readRubyOutput},
			{open: "<%", close: "%>", blind: true, read: (*finder).readRuby},
		}}
	case dom.EJS:
		return &engine{language: javaScript, trims: "-_", keepsLines: true, delimiters: []delimiter{
			{open: "<%%", escapes: "<%"},
			{open: "<%#", close: "%>"},
			{open: "<%=", close: "%>", blind: true, read: (*finder).readEscaped},
			{open: "<%-", close: "%>", blind: true, read: (*finder).readUnknown},
			{open: "<%", close: "%>", blind: true, read: (*finder).readStatements},
		}}
	case dom.PHP:
		return &engine{language: php, delimiters: phpCode}
	case dom.Blade:
		return &engine{language: php, components: "x- x: livewire: flux:", delimiters: append(phpCode,
			delimiter{open: "@{{", escapes: "{{"},
			delimiter{open: "@@", escapes: "@"},
			delimiter{open: "{{--", close: "--}}"},
			delimiter{open: "{{", close: "}}", read: output},
			delimiter{open: "{!!", close: "!!}", read: (*finder).readUnknown},
			delimiter{open: "@"},
		)}
	}
	return nil
}

// finder finds a server template's islands. As the engines do, it pays no heed to the markup around them.
type finder struct {
	*reader
	*engine
	// text hides the reader's, so that Markdown can blank its code.
	text  string
	found []*island
	// markupNames are the variables that the file binds to something that may be markup.
	markupNames map[string]bool
	// endings are the names that follow "end" in the file, which tell a block from a lone tag.
	endings map[string]bool
	// absent are the closing marks that the rest of the file is known to lack.
	absent map[string]bool
	// raw, once a reader sets it, makes the text up to that closing tag plain or, with dropped, nothing.
	raw     string
	dropped bool
}

func findIslands(r *reader, syntax *engine, text string) []*island {
	f := &finder{reader: r, engine: syntax, text: text, markupNames: map[string]bool{}, absent: map[string]bool{}}
	var starts strings.Builder
	for _, mark := range f.delimiters {
		starts.WriteByte(mark.open[0])
	}
	for at := 0; ; {
		skipped := strings.IndexAny(text[at:], starts.String())
		if skipped < 0 {
			return f.found
		}
		at += skipped
		end := at
		if i := slices.IndexFunc(f.delimiters, func(d delimiter) bool { return ascii.HasPrefixFold(text[at:], d.open) }); i >= 0 {
			end = f.readIsland(at, f.delimiters[i])
		}
		at = max(end, at+1)
	}
}

// readIsland adds the island that mark opens at start, and returns where the search goes on.
func (f *finder) readIsland(start int, mark delimiter) int {
	code := source.Span{Start: start + len(mark.open)}
	switch {
	case mark.escapes != "":
		return f.add(newIsland(source.Span{Start: start, End: code.Start}, token{kind: literal, text: mark.escapes}))
	case mark.open == "<?" && !startsShortTag(f.text[code.Start:]):
		return start
	case mark.close == "":
		return f.readDirective(start)
	}
	if code.End = f.findClose(code.Start, mark); code.End < 0 {
		return start
	}
	whole := source.Span{Start: start, End: min(code.End+len(mark.close), len(f.text))}
	trimBefore, trimAfter := f.cutTrims(&code, mark)
	code.End -= len(mark.lead)

	found := newIsland(whole, comment(f.text[code.Start:code.End])...)
	if mark.read != nil {
		found = newIsland(whole, mark.read(f, code)...)
	}
	first := strings.TrimLeft(f.text[code.Start:code.End], spaces)
	found.inert = mark.read == nil || f.dropped || f.language == expressions && (strings.HasPrefix(first, "/*") || strings.HasPrefix(first, "# "))
	f.trimBefore(found, trimBefore)
	f.trimAfter(found, trimAfter)
	return f.add(found)
}

// startsShortTag tells PHP after a bare "<?" from the likes of "<?xml".
func startsShortTag(rest string) bool {
	return rest != "" && strings.IndexByte(spaces+"}$", rest[0]) >= 0 ||
		among(wordAt(rest, 0), "if else elseif for foreach while endif endfor endforeach endwhile echo print include require")
}

// add records an island, and returns where the search goes on: past any raw section that it opens.
func (f *finder) add(found *island) int {
	f.found = append(f.found, found)
	closer, dropped := f.raw, f.dropped
	f.raw, f.dropped = "", false
	if closer == "" {
		return found.span.End
	}
	end := f.findWord(found.span.End, closer)
	if end < 0 {
		f.fail(found.span.Start, "%q is missing", closer)
		return len(f.text)
	}
	if dropped {
		if addressed := comment(f.text[found.span.End:end]); addressed != nil && closer == "endcomment" {
			whole := source.Span{Start: skip(f.text, found.span.Start, spaces), End: max(index(f.text, end, "%}")+len("%}"), end)}
			found.tokens = append(found.tokens, newIsland(whole, addressed...).tokens...)
		}
		found.span.End = end
	}
	return end
}

// findWord returns where the tag or directive that starts with name does, or -1.
func (f *finder) findWord(from int, name string) int {
	for at := index(f.text, from, name); at >= 0; at = index(f.text, at+1, name) {
		if start, isTag := f.tagStart(at); isTag && start >= from {
			return start
		}
	}
	return -1
}

// tagStart returns the start of the tag or directive whose first word is at at, if there is one.
func (f *finder) tagStart(at int) (int, bool) {
	before := strings.TrimRight(f.text[:at], spaces+"-~+")
	if f.language == php {
		return at - 1, strings.HasSuffix(f.text[:at], "@")
	}
	return len(before) - len("{%"), strings.HasSuffix(before, "{%")
}

// hasEnd reports whether the file closes a block of this name anywhere.
func (f *finder) hasEnd(name string) bool {
	if f.endings == nil {
		f.endings = map[string]bool{}
		for at := index(f.text, 0, "end"); at >= 0; at = index(f.text, at+1, "end") {
			if _, isTag := f.tagStart(at); isTag {
				f.endings[blockName(wordAt(f.text, at))] = true
			}
		}
	}
	return f.endings[strings.ToLower(name)]
}

// blockName returns the name of the block that a word such as "endfor" closes.
func blockName(ending string) string {
	return strings.ToLower(strings.TrimPrefix(ending[len("end"):], "_"))
}

// findClose returns where the closing mark of the code that starts at from is, or -1.
func (f *finder) findClose(from int, mark delimiter) int {
	if f.absent[mark.lead+mark.close] {
		return -1
	}
	// CSS such as "@media print{#menu{…}}" is common in pages whose engine allows it.
	if mark.open == "{#" && from < len(f.text) && ascii.IsLetter(f.text[from]) {
		line, _, _ := strings.Cut(f.text[from:min(from+256, len(f.text))], "\n")
		if !strings.Contains(line, mark.close) {
			return -1
		}
	}
	var end int
	switch first := f.text[skip(f.text, from, spaces+"-"):]; {
	case f.keepsLines && mark.close == "}}" && strings.HasPrefix(first, "/*"):
		if end = index(f.text, from, "*/"); end >= 0 {
			end = index(f.text, end, mark.close)
		}
	case mark.lead != "":
		end = index(f.text, from, mark.close)
		for end >= 0 && !strings.HasSuffix(strings.TrimSuffix(f.text[from:end], f.trims), mark.lead) {
			end = index(f.text, end+1, mark.close)
		}
	case mark.read == nil, mark.blind, mark.close == "%}" && (strings.HasPrefix(first, "#") || wordAt(first, 0) == "liquid"):
		if end = index(f.text, from, mark.close); end >= 0 && mark.blind && strings.Contains(f.text[from:end], "<%") {
			end = -1
		}
	default:
		end = f.findCloseInCode(from, mark)
	}
	if end < 0 {
		f.absent[mark.lead+mark.close] = true
		f.failUnclosed(from-len(mark.open), mark.open)
	}
	return end
}

// findCloseInCode passes over strings and nested braces. Another opening mark on the way shows that this one isn't closed.
func (f *finder) findCloseInCode(from int, mark delimiter) int {
	l := lexer{text: f.text, at: from, language: f.language}
	isPHP := mark.close == "?>"
	if !isPHP {
		l.language = expressions
	}
	for braces := 0; ; {
		at := skip(f.text, l.at, spaces)
		switch rest := f.text[at:]; {
		case rest == "" && isPHP:
			return at
		case strings.HasPrefix(rest, mark.close) && (braces <= 0 || isPHP):
			return at
		case rest == "", !isPHP && (strings.HasPrefix(rest, "{%") || strings.HasPrefix(rest, "{{")):
			return -1
		case rest[0] == '{':
			braces++
		case rest[0] == '}':
			braces--
		}
		l.next()
	}
}

// cutTrims takes the white-space controls off the ends of code, and returns them.
func (f *finder) cutTrims(code *source.Span, mark delimiter) (before, after byte) {
	isTrim := func(at int) bool { return code.Start < code.End && strings.IndexByte(f.trims, f.text[at]) >= 0 }
	if strings.HasPrefix(mark.open, "{{~!") {
		before = '~'
	} else if isTrim(min(code.Start, len(f.text)-1)) {
		before = f.text[code.Start]
		code.Start++
	}
	if isTrim(code.End - 1) {
		code.End--
		after = f.text[code.End]
	}
	return before, after
}

// trimmed returns the white space that a control character removes.
func (f *finder) trimmed(control byte) string {
	switch {
	case control == 0, control == '+':
		return ""
	case f.language != expressions, control == '~' && f.richValues:
		return " \t"
	}
	return spaces
}

func (f *finder) trimBefore(found *island, control byte) {
	floor := 0
	if len(f.found) > 0 {
		floor = f.found[len(f.found)-1].span.End
	}
	found.span.Start = floor + len(strings.TrimRight(f.text[floor:found.span.Start], f.trimmed(control)))
}

func (f *finder) trimAfter(found *island, control byte) {
	if f.language == expressions || control == '_' {
		found.span.End = skip(f.text, found.span.End, f.trimmed(control))
	}
	rest := f.text[skip(f.text, found.span.End, " \t\r"):]
	switch {
	case !strings.HasPrefix(rest, "\n"):
	case control != 0 && f.language != expressions && strings.IndexByte("\r\n", f.text[found.span.End]) >= 0:
		found.span.End = lineEnd(f.text, found.span.End)
	case !f.keepsLines && !slices.ContainsFunc(found.tokens, func(t token) bool { return t.kind == literal && f.language != php }):
		found.tokens = append(found.tokens, token{kind: looseSpace, span: found.span})
	}
}
