package lint

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/memo"
	"github.com/toolform/toolform/lint/internal/lexicon"
	"github.com/toolform/toolform/lint/internal/wording"
	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

// namingRules start with unknown-tool-attribute, because the others ask what it found.
func namingRules() []*Rule {
	return []*Rule{
		unknownToolAttribute, invalidToolName, missingToolDescription, duplicateToolName, conflictingTool,
		vagueName, weakDescription, missingParamDescription, ignoredDescription, unrenderedTemplate, unportableName, textBudget, inconsistentNaming,
	}
}

// searchForm is the body of the examples that are about the form's own tag.
const searchForm = `
  <label>Keywords <input name="q"></label>
  <button>Search</button>
</form>`

var invalidToolName = &Rule{
	Name: "invalid-tool-name", Category: Naming, Severity: Error, Fix: UnsafeFix,
	Summary: "The name is missing or invalid, so there is no tool",
	Fires: "The name is absent although there is a description, is empty, or is not 1 to 128 of `A-Z`, `a-z`, `0-9`, `_`, `.` and `-`. " +
		"The browser ignores such a form without a message. The fix drops accents and writes `_` for the other characters.",
	Quiet:  "Any style and any language that fits those characters; a name that a template computes, or that a script of the page adds with `setAttribute`.",
	Faulty: `<form toolname="search help" tooldescription="Find articles in the help centre.">` + searchForm,
	mend:   []string{"search help", "search_help"},
	check: func(p *pass) {
		taken := map[string]bool{}
		for _, tool := range p.declaredTools() {
			taken[tool.Name] = true
		}
		scripted := p.page.Document.ScriptSets("toolname")
		for _, omitted := range p.page.OmittedForms {
			if (omitted.Reason != webmcp.MissingName || scripted) && omitted.Reason != webmcp.InvalidName ||
				p.misspelt(omitted.Node, "toolname") || p.unrendered(omitted.Tool, omitted.Name) {
				continue
			}
			p.report(p.invalidName(omitted, taken))
		}
	},
}

func (p *pass) invalidName(omitted compile.OmittedForm, taken map[string]bool) problem {
	tool := omitted.Tool
	found := problem{
		tool: tool.Name, node: tool.Node, span: tool.NameSpan,
		message: fmt.Sprintf("the name %s is invalid, so the browser registers no tool", quote(tool.Name)),
		help:    `use 1 to 128 of A-Z, a-z, 0-9, "_", "." and "-", as in "search_products"`,
	}
	switch {
	case omitted.Reason == webmcp.MissingName:
		found.span = tool.DescriptionSpan
		found.message, found.help = "this form has a tooldescription but no toolname, so it is no tool", `add a name, such as toolname="search_products"`
	case tool.Name == "":
		found.message = "the name is empty, so the browser registers no tool"
	default:
		found.notes = []string{fmt.Sprintf("it has %d characters, and the most is %d", len(tool.Name), compile.MaxNameLength)}
		for _, r := range tool.Name {
			if !compile.ValidName(string(r)) {
				found.notes = []string{fmt.Sprintf("a name can't hold %q", string(r))}
				break
			}
		}
		if name := repairName(tool.Name); compile.ValidName(name) && !taken[name] {
			taken[name] = true
			found.help, found.fix = "write "+quote(name), newFix("Rename the tool to "+name, p.renameTool(tool, name)...)
		}
	}
	return found
}

// repairName returns name in the characters that are allowed, or "" if that would lose letters.
func repairName(name string) string {
	var out strings.Builder
	pending := false
	for _, r := range norm.NFKD.String(strings.NewReplacer("ß", "ss", "œ", "oe", "æ", "ae", "ø", "o", "ł", "l", "'", "").Replace(name)) {
		switch {
		case compile.ValidName(string(r)):
			if pending && out.Len() > 0 {
				out.WriteByte('_')
			}
			out.WriteRune(r)
			pending = false
		case unicode.IsLetter(r), unicode.IsDigit(r):
			return ""
		case !unicode.In(r, unicode.Mn, unicode.Cf):
			pending = true
		}
	}
	return out.String()
}

func (p *pass) renameTool(tool *compile.Tool, name string) []source.Edit {
	if tool.Kind == webmcp.FormTool {
		return p.setAttr(tool.Node, "toolname", name)
	}
	// A script's name is rewritten only where it is one plain string.
	key, value, _ := strings.Cut(p.source(tool.NameSpan), ":")
	if value = strings.TrimSpace(value); strings.Trim(key, "\"' ") != "name" || len(value) != len(tool.Name)+2 || value[1:len(value)-1] != tool.Name {
		return nil
	}
	end := tool.NameSpan.Start + strings.LastIndex(p.source(tool.NameSpan), value) + len(value) - 1
	return []source.Edit{{Span: source.Span{Start: end - len(tool.Name), End: end}, Text: name}}
}

var missingToolDescription = &Rule{
	Name: "missing-tool-description", Category: Naming, Severity: Error,
	Summary: "The tool has no description",
	Fires: "A form has `toolname` and no `tooldescription`, so the browser registers no tool. " +
		"Or the description is blank, so the agent has only the name to choose by.",
	Quiet:  "A description that a template computes, or that a script of the page adds with `setAttribute`.",
	Faulty: `<form toolname="search_help">` + searchForm,
	mend:   []string{`"search_help"`, `"search_help" tooldescription="Find articles in the help centre."`},
	check: func(p *pass) {
		scripted := p.page.Document.ScriptSets("tooldescription")
		for _, tool := range p.declaredTools() {
			if !scripted || tool.Kind != webmcp.FormTool {
				p.checkToolDescription(tool)
			}
		}
	},
}

func (p *pass) checkToolDescription(tool *compile.Tool) {
	if !tool.Knows(webmcp.PartDescription) || !isBlank(tool.Description) || p.misspelt(tool.Node, "tooldescription") {
		return
	}
	found := problem{
		tool: tool.Name, node: tool.Node, span: tool.DescriptionSpan,
		message: toolPhrase(tool.Name) + " has a blank description",
		notes:   []string{"the agent chooses a tool by its description"},
		help:    "say in a sentence what the tool does and when to use it",
	}
	if tool.Kind != webmcp.FormTool && tool.Description == "" {
		found.message = toolPhrase(tool.Name) + " has no description"
	} else if tool.Kind == webmcp.FormTool && tool.Node.Attr("tooldescription") == nil {
		found.span, found.notes = tool.NameSpan, nil
		found.message = toolPhrase(tool.Name) + " has no tooldescription, so the browser doesn't register it"
		found.help = "add tooldescription, and " + found.help
	}
	p.report(found)
}

func isBlank(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsSpace(r) && !unicode.Is(unicode.Cf, r) })
}

var duplicateToolName = &Rule{
	Name: "duplicate-tool-name", Category: Naming, Severity: Error,
	Summary: "Two tools on a page have one name",
	Fires: "A name is declared more than once on a page. The first in the source wins, and the agent never sees the others. " +
		"It is a note where both are the same tool, as a search in the header and in the footer is: " +
		"the same description, parameters, action and fixed values.",
	Quiet: "Names that differ in case; forms in different arms of a template's conditional.",
	Faulty: `<form toolname="search" tooldescription="Find products in the shop.">` + searchForm + `
<form toolname="search" tooldescription="Find articles in the help centre.">` + searchForm,
	Sound: `<form toolname="search_products" tooldescription="Find products in the shop.">` + searchForm + `
<form toolname="search_help" tooldescription="Find articles in the help centre.">` + searchForm,
	check: func(p *pass) {
		var losers grouped[*compile.Tool]
		var conducts memo.Map[*compile.Tool, toolConduct]
		for _, omitted := range p.page.OmittedForms {
			if omitted.Reason != webmcp.DuplicateName {
				continue
			}
			winner := omitted.Winner
			conduct := conducts.Get(winner, func() toolConduct { return conductOf(winner) })
			earlier := p.cite("the tool", winner.Node)
			loser := instance{node: omitted.Node, span: omitted.Tool.NameSpan, related: []Related{earlier}}
			first := earlier.String() + " comes first and keeps the name"
			if difference := conduct.differs(conductOf(omitted.Tool)); difference != "" {
				loser.note, loser.help = first+"; this one has "+difference, "give each tool a name of its own"
				if difference == otherFixedValues {
					loser.help = "make one tool with that value as a parameter, or " + loser.help
				}
			} else {
				loser.atMost, loser.note = Note, first+"; the two are the same, so the agent loses nothing"
				loser.help = "declare the tool only once"
			}
			losers.add(winner, loser)
		}
		for winner, instances := range losers.each {
			p.reportGroup(group{tool: winner.Name, instances: instances, message: func([]string) string {
				return fmt.Sprintf("the name %s is already taken, so the browser doesn't register this tool", quote(winner.Name))
			}})
		}
	},
}

// toolConduct is what two tools must share for one to stand in for the other.
type toolConduct struct {
	description, parameters, target, fixed string
	autosubmit                             bool
}

const otherFixedValues = "other hidden values"

var incidentalWords = lexicon.PlainList("incidental")

func conductOf(tool *compile.Tool) toolConduct {
	var parameters, fixed strings.Builder
	for _, parameter := range tool.Parameters {
		fmt.Fprintf(&parameters, "%q %s", parameter.Name, typeName(parameter.Schema))
		for _, choice := range parameter.Choices {
			fmt.Fprintf(&parameters, " %q", choice.Value)
		}
	}
	for _, control := range tool.Controls {
		if control.Type == "hidden" && control.Key != "" && !incidentalWords.In(lexicon.Words(control.Key)) {
			value, _ := control.Node.Value("value")
			fmt.Fprintf(&fixed, "%q=%q", control.Key, value)
		}
	}
	action, _ := tool.Node.Value("action")
	action, _, _ = strings.Cut(action, "#")
	return toolConduct{wording.Squeeze(tool.Description), parameters.String(), strings.TrimSuffix(action, "/"), fixed.String(), tool.Autosubmit}
}

// differs says how other differs, or returns "".
func (c toolConduct) differs(other toolConduct) string {
	switch {
	case c.parameters != other.parameters:
		return "other parameters"
	case c.target != other.target:
		return "another action"
	case c.fixed != other.fixed:
		return otherFixedValues
	case c.description != other.description:
		return "another description"
	case c.autosubmit != other.autosubmit:
		return "another autosubmit setting"
	}
	return ""
}

// typeName returns a property's type, with integers counted as numbers.
func typeName(property schema.Object) string {
	if name := property.Text("type"); name != "integer" {
		return name
	}
	return "number"
}
