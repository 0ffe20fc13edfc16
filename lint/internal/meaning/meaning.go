// Package meaning reads a tool as a person would: what it does, what it is
// about, and what class of data each parameter holds, each with its evidence.
// The reading is offline and deterministic, and rests on the word lists of package lexicon.
package meaning

import (
	"cmp"
	"strings"

	"github.com/toolform/toolform/lint/internal/lexicon"
)

// Wording is the words of a tool and of its form, which are all that is judged.
// Whatever is absent or unknown is left empty.
type Wording struct {
	Name, Title, Description string
	Language                 string // the page's language tag
	Button                   string // the text of the submit button that a call uses
	Action                   string // the URL it submits to
	Method                   string
	Overrides                []Field // fixed fields, such as _method=DELETE or action=delete
	// IsSearch is set if the page marks the form as a search.
	IsSearch bool
	Params   []Param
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

// label returns the first of its texts, or "".
func (p Param) label() string {
	if len(p.Texts) == 0 {
		return ""
	}
	return p.Texts[0]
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
	weights    Weights
	tool       Wording
	spoken     lexicon.Languages // of the description
	shown      lexicon.Languages // of the labels, which may follow the page instead
	order      string            // where a clause of the description has its verb, as the language's file says
	mentions   lexicon.Lists     // the verbs, objects and outcomes of the name and the description that aren't denied
	opening    Signs             // those of the name and the first sentence, once they are asked for
	topics     lexicon.Lists     // read only where a parameter may be personal or secret
}

// Read judges a tool.
func (v *Vocabulary) Read(tool Wording) *Reading { return v.ReadWith(BuiltInWeights(), tool) }

// ReadWith is [Vocabulary.Read] with other weights.
func (v *Vocabulary) ReadWith(weights Weights, tool Wording) *Reading {
	tool.Name, tool.Title, tool.Description, tool.Button = lexicon.Clip(tool.Name), lexicon.Clip(tool.Title), lexicon.Clip(tool.Description), lexicon.Clip(tool.Button)
	page := lexicon.OfTag(tool.Language)
	r := &Reading{vocabulary: v, weights: weights, tool: tool}
	r.spoken = v.Detect(strings.TrimSpace(tool.Title+" "+tool.Description), page, &actionLists, &topicLists)
	r.shown = r.spoken | page
	// A tool is often described in English on a page that is not, and a short description may pass for another language.
	if r.shown == lexicon.English || page == 0 {
		r.shown |= v.Detect(tool.labels(), r.shown, &actionLists, &dataLists)
	}
	r.order = r.spoken.Order()
	r.Params = r.readParams()
	r.Conduct = r.weigh()
	return r
}

// labels returns some of the text that shows the language of a form. That is its button's, unless there is none or a label has accents.
func (tool Wording) labels() string {
	texts := []string{tool.Button}
	for _, p := range tool.Params[:min(len(tool.Params), 8)] {
		label := cmp.Or(p.label(), p.Name)
		if tool.Button == "" && (p.Type == "text" || tool.Description == "") || strings.ContainsFunc(label, lexicon.IsAccented) {
			texts = append(texts, lexicon.Clip(label))
		}
	}
	return strings.Join(texts, " ")
}

// index returns that of a family in the tool's languages.
func (r *Reading) index(lists *lexicon.Family) *lexicon.Index {
	return r.vocabulary.Index(lists, r.shown|lexicon.English)
}
