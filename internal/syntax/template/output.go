package template

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// What an expression gives is judged by its words, in lower case.
var (
	// markupWords are the parts of a name that speak of controls or of markup.
	markupWords = strings.Fields("form forms formset subform f field fields widget widgets input inputs control controls select checkbox " +
		"checkboxes radio radios textarea dropdown options button buttons submit captcha recaptcha hcaptcha turnstile honeypot " +
		"html markup content contents body children slot yield inner partial template render include component block " +
		"safe raw unescape markdownify caller super crispy")
	// textEndings make a name stand for text whatever comes before them, as in form.email.errors.
	textEndings = strings.Fields("errors error help_text helptext id_for_label html_name auto_id")
	// proseWords do so for the link of a chain that they end.
	proseWords = strings.Fields("title heading intro description message placeholder hint note")
	// textFunctions give text, or markup that holds no control, whatever their arguments.
	textFunctions = strings.Fields("_ __ _e _x _ex _n t l e h tr trans translate trans_choice gettext ngettext pgettext i18n i18n.t lang " +
		"htmlspecialchars htmlentities escape esc esc_html esc_attr esc_url esc_html_e esc_attr_e esc_html__ esc_attr__ " +
		"strip_tags nl2br sprintf printf print number_format number_to_currency pluralize truncate date now count len length round " +
		"strtoupper strtolower ucfirst trim intval upper lower title humanize implode join default " +
		"old session config route url url_for path asset static relurl absurl link_to image_tag form_errors form_help")
	// textMethods are the last parts of the names of methods that give text.
	textMethods = strings.Fields("first format name title message text date price count total url display string")
	// pictureWords end the names of functions that draw something, and so give no control.
	pictureWords = strings.Fields("icon svg image img")
	// tokenFields give only hidden inputs with names of their own, which leave the schema as it is.
	tokenFields = strings.Fields("csrf csrf_token csrf_field csrf_input csrfinput csrffield hidden_tag method_field wp_nonce_field " +
		"wp_referer_field settings_fields token_tag csrf_meta_tags")
	operatorWords = strings.Fields("if else unless and or not in is as with only")
)

func (f *finder) words(code source.Span) markup.Lexemes {
	words, _ := f.LexSpan(code, f.language)
	return words
}

func (f *finder) readOutput(code source.Span) []markup.Token { return f.output(f.words(code)) }

// readUnknown reads an expression whose result isn't escaped, so that it is there to give markup.
func (f *finder) readUnknown(code source.Span) []markup.Token {
	return retyped(f.readOutput(code), markup.TextHole, markup.MarkupHole)
}

// readEscaped reads an expression whose result is always escaped.
func (f *finder) readEscaped(code source.Span) []markup.Token {
	return retyped(f.readOutput(code), markup.MarkupHole, markup.TextHole)
}

func retyped(tokens []markup.Token, from, to markup.Kind) []markup.Token {
	for i := range tokens {
		if tokens[i].Kind == from {
			tokens[i].Kind = to
		}
	}
	return tokens
}

// output returns the tokens of an expression that is written into the page.
func (f *finder) output(words markup.Lexemes) []markup.Token {
	words = words.Bare()
	if text, ok := plainText(words); ok {
		return []markup.Token{{Kind: markup.Literal, Text: text}}
	}
	if tokens := eitherText(words); tokens != nil {
		return tokens
	}
	if form := f.formHelper(words); form != nil {
		return form
	}
	name := lastName(words.At(0))
	isCall := len(words) == 1 || words.At(1) == "(" && words.After(1) == len(words)
	switch {
	case isCall && slices.Contains(tokenFields, name) && (name != "csrf_token" || strings.Contains(words.At(0), ".")):
		// In a value or a label it is text like any other.
		return markup.TokenOf(markup.LooseText)
	case f.language == markup.PHP && words.At(1) == "(" && slices.Contains([]string{"checked", "selected", "disabled"}, name):
		return markup.Conditionally(markup.Token{Kind: markup.Literal, Text: name})
	case slices.Contains([]string{"form_end", "form_close"}, name) || words.At(0) == "Form::close":
		return []markup.Token{{Kind: markup.MarkupHole}, {Kind: markup.EndTag, Tag: &markup.Tag{Name: "form", Templated: true}}}
	case f.rendersMarkup(words):
		return markup.TokenOf(markup.MarkupHole)
	}
	isVariable := words[0].Kind == markup.NameLexeme && (len(words) == 1 || words.At(1) == "|") && !slices.Contains(textEndings, name)
	return []markup.Token{{Kind: markup.TextHole, Variable: isVariable}}
}

// plainText returns the text that words give if they are one string, or nothing, and need no escaping.
func plainText(words markup.Lexemes) (string, bool) {
	words = words.Bare()
	if len(words) != 1 {
		return "", len(words) == 0
	}
	text, ok := words[0].Plain()
	return text, ok && !strings.ContainsAny(text, "<>&") || slices.Contains([]string{"null", "nil"}, words.At(0))
}

// eitherText reads a choice between strings, such as `on ? "checked" : ""`, as a conditional.
func eitherText(words markup.Lexemes) []markup.Token {
	var yes, no markup.Lexemes
	question, colon, condition := words.Find("?"), words.Find(":"), words.Find("if", "unless")
	switch last := len(words) - 1; {
	case question > 0 && colon > question+1:
		yes, no = words[question+1:colon], words[colon+1:]
	case question > 0 && colon < 0:
		yes = words[question+1:]
	case condition > 0:
		yes = words[:condition]
		if otherwise := words.Find("else"); otherwise > 0 {
			no = words[otherwise+1:]
		}
	case words.At(0) == "cond" && last > 2:
		yes, no = words[last-1:last], words[last:]
	default:
		return nil
	}
	first, firstPlain := plainText(yes)
	second, secondPlain := plainText(no)
	if !firstPlain || !secondPlain {
		return nil
	}
	return markup.Conditionally(markup.Token{Kind: markup.Literal, Text: first}, markup.Token{Kind: markup.NextArm}, markup.Token{Kind: markup.Literal, Text: second})
}

// rendersMarkup reports whether an expression may give controls. A call may,
// unless it is known not to; a variable may if its name or its origin says so.
func (f *finder) rendersMarkup(words markup.Lexemes) bool {
	if slices.ContainsFunc(words, func(w markup.Lexeme) bool { return w.Kind == markup.QuotedLexeme && holdsTag(w.Text) }) {
		return true
	}
	for i := 0; i < len(words); i++ {
		if words[i].Kind != markup.NameLexeme || slices.Contains(operatorWords, words[i].Text) {
			continue
		}
		name, filter := words[i].Text, words.At(i-1) == "|"
		called := words.At(i+1) == "(" || i+1 < len(words) && words[i+1].Kind != markup.MarkLexeme && !slices.Contains(operatorWords, words.At(i+1))
		switch {
		case (called || filter) && slices.Contains(textFunctions, strings.ToLower(name)):
			i = skipArguments(words, i+1) - 1
		case words.At(i+1) == ":" && i > 0 && words.At(i-1) != "?": // The name of an argument.
		case f.namesMarkup(name):
			return true
		case called && !filter:
			if last := lastPart(name); !slices.Contains(pictureWords, last) && (!strings.ContainsAny(name, ".>") || !slices.Contains(textMethods, last)) {
				return true
			}
		}
	}
	return false
}

func holdsTag(text string) bool {
	_, after, found := strings.Cut(text, "<")
	return found && after != "" && (ascii.IsLetter(after[0]) || after[0] == '/')
}

// skipArguments returns the index after the arguments that start at i, in brackets or up to a filter.
func skipArguments(words markup.Lexemes, i int) int {
	if words.At(i) == "(" {
		return words.After(i)
	}
	return words.Until(i, "|")
}

func (f *finder) namesMarkup(name string) bool {
	if slices.Contains(textEndings, lastName(name)) || slices.Contains(textEndings, lastPart(name)) || strings.Contains(name, ".errors.") {
		return false
	}
	root := name
	if end := strings.IndexAny(name, ".-"); end >= 0 {
		root = name[:max(end, 1)]
	}
	// In form_title the form is only what the title is of, while form.title is a field.
	if slices.Contains(proseWords, lastPart(name)) {
		name = name[:strings.LastIndexAny(name, ".>")+1] + lastPart(name)
	}
	return f.markupNames[root] || slices.ContainsFunc(ascii.NameParts(name), func(part string) bool { return slices.Contains(markupWords, part) })
}

// lastName returns the last link of a chain such as form.csrf_token, in lower case.
func lastName(chain string) string {
	return strings.ToLower(chain[strings.LastIndexAny(chain, ".>:$")+1:])
}

func lastPart(name string) string {
	if parts := ascii.NameParts(name); len(parts) > 0 {
		return parts[len(parts)-1]
	}
	return ""
}

// bind notes the variables that a statement gives a value that may be markup.
func (f *finder) bind(words markup.Lexemes) {
	names, value := markup.Lexemes(nil), words
	if i := words.Find("=", ":=", ".=", "+=", "in"); i >= 0 {
		names, value = words[:i], words[i+1:]
	} else if i := words.Find("as", "do"); i >= 0 {
		names, value = words[i+1:], words[:i]
	}
	if len(names) > 0 && f.rendersMarkup(value) {
		for _, name := range names {
			f.markupNames[name.Text] = true
		}
	}
}

// formHelper returns the start tag that a call such as form_with gives, if the call declares a tool.
func (f *finder) formHelper(words markup.Lexemes) []markup.Token {
	if !slices.Contains(ascii.NameParts(words.At(0)), "form") {
		return nil
	}
	form := &markup.Tag{Name: "form", Templated: true}
	for i := 0; i < len(words); i++ {
		key := words[i]
		name := strings.Trim(key.Text, `'":`)
		if !slices.Contains([]string{"toolname", "tooldescription", "tooltitle", "toolautosubmit", "method"}, name) || !slices.Contains([]string{":", "=>", "="}, words.At(i+1)) {
			continue
		}
		end := words.Until(i+2, ",", "do")
		if value := words[i+2 : end]; len(value) > 0 {
			form.Attrs = append(form.Attrs, f.helperAttr(name, key, value))
		}
		i = end - 1
	}
	if form.Find("toolname") == nil && form.Find("tooldescription") == nil {
		return nil
	}
	return []markup.Token{{Kind: markup.StartTag, Tag: form}}
}

func (f *finder) helperAttr(name string, key markup.Lexeme, value markup.Lexemes) markup.Attr {
	span := source.Span{Start: value[0].Span.Start, End: value[len(value)-1].Span.End}
	given := dom.Attr{Name: name, Span: source.Span{Start: key.Span.Start, End: span.End}}
	if text, ok := value[0].Plain(); ok && len(value) == 1 {
		given.Value = strings.Clone(text)
	} else {
		given.Value, given.Computed = strings.Clone(f.File.Slice(span)), true
		given.Optional = given.Value != "true"
	}
	return markup.Attr{Attr: given}
}
