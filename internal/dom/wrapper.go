package dom

import "slices"

// A tool belongs to the file that settles its name. A wrapper is a component or a partial that leaves the name to each
// of its uses. To tell one, a reader renders it once with unknown arguments.

// IsWrapper reports whether a tool form below n has a name that isn't settled.
func (n *Node) IsWrapper() bool {
	return n.Below(func(form *Node) bool {
		return form.Is("form") && form.Attr("toolname") != nil && form.Literal("toolname") == ""
	}) != nil
}

// DropToolsOf makes a hole of each tool form below n that has the same name in alone, which is the
// same wrapper rendered with unknown arguments. Such a tool is its own file's.
func (n *Node) DropToolsOf(alone *Node) {
	var settled []string
	for form := range alone.All() {
		if name := form.Literal("toolname"); form.Is("form") && name != "" {
			settled = append(settled, name)
		}
	}
	for form := range n.All() {
		if form.Is("form") && slices.Contains(settled, form.Literal("toolname")) {
			form.Kind, form.Name, form.Attrs, form.Children = MarkupHole, "", nil, nil
		}
	}
}

// IsOpenForm reports whether n is a form that has no toolname, but may be given one by a spread.
func (n *Node) IsOpenForm() bool { return n.Is("form") && n.Spread != nil && n.Attr("toolname") == nil }
