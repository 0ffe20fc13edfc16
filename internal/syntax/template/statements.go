package template

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// readTag reads a {% tag %} of Jinja, Django, Nunjucks, Twig or Liquid.
func (f *finder) readTag(code source.Span) []markup.Token {
	if text, ok := strings.CutPrefix(strings.TrimLeft(f.File.Slice(code), ascii.Spaces), "#"); ok {
		return markup.SuppressionIn(text)
	}
	words := f.words(code)
	if len(words) == 0 {
		return nil
	}
	name, rest := words.At(0), words[1:]
	f.bind(rest)
	switch {
	case slices.Contains([]string{"endraw", "endverbatim", "endcomment", "enddoc", "endschema", "endjavascript", "endstylesheet", "endhighlight"}, name):
		return nil
	case strings.HasPrefix(name, "end"):
		return markup.Closes(blockName(name))
	case slices.Contains([]string{"raw", "verbatim", "comment", "doc", "schema", "javascript", "stylesheet", "highlight"}, name) && f.hasEnd(name):
		f.raw, f.dropped = "end"+name, name != "raw" && name != "verbatim"
		return nil
	case slices.Contains([]string{"if", "unless", "switch", "ifequal", "ifnotequal", "ifchanged"}, name), name == "case" && f.hasEnd(name):
		return markup.Opens(name, markup.IfBlock)
	case slices.Contains([]string{"for", "tablerow"}, name):
		return markup.Opens(name, markup.LoopBlock)
	case slices.Contains([]string{"else", "empty", "elif", "elsif", "elseif", "when", "case", "default", "plural"}, name):
		return markup.Arm(name == "else")
	case name == "macro", name == "capture", name == "set" && rest.Find("=") < 0:
		f.markupNames[rest.At(0)] = true
		return markup.Opens(name, markup.MacroBlock)
	case slices.Contains([]string{"with", "autoescape", "localize", "localtime", "timezone", "paginate"}, name):
		return markup.Opens(name, markup.PlainBlock)
	case slices.Contains([]string{"blocktrans", "blocktranslate"}, name), name == "trans" && f.hasEnd(name) && (len(rest) == 0 || rest[0].Kind != markup.QuotedLexeme):
		return append(markup.TokenOf(markup.TextHole), markup.Opens(name, markup.PlainBlock)...)
	case slices.Contains([]string{"set", "assign", "load", "import", "from", "extends", "layout", "use", "do", "break", "continue", "form_theme"}, name):
		return nil
	case name == "csrf_token":
		return markup.TokenOf(markup.LooseText)
	case name == "echo":
		return f.output(rest)
	case name == "liquid" && rest.Find("echo", "render", "include", "section") < 0:
		return nil
	case slices.Contains([]string{"trans", "translate", "t", "url", "static", "link", "post_url", "now", "cycle", "firstof", "widthratio", "increment", "decrement"}, name):
		return markup.TokenOf(markup.TextHole)
	}
	return f.unknownTag(name, words)
}

// unknownTag reads a tag or directive that may render anything. It opens a block if the file ends one of its name.
func (f *finder) unknownTag(name string, words markup.Lexemes) []markup.Token {
	switch form := f.formHelper(words); {
	case !f.hasEnd(name):
		return markup.TokenOf(markup.MarkupHole)
	case form != nil:
		return formBlock(form, name)
	}
	return markup.Opens(strings.ToLower(name), markup.LayoutBlock)
}

// formBlock opens a block that ends with the form that a helper starts.
func formBlock(form []markup.Token, name string) []markup.Token {
	return append(form, markup.Token{Kind: markup.OpenBlock, Block: markup.PlainBlock, Text: name, Tag: form[0].Tag})
}

// readAction reads an {{ action }} of Go's templates, or a shortcode of Hugo.
func (f *finder) readAction(code source.Span) []markup.Token {
	if text, ok := strings.CutPrefix(strings.TrimSpace(f.File.Slice(code)), "/*"); ok {
		return markup.SuppressionIn(strings.TrimSuffix(text, "*/"))
	}
	words := f.words(code)
	if len(words) == 0 {
		return nil
	}
	name, rest := words.At(0), words[1:]
	switch {
	case name == "<", name == "%":
		return markup.TokenOf(markup.MarkupHole)
	case name == "end":
		return markup.Closes("")
	case name == "else":
		return markup.Arm(len(rest) == 0)
	case name == "if":
		return markup.Opens(name, markup.IfBlock)
	case name == "with", name == "range":
		if f.bind(rest); rest.Find(":=") < 0 && f.rendersMarkup(rest) {
			f.markupNames["."] = true
		}
		if name == "range" {
			return markup.Opens(name, markup.LoopBlock)
		}
		return markup.Opens(name, markup.IfBlock)
	case name == "block", name == "define" && slices.Contains([]string{"main", "content", "body"}, strings.Trim(rest.At(0), "\"`")):
		return markup.Opens(name, markup.LayoutBlock)
	case name == "define":
		return markup.Opens(name, markup.MacroBlock)
	case slices.Contains([]string{":=", "="}, words.At(1)), slices.Contains([]string{"break", "continue", "return", "warnf", "errorf"}, name), strings.HasSuffix(name, ".Set"):
		f.bind(words)
		return nil
	}
	return f.output(words)
}

// readMustache reads an expression of Handlebars or Mustache.
func (f *finder) readMustache(code source.Span) []markup.Token {
	words := f.words(code)
	switch name := words.At(1); words.At(0) {
	case "#":
		switch {
		case slices.Contains([]string{"if", "unless", "with", "*"}, name):
			return markup.Opens("", markup.IfBlock)
		case name == "each", len(words) == 2:
			return markup.Opens("", markup.LoopBlock)
		}
		// A helper with arguments is as likely to compare them as to lay out a page.
		if name == ">" || slices.Contains([]string{"extend", "content", "block"}, name) {
			return markup.Opens("", markup.LayoutBlock)
		}
		return append(markup.TokenOf(markup.MarkupHole), markup.Opens("", markup.LoopBlock)...)
	case "^":
		if len(words) > 1 {
			return markup.Opens("", markup.IfBlock)
		}
		return markup.Arm(true)
	case "else":
		return markup.Arm(len(words) == 1)
	case "/":
		return markup.Closes("")
	case ">", "&", "{":
		return markup.TokenOf(markup.MarkupHole)
	}
	return f.output(words)
}
