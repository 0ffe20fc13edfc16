package lint

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/lint/internal/lexicon"
	"github.com/toolform/toolform/lint/internal/wording"
	"github.com/toolform/toolform/webmcp"
)

var (
	genericWords       = lexicon.PlainList("generic")
	fieldWords         = lexicon.PlainList("field")
	numberedFieldWords = lexicon.PlainList("numbered-field")
	fillerWords        = lexicon.PlainList("filler")
	standInWords       = lexicon.PlainList("stand-in")
	standInGlueWords   = lexicon.PlainList("stand-in-glue")
	dummyTextWords     = lexicon.PlainList("dummy-text")
)

var vagueName = &Rule{
	Name: "vague-name", Category: Naming, Severity: Warning,
	Summary: "A name says nothing",
	Fires: "A tool's name is made of generic words and numbers, as `form1`, `my_tool` and `submit` are. " +
		"Or a parameter such as `field_3` has such a name and no description.",
	Quiet:    "Short names with a meaning, such as `search` and `q`; any parameter name that has a description.",
	Faulty:   `<form toolname="form1" tooldescription="Find articles in the help centre.">` + searchForm,
	mend:     []string{"form1", "search_help"},
	yieldsTo: []*Rule{invisibleParam, ignoredDescription},
	check: eachTool(func(p *pass, tool *compile.Tool) {
		if words := lexicon.Words(tool.Name); hasValidName(tool) &&
			(len(tool.Name) == 1 && words != nil && tool.Name != "q" || lexicon.MadeOf(words, genericWords)) {
			p.report(problem{
				tool: tool.Name, node: tool.Node, span: tool.NameSpan,
				message: fmt.Sprintf("the name %s doesn't say what the tool does", quote(tool.Name)),
				help:    `name it with a verb and its object, such as "search_products" or "book_table"`,
			})
		}
		var vague []instance
		for _, parameter := range tool.Parameters {
			if p.undescribed(tool, parameter) && p.leftToVagueName(parameter) {
				vague = append(vague, instance{node: parameterElement(tool, parameter), span: parameter.Span, name: parameter.Name})
			}
		}
		p.reportGroup(group{
			tool: tool.Name, instances: vague, help: "add a description, or use a name that says what to enter",
			message: aboutParams(tool, "has no description and a name that says nothing", "have no description and names that say nothing"),
		})
	}),
}

// hasValidName reports whether the tool's name is known, and is one that registers.
func hasValidName(tool *compile.Tool) bool {
	return tool.Knows(webmcp.PartName) && compile.ValidName(tool.Name)
}

// leftToVagueName reports whether an undescribed parameter's name says nothing,
// and its markup offers no text for missing-param-description's fix either.
func (p *pass) leftToVagueName(parameter *compile.Parameter) bool {
	words := lexicon.Words(parameter.Name)
	vague := len(words) > 0 && (lexicon.MadeOf(words, fieldWords) || slices.ContainsFunc(words, lexicon.IsNumber) && lexicon.MadeOf(words, fieldWords, numberedFieldWords))
	return vague && (len(parameter.Controls) == 0 || p.unusedTextOf(parameter).text == "")
}

var weakDescription = &Rule{
	Name: "weak-description", Category: Naming, Severity: Warning,
	Summary: "A description is a stand-in, or only repeats the name",
	Fires: "A description is `TODO`, lorem ipsum or without words, or a tool's is its name again. " +
		"It is a note where that name is several words, where a label brings a script, a style sheet or a stray `; ` into the description, and where groups share one.",
	Quiet:    "Short descriptions that say enough, in any language; a label that repeats its parameter's name.",
	Faulty:   `<form toolname="search_help" tooldescription="TODO">` + searchForm,
	mend:     []string{"TODO", "Find articles in the help centre."},
	yieldsTo: []*Rule{invisibleParam},
	check: eachTool(func(p *pass, tool *compile.Tool) {
		if why := p.weakToolDescription(tool); why != "" {
			// A name that reads as a sentence, as "Search this site" does, may be all there is to say.
			level := Off
			if strings.HasSuffix(why, repeatsName) && strings.Contains(strings.TrimSpace(tool.Description), " ") {
				level = Note
			}
			p.report(problem{
				tool: tool.Name, node: tool.Node, span: tool.DescriptionSpan, notes: []string{why}, atMost: level,
				help:    "say in a sentence what the tool does and when to use it",
				message: fmt.Sprintf("the description of %s tells the agent nothing", toolPhrase(tool.Name)),
			})
		}
		var weak []instance
		sharing := map[*dom.Node]string{}
		for _, parameter := range tool.Parameters {
			text := wording.OwnDescription(parameter)
			if text == "" || !parameter.Knows(webmcp.PartDescription) || p.unrendered(tool, text) {
				continue
			}
			one := instance{node: parameterElement(tool, parameter), span: parameter.DescriptionSpan, name: parameter.Name}
			one.note, one.help = standIn(text), "say what to enter"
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

const repeatsName = " only repeats the name"

// weakToolDescription says why a tool's description is of no use, or returns "".
func (p *pass) weakToolDescription(tool *compile.Tool) string {
	text := tool.Description
	if !tool.Knows(webmcp.PartDescription) || isBlank(text) || p.unrendered(tool, text) {
		return ""
	}
	if why := standIn(text); why != "" || len(text) > longestStandIn+len(tool.Name) {
		return why
	}
	words := lexicon.Words(text)
	gist := func(words []string) string { return strings.Join(slices.DeleteFunc(words, fillerWords.Has), "") }
	switch {
	case len(words) == 0:
	case lexicon.MadeOf(words, genericWords),
		slices.ContainsFunc(words, standInWords.Has) && lexicon.MadeOf(words, standInWords, standInGlueWords, genericWords) && !namesTodoList(words):
		return quote(text) + " is a stand-in"
	case tool.Knows(webmcp.PartName) && gist(words) == gist(lexicon.Words(tool.Name)):
		return quote(text) + repeatsName
	}
	return ""
}

// namesTodoList tells "Add a new todo" from "TODO add description".
func namesTodoList(words []string) bool {
	return slices.Index(words, "todo") > 0
}

// standIn says why a description can't be what its author meant to publish, or returns "".
func standIn(text string) string {
	switch text = strings.TrimSpace(text); {
	case !strings.ContainsFunc(text, isWordCharacter):
		return quote(text) + " has no words"
	case text == "undefined", text == "null", text == "[object Object]":
		return quote(text) + " is what a script writes for a missing value"
	case marksUnfinished(opening(text)), dummyTextWords.Starts(lexicon.Words(opening(text))), strings.Contains(opening(text), "ipsum dolor"):
		return quote(text) + " is a stand-in"
	}
	return ""
}

// longestStandIn bounds the text that is searched for words, since one label may describe thousands of controls.
const longestStandIn = 64

func opening(text string) string { return text[:min(len(text), longestStandIn)] }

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
func labelClutter(parameter *compile.Parameter) string {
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
	if text := wording.OwnDescription(parameter); len(labels) > 1 && (strings.HasPrefix(text, "; ") || strings.HasSuffix(text, "; ")) {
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
	mend:   []string{"help.search", "help_search"},
	check: eachTool(func(p *pass, tool *compile.Tool) {
		if hasValidName(tool) && (len(tool.Name) > longestPortableName || strings.Contains(tool.Name, ".")) {
			p.report(problem{
				tool: tool.Name, node: tool.Node, span: tool.NameSpan,
				message: fmt.Sprintf("some model APIs refuse the tool name %s", quote(tool.Name)),
				help:    `use at most 64 letters, digits, "_" and "-"`,
			})
		}
		var names []instance
		for _, parameter := range tool.Parameters {
			if name := parameter.Name; name != "" && (len(name) > longestPortableName || !compile.ValidName(name)) && !p.unrendered(tool, name) {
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
	mend:   []string{"all_articles_in_the_help_centre", "help"},
	check: eachTool(func(p *pass, tool *compile.Tool) {
		const name, toolDescription, parameterDescription = 30, 500, 150
		var long []instance
		measure := func(node *dom.Node, span source.Span, what, of, text string, most int) {
			if length := utf8.RuneCountInString(text); length > most && (most != name || length <= longestPortableName) {
				what = strings.Replace(what, "…", quote(of), 1)
				long = append(long, instance{node: node, span: span, name: what, note: fmt.Sprintf("%s has %d characters, and the advice is %d", what, length, most)})
			}
		}
		if hasValidName(tool) {
			measure(tool.Node, tool.NameSpan, "the name", "", tool.Name, name)
		}
		if tool.Knows(webmcp.PartDescription) {
			measure(tool.Node, tool.DescriptionSpan, "the description", "", tool.Description, toolDescription)
		}
		for _, parameter := range tool.Parameters {
			node := parameterElement(tool, parameter)
			measure(node, parameter.Span, "the name of …", parameter.Name, parameter.Name, name)
			if parameter.Knows(webmcp.PartDescription) {
				measure(node, parameter.DescriptionSpan, "the description of …", parameter.Name, wording.OwnDescription(parameter), parameterDescription)
			}
		}
		p.reportGroup(group{tool: tool.Name, instances: long, help: "shorten it", message: func(texts []string) string {
			return fmt.Sprintf("in %s, %s %s longer than Chrome advises", toolPhrase(tool.Name), listed(texts), plural(len(texts), "is", "are"))
		}})
	}),
}
