// Package unread finds the places where a file shows that it declares a tool, and no
// reader made one of it: a form in a string or a bundle, a package's form component, or any
// tool in a language that has no reader. It goes by the text, and asks the readers only what is prose.
package unread

import (
	"slices"
	"strings"
	"sync"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/support/ascii"
)

// shape is the way in which a sign is written.
type shape uint8

const (
	// inFormTag is toolname in a form's tag.
	inFormTag shape = iota
	// inComponentTag is a tool's name among the props of a component or a custom element.
	inComponentTag
	// asKey is toolname as a key or an argument, as in createElement("form", {toolname: "a"}).
	asKey
	// asAutosubmit is code that sets toolautosubmit on a form which it doesn't name.
	asAutosubmit
	// asCall is a call of registerTool or provideContext.
	asCall
)

// Sign is text that declares a tool, unless it is prose, a sample, or part of a tool that is read.
type Sign struct {
	shape shape
	// span is the key or the method, and value where what it is given starts.
	span  source.Span
	value int
	// description is where the tool's description starts, or 0.
	description int
	// tag is the start of the tag, and component its name as written.
	tag       int
	component string
	// isBound is set for Angular's attr.toolname.
	isBound bool
}

// reach is how far apart, in bytes, the attributes of one form are looked for.
const reach = 2000

// mostSigns bounds the work for one file. One finding is enough to say that it wasn't read.
const mostSigns = 1000

// Signs returns the signs in a file, in order.
func Signs(file *source.File) []Sign {
	text := file.Text
	var names, descriptions, autosubmits []key
	namesAPI := false
	for _, at := range file.Mentions() {
		switch found := keyAt(text, at); found.name {
		case "toolname":
			names = append(names, found)
		case "tooldescription":
			descriptions = append(descriptions, found)
		case "toolautosubmit":
			autosubmits = append(autosubmits, found)
		default:
			near := around(text, at, len("(document as unknown as Agent).modelContext"))
			namesAPI = namesAPI || strings.HasPrefix(text[at:], "modelContext") && ascii.ContainsAnyOf(near, "document", "navigator")
		}
	}
	var signs []Sign
	namesLibrary := sync.OnceValue(func() bool { return mention.OfLibrary(text) })
	for _, name := range names {
		description, described := nearest(descriptions, name.span.Start)
		_, autosubmits := nearest(autosubmits, name.span.Start)
		sign := Sign{span: name.span, value: name.value, description: description.value, isBound: name.isSet && strings.HasSuffix(text[:name.span.Start], "attr.")}
		sign.tag, sign.component = tagAround(text, name.span.Start)
		isOwnSpelling := file.Slice(name.span) == "toolname"
		switch tag := strings.ToLower(sign.component); {
		case name.value == 0 && !name.isSet || len(signs) == mostSigns:
			continue
		case tag == "form" && sign.component != "Form" && len(descriptions) > 0:
			sign.shape = inFormTag
		case isComponent(sign.component) && (autosubmits || described && (isOwnSpelling || hasWord(sign.component, "form") || strings.Contains(tag, "mcp") || namesLibrary())):
			sign.shape = inComponentTag
		case isCopied(text, name):
			continue
		case name.isSet && strings.EqualFold(file.Slice(name.span), "toolname"), description.value > 0 && autosubmits,
			description.value > 0 && isOwnSpelling && isForAForm(text, name),
			described && followsFormCall(text[:name.span.Start]):
			sign.shape = asKey
		default:
			continue
		}
		signs = append(signs, sign)
	}
	if set := slices.IndexFunc(autosubmits, func(k key) bool { return k.isSet && !strings.HasSuffix(text[:k.span.Start], "attr.") }); set >= 0 &&
		!slices.ContainsFunc(signs, func(sign Sign) bool { return sign.shape == asKey }) {
		signs = append(signs, Sign{shape: asAutosubmit, span: autosubmits[set].span})
	}
	if namesAPI {
		signs = append(signs, callsIn(text)...)
	}
	slices.SortFunc(signs, func(a, b Sign) int { return a.span.Start - b.span.Start })
	return signs
}

// around returns the text within a distance of an offset.
func around(text string, at, distance int) string {
	return text[max(at-distance, 0):min(at+distance, len(text))]
}

// isForAForm reports whether something shows that a key named toolname is WebMCP's and not, say, a hardware shop's.
func isForAForm(text string, name key) bool {
	near := around(text, name.span.Start, reach)
	isVariable := strings.HasPrefix(text[name.span.End:], " = ")
	return hasWord(near, "form") || strings.Contains(near, "setAttribute(") || mention.OfLibrary(near) || !isVariable && !hasWord(near, "mcp") && strings.ContainsAny(literalAt(text, name.value).text, "_-")
}

// isCopied reports whether a key's value is read from something of the same name, as in toolname: form.getAttribute("toolname").
func isCopied(text string, name key) bool {
	value := text[name.value:min(name.value+len(`request.getParameter("toolname")`)*2, len(text))]
	if end := strings.IndexAny(value, ",;\n"); end >= 0 {
		value = value[:end]
	}
	at := strings.Index(value, "toolname")
	// A property of that name is one that a component was given.
	return name.value > 0 && at > 0 && value[at-1] != '.'
}

// key is one of a form's attributes, in any spelling.
type key struct {
	// name is in lower case and has no hyphen or underscore.
	name string
	span source.Span
	// value is where its value starts, or 0 if it is given none.
	value int
	// isSet is set for the first argument of setAttribute and its like, and for Angular's attr.toolname.
	isSet bool
}

// keyAt reads the word that starts at a mention. It is the zero key if that is part of a longer word, a selector or a query string.
func keyAt(text string, at int) key {
	before, end := text[:at], ascii.Skip(text, at, ascii.Letters+"-_")
	// Angular binds [attr.toolname], and a string may break its lines with \n.
	isBound, afterEscape := strings.HasSuffix(before, "attr."), ascii.HasAnySuffix(before, `\n`, `\t`)
	if at > 0 && !afterEscape && (ascii.IsLetter(text[at-1]) || strings.IndexByte("_-$[?&", text[at-1]) >= 0) && !strings.HasSuffix(before, " [") {
		return key{}
	}
	name := strings.ReplaceAll(strings.ReplaceAll(text[at:end], "-", ""), "_", "")
	found := key{name: strings.ToLower(name), span: source.Span{Start: at, End: end}}
	rest := strings.TrimLeft(text[end:], `\"'`+"`")
	isQuoted := len(rest) < len(text)-end
	if isQuoted || isBound || strings.HasSuffix(before, " [") {
		rest = strings.TrimLeft(rest, `]"'`)
	}
	callee := strings.TrimRight(before, `\"' `+"`\t\r\n")
	found.isSet = isBound && strings.ContainsAny(before[max(at-len("[attr."), 0):], `["'`) ||
		isQuoted && strings.HasPrefix(rest, ",") && ascii.HasAnySuffix(callee, "setAttribute(", "toggleAttribute(", "SetAttribute(", "set_attribute(", ".attr(")
	trimmed := strings.TrimLeft(rest, " \t")
	switch {
	case ascii.HasAnyPrefix(trimmed, "==", "::", "= ?", "=?"):
		// A comparison, a path, or a placeholder of SQL.
	case ascii.HasAnyPrefix(trimmed, "=>", ":=", "->"), isQuoted && strings.HasPrefix(trimmed, "to "):
		found.value = len(text) - len(trimmed) + 2
	case ascii.HasAnyPrefix(trimmed, "=", ":", "("),
		isQuoted && strings.HasPrefix(trimmed, ",") && !strings.HasSuffix(before, " "):
		found.value = len(text) - len(trimmed) + 1
	case strings.HasPrefix(trimmed, `"`) && trimmed != rest:
		found.value = len(text) - len(trimmed) // As in Elm and Clojure.
	}
	// A list of the attributes' names gives none of them a value.
	if found.value > 0 && slices.Contains([]string{"tooldescription", "tooltitle", "toolautosubmit", "toolname", "toolparamdescription"},
		strings.ToLower(literalAt(text, found.value).text)) {
		found.value = 0
	}
	return found
}

// nearest returns the key that is closest to an offset, and within reach of it.
func nearest(keys []key, at int) (key, bool) {
	i, _ := slices.BinarySearchFunc(keys, at, func(k key, at int) int { return k.span.Start - at })
	// The name mostly comes first, so a later key is the likelier to be the same form's.
	if i < len(keys) && keys[i].span.Start-at < reach && (i == 0 || keys[i].span.Start-at < 4*(at-keys[i-1].span.Start)) {
		return keys[i], true
	}
	if i > 0 && at-keys[i-1].span.Start < reach {
		return keys[i-1], true
	}
	return key{}, false
}

// tagAround returns the start and the name of the tag that an offset seems to lie in, or 0 and "".
func tagAround(text string, at int) (start int, name string) {
	from := max(at-reach, 0)
	for depth, i := 0, at-1; i >= from; i-- {
		switch c := text[i]; {
		case c == '}':
			depth++
		case c == '{' && depth > 0:
			depth--
		case depth > 0:
		case c == '>' && i > 0 && strings.IndexByte("=-?%", text[i-1]) < 0:
			return 0, ""
		case c == '<' && ascii.IsLetter(text[i+1]):
			return i, text[i+1 : ascii.Skip(text[:at], i+1, ascii.Letters+ascii.Digits+"-_:.")]
		}
	}
	return 0, ""
}

// followsFormCall reports whether text ends in the start of a call that makes a form, such as h("form", {.
func followsFormCall(text string) bool {
	rest, isForm := strings.CutSuffix(strings.TrimRight(text, "{,\"'` \t\r\n"), "form")
	return isForm && strings.HasSuffix(strings.TrimRight(rest, "\"'`"), "(")
}

func isComponent(tag string) bool {
	return tag != "" && (tag[0] < 'a' && tag != strings.ToUpper(tag) || strings.ContainsAny(tag, "-:."))
}

// hasWord reports whether a word in lower case is in text, alone or as a part of a name such as searchForm or form_tag.
func hasWord(text, word string) bool {
	for at := range mention.Word(text, word) {
		end := at + len(word)
		starts := at == 0 || !ascii.IsLetter(text[at-1]) || text[at] < 'a' && (text[at-1] >= 'a' || text[at+1] >= 'a')
		if starts && (end == len(text) || text[end] < 'a' || text[end] > 'z') {
			return true
		}
	}
	return false
}

// callsIn returns the calls that register tools, in a text that names the browser's API.
func callsIn(text string) (signs []Sign) {
	for _, method := range [...]string{"registerTool", "provideContext"} {
		for at := range mention.Word(text, strings.ToLower(method)) {
			end := at + len(method)
			if !strings.HasPrefix(text[at:], method) || !strings.HasSuffix(text[:at], ".") || end == len(text) || ascii.IsLetter(text[end]) {
				continue
			}
			sign := Sign{shape: asCall, span: source.Span{Start: at, End: end}}
			rest := strings.TrimPrefix(text[end:min(end+reach, len(text))], "?.")
			arguments, isCalled := strings.CutPrefix(rest, "(")
			arguments = strings.TrimLeft(arguments, " \t\r\n")
			before, _, hasName := strings.Cut(rest, "name")
			switch {
			// The tool's first key follows, whether or not the language has brackets.
			case hasName && len(before) < len("\n#js {:")+longestIndent && !strings.ContainsAny(before, `),.;`) && strings.ContainsAny(before, "{\n"):
				sign.value = keyValue(text, end+len(before)+len("name"))
			// A language that calls into JavaScript names the method in a string.
			case strings.IndexByte(`"'`, text[end]) >= 0 && strings.HasSuffix(text[:at], "modelContext.") && strings.IndexAny(rest[1:], ",)") == 0:
			// Prose writes the method with empty brackets, and MCP's servers pass a name first.
			case !isCalled, arguments == "", strings.IndexByte(`)"'`, arguments[0]) >= 0, ascii.HasAnyPrefix(arguments, "...)", "…"):
				continue
			}
			if signs = append(signs, sign); len(signs) == mostSigns {
				return signs
			}
		}
	}
	return signs
}

// longestIndent is the most white space that a line of code is taken to start with.
const longestIndent = 32

// keyValue returns where the value starts of the key that ends at an offset.
func keyValue(text string, end int) int {
	if colon := strings.IndexByte(text[end:min(end+len(`\":`), len(text))], ':'); colon >= 0 {
		return end + colon + 1
	}
	return end
}

// literal is the start of a value in quotes, up to the first character that may not stand for itself.
type literal struct {
	text string
	// whole is set if that is all of the value.
	whole bool
}

// literalAt reads the value that starts at an offset, or after spaces there. The offset 0 stands for none.
func literalAt(text string, at int) literal {
	if at == 0 {
		return literal{}
	}
	const longest = 200
	rest := strings.TrimLeft(text[at:min(at+longest, len(text))], " \t\r\n{")
	// In a string, a quote may be escaped or doubled.
	content := strings.TrimLeft(rest, `\"'`+"`")
	quote := rest[:len(rest)-len(content)]
	end := ascii.Skip(content, 0, ascii.Letters+ascii.Digits+"_-., ")
	if quote == "" || end == len(content) {
		return literal{}
	}
	// "tool_" + name is only the start of a value.
	after, closed := strings.CutPrefix(content[end:], quote)
	return literal{strings.Clone(content[:end]), closed && !strings.HasPrefix(strings.TrimLeft(after, " "), "+")}
}
