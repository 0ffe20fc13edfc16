package dom

import "github.com/toolform/toolform/internal/source"

// Attr is one attribute of an element.
type Attr struct {
	// Name is in lower case, as the browser sees it.
	Name string
	// Value has its character references decoded. If Computed, it is the
	// source text instead, so that equal expressions compare equal.
	Value string
	// Span covers the name, the value and its quotes. If the value is handed down from a component's tag or an include,
	// Span is the prop or the argument there, and NameSpan and ValueSpan are zero.
	Span source.Span
	// NameSpan and ValueSpan cover the parts. ValueSpan leaves out the quotes,
	// and is the zero span for an attribute without "=".
	NameSpan, ValueSpan source.Span
	// Computed is set when the value is known only at render time.
	Computed bool
	// Optional is set when the attribute may be absent at render time.
	Optional bool
	// Generated is set for a computed id that a framework makes, and that equals only those with the same Value.
	Generated bool
	// Certain has the classes that a computed class attribute has in every rendering.
	Certain string
}

// Attr returns the attribute with this name, or nil.
func (n *Node) Attr(name string) *Attr {
	for i := range n.Attrs {
		if n.Attrs[i].Name == name {
			return &n.Attrs[i]
		}
	}
	return nil
}

// Value returns an attribute's value, "" if it is absent, and the reason, if
// any, why the rendered value may differ.
func (n *Node) Value(name string) (string, *Unknown) {
	attr := n.Attr(name)
	switch {
	case attr == nil:
		return "", n.Spread
	case attr.Computed || attr.Optional:
		return attr.Value, attr.unknown()
	}
	return attr.Value, nil
}

// Literal returns an attribute's value if that is certain, and otherwise "".
func (n *Node) Literal(name string) string {
	if attr := n.Attr(name); attr != nil && !attr.Computed && !attr.Optional {
		return attr.Value
	}
	return ""
}

// Classes returns the classes that the element has in every rendering, as its attribute lists them.
func (n *Node) Classes() string {
	if attr := n.Attr("class"); attr != nil && attr.Computed {
		return attr.Certain
	}
	return n.Literal("class")
}

// Has reports whether the attribute is certainly present. If it may or may not
// be, the second result says why.
func (n *Node) Has(name string) (bool, *Unknown) {
	attr := n.Attr(name)
	switch {
	case attr == nil:
		return false, n.Spread
	case attr.Optional:
		return false, attr.unknown()
	}
	return true, nil
}

// DeclaresTool reports whether an element has a tool's name or description.
func (n *Node) DeclaresTool() bool {
	return n.Attr("toolname") != nil || n.Attr("tooldescription") != nil
}

// AttrSpan returns the place of an attribute or, if it is absent, of the tag.
func (n *Node) AttrSpan(name string) source.Span {
	if attr := n.Attr(name); attr != nil && attr.Span.End > 0 {
		return attr.Span
	}
	return n.Place()
}

func (a *Attr) unknown() *Unknown {
	if a.Computed {
		return &Unknown{Reason: a.Name + " is computed", Span: a.Span}
	}
	return &Unknown{Reason: a.Name + " is set conditionally", Span: a.Span}
}

// Lower folds ASCII letters only, as HTML does for keywords.
func Lower(text string) string {
	var folded []byte
	for i := range len(text) {
		if c := text[i]; 'A' <= c && c <= 'Z' {
			if folded == nil {
				folded = []byte(text)
			}
			folded[i] = c + 'a' - 'A'
		}
	}
	if folded == nil {
		return text
	}
	return string(folded)
}

// BooleanProperty returns how scripts spell a boolean attribute, or "" for any other attribute.
func BooleanProperty(attr string) string { return booleanProperties[attr] }

var booleanProperties = map[string]string{
	"required": "required", "disabled": "disabled", "multiple": "multiple", "checked": "checked",
	"selected": "selected", "hidden": "hidden", "inert": "inert", "open": "open",
	"readonly": "readOnly", "novalidate": "noValidate", "formnovalidate": "formNoValidate", "autofocus": "autoFocus",
}

// IsToolAttribute reports whether a name in lower case is that of one of WebMCP's attributes.
func IsToolAttribute(name string) bool {
	switch name {
	case "toolname", "tooltitle", "tooldescription", "toolautosubmit", "toolparamdescription":
		return true
	}
	return false
}
