package lint

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/meaning"
)

const (
	unrenderedNote = "it holds template syntax that was never rendered, and the browser takes it as it stands"
	unrenderedHelp = "mend the build; if this file is a template, name its syntax with --syntax or in the config"
)

// unrendered reports whether a form's text holds a template's tags although the file is read as plain HTML.
func (p *pass) unrendered(tool *compiler.Tool, text string) bool {
	if !p.isHTML() || tool.Kind != compiler.FormTool || !strings.ContainsAny(text, "{<") {
		return false
	}
	for _, pair := range [...][2]string{{"{{", "}}"}, {"{%", "%}"}, {"<%", "%>"}, {"<?", "?>"}, {"${", "}"}} {
		if _, rest, opened := strings.Cut(text, pair[0]); opened && strings.Contains(rest, pair[1]) {
			return true
		}
	}
	return false
}

var vagueName = &Rule{
	Name: "vague-name", Category: Naming, Severity: Warning,
	Summary: "A name says nothing",
	Fires: "A tool's name is made of generic words and numbers, as `form1`, `my_tool` and `submit` are. " +
		"Or a parameter such as `field_3` has such a name and no description, or unrendered template syntax for a name.",
	Quiet:    "Short names with a meaning, such as `search` and `q`; any parameter name that has a description.",
	Faulty:   `<form toolname="form1" tooldescription="Find articles in the help centre.">` + searchForm,
	Sound:    `<form toolname="search_help" tooldescription="Find articles in the help centre.">` + searchForm,
	yieldsTo: []string{"invisible-param", "ignored-description"},
	check: eachTool(func(p *pass, tool *compiler.Tool) {
		if words := meaning.Words(tool.Name); tool.Knows(compiler.PartName) && compiler.ValidName(tool.Name) &&
			(len(tool.Name) == 1 && words != nil && tool.Name != "q" || madeOf(words, &genericWords)) {
			p.report(problem{
				tool: tool.Name, node: tool.Node, span: tool.NameSpan,
				message: fmt.Sprintf("the name %s doesn't say what the tool does", quote(tool.Name)),
				help:    `name it with a verb and its object, such as "search_products" or "book_table"`,
			})
		}
		var vague, unrendered []instance
		for _, parameter := range tool.Parameters {
			one := instance{node: parameterElement(tool, parameter), span: parameter.Span, name: parameter.Name}
			if p.unrendered(tool, parameter.Name) {
				one.note = unrenderedNote
				unrendered = append(unrendered, one)
			} else if p.undescribed(parameter) && p.leftToVagueName(parameter) {
				vague = append(vague, one)
			}
		}
		p.reportGroup(group{
			tool: tool.Name, instances: vague, help: "add a description, or use a name that says what to enter",
			message: aboutParams(tool, "has no description and a name that says nothing", "have no description and names that say nothing"),
		})
		p.reportGroup(group{
			tool: tool.Name, instances: unrendered, help: unrenderedHelp,
			message: aboutParams(tool, "has an unfinished name", "have unfinished names"),
		})
	}),
}

// leftToVagueName reports whether an undescribed parameter's name says nothing,
// and its markup offers no text for missing-param-description's fix either.
func (p *pass) leftToVagueName(parameter *compiler.Parameter) bool {
	words := meaning.Words(parameter.Name)
	vague := len(words) > 0 && (madeOf(words, &fieldWords) || slices.ContainsFunc(words, isNumber) && madeOf(words, &fieldWords, &numberedFieldWords))
	return vague && (len(parameter.Controls) == 0 || p.unreadText(parameter).text == "")
}

var weakDescription = &Rule{
	Name: "weak-description", Category: Naming, Severity: Warning,
	Summary: "A description is a stand-in, or only repeats the name",
	Fires: "A description is `TODO`, lorem ipsum, unrendered template syntax or has no words, or a tool's is its name again. " +
		"It is a note where a label brings a script, a style sheet or a stray `; ` into the description, and where groups share one.",
	Quiet:    "Short descriptions that say enough, in any language; a label that repeats its parameter's name.",
	Faulty:   `<form toolname="search_help" tooldescription="TODO">` + searchForm,
	Sound:    `<form toolname="search_help" tooldescription="Find articles in the help centre.">` + searchForm,
	yieldsTo: []string{"invisible-param"},
	check: eachTool(func(p *pass, tool *compiler.Tool) {
		if why, help := p.weakToolDescription(tool); why != "" {
			p.report(problem{
				tool: tool.Name, node: tool.Node, span: tool.DescriptionSpan, notes: []string{why}, help: help,
				message: fmt.Sprintf("the description of %s tells the agent nothing", toolPhrase(tool.Name)),
			})
		}
		var weak []instance
		sharing := map[*compiler.Node]string{}
		for _, parameter := range tool.Parameters {
			text := ownDescription(parameter)
			if text == "" || !parameter.Knows(compiler.PartDescription) {
				continue
			}
			one := instance{node: parameterElement(tool, parameter), span: parameter.DescriptionSpan, name: parameter.Name}
			one.note, one.help = p.standIn(tool, text)
			if other, shared := sharing[parameter.Fieldset]; one.note == "" && shared {
				one.atMost, one.help = Note, "give each group a fieldset of its own"
				one.note = fmt.Sprintf("it shares a fieldset, and so its description, with %s", quote(other))
			} else if one.note == "" {
				one.atMost, one.note, one.help = Note, labelClutter(parameter), "add "+paramDescription+", which outranks the label"
			}
			if parameter.Fieldset != nil {
				sharing[parameter.Fieldset] = parameter.Name
			}
			if one.note != "" {
				weak = append(weak, one)
			}
		}
		p.reportGroup(group{tool: tool.Name, instances: weak, message: aboutParams(tool, "is poorly described", "are poorly described")})
	}),
}

func (p *pass) weakToolDescription(tool *compiler.Tool) (why, help string) {
	const sayMore = "say in a sentence what the tool does and when to use it"
	if !tool.Knows(compiler.PartDescription) || isBlank(tool.Description) {
		return "", ""
	}
	if why, help := p.standIn(tool, tool.Description); help == unrenderedHelp {
		return why, help
	} else if why != "" {
		return why, sayMore
	}
	const longestStandIn = 160
	if len(tool.Description) > longestStandIn {
		return "", ""
	}
	words := meaning.Words(tool.Description)
	gist := func(words []string) string { return strings.Join(slices.DeleteFunc(words, fillerWords.has), "") }
	switch {
	case len(words) > 0 && madeOf(words, &standInWords, &genericWords) && !namesTodoList(words):
		return quote(tool.Description) + " is a stand-in", sayMore
	case tool.Knows(compiler.PartName) && len(words) > 0 && gist(words) == gist(meaning.Words(tool.Name)):
		return quote(tool.Description) + " only repeats the name", sayMore
	}
	return "", ""
}

// namesTodoList tells "Add a new todo" from "TODO add description".
func namesTodoList(words []string) bool {
	return slices.Index(words, "todo") > 0 || slices.Index(words, "to") > 0 && slices.Contains(words, "do")
}

// standIn says why a description can't be what its author meant to publish, or returns "".
func (p *pass) standIn(tool *compiler.Tool, text string) (why, help string) {
	help = "say what to enter"
	text = strings.TrimSpace(text)
	switch {
	case p.unrendered(tool, text):
		return unrenderedNote, unrenderedHelp
	case !strings.ContainsFunc(text, isWordCharacter):
		return quote(text) + " has no words", help
	case text == "undefined", text == "null", strings.Contains(text, "[object Object]"):
		return quote(text) + " is what a script writes for a missing value", help
	case marksUnfinished(text), dummyTextWords.in(meaning.Words(text)):
		return quote(text) + " is a stand-in", help
	}
	return "", ""
}

func isWordCharacter(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

// marksUnfinished looks for a programmer's mark, and not for the word in "TODO list" or Spanish "todo".
func marksUnfinished(text string) bool {
	text = strings.Trim(text, "[]()<>.!*/# ")
	for _, mark := range [...]string{"TODO", "TBD", "FIXME", "XXX"} {
		rest, starts := strings.CutPrefix(text, mark)
		if rest = strings.TrimSpace(rest); starts && (rest == "" || mark != "XXX" && strings.IndexAny(rest, ":-(]–—：") == 0) {
			return true
		}
	}
	return strings.HasPrefix(strings.ToLower(text), "todo:") && len(text) < 40 || strings.Contains(text, " TODO:") || strings.HasPrefix(text, "FIXME ")
}

// labelClutter says what a parameter's labels bring into its description by accident, or returns "".
func labelClutter(parameter *compiler.Parameter) string {
	if len(parameter.Controls) != 1 || parameter.Controls[0].Node.Literal(paramDescription) != "" {
		return ""
	}
	labels := parameter.Controls[0].Labels
	for _, label := range labels {
		for below := range label.All() {
			if (below.Name == "script" || below.Name == "style") && len(below.Children) > 0 {
				return "the text of the <" + below.Name + "> in its label is part of the description"
			}
		}
	}
	if text := ownDescription(parameter); len(labels) > 1 && (strings.HasPrefix(text, "; ") || strings.HasSuffix(text, "; ")) {
		return "an empty label leaves a stray semicolon in " + quote(text)
	}
	return ""
}

const longestPortableName = 64

var unportableName = &Rule{
	Name: "unportable-name", Category: Naming, Severity: Note,
	Summary: "Some model APIs refuse the name",
	Fires: "A tool's name has a dot or over 64 characters. Or a parameter's has over 64, or characters other than ASCII letters, " +
		"digits, `_`, `.` and `-`, as `user[email]` has. The browser accepts these, but an agent may have to rename or drop them.",
	Quiet:  "All other names.",
	Faulty: `<form toolname="help.search" tooldescription="Find articles in the help centre.">` + searchForm,
	Sound:  `<form toolname="help_search" tooldescription="Find articles in the help centre.">` + searchForm,
	check: eachTool(func(p *pass, tool *compiler.Tool) {
		if tool.Knows(compiler.PartName) && compiler.ValidName(tool.Name) && (len(tool.Name) > longestPortableName || strings.Contains(tool.Name, ".")) {
			p.report(problem{
				tool: tool.Name, node: tool.Node, span: tool.NameSpan,
				message: fmt.Sprintf("some model APIs refuse the tool name %s", quote(tool.Name)),
				help:    `use at most 64 letters, digits, "_" and "-"`,
			})
		}
		var names []instance
		for _, parameter := range tool.Parameters {
			if name := parameter.Name; name != "" && (len(name) > longestPortableName || !compiler.ValidName(name)) && !p.unrendered(tool, name) {
				names = append(names, instance{node: parameterElement(tool, parameter), span: parameter.Span, name: name})
			}
		}
		p.reportGroup(group{
			tool: tool.Name, instances: names, help: `if the server allows it, use at most 64 letters, digits, "_", "." and "-"`,
			message: aboutParams(tool, "has a name that some model APIs refuse", "have names that some model APIs refuse"),
		})
	}),
}

var textBudget = &Rule{
	Name: "text-budget", Category: Naming, Severity: Note,
	Summary: "A name or description is longer than Chrome advises",
	Fires: "A name has over 30 characters, a tool's description over 500, or a parameter's over 150. " +
		"Every character is sent to the model, a label's indentation and help text included.",
	Quiet:  "A name over 64 characters, which `unportable-name` reports.",
	Faulty: `<form toolname="search_all_articles_in_the_help_centre" tooldescription="Find help articles by keyword.">` + searchForm,
	Sound:  `<form toolname="search_help" tooldescription="Find help articles by keyword.">` + searchForm,
	check: eachTool(func(p *pass, tool *compiler.Tool) {
		const name, toolDescription, parameterDescription = 30, 500, 150
		var long []instance
		measure := func(node *compiler.Node, span compiler.Span, what, of, text string, most int) {
			if length := utf8.RuneCountInString(text); length > most && (most != name || length <= longestPortableName) {
				what = strings.Replace(what, "…", quote(of), 1)
				long = append(long, instance{node: node, span: span, name: what, note: fmt.Sprintf("%s has %d characters, and the advice is %d", what, length, most)})
			}
		}
		if tool.Knows(compiler.PartName) && compiler.ValidName(tool.Name) {
			measure(tool.Node, tool.NameSpan, "the name", "", tool.Name, name)
		}
		if tool.Knows(compiler.PartDescription) {
			measure(tool.Node, tool.DescriptionSpan, "the description", "", tool.Description, toolDescription)
		}
		for _, parameter := range tool.Parameters {
			node := parameterElement(tool, parameter)
			measure(node, parameter.Span, "the name of …", parameter.Name, parameter.Name, name)
			if parameter.Knows(compiler.PartDescription) {
				measure(node, parameter.DescriptionSpan, "the description of …", parameter.Name, ownDescription(parameter), parameterDescription)
			}
		}
		p.reportGroup(group{tool: tool.Name, instances: long, help: "shorten it", message: func(texts []string) string {
			return fmt.Sprintf("in %s, %s %s longer than Chrome advises", toolPhrase(tool.Name), listed(texts), plural(len(texts), "is", "are"))
		}})
	}),
}
