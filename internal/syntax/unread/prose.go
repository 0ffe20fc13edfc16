package unread

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/toolform/toolform/internal/support/ascii"
)

// This file tells prose and samples from declarations by the text alone, for code that no reader parses.

// lookBack bounds the text that is searched for the start of a comment or a sample.
const lookBack = 8 << 10

// inComment reports whether an offset seems to lie in a comment, in the language of a file of this name.
func inComment(text string, at int, file string) bool {
	before := strings.ReplaceAll(text[max(at-lookBack, 0):at], "\r", "\n")
	line := strings.TrimLeft(before[strings.LastIndexByte(before, '\n')+1:], " \t")
	code, _, hasRemark := strings.Cut(line, " // ")
	extension := strings.ToLower(path.Ext(file))
	indented := slices.Contains([]string{".pug", ".jade", ".haml", ".slim", ".slime"}, extension)
	switch {
	case indented:
		return isUnder(before, startsIndentedComment)
	case extension == ".rst":
		// All else in reStructuredText is prose or a sample.
		return !isUnder(before, func(line string) bool { return strings.HasPrefix(line, ".. raw::") })
	case ascii.HasAnyPrefix(line, "//", "# ", "##", "#' ", "* ", "-- ", ";", "% ", "' "),
		hasRemark && strings.Count(code, `"`)%2 == 0:
		return true
	}
	for _, marks := range [...][2]string{
		{"/*", "*/"}, {"<!--", "-->"}, {"@*", "*@"}, {"<%--", "--%>"}, {"<%!--", "--%>"}, {"<#--", "-->"}, {"{*", "*}"}, {"{#", "#}"}, {"{-", "-}"},
		{"(* ", "*)"}, {"\n=begin", "\n=end"}, {"\n=head", "\n=cut"}, {"--[[", "]]"},
	} {
		// "/*" also stands in globs and routes, where no space comes before it.
		opened := strings.LastIndex(before, marks[0])
		if opened >= 0 && (opened == 0 || marks[0][0] == '\n' || ascii.IsSpace(before[opened-1]) || before[opened-1] == '>') &&
			!strings.Contains(before[opened+len(marks[0]):], marks[1]) && strings.Contains(text[at:min(at+lookBack, len(text))], marks[1]) {
			return true
		}
	}
	return inDocstring(text[:at], extension)
}

// isUnder reports whether the last line of some text, or one that it is indented under, starts a wanted block.
func isUnder(text string, starts func(line string) bool) bool {
	depth := len(text) + 1
	for _, line := range slices.Backward(strings.Split(text, "\n")) {
		content := strings.TrimLeft(line, " \t")
		if indent := len(line) - len(content); indent < depth && (strings.TrimSpace(content) != "" || depth > len(text)) {
			if depth = indent; starts(content) {
				return true
			}
		}
	}
	return false
}

// startsIndentedComment reports whether a line of Pug, Haml or Slim starts a comment or a sample.
func startsIndentedComment(line string) bool {
	tag := strings.TrimPrefix(line, "%")
	tag = tag[:len(tag)-len(strings.TrimLeftFunc(tag, unicode.IsLetter))]
	return tag == "pre" || tag == "code" ||
		ascii.HasAnyPrefix(line, "/", "-#", ":escaped", ":markdown")
}

// inDocstring reports whether text ends in a string of three quotes that documents Python or Elixir code.
func inDocstring(text, extension string) bool {
	if extension != ".py" && extension != ".ex" && extension != ".exs" {
		return false
	}
	for _, quotes := range [...]string{`"""`, "'''"} {
		if strings.Count(text, quotes)%2 == 1 {
			opened := strings.TrimRight(text[:strings.LastIndex(text, quotes)], "r \t\r\n")
			return opened == "" || strings.HasSuffix(opened, ":") && extension == ".py" || ascii.HasAnySuffix(opened, "doc", "doc ~S")
		}
	}
	return false
}

// isSample reports whether a sign seems to be quoted in prose, or to be given to something that shows it.
func isSample(text string, sign Sign) bool {
	start := sign.span.Start
	if sign.component != "" {
		start = sign.tag
	}
	from := max(start-lookBack, 0)
	if isQuoted(text, sign, from) {
		return true
	}
	if sign.shape != inFormTag {
		return false
	}
	// What a string is given to stands before it on its line or, if the string starts a line, on the one above.
	head := strings.TrimRight(text[from:start], " \t\r\n")
	head = head[max(strings.LastIndexByte(head, '\n'), strings.LastIndex(head, `">`))+1:]
	if strings.Contains(head, ">") && !strings.Contains(head, "=>") && !strings.Contains(head, "->") {
		return false
	}
	return slices.ContainsFunc(strings.FieldsFunc(head, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) }), namesSample)
}

// isQuoted reports whether the text from an offset on has a sign in a sentence, in Markdown's code, or in an element for code.
func isQuoted(text string, sign Sign, from int) bool {
	start := sign.span.Start
	if sign.component != "" && sign.tag >= from {
		start = sign.tag
	}
	before := text[max(from, start-lookBack):start]
	plain := strings.ReplaceAll(before, "\\`", "`")
	if strings.Count(plain, "```")%2 == 1 || strings.HasSuffix(before, "\\`") || strings.HasSuffix(before, " `") && endsInWord(strings.TrimSuffix(before, "`")) {
		return true
	}
	for _, element := range [...]string{"pre", "code", "xmp", "textarea"} {
		if max(strings.LastIndex(before, "<"+element+">"), strings.LastIndex(before, "<"+element+" ")) > strings.LastIndex(before, "</"+element) {
			return true
		}
	}
	if line := before[strings.LastIndexByte(before, '\n')+1:]; strings.LastIndex(line, "&lt;") > strings.LastIndexByte(line, '<') {
		return true
	}
	return start == sign.tag && endsInWord(before) || sign.shape == asCall && endsInWord(strings.TrimRight(before, ".?abcdefghijklmnopqrstuvwxyzC"))
}

// followsText reports whether a form's tag has text before it on its line that opens no string.
// In a template that is the page's own text, and a sentence about the tag would write "&lt;".
func followsText(text string, sign Sign) bool {
	before := text[max(sign.tag-lookBack, 0):sign.tag]
	before = strings.TrimSpace(before[strings.LastIndexAny(before, ">\r\n")+1:])
	return sign.shape == inFormTag && before != "" && !ascii.ContainsAnyOf(" "+before, `"`, "`", " '", "('", "='")
}

// endsInWord reports whether text ends as the start of a sentence does: in a word and a space, as in "Add " or "like this: ".
func endsInWord(text string) bool {
	rest, spaced := strings.CutSuffix(text, " ")
	rest, isLabel := strings.CutSuffix(rest, ":")
	before := strings.TrimRightFunc(rest, unicode.IsLetter)
	word := rest[len(before):]
	switch {
	case !spaced || word == "" || strings.HasSuffix(before, `\`):
		return false
	case isLabel:
		// A key such as "template:" has no capital, and no word before it.
		return word[0] < 'a' || len(before) > 1 && before[len(before)-1] == ' ' && ascii.IsLetter(before[len(before)-2])
	}
	return !slices.Contains([]string{"return", "await", "yield", "else", "then", "do", "void", "echo", "print", "default"}, word)
}

// namesSample reports whether the name of a variable, a property or a function says that its text is shown and not rendered.
func namesSample(name string) bool {
	words := ascii.NameParts(name)
	if len(words) == 0 {
		return false
	}
	anywhere := strings.Fields("sample samples example examples snippet snippets usage highlight highlighter tutorial markdown clipboard " +
		"expect expected assert")
	// These also start the names of real forms, such as helpForm and messageTemplate.
	last := strings.Fields("code message msg hint help error exception errorf warn warning log prompt doc docs instruction instructions " +
		"description explanation recommendation suggestion remediation fix advice answer placeholder text")
	return name == "textContent" || slices.Contains(last, words[len(words)-1]) ||
		slices.ContainsFunc(words, func(word string) bool { return slices.Contains(anywhere, word) })
}
