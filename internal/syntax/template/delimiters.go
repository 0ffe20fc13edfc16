package template

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// delimiter is one pair of marks that sets template syntax off from markup.
type delimiter struct {
	open, close string
	// lead, if set, is what the closing mark must follow, but for a white-space control between them.
	lead string
	// read gives the tokens of what stands between the marks. It is nil for a comment.
	read func(f *finder, code source.Span) []markup.Token
	// blind is set when the first closing mark ends the code, even in quotes.
	blind bool
	// escapes, if set, is the text that the opening mark stands for.
	escapes string
}

// engine describes the syntax of a family of server templates.
type engine struct {
	// delimiters are tried in order, so longer marks come first.
	delimiters []delimiter
	language   markup.Language
	// trims are the characters that, just inside a mark, remove white space outside it.
	trims string
	// components are the prefixes of the tags that are components.
	components []string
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
		return &engine{trims: "-~+", components: []string{"twig:", "c-"}, richValues: true, delimiters: append(jinjaTags,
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
		return &engine{language: markup.Ruby, trims: "-", delimiters: []delimiter{
			{open: "<%%", escapes: "<%"},
			{open: "<%#", close: "%>"},
			{open: "<%==", close: "%>", blind: true, read: (*finder).readUnknown},
			{open: "<%=", close: "%>", blind: true, read: (*finder).readRubyOutput},
			{open: "<%", close: "%>", blind: true, read: (*finder).readRuby},
		}}
	case dom.EJS:
		return &engine{language: markup.JavaScript, trims: "-_", keepsLines: true, delimiters: []delimiter{
			{open: "<%%", escapes: "<%"},
			{open: "<%#", close: "%>"},
			{open: "<%=", close: "%>", blind: true, read: (*finder).readEscaped},
			{open: "<%-", close: "%>", blind: true, read: (*finder).readUnknown},
			{open: "<%", close: "%>", blind: true, read: (*finder).readStatements},
		}}
	case dom.PHP:
		return &engine{language: markup.PHP, delimiters: phpCode}
	case dom.Blade:
		return &engine{language: markup.PHP, components: []string{"x-", "x:", "livewire:", "flux:"}, delimiters: append(phpCode,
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
	*markup.Reader
	*engine
	// text hides the reader's, so that Markdown can blank its code.
	text  string
	found []*markup.Island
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

// findIslands returns the finder that has found those of some text.
func findIslands(r *markup.Reader, syntax *engine, text string) *finder {
	f := &finder{Reader: r, engine: syntax, text: text, markupNames: map[string]bool{}, absent: map[string]bool{}}
	var starts strings.Builder
	for _, mark := range f.delimiters {
		starts.WriteByte(mark.open[0])
	}
	for at := 0; ; {
		skipped := strings.IndexAny(text[at:], starts.String())
		if skipped < 0 {
			return f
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
		return f.add(markup.NewIsland(source.Span{Start: start, End: code.Start}, markup.Token{Kind: markup.Literal, Text: mark.escapes}))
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

	found := markup.NewIsland(whole, markup.SuppressionIn(f.text[code.Start:code.End])...)
	if mark.read != nil {
		found = markup.NewIsland(whole, mark.read(f, code)...)
	}
	found.Mark, found.Code = mark.open, code
	first := strings.TrimLeft(f.text[code.Start:code.End], ascii.Spaces)
	found.Inert = mark.read == nil || f.dropped || f.language == markup.ExpressionLanguage && ascii.HasAnyPrefix(first, "/*", "# ")
	f.trimBefore(found, trimBefore)
	f.trimAfter(found, trimAfter)
	return f.add(found)
}

// startsShortTag tells PHP after a bare "<?" from the likes of "<?xml".
func startsShortTag(rest string) bool {
	return rest != "" && strings.IndexByte(ascii.Spaces+"}$", rest[0]) >= 0 ||
		slices.Contains([]string{"if", "else", "elseif", "for", "foreach", "while", "endif", "endfor", "endforeach", "endwhile", "echo", "print", "include", "require"}, ascii.WordAt(rest, 0))
}

// add records an island, and returns where the search goes on: past any raw section that it opens.
func (f *finder) add(found *markup.Island) int {
	f.found = append(f.found, found)
	closer, dropped := f.raw, f.dropped
	f.raw, f.dropped = "", false
	if closer == "" {
		return found.Span.End
	}
	end := f.findWord(found.Span.End, closer)
	if end < 0 {
		f.Fail(found.Span.Start, "%q is missing", closer)
		return len(f.text)
	}
	if dropped {
		if addressed := markup.SuppressionIn(f.text[found.Span.End:end]); addressed != nil && closer == "endcomment" {
			whole := source.Span{Start: ascii.Skip(f.text, found.Span.Start, ascii.Spaces), End: max(ascii.Index(f.text, end, "%}")+len("%}"), end)}
			found.Tokens = append(found.Tokens, markup.NewIsland(whole, addressed...).Tokens...)
		}
		found.Span.End = end
	}
	return end
}

// findWord returns where the tag or directive that starts with name does, or -1.
func (f *finder) findWord(from int, name string) int {
	for at := ascii.Index(f.text, from, name); at >= 0; at = ascii.Index(f.text, at+1, name) {
		if start, isTag := f.tagStart(at); isTag && start >= from {
			return start
		}
	}
	return -1
}

// tagStart returns the start of the tag or directive whose first word is at at, if there is one.
func (f *finder) tagStart(at int) (int, bool) {
	before := strings.TrimRight(f.text[:at], ascii.Spaces+"-~+")
	if f.language == markup.PHP {
		return at - 1, strings.HasSuffix(f.text[:at], "@")
	}
	return len(before) - len("{%"), strings.HasSuffix(before, "{%")
}

// hasEnd reports whether the file closes a block of this name anywhere.
func (f *finder) hasEnd(name string) bool {
	if f.endings == nil {
		f.endings = map[string]bool{}
		for at := ascii.Index(f.text, 0, "end"); at >= 0; at = ascii.Index(f.text, at+1, "end") {
			if _, isTag := f.tagStart(at); isTag {
				f.endings[blockName(ascii.WordAt(f.text, at))] = true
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
	switch first := f.text[ascii.Skip(f.text, from, ascii.Spaces+"-"):]; {
	case f.keepsLines && mark.close == "}}" && strings.HasPrefix(first, "/*"):
		if end = ascii.Index(f.text, from, "*/"); end >= 0 {
			end = ascii.Index(f.text, end, mark.close)
		}
	case mark.lead != "":
		end = ascii.Index(f.text, from, mark.close)
		for end >= 0 && !strings.HasSuffix(strings.TrimSuffix(f.text[from:end], f.trims), mark.lead) {
			end = ascii.Index(f.text, end+1, mark.close)
		}
	case mark.read == nil, mark.blind, mark.close == "%}" && (strings.HasPrefix(first, "#") || ascii.WordAt(first, 0) == "liquid"):
		if end = ascii.Index(f.text, from, mark.close); end >= 0 && mark.blind && strings.Contains(f.text[from:end], "<%") {
			end = -1
		}
	default:
		end = f.findCloseInCode(from, mark)
	}
	if end < 0 {
		f.absent[mark.lead+mark.close] = true
		f.FailUnclosed(from-len(mark.open), mark.open)
	}
	return end
}

// findCloseInCode passes over strings and nested braces. Another opening mark on the way shows that this one isn't closed.
func (f *finder) findCloseInCode(from int, mark delimiter) int {
	l := markup.Lexer{Text: f.text, At: from, Language: f.language}
	isPHP := mark.close == "?>"
	if !isPHP {
		l.Language = markup.ExpressionLanguage
	}
	// In Jekyll, a file's name may be put together as in {% include {{ page.form }}.html %}.
	takesOutput := mark.close == "%}" && ascii.HasAnyPrefix(f.text[ascii.Skip(f.text, from, ascii.Spaces+"-"):], "include", "link ")
	for braces := 0; ; {
		at := ascii.Skip(f.text, l.At, ascii.Spaces)
		switch rest := f.text[at:]; {
		case rest == "" && isPHP:
			return at
		case strings.HasPrefix(rest, mark.close) && (braces <= 0 || isPHP):
			return at
		case rest == "", !isPHP && (strings.HasPrefix(rest, "{%") || strings.HasPrefix(rest, "{{") && !takesOutput):
			return -1
		case rest[0] == '{':
			braces++
		case rest[0] == '}':
			braces--
		}
		l.Next()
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
	case f.language != markup.ExpressionLanguage, control == '~' && f.richValues:
		return " \t"
	}
	return ascii.Spaces
}

// lastIslandEnd returns the offset after the last island that was found, or 0.
func (f *finder) lastIslandEnd() int {
	if len(f.found) == 0 {
		return 0
	}
	return f.found[len(f.found)-1].Span.End
}

func (f *finder) trimBefore(found *markup.Island, control byte) {
	floor := f.lastIslandEnd()
	found.Span.Start = floor + len(strings.TrimRight(f.text[floor:found.Span.Start], f.trimmed(control)))
}

func (f *finder) trimAfter(found *markup.Island, control byte) {
	if f.language == markup.ExpressionLanguage || control == '_' {
		found.Span.End = ascii.Skip(f.text, found.Span.End, f.trimmed(control))
	}
	rest := f.text[ascii.Skip(f.text, found.Span.End, " \t\r"):]
	switch {
	case !strings.HasPrefix(rest, "\n"):
	case control != 0 && f.language != markup.ExpressionLanguage && strings.IndexByte("\r\n", f.text[found.Span.End]) >= 0:
		found.Span.End = ascii.LineEnd(f.text, found.Span.End)
	case !f.keepsLines && !slices.ContainsFunc(found.Tokens, func(t markup.Token) bool { return t.Kind == markup.Literal && f.language != markup.PHP }):
		found.Tokens = append(found.Tokens, markup.Token{Kind: markup.LooseSpace, Span: found.Span})
	}
}
