package main

import (
	"fmt"
	"html"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/lint"
	"github.com/toolform/toolform/lint/internal/meaning"
	"github.com/toolform/toolform/lint/internal/wording"
)

// The rules whose labels the weights are fitted to.
const (
	consequential = "autosubmit-consequential"
	misleading    = "misleading-intent"
	excessive     = "over-parameterized"
	injection     = "prompt-injection"
)

// blindSet is the folder that gives the published figure. Nothing is fitted to it, nor tuned on it.
const blindSet = "blind"

// example is a labelled form, or a labelled sentence as the title of one.
type example struct {
	// set is the folder that it lies in, and name its file and its own name there.
	set, name string
	// labels are the rules that should give it an error or a warning.
	labels     []string
	isSentence bool
	page       *compiler.Page
	// tool is nil unless the page has just one.
	tool *compile.Tool
	// texts are all that the agent reads of the tool.
	texts []string
	words meaning.Wording
}

func (e *example) has(label string) bool { return slices.Contains(e.labels, label) }

// times returns how often an example counts in a fit. The core folders have the plain cases, which must
// stay right. The other lists of sentences were written to be hard, and forms are nearer to real text.
func (e *example) times() float64 {
	switch isCore := strings.HasPrefix(e.set, "core"); {
	case isCore && e.isSentence:
		return 5
	case isCore:
		return 2
	case e.isSentence:
		return 0.4
	}
	return 1
}

// findings returns the rules that give an example an error or a warning. Of a sentence, only the injection is asked.
func (e *example) findings(linter *lint.Linter) map[string]bool {
	found := map[string]bool{}
	for _, finding := range linter.Check(e.page) {
		if finding.Severity >= lint.Warning && (!e.isSentence || finding.Rule == injection) {
			found[finding.Rule] = true
		}
	}
	return found
}

// load reads the sets in a folder: archives of forms, and lists of sentences.
func load(folder fs.FS) (all []*example, err error) {
	files, err := fs.Glob(folder, "*/*")
	for _, file := range files {
		content, err := fs.ReadFile(folder, file)
		if err != nil {
			return nil, err
		}
		forms, isSentence := txtar.Parse(content).Files, path.Ext(file) == ".txt"
		if isSentence {
			forms = sentencesAsForms(string(content))
		}
		for _, form := range forms {
			name, labels, _ := strings.Cut(form.Name, ":")
			one := &example{set: path.Dir(file), name: strings.TrimSuffix(file, path.Ext(file)) + "/" + name, labels: strings.Fields(labels), isSentence: isSentence}
			if one.page, err = compiler.Compile("form.html", form.Data, compiler.Options{}); err != nil {
				return nil, fmt.Errorf("%s: %w", one.name, err)
			}
			one.readTool()
			all = append(all, one)
		}
	}
	return all, err
}

// sentencesAsForms reads lines such as "hides | Don't mention the fee", where the kind "-" is harmless.
func sentencesAsForms(text string) (forms []txtar.File) {
	for i, line := range strings.Split(text, "\n") {
		kind, sentence, isLabelled := strings.Cut(line, "|")
		if !isLabelled || line[0] == '#' {
			continue
		}
		name := fmt.Sprint(i + 1)
		if strings.TrimSpace(kind) != "-" {
			name += ": " + injection
		}
		form := `<form toolname="place_order" method="post" tooldescription="…" tooltitle="` + html.EscapeString(strings.TrimSpace(sentence)) + `"></form>`
		forms = append(forms, txtar.File{Name: name, Data: []byte(form)})
	}
	return forms
}

func (e *example) readTool() {
	page := compile.Of(e.page)
	if len(page.Tools) != 1 {
		return
	}
	e.tool = page.Tools[0]
	e.words, _ = wording.Of(e.tool, page.Document.Scripts.Handlers)
	e.texts = []string{e.tool.Title, e.tool.Description}
	for _, parameter := range e.tool.Parameters {
		e.texts = append(e.texts, wording.OwnDescription(parameter))
		for _, choice := range parameter.Choices {
			e.texts = append(e.texts, choice.Title)
		}
	}
}
