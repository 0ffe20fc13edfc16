package template

import (
	"cmp"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// Build returns the document that the HTML parser makes of tokens which another reader has scanned.
func Build(r *markup.Reader, tokens []markup.Token) (*dom.Document, error) {
	document, err := parseStandIn(r, assignBranches(r, tokens, false))
	return document, cmp.Or(r.Fault, err)
}
