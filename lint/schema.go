package lint

import (
	"fmt"

	"github.com/toolform/toolform/compiler"
)

func schemaRules() []*Rule { return []*Rule{nameCollision} }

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
	Sound: `<form toolname="sign_up" tooldescription="Create an account.">
  <label><input type="checkbox" name="newsletter" value="1"> Monthly newsletter</label>
  <button>Sign up</button>
</form>`,
	check: func(p *pass) {
		for _, tool := range p.declaredTools() {
			reported := map[string]bool{}
			for _, omission := range tool.Omissions {
				control := omission.Control
				if omission.Reason != compiler.NameCollision || reported[control.Key] {
					continue
				}
				reported[control.Key] = true
				other := omission.Sharing[0]
				for _, sharer := range omission.Sharing {
					if other == control || other.Type == control.Type && sharer.Type != control.Type {
						other = sharer
					}
				}
				help := "give each control a name of its own"
				if other.Type == "hidden" {
					help = "remove the hidden input and default the value on the server"
				}
				p.report(problem{
					tool: tool.Name, node: control.Node, span: control.Node.AttrSpan("name"),
					message: fmt.Sprintf("parameter %s is missing from tool %s", quote(control.Key), quote(tool.Name)),
					notes: []string{fmt.Sprintf("the %s control on line %d has the same name, and only radios or only checkboxes can share one",
						other.Type, p.line(other.Node))},
					help: help,
				})
			}
		}
	},
}
