package lint

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/lint/internal/lexicon"
	"github.com/toolform/toolform/lint/internal/meaning"
	"github.com/toolform/toolform/lint/internal/wording"
	"github.com/toolform/toolform/webmcp"
)

// VocabularyLists returns the sorted names of the word lists that are meant for [Config.Vocabulary] to extend.
func VocabularyLists() []string { return meaning.Extensible() }

// Preload indexes the built-in word lists, which the first check otherwise waits a few milliseconds for.
func Preload() { meaning.Default().Preload() }

// Classify sets the PersonalData of each of a page's tools.
func (l *Linter) Classify(page *compiler.Page) {
	for _, tool := range compile.Of(page).Tools {
		tool.PersonalData = map[string]string{}
		r := l.read(tool, nil)
		for i, data := range r.Params {
			if data.Class != meaning.NoClass {
				tool.PersonalData[r.inputs[i].Path] = data.Class.String()
			}
		}
	}
}

// reading is the meaning of one tool.
type reading struct {
	*meaning.Reading
	// inputs run parallel to Params.
	inputs []wording.Input
}

// reading returns the meaning of one of the page's tools.
func (p *pass) reading(tool *compile.Tool) *reading {
	return p.readings.Get(tool, func() *reading { return p.linter.read(tool, p.page.Document.Scripts.Handlers) })
}

// statesPurpose reports whether we see all that the agent is told of what a tool is for.
func statesPurpose(tool *compile.Tool) bool {
	return tool.Knows(webmcp.PartName | webmcp.PartDescription)
}

func (l *Linter) read(tool *compile.Tool, handlers []dom.Handler) *reading {
	described, inputs := wording.Of(tool, handlers)
	return &reading{l.vocabulary.Read(described), inputs}
}

// inputNode returns the element that stands for input i in a finding.
func (r *reading) inputNode(tool *compile.Tool, i int) *dom.Node {
	return parameterElement(tool, r.inputs[i].Parameter)
}

func parameterElement(tool *compile.Tool, parameter *compile.Parameter) *dom.Node {
	if len(parameter.Controls) > 0 {
		return parameter.Controls[0].Node
	}
	return tool.Node
}

// reportable returns the inputs that the running rule may speak of.
func (p *pass) reportable(tool *compile.Tool, indexes []int) []int {
	r := p.reading(tool)
	return slices.DeleteFunc(indexes, func(i int) bool { return p.skips(tool.Name, r.inputNode(tool, i)) })
}

// mostNamed keeps a finding readable on a form with hundreds of like fields.
const mostNamed = 16

// classified names some inputs with their classes, where those say more: `"age" and "due" (pregnancy)`.
func (r *reading) classified(indexes []int) string {
	names := make([]string, len(indexes))
	for n, i := range indexes {
		path, class := r.inputs[i].Path, r.Params[i].Suspected().String()
		if names[n] = quote(path); strings.Join(lexicon.Words(path), " ") != strings.ToLower(class) {
			names[n] += " (" + class + ")"
		}
	}
	// Each one is the author's to remove, so the list runs longer than others.
	if head := min(len(names), mostNamed) - 1; head > 0 {
		names = append([]string{strings.Join(names[:head], ", ")}, names[head:]...)
	}
	return listed(names)
}

// classEvidence says why some inputs were given their classes.
func (r *reading) classEvidence(indexes []int) []string {
	var notes []string
	for _, i := range indexes[:min(len(indexes), mostNamed)] {
		if why := r.Params[i].Evidence; why.Source != "name" {
			notes = append(notes, quote(r.inputs[i].Path)+" has the "+why.Source+" "+quote(why.Text))
		}
	}
	return notes
}

// evidenceNote says what a judgement of the tool's effect rests on.
func evidenceNote(evidence []meaning.Evidence) string {
	parts := make([]string, len(evidence))
	for i, e := range evidence {
		parts[i] = "the " + e.Source + " " + quote(e.Text)
	}
	return "that shows in " + listed(parts)
}

// keyword returns an attribute's certain value as HTML compares keywords, without the space around it.
func keyword(element *dom.Node, attr string) string {
	return dom.Lower(strings.TrimSpace(element.Literal(attr)))
}
