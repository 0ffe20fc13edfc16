package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/lint/internal/lexicon"
	"github.com/toolform/toolform/lint/internal/wording"
	"github.com/toolform/toolform/webmcp"
)

func schemaRules() []*Rule {
	return []*Rule{
		unnamedControl, nameCollision, unreachableForm, omittedControl, invalidPattern, invalidConstraint,
		ambiguousChoices, unusableChoice, lostConstraint, uncallableTool, groupedMultiSelect, numberPrecision,
	}
}

var toggleWords = lexicon.PlainList("toggle")

var unnamedControl = &Rule{
	Name: "unnamed-control", Category: Schema, Severity: Error, Fix: UnsafeFix,
	Summary: "A field has no `name`, so the agent can't fill it",
	Fires: "A field has no `name`. The browser leaves it out of the schema or, if nothing else in the form is unnamed, " +
		"offers a parameter called `\"\"` whose value is never sent. The fix takes the name from the `id`, " +
		"unless the field has no label, may be hidden from people, or the name would hide a property of the form, such as `submit`. " +
		"It is a note, with no fix, for a secret such as a card number, and for a checkbox that only changes the view.",
	Quiet: "Buttons, fieldsets and outputs; disabled and read-only fields; honeypots; a tool that has no fields.",
	Faulty: `<form toolname="search_help" tooldescription="Find articles in the help centre.">
  <label>Keywords <input id="q"></label>
  <button>Search</button>
</form>`,
	mend: []string{`id="q"`, `id="q" name="q"`},
	check: eachTool(func(p *pass, tool *compile.Tool) {
		var unnamed []instance
		taken := map[string]bool{}
		for _, control := range tool.Controls {
			taken[control.Key] = true
		}
		for _, control := range tool.Controls {
			if lacksName(control) && !p.misspelt(control.Node, "name") && !p.isUnnamedTrap(tool, control) && !hasOwnMirror(tool, control) {
				unnamed = append(unnamed, p.unnamedField(tool, control, taken))
			}
		}
		p.reportGroup(group{
			tool: tool.Name, instances: unnamed, fixTitle: "Name each field after its id",
			message: func(fields []string) string {
				return fmt.Sprintf("%s %s no name, so the agent can't fill %s in %s", listed(fields),
					plural(len(fields), "has", "have"), plural(len(fields), "it", "them"), toolPhrase(tool.Name))
			},
		})
	}),
}

// lacksName reports whether the control would give a parameter if it had a name, and is certain to have none.
func lacksName(control *compile.Control) bool {
	if _, unknown := control.Node.Value("name"); unknown != nil || control.Key != "" || control.Disabled || control.Type == "" {
		return false
	}
	switch control.Type {
	case "hidden":
		return control.Node.Literal(paramDescription) != ""
	case "select", "checkbox", "radio", "range", "color":
		return true
	}
	return control.IsField() && control.Node.Attr("readonly") == nil
}

func (p *pass) unnamedField(tool *compile.Tool, control *compile.Control, taken map[string]bool) instance {
	element, id := control.Node, control.Node.Literal("id")
	one := instance{node: element, span: element.AttrSpan("name"), name: "the " + controlPhrase(control), help: "add a name attribute to each field"}
	if called := wording.Distinct(id, wording.Squeeze(p.shownLabel(control)), element.Literal("aria-label"), element.Literal("placeholder")); len(called) > 0 {
		one.name += " " + quote(called[0])
	}
	if control.Parameter != nil && control.Parameter.Knows(webmcp.PartPresence) {
		one.note = `the agent gets a parameter called "", whose value the form never sends`
	}
	caption := id + " " + element.Literal("class") + " " + p.shownLabel(control) + " " + element.Literal("aria-label")
	switch {
	case control.Type == "checkbox" && element.Attr("required") == nil && toggleWords.In(lexicon.Words(caption)):
		one.atMost, one.help = Note, "if it only changes the view, leave it so"
	case p.isWithheld(tool, control):
		one.atMost, one.help = Note, "if a script reads it so that the form doesn't send it, leave it so"
	case element.Widget != nil:
		one.help = "give " + element.Widget.Name + " a name, which it passes to its hidden " + controlPhrase(control)
	case control.Type == "radio":
		one.help = "give the radios of each group one name"
	case wording.Squeeze(id) == id && !taken[id] && !element.Branch.Repeats(tool.Node.Branch) && p.mayName(tool, control, id):
		taken[id] = true
		one.edits = p.setAttr(element, "name", id)
	}
	return one
}

var nameCollision = &Rule{
	Name: "name-collision", Category: Schema, Severity: Error,
	Summary: "Controls share a name, so the browser drops the parameter",
	Fires: "Two controls have one name and are not all radios or all checkboxes: a hidden input beside a checkbox, " +
		"two `a[]` text fields, a button named like a field. The browser leaves the name out of the schema.",
	Quiet: "Radio and checkbox groups; buttons or hidden inputs that share a name only with each other.",
	Faulty: `<form toolname="sign_up" tooldescription="Create an account.">
  <input type="hidden" name="newsletter" value="0">
  <label><input type="checkbox" name="newsletter" value="1"> Monthly newsletter</label>
  <button>Sign up</button>
</form>`,
	mend: []string{"  <input type=\"hidden\" name=\"newsletter\" value=\"0\">\n", ""},
	check: eachTool(func(p *pass, tool *compile.Tool) {
		reported := map[string]bool{}
		for _, omission := range tool.Omitted {
			if key := omission.Control.Key; omission.Reason == webmcp.NameCollision && !reported[key] {
				reported[key] = true
				p.report(p.collision(tool, omission))
			}
		}
	}),
}

func (p *pass) collision(tool *compile.Tool, omission compile.Omission) problem {
	field, sharing := omission.Control, omission.Sharing
	if i := slices.IndexFunc(sharing, (*compile.Control).IsField); i >= 0 {
		field = sharing[i]
	}
	found := problem{
		tool: tool.Name, node: field.Node, span: field.Node.AttrSpan("name"),
		message: fmt.Sprintf("parameter %s is missing from %s", quote(field.Key), toolPhrase(tool.Name)),
	}
	var other *compile.Control
	for _, sharer := range sharing {
		found.also = append(found.also, sharer.Node)
		if sharer != field && (other == nil || other.Type == field.Type && sharer.Type != field.Type) {
			other = sharer
		}
	}
	cause := "the browser drops a name that different kinds of control share"
	switch other.Type {
	case field.Type:
		cause, found.help = "only radios or checkboxes can share a name", "give each field a name of its own"
	case "hidden":
		found.help = "remove the hidden input and default the value on the server"
		// Only a helper of Rails makes two controls of one tag.
		if other.Node.Span == field.Node.Span && other.Node.Via == field.Node.Via && strings.HasPrefix(p.page.Document.File.Slice(other.Node.Span), "<%") {
			found.help = "pass include_hidden: false, and default the value on the server"
		}
	default:
		found.help = "give the " + controlPhrase(other) + " a name of its own"
	}
	found.explain("%s has the same name, and "+cause, p.cite("the "+controlPhrase(other), other.Node))
	for _, sharer := range sharing[:min(len(sharing), mostRelated)] {
		if sharer != field && sharer != other {
			found.related = append(found.related, p.cite("also this "+controlPhrase(sharer), sharer.Node))
		}
	}
	return found
}
