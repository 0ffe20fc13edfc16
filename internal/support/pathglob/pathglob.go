// Package pathglob matches paths against globs as .gitignore does: a glob
// without a slash matches at any depth, and a folder's glob covers what it holds.
package pathglob

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Glob is a valid glob.
type Glob struct{ pattern string }

// Parse checks a glob.
func Parse(text string) (Glob, error) {
	pattern := strings.TrimSuffix(text, "/")
	if !strings.Contains(pattern, "/") && pattern != "." {
		pattern = "**/" + pattern
	}
	pattern = strings.TrimPrefix(strings.TrimPrefix(pattern+"/**", "./"), "/")
	switch escape := strings.IndexByte(text, '\\'); {
	case strings.HasPrefix(text, "!"):
		return Glob{}, fmt.Errorf("the glob %q starts with !, and globs can't be negated", text)
	case escape >= 0 && strings.IndexAny(text[escape+1:], "[]{}?!") != 0:
		return Glob{}, fmt.Errorf("the glob %q has a backslash; write / between folders on every system", text)
	case text == "" || !doublestar.ValidatePattern(pattern):
		return Glob{}, fmt.Errorf("invalid glob %q", text)
	}
	return Glob{pattern}, nil
}

// Matches reports whether the glob covers a path that [Root.Relative] returned.
func (g Glob) Matches(relative string) bool { return doublestar.MatchUnvalidated(g.pattern, relative) }

// Root is the folder that globs start from.
type Root struct{ folder, working string }

// NewRoot returns the root at folder; "" is the working folder.
func NewRoot(folder string) (Root, error) {
	working, err := os.Getwd()
	root := Root{working: working}
	root.folder = root.Absolute(folder)
	return root, err
}

// Absolute returns a path from the working folder as an absolute one.
func (r Root) Absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(r.working, path)
}

// Relative returns path as seen from the root, with forward slashes.
func (r Root) Relative(path string) string {
	if relative, err := filepath.Rel(r.folder, r.Absolute(path)); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}
