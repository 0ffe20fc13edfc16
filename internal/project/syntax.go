package project

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/support/pathglob"
	"github.com/toolform/toolform/internal/syntax"
)

// syntaxRule gives the files that a glob matches a syntax.
type syntaxRule struct {
	glob            pathglob.Glob
	written, syntax string
}

// spells reports whether the glob spells out the extension of path.
func (r syntaxRule) spells(path string) bool {
	_, endings, _ := strings.Cut(filepath.Base(r.written), ".")
	extensions := strings.FieldsFunc(endings, func(c rune) bool { return strings.ContainsRune(".{,}", c) })
	return slices.Contains(extensions, strings.TrimPrefix(filepath.Ext(path), "."))
}

// isMeantFor reports whether the rule holds for a file that its glob matches. One for a
// folder leaves alone the scripts there, and one for everything is only about pages.
func (r syntaxRule) isMeantFor(path string) bool {
	isForEverything := strings.Trim(r.written, "*./") == ""
	return !syntax.HasOwnSyntax(path) || r.spells(path) || !isForEverything && !syntax.IsScriptOrProse(path)
}

// Name notes the paths that the command line names. [Options.Syntax] holds for those files
// whatever their extension. It must not be called while files are being read.
func (p *Project) Name(paths ...string) {
	if p.syntax == "" {
		return
	}
	if p.named == nil {
		p.named = map[string]bool{}
	}
	for _, path := range paths {
		p.named[absolute(path)] = true
	}
}

func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

// Reads reports whether a walk picks up the file: its extension is a known
// one, or a glob in the syntax table spells it out.
func (p *Project) Reads(path string) bool {
	return syntax.Reads(path) || slices.ContainsFunc(p.syntaxes, func(rule syntaxRule) bool {
		return rule.spells(path) && rule.glob.Matches(p.root.Relative(path))
	})
}

// SchemaOptions say how to compile a file for its tools alone.
func (p *Project) SchemaOptions(path string) compiler.Options {
	if p.syntax != "" && (!syntax.HasOwnSyntax(path) || p.named[absolute(path)]) {
		return compiler.Options{Syntax: p.syntax}
	}
	if len(p.syntaxes) > 0 {
		relative := p.root.Relative(path)
		for _, rule := range p.syntaxes {
			if rule.glob.Matches(relative) && rule.isMeantFor(path) {
				return compiler.Options{Syntax: rule.syntax}
			}
		}
	}
	return compiler.Options{}
}
