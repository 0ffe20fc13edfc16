// Package frontend picks the reader for a file and gives its one DOM.
package frontend

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/mention"
	"github.com/toolform/toolform/internal/source"
)

// Options say how to read a file.
type Options struct {
	// Syntax is one of Syntaxes, or "" to go by the file's name.
	Syntax string
	// WholePage asks for every element, even in a file that doesn't mention WebMCP.
	WholePage bool
}

var errBinary = errors.New("the file is binary, or UTF-16 without a byte order mark")

// Read decodes and parses one file.
func Read(name string, content []byte, options Options) (*dom.Document, error) {
	if isVideo(content) {
		return empty(name), nil
	}
	if len(content) > source.MaxSize {
		return nil, source.ErrTooLarge
	}
	if err := CheckSyntax(options.Syntax); err != nil {
		return nil, err
	}
	// UTF-16 hides its words from a byte search, and shows as NUL bytes.
	mentioned := mention.In(content)
	if !mentioned && !hasEarlyNUL(content) && !options.WholePage {
		return empty(name), nil
	}
	file, err := source.Decode(name, content)
	if err != nil {
		return nil, err
	}
	if !mentioned && !mention.InText(file.Text) {
		if hasEarlyNUL([]byte(file.Text)) {
			return nil, errBinary
		}
		if !options.WholePage {
			return empty(name), nil
		}
	}
	return parse(file, options)
}

func empty(name string) *dom.Document {
	return &dom.Document{File: &source.File{Name: name}, Root: &dom.Node{}}
}

// isVideo reports whether content is an MPEG transport stream, which shares ".ts" with TypeScript.
func isVideo(content []byte) bool {
	const packet, sync = 188, 0x47
	return len(content) > packet && content[0] == sync && content[packet] == sync && hasEarlyNUL(content)
}

func hasEarlyNUL(content []byte) bool {
	return bytes.IndexByte(content[:min(len(content), 1024)], 0) >= 0
}

// CheckSyntax returns an error if name is neither "" nor one of Syntaxes.
func CheckSyntax(name string) error {
	if name == "" || slices.Contains(Syntaxes(), name) {
		return nil
	}
	return fmt.Errorf("unknown syntax %q; use one of: %s", name, strings.Join(Syntaxes(), ", "))
}
