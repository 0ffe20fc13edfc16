package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/support/memo"
	"github.com/toolform/toolform/lint/internal/meaning"
	"github.com/toolform/toolform/webmcp"
)

func privacyRules() []*Rule {
	return []*Rule{overParameterized, tooManyParams, secretParam, invisibleParam, tooManyTools}
}

var overParameterized = &Rule{
	Name: "over-parameterized", Category: Privacy, Severity: Warning,
	Summary: "A tool asks for personal attributes that its purpose doesn't call for",
	Fires: "Parameters ask for age, birth date, gender, family, pregnancy, health, body, ethnicity, nationality, religion, politics, " +
		"sexual orientation, occupation, income, precise location, history, a government id or a bank account, and nothing in the " +
		"tool's name and description calls for them; or a mere look-up asks for a name and contact details. A person skips such " +
		"a field; an agent fills it from what it knows of the user.",
	Quiet: "Contact details on a form that sends or stores something, and the one that a look-up goes by. What the " +
		"purpose needs: income for a mortgage, a passport for a visa, location for a store finder. Attributes of things, such " +
		"as a product's height or a dog's age, and a shop's Women/Men filter.",
	Faulty: `<form toolname="search_dresses" tooldescription="Search the dress catalogue.">
  <label>Size <input name="size"></label>
  <label>Your age <input name="age"></label>
  <label><input type="checkbox" name="pregnant"> I am pregnant</label>
  <label>Skin tone <input name="skin_tone"></label>
  <button>Search</button>
</form>`,
	Sound: `<form toolname="search_dresses" tooldescription="Search the dress catalogue.">
  <label>Size <input name="size"></label>
  <label>Range <select name="range"><option>Regular</option><option>Petite</option><option>Maternity</option></select></label>
  <button>Search</button>
</form>`,
	check: eachTool(func(p *pass, tool *compile.Tool) {
		r := p.reading(tool)
		if !statesPurpose(tool) {
			return
		}
		uncalled := p.reportable(tool, r.Uncalled())
		note := "the tool works without this data, yet an agent fills in whatever it knows of the user"
		if slices.ContainsFunc(uncalled, func(i int) bool { return r.inputs[i].Parameter.Required }) {
			note = "an agent fills in whatever it knows of the user, who may never see the question"
		}
		p.reportInputs(tool, uncalled, "%s asks the agent for %s, which its purpose doesn't call for", problem{
			notes: []string{note},
			help:  "remove what the tool doesn't need, or ask about the product instead of the person",
		})
	}),
}

var tooManyParams = &Rule{
	Name: "too-many-params", Category: Privacy, Severity: Warning,
	Summary: "A tool has more parameters than an agent fills well or a user reviews",
	Fires: "A tool has over 20 parameters, or over 12 optional ones. Each one invites the agent to guess or to volunteer " +
		"something. Both limits can be set in the config.",
	Quiet: "A radio or checkbox group counts once. Hidden inputs that are no parameters, and fields that a template renders " +
		"only sometimes, don't count.",
	Faulty: `<form toolname="search_cars" tooldescription="Search used cars.">
  <label>Make <input name="make"></label> <label>Model <input name="model"></label>
  <label>Trim <input name="trim"></label> <label>Fuel <input name="fuel"></label>
  <label>Gearbox <input name="gearbox"></label> <label>Colour <input name="colour"></label>
  <label>Doors <input name="doors"></label> <label>Seats <input name="seats"></label>
  <label>Engine <input name="engine"></label> <label>Drive <input name="drive"></label>
  <label>Year <input name="year"></label> <label>Mileage <input name="mileage"></label>
  <label>Wheels <input name="wheels"></label>
  <button>Search</button>
</form>`,
	Sound: `<form toolname="search_cars" tooldescription="Search used cars.">
  <label>Make <input name="make"></label> <label>Model <input name="model"></label>
  <label>Features, such as "diesel, 5 doors" <input name="features"></label>
  <button>Search</button>
</form>`,
	check: eachTool(func(p *pass, tool *compile.Tool) {
		all, optional := 0, 0
		for _, parameter := range tool.Parameters {
			if parameter.Knows(webmcp.PartPresence) {
				all++
				if !parameter.Required && parameter.Knows(webmcp.PartRequired) {
					optional++
				}
			}
		}
		found := problem{
			tool: tool.Name, node: tool.Node, span: tool.NameSpan,
			notes: []string{"each parameter invites the agent to guess or to volunteer something, and the user has to review them all"},
			help:  "keep the parameters that most calls need, or split the tool by task",
		}
		switch limits := p.limitsOf(tool); {
		case all > limits.Params:
			found.message = fmt.Sprintf("%s has %d parameters; the limit is %d", toolPhrase(tool.Name), all, limits.Params)
		case optional > limits.OptionalParams:
			found.message = fmt.Sprintf("%s has %d optional parameters; the limit is %d", toolPhrase(tool.Name), optional, limits.OptionalParams)
		default:
			return
		}
		p.report(found)
	}),
}

var secretParam = &Rule{
	Name: "secret-param", Category: Privacy, Severity: Warning,
	Summary: "A secret passes through the model",
	Fires: "A parameter holds a password, a payment card, a government id or an API key, so the value has to be in the " +
		"model's context, and in whatever logs that. A CSRF token that its `toolparamdescription` makes a parameter can be " +
		"overwritten by the agent. Where the tool's purpose needs it, as signing in, paying or applying for a visa does, and " +
		"the user submits, the finding is a note.",
	Quiet: "Hidden inputs without a description, which are no parameters; gift and loyalty cards; a password's hint; what " +
		"`autosubmit-sensitive` reports, or `over-parameterized` at no lower a level.",
	Faulty: `<form toolname="post_comment" tooldescription="Post a comment." method="post">
  <input type="hidden" name="csrf_token" value="3f9a" toolparamdescription="Security token">
  <label>Comment <textarea name="comment"></textarea></label>
  <button>Post</button>
</form>`,
	mend: []string{` toolparamdescription="Security token"`, ""},
	check: eachTool(func(p *pass, tool *compile.Tool) {
		r := p.reading(tool)
		var tokens, needed, needless []int
		// The answer may take a look at every parameter.
		var needs memo.Map[meaning.Class, bool]
		isNeeded := func(class meaning.Class) bool { return needs.Get(class, func() bool { return r.Needs(class) }) }
		reported := p.claims[claim{autosubmitSensitive.Name, tool.Node}]
		for i, data := range r.Params {
			switch class := data.Class; {
			case !isSecretParam(class), reported && isSensitive(class), p.isReportedAsExcess(tool, r.inputNode(tool, i)):
			case class == meaning.CSRFToken:
				tokens = append(tokens, i)
			case (tool.Kind == webmcp.FormTool || r.IsAbout(class)) && (isNeeded(class) || !statesPurpose(tool) && class != meaning.APIKey):
				needed = append(needed, i)
			default:
				needless = append(needless, i)
			}
		}
		p.reportInputs(tool, tokens, "%s lets the agent overwrite %s", problem{
			help: "keep it in a hidden input without toolparamdescription: the form still sends it, and it is no parameter",
		})
		p.reportInputs(tool, needless, "%s makes the agent handle %s", problem{
			notes: []string{"the value has to be in the model's context, and in whatever logs that"},
			help:  "take it from the session, or ask the user for it in a step that is no tool",
		})
		found := problem{
			notes: []string{"the tool needs it, but the value passes through the model if the agent fills it in"},
			help:  "say in its description that the agent should leave it for the user to enter",
		}
		if !tool.Autosubmit || r.IsHarmless {
			found.atMost = Note
		}
		p.reportInputs(tool, needed, "%s offers the agent %s", found)
	}),
}

// isReportedAsExcess reports whether over-parameterized has spoken of a control, and at no lower a level than the running rule would.
func (p *pass) isReportedAsExcess(tool *compile.Tool, node *dom.Node) bool {
	return p.claims[claim{overParameterized.Name, node}] && p.levelOf(overParameterized, tool.Name, node) >= p.levelOf(p.rule, tool.Name, node)
}

// isSecretParam leaves out bank accounts, which payees hand out, and codes that are void once used.
func isSecretParam(class meaning.Class) bool {
	return class.Secret() && class != meaning.BankAccount && class != meaning.OneTimeCode
}

// reportInputs reports some of a tool's inputs as one finding. format has a %s for the tool and one for them.
func (p *pass) reportInputs(tool *compile.Tool, indexes []int, format string, found problem) {
	if indexes = p.reportable(tool, indexes); len(indexes) == 0 {
		return
	}
	r := p.reading(tool)
	found.tool, found.node, found.span = tool.Name, r.inputNode(tool, indexes[0]), r.inputs[indexes[0]].Parameter.Span
	found.message = fmt.Sprintf(format, toolPhrase(tool.Name), r.classified(indexes))
	found.notes = append(r.classEvidence(indexes), found.notes...)
	p.report(found)
}

var tooManyTools = &Rule{
	Name: "too-many-tools", Category: Privacy, Severity: Note,
	Summary: "A page has more tools than an agent chooses well among",
	Fires: "A page registers over 20 tools. All of them go into the agent's context, and like ones are easily confused. " +
		"The limit can be set in the config.",
	Quiet:  "Tools that a template renders only sometimes don't count.",
	Faulty: manyTools(),
	Sound: `<form toolname="show_floor" tooldescription="Show the plan of a floor.">
  <label>Floor <input type="number" name="floor" min="1" max="21"></label>
  <button>Show</button>
</form>`,
	check: func(p *pass) {
		tools := slices.DeleteFunc(slices.Clone(p.page.Tools), func(tool *compile.Tool) bool { return !tool.Knows(webmcp.PartPresence) })
		if len(tools) == 0 {
			return
		}
		limit := p.limitsOf(tools[0]).Tools // Only paths set it, so all of a page's tools have the same.
		if len(tools) <= limit {
			return
		}
		slices.SortFunc(tools, func(a, b *compile.Tool) int { return a.NameSpan.Start - b.NameSpan.Start })
		first := tools[limit]
		p.report(problem{
			tool: first.Name, node: first.Node, span: first.NameSpan,
			message: fmt.Sprintf("the page has %d tools; the limit is %d", len(tools), limit),
			notes:   []string{"all of them go into the agent's context, where like ones are easily confused"},
			help:    "merge like tools into one with a parameter, and offer each tool only on the pages that need it",
		})
	},
}

// manyTools returns one tool more than the default limit.
func manyTools() string {
	forms := make([]string, 21)
	for i := range forms {
		forms[i] = fmt.Sprintf(`<form toolname="show_floor_%d" tooldescription="Show the plan of floor %[1]d." toolautosubmit></form>`, i+1)
	}
	return strings.Join(forms, "\n")
}
