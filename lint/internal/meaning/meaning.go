// Package meaning reads a tool as a person would: what it does, what it is
// about, and what class of data each parameter holds, each with its evidence.
// The reading is offline and deterministic, and rests on the word lists in the
// words folder.
package meaning

import "strings"

// Wording is the words of a tool and of its form, which are all that is judged.
// Whatever is absent or unknown is left empty.
type Wording struct {
	Name, Title, Description string
	Language                 string // the page's language tag
	Button                   string // the text of the submit button that a call uses
	Action                   string // the URL it submits to
	Method                   string
	Overrides                []Field // fixed fields, such as _method=DELETE or action=delete
	Params                   []Param
}

// A Field is a name and a value that the form sends whatever the agent does.
type Field struct{ Name, Value string }

// A Param is one parameter of a tool.
type Param struct {
	Name string
	// Texts say what it is: its description, label, placeholder and the like.
	Texts []string
	// Type is an input's type, "textarea" or "select", in lower case. For a
	// script's tool it is the nearest of those.
	Type         string
	Autocomplete string
	Choices      []string
	Required     bool
}

func (p Param) isChoice() bool {
	return p.Type == "select" || p.Type == "radio" || p.Type == "checkbox"
}

// Evidence is a piece of the page that a judgement rests on.
type Evidence struct {
	Source string // "name", "description", "button", "action", "type"…
	Text   string // as the page has it
}

// A Reading is the judgement of one tool.
type Reading struct {
	Conduct
	// Params has the class of data of each of the tool's parameters, in order.
	Params []Data

	vocabulary *Vocabulary
	tool       Wording
	spoken     languages // of the description
	shown      languages // of the labels, which may follow the page instead
	topics     lists     // read only where a parameter may be personal or secret
}

// maxText bounds the text that is read for its meaning. What a tool or a
// parameter is, is said long before that. Injections are sought in all of it.
const maxText = 2000

func clip(text string) string {
	if len(text) > maxText {
		return strings.ToValidUTF8(text[:maxText], "")
	}
	return text
}

// Read judges a tool.
func (v *Vocabulary) Read(tool Wording) *Reading {
	tool.Name, tool.Title, tool.Description = clip(tool.Name), clip(tool.Title), clip(tool.Description)
	page := languageOfTag(tool.Language)
	r := &Reading{vocabulary: v, tool: tool}
	r.spoken = v.detectLanguage(tool.Description+" "+clip(tool.Button), page)
	r.shown = r.spoken | page
	said := r.readWords()
	r.Params = r.readParams(said)
	r.Conduct = r.weigh(said)
	return r
}
