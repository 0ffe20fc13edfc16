// Package component reads the templates of Vue, Svelte, Astro and Angular. Their compilers build the
// elements themselves, so the tree is built from the tokens directly, and package js evaluates their expressions.
package component

import (
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// reader reads one component.
type reader struct {
	*markup.Reader
	// mutable are the names that the markup may declare or change.
	mutable map[string]bool
	// evaluator gives the values of the constants that the markup sees. It is nil until the script is found.
	evaluator *js.Evaluator
}

// Read returns the tree of a component, or nil if syntax is not a framework's.
func Read(file *markup.Reader, syntax string) *dom.Node {
	r, root := &reader{Reader: file}, &dom.Node{}
	switch syntax {
	case dom.Vue:
		r.parseVue(root)
	case dom.Svelte:
		r.parseSvelte(root)
	case dom.Astro:
		r.parseAstro(root)
	case dom.Angular:
		r.parseAngular(root, 0, nil)
	default:
		return nil
	}
	return root
}
