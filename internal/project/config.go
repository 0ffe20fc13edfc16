// Package config reads toolform.toml, and gives every command and the language
// server the same linter, compiler options and excludes for a folder.
package project

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/project/walk"
	"github.com/toolform/toolform/internal/support/pathglob"
	"github.com/toolform/toolform/lint"
)

// FileName is the name of the config file.
const FileName = "toolform.toml"

// Options are what the command line adds to the config file.
type Options struct {
	// File names the config file. If it is "", FileName is looked for upward.
	File string
	// NoFile gives the defaults, whatever file there is.
	NoFile bool
	// Syntax, Only and Disabled outrank the file.
	Syntax         string
	Only, Disabled []string
}

// Project is the settings for a folder. It is safe for concurrent use.
type Project struct {
	// File is the config file that was read, or "".
	File   string
	Linter *lint.Linter

	root     pathglob.Root
	excludes []pathglob.Glob
	// syntaxes have the longest glob first.
	syntaxes []syntaxRule
	syntax   string
	// named has the absolute paths that the command line names.
	named map[string]bool
}

// Load returns the settings for folder. A mistake in the config file is an [*Error].
func Load(folder string, options Options) (*Project, error) {
	project := &Project{File: options.File, syntax: options.Syntax}
	if project.File == "" && !options.NoFile {
		project.File = Find(folder)
	}
	config := lint.Config{Only: options.Only, Disabled: options.Disabled}
	var file *document
	var err error
	if project.File != "" {
		if file, err = read(project.File); err != nil {
			return nil, err
		}
		config.Root = filepath.Dir(project.File)
		if project.root, err = pathglob.NewRoot(config.Root); err != nil {
			return nil, err
		}
		err = file.fill(project, &config)
	}
	if err == nil {
		project.Linter, err = lint.New(config)
	}
	if mistake, ok := errors.AsType[*lint.ConfigError](err); ok {
		err = &Error{project.File, file.lineOf(mistake.Key), mistake.Err.Error()}
	}
	if err != nil {
		return nil, err
	}
	return project, nil
}

// Find returns the nearest config file in or above folder, or "".
func Find(folder string) string {
	for at, err := filepath.Abs(folder); err == nil; at = filepath.Dir(at) {
		if _, err := os.Lstat(filepath.Join(at, FileName)); err == nil {
			return filepath.Join(at, FileName)
		}
		if at == filepath.Dir(at) {
			break
		}
	}
	return ""
}

func read(path string) (*document, error) {
	content, err := new(walk.Reader).ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("reading the config file %s: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	return decode(path, content)
}

// Error is a mistake in a config file.
type Error struct {
	File    string
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message) }

// Excluded reports whether a file or folder is in the config's excludes.
func (p *Project) Excluded(path string) bool {
	if len(p.excludes) == 0 {
		return false
	}
	relative := p.root.Relative(path)
	return slices.ContainsFunc(p.excludes, func(glob pathglob.Glob) bool { return glob.Matches(relative) })
}

// LintOptions say how to compile a file for the linter.
func (p *Project) LintOptions(path string) compiler.Options {
	options := p.SchemaOptions(path)
	options.WholePage = p.Linter.NeedsWholePage(path)
	return options
}

// Check compiles and lints one file. path needn't exist.
func (p *Project) Check(path string, content []byte) (*compiler.Page, []lint.Finding, error) {
	page, err := compiler.Compile(filepath.ToSlash(path), content, p.LintOptions(path))
	if err != nil {
		return nil, nil, err
	}
	return page, p.Linter.Check(page), nil
}
