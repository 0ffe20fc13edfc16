package jsx

import (
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/js"
)

// settle returns a prop that is unknown with one of its values, where that stands for all.
// It also moves a prop of a shared component to the page's own literal, at which an author would change it.
func (b *builder) settle(node *dom.Node, ps props, p *prop, name string) *prop {
	settled := *p
	switch kind := ps.find("type"); {
	case !node.IsListed():
		return p
	case name == "name" && p.value.Type == dom.StringType && source.IsElsewhere(p.span):
	case p.value.Known():
		return p
	// A box has the attribute if it starts ticked, and a number keeps to the steps from its first value.
	case name == "checked", name == "value" && kind != nil && (kind.value.Text == "number" || kind.value.Text == "range"):
		if settled.value = b.Initial(p.value); !settled.value.Primitive() {
			return p
		}
	// A password that the user can reveal has the same schema either way.
	case name == "type" && b.IsPasswordOrText(p.value):
		settled.value = js.Value{Type: dom.StringType, Text: "password"}
	default:
		return p
	}
	if n := settled.value.Node; n != nil && !source.IsElsewhere(n.Span) && (n.Kind == js.String || n.Kind == js.Keyword) {
		settled.span = n.Span
	}
	settled.nameSpan, settled.valueSpan = source.Span{}, source.Span{}
	return &settled
}
