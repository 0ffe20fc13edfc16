package lint

import (
	"hash/fnv"
	"io"
	"path"
	"strconv"
	"strings"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/lint/internal/wording"
	"github.com/toolform/toolform/schema"
)

// subjectOf returns the [Finding.Subject] of a finding about a node.
func (p *pass) subjectOf(node *dom.Node) uint64 {
	if node != nil && !node.Is("form") && p.toolOf(node) == nil {
		node = node.Closest("form")
	}
	if tool := p.toolOf(node); tool != nil {
		node = tool.Node
	}
	if node == nil {
		return 0
	}
	return p.subjects.Get(node, func() uint64 { return hashOf(traitsOf(node, p.toolOf(node))) })
}

// traitsOf lists what tells one form or tool from another. tool is nil for a form that is none. It leaves
// out what a shared form has differently on each page: values, classes, where it posts to, a page's title in its description.
func traitsOf(node *dom.Node, tool *compile.Tool) []string {
	traits := []string{keyword(node, "method")}
	if tool != nil {
		verb, _, _ := strings.Cut(tool.Description, " ")
		traits = append(traits, verb, strconv.FormatBool(tool.Autosubmit), schema.Format(tool.Annotations))
		for _, parameter := range tool.Parameters {
			traits = append(traits, parameter.Name)
		}
	}
	hasField := false
	node.Walk(func(n *dom.Node) bool {
		switch kind := keyword(n, "type"); {
		case n.Is("button"):
			traits = append(traits, wording.OfElement(n))
		case n.Is("input") && kind == "submit":
			traits = append(traits, n.Literal("value"))
		case n.Is("input") && kind != "hidden", n.Is("select"), n.Is("textarea"):
			traits, hasField = append(traits, n.Name, kind, n.Literal("name")), true
		}
		return !n.Is("select")
	})
	if tool == nil || !hasField {
		// The last part is the same from any depth of the site.
		action, _, _ := strings.Cut(node.Literal("action"), "?")
		traits = append(traits, strings.Trim(path.Base(action), ascii.Digits))
	}
	return traits
}

func hashOf(texts []string) uint64 {
	hash := fnv.New64a()
	for _, text := range texts {
		_, _ = io.WriteString(hash, text+"\x00") // A hash takes all that it is given.
	}
	return hash.Sum64()
}
