package diff

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/toolform/toolform/internal/contract/lock"
	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

// variant is one of the distinct tools that have a name.
type variant struct {
	Tool
	identity string
	// unknown has the unknown parts, by subject.
	unknown map[string][]webmcp.Part
}

func newVariant(tool Tool) *variant {
	tool.Tool, tool.Places = lock.Normal(tool.Tool), slices.Clip(tool.Places)
	v := &variant{Tool: tool, identity: lock.Identity(tool.Tool), unknown: map[string][]webmcp.Part{}}
	for _, unknown := range tool.Unknowns {
		key := lock.Subject(unknown.Parameter)
		v.unknown[key] = append(v.unknown[key], unknown.Part)
	}
	return v
}

// lacks reports whether one of some parts of a parameter, or of the tool if that is nil, is unknown.
func (v *variant) lacks(parameter *string, parts webmcp.Part) bool {
	return slices.ContainsFunc(v.unknown[lock.Subject(parameter)], func(part webmcp.Part) bool { return part&parts != 0 })
}

// compareTools returns the changes between two states of one tool.
func compareTools(was, is *variant) []Change {
	if was.identity == is.identity {
		return nil
	}
	data := newData(was, is)
	changes := slices.Concat(compareDeclarations(was, is), compareScripts(was, is), data, droppedData(was, is), compareKnowledge(was, is))
	private := map[string]bool{}
	for _, change := range data {
		private[*change.Parameter] = true
	}
	for _, found := range schema.Compare(lock.TypedInput(was.Tool.Tool), lock.TypedInput(is.Tool.Tool)) {
		// "Asks for personal data" says all that "added" would.
		if found.Keyword == "properties" && !found.Breaking && private[found.Path.String()] {
			continue
		}
		if change, certain := classify(found, was, is); certain || change.Class == Unknown {
			changes = append(changes, change)
		}
	}
	if len(changes) == 0 {
		return []Change{{Class: Compatible, Message: "the schema is written differently"}}
	}
	return changes
}

func compareDeclarations(was, is *variant) []Change {
	var changes []Change
	declared := func(v *variant) schema.Object {
		return schema.Object{}.With("title", schema.String(v.Title)).With("description", schema.String(v.Description))
	}
	for _, found := range schema.Compare(declared(was), declared(is)) {
		changes = append(changes, Change{Class: Compatible, Message: found.Text})
	}
	note := func(class Class, message string) { changes = append(changes, Change{Class: class, Message: message}) }
	wasSure, isSure := !was.lacks(nil, webmcp.PartAutosubmit), !is.lacks(nil, webmcp.PartAutosubmit)
	switch {
	case was.Kind != is.Kind && is.Kind == webmcp.ScriptTool && !was.Autosubmit:
		note(Consent, "now a script, which runs without the user's review")
	case was.Kind != is.Kind && is.Autosubmit && was.Annotations.Get("consequentialHint") == schema.Bool(true):
		note(Consent, "now an autosubmitted form, which has no consequentialHint: agents may call it without asking the user")
	case was.Kind != is.Kind:
		note(Compatible, "now a "+string(is.Kind))
	case is.Autosubmit && isSure && (!was.Autosubmit || !wasSure):
		note(Consent, "autosubmit switched on: the agent submits without the user's review")
	case is.Autosubmit && !was.Autosubmit:
		note(Consent, "autosubmit switched on in some renderings")
	case was.Autosubmit && !is.Autosubmit && isSure:
		note(Compatible, "autosubmit switched off: the user submits")
	}
	return changes
}

// newData reports the parameters that ask for more personal data than before. A renamed one doesn't.
func newData(was, is *variant) []Change {
	more := map[string]int{}
	for _, class := range is.PersonalData {
		more[class]++
	}
	for _, class := range was.PersonalData {
		more[class]--
	}
	var changes []Change
	for parameter, class := range is.PersonalData {
		if more[class] > 0 && was.PersonalData[parameter] != class {
			changes = append(changes, Change{Class: Privacy, Parameter: &parameter, Message: "asks for new personal data: " + class})
		}
	}
	return changes
}

func droppedData(was, is *variant) []Change {
	var changes []Change
	for _, parameter := range schema.Properties(is.InputSchema) {
		if class := was.PersonalData[parameter.Name]; class != "" && is.PersonalData[parameter.Name] == "" {
			changes = append(changes, Change{Class: Compatible, Parameter: &parameter.Name, Message: "no longer read as personal data: " + class})
		}
	}
	return changes
}

// compareKnowledge reports the parts that one side knows and the other doesn't.
func compareKnowledge(was, is *variant) []Change {
	var changes []Change
	oneWay := func(unsure, other *variant, wording string) {
		if len(unsure.Unknowns) == 0 {
			return
		}
		present := map[string]bool{lock.Subject(nil): true}
		for _, parameter := range schema.Properties(other.InputSchema) {
			present[lock.Subject(&parameter.Name)] = true
		}
		for _, unknown := range unsure.Unknowns {
			if key := lock.Subject(unknown.Parameter); present[key] && !slices.Contains(other.unknown[key], unknown.Part) {
				question := cmp.Or(questions[unknown.Part], "its "+unknown.Part.String())
				change := Change{Class: Unknown, Parameter: unknown.Parameter, Message: fmt.Sprintf(wording, question)}
				if unknown.Part&wordingParts != 0 {
					change.Class = Compatible
				}
				changes = append(changes, change)
			}
		}
	}
	oneWay(is, was, "now depends on rendering: %s")
	oneWay(was, is, "no longer depends on rendering: %s")
	return changes
}

const wordingParts = webmcp.PartDescription | webmcp.PartTitle | webmcp.PartChoiceTitles

// questions say what is open about a tool whose part is unknown, where "its part" wouldn't.
var questions = map[webmcp.Part]string{
	webmcp.PartPresence:   "whether it is there",
	webmcp.PartAutosubmit: "who submits",
	webmcp.PartParameters: "whether it has more parameters",
	webmcp.PartExposure:   "which origins may call it",
	webmcp.PartRequired:   "whether it is required",
}

// classify gives a change of the schema its class, and reports whether it is certain.
// What a side doesn't know is missing from its schema, and would pass for a change.
func classify(found schema.Change, was, is *variant) (Change, bool) {
	shape := found.Keyword == "properties" || found.Keyword == "required" || found.Keyword == "type"
	change := Change{Class: Compatible, Message: found.Text, ofValues: !shape}
	if found.Breaking {
		change.Class = Breaking
	}
	if len(found.Path) > 0 {
		change.Parameter = new(found.Path.String())
	} else {
		change.Message = "schema: " + found.Text
	}

	wasUnsure, isUnsure := was.mayHide(found, found.Old), is.mayHide(found, found.New)
	if len(found.Path) == 1 && found.Keyword == "properties" {
		switch {
		case isUnsure:
			change.Class, change.Message = Unknown, "not found; it may be in the part of the tool that depends on rendering"
		// Where both sides have such a part, a parameter that appears beside it is new.
		case wasUnsure && found.Breaking && !is.lacks(nil, webmcp.PartParameters):
			change.Class, change.Message = Unknown, "required; it may have been in the part of the tool that depended on rendering"
		}
		return change, true
	}
	// A part that only one side knows has a change of its own already.
	key := lock.Subject(nil)
	if len(found.Path) > 0 {
		key = lock.Subject(&found.Path[0])
	}
	if (wasUnsure || isUnsure) && found.Breaking && slices.Equal(was.unknown[key], is.unknown[key]) {
		change.Class, change.Message = Unknown, "may have changed, but depends on rendering: "+found.Text
	}
	return change, !wasUnsure && !isUnsure
}

// mayHide reports whether an unknown part of this side can explain a change. value is the side's own.
func (v *variant) mayHide(found schema.Change, value schema.Value) bool {
	if len(found.Path) == 0 || found.Path[0] == "*" && found.Keyword == "not" || len(found.Path) == 1 && found.Keyword == "properties" {
		return value == nil && v.lacks(nil, webmcp.PartParameters)
	}
	lacks := func(part webmcp.Part) bool { return v.lacks(&found.Path[0], part) }
	own := len(found.Path) == 1
	switch {
	case own && found.Keyword == "required":
		return lacks(webmcp.PartRequired)
	case found.Keyword == "description" || found.Keyword == "title":
		return lacks(webmcp.PartDescription) || !own && lacks(webmcp.PartType)
	case found.Keyword == "anyOf" && !found.Breaking:
		return lacks(webmcp.PartChoiceTitles)
	case value != nil:
		return false
	case !own:
		return lacks(webmcp.PartType | webmcp.PartChoices | webmcp.PartConstraints)
	case slices.Contains([]string{"type", "enum", "anyOf", "oneOf"}, found.Keyword):
		return lacks(webmcp.PartType | webmcp.PartChoices)
	}
	return lacks(webmcp.PartType | webmcp.PartConstraints)
}
