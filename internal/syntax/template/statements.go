package template

import (
	"strings"

	"github.com/toolform/toolform/internal/source"
)

// readTag reads a {% tag %} of Jinja, Django, Nunjucks, Twig or Liquid.
func (f *finder) readTag(code source.Span) []token {
	if text, ok := strings.CutPrefix(strings.TrimLeft(f.file.Slice(code), spaces), "#"); ok {
		return comment(text)
	}
	words := f.words(code)
	if len(words) == 0 {
		return nil
	}
	name, rest := words.at(0), words[1:]
	f.bind(rest)
	switch {
	case among(name, "endraw endverbatim endcomment enddoc endschema endjavascript endstylesheet endhighlight"):
		return nil
	case strings.HasPrefix(name, "end"):
		return closes(blockName(name))
	case among(name, "raw verbatim comment doc schema javascript stylesheet highlight") && f.hasEnd(name):
		f.raw, f.dropped = "end"+name, name != "raw" && name != "verbatim"
		return nil
	case among(name, "if unless switch ifequal ifnotequal ifchanged"), name == "case" && f.hasEnd(name):
		return opens(name, conditional)
	case among(name, "for tablerow"):
		return opens(name, loop)
	case among(name, "else empty elif elsif elseif when case default plural"):
		return arm(name == "else")
	case name == "macro", name == "capture", name == "set" && rest.find("=") < 0:
		f.markupNames[rest.at(0)] = true
		return opens(name, defined)
	case among(name, "with autoescape localize localtime timezone paginate"):
		return opens(name, once)
	case among(name, "blocktrans blocktranslate"), name == "trans" && f.hasEnd(name) && (len(rest) == 0 || rest[0].kind != quoted):
		return append(only(textHole), opens(name, once)...)
	case among(name, "set assign load import from extends layout use do break continue form_theme"):
		return nil
	case name == "csrf_token":
		return only(looseText)
	case name == "echo":
		return f.output(rest)
	case name == "liquid" && rest.find("echo render include section") < 0:
		return nil
	case among(name, "trans translate t url static link post_url now cycle firstof widthratio increment decrement"):
		return only(textHole)
	}
	return f.unknownTag(name, words)
}

// unknownTag reads a tag or directive that may render anything. It opens a block if the file ends one of its name.
func (f *finder) unknownTag(name string, words phrase) []token {
	switch form := f.formHelper(words); {
	case !f.hasEnd(name):
		return only(markupHole)
	case form != nil:
		return formBlock(form, name)
	}
	return opens(strings.ToLower(name), wrapped)
}

// formBlock opens a block that ends with the form that a helper starts.
func formBlock(form []token, name string) []token {
	return append(form, token{kind: openBlock, shape: once, text: name, tag: form[0].tag})
}

// readAction reads an {{ action }} of Go's templates, or a shortcode of Hugo.
func (f *finder) readAction(code source.Span) []token {
	if text, ok := strings.CutPrefix(strings.TrimSpace(f.file.Slice(code)), "/*"); ok {
		return comment(strings.TrimSuffix(text, "*/"))
	}
	words := f.words(code)
	if len(words) == 0 {
		return nil
	}
	name, rest := words.at(0), words[1:]
	switch {
	case name == "<", name == "%":
		return only(markupHole)
	case name == "end":
		return closes("")
	case name == "else":
		return arm(len(rest) == 0)
	case name == "if":
		return opens(name, conditional)
	case name == "with", name == "range":
		if f.bind(rest); rest.find(":=") < 0 && f.rendersMarkup(rest) {
			f.markupNames["."] = true
		}
		if name == "range" {
			return opens(name, loop)
		}
		return opens(name, conditional)
	case name == "block", name == "define" && among(strings.Trim(rest.at(0), "\"`"), "main content body"):
		return opens(name, wrapped)
	case name == "define":
		return opens(name, defined)
	case among(words.at(1), ":= ="), among(name, "break continue return warnf errorf"), strings.HasSuffix(name, ".Set"):
		f.bind(words)
		return nil
	}
	return f.output(words)
}

// readMustache reads an expression of Handlebars or Mustache.
func (f *finder) readMustache(code source.Span) []token {
	words := f.words(code)
	switch name := words.at(1); words.at(0) {
	case "#":
		switch {
		case among(name, "if unless with *"):
			return opens("", conditional)
		case name == "each", len(words) == 2:
			return opens("", loop)
		}
		// A helper with arguments is as likely to compare them as to lay out a page.
		if name == ">" || among(name, "extend content block") {
			return opens("", wrapped)
		}
		return append(only(markupHole), opens("", loop)...)
	case "^":
		if len(words) > 1 {
			return opens("", conditional)
		}
		return arm(true)
	case "else":
		return arm(len(words) == 1)
	case "/":
		return closes("")
	case ">", "&", "{":
		return only(markupHole)
	}
	return f.output(words)
}
