package component

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// typeReader reads the props that a type declares, as Vue's compiler does for defineProps<Props>().
// Package js skips types, so it goes by their words.
type typeReader struct {
	*renderer
	depth int
}

// deepestType bounds the chain of names and modules behind one type.
const deepestType = 16

// splitType returns the runs of words between the separators that are outside all brackets.
func splitType(words markup.Lexemes, separator string) (runs []markup.Lexemes) {
	depth, start := 0, 0
	for i, word := range words {
		switch depth += word.Nests(); {
		case word.Text == "<":
			depth++
		case word.Text == ">":
			depth--
		case word.Text == separator && depth == 0:
			runs, start = append(runs, words[start:i]), i+1
		}
	}
	return slices.DeleteFunc(append(runs, words[start:]), func(run markup.Lexemes) bool { return len(run) == 0 })
}

// members returns the properties of an object type that is written in a module, and whether those are all.
func (t *typeReader) members(words markup.Lexemes, in *js.Program) (list []declaredProp, isKnown bool) {
	t.depth++
	defer func() { t.depth-- }()
	if t.depth > deepestType || !t.Spend(1+len(words)) {
		return nil, false
	}
	isKnown = true
	for _, choice := range splitType(words, "|") {
		for _, operand := range splitType(choice, "&") {
			more, known := t.membersOfOne(operand, in)
			list, isKnown = append(list, more...), isKnown && known
		}
	}
	return list, isKnown
}

func (t *typeReader) membersOfOne(words markup.Lexemes, in *js.Program) ([]declaredProp, bool) {
	name := words.At(0)
	var arguments []markup.Lexemes
	if words.At(1) == "<" && len(words) > 2 {
		arguments = splitType(words[2:len(words)-1], ",")
	}
	switch before := strings.TrimRight(in.File.Text[:words[0].Span.Start], " \t\r\n"); {
	case strings.HasSuffix(before, "*/") && strings.Contains(before[max(strings.LastIndex(before, "/*"), 0):], "@vue-ignore"):
		return nil, true
	case name == "(" && len(words.Bare()) < len(words):
		return t.members(words.Bare(), in)
	case name == "{" && words.After(0) == len(words) && len(words) > 1:
		return t.literalMembers(words[1:len(words)-1], in)
	case len(arguments) == 1 && (name == "Partial" || name == "Required" || name == "Readonly"):
		return t.members(arguments[0], in)
	case len(arguments) == 2 && (name == "Omit" || name == "Pick"):
		list, isKnown := t.members(arguments[0], in)
		var keys []string
		for _, key := range splitType(arguments[1], "|") {
			text, isPlain := key[0].Plain()
			if keys = append(keys, text); !isPlain {
				return nil, false
			}
		}
		return slices.DeleteFunc(list, func(p declaredProp) bool { return slices.Contains(keys, p.name) == (name == "Omit") }), isKnown
	case len(words) > 1 && arguments == nil:
		return nil, false
	}
	for _, imported := range t.importsOf(in) {
		if list := packageProps(imported.Parent.Text, imported.Text); list != nil && imported.Kids[0].Text == name {
			return list, true
		}
	}
	operands, in := t.definition(name, in, deepestType)
	var list []declaredProp
	isKnown := len(operands) > 0
	for _, operand := range operands {
		more, known := t.members(operand, in)
		list, isKnown = append(list, more...), isKnown && known
	}
	return list, isKnown
}

// literalMembers reads what is between the braces of an object type.
func (t *typeReader) literalMembers(words markup.Lexemes, in *js.Program) (list []declaredProp, isKnown bool) {
	var keys []int
	for i := 0; i < len(words); i = words.After(i) {
		mark := i + 1
		if words.At(mark) == "?" {
			mark++
		}
		switch {
		case words.At(i) == "[" && slices.ContainsFunc(words[i:words.After(i)], func(word markup.Lexeme) bool { return word.Text == "in" }):
			return nil, false
		case words[i].Kind != markup.MarkLexeme && (words.At(mark) == ":" || words.At(mark) == "(") && (i == 0 || words.At(i-1) != ":"):
			keys = append(keys, i)
		}
	}
	for i, key := range keys {
		end := len(words)
		if i+1 < len(keys) {
			end = keys[i+1]
		}
		declared, written := declaredProp{name: camelCase(strings.Trim(words.At(key), `"'`))}, words[key+1:end]
		for slices.Contains([]string{";", ",", "readonly"}, written.At(len(written)-1)) {
			written = written[:len(written)-1]
		}
		declared.setTypes(t.constructors(written[written.Find(":")+1:], in, 2))
		list = append(list, declared)
	}
	return list, true
}

// constructors returns those that Vue infers for a type, as far as they matter here. It follows this many names.
func (t *typeReader) constructors(words markup.Lexemes, in *js.Program, hops int) (names []string) {
	for _, choice := range splitType(words, "|") {
		switch first := choice.At(0); {
		case choice.Find("=>") >= 0, first == "Function":
			names = append(names, "Function")
		case len(choice) > 1:
		case first == "boolean", first == "true", first == "false":
			names = append(names, "Boolean")
		case first == "string", choice[0].Kind == markup.QuotedLexeme:
			names = append(names, "String")
		case hops > 0 && 'A' <= first[0] && first[0] <= 'Z':
			operands, module := t.definition(first, in, deepestType)
			for _, operand := range operands {
				names = append(names, t.constructors(operand, module, hops-1)...)
			}
		}
	}
	return names
}

// definition returns the types that a name stands for the intersection of, and the module that they are written in.
func (t *typeReader) definition(name string, in *js.Program, hops int) ([]markup.Lexemes, *js.Program) {
	if in == nil || hops == 0 || !t.Spend(1+len(in.File.Text)/64) {
		return nil, nil
	}
	scripts := []source.Span{{End: len(in.File.Text)}}
	if component := t.templates[in.Exports["default"].Node]; component != nil {
		scripts = component.scripts
	}
	var operands []markup.Lexemes
	for _, script := range scripts {
		if strings.Contains(in.File.Text[script.Start:script.End], name) {
			operands = append(operands, declarationsOf(name, wordsOf(in.File.Text, script), in.File.Text)...)
		}
	}
	if len(operands) > 0 {
		return operands, in
	}
	from := func(specifier, export string) ([]markup.Lexemes, *js.Program) {
		return t.definition(export, t.Module(t.Resolve(in.Root, specifier)), hops-1)
	}
	for _, imported := range t.importsOf(in) {
		if imported.Kids[0].Text == name {
			return from(imported.Parent.Text, imported.Text)
		}
	}
	if export := in.Exports[name]; export.Module != "" {
		return from(export.Module, export.Name)
	}
	for _, specifier := range in.Stars {
		if operands, module := from(specifier, name); len(operands) > 0 {
			return operands, module
		}
	}
	return nil, nil
}

// importsOf returns the Properties of a module's imports.
func (t *typeReader) importsOf(in *js.Program) (names []*js.Node) {
	statements := in.Root.Kids
	if component := t.templates[in.Exports["default"].Node]; component != nil {
		statements = slices.Concat(statements, component.function.Body().Kids)
	}
	for _, statement := range statements {
		if statement.Kind == js.Import {
			names = append(names, statement.Kids...)
		}
	}
	return names
}

// declarationsOf returns what an alias with a name stands for, or the bases and the body of each such interface.
func declarationsOf(name string, words markup.Lexemes, text string) (operands []markup.Lexemes) {
	for i := 0; i < len(words); i = words.After(i) {
		if keyword := words.At(i); keyword != "interface" && keyword != "type" || words.At(i+1) != name {
			continue
		}
		rest := words[i+2:]
		rest = rest[afterTypeArguments(rest, 0):]
		end := 0
		if words.At(i) == "interface" {
			for end < len(rest) && rest.At(end) != "{" {
				end = max(afterTypeArguments(rest, end), end+1)
			}
			operands = append(append(operands, splitType(rest[min(1, end):end], ",")...), rest[end:rest.After(end)])
		} else if rest.At(0) == "=" {
			// An alias ends at a semicolon, or at a line that doesn't go on with it.
			goesOn := func(mark string) bool { return mark == "|" || mark == "&" || mark == "=" }
			for end = 1; end < len(rest) && rest.At(end) != ";"; end = max(afterTypeArguments(rest, end), rest.After(end)) {
				if strings.Contains(text[rest[end-1].Span.End:rest[end].Span.Start], "\n") && !goesOn(rest.At(end)) && !goesOn(rest.At(end-1)) {
					break
				}
			}
			operands = append(operands, rest[1:end])
		}
	}
	return operands
}

// afterTypeArguments returns the index after the "<…>" that starts at i, or i if none does.
func afterTypeArguments(words markup.Lexemes, i int) int {
	for depth := 0; i < len(words) && (depth > 0 || words.At(i) == "<"); i++ {
		if words.At(i) == "<" {
			depth++
		} else if words.At(i) == ">" {
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return i
}
