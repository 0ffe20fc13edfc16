// Package library knows what some packages register, render and return. No installed package is read. Each is
// known by a model: a small module, evaluated like any other, that does as much as decides a tool's schema.
// The tests hold each against what Chromium registers for the real package.
package library

import (
	"embed"
	"io/fs"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/js"
)

// models has a file for each package, named as it is imported.
//
//go:embed models
var models embed.FS

// Model returns the model of the package that a specifier names, or nil.
func Model(project *source.Project, specifier string) *source.File {
	name := "models/" + specifier + ".jsx"
	text, err := fs.ReadFile(models, name)
	if err != nil {
		return nil
	}
	return project.Model(name, string(text))
}

// Call returns what a call gives whose function no model has, or the zero value.
func Call(*source.Project, *js.Evaluator, *js.Node, *js.Env) js.Value { return js.Value{} }
