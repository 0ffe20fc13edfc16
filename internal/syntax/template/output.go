package template

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
)

// What an expression gives is judged by its words, in lower case.
const (
	// markupWords are the parts of a name that speak of controls or of markup.
	markupWords = "form forms formset subform f field fields widget widgets input inputs control controls select checkbox " +
		"checkboxes radio radios textarea dropdown options button buttons submit captcha recaptcha hcaptcha turnstile honeypot " +
		"html markup content contents body children slot yield inner partial template render include component block " +
		"safe raw unescape markdownify caller super crispy"
	// textEndings make a name stand for text whatever comes before them, as in form.email.errors.
	textEndings = "errors error help_text helptext id_for_label html_name auto_id"
	// proseWords do so for the link of a chain that they end.
	proseWords = "title heading intro description message placeholder hint note"
	// textFunctions give text, or markup that holds no control, whatever their arguments.
	textFunctions = "_ __ _e _x _ex _n t l e h tr trans translate trans_choice gettext ngettext pgettext i18n i18n.t lang " +
		"htmlspecialchars htmlentities escape esc esc_html esc_attr esc_url esc_html_e esc_attr_e esc_html__ esc_attr__ " +
		"strip_tags nl2br sprintf printf print number_format number_to_currency pluralize truncate date now count len length round " +
		"strtoupper strtolower ucfirst trim intval upper lower title humanize implode join default " +
		"old session config route url url_for path asset static relurl absurl link_to image_tag form_errors form_help"
	// textMethods are the last parts of the names of methods that give text.
	textMethods = "first format name title message text date price count total url display string"
	// pictureWords end the names of functions that draw something, and so give no control.
	pictureWords = "icon svg image img"
	// tokenFields give only hidden inputs with names of their own, which leave the schema as it is.
	tokenFields = "csrf csrf_token csrf_field csrf_input csrfinput csrffield hidden_tag method_field wp_nonce_field " +
		"wp_referer_field settings_fields token_tag csrf_meta_tags"
	operatorWords = "if else unless and or not in is as with only"
)

func (f *finder) words(code source.Span) phrase {
	words, _ := f.lex(code, f.language)
	return words
}

func (f *finder) readOutput(code source.Span) []token { return f.output(f.words(code)) }

// readUnknown reads an expression whose result isn't escaped, so that it is there to give markup.
func (f *finder) readUnknown(code source.Span) []token {
	return retyped(f.readOutput(code), textHole, markupHole)
}

// readEscaped reads an expression whose result is always escaped.
func (f *finder) readEscaped(code source.Span) []token {
	return retyped(f.readOutput(code), markupHole, textHole)
}

func retyped(tokens []token, from, to kind) []token {
	for i := range tokens {
		if tokens[i].kind == from {
			tokens[i].kind = to
		}
	}
	return tokens
}

// output returns the tokens of an expression that is written into the page.
func (f *finder) output(words phrase) []token {
	words = words.bare()
	if text, ok := plainText(words); ok {
		return []token{{kind: literal, text: text}}
	}
	if tokens := eitherText(words); tokens != nil {
		return tokens
	}
	if form := f.formHelper(words); form != nil {
		return form
	}
	name := lastName(words.at(0))
	isCall := len(words) == 1 || words.at(1) == "(" && words.after(1) == len(words)
	switch {
	case isCall && among(name, tokenFields) && (name != "csrf_token" || strings.Contains(words.at(0), ".")):
		// In a value or a label it is text like any other.
		return only(looseText)
	case f.language == php && words.at(1) == "(" && among(name, "checked selected disabled"):
		return perhaps(token{kind: literal, text: name})
	case among(name, "form_end form_close") || words.at(0) == "Form::close":
		return []token{{kind: markupHole}, {kind: endTag, tag: &tag{name: "form", templated: true}}}
	case f.rendersMarkup(words):
		return only(markupHole)
	}
	isVariable := words[0].kind == path && (len(words) == 1 || words.at(1) == "|") && !among(name, textEndings)
	return []token{{kind: textHole, variable: isVariable}}
}

// plainText returns the text that words give if they are one string, or nothing, and need no escaping.
func plainText(words phrase) (string, bool) {
	words = words.bare()
	if len(words) != 1 {
		return "", len(words) == 0
	}
	text, ok := words[0].plain()
	return text, ok && !strings.ContainsAny(text, "<>&") || among(words.at(0), "null nil")
}

// eitherText reads a choice between strings, such as `on ? "checked" : ""`, as a conditional.
func eitherText(words phrase) []token {
	var yes, no phrase
	question, colon, condition := words.find("?"), words.find(":"), words.find("if unless")
	switch last := len(words) - 1; {
	case question > 0 && colon > question+1:
		yes, no = words[question+1:colon], words[colon+1:]
	case question > 0 && colon < 0:
		yes = words[question+1:]
	case condition > 0:
		yes = words[:condition]
		if otherwise := words.find("else"); otherwise > 0 {
			no = words[otherwise+1:]
		}
	case words.at(0) == "cond" && last > 2:
		yes, no = words[last-1:last], words[last:]
	default:
		return nil
	}
	first, firstPlain := plainText(yes)
	second, secondPlain := plainText(no)
	if !firstPlain || !secondPlain {
		return nil
	}
	return perhaps(token{kind: literal, text: first}, token{kind: nextArm}, token{kind: literal, text: second})
}

// rendersMarkup reports whether an expression may give controls. A call may,
// unless it is known not to; a variable may if its name or its origin says so.
func (f *finder) rendersMarkup(words phrase) bool {
	if slices.ContainsFunc(words, func(w word) bool { return w.kind == quoted && holdsTag(w.text) }) {
		return true
	}
	for i := 0; i < len(words); i++ {
		if words[i].kind != path || among(words[i].text, operatorWords) {
			continue
		}
		name, filter := words[i].text, words.at(i-1) == "|"
		called := words.at(i+1) == "(" || i+1 < len(words) && words[i+1].kind != sign && !among(words.at(i+1), operatorWords)
		switch {
		case (called || filter) && among(strings.ToLower(name), textFunctions):
			i = skipArguments(words, i+1) - 1
		case words.at(i+1) == ":" && i > 0 && words.at(i-1) != "?": // The name of an argument.
		case f.namesMarkup(name):
			return true
		case called && !filter:
			if last := lastPart(name); !among(last, pictureWords) && (!strings.ContainsAny(name, ".>") || !among(last, textMethods)) {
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
func skipArguments(words phrase, i int) int {
	if words.at(i) == "(" {
		return words.after(i)
	}
	for i < len(words) && words.at(i) != "|" && words[i].nests() >= 0 {
		i = words.after(i)
	}
	return i
}

func (f *finder) namesMarkup(name string) bool {
	if among(lastName(name), textEndings) || among(lastPart(name), textEndings) || strings.Contains(name, ".errors.") {
		return false
	}
	root := name
	if end := strings.IndexAny(name, ".-"); end >= 0 {
		root = name[:max(end, 1)]
	}
	// In form_title the form is only what the title is of, while form.title is a field.
	if among(lastPart(name), proseWords) {
		name = name[:strings.LastIndexAny(name, ".>")+1] + lastPart(name)
	}
	return f.markupNames[root] || slices.ContainsFunc(ascii.NameParts(name), func(part string) bool { return among(part, markupWords) })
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
func (f *finder) bind(words phrase) {
	names, value := phrase(nil), words
	if i := words.find("= := .= += in"); i >= 0 {
		names, value = words[:i], words[i+1:]
	} else if i := words.find("as do"); i >= 0 {
		names, value = words[i+1:], words[:i]
	}
	if len(names) > 0 && f.rendersMarkup(value) {
		for _, name := range names {
			f.markupNames[name.text] = true
		}
	}
}

// formHelper returns the start tag that a call such as form_with gives, if the call declares a tool.
func (f *finder) formHelper(words phrase) []token {
	if !slices.Contains(ascii.NameParts(words.at(0)), "form") {
		return nil
	}
	form := &tag{name: "form", templated: true}
	for i := 0; i < len(words); i++ {
		key := words[i]
		name := strings.Trim(key.text, `'":`)
		if !among(name, "toolname tooldescription tooltitle toolautosubmit method") || !among(words.at(i+1), ": => =") {
			continue
		}
		end := i + 2
		for end < len(words) && !among(words.at(end), ", do") && words[end].nests() >= 0 {
			end = words.after(end)
		}
		if value := words[i+2 : end]; len(value) > 0 {
			form.attrs = append(form.attrs, f.helperAttr(name, key, value))
		}
		i = end - 1
	}
	if form.attr("toolname") == nil && form.attr("tooldescription") == nil {
		return nil
	}
	return []token{{kind: startTag, tag: form}}
}

func (f *finder) helperAttr(name string, key word, value phrase) attr {
	span := source.Span{Start: value[0].span.Start, End: value[len(value)-1].span.End}
	given := dom.Attr{Name: name, Span: source.Span{Start: key.span.Start, End: span.End}}
	if text, ok := value[0].plain(); ok && len(value) == 1 {
		given.Value = strings.Clone(text)
	} else {
		given.Value, given.Computed = strings.Clone(f.file.Slice(span)), true
		given.Optional = given.Value != "true"
	}
	return attr{Attr: given}
}
