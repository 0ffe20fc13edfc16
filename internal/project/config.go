// Package project checks the files of a project. It reads toolform.toml, walks the folders, settles how
// each file is read, and runs the compiler and the linter: the same way for every command, the editor and Go callers.
package project

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"path/filepath"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/project/walk"
	"github.com/toolform/toolform/internal/support/pathglob"
	"github.com/toolform/toolform/internal/syntax"
	"github.com/toolform/toolform/lint"
	"github.com/toolform/toolform/webmcp"
)

// FileName is the name of the config file.
const FileName = "toolform.toml"

// Options are what the command line adds to the config file.
type Options struct {
	// FS holds the project. If it is nil, that is the disk.
	FS fs.FS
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

	files              fs.FS
	root               pathglob.Root
	excludes, includes []pathglob.Glob
	// syntaxes have the longest glob first.
	syntaxes []syntaxRule
	syntax   string
	// elements and registrars are as in [source.Tree].
	elements   map[string]string
	registrars []string
}

// Load returns the settings for folder. A config file that has a mistake or can't be read gives a [*webmcp.Error].
func Load(folder string, options Options) (*Project, error) {
	if err := syntax.CheckName(cmp.Or(options.Syntax, dom.HTML)); err != nil {
		return nil, err
	}
	project := &Project{File: options.File, files: options.FS, syntax: options.Syntax}
	if options.FS == nil {
		project.files = walk.Disk{}
	}
	switch {
	case options.NoFile:
		project.File = ""
	case project.File == "":
		project.File = Find(project.files, folder)
	case options.FS != nil:
		project.File = filepath.Clean(project.File) // An fs.FS takes no "./".
	}
	config := lint.Config{Root: filepath.Dir(project.File), Only: options.Only, Disabled: options.Disabled}
	var file *document
	var err error
	if project.root, err = pathglob.NewRoot(config.Root); err == nil && project.File != "" {
		if file, err = read(project.files, project.File); err == nil {
			err = file.fill(project, &config)
		}
	}
	if err == nil {
		project.Linter, err = lint.New(config)
	}
	if mistake, ok := errors.AsType[*lint.ConfigError](err); ok {
		err = errorOn(project.File, file.lineOf(mistake.Key), mistake.Err)
	}
	if err != nil {
		return nil, err
	}
	return project, nil
}

// Find returns the nearest config file in or above folder, or "".
func Find(files fs.FS, folder string) string {
	if _, onDisk := files.(walk.Disk); onDisk {
		folder, _ = filepath.Abs(folder) // Without a working folder, there is none to look above.
	}
	for above := range upFrom(folder) {
		if holds(files, above, FileName) {
			return filepath.Join(above, FileName)
		}
	}
	return ""
}

// upFrom yields a folder and each one above it.
func upFrom(folder string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(folder) && folder != filepath.Dir(folder) {
			folder = filepath.Dir(folder)
		}
	}
}

// holds reports whether a folder has an entry of this name, even a link that leads nowhere.
func holds(files fs.FS, folder, name string) bool {
	_, err := fs.Lstat(files, filepath.ToSlash(filepath.Join(folder, name)))
	return err == nil
}

func read(files fs.FS, path string) (*document, error) {
	content, err := new(walk.Reader).ReadFile(files, path)
	if err != nil {
		return nil, fmt.Errorf("reading the config file %w", walk.Failure(path, err))
	}
	return decode(path, content)
}

func errorOn(file string, line int, err error) error {
	start := webmcp.Range{Line: line, Column: 1, EndLine: line, EndColumn: 1}
	return &webmcp.Error{Location: webmcp.Location{File: file, Range: start}, Err: err}
}
