package frontend

import (
	"path/filepath"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/htmlsyntax"
	"github.com/toolform/toolform/internal/source"
)

// Syntaxes lists the names that Options.Syntax takes.
func Syntaxes() []string { return []string{"html"} }

// Reads reports whether a walk of a folder should pick up the file at path.
func Reads(path string, _ Options) bool {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".html", ".htm":
		return true
	}
	return false
}

func parse(file *source.File, _ Options) (*dom.Document, error) {
	return htmlsyntax.Parse(file)
}
